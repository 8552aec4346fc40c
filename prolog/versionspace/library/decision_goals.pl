:- module(vs_decision_goals,
          [ goal/3,                     % ?Head, ?Model, ?Body
            stated_model/2,             % +Module, -Model
            decision_model/2            % +Facts, -Model
          ]).

/** <module> The predicates of a rule set, tree or best fit, in a query or an export

The model is `decisions(Setting, Rules, Outcomes)`, where a rule is `Hypothesis-Label`. Outcomes is
`outcomes(Default, Probabilities)`, the latter a list of `Rule-(Label-Probability)`, in which Rule
is a number or `default`. A best fit has none. model.pl defines the predicates.
*/

:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(attributes).
:- use_module(conditions).
:- use_module(instances).
:- use_module(patterns).
:- use_module(printing, []).
:- use_module(statements).

:- public decision/4, classify/4, probability/4, rule_hypothesis/2, no_rows/1.

%!  goal(?Head, ?Model, ?Body) is nondet.

goal(decision(Number, H, Label), M, decision(M, Number, H, Label)).
goal(default(Label), M, M = decisions(_, _, outcomes(Label, _))).
goal(classify(Instance, Label), M, classify(M, Instance, Label, _)).
goal(classify(Instance, Label, Rule), M, classify(M, Instance, Label, Rule)).
goal(classify(Instance, Label, Rule, P), M,
     ( classify(M, Instance, Label, Rule), once(probability(M, Rule, Label, P)) )).
goal(probability(Rule, Label, P), M, probability(M, Rule, Label, P)).
goal(hypothesis(H), M, decision(M, _, H, _)).
goal(more_general(A, B), decisions(setting(_, _, Reading, _), Rules, _),
     given_more_general(Reading, rule_hypothesis(Rules), A, B)).
goal(covers(H, Instance), decisions(setting(_, _, Reading, _), Rules, _),
     given_covers(Reading, rule_hypothesis(Rules), H, Instance)).
goal(attribute(Name), decisions(Setting, _, _), setting_attribute(Setting, Name, _)).
goal(attribute(Name, Kind), decisions(Setting, _, _), setting_attribute(Setting, Name, Kind)).
goal(domain(Name, Value), decisions(Setting, _, _), setting_value(Setting, no_rows, Name, Value)).
goal(language(Language), decisions(setting(Statements, _, _, _), _, _), Language = Statements).

%!  stated_model(+Module, -Model) is det.
%!  decision_model(+Facts, -Model) is det.
%
%   The facts of Module, or those in a list, are model_language(Statements),
%   model_rule(Hypothesis, Label), model_default(Label) and model_probabilities(Rule, Pairs).

stated_model(Module, Model) :-
    findall(Fact,
            ( member(Fact, [ model_language(_), model_rule(_, _), model_default(_),
                             model_probabilities(_, _)
                           ]),
              call(Module:Fact)
            ),
            Facts),
    decision_model(Facts, Model).

decision_model(Facts, decisions(Setting, Rules, outcomes(Default, Probabilities))) :-
    memberchk(model_language(Statements), Facts),
    stated_setting(Statements, Setting),
    findall(Hypothesis-Label, member(model_rule(Hypothesis, Label), Facts), Rules),
    memberchk(model_default(Default), Facts),
    findall(Rule-Pair,
            ( member(model_probabilities(Rule, Pairs), Facts), member(Pair, Pairs) ),
            Probabilities).

% Rule Number, from 1, gives Label to what its hypothesis is the first to cover.
decision(decisions(setting(_, _, Reading, _), Rules, _), Number, Given, Label) :-
    hypothesis_pattern(Reading, Given, Pattern),
    nth1(Number, Rules, Hypothesis-Label),
    pattern_matches(Pattern, Hypothesis).

% Rule is the number of the rule that gives Label, or `default`.
classify(decisions(setting(_, _, Reading, _), Rules, Outcomes), Instance, Label, Rule) :-
    Outcomes = outcomes(Default, _),
    instance_values(Reading, Instance, Values),
    (   nth1(Number, Rules, Hypothesis-Found),
        covered(Reading, Hypothesis, Values)
    ->  Label-Rule = Found-Number
    ;   Label-Rule = Default-default
    ).

% An instance that Rule takes has Label with this Probability.
probability(decisions(_, _, outcomes(_, Probabilities)), Rule, Label, Probability) :-
    member(Rule-(Label-Probability), Probabilities).

rule_hypothesis(Rules, Hypothesis) :-
    member(Hypothesis-_, Rules).

no_rows([]).
