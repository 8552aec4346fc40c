:- module(vs_disjunctions,
          [ disjunction_answer/1        % +Goal
          ]).

/** <module> What a space of several rules answers

The predicates here have the names, arguments and meanings of those that answer for a space of
single rules, in space/ and counting/. So a caller only chooses the module. The space is the term of
disjunctions/space.pl, and disjunctions/blocks.pl has the search behind every answer.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(counting/census, []).
:- use_module(counting/votes, [each_counted/4]).
:- use_module(budgets).
:- use_module(disjunctions/columns, [rule_space/3]).
:- use_module(disjunctions/boundaries).
:- use_module(disjunctions/counting).
:- use_module(disjunctions/fewest).
:- use_module(disjunctions/space).
:- use_module(errors).
:- use_module(hypotheses/disjunction).
:- use_module(protocol/kind).
:- use_module(space/verdict, [verdict_by/4]).

:- public
    first_member/2, simplest/3, collapsed/1, status/2, status_witnesses/2, specific/2, general/2,
    is_endless/2, verdict/3, verdicts/3, fitting_member/3, excluding_member/3, space_holds/2,
    space_member/2, space_sample/5, space_size/3, size_within/3, general_size/3,
    can_widen_without_end/1, has_unseen_members/1, voters/4, voter_count/2, instance_votes/4.

% The steps that the search may take from one member of S or G to the next.
member_steps(20 000 000).

%!  disjunction_answer(+Goal) is nondet.
%
%   Calls the predicate of this module that Goal names.

disjunction_answer(Goal) :-
    call(Goal).

                 /*******************************
                 *       STATUS, S AND G        *
                 *******************************/

collapsed(Space) :-
    \+ some_disjunction(Space, _).

first_member(Space, Members) :-
    findall(Member, once(some_disjunction(Space, Member)), Members).

status(Space, Status) :-
    disjunction_status(Space, [Status, _]).

status_witnesses(Space, Answer) :-
    disjunction_status(Space, Answer).

specific(Space, Hypothesis) :-
    listed('S', least_disjunction, Space, Hypothesis).

general(Space, Hypothesis) :-
    listed('G', greatest_disjunction, Space, Hypothesis).

:- meta_predicate listed(+, 3, +, -).

listed(Name, Search, Space, Hypothesis) :-
    member_steps(Steps),
    budget(Steps, Budget),
    catch(call(Search, Space, Budget, Hypothesis),
          out_of_steps,
          refuse_as(unlisted, "The search for a further member of ~w gave up after ~D steps. \c
                               More examples, or a lower limit on rules, would leave fewer ways \c
                               to share the positives among the rules.", [Name, Steps])),
    nb_setarg(1, Budget, Steps).

% A listing that is not known to be complete counts as endless.
is_endless(Boundary, Space) :-
    member_steps(Steps),
    budget(Steps, Budget),
    catch(has_endless_boundary(Boundary, Space, Budget), out_of_steps, true).

                 /*******************************
                 *           VERDICTS           *
                 *******************************/

verdict(Space, Values, Verdict) :-
    verdicts(Space, [Values], [[Verdict|_]]).

verdicts(Space, Instances, Answers) :-
    maplist(verdict_by(fitting_member(Space), excluding_member(Space)), Instances, Answers).

fitting_member(Space0, Values, Hypothesis) :-
    with_example(positive, Values, Space0, Space),
    some_disjunction(Space, Hypothesis).

excluding_member(Space0, Values, Hypothesis) :-
    with_example(negative, Values, Space0, Space),
    some_disjunction(Space, Hypothesis).

                 /*******************************
                 *           MEMBERS            *
                 *******************************/

space_holds(Space, Hypothesis) :-
    disjunction_holds(Space, Hypothesis).

space_member(Space, Hypothesis) :-
    unlimited_budget(Budget),
    finite_pool(Space, Budget, "listed", Pool),
    pool_member(Pool, Hypothesis).

space_sample(Space, Count, Seed, Steps, Hypotheses) :-
    budget(Steps, Budget),
    finite_pool(Space, Budget, "drawn with equal chances", Pool),
    or_uncounted(pool_sample(Pool, Count, Seed, Budget, Hypotheses), Hypotheses).

simplest(Space, Steps, Hypothesis) :-
    budgeted(Steps, simplest_disjunction(Space), [Hypothesis, _]).

finite_pool(Space, Budget, Done, Pool) :-
    or_uncounted(rule_pool(Space, Budget, Pool), Pool),
    (   Pool == infinite
    ->  refuse("The space is infinite, since the end of a range can lie in infinitely many \c
                places, so its hypotheses cannot be ~s. S and G still bound it.", [Done])
    ;   Pool == uncounted
    ->  refuse("Too many different rules occur in this space for its hypotheses to be ~s. S and \c
                G still bound it. More examples, or a lower limit on rules, would leave fewer.",
               [Done])
    ;   true
    ).

                 /*******************************
                 *       COUNTS AND VOTES       *
                 *******************************/

space_size(Space, Steps, Size) :-
    size_within(Space, Steps, [Size, _]).

size_within(Space, Steps, [Size, Left]) :-
    voters(Space, [], Steps, voters(Counted, Left)),
    ( Counted = _-Found -> Size = Found ; Size = uncounted ).

general_size(Space, Steps, Size) :-
    budget(Steps, Budget),
    or_uncounted(solution_count(greatest_disjunction(Space, Budget, _), Size), Size).

has_unseen_members(Space) :-
    Space = disjunctions(Blank, _, _),
    vs_census:has_unseen_members(Blank),
    (   is_endless(specific, Space)
    ;   most_rules(Space, Most),
        Fewer is Most - 1,
        unlimited_budget(Budget),
        fitting_parting(Space, Fewer, Budget, _)
    ;   once(some_disjunction(Space, rules(Rules))),
        member(Rule, Rules),
        rule_space(Space, Rule, Above),
        vs_census:has_unseen_members(Above)
    ),
    !.

can_widen_without_end(Space) :-
    once(some_disjunction(Space, Hypothesis)),
    hypothesis_rules(Hypothesis, Rules),
    member(Rule, Rules),
    \+ is_new(Rule),
    rule_space(Space, Rule, Above),
    vs_census:can_widen_without_end(Above),
    !.

% An infinite space has no votes, so there is no use for the ends of its ranges.
voters(Space, _, Steps, voters(Counted, Left)) :-
    budgeted(Steps, counted_pool(Space), [Counted, Left]).

counted_pool(Space, Budget, Pool-Size) :-
    rule_pool(Space, Budget, Pool),
    pool_size(Pool, Budget, Size).

voter_count(voters(Counted, Left), [Total, Left]) :-
    ( Counted = _-Size, integer(Size) -> Total = Size ; Total = uncounted ).

instance_votes(voters(Pool-Size, _), Rows, Steps, Answer) :-
    each_counted(pool_votes(Pool, Size), Rows, Steps, Answer).
