:- module(vs_relations,
          [ problem/3,                  % +Language, +Values, -Problem
            problem_setting/2,          % +Problem, -Setting
            problem_examples/2,         % +Problem, -Examples
            problem_summary/2,          % +Problem, -Summary
            literals_over/3,            % +Problem, +Types, -Literals
            fact_columns/4,             % +Problem, +Name, +Arity, -Columns
            answer_columns/6,           % +Problem, +Name, +Pattern, +IsDirected, +Keys, -Result
            real_numbers/3,             % +Problem, +Codes, -Numbers
            code_term/3                 % +Problem, +Code, -Term
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The language and the background, as Python's search asks for them

The search for programs joins tables in Python. Prolog says which literals there are, and what
each relation answers. Terms cross as _codes_: whole numbers, from 0 in the order of appearance.
*/

:- use_module(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module('../arrays').
:- use_module('../vetted').
:- use_module('../clauses/boxes', [measurable/1]).
:- use_module('../clauses/examples').
:- use_module('../clauses/extensions').
:- use_module('../clauses/notation').
:- use_module('../clauses/setting').
:- use_module('../errors').

%!  problem(+Language, +Values, -Problem) is det.
%
%   Values spell the examples.

problem(Language, Values, problem(Setting, Examples, codes(Codes, Terms))) :-
    language_setting(Language, Setting),
    setting_target(Setting, Name, _),
    setting_arity(Setting, Arity),
    setting_module(Setting, Module),
    (   setting_recursion(Setting, [_|_]),
        vetted_place(Module, Name/Arity, Place)
    ->  refuse("~w defines ~q, which is to be learned with recursion. Remove it from the \c
                background, or give it another name there.", [Place, Name/Arity])
    ;   true
    ),
    maplist(value_arguments(Setting), Values, Examples),
    trie_new(Codes),
    trie_new(Terms).

%!  problem_setting(+Problem, -Setting) is det.
%!  problem_examples(+Problem, -Examples:list(list)) is det.

problem_setting(problem(Setting, _, _), Setting).

problem_examples(problem(_, Examples, _), Examples).

%!  problem_summary(+Problem, -Summary) is det.
%
%   Summary is `[Types, Columns, Modes, Bias]`: the types of the target, the codes of the
%   examples' arguments, a `[Name, Places, HasFactsOnly]` for each mode, and the bias.

problem_summary(problem(Setting, Examples, Codes), [Types, Columns, Modes, Bias]) :-
    setting_target(Setting, _, Types),
    coded_columns(Codes, Types, Examples, Columns),
    setting_modes(Setting, Stated),
    setting_module(Setting, Module),
    findall([Name, Places, Facts],
            ( member(Name-Places, Stated),
              length(Places, Arity),
              ( has_facts_only(Module, Name/Arity) -> Facts = 1 ; Facts = 0 )
            ),
            Modes),
    findall(Statement, setting_states(Setting, Statement), Bias).

%!  literals_over(+Problem, +Types, -Literals) is det.
%
%   Literals are all those that can follow variables of these Types, each as `[Mode|Arguments]`.
%   Modes and variables are numbered from 0, new variables last, and -1 stands for a constant.

literals_over(problem(Setting, _, _), Types, Literals) :-
    indexed(Types, Typed),
    length(Types, Count),
    setting_modes(Setting, Modes),
    findall([Number|Numbered],
            ( nth0(Number, Modes, Mode),
              literal_over(Setting, Mode, Typed, _-Arguments, _, _),
              foldl(numbered, Arguments, Numbered, Count, _)
            ),
            Literals).

numbered(Argument, Number, Next0, Next) :-
    (   var(Argument)
    ->  Argument = Next0, Number = Next0, Next is Next0 + 1
    ;   Next = Next0,
        ( integer(Argument) -> Number = Argument ; Number = -1 )
    ).

%!  fact_columns(+Problem, +Name, +Arity, -Columns) is det.
%
%   Columns has the codes of each argument, for a relation that has only facts.

fact_columns(problem(Setting, _, Codes), Name, Arity, Columns) :-
    setting_module(Setting, Module),
    length(Arguments, Arity),
    Goal =.. [Name|Arguments],
    findall(Arguments, clause(Module:Goal, true), Rows),
    coded_columns(Codes, Arguments, Rows, Columns).

%!  answer_columns(+Problem, +Name, +Pattern, +IsDirected, +Keys, -Result) is det.
%
%   Calls a relation once for each key, which lists a code for each 1 in Pattern. The arguments
%   at a 0 are left open. Result is `[Trouble, Steps, Columns]`. A call that raises an error or
%   leaves an argument open has no answers, and Trouble is then `error` or `open`.
%
%   A call that does not end is refused if the language directs it (IsDirected is 1). Otherwise
%   the search only guessed that the relation runs this way, and Trouble is `endless`.

answer_columns(Problem, Name, Pattern, IsDirected, Keys, [Trouble, Steps, Columns]) :-
    Problem = problem(Setting, _, Codes),
    setting_module(Setting, Module),
    statistics(inferences, Before),
    answers(Keys, call(Problem, Module, Name, Pattern, IsDirected), none, Trouble, Rows),
    coded_columns(Codes, Pattern, Rows, Columns),
    statistics(inferences, After),
    Steps is After - Before.

answers([], _, Trouble, Trouble, []).
answers([Key|Keys], Call, Trouble0, Trouble, Rows) :-
    Call = call(Problem, Module, Name, Pattern, IsDirected),
    foldl(given(Problem), Pattern, Arguments, Key, []),
    Goal =.. [Name|Arguments],
    ( ground(Goal) -> Search = once(Module:Goal) ; Search = Module:Goal ),
    catch(call_with_inference_limit(findall(Arguments, Search, Quick), 20_000, Ended),
          error(_, _),
          Ended = error),
    (   Ended == inference_limit_exceeded,
        IsDirected =:= 0
    ->  Trouble = endless,
        Rows = []
    ;   (   Ended == inference_limit_exceeded
        ->  vetted_solutions(Module, Arguments, Search, Found)
        ;   Found = Quick
        ),
        (   ground(Found)
        ->  sort(Found, Distinct),
            append(Distinct, More, Rows),
            Trouble1 = Trouble0
        ;   Rows = More,
            ( Ended == error -> Trouble1 = error ; Trouble1 = open )
        ),
        answers(Keys, Call, Trouble1, Trouble, More)
    ).

given(Problem, Bit, Term, Key0, Key) :-
    (   Bit =:= 0
    ->  Key = Key0
    ;   Key0 = [Code|Key],
        code_term(Problem, Code, Term)
    ).

%!  real_numbers(+Problem, +Codes, -Numbers) is det.

real_numbers(Problem, Codes, Numbers) :-
    maplist(code_term(Problem), Codes, Numbers),
    (   member(Term, Numbers),
        \+ measurable(Term)
    ->  refuse("The background or an example gives ~W where the language declares a real. Leave \c
                out facts whose number is not known, or give that argument another type.",
               [Term, [quoted(true), max_depth(6)]])
    ;   true
    ).

%!  code_term(+Problem, +Code, -Term) is det.

code_term(problem(_, _, codes(_, Terms)), Code, Term) :-
    trie_lookup(Terms, Code, Term).

coded_columns(Codes, Shape, Rows, Columns) :-
    transposed(Shape, Rows, Terms),
    maplist(maplist(term_code(Codes)), Terms, Columns).

% A trie takes a node for each item of a list, so a compound is known by its hash.
term_code(codes(Codes, Terms), Term, Code) :-
    ( atomic(Term) -> Key = Term ; variant_sha1(Term, Hash), Key = hash(Hash) ),
    (   trie_lookup(Codes, Key, Code)
    ->  true
    ;   trie_property(Terms, value_count(Code)),
        trie_insert(Codes, Key, Code),
        trie_insert(Terms, Code, Term)
    ).
