:- module(vs_estimate,
          [ size_trials/4               % +Space, +Domains, +Steps, -Sample
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Estimating the size of a space that cannot be counted

This is Knuth's estimator for the size of a search tree. A trial builds a hypothesis by
random moves, and multiplies the weights of the moves that it could have made. A trial
that gets stuck is 0. The mean of a trial is the size of the space.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(count).
:- use_module(levels).
:- use_module(sampling).
:- use_module('../budgets').
:- use_module('../space/options').

%!  size_trials(+Space, +Domains, +Steps, -Sample) is det.
%
%   Sample is `sample(Trials, Most)`, where Most is the size if there were no negatives.
%   It is `uncounted` if Steps do not suffice to begin. The trials are seeded.

size_trials(Space, Domains, Steps, sample(Trials, Most)) :-
    Space = space(Language, Stage, goal(All, _, MayMiss), Parts),
    budget(Steps, Budget),
    domains_count(space(Language, Stage, goal(0, 0, MayMiss), Parts), Domains, Budget, Free),
    with_nothing(Space, Free, Most),
    maplist(merged_domain, Domains, Merged),
    within_steps(Budget, All, space_levels(Space, Merged, Levels, State)),
    !,
    seeded(0, findall(Trial,
                      catch(( between(1, 100 000, _),
                              within_steps(Budget, All, trial(Levels, State, 1, Product)),
                              with_nothing(Space, Product, Trial)
                            ),
                            out_of_steps,
                            fail),
                      Trials)).
size_trials(_, _, _, uncounted).

trial([], _, Product, Product).
trial([Level|Levels], State0, Product0, Product) :-
    moves(Level, State0, Moves),
    maplist(weighted_state, Moves, Weighted),
    (   weighted_choice(Weighted, Total, Weight-State)
    ->  Product1 is Product0 * Total * sign(Weight),
        trial(Levels, State, Product1, Product)
    ;   Product = 0
    ).

weighted_state(option(_, Weight, _, _)-State, Weight-State).
