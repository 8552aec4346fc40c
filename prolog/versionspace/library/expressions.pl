:- module(vs_expressions,
          [ expression_formula/4        % +Scope, +Kind, +Expression, -Formula
          ]).

/** <module> The expressions of derived attributes, rewritten to the formulas of formulas.pl

An expression is written as in Prolog, such as `mass / (height * height)` or
`(sky = sunny, wind < 4)`. Its _scope_ is a dict from each name that it may use to
`column(Formulas, Kind)` or `derived(Formula, Kind)`. A column has a formula for each of its
readings, since a language may read one column in several ways.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module('../errors').
:- use_module('../protocol/given', [given_text/2]).

%!  expression_formula(+Scope, +Kind, +Expression, -Formula) is det.
%
%   Formula computes an attribute of the stated Kind. It is `cell(Position)` if Expression only
%   names a column.

expression_formula(Scope, Kind, Expression, Formula) :-
    formula(Scope, Expression, Found),
    (   ( Found = cell(_) ; Found = bundle(_) ; Found = as(_, _) )
    ->  Formula = Found
    ;   functor(Kind, Name, _),
        ( memberchk(Name, [boolean, integer, real]) -> Type = Name ; Type = text ),
        Formula = as(Type, Found)
    ).

formula(Scope, Expression, Formula) :-
    (   rewritten(Expression, Scope, Found)
    ->  Formula = Found
    ;   atom(Expression)
    ->  refuse("A derived attribute uses ~q, which is no column or earlier attribute. \c
                State it with column(~q, Kind).", [Expression, Expression])
    ;   refuse("~W is no expression. One is made of names and numbers, + - * / mod min max abs, \c
                = \\= < =< > >=, the connectives , ; \\+, count(Conditions...) and \c
                in(Name, Values).", [Expression, [quoted(true), max_depth(8)]])
    ).

rewritten(Number, _, constant(Number)) :-
    number(Number).
rewritten(Name, Scope, Formula) :-
    named(Scope, Name, Formula, _).
rewritten(column(Name, Reading), Scope, Formula) :-
    get_dict(Name, Scope, column(Formulas, _)),
    nth1(Reading, Formulas, Formula).
rewritten(text(Given), _, constant(Text)) :-
    given_text(Given, Text).
rewritten(in(Operand, Values), Scope, one_of(Formula, Values)) :-
    is_list(Values),
    formula(Scope, Operand, Formula).
rewritten(rank(Operand, Values), Scope, rank(Formula, Values)) :-
    formula(Scope, Operand, Formula).
rewritten(ranked(Operand, Values), Scope, ranked(Formula, Values)) :-
    formula(Scope, Operand, Formula).
rewritten(as(Type, Operand), Scope, as(Type, Formula)) :-
    formula(Scope, Operand, Formula).
rewritten(Members, Scope, bundle(Formulas)) :-
    is_list(Members),
    maplist(formula(Scope), Members, Formulas).
rewritten(Expression, Scope, op(Operator, Formulas)) :-
    compound(Expression),
    compound_name_arguments(Expression, Name, Operands),
    length(Operands, Count),
    operator(Name, Count, Operator, Takes),
    maplist(operand(Takes, Scope, Operands), Operands, Formulas).

named(Scope, Name, Formula, Kind) :-
    atom(Name),
    get_dict(Name, Scope, Entry),
    ( Entry = column([Formula|_], Kind) -> true ; Entry = derived(Formula, Kind) ).

%   operator(+Name, +Arity, -Operator, -Takes)

operator(-, 1, negate, numbers).
operator(abs, 1, abs, numbers).
operator(days, 1, days, values).
operator(fold, 1, fold, values).
operator(Name, 1, not, conditions) :- memberchk(Name, [\+, not]).
operator(count, Arity, count, conditions) :- Arity > 0.
operator(Name, Arity, Name, numbers) :- Arity > 1, memberchk(Name, [+, -, *, /, mod, min, max]).
operator(Name, Arity, and, conditions) :- Arity > 1, memberchk(Name, [',', and]).
operator(Name, Arity, or, conditions) :- Arity > 1, memberchk(Name, [;, or]).
operator(Name, 2, =, values) :- memberchk(Name, [=, =:=]).
operator(Name, 2, '!=', values) :- memberchk(Name, [\=, =\=]).
operator(=<, 2, <=, numbers).
operator(Name, 2, Name, numbers) :- memberchk(Name, [<, >, >=]).

% Beside an ordinal, a value counts as its rank, and beside a date, as its days. An atom that
% names nothing is a value, as `sunny` is in `sky = sunny`.
operand(conditions, Scope, _, Operand, Formula) :-
    (   named(Scope, Operand, cell(Position), boolean)
    ->  Formula = one_of(cell(Position), [true])
    ;   formula(Scope, Operand, Formula)
    ).
operand(values, Scope, Operands, Operand, Formula) :-
    (   is_text(Scope, Operand),
        member(Other, Operands),
        \+ is_text(Scope, Other)
    ->  formula(Scope, text(Operand), Formula)
    ;   formula(Scope, Operand, Formula)
    ).
operand(numbers, Scope, Operands, Operand, Formula) :-
    (   member(Other, Operands),
        named(Scope, Other, _, Kind),
        numbered(Kind, Value, Number),
        ( is_text(Scope, Operand) ; named(Scope, Operand, _, Kind) )
    ->  operand(values, Scope, Operands, Operand, Value),
        Formula = Number
    ;   named(Scope, Operand, cell(_), Kind),
        \+ ( functor(Kind, Name, _), memberchk(Name, [integer, real]) )
    ->  refuse("A derived attribute computes with ~q, whose values are not numbers.", [Operand])
    ;   formula(Scope, Operand, Formula)
    ).

is_text(Scope, Operand) :-
    ( string(Operand) ; atom(Operand), \+ named(Scope, Operand, _, _) ),
    !.

numbered(ordinal(Values), Value, rank(Value, Values)).
numbered(date, Value, op(days, [Value])).
