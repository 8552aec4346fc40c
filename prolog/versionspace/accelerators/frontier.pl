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
for each subset of the frontier. Along a chain, a band or a grid, that is few.

Axes and live axes are as in counting/components.pl.
*/

:- use_module(library(apply), [exclude/3, foldl/4, maplist/3]).
:- use_module(library(lists), [append/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../masks').
:- use_module(switch).

most_width(24).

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
%   Ordered are the live axes of one component, each next one leaving the smallest
%   frontier. Ties go to the oldest candidate, which suits grids, or else to the newest,
%   which suits trees. The wider the best order so far, the more first axes are tried.
%   Fails if the frontier grows too wide.

frontier_order(Live, Ordered) :-
    length(Live, Count),
    pays(frontiers, Count),
    most_width(Most),
    TooWide is min(max(Count, 24) // 4, Most) + 1,
    pairs_keys(Live, Reaches),
    mask_shared(Reaches, Shared),
    maplist(growth(0, Shared), Live, Scored),
    keysort(Scored, Sorted),
    pairs_values(Sorted, Starts),
    best_order(Starts, 1, Live, Shared, TooWide-none, Ordered),
    Ordered \== none.

best_order([First|Starts], Tries, Live, Shared, Best0, Ordered) :-
    exclude(same_term(First), Live, Others),
    with_later_reach(Others, _, Far),
    foldl(better_order(First, Far, Shared), [oldest, newest], Best0, Best),
    Best = Width-Found,
    (   Found \== none,
        Tries < min(16, 1 << max(0, Width - 10))
    ->  Next is Tries + 1,
        best_order(Starts, Next, Live, Shared, Best, Ordered)
    ;   Ordered = Found
    ).

better_order(First, Far, Shared, Ties, Width0-Ordered0, Best) :-
    Widest is Width0 - 1,
    (   ordered(First, [], Far, 0-[], rules(Ties, Shared, Widest), Ordered, 0, Width)
    ->  Best = Width-Ordered
    ;   Best = Width0-Ordered0
    ).

% Candidates are the undecided axes that touch the frontier, and Far the others. Behind
% are the decided ones that touch it. A layer has at most two to the Width states.
ordered(Item, Candidates0, Far0, Frontier0-Behind0, Rules, [Item|Ordered], Width0, Width) :-
    Rules = rules(Ties, Shared, Widest),
    Item = Near-_,
    Opened is Near /\ \Frontier0,
    touching(Far0, Opened, New, Far),
    queued(Ties, Candidates0, New, Candidates),
    pairs_keys(Candidates, Reaches),
    mask_union(Reaches, Reach),
    Frontier is (Frontier0 \/ Near) /\ Reach,
    behind([Item|Behind0], Frontier, Behind, 0, Bits),
    Width1 is max(Width0, min(Bits, popcount(Frontier))),
    Width1 =< Widest,
    (   Candidates == []
    ->  Ordered = [], Width = Width1
    ;   mask_shared(Reaches, Twice),
        Staying is Twice \/ (Shared /\ \Frontier),
        least_frontier(Candidates, Frontier, Staying, Next, Others),
        ordered(Next, Others, Far, Frontier-Behind, Rules, Ordered, Width1, Width)
    ).

queued(oldest, Old, New, Candidates) :-
    append(Old, New, Candidates).
queued(newest, Old, New, Candidates) :-
    append(New, Old, Candidates).

% Each axis is paired with the reach of itself and all after it, so that a search can stop.
with_later_reach([], 0, []).
with_later_reach([Item|Live], Reach, [Reach-Item|Far]) :-
    with_later_reach(Live, Later, Far),
    Item = Near-_,
    Reach is Near \/ Later.

touching(Far0, Negatives, New, Far) :-
    (   Far0 = [Reach-Item|Later],
        Reach /\ Negatives =\= 0
    ->  Item = Near-_,
        (   Near /\ Negatives =:= 0
        ->  Far = [Reach-Item|Rest], New = More
        ;   Far = Rest, New = [Item|More]
        ),
        touching(Later, Negatives, More, Rest)
    ;   New = [], Far = Far0
    ).

behind([], _, [], Bits, Bits).
behind([Item|Items], Frontier, Behind, Bits0, Bits) :-
    Item = Near-axis(_, _, _, Branches, _, _),
    (   Near /\ Frontier =:= 0
    ->  behind(Items, Frontier, Behind, Bits0, Bits)
    ;   ( Branches = pair(_, _) -> Count = 2 ; length(Branches, Count) ),
        Bits1 is Bits0 + msb(2 * Count - 1),
        Behind = [Item|Later],
        behind(Items, Frontier, Later, Bits1, Bits)
    ).

% Staying holds the negatives that some other undecided axis can exclude too.
least_frontier(Live, Frontier, Staying, Best, Others) :-
    maplist(growth(Frontier, Staying), Live, [Least-First|Scored]),
    least(Scored, Least, Score),
    without_first([Least-First|Scored], Score, Best, Others).

growth(Frontier, Staying, Item, Growth-Item) :-
    Item = Near-_,
    Growth is popcount(Near /\ Staying) - 2 * popcount(Near /\ Frontier).

least([], Least, Least).
least([Score-_|Scored], Least0, Least) :-
    Least1 is min(Least0, Score),
    least(Scored, Least1, Least).

without_first([], _, _, []).
without_first([Score-Item|Scored], Least, Best, Others) :-
    ( var(Best), Score == Least -> Best = Item, Others = Later ; Others = [Item|Later] ),
    without_first(Scored, Least, Best, Later).
