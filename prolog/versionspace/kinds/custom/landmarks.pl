:- module(vs_landmarks,
          [ landmark_minimal/3          % +Kind, +Constraints, -Minimal
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The minimal ones among thousands of constraints, without comparing every pair

A user's more_general/2 says nothing about the shape of the order. But if A is above B,
then whatever is above A is above B too. So each constraint is compared with a few
very general ones, the _landmarks_, and A is then compared only with the constraints
that lie below all the landmarks that A does.

For motifs such as `TAWA`, the landmarks are `BNNN`, `NBNN` and so on: each rules out
one base at one place. A new one is found by climbing parents, whenever the failed
comparisons have cost as much as comparing every constraint with it will.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module('../../arrays').
:- use_module('../../masks').
:- use_module('../../protocol/kind').
:- use_module(calls).

% Parents may never end.
longest_climb(200).

%!  landmark_minimal(+Kind, +Constraints, -Minimal) is det.
%
%   Kind is a user's kind with more_general/2. Constraints is an ordered set without `?`.

landmark_minimal(Kind, Constraints, Minimal) :-
    list_array(Constraints, Array),
    length(Constraints, Count),
    All is (1 << Count) - 1,
    foldl(judged(order(Kind, Constraints, Array, Count)), Constraints,
          state(0, All, [], 0), state(_, Left, _, _)),
    items(Left, Array, Minimal).

% Sets of constraints are masks. Left has those not found to be above another, Landmarks has
% those below each landmark, and Failed counts the failed comparisons since the last was added.
judged(Order, Constraint, state(Place, Left0, Landmarks0, Failed0),
       state(Next, Left, Landmarks, Failed)) :-
    Order = order(Kind, Constraints, Array, Count),
    Next is Place + 1,
    Others is Left0 xor (1 << Place),
    foldl(narrowed(Place), Landmarks0, Others, Suspects),
    compared(Suspects, Kind, Constraint, Array, Bits, Tried),
    ( memberchk(1, Bits) -> Left = Others ; Left = Left0 ),
    with_bit(Bits, 0, Tried, NotBelow),
    length(NotBelow, More),
    (   Failed0 + More > Count,
        user_defines(Kind, parent)
    ->  NotBelow = [Avoided|_],
        longest_climb(Steps),
        highest_not_above(Kind, Avoided, Steps, Constraint, Landmark),
        below(Kind, Landmark, Constraints, Column),
        bits_mask(Column, Mask),
        Landmarks = [Mask|Landmarks0],
        Failed = 0
    ;   Landmarks = Landmarks0,
        Failed is min(Count, Failed0 + More)
    ).

narrowed(Place, Below, Suspects0, Suspects) :-
    ( getbit(Below, Place) =:= 1 -> Suspects is Suspects0 /\ Below ; Suspects = Suspects0 ).

% With good landmarks the first suspect is below Constraint, and the others are not even listed.
compared(0, _, _, _, [], []) :- !.
compared(Suspects, Kind, Constraint, Array, Bits, Tried) :-
    First is lsb(Suspects),
    array_item(Array, First, Suspect),
    (   below(Kind, Constraint, [Suspect], [1])
    ->  Bits = [1],
        Tried = [Suspect]
    ;   items(Suspects, Array, Tried),
        below(Kind, Constraint, Tried, Bits)
    ).

items(Mask, Array, Items) :-
    mask_indices(Mask, Places),
    maplist(array_item(Array), Places, Items).

% Bits has a 1 for each of Constraints that is at or below General.
below(Kind, General, Constraints, Bits) :-
    user_tests(Kind, more_general, General, Constraints, Bits).

highest_not_above(Kind, Avoided, Steps, Constraint, Highest) :-
    (   Steps > 0,
        kind_parent(Kind, Constraint, Parent),
        \+ kind_more_general(Kind, Parent, Avoided)
    ->  Fewer is Steps - 1,
        highest_not_above(Kind, Avoided, Fewer, Parent, Highest)
    ;   Highest = Constraint
    ).
