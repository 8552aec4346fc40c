:- module(vs_sampling,
          [ seeded/2,                   % +Seed, :Goal
            with_sampler/5,             % +Space, +Domains, +Budget, -Sampler, :Goal
            draw/2,                     % +Sampler, -Hypothesis
            weighted_choice/3,          % +Pairs, -Total, -Chosen
            space_kinds/2,              % +Space, -Kinds
            options_constraint/5        % +Kinds, +Index, +Which, +Options, -Constraint
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Uniform draws of hypotheses

A draw walks down the same branches as the count did, and takes each with
a chance in proportion to the hypotheses below it.
*/

:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(library(ordsets), [ord_union/3]).
:- use_module(library(pairs),
              [group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3, pairs_values/2]).
:- use_module('../arrays').
:- use_module('../memo').
:- use_module('../protocol/kind').
:- use_module(components).
:- use_module(count).
:- use_module('../accelerators/frontier').
:- use_module(levels).
:- use_module('../budgets').
:- use_module('../space/options').

:- meta_predicate
    seeded(+, 0),
    with_sampler(+, +, +, -, 0).

%!  seeded(+Seed, :Goal) is semidet.
%
%   Calls Goal once, and leaves the random numbers of other code as they were.

seeded(Seed, Goal) :-
    random_property(state(Before)),
    setup_call_cleanup(set_random(seed(Seed)), once(Goal), set_random(state(Before))).

%!  with_sampler(+Space, +Domains, +Budget, -Sampler, :Goal) is semidet.
%!  draw(+Sampler, -Hypothesis) is det.
%
%   Goal may draw from Sampler, which holds the hypotheses of Space. There are some.

with_sampler(Space, Domains, Budget, sampler(Space, Kinds, Levels, State, Memo, Count), Goal) :-
    Space = space(_, _, goal(All, _, _), _),
    space_kinds(Space, Kinds),
    (   space_levels(Space, Domains, Levels, State)
    ->  with_memo(Memo, ( within_steps(Budget, All, levels_count(Levels, State, Memo, Count)), Goal ))
    ;   Count = 0,
        once(Goal)
    ).

draw(sampler(Space, Kinds, Levels, State, Memo, Count), Hypothesis) :-
    (   Space = space(_, waiting, _, _),
        random(Count + 1) =:= 0
    ->  Hypothesis = nothing
    ;   drawn(Levels, State, Kinds, Memo, Picks, Drawn),
        sort(1, @>=, Drawn, InAxisOrder),
        pairs_values(InAxisOrder, Indexed),
        group_pairs_by_key(Indexed, ByAttribute),
        foldl(random_pick(Kinds), ByAttribute, Picks, AllPicks),
        picks_hypothesis(Space, AllPicks, Hypothesis)
    ).

random_pick(Kinds, Index-Options, Picks, [Index-Constraint|Picks]) :-
    options_constraint(Kinds, Index, random, Options, Constraint).

% Drawn has the option of each axis after the bit that names the axis. Options that
% may turn out void are drawn again, so they become picks at once.
drawn([], _, _, _, [], []).
drawn([Level|Levels0], State0, Kinds, Memo, Picks, Drawn) :-
    Level = level(Index, _, Options, later(Number, _, _, _, _), _),
    (   free_axes(Level, State0, Axes, Open)
    ->  Picks = [],
        drawn_freely(Axes, Open, Memo, Drawn, [])
    ;   Options = [option('$void'([]), _, _, _)|_]
    ->  once(( real_move(Level, State0, _, State1),
               repeat,
               attribute_drawn(Levels0, Index, State1, Memo, Taken, Levels, State),
               options_constraint(Kinds, Index, random, Taken, Constraint)
             )),
        Picks = [Index-Constraint|Later],
        drawn(Levels, State, Kinds, Memo, Later, Drawn)
    ;   random_move(Level, Levels0, State0, Memo, Option, State),
        Bit is 1 << Number,
        Drawn = [Bit-(Index-Option)|Later],
        drawn(Levels0, State, Kinds, Memo, Picks, Later)
    ).

attribute_drawn(Levels0, Index, State0, Memo, Options, Levels, State) :-
    (   Levels0 = [Level|Levels1],
        arg(1, Level, Index)
    ->  Options = [Option|Later],
        random_move(Level, Levels1, State0, Memo, Option, State1),
        attribute_drawn(Levels1, Index, State1, Memo, Later, Levels, State)
    ;   Options = [], Levels = Levels0, State = State0
    ).

random_move(Level, Levels, State0, Memo, Option, State) :-
    counted_moves(Level, Levels, State0, Memo, Moves),
    weighted_choice(Moves, _, _-(Option-State)).

drawn_freely(Axes, Open, Memo, Drawn, Rest) :-
    exclude(reaches(Open), Axes, Idle),
    foldl(random_option(0), Idle, Drawn, Later),
    live_axes(Axes, Open, Live, _, Tally),
    (   forced_axes(Live, Tally, Open, Forced, Others, Left)
    ->  foldl(random_option(1), Forced, Later, Last),
        drawn_freely(Others, Left, Memo, Last, Rest)
    ;   components(Live, Components),
        foldl(component_drawn(Tally, Memo), Components, Later, Rest)
    ).

reaches(Open, axis(Reach, _, _, _, _, _)) :-
    Reach /\ Open =\= 0.

% Least is 1 if the option must exclude some negative.
random_option(Least, axis(_, _, Bit, _, _, Index-Options), [Bit-(Index-Option)|Rest], Rest) :-
    include(mask_from(Least), Options, Allowed),
    convlist(by_weight, Allowed, Shares),
    ( Shares = [_-Option] -> true ; weighted_choice(Shares, _, _-Option) ).

mask_from(Least, option(_, _, Mask, _)) :-
    Mask >= Least.

by_weight(Option, Weight-Option) :-
    Option = option(_, Weight, _, _),
    Weight \== infinite.

component_drawn(Tally, Memo, Open-Live, Drawn, Rest) :-
    (   frontier_plan(Live, Ordered)
    ->  axis_set(Live, Set),
        memoized(Memo, layers(Set, Open), Layers, frontier_layers(Ordered, Open, Layers)),
        pairs_keys_values(Steps, Ordered, Layers),
        reverse(Steps, Backwards),
        foldl(step_back, Backwards, 0-Drawn, _-Rest)
    ;   branching_axis(Live, Tally, axis(_, _, Bit, _, _, Index-Options), Others),
        convlist(by_count(Others, Open, Memo), Options, Shares),
        weighted_choice(Shares, _, _-(Option-Left)),
        Drawn = [Bit-(Index-Option)|Later],
        drawn_freely(Others, Left, Memo, Later, Rest)
    ).

% From the state After, to one in the layer before the axis that leads there.
step_back((_-Axis)-Layer, After-[Bit-(Index-Option)|Rest], Before-Rest) :-
    Axis = axis(_, _, Bit, _, _, Index-Options),
    findall(Share-(Taken-Open),
            ( member(Taken, Options),
              by_weight(Taken, Weight-option(_, _, Mask, _)),
              After /\ Mask =:= 0,
              member(Open-Count, Layer),
              Open /\ \Mask =:= After,
              Share is Weight * Count
            ),
            Shares),
    weighted_choice(Shares, _, _-(Option-Before)).

by_count(Others, Open, Memo, Option, Share-(Option-Left)) :-
    by_weight(Option, Weight-option(_, _, Mask, _)),
    Left is Open /\ \Mask,
    product_count(Others, Left, Memo, Count),
    Share is Weight * Count.

%!  weighted_choice(+Pairs, -Total, -Chosen) is semidet.
%
%   Chosen is one of the `Weight-Item` in Pairs, with a chance in proportion to the size
%   of its weight. Fails if their Total is 0.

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

%!  space_kinds(+Space, -Kinds) is det.
%!  options_constraint(+Kinds, +Index, +Which, +Options, -Constraint) is nondet.
%
%   Constraint is one of those for which Options, one for each axis of an
%   attribute, stand. Which is `each`, or `random` for one that may be void.

space_kinds(space(_, _, _, Parts), Kinds) :-
    maplist(kind_and_floor, Parts, List),
    list_array(List, Kinds).

kind_and_floor(part(_, _, Kind, Choices, Column)-Doubted, laid(Kind, Floor, Values)) :-
    maplist(pairs_keys, [Choices, Column, Doubted], [Floor, Negative, Positive]),
    exclude(has_gap, Positive, Whole),
    ord_union(Negative, Whole, Values).

options_constraint(Kinds, Index, Which, Options, Constraint) :-
    array_item(Kinds, Index, Laid),
    Laid = laid(Kind, Floor, _),
    exclude(is_absent, Options, Taken),
    maplist(arg(1), Taken, Loosest),
    (   Taken == []
    ->  Constraint = ?
    ;   ( Floor == [] -> \+ \+ kind_meet(Kind, Loosest, _) ; true ),
        maplist(piece(Which, Laid), Taken, Pieces),
        once(kind_meet(Kind, Pieces, Constraint))
    ).

is_absent(option(?, _, _, _)).

piece(Which, laid(Kind, Floor, Values), option(Loosest, Weight, _, _), Piece) :-
    Weight \== infinite,
    (   Which == random
    ->  Offset is random(Weight)
    ;   Last is Weight - 1,
        between(0, Last, Offset)
    ),
    kind_alike(Kind, Floor, Values, Loosest, Offset, Piece).
