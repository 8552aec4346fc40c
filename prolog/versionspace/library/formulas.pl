:- module(vs_formulas,
          [ formula_value/3             % +Formula, +Cells, -Value
          ]).

/** <module> The values of derived attributes and groups, from an instance's cells

A formula is `cell(Position)`, `constant(Value)`, `one_of(Formula, Values)`,
`rank(Formula, Values)` or its inverse `ranked(Formula, Values)`, `op(Operator, Formulas)`,
`bundle(Formulas)` or `as(Type, Formula)`. Numbers are computed as floats and conditions as 0 and 1.
What depends on a missing value, or divides by zero, is missing.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module('../errors').
:- use_module('../kinds/date', []).
:- use_module(cells, [folded/2]).

%!  formula_value(+Formula, +Cells, -Value) is det.
%
%   The arguments of Cells are the instance's values.

formula_value(Formula, Cells, Value) :-
    catch(value(Cells, Formula, Value),
          error(evaluation_error(_), _),
          refuse("A derived attribute comes to a number that is too large.", [])).

value(Cells, Formula, Value) :-
    (   known(Formula, Cells, Found),
        Found \== ?
    ->  Value = Found
    ;   Value = ?
    ).

known(cell(Position), Cells, Value) :-
    arg(Position, Cells, Value),
    Value \== (?).
known(constant(Value), _, Value).
known(bundle(Parts), Cells, Values) :-
    maplist(value(Cells), Parts, Values).
known(one_of(Formula, Values), Cells, Truth) :-
    known(Formula, Cells, Value),
    truth(( member(Other, Values), same(Value, Other) ), Truth).
known(rank(Formula, Values), Cells, Rank) :-
    known(Formula, Cells, Value),
    once(nth0(Rank, Values, Value)).
known(ranked(Formula, Values), Cells, Value) :-
    known(Formula, Cells, Number),
    Rank is truncate(Number),
    nth0(Rank, Values, Value).
known(as(Type, Formula), Cells, Value) :-
    known(Formula, Cells, Number),
    ( atom(Number) -> Value = Number ; typed(Type, Number, Value) ).
known(op(Operator, Formulas), Cells, Value) :-
    maplist(operand(Cells), Formulas, [First|Rest]),
    (   Rest == []
    ->  unary(Operator, First, Value)
    ;   foldl(binary(Operator), Rest, First, Value)
    ).

operand(Cells, Formula, Operand) :-
    known(Formula, Cells, Value),
    ( number(Value) -> Operand is float(Value) ; Operand = Value ).

typed(boolean, Number, Truth) :-
    ( Number =:= 0 -> Truth = false ; Truth = true ).
typed(integer, Number, Integer) :-
    Integer is truncate(Number).
typed(real, Number, Float) :-
    Float is Number + 0.0.
typed(text, Number, Atom) :-
    Integer is truncate(Number),
    format(atom(Atom), '~d', [Integer]).

unary(count, A, A).
unary(negate, A, Value) :- Value is -A.
unary(abs, A, Value) :- Value is abs(A).
unary(not, A, Value) :- Value is 1 - A.
unary(fold, Text, Folded) :- folded(Text, Folded).
unary(days, Date, Days) :- vs_date:rank(days, Date, Days).

binary(+, B, A, Value) :- Value is A + B.
binary(-, B, A, Value) :- Value is A - B.
binary(*, B, A, Value) :- Value is A * B.
binary(/, B, A, Value) :- B =\= 0, Value is A / B.
binary(mod, B, A, Value) :-
    B =\= 0,
    Value is float(rational(A) - rational(B) * floor(rational(A) rdiv rational(B))).
binary(min, B, A, Value) :- Value is min(A, B).
binary(max, B, A, Value) :- Value is max(A, B).
binary(and, B, A, Value) :- Value is min(A, B).
binary(or, B, A, Value) :- Value is max(A, B).
binary(count, B, A, Value) :- Value is A + B.
binary(=, B, A, Value) :- truth(same(A, B), Value).
binary('!=', B, A, Value) :- truth(\+ same(A, B), Value).
binary(<, B, A, Value) :- truth(A < B, Value).
binary(<=, B, A, Value) :- truth(A =< B, Value).
binary(>, B, A, Value) :- truth(A > B, Value).
binary(>=, B, A, Value) :- truth(A >= B, Value).

:- meta_predicate truth(0, -).

truth(Goal, Truth) :-
    ( Goal -> Truth = 1 ; Truth = 0 ).

same(A, B) :-
    ( number(A) -> A =:= B ; A == B ).
