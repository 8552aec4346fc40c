:- module(vs_target,
          [ define_target/3             % +Module, +Language, +Rules
          ]).

/** <module> Asking a learned program about its target, as in `f([a, b, c], X)` */

:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module('../clauses/bodies').
:- use_module('../clauses/examples').
:- use_module('../clauses/notation').
:- use_module('../clauses/proofs').
:- use_module('../clauses/setting').
:- use_module('../vetted').

:- public answer/3.

%!  define_target(+Module, +Language, +Rules) is det.
%
%   If Rules, each `Hypothesis-Label`, are definite clauses, then Module gets the predicate that
%   they define. A predicate that Module has already, such as covers/2, stays as it is.

define_target(Module, Language, Rules) :-
    language_setting(Language, Setting),
    setting_target(Setting, Name, _),
    setting_arity(Setting, Arity),
    (   forall(member(_-Label, Rules), Label == pos),
        \+ current_predicate(Module:Name/Arity)
    ->  findall(Body, ( member(Rule-_, Rules), rule_body(Setting, Rule, Body) ), Bodies),
        length(Arguments, Arity),
        Head =.. [Name|Arguments],
        assertz(Module:(Head :- vs_target:answer(Setting, Bodies, Arguments)))
    ;   true
    ).

rule_body(Setting, Hypothesis, Body) :-
    ( Hypothesis = [_=Constraint] -> true ; Constraint = ? ),
    constraint_body(Setting, Constraint, Body).

% Each answer comes once, and all within the budget of the background.
answer(Setting, Bodies, Arguments) :-
    setting_module(Setting, Module),
    findall(Arguments,
            ( member(Body, Bodies),
              opened(Setting, Body, Open),
              body_goal(Setting, Open, Arguments, Goal),
              ( ground(Arguments) -> Search = once(Goal) ; Search = Goal ),
              vetted_solutions(Module, Arguments, Search, Found),
              member(Arguments, Found)
            ),
            Repeated),
    list_to_set(Repeated, Answers),
    member(Arguments, Answers).
