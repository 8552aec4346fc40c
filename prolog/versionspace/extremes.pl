:- module(vs_extremes,
          [ minimal/3,                  % :Above, +Items, -Minimal
            maximal/3                   % :Above, +Items, -Maximal
          ]).

/** <module> The lowest and highest items of a partial order */

:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [member/2]).

:- meta_predicate
    minimal(2, +, -),
    maximal(2, +, -).

%!  minimal(:Above, +Items, -Minimal) is det.
%!  maximal(:Above, +Items, -Maximal) is det.
%
%   The result is an ordered set. call(Above, A, B) holds when A is at or above
%   B; equivalent items must be identical.

minimal(Above, Items, Minimal) :-
    sort(Items, Set),
    exclude(above_another(Above, Set), Set, Minimal).

maximal(Above, Items, Maximal) :-
    minimal(flipped(Above), Items, Maximal).

above_another(Above, Set, Item) :-
    member(Other, Set),
    Other \== Item,
    call(Above, Item, Other),
    !.

flipped(Above, A, B) :-
    call(Above, B, A).
