:- module(vs_real, []).

/** <module> Real attributes: a range, closed on positives and open on negatives */

:- use_module('../kind_support/ordered', []).
:- set_module(base(vs_ordered)).

:- public prepare/2, ranked/3, read_value/3.

prepare(real, scale(dense, endless, numbers)).

% One spelling for each number, so that equal ranges are identical terms.
ranked(_, Number, Float) :-
    Float is Number + 0.0.

read_value(_, Given, Value) :-
    number(Given),
    abs(Given) =< 1.7976931348623157e308,
    ranked(numbers, Given, Value).
