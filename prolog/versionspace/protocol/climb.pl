:- module(vs_climb,
          [ climbed/5,                  % +Kind, :Barred, +Starts, +Purpose, -Nodes
            all_above/4,                % +Kind, +Starts, +Purpose, -Constraints
            ancestors/3,                % +Kind, +Constraint, -Ancestors
            first_covering/4,           % +Kind, +Starts, +Value, -Covering
            climbed_coverage/4,         % +Kind, +Constraints, +Values, -Rows
            climbed_axis/5,             % +Kind, +Floor, +Values, +Purpose, -Axis
            within_limit/2,             % +Purpose, +Count
            purpose_limit/2             % +Purpose, -Limit
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Walking up a kind's order, from parent to parent

A climb is a depth-first search that meets each constraint once, however many paths lead there.
It is refused when it meets a cycle, or more constraints than its purpose allows.
*/

:- use_module(library(apply), [exclude/3, foldl/4, foldl/5, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, min_member/2, nth0/3, reverse/2]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../arrays').
:- use_module('../errors').
:- use_module('../memo').
:- use_module(kind).

:- meta_predicate climbed(+, 1, +, +, -).

%!  within_limit(+Purpose, +Count) is det.
%!  purpose_limit(+Purpose, -Limit) is det.
%
%   Refuses to lay out more constraints of one attribute than Purpose allows.
%   Purpose is one of kind_axes/5, or `search` for a climb that answers one question.

within_limit(Purpose, Count) :-
    limit(Purpose, Limit, Reason),
    (   Count =< Limit
    ->  true
    ;   refuse_as(Reason, "One attribute has more than ~D constraints to consider.", [Limit])
    ).

purpose_limit(Purpose, Limit) :-
    limit(Purpose, Limit, _).

limit(search, 30 000, too_many_constraints).
limit(boundary, 200 000, unlisted).
limit(census(Limit), Limit, too_many_constraints).
limit(votes(Limit), Limit, too_many_constraints).

%!  climbed(+Kind, :Barred, +Starts, +Purpose, -Nodes) is det.
%
%   Nodes has `Constraint-Parents` for all that is at or above Starts, but for `?` and the
%   constraints for which Barred holds, where the climb stops. Each comes after its Parents, which
%   are positions in Nodes, from 1, or `[0]` if it has none. The error for a cycle has the reason
%   `cycle(Constraints)`.

climbed(Kind, Barred, Starts, Purpose, Nodes) :-
    with_memo(Places, walk(climb(Kind, Barred, Purpose, Places), Starts, Nodes)).

% The trie Places maps each constraint to its position, or to `barred`. The constraints on the
% present path are marked `below`, and get their positions on the way back.
walk(Climb, Starts, Nodes) :-
    Climb = climb(_, _, Purpose, Places),
    trie_insert(Places, ?, 0),
    exclude(is_barred(Climb), Starts, Open),
    ( Purpose == search -> length(Open, Count), Met is -Count ; Met = 0 ),
    foldl(placed(Climb, []), Open, _, walked(Met, 0, Nodes), walked(_, _, [])).

is_barred(climb(_, Barred, _, Places), Constraint) :-
    (   trie_lookup(Places, Constraint, Place)
    ->  Place == barred
    ;   call(Barred, Constraint)
    ->  trie_insert(Places, Constraint, barred)
    ).

placed(Climb, Path, Constraint, Place, Walked0, Walked) :-
    Climb = climb(Kind, _, Purpose, Places),
    (   trie_lookup(Places, Constraint, Place)
    ->  ( Place == below -> refuse_cycle(Constraint, Path) ; Walked = Walked0 )
    ;   Walked0 = walked(Met0, Count0, Nodes0),
        Met is Met0 + 1,
        within_limit(Purpose, Met),
        trie_insert(Places, Constraint, below),
        findall(Parent, kind_parent(Kind, Constraint, Parent), Found),
        sort(Found, Every),
        exclude(is_barred(Climb), Every, Open),
        foldl(placed(Climb, [Constraint|Path]), Open, Positions,
              walked(Met, Count0, Nodes0), walked(AllMet, Count, [Constraint-Above|Nodes])),
        exclude(==(0), Positions, Proper),
        ( Proper == [] -> Above = [0] ; Above = Proper ),
        Place is Count + 1,
        trie_update(Places, Constraint, Place),
        Walked = walked(AllMet, Place, Nodes)
    ).

refuse_cycle(Constraint, Path) :-
    once(append(Loop, [Constraint|_], Path)),
    reverse([Constraint|Loop], Upwards),
    Cycle = [Constraint|Upwards],
    refuse_as(cycle(Cycle), "The parents form a cycle: ~q.", [Cycle]).

%!  all_above(+Kind, +Starts, +Purpose, -Constraints) is det.
%!  ancestors(+Kind, +Constraint, -Ancestors) is det.
%
%   The ordered set of all that is at or above Starts, or one Constraint, but `?`.

all_above(Kind, Starts, Purpose, Constraints) :-
    climbed(Kind, covers_any(Kind, []), Starts, Purpose, Nodes),
    pairs_keys(Nodes, Found),
    sort(Found, Constraints).

ancestors(Kind, Constraint, Ancestors) :-
    all_above(Kind, [Constraint], search, Ancestors).

%!  first_covering(+Kind, +Starts, +Value, -Covering) is det.
%
%   Covering has `?`, and the first constraint that covers Value on each path up from Starts.

first_covering(Kind, Starts, Value, [?|Covering]) :-
    with_memo(Places,
              ( walk(climb(Kind, covers_any(Kind, [Value]), search, Places), Starts, _),
                findall(Constraint, trie_gen(Places, Constraint, barred), Covering)
              )).

%!  climbed_coverage(+Kind, +Constraints, +Values, -Rows) is det.
%
%   As kind_coverage/4, for a kind whose order ends and is known only by its parents. Values share
%   most of their ancestors, so each ancestor is met once. It gets the mask of the Constraints at or
%   above it: its own bit, and those of its parents.

climbed_coverage(Kind, Constraints, Values, Rows) :-
    with_memo(Own,
              ( forall(nth0(Index, Constraints, Constraint), add_bit(Own, Constraint, Index)),
                with_memo(Above, maplist(value_mask(masks(Kind, Own, Above)), Values, Masks))
              )),
    foldl(row(Masks), Constraints, Rows, 0, _).

add_bit(Own, Constraint, Index) :-
    own_mask(Own, Constraint, Mask0),
    Mask is Mask0 \/ (1 << Index),
    trie_update(Own, Constraint, Mask).

own_mask(Own, Constraint, Mask) :-
    ( trie_lookup(Own, Constraint, Found) -> Mask = Found ; Mask = 0 ).

value_mask(Masks, Value, Mask) :-
    arg(1, Masks, Kind),
    findall(Specific, kind_most_specific(Kind, Value, Specific), Lowest),
    foldl(add_mask(Masks), Lowest, 0, Mask).

add_mask(Masks, Constraint, Mask0, Mask) :-
    Masks = masks(Kind, Own, Above),
    (   trie_lookup(Above, Constraint, Found)
    ->  true
    ;   own_mask(Own, Constraint, Bits),
        findall(Parent, kind_parent(Kind, Constraint, Parent), Parents),
        foldl(add_mask(Masks), Parents, Bits, Found),
        trie_insert(Above, Constraint, Found)
    ),
    Mask is Mask0 \/ Found.

row(Masks, _, Row, Index, Next) :-
    Next is Index + 1,
    maplist(bit(Index), Masks, Row).

bit(Index, Mask, Bit) :-
    Bit is getbit(Mask, Index).

%!  climbed_axis(+Kind, +Floor, +Values, +Purpose, -Axis) is det.
%
%   Axis, as kind_axes/5 describes it, has one option for each constraint at or
%   above Floor. Under an empty floor, it starts from kind_lowest/3.

climbed_axis(Kind, Floor, Values, Asked, Axis) :-
    ord_del_element(Values, ?, Known),
    purpose_parts(Asked, Needed, Purpose),
    (   Floor == []
    ->  findall(Lowest, kind_lowest(Kind, Known, Lowest), Starts),
        with_memo(Places,
                  ( walk(climb(Kind, covers_any(Kind, []), Purpose, Places), Starts, Nodes),
                    covered_from_below(Kind, Known, Places, Nodes, Axis)
                  ))
    ;   climbed(Kind, covers_any(Kind, Needed), Floor, Purpose, Nodes),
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
    maplist(hand_in(Kind, Places, Received), Values),
    reverse(Nodes, Upwards),
    length(Nodes, Last),
    foldl(handed_up(Received), Upwards, Options, Last, _),
    reverse(Options, Axis).

hand_in(Kind, Places, Received, Value) :-
    findall(Place, ( kind_most_specific(Kind, Value, Each), trie_lookup(Places, Each, Place) ), To),
    maplist(hand_over(Received, [Value]), To).

handed_up(Received, Constraint-Above, Option, Place, Next) :-
    Option = option(Constraint, 1, Above, only_covers(Covered)),
    Next is Place - 1,
    arg(Place, Received, Sets),
    ( Sets = [Covered] -> true ; append(Sets, Repeated), sort(Repeated, Covered) ),
    maplist(hand_over(Received, Covered), Above).

hand_over(Received, Set, Place) :-
    ( arg(Place, Received, Sets) -> setarg(Place, Received, [Set|Sets]) ; true ).
