:- module(vs_space,
          [ prepared_space/5,           % +Language, +Stage, +Count, +Attributes, -Space
            floors_after/4,             % +Language, +Values, +Floors0, -Floors
            space_of/5,                 % +Language, +Floors, +Positives, +Negatives, -Space
            cells_column/2,             % +Cells, -Column
            excluded_by/4,              % +Kind, +Column, +Constraint, -Mask
            floor_choices/4             % +Kind, +Column, +Floor, -Choices
          ]).

/** <module> A version space as a value, without G

The positives give each attribute a floor (see kind.pl). The space is every
hypothesis of the language that stands above the floors and excludes every
negative, so the floors and the negatives are all that is kept:

    space(Language, Stage, All, Parts)

  - Stage is `waiting` before the first positive, when the floors are empty and
    the space holds `nothing`, and then `started`.
  - Negatives are numbered from 0, and a set of them is a bit mask. All is the
    set of them all.
  - Parts has a `part(Index, Name, Kind, Choices, Column)` for each attribute.
    Column pairs each value, in standard order, with the negatives that have it;
    values that the whole floor covers may be left out. Choices pairs each member
    of the floor with the negatives that it excludes.

Once started, an attribute for which no positive has a value reads as `?`.
*/

:- use_module(library(apply), [exclude/3, foldl/5, foldl/6, maplist/3, maplist/4, maplist/5]).
:- use_module(library(lists), [append/3, nth0/3]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../protocol/kind').

%!  prepared_space(+Language, +Stage, +Count, +Attributes, -Space) is det.
%
%   Space has Count negatives. Attributes has a `[Floor, Cells, Seen]` for each
%   attribute. A cell is `Value-Negatives`, the latter a mask or an ascending
%   list. Seen lists the values of all examples if the kind counts values.

prepared_space(Language, Stage, Count, Attributes, space(Language, Stage, All, Parts)) :-
    All is (1 << Count) - 1,
    language_fields(Language, Fields),
    foldl(part(Stage), Fields, Attributes, Parts, 0, _).

part(Stage, Name=Unsettled, [Floor0, Cells, Seen], Part, Index, Next) :-
    Part = part(Index, Name, Kind, Choices, Column),
    Next is Index + 1,
    sort(Seen, Known),
    kind_settled(Unsettled, Known, Kind),
    (   Stage == started
    ->  kind_reported(Kind, Floor0, Floor)
    ;   Floor = Floor0
    ),
    cells_column(Cells, Column),
    floor_choices(Kind, Column, Floor, Choices).

%!  cells_column(+Cells, -Column) is det.

cells_column(Cells, Column) :-
    maplist(masked_cell, Cells, Masked),
    keysort(Masked, Column).

masked_cell(Value-Negatives, Value-Mask) :-
    (   integer(Negatives)
    ->  Mask = Negatives
    ;   mask_of(Negatives, Mask)
    ).

%!  floor_choices(+Kind, +Column, +Floor, -Choices) is det.

floor_choices(Kind, Column, Floor, Choices) :-
    pairs_keys_values(Column, Values, Negatives),
    kind_coverage(Kind, Floor, Values, Rows),
    maplist(choice(Negatives), Floor, Rows, Choices).

choice(Negatives, Constraint, Row, Constraint-Mask) :-
    foldl(uncovered, Row, Negatives, 0, Mask).

uncovered(0, Negatives, Mask0, Mask) :-
    Mask is Mask0 \/ Negatives.
uncovered(1, _, Mask, Mask).

%!  excluded_by(+Kind, +Column, +Constraint, -Mask) is det.
%
%   Mask holds the negatives whose value in Column does not meet Constraint.

excluded_by(Kind, Column, Constraint, Mask) :-
    floor_choices(Kind, Column, [Constraint], [_-Mask]).

%!  floors_after(+Language, +Values, +Floors0, -Floors) is det.
%
%   Floors, one for each attribute, cover the positive instance Values too.
%   Floors0 is `waiting` before the first positive.

floors_after(Language, Values, Floors0, Floors) :-
    language_fields(Language, Fields),
    (   Floors0 == waiting
    ->  maplist(empty_floor, Fields, Before)
    ;   Before = Floors0
    ),
    maplist(floor_after, Fields, Values, Before, Floors).

empty_floor(_, []).

floor_after(_=Kind, Value, Floor0, Floor) :-
    ord_del_element([Value], ?, Known),
    kind_widen(Kind, Floor0, Known, Floor).

%!  space_of(+Language, +Floors, +Positives, +Negatives, -Space) is det.
%
%   Space is built from Floors, or `waiting`, and lists of instances. A
%   negative that lacks a value of an endless kind is set aside.

space_of(Language, Floors0, Positives, Negatives, Space) :-
    language_fields(Language, Fields),
    (   Floors0 == waiting
    ->  Stage = waiting,
        maplist(empty_floor, Fields, Floors)
    ;   Stage = started,
        Floors = Floors0
    ),
    exclude(set_aside(Fields), Negatives, Usable),
    length(Usable, Count),
    transposed(Fields, Usable, Columns),
    append(Positives, Negatives, Examples),
    transposed(Fields, Examples, AllValues),
    maplist(attribute, Floors, Columns, AllValues, Attributes),
    prepared_space(Language, Stage, Count, Attributes, Space).

set_aside([_=Kind|Fields], [Value|Values]) :-
    (   kind_sets_aside(Kind, Value)
    ->  true
    ;   set_aside(Fields, Values)
    ).

transposed([], _, []).
transposed([_|Fields], Rows, [Column|Columns]) :-
    maplist(first_and_rest, Rows, Column, Rests),
    transposed(Fields, Rests, Columns).

first_and_rest([First|Rest], First, Rest).

attribute(Floor, Values, AllValues, [Floor, Cells, Seen]) :-
    findall(Value-Number, nth0(Number, Values, Value), Numbered),
    keysort(Numbered, Sorted),
    group_pairs_by_key(Sorted, Cells),
    exclude(==(?), AllValues, Seen).
