:- module(vs_suffix, []).

/** <module> Suffixes: the constraint `suffix(Text)` covers the texts that end with Text */

:- use_module(library(lists), [reverse/2]).
:- use_module('../kind_support/affixes', []).
:- set_module(base(vs_affixes)).

:- public prepare/2, affix/3, inwards/3.

prepare(suffix, suffix).

affix(Text, Length, Suffix) :-
    sub_atom(Text, _, Length, 0, Suffix).

inwards(Text, Length, Codes) :-
    sub_string(Text, _, Length, 0, Suffix),
    string_codes(Suffix, Forwards),
    reverse(Forwards, Codes).
