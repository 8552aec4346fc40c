:- module(vs_conditions,
          [ given_covers/4,             % +Reading, :Members, ?Hypothesis, ?Instance
            given_more_general/4,       % +Reading, :Members, ?General, ?Specific
            covered/3                   % +Reading, +Hypothesis, +Values
          ]).

/** <module> Coverage and generality, for hypotheses and instances as people write them

A ground hypothesis may be any of the language. One with unbound parts ranges over those of a
model, which call(Members, Hypothesis) gives. Reading is as in reading.pl.

The path of a tree may constrain an attribute several times. It may also ask with
`Name=missing([])` that it has no value, or with `Name=or_missing(Constraint)` that it
has none or meets Constraint.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module('../arrays').
:- use_module('../hypotheses/disjunction', [hypothesis_rules/2]).
:- use_module('../protocol/kind').
:- use_module(instances).
:- use_module(patterns).
:- use_module(reading).

:- meta_predicate
    given_covers(+, 1, ?, ?),
    given_more_general(+, 1, ?, ?).

%!  given_covers(+Reading, :Members, ?Hypothesis, ?Instance) is nondet.

given_covers(Reading, Members, Given, Instance) :-
    hypothesis_pattern(Reading, Given, Pattern),
    ( ground_values(Reading, Instance, Found) -> Values = Found ; true ),
    ranging(Pattern, Members, Hypothesis),
    (   nonvar(Values)
    ->  true
    ;   Hypothesis \== nothing,
        % The conditions of a single rule wait for their values, and so steer the enumeration.
        Reading = reading(_, Sources, _, _),
        same_length(Sources, Values),
        ( hypothesis_rules(Hypothesis, [Rule]) -> meets_rule(Reading, Values, Rule) ; true ),
        instance_values(Reading, Instance, Values)
    ),
    covered(Reading, Hypothesis, Values).

%!  covered(+Reading, +Hypothesis, +Values) is semidet.

covered(Reading, Hypothesis, Values) :-
    hypothesis_rules(Hypothesis, Rules),
    once(( member(Rule, Rules), meets_rule(Reading, Values, Rule) )).

meets_rule(Reading, Values, Rule) :-
    list_array(Values, Row),
    maplist(meets_item(Reading, Row), Rule).

meets_item(Reading, Row, Name=Condition) :-
    reading_attribute(Reading, Name, Index, Kind),
    array_item(Row, Index, Value),
    freeze(Value, meets(Condition, Kind, Value)).

meets(Condition, Kind, Value) :-
    (   Condition == missing([])
    ->  Value == ?
    ;   Condition = or_missing(Constraint)
    ->  ( Value == ? -> true ; kind_covers(Kind, Constraint, Value) )
    ;   kind_covers(Kind, Condition, Value)
    ).

%!  given_more_general(+Reading, :Members, ?General, ?Specific) is nondet.

given_more_general(Reading, Members, GivenGeneral, GivenSpecific) :-
    maplist(hypothesis_pattern(Reading), [GivenGeneral, GivenSpecific], [Above, Below]),
    ranging(Above, Members, General),
    ranging(Below, Members, Specific),
    maplist(hypothesis_rules, [General, Specific], [Wide, Narrow]),
    forall(member(Rule, Narrow), ( member(Other, Wide), rule_above(Reading, Other, Rule) )).

rule_above(Reading, General, Specific) :-
    findall(Name-Condition, member(Name=Condition, Specific), Pairs),
    grouped(Pairs, Conditions),
    forall(member(Name=Loose, General),
           ( reading_attribute(Reading, Name, _, Kind),
             get_dict(Name, Conditions, Own),
             member(Tight, Own),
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
