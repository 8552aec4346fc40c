:- module(vs_grids,
          [ grid_axis/5,                % +Kind, +Floor, +Values, +Limit, -Axis
            combined/4                  % +Purpose, +Lists, :Combine, -Constraints
          ]).

/** <module> The voters of a group or record that holds an unbounded range

Such a kind has infinitely many constraints. As for a range on its own, those vote whose
ends are absent or lie just past a value, which makes a finite grid. The members of a group
trade places, so the values of all of them count for each.
*/

:- use_module(library(apply), [foldl/4, maplist/3, maplist/4, maplist/5]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(ordsets), [ord_add_element/3, ord_del_element/3]).
:- use_module('../arrays').
:- use_module('../protocol/climb', [ancestors/3, within_limit/2]).
:- use_module('../protocol/kind').

:- meta_predicate combined(+, +, 2, -).

%!  grid_axis(+Kind, +Floor, +Values, +Limit, -Axis) is det.
%
%   Axis serves the purpose `votes(Limit)` of kind_axes/5, for a Floor that is not
%   empty. Only the values outside Floor give ends. Each option is tested on every
%   value, so Limit bounds the tests.

grid_axis(Kind, Floor, Values, Limit, Axis) :-
    ord_del_element(Values, ?, Known),
    kind_outside(Kind, Floor, Known, Outside),
    length([_|Known], Tests),
    length(Floor, Members),
    Share is Limit // (Tests * Members),
    maplist(grid_above(votes(Share), Kind, Outside), Floor, Grids),
    append(Grids, Repeated),
    sort(Repeated, Grid),
    ord_del_element(Grid, ?, Constraints),
    kind_coverage(Kind, Constraints, Known, Rows),
    maplist(option(Known), Constraints, Rows, Axis).

% Voters are only counted, so none needs its parents.
option(Values, Constraint, Row, option(Constraint, 1, [0], only_covers(Covered))) :-
    with_bit(Row, 1, Values, Covered).

% Grid is the ordered set of the constraints at or above Least whose ends lie at Values.
grid_above(Purpose, Kind, Values, Least, Grid) :-
    Kind = kind(Module, _),
    (   Least == ?
    ->  Grid = [?]
    ;   kind_has(Kind, composed)
    ->  Module:kinds(Kind, Kinds),
        Module:columns(Kind, Values, Columns),
        Module:parts(Kind, Least, Parts),
        maplist(grid_above(Purpose), Kinds, Columns, Parts, Grids),
        combined(Purpose, Grids, Module:whole(Kind), Grid)
    ;   \+ kind_has(Kind, endless)
    ->  ancestors(Kind, Least, Ancestors),
        ord_add_element(Ancestors, ?, Grid)
    ;   kind_has(Kind, ordered)
    ->  kind_axes(Kind, [Least], Values, Purpose, Axes),
        maplist(optional_pieces, Axes, Ends),
        combined(Purpose, Ends, range_between(Kind), Grid)
    ;   within_limit(Purpose, inf)
    ).

optional_pieces(Axis, [[]|Pieces]) :-
    findall([Piece], member(option(Piece, _, _, _), Axis), Pieces).

range_between(Kind, Ends, Range) :-
    append(Ends, Pieces),
    ( Pieces == [] -> Range = ? ; kind_meet(Kind, Pieces, Range) ).

%!  combined(+Purpose, +Lists, :Combine, -Constraints) is det.
%
%   Constraints is the ordered set of what Combine makes of one item from each of Lists.
%   Too many for Purpose are refused before any is made.

combined(Purpose, Lists, Combine, Constraints) :-
    foldl(times_length, Lists, 1, Count),
    within_limit(Purpose, Count),
    findall(Whole, ( maplist(member, Items, Lists), call(Combine, Items, Whole) ), Found),
    sort(Found, Constraints).

times_length(List, Count0, Count) :-
    length(List, Length),
    Count is Count0 * Length.
