:- module(vs_ordinal, []).

/** <module> Ordinal attributes: a constraint is a run of neighbouring values

Stated as `ordinal(Values)`, from the lowest to the highest.
*/

:- use_module('../kind_support/domains').
:- use_module('../kind_support/ordered', []).
:- set_module(base(vs_ordered)).

:- public prepare/2, rank/3, ranked/3, read_value/3.

prepare(ordinal(Values), scale(discrete, 1-Count, Domain)) :-
    declared_domain(Values, Domain),
    domain_size(Domain, Count).

rank(Domain, Value, Rank) :-
    domain_rank(Domain, Value, Rank).

ranked(Domain, Rank, Value) :-
    domain_value(Domain, Rank, Value).

read_value(kind(_, scale(_, _, Domain)), Given, Value) :-
    read_member(Domain, Given, Value).
