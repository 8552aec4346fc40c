:- module(vs_derived, []).

/** <module> The rest of the protocol, derived from most_specific/3 and parent/3

A kind inherits these with `:- set_module(base(vs_derived))`, and overrides
those that it can answer more directly. kind.pl says what each must do.
*/

:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(ordsets), [ord_memberchk/2, ord_subtract/3, ord_union/3]).
:- use_module('../arrays').
:- use_module('../errors').
:- use_module('../extremes', []).
:- use_module(climb).
:- use_module(given).
:- use_module(kind).
:- autoload(proposals, [first_apart/5]).

:- public
    settled/3, has/2, value/2, parent/3, parent_excluding/4, dense/2, covers/3, fits/3,
    more_general/3, generalize/4, specialize/5, coverage/4, widen/4, widen_once/4, joins/4,
    minimal/3, leaving_out/4, refinements/5, least/4, lowest/3, axes/5, meet/3, void/4, shown/3,
    read_value/3, read_constraint/3, sample/2, warning/2, proposal/4, circular/2, misses/3.

settled(Kind, _, Kind).

has(_, _) :- fail.

value(_, _) :- fail.

parent(_, _, _) :- fail.

parent_excluding(Kind, Constraint, Values, Parent) :-
    kind_parent(Kind, Constraint, Parent),
    kind_covered(Kind, Parent, Values, []).

dense(_, _) :- fail.

leaving_out(_, Floor, _, Floor).

meet(_, [Constraint], Constraint).

void(_, _, _, 0).

sample(Kind, Value) :-
    kind_value(Kind, Value).

warning(_, _) :- fail.

%!  circular(+Kind, +Cycle) is det.
%
%   Refuses a kind in which each of Cycle is a parent of the one before.

circular(_, Cycle) :-
    refuse("The parents form a cycle: ~q.", [Cycle]).

shown(_, Constraint, text(Text)) :-
    format(atom(Text), '~w', [Constraint]).

covers(Kind, Constraint, Value) :-
    kind_most_specific(Kind, Value, Specific),
    kind_more_general(Kind, Constraint, Specific).

coverage(Kind, Constraints, Values, Rows) :-
    maplist(coverage_row(Kind, Values), Constraints, Rows).

coverage_row(Kind, Values, Constraint, Row) :-
    coverage_bits(Values, Kind, Constraint, Row).

coverage_bits([], _, _, []).
coverage_bits([Value|Values], Kind, Constraint, [Bit|Bits]) :-
    ( kind_covers(Kind, Constraint, Value) -> Bit = 1 ; Bit = 0 ),
    coverage_bits(Values, Kind, Constraint, Bits).

fits(Kind, Constraint, Value) :-
    kind_covers(Kind, Constraint, Value).

more_general(Kind, General, Specific) :-
    ancestors(Kind, Specific, Ancestors),
    ord_memberchk(General, Ancestors).

minimal(Kind, Constraints, Minimal) :-
    vs_extremes:minimal(vs_kind:kind_more_general(Kind), Constraints, Minimal).

generalize(Kind, Constraint, Value, Wider) :-
    climbed(Kind, misses(Kind, Value), [Constraint], _, Covering),
    kind_minimal(Kind, Covering, Minimal),
    member(Wider, Minimal).

specialize(Kind, General, Specific, Value, Narrower) :-
    climbed(Kind, misses_below(Kind, General, Value), [Specific], Missing, _),
    member(Narrower, Missing),
    \+ ( kind_parent(Kind, Narrower, Parent),
         ord_memberchk(Parent, Missing)
       ).

lowest(Kind, Values, Lowest) :-
    (   kind_value(Kind, Value)
    *-> kind_most_specific(Kind, Value, Lowest)
    ;   Values \== []
    ->  member(Value, Values),
        kind_most_specific(Kind, Value, Lowest)
    ;   Lowest = ?
    ).

% The constraints of a kind with no domain at all, such as clauses, are found by laying them out.
least(Kind, [], Seen, Least) :-
    (   kind_has(Kind, open)
    ->  (   Least = '$new'([])
        ;   kind_lowest(Kind, Seen, Least),
            Least \== ?
        )
    ;   kind_value(Kind, _)
    ->  kind_lowest(Kind, Seen, Least)
    ;   catch(kind_axes(Kind, [], Seen, boundary, [Axis]), error(versionspace(_), unlisted), fail)
    ->  ( member(option(Least, _, _, _), Axis) ; Axis == [], Least = ? )
    ;   Least = '$new'([])
    ).

refinements(Kind, General, Keep, Drop, Refined) :-
    findall(Narrower,
            ( member(Kept, Keep),
              kind_most_specific(Kind, Kept, Specific),
              kind_more_general(Kind, General, Specific),
              member(Dropped, Drop),
              kind_specialize(Kind, General, Specific, Dropped, Narrower)
            ),
            Found),
    sort(Found, Distinct),
    ord_union(Keep, Drop, Values),
    findall(Narrower-Covered,
            ( member(Narrower, Distinct),
              kind_covered(Kind, Narrower, Values, Covered)
            ),
            Refined).

misses(Kind, Value, Constraint) :-
    \+ kind_covers(Kind, Constraint, Value).

misses_below(Kind, General, Value, Constraint) :-
    misses(Kind, Value, Constraint),
    kind_more_general(Kind, General, Constraint).

% Most values change nothing, so they are tested in batches, which grow while that lasts.
widen(Kind, Floor0, Values, Floor) :-
    widened(Values, 1, Kind, Floor0, Floor).

widened(Values, Size, Kind, Floor0, Floor) :-
    (   ( Values == [] ; Floor0 == [?] )
    ->  Floor = Floor0
    ;   batch(Size, Values, Batch, Later),
        ( Batch = [_] -> Missed = Batch ; kind_outside(Kind, Floor0, Batch, Missed) ),
        foldl(with_value(Kind), Missed, Floor0, Floor1),
        ( Floor1 == Floor0 -> Next is min(4 * Size, 4096) ; Next = 1 ),
        widened(Later, Next, Kind, Floor1, Floor)
    ).

with_value(Kind, Value, Floor0, Floor) :-
    Kind = kind(Module, _),
    Module:widen_once(Floor0, Kind, Value, Floor).

joins(Kind, Floor, Values, Floors) :-
    maplist(join(Kind, Floor), Values, Floors).

join(Kind, Floor0, Value, Floor) :-
    ( Value == ? -> Floor = Floor0 ; kind_widen(Kind, Floor0, [Value], Floor) ).

widen_once([], Kind, Value, Floor) :-
    findall(Specific, kind_most_specific(Kind, Value, Specific), Found),
    kind_minimal(Kind, Found, Floor).
widen_once([First|Rest], Kind, Value, Floor) :-
    Floor0 = [First|Rest],
    include(misses(Kind, Value), Floor0, Missing),
    (   Missing == []
    ->  Floor = Floor0
    ;   ord_subtract(Floor0, Missing, Kept),
        findall(Wider,
                ( member(Constraint, Missing),
                  kind_generalize(Kind, Constraint, Value, Wider)
                ),
                Widened),
        append(Kept, Widened, Candidates),
        kind_minimal(Kind, Candidates, Floor)
    ).

axes(Kind, Floor, Values, Purpose, [Axis]) :-
    climbed_axis(Kind, Floor, Values, Purpose, Axis).

proposal(Kind, Constraint, Avoided, Answer) :-
    (   first_apart(Kind, Constraint, Avoided, kind_value(Kind), Value)
    ->  Answer = value(Value)
    ;   kind_value(Kind, _)
    ->  Answer = none
    ;   Answer = unknown
    ).

read_value(Kind, Given, Value) :-
    given_text(Given, Value),
    ( kind_value(Kind, Value) -> true ; \+ kind_value(Kind, _) ).

read_constraint(Kind, Given, Constraint) :-
    kind_read_value(Kind, Given, Constraint).
