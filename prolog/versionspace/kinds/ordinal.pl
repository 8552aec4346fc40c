:- module(vs_ordinal, []).

/** <module> Ordinal attributes: a constraint is a run of neighbouring values

Stated as `ordinal(Values)`, from the lowest to the highest.
*/

:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [nth1/3]).
:- use_module('../kind_support/ranges', []).
:- use_module('../protocol/given').
:- set_module(base(vs_ranges)).

:- public prepare/2, rank/3, ranked/3, read_value/3.

prepare(ordinal(Values), scale(discrete, 1-Count, order(Ranks, InOrder))) :-
    length(Values, Count),
    findall(Value-Rank, nth1(Rank, Values, Value), Pairs),
    list_to_assoc(Pairs, Ranks),
    compound_name_arguments(InOrder, values, Values).

rank(order(Ranks, _), Value, Rank) :-
    get_assoc(Value, Ranks, Rank).

ranked(order(_, InOrder), Rank, Value) :-
    arg(Rank, InOrder, Value).

read_value(kind(_, scale(_, _, Order)), Given, Value) :-
    given_text(Given, Value),
    rank(Order, Value, _).
