:- module(vs_derived,
          [ coverage_by/5,              % :Key, :Holds, +Constraints, +Values, -Rows
            widened_by/5,               % :Step, +Kind, +Floor0, +Values, -Floor
            with_covered/5              % +Kind, +Constraints, +Keep, +Drop, -Refined
          ]).

/** <module> The rest of the protocol, derived from most_specific/3 and parent/3

A kind inherits these with `:- set_module(base(vs_derived))`, and overrides
those that it can answer more directly. kind.pl says what each must do.
*/

:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(ordsets), [ord_memberchk/2, ord_subtract/3, ord_union/3]).
:- use_module('../arrays').
:- use_module(climb).
:- use_module(given).
:- use_module(kind).
:- autoload(samples, [first_apart/5]).

:- meta_predicate
    coverage_by(2, 2, +, +, -),
    widened_by(5, +, +, +, -).

:- public
    has/2, value/2, settled/3, parent/3, dense/2, more_general/3, covers/3, coverage/4, widen/4,
    specialize/5, axes/5, meet/3, void/4, lowest/3, refinements/5, shown/3, read_value/3,
    read_constraint/3, sample/2, proposal/4, warning/2.

has(_, _) :- fail.

value(_, _) :- fail.

settled(Kind, _, Kind).

parent(_, _, _) :- fail.

dense(_, _) :- fail.

more_general(Kind, General, Specific) :-
    ancestors(Kind, Specific, Ancestors),
    ord_memberchk(General, Ancestors).

covers(Kind, Constraint, Value) :-
    kind_most_specific(Kind, Value, Specific),
    kind_more_general(Kind, Constraint, Specific).

coverage(Kind, Constraints, Values, Rows) :-
    Kind = kind(Module, _),
    coverage_by(=, Module:covers(Kind), Constraints, Values, Rows).

%!  coverage_by(:Key, :Holds, +Constraints, +Values, -Rows) is det.
%
%   As kind_coverage/4, where a constraint covers a value if call(Holds, Constraint, Found) for
%   the Found of call(Key, Value, Found). Key is called just once for each value.

coverage_by(Key, Holds, Constraints, Values, Rows) :-
    maplist(known_key(Key), Values, Keys),
    maplist(row(Keys, Holds), Constraints, Rows).

known_key(Key, Value, Found) :-
    ( Value == ? -> Found = ? ; call(Key, Value, Found) ).

row([], _, _, []).
row([Key|Keys], Holds, Constraint, [Bit|Bits]) :-
    ( Key \== ?, call(Holds, Constraint, Key) -> Bit = 1 ; Bit = 0 ),
    row(Keys, Holds, Constraint, Bits).

widen(Kind, Floor0, Values, Floor) :-
    widened_by(climbing_step, Kind, Floor0, Values, Floor).

climbing_step(Kind, Kept, Missing, Value, Floor) :-
    first_covering(Kind, Missing, Value, Covering),
    append(Kept, Covering, Candidates),
    kind_minimal(Kind, Candidates, Floor).

%!  widened_by(:Step, +Kind, +Floor0, +Values, -Floor) is det.
%
%   As kind_widen/4, one value at a time. call(Step, Kind, Kept, Missing, Value, Wider) gives the
%   next floor, where Kept are the members that cover Value and Missing those that do not.

widened_by(Step, Kind, Floor0, Values, Floor) :-
    (   Floor0 == []
    ->  Values = [First|Later],
        findall(Specific, kind_most_specific(Kind, First, Specific), Found),
        sort(Found, Start),
        in_batches(Later, 1, Step, Kind, Start, Floor)
    ;   in_batches(Values, 1, Step, Kind, Floor0, Floor)
    ).

% Most values change nothing, so they are tested in batches, which grow while that lasts.
in_batches(Values, Size, Step, Kind, Floor0, Floor) :-
    (   ( Values == [] ; Floor0 == [?] )
    ->  Floor = Floor0
    ;   batch(Size, Values, Batch, Later),
        ( Batch = [_] -> Missed = Batch ; kind_outside(Kind, Floor0, Batch, Missed) ),
        foldl(with_value(Step, Kind), Missed, Floor0, Floor1),
        ( Floor1 == Floor0 -> Next is min(4 * Size, 4096) ; Next = 1 ),
        in_batches(Later, Next, Step, Kind, Floor1, Floor)
    ).

with_value(Step, Kind, Value, Floor0, Floor) :-
    kind_coverage(Kind, Floor0, [Value], Rows),
    with_bit(Rows, [1], Floor0, Kept),
    ord_subtract(Floor0, Kept, Missing),
    ( Missing == [] -> Floor = Floor0 ; call(Step, Kind, Kept, Missing, Value, Floor) ).

specialize(Kind, General, Specific, Value, Narrower) :-
    climbed(Kind, out_of_bounds(Kind, General, Value), [Specific], search, Nodes),
    member(Narrower-[0], Nodes).

out_of_bounds(Kind, General, Value, Constraint) :-
    ( kind_covers(Kind, Constraint, Value) ; \+ kind_more_general(Kind, General, Constraint) ).

axes(Kind, Floor, Values, Purpose, [Axis]) :-
    climbed_axis(Kind, Floor, Values, Purpose, Axis).

meet(_, [Constraint], Constraint).

void(_, _, _, 0).

lowest(Kind, Values, Lowest) :-
    (   kind_value(Kind, Value)
    *-> kind_most_specific(Kind, Value, Lowest)
    ;   Values \== []
    ->  member(Value, Values),
        kind_most_specific(Kind, Value, Lowest)
    ;   Lowest = ?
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
    with_covered(Kind, Found, Keep, Drop, Refined).

%!  with_covered(+Kind, +Constraints, +Keep, +Drop, -Refined) is det.
%
%   Refined is the answer of kind_refinements/5 that has these Constraints.

with_covered(Kind, Constraints, Keep, Drop, Refined) :-
    sort(Constraints, Distinct),
    ord_union(Keep, Drop, Values),
    kind_coverage(Kind, Distinct, Values, Rows),
    maplist(covered_pair(Values), Distinct, Rows, Refined).

covered_pair(Values, Constraint, Row, Constraint-Covered) :-
    with_bit(Row, 1, Values, Covered).

shown(_, Constraint, text(Text)) :-
    format(atom(Text), '~w', [Constraint]).

read_value(_, Given, Value) :-
    given_text(Given, Value).

read_constraint(Kind, Given, Constraint) :-
    kind_read_value(Kind, Given, Constraint).

sample(Kind, Value) :-
    ( kind_value(Kind, Value) *-> true ; member(Value, [a, b, c]) ).

proposal(Kind, Constraint, Avoided, Answer) :-
    (   first_apart(Kind, Constraint, Avoided, kind_value(Kind), Value)
    ->  Answer = value(Value)
    ;   kind_value(Kind, _)
    ->  Answer = none
    ;   Answer = unknown
    ).

warning(_, _) :- fail.
