:- module(vs_descent,
          [ fitting_axis/5,             % +Kind, +Floor, +Values, +Purpose, -Axis
            few_above/4,                % +Kind, +Constraint, +Needed, +Purpose
            descended_axis/5,           % +Kind, +Floor, +Values, +Needed, -Axis
            has_parent_excluding/3,     % +Kind, +Values, +Constraint
            linked_axis/2               % +Nodes, -Axis
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Walking down a kind's order, from `?`, by specializing

Where too many constraints lie above a floor to climb through them, those that
can be in G are still few: each is maximal among the constraints that exclude
some of the values, and specializing against one value at a time reaches it.
*/

:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, include/3, maplist/3, partition/4]).
:- use_module(library(assoc),
              [assoc_to_list/2, empty_assoc/1, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../budgets', [check_charged/0]).
:- use_module('../errors').
:- use_module('../extremes').
:- use_module(climb).
:- use_module(kind).

most_specializations(60 000).

%!  fitting_axis(+Kind, +Floor, +Values, +Purpose, -Axis) is det.
%
%   Axis is as kind_axes/5 describes it, for a Floor that is not empty and a
%   kind that can specialize without climbing. A short climb is the cheaper way
%   to the boundary, since its cost hardly depends on Values.

fitting_axis(Kind, Floor, Values, Asked, Axis) :-
    purpose_parts(Asked, Needed, Purpose),
    (   Purpose \== boundary
    ->  short_climb(Kind, Floor, Values, Needed, Purpose, Axis)
    ;   length(Floor, Size),
        Short is 2000 + 10 * Size,
        catch(short_climb(Kind, Floor, Values, Needed, census(Short), Axis),
              error(versionspace(_), too_many_constraints),
              descended_axis(Kind, Floor, Values, Needed, Axis))
    ).

short_climb(Kind, Floor, Values, Needed, Purpose, Axis) :-
    ( kind_has(Kind, endless) -> within_limit(Purpose, inf) ; true ),
    Floor = [First|_],
    few_above(Kind, First, Needed, Purpose),
    climbed_axis(Kind, Floor, Values, excluding(Needed, Purpose), Axis).

%!  few_above(+Kind, +Constraint, +Needed, +Purpose) is det.
%
%   Refuses a climb that looks hopeless. A constraint that can be loosened in 20 ways, and still
%   exclude the values Needed, has about 2^20 above it if the ways combine. It need not take
%   seconds to find that out.

few_above(Kind, Constraint, Needed, Purpose) :-
    (   loosenings(Kind, Needed, Constraint, Ways, Parent),
        Ways > 12,
        loosenings(Kind, Needed, Parent, Further, _),
        Further > Ways // 2
    ->  within_limit(Purpose, 1 << Ways)
    ;   true
    ).

loosenings(Kind, Needed, Constraint, Count, First) :-
    findall(Parent, limit(30, kind_parent_excluding(Kind, Constraint, Needed, Parent)), Parents),
    Parents = [First|_],
    length(Parents, Count).

%!  descended_axis(+Kind, +Floor, +Values, +Needed, -Axis) is det.
%
%   Axis serves the purpose `excluding(Needed)` of kind_axes/5.

descended_axis(Kind, Floor0, Values, Needed, Axis) :-
    exclude(covers_any(Kind, Needed), Floor0, Floor),
    foldl(narrowed(Kind, Floor), Needed, tops([?], [], 0), tops(Tops, _, Work)),
    Root = step(?, Floor, Values),
    empty_assoc(None),
    (   Needed == []
    ->  Agenda-Found0 = [Root]-None
    ;   foldl(discovered(Kind, Root), Tops, []-None, Agenda-Found0)
    ),
    descended(Agenda, Kind, Work, Found0, Found),
    assoc_to_list(Found, Nodes),
    findall(Covered-Constraint, member(Constraint-(Covered-_), Nodes), Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    findall(Constraint-Node,
            ( member(Covered-Alike, Groups),
              ord_subtract(Values, Covered, Excluded),
              loosest(Kind, Excluded, Alike, [], Loosest),
              member(Constraint, Loosest),
              get_assoc(Constraint, Found, Node)
            ),
            Useful),
    linked_axis(Useful, Axis).

% Mitchell's update. Tops are the loosest constraints that exclude the values Excluded.
narrowed(Kind, Floor, Value, tops(Tops0, Excluded, Work0), tops(Tops, [Value|Excluded], Work)) :-
    partition(covers_any(Kind, [Value]), Tops0, Covering, Kept),
    findall(Narrower,
            ( member(General, Covering),
              member(Specific, Floor),
              kind_more_general(Kind, General, Specific),
              check_charged,
              kind_specialize(Kind, General, Specific, Value, Narrower)
            ),
            Repeated),
    sort(Repeated, Found),
    maplist(length, [Found, Kept], [New, Old]),
    ( asks_parents(Kind, Found, Kept) -> Each = 4 ; Each is 1 + (New + Old) / 16 ),
    Work is Work0 + New * Each,
    within_reach(Work),
    loosest(Kind, [Value|Excluded], Found, Kept, Added),
    append(Kept, Added, Tops).

% Loosest are those of New that stand below no other constraint which excludes the values Excluded.
% All of New and Old exclude them, and the loosest that do are among them.
loosest(Kind, Excluded, New, Old, Loosest) :-
    (   asks_parents(Kind, New, Old)
    ->  exclude(has_parent_excluding(Kind, Excluded), New, Loosest)
    ;   maximal(kind_more_general(Kind), New, Maximal),
        exclude(below_any(Kind, Old), Maximal, Loosest)
    ).

% Among many constraints, a look at the parents of each is quicker than comparing all pairs. It
% takes a kind whose parents lead to all that is more general.
asks_parents(Kind, New, Old) :-
    maplist(length, [New, Old], [Some, Others]),
    Some + Others > 32,
    \+ kind_has(Kind, endless),
    \+ kind_has(Kind, counts_values).

%!  has_parent_excluding(+Kind, +Values, +Constraint) is semidet.

has_parent_excluding(Kind, Values, Constraint) :-
    kind_parent(Kind, Constraint, Parent),
    \+ covers_any(Kind, Values, Parent),
    !.

below_any(Kind, Constraints, Specific) :-
    member(General, Constraints),
    kind_more_general(Kind, General, Specific).

% Found maps each constraint to `Covered-Origins`, as linked_axis/2 takes them.
descended([], _, _, Found, Found).
descended([step(General, Floor0, Covered)|Agenda0], Kind, Work0, Found0, Found) :-
    include(kind_more_general(Kind, General), Floor0, Floor),
    length(Floor, Height),
    length(Covered, Width),
    Work is Work0 + Height * Width,
    within_reach(Work),
    findall(Narrower,
            ( member(Value, Covered),
              member(Specific, Floor),
              kind_specialize(Kind, General, Specific, Value, Narrower)
            ),
            Repeated),
    sort(Repeated, Children),
    foldl(discovered(Kind, step(General, Floor, Covered)), Children, Agenda0-Found0, Agenda-Found1),
    descended(Agenda, Kind, Work, Found1, Found).

discovered(Kind, step(General, Floor, Candidates), Child, Agenda0-Found0, Agenda-Found) :-
    (   get_assoc(Child, Found0, Covered-Origins)
    ->  Agenda = Agenda0
    ;   kind_covered(Kind, Child, Candidates, Covered),
        Origins = [],
        Agenda = [step(Child, Floor, Covered)|Agenda0]
    ),
    put_assoc(Child, Found0, Covered-[General|Origins], Found).

within_reach(Work) :-
    check_charged,
    most_specializations(Most),
    (   Work =< Most
    ->  true
    ;   refuse_as(unlisted,
                  "One attribute can exclude the negatives in too many ways: laying them \c
                   out takes more than ~D specializations. Give it a kind with fewer \c
                   constraints, or use fewer negatives.",
                  [Most])
    ).

%!  linked_axis(+Nodes, -Axis) is det.
%
%   Axis has an option for each `Constraint-(Covered-Origins)`: a constraint that is the loosest
%   to cover just the values Covered, and was found by specializing each of Origins. Its parents
%   are those of its origins that are `?` or among Nodes.

linked_axis(Nodes, Axis) :-
    map_list_to_pairs(breadth, Nodes, Keyed),
    sort(1, @>=, Keyed, Sorted),
    pairs_values(Sorted, Widest),
    findall(Constraint-Place, nth1(Place, Widest, Constraint-_), Numbered),
    list_to_assoc([(?)-0|Numbered], Places),
    maplist(option(Places), Widest, Axis).

breadth(_-(Covered-_), Count) :-
    length(Covered, Count).

option(Places, Constraint-(Covered-Origins), Option) :-
    Option = option(Constraint, 1, Parents, only_covers(Covered)),
    convlist(place(Places), Origins, Parents).

place(Places, Constraint, Place) :-
    get_assoc(Constraint, Places, Place).
