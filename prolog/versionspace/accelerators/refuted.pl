:- module(vs_refuted,
          [ unrefuted_floor/4           % +Language, +Positives, +Negatives, -Floor
          ]).

/** <module> Dropping the members of a long floor that cover a negative

Where a value has many most specific constraints, each positive multiplies the floor. If the
attribute is the language's only one, a member that covers a negative is in no hypothesis, and
nor is anything above it. Mitchell drops such members from S too.
*/

:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module(switch).

%!  unrefuted_floor(+Language, +Positives, +Negatives, -Floor) is det.
%
%   Floor covers the values Positives. It may lack members that cover some of the values Negatives.

unrefuted_floor(Language, Positives, Negatives, Floor) :-
    language_kind(Language, 0, Kind),
    foldl(widened(Kind, Negatives), Positives, [], Floor).

% An empty floor would mean that there is no positive, so a collapsed space keeps one member.
widened(Kind, Negatives, Value, Floor0, Floor) :-
    kind_widen(Kind, Floor0, [Value], Wider),
    (   Wider \== Floor0,
        length(Wider, Size),
        pays(dropping_refuted, Size)
    ->  exclude(covers_any(Kind, Negatives), Wider, Left),
        ( Left == [] -> Wider = [First|_], Floor = [First] ; Floor = Left )
    ;   Floor = Wider
    ).
