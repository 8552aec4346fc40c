:- module(vs_conditions,
          [ given_covers/4,             % +Reading, :Members, ?Hypothesis, ?Instance
            given_more_general/4,       % +Reading, :Members, ?General, ?Specific
            covered/3                   % +Reading, +Hypothesis, +Values
          ]).

/** <module> Coverage and generality, for hypotheses and instances as people write them

A ground hypothesis may be any of the language. One with unbound parts ranges over those of a
model, which call(Members, Hypothesis) gives. A reading is as in instances.pl.

The path of a tree may constrain an attribute several times. It may also ask with
`Name=missing([])` that it has no value, or with `Name=or_missing(Constraint)` that it
has none or meets Constraint.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../arrays').
:- use_module('../hypotheses/disjunction', [hypothesis_rules/2]).
:- use_module('../protocol/kind').
:- use_module(instances).
:- use_module(patterns).

:- meta_predicate
    given_covers(+, 1, ?, ?),
    given_more_general(+, 1, ?, ?).

%!  given_covers(+Reading, :Members, ?Hypothesis, ?Instance) is nondet.

given_covers(Reading, Members, Given, Instance) :-
    hypothesis_pattern(Reading, Given, Pattern),
    (   ground(Instance)
    ->  once(instance_values(Reading, Instance, Values)),
        ranging(Pattern, Members, Hypothesis)
    ;   ranging(Pattern, Members, Hypothesis),
        hypothesis_rules(Hypothesis, Rules),
        Rules \== [],
        % Only the conditions of a single rule are sure to hold.
        ( Rules = [Rule] -> true ; Rule = [] ),
        conditions_by_name(Rule, Conditions),
        instance_values(Reading, admits(Reading, Conditions), Instance, Values)
    ),
    covered(Reading, Hypothesis, Values).

% A dict from each constrained attribute to the list of its conditions.
conditions_by_name(Hypothesis, Conditions) :-
    maplist(name_pair, Hypothesis, Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    dict_pairs(Conditions, conditions, Groups).

name_pair(Name=Condition, Name-Condition).

condition_on(Conditions, Name, Condition) :-
    get_dict(Name, Conditions, Own),
    member(Condition, Own).

admits(Reading, Conditions, Name, Value) :-
    reading_attribute(Reading, Name, _, Kind),
    forall(condition_on(Conditions, Name, Condition), meets(Condition, Kind, Value)).

%!  covered(+Reading, +Hypothesis, +Values) is semidet.

covered(Reading, Hypothesis, Values) :-
    hypothesis_rules(Hypothesis, Rules),
    list_array(Values, Row),
    member(Rule, Rules),
    forall(member(Name=Condition, Rule),
           ( reading_attribute(Reading, Name, Index, Kind),
             array_item(Row, Index, Value),
             meets(Condition, Kind, Value)
           )),
    !.

meets(Condition, Kind, Value) :-
    (   Condition == missing([])
    ->  Value == ?
    ;   Condition = or_missing(Constraint)
    ->  ( Value == ? -> true ; kind_covers(Kind, Constraint, Value) )
    ;   kind_covers(Kind, Condition, Value)
    ).

%!  given_more_general(+Reading, :Members, ?General, ?Specific) is nondet.

given_more_general(Reading, Members, GivenGeneral, GivenSpecific) :-
    hypothesis_pattern(Reading, GivenGeneral, Above),
    hypothesis_pattern(Reading, GivenSpecific, Below),
    ranging(Above, Members, General),
    ranging(Below, Members, Specific),
    maplist(hypothesis_rules, [General, Specific], [Wide, Narrow]),
    forall(member(Rule, Narrow), ( member(Other, Wide), rule_above(Reading, Other, Rule) )).

rule_above(Reading, General, Specific) :-
    conditions_by_name(Specific, Conditions),
    forall(member(Name=Loose, General),
           ( reading_attribute(Reading, Name, _, Kind),
             condition_on(Conditions, Name, Tight),
             implies(Tight, Kind, Loose)
           )).

implies(Tight, Kind, Loose) :-
    (   Tight == missing([])
    ->  meets(Loose, Kind, ?)
    ;   Loose = or_missing(General)
    ->  ( Tight = or_missing(Specific) -> true ; Specific = Tight ),
        kind_more_general(Kind, General, Specific)
    ;   Loose \== missing([]),
        Tight \= or_missing(_),
        kind_more_general(Kind, Loose, Tight)
    ).
