:- module(vs_certificate,
          [ meets/4,                    % +Language, +Index, +Constraint, +Value
            condition_ends/3            % +Language, +Conditions, -Ends
          ]).

/** <module> What certificate.py asks about the conditions that it tests examples with */

:- use_module(library(lists), [member/2]).
:- use_module('../hypotheses/language').
:- use_module('../kind_support/range_ends', [range_ends/3]).
:- use_module('../protocol/kind').

%!  meets(+Language, +Index, +Constraint, +Value) is semidet.

meets(Language, Index, Constraint, Value) :-
    language_kind(Language, Index, Kind),
    kind_covers(Kind, Constraint, Value).

%!  condition_ends(+Language, +Conditions, -Ends) is det.
%
%   Ends has the `[Low, High]` of each `[Index, Constraint]`, of an ordered kind.

condition_ends(_, Conditions, Ends) :-
    findall([Low, High],
            ( member([_, Constraint], Conditions), range_ends(Constraint, Low, High) ),
            Ends).
