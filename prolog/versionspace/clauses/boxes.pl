:- module(vs_boxes,
          [ measurable/1,               % @Term
            no_level/1,                 % ?Level
            closed_level/3,             % +Side, +Number, -Level
            threshold_test/3,           % ?Threshold, ?Operator, ?Number
            point_box/2,                % +Numbers, -Box
            box_thresholds/3,           % +Variables, +Box, -Thresholds
            smallest_boxes/2,           % +Boxes, -Smallest
            boxes_reaching/3,           % +Points, +Boxes0, -Boxes
            empty_box/2,                % +Variables, -Box
            boxes_avoiding/4,           % +Points, +Inner, +Boxes0, -Boxes
            grid_box/3                  % +Points, +Inner, -Box
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Thresholds on several numbers at once

A threshold is `Side-Level`, where Side is `above` or `below`. A level is
`Depth-Open`: the bound, signed to grow inwards, and 1 if it is strict or else 0.
So on either side the tighter level is later in the standard order.

A _box_ lists the two levels of each of some variables. A _point_ is a box that
holds one value of each. An example has a point for every way to prove a body,
and a box covers the example if it holds any of them.
*/

:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../arrays').
:- use_module(setting).

%!  measurable(@Term) is semidet.

measurable(Term) :-
    (   float(Term)
    ->  abs(Term) < inf
    ;   integer(Term)
    ).

%!  no_level(?Level) is det.

no_level(-1.0Inf-0).

%!  closed_level(+Side, +Number, -Level) is det.
%
%   Whole numbers of ordinary size become integers, so that equal levels are identical.

closed_level(Side, Number, Depth-0) :-
    Whole is truncate(Number),
    ( Whole =:= Number, abs(Whole) < 1 << 53 -> Plain = Whole ; Plain = Number ),
    ( Side == above -> Depth = Plain ; Depth is -Plain ).

%!  threshold_test(?Threshold, ?Operator, ?Number) is semidet.
%
%   X meets Threshold when `X Operator Number` holds.

threshold_test(Side-(Depth-Open), Operator, Number) :-
    once(operator(Operator, Side, Open)),
    (   nonvar(Number)
    ->  closed_level(Side, Number, Depth-_)
    ;   closed_level(Side, Depth, Number-_)
    ).

operator(>=, above, 0).
operator(>,  above, 1).
operator(=<, below, 0).
operator(<,  below, 1).

%!  point_box(+Numbers, -Box) is det.

point_box([], []).
point_box([Number|Numbers], [Above, Below|Levels]) :-
    closed_level(above, Number, Above),
    closed_level(below, Number, Below),
    point_box(Numbers, Levels).

%!  box_thresholds(+Variables, +Box, -Thresholds) is det.

box_thresholds([], [], []).
box_thresholds([Variable|Variables], [Above, Below|Levels], Thresholds) :-
    stated(Variable, above, Above, Thresholds, Rest),
    stated(Variable, below, Below, Rest, Later),
    box_thresholds(Variables, Levels, Later).

stated(Variable, Side, Level, Thresholds, Rest) :-
    (   no_level(Level)
    ->  Thresholds = Rest
    ;   Thresholds = [Variable-(Side-Level)|Rest]
    ).

holds([], []).
holds([Loose|Outer], [Tight|Inner]) :-
    Loose @=< Tight,
    holds(Outer, Inner).

held(Inner, Outer) :-
    holds(Outer, Inner).

holds_any(Boxes, Outer) :-
    member(Inner, Boxes),
    holds(Outer, Inner),
    !.

%!  smallest_boxes(+Boxes, -Smallest) is det.
%
%   A box comes after those that hold it in the standard order, so one pass in
%   the opposite order is enough.

smallest_boxes(Boxes, Smallest) :-
    sort(0, @>, Boxes, Descending),
    foldl(unless_around, Descending, [], Smallest).

unless_around(Box, Kept, Boxes) :-
    (   holds_any(Kept, Box)
    ->  Boxes = Kept
    ;   Boxes = [Box|Kept]
    ).

unless_inside(Box, Kept, Boxes) :-
    (   member(Outer, Kept),
        holds(Outer, Box)
    ->  Boxes = Kept
    ;   Boxes = [Box|Kept]
    ).

%!  empty_box(+Variables, -Box) is det.
%
%   Box lies within every other, and holds no point.

empty_box([], []).
empty_box([_|Variables], [1.0Inf-0, 1.0Inf-0|Levels]) :-
    empty_box(Variables, Levels).

%!  boxes_reaching(+Points, +Boxes0, -Boxes) is det.
%
%   Boxes are the smallest that hold one of Boxes0 and one of Points.

boxes_reaching(Points, Boxes0, Boxes) :-
    partition(holds_any(Points), Boxes0, Reaching, Short),
    findall(Joined,
            ( member(Box, Short),
              member(Point, Points),
              maplist(looser, Box, Point, Joined)
            ),
            Widened),
    sort(0, @>, Widened, Descending),
    foldl(unless_around, Descending, Reaching, Boxes),
    within_boxes(Boxes).

looser(A, B, Looser) :-
    ( A @=< B -> Looser = A ; Looser = B ).

%!  boxes_avoiding(+Points, +Inner, +Boxes0, -Boxes) is det.
%
%   Boxes are the largest within one of Boxes0 that hold none of Points. They
%   hold one of the boxes Inner or, if that is `any`, some point.

boxes_avoiding(Points, Inner0, Boxes0, Boxes) :-
    (   Inner0 == any
    ->  Inner = any
    ;   exclude(holds_any(Points), Inner0, Inner)
    ),
    include(roomy(Inner), Boxes0, Starts),
    foldl(avoiding(Inner), Points, Starts, Boxes).

avoiding(Inner, Point, Boxes0, Boxes) :-
    (   member(Box, Boxes0),
        holds(Box, Point)
    ->  partition(held(Point), Boxes0, Holding, Clear),
        findall(Cut, ( member(Wide, Holding), cut(Wide, Point, Cut), roomy(Inner, Cut) ), Cuts),
        sort(Cuts, Ascending),
        foldl(unless_inside, Ascending, Clear, Boxes),
        within_boxes(Boxes)
    ;   Boxes = Boxes0
    ).

cut([_|Levels], [Depth-_|_], [Depth-1|Levels]).
cut([Level|Levels], [_|Point], [Level|Cut]) :-
    cut(Levels, Point, Cut).

roomy(Inner, Box) :-
    (   Inner == any
    ->  inhabited(Box)
    ;   holds_any(Inner, Box)
    ).

inhabited([]).
inhabited([Low-LowOpen, High-HighOpen|Levels]) :-
    (   ( no_level(Low-0) ; no_level(High-0) ; Low < -High )
    ->  true
    ;   Low =:= -High,
        LowOpen + HighOpen =:= 0
    ),
    inhabited(Levels).

%!  grid_box(+Points, +Inner, -Box) is nondet.
%
%   Box holds one of Inner, and each of its ends is absent or open at a point.

grid_box(Points, Inner, Box) :-
    (   Inner == any
    ->  Points = [Point|_],
        maplist(innermost, Point, Center),
        on_grid(Center, Points, [Center], Box),
        inhabited(Box)
    ;   Inner = [First|_],
        on_grid(First, Points, Inner, Box)
    ).

innermost(_, 1.0Inf-0).

on_grid([], _, _, []).
on_grid([_|Sides], Points, Inner0, [Level|Levels]) :-
    heads_tails(Points, Firsts, Rests),
    pairs_keys(Firsts, Depths),
    sort(Depths, Cuts),
    (   no_level(Level)
    ;   member(Depth, Cuts),
        Level = Depth-1
    ),
    findall(Rest, ( member([Tight|Rest], Inner0), Level @=< Tight ), Inner),
    Inner \== [],
    on_grid(Sides, Rests, Inner, Levels).

% Keeping a set of boxes minimal or maximal takes quadratic time.
within_boxes(Boxes) :-
    length(Boxes, Count),
    within_reach(thresholds, Count).
