:- module(vs_climb,
          [ climbed/5,                  % +Kind, :Passable, +Starts, -Passed, -Stops
            climbed_axis/5,             % +Kind, +Floor, +Values, +Purpose, -Axis
            within_limit/2              % +Purpose, +Count
          ]).

/** <module> Walking up a kind's order, from parent to parent */

:- use_module(library(apply), [foldl/5, include/3, maplist/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_del_element/3, ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(kind).

:- meta_predicate climbed(+, 1, +, -, -).

%!  within_limit(+Purpose, +Count) is det.
%
%   Refuses to lay out more constraints of one attribute than Purpose allows.

within_limit(Purpose, Count) :-
    (   compound(Purpose)
    ->  arg(1, Purpose, Limit)
    ;   Limit = 200 000
    ),
    (   Count =< Limit
    ->  true
    ;   format(string(Message),
               "One attribute has more than ~D constraints to consider. \c
                Give its kind fewer parents, or its own generalize and specialize.",
               [Limit]),
        throw(error(versionspace(Message), too_many_constraints))
    ).

%!  climbed(+Kind, :Passable, +Starts, -Passed, -Stops) is det.
%
%   Climbing from Starts goes through the constraints Passed, for which
%   Passable holds, and ends at Stops, for which it does not. All are ordered
%   sets.

climbed(Kind, Passable, Starts, Passed, Stops) :-
    climbed(Starts, Kind, Passable, [], [], Passed, Stops).

climbed([], _, _, Passed, Stops, Passed, Stops).
climbed([First|Rest], Kind, Passable, Passed0, Stops0, Passed, Stops) :-
    Layer = [First|Rest],
    include(Passable, Layer, Going),
    ord_subtract(Layer, Going, Stopping),
    ord_union(Passed0, Going, Passed1),
    ord_union(Stops0, Stopping, Stops1),
    length(Passed1, Count),
    within_limit(boundary, Count),
    parents(Kind, Going, Parents),
    ord_subtract(Parents, Passed1, Unpassed),
    ord_subtract(Unpassed, Stops1, Next),
    climbed(Next, Kind, Passable, Passed1, Stops1, Passed, Stops).

parents(Kind, Constraints, Parents) :-
    findall(Parent,
            ( member(Constraint, Constraints),
              kind_parent(Kind, Constraint, Parent)
            ),
            Found),
    sort(Found, Parents).

%!  climbed_axis(+Kind, +Floor, +Values, +Purpose, -Axis) is det.
%
%   Axis, as kind_axes/5 describes it, has one option for each constraint at or
%   above Floor. Under an empty floor, it starts from the declared domain, or
%   else from Values.

climbed_axis(Kind, Floor, Values, Purpose, Axis) :-
    ord_del_element(Values, ?, Known),
    starts(Floor, Kind, Known, Starts),
    empty_assoc(Empty),
    put_assoc(?, Empty, 0, Places),
    foldl(placed(Kind, Purpose), Starts, _, walk(Places, 0, Nodes), walk(_, _, [])),
    coverage(Floor, Kind, Known, Coverage),
    maplist(node_option(Coverage), Nodes, Axis).

starts([], Kind, Known, Starts) :-
    findall(Specific,
            ( ( kind_value(Kind, Value) *-> true ; member(Value, Known) ),
              kind_most_specific(Kind, Value, Specific)
            ),
            Starts).
starts([First|Rest], _, _, [First|Rest]).

placed(Kind, Purpose, Constraint, Place, Walk0, Walk) :-
    placed(Kind, Purpose, 0, Constraint, Place, Walk0, Walk).

placed(_, _, _, Constraint, Place, Walk, Walk) :-
    Walk = walk(Places, _, _),
    get_assoc(Constraint, Places, Place),
    !.
placed(Kind, Purpose, Height0, Constraint, Place, Walk0, walk(Places, Place, Nodes)) :-
    Height is Height0 + 1,
    within_limit(Purpose, Height),
    parents(Kind, [Constraint], Parents),
    foldl(placed(Kind, Purpose, Height), Parents, Above, Walk0, Walk1),
    Walk1 = walk(Places0, Count, [Constraint-Above|Nodes]),
    Place is Count + 1,
    within_limit(Purpose, Place),
    put_assoc(Constraint, Places0, Place, Places).

% Under an empty floor there are as many constraints as values, so asking about
% every pair would be quadratic: each value names the constraints above it.
coverage([], Kind, Known, listed(ByConstraint)) :-
    findall(Ancestor-Value,
            ( member(Value, Known),
              kind_most_specific(Kind, Value, Specific),
              kind_ancestors(Kind, Specific, Ancestors),
              member(Ancestor, Ancestors)
            ),
            Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, ByConstraint).
coverage([_|_], Kind, Known, asked(Kind, Known)).

node_option(Coverage, Constraint-Above, option(Constraint, 1, Above, only_covers(Covered))) :-
    covered(Coverage, Constraint, Covered).

covered(listed(ByConstraint), Constraint, Covered) :-
    (   get_assoc(Constraint, ByConstraint, Found)
    ->  Covered = Found
    ;   Covered = []
    ).
covered(asked(Kind, Known), Constraint, Covered) :-
    include(kind_covers(Kind, Constraint), Known, Covered).
