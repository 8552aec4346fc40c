:- module(vs_divisor, []).

/** <module> A kind that only the tests know: a constraint is a divisor of the value */

:- set_module(base(vs_derived)).

prepare(divisor, none).

most_specific(_, Value, multiple_of(Number)) :-
    atom_number(Value, Number).

parent(_, multiple_of(Number), multiple_of(Divisor)) :-
    member(Prime, [2, 3, 5]),
    Number mod Prime =:= 0,
    Divisor is Number // Prime,
    Divisor > 1.
