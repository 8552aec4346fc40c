:- module(vs_levels,
          [ space_levels/4,             % +Space, +Domains, -Levels, -State
            moves/3,                    % +Level, +State, -Moves
            real_move/4,                % +Level, +State0, -Option, -State
            free_axes/4                 % +Level, +State, -Axes, -Open
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Building a hypothesis one axis at a time, as a walk through a decision diagram

Each axis is a `level(Index, Rivals, Options, Later, Free)`, whose options come tightest
first and end with `?`. Later is `later(Count, Next, Reach, Losable, Contested)`, and sums
up the levels after it: their number, the next attribute, the negatives that they can
exclude, the positives that they can miss, and their coupled attributes. An attribute is
_coupled_ if a bias or an error budget ties it to others. Those come first, and their Free
is `coupled`. From there on, Free has this level and all later ones as axes for components.pl.

A state holds only what the later levels depend on, so that equal states can share
their counts: `state(Open, MayCover, Lost, MayMiss, Room, Held, Barred)`.

  - Open holds the negatives that are not yet excluded, of which MayCover may stay so.
  - Lost holds the positives missed so far, and MayMiss more may be.
  - Room is how many more attributes may be constrained, or -1 for any number. Held
    is the attribute at hand if it has taken its room. Barred holds the attributes
    that may no longer be constrained.
*/

:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../hypotheses/bias').
:- use_module('../hypotheses/language').
:- use_module(components).

%!  space_levels(+Space, +Domains, -Levels, -State) is semidet.
%
%   Fails if it is plain from the start that too many negatives stay covered.

space_levels(space(Language, _, goal(All, MayCover, MayMiss), _), Domains0, Levels, State) :-
    language_bias(Language, Bias),
    exclude(is_empty, Domains0, Domains),
    length(Domains, Count),
    bias_cap(Bias, Cap),
    ( Cap \== none, Cap < Count -> Room = Cap ; Room = -1 ),
    maplist(ranked_levels(Bias, Room, MayMiss), Domains, Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Nested),
    append(Nested, Levels),
    linked(Levels, Later, Axes),
    plan_frontiers(Axes, All),
    settled(Later, state(All, MayCover, 0, MayMiss, Room, none, 0), State).

is_empty(domain(_, [], none)).

% Coupled attributes go first, and among them those that decide most.
ranked_levels(Bias, Room, MayMiss, domain(Index, Axes, Apart), Rank-Levels) :-
    bias_rivals(Bias, Index, Rivals),
    maplist(axis_level(Index, Rivals, MayMiss), Axes, Real),
    (   Apart == none
    ->  Levels = Real
    ;   Barred is Rivals \/ (1 << Index),
        axis_level(Index, Barred, MayMiss, Apart, First),
        Levels = [First|Real]
    ),
    foldl(level_reach, Levels, 0-0, Reach-Losable),
    Weight is -popcount(Reach),
    (   Room < 0, Rivals =:= 0, Losable =:= 0, Apart == none
    ->  Rank = free-Weight
    ;   Rank = coupled-Weight,
        maplist(coupled, Levels)
    ).

coupled(level(_, _, _, _, coupled)).

axis_level(Index, Rivals, MayMiss, Axis, level(Index, Rivals, Options, _, _)) :-
    exclude(loses_more_than(MayMiss), Axis, Affordable),
    reverse([option(?, 1, 0, 0)|Affordable], Options).

loses_more_than(MayMiss, option(_, _, _, Lost)) :-
    popcount(Lost) > MayMiss.

level_reach(level(_, _, Options, _, _), Sums0, Sums) :-
    foldl(option_reach, Options, Sums0, Sums).

option_reach(option(_, _, Mask, Lost), Reach0-Losable0, Reach-Losable) :-
    Reach is Reach0 \/ Mask,
    Losable is Losable0 \/ Lost.

linked([], later(0, none, 0, 0, 0), []).
linked([Level|Levels], later(Count, Index, Reach, Losable, Contested), Axes) :-
    Level = level(Index, _, Options, Later, Free),
    linked(Levels, Later, LaterAxes),
    Later = later(Number, _, Reach0, Losable0, Contested0),
    Count is Number + 1,
    level_reach(Level, Reach0-Losable0, Reach-Losable),
    (   var(Free)
    ->  free_axis(Number, Index, Options, Axis),
        Axes = [Axis|LaterAxes],
        Free = Axes,
        Contested = 0
    ;   Axes = LaterAxes,
        Contested is Contested0 \/ (1 << Index)
    ).

%!  free_axes(+Level, +State, -Axes, -Open) is semidet.
%
%   From Level on, all that is left to do is for independent Axes to exclude Open.

free_axes(level(_, _, _, _, Axes), state(Open, 0, _, _, _, _, _), Axes, Open) :-
    Axes \== coupled.

%!  moves(+Level, +State0, -Moves) is det.
%!  real_move(+Level, +State0, -Option, -State) is nondet.
%
%   Option may be taken, as far as can be told without the later levels. A real
%   move is never the void option. Moves has `Option-State` for each move of finite
%   weight.

moves(Level, State0, Moves) :-
    arg(3, Level, Options),
    convlist(finite_move(Level, State0), Options, Moves).

finite_move(Level, State0, Option, Option-State) :-
    Option \= option(_, infinite, _, _),
    move(Level, State0, Option, State).

real_move(Level, State0, Option, State) :-
    arg(3, Level, Options),
    member(Option, Options),
    Option \= option('$void'([]), _, _, _),
    move(Level, State0, Option, State).

move(level(Index, Rivals, _, Later, _), State0, Option, State) :-
    State0 = state(Open0, MayCover, Lost0, MayMiss0, Room0, Held0, Barred0),
    Option = option(Piece, _, Mask, Loses),
    (   Piece == ?
    ->  State1 = State0
    ;   getbit(Barred0, Index) =:= 0,
        (   ( Room0 < 0 ; Held0 == Index )
        ->  Room = Room0, Held = Held0
        ;   Room0 > 0,
            Room is Room0 - 1, Held = Index
        ),
        MayMiss is MayMiss0 - popcount(Loses /\ \Lost0),
        MayMiss >= 0,
        Lost is Lost0 \/ Loses,
        Open is Open0 /\ \Mask,
        Barred is Barred0 \/ Rivals,
        State1 = state(Open, MayCover, Lost, MayMiss, Room, Held, Barred)
    ),
    settled(Later, State1, State).

% Negatives that are out of reach count as covered at once.
settled(later(_, Next, Reach0, Losable, Contested), State0, State) :-
    State0 = state(Open0, MayCover0, Lost0, MayMiss0, Room, Held0, Barred0),
    ( Held0 == Next -> Held = Held0 ; Held = none ),
    ( Room =:= 0, Held == none -> Reach = 0 ; Reach = Reach0 ),
    MayCover1 is MayCover0 - popcount(Open0 /\ \Reach),
    MayCover1 >= 0,
    Open1 is Open0 /\ Reach,
    (   popcount(Open1) =< MayCover1
    ->  Open = 0, MayCover = 0
    ;   Open = Open1, MayCover = MayCover1
    ),
    Lost is Lost0 /\ Losable,
    MayMiss is min(MayMiss0, popcount(Losable) - popcount(Lost)),
    Barred is Barred0 /\ Contested,
    State = state(Open, MayCover, Lost, MayMiss, Room, Held, Barred).
