:- module(vs_disjunction_steps,
          [ wider_disjunctions/4,       % +Language, +Hypothesis, +Values, -Wider
            narrower_disjunctions/6     % +Language, +General, :Narrow, +Specific, +Values, -Narrower
          ]).

/** <module> Generalizing and specializing a set of rules by one instance */

:- use_module(library(apply), [exclude/3, include/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/3, member/2, select/3]).
:- use_module(library(ordsets), [ord_intersection/3]).
:- use_module('../errors').
:- use_module('../kind_support/range_ends', [range_ends/3]).
:- use_module('../protocol/climb', [ancestors/3]).
:- use_module('../protocol/kind').
:- use_module(disjunction).
:- use_module(language).
:- use_module(product).

:- meta_predicate narrower_disjunctions(+, +, 2, +, +, -).

most_narrower(100 000).

%!  wider_disjunctions(+Language, +Hypothesis, +Values, -Wider) is det.
%
%   Wider are the minimal sets at or above Hypothesis that fit Values. The instance gets a rule of
%   its own, or an existing rule widens, or two rules merge to make room for a new one.

wider_disjunctions(Language, Hypothesis, Values, Wider) :-
    (   hypothesis_fits(Language, Hypothesis, Values)
    ->  Wider = [Hypothesis]
    ;   hypothesis_rules(Hypothesis, Rules0),
        language_fields(Language, Fields),
        findall(Set,
                ( wider_rules(Language, Rules0, Values, Rules), rules_disjunction(Fields, Rules, Set) ),
                Found),
        sort(Found, Sets),
        exclude(above_another(Language, Sets), Sets, Wider)
    ).

wider_rules(Language, Rules0, Values, [Own|Rules]) :-
    language_rules(Language, Most),
    (   length(Rules0, Most)
    ->  with_two_merged(Language, Rules0, Rules)
    ;   Rules = Rules0
    ),
    rule_generalization(Language, nothing, Values, Own).
wider_rules(Language, Rules0, Values, [Wider|Others]) :-
    select(Rule, Rules0, Others),
    rule_generalization(Language, Rule, Values, Wider).

with_two_merged(Language, Rules0, [Merged|Others]) :-
    append(Before, [First|After], Rules0),
    select(Second, After, Rest),
    append(Before, Rest, Others),
    language_fields(Language, Fields),
    product_constraints(Fields, First, Firsts),
    product_constraints(Fields, Second, Seconds),
    maplist(upper_bound, Fields, Firsts, Seconds, Constraints),
    product_constraints(Fields, Merged, Constraints).

% Every least constraint above both is among the solutions.
upper_bound(_=Kind, First, Second, Upper) :-
    (   kind_more_general(Kind, First, Second)
    ->  Upper = First
    ;   kind_more_general(Kind, Second, First)
    ->  Upper = Second
    ;   kind_join(Kind, First, Second, Upper)
    ).

kind_join(Kind, First, Second, Upper) :-
    (   kind_has(Kind, ordered)
    ->  range_ends(First, Low1, High1),
        range_ends(Second, Low2, High2),
        looser_end(Kind, Low1-(?), Low2-(?), Low-_),
        looser_end(Kind, (?)-High1, (?)-High2, _-High),
        range(Kind, Low-High, Upper)
    ;   select(Listed, [First, Second], [Other]),
        kind_shown(Kind, Listed, one_of(Values))
    ->  kind_widen(Kind, [Other], Values, [Upper])
    ;   ancestors(Kind, First, Firsts),
        ancestors(Kind, Second, Seconds),
        ord_intersection(Firsts, Seconds, Common),
        kind_minimal(Kind, [?|Common], Least),
        member(Upper, Least)
    ).

looser_end(Kind, Ends1, Ends2, Looser) :-
    range(Kind, Ends1, Range1),
    range(Kind, Ends2, Range2),
    ( kind_more_general(Kind, Range1, Range2) -> Looser = Ends1 ; Looser = Ends2 ).

range(_, Low-High, Range) :-
    ( Low-High == (?)-(?) -> Range = ? ; range_ends(Range, Low, High) ).

above_another(Language, Sets, Set) :-
    member(Other, Sets),
    Other \== Set,
    hypothesis_more_general(Language, Set, Other),
    !.

%!  narrower_disjunctions(+Language, +General, :Narrow, +Specific, +Values, -Narrower) is det.
%
%   Narrower are the maximal sets from Specific up to General that do not cover Values. Each rule
%   that covers them gives way to the list of call(Narrow, Rule, Rules), and a set takes as many
%   of all these rules as the limit allows.

narrower_disjunctions(Language, General, Narrow, Specific, Values, Narrower) :-
    hypothesis_rules(General, Rules),
    partition(covers(Language, Values), Rules, Covering, Kept),
    (   Covering == []
    ->  Narrower = [General]
    ;   findall(Rule,
                ( member(Old, Covering), call(Narrow, Old, New), member(Rule, New), Rule \== nothing ),
                Found),
        append(Kept, Found, All),
        language_fields(Language, Fields),
        rules_disjunction(Fields, All, Widest),
        fullest_sets(Language, Widest, Sets),
        include(at_or_above(Language, Specific), Sets, Narrower)
    ).

covers(Language, Values, Rule) :-
    hypothesis_covers(Language, Rule, Values).

at_or_above(Language, Specific, General) :-
    hypothesis_more_general(Language, General, Specific).

fullest_sets(Language, Widest, Sets) :-
    hypothesis_rules(Widest, Rules),
    length(Rules, Count),
    language_rules(Language, Most),
    Size is min(Count, Most),
    length(Chosen, Size),
    most_narrower(Limit),
    once(findnsols(Limit, Set, ( in_order(Chosen, Rules), hypothesis_rules(Set, Chosen) ), Sets)),
    (   length(Sets, Limit)
    ->  refuse_as(unlisted, "This set of rules has ~D specializations or more.", [Limit])
    ;   true
    ).
