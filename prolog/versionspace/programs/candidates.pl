:- module(vs_program_candidates,
          [ candidate/4,                % +Setting, +Size, +Sort, -Candidate
            candidate_goals/4           % +Candidate, -Arguments, -Guard, -Later
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The clauses of which recursive programs are made

A _candidate_ is `Head-Steps`. Head has the number of the variable at each argument. Variables
are numbered in the order in which they get values, the inputs of the head first. A step is a
literal `Name-Arguments`, or `call(Name-Arguments)` where the target calls itself. The literals
before the first call are the _guard_.

Each literal stands as early as it can, and each call as late, so that every test is made before
the recursion goes deeper. That also keeps most reorderings of one clause from being tried.
*/

:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/2, maplist/3]).
:- use_module(library(lists),
              [append/2, append/3, max_list/2, member/2, nth1/3, reverse/2, select/3]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../clauses/extensions').
:- use_module('../clauses/notation', [conjunction/2]).
:- use_module('../clauses/proofs', [constants_of/3]).
:- use_module('../clauses/setting').
:- use_module('../clauses/typing', [uses_head/3]).

:- thread_local
    has_options/1,                      % Hash of the types of the variables
    option/5.                           % Hash, literal or call, Key, Literal, NewTypes

%!  candidate(+Setting, +Size, +Sort, -Candidate) is nondet.
%
%   Candidate has Size literals, with its head. Sort is `base`, or `recursive(Examples, Misses)`
%   for those with a call, whose guard fails for at most Misses of Examples.

candidate(Setting, Size, Sort, Head-Steps) :-
    Length is Size - 1,
    setting_limit(Setting, literals, Most),
    Length =< Most,
    setting_target(Setting, _, HeadTypes),
    head(Setting, HeadTypes, Head, Types, Waiting),
    steps(Length, Sort, clause(Setting, Head, Types, Waiting, []), key(0, 0, 0), Steps),
    steps_arguments(Steps, Used),
    uses_head(Setting, Head, Used),
    \+ has_loose_literal(Head, Steps).

% Types has a `Number-Type` for each input, the last first. The other arguments still count
% as variables, and are Waiting: an output until a literal gives it, and a repeat for good.
head(Setting, HeadTypes, Head, Types, Waiting) :-
    findall(_-Type, member(Type, HeadTypes), Places),
    foldl(repeated, Places, [], _),
    maplist(arg(1), Places, Head),
    within_repeats(Setting, Head),
    inputs(Places, 1, Setting, [], Types, Waiting).

repeated(Place, Earlier, [Place|Earlier]).
repeated(Variable-Type, Earlier, Earlier) :-
    member(Variable-Type, Earlier),
    Type \== real.

inputs([], _, _, Types, Types, []).
inputs([Variable-Type|Places], Position, Setting, Types0, Types, Waiting) :-
    (   var(Variable),
        \+ setting_states(Setting, output(Position))
    ->  length([_|Types0], Variable),
        Types1-Waiting = [Variable-Type|Types0]-Later
    ;   Types1-Waiting = Types0-[Variable-Type|Later]
    ),
    Next is Position + 1,
    inputs(Places, Next, Setting, Types1, Types, Later).

% Sort turns to `called` once there is a call. From then on any step will do.
steps(0, Sort, clause(_, Head, _, _, _), _, []) :-
    !,
    Sort \= recursive(_, _),
    ground(Head).
steps(Length, Sort, Clause0, Last, [Step|Steps]) :-
    Left is Length - 1,
    (   ( Sort = recursive(_, _) -> Left > 0 ; true ),
        step(literal, Clause0, Last, Key, Step, Clause),
        ( Sort = recursive(Examples, Misses) -> guard_holds(Clause, Examples, Misses) ; true ),
        Next = Sort
    ;   Sort \== base,
        step(call, Clause0, key(0, 0, 0), _, Call, Clause),
        goes_elsewhere(Clause0, Call),
        Step = call(Call),
        Clause0 = clause(_, _, Known, _, _),
        length([_|Known], FirstNew),
        Key = key(FirstNew, 0, 0),
        Next = called
    ),
    steps(Left, Next, Clause, Key, Steps).

% Literals come in the order of their keys, whose first part is their newest old variable.
step(Sort, clause(Setting, Head, Types0, Waiting0, Literals), Last, Key, Literal, Clause) :-
    options(Setting, Types0, Hash),
    option(Hash, Sort, Key, Literal, New),
    (   New == []
    ->  Key @> Last,
        \+ memberchk(Literal, Literals)
    ;   Key @>= Last
    ),
    foldl(given, New, Waiting0, Waiting),
    append(New, Types0, Types),
    append(Waiting, Types, All),
    within_limits(Setting, body([Literal|Literals], All)),
    Clause = clause(Setting, Head, Types, Waiting, [Literal|Literals]).

% A new variable may be an output of the head.
given(_, Waiting, Waiting).
given(Number-Type, Waiting0, Waiting) :-
    select(Output-Type, Waiting0, Waiting),
    var(Output),
    Output = Number.

options(Setting, Types, Hash) :-
    variant_sha1(Types, Hash),
    (   has_options(Hash)
    ->  true
    ;   forall(new_option(Setting, Types, Sort, Key, Literal, New),
               assertz(option(Hash, Sort, Key, Literal, New))),
        assertz(has_options(Hash))
    ).

new_option(Setting, Types0, Sort, key(Newest, Name, Pattern), Name-Arguments, New) :-
    (   Sort = literal, setting_modes(Setting, Modes)
    ;   Sort = call, setting_recursion(Setting, Modes)
    ),
    member(Mode, Modes),
    literal_over(Setting, Mode, Types0, Name-Arguments, Types, Holes),
    maplist(constant(Setting), Holes),
    once(append(New, Types0, Types)),
    include(integer, Arguments, Old),
    max_list([0|Old], Newest),
    copy_term(Arguments, Pattern),
    numbervars(Pattern, 0, _),
    term_variables(Arguments, Variables),
    length(Types0, Count),
    foldl(numbered, Variables, Count, _).

constant(Setting, Type-Constant) :-
    catch(constants_of(Setting, Type, Constants), error(versionspace(_), unlisted), fail),
    member(Constant, Constants).

numbered(Number, Last, Number) :-
    Number is Last + 1.

% A call that is given only what the head was given would make itself again.
goes_elsewhere(clause(Setting, Head, Types, _, _), _-Arguments) :-
    nth1(Position, Arguments, Argument),
    \+ setting_states(Setting, output(Position)),
    ( integer(Argument) -> memberchk(Argument-_, Types) ; true ),
    nth1(Position, Head, Variable),
    Variable \== Argument,
    !.

guard_holds(clause(Setting, Head, _, _, Reversed), Examples, Misses) :-
    reverse(Reversed, Literals),
    candidate_goals(Head-Literals, Arguments, Guard, _),
    setting_module(Setting, Module),
    Missed = ( member(Arguments, Examples), \+ catch(Module:Guard, error(_, _), fail) ),
    TooMany is Misses + 1,
    call_with_inference_limit(\+ call_nth(Missed, TooMany), 1_000_000, Ended),
    Ended \== inference_limit_exceeded.

% Such a literal shares no variable with the rest of the clause.
has_loose_literal(Head, Steps) :-
    select(_-Arguments, Steps, Others),
    steps_arguments(Others, Used),
    \+ ( member(Variable, Arguments),
         integer(Variable),
         ( memberchk(Variable, Head) ; memberchk(Variable, Used) )
       ).

steps_arguments(Steps, Arguments) :-
    maplist(step_arguments, Steps, Lists),
    append(Lists, Arguments).

step_arguments(_-Arguments, Arguments).
step_arguments(call(_-Arguments), Arguments).

%!  candidate_goals(+Candidate, -Arguments, -Guard, -Later) is det.
%
%   The clause with Prolog's variables. Guard is one goal. Later lists the goals after it,
%   in which a call of the target is `'$call'(Arguments)`.

candidate_goals(Head-Steps, Arguments, Guard, Later) :-
    maplist(term(Variables), Head, Arguments),
    goals(Steps, Variables, Goals),
    (   append(Before, Later, Goals),
        Later = ['$call'(_)|_]
    ->  true
    ;   Before-Later = Goals-[]
    ),
    conjunction([true|Before], Guard).

goals([], _, []).
goals([Step|Steps], Variables, [Goal|Goals]) :-
    step_arguments(Step, Arguments),
    maplist(term(Variables), Arguments, Terms),
    ( Step = Name-_ -> Goal =.. [Name|Terms] ; Goal = '$call'(Terms) ),
    !,
    goals(Steps, Variables, Goals).

term(Variables, Argument, Term) :-
    (   integer(Argument)
    ->  memberchk(Argument-Term, Variables)
    ;   nonvar(Argument)
    ->  Argument = #(Term)
    ;   true
    ).
