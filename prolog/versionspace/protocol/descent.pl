:- module(vs_descent,
          [ fitting_axis/6,             % :Within, +Kind, +Floor, +Values, +Purpose, -Axis
            few_above/4,                % +Kind, +Constraint, +Needed, +Purpose
            descended_axis/5,           % +Kind, +Floor, +Values, +Needed, -Axis
            descended_by/6              % :Specialize, +Kind, +Floor, +Values, +Needed, -Axis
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
:- use_module(library(lists), [append/2, append/3, member/2, nth1/3]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_values/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../budgets', [check_charged/0]).
:- use_module('../errors').
:- use_module('../extremes').
:- use_module(climb).
:- use_module(kind).

:- meta_predicate
    fitting_axis(2, +, +, +, +, -),
    descended_by(5, +, +, +, +, -).

most_specializations(60 000).

%!  fitting_axis(:Within, +Kind, +Floor, +Values, +Purpose, -Axis) is det.
%
%   Axis is as kind_axes/5 describes it, for a Floor that is not empty and a kind that can
%   specialize without climbing. A short climb is the cheaper way to the boundary, since its cost
%   hardly depends on Values. Each walk runs as call(Within, Purpose, Walk), which may budget it.

fitting_axis(Within, Kind, Floor, Values, Asked, Axis) :-
    purpose_parts(Asked, Needed, Purpose),
    Climb = vs_descent:short_climb(Kind, Floor, Values, Needed, Limit, Axis),
    (   Purpose \== boundary
    ->  Limit = Purpose,
        call(Within, Purpose, Climb)
    ;   length(Floor, Size),
        Short is 2000 + 10 * Size,
        Limit = census(Short),
        catch(call(Within, search, Climb),
              error(versionspace(_), too_many_constraints),
              call(Within, boundary, vs_descent:descended_axis(Kind, Floor, Values, Needed, Axis)))
    ).

:- public short_climb/6.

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
%!  descended_by(:Specialize, +Kind, +Floor, +Values, +Needed, -Axis) is det.
%
%   Axis serves the purpose `excluding(Needed)` of kind_axes/5. Specialize takes the place of
%   kind_specialize/5.

descended_axis(Kind, Floor, Values, Needed, Axis) :-
    descended_by(kind_specialize, Kind, Floor, Values, Needed, Axis).

descended_by(Specialize, Kind, Floor0, Values, Needed, Axis) :-
    Descent = descent(Kind, Specialize, Values),
    exclude(covers_any(Kind, Needed), Floor0, Floor),
    foldl(narrowed(Descent, Floor), Needed, tops([?], [], 0), tops(Tops, _, Work)),
    Root = step(?, Floor, Values),
    empty_assoc(None),
    (   Needed == []
    ->  Agenda-Found0 = [Root]-None
    ;   foldl(discovered(Descent, Root), Tops, []-None, Agenda-Found0)
    ),
    descended(Agenda, Descent, Work, Found0, Found),
    assoc_to_list(Found, Nodes),
    ( has_every_step(Kind) -> Useful = Nodes ; loosest_of_alike(Kind, Nodes, Useful) ),
    linked_axis(Useful, Axis).

% The kind's parents lead to all that is more general, so they tell whether a constraint could be
% looser. In the other kinds, it takes a comparison with every rival.
has_every_step(Kind) :-
    \+ kind_has(Kind, endless),
    \+ kind_has(Kind, counts_values).

has_parent_excluding(Kind, Values, Constraint) :-
    kind_parent(Kind, Constraint, Parent),
    \+ covers_any(Kind, Values, Parent).

% Children are what General becomes when it gives up one of Values, and stays above Floor.
children(descent(Kind, Specialize, _), Floor, Values, General, Children) :-
    findall(Child,
            ( member(Specific, Floor),
              kind_more_general(Kind, General, Specific),
              member(Value, Values),
              check_charged,
              call(Specialize, Kind, General, Specific, Value, Child)
            ),
            Repeated),
    sort(Repeated, Children).

% Mitchell's update. Tops are the loosest constraints that exclude the values Excluded.
narrowed(Descent, Floor, Value, tops(Tops0, Excluded, Work0), tops(Tops, [Value|Excluded], Work)) :-
    arg(1, Descent, Kind),
    partition(covers_any(Kind, [Value]), Tops0, Covering, Kept),
    maplist(children(Descent, Floor, [Value]), Covering, Sets),
    ord_union(Sets, Found),
    maplist(length, [Found, Kept], [New, Old]),
    (   has_every_step(Kind)
    ->  spent(4 * New, Work0, Work),
        exclude(has_parent_excluding(Kind, [Value|Excluded]), Found, Added)
    ;   spent(New + New * (New + Old) // 16, Work0, Work),
        maximal(kind_more_general(Kind), Found, Maximal),
        exclude(below_any(Kind, Kept), Maximal, Added)
    ),
    append(Kept, Added, Tops).

below_any(Kind, Constraints, Specific) :-
    member(General, Constraints),
    kind_more_general(Kind, General, Specific).

% Found maps each constraint to `Covered-Origins`: the values that it covers, and the constraints
% that were specialized to it.
descended([], _, _, Found, Found).
descended([step(General, Floor0, Covered)|Agenda0], Descent, Work0, Found0, Found) :-
    arg(1, Descent, Kind),
    include(kind_more_general(Kind, General), Floor0, Floor),
    maplist(length, [Floor, Covered], [Height, Width]),
    spent(Height * Width, Work0, Work),
    children(Descent, Floor, Covered, General, Children),
    Step = step(General, Floor, Covered),
    foldl(discovered(Descent, Step), Children, Agenda0-Found0, Agenda-Found1),
    descended(Agenda, Descent, Work, Found1, Found).

discovered(Descent, step(General, Floor, Candidates), Child, Agenda0-Found0, Agenda-Found) :-
    Descent = descent(Kind, _, Values),
    (   get_assoc(Child, Found0, Covered-Origins)
    ->  Agenda = Agenda0,
        put_assoc(Child, Found0, Covered-[General|Origins], Found)
    ;   kind_covered(Kind, Child, Candidates, Covered),
        ord_subtract(Values, Covered, Excluded),
        \+ ( has_every_step(Kind), has_parent_excluding(Kind, Excluded, Child) )
    ->  Agenda = [step(Child, Floor, Covered)|Agenda0],
        put_assoc(Child, Found0, Covered-[General], Found)
    ;   Agenda-Found = Agenda0-Found0
    ).

loosest_of_alike(Kind, Nodes, Loosest) :-
    map_list_to_pairs(covered, Nodes, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_values(Groups, Alike),
    maplist(maximal(is_above(Kind)), Alike, Sets),
    append(Sets, Loosest).

covered(_-(Covered-_), Covered).

is_above(Kind, General-_, Specific-_) :-
    kind_more_general(Kind, General, Specific).

spent(More, Work0, Work) :-
    Work is Work0 + More,
    most_specializations(Most),
    (   Work =< Most
    ->  true
    ;   refuse_as(unlisted,
                  "One attribute can exclude the negatives in too many ways: laying them \c
                   out takes more than ~D specializations. Give it a kind with fewer \c
                   constraints, or use fewer negatives.",
                  [Most])
    ).

% The parents of an option are those of its origins that are `?` or among Nodes.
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
