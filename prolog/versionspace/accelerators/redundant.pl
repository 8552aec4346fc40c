:- module(vs_redundant,
          [ dominance_tests/3,          % +Language, +Questions, -Tests
            without_redundant/5,        % +Kinds, +Floors, +MayCover, +Rows, -Kept
            screened/5                  % +Kinds, +Floors, +Sample, +Negatives, -Kept
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Dropping the library's redundant negatives

One negative _dominates_ another if every hypothesis above the floors that excludes the first
excludes the second too. A negative is _redundant_ if more negatives dominate it than a hypothesis
may cover. Both stay true as the floors widen. excluders/4 of least.pl states the rule for one attribute,
and redundant.py applies the same rule to columns.

To compare all pairs would be quadratic. So the negatives nearest to the floors take turns as a
_pivot_, for as long as that pays. A redundant negative that is kept costs only time.
*/

:- use_module(library(apply), [exclude/3, foldl/4, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).
:- use_module('../arrays').
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module('../space/rows').

%!  dominance_test(+Kind, +Floor, +Value, -Test) is det.
%!  dominance_tests(+Language, +Questions, -Tests) is det.
%
%   A negative dominates those that pass a Test for each of its values outside the floors. The Test
%   is `outside(Constraints)`, which are the loosest that exclude Value, or else `equal(Value)`.
%   Questions are `[Index, Floor, Value]`.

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

%!  without_redundant(+Kinds, +Floors, +MayCover, +Rows, -Kept) is det.
%
%   Kept leaves the same space as Rows, and has the nearest to the floors first.

without_redundant(Kinds, Floors, MayCover, Rows, Kept) :-
    ( MayCover =:= 0 -> sort(Rows, Candidates) ; Candidates = Rows ),
    map_list_to_pairs(nearness, Candidates, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, NearestFirst),
    pairs_keys_values(Attributes, Kinds, Floors),
    layers(MayCover, Attributes, NearestFirst, Kept).

%!  screened(+Kinds, +Floors, +Sample, +Negatives, -Kept) is det.
%
%   Kept are the Negatives that the nearest of Sample do not dominate. All are lists of values. A near
%   pivot looks at one or two columns, so most negatives go before the others are read.

screened(Kinds, Floors, Sample, Negatives, Kept) :-
    transposed(Kinds, Sample, Columns),
    outer_rows(Kinds, Floors, Sample, Columns, Outer),
    without_redundant(Kinds, Floors, 0, Outer, Pivots),
    pairs_keys_values(Attributes, Kinds, Floors),
    maplist(list_array, Negatives, Rows),
    length(Rows, Count),
    Credit is 4 * Count,
    not_dominated(Pivots, Attributes, Credit, Rows, Left),
    maplist(list_array, Kept, Left).

not_dominated(Pivots, Attributes, Credit0, Rows0, Rows) :-
    (   Pivots = [Pivot|Later],
        Credit0 > 0
    ->  turn(Pivot, Attributes, Rows0, Rows1, _, Credit0, Credit),
        not_dominated(Later, Attributes, Credit, Rows1, Rows)
    ;   Rows = Rows0
    ).

% Among negatives that are as near, the hash keeps sorted input from giving poor pivots.
nearness(Row, Distance-Hash) :-
    list_array(Values, Row),
    exclude(is_inside, Values, Outside),
    length(Outside, Distance),
    term_hash(Outside, Hash).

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

layer(Rows0, Attributes, Credit0, Layer, Dominated) :-
    (   Rows0 = [Pivot|Others],
        Credit0 > 0
    ->  turn(Pivot, Attributes, Others, Rows, Dropped, Credit0, Credit),
        Layer = [Pivot|Later],
        append(Dropped, More, Dominated),
        layer(Rows, Attributes, Credit, Later, More)
    ;   Layer = Rows0,
        Dominated = []
    ).

% A pivot costs a unit of Credit for each row that it is compared with, and earns many for each
% that it dominates.
turn(Pivot, Attributes, Rows0, Rows, Dropped, Credit0, Credit) :-
    list_array(Values, Pivot),
    dominated(Attributes, Values, 1, Rows0, Dropped),
    without_rows(Rows0, Dropped, Rows, []),
    length(Rows0, Compared),
    length(Dropped, Gain),
    Credit is Credit0 + 32 * Gain - Compared.

% Dominated are those of Rows that each way to exclude one of the pivot's Values excludes too.
dominated([], [], _, Rows, Rows).
dominated([Kind-Floor|Attributes], [Value|Values], Place, Rows0, Dominated) :-
    (   ( is_inside(Value) ; Rows0 == [] )
    ->  Rows = Rows0
    ;   dominance_test(Kind, Floor, Value, outside(Ways))
    ->  foldl(excluded_rows(Place-Kind), Ways, Rows0, Rows)
    ;   % Any constraint may still come, so only an equal value is safe.
        partition(has_at(Place, Value), Rows0, Rows, _)
    ),
    Next is Place + 1,
    dominated(Attributes, Values, Next, Rows, Dominated).

excluded_rows(Attribute, Constraint, Rows, Excluded) :-
    split_rows(Attribute, Constraint, Rows, _, Excluded).

has_at(Place, Value, Row) :-
    arg(Place, Row, Value).
