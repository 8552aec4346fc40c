:- module(vs_hypothesis_patterns,
          [ hypothesis_pattern/3,       % +Reading, ?Given, -Pattern
            pattern_matches/2,          % ?Pattern, +Hypothesis
            pattern_filter/3,           % +Reading, +Pattern, -Filter
            ranging/3                   % +Pattern, :Members, -Hypothesis
          ]).

/** <module> Hypotheses as people write them: in any order, and with unbound parts

A _pattern_ is `exactly(Hypothesis)` for a ground one, in the order of the attributes.
Any other is `like(Named, Others)`: the items that name their attribute, and the list
that the others must be. `Name=(?)` asks that the attribute be unconstrained.
A set of rules with unbound parts is `rules(Patterns, Others)` in the same way.
*/

:- use_module(library(apply), [exclude/3, foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3, select/3]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module('../errors').
:- use_module('../hypotheses/disjunction', [hypothesis_rules/2]).
:- use_module('../hypotheses/wellformed').
:- use_module(reading).

:- meta_predicate ranging(+, 1, -).

%!  hypothesis_pattern(+Reading, ?Given, -Pattern) is det.
%
%   Refuses attributes and constraints that the language of Reading does not have.

hypothesis_pattern(Reading, Given, Pattern) :-
    (   Given == nothing
    ->  Pattern = exactly(nothing)
    ;   nonvar(Given),
        Given = rules(Rules)
    ->  rules_pattern(Reading, Rules, Pattern)
    ;   named_items("A hypothesis other than `nothing`", Given, Stated, Others),
        maplist(checked_item(Reading), Stated, Indices, Named),
        (   ground(Named-Others)
        ->  pairs_keys_values(Indexed, Indices, Named),
            keysort(Indexed, Sorted),
            pairs_values(Sorted, InOrder),
            exclude(is_unconstrained, InOrder, Hypothesis),
            Pattern = exactly(Hypothesis)
        ;   Pattern = like(Named, Others)
        )
    ).

rules_pattern(Reading, Rules, Pattern) :-
    rule_patterns(Rules, Reading, Patterns, Others),
    (   Others == [],
        maplist(exact_rule, Patterns, Found)
    ->  sort(Found, Set),
        hypothesis_rules(Hypothesis, Set),
        Pattern = exactly(Hypothesis)
    ;   Pattern = rules(Patterns, Others)
    ).

rule_patterns(Rules, Reading, Patterns, Others) :-
    (   ( var(Rules) ; Rules == [] )
    ->  Patterns = [], Others = Rules
    ;   Rules = [Rule|Later],
        ( var(Rule) ; Rule = [] ; Rule = [_|_] )
    ->  hypothesis_pattern(Reading, Rule, Pattern),
        Patterns = [Pattern|More],
        rule_patterns(Later, Reading, More, Others)
    ;   refuse("A set of rules is rules(Lists), as in rules([[sky=sunny], [wind=calm]]), \c
                but here is ~W.", [Rules, [quoted(true), max_depth(8)]])
    ).

exact_rule(exactly(Rule), Rule).

is_unconstrained(_=Constraint) :-
    Constraint == (?).

% conditions.pl describes the conditions of a tree's paths.
checked_item(Reading, Name=Given, Index, Name=Condition) :-
    reading_attribute(Reading, Name, Index, Kind),
    Field = (Name=Kind),
    (   \+ ground(Given),
        subsumes_term(range(_, _), Given)
    ->  Given = range(Low, High),
        checked_end(Field, Low, range(Low, ?), range(Lower, _), Lower),
        checked_end(Field, High, range(?, High), range(_, Upper), Upper),
        Condition = range(Lower, Upper)
    ;   ( \+ ground(Given) ; Given == missing([]) )
    ->  Condition = Given
    ;   Given = or_missing(Stated)
    ->  checked_constraint(Field, Stated, Constraint),
        ( Constraint == ? -> Condition = ? ; Condition = or_missing(Constraint) )
    ;   checked_constraint(Field, Given, Condition)
    ).

% One end of a partly bound range is spelled as in a whole range: `lt(3)` is `lt(3.0)`, or `le(2)`.
checked_end(Field, Given, Alone, Range, End) :-
    (   ground(Given)
    ->  checked_constraint(Field, Alone, Checked),
        ( Checked = Range -> true ; End = (?) )
    ;   End = Given
    ).

%!  pattern_matches(?Pattern, +Hypothesis) is nondet.

pattern_matches(exactly(Given), Hypothesis) :-
    (   is_list(Given), is_list(Hypothesis)
    ->  msort(Given, Sorted),
        msort(Hypothesis, Sorted)
    ;   Given == Hypothesis
    ).
pattern_matches(like(Named, Others), Hypothesis) :-
    foldl(without_item, Named, Hypothesis, Others0),
    Others = Others0.
pattern_matches(rules(Patterns, Others), rules(Rules)) :-
    foldl(without_rule, Patterns, Rules, Others0),
    Others = Others0.

without_rule(Pattern, Rules, Rest) :-
    select(Rule, Rules, Rest),
    pattern_matches(Pattern, Rule).

without_item(Name=Constraint, Items, Rest) :-
    (   Constraint == ?
    ->  is_list(Items),
        \+ memberchk(Name=_, Items),
        Rest = Items
    ;   select(Name=Constraint, Items, Rest)
    ).

%!  ranging(+Pattern, :Members, -Hypothesis) is nondet.
%
%   Hypothesis is the ground one that Pattern states, or else a match among those that
%   call(Members, Hypothesis) gives.

ranging(Pattern, Members, Hypothesis) :-
    (   Pattern = exactly(Given)
    ->  Hypothesis = Given
    ;   call(Members, Hypothesis),
        pattern_matches(Pattern, Hypothesis)
    ).

%!  pattern_filter(+Reading, +Pattern, -Filter) is semidet.
%
%   Every conjunction that matches Pattern passes Filter, which is as in general/filter.pl. Fails
%   if no hypothesis of a space can match: only the path of a tree may constrain an attribute twice,
%   or ask for a missing value.

pattern_filter(Reading, Pattern, Filter) :-
    (   Pattern = like(Named, Others)
    ->  true
    ;   Pattern = exactly(Named),
        is_list(Named)
    ->  Others = []
    ;   Named = []
    ),
    maplist(demand(Reading), Named, Demands),
    exclude(is_unconstrained, Named, Constrained),
    sort(1, @<, Constrained, Distinct),
    length(Constrained, Count),
    length(Distinct, Count),
    (   Others == []
    ->  Reading = reading(_, Sources, _, _),
        findall(free(Index),
                ( nth0(Index, Sources, (Name=_)-_), \+ memberchk(Name=_, Named) ),
                Limits)
    ;   is_list(Others)
    ->  length(Others, More),
        Most is Count + More,
        Limits = [at_most(Most)]
    ;   Limits = []
    ),
    append(Demands, Limits, Filter).

demand(Reading, Name=Constraint, Demand) :-
    reading_attribute(Reading, Name, Index, _),
    (   var(Constraint)
    ->  Demand = constrained(Index)
    ;   Constraint == ?
    ->  Demand = free(Index)
    ;   \+ member(Constraint, [missing(_), or_missing(_)]),
        Demand = matching(Index, Constraint)
    ).
