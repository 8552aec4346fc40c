:- module(vs_filter,
          [ freed/3,                    % +Filter, +Space0, -Space
            filtered_axes/4,            % +Filter, +Fields, +Axes0, -Axes
            filter_limits/4             % +Filter, +Bias, +Bound, -Limits
          ]).

/** <module> Pushing a question about G into the search

A _filter_ is a list of these demands, in which an attribute is given by its index:

  - `free(Attribute)`: the member does not constrain it.
  - `constrained(Attribute)`: the member constrains it.
  - `matching(Attribute, Pattern)`: its constraint is not `?`, and unifies with Pattern.
  - `at_most(Count)`: the member constrains at most Count attributes.

A free attribute is taken out of the space. The other demands come down to options that are
dropped, and to axes and attributes from which an option is required.
*/

:- use_module(library(apply),
              [convlist/3, foldl/4, foldl/5, include/3, maplist/3, maplist/4, partition/5]).
:- use_module(library(lists), [append/2, last/2, member/2, min_list/2, nth1/3]).
:- use_module('../arrays').
:- use_module('../hypotheses/bias').
:- use_module('../masks').
:- use_module('../protocol/kind').

% A partly bound constraint is tried against at most so many combinations of options.
most_combinations(20 000).

%!  freed(+Filter, +Space0, -Space) is det.
%
%   Space has the hypotheses of Space0 that leave free the attributes that Filter wants free. Its G
%   is the members of the G of Space0 that do so.

freed(Filter, space(Language, Stage, Goal, Parts0), space(Language, Stage, Goal, Parts)) :-
    findall(Attribute, member(free(Attribute), Filter), Found),
    sort(Found, Attributes),
    mask_of(Attributes, Free),
    maplist(freed_part(Free), Parts0, Parts).

freed_part(Free, Part0, Part) :-
    Part0 = part(Attribute, Name, Kind, _, _)-_,
    (   getbit(Free, Attribute) =:= 1
    ->  Part = part(Attribute, Name, Kind, [(?)-0], [])-[]
    ;   Part = Part0
    ).

%!  filter_limits(+Filter, +Bias, +Bound, -Limits) is det.
%
%   Limits is as for hitting_problem/5.

filter_limits(Filter, Bias, Bound, limits(Bias, Cap, Constrained, Bound)) :-
    findall(Most, ( member(at_most(Most), Filter) ; bias_cap(Bias, Most), Most \== none ), Caps),
    ( min_list(Caps, Cap) -> true ; Cap = none ),
    findall(Attribute,
            ( member(constrained(Attribute), Filter) ; member(matching(Attribute, _), Filter) ),
            Constrained).

%!  filtered_axes(+Filter, +Fields, +Axes0, -Axes) is det.
%
%   Axes lack the options that Filter's patterns rule out, and each is marked as `optional` or
%   `required`. Fields is an array of `Name=Kind`.

filtered_axes(Filter, Fields, Axes0, Axes) :-
    maplist(optional_axis, Axes0, Marked),
    foldl(narrowed(Fields), Filter, Marked, Narrowed),
    include(has_options, Narrowed, Axes).

optional_axis(axis(Attribute, Options), axis(Attribute, Options, optional)).

has_options(axis(_, [_|_], _)).

narrowed(Fields, Demand, Axes0, Axes) :-
    (   Demand = matching(Attribute, Pattern)
    ->  partition(compared_with(Attribute), Axes0, Before, Own0, After),
        array_item(Fields, Attribute, _=Kind),
        matching_axes(Pattern, Kind, Own0, Own),
        append([Before, Own, After], Axes)
    ;   Axes = Axes0
    ).

compared_with(Attribute, axis(Other, _, _), Order) :-
    compare(Order, Other, Attribute).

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
