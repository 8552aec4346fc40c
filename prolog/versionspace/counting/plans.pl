:- module(vs_plans,
          [ with_memo/2,                % -Memo, :Goal
            offers_count/4,             % +Task, +Offers, +Purse, -Count
            offers_infinite/3,          % +Task, +Offers, +Purse
            plan_count/4,               % +Slots, +State, +Memo, -Count
            counted_moves/5             % +Slot, +Slots, +State, +Memo, -Moves
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Counting the hypotheses that some offers make

The coupled slots are gone through in order, and the count of each state is
remembered. Once only the negatives tie the rest together, factors.pl takes over.
*/

:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(factors).
:- use_module(slots).
:- use_module(steps).

:- meta_predicate with_memo(-, 0).

%!  with_memo(-Memo, :Goal) is semidet.

with_memo(Memo, Goal) :-
    setup_call_cleanup(trie_new(Memo), once(Goal), trie_destroy(Memo)).

%!  offers_count(+Task, +Offers, +Purse, -Count) is det.
%
%   Count leaves out `nothing`, and the options of infinite weight.

offers_count(Task, Offers, Purse, Count) :-
    Task = task(_, _, goal(All, _, _), _),
    with_memo(Memo, metered(Purse, All, planned_count(Task, Offers, Memo, Count))).

planned_count(Task, Offers, Memo, Count) :-
    (   task_plan(Task, Offers, Slots, State)
    ->  plan_count(Slots, State, Memo, Count)
    ;   Count = 0
    ).

%!  offers_infinite(+Task, +Offers, +Purse) is semidet.
%
%   Some consistent hypothesis takes an option of infinite weight.

offers_infinite(Task, Offers, Purse) :-
    once(( member(offer(_, Axes, _), Offers),
           member(Axis, Axes),
           memberchk(option(_, infinite, _, _), Axis)
         )),
    Task = task(_, _, goal(All, _, _), _),
    metered(Purse, All, takes_infinite(Task, Offers)).

takes_infinite(Task, Offers) :-
    task_plan(Task, Offers, Slots, State),
    append(Before, [slot(Index, Rivals, Options, Later, Free)|After], Slots),
    include(is_infinite, Options, [First|Rest]),
    append(Before, [slot(Index, Rivals, [First|Rest], Later, Free)|After], Narrowed),
    with_memo(Memo, viable(Narrowed, State, Memo)).

is_infinite(option(_, infinite, _, _)).

%!  plan_count(+Slots, +State, +Memo, -Count) is det.

plan_count([], _, _, 1).
plan_count([Slot|Slots], State, Memo, Count) :-
    Slot = slot(_, _, _, later(Place, _, _, _, _), Free),
    (   Free \== coupled,
        State = state(Open, 0, _, _, _, _, _)
    ->  product_count(Free, Open, Memo, Count)
    ;   trie_lookup(Memo, at(Place, State), Known)
    ->  Count = Known
    ;   counted_moves(Slot, Slots, State, Memo, Moves),
        total(Moves, 0, Count),
        trie_insert(Memo, at(Place, State), Count)
    ).

total([], Count, Count).
total([Share-_|Moves], Count0, Count) :-
    Count1 is Count0 + Share,
    total(Moves, Count1, Count).

%!  counted_moves(+Slot, +Slots, +State, +Memo, -Moves) is det.
%
%   Moves has `Share-(Option-Next)` for each move at Slot, which Slots follow.
%   Share is the number of hypotheses that make it.

counted_moves(Slot, Slots, State, Memo, Counted) :-
    moves(Slot, State, Moves),
    maplist(counted_move(Slots, Memo), Moves, Counted).

counted_move(Slots, Memo, Option-Next, Share-(Option-Next)) :-
    Option = option(_, Weight, _, _),
    plan_count(Slots, Next, Memo, Rest),
    Share is Weight * Rest.
