:- module(vs_proofs,
          [ proved/4,                   % +Setting, +Open, +Examples, -Keys
            all_proved/3,               % +Setting, +Open, +Examples
            answers/5,                  % +Setting, +Open, +Template, +Examples, -Answers
            points/4,                   % +Setting, +Measured, +Examples, -Points
            body_goal/4,                % +Setting, +Open, -Head, -Goal
            constants_known/2,          % +Literal, +Found
            constants_of/3              % +Setting, +Type, -Constants
          ]).

/** <module> Running bodies against the background knowledge

Examples is a list of `Key-Arguments`. Goals run in the order of the clause, as
plain Prolog would run them, within the budget of vetted.pl.
*/

:- use_module(library(apply), [maplist/3, partition/4]).
:- use_module(library(lists), [member/2, nth1/3, same_length/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../arrays').
:- use_module('../budgets', [add_effort/1]).
:- use_module('../errors').
:- use_module('../vetted').
:- use_module(bodies, [on_head/1]).
:- use_module(boxes).
:- use_module(notation).
:- use_module(setting).

:- public real_value/2.

%!  proved(+Setting, +Open, +Examples, -Keys) is det.
%
%   Keys are those of the examples for which Open holds.

proved(Setting, Open, Examples, Keys) :-
    body_goal(Setting, Open, Head, Goal),
    in_batches(Examples, Setting, Key-Head, Key, ( Goal -> true ), Keys).

%!  all_proved(+Setting, +Open, +Examples) is semidet.
%
%   Open holds for all of Examples, which here are argument lists without keys.

all_proved(Setting, Open, Examples) :-
    body_goal(Setting, Open, Head, Goal),
    setting_module(Setting, Module),
    forall(example_batch(Examples, Batch),
           vetted_solutions(Module, missed, once(( lists:member(Head, Batch), \+ Goal )), [])).

% Each batch of 32 examples gets one budget of vetted.pl. In a larger batch a loop would take
% longer to refuse, and in a smaller one setting the budget up would cost more than the proofs.
example_batch([First|Rest], Batch) :-
    batch(32, [First|Rest], Own, Later),
    ( Batch = Own ; example_batch(Later, Batch) ).

%!  answers(+Setting, +Open, +Template, +Examples, -Answers) is det.
%
%   Answers has a `Key-Template` for each proof of Open, example by example. The
%   number of a head variable in the list Template stands for its value.

answers(Setting, Open, Template, Examples, Answers) :-
    body_goal(Setting, Open, Head, Goal),
    maplist(argument_term(Head), Template, Terms),
    in_batches(Examples, Setting, Key-Head, Key-Terms, Goal, Answers).

in_batches(Examples, Setting, Example, Template, Goal, Results) :-
    setting_module(Setting, Module),
    findall(Result,
            ( example_batch(Examples, Batch),
              vetted_solutions(Module, Template, ( lists:member(Example, Batch), Goal ), Found),
              member(Result, Found)
            ),
            Results),
    length(Examples, Tried),
    length(Results, Proved),
    add_effort(Tried + Proved).

%!  points(+Setting, +Measured, +Examples, -Points) is det.
%
%   The notes of the open body Measured mark its real variables. Points has a
%   `Key-Point` for their values in each proof; see boxes.pl.

points(Setting, body(Literals, Notes), Examples, Points) :-
    pairs_keys(Notes, Variables),
    maplist(mark, Variables, Marks),
    answers(Setting, body(Literals, Marks), Variables, Examples, Answers),
    maplist(answer_point, Answers, Found),
    sort(Found, Points).

mark(Variable, Variable-measured).

answer_point(Key-Numbers, Key-Point) :-
    point_box(Numbers, Point).

%!  body_goal(+Setting, +Open, -Head, -Goal) is det.
%
%   Goal runs the open body in the background's module, for the list of arguments Head.

body_goal(Setting, body(Literals, Notes), Head, Goal) :-
    setting_target(Setting, Name, _),
    setting_arity(Setting, Arity),
    length(Head, Arity),
    partition(on_head, Notes, OnHead, Local),
    tests(OnHead, Name, Head, Goals, Rest),
    literal_goals(Literals, Local, Head, Rest),
    conjunction([true|Goals], Goal).

literal_goals([], _, _, []).
literal_goals([Name-Arguments|Literals], Notes, Head, [Goal|Goals]) :-
    maplist(argument_term(Head), Arguments, Terms),
    Goal =.. [Name|Terms],
    partition(is_on(Arguments), Notes, Due, Later),
    tests(Due, Name, Head, Goals, Rest),
    literal_goals(Literals, Later, Head, Rest).

is_on(Arguments, Variable-_) :-
    member(Argument, Arguments),
    Argument == Variable,
    !.

argument_term(Head, Argument, Term) :-
    (   var(Argument)
    ->  Term = Argument
    ;   Argument = #(Term)
    ->  true
    ;   nth1(Argument, Head, Term)
    ).

tests([], _, _, Goals, Goals).
tests([Variable-Note|Notes], Name, Head, [vs_proofs:real_value(Name, Term), Test|Goals], Rest) :-
    argument_term(Head, Variable, Term),
    (   Note == measured
    ->  Test = true
    ;   threshold_test(Note, Operator, Number),
        Test =.. [Operator, Term, Number]
    ),
    tests(Notes, Name, Head, Goals, Rest).

real_value(Name, Term) :-
    (   measurable(Term)
    ->  true
    ;   refuse("~q gives ~W where the language declares a real. Leave out facts whose \c
                number is not known, or give that argument another type.",
               [Name, Term, [quoted(true), max_depth(6)]])
    ).

%!  constants_known(+Literal, +Found) is det.
%
%   Refuses a relation that left open the constants Found for Literal.

constants_known(Name-_, Found) :-
    (   ground(Found)
    ->  true
    ;   refuse("~q leaves an argument without a value where the language expects a constant \c
                (#). Make it give each value in turn, or declare that argument as an input.",
               [Name])
    ).

%!  constants_of(+Setting, +Type, -Constants) is det.
%
%   Constants are what the background holds wherever a mode has `#Type`.
%
%   @throws error(versionspace(Message), unlisted) if a rule cannot list them.

constants_of(Setting, Type, Constants) :-
    setting_modes(Setting, Modes),
    setting_module(Setting, Module),
    findall(Constant,
            ( member(Name-Places, Modes),
              nth1(Position, Places, const(Type)),
              listed(Module, Name, Places, Position, Found),
              member(Constant, Found)
            ),
            Repeated),
    sort(Repeated, Constants).

listed(Module, Name, Places, Position, Found) :-
    same_length(Places, Arguments),
    Goal =.. [Name|Arguments],
    arg(Position, Goal, Constant),
    (   catch(vetted_solutions(Module, Constant, Goal, Found), error(versionspace(_), _), fail),
        ground(Found)
    ->  true
    ;   refuse_as(unlisted,
                  "The constants of ~q are known only from positives. Add one.", [Name])
    ).
