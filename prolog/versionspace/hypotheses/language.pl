:- module(vs_language,
          [ prepared_language/2,        % +Statement, -Language
            language_fields/2,          % +Language, -Fields
            language_bias/2,            % +Language, -Bias
            language_rules/2,           % +Language, -Most
            language_kind/3,            % +Language, +Index, -Kind
            language_name/3,            % +Language, +Index, -Name
            language_allows/2,          % +Language, +Hypothesis
            hypothesis_covers/3,        % +Language, +Hypothesis, +Values
            hypothesis_fits/3,          % +Language, +Hypothesis, +Values
            hypothesis_more_general/3,  % +Language, +General, +Specific
            generalizations/4,          % +Language, +Hypothesis, +Values, -Wider
            rule_generalization/4,      % +Language, +Rule, +Values, -Wider
            specializations/5,          % +Language, +General, +Specific, +Values, -Narrower
            is_disjunction/2            % +Language, +Hypothesis
          ]).

/** <module> Hypothesis languages: a product of kinds under a bias

A language is stated as `language(Attributes, Bias)`, where an attribute is
`Name=Kind`. A hypothesis is a conjunction, as in product.pl, or `nothing`, which
covers no instance. An instance is the list of its values.

If Bias has `rules(Most)`, a hypothesis is a set of such conjunctions, as in disjunction.pl.
*/

:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, nth0/3, selectchk/3]).
:- use_module('../arrays').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module(bias).
:- use_module(disjunction).
:- use_module(product).
:- autoload(narrowing, [narrowings/5]).
:- autoload(disjunction_steps, [narrower_disjunctions/6, wider_disjunctions/4]).

%!  prepared_language(+Statement, -Language) is det.

prepared_language(language(Attributes, Limits), language(Fields, Indexed, Bias, Most)) :-
    prepared_fields(Attributes, Fields),
    maplist(arg(1), Fields, Names),
    list_array(Fields, Indexed),
    ( selectchk(rules(Most), Limits, OfRule) -> true ; Most = 1, OfRule = Limits ),
    prepared_bias(OfRule, Names, Bias).

%!  language_fields(+Language, -Fields) is det.
%!  language_bias(+Language, -Bias) is det.
%!  language_rules(+Language, -Most) is det.
%
%   Bias holds for each rule, and a hypothesis has up to Most rules.

language_fields(language(Fields, _, _, _), Fields).

language_bias(language(_, _, Bias, _), Bias).

language_rules(language(_, _, _, Most), Most).

%!  is_disjunction(+Language, +Hypothesis) is semidet.
%
%   Hypothesis is a set of rules, as `nothing` is in a language that allows several.

is_disjunction(language(_, _, _, Most), Hypothesis) :-
    Most > 1,
    \+ is_list(Hypothesis).

%!  language_kind(+Language, +Index, -Kind) is det.
%!  language_name(+Language, +Index, -Name) is det.
%
%   Attributes are indexed from 0.

language_kind(Language, Index, Kind) :-
    field(Language, Index, _=Kind).

language_name(Language, Index, Name) :-
    field(Language, Index, Name=_).

field(language(_, Indexed, _, _), Index, Field) :-
    array_item(Indexed, Index, Field).

%!  language_allows(+Language, +Hypothesis) is semidet.
%
%   Hypothesis has few enough rules, and the bias lets each constrain the attributes that it does.

language_allows(language(Fields, _, Bias, Most), Hypothesis) :-
    hypothesis_rules(Hypothesis, Rules),
    length(Rules, Count),
    Count =< Most,
    (   Bias == none
    ->  true
    ;   forall(member(Rule, Rules), rule_allowed(Fields, Bias, Rule))
    ).

rule_allowed(Fields, Bias, Rule) :-
    product_constraints(Fields, Rule, Constraints),
    constrained(Constraints, Used),
    bias_allows(Bias, Used).

constrained(Constraints, Used) :-
    findall(Index, ( nth0(Index, Constraints, Constraint), Constraint \== ? ), Indices),
    mask_of(Indices, Used).

%!  hypothesis_covers(+Language, +Hypothesis, +Values) is semidet.
%
%   Hypothesis covers the instance, whatever its missing values are.

hypothesis_covers(language(Fields, _, _, _), Hypothesis, Values) :-
    hypothesis_rules(Hypothesis, Rules),
    member(Rule, Rules),
    product_covers(Fields, Rule, Values),
    !.

%!  hypothesis_fits(+Language, +Hypothesis, +Values) is semidet.
%
%   Hypothesis covers the instance for some choice of its missing values.

hypothesis_fits(language(Fields, _, _, _), Hypothesis, Values) :-
    hypothesis_rules(Hypothesis, Rules),
    member(Rule, Rules),
    product_constraints(Fields, Rule, Constraints),
    maplist(fits, Fields, Constraints, Values),
    !.

fits(_=Kind, Constraint, Value) :-
    kind_fits(Kind, Constraint, Value).

%!  hypothesis_more_general(+Language, +General, +Specific) is semidet.
%
%   General is Specific or stands above it.

hypothesis_more_general(language(Fields, _, _, _), General, Specific) :-
    hypothesis_rules(General, Above),
    hypothesis_rules(Specific, Below),
    rules_more_general(Fields, Above, Below).

%!  generalizations(+Language, +Hypothesis, +Values, -Wider) is det.
%!  rule_generalization(+Language, +Rule, +Values, -Wider) is multi.
%
%   Wider are the minimal hypotheses at or above Hypothesis that fit Values. For a single Rule,
%   which may be `nothing`, they come one at a time.

generalizations(Language, Hypothesis, Values, Wider) :-
    (   is_disjunction(Language, Hypothesis)
    ->  wider_disjunctions(Language, Hypothesis, Values, Wider)
    ;   findall(Rule, rule_generalization(Language, Hypothesis, Values, Rule), Found),
        sort(Found, Wider)
    ).

rule_generalization(language(Fields, _, Bias, _), Rule, Values, Wider) :-
    (   Rule == nothing
    ->  product_most_specific(Fields, Values, Conjunction)
    ;   product_generalize(Fields, Rule, Values, Conjunction)
    ),
    allowed_part(Bias, Fields, Conjunction, Wider).

allowed_part(none, _, Conjunction, Conjunction).
allowed_part(bias(Cap, Rivals), Fields, Conjunction, Part) :-
    product_constraints(Fields, Conjunction, Constraints),
    constrained(Constraints, Optional),
    bias_fullest(bias(Cap, Rivals), 0, Optional, Kept),
    findall(Constraint,
            ( nth0(Index, Constraints, Asked),
              ( getbit(Kept, Index) =:= 1 -> Constraint = Asked ; Constraint = ? )
            ),
            Remaining),
    product_constraints(Fields, Part, Remaining).

%!  specializations(+Language, +General, +Specific, +Values, -Narrower) is det.
%
%   Narrower are the maximal hypotheses from Specific up to General that do not
%   cover Values. Specific is at or below General, and is not `nothing`.

specializations(Language, General, Specific, Values, Narrower) :-
    (   is_disjunction(Language, General)
    ->  Narrow = narrower_rules(Language, Specific, Values),
        narrower_disjunctions(Language, General, Narrow, Specific, Values, Narrower)
    ;   language_fields(Language, Fields),
        findall(Hypothesis,
                ( product_specialize(Fields, General, Specific, Values, Hypothesis),
                  language_allows(Language, Hypothesis)
                ),
                Narrower)
    ).

:- public narrower_rules/5.

% A set may have rules that are above no rule of Specific, so those without a lower limit count too.
narrower_rules(Language, Specific, Values, Rule, Narrower) :-
    narrowings(Language, Rule, Values, [], Free),
    hypothesis_rules(Specific, Lowest),
    findall(Each,
            ( member(Low, Lowest),
              hypothesis_more_general(Language, Rule, Low),
              specializations(Language, Rule, Low, Values, Some),
              member(Each, Some)
            ),
            Narrower,
            Free).
