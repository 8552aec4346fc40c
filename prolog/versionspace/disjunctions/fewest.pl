:- module(vs_fewest,
          [ fewest_rules/5,             % +Space, +Least, +Most, +Steps, -Answer
            simplest_disjunction/3,     % +Space, +Budget, -Hypothesis
            fewer_conditions/5          % +Space, +MostRules, +Conditions, +Steps, -Answer
          ]).

/** <module> The smallest sets of rules that fit */

:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [sum_list/2]).
:- use_module('../counting/members', [space_holds/2]).
:- use_module('../counting/simplest').
:- use_module('../budgets').
:- use_module('../space/specific').
:- use_module('../space/status').
:- use_module(blocks).
:- use_module(space).

%!  fewest_rules(+Space, +Least, +Most, +Steps, -Answer) is det.
%
%   Answer is `[Count, Hypothesis, Left]`. Count is the lowest number from Least to Most such that
%   so many rules fit, as those of Hypothesis do. It is `none` if there is no such number, and
%   `uncounted` if Steps were not enough to tell. Left are the steps that were not needed.

fewest_rules(Space, Least, Most, Steps, [Count, Hypothesis, Left]) :-
    budget(Steps, Budget),
    or_uncounted(first_count(Space, Least, Most, Budget, Count, Hypothesis), Count),
    ( var(Hypothesis) -> Hypothesis = nothing ; true ),
    steps_left(Budget, Left).

first_count(Space, Least, Most, Budget, Count, Hypothesis) :-
    (   between(Least, Most, Count),
        fitting_parting(Space, Count, Budget, Blocks),
        maplist(block_space, Blocks, Spaces),
        maplist(some_member, Spaces, Rules)
    ->  space_disjunction(Space, Rules, Hypothesis)
    ;   Count = none
    ).

%!  simplest_disjunction(+Space, +Budget, -Hypothesis) is det.
%
%   Hypothesis is a member of Space with the fewest conditions.

simplest_disjunction(Space, Budget, Hypothesis) :-
    most_rules(Space, Most),
    descent(Space, Most, 1 000 000, Budget, none, [Hypothesis, Proved]),
    ( Proved == true -> true ; throw(out_of_steps) ).

%!  fewer_conditions(+Space, +MostRules, +Conditions, +Steps, -Answer) is det.
%
%   Answer is `[Hypothesis, Proved]`, for the simplest set of up to MostRules rules that fits with
%   fewer than Conditions. Hypothesis is `none` if none was found, and Proved is `false` if Steps
%   ran out. The language's own limit on rules plays no part.
%
%   This is branch and bound. A block costs the conditions of its simplest rule, and each set that
%   is found lowers the bound.

fewer_conditions(Space, MostRules, Conditions, Steps, Answer) :-
    budget(Steps, Budget),
    Most is Conditions - 1,
    descent(Space, MostRules, Most, Budget, none, Answer).

descent(Space, MostRules, Most, Budget, Best, Answer) :-
    or_uncounted(cheap_set(Space, MostRules, Most, Budget, Found), Found),
    (   Found = Hypothesis-Size
    ->  Fewer is Size - 1,
        descent(Space, MostRules, Fewer, Budget, Hypothesis, Answer)
    ;   Found == none
    ->  Answer = [Best, true]
    ;   Answer = [Best, false]
    ).

cheap_set(Space, MostRules, Most, Budget, Found) :-
    Space = disjunctions(_, All, _),
    (   Most >= 0,
        parting(Space, All, bounds(MostRules, simplest_rule(Budget), Most), Budget, Blocks)
    ->  maplist(block_price, Blocks, Sizes, Rules),
        sum_list(Sizes, Size),
        space_disjunction(Space, Rules, Hypothesis),
        Found = Hypothesis-Size
    ;   Found = none
    ).

:- public simplest_rule/4.

% A rule that was simplest for fewer positives, and still fits, is still simplest.
simplest_rule(Budget, Block, Before, Priced) :-
    Before = _-Earlier,
    (   space_holds(Block, Earlier)
    ->  Priced = Before
    ;   \+ collapsed(Block),
        steps_left(Budget, Steps),
        budget(Steps, Own),
        simplest(Block, Own, Rule, Size),
        Priced = Size-Rule
    ).
