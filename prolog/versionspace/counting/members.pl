:- module(vs_members,
          [ space_member/2,             % +Space, -Hypothesis
            space_holds/2,              % +Space, +Hypothesis
            space_sample/5              % +Space, +Count, +Seed, +Budget, -Hypotheses
          ]).

/** <module> The hypotheses between S and G: all of them, a given one, or some at random */

:- use_module(library(apply), [foldl/5, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/product').
:- use_module('../protocol/kind').
:- use_module('../space/space', [excluded_by/4]).
:- use_module(draws).
:- use_module(offer).
:- use_module(plans).
:- use_module(slots).
:- use_module(steps).

%!  space_member(+Space, -Hypothesis) is nondet.
%
%   Each hypothesis comes once, the most specific early. Throws if there are
%   infinitely many.

space_member(Space, Hypothesis) :-
    finite_offers(Space, "listed", Task, Offers),
    (   Task = task(_, waiting, _, _),
        Hypothesis = nothing
    ;   task_plan(Task, Offers, Slots, State),
        task_kinds(Task, Kinds),
        trie_new(Memo),
        picks(Slots, State, Kinds, Memo, Picks),
        picks_hypothesis(Task, Picks, Hypothesis)
    ).

finite_offers(Space, Done, Task, Offers) :-
    space_task(Space, Task),
    bottomless(Purse),
    task_offers(Task, census, Purse, Offers),
    (   offers_infinite(Task, Offers, Purse)
    ->  refuse("The space is infinite, since the end of a range can lie in infinitely many \c
                places, so its hypotheses cannot be ~s. S and G still bound it. For a finite \c
                space, declare ranges with ends, as in integer 0..10.", [Done])
    ;   true
    ).

picks([], _, _, _, []).
picks([Slot|Slots0], State0, Kinds, Memo, [Index-Constraint|Picks]) :-
    arg(1, Slot, Index),
    attribute_moves([Slot|Slots0], Index, State0, Memo, Options, Slots, State),
    options_constraint(Kinds, Index, each, Options, Constraint),
    picks(Slots, State, Kinds, Memo, Picks).

attribute_moves(Slots0, Index, State0, Memo, Options, Slots, State) :-
    (   Slots0 = [Slot|Slots1],
        Slot = slot(Index, _, _, _, Free)
    ->  Options = [Option|Later],
        real_move(Slot, State0, Option, State1),
        ( Free == coupled -> viable(Slots1, State1, Memo) ; true ),
        attribute_moves(Slots1, Index, State1, Memo, Later, Slots, State)
    ;   Options = [], Slots = Slots0, State = State0
    ).

%!  space_holds(+Space, +Hypothesis) is semidet.

space_holds(Space, Hypothesis) :-
    space_task(Space, task(Language, Stage, goal(All, Slack, Spare), Parts)),
    (   Hypothesis == nothing
    ->  Stage == waiting
    ;   language_allows(Language, Hypothesis),
        language_fields(Language, Fields),
        product_constraints(Fields, Hypothesis, Constraints),
        foldl(add_errors, Parts, Constraints, All-0, Covered-Lost),
        popcount(Covered) =< Slack,
        popcount(Lost) =< Spare
    ).

add_errors(part(_, _, Kind, Choices, Column)-Positives, Constraint, Covered0-Lost0, Covered-Lost) :-
    (   Choices == []
    ->  true
    ;   once(( member(Floor-_, Choices), kind_more_general(Kind, Constraint, Floor) ))
    ),
    excluded_by(Kind, Column, Constraint, Excluded),
    unfitted(Kind, Positives, Constraint, Missed),
    Covered is Covered0 /\ \Excluded,
    Lost is Lost0 \/ Missed.

%!  space_sample(+Space, +Count, +Seed, +Budget, -Hypotheses) is det.
%
%   Hypotheses are Count independent, uniform draws from a space that has not
%   collapsed, or `uncounted`. If Budget cannot count the space, they are drawn as
%   if there were no negatives, and those that the space holds are kept.

space_sample(Space, Count, Seed, Budget, Hypotheses) :-
    finite_offers(Space, "drawn with equal chances", Task, Offers),
    length(Drawn, Count),
    seeded(Seed, or_uncounted(sample(Space, Task, Offers, Budget, Drawn, Hypotheses), Hypotheses)).

% Both ways get a short try first, since the spaces that are hardest to count
% often reject few draws.
sample(Space, Task, Offers, Budget, Drawn, Drawn) :-
    Short is Budget // 50,
    catch(sample_within(Space, Task, Offers, Short, Drawn),
          out_of_steps,
          sample_within(Space, Task, Offers, Budget, Drawn)).

sample_within(Space, Task, Offers, Budget, Drawn) :-
    purse(Budget, Purse),
    catch(with_urn(Task, Offers, Purse, Urn, maplist(draw(Urn), Drawn)),
          out_of_steps,
          sample_by_rejection(Space, Task, Offers, Budget, Drawn)).

sample_by_rejection(Space, task(Language, Stage, goal(All, _, Spare), Parts), Offers, Budget, Drawn) :-
    purse(Budget, Purse),
    length(Parts, Attributes),
    step_price(All, Price),
    Steps is 100 * Attributes * Price,
    with_urn(task(Language, Stage, goal(0, 0, Spare), Parts), Offers, Purse, Urn,
             maplist(draw_held(Space, Urn, Budget, Steps), Drawn)).

draw_held(Space, Urn, Budget, Steps, Hypothesis) :-
    purse(Budget, Purse),
    repeat,
    pay(Purse, Steps),
    draw(Urn, Hypothesis),
    space_holds(Space, Hypothesis),
    !.
