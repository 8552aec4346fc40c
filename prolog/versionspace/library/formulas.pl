:- module(vs_formulas,
          [ derived_formula/4,          % +Attribute, -Formula, +Scope0, -Scope
            computed_value/3            % +Formula, +Row, -Value
          ]).

/** <module> Derived attributes and groups: how they are stated, and their values

An _expression_ is written as in Prolog, such as `mass / (height * height)` or
`(sky = sunny, wind < 4)`. It is checked once and rewritten to a _formula_, which is
`cell(Position)`, `constant(Value)`, `bundle(Formulas)` for the members of a group, or
`op(Operation, Formulas)`.

Numbers are computed as floats, and conditions as 0 and 1. What depends on a missing value, or
divides by zero, is missing. Python computes the same on whole columns.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3]).
:- use_module('../errors').
:- use_module('../protocol/given', [given_text/2]).
:- use_module(cells, [folded/2]).
:- autoload(library(date), [parse_time/3]).

%!  derived_formula(+Attribute, -Formula, +Scope0, -Scope) is det.
%
%   Formula computes Attribute, which is `Name=derived(Kind, Expression)`. A _scope_ is a dict from
%   each name that an expression may use to a list of `Formula-Kind`: one for each way in which the
%   language reads that column. Scope adds Name, unless a column has that name.

derived_formula(Name=derived(Kind, Expression), Formula, Scope0, Scope) :-
    formula(Scope0, Expression, Inner),
    functor(Kind, KindName, _),
    (   ( Inner = cell(_) ; Inner = bundle(_) )
    ->  Formula = Inner, Operand = Inner
    ;   memberchk(KindName, [boolean, integer, real])
    ->  Formula = op(as(KindName), [Inner]), Operand = Inner
    ;   Formula = op(as(text), [Inner]), Operand = Formula
    ),
    ( get_dict(Name, Scope0, _) -> Scope = Scope0 ; put_dict(Name, Scope0, [Operand-Kind], Scope) ).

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
rewritten(text(Given), _, constant(Text)) :-
    given_text(Given, Text).
rewritten(Name, Scope, Formula) :-
    named(Scope, Name, Formula, _).
rewritten(column(Name, Number), Scope, Formula) :-
    get_dict(Name, Scope, Readings),
    nth1(Number, Readings, Formula-_).
rewritten(Members, Scope, bundle(Formulas)) :-
    is_list(Members),
    maplist(formula(Scope), Members, Formulas).
rewritten(Expression, Scope, op(Operation, [Formula])) :-
    (   Expression =.. [Name, Operand, Values],
        memberchk(Name, [in, rank, ranked]),
        is_list(Values)
    ->  Operation =.. [Name, Values]
    ;   Expression = as(Type, Operand),
        Operation = as(Type)
    ),
    formula(Scope, Operand, Formula).
rewritten(Expression, Scope, op(Operation, Formulas)) :-
    compound(Expression),
    compound_name_arguments(Expression, Name, Operands),
    length(Operands, Arity),
    operator(Name, Arity, Takes, Operation),
    maplist(operand(Takes, Scope, Operands), Operands, Formulas).

named(Scope, Name, Formula, Kind) :-
    atom(Name),
    get_dict(Name, Scope, [Formula-Kind|_]).

operator(Name, 1, values, Name) :- memberchk(Name, [days, fold]).
operator(Name, 1, numbers, function(Name)) :- memberchk(Name, [-, abs]).
operator(Name, N, numbers, reduce(Name)) :- N > 1, memberchk(Name, [+, -, *, /, mod, min, max]).
operator(Name, 2, numbers, test(Name)) :- memberchk(Name, [<, =<, >, >=]).
operator(Name, 2, values, test(same)) :- memberchk(Name, [=, =:=]).
operator(Name, 2, values, test(different)) :- memberchk(Name, [\=, =\=]).
operator(Name, 1, conditions, in([0])) :- memberchk(Name, [\+, not]).
operator(Name, N, conditions, reduce(min)) :- N > 1, memberchk(Name, [',', and]).
operator(Name, N, conditions, reduce(max)) :- N > 1, memberchk(Name, [;, or]).
operator(count, N, conditions, reduce(+)) :- N > 0.

% An atom that names nothing is a value, as `sunny` is in `sky = sunny`. Beside an ordinal, a value
% counts as its rank, and beside a date, as its days.
operand(conditions, Scope, _, Operand, Formula) :-
    (   named(Scope, Operand, cell(Position), boolean)
    ->  Formula = op(in([true]), [cell(Position)])
    ;   operand(numbers, Scope, [], Operand, Formula)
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
        memberchk(Kind-Numbering, [ordinal(Values)-rank(Values), date-days]),
        ( is_text(Scope, Operand) ; named(Scope, Operand, _, Kind) )
    ->  operand(values, Scope, Operands, Operand, Value),
        Formula = op(Numbering, [Value])
    ;   named(Scope, Operand, cell(_), Kind),
        \+ memberchk(Kind, [integer, integer(_, _), real])
    ->  refuse("A derived attribute computes with ~q, whose values are not numbers.", [Operand])
    ;   formula(Scope, Operand, Formula)
    ).

is_text(Scope, Operand) :-
    ( string(Operand) ; atom(Operand), \+ named(Scope, Operand, _, _) ),
    !.

%!  computed_value(+Formula, +Row, -Value) is det.
%
%   The arguments of Row are the values of an instance's cells.

computed_value(Formula, Row, Value) :-
    catch(once(value(Row, Formula, Found)),
          error(evaluation_error(_), _),
          refuse("A derived attribute comes to a number that is too large.", [])),
    Value = Found.

value(Row, cell(Position), Value) :-
    arg(Position, Row, Value).
value(_, constant(Value), Value).
value(Row, bundle(Formulas), Values) :-
    maplist(value(Row), Formulas, Values).
value(Row, op(Operation, Formulas), Value) :-
    maplist(value(Row), Formulas, Operands),
    ( \+ memberchk(?, Operands), applied(Operation, Operands, Found) -> Value = Found ; Value = ? ).

applied(function(Name), [A], Value) :-
    Step =.. [Name, A],
    Value is float(Step).
applied(reduce(Name), [First|Rest], Value) :-
    Start is float(First),
    foldl(combined(Name), Rest, Start, Value).
applied(test(Name), [A, B], Truth) :-
    ( call(Name, A, B) -> Truth = 1 ; Truth = 0 ).
applied(in(Values), [A], Truth) :-
    ( member(Value, Values), same(A, Value) -> Truth = 1 ; Truth = 0 ).
applied(rank(Values), [Value], Rank) :-
    nth0(Rank, Values, Value).
applied(ranked(Values), [Number], Value) :-
    Rank is truncate(Number),
    nth0(Rank, Values, Value).
applied(fold, [Text], Folded) :-
    folded(Text, Folded).
applied(days, [Date], Days) :-
    atom_concat(Date, 'T00:00:00Z', Midnight),
    parse_time(Midnight, iso_8601, Seconds),
    Days is round(Seconds / 86400).
applied(as(Type), [A], Value) :-
    ( atom(A) -> Value = A ; typed(Type, A, Value) ).

% Prolog's own mod/2 takes only integers.
combined(Name, B, A, Value) :-
    \+ ( memberchk(Name, [/, mod]), B =:= 0 ),
    (   Name == (mod)
    ->  Step = rational(A) - rational(B) * floor(rational(A) rdiv rational(B))
    ;   Step =.. [Name, A, float(B)]
    ),
    Value is float(Step).

typed(boolean, Number, Truth) :-
    ( Number =:= 0 -> Truth = false ; Truth = true ).
typed(integer, Number, Integer) :-
    Integer is truncate(Number).
typed(real, Number, Float) :-
    Float is Number + 0.0.
typed(text, Number, Atom) :-
    Integer is truncate(Number),
    format(atom(Atom), '~d', [Integer]).

:- public different/2.

same(A, B) :-
    ( number(A), number(B) -> A =:= B ; A == B ).

different(A, B) :-
    \+ same(A, B).
