:- module(vs_disjunction,
          [ hypothesis_rules/2,         % ?Hypothesis, ?Rules
            rules_disjunction/3,        % +Fields, +Rules, -Hypothesis
            in_order/2,                 % +Some, +Rules
            rules_more_general/3        % +Fields, +General, +Specific
          ]).

/** <module> Hypotheses that are sets of rules, as under `limit rules K`

A _rule_ is a conjunction, as in product.pl. A set of them is `rules(Rules)`, in standard order and
with no rule at or below another. The empty set is `nothing`. So `sky = sunny or wind = calm` is

    rules([[sky=sunny], [wind=calm]])
*/

:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(product).

%!  hypothesis_rules(+Hypothesis, -Rules) is det.
%!  hypothesis_rules(-Hypothesis, +Rules) is det.
%
%   Hypothesis covers what any of Rules covers. A given conjunction is its own only rule.

hypothesis_rules(Hypothesis, Rules) :-
    (   var(Hypothesis)
    ->  ( Rules == [] -> Hypothesis = nothing ; Hypothesis = rules(Rules) )
    ;   Hypothesis == nothing
    ->  Rules = []
    ;   Hypothesis = rules(Own)
    ->  Rules = Own
    ;   Rules = [Hypothesis]
    ).

%!  rules_disjunction(+Fields, +Rules, -Hypothesis) is det.
%
%   Hypothesis is the set of Rules, less those that are below another.

rules_disjunction(Fields, Rules, Hypothesis) :-
    sort(Rules, Distinct),
    exclude(below_another(Fields, Distinct), Distinct, Maximal),
    hypothesis_rules(Set, Maximal),
    Hypothesis = Set.

below_another(Fields, Rules, Rule) :-
    member(Other, Rules),
    Other \== Rule,
    product_more_general(Fields, Other, Rule),
    !.

%!  rules_more_general(+Fields, +General, +Specific) is semidet.
%
%   Every rule of the list Specific is at or below some rule of the list General.

rules_more_general(Fields, General, Specific) :-
    forall(member(Below, Specific),
           ( member(Above, General), product_more_general(Fields, Above, Below) )).

%!  in_order(+Some, +Rules) is nondet.
%
%   Some, a list of known length, has some of Rules in their order.

in_order([], _).
in_order([Rule|Some], Rules) :-
    append(_, [Rule|Later], Rules),
    in_order(Some, Later).
