:- module(vs_independent_rules,
          [ independent_rules/3,        % +Space, +Budget, -Factors
            factors_size/2,             % +Factors, -Size
            factors_votes/4,            % +Factors, +Budget, +Values, -Votes
            factors_member/2,           % +Factors, -Hypothesis
            factors_sample/5            % +Factors, +Count, +Seed, +Steps, -Hypotheses
          ]).

/** <module> A space of several rules that is a product of spaces of one

Suppose that S has one member, and that it takes all the rules that the limit allows. Then each
hypothesis has one rule above each rule of S, and they are chosen independently. So the sizes of
those spaces multiply, and no rule needs to be listed. A _factor_ is `factor(Space, Size, Voters)`.
*/

:- use_module(library(apply), [foldl/4, foldl/5, maplist/3, maplist/4]).
:- use_module('../arrays').
:- use_module('../counting/members').
:- use_module('../counting/sampling', [space_sample/5]).
:- use_module('../budgets').
:- use_module('../counting/votes').
:- use_module('../hypotheses/disjunction').
:- use_module(boundaries).
:- use_module(columns).
:- use_module(space).

%!  independent_rules(+Space, +Budget, -Factors) is semidet.
%
%   Fails unless Space is such a product. Throws `infinite_space` if a factor is infinite.

independent_rules(Space, Budget, Factors) :-
    most_rules(Space, Most),
    Fewer is Most - 1,
    \+ fitting_parting(Space, Fewer, Budget, _),
    once(findnsols(2, Least, least_disjunction(Space, Budget, Least), Specific)),
    Specific = [rules(Rules)],
    maplist(factor(Space, Budget), Rules, Factors).

factor(Space, Budget, Rule, factor(Above, Size, Voters)) :-
    rule_space(Space, Rule, Above),
    finite_size(Budget, Above, Size),
    steps_left(Budget, Steps),
    charged(Budget, voters(Above, [], Steps, Voters)).

factors_size(Factors, Size) :-
    foldl(times_size, Factors, 1, Size).

times_size(factor(_, Own, _), Size0, Size) :-
    Size is Size0 * Own.

%!  factors_votes(+Factors, +Budget, +Values, -Votes) is det.
%
%   A hypothesis votes for the instance unless none of its rules does, and against if all do.

factors_votes(Factors, Budget, Values, [For, Against]) :-
    foldl(times_votes(Budget, Values), Factors, 1-1, NotFor-Against),
    factors_size(Factors, Size),
    For is Size - NotFor.

times_votes(Budget, Values, factor(_, Size, Voters), NotFor0-Against0, NotFor-Against) :-
    steps_left(Budget, Steps),
    charged(Budget, instance_votes(Voters, [Values], Steps, [[[OwnFor, OwnAgainst]], _])),
    ( OwnFor == uncounted -> throw(out_of_steps) ; true ),
    NotFor is NotFor0 * (Size - OwnFor),
    Against is Against0 * OwnAgainst.

factors_member(Factors, Hypothesis) :-
    maplist(arg(1), Factors, Spaces),
    maplist(space_member, Spaces, Rules),
    rules_set(Rules, Hypothesis).

rules_set(Rules, Hypothesis) :-
    sort(Rules, Sorted),
    hypothesis_rules(Hypothesis, Sorted).

factors_sample(Factors, Count, Seed, Steps, Hypotheses) :-
    length(Factors, Width),
    First is Seed * Width,
    foldl(factor_sample(Count, Steps), Factors, Columns, First, _),
    Columns = [Shape|_],
    transposed(Shape, Columns, Draws),
    maplist(rules_set, Draws, Hypotheses).

factor_sample(Count, Steps, factor(Space, _, _), Rules, Seed, Next) :-
    Next is Seed + 1,
    space_sample(Space, Count, Seed, Steps, Rules),
    ( Rules == uncounted -> throw(out_of_steps) ; true ).
