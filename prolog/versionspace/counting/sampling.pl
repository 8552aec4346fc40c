:- module(vs_sampling,
          [ space_sample/5,             % +Space, +Count, +Seed, +Steps, -Hypotheses
            size_trials/3,              % +Space, +Steps, -Sample
            seeded/2                    % +Seed, :Goal
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Random walks through a space: uniform draws, and estimates of its size

A draw walks down the same branches as the count did, and takes each with a chance in proportion to
the hypotheses below it. An estimate walks without the counts.
*/

:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, include/3, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module('../accelerators/frontier').
:- use_module('../budgets').
:- use_module('../memo').
:- use_module('../space/options').
:- use_module(components).
:- use_module(count).
:- use_module(levels).
:- use_module(members).

:- meta_predicate
    seeded(+, 0),
    with_sampler(+, +, +, -, 0).

%!  seeded(+Seed, :Goal) is semidet.
%
%   Calls Goal once, and leaves the random numbers of other code as they were.

seeded(Seed, Goal) :-
    random_property(state(Before)),
    setup_call_cleanup(set_random(seed(Seed)), once(Goal), set_random(state(Before))).

%!  space_sample(+Space, +Count, +Seed, +Steps, -Hypotheses) is det.
%
%   Hypotheses are Count independent, uniform draws from a space that has not collapsed, or
%   `uncounted`. If the Steps cannot count the space, this is rejection sampling: hypotheses are
%   drawn as if there were no negatives, and those that the space holds are kept. Both methods get
%   a short try first, since the spaces that are hardest to count often reject few draws.

space_sample(Space, Count, Seed, Steps, Hypotheses) :-
    finite_domains(Space, "drawn with equal chances", Domains),
    length(Drawn, Count),
    Short is Steps // 50,
    (   seeded(Seed, ( member(Allowed, [Short, Steps]),
                       member(Method, [counting, rejection]),
                       catch(sample(Method, Space, Domains, Allowed, Drawn), out_of_steps, fail)
                     ))
    ->  Hypotheses = Drawn
    ;   Hypotheses = uncounted
    ).

sample(counting, Space, Domains, Steps, Drawn) :-
    with_sampler(Space, Domains, Steps, Sampler, maplist(draw(Sampler), Drawn)).
sample(rejection, Space, Domains, Steps, Drawn) :-
    without_negatives(Space, Wider),
    with_sampler(Wider, Domains, Steps, Sampler, maplist(draw_held(Space, Sampler, Steps), Drawn)).

without_negatives(space(Language, Stage, goal(_, _, MayMiss), Parts),
                  space(Language, Stage, goal(0, 0, MayMiss), Parts)).

% Each hypothesis may take all the Steps.
draw_held(Space, Sampler, Steps, Hypothesis) :-
    Space = space(_, _, goal(All, _, _), Parts),
    length(Parts, Attributes),
    step_price(All, Price),
    budget(Steps, Budget),
    repeat,
    charge(Budget, 100 * Attributes * Price),
    draw(Sampler, Hypothesis),
    space_holds(Space, Hypothesis),
    !.

% Counts Space, and keeps the counts of its branches while Goal draws from Sampler.
with_sampler(Space, Domains, Steps, sampler(Space, Kinds, Levels, State, Memo, Count), Goal) :-
    Space = space(_, _, goal(All, _, _), _),
    space_kinds(Space, Kinds),
    budget(Steps, Budget),
    (   space_levels(Space, Domains, Levels, State)
    ->  with_memo(Memo, ( within_steps(Budget, All, levels_count(Levels, State, Memo, Count)),
                          Goal
                        ))
    ;   Count = 0,
        once(Goal)
    ).

draw(sampler(Space, Kinds, Levels, State, Memo, Count), Hypothesis) :-
    (   Space = space(_, waiting, _, _),
        random(Count + 1) =:= 0
    ->  Hypothesis = nothing
    ;   random_picks(Levels, State, Kinds, Memo, Picks),
        picks_hypothesis(Space, Picks, Hypothesis)
    ).

% An attribute whose options no value could meet is drawn again.
random_picks([], _, _, _, []).
random_picks([Level|Levels0], State0, Kinds, Memo, Picks) :-
    (   free_axes(Level, State0, Axes, Open)
    ->  phrase(free_options(Axes, Open, Memo), Drawn),
        sort(1, @>=, Drawn, InAxisOrder),
        pairs_values(InAxisOrder, Indexed),
        group_pairs_by_key(Indexed, ByAttribute),
        maplist(options_pick(random, Kinds), ByAttribute, Picks)
    ;   repeat,
        attribute_moves(random_move(Memo), [Level|Levels0], State0, Options, Levels, State),
        options_pick(random, Kinds, Options, Pick)
    ->  Picks = [Pick|Later],
        random_picks(Levels, State, Kinds, Memo, Later)
    ).

random_move(Memo, Level, Later, State0, Option, State) :-
    counted_moves(Level, Later, State0, Memo, Moves),
    include(has_members, Moves, Real),
    weighted_choice(Real, _, _-(Option-State)).

has_members(Share-_) :-
    Share > 0.

% This follows product_count/4. It lists a `Bit-(Index-Option)` for each of Axes, which Bit names.
free_options(Axes, Open, Memo) -->
    { exclude(reaches(Open), Axes, Idle),
      live_axes(Axes, Open, Live, _, Tally)
    },
    foldl(random_option(0), Idle),
    (   { forced_axes(Live, Tally, Open, Forced, Others, Left) }
    ->  foldl(random_option(1), Forced),
        free_options(Others, Left, Memo)
    ;   { components(Live, Components) },
        foldl(component_options(Tally, Memo), Components)
    ).

reaches(Open, axis(Reach, _, _, _, _, _)) :-
    Reach /\ Open =\= 0.

% LeastMask is 1 if the option must exclude some negative, and else 0.
random_option(LeastMask, axis(_, _, Bit, _, _, Index-Options)) -->
    { convlist(weighted(LeastMask), Options, Shares),
      weighted_choice(Shares, _, _-Option)
    },
    [Bit-(Index-Option)].

weighted(LeastMask, Option, Weight-Option) :-
    Option = option(_, Weight, Mask, _),
    Weight \== infinite,
    Mask >= LeastMask.

component_options(Tally, Memo, Open-Live) -->
    (   { frontier_plan(Live, Ordered) }
    ->  { axis_set(Live, Set),
          memoized(Memo, layers(Set, Open), Layers, frontier_layers(Ordered, Open, Layers)),
          pairs_keys_values(Steps, Ordered, Layers),
          reverse(Steps, Backwards)
        },
        steps_back(Backwards, 0)
    ;   { branching_axis(Live, Tally, axis(_, _, Bit, _, _, Index-Options), Others),
          convlist(counted_option(Others, Open, Memo), Options, Shares),
          weighted_choice(Shares, _, _-(Option-Left))
        },
        [Bit-(Index-Option)],
        free_options(Others, Left, Memo)
    ).

counted_option(Others, Open, Memo, Option, Share-(Option-Left)) :-
    weighted(0, Option, Weight-option(_, _, Mask, _)),
    Left is Open /\ \Mask,
    product_count(Others, Left, Memo, Count),
    Share is Weight * Count.

% The layers of frontier.pl count the ways to each state, so they are drawn from the last axis to
% the first. After holds the negatives that are open once the axis has its option.
steps_back([], _) --> [].
steps_back([(_-axis(_, _, Bit, _, _, Index-Options))-Layer|Steps], After) -->
    { findall(Share-(Taken-Open),
              ( member(Taken, Options),
                weighted(0, Taken, Weight-option(_, _, Mask, _)),
                After /\ Mask =:= 0,
                member(Open-Count, Layer),
                Open /\ \Mask =:= After,
                Share is Weight * Count
              ),
              Shares),
      weighted_choice(Shares, _, _-(Option-Before))
    },
    [Bit-(Index-Option)],
    steps_back(Steps, Before).

%!  size_trials(+Space, +Steps, -Sample) is det.
%
%   Knuth's estimator for the size of a search tree. A trial builds a hypothesis by random moves,
%   and multiplies the weights of the moves that it could have made, or is 0 if it gets stuck. The
%   mean of a trial is the size of Space. Sample is `sample(Trials, Most)`, where Most is the size
%   if there were no negatives, or `uncounted` if Steps cannot show that Space is finite.

size_trials(Space, Steps, Sample) :-
    ( or_uncounted(trials(Space, Steps, Sample), Sample) -> true ; Sample = uncounted ).

trials(Space, Steps, sample(Trials, Most)) :-
    Space = space(_, _, goal(All, _, _), _),
    budget(Steps, ForLayout),
    space_domains(Space, census, ForLayout, Domains),
    \+ domains_infinite(Space, Domains, ForLayout),
    Half is Steps // 2,
    budget(Half, Budget),
    without_negatives(Space, Wider),
    domains_count(Wider, Domains, Budget, Free),
    with_nothing(Space, Free, Most),
    maplist(merged_domain, Domains, Merged),
    within_steps(Budget, All, space_levels(Space, Merged, Levels, State)),
    Trial = ( between(1, 100 000, _),
              within_steps(Budget, All, trial(Levels, State, 1, Product)),
              with_nothing(Space, Product, Size)
            ),
    seeded(0, findall(Size, catch(Trial, out_of_steps, fail), Trials)).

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

% Chosen is one of the `Weight-Item` in Pairs, with a chance in proportion to the size of its
% weight. Fails if the Total of those sizes is 0.
weighted_choice(Pairs, Total, Chosen) :-
    foldl(add_weight, Pairs, 0, Total),
    Total > 0,
    Ticket is random(Total),
    holder(Pairs, Ticket, Chosen).

add_weight(Weight-_, Total0, Total) :-
    Total is Total0 + abs(Weight).

holder([Weight-Item|Pairs], Ticket, Chosen) :-
    Later is Ticket - abs(Weight),
    ( Later < 0 -> Chosen = Weight-Item ; holder(Pairs, Later, Chosen) ).
