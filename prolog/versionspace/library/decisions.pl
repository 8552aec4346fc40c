:- module(vs_decisions,
          [ stated_decisions/2,         % +Facts, -Model
            rules_decision/4,           % +Model, ?Number, ?Hypothesis, ?Label
            rules_default/2,            % +Model, ?Label
            rules_classify/3,           % +Model, ?Instance, ?Label
            rules_classify/4,           % +Model, ?Instance, ?Label, ?Rule
            rules_classify/5,           % +Model, ?Instance, ?Label, ?Rule, ?Probability
            rules_probability/4,        % +Model, ?Rule, ?Label, ?Probability
            rules_hypothesis/2,         % +Model, ?Hypothesis
            rules_more_general/3,       % +Model, ?General, ?Specific
            rules_covers/3,             % +Model, ?Hypothesis, ?Instance
            rules_attribute/2,          % +Model, ?Name
            rules_attribute/3,          % +Model, ?Name, ?Kind
            rules_domain/3,             % +Model, ?Name, ?Value
            rules_language/2            % +Model, -Language
          ]).

/** <module> A rule set, tree or best fit, as the list of its rules

The predicates that begin with `rules_` are the goals of such a model, as model.pl describes. The
first rule that covers an instance gives it a label. A rule is named by its number, from 1, or is
the `default`.

The model is `decisions(Setting, Facts)`, with these facts:

  - model_language(Statements), from which statements.pl has made Setting.
  - model_rule(Hypothesis, Label) for each rule in order, and model_default(Label).
  - model_probabilities(Rule, Pairs), with a `Label-Probability` for each class. A best fit has none.
*/

:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module(conditions).
:- use_module(instances).
:- use_module(patterns).
:- use_module(printing, []).
:- use_module(statements).

stated_decisions(Facts, decisions(Setting, Facts)) :-
    memberchk(model_language(Statements), Facts),
    stated_setting(Statements, Setting).

rules_decision(decisions(setting(_, _, Reading, _), Facts), Number, Given, Label) :-
    hypothesis_pattern(Reading, Given, Pattern),
    numbered_rule(Facts, Number, Hypothesis, Label),
    pattern_matches(Pattern, Hypothesis).

numbered_rule(Facts, Number, Hypothesis, Label) :-
    call_nth(member(model_rule(Hypothesis, Own), Facts), Found),
    Number-Label = Found-Own.

rules_default(decisions(_, Facts), Label) :-
    memberchk(model_default(Label), Facts).

rules_classify(Model, Instance, Label) :-
    rules_classify(Model, Instance, Label, _).

rules_classify(Model, Instance, Label, Rule) :-
    Model = decisions(setting(_, _, Reading, _), Facts),
    instance_values(Reading, Instance, Values),
    (   numbered_rule(Facts, Number, Hypothesis, Found),
        covered(Reading, Hypothesis, Values)
    ->  Label-Rule = Found-Number
    ;   Rule = default,
        rules_default(Model, Label)
    ).

rules_classify(Model, Instance, Label, Rule, Probability) :-
    rules_classify(Model, Instance, Label, Rule),
    once(rules_probability(Model, Rule, Label, Probability)).

rules_probability(decisions(_, Facts), Rule, Label, Probability) :-
    member(model_probabilities(Rule, Pairs), Facts),
    member(Label-Probability, Pairs).

rules_hypothesis(Model, Hypothesis) :-
    rules_decision(Model, _, Hypothesis, _).

rules_more_general(Model, General, Specific) :-
    Model = decisions(setting(_, _, Reading, _), _),
    given_more_general(Reading, rules_hypothesis(Model), General, Specific).

rules_covers(Model, Hypothesis, Instance) :-
    Model = decisions(setting(_, _, Reading, _), _),
    given_covers(Reading, rules_hypothesis(Model), Hypothesis, Instance).

rules_attribute(Model, Name) :-
    rules_attribute(Model, Name, _).

rules_attribute(Model, Name, Kind) :-
    rules_language(Model, Statements),
    stated_attribute(Statements, Name, Kind).

rules_domain(decisions(setting(_, _, Reading, _), _), Name, Value) :-
    domain_value(Reading, =([]), Name, Value).

rules_language(decisions(setting(Statements, _, _, _), _), Statements).
