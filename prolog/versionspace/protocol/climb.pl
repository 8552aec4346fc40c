:- module(vs_climb,
          [ climbed/5,                  % +Kind, :Passable, +Starts, -Passed, -Stops
            climbed_nodes/4,            % +Kind, +Starts, +Purpose, -Nodes
            climbed_axis/5,             % +Kind, +Floor, +Values, +Purpose, -Axis
            within_limit/2,             % +Purpose, +Count
            unlisted/2                  % +Format, +Arguments
          ]).

/** <module> Walking up a kind's order, from parent to parent */

:- use_module(library(apply), [foldl/5, include/3, maplist/3, maplist/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [append/3, member/2, min_member/2, reverse/2]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../errors').
:- use_module(kind).

:- meta_predicate climbed(+, 1, +, -, -).

%!  within_limit(+Purpose, +Count) is det.
%
%   Refuses to lay out more constraints of one attribute than Purpose allows.
%   It is one of kind_axes/5, or `search` for a climb that answers one question.

within_limit(search, Count) :-
    !,
    within_limit(census(30 000), Count).
within_limit(boundary, Count) :-
    !,
    Limit = 200 000,
    (   Count =< Limit
    ->  true
    ;   unlisted("One attribute has more than ~D constraints to consider.", [Limit])
    ).
within_limit(Purpose, Count) :-
    arg(1, Purpose, Limit),
    (   Count =< Limit
    ->  true
    ;   refuse_as(too_many_constraints,
                  "One attribute has over ~D constraints to go through.", [Limit])
    ).

%!  unlisted(+Format, +Arguments) is det.
%
%   Says why G cannot be listed. Learning itself may go on.

unlisted(Format, Arguments) :-
    refuse_as(unlisted, Format, Arguments).

%!  climbed(+Kind, :Passable, +Starts, -Passed, -Stops) is det.
%
%   Climbing from Starts goes through the constraints Passed, for which
%   Passable holds, and ends at Stops, for which it does not. Both are ordered
%   sets.

climbed(Kind, Passable, Starts, Passed, Stops) :-
    list_to_assoc([], Met),
    climbed(Starts, Kind, Passable, Met, 0, Going, Stopping),
    sort(Going, Passed),
    sort(Stopping, Stops).

climbed([], _, _, _, _, [], []).
climbed([Constraint|Agenda], Kind, Passable, Met0, Count0, Passed, Stops) :-
    (   get_assoc(Constraint, Met0, _)
    ->  climbed(Agenda, Kind, Passable, Met0, Count0, Passed, Stops)
    ;   put_assoc(Constraint, Met0, met, Met),
        Count is Count0 + 1,
        within_limit(search, Count),
        (   call(Passable, Constraint)
        ->  Passed = [Constraint|Later],
            findall(Parent, kind_parent(Kind, Constraint, Parent), Next, Agenda),
            climbed(Next, Kind, Passable, Met, Count, Later, Stops)
        ;   Stops = [Constraint|Later],
            climbed(Agenda, Kind, Passable, Met, Count, Passed, Later)
        )
    ).

%!  climbed_nodes(+Kind, +Starts, +Purpose, -Nodes) is det.
%
%   Nodes has `Constraint-Parents` for all that is at or above Starts but `?`,
%   each after its parents, which are positions in Nodes or 0 for `?`. A cycle
%   is reported to the kind's circular/2.

climbed_nodes(Kind, Starts, Purpose, Nodes) :-
    list_to_assoc([(?)-0], Places),
    foldl(placed(Kind, Purpose, []), Starts, _, walk(Places, 0, 0, Nodes), walk(_, _, _, [])).

% A constraint is met on the way up, and gets its place on the way back.
placed(Kind, _, Path, Constraint, Place, Walk, Walk) :-
    Walk = walk(Places, _, _, _),
    get_assoc(Constraint, Places, Place),
    !,
    (   var(Place)
    ->  once(append(Loop, [Constraint|_], Path)),
        reverse([Constraint|Loop], Cycle),
        Kind = kind(Module, _),
        Module:circular(Kind, [Constraint|Cycle])
    ;   true
    ).
placed(Kind, Purpose, Path, Constraint, Place, walk(Places0, Met0, Count0, Nodes0), Walk) :-
    Met is Met0 + 1,
    within_limit(Purpose, Met),
    put_assoc(Constraint, Places0, Place, Places),
    findall(Parent, kind_parent(Kind, Constraint, Parent), Found),
    sort(Found, Parents),
    foldl(placed(Kind, Purpose, [Constraint|Path]), Parents, Above,
          walk(Places, Met, Count0, Nodes0),
          walk(AllPlaces, AllMet, Count, [Constraint-Above|Nodes])),
    Place is Count + 1,
    Walk = walk(AllPlaces, AllMet, Place, Nodes).

%!  climbed_axis(+Kind, +Floor, +Values, +Purpose, -Axis) is det.
%
%   Axis, as kind_axes/5 describes it, has one option for each constraint at or
%   above Floor. Under an empty floor, it starts from kind_lowest/3.

climbed_axis(Kind, Floor, Values, Purpose, Axis) :-
    ord_del_element(Values, ?, Known),
    (   Floor == []
    ->  findall(Lowest, kind_lowest(Kind, Known, Lowest), Starts)
    ;   Starts = Floor
    ),
    climbed_nodes(Kind, Starts, Purpose, Nodes),
    (   Floor == []
    ->  listed(Kind, Known, Nodes, Axis)
    ;   asked(Kind, Known, Nodes, Axis)
    ).

% A constraint is asked only about the values that its narrowest parent covers.
asked(Kind, Known, Nodes, Axis) :-
    length(Nodes, Count),
    length(Slots, Count),
    length(Known, Size),
    Coverage =.. [coverage, Size-Known|Slots],
    maplist(asked_option(Kind, Coverage), Nodes, Slots, Axis).

asked_option(Kind, Coverage, Constraint-Above, Size-Covered, Option) :-
    maplist(coverage_at(Coverage), Above, Candidates),
    min_member(_-Values, Candidates),
    include(kind_covers(Kind, Constraint), Values, Covered),
    length(Covered, Size),
    Option = option(Constraint, 1, Above, only_covers(Covered)).

coverage_at(Coverage, Place, Covered) :-
    Argument is Place + 1,
    arg(Argument, Coverage, Covered).

% Under an empty floor there are as many constraints as values, so asking about
% every pair would be quadratic: each value names the constraints above it.
listed(Kind, Known, Nodes, Axis) :-
    findall(Ancestor-Value,
            ( member(Value, Known),
              kind_most_specific(Kind, Value, Specific),
              kind_ancestors(Kind, Specific, Ancestors),
              member(Ancestor, Ancestors)
            ),
            Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, ByConstraint),
    maplist(listed_option(ByConstraint), Nodes, Axis).

listed_option(ByConstraint, Constraint-Above, option(Constraint, 1, Above, only_covers(Covered))) :-
    (   get_assoc(Constraint, ByConstraint, Found)
    ->  Covered = Found
    ;   Covered = []
    ).
