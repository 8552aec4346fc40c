:- module(vs_plain_instances,
          [ plain_reader/4,             % +Columns, +Cells, +Sources, -Key
            plain_values/4              % +Key, +Instance, +Cells, -Values
          ]).

/** <module> Skipping the work of reading an instance that is already as the engine has it

A program usually gives its columns in the order of the language, and its values as the kinds spell
them. Such an instance needs no sorting into slots, and such a value needs no call to its kind. So
each language gets one clause with its tests in line. For `[sky=nominal]` that is:

```
plain_values(Key, Items0, [Cell], [Value]) :-
    (   Items0 = [Name=Given|Items], Name == sky
    ->  ( atom(Given) -> Value = Given ; ground(Given), read_cell(Cell, Given, Value) )
    ;   Value = (?), Items = Items0
    ),
    Items == [].
```

If that fails, the clause sorts the instance and goes through the columns by name.
*/

:- use_module(library(apply), [foldl/4, maplist/3, maplist/5]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../library/cells').
:- use_module('../protocol/given', [kind_read_value/3]).
:- use_module('../protocol/kind').
:- use_module(switch).

%!  plain_values(+Key, +Instance, +Cells, -Values) is semidet.
%
%   Fails unless Instance is ground, and gives only columns, each at most once.

:- dynamic plain_values/4.

%!  plain_reader(+Columns, +Cells, +Sources, -Key) is det.
%
%   Key selects the clause of plain_values/4 for a language. It has one only if the attributes are
%   just its Columns, each `Name-StatedKind`. Cells and Sources are as in library/reading.pl.

plain_reader(Columns, Cells, Sources, Key) :-
    (   pays(always, 0),
        maplist(is_own_cell, Cells, Sources)
    ->  maplist(column_step, Columns, Cells, Parts, Steps),
        pairs_keys_values(Parts, Arguments, Values),
        keysort(Steps, ByName),
        foldl(step_goal, Steps, Items-InOrder, Rest-(Rest == [])),
        foldl(step_goal, ByName, Sorted-AnyOrder, Left-(Left == [])),
        variant_sha1(InOrder, Key),
        Body = ( InOrder -> true ; is_list(Items), msort(Items, Sorted), AnyOrder ),
        with_mutex(vs_plain_instances, defined(Key, Items, Arguments, Values, Body))
    ;   Key = none
    ).

is_own_cell(cell(Name, Position, Kind, _), (Name=Kind)-cell(Position)).

% Arithmetic is compiled in line only while the flag `optimise` is set.
defined(Key, Items, Cells, Values, Body) :-
    (   clause(plain_values(Key, _, _, _), _)
    ->  true
    ;   current_prolog_flag(optimise, Old),
        setup_call_cleanup(set_prolog_flag(optimise, true),
                           assertz((plain_values(Key, Items, Cells, Values) :- Body)),
                           set_prolog_flag(optimise, Old))
    ).

column_step(Name-Stated, Cell, Argument-Value, Name-step(Given, Value, Reader)) :-
    plain_test(Stated, Cell, Given, Test),
    Reader = ( Test -> Value = Given ; ground(Given), read_cell(Argument, Given, Value) ).

step_goal(Name-step(Given, Value, Reader), Items0-(Goal, Later), Items-Later) :-
    Goal = ( Items0 = [Own=Given|Items], Own == Name -> Reader ; Value = (?), Items = Items0 ).

% A value that passes Test is read as itself.
plain_test(real, _, X, ( float(X), X =\= 0.0, abs(X) < 1.0e300 )) :- !.
plain_test(integer, _, X, ( integer(X), abs(X) < 1.0e300 )) :- !.
plain_test(integer(Low, High), _, X, ( integer(X), X >= Low, X =< High )) :- !.
plain_test(Stated, cell(_, _, _, none), X, atom(X)) :- memberchk(Stated, [nominal, subset]), !.
plain_test(_, cell(_, _, Kind, Style), X, Test) :-
    findall(Value,
            ( \+ kind_has(Kind, fallible),
              limit(64, ( kind_value(Kind, Value) *-> true ; style_value(Style, Value) )),
              atom(Value),
              cell_value(Style, Value, Spelled),
              kind_read_value(Kind, Spelled, Read),
              Read == Value
            ),
            Values),
    foldl(or_equal(X), Values, fail, Test).

or_equal(X, Value, Test, ( X == Value -> true ; Test )).
