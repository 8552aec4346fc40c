:- module(vs_notation,
          [ body_constraint/3,          % +Setting, +Body, -Constraint
            body_rule/3,                % +Setting, +Body, -Rule
            constraint_body/3,          % +Setting, +Constraint, -Body
            body_text/3,                % +Setting, +Body, -Text
            value_arguments/3,          % +Setting, +Value, -Arguments
            conjunction/2               % ?Goals, ?Conjunction
          ]).

/** <module> Clauses and examples as Python, saved models and users see them

A constraint is `?` for the empty body, and otherwise a ground clause whose
variables are `'$VAR'(N)`. Those of the head are numbered from 0 by their first
position, and the others from its arity. Each threshold follows the literal that
binds its variable. A constant other than an atom or a plain number
is `'$text'(Atom)`, which any language can carry.

A value is an example, such as `eastbound(east1)`, or an atom that spells one.
*/

:- use_module(library(apply), [exclude/3, foldl/6, include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(boxes).
:- use_module(heads).
:- use_module(setting).

%!  body_constraint(+Setting, +Body, -Constraint) is det.

body_constraint(Setting, Body, Constraint) :-
    (   Body == body([], [])
    ->  Constraint = ?
    ;   clause_items(Setting, Body, HeadItem, Items),
        maplist(item_goal(carried), [HeadItem|Items], [Head|Goals]),
        ( Goals == [] -> Conjunction = true ; conjunction(Goals, Conjunction) ),
        Constraint = (Head :- Conjunction)
    ).

%!  body_rule(+Setting, +Body, -Rule) is det.
%
%   Rule is the conjunction of hypotheses/product.pl whose only constraint is Body.

body_rule(Setting, Body, Rule) :-
    body_constraint(Setting, Body, Constraint),
    setting_target(Setting, Name, _),
    ( Constraint == ? -> Rule = [] ; Rule = [Name=Constraint] ).

% An item is a literal, or `test(Operator, Variable, Number)`.
clause_items(Setting, body(Literals, Thresholds), Name-Variables, Items) :-
    setting_target(Setting, Name, _),
    setting_arity(Setting, Arity),
    head_variables(Arity, Literals, Variables),
    exclude(is_equation, Literals, Others),
    with_tests([Name-Variables|Others], Thresholds, [_|Items]).

with_tests([], _, []).
with_tests([Name-Arguments|Literals], Thresholds, [Name-Arguments|Items]) :-
    partition(is_on(Arguments), Thresholds, Due, Later),
    maplist(threshold_item, Due, Tests),
    append(Tests, Rest, Items),
    with_tests(Literals, Later, Rest).

is_on(Arguments, Variable-_) :-
    memberchk(Variable, Arguments).

threshold_item(Variable-Threshold, test(Operator, Variable, Number)) :-
    threshold_test(Threshold, Operator, Number).

item_goal(Spelling, Item, Goal) :-
    (   Item = test(Operator, Variable, Number)
    ->  argument_term(Spelling, Variable, Term),
        Goal =.. [Operator, Term, Number]
    ;   Item = Name-Arguments,
        maplist(argument_term(Spelling), Arguments, Terms),
        Goal =.. [Name|Terms]
    ).

argument_term(carried, Argument, Term) :-
    (   integer(Argument)
    ->  Index is Argument - 1,
        Term = '$VAR'(Index)
    ;   Argument = #(Constant),
        ( atom(Constant) ; measurable(Constant) )
    ->  Term = Constant
    ;   Argument = #(Constant),
        format(atom(Text), '~k', [Constant]),
        Term = '$text'(Text)
    ).
argument_term(named(Variables), Argument, Term) :-
    (   integer(Argument)
    ->  memberchk(Argument-Term, Variables)
    ;   Argument = #(Term)
    ).

%!  constraint_body(+Setting, +Constraint, -Body) is semidet.

constraint_body(_, ?, body([], [])) :- !.
constraint_body(Setting, (Head :- Conjunction), body(Literals, Thresholds)) :-
    Head =.. [_|Terms],
    maplist(term_argument, Terms, Variables),
    head_equations(Variables, Equations),
    ( Conjunction == true -> Goals = [] ; conjunction(Goals, Conjunction) ),
    goals_body(Goals, Setting, Others, Found),
    append(Equations, Others, Literals),
    sort(Found, Thresholds).

goals_body([], _, [], []).
goals_body([Goal|Goals], Setting, Literals, Thresholds) :-
    Goal =.. [Name|Terms],
    maplist(term_argument, Terms, Arguments),
    (   literal_inputs(Setting, Name-Arguments, [_|_])
    ->  Literals = [Name-Arguments|MoreLiterals],
        Thresholds = MoreThresholds
    ;   Arguments = [Variable, #(Number)],
        measurable(Number),
        threshold_test(Threshold, Name, Number),
        Literals = MoreLiterals,
        Thresholds = [Variable-Threshold|MoreThresholds]
    ),
    goals_body(Goals, Setting, MoreLiterals, MoreThresholds).

term_argument('$VAR'(Index), Variable) :-
    !,
    succ(Index, Variable).
term_argument('$text'(Text), #(Constant)) :-
    !,
    term_string(Constant, Text, [quasi_quotations([])]).
term_argument(Constant, #(Constant)).

%!  conjunction(?Goals, ?Conjunction) is det.

conjunction([Goal|Goals], Conjunction) :-
    (   ( Goals == [] ; nonvar(Conjunction), Conjunction \= (_, _) )
    ->  Conjunction = Goal,
        Goals = []
    ;   Conjunction = (Goal, Rest),
        conjunction(Goals, Rest)
    ).

%!  value_arguments(+Setting, +Value, -Arguments) is semidet.
%
%   Fails if Value is no ground example of the target.

value_arguments(Setting, Value, Arguments) :-
    (   atom(Value)
    ->  catch(term_to_atom(Example, Value), error(syntax_error(_), _), fail)
    ;   Example = Value
    ),
    setting_target(Setting, Name, _),
    setting_arity(Setting, Arity),
    compound(Example),
    compound_name_arity(Example, Name, Arity),
    ground(Example),
    compound_name_arguments(Example, Name, Arguments).

%!  body_text(+Setting, +Body, -Text) is det.
%
%   Text is the clause in plain Prolog. A variable is named after its type, or
%   after its relation if it is a real, and is `_` if it occurs once.

body_text(Setting, Body, Text) :-
    clause_items(Setting, Body, Head, Items),
    variable_names(Setting, Head, Items, Variables, Names),
    maplist(item_text(Variables, Names), [Head|Items], [HeadText|Texts]),
    (   Texts == []
    ->  atom_concat(HeadText, '.', Text)
    ;   atomic_list_concat(Texts, ', ', Goals),
        atomic_list_concat([HeadText, ' :- ', Goals, '.'], Text)
    ).

item_text(Variables, Names, Item, Text) :-
    Options = [quoted(true), spacing(next_argument), variable_names(Names), priority(999)],
    item_goal(named(Variables), Item, Goal),
    Goal =.. [Name|Terms],
    (   Item = test(_, _, Number)
    ->  Terms = [Term, _],
        format(atom(Text), '~W ~w ~q', [Term, Options, Name, Number])
    ;   maplist(term_text(Options), Terms, Texts),
        atomic_list_concat(Texts, ', ', Listed),
        ( Terms == [] -> Format = '~q~i' ; Format = '~q(~w)' ),
        format(atom(Text), Format, [Name, Listed])
    ).

term_text(Options, Term, Text) :-
    format(atom(Text), '~W', [Term, Options]).

variable_names(Setting, Head, Items, Variables, Names) :-
    findall(Variable-Stem, occurrence(Setting, Head, Items, Variable, Stem), Found),
    sort(1, @=<, Found, Sorted),
    group_pairs_by_key(Sorted, Uses),
    include(is_repeated, Uses, Repeated),
    foldl(variable_name(Repeated), Uses, Variables, Names, [], _).

is_repeated(_-[_, _|_]).

variable_name(Repeated, Number-[Stem|Again], Number-Variable, Name=Variable, Taken0, Taken) :-
    (   Again == []
    ->  Name = '_',
        Taken = Taken0
    ;   Taken = [Stem|Taken0],
        (   member(Other-[Stem|_], Repeated),
            Other \== Number
        ->  include(==(Stem), Taken, Alike),
            length(Alike, Rank),
            atom_concat(Stem, Rank, Name)
        ;   Name = Stem
        )
    ).

occurrence(Setting, _-Variables, _, Variable, Stem) :-
    setting_target(Setting, _, Types),
    member(Variable, Variables),
    nth1(Variable, Types, Type),
    stem(Type, Stem).
occurrence(Setting, _, Items, Variable, Stem) :-
    member(Item, Items),
    (   Item = test(_, Variable, _)
    ->  Stem = 'X'
    ;   Item = Name-Arguments,
        nth1(Position, Arguments, Variable),
        integer(Variable),
        place_stem(Setting, Name, Position, Stem)
    ).

place_stem(Setting, Name, Position, Stem) :-
    setting_modes(Setting, Modes),
    (   member(Name-Places, Modes),
        nth1(Position, Places, out(Type))
    ->  ( Type == real -> stem(Name, Stem) ; stem(Type, Stem) )
    ;   Stem = 'X'
    ).

% Digits at the end are left for telling variables of one type apart.
stem(Word, Stem) :-
    split_string(Word, "", "0123456789_", [Trimmed]),
    (   string_chars(Trimmed, [First|Rest]),
        upcase_atom(First, Capital),
        atom_length(Capital, 1),
        char_type(Capital, upper(_)),
        forall(member(Character, Rest), char_type(Character, prolog_identifier_continue))
    ->  atom_chars(Stem, [Capital|Rest])
    ;   Stem = 'X'
    ).
