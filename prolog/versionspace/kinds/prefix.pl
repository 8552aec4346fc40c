:- module(vs_prefix, []).

/** <module> Prefixes: the constraint `prefix(Text)` covers the texts that start with Text */

:- use_module('../kind_support/affixes', []).
:- set_module(base(vs_affixes)).

:- public prepare/2, affix/3, inwards/3.

prepare(prefix, prefix).

affix(Text, Length, Prefix) :-
    sub_atom(Text, 0, Length, _, Prefix).

inwards(Text, Length, Codes) :-
    sub_string(Text, 0, Length, _, Prefix),
    string_codes(Prefix, Codes).
