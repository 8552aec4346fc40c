:- module(vs_offer,
          [ space_task/2,               % +Space, -Task
            task_offers/4,              % +Task, +Purpose, +Purse, -Offers
            part_offer/5,               % +Task, +Purpose, +Purse, +Part, -Offer
            paid_axes/5,                % +Task, +Purpose, +Purse, +Part, -Axes
            with_values/3,              % +Values, +Part0, -Part
            unfitted/4,                 % +Kind, +Positives, +Constraint, -Lost
            picks_hypothesis/3          % +Task, +Picks, -Hypothesis
          ]).

/** <module> What each attribute offers, for a plain or a tolerant space alike

A _task_ is `task(Language, Stage, goal(Negatives, Slack, Spare), Parts)`. A
hypothesis may cover Slack of the Negatives and miss Spare positives, both 0 in a
plain space. Parts pairs each part of space.pl with the positives that its floor
leaves in doubt, as a column of `Value-Mask`.

An _offer_ is `offer(Index, Axes, Void)`. An axis lists its
`option(Piece, Weight, Mask, Lost)` as in layout.pl, where Lost holds the positives
missed. Void is `none`, or an option with a negative weight, which cancels the
combinations of options that no value could meet.
*/

:- use_module(library(apply), [convlist/3, foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module('../space/layout').
:- use_module(steps).

option_steps(40).
most_options(200 000).

%!  space_task(+Space, -Task) is det.

space_task(space(Language, Stage, All, Parts), task(Language, Stage, goal(All, 0, 0), Sure)) :-
    maplist(without_doubts, Parts, Sure).
space_task(tolerant(Task, _), Task).

without_doubts(Part, Part-[]).

%!  task_offers(+Task, +Purpose, +Purse, -Offers) is det.
%!  part_offer(+Task, +Purpose, +Purse, +Part, -Offer) is det.
%
%   Purpose is `boundary`, `census` or `votes`, as for kind_axes/5.

task_offers(Task, Purpose, Purse, Offers) :-
    Task = task(_, _, _, Parts),
    maplist(part_offer(Task, Purpose, Purse), Parts, Offers).

part_offer(Task, Purpose, Purse, Part-Positives, offer(Index, Axes, Void)) :-
    Task = task(_, _, goal(All, _, _), _),
    Part = part(Index, _, Kind, Choices, Column),
    paid_axes(Task, Purpose, Purse, Part, Laid),
    convlist(offered_axis(Kind, Positives), Laid, Axes),
    (   Choices == [],
        pairs_keys(Column, Values),
        kind_void(Kind, Values, Purpose, Count),
        Count > 0
    ->  Weight is -Count,
        pairs_values(Positives, Masks),
        mask_union(Masks, Lost),
        Void = option('$void'([]), Weight, All, Lost)
    ;   Void = none
    ).

offered_axis(Kind, Positives, axis(_, [First|Rest]), Options) :-
    maplist(offered_option(Kind, Positives), [First|Rest], Options).

offered_option(Kind, Positives, option(Piece, Weight, Mask, _), option(Piece, Weight, Mask, Lost)) :-
    (   Positives \== [],
        Piece \= outer(_)
    ->  unfitted(Kind, Positives, Piece, Lost)
    ;   Lost = 0
    ).

%!  paid_axes(+Task, +Purpose, +Purse, +Part, -Axes) is det.
%
%   As part_axes/3, but paid for by the value and by the option.

paid_axes(task(_, _, goal(All, _, _), _), Purpose, Purse, Part, Axes) :-
    Part = part(_, _, _, _, Column),
    step_price(All, Price),
    option_steps(Steps),
    length(Column, Values),
    pay(Purse, Values * Steps * Price),
    purse_left(Purse, Left),
    most_options(Most),
    Limit is min(Most, Left // (Steps * Price)),
    limited(Purpose, Limit, Limited),
    part_axes(Limited, Part, Axes),
    foldl(add_options, Axes, 0, Options),
    pay(Purse, Options * Steps * Price).

limited(boundary, _, boundary).
limited(excluding(Needed), _, excluding(Needed)).
limited(census, Limit, census(Limit)).
limited(votes, Limit, votes(Limit)).

add_options(axis(_, Options), Count0, Count) :-
    length(Options, Length),
    Count is Count0 + Length.

%!  with_values(+Values, +Part0, -Part) is det.
%
%   Part is laid out by what its constraints do to the ordered set Values too.

with_values(Values, part(Index, Name, Kind, Choices, Column0), Part) :-
    Part = part(Index, Name, Kind, Choices, Column),
    pairs_keys(Column0, Known),
    ord_subtract(Values, Known, New),
    findall(Value-0, member(Value, New), Cells),
    ord_union(Column0, Cells, Column).

%!  unfitted(+Kind, +Positives, +Constraint, -Lost) is det.
%
%   Lost holds the positives of which Constraint covers no completion.

unfitted(Kind, Positives, Constraint, Lost) :-
    foldl(add_unfitted(Kind, Constraint), Positives, 0, Lost).

add_unfitted(Kind, Constraint, Value-Mask, Lost0, Lost) :-
    (   kind_fits(Kind, Constraint, Value)
    ->  Lost = Lost0
    ;   Lost is Lost0 \/ Mask
    ).

%!  picks_hypothesis(+Task, +Picks, -Hypothesis) is det.
%
%   Picks are `Index-Constraint`, in any order.

picks_hypothesis(task(Language, _, _, _), Picks, Hypothesis) :-
    keysort(Picks, InOrder),
    convlist(condition(Language), InOrder, Hypothesis).

condition(Language, Index-Constraint, Name=Constraint) :-
    Constraint \== ?,
    language_name(Language, Index, Name).
