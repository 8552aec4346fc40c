:- module(vs_space,
          [ evidence_space/3,           % +Language, +Evidence, -Space
            add_negatives/4,            % +Count, +Columns, +Space0, -Space
            covering/3,                 % +Values, +Space0, -Space
            excluding/3,                % +Values, +Space0, -Space
            with_cells/3,               % +Cells, +Part0, -Part
            with_values/3,              % +Values, +Part0, -Part
            values_among/3,             % +Column, +Negatives, -Values
            excluded_by/4,              % +Kind, +Column, +Constraint, -Mask
            floor_choices/4             % +Kind, +Column, +Floor, -Choices
          ]).

/** <module> A version space as a value, without G

The space is every hypothesis of the language that stands above the floors (update.pl), and makes
no more errors than are tolerated. So the floors and the examples outside them are all that is kept:

    space(Language, Stage, goal(Negatives, MayCover, MayMiss), Parts)

  - Stage is `waiting` while every positive may be missed, so that the space holds `nothing`,
    and then `started`.
  - Examples are numbered from 0, and a set of them is a bit mask. Negatives is the set of all
    the negatives. A hypothesis may cover MayCover of them, and miss MayMiss positives.
  - Parts has a `part(Index, Name, Kind, Choices, Column)-Doubted` for each attribute.

Choices pairs each member of the floor with the negatives that it excludes. Column pairs each value
outside the floor with the negatives that have it, and Doubted with the positives that do. Both
are in the standard order of their values. Column also has the values that no negative of the
space has, but that constraints may depend on.

Here is the part for `sky`, after a positive with `sunny` and negatives with `rainy` and `sunny`:

    part(0, sky, Kind, [sunny-0b01], [rainy-0b01])-[]
*/

:- use_module(library(apply), [foldl/4, foldl/6, include/3, maplist/3, maplist/4]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(ordsets), [ord_intersection/3, ord_union/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3, pairs_values/2]).
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module(least).
:- use_module(update).

%!  evidence_space(+Language, +Evidence, -Space) is det.
%
%   Space holds the hypotheses that fit the positives of Evidence. It has no negatives yet.

evidence_space(Language, Evidence, space(Language, Stage, goal(0, MayCover, MayMiss), Parts)) :-
    Evidence = evidence(tolerance(MayMiss, MayCover), Positives, _, Attributes),
    ( Positives > MayMiss -> Stage = started ; Stage = waiting ),
    language_fields(Language, Fields),
    doubted_bits(Attributes, Bits),
    foldl(part(Stage, Evidence, Bits), Fields, Attributes, Parts, 0, _).

% Bits maps the number of each positive in doubt to its place in a mask.
doubted_bits(Attributes, Bits) :-
    findall(Own,
            ( member(attribute(_, Doubted, _), Attributes), member(_-Own, Doubted) ),
            Lists),
    ord_union(Lists, Numbers),
    findall(Number-Bit, nth0(Bit, Numbers, Number), Pairs),
    ord_list_to_assoc(Pairs, Bits).

part(Stage, Evidence, Bits, Name=Unsettled, Attribute, Part-Doubted, Index, Next) :-
    Next is Index + 1,
    Attribute = attribute(_, Positives, Seen),
    known_values(Seen, Known),
    kind_settled(Unsettled, Known, Kind),
    space_floor(Evidence, Kind, Attribute, Sure),
    (   Sure == [?]
    ->  Floor = [?], Doubted = [], Values = []
    ;   Stage == waiting
    ->  Floor = Sure, Doubted = [],
        laid_values(Stage, Kind, Seen, Values)
    ;   Evidence = evidence(tolerance(MayMiss, _), _, _, _),
        maplist(doubted_cell(Bits), Positives, Doubted),
        raised_floor(Name=Kind, MayMiss, Sure, Doubted, Floor),
        laid_values(Stage, Kind, Seen, Shown),
        pairs_keys(Doubted, InDoubt),
        append(Shown, InDoubt, Values)
    ),
    maplist(empty_cell, Floor, Choices),
    with_values(Values, part(Index, Name, Kind, Choices, []), Part).

doubted_cell(Bits, Value-Numbers, Value-Mask) :-
    maplist(bit_of(Bits), Numbers, Own),
    mask_of(Own, Mask).

bit_of(Bits, Number, Bit) :-
    get_assoc(Number, Bits, Bit).

% A kind that counts values has been told them. Until S has a range in it, the ends of a range
% need to lie only at the negatives.
laid_values(Stage, Kind, Seen, Values) :-
    (   ( kind_has(Kind, counts_values) ; Stage == waiting, kind_has(Kind, ordered) )
    ->  ord_intersection([?], Seen, Values)
    ;   Values = Seen
    ).

%!  add_negatives(+Count, +Columns, +Space0, -Space) is det.
%
%   Space is Space0 with Count further negatives, numbered from 0 in Columns. That has the cells of
%   each attribute: `Value-Negatives`, the latter as a mask or an ascending list. The values that
%   the whole floor covers may be omitted.

add_negatives(Count, Columns, Space0, Space) :-
    Space0 = space(Language, Stage, goal(All0, MayCover, MayMiss), Parts0),
    Space = space(Language, Stage, goal(All, MayCover, MayMiss), Parts),
    First is popcount(All0),
    All is (1 << (First + Count)) - 1,
    maplist(with_negatives(First), Columns, Parts0, Parts).

with_negatives(First, Cells, Part0-Doubted, Part-Doubted) :-
    Part0 = part(Index, Name, Kind, Choices0, Column),
    (   ( Cells == [] ; Choices0 = [(?)-_] )
    ->  Part = Part0
    ;   maplist(masked_cell(First), Cells, Masked),
        keysort(Masked, New),
        pairs_keys(Choices0, Floor),
        floor_choices(Kind, New, Floor, Further),
        maplist(united_choice, Choices0, Further, Choices),
        outside_cells(Further, New, Outside),
        with_cells(Outside, part(Index, Name, Kind, Choices, Column), Part)
    ).

masked_cell(First, Value-Examples, Value-Mask) :-
    ( integer(Examples) -> Own = Examples ; mask_of(Examples, Own) ),
    Mask is Own << First.

united_choice(Constraint-Mask0, _-More, Constraint-Mask) :-
    Mask is Mask0 \/ More.

outside_cells([], Cells, Cells).
outside_cells([Choice|Choices], Cells, Outside) :-
    pairs_values([Choice|Choices], Masks),
    mask_union(Masks, Excludable),
    include(shares(Excludable), Cells, Outside).

shares(Examples, _-Mask) :-
    Mask /\ Examples =\= 0.

%!  covering(+Values, +Space0, -Space) is det.
%!  excluding(+Values, +Space0, -Space) is det.
%
%   Space holds the hypotheses of Space0 that cover some completion of the instance Values, or
%   those that fail to cover some. The instance is an example about which no error is tolerated.

covering(Values, space(Language, _, Goal, Parts0), space(Language, started, Goal, Parts)) :-
    maplist(with_positive, Values, Parts0, Parts).

with_positive(Value, part(Index, Name, Kind, Choices0, Column)-Doubted, Part-Doubted) :-
    Part = part(Index, Name, Kind, Choices, Column),
    pairs_keys(Choices0, Floor0),
    kind_joins(Kind, Floor0, [Value], [Floor]),
    ( Floor == Floor0 -> Choices = Choices0 ; floor_choices(Kind, Column, Floor, Choices) ).

% The instance comes in more copies than may be covered.
excluding(Values, Space0, Space) :-
    Space0 = space(_, _, goal(_, MayCover, _), _),
    Count is MayCover + 1,
    Copies is (1 << Count) - 1,
    maplist(only_cell(Copies), Values, Columns),
    add_negatives(Count, Columns, Space0, Space).

only_cell(Negatives, Value, [Value-Negatives]).

%!  with_cells(+Cells, +Part0, -Part) is det.
%!  with_values(+Values, +Part0, -Part) is det.
%
%   The column of Part has further cells, as `Value-Mask`, or further Values with no
%   negatives. It is then laid out by what its constraints do to those values too.

with_cells([], Part, Part).
with_cells([Cell|Cells], part(Index, Name, Kind, Choices, Column0), Part) :-
    Part = part(Index, Name, Kind, Choices, Column),
    append(Column0, [Cell|Cells], Both),
    keysort(Both, Sorted),
    united_cells(Sorted, Column).

united_cells([], []).
united_cells([Value-Mask0|Cells], Column) :-
    (   Cells = [Same-More|Later],
        Same == Value
    ->  Mask is Mask0 \/ More,
        united_cells([Value-Mask|Later], Column)
    ;   Column = [Value-Mask0|Rest],
        united_cells(Cells, Rest)
    ).

with_values(Values, Part0, Part) :-
    maplist(empty_cell, Values, Cells),
    with_cells(Cells, Part0, Part).

empty_cell(Key, Key-0).

%!  values_among(+Column, +Negatives, -Values) is det.
%
%   Values is the ordered set of those that some of the mask Negatives have.

values_among(Column, Negatives, Values) :-
    include(shares(Negatives), Column, Cells),
    pairs_keys(Cells, Values).

%!  floor_choices(+Kind, +Column, +Floor, -Choices) is det.
%
%   Choices pairs each constraint of Floor with the negatives that it excludes.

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
