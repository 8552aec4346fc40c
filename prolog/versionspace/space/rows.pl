:- module(vs_rows,
          [ column_at/3,                % +Rows, +Place, -Values
            rows_meeting/5,             % +Bit, +Attribute, +Constraint, +Rows, -Selected
            without_rows/3,             % +Rows, +Dropped, -Left
            add_rows/3,                 % +Rows, +Space0, -Space
            column_cells/2,             % +Values, -Cells
            mask_bits_of/3              % +Rows, +Space, -Bits
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Examples as rows, which is how the library keeps its negatives

A _row_ is a compound with an argument for each attribute. Its _places_ count from 1.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, transpose_pairs/2]).
:- use_module('../arrays').
:- use_module('../protocol/kind').
:- use_module(space).

%!  column_at(+Rows, +Place, -Values) is det.

column_at([], _, []).
column_at([Row|Rows], Place, [Value|Values]) :-
    arg(Place, Row, Value),
    column_at(Rows, Place, Values).

%!  rows_meeting(+Bit, +Attribute, +Constraint, +Rows, -Selected) is det.
%
%   Selected are the Rows that Constraint covers if Bit is 1, or excludes if Bit is 0. Attribute
%   is `Place-Kind`.

rows_meeting(Bit, Place-Kind, Constraint, Rows, Selected) :-
    column_at(Rows, Place, Values),
    kind_coverage(Kind, [Constraint], Values, [Bits]),
    with_bit(Bits, Bit, Rows, Selected).

%!  without_rows(+Rows, +Dropped, -Left) is det.
%
%   Dropped are some of Rows, in their order, and Left are the others.

without_rows(Rows, [], Rows) :- !.
without_rows([Row|Rows], [First|Dropped], Left) :-
    (   First == Row
    ->  without_rows(Rows, Dropped, Left)
    ;   Left = [Row|Later],
        without_rows(Rows, [First|Dropped], Later)
    ).

%!  add_rows(+Rows, +Space0, -Space) is det.
%
%   Space is Space0 with Rows as further negatives.

add_rows(Rows, Space0, Space) :-
    Space0 = space(_, _, _, Parts),
    length(Rows, Count),
    maplist(part_cells(Rows), Parts, Columns),
    add_negatives(Count, Columns, Space0, Space).

part_cells(Rows, Part, Cells) :-
    part_values(Rows, Part, Values),
    column_cells(Values, Cells).

%!  column_cells(+Values, -Cells) is det.
%
%   Cells pairs each distinct one of Values with the list of its indices.

column_cells(Values, Cells) :-
    indexed(Values, Numbered),
    transpose_pairs(Numbered, ByValue),
    group_pairs_by_key(ByValue, Cells).

% An attribute that no hypothesis constrains has no values that matter.
part_values(Rows, part(Index, _, _, Choices, _)-_, Values) :-
    Place is Index + 1,
    ( Choices = [(?)-_] -> Values = [] ; column_at(Rows, Place, Values) ).

%!  mask_bits_of(+Rows, +Space, -Bits) is det.
%
%   Added to Space, Rows take at most this many bits: one for each row and each distinct value.

mask_bits_of(Rows, space(_, _, _, Parts), Bits) :-
    length(Rows, Count),
    foldl(add_distinct(Rows), Parts, 0, Values),
    Bits is Count * Values.

add_distinct(Rows, Part, Count0, Count) :-
    part_values(Rows, Part, Values),
    sort(Values, Distinct),
    length(Distinct, Own),
    Count is Count0 + Own.
