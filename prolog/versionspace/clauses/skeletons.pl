:- module(vs_skeletons,
          [ skeletons_covering/3,       % +Setting, +Examples, -Skeletons
            skeletons_above/3,          % +Setting, +Floor, -Skeletons
            all_skeletons/2,            % +Setting, -Skeletons
            remember_skeletons/3        % +Setting, +Floor, +Skeletons
          ]).

/** <module> Every body within the limits that covers some examples or clauses

A skeleton is `skeleton(Typed, Core)`. Typed is a body without thresholds, whose
notes are the types of its variables, and Core is its reduction, or `none` in the
rare case that this breaks the modes.

Bodies grow one literal at a time, and one that fails to cover is not extended.
Those that are not reduced must be kept: a second `has_car` adds nothing by
itself, but a later literal or threshold may set the two cars apart.

A canonical body less its last literal is canonical too. So a literal is added only where it
would stand last, and few bodies are found twice (Read's orderly generation). That does not hold
of the types, so a language that overloads a relation tries every literal.

This is a breadth-first search with a layer for each length. Its _guide_ proposes the
constants of a new literal and admits a body or not. It is `examples(Memo, Examples)`
for the bodies that cover Examples, `clauses(Coverage, Patterns)` for those that subsume
some clause, or `anything(Memo, Limit)` for all bodies, up to that limit of within_reach/2.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, last/2, member/2]).
:- use_module(library(pairs), [pairs_values/2]).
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
%   Skeletons cover all of Examples, a list of argument lists.

skeletons_covering(Setting, Examples, Skeletons) :-
    with_memo(Memo, grown(Setting, examples(Memo, Examples), Skeletons)).

%!  skeletons_above(+Setting, +Floor, -Skeletons) is det.
%
%   Skeletons subsume a member of Floor, or are all there are if it is empty.
%   The answers for the last few floors are kept, since a space asks many
%   questions about one floor.

skeletons_above(Setting, Floor, Skeletons) :-
    remembered(Setting, Floor, Skeletons).

%!  all_skeletons(+Setting, -Skeletons) is det.
%
%   As for an empty floor, but with the higher limit of a caller that need not order them.

all_skeletons(Setting, Skeletons) :-
    remembered(Setting, all, Skeletons).

remembered(Setting, Floor, Skeletons) :-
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
    with_memo(Memo, grown(Setting, anything(Memo, unguided), Skeletons)).
found_above(all, Setting, Skeletons) :-
    with_memo(Memo, grown(Setting, anything(Memo, clauses), Skeletons)).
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
    maplist(skeleton(Setting), Bodies, Skeletons).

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

% Give up early if the next three layers, growing as this one did, would pass the limit on steps.
% Many searches level off, so the forecast goes no further, and is not made while it saves little.
looks_feasible(search(Setting, _, _, _, spent(Steps)-_), body(Literals, _), Before, Width) :-
    (   Steps > 10 000
    ->  body_length(Literals, Length),
        setting_limit(Setting, literals, Most),
        Foreseen is Steps * (Width / Before) ** min(3, Most - Length),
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
    ( setting_has_overloads(Setting) -> Keys = [] ; spelling_keys(Setting, Parent, Keys) ),
    extension(Setting, Open, Longer, Holes),
    spend(Tried, 1, steps),
    Longer = body(Literals, _),
    filled(Guide, Setting, Literals, Holes),
    last(Literals, Added),
    may_come_last(Setting, Keys, Literals, Added),
    is_new(Added, Open),
    paid_for(admitted(Guide, Setting, body(Literals, [])), Tried),
    can_be_reduced(Setting, Locals, Longer),
    body_length(Literals, Length),
    Effort is Length * Length,
    spend(Tried, Effort, steps),
    canonical(Setting, Longer, Child),
    trie_insert(Seen, Child),
    ( Guide = anything(_, Limit) -> spend(Found, 1, Limit) ; spend(Found, 1, clauses) ).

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
filled(examples(Memo, [First|_]), Setting, Literals, Holes) :-
    pairs_values(Holes, Constants),
    last_part(body(Literals, []), Part),
    memoized(Memo, holes(Part), Found, constants_in(Setting, Part, Constants, First, Found)),
    member(Constants, Found).
filled(clauses(_, Patterns), _, Literals, Holes) :-
    pairs_values(Holes, Constants),
    last(Literals, Name-Arguments),
    maplist(hole_pattern, Arguments, Pattern),
    findall(Constants, member(Name-Pattern, Patterns), Found),
    sort(Found, Distinct),
    member(Constants, Distinct).
filled(anything(Memo, _), Setting, _, Holes) :-
    maplist(any_constant(Setting, Memo), Holes).

% A body must cover every example, so any one of them can supply its constants.
constants_in(Setting, Part, Constants, Example, Distinct) :-
    answers(Setting, Part, Constants, [it-Example], Answers),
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
admitted(examples(Memo, Examples), Setting, Open) :-
    last_part(Open, Part),
    memoized(Memo, Part, Holds,
             ( all_proved(Setting, Part, Examples) -> Holds = true ; Holds = false )),
    Holds == true.
admitted(clauses(Coverage, _), _, Open) :-
    covered(Coverage, Open, Mask),
    Mask =\= 0.
admitted(anything(_, _), _, _).

skeleton(Setting, Typed, skeleton(Typed, Core)) :-
    Typed = body(Literals, _),
    (   reduced(Setting, body(Literals, []), Reduced)
    ->  Core = Reduced
    ;   Core = none
    ).
