:- module(vs_decision_goals,
          [ decision/3,                 % ?Number, ?Hypothesis, ?Label
            default/1,                  % ?Label
            classify/2,                 % ?Instance, ?Label
            classify/3,                 % ?Instance, ?Label, ?Rule
            classify/4,                 % ?Instance, ?Label, ?Rule, ?Probability
            probability/3,              % ?Rule, ?Label, ?Probability
            hypothesis/1,               % ?Hypothesis
            more_general/2,             % ?General, ?Specific
            covers/2,                   % ?Hypothesis, ?Instance
            attribute/1                 % ?Name
          ]).

/** <module> The predicates of a rule set, tree or best fit

The model of the current world is `decisions(Rules, Default, Probabilities)`,
where a rule is `Hypothesis-Label`. Probabilities has a list of
`Label-Probability` for each rule and then the default; a best fit has none.
*/

:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(instances).
:- use_module(templates).
:- use_module(world).

%!  decision(?Number, ?Hypothesis, ?Label) is nondet.
%
%   Rule Number, from 1, gives Label to what Hypothesis is the first to cover.

decision(Number, Given, Label) :-
    current_world(world(_, Reading, decisions(Rules, _, _))),
    hypothesis_template(Reading, Given, Template),
    nth1(Number, Rules, Hypothesis-Label),
    template_matches(Template, Hypothesis).

%!  default(?Label) is semidet.

default(Label) :-
    current_world(world(_, _, decisions(_, Label, _))).

%!  classify(?Instance, ?Label) is nondet.
%!  classify(?Instance, ?Label, ?Rule) is nondet.
%
%   Rule is the number of the rule that gives Label, or `default`.

classify(Instance, Label) :-
    classify(Instance, Label, _).

classify(Instance, Label, Rule) :-
    current_world(world(_, Reading, decisions(Rules, Default, _))),
    instance_values(Reading, Instance, Values),
    (   nth1(Number, Rules, Hypothesis-Found),
        covered(Reading, Hypothesis, Values)
    ->  Label-Rule = Found-Number
    ;   Label-Rule = Default-default
    ).

%!  classify(?Instance, ?Label, ?Rule, ?Probability) is nondet.
%
%   As classify/3, with the probability of Label under that rule.

classify(Instance, Label, Rule, Probability) :-
    classify(Instance, Label, Rule),
    once(probability(Rule, Label, Probability)).

%!  probability(?Rule, ?Label, ?Probability) is nondet.
%
%   An instance that Rule takes has Label with this Probability. Rule is a
%   number or `default`.

probability(Rule, Label, Probability) :-
    current_world(world(_, _, decisions(_, _, Probabilities))),
    length(Probabilities, Last),
    nth1(Number, Probabilities, Pairs),
    ( Number =:= Last -> Rule = default ; Rule = Number ),
    member(Label-Probability, Pairs).

%!  hypothesis(?Hypothesis) is nondet.
%
%   Hypothesis is the condition of some rule.

hypothesis(Hypothesis) :-
    decision(_, Hypothesis, _).

%!  more_general(?General, ?Specific) is nondet.
%!  covers(?Hypothesis, ?Instance) is nondet.
%
%   A ground hypothesis may be any of the language. One with unbound parts ranges
%   over hypothesis/1.

more_general(General, Specific) :-
    current_world(World),
    world_more_general(World, rule_hypothesis(World), General, Specific).

covers(Hypothesis, Instance) :-
    current_world(World),
    world_covers(World, rule_hypothesis(World), Hypothesis, Instance).

%!  attribute(?Name) is nondet.

attribute(Name) :-
    current_world(World),
    world_attribute(World, Name).

rule_hypothesis(world(_, _, decisions(Rules, _, _)), Hypothesis) :-
    member(Hypothesis-_, Rules).
