:- module(vs_comparison, []).

/** <module> Comparisons of two columns: a constraint is a relation, such as `a <= b`

Stated as `comparison(Left, Right, Signs)`, where Left and Right are how the two sides print. A
value is the sign that stands between the sides. Signs lists the values: `[<, =, >]`, or
`[=, '!=']` for sides that have no order. Each is a constraint, and ordered sides also have
`<=`, `>=` and `'!='`.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../protocol/given').
:- use_module('../protocol/kind', []).
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, value/2, most_specific/3, parent/3, more_general/3, shown/3,
    read_value/3, read_constraint/3.

prepare(Statement, Statement).

has(_, joins).

value(kind(_, comparison(_, _, Signs)), Sign) :-
    member(Sign, Signs).

most_specific(_, Sign, Sign).

parent(kind(_, comparison(_, _, [<, =, >])), Sign, Weaker) :-
    implies(Sign, Weaker).

implies(<, <=).
implies(<, '!=').
implies(=, <=).
implies(=, >=).
implies(>, >=).
implies(>, '!=').

more_general(Kind, General, Specific) :-
    ( General == Specific -> true ; parent(Kind, Specific, General) ).

shown(kind(_, comparison(Left, Right, _)), Sign, relation(Sign, Left, Right)).

read_value(Kind, Given, Sign) :-
    given_text(Given, Sign),
    value(Kind, Sign).

read_constraint(Kind, Given, Relation) :-
    given_text(Given, Text),
    ( spelling(Text, Relation) -> true ; Relation = Text ),
    value(Kind, Sign),
    more_general(Kind, Relation, Sign).

spelling(=<, <=).
spelling(\=, '!=').
spelling('\u2264', <=).
spelling('\u2265', >=).
spelling('\u2260', '!=').
