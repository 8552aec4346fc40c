:- module(vs_refinements,
          [ refined_bodies/5            % +Setting, +General, +Examples, +Signs, -Refined
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The next steps down from a clause, for searches that cannot list them all

A step adds a literal or tightens a threshold. A literal that leaves the clause
equivalent, such as a second `has_car`, is no step, and is taken together with the
next one. So every clause within the limits is reached from the empty body.

Examples are `Index-Arguments`, and a set of them is a bit mask.
*/

:- use_module(library(apply), [exclude/3, partition/4]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2, transpose_pairs/2]).
:- use_module('../masks').
:- use_module(bodies).
:- use_module(boxes).
:- use_module(extensions).
:- use_module(proofs).
:- use_module(typing).

%!  refined_bodies(+Setting, +General, +Examples, +Signs, -Refined) is det.
%
%   General covers Examples, and Signs is `Keep-Drop`, two sets of them. Refined
%   has a `Body-Covered` for each step that covers some of Keep.

refined_bodies(Setting, General, Examples, Signs, Refined) :-
    findall(Typed, typed(Setting, General, Typed), Spellings),
    steps(Spellings, task(Setting, General, Examples, Signs), Steps),
    sort(Steps, Refined).

% Spellings are typed bodies of one length, all equivalent to the general one.
steps([], _, []).
steps([First|Rest], Task, Steps) :-
    findall(Step, ( member(Typed, [First|Rest]), step(Task, Typed, Step) ), Found),
    findall(Typed, member(longer(Typed), Found), Repeated),
    sort(Repeated, Longer),
    findall(Body-Covered, member(Body-Covered, Found), Steps, Later),
    steps(Longer, Task, Later).

step(Task, Typed, Step) :-
    Task = task(Setting, General, _, _),
    opened(Setting, Typed, body(Literals0, Notes)),
    partition(is_threshold, Notes, Thresholds0, Types0),
    (   with_literal(Task, body(Literals0, Types0), Thresholds0, body(Literals, Types), Covered),
        Thresholds = Thresholds0
    ;   member(Variable-real, Types0),
        with_threshold(Task, body(Literals0, Thresholds0), Variable, Thresholds, Covered),
        Literals-Types = Literals0-Types0
    ),
    canonical(Setting, body(Literals, Thresholds), Spelled),
    reduced(Setting, Spelled, Body),
    (   Body \== General
    ->  Step = Body-Covered
    ;   Literals \== Literals0,
        append(Types, Thresholds, LongerNotes),
        canonical(Setting, body(Literals, LongerNotes), Longer),
        Step = longer(Longer)
    ).

with_literal(task(Setting, _, Examples, Keep-_), Open, Thresholds, Longer, Covered) :-
    extension(Setting, Open, Longer, Holes),
    Longer = body(Literals, _),
    last(Literals, Added),
    last_part(body(Literals, Thresholds), Part),
    pairs_values(Holes, Constants),
    (   Constants == []
    ->  proved(Setting, Part, Examples, Indices)
    ;   answers(Setting, Part, Constants, Examples, Found),
        constants_known(Added, Found),
        grouped_by_answer(Found, Groups),
        member(Constants-Indices, Groups)
    ),
    is_new(Added, Open),
    mask_of(Indices, Covered),
    Covered /\ Keep =\= 0.

grouped_by_answer(Found, Groups) :-
    sort(Found, Distinct),
    transpose_pairs(Distinct, ByAnswer),
    group_pairs_by_key(ByAnswer, Groups).

with_threshold(Task, body(Literals, Thresholds), Variable, [Variable-Tighter|Others], Covered) :-
    Task = task(Setting, _, Examples, Signs),
    open_parts(body(Literals, [Variable-measured|Thresholds]), Parts),
    once(( member(Part, Parts), Part = body(_, [Marked-measured|_]), Marked == Variable )),
    answers(Setting, Part, [Variable], Examples, Found),
    member(Side, [above, below]),
    findall(At-Index, ( member(Index-[Number], Found), closed_level(Side, Number, At-_) ), Points),
    sort(0, @>, Points, Inward),
    group_pairs_by_key(Inward, Levels),
    cut(Levels, Signs, Depth, Covered),
    Tighter = Side-(Depth-1),
    exclude(is_on(Variable, Side), Thresholds, Others).

is_on(Variable, Side, Other-(Side-_)) :-
    Other == Variable.

% Levels are the examples at each value of the variable, those that a tight threshold admits first.
% A cut is made just before an example of Drop, if it admits more of Keep than the last cut did.
% The loosest cut before one of Drop is made too: alone it may exclude no example, since another
% proof admits it, but beside a second threshold it can.
cut(Levels, Keep-Drop, Depth, Covered) :-
    cuts(Levels, Keep-Drop, 0, 0, none, Cuts),
    member(Depth-Covered, Cuts),
    Covered /\ Keep =\= 0.

cuts([], _, _, _, Loosest, Cuts) :-
    ( Loosest == none -> Cuts = [] ; Cuts = [Loosest] ).
cuts([Depth-Indices|Levels], Keep-Drop, Covered0, AtLastCut, Loosest0, Cuts) :-
    sort(Indices, Ascending),
    mask_of(Ascending, Here),
    (   Here /\ Drop /\ \Covered0 =\= 0,
        Covered0 /\ Keep =\= AtLastCut
    ->  Cuts = [Depth-Covered0|Later],
        Kept is Covered0 /\ Keep
    ;   Cuts = Later,
        Kept = AtLastCut
    ),
    ( Here /\ Drop =\= 0 -> Loosest = Depth-Covered0 ; Loosest = Loosest0 ),
    Covered is Covered0 \/ Here,
    cuts(Levels, Keep-Drop, Covered, Kept, Loosest, Later).
