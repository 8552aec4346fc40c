:- module(vs_rows,
          [ outer_rows/5,               % +Kinds, +Floors, +Negatives, +Columns, -Rows
            is_inside/1,                % ?Value
            split_rows/5,               % +Attribute, +Constraint, +Rows, -Covered, -Excluded
            without_rows/4,             % +Rows, +Dropped, -Left, ?Tail
            add_rows/4,                 % +Names, +Rows, +Space0, -Space
            row_bits/3                  % +Names, +Rows, -Bits
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Negatives as rows, which the library keeps until a space is asked for

A _row_ is a compound with an argument for each of some named attributes. A value that the whole
floor covers can never help to exclude its negative, so it is replaced by `'$inside'([])`. That
stays true as the floor widens.
*/

:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3, maplist/5]).
:- use_module(library(lists), [nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../arrays').
:- use_module('../protocol/kind').
:- use_module(space).

%!  is_inside(?Value) is semidet.

is_inside('$inside'([])).

%!  outer_rows(+Kinds, +Floors, +Negatives, +Columns, -Rows) is det.
%
%   Rows has a row for each item of Negatives. Columns has their values, for each of Kinds.

outer_rows(Kinds, Floors, Negatives, Columns, Rows) :-
    maplist(outer_column, Kinds, Floors, Columns, Outer),
    transposed(Negatives, Outer, Lists),
    maplist(list_array, Lists, Rows).

outer_column(Kind, Floor, Column, Outer) :-
    (   \+ is_firm(Floor)
    ->  Outer = Column
    ;   exclude(is_inside, Column, Values),
        kind_outside(Kind, Floor, Values, Outside),
        is_inside(Inside),
        outer_values(Column, Outside, Inside, Outer)
    ).

outer_values([], _, _, []).
outer_values([Value|Values], Outside0, Inside, [Outer|Outers]) :-
    (   Outside0 = [Value|Outside]
    ->  Outer = Value
    ;   Outside = Outside0,
        Outer = Inside
    ),
    outer_values(Values, Outside, Inside, Outers).

%!  split_rows(+Attribute, +Constraint, +Rows, -Covered, -Excluded) is det.
%
%   Constraint, which is at or above the floor, covers the rows Covered and not the others.
%   Attribute is `Place-Kind`, where Place counts the arguments of a row from 1.

split_rows(Place-Kind, Constraint, Rows, Covered, Excluded) :-
    convlist(outer_value(Place), Rows, Values),
    kind_outside(Kind, [Constraint], Values, Outside),
    split_at_values(Rows, Place, Outside, Covered, Excluded).

outer_value(Place, Row, Value) :-
    arg(Place, Row, Value),
    \+ is_inside(Value).

% Values are some of those at Place, in the order of the rows.
split_at_values([], _, _, [], []).
split_at_values([Row|Rows], Place, Values0, Others, Having) :-
    (   Values0 = [Value|Values],
        arg(Place, Row, Value)
    ->  Having = [Row|LaterHaving], Others = LaterOthers
    ;   Values = Values0,
        Having = LaterHaving, Others = [Row|LaterOthers]
    ),
    split_at_values(Rows, Place, Values, LaterOthers, LaterHaving).

%!  without_rows(+Rows, +Dropped, -Left, ?Tail) is det.
%
%   Dropped are some of Rows, in their order. Left has the others, and then Tail.

without_rows([], _, Tail, Tail).
without_rows([Row|Rows], Dropped0, Left, Tail) :-
    (   Dropped0 = [First|Dropped],
        First == Row
    ->  Left = Later
    ;   Dropped = Dropped0,
        Left = [Row|Later]
    ),
    without_rows(Rows, Dropped, Later, Tail).

%!  add_rows(+Names, +Rows, +Space0, -Space) is det.
%
%   Space is Space0 with Rows as further negatives. Names are their attributes.

add_rows(Names, Rows, Space0, Space) :-
    Space0 = space(_, _, _, Parts),
    length(Rows, Count),
    indexed(Rows, Numbered),
    maplist(part_cells(Names, Numbered), Parts, Columns),
    add_negatives(Count, Columns, Space0, Space).

part_cells(Names, Numbered, part(_, Name, _, Choices, _)-_, Cells) :-
    (   Choices \= [(?)-_],
        once(nth1(Place, Names, Name))
    ->  convlist(numbered_value(Place), Numbered, Pairs),
        keysort(Pairs, Sorted),
        group_pairs_by_key(Sorted, Cells)
    ;   Cells = []
    ).

numbered_value(Place, Number-Row, Value-Number) :-
    outer_value(Place, Row, Value).

%!  row_bits(+Names, +Rows, -Bits) is det.
%
%   The masks of Rows take this many bits in a space: one for each row and each distinct value.

row_bits(Names, Rows, Bits) :-
    length(Rows, Count),
    findall(Place, nth1(Place, Names, _), Places),
    foldl(add_distinct(Rows), Places, 0, Values),
    Bits is Count * Values.

add_distinct(Rows, Place, Count0, Count) :-
    convlist(outer_value(Place), Rows, Values),
    sort(Values, Distinct),
    length(Distinct, Own),
    Count is Count0 + Own.
