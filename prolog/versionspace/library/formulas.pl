:- module(vs_formulas,
          [ derived_formula/4,          % +Attribute, -Formula, +Scope0, -Scope
            computed_value/3            % +Formula, +Row, -Value
          ]).

/** <module> Derived attributes and groups: how they are stated, and their values

An _expression_ is written as in Prolog, such as `mass / (height * height)` or
`(sky = sunny, wind < 4)`. It is checked once and rewritten to a _formula_, which is
`cell(Position)`, `constant(Value)`, `bundle(Formulas)` for the members of a group, or
`op(Operation, Formulas)`.

Each formula has a _type_: `number`, `truth`, `text`, or `value(Name, Kind)` for a column or attribute
of any other kind. A _literal_, such as `sunny` or `4`, is read as a value of the operand beside it.

Numbers are computed as floats, and truths as 0 and 1. What depends on a missing value, or
divides by zero, is missing. Python computes the same on whole columns.
*/

:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, nth0/3, nth1/3]).
:- use_module('../errors').
:- use_module('../hypotheses/wellformed', [checked_value/3]).
:- use_module('../protocol/given', [given_text/2]).
:- use_module('../protocol/kind', [prepared_kind/2]).
:- use_module(cells, [folded/2]).
:- autoload(library(date), [parse_time/3]).

%!  derived_formula(+Attribute, -Formula, +Scope0, -Scope) is det.
%
%   Formula computes Attribute, which is `Name=derived(Kind, Expression)`. A _scope_ is a dict from
%   each name that an expression may use to a list of `Formula-Kind`: one for each way in which the
%   language reads that column. Scope adds Name, unless a column has that name.

derived_formula(Name=derived(Kind, Expression), Formula, Scope0, Scope) :-
    value_formula(Scope0, Kind, Expression, Formula),
    % A number stays one in later expressions, even if its attribute is nominal.
    ( \+ is_list(Expression), formula(Scope0, Expression, _-number) -> Used = real ; Used = Kind ),
    ( get_dict(Name, Scope0, _) -> Scope = Scope0 ; put_dict(Name, Scope0, [Formula-Used], Scope) ).

% The formula gives a value as an instance has it, and so `true` rather than 1.
value_formula(Scope, Kind, Expression, Formula) :-
    (   named(Scope, Expression, Found, _)
    ->  Formula = Found
    ;   is_list(Expression)
    ->  maplist(value_formula(Scope, member), Expression, Members),
        Formula = bundle(Members)
    ;   formula(Scope, Expression, Inner-Type),
        (   Type == truth, memberchk(Kind, [boolean, member])
        ->  Formula = op(ranked([false, true]), [Inner])
        ;   Formula = op(whole, [Inner])
        )
    ).

named(Scope, Reference, Formula, Kind) :-
    ( Reference = column(Name, Number) -> true ; Name = Reference, Number = 1 ),
    atom(Name),
    get_dict(Name, Scope, Readings),
    nth1(Number, Readings, Formula-Kind).

formula(Scope, Expression, Typed) :-
    (   rewritten(Expression, Scope, Found)
    ->  Typed = Found
    ;   atom(Expression)
    ->  refuse("A derived attribute uses ~q, which is no column or earlier attribute. \c
                State it with column(~q, Kind).", [Expression, Expression])
    ;   refuse("~W is no expression. One is made of names and numbers, + - * / mod min max abs, \c
                = \\= < =< > >=, the connectives , ; \\+, count(Conditions...) and \c
                in(Name, Values).", [Expression, [quoted(true), max_depth(8)]])
    ).

rewritten(Number, _, constant(Number)-number) :-
    number(Number).
rewritten(text(Given), _, constant(Text)-text) :-
    given_text(Given, Text).
rewritten(Name, Scope, Typed) :-
    named(Scope, Name, Formula, Kind),
    (   Kind == boolean
    ->  Typed = op(in([true]), [Formula])-truth
    ;   memberchk(Kind, [integer, integer(_, _), real])
    ->  Typed = Formula-number
    ;   Typed = Formula-value(Name, Kind)
    ).
rewritten(in(Operand, Literals), Scope, op(in(Values), [Formula])-truth) :-
    formula(Scope, Operand, Formula-Type),
    is_list(Literals),
    maplist(literal(Type), Literals, Values).
rewritten(Expression, Scope, op(Operation, [Formula])-Type) :-
    conversion(Expression, Operand, Operation, Type),
    formula(Scope, Operand, Formula-_).
rewritten(Expression, Scope, op(Operation, Formulas)-Type) :-
    compound(Expression),
    compound_name_arguments(Expression, Name, Operands),
    length(Operands, Arity),
    operator(Name, Arity, Takes, Operation, Type),
    (   member(Other, Operands),
        \+ is_literal(Scope, Other)
    ->  formula(Scope, Other, First)
    ;   First = _-number
    ),
    maplist(operand(Scope, Other-First), Operands, Typed),
    (   maplist(taken(Takes, First), Typed, Formulas)
    ->  true
    ;   refuse("A derived attribute has ~q, whose operands are not ~w.", [Expression, Takes])
    ).

% Only exported languages have these.
conversion(rank(Operand, Values), Operand, rank(Values), number).
conversion(ranked(Operand, Values), Operand, ranked(Values), text).
conversion(days(Operand), Operand, days, number).
conversion(fold(Operand), Operand, fold, text).
conversion(as(_, Operand), Operand, whole, number).

operator(Name, 1, numbers, function(Name), number) :- memberchk(Name, [-, abs]).
operator(Name, N, numbers, reduce(Name), number) :-
    N > 1, memberchk(Name, [+, -, *, /, mod, min, max]).
operator(Name, 2, numbers, test(Name), truth) :- memberchk(Name, [<, =<, >, >=]).
operator(Name, 2, alike, test(same), truth) :- memberchk(Name, [=, =:=]).
operator(Name, 2, alike, test(different), truth) :- memberchk(Name, [\=, =\=]).
operator(Name, 1, conditions, in([0]), truth) :- memberchk(Name, [\+, not]).
operator(Name, N, conditions, reduce(min), truth) :- N > 1, memberchk(Name, [',', and]).
operator(Name, N, conditions, reduce(max), truth) :- N > 1, memberchk(Name, [;, or]).
operator(count, N, conditions, reduce(+), number) :- N > 0.

% First is the formula and type of Other, the first operand that is no literal.
operand(Scope, Other-First, Operand, Typed) :-
    (   Operand == Other
    ->  Typed = First
    ;   is_literal(Scope, Operand),
        First = _-Type,
        literal(Type, Operand, Value)
    ->  Typed = constant(Value)-Type
    ;   formula(Scope, Operand, Typed)
    ).

is_literal(Scope, Operand) :-
    atomic(Operand),
    \+ named(Scope, Operand, _, _).

literal(number, Number, Number) :-
    number(Number).
literal(truth, Given, Truth) :-
    ( number(Given) -> Truth = Given ; nth0(Truth, [false, true], Given) ).
literal(text, Given, Text) :-
    given_text(Given, Text).
literal(value(Name, Stated), Given, Value) :-
    prepared_kind(Stated, Kind),
    checked_value(Name=Kind, Given, Value).

% Among its like, an ordinal counts as its rank, and a date as its days.
taken(numbers, _-value(_, Kind), Formula-value(_, Kind), op(Numbering, [Formula])) :-
    memberchk(Kind-Numbering, [ordinal(Values)-rank(Values), date-days]).
taken(numbers, _-First, Formula-Type, Formula) :-
    maplist(is_numeric, [First, Type]).
taken(alike, _-First, Formula-Type, Formula) :-
    ( is_numeric(First) -> is_numeric(Type) ; \+ is_numeric(Type) ).
taken(conditions, _, Formula-truth, Formula).

is_numeric(number).
is_numeric(truth).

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
applied(whole, [A], Value) :-
    ( float(A), A =:= truncate(A) -> Value is truncate(A) ; Value = A ).

% Prolog's own mod/2 takes only integers.
combined(Name, B, A, Value) :-
    \+ ( memberchk(Name, [/, mod]), B =:= 0 ),
    (   Name == (mod)
    ->  Step = rational(A) - rational(B) * floor(rational(A) rdiv rational(B))
    ;   Step =.. [Name, A, float(B)]
    ),
    Value is float(Step).

:- public different/2.

same(A, B) :-
    ( number(A), number(B) -> A =:= B ; A == B ).

different(A, B) :-
    \+ same(A, B).
