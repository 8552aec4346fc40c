:- module(vs_size,
          [ constraint_size/3,          % +Kind, +Constraint, -Conditions
            form_size/2                 % +Form, -Conditions
          ]).

/** <module> How many conditions a constraint counts as

A range with two ends is two conditions, and a set of values is one. The count goes by how the
constraint prints, which kind_shown/3 says.
*/

:- use_module(library(apply), [exclude/3, maplist/3]).
:- use_module(library(lists), [sum_list/2]).
:- use_module('../protocol/kind').

%!  constraint_size(+Kind, +Constraint, -Conditions) is det.
%!  form_size(+Form, -Conditions) is det.

constraint_size(Kind, Constraint, Conditions) :-
    kind_shown(Kind, Constraint, Form),
    form_size(Form, Conditions).

form_size(Form, Conditions) :-
    ( compound_size(Form, Size) -> Conditions = Size ; Conditions = 1 ).

compound_size(range(Low, High), Size) :-
    exclude(==(?), [Low, High], Ends),
    length(Ends, Size).
compound_size(all_of(Tags), Size) :-
    length(Tags, Size).
compound_size(clause(_, Size), Size).
compound_size(fields(Fields), Size) :-
    maplist(arg(2), Fields, Forms),
    total_size(Forms, Size).
compound_size(members(Forms), Size) :-
    total_size(Forms, Size).
compound_size(any(_), 0).

total_size(Forms, Total) :-
    maplist(form_size, Forms, Sizes),
    sum_list(Sizes, Total).
