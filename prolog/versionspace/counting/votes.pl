:- module(vs_votes,
          [ votes/4,                    % +Space, +Values, +Budget, -Votes
            poll/4,                     % +Space, +Ends, +Budget, -Poll
            poll_total/2,               % +Poll, -TotalAndLeft
            poll_votes/4                % +Poll, +Rows, +Budget, -VotesAndLeft
          ]).

/** <module> How many hypotheses cover an instance, and how many do not

Votes are `[For, Against]`, both `uncounted` past the budget. For counts the
hypotheses that cover every completion of the instance, and Against those that
cover none, so with missing values some abstain.

An endless range has its ends counted at the values of the examples and of the
instance, which makes every count finite.
*/

:- use_module(library(apply), [convlist/3, include/3, maplist/2, maplist/3, maplist/5]).
:- use_module(library(lists), [member/2]).
:- use_module('../protocol/kind').
:- use_module(offer).
:- use_module(plans).
:- use_module(steps).

%!  votes(+Space, +Values, +Budget, -Votes) is det.

votes(Space, Values, Budget, Votes) :-
    poll(Space, [], Budget, Poll),
    poll_total(Poll, [Total, Left]),
    (   Total == uncounted
    ->  Votes = [uncounted, uncounted]
    ;   poll_votes(Poll, [Values], Left, [[Votes], _])
    ).

%!  poll(+Space, +Ends, +Budget, -Poll) is det.
%
%   Poll is what all instances share. Ends has an `[Index, Values]` for the
%   endless attributes whose examples have more values than Space keeps.

poll(Space, Ends, Budget, poll(Task, Base, Left)) :-
    space_task(Space, task(Language, Stage, Goal, Parts0)),
    maplist(with_ends(Ends), Parts0, Parts),
    Task = task(Language, Stage, Goal, Parts),
    purse(Budget, Purse),
    or_uncounted(base(Task, Purse, Base), Base),
    purse_left(Purse, Left).

with_ends(Ends, Part0-Positives, Part-Positives) :-
    arg(1, Part0, Index),
    (   memberchk([Index, Values], Ends)
    ->  sort(Values, Set),
        with_values(Set, Part0, Part)
    ;   Part = Part0
    ).

base(Task, Purse, base(Offers, Count)) :-
    task_offers(Task, votes, Purse, Offers),
    offers_count(Task, Offers, Purse, Count).

%!  poll_total(+Poll, -Answer) is det.
%
%   Answer is `[Total, Left]`: the voters on an instance that brings no new value,
%   and the steps that were not needed.

poll_total(poll(Task, Base, Left), [Total, Left]) :-
    (   Base = base(_, Count)
    ->  with_nothing(Task, Count, Total)
    ;   Total = uncounted
    ).

with_nothing(task(_, Stage, _, _), Count, Total) :-
    ( Stage == waiting -> Total is Count + 1 ; Total = Count ).

%!  poll_votes(+Poll, +Rows, +Budget, -Answer) is det.
%
%   Answer is `[Votes, Left]`, with votes for each row. The rows share Budget.

poll_votes(poll(Task, Base, _), Rows, Budget, [Votes, Left]) :-
    purse(Budget, Purse),
    maplist(row_votes(Task, Base, Purse), Rows, Votes),
    purse_left(Purse, Left).

row_votes(Task, Base, Purse, Values, Votes) :-
    (   \+ purse_left(Purse, 0),
        or_uncounted(counted_votes(Task, Base, Purse, Values, Found), Found),
        Found \== uncounted
    ->  Votes = Found
    ;   Votes = [uncounted, uncounted]
    ).

counted_votes(Task, base(Shared, SharedCount), Purse, Values, [For, Against]) :-
    Task = task(_, _, _, Parts),
    length(Parts, Attributes),
    pay(Purse, 20 * Attributes),
    maplist(own_offer(Task, Purse, IsLarger), Parts, Values, Shared, Offers),
    (   IsLarger == true
    ->  offers_count(Task, Offers, Purse, Count)
    ;   Count = SharedCount
    ),
    maplist(narrowed(kind_covers), Parts, Values, Offers, Covering),
    offers_count(Task, Covering, Purse, For),
    (   \+ has_gap(Values)
    ->  Fitting = For
    ;   maplist(narrowed(kind_fits), Parts, Values, Offers, Possible),
        offers_count(Task, Possible, Purse, Fitting)
    ),
    with_nothing(Task, Count, Total),
    Against is Total - Fitting.

% An option may stand for pieces that a value tells apart, unless it was laid out
% with that value. Some kinds also have more constraints for knowing it.
own_offer(Task, Purse, IsLarger, Part0-Positives, Value, Shared, Offer) :-
    Part0 = part(_, _, Kind, Choices, Column),
    (   (   Value == ?
        ;   Choices \== [],
            forall(member(Constraint-_, Choices), kind_covers(Kind, Constraint, Value))
        ;   memberchk(Value-_, Column)
        )
    ->  Offer = Shared
    ;   with_values([Value], Part0, Part),
        part_offer(Task, votes, Purse, Part-Positives, Offer),
        (   ( Choices == [] ; kind_has(Kind, endless) ; kind_has(Kind, searched) )
        ->  IsLarger = true
        ;   true
        )
    ).

narrowed(Test, part(_, _, Kind, _, _)-_, Value, Offer, Narrowed) :-
    Offer = offer(Index, Axes0, _),
    (   ( Axes0 == [] ; Test == kind_fits, Value == ? )
    ->  Narrowed = Offer
    ;   convlist(passing_axis(Test, Kind, Value), Axes0, Axes),
        Narrowed = offer(Index, Axes, none)
    ).

passing_axis(Test, Kind, Value, Axis, Passing) :-
    include(passes(Test, Kind, Value), Axis, Passing),
    Passing \== [].

passes(Test, Kind, Value, option(Piece, _, _, _)) :-
    call(Test, Kind, Piece, Value).
