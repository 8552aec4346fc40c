:- module(vs_columns,
          [ traits/2,                   % +Language, -Traits
            widened/3,                  % +Language, +Questions, -Floors
            refusals/4,                 % +Language, +Index, +Values, -Refusals
            left_out/5,                 % +Language, +Index, +Floor0, +Values, -Floor
            blank/2,                    % +Values, -Extent
            joins/5,                    % +Language, +Index, +Floor, +Values, -Floors
            without_values/5,           % +Language, +Index, +General, +Values, -Narrower
            extents/3,                  % +Language, +Questions, -Extents
            fitted/3,                   % +Language, +Questions, -Extents
            forms/3                     % +Language, +Questions, -Forms
          ]).

/** <module> Questions about whole columns, asked once for each distinct value

Python applies the answers to the rows. Each predicate takes a list of
questions, so that a wide table costs one call. A question is a list that starts
with the index of an attribute.

An _extent_ says which values pass a test. It is an atom with the digit 1 for each of
the Values asked about that passes, and 0 for the others. For numbers, dates and timestamps
it is `[Low, High, Missing]` instead: the ends of an interval, and the digit of `?`.
*/

:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, nth0/3]).
:- use_module('../arrays', [batch/4]).
:- use_module('../kind_support/range_ends', [range_ends/3]).
:- use_module('../protocol/given', [kind_read_value/3]).
:- use_module('../protocol/kind').
:- use_module(language).
:- use_module(size, [form_size/2]).
:- autoload('../kinds/subset', [without/4]).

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
        catch(\+ kind_read_value(Kind, Value, _), error(versionspace(Message), _), true)
    ->  Refusals = [[Position, Message]]
    ;   Refusals = []
    ).

%!  left_out(+Language, +Index, +Floor0, +Values, -Floor) is det.
%
%   As kind_leaving_out/4.

left_out(Language, Index, Floor0, Values, Floor) :-
    language_kind(Language, Index, Kind),
    kind_leaving_out(Kind, Floor0, Values, Floor).

%!  blank(+Values, -Extent) is det.
%
%   Extent has the values that are missing, or whose parts all are.

blank(Values, Extent) :-
    maplist(digit(is_blank), Values, Bits),
    atomic_list_concat(Bits, Extent).

digit(Test, Value, Bit) :-
    ( call(Test, Value) -> Bit = 1 ; Bit = 0 ).

%!  joins(+Language, +Index, +Floor, +Values, -Floors) is det.
%
%   Floors are what Floor would become with each of Values alone, which may be missing.

joins(Language, Index, Floor, Values, Floors) :-
    language_kind(Language, Index, Kind),
    kind_joins(Kind, Floor, Values, Floors).

%!  without_values(+Language, +Index, +General, +Values, -Narrower) is det.
%
%   Narrower is a constraint of a setwise kind, less Values.

without_values(Language, Index, General, Values, Narrower) :-
    language_kind(Language, Index, Kind),
    sort(Values, Set),
    without(Kind, General, Set, Narrower).

%!  extents(+Language, +Questions, -Extents) is det.
%!  fitted(+Language, +Questions, -Extents) is det.
%
%   For each `[Index, Constraints, Values]`, the extent of each constraint: the values
%   that it covers, or those that it covers for some choice of what is missing.

extents(Language, Questions, Extents) :-
    maplist(attribute_extents(Language, kind_covers), Questions, Extents).

fitted(Language, Questions, Extents) :-
    maplist(attribute_extents(Language, kind_fits), Questions, Extents).

attribute_extents(Language, Test, [Index, Constraints, Values], Extents) :-
    language_kind(Language, Index, Kind),
    (   ( kind_has(Kind, numeric) ; kind_has(Kind, ordered), kind_has(Kind, endless) )
    ->  maplist(interval(Test, Kind), Constraints, Extents)
    ;   listed_extents(Constraints, Test, Kind, Values, Extents)
    ).

% Each pair of a constraint and a value takes a list cell, so the constraints go in batches.
listed_extents([], _, _, _, []).
listed_extents([Constraint|Constraints], Test, Kind, Values, Extents) :-
    length(Values, Count),
    Size is 2 000 000 // (Count + 1) + 1,
    batch(Size, [Constraint|Constraints], Batch, Later),
    kind_coverage(Kind, Batch, Values, Rows),
    maplist(listed(Test, Kind, Values), Batch, Rows, First),
    append(First, Others, Extents),
    listed_extents(Later, Test, Kind, Values, Others).

interval(Test, Kind, Constraint, [Low, High, Missing]) :-
    (   \+ memberchk(Constraint, [?, known(true), range(_, _)])
    ->  ( kind_has(Kind, numeric) -> Point = 0 ; Point = '' ),
        Low = gt(Point), High = lt(Point)       % which no number or date meets
    ;   range_ends(Constraint, Low, High)
    ),
    digit(call(Test, Kind, Constraint), ?, Missing).

listed(kind_covers, _, _, _, Covered, Extent) :-
    atomic_list_concat(Covered, Extent).
listed(kind_fits, Kind, Values, Constraint, Covered, Extent) :-
    maplist(fitting_digit(Kind, Constraint), Values, Covered, Fitted),
    atomic_list_concat(Fitted, Extent).

fitting_digit(Kind, Constraint, Value, Covered, Fitted) :-
    (   has_gap(Value)
    ->  digit(kind_fits(Kind, Constraint), Value, Fitted)
    ;   Fitted = Covered
    ).

%!  forms(+Language, +Questions, -Forms) is det.
%
%   For each `[Index, Constraint]`, `[Form, Size]`: what kind_shown/3 makes of it, and the number
%   of conditions that it counts as.

forms(Language, Questions, Forms) :-
    maplist(form(Language), Questions, Forms).

form(Language, [Index, Constraint], [Form, Size]) :-
    language_kind(Language, Index, Kind),
    kind_shown(Kind, Constraint, Form),
    form_size(Form, Size).
