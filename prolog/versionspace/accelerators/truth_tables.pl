:- module(vs_truth_tables,
          [ truth_table_count/3         % +Reaches, +Open, -Count
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Counting a few two-way axes by truth table

A table has a bit for each way to choose on the _low_ axes, so one operation on long
integers does the work of thousands of branches. Each negative gets the table of the
choices that exclude it. The other axes are of two sorts:

  - _Isolated_ axes share no negative with each other. Each may be taken, and may be left
    out where the low axes exclude all its open negatives. So a bit counts two to the
    power of the number that may be left out. That number is summed for all bits at once,
    in a table for each of its binary digits.
  - The rest are _high_ axes, and are branched on.
*/

:- use_module(library(lists), [append/3]).

most_low_axes(15).
most_high_axes(5).

%!  truth_table_count(+Reaches, +Open, -Count) is semidet.
%
%   Count subsets of the masks Reaches have Open as their union. Fails where
%   branching promises to be quicker.

truth_table_count(Reaches, Open, Count) :-
    by_size(Reaches, Keyed),
    keysort(Keyed, NarrowestFirst),
    isolated(NarrowestFirst, 0, Isolated, Others),
    length(Others, Axes),
    most_low_axes(MostLow),
    most_high_axes(MostHigh),
    Lows is min(Axes, MostLow),
    Axes - Lows =< MostHigh,
    columns(Lows, Columns),
    low_and_high(Columns, Others, Low, High),
    Total = total(0, 0),
    \+ add_count(Isolated, High, Low, Open, Total),
    arg(1, Total, Count).

add_count(Isolated, High, Low, Open, Total) :-
    stages(Isolated, Low, Open, Open1, [], Summed),
    stages(High, Low, Open1, OnlyLow, [], Branched),
    length(Low, Lows),
    Everything is (1 << (1 << Lows)) - 1,
    tables(OnlyLow, Low, Tables),
    conjunction(Tables, Open, Everything, Table),
    branched(Branched, Summed, Open, Table, Total).

by_size([], []).
by_size([Reach|Reaches], [Size-Reach|Keyed]) :-
    Size is popcount(Reach),
    by_size(Reaches, Keyed).

isolated([], _, [], []).
isolated([_-Reach|Axes], Taken0, Isolated, Others) :-
    (   Reach /\ Taken0 =:= 0
    ->  Isolated = [Reach|Later],
        Taken is Taken0 \/ Reach,
        isolated(Axes, Taken, Later, Others)
    ;   Others = [Reach|Later],
        isolated(Axes, Taken0, Isolated, Later)
    ).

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
    (   getbit(Open, Negative) =:= 0
    ->  Table1 = Table0
    ;   Table0 == -1
    ->  Table1 = Own
    ;   Table1 is Table0 /\ Own
    ),
    conjunction(Tables, Open, Table1, Table).

% Each branch adds its count to Total and fails. That frees its tables without garbage
% collection, and the next ones take their place in the processor's cache. Total is
% total(Sum, Doublings), where an axis that makes no difference doubles the branch.
branched([], Summed, Open, Table, Total) :-
    summed(Summed, Open, [], Digits, 0, Idle),
    weight(Digits, 1, Table, Weight),
    Total = total(Before, Doublings),
    After is Before + (Weight << (Idle + Doublings)),
    nb_setarg(1, Total, After),
    fail.
branched([Missed-Tables|Stages], Summed, Open, Table0, Total) :-
    Left is Open /\ Missed,
    (   Left == Open
    ->  arg(2, Total, Doublings),
        More is Doublings + 1,
        setarg(2, Total, More),
        branched(Stages, Summed, Open, Table0, Total)
    ;   (   branched(Stages, Summed, Left, Table0, Total)
        ;   conjunction(Tables, Open, Table0, Table),
            Table \== 0,
            branched(Stages, Summed, Open, Table, Total)
        )
    ).

% Idle counts the isolated axes with no open negative, which may always be left out.
summed([], _, Digits, Digits, Idle, Idle).
summed([_-Tables|Stages], Open, Digits0, Digits, Idle0, Idle) :-
    conjunction(Tables, Open, -1, Optional),
    (   Optional == -1
    ->  Idle1 is Idle0 + 1, Digits1 = Digits0
    ;   Idle1 = Idle0, incremented(Digits0, Optional, Digits1)
    ),
    summed(Stages, Open, Digits1, Digits, Idle1, Idle).

incremented([], Carry, Digits) :-
    ( Carry == 0 -> Digits = [] ; Digits = [Carry] ).
incremented([Digit0|Digits0], Carry0, [Digit|Digits]) :-
    Digit is Digit0 xor Carry0,
    Carry is Digit0 /\ Carry0,
    ( Carry == 0 -> Digits = Digits0 ; incremented(Digits0, Carry, Digits) ).

% The sum, over the bits of Table, of two to the power of their number.
weight([], _, Table, Weight) :-
    Weight is popcount(Table).
weight([Digit|Digits], Place, Table, Weight) :-
    Next is 2 * Place,
    weight(Digits, Next, Table, All),
    Set is Table /\ Digit,
    ( Set == 0 -> Some = 0 ; weight(Digits, Next, Set, Some) ),
    Weight is All - Some + (Some << Place).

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
