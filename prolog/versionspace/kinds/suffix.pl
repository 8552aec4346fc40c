:- module(vs_suffix, []).

/** <module> Suffixes: the constraint `suffix(Text)` covers the texts that end with Text */

:- use_module(library(lists), [reverse/2]).
:- use_module('../kind_support/patterns').
:- use_module('../kind_support/prefixes', []).
:- set_module(base(vs_prefixes)).

:- public prepare/2, value_key/3, constraint_key/3, key_constraint/3.

prepare(suffix, suffix).

value_key(_, Text, Key) :-
    string_codes(Text, Forwards),
    reverse(Forwards, Backwards),
    string_codes(Key, Backwards).

constraint_key(Kind, suffix(Text), Key) :-
    value_key(Kind, Text, Key).

key_constraint(Kind, Key, suffix(Text)) :-
    value_key(Kind, Key, String),
    atom_string(Text, String).
