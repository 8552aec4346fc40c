:- module(vs_skeletons,
          [ skeletons_covering/3,       % +Setting, +Examples, -Skeletons
            linked_covering/3,          % +Setting, +Examples, -Skeletons
            skeletons_above/3,          % +Setting, +Floor, -Skeletons
            remember_skeletons/3        % +Setting, +Floor, +Skeletons
          ]).

/** <module> Every body within the limits that covers some examples or clauses

A skeleton is `skeleton(Typed, Core)`. Typed is a body without thresholds, whose
notes are the types of its variables, and Core is its reduction, or `none` in the
rare case that this breaks the modes.

Bodies grow one literal at a time, and one that fails to cover is not extended.
Those that are not reduced must be kept: a second `has_car` adds nothing by
itself, but a later literal or threshold may set the two cars apart.

This is a breadth-first search with a layer for each length. Its _guide_ proposes the
constants of a new literal and admits a body or not. It is `examples(Memo, Examples, Shape)`
for the bodies that cover Examples, `clauses(Coverage, Patterns)` for those that subsume
some clause, or `anything(Memo)`.
*/

:- use_module(library(apply), [include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../arrays').
:- use_module('../errors').
:- use_module('../memo').
:- use_module(bodies).
:- use_module(coverage).
:- use_module(extensions).
:- use_module(heads).
:- use_module(proofs).
:- use_module(setting).

:- dynamic
    kept/2,                             % Key, Outcome
    recent/1.                           % Key, the most recent last

%!  skeletons_covering(+Setting, +Examples, -Skeletons) is det.
%
%   Skeletons cover all of Examples, a list of argument lists. Where Setting lets
%   some be missed, each part of a skeleton misses at most so many.

skeletons_covering(Setting, Examples, Skeletons) :-
    with_memo(Memo, grown(Setting, examples(Memo, Examples, any), Skeletons)).

%!  linked_covering(+Setting, +Examples, -Skeletons) is det.
%
%   As skeletons_covering/3, for those of at most one part. They are far fewer.

linked_covering(Setting, Examples, Skeletons) :-
    with_memo(Memo, grown(Setting, examples(Memo, Examples, linked), Skeletons)).

%!  skeletons_above(+Setting, +Floor, -Skeletons) is det.
%
%   Skeletons subsume a member of Floor, or are all there are if it is empty.
%   The answers for the last few floors are kept, since a space asks many
%   questions about one floor.

skeletons_above(Setting, Floor, Skeletons) :-
    variant_sha1(Setting-Floor, Key),
    (   kept(Key, Outcome)
    ->  true
    ;   Unlisted = error(versionspace(_), unlisted),
        catch(found_above(Floor, Setting, Outcome), Unlisted, Outcome = Unlisted)
    ),
    keep(Key, Outcome),
    (   Outcome = error(_, _)
    ->  throw(Outcome)
    ;   Skeletons = Outcome
    ).

found_above([], Setting, Skeletons) :-
    with_memo(Memo, grown(Setting, anything(Memo), Skeletons)).
found_above([First|Rest], Setting, Skeletons) :-
    Floor = [First|Rest],
    findall(Name-Pattern,
            ( member(body(Literals, _), Floor),
              member(Name-Arguments, Literals),
              maplist(pattern, Arguments, Pattern)
            ),
            Found),
    sort(Found, Patterns),
    with_coverage(Setting, clauses(Floor), Coverage,
                  grown(Setting, clauses(Coverage, Patterns), Skeletons)).

pattern(Argument, Pattern) :-
    ( integer(Argument) -> Pattern = 0 ; Pattern = Argument ).

%!  remember_skeletons(+Setting, +Floor, +Skeletons) is det.
%
%   skeletons_above/3 will give Skeletons for this Floor, without a search.

remember_skeletons(Setting, Floor, Skeletons) :-
    variant_sha1(Setting-Floor, Key),
    keep(Key, Skeletons).

keep(Key, Outcome) :-
    (   retract(recent(Key))
    ->  true
    ;   assertz(kept(Key, Outcome))
    ),
    assertz(recent(Key)),
    (   findall(Old, recent(Old), [Oldest|Others]),
        length(Others, 8)
    ->  retractall(recent(Oldest)),
        retractall(kept(Oldest, _))
    ;   true
    ).

grown(Setting, Guide, Skeletons) :-
    empty_typed(Setting, Root),
    setting_most_locals(Setting, Locals),
    Search = search(Setting, Locals, Guide, Seen, spent(0)-spent(0)),
    with_memo(Seen, layers([Root], 0, Search, Bodies)),
    (   Guide = examples(_, _, linked)
    ->  include(is_linked(Setting), Bodies, Wanted)
    ;   Wanted = Bodies
    ),
    maplist(skeleton(Setting), Wanted, Skeletons).

is_linked(Setting, body(Literals, _)) :-
    opened(Setting, body(Literals, []), Open),
    open_parts(Open, Parts),
    Parts \= [_, _|_].

% A literal such as match(+y, +z) can link two parts only once both are there. So a body of
% several parts is kept while the literals that are left could still link them all.
can_be_linked(Setting, Locals, Literals) :-
    maplist(variables_of, Literals, Bare),
    open_parts(body(Bare, []), Parts),
    length(Parts, Count),
    (   Count =:= 1
    ->  true
    ;   \+ ( member(Part, Parts), ground(Part) ),
        body_length(Literals, Length),
        setting_limit(Setting, literals, Most),
        Count - 1 =< (Most - Length) * (Locals - 1)
    ).

variables_of(_-Arguments, Variables) :-
    include(var, Arguments, Variables).

layers([], _, _, []).
layers([First|Rest], Before, Search, Bodies) :-
    Layer = [First|Rest],
    length(Layer, Width),
    append(Layer, Deeper, Bodies),
    catch(( looks_feasible(Search, First, Before, Width),
            findall(Child, ( member(Parent, Layer), new_child(Search, Parent, Child) ), Next)
          ),
          error(versionspace(Message), unlisted),
          out_of_reach(Message, First)),
    layers(Next, Width, Search, Deeper).

% Give up early if the layers still to come would pass the limit on steps. A layer that is half
% as wide again as the last is taken to double the steps so far. The forecast stops at five
% times, because many searches level off.
looks_feasible(search(Setting, _, _, _, spent(Steps)-_), body(Literals, _), Before, Width) :-
    (   2 * Width >= 3 * Before
    ->  body_length(Literals, Length),
        setting_limit(Setting, literals, Most),
        Foreseen is Steps * min(5, 1 << (Most - Length)),
        within_reach(steps, Foreseen)
    ;   true
    ).

out_of_reach(Message, body(Literals, _)) :-
    body_length(Literals, Length),
    (   Length > 0
    ->  refuse_as(unlisted, "~w Within reach is limit literals ~d.", [Message, Length])
    ;   refuse_as(unlisted, "~w", [Message])
    ).

new_child(search(Setting, Locals, Guide, Seen, Tried-Found), Parent, Child) :-
    opened(Setting, Parent, Open),
    extension(Setting, Open, Longer, Holes),
    spend(Tried, 1, steps),
    Longer = body(Literals, _),
    ( Guide = examples(_, _, linked) -> can_be_linked(Setting, Locals, Literals) ; true ),
    filled(Guide, Setting, Literals, Holes),
    last(Literals, Added),
    is_new(Added, Open),
    paid_for(admitted(Guide, Setting, body(Literals, [])), Tried),
    can_be_reduced(Setting, Locals, Longer),
    body_length(Literals, Length),
    Effort is Length * Length,
    spend(Tried, Effort, steps),
    canonical(Setting, Longer, Child),
    trie_insert(Seen, Child),
    ( Guide = anything(_) -> spend(Found, 1, unguided) ; spend(Found, 1, clauses) ).

:- meta_predicate paid_for(0, +).

% A long join of facts can take far more than the step that proposed it.
paid_for(Goal, Tried) :-
    statistics(inferences, Before),
    ( call(Goal) -> Holds = true ; Holds = false ),
    statistics(inferences, After),
    Steps is (After - Before) // 200,
    spend(Tried, Steps, steps),
    Holds == true.

% A redundant part, such as a second has_car(T, _), stays so until a later literal extends it.
% Give up if too few literals are left for that. A part with a real can take a threshold instead.
can_be_reduced(Setting, Locals, Open) :-
    open_parts(Open, Parts),
    redundant_parts(Parts, [], 0, Count),
    (   Count =:= 0
    ->  true
    ;   Open = body(Literals, _),
        body_length(Literals, Length),
        setting_limit(Setting, literals, Most),
        Count =< (Most - Length) * Locals
    ).

redundant_parts([], _, Count, Count).
redundant_parts([Part|Parts], Kept, Count0, Count) :-
    Part = body(Literals, Types),
    (   Literals \== [],
        \+ memberchk(_-real, Types),
        \+ \+ is_covered(Literals, Kept, Parts)
    ->  Count1 is Count0 + 1,
        redundant_parts(Parts, Kept, Count1, Count)
    ;   redundant_parts(Parts, [Part|Kept], Count0, Count)
    ).

is_covered(Literals, Kept, Later) :-
    ( member(body(Others, _), Kept) ; member(body(Others, _), Later) ),
    numbervars(Others, 0, _),
    embedded_literals(Literals, Others).

% The guide proposes the constants of the last literal.
filled(_, _, _, []) :- !.
filled(examples(Memo, Examples, _), Setting, Literals, Holes) :-
    pairs_values(Holes, Constants),
    last_part(body(Literals, []), Part),
    memoized(Memo, holes(Part), Found, seed_constants(Setting, Part, Constants, Examples, Found)),
    member(Constants, Found).
filled(clauses(_, Patterns), _, Literals, Holes) :-
    pairs_values(Holes, Constants),
    last(Literals, Name-Arguments),
    maplist(hole_pattern, Arguments, Pattern),
    findall(Constants, member(Name-Pattern, Patterns), Found),
    sort(Found, Distinct),
    member(Constants, Distinct).
filled(anything(Memo), Setting, _, Holes) :-
    maplist(any_constant(Setting, Memo), Holes).

% If N examples may be missed, a body covers one of the first N + 1, so these supply its constants.
seed_constants(Setting, Part, Constants, Examples, Distinct) :-
    setting_tolerance(Setting, MayMiss, _),
    Enough is MayMiss + 1,
    batch(Enough, Examples, Seeds, _),
    indexed(Seeds, Keyed),
    answers(Setting, Part, Constants, Keyed, Answers),
    pairs_values(Answers, Found),
    Part = body(Literals, _),
    last(Literals, Added),
    constants_known(Added, Found),
    sort(Found, Distinct).

hole_pattern(Argument, Pattern) :-
    ( compound(Argument) -> Pattern = Argument ; true ).

any_constant(Setting, Memo, Type-Constant) :-
    memoized(Memo, Type, Constants, constants_of(Setting, Type, Constants)),
    member(Constant, Constants).

% The parts that the last literal leaves alone are known to cover the examples.
admitted(examples(Memo, Examples, _), Setting, Open) :-
    last_part(Open, Part),
    setting_tolerance(Setting, MayMiss, _),
    memoized(Memo, Part, Holds,
             ( mostly_proved(Setting, Part, Examples, MayMiss) -> Holds = true ; Holds = false )),
    Holds == true.
admitted(clauses(Coverage, _), _, Open) :-
    covered(Coverage, Open, Mask),
    Mask =\= 0.
admitted(anything(_), _, _).

skeleton(Setting, Typed, skeleton(Typed, Core)) :-
    Typed = body(Literals, _),
    (   reduced(Setting, body(Literals, []), Reduced)
    ->  Core = Reduced
    ;   Core = none
    ).
