:- module(vs_integer, []).

/** <module> Integer attributes: a constraint is a closed range

Stated as `integer` or `integer(Lowest, Highest)`.
*/

:- use_module('../kind_support/ordered', []).
:- set_module(base(vs_ordered)).

:- public prepare/2, ranked/3, read_value/3.

prepare(integer, scale(discrete, endless, numbers)).
prepare(integer(Lowest, Highest), scale(discrete, Lowest-Highest, numbers)).

ranked(_, Number, Number).

read_value(kind(_, scale(_, Limits, _)), Given, Given) :-
    integer(Given),
    abs(Given) < 1.0e300,
    ( Limits = Lowest-Highest -> between(Lowest, Highest, Given) ; true ).
