:- module(vs_slots,
          [ task_plan/4,                % +Task, +Offers, -Slots, -State
            moves/3,                    % +Slot, +State, -Moves
            real_move/4,                % +Slot, +State0, -Option, -State
            viable/3                    % +Slots, +State, +Memo
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Building a hypothesis one axis at a time

Each axis is a `slot(Index, Rivals, Options, Later, Free)`. Its options come
tightest first and end with `?`. Later sums up the slots after it:
their number, the next attribute, the negatives and positives that they can
exclude, and their attributes that are coupled. Free is
`coupled`, or else this slot and all later ones as axes for factors.pl, if nothing
but the negatives ties them together.

A state holds only what the later slots depend on, so that equal states can share
their counts: `state(Open, Slack, Lost, Spare, Room, Held, Barred)`.

  - Open holds the negatives that are not yet excluded, of which Slack may stay so.
  - Lost holds the positives missed so far, and Spare more may be.
  - Room is how many more attributes may be constrained, or -1 for any number. Held
    is the attribute at hand if it has taken its room. Barred holds its rivals.
*/

:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2, reverse/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../hypotheses/bias').
:- use_module('../hypotheses/language').
:- use_module(factors).

%!  task_plan(+Task, +Offers, -Slots, -State) is semidet.
%
%   Fails if it is plain from the start that too many negatives stay covered.

task_plan(task(Language, _, goal(All, Slack, Spare), _), Offers0, Slots, State) :-
    language_bias(Language, Bias),
    exclude(is_empty, Offers0, Offers),
    length(Offers, Count),
    bias_cap(Bias, Cap),
    ( Cap \== none, Cap < Count -> Room = Cap ; Room = -1 ),
    maplist(ranked_slots(Bias, Room, Spare), Offers, Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Nested),
    append(Nested, Slots),
    linked(Slots, Later, Axes),
    plan_sweeps(Axes, All),
    settled(Later, state(All, Slack, 0, Spare, Room, none, 0), State).

is_empty(offer(_, [], _)).

% Coupled attributes go first, and among them those that decide most.
ranked_slots(Bias, Room, Spare, offer(Index, Axes, Void), Rank-Slots) :-
    bias_rivals(Bias, Index, Rivals),
    maplist(axis_slot(Index, Rivals, Spare), Axes, Real),
    (   Void == none
    ->  Slots = Real
    ;   Barred is Rivals \/ (1 << Index),
        axis_slot(Index, Barred, Spare, [Void], First),
        Slots = [First|Real]
    ),
    foldl(slot_reach, Slots, 0-0, Reach-Losable),
    Weight is -popcount(Reach),
    (   Room < 0, Rivals =:= 0, Losable =:= 0, Void == none
    ->  Rank = free-Weight
    ;   Rank = coupled-Weight,
        maplist(coupled, Slots)
    ).

coupled(slot(_, _, _, _, coupled)).

axis_slot(Index, Rivals, Spare, Axis, slot(Index, Rivals, Options, _, _)) :-
    exclude(loses_more_than(Spare), Axis, Affordable),
    reverse([option(?, 1, 0, 0)|Affordable], Options).

loses_more_than(Spare, option(_, _, _, Lost)) :-
    popcount(Lost) > Spare.

slot_reach(slot(_, _, Options, _, _), Sums0, Sums) :-
    foldl(option_reach, Options, Sums0, Sums).

option_reach(option(_, _, Mask, Lost), Reach0-Losable0, Reach-Losable) :-
    Reach is Reach0 \/ Mask,
    Losable is Losable0 \/ Lost.

linked([], later(0, none, 0, 0, 0), []).
linked([Slot|Slots], later(Count, Index, Reach, Losable, Contested), Axes) :-
    Slot = slot(Index, _, Options, Later, Free),
    linked(Slots, Later, LaterAxes),
    Later = later(Number, _, Reach0, Losable0, Contested0),
    Count is Number + 1,
    slot_reach(Slot, Reach0-Losable0, Reach-Losable),
    (   var(Free)
    ->  free_axis(Number, Index, Options, Axis),
        Axes = [Axis|LaterAxes],
        Free = Axes,
        Contested = 0
    ;   Axes = LaterAxes,
        Contested is Contested0 \/ (1 << Index)
    ).

%!  moves(+Slot, +State0, -Moves) is det.
%!  real_move(+Slot, +State0, -Option, -State) is nondet.
%
%   Option may be taken, as far as can be told without the later slots. A real
%   move is never the void option. Moves has `Option-State` for each move of finite
%   weight.

moves(Slot, State0, Moves) :-
    arg(3, Slot, Options),
    convlist(finite_move(Slot, State0), Options, Moves).

finite_move(Slot, State0, Option, Option-State) :-
    Option \= option(_, infinite, _, _),
    move(Slot, State0, Option, State).

real_move(Slot, State0, Option, State) :-
    arg(3, Slot, Options),
    member(Option, Options),
    Option \= option('$void'([]), _, _, _),
    move(Slot, State0, Option, State).

move(slot(Index, Rivals, _, Later, _), State0, Option, State) :-
    State0 = state(Open0, Slack, Lost0, Spare0, Room0, Held0, Barred0),
    Option = option(Piece, _, Mask, Loses),
    (   Piece == ?
    ->  State1 = State0
    ;   getbit(Barred0, Index) =:= 0,
        (   ( Room0 < 0 ; Held0 == Index )
        ->  Room = Room0, Held = Held0
        ;   Room0 > 0,
            Room is Room0 - 1, Held = Index
        ),
        Spare is Spare0 - popcount(Loses /\ \Lost0),
        Spare >= 0,
        Lost is Lost0 \/ Loses,
        Open is Open0 /\ \Mask,
        Barred is Barred0 \/ Rivals,
        State1 = state(Open, Slack, Lost, Spare, Room, Held, Barred)
    ),
    settled(Later, State1, State).

% Negatives that are out of reach take up slack at once.
settled(later(_, Next, Reach0, Losable, Contested), State0, State) :-
    State0 = state(Open0, Slack0, Lost0, Spare0, Room, Held0, Barred0),
    ( Held0 == Next -> Held = Held0 ; Held = none ),
    ( Room =:= 0, Held == none -> Reach = 0 ; Reach = Reach0 ),
    Slack1 is Slack0 - popcount(Open0 /\ \Reach),
    Slack1 >= 0,
    Open1 is Open0 /\ Reach,
    (   popcount(Open1) =< Slack1
    ->  Open = 0, Slack = 0
    ;   Open = Open1, Slack = Slack1
    ),
    Lost is Lost0 /\ Losable,
    Spare is min(Spare0, popcount(Losable) - popcount(Lost)),
    Barred is Barred0 /\ Contested,
    State = state(Open, Slack, Lost, Spare, Room, Held, Barred).

%!  viable(+Slots, +State, +Memo) is semidet.
%
%   Some real moves lead from State through all of Slots. Memo is a trie.

viable([], _, _).
viable([Slot|Slots], State0, Memo) :-
    Slot = slot(_, _, _, later(Place, _, _, _, _), _),
    (   trie_lookup(Memo, Place-State0, Known)
    ->  true
    ;   (   real_move(Slot, State0, _, State),
            viable(Slots, State, Memo)
        ->  Known = true
        ;   Known = false
        ),
        trie_insert(Memo, Place-State0, Known)
    ),
    Known == true.
