:- module(vs_filter,
          [ filtered_axes/6             % +Filter, +Fields, +Bias, +Axes0, -Axes, -CapAndRequired
          ]).

/** <module> Pushing a question about G into the search

A _filter_ is a list of these demands, in which an attribute is given by its index:

  - `free(Attribute)`: the member does not constrain it.
  - `constrained(Attribute)`: the member constrains it.
  - `matching(Attribute, Pattern)`: its constraint is not `?`, and unifies with Pattern.
  - `under(Conditions)`: for some `[Attribute, Constraint]` among these, the member has an option at
    or below Constraint.
  - `at_most(Count)`: the member constrains at most Count attributes.

Each comes down to options that are dropped, and sets of options from which one is required.
*/

:- use_module(library(apply),
              [convlist/3, foldl/4, foldl/5, foldl/6, include/3, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/2, last/2, member/2, min_list/2, nth1/3]).
:- use_module('../arrays').
:- use_module('../hypotheses/bias').
:- use_module('../masks').
:- use_module('../protocol/kind').

% A partly bound constraint is tried against at most so many combinations of options.
most_combinations(20 000).

%!  filtered_axes(+Filter, +Fields, +Bias, +Axes0, -Axes, -Limits) is det.
%
%   Axes lack the options that Filter rules out. Limits is `Cap-Required`, as for
%   hitting_problem/4. Fields is an array of `Name=Kind`.

filtered_axes(Filter, Fields, Bias, Axes0, Axes, Cap-Required) :-
    findall(Most, ( member(at_most(Most), Filter) ; bias_cap(Bias, Most), Most \== none ), Caps),
    ( min_list(Caps, Cap) -> true ; Cap = none ),
    maplist(optional_axis, Axes0, Marked0),
    foldl(narrowed(Fields), Filter, Marked0, Marked1),
    include(has_options, Marked1, Marked),
    foldl(numbered_axis, Marked, Axes, Numbered, 0, _),
    findall(Numbers, required(Filter, Fields, Numbered, Numbers), Required).

% While it is narrowed, an axis is marked as `optional` or `required`.
optional_axis(axis(Attribute, Options), axis(Attribute, Options, optional)).

has_options(axis(_, [_|_], _)).

numbered_axis(axis(Attribute, Options, Mark), axis(Attribute, Options),
              axis(Attribute, Options-First, Mark), First, Next) :-
    length(Options, Count),
    Next is First + Count.

required(_, _, Axes, Numbers) :-
    member(axis(_, Options, required), Axes),
    findall(Number, numbered_piece(Options, Number, _), Numbers).
required(Filter, Fields, Axes, Numbers) :-
    member(Demand, Filter),
    demand_conditions(Demand, Conditions),
    findall(Number,
            ( member([Attribute, Constraint], Conditions),
              array_item(Fields, Attribute, _=Kind),
              member(axis(Attribute, Options, _), Axes),
              numbered_piece(Options, Number, Piece),
              kind_more_general(Kind, Constraint, Piece)
            ),
            Numbers).

demand_conditions(constrained(Attribute), [[Attribute, ?]]).
demand_conditions(matching(Attribute, _), [[Attribute, ?]]).
demand_conditions(under(Conditions), Conditions).

numbered_piece(Options-First, Number, Piece) :-
    nth1(Place, Options, option(Piece, _, _, _, _)),
    Number is First + Place - 1.

narrowed(Fields, Demand, Axes0, Axes) :-
    (   ( Demand = free(Attribute) ; Demand = matching(Attribute, _) )
    ->  around(Axes0, Attribute, Before, Own0, After),
        array_item(Fields, Attribute, _=Kind),
        ( Demand = matching(_, Pattern) -> matching_axes(Pattern, Kind, Own0, Own) ; Own = [] ),
        append([Before, Own, After], Axes)
    ;   Axes = Axes0
    ).

around(Axes, Attribute, Before, Own, After) :-
    partition(is_before(Attribute), Axes, Before, Later),
    partition(is_of(Attribute), Later, Own, After).

is_before(Attribute, axis(Other, _, _)) :-
    Other < Attribute.

is_of(Attribute, axis(Attribute, _, _)).

matching_axes(Pattern, Kind, Axes0, Axes) :-
    (   ground(Pattern)
    ->  convlist(tightest_above(Kind, Pattern), Axes0, Tightest),
        maplist(axis_reach, Tightest, Reaches),
        mask_shared(Reaches, Shared),
        maplist(required_if_alone(Shared), Tightest, Axes)
    ;   foldl(times_choices, Axes0, 1, Count),
        most_combinations(Most),
        Count =< Most
    ->  findall(Choice, matching_choice(Pattern, Kind, Axes0, Choice), Choices),
        transposed(Axes0, Choices, Columns),
        maplist(chosen_options, Axes0, Columns, Axes)
    ;   Axes = Axes0
    ).

% A constraint is the meet of the tightest option above it on each axis. Parents come first.
tightest_above(Kind, Constraint, axis(Attribute, Options, Mark), axis(Attribute, [Last], Mark)) :-
    include(is_above(Kind, Constraint), Options, Above),
    last(Above, Last).

is_above(Kind, Constraint, option(Piece, _, _, _, _)) :-
    kind_more_general(Kind, Piece, Constraint).

axis_reach(axis(_, [option(_, _, Excluded, _, _)], _), Excluded).

% An option that the others imply, as the end of a range implies `known`, need not be chosen.
required_if_alone(Shared, axis(Attribute, Options, Mark0), axis(Attribute, Options, Mark)) :-
    Options = [option(_, _, Excluded, _, _)],
    ( Excluded /\ \Shared =:= 0 -> Mark = Mark0 ; Mark = required ).

times_choices(axis(_, Options, _), Count0, Count) :-
    length(Options, Length),
    Count is Count0 * (Length + 1).

% Choice has the place of an option on each axis, or 0 for none.
matching_choice(Pattern, Kind, Axes, Choice) :-
    foldl(chosen_piece, Axes, Choice, Pieces, []),
    Pieces \== [],
    once(kind_meet(Kind, Pieces, Constraint)),
    \+ Constraint \= Pattern.

chosen_piece(_, 0, Pieces, Pieces).
chosen_piece(axis(_, Options, _), Place, [Piece|Pieces], Pieces) :-
    nth1(Place, Options, option(Piece, _, _, _, _)).

chosen_options(axis(Attribute, Options, Mark0), Places, axis(Attribute, Chosen, Mark)) :-
    sort(Places, Distinct),
    findall(Option, ( member(Place, Distinct), nth1(Place, Options, Option) ), Chosen),
    ( memberchk(0, Distinct) -> Mark = Mark0 ; Mark = required ).
