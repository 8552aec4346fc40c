:- module(vs_composed, []).

/** <module> What the kinds that are composed of other kinds have in common

A value is a list with one item for each part. A kind that inherits from this
module defines:

  - kinds(+Kind, -Kinds): the kind of each part.
  - parts(+Kind, +Constraint, -Parts) and whole(+Kind, +Parts, -Constraint),
    between a constraint, `?` included, and those of its parts.
  - columns(+Kind, +Values, -Columns): for each part, the ordered set of what
    it may face in Values, none of which is `?`.
  - widen_parts(+Kind, +Floor0, +Values, -Floor): as kind_widen/4, for a Floor0 that is not
    empty, but whose parts may be unseen.
  - fits(+Kind, +Constraint, +Value): as kind_fits/3.
*/

:- use_module(library(apply),
              [foldl/4, foldl/5, maplist/2, maplist/3, maplist/4, maplist/5, partition/4]).
:- use_module(library(lists), [member/2, nth0/3, nth0/4, same_length/2]).
:- use_module(library(ordsets),
              [ord_del_element/3, ord_intersection/3, ord_memberchk/2, ord_union/2, ord_union/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(solution_sequences), [call_nth/2, distinct/2]).
:- use_module('../errors').
:- use_module('../protocol/climb').
:- use_module('../protocol/derived').
:- use_module('../protocol/descent').
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- use_module('../protocol/samples').
:- use_module(grids).
:- set_module(base(vs_derived)).

:- public
    has/2, value/2, sample/2, warning/2, least/4, most_specific/3, dense/2, widen/4,
    lowest/3, leaving_out/4, axes/5, refinements/5, value_parts/3, lowest_parts/3, read_value/3.

has(_, descends).
has(Kind, Trait) :-
    member(Trait, [endless, counts_values, fallible]),
    once(( part_kind(Kind, Part), kind_has(Part, Trait) )).

value(Kind, Value) :-
    kinds_of(Kind, Kinds),
    forall(member(Part, Kinds), kind_value(Part, _)),
    maplist(kind_value, Kinds, Value).

% A dozen values, well mixed from the samples of the parts.
sample(Kind, Value) :-
    kinds_of(Kind, Kinds),
    maplist(kind_samples, Kinds, Columns),
    between(1, 12, Seed),
    foldl(drawn, Columns, Value, Seed, _).

drawn([First|Rest], Item, State0, State) :-
    State is (State0 * 1103515245 + 12345) mod (1 << 31),
    length([First|Rest], Count),
    Index is (State >> 16) mod Count,
    nth0(Index, [First|Rest], Item).

warning(Kind, Text) :-
    part_kind(Kind, Part),
    Part = kind(Module, _),
    Module:warning(Part, Text).

most_specific(Kind, Value, Constraint) :-
    kinds_of(Kind, Kinds),
    findall(Whole,
            ( maplist(kind_most_specific, Kinds, Value, Parts),
              whole_of(Kind, Parts, Whole)
            ),
            Found),
    sort(Found, Constraints),
    member(Constraint, Constraints).

dense(Kind, Constraint) :-
    kinds_of(Kind, Kinds),
    parts_of(Kind, Constraint, Parts),
    pairs_keys_values(Pairs, Kinds, Parts),
    member(Part-Item, Pairs),
    kind_dense(Part, Item).

widen(Kind, Floor0, Values, Floor) :-
    unseen(Kind, Unseen),
    ( Floor0 == [] -> Start = [Unseen] ; Start = Floor0 ),
    Kind = kind(Module, _),
    Module:widen_parts(Kind, Start, Values, Wider),
    ( Wider == [Unseen] -> Floor = [] ; Floor = Wider ).

unseen(Kind, Unseen) :-
    kinds_of(Kind, Kinds),
    same_length(Kinds, Parts),
    maplist(=('$unseen'([])), Parts),
    whole_of(Kind, Parts, Unseen).

leaving_out(Kind, Floor0, Values, Floor) :-
    unseen(Kind, Unseen),
    ( Floor0 == [] -> Members = [Unseen] ; Members = Floor0 ),
    Members = [First|_],
    as_value(Kind, First, Covered),
    maplist(without_valueless(Kind, [Covered|Values]), Members, Left),
    ( Left == Members -> Floor = Floor0 ; kind_minimal(Kind, Left, Floor) ).

% Value is missing just where Constraint is unseen.
as_value(Kind, Constraint, Value) :-
    (   Constraint == '$unseen'([])
    ->  Value = ?
    ;   kind_has(Kind, composed)
    ->  kinds_of(Kind, Kinds),
        parts_of(Kind, Constraint, Parts),
        maplist(as_value, Kinds, Parts, Value)
    ;   Value = seen
    ).

% The members of a group share one column, so only the fields of records can be left out.
without_valueless(Kind, Values, Constraint, Left) :-
    (   maplist(is_blank, Values)
    ->  Left = ?
    ;   kind_has(Kind, composed)
    ->  ( Constraint == '$unseen'([]) -> unseen(Kind, Whole) ; Whole = Constraint ),
        known_values(Values, Known),
        split(Kind, Whole, Known, Kinds, Parts, Columns),
        maplist(without_valueless, Kinds, Columns, Parts, Kept),
        ( Kept == Parts -> Left = Constraint ; whole_of(Kind, Kept, Left) )
    ;   Left = Constraint
    ).

% Constraints that rest on a new value come first.
least(Kind, [], Seen, Least) :-
    unseen(Kind, Unseen),
    distinct(Least, filled(Kind, Unseen, Seen, Least)).
least(Kind, [First|Rest], Seen, Least) :-
    findall(Filled, ( member(Member, [First|Rest]), filled(Kind, Member, Seen, Filled) ), Found),
    kind_minimal(Kind, Found, Minimal),
    partition(is_new, Minimal, New, Old),
    ( member(Least, New) ; member(Least, Old) ).

% Filled is Constraint with a least constraint in place of each unseen part.
filled(Kind, Constraint, Seen, Filled) :-
    (   is_firm([Constraint])
    ->  Filled = Constraint
    ;   split(Kind, Constraint, Seen, Kinds, Parts, Columns),
        maplist(filled_part, Kinds, Parts, Columns, Least),
        whole_of(Kind, Least, Filled)
    ).

filled_part(Kind, Part, Seen, Least) :-
    ( Part == '$unseen'([]) -> Floor = [] ; Floor = [Part] ),
    kind_least(Kind, Floor, Seen, Least).

lowest(Kind, Values, Lowest) :-
    unseen(Kind, Unseen),
    lowest_above(Kind, Values, Unseen, Constraints),
    member(Lowest, Constraints).

% Constraints have each of the lowest constraints in place of each unseen part of Constraint.
lowest_above(Kind, Values, Constraint, Constraints) :-
    (   is_firm([Constraint])
    ->  Constraints = [Constraint]
    ;   Constraint == '$unseen'([])
    ->  lowest_parts(Kind, Values, Constraints)
    ;   split(Kind, Constraint, Values, Kinds, Parts, Columns),
        maplist(lowest_above, Kinds, Columns, Parts, Choices),
        combined(boundary, Choices, whole_of(Kind), Constraints)
    ).

lowest_parts(Kind, Values, Choices) :-
    (   \+ ( kind_has(Kind, endless), kind_has(Kind, ordered) )
    ->  findall(Lowest,
                ( call_nth(kind_lowest(Kind, Values, Lowest), Nth), within_limit(boundary, Nth) ),
                Choices)
    ;   Values == []
    ->  Choices = [known(true)]
    ;   refuse_as(unlisted,
                  "An unbounded range within a group or record has no bounds to start from \c
                   until a positive example gives it a value. Add one, or declare its ends, \c
                   as in integer 0..10.", [])
    ).

axes(Kind, Floor0, Values, Asked, [Axis]) :-
    ord_del_element(Values, ?, Known),
    ( Floor0 == [] -> unseen(Kind, Unseen), Members = [Unseen] ; Members = Floor0 ),
    maplist(lowest_above(Kind, Known), Members, Sets),
    ord_union(Sets, Found),
    ord_del_element(Found, ?, Floor),
    purpose_parts(Asked, _, Purpose),
    (   Floor == []
    ->  Axis = []
    ;   Floor0 == []
    ->  climbed_axis(Kind, Floor, Values, Purpose, Axis)
    ;   Purpose = census(_),
        has(Kind, endless),
        forall(member(Constraint, Floor), kind_dense(Kind, Constraint))
    ->  maplist(infinite_option(Kind, Values), Floor, Axis)
    ;   Purpose = votes(Limit),
        has(Kind, endless)
    ->  grid_axis(Kind, Floor, Values, Limit, Axis)
    ;   fitting_axis(without_budget, Kind, Floor, Values, Asked, Axis)
    ).

without_budget(_, Walk) :-
    call(Walk).

% A real range can widen in infinitely many ways and cover no more values. So a
% census finds none or infinitely many, and the floor is enough to tell which.
infinite_option(Kind, Values, Constraint, option(Constraint, infinite, [0], Scope)) :-
    kind_covered(Kind, Constraint, Values, Covered),
    Scope = only_covers(Covered).

% Each step narrows one part. Where no such step tells a kept value from a dropped one, as with
% the groups `[a, a]` and `[a, b]`, longer steps do.
refinements(Kind, General, Keep, Drop, Refined) :-
    findall(Step, one_part_narrower(Kind, General, Keep, Drop, Step), Steps),
    with_covered(Kind, Steps, Keep, Drop, Short),
    findall(Longer,
            ( member(Kept, Keep),
              foldl(still_alike(Kept), Short, Drop, Alike),
              Alike \== [],
              vs_derived:refinements(Kind, General, [Kept], Alike, Found),
              member(Longer-_, Found)
            ),
            Further),
    with_covered(Kind, Further, Keep, Drop, Long),
    ord_union(Short, Long, Refined).

one_part_narrower(Kind, General, Keep, Drop, Narrower) :-
    split(Kind, General, Keep, Kinds, Parts, Kept),
    known_values(Drop, Known),
    split(Kind, General, Known, _, _, Dropped),
    ( member(Value, Drop), has_gap(Value) -> Missing = [?] ; Missing = [] ),
    nth0(Place, Parts, Part, Others),
    maplist(nth0(Place), [Kinds, Kept, Dropped], [Own, ToKeep, Seen]),
    ord_union(Missing, Seen, ToDrop),
    maplist(kind_covered(Own, Part), [ToKeep, ToDrop], [OwnKeep, OwnDrop]),
    OwnKeep \== [],
    OwnDrop \== [],
    kind_refinements(Own, Part, OwnKeep, OwnDrop, Refined),
    member(Tighter-_, Refined),
    nth0(Place, Changed, Tighter, Others),
    whole_of(Kind, Changed, Narrower).

still_alike(Kept, _-Covered, Alike0, Alike) :-
    ( ord_memberchk(Kept, Covered) -> ord_intersection(Alike0, Covered, Alike) ; Alike = Alike0 ).

%!  value_parts(+Kind, +Value, -Items) is det.
%
%   A missing value is one whose parts are all missing.

value_parts(Kind, Value, Items) :-
    ( Value == ? -> parts_of(Kind, ?, Items) ; Items = Value ).

part_kind(Kind, Part) :-
    kinds_of(Kind, Kinds),
    member(Part, Kinds).

% For each part: its kind, what Constraint asks of it, and what it faces in Values.
split(Kind, Constraint, Values, Kinds, Parts, Columns) :-
    Kind = kind(Module, _),
    Module:kinds(Kind, Kinds),
    Module:parts(Kind, Constraint, Parts),
    Module:columns(Kind, Values, Columns).

kinds_of(Kind, Kinds) :-
    Kind = kind(Module, _),
    Module:kinds(Kind, Kinds).

parts_of(Kind, Constraint, Parts) :-
    Kind = kind(Module, _),
    Module:parts(Kind, Constraint, Parts).

whole_of(Kind, Parts, Constraint) :-
    Kind = kind(Module, _),
    Module:whole(Kind, Parts, Constraint).

read_value(Kind, Given, Value) :-
    kinds_of(Kind, Kinds),
    maplist(kind_read_value, Kinds, Given, Value).
