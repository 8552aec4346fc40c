:- module(vs_columns,
          [ traits/2,                   % +Language, -Traits
            widened/3,                  % +Language, +Questions, -Floors
            refusals/4,                 % +Language, +Index, +Values, -Refusals
            reported/3,                 % +Language, +Questions, -Floors
            set_aside/4,                % +Language, +Index, +Values, -Positions
            joins/5,                    % +Language, +Index, +Floor, +Values, -Floors
            extents/3,                  % +Language, +Questions, -Extents
            excluders/3,                % +Language, +Questions, -Options
            forms/3                     % +Language, +Questions, -Forms
          ]).

/** <module> Questions about whole columns, asked once for each distinct value

Python applies the answers to the rows. Each predicate takes a list of
questions, so that a wide table costs one call. A question is a list that starts
with the index of an attribute.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module('../protocol/kind').
:- use_module(language).

%!  traits(+Language, -Traits) is det.
%
%   Traits lists, for each attribute, what kind_has/2 says of it.

traits(Language, Traits) :-
    language_fields(Language, Fields),
    maplist(field_traits, Fields, Traits).

field_traits(_=Kind, Traits) :-
    findall(Trait, kind_has(Kind, Trait), Traits).

%!  widened(+Language, +Questions, -Floors) is det.
%
%   For each `[Index, Floor0, Values]`, the floor that covers Values too.

widened(Language, Questions, Floors) :-
    maplist(widened_floor(Language), Questions, Floors).

widened_floor(Language, [Index, Floor0, Values], Floor) :-
    language_kind(Language, Index, Kind),
    kind_widen(Kind, Floor0, Values, Floor).

%!  refusals(+Language, +Index, +Values, -Refusals) is det.
%
%   Refusals has `[Position, Message]` for the first of Values that a fallible
%   kind refuses, or else is empty.

refusals(Language, Index, Values, Refusals) :-
    language_kind(Language, Index, Kind),
    (   nth0(Position, Values, Value),
        catch(\+ kind_most_specific(Kind, Value, _), error(versionspace(Message), _), true)
    ->  Refusals = [[Position, Message]]
    ;   Refusals = []
    ).

%!  reported(+Language, +Questions, -Floors) is det.
%
%   For each `[Index, Floor]`, what kind_reported/3 makes of it.

reported(Language, Questions, Floors) :-
    maplist(reported_floor(Language), Questions, Floors).

reported_floor(Language, [Index, Floor], Reported) :-
    language_kind(Language, Index, Kind),
    kind_reported(Kind, Floor, Reported).

%!  set_aside(+Language, +Index, +Values, -Positions) is det.
%
%   Positions, from 0, are those of the Values for which kind_sets_aside/2 holds.

set_aside(Language, Index, Values, Positions) :-
    language_kind(Language, Index, Kind),
    findall(Position, ( nth0(Position, Values, Value), kind_sets_aside(Kind, Value) ), Positions).

%!  joins(+Language, +Index, +Floor, +Values, -Floors) is det.
%
%   Floors are what Floor would become with each of Values alone.

joins(Language, Index, Floor, Values, Floors) :-
    language_kind(Language, Index, Kind),
    maplist(join(Kind, Floor), Values, Floors).

join(Kind, Floor0, Value, Floor) :-
    kind_widen(Kind, Floor0, [Value], Floor).

%!  extents(+Language, +Questions, -Extents) is det.
%
%   For each `[Index, Constraints, Values]`, what each constraint covers: its
%   `[Low, High]` if the kind is numeric, or else an atom with the digit 1 for
%   each of Values that it covers and 0 for the others.

extents(Language, Questions, Extents) :-
    maplist(attribute_extents(Language), Questions, Extents).

attribute_extents(Language, [Index, Constraints, Values], Extents) :-
    language_kind(Language, Index, Kind),
    (   kind_has(Kind, numeric)
    ->  maplist(interval(Kind), Constraints, Extents)
    ;   kind_coverage(Kind, Constraints, Values, Rows),
        maplist(atomic_list_concat, Rows, Extents)
    ).

interval(Kind, Constraint, [Low, High]) :-
    kind_ends(Kind, Constraint, Low, High).

%!  excluders(+Language, +Questions, -Options) is det.
%
%   For each `[Index, Floor, Value]`, constraints such that every one above
%   Floor that excludes Value lies at or below one of them.

excluders(Language, Questions, Options) :-
    maplist(value_excluders(Language), Questions, Options).

value_excluders(Language, [Index, Floor, Value], Options) :-
    language_kind(Language, Index, Kind),
    findall(Option,
            ( member(Specific, Floor),
              kind_specialize(Kind, ?, Specific, Value, Option)
            ),
            Found),
    sort(Found, Options).

%!  forms(+Language, +Questions, -Forms) is det.
%
%   For each `[Index, Constraint]`, what kind_shown/3 makes of it.

forms(Language, Questions, Forms) :-
    maplist(form(Language), Questions, Forms).

form(Language, [Index, Constraint], Form) :-
    language_kind(Language, Index, Kind),
    kind_shown(Kind, Constraint, Form).
