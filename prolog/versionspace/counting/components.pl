:- module(vs_components,
          [ free_axis/4,                % +Number, +Index, +Options, -Axis
            plan_frontiers/2,           % +Axes, +Open
            product_count/4,            % +Axes, +Open, +Memo, -Count
            live_axes/5,                % +Axes, +Open, -Live, -Free, -Tally
            forced_axes/6,              % +Live, +Tally, +Open0, -Forced, -Others, -Open
            components/2,               % +Live, -Components
            frontier_plan/2,            % +Live, -Ordered
            axis_set/2,                 % +Live, -Set
            branching_axis/4            % +Live, +Tally, -Axis, -Others
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Counting the ways in which independent axes exclude every negative

This is model counting by DPLL with component caching. Take the options that are
forced, split the other axes into _components_ that share no negative, multiply their
counts, and remember each. A component is counted by the first method that applies, of which
the first two are accelerators:

  1. In one pass, if few of its negatives are half decided at any time (frontier.pl).
  2. By truth tables, if it has few axes and all are two-way (truth_tables.pl).
  3. By branching on one axis, and starting over.

An axis is `axis(Reach, Total, Bit, Branches, Turn, Index-Options)`:

  - Reach holds the negatives that it can exclude, and Total is the weight of all its options.
  - Bit stands for it in a set of axes.
  - Branches is `pair(With, Without)` if its options exclude all of Reach or nothing. Otherwise it
    has a `Missed-Weight` for each set of negatives that some options leave open.
  - Turn is its place in the pass of method 1, or unbound.

Open holds the negatives that are not yet excluded. An axis that can exclude some of them is _live_,
and is then written `Near-Axis`, where Near holds just those.
*/

:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../accelerators/frontier').
:- use_module('../accelerators/switch').
:- use_module('../accelerators/truth_tables').

%!  free_axis(+Number, +Index, +Options, -Axis) is det.
%
%   Options are those of a level (see levels.pl). An infinite weight counts as none.

free_axis(Number, Index, Options, axis(Reach, Total, Bit, Branches, _, Index-Options)) :-
    Bit is 1 << Number,
    maplist(branch, Options, Single),
    group_pairs_by_key(Single, Runs),
    maplist(summed, Runs, Merged),
    foldl(add_branch, Merged, 0-0, Reach-Total),
    (   Merged = [_-With, -1-Without]
    ->  Branches = pair(With, Without)
    ;   Branches = Merged
    ).

branch(option(_, Weight, Mask, _), Missed-Finite) :-
    Missed is \Mask,
    ( Weight == infinite -> Finite = 0 ; Finite = Weight ).

summed(Missed-Weights, Missed-Weight) :-
    sum_list(Weights, Weight).

add_branch(Missed-Weight, Reach0-Total0, Reach-Total) :-
    Reach is Reach0 \/ \Missed,
    Total is Total0 + Weight.

%!  plan_frontiers(+Axes, +Open) is det.
%!  frontier_plan(+Live, -Ordered) is semidet.
%
%   The first gives their turns to the axes of each component that has a narrow frontier.
%   The second puts the live axes of such a component, or of a part of it, in that order.

plan_frontiers(Axes, Open) :-
    live_axes(Axes, Open, Live, _, _),
    components(Live, Components),
    maplist(plan_frontier, Components).

plan_frontier(_-Live) :-
    (   frontier_order(Live, Ordered)
    ->  foldl(give_turn, Ordered, 0, _)
    ;   true
    ).

give_turn(_-axis(_, _, _, _, Turn, _), Turn, Next) :-
    Next is Turn + 1.

frontier_plan(Live, Ordered) :-
    maplist(by_turn, Live, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Ordered).

by_turn(Near-Axis, Turn-(Near-Axis)) :-
    arg(5, Axis, Turn),
    nonvar(Turn).

%!  product_count(+Axes, +Open, +Memo, -Count) is det.
%
%   Count is the weight of the choices that exclude Open. Memo is a trie.

product_count(Axes, Open, Memo, Count) :-
    live_axes(Axes, Open, Live, Free, Tally),
    Tally = tally(Once, _, _),
    (   Once \== Open
    ->  Count = 0
    ;   forced_axes(Live, Tally, Open, Forced, Others, Left)
    ->  product_count(Others, Left, Memo, Rest),
        forced_weight(Forced, Free, Factor),
        Count is Factor * Rest
    ;   components(Live, Components),
        component_counts(Components, Tally, Memo, Free, Count)
    ).

forced_weight([], Weight, Weight).
forced_weight([axis(_, _, _, pair(With, _), _, _)|Axes], Weight0, Weight) :-
    Weight1 is Weight0 * With,
    forced_weight(Axes, Weight1, Weight).

%!  live_axes(+Axes, +Open, -Live, -Free, -Tally) is det.
%
%   Free is the weight of the axes that are not live. Tally has the negatives
%   that at least one, two and three axes can exclude.

live_axes(Axes, Open, Live, Free, Tally) :-
    live_axes(Axes, Open, Live, 1, Free, 0, 0, 0, Tally).

live_axes([], _, [], Free, Free, Once, Twice, Thrice, tally(Once, Twice, Thrice)).
live_axes([Axis|Axes], Open, Live, Free0, Free, Once0, Twice0, Thrice0, Tally) :-
    Axis = axis(Reach, Total, _, _, _, _),
    Near is Reach /\ Open,
    (   Near == 0
    ->  Free1 is Free0 * Total,
        live_axes(Axes, Open, Live, Free1, Free, Once0, Twice0, Thrice0, Tally)
    ;   Live = [Near-Axis|Later],
        Thrice is Thrice0 \/ (Twice0 /\ Near),
        Twice is Twice0 \/ (Once0 /\ Near),
        Once is Once0 \/ Near,
        live_axes(Axes, Open, Later, Free0, Free, Once, Twice, Thrice, Tally)
    ).

%!  forced_axes(+Live, +Tally, +Open0, -Forced, -Others, -Open) is semidet.
%
%   Forced are the two-way axes that are some negative's only one, and there are some.
%   They leave Open to the Others. This is unit propagation.

forced_axes(Live, tally(Once, Twice, _), Open0, [First|Rest], Others, Open) :-
    Once \== Twice,
    Lone is Once xor Twice,
    forced(Live, Lone, [First|Rest], Others, Open0, Open).

forced([], _, [], [], Open, Open).
forced([Near-Axis|Live], Lone, Forced, Others, Open0, Open) :-
    (   Near /\ Lone =\= 0,
        Axis = axis(_, _, _, pair(_, _), _, _)
    ->  Forced = [Axis|Later],
        Open1 is Open0 /\ \Near,
        forced(Live, Lone, Later, Others, Open1, Open)
    ;   Others = [Axis|Later],
        forced(Live, Lone, Forced, Later, Open0, Open)
    ).

%!  components(+Live, -Components) is det.
%
%   Components are `Negatives-Members`, and share no negative. Live is a list of
%   `Negatives-Anything`.

components(Live, Components) :-
    components(Live, 0, [], Components).

components([], _, Components, Components).
components([Item|Live], Seen0, Found, Components) :-
    Item = Near-_,
    Touched is Near /\ Seen0,
    Seen is Seen0 \/ Near,
    absorbed(Touched, Found, Near-[Item], Component, Apart),
    components(Live, Seen, [Component|Apart], Components).

% The search stops once it has met all the components that hold the Touched negatives.
absorbed(Touched, Found, Component0, Component, Apart) :-
    (   Touched == 0
    ->  Component = Component0, Apart = Found
    ;   Found = [Negatives-Members|Later],
        Left is Touched /\ \Negatives,
        (   Left == Touched
        ->  Apart = [Negatives-Members|More],
            absorbed(Left, Later, Component0, Component, More)
        ;   Component0 = Own-Few,
            Both is Own \/ Negatives,
            append(Few, Members, All),
            absorbed(Left, Later, Both-All, Component, Apart)
        )
    ).

component_counts([], _, _, Count, Count).
component_counts([Open-Live|Components], Tally, Memo, Count0, Count) :-
    component_count(Live, Open, Tally, Memo, Factor),
    Count1 is Count0 * Factor,
    (   Count1 == 0
    ->  Count = 0
    ;   component_counts(Components, Tally, Memo, Count1, Count)
    ).

component_count(Live, Open, Tally, Memo, Count) :-
    axis_set(Live, Set),
    (   trie_lookup(Memo, Set-Open, Known)
    ->  Count = Known
    ;   fresh_count(Live, Open, Tally, Memo, Count),
        trie_insert(Memo, Set-Open, Count)
    ).

fresh_count(Live, Open, Tally, Memo, Count) :-
    (   frontier_plan(Live, Ordered)
    ->  frontier_count(Ordered, Open, Count)
    ;   two_way(Live, Reaches),
        pays(always, 0),
        truth_table_count(Reaches, Open, Count)
    ->  true
    ;   branching_axis(Live, Tally, Axis, Others),
        axis_branches(Axis, Branches),
        branched(Branches, Others, Open, Memo, none, 0, 0, Count)
    ).

two_way([], []).
two_way([Near-axis(_, _, _, pair(1, 1), _, _)|Live], [Near|Reaches]) :-
    two_way(Live, Reaches).

%!  axis_set(+Live, -Set) is det.
%
%   Set has the bits of the axes. With their open negatives, it names a component.

axis_set(Live, Set) :-
    axis_set(Live, 0, Set).

axis_set([], Set, Set).
axis_set([_-axis(_, _, Bit, _, _, _)|Live], Set0, Set) :-
    Set1 is Set0 \/ Bit,
    axis_set(Live, Set1, Set).

% Neighbouring options often leave the same negatives open.
branched([], _, _, _, _, _, Count, Count).
branched([Missed-Weight|Branches], Others, Open, Memo, Left0, Rest0, Count0, Count) :-
    Left is Open /\ Missed,
    (   Left == Left0
    ->  Rest = Rest0
    ;   product_count(Others, Left, Memo, Rest)
    ),
    Count1 is Count0 + Weight * Rest,
    branched(Branches, Others, Open, Memo, Left, Rest, Count1, Count).

%!  branching_axis(+Live, +Tally, -Axis, -Others) is det.
%
%   Axis reaches most negatives, where those with few axes count for more.

branching_axis(Live, tally(Once, Twice, Thrice), Axis, Others) :-
    Lone is Once xor Twice,
    Scarce is Once xor Thrice,
    best_axis(Live, Lone, Scarce, -1, none, Axis, [none|Others]).

best_axis([], _, _, _, Axis, Axis, []).
best_axis([Near-Axis|Live], Lone, Scarce, Score0, Best0, Best, [Other|Others]) :-
    Score is popcount(Near) + 2 * popcount(Near /\ Scarce) + 1000 * popcount(Near /\ Lone),
    (   Score > Score0
    ->  Other = Best0,
        best_axis(Live, Lone, Scarce, Score, Axis, Best, Others)
    ;   Other = Axis,
        best_axis(Live, Lone, Scarce, Score0, Best0, Best, Others)
    ).
