:- module(vs_members,
          [ space_member/2,             % +Space, -Hypothesis
            space_holds/2,              % +Space, +Hypothesis
            space_sample/5              % +Space, +Count, +Seed, +Steps, -Hypotheses
          ]).

/** <module> The hypotheses between S and G: all of them, a given one, or some at random */

:- use_module(library(apply), [foldl/5, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/product').
:- use_module('../protocol/kind').
:- use_module('../space/space', [excluded_by/4]).
:- use_module(count).
:- use_module(levels).
:- use_module(sampling).
:- use_module('../budgets').
:- use_module('../space/options').
:- use_module(viable).

%!  space_member(+Space, -Hypothesis) is nondet.
%
%   Each hypothesis comes once, the most specific early. Throws if there are
%   infinitely many.

space_member(Space, Hypothesis) :-
    finite_domains(Space, "listed", Domains),
    (   Space = space(_, waiting, _, _),
        Hypothesis = nothing
    ;   space_levels(Space, Domains, Levels, State),
        space_kinds(Space, Kinds),
        new_search(Search),
        picks(Levels, State, Kinds, Search, Picks),
        found_member(Search),
        picks_hypothesis(Space, Picks, Hypothesis)
    ).

finite_domains(Space, Done, Domains) :-
    unlimited_budget(Budget),
    space_domains(Space, census, Budget, Domains),
    (   domains_infinite(Space, Domains, Budget)
    ->  refuse("The space is infinite, since the end of a range can lie in infinitely many \c
                places, so its hypotheses cannot be ~s. S and G still bound it. For a finite \c
                space, declare ranges with ends, as in integer 0..10.", [Done])
    ;   true
    ).

picks([], _, _, _, []).
picks([Level|Levels0], State0, Kinds, Search, [Index-Constraint|Picks]) :-
    arg(1, Level, Index),
    attribute_moves([Level|Levels0], Index, State0, Search, Options, Levels, State),
    options_constraint(Kinds, Index, each, Options, Constraint),
    picks(Levels, State, Kinds, Search, Picks).

attribute_moves(Levels0, Index, State0, Search, Options, Levels, State) :-
    (   Levels0 = [Level|Levels1],
        Level = level(Index, _, _, _, Free)
    ->  Options = [Option|Later],
        real_move(Level, State0, Option, State1),
        ( Free == coupled -> viable(Levels1, State1, Search) ; true ),
        attribute_moves(Levels1, Index, State1, Search, Later, Levels, State)
    ;   Options = [], Levels = Levels0, State = State0
    ).

%!  space_holds(+Space, +Hypothesis) is semidet.

space_holds(Space, Hypothesis) :-
    Space = space(Language, Stage, goal(All, MayCover, MayMiss), Parts),
    (   Hypothesis == nothing
    ->  Stage == waiting
    ;   language_allows(Language, Hypothesis),
        language_fields(Language, Fields),
        product_constraints(Fields, Hypothesis, Constraints),
        foldl(add_errors, Parts, Constraints, All-0, Covered-Lost),
        popcount(Covered) =< MayCover,
        popcount(Lost) =< MayMiss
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

%!  space_sample(+Space, +Count, +Seed, +Steps, -Hypotheses) is det.
%
%   Hypotheses are Count independent, uniform draws from a space that has not
%   collapsed, or `uncounted`. If the Steps cannot count the space, they are drawn as
%   if there were no negatives, and those that the space holds are kept.

space_sample(Space, Count, Seed, Steps, Hypotheses) :-
    finite_domains(Space, "drawn with equal chances", Domains),
    length(Drawn, Count),
    seeded(Seed, or_uncounted(sample(Space, Domains, Steps, Drawn, Hypotheses), Hypotheses)).

% Both ways get a short try first, since the spaces that are hardest to count
% often reject few draws.
sample(Space, Domains, Steps, Drawn, Drawn) :-
    Short is Steps // 50,
    catch(sample_within(Space, Domains, Short, Drawn),
          out_of_steps,
          sample_within(Space, Domains, Steps, Drawn)).

sample_within(Space, Domains, Steps, Drawn) :-
    budget(Steps, Budget),
    catch(with_sampler(Space, Domains, Budget, Sampler, maplist(draw(Sampler), Drawn)),
          out_of_steps,
          sample_by_rejection(Space, Domains, Steps, Drawn)).

sample_by_rejection(Space, Domains, Steps, Drawn) :-
    Space = space(Language, Stage, goal(All, _, MayMiss), Parts),
    budget(Steps, Budget),
    length(Parts, Attributes),
    step_price(All, Price),
    Cost is 100 * Attributes * Price,
    with_sampler(space(Language, Stage, goal(0, 0, MayMiss), Parts), Domains, Budget, Sampler,
                 maplist(draw_held(Space, Sampler, Steps, Cost), Drawn)).

% Each hypothesis may take all the Steps, at Cost for a try.
draw_held(Space, Sampler, Steps, Cost, Hypothesis) :-
    budget(Steps, Budget),
    repeat,
    charge(Budget, Cost),
    draw(Sampler, Hypothesis),
    space_holds(Space, Hypothesis),
    !.
