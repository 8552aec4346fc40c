:- module(vs_draws,
          [ seeded/2,                   % +Seed, :Goal
            with_urn/5,                 % +Task, +Offers, +Purse, -Urn, :Goal
            draw/2,                     % +Urn, -Hypothesis
            size_trials/4,              % +Task, +Offers, +Steps, -Sample
            task_kinds/2,               % +Task, -Kinds
            options_constraint/5        % +Kinds, +Index, +Which, +Options, -Constraint
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Random hypotheses

A uniform draw walks down the same branches as the count did, and takes each with
a chance in proportion to the hypotheses below it.
*/

:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_values/2]).
:- use_module('../protocol/kind').
:- use_module(factors).
:- use_module(offer).
:- use_module(plans).
:- use_module(slots).
:- use_module(steps).

:- meta_predicate
    seeded(+, 0),
    with_urn(+, +, +, -, 0).

%!  seeded(+Seed, :Goal) is semidet.
%
%   Calls Goal once, and leaves the random numbers of other code as they were.

seeded(Seed, Goal) :-
    random_property(state(Before)),
    setup_call_cleanup(set_random(seed(Seed)), once(Goal), set_random(state(Before))).

%!  with_urn(+Task, +Offers, +Purse, -Urn, :Goal) is semidet.
%!  draw(+Urn, -Hypothesis) is det.
%
%   Goal may draw from Urn, which holds the hypotheses of Task. There are some.

with_urn(Task, Offers, Purse, urn(Task, Kinds, Slots, State, Memo, Count), Goal) :-
    Task = task(_, _, goal(All, _, _), _),
    task_kinds(Task, Kinds),
    (   task_plan(Task, Offers, Slots, State)
    ->  with_memo(Memo, ( metered(Purse, All, plan_count(Slots, State, Memo, Count)), Goal ))
    ;   Count = 0,
        once(Goal)
    ).

draw(urn(Task, Kinds, Slots, State, Memo, Count), Hypothesis) :-
    (   Task = task(_, waiting, _, _),
        random(Count + 1) =:= 0
    ->  Hypothesis = nothing
    ;   drawn(Slots, State, Kinds, Memo, Picks, Drawn),
        sort(1, @>=, Drawn, InAxisOrder),
        pairs_values(InAxisOrder, Indexed),
        group_pairs_by_key(Indexed, ByAttribute),
        foldl(random_pick(Kinds), ByAttribute, Picks, AllPicks),
        picks_hypothesis(Task, AllPicks, Hypothesis)
    ).

random_pick(Kinds, Index-Options, Picks, [Index-Constraint|Picks]) :-
    options_constraint(Kinds, Index, random, Options, Constraint).

% Drawn has the option of each axis after the bit that names the axis. Options that
% may turn out void are drawn again, so they become picks at once.
drawn([], _, _, _, [], []).
drawn([Slot|Slots0], State0, Kinds, Memo, Picks, Drawn) :-
    Slot = slot(Index, _, Options, later(Number, _, _, _, _), Free),
    (   Free \== coupled,
        State0 = state(Open, 0, _, _, _, _, _)
    ->  Picks = [],
        drawn_freely(Free, Open, Memo, Drawn, [])
    ;   Options = [option('$void'([]), _, _, _)|_]
    ->  once(( real_move(Slot, State0, _, State1),
               repeat,
               attribute_drawn(Slots0, Index, State1, Memo, Taken, Slots, State),
               options_constraint(Kinds, Index, random, Taken, Constraint)
             )),
        Picks = [Index-Constraint|Later],
        drawn(Slots, State, Kinds, Memo, Later, Drawn)
    ;   random_move(Slot, Slots0, State0, Memo, Option, State),
        Bit is 1 << Number,
        Drawn = [Bit-(Index-Option)|Later],
        drawn(Slots0, State, Kinds, Memo, Picks, Later)
    ).

attribute_drawn(Slots0, Index, State0, Memo, Options, Slots, State) :-
    (   Slots0 = [Slot|Slots1],
        arg(1, Slot, Index)
    ->  Options = [Option|Later],
        random_move(Slot, Slots1, State0, Memo, Option, State1),
        attribute_drawn(Slots1, Index, State1, Memo, Later, Slots, State)
    ;   Options = [], Slots = Slots0, State = State0
    ).

random_move(Slot, Slots, State0, Memo, Option, State) :-
    counted_moves(Slot, Slots, State0, Memo, Moves),
    weighted_choice(Moves, _, _-(Option-State)).

drawn_freely(Axes, Open, Memo, Drawn, Rest) :-
    exclude(reaches(Open), Axes, Idle),
    foldl(any_option, Idle, Drawn, Later),
    live_axes(Axes, Open, Live, _, Tally),
    independent_groups(Live, Groups),
    foldl(group_drawn(Tally, Memo), Groups, Later, Rest).

reaches(Open, axis(Reach, _, _, _, _, _)) :-
    Reach /\ Open =\= 0.

any_option(axis(_, _, Bit, _, _, Index-Options), [Bit-(Index-Option)|Rest], Rest) :-
    convlist(by_weight, Options, Shares),
    weighted_choice(Shares, _, _-Option).

by_weight(Option, Weight-Option) :-
    Option = option(_, Weight, _, _),
    Weight \== infinite.

group_drawn(Tally, Memo, Open-Live, [Bit-(Index-Option)|Drawn], Rest) :-
    branching_axis(Live, Tally, axis(_, _, Bit, _, _, Index-Options), Others),
    convlist(by_count(Others, Open, Memo), Options, Shares),
    weighted_choice(Shares, _, _-(Option-Left)),
    drawn_freely(Others, Left, Memo, Drawn, Rest).

by_count(Others, Open, Memo, Option, Share-(Option-Left)) :-
    by_weight(Option, Weight-option(_, _, Mask, _)),
    Left is Open /\ \Mask,
    product_count(Others, Left, Memo, Count),
    Share is Weight * Count.

% Fails if there is no weight at all.
weighted_choice(Pairs, Total, Chosen) :-
    foldl(add_weight, Pairs, 0, Total),
    Total > 0,
    Ticket is random(Total),
    holder(Pairs, Ticket, Chosen).

add_weight(Weight-_, Total0, Total) :-
    Total is Total0 + abs(Weight).

holder([Weight-Item|Pairs], Ticket, Chosen) :-
    (   Ticket < abs(Weight)
    ->  Chosen = Weight-Item
    ;   Later is Ticket - abs(Weight),
        holder(Pairs, Later, Chosen)
    ).

%!  size_trials(+Task, +Offers, +Steps, -Sample) is det.
%
%   Sample is `sample(Trials, Most)`, for Knuth's estimate. A trial makes random
%   moves, and multiplies the weights of those that it could have made. Its mean
%   is the size of the space, and Most is the size if there were no negatives.

size_trials(Task, Offers, Steps, sample(Trials, Most)) :-
    Task = task(Language, Stage, goal(All, _, Spare), Parts),
    purse(Steps, Purse),
    offers_count(task(Language, Stage, goal(0, 0, Spare), Parts), Offers, Purse, Free),
    ( Stage == waiting -> Nothing = 1 ; Nothing = 0 ),
    Most is Free + Nothing,
    metered(Purse, All, task_plan(Task, Offers, Slots, State)),
    !,
    seeded(0, findall(Trial,
                      catch(( between(1, 100 000, _),
                              metered(Purse, All, trial(Slots, State, 1, Product)),
                              Trial is Product + Nothing
                            ),
                            out_of_steps,
                            fail),
                      Trials)).
size_trials(_, _, _, uncounted).

trial([], _, Product, Product).
trial([Slot|Slots], State0, Product0, Product) :-
    moves(Slot, State0, Moves),
    maplist(weighted_state, Moves, Weighted),
    (   weighted_choice(Weighted, Total, Weight-State)
    ->  Product1 is Product0 * Total * sign(Weight),
        trial(Slots, State, Product1, Product)
    ;   Product = 0
    ).

weighted_state(option(_, Weight, _, _)-State, Weight-State).

%!  task_kinds(+Task, -Kinds) is det.
%!  options_constraint(+Kinds, +Index, +Which, +Options, -Constraint) is nondet.
%
%   Constraint is one of those for which Options, one for each axis of an
%   attribute, stand. Which is `each`, or `random` for one that may be void.

task_kinds(task(_, _, _, Parts), Kinds) :-
    maplist(kind_and_floor, Parts, List),
    compound_name_arguments(Kinds, kinds, List).

kind_and_floor(part(_, _, Kind, Choices, _)-_, Kind-Floor) :-
    pairs_keys(Choices, Floor).

options_constraint(Kinds, Index, Which, Options, Constraint) :-
    Place is Index + 1,
    arg(Place, Kinds, Kind-Floor),
    exclude(is_absent, Options, Taken),
    maplist(arg(1), Taken, Loosest),
    (   Taken == []
    ->  Constraint = ?
    ;   ( Floor == [] -> \+ \+ kind_meet(Kind, Loosest, _) ; true ),
        maplist(piece(Which, Kind, Floor), Taken, Pieces),
        once(kind_meet(Kind, Pieces, Constraint))
    ).

is_absent(option(?, _, _, _)).

piece(Which, Kind, Floor, option(Loosest, Weight, _, _), Piece) :-
    Weight \== infinite,
    (   Which == random
    ->  Offset is random(Weight)
    ;   Last is Weight - 1,
        between(0, Last, Offset)
    ),
    kind_alike(Kind, Floor, Loosest, Offset, Piece).
