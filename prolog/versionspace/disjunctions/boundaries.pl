:- module(vs_disjunction_boundaries,
          [ least_disjunction/3,        % +Space, +Budget, -Hypothesis
            greatest_disjunction/3,     % +Space, +Budget, -Hypothesis
            has_endless_boundary/3      % +Boundary, +Space, +Budget
          ]).

/** <module> S and G where a hypothesis is a set of rules

Both come from the partings of blocks.pl. A member of S takes a rule from the S of each block, and
a member of G one from the G of each block. The searches throw `out_of_steps` once Budget is spent.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(solution_sequences), [call_nth/2, distinct/2, limit/2]).
:- use_module('../budgets').
:- use_module('../hypotheses/disjunction').
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module('../space/general').
:- use_module('../space/specific').
:- use_module('../space/status').
:- use_module(blocks).
:- use_module(columns).
:- use_module(space).

% What it costs to take one rule from a block, or to find that a set has come before.
rule_steps(100).

%!  least_disjunction(+Space, +Budget, -Hypothesis) is nondet.
%
%   Hypothesis is a member of S. Each of its rules has _private_ positives, which no other of its
%   rules fits. And no rule could give way to narrower ones that fit those positives, where it may
%   be split into as many as the limit leaves room for.

least_disjunction(Space, Budget, Hypothesis) :-
    most_rules(Space, Most),
    distinct(Rules, rules_of_blocks(specific, Space, Budget, Rules)),
    maplist(rule_positives(Space), Rules, Masks),
    private_positives(Masks, Private),
    length(Rules, Count),
    Room is Most - Count + 1,
    \+ ( pairs_keys_values(Pairs, Rules, Private),
         member(Rule-Own, Pairs),
         parting(Space, Own, bounds(Room, narrower_than(Rule), Room), Budget, _)
       ),
    hypothesis_rules(Hypothesis, Rules).

:- public narrower_than/4.

narrower_than(Rule, Block, _, 1-Narrower) :-
    Block = space(Language, _, _, _),
    specific(Block, Narrower),
    Narrower \== Rule,
    hypothesis_more_general(Language, Rule, Narrower),
    !.

:- meta_predicate rules_of_blocks(2, +, +, -).

rules_of_blocks(Boundary, Space, Budget, Rules) :-
    most_rules(Space, Most),
    fitting_parting(Space, Most, Budget, Blocks),
    maplist(block_space, Blocks, Spaces),
    maplist(charged_rule(Boundary, Budget), Spaces, Found),
    sort(Found, Rules).

:- meta_predicate charged_rule(2, +, +, -).

charged_rule(Boundary, Budget, From, Rule) :-
    call(Boundary, From, Rule),
    rule_steps(Steps),
    charge(Budget, Steps).

%!  greatest_disjunction(+Space, +Budget, -Hypothesis) is nondet.
%
%   Hypothesis is a member of G. Its rules are maximal among those that cover no negative, and it
%   has as many as the limit allows, even if fewer cover the positives.

greatest_disjunction(Space, Budget, Hypothesis) :-
    distinct(Rules, ( distinct(Needed, rules_of_blocks(general, Space, Budget, Needed)),
                      filled(Space, Budget, Needed, Rules)
                    )),
    Space = disjunctions(Blank, _, _),
    \+ ( Rules == [], new_member(Blank, _) ),
    hypothesis_rules(Hypothesis, Rules).

filled(Space, Budget, Needed, Rules) :-
    most_rules(Space, Most),
    length(Needed, Count),
    Room is Most - Count,
    (   Room =:= 0
    ->  Rules = Needed
    ;   Space = disjunctions(Blank, _, _),
        charged(Budget, general_index(Blank, [], Index)),
        Further = charged_rule(further_rule(Needed), Budget, Index),
        once(findnsols(Room, Rule, call(Further, Rule), First)),
        (   length(First, Room)
        ->  combination(Room, Further, inf, Added)
        ;   Added = First
        ),
        append(Added, Needed, All),
        sort(All, Rules)
    ).

:- public further_rule/3.

further_rule(Needed, Index, Rule) :-
    index_member(Index, Rule),
    \+ memberchk(Rule, Needed).

% Chosen has Count of the first Within solutions of Goal. They are too many to store, so each
% further one is taken from those before the last.
combination(Count, Goal, Within, Chosen) :-
    (   Count =:= 0
    ->  Chosen = []
    ;   Chosen = [Last|Earlier],
        call_nth(limit(Within, call(Goal, Last)), Place),
        Place >= Count,
        Fewer is Count - 1,
        Before is Place - 1,
        combination(Fewer, Goal, Before, Earlier)
    ).

%!  has_endless_boundary(+Boundary, +Space, +Budget) is semidet.
%
%   Boundary, `specific` or `general`, has endlessly many members over values that no example shows.
%   Such a value takes a rule to spare, or one whose positives all lack a value.

has_endless_boundary(general, disjunctions(Blank, _, _), _) :-
    is_endless_by_sets(Blank),
    !.
has_endless_boundary(general, Space, Budget) :-
    Space = disjunctions(Blank, _, _),
    is_endless(general, Blank),
    most_rules(Space, Most),
    Fewer is Most - 1,
    fitting_parting(Space, Fewer, Budget, _),
    !.
has_endless_boundary(Boundary, Space, Budget) :-
    Space = disjunctions(Blank, _, Columns),
    once(new_member(Blank, _)),
    once(( member(columns(Cells, _), Columns), member(Value-_, Cells), has_gap(Value) )),
    most_rules(Space, Most),
    fitting_parting(Space, Most, Budget, Blocks),
    maplist(block_positives, Blocks, Masks),
    private_positives(Masks, Private),
    \+ memberchk(0, Private),
    member(Block, Blocks),
    block_space(Block, Rules),
    is_endless(Boundary, Rules),
    !.
