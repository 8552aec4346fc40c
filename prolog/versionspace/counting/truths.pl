:- module(vs_truths,
          [ table_count/3               % +Reaches, +Open, -Count
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Counting a few two-way axes by truth table

A table has a bit for each way to choose on the _low_ axes, so one operation on long
integers does the work of thousands of branches. Each negative gets the table of the
choices that exclude it. The other, _high_ axes are branched on.
*/

:- use_module(library(lists), [append/3]).

low_axes(15).
high_axes(8).

%!  table_count(+Reaches, +Open, -Count) is semidet.
%
%   Count subsets of the masks Reaches have Open as their union. Fails where
%   branching promises to be quicker.

table_count(Reaches, Open, Count) :-
    length(Reaches, Axes),
    low_axes(MostLow),
    high_axes(MostHigh),
    Lows is min(Axes, MostLow),
    Highs is Axes - Lows,
    Highs =< MostHigh,
    popcount(Open) >= 3 * Highs,
    by_size(Reaches, Keyed),
    sort(1, @=<, Keyed, Narrowest),
    columns(Lows, Columns),
    low_and_high(Columns, Narrowest, Low, High),
    levels(High, Low, Open, Settled, [], Levels),
    Everything is (1 << (1 << Lows)) - 1,
    tables(Settled, Low, Tables),
    met(Tables, Open, Everything, Table),
    branched(Levels, Open, Table, Count).

by_size([], []).
by_size([Reach|Reaches], [Size-Reach|Keyed]) :-
    Size is popcount(Reach),
    by_size(Reaches, Keyed).

low_and_high([], High, [], High).
low_and_high([Column|Columns], [_-Reach|Axes], [Reach-Column|Low], High) :-
    low_and_high(Columns, Axes, Low, High).

% A negative is due at the last high axis that could exclude it.
levels([], _, Open, Open, Levels, Levels).
levels([_-Reach|High], Low, Open0, Open, Later, Levels) :-
    Due is Open0 /\ Reach,
    Open1 is Open0 xor Due,
    Missed is \Reach,
    tables(Due, Low, Tables),
    levels(High, Low, Open1, Open, [Missed-Tables|Later], Levels).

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

met([], _, Table, Table).
met([Negative-Own|Tables], Open, Table0, Table) :-
    ( getbit(Open, Negative) =:= 0 -> Table1 = Table0 ; Table1 is Table0 /\ Own ),
    met(Tables, Open, Table1, Table).

branched([], _, Table, Count) :-
    Count is popcount(Table).
branched([Missed-Tables|Levels], Open, Table0, Count) :-
    Left is Open /\ Missed,
    branched(Levels, Left, Table0, Taken),
    (   Left == Open
    ->  Count is 2 * Taken
    ;   met(Tables, Open, Table0, Table),
        ( Table == 0 -> Passed = 0 ; branched(Levels, Open, Table, Passed) ),
        Count is Taken + Passed
    ).

% A column is the table of the choices that take one axis.
columns(0, []) :- !.
columns(Count, Columns) :-
    atom_concat(vs_truths_, Count, Key),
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
