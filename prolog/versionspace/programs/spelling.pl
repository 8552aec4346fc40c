:- module(vs_spelling,
          [ found_clauses/3,            % +Problem, +Found, -Clauses
            reduced_clause/3,           % +Problem, +Found, -Constraint
            clause_coverage/3,          % +Problem, +Constraint, -Covered
            runs_as_found/3,            % +Problem, +Constraint, +Covered
            candidate_clause/3          % +Setting, +Candidate, -Clause
          ]).

/** <module> The clauses that a search has found, as constraints of the clause kind

A clause is given back as `[Key, Constraint]`. Key is the same for all the orders and namings of
its literals. Constraint keeps the order in which the search ran them, wherever that can matter.
*/

:- use_module(library(apply), [convlist/3, foldl/5, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../clauses/bodies').
:- use_module('../clauses/boxes').
:- use_module('../clauses/coverage').
:- use_module('../clauses/heads').
:- use_module('../clauses/notation').
:- use_module('../clauses/setting').
:- use_module('../clauses/typing').
:- use_module(relations).

%!  found_clauses(+Problem, +Found, -Clauses) is det.
%
%   Clauses are those of Found that keep to the language. Each is found as `[Head, Literals]`,
%   with variables numbered from 0. A literal is `[Name, Arguments, Codes]`, where each -1 among
%   the arguments stands for the next constant of Codes, or else `[Operator, Variable, Number]`.

found_clauses(Problem, Found, Clauses) :-
    convlist(found_clause(Problem), Found, Clauses).

found_clause(Problem, Found, Clause) :-
    problem_setting(Problem, Setting),
    found_body(Problem, Found, Head, body(Literals, Thresholds)),
    spelled_clause(Setting, Head, body(Literals, Thresholds), Clause),
    Clause = [_, Constraint],
    ( Constraint == ? -> true ; checked_body(Setting, Constraint, _) ),
    pairs_values(Literals, Arguments),
    pairs_keys(Thresholds, Bounded),
    append([Bounded|Arguments], Used),
    uses_head(Setting, Head, Used).

%!  reduced_clause(+Problem, +Found, -Constraint) is det.
%
%   Constraint is one clause that was found, as a space states it.

reduced_clause(Problem, Found, Constraint) :-
    problem_setting(Problem, Setting),
    found_body(Problem, Found, Head, Stated),
    spelled_clause(Setting, Head, Stated, [Key, _]),
    constraint_body(Setting, Key, Body),
    reduced(Setting, Body, Reduced),
    body_constraint(Setting, Reduced, Constraint).

found_body(Problem, [Numbers, Items], Head, body(Literals, Thresholds)) :-
    maplist(succ, Numbers, Head),
    partition(is_test, Items, Tests, Stated),
    maplist(literal(Problem), Stated, Literals),
    maplist(threshold, Tests, Thresholds).

is_test([_, Variable, _]) :-
    integer(Variable).

threshold([Operator, Number, Bound], Variable-Threshold) :-
    succ(Number, Variable),
    threshold_test(Threshold, Operator, Bound).

literal(Problem, [Name, Numbers, Codes], Name-Arguments) :-
    foldl(argument(Problem), Numbers, Arguments, Codes, []).

argument(Problem, Number, Argument, Codes0, Codes) :-
    (   Number >= 0
    ->  succ(Number, Argument),
        Codes = Codes0
    ;   Codes0 = [Code|Codes],
        code_term(Problem, Code, Constant),
        Argument = #(Constant)
    ).

%!  candidate_clause(+Setting, +Candidate, -Clause) is det.
%
%   Clause is `[Key, Constraint, Text]`, for a candidate of candidates.pl.

candidate_clause(Stated, Numbers-Steps, [Key, Constraint, Text]) :-
    with_recursion(Stated, Setting),
    foldl(head_variable(Names), Numbers, Head, 1, First),
    foldl(renamed_step(Names), Steps, Literals, First, _),
    spelled_clause(Setting, Head, body(Literals, []), [Key, Constraint]),
    constraint_body(Setting, Constraint, Body),
    body_text(Setting, Body, Text).

head_variable(Names, Number, Variable, Position, Next) :-
    memberchk(Number-Variable, Names),
    ( var(Variable) -> Variable = Position ; true ),
    Next is Position + 1.

renamed_step(Names, Step, Name-Arguments, Next0, Next) :-
    ( Step = call(Name-Numbers) -> true ; Step = Name-Numbers ),
    foldl(renamed(Names), Numbers, Arguments, Next0, Next).

renamed(Names, Number, Argument, Next0, Next) :-
    ( integer(Number) -> memberchk(Number-Argument, Names) ; Argument = Number ),
    ( var(Argument) -> Argument = Next0, Next is Next0 + 1 ; Next = Next0 ).

spelled_clause(Setting, Head, body(Others, Unsorted), [Key, Constraint]) :-
    head_equations(Head, Equations),
    append(Equations, Others, Literals),
    sort(Unsorted, Thresholds),
    opened(Setting, body(Literals, Thresholds), Open),
    canonical(Setting, Open, Canonical),
    body_constraint(Setting, Canonical, Key),
    (   runs_in_any_order(Setting, Canonical)
    ->  Constraint = Key
    ;   body_constraint(Setting, body(Literals, Thresholds), Constraint)
    ).

%!  clause_coverage(+Problem, +Constraint, -Covered) is det.
%!  runs_as_found(+Problem, +Constraint, +Covered) is semidet.
%
%   In plain Prolog, the clause covers the examples in the mask Covered. Where it raises an error,
%   the first refuses the background and the second fails.

clause_coverage(Problem, Constraint, Covered) :-
    problem_setting(Problem, Setting),
    problem_examples(Problem, Examples),
    constraint_body(Setting, Constraint, Body),
    coverages(Setting, examples(Examples), [Body], [Covered]).

runs_as_found(Problem, Constraint, Covered) :-
    catch(clause_coverage(Problem, Constraint, Mask), error(versionspace(_), _), fail),
    Mask =:= Covered.
