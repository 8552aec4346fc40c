:- module(vs_descent,
          [ fitting_axis/5,             % +Kind, +Floor, +Values, +Purpose, -Axis
            descended_axis/5            % +Kind, +Floor, +Values, +Needed, -Axis
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Walking down a kind's order, from `?`, by specializing

Where too many constraints lie above a floor to climb through them, those that
can be in G are still few: each is maximal among the constraints that exclude
some of the values, and specializing against one value at a time reaches it.
*/

:- use_module(library(apply), [exclude/3, foldl/4, include/3, maplist/3, maplist/4, partition/4]).
:- use_module(library(assoc), [assoc_to_list/2, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [append/2, append/3, member/2, numlist/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(solution_sequences), [call_nth/2]).
:- use_module('../errors').
:- use_module('../extremes').
:- use_module(climb).
:- use_module(kind).

%!  fitting_axis(+Kind, +Floor, +Values, +Purpose, -Axis) is det.
%
%   Axis is as kind_axes/5 describes it, for a Floor that is not empty and a
%   kind that can specialize without climbing. A short climb is the cheaper way
%   to the boundary, since its cost hardly depends on Values.

fitting_axis(Kind, Floor, Values, Asked, Axis) :-
    purpose_parts(Asked, Needed, Purpose),
    length(Floor, Size),
    Short is 2000 + 10 * Size,
    (   Purpose \== boundary
    ->  ( kind_has(Kind, endless) -> within_limit(Purpose, inf) ; true ),
        climbed_axis(Kind, Floor, Values, excluding(Needed, Purpose), Axis)
    ;   \+ kind_has(Kind, endless),
        Floor = [First|_],
        \+ call_nth(kind_parent(Kind, First, _), 16),    % which suggests 2^16 above it
        catch(climbed_axis(Kind, Floor, Values, excluding(Needed, census(Short)), Axis),
              error(versionspace(_), too_many_constraints),
              fail)
    ->  true
    ;   descended_axis(Kind, Floor, Values, Needed, Axis)
    ).

%!  descended_axis(+Kind, +Floor, +Values, +Needed, -Axis) is det.
%
%   Axis serves the purpose `excluding(Needed)` of kind_axes/5.

descended_axis(Kind, Floor0, Values, Needed, Axis) :-
    exclude(covers_any(Kind, Needed), Floor0, Floor),
    foldl(narrowed(Kind, Floor), Needed, [?]-0, Tops-Work),
    list_to_assoc([(?)-Values], Root),
    (   Needed == []
    ->  Agenda-Found0 = [step(?, Floor, Values)]-Root,
        Edges = Lower
    ;   foldl(discovered(Kind, Floor, Values), Tops, []-Root, Agenda-Found0),
        findall(Top-(?), member(Top, Tops), Edges, Lower)
    ),
    descended(Agenda, Kind, Work, Found0, Found, Lower, []),
    assoc_to_list(Found, Nodes),
    maplist(by_coverage, Nodes, Keyed),
    keysort(Keyed, Widest),
    group_pairs_by_key(Widest, Groups),
    pairs_values(Groups, Alike),
    maplist(loosest_first(Kind), Alike, Ordered, Ties),
    append(Ordered, InOrder),
    append([Edges|Ties], Links),
    options(InOrder, Found, Links, Axis).

covers_any(Kind, Values, Constraint) :-
    member(Value, Values),
    kind_covers(Kind, Constraint, Value),
    !.

% Mitchell's update, which forgets every constraint that covers Value.
narrowed(Kind, Floor, Value, Tops0-Work0, Tops-Work) :-
    partition(covers_any(Kind, [Value]), Tops0, Covering, Kept),
    findall(Narrower,
            ( member(General, Covering),
              member(Specific, Floor),
              kind_more_general(Kind, General, Specific),
              kind_specialize(Kind, General, Specific, Value, Narrower)
            ),
            Found),
    length(Found, New),
    length(Kept, Old),
    Work is Work0 + New + New * (New + Old) // 16,
    within_reach(Work),
    maximal(kind_more_general(Kind), Found, Candidates),
    exclude(below_any(Kind, Kept), Candidates, Added),
    append(Kept, Added, Tops).

below_any(Kind, Constraints, Specific) :-
    member(General, Constraints),
    kind_more_general(Kind, General, Specific),
    !.

% Found maps each constraint to the values that it covers. Edges are
% `Narrower-General`, and hold the whole order between unlike constraints.
descended([], _, _, Found, Found, Edges, Edges).
descended([step(General, Floor0, Covered)|Agenda0], Kind, Work0, Found0, Found, Edges0, Edges) :-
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
    findall(Child-General, member(Child, Children), Edges0, Edges1),
    foldl(discovered(Kind, Floor, Covered), Children, Agenda0-Found0, Agenda-Found1),
    descended(Agenda, Kind, Work, Found1, Found, Edges1, Edges).

discovered(Kind, Floor, Candidates, Child, Agenda0-Found0, Agenda-Found) :-
    (   get_assoc(Child, Found0, _)
    ->  Agenda-Found = Agenda0-Found0
    ;   include(kind_covers(Kind, Child), Candidates, Covered),
        put_assoc(Child, Found0, Covered, Found),
        Agenda = [step(Child, Floor, Covered)|Agenda0]
    ).

within_reach(Work) :-
    Limit = 60 000,
    (   Work =< Limit
    ->  true
    ;   refuse_as(unlisted,
                  "One attribute can exclude the negatives in too many ways: laying them \c
                   out takes more than ~D specializations. Give it a kind with fewer \c
                   constraints, or use fewer negatives.",
                  [Limit])
    ).

by_coverage(Constraint-Covered, (Rank-Covered)-Constraint) :-
    length(Covered, Size),
    Rank is -Size.

% Of two constraints that cover the same values, one may still be looser.
loosest_first(Kind, Alike, Ordered, Ties) :-
    findall(Tight-Loose,
            ( member(Tight, Alike),
              member(Loose, Alike),
              Loose \== Tight,
              kind_more_general(Kind, Loose, Tight)
            ),
            Ties),
    maplist(depth(Ties), Alike, Keyed),
    keysort(Keyed, Sorted),
    pairs_values(Sorted, Ordered).

depth(Ties, Constraint, Depth-Constraint) :-
    findall(Loose, member(Constraint-Loose, Ties), Looser),
    length(Looser, Depth).

options([?|Constraints], Found, Links, Axis) :-
    length(Constraints, Count),
    numlist(0, Count, [0|Places]),
    pairs_keys_values(Numbered, [?|Constraints], [0|Places]),
    list_to_assoc(Numbered, PlaceOf),
    maplist(placed_link(PlaceOf), Links, Placed),
    sort(Placed, Sorted),
    group_pairs_by_key(Sorted, Parents),
    functor(Ancestry, ancestry, Count),
    maplist(option(Found, Ancestry), Constraints, Parents, Axis).

placed_link(PlaceOf, Child-Parent, Below-Above) :-
    get_assoc(Child, PlaceOf, Below),
    get_assoc(Parent, PlaceOf, Above).

% Ancestry holds, for each place, the mask of all places above it.
option(Found, Ancestry, Constraint, Place-Looser,
       option(Constraint, 1, Nearest, only_covers(Covered))) :-
    foldl(add_ancestors(Ancestry), Looser, 0, Farther),
    exclude(in_mask(Farther), Looser, Nearest),
    foldl(add_place, Nearest, Farther, All),
    arg(Place, Ancestry, All),
    get_assoc(Constraint, Found, Covered).

add_ancestors(Ancestry, Place, Mask0, Mask) :-
    (   arg(Place, Ancestry, Above)
    ->  Mask is Mask0 \/ Above
    ;   Mask = Mask0
    ).

add_place(Place, Mask0, Mask) :-
    Mask is Mask0 \/ (1 << Place).

in_mask(Mask, Place) :-
    getbit(Mask, Place) =:= 1.
