:- module(vs_typing,
          [ typed/3,                    % +Setting, +Body, -Typed
            runs_in_any_order/2,        % +Setting, +Body
            uses_head/3,                % +Setting, +Head, +Used
            checked_body/3              % +Setting, +Given, -Body
          ]).

/** <module> Whether a clause belongs to a language */

:- use_module(library(apply), [foldl/4, maplist/2]).
:- use_module(library(lists), [append/3, is_set/1, member/2, nth0/3, nth1/4, select/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../vetted').
:- use_module(bodies).
:- use_module(extensions).
:- use_module(heads).
:- use_module(notation).
:- use_module(setting).

%!  checked_body(+Setting, +Given, -Body) is semidet.
%
%   Given, from outside, is a constraint or the text of a clause. Fails unless it
%   keeps to the modes and limits, so that running it calls only the relations.

checked_body(Setting, Given, Body) :-
    catch(numbered_clause(Given, Clause), error(_, _), fail),
    Clause = (Head :- _),
    value_arguments(Setting, Head, Variables),
    foldl(head_variable(Variables), Variables, 0, _),
    catch(constraint_body(Setting, Clause, Spelled), error(_, _), fail),
    Spelled = body(Literals, Thresholds),
    ground(Spelled),
    length(Variables, Arity),
    head_variables(Arity, Literals, Numbers),
    body_length(Literals, Count),
    setting_limit(Setting, literals, Most),
    Count =< Most,
    once(( typed(Setting, body(Literals, []), body(_, Types)),
           forall(member(Variable-_, Thresholds), memberchk(Variable-real, Types))
         )),
    within_limits(Setting, body(Literals, Types)),
    within_repeats(Setting, Numbers),
    \+ append(_, [Bound-(Side-_), Bound-(Side-_)|_], Thresholds),
    reduced(Setting, Spelled, Body).

numbered_clause(Given, Clause) :-
    ( atom(Given) -> term_string(Term, Given, [quasi_quotations([])]) ; Term = Given ),
    ( Term = (_ :- _) -> Clause = Term ; Clause = (Term :- true) ),
    Clause = (Head :- _),
    Head =.. [_|Arguments],
    foldl(number_argument, Arguments, 0, Arity),
    numbervars(Clause, Arity, _).

number_argument(Argument, Index, Next) :-
    ignore(Argument = '$VAR'(Index)),
    Next is Index + 1.

% A variable of the head has the number of its first position.
head_variable(Variables, '$VAR'(First), Index, Next) :-
    integer(First),
    between(0, Index, First),
    nth0(First, Variables, '$VAR'(First)),
    Next is Index + 1.

%!  uses_head(+Setting, +Head, +Used) is semidet.
%
%   A clause of a program uses each argument of its head that is not optional. Head has the
%   variable at each argument, which must stand there twice or be among Used.

uses_head(Setting, Head, Used) :-
    \+ ( nth1(Position, Head, Variable, Others),
         \+ setting_states(Setting, optional(Position)),
         \+ memberchk(Variable, Others),
         \+ memberchk(Variable, Used)
       ).

%!  runs_in_any_order(+Setting, +Body) is semidet.
%
%   Body asks only stored facts, and the target has no output that it must give in time.

runs_in_any_order(Setting, body(Literals, _)) :-
    \+ setting_states(Setting, output(_)),
    setting_module(Setting, Module),
    forall(( member(Name-Arguments, Literals), Name \== (=), length(Arguments, Arity) ),
           has_facts_only(Module, Name/Arity)).

%!  typed(+Setting, +Body, -Typed) is nondet.
%
%   Typed is Body with the type of each variable among its notes. Fails if Body
%   does not keep to the modes.

typed(Setting, body(Literals, Thresholds), body(Literals, Notes)) :-
    empty_typed(Setting, body(_, HeadTypes)),
    literal_types(Literals, Setting, HeadTypes, Types),
    append(Types, Thresholds, Unsorted),
    sort(Unsorted, Notes).

literal_types([], _, Types, Types).
literal_types([First|Others], Setting, Types0, Types) :-
    once(( select(Literal, [First|Others], Rest), fitted(Literal, Setting, Types0, _) )),
    fitted(Literal, Setting, Types0, Types1),
    literal_types(Rest, Setting, Types1, Types).

% The refinement operator could have added the literal. Given one, it would also take a constant
% or an old variable for a new variable.
fitted((=)-Arguments, _, Types0, Types) :-
    !,
    unified_types((=)-Arguments, Types0, Types).
fitted(Literal, Setting, Types0, Types) :-
    setting_modes(Setting, Modes),
    member(Mode, Modes),
    literal_over(Setting, Mode, Types0, Literal, Types, _),
    pairs_keys(Types, Variables),
    maplist(integer, Variables),
    is_set(Variables).
