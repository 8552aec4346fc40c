:- module(vs_truth_tables,
          [ truth_table_count/3         % +Reaches, +Open, -Count
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Counting a few two-way axes by truth table

A table has a bit for each way to choose on the _low_ axes, so one operation on long
integers does the work of thousands of branches. Each negative gets the table of the
choices that exclude it. The few other axes are _high_, and are branched on.
*/

:- use_module(library(lists), [append/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).

most_low_axes(15).
most_high_axes(5).

%!  truth_table_count(+Reaches, +Open, -Count) is semidet.
%
%   Count subsets of the masks Reaches have Open as their union. Fails where
%   branching promises to be quicker.

truth_table_count(Reaches, Open, Count) :-
    length(Reaches, Axes),
    most_low_axes(MostLow),
    most_high_axes(MostHigh),
    Axes =< MostLow + MostHigh,
    map_list_to_pairs(size, Reaches, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, NarrowestFirst),
    Lows is min(Axes, MostLow),
    columns(Lows, Columns),
    low_and_high(Columns, NarrowestFirst, Low, High),
    Total = total(0, 0),
    \+ add_count(High, Low, Open, Total),
    arg(1, Total, Count).

add_count(High, Low, Open, Total) :-
    stages(High, Low, Open, OnlyLow, [], Stages),
    length(Low, Lows),
    Everything is (1 << (1 << Lows)) - 1,
    tables(OnlyLow, Low, Tables),
    conjunction(Tables, Open, Everything, Table),
    branched(Stages, Open, Table, Total).

size(Reach, Size) :-
    Size is popcount(Reach).

low_and_high([], High, [], High).
low_and_high([Column|Columns], [Reach|Axes], [Reach-Column|Low], High) :-
    low_and_high(Columns, Axes, Low, High).

% A stage is an axis with the tables of the negatives that no later axis could exclude.
% Stages come in the reverse order of their axes.
stages([], _, Open, Open, Stages, Stages).
stages([Reach|Axes], Low, Open0, Open, Later, Stages) :-
    Due is Open0 /\ Reach,
    Open1 is Open0 xor Due,
    Missed is \Reach,
    tables(Due, Low, Tables),
    stages(Axes, Low, Open1, Open, [Missed-Tables|Later], Stages).

tables(Negatives, Low, Tables) :-
    (   Negatives == 0
    ->  Tables = []
    ;   Negative is lsb(Negatives),
        excluding(Low, Negative, 0, Table),
        Tables = [Negative-Table|Later],
        Rest is Negatives /\ (Negatives - 1),
        tables(Rest, Low, Later)
    ).

excluding([], _, Table, Table).
excluding([Reach-Column|Low], Negative, Table0, Table) :-
    (   getbit(Reach, Negative) =:= 0
    ->  Table1 = Table0
    ;   Table0 == 0
    ->  Table1 = Column
    ;   Table1 is Table0 \/ Column
    ),
    excluding(Low, Negative, Table1, Table).

conjunction([], _, Table, Table).
conjunction([Negative-Own|Tables], Open, Table0, Table) :-
    ( getbit(Open, Negative) =:= 0 -> Table1 = Table0 ; Table1 is Table0 /\ Own ),
    conjunction(Tables, Open, Table1, Table).

% Each branch adds its count to Total and fails. That frees its tables without garbage
% collection, and the next ones take their place in the processor's cache. Total is
% total(Sum, Doublings), where an axis that makes no difference doubles the branch.
branched([], _, Table, Total) :-
    Total = total(Before, Doublings),
    After is Before + (popcount(Table) << Doublings),
    nb_setarg(1, Total, After),
    fail.
branched([Missed-Tables|Stages], Open, Table0, Total) :-
    Left is Open /\ Missed,
    (   Left == Open
    ->  arg(2, Total, Doublings),
        More is Doublings + 1,
        setarg(2, Total, More),
        branched(Stages, Open, Table0, Total)
    ;   (   branched(Stages, Left, Table0, Total)
        ;   conjunction(Tables, Open, Table0, Table),
            Table \== 0,
            branched(Stages, Open, Table, Total)
        )
    ).

% A column is the table of the choices that take one axis.
columns(0, []) :- !.
columns(Count, Columns) :-
    atom_concat(vs_truth_tables_, Count, Key),
    (   nb_current(Key, Columns)
    ->  true
    ;   Fewer is Count - 1,
        columns(Fewer, Short),
        Half is 1 << Fewer,
        doubled(Short, Half, Long),
        Last is ((1 << Half) - 1) << Half,
        append(Long, [Last], Columns),
        nb_setval(Key, Columns)
    ).

doubled([], _, []).
doubled([Short|Shorts], Half, [Long|Longs]) :-
    Long is Short \/ (Short << Half),
    doubled(Shorts, Half, Longs).
