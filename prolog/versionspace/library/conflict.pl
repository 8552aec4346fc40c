:- module(vs_conflict,
          [ first_conflict/4,           % +Language, +Tolerance, +Examples, -Numbers
            last_conflict/4             % +Language, +Tolerance, +Examples, -Numbers
          ]).

/** <module> A minimal set of examples that no hypothesis fits, by Junker's QuickXplain

An example is `example(Number, Sign, Values)`. The search takes the negatives that all the positives
need, and then the positives that those need. It prefers examples that are like each other, which
keeps a conflict small and easy to see.

What is known at each step is a value, so a step pays only for the examples that it adds. It is
what evidence.pl keeps.
*/

:- use_module(library(apply), [foldl/5, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, last/2, member/2, nth0/3, select/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../arrays').
:- use_module('../protocol/kind').
:- use_module(engines, [answer/2]).
:- use_module(evidence).

%!  first_conflict(+Language, +Tolerance, +Examples, -Numbers) is det.
%
%   Numbers are those of a conflict among the shortest prefix of Examples that has one. No
%   hypothesis fits all of Examples.

first_conflict(Language, Tolerance, Examples, Numbers) :-
    no_examples(Language, Tolerance, Empty),
    include(is_positive, Examples, Positives),
    showing_values(Positives, Shown),
    without(Shown, Examples, Others),
    with_examples(Shown, Empty, Known),
    shortest_prefix(Known, Others, Prefix),
    append(Shown, Prefix, Collapsing),
    once(conflict(Empty, Collapsing, Numbers)).

%!  last_conflict(+Language, +Tolerance, +Examples, -Numbers) is det.
%
%   As first_conflict/4, where the last of Examples is known to be the one that leaves no
%   hypothesis.

last_conflict(Language, Tolerance, Examples, Numbers) :-
    no_examples(Language, Tolerance, Empty),
    once(conflict(Empty, Examples, Numbers)).

conflict(Empty, Examples, Numbers) :-
    partition(is_positive, Examples, AllPositives, AllNegatives),
    last(Examples, Last),
    with_examples(AllPositives, Empty, Covering),
    nearest_first(Last, AllNegatives, NearNegatives),
    needed(Covering, NearNegatives, Negatives),
    ( Negatives = [Target|_] -> true ; Target = Last ),
    nearest_first(Target, AllPositives, NearPositives),
    showing_values(NearPositives, Shown),
    without(Shown, NearPositives, Others),
    append(Shown, Negatives, Fixed),
    with_examples(Fixed, Empty, Excluding),
    needed(Excluding, Others, Positives),
    append(Fixed, Positives, Found),
    ( Shown == [] -> Minimal = Found ; pruned(Empty, Found, Minimal) ),
    maplist(arg(1), Minimal, Unsorted),
    sort(Unsorted, Numbers).

is_positive(example(_, pos, _)).

% Needed are those of Examples that Known needs to collapse, as it does with all. Earlier ones win.
needed(Known, Examples, Needed) :-
    (   is_collapsed(Known)
    ->  Needed = []
    ;   Examples = [_, _|_]
    ->  halves(Examples, First, Rest),
        with_examples(First, Known, WithFirst),
        needed(WithFirst, Rest, Later),
        with_examples(Later, Known, WithLater),
        needed(WithLater, First, Earlier),
        append(Earlier, Later, Needed)
    ;   Needed = Examples
    ).

shortest_prefix(Known, Examples, Prefix) :-
    (   is_collapsed(Known)
    ->  Prefix = []
    ;   Examples = [_, _|_]
    ->  halves(Examples, First, Rest),
        with_examples(First, Known, WithFirst),
        (   is_collapsed(WithFirst)
        ->  shortest_prefix(Known, First, Prefix)
        ;   shortest_prefix(WithFirst, Rest, More),
            append(First, More, Prefix)
        )
    ;   Prefix = Examples
    ).

% The likely examples come first, so a long list is cut near its start.
halves(Examples, First, Rest) :-
    length(Examples, Count),
    Size is min(Count // 2, 8 + Count // 8),
    batch(Size, Examples, First, Rest).

% An attribute that no positive has a value for is left out, so fewer positives could collapse a
% space that more would not. Shown are the first positives that have each value, or each part of one,
% which the search keeps throughout. There are none if no positive has a gap.
showing_values(Positives, Shown) :-
    (   member(example(_, _, Gappy), Positives),
        has_gap(Gappy)
    ->  findall(Path-Example,
                ( member(Example, Positives), arg(3, Example, Values), value_path(Values, Path) ),
                Pairs),
        sort(1, @<, Pairs, Firsts),
        pairs_values(Firsts, Found),
        sort(Found, Shown)
    ;   Shown = []
    ).

value_path(Value, Path) :-
    (   Value = [_|_]
    ->  nth0(Place, Value, Part),
        Path = [Place|Inner],
        value_path(Part, Inner)
    ;   Value \== (?),
        Path = []
    ).

without(Some, Examples, Others) :-
    findall(Example, ( member(Example, Examples), \+ memberchk(Example, Some) ), Others).

% Drops examples until all but any one of them leave some hypothesis.
pruned(Empty, Examples, Minimal) :-
    (   select(_, Examples, Fewer),
        with_examples(Fewer, Empty, Known),
        is_collapsed(Known)
    ->  pruned(Empty, Fewer, Minimal)
    ;   Minimal = Examples
    ).

% Complete examples come first, and then those with more of the target's values.
nearest_first(example(_, _, Target), Examples, Sorted) :-
    length(Target, Width),
    map_list_to_pairs(distance(Width, Target), Examples, Pairs),
    keysort(Pairs, Ranked),
    pairs_values(Ranked, Sorted).

distance(Width, Target, example(_, _, Values), Distance) :-
    foldl(difference(Width), Target, Values, 0, Distance).

difference(Width, Wanted, Value, Distance0, Distance) :-
    ( Value == Wanted -> Differs = 0 ; Differs = 1 ),
    ( Value == ? -> Distance is Distance0 + Differs + Width ; Distance is Distance0 + Differs ).

is_collapsed(Known) :-
    kept_engine(Known, Engine),
    once(answer(Engine, collapsed)).
