:- module(vs_prefix, []).

/** <module> Prefixes: the constraint `prefix(Text)` covers the texts that start with Text */

:- use_module('../kind_support/patterns').
:- use_module('../kind_support/prefixes', []).
:- set_module(base(vs_prefixes)).

:- public prepare/2, value_key/3, constraint_key/3, key_constraint/3.

prepare(prefix, prefix).

value_key(_, Text, Key) :-
    atom_string(Text, Key).

constraint_key(_, prefix(Text), Key) :-
    atom_string(Text, Key).

key_constraint(_, Key, prefix(Text)) :-
    atom_string(Text, Key).
