:- module(vs_nominal, []).

/** <module> Nominal attributes: a constraint is one value

Stated as `nominal(Values)`, or as `nominal` when the values come from the data.
*/

:- use_module(library(apply), [maplist/2]).
:- use_module('../kind_support/domains').
:- use_module('../protocol/kind', []).
:- set_module(base(vs_derived)).

:- public
    prepare/2, value/2, most_specific/3, more_general/3, covers/3, widen/4, specialize/5, shown/3,
    read_value/3.

prepare(Statement, Domain) :-
    stated_domain(Statement, Domain).

value(kind(_, Domain), Value) :-
    domain_value(Domain, _, Value).

most_specific(_, Value, Value).

more_general(_, Value, Value).

covers(_, Value, Value).

widen(_, Floor, [First|Others], [Wider]) :-
    (   maplist(==(First), Others),
        ( Floor == [] ; memberchk(First, Floor) )
    ->  Wider = First
    ;   Wider = ?
    ).

specialize(_, _, Specific, _, Specific).

shown(_, Value, value(Value)).

read_value(kind(_, Domain), Given, Value) :-
    read_member(Domain, Given, Value).
