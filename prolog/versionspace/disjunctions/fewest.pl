:- module(vs_fewest,
          [ fewest_rules/5,             % +Space, +Least, +Most, +Steps, -Answer
            fewest_conditions/5         % +Space, +MostRules, +MostConditions, +Steps, -Answer
          ]).

/** <module> The smallest sets of rules that fit, whatever the language's own limit on rules */

:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [sum_list/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../counting/simplest').
:- use_module('../counting/steps').
:- use_module('../hypotheses/disjunction').
:- use_module('../hypotheses/language').
:- use_module('../memo').
:- use_module('../space/specific').
:- use_module('../space/status').
:- use_module(blocks).
:- use_module(space).

%!  fewest_rules(+Space, +Least, +Most, +Steps, -Answer) is det.
%
%   Answer is `[Count, Rules, Left]`, where Count is the lowest number from Least to Most such that
%   so many Rules fit. Count is `none` if there is no such number, and `uncounted` if Steps were
%   not enough to tell. Left are the steps that were not needed.

fewest_rules(Space, Least, Most, Steps, [Count, Rules, Left]) :-
    budget(Steps, Budget),
    or_uncounted(first_count(Space, Least, Most, Budget, Count, Rules), Count),
    ( var(Rules) -> Rules = [] ; true ),
    steps_left(Budget, Left).

first_count(Space, Least, Most, Budget, Count, Rules) :-
    (   between(Least, Most, Count),
        fitting_parting(Space, Count, Budget, Blocks),
        maplist(block_space, Blocks, Spaces),
        maplist(some_member, Spaces, Rules)
    ->  true
    ;   Count = none
    ).

%!  fewest_conditions(+Space, +MostRules, +MostConditions, +Steps, -Answer) is det.
%
%   Answer is `[Hypothesis, Proved]`, for the set of rules with the fewest conditions that fits
%   within both bounds. Hypothesis is `none` if none was found. Proved is `false` if Steps ran out.
%
%   A block costs the conditions of its simplest rule. Each set found lowers the bound.

fewest_conditions(Space, MostRules, MostConditions, Steps, Answer) :-
    budget(Steps, Budget),
    trie_new(Memo),
    descent(Space, simplest_rule(Budget, Memo), MostRules, MostConditions, Budget, none, Answer).

descent(Space, Simplest, MostRules, Most, Budget, Best, Answer) :-
    or_uncounted(cheap_set(Space, Simplest, MostRules, Most, Budget, Found), Found),
    (   Found = Hypothesis-Size
    ->  Fewer is Size - 1,
        descent(Space, Simplest, MostRules, Fewer, Budget, Hypothesis, Answer)
    ;   Found == none
    ->  Answer = [Best, true]
    ;   Answer = [Best, false]
    ).

cheap_set(Space, Simplest, MostRules, Most, Budget, Found) :-
    Space = disjunctions(task(Language, _, _, _), All, _),
    (   Most >= 0,
        parting(Space, All, bounds(MostRules, price(Simplest), Most), Budget, Blocks)
    ->  maplist(block_space, Blocks, Spaces),
        maplist(Simplest, Spaces, Rules, Sizes),
        sum_list(Sizes, Size),
        language_fields(Language, Fields),
        rules_disjunction(Fields, Rules, Hypothesis),
        Found = Hypothesis-Size
    ;   Found = none
    ).

:- public price/3, simplest_rule/5.

price(Simplest, Block, Size) :-
    \+ collapsed(Block),
    call(Simplest, Block, _, Size).

simplest_rule(Budget, Memo, Block, Rule, Size) :-
    Block = task(_, _, _, Parts),
    maplist(part_floor, Parts, Floors),
    memoized(Memo, Floors, Rule-Size, simplest(Block, Budget, Rule, Size)).

part_floor(part(_, _, _, Choices, _)-_, Floor) :-
    pairs_keys(Choices, Floor).
