:- module(vs_long_ranges,
          [ indexed_column/3,           % +Kind, +Cells, -Column
            uncovered_rows/4            % +Kind, +Column, +Constraint, -Rows
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The rows that a range does not cover, by bisection

A range covers a run of the sorted numbers of a column. So a few calls to the kind find each end of
the run, where otherwise every number would take one.
*/

:- use_module(library(apply), [foldl/5, partition/4]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../arrays').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module(switch).

%!  indexed_column(+Kind, +Cells, -Column) is semidet.
%
%   Cells pair each value with a mask of rows. Fails unless they are many numbers.

indexed_column(Kind, Cells, numbers(Values, Before, All)) :-
    kind_has(Kind, numeric),
    length(Cells, Count),
    pays(bisecting, Count),
    !,
    partition(is_missing, Cells, _, Known),
    keysort(Known, Ascending),
    pairs_keys_values(Ascending, Numbers, Masks),
    list_array(Numbers, Values),
    foldl(running_union, Masks, Unions, 0, _),
    list_array([0|Unions], Before),
    pairs_values(Cells, Every),
    mask_union(Every, All).

is_missing((?)-_).

running_union(Mask, Union, Union0, Union) :-
    Union is Union0 \/ Mask.

%!  uncovered_rows(+Kind, +Column, +Range, -Rows) is det.
%
%   Rows have a value that Range does not cover, or none. Range is not `?`.

uncovered_rows(Kind, numbers(Values, Before, All), Range, Rows) :-
    Range = range(Low, High),
    compound_name_arity(Values, _, Count),
    first_place(reaches(Kind, Low), Values, 0, Count, First),
    first_place(passes(Kind, High), Values, First, Count, End),
    array_item(Before, First, Below),
    array_item(Before, End, Within),
    Rows is All xor Within xor Below.

reaches(Kind, Low, Value) :-
    ( Low == ? -> true ; kind_covers(Kind, range(Low, ?), Value) ).

passes(Kind, High, Value) :-
    High \== ?,
    \+ kind_covers(Kind, range(?, High), Value).

:- meta_predicate first_place(1, +, +, +, -).

% Place is the first from From whose value passes Test, or To if none before it does.
first_place(Test, Values, From, To, Place) :-
    (   From =:= To
    ->  Place = To
    ;   Middle is (From + To) >> 1,
        array_item(Values, Middle, Value),
        (   call(Test, Value)
        ->  first_place(Test, Values, From, Middle, Place)
        ;   Next is Middle + 1,
            first_place(Test, Values, Next, To, Place)
        )
    ).
