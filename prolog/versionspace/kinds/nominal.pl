:- module(vs_nominal, []).

/** <module> Nominal attributes: a constraint is one value

Stated as `nominal(Values)`, or as `nominal` when the values come from the data.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../kind_support/domains').
:- use_module('../protocol/given').
:- use_module('../protocol/kind', []).
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, value/2, sample/2, most_specific/3, covers/3, more_general/3, shown/3,
    read_value/3.

prepare(nominal, open).
prepare(nominal(Values), declared(Domain)) :-
    declared_domain(Values, Domain).

has(_, flat).

value(kind(_, declared(Domain)), Value) :-
    domain_value(Domain, _, Value).

sample(Kind, Value) :-
    (   Kind = kind(_, open)
    ->  member(Value, [a, b, c])
    ;   value(Kind, Value)
    ).

most_specific(_, Value, Value).

covers(_, Value, Value).

more_general(_, Value, Value).

shown(_, Value, value(Value)).

read_value(kind(_, Values), Given, Value) :-
    given_text(Given, Value),
    ( Values = declared(Domain) -> domain_rank(Domain, Value, _) ; true ).
