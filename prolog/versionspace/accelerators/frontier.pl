:- module(vs_frontier,
          [ frontier_order/2,           % +Live, -Ordered
            frontier_count/3,           % +Ordered, +Open, -Count
            frontier_layers/3,          % +Ordered, +Open, -Layers
            axis_branches/2             % +Axis, -Branches
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Counting in one pass, where negatives tie only neighbouring axes

This is dynamic programming over a path decomposition, also called frontier-based
search. The axes are decided in a fixed order. The _frontier_ holds the negatives that
both decided and undecided axes can exclude. Choices that leave the same negatives open
are counted together, so a _layer_, a sorted list of `Open-Count`, has at most one state
for each subset of the frontier. With few negatives, or along a chain or a grid, that is few.

Axes and live axes are as in counting/components.pl.
*/

:- use_module(library(apply), [include/3, partition/4]).
:- use_module(library(lists), [append/3, last/2, selectchk/3, sum_list/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_keys/2, pairs_values/2]).
:- use_module('../masks').
:- use_module(switch).

most_width(24).
most_greedy_axes(150).

%!  frontier_count(+Ordered, +Open, -Count) is det.
%!  frontier_layers(+Ordered, +Open, -Layers) is det.
%
%   Count is the weight of the choices that exclude Open. Layers has the layer
%   before each of the live axes Ordered.

frontier_count(Ordered, Open, Count) :-
    stages(Ordered, _, Stages),
    last_layer(Stages, [Open-1], Last),
    ( Last = [_-Total] -> Count = Total ; Count = 0 ).

last_layer([], Layer, Layer).
last_layer([Stage|Stages], Layer0, Layer) :-
    next_layer(Stage, Layer0, Layer1),
    last_layer(Stages, Layer1, Layer).

frontier_layers(Ordered, Open, Layers) :-
    stages(Ordered, _, Stages),
    every_layer(Stages, [Open-1], Layers).

every_layer([], _, []).
every_layer([Stage|Stages], Layer, [Layer|Layers]) :-
    next_layer(Stage, Layer, Next),
    every_layer(Stages, Next, Layers).

% A negative is due at the last axis that could exclude it.
stages([], 0, []).
stages([Near-Axis|Live], Reach, [Due-Branches|Stages]) :-
    stages(Live, Later, Stages),
    axis_branches(Axis, Branches),
    Due is Near /\ \Later,
    Reach is Later \/ Near.

%!  axis_branches(+Axis, -Branches) is det.
%
%   Branches is a list of `Missed-Weight`, also for a two-way axis.

axis_branches(axis(Reach, _, _, Stated, _, _), Branches) :-
    (   Stated = pair(With, Without)
    ->  Missed is \Reach,
        Branches = [Missed-With, -1-Without]
    ;   Branches = Stated
    ).

next_layer(Due-Branches, Layer0, Layer) :-
    successors(Branches, Due, Layer0, States),
    keysort(States, Sorted),
    ( Sorted = [Open-Count|Rest] -> merged(Rest, Open, Count, Layer) ; Layer = [] ).

successors([], _, _, []).
successors([Missed-Weight|Branches], Due, Layer, States) :-
    Fatal is Due /\ Missed,
    moved(Layer, Missed, Fatal, Weight, States, Later),
    successors(Branches, Due, Layer, Later).

moved([], _, _, _, Rest, Rest).
moved([Open0-Count0|Layer], Missed, Fatal, Weight, States, Rest) :-
    (   Open0 /\ Fatal =:= 0
    ->  Open is Open0 /\ Missed,
        Count is Count0 * Weight,
        States = [Open-Count|Later]
    ;   States = Later
    ),
    moved(Layer, Missed, Fatal, Weight, Later, Rest).

merged([], Open, Count, [Open-Count]).
merged([Next-More|States], Open, Count0, Layer) :-
    (   Next == Open
    ->  Count is Count0 + More,
        merged(States, Open, Count, Layer)
    ;   Layer = [Open-Count0|Later],
        merged(States, Next, More, Later)
    ).

%!  frontier_order(+Live, -Ordered) is semidet.
%
%   Ordered are the live axes of one component, breadth first from an outlying one, as Cuthill and
%   McKee order a sparse matrix. If the frontier then grows too wide, each next axis is the one that
%   widens it least, which takes quadratic time. Fails if that is too wide as well.

frontier_order(Live, Ordered) :-
    length(Live, Count),
    pays(frontiers, Count),
    breadth_first(Live, Trial),
    last(Trial, Outlying),
    selectchk(Outlying, Trial, Others),
    breadth_first([Outlying|Others], ByBreadth),
    most_width(Most),
    Widest is min(max(Count, 24) // 4, Most),
    (   Ordered = ByBreadth
    ;   most_greedy_axes(Few),
        Count =< Few,
        greedily(ByBreadth, 0, Widest, Ordered)
    ),
    stages(Ordered, _, Stages),
    is_narrow(Ordered, Stages, 0, [], Widest),
    !.

greedily([], _, _, []).
greedily([Item|Items], Frontier0, Widest, [Near-Axis|Ordered]) :-
    pairs_keys([Item|Items], Reaches),
    mask_shared(Reaches, Shared),
    map_list_to_pairs(growth(Frontier0, Shared), [Item|Items], Keyed),
    keysort(Keyed, [_-(Near-Axis)|Later]),
    Frontier is (Frontier0 /\ \Near) \/ (Near /\ Shared),
    popcount(Frontier) =< 2 * Widest,
    pairs_values(Later, Others),
    greedily(Others, Frontier, Widest, Ordered).

% Shared holds the negatives that several undecided axes can exclude, which stay in the frontier.
growth(Frontier, Shared, Near-_, Growth) :-
    Growth is popcount(Near /\ Shared) - 2 * popcount(Near /\ Frontier).

breadth_first([First|Others], [First|Ordered]) :-
    visited(Others, [First|Ordered], Ordered).

% The axes that Far holds join the end of the queue as they are reached.
visited([], _, []).
visited([Item|Far0], [Near-_|Queue], End0) :-
    partition(touches(Near), [Item|Far0], Reached, Far),
    append(Reached, End, End0),
    visited(Far, Queue, End).

touches(Negatives, Near-_) :-
    Near /\ Negatives =\= 0.

% A layer has no more states than the frontier has subsets, nor than there are choices on the
% decided axes that touch it. Behind has a `Near-Bits` for each axis that may.
is_narrow([], [], _, _, _).
is_narrow([Near-_|Live], [Due-Branches|Stages], Frontier0, Behind0, Widest) :-
    Frontier is (Frontier0 \/ Near) /\ \Due,
    length(Branches, Count),
    Bits is msb(2 * Count - 1),
    (   popcount(Frontier) =< Widest
    ->  Behind = [Near-Bits|Behind0]
    ;   include(touches(Frontier), [Near-Bits|Behind0], Behind),
        pairs_values(Behind, Each),
        sum_list(Each, Sum),
        Sum =< Widest
    ),
    is_narrow(Live, Stages, Frontier, Behind, Widest).
