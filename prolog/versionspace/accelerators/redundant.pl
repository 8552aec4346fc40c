:- module(vs_redundant,
          [ dominance_tests/3,          % +Language, +Questions, -Tests
            without_redundant/4         % +Attributes, +MayCover, +Rows, -Kept
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Dropping the negatives that others make redundant

One negative _dominates_ another if every hypothesis above the floors that excludes the first
excludes the second too. Above the floor `20..25`, the negative 30 dominates 35. A negative is
_redundant_ if more negatives dominate it than a hypothesis may cover. Both stay true as the floors
widen, so it can go for good. What is left is the k-skyband of the negatives, or a little more.

To compare all pairs would be quadratic. So the negatives nearest to the floors take turns as a
_pivot_, for as long as that pays. A redundant negative that is kept costs only time.

dominance_test/4 is the rule. This file applies it to the library's rows, and redundant.py to the
columns of a table.
*/

:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../arrays').
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module('../space/rows').

%!  dominance_test(+Kind, +Floor, +Value, -Test) is det.
%!  dominance_tests(+Language, +Questions, -Tests) is det.
%
%   A negative dominates those that pass a Test for each of its values outside the floors. The Test
%   is `outside(Constraints)`, which are the loosest that exclude Value. Where those are not known,
%   as under an empty floor, it is `equal(Value)`. Questions are `[Index, Floor, Value]`.

dominance_test(Kind, Floor, Value, Test) :-
    (   is_firm(Floor),
        \+ has_gap(Value),
        \+ kind_has(Kind, clause),
        catch(setof(Loosest, loosest_excluding(Kind, Floor, Value, Loosest), Constraints),
              error(versionspace(_), _),
              fail)
    ->  Test = outside(Constraints)
    ;   Test = equal(Value)
    ).

loosest_excluding(Kind, Floor, Value, Loosest) :-
    member(Least, Floor),
    kind_specialize(Kind, ?, Least, Value, Loosest).

dominance_tests(Language, Questions, Tests) :-
    findall(Test,
            ( member([Index, Floor, Value], Questions),
              language_kind(Language, Index, Kind),
              dominance_test(Kind, Floor, Value, Test)
            ),
            Tests).

%!  without_redundant(+Attributes, +MayCover, +Rows, -Kept) is det.
%
%   Kept leaves the same space as Rows, and has the nearest to the floors first. Attributes has a
%   `Place-Kind-Floor` for each attribute whose floor is not `?`.

without_redundant(Attributes, MayCover, Rows, Kept) :-
    % The pivots of a sample go first. A near pivot looks at one or two columns, so most
    % negatives are dropped before their other values are read.
    length(Rows, Count),
    Size is ceiling(sqrt(Count)) * (MayCover + 1),
    batch(Size, Rows, Sample, Others),
    nearest_first(Attributes, MayCover, Sample, Nearest),
    % A pivot that is kept was not dominated by the earlier ones, so the last ones are the best.
    layers(MayCover, Attributes, Nearest, Pivots),
    reverse(Pivots, BestFirst),
    append(BestFirst, Others, All),
    layers(MayCover, Attributes, All, Fewer),
    nearest_first(Attributes, MayCover, Fewer, Sorted),
    layers(MayCover, Attributes, Sorted, Kept).

% Without a tolerance, only one is kept of the rows that have the same values outside the floors.
nearest_first(Attributes, MayCover, Rows, Sorted) :-
    maplist(outside_column(Rows), Attributes, Columns),
    transposed(Rows, Columns, Outsides),
    maplist(with_distance, Outsides, Rows, Keyed),
    ( MayCover =:= 0 -> sort(1, @<, Keyed, InOrder) ; keysort(Keyed, InOrder) ),
    pairs_values(InOrder, Sorted).

% Each row has `[Value]` if its value is outside the floor, and else `[]`.
outside_column(Rows, Place-Kind-Floor, Column) :-
    column_at(Rows, Place, Values),
    ( is_firm(Floor) -> kind_outside(Kind, Floor, Values, Outside) ; Outside = Values ),
    foldl(outside_cell, Values, Column, Outside, _).

outside_cell(Value, Cell, Outside0, Outside) :-
    ( Outside0 = [Value|Outside] -> Cell = [Value] ; Cell = [], Outside = Outside0 ).

% Among negatives that are as near, the hash keeps sorted input from giving poor pivots.
with_distance(Cells, Row, key(Distance, Hash, Cells)-Row) :-
    append(Cells, Outside),
    length(Outside, Distance),
    term_hash(Cells, Hash).

% Each layer dominates all the rows that it leaves. After MayCover + 1 layers they are redundant.
layers(MayCover, Attributes, Rows, Kept) :-
    length(Rows, Count),
    (   Count =< MayCover
    ->  Kept = Rows
    ;   Credit is 4 * Count,
        layer(Rows, Attributes, Credit, Layer, Dominated),
        (   MayCover =:= 0
        ->  Kept = Layer
        ;   Fewer is MayCover - 1,
            layers(Fewer, Attributes, Dominated, Deeper),
            append(Layer, Deeper, Kept)
        )
    ).

% A pivot costs a unit of Credit for each row that it is compared with, and earns many for each
% that it dominates.
layer(Rows, Attributes, Credit0, Layer, Dominated) :-
    (   Rows = [Pivot|Others],
        Credit0 > 0
    ->  foldl(dominated(Pivot), Attributes, Others, Dropped),
        without_rows(Others, Dropped, Left),
        length(Others, Compared),
        length(Dropped, Gain),
        Credit is Credit0 + 32 * Gain - Compared,
        Layer = [Pivot|Later],
        append(Dropped, More, Dominated),
        layer(Left, Attributes, Credit, Later, More)
    ;   Layer = Rows,
        Dominated = []
    ).

% Dominated are the Rows that Pivot dominates on one attribute.
dominated(Pivot, Place-Kind-Floor, Rows, Dominated) :-
    arg(Place, Pivot, Value),
    (   ( Rows == [] ; is_firm(Floor), kind_outside(Kind, Floor, [Value], []) )
    ->  Dominated = Rows
    ;   dominance_test(Kind, Floor, Value, outside(Constraints))
    ->  foldl(rows_meeting(0, Place-Kind), Constraints, Rows, Dominated)
    ;   include(has_at(Place, Value), Rows, Dominated)
    ).

has_at(Place, Value, Row) :-
    arg(Place, Row, Value).
