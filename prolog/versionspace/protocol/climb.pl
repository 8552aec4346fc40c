:- module(vs_climb,
          [ ancestors/3,                % +Kind, +Constraint, -Ancestors
            climbed/5,                  % +Kind, :Passable, +Starts, -Passed, -Stops
            climbed_nodes/4,            % +Kind, +Starts, +Purpose, -Nodes
            climbed_axis/5,             % +Kind, +Floor, +Values, +Purpose, -Axis
            within_limit/2              % +Purpose, +Count
          ]).

/** <module> Walking up a kind's order, from parent to parent

Each walk is a depth-first search that meets a constraint once, however many paths
lead to it, and that is refused when it has met too many.
*/

:- use_module(library(apply), [exclude/3, foldl/5, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, min_member/2, reverse/2]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module('../arrays').
:- use_module('../errors').
:- use_module('../memo').
:- use_module(kind).

:- meta_predicate climbed(+, 1, +, -, -).

%!  within_limit(+Purpose, +Count) is det.
%
%   Refuses to lay out more constraints of one attribute than Purpose allows.
%   It is one of kind_axes/5, or `search` for a climb that answers one question.

within_limit(Purpose, Count) :-
    limit(Purpose, Limit, Reason),
    (   Count =< Limit
    ->  true
    ;   refuse_as(Reason, "One attribute has more than ~D constraints to consider.", [Limit])
    ).

limit(excluding(_, Purpose), Limit, Reason) :-
    limit(Purpose, Limit, Reason).
limit(search, 30 000, too_many_constraints).
limit(boundary, 200 000, unlisted).
limit(census(Limit), Limit, too_many_constraints).
limit(votes(Limit), Limit, too_many_constraints).

%!  ancestors(+Kind, +Constraint, -Ancestors) is det.
%
%   Ancestors is the ordered set of Constraint and all above it but `?`.

ancestors(Kind, Constraint, Ancestors) :-
    climbed(Kind, \==(?), [Constraint], Ancestors, _).

%!  climbed(+Kind, :Passable, +Starts, -Passed, -Stops) is det.
%
%   Climbing from Starts goes through the constraints Passed, for which
%   Passable holds, and ends at Stops, for which it does not. Both are ordered
%   sets.

climbed(Kind, Passable, Starts, Passed, Stops) :-
    length(Starts, Count),
    Uncounted is -Count,
    with_memo(Met, climbed(Starts, Kind, Passable, Met, Uncounted, Going, Stopping)),
    sort(Going, Passed),
    sort(Stopping, Stops).

climbed([], _, _, _, _, [], []).
climbed([Constraint|Agenda], Kind, Passable, Met, Count0, Passed, Stops) :-
    (   trie_insert(Met, Constraint)
    ->  Count is Count0 + 1,
        within_limit(search, Count),
        (   call(Passable, Constraint)
        ->  Passed = [Constraint|Later],
            findall(Parent, kind_parent(Kind, Constraint, Parent), Next, Agenda),
            climbed(Next, Kind, Passable, Met, Count, Later, Stops)
        ;   Stops = [Constraint|Later],
            climbed(Agenda, Kind, Passable, Met, Count, Passed, Later)
        )
    ;   climbed(Agenda, Kind, Passable, Met, Count0, Passed, Stops)
    ).

%!  climbed_nodes(+Kind, +Starts, +Purpose, -Nodes) is det.
%
%   Nodes has `Constraint-Parents` for all that is at or above Starts but `?`,
%   each after its parents, which are positions in Nodes, from 1, or 0 for `?`.
%   A cycle is reported to the kind's circular/2. For `excluding(Needed, _)`, the
%   constraints that cover any of the values Needed are left out.

climbed_nodes(Kind, Starts, Purpose, Nodes) :-
    with_memo(Places, climbed_nodes(Kind, Starts, Purpose, Places, Nodes)).

% The trie Places maps each constraint to its position. One that is met on the way up
% is `above` until it gets its position on the way back.
climbed_nodes(Kind, Starts, Purpose, Places, Nodes) :-
    trie_insert(Places, ?, 0),
    Climb = climb(Kind, Purpose, Places),
    exclude(is_barred(Climb), Starts, Open),
    foldl(placed(Climb, []), Open, _, walk(0, 0, Nodes), walk(_, _, [])).

is_barred(climb(Kind, excluding(Needed, _), Places), Constraint) :-
    (   trie_lookup(Places, Constraint, Place)
    ->  Place == barred
    ;   once(( member(Value, Needed), kind_covers(Kind, Constraint, Value) )),
        trie_insert(Places, Constraint, barred)
    ).

placed(Climb, Path, Constraint, Place, Walk0, Walk) :-
    Climb = climb(Kind, Purpose, Places),
    (   trie_lookup(Places, Constraint, Place)
    ->  ( Place == above -> report_cycle(Kind, Constraint, Path) ; Walk = Walk0 )
    ;   Walk0 = walk(Met0, Count0, Nodes0),
        Met is Met0 + 1,
        within_limit(Purpose, Met),
        trie_insert(Places, Constraint, above),
        findall(Parent, kind_parent(Kind, Constraint, Parent), Found),
        sort(Found, Every),
        exclude(is_barred(Climb), Every, Open),
        ( Open == [] -> Parents = [?] ; Parents = Open ),
        foldl(placed(Climb, [Constraint|Path]), Parents, Above,
              walk(Met, Count0, Nodes0), walk(AllMet, Count, [Constraint-Above|Nodes])),
        Place is Count + 1,
        trie_update(Places, Constraint, Place),
        Walk = walk(AllMet, Place, Nodes)
    ).

report_cycle(Kind, Constraint, Path) :-
    once(append(Loop, [Constraint|_], Path)),
    reverse([Constraint|Loop], Cycle),
    Kind = kind(Module, _),
    Module:circular(Kind, [Constraint|Cycle]).

%!  climbed_axis(+Kind, +Floor, +Values, +Purpose, -Axis) is det.
%
%   Axis, as kind_axes/5 describes it, has one option for each constraint at or
%   above Floor. Under an empty floor, it starts from kind_lowest/3.

climbed_axis(Kind, Floor, Values, Purpose, Axis) :-
    ord_del_element(Values, ?, Known),
    (   Floor == []
    ->  findall(Lowest, kind_lowest(Kind, Known, Lowest), Starts),
        with_memo(Places,
                  ( climbed_nodes(Kind, Starts, Purpose, Places, Nodes),
                    covered_from_below(Kind, Known, Places, Nodes, Axis)
                  ))
    ;   climbed_nodes(Kind, Floor, Purpose, Nodes),
        covered_from_above(Kind, Known, Nodes, Axis)
    ).

% A constraint is asked only about the values that its narrowest parent covers.
covered_from_above(Kind, Values, Nodes, Axis) :-
    length(Nodes, Count),
    length(Slots, Count),
    length(Values, Size),
    list_array([Size-Values|Slots], Coverage),
    maplist(asked_option(Kind, Coverage), Nodes, Slots, Axis).

asked_option(Kind, Coverage, Constraint-Above, Size-Covered, Option) :-
    maplist(array_item(Coverage), Above, Candidates),
    min_member(_-Values, Candidates),
    kind_covered(Kind, Constraint, Values, Covered),
    length(Covered, Size),
    Option = option(Constraint, 1, Above, only_covers(Covered)).

% Under an empty floor there are as many constraints as values, so asking about every
% pair would be quadratic. Each value is handed to its most specific constraints, and
% each constraint, the lowest first, hands the set that it covers to its parents.
covered_from_below(Kind, Values, Places, Nodes, Axis) :-
    findall([], member(_, Nodes), Empty),
    list_array(Empty, Received),
    findall(Place-Value,
            ( member(Value, Values),
              kind_most_specific(Kind, Value, Specific),
              trie_lookup(Places, Specific, Place)
            ),
            Seeds),
    seeded(Seeds, Received),
    reverse(Nodes, Upwards),
    length(Nodes, Last),
    handed_up(Upwards, Last, Received, [], Axis).

seeded([], _).
seeded([Place-Value|Seeds], Received) :-
    handed([Place], [Value], Received),
    seeded(Seeds, Received).

handed_up([], _, _, Axis, Axis).
handed_up([Constraint-Above|Nodes], Place, Received, Lower, Axis) :-
    arg(Place, Received, Sets),
    (   Sets = [Covered]
    ->  true
    ;   append(Sets, Repeated),
        sort(Repeated, Covered)
    ),
    handed(Above, Covered, Received),
    Next is Place - 1,
    Option = option(Constraint, 1, Above, only_covers(Covered)),
    handed_up(Nodes, Next, Received, [Option|Lower], Axis).

handed([], _, _).
handed([Place|Places], Set, Received) :-
    (   arg(Place, Received, Sets)
    ->  setarg(Place, Received, [Set|Sets])
    ;   true
    ),
    handed(Places, Set, Received).
