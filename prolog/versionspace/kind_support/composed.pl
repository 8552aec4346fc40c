:- module(vs_composed, []).

/** <module> What the kinds that are composed of other kinds have in common

A value is a list with one item for each part. A kind that inherits from this
module defines:

  - kinds(+Kind, -Kinds): the kind of each part.
  - parts(+Kind, +Constraint, -Parts) and whole(+Kind, +Parts, -Constraint),
    between a constraint, `?` included, and those of its parts.
  - columns(+Kind, +Values, -Columns): for each part, the ordered set of what
    it may face in Values, none of which is `?`.
*/

:- use_module(library(apply), [maplist/2, maplist/3, maplist/4, maplist/5, partition/4]).
:- use_module(library(lists), [append/3, member/2, same_length/2]).
:- use_module(library(ordsets), [ord_del_element/3, ord_union/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(solution_sequences), [call_nth/2, distinct/2]).
:- use_module('../arrays').
:- use_module('../errors').
:- use_module('../protocol/climb').
:- use_module('../protocol/descent').
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- use_module('../protocol/samples').
:- use_module(grids).
:- set_module(base(vs_derived)).

:- public
    has/2, value/2, sample/2, warning/2, least/4, most_specific/3, dense/2, widen/4,
    lowest/3, leaving_out/4, axes/5, value_parts/3, value_columns/3, is_bulk/1, lowest_parts/3,
    too_many_pairings/0, read_value/3.

has(_, descends).
has(Kind, Trait) :-
    member(Trait, [endless, counts_values, fallible]),
    once(( part_kind(Kind, Part), kind_has(Part, Trait) )).

value(Kind, Value) :-
    kinds_of(Kind, Kinds),
    forall(member(Part, Kinds), kind_value(Part, _)),
    maplist(kind_value, Kinds, Value).

sample(Kind, Value) :-
    kinds_of(Kind, Kinds),
    maplist(kind_samples, Kinds, Columns),
    mixture(Columns, Value).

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
    parts_of(Kind, Constraint, Parts),
    part_with(Kind, Parts, Part, Item),
    kind_dense(Part, Item).

% Whole values go first, since after one of them nothing is unseen. They go by their
% hashes, so that the work, and with it a refusal, does not depend on their order.
widen(Kind, Floor0, Values, Floor) :-
    unseen(Kind, Unseen),
    ( Floor0 == [] -> Start = [Unseen] ; Start = Floor0 ),
    map_list_to_pairs(term_hash, Values, Hashed),
    sort(Hashed, Sorted),
    pairs_values(Sorted, Shuffled),
    partition(has_gap, Shuffled, Partial, Whole),
    append(Whole, Partial, InOrder),
    widened(InOrder, Kind, Start, Wider),
    ( Wider == [Unseen] -> Floor = [] ; Floor = Wider ).

widened([], _, Floor, Floor).
widened([Value|Values], Kind, Floor0, Floor) :-
    Kind = kind(Module, _),
    call_with_inference_limit(Module:widen_once(Floor0, Kind, Value, Floor1), 50 000 000, End),
    !,
    (   End == inference_limit_exceeded
    ->  too_many_pairings
    ;   widened(Values, Kind, Floor1, Floor)
    ).

too_many_pairings :-
    refuse("The members of a group can be paired off with those of the positives in too many \c
            ways to keep. Give the group fewer members, or give them a kind with fewer \c
            constraints.", []).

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
    ->  Kind = kind(Module, _),
        ( Constraint == '$unseen'([]) -> unseen(Kind, Whole) ; Whole = Constraint ),
        known_values(Values, Known),
        Module:columns(Kind, Known, Columns),
        kinds_of(Kind, Kinds),
        parts_of(Kind, Whole, Parts),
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
    ;   Kind = kind(Module, _),
        Module:columns(Kind, Seen, Columns),
        kinds_of(Kind, Kinds),
        parts_of(Kind, Constraint, Parts),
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
    ;   Kind = kind(Module, _),
        Module:columns(Kind, Values, Columns),
        kinds_of(Kind, Kinds),
        parts_of(Kind, Constraint, Parts),
        maplist(lowest_above, Kinds, Columns, Parts, Choices),
        combined(boundary, Choices, whole_of(Kind), Constraints)
    ).

lowest_parts(Kind, Values, Choices) :-
    kind_has(Kind, endless),
    kind_has(Kind, ordered),
    !,
    (   Values == []
    ->  Choices = [known(true)]
    ;   refuse_as(unlisted,
                  "An unbounded range within a group or record has no bounds to start from \c
                   until a positive example gives it a value. Add one, or declare its ends, \c
                   as in integer 0..10.", [])
    ).
lowest_parts(Kind, Values, Choices) :-
    findall(Lowest,
            ( call_nth(kind_lowest(Kind, Values, Lowest), Count),
              within_limit(boundary, Count)
            ),
            Choices).

axes(Kind, [], Values, Purpose, [Axis]) :-
    !,
    ord_del_element(Values, ?, Known),
    findall(Lowest, lowest(Kind, Known, Lowest), Found),
    ord_del_element(Found, ?, Floor),
    ( Floor == [] -> Axis = [] ; climbed_axis(Kind, Floor, Values, Purpose, Axis) ).
axes(Kind, Floor0, Values, Asked, [Axis]) :-
    ord_del_element(Values, ?, Known),
    maplist(lowest_above(Kind, Known), Floor0, Sets),
    ord_union(Sets, Found),
    ord_del_element(Found, ?, Floor),
    purpose_parts(Asked, _, Purpose),
    (   Purpose = census(_),
        has(Kind, endless),
        forall(member(Constraint, Floor), kind_dense(Kind, Constraint))
    ->  maplist(infinite_option(Kind, Values), Floor, Axis)
    ;   Purpose = votes(Limit),
        has(Kind, endless)
    ->  grid_axis(Kind, Floor, Values, Limit, Axis)
    ;   fitting_axis(Kind, Floor, Values, Asked, Axis)
    ).

% A real range can widen in infinitely many ways and cover no more values. So a
% census finds none or infinitely many, and the floor is enough to tell which.
infinite_option(Kind, Values, Constraint, option(Constraint, infinite, [0], Scope)) :-
    kind_covered(Kind, Constraint, Values, Covered),
    Scope = only_covers(Covered).

%!  value_parts(+Kind, +Value, -Items) is det.
%
%   A missing value is one whose parts are all missing.

value_parts(Kind, Value, Items) :-
    (   Value == ?
    ->  parts_of(Kind, ?, Items)
    ;   Items = Value
    ).

%!  value_columns(+Kind, +Values, -Columns) is det.
%
%   Columns has, for each part, its item in each of Values.

value_columns(Kind, Values, Columns) :-
    maplist(value_parts(Kind), Values, Rows),
    kinds_of(Kind, Kinds),
    transposed(Kinds, Rows, Columns).

%!  is_bulk(+Values) is semidet.
%
%   Testing Values column by column pays for its setting up.

is_bulk([_, _, _, _|_]).

part_kind(Kind, Part) :-
    kinds_of(Kind, Kinds),
    member(Part, Kinds).

part_with(Kind, Items, Part, Item) :-
    kinds_of(Kind, Kinds),
    pairs_keys_values(Pairs, Kinds, Items),
    member(Part-Item, Pairs).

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
