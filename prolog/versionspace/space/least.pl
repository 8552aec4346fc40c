:- module(vs_least,
          [ least_floors/5,             % +Field, +MayMiss, +Floor, +Doubted, -Floors
            raised_floor/5,             % +Field, +MayMiss, +Floor, +Doubted, -Raised
            may_all_be_missed/2,        % +Doubted, +MayMiss
            too_many_ways/2             % +Name, +Most
          ]).

/** <module> The least constraints of one attribute, for each way to miss some positives

This is Mitchell's update of multiple boundary sets, run on one attribute alone. Each positive in
doubt is either covered or missed. With the sure floor `[5..5]`, one miss allowed, and 3 and 9 in
doubt, the results are `5..9`, `3..5` and `3..9`.

A Field is `Name=Kind`, and Doubted pairs each value in doubt with a mask of its positives.
*/

:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../errors').
:- use_module('../masks').
:- use_module('../protocol/kind').

most_ways(3 000).

%!  least_floors(+Field, +MayMiss, +Floor, +Doubted, -Floors) is det.
%
%   Floors is the ordered set of what Floor can become: `[Constraint]`, or `[]` if no value has
%   to be covered.

least_floors(Name=Kind, MayMiss, Floor, Doubted, Floors) :-
    findall(Start-0, one_member(Floor, Start), States0),
    foldl(states_after(Name=Kind, MayMiss), Doubted, States0, States),
    pairs_keys(States, Floors).

one_member([], []).
one_member([First|Rest], [Constraint]) :-
    member(Constraint, [First|Rest]).

% A state pairs a floor with the fewest positives that must be missed to get it.
states_after(Name=Kind, MayMiss, Value-Mask, States0, States) :-
    Count is popcount(Mask),
    findall(State,
            ( member(State0, States0),
              state_after(Kind, Value, Count, MayMiss, State0, State)
            ),
            Found),
    msort(Found, Sorted),
    sort(1, @<, Sorted, States),
    length(States, Ways),
    most_ways(Most),
    ( Ways =< Most -> true ; too_many_ways(Name, Most) ).

state_after(Kind, Value, Count, MayMiss, Floor-Missed, State) :-
    (   Floor = [Constraint],
        kind_generalize(Kind, Constraint, Value, Same),
        Same == Constraint
    ->  State = Floor-Missed
    ;   kind_widen(Kind, Floor, [Value], Wider),
        one_member(Wider, Member),
        State = Member-Missed
    ;   More is Missed + Count,
        More =< MayMiss,
        State = Floor-More
    ).

%!  raised_floor(+Field, +MayMiss, +Floor, +Doubted, -Raised) is det.
%
%   Raised is the floor above which the constraints of a space are laid out, for G and for
%   counting. Some kinds have far too many constraints above a Floor that is lower than it need be.

raised_floor(Name=Kind, MayMiss, Floor, Doubted, Raised) :-
    (   Doubted == []
    ->  Raised = Floor
    ;   kind_has(Kind, joins)
    ->  Raised = Floor
    ;   \+ ( Floor == [], may_all_be_missed(Doubted, MayMiss) ),
        least_floors(Name=Kind, MayMiss, Floor, Doubted, Floors),
        maplist(is_firm, Floors)
    ->  append(Floors, Constraints),
        kind_minimal(Kind, Constraints, Raised)
    ;   Raised = Floor
    ).

%!  may_all_be_missed(+Doubted, +MayMiss) is semidet.

may_all_be_missed(Doubted, MayMiss) :-
    pairs_values(Doubted, Masks),
    mask_union(Masks, Positives),
    popcount(Positives) =< MayMiss.

%!  too_many_ways(+Name, +Most) is det.
%
%   Throws the error for an attribute with more than Most least constraints.

too_many_ways(Name, Most) :-
    refuse_as(unlisted,
              "There are more than ~D ways in which a constraint on ~w could miss the \c
               positives that may be missed. Tolerate fewer, leave the attribute out, or \c
               look for the best fit instead.", [Most, Name]).
