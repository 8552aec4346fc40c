:- module(vs_nominal, []).

/** <module> Nominal attributes: a constraint is one value

Stated as `nominal(Values)`, or as `nominal` when the values come from the data.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../protocol/kind', []).
:- set_module(base(vs_derived)).

:- public prepare/2, has/2, value/2, sample/2, most_specific/3, covers/3, more_general/3, shown/3.

prepare(nominal, []).
prepare(nominal(Values), Values).

has(_, exact).

value(kind(_, Values), Value) :-
    member(Value, Values).

sample(kind(_, Values), Value) :-
    (   Values == []
    ->  member(Value, [a, b, c])
    ;   member(Value, Values)
    ).

most_specific(_, Value, Value).

covers(_, Value, Value).

more_general(_, Value, Value).

shown(_, Value, value(Value)).
