:- module(vs_hierarchies,
          [ hierarchy_coverage/4,       % +Kind, +Constraints, +Values, -Rows
            hierarchy_minimal/3,        % +Kind, +Constraints, -Minimal
            hierarchy_joins/4           % +Kind, +Floor, +Values, -Floors
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Questions about many values, for a kind that is known only by its parents

Such a kind tests one value by climbing from it. Many values share most of their
ancestors, so here each ancestor is met once. It is given the mask of the constraints
in question that lie at or above it: its own bit, and those of its parents.

The order above the values must be finite and have no cycle.
*/

:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../arrays').
:- use_module('../masks').
:- use_module('../memo').
:- use_module('../protocol/climb', [ancestors/3, climbed_nodes/4]).
:- use_module('../protocol/kind').

%!  hierarchy_coverage(+Kind, +Constraints, +Values, -Rows) is det.
%
%   As kind_coverage/4.

hierarchy_coverage(Kind, Constraints, Values, Rows) :-
    covering_masks(Kind, Constraints, Values, Masks),
    indexed(Constraints, Indexed),
    maplist(row(Masks), Indexed, Rows).

row([], _, []).
row([Mask|Masks], Index-_, [Bit|Bits]) :-
    Bit is getbit(Mask, Index),
    row(Masks, Index-_, Bits).

%!  hierarchy_minimal(+Kind, +Constraints, -Minimal) is det.
%
%   Minimal has those of the ordered set Constraints that no climb from their parents meets.

hierarchy_minimal(Kind, Constraints, Minimal) :-
    findall(Parent, ( member(Child, Constraints), kind_parent(Kind, Child, Parent) ), Parents),
    climbed_nodes(Kind, Parents, census(inf), Nodes),
    pairs_keys(Nodes, Found),
    sort(Found, Above),
    ord_subtract(Constraints, Above, Minimal).

%!  hierarchy_joins(+Kind, +Floor, +Values, -Floors) is det.
%
%   As kind_joins/4, for a Floor that is not empty. A join depends only on which
%   ancestors of Floor cover the value, so it is found once for each such set.

hierarchy_joins(Kind, Floor, Values, Floors) :-
    maplist(ancestors(Kind), Floor, Sets),
    ord_union(Sets, Ancestors),
    covering_masks(Kind, Ancestors, Values, Masks),
    list_array(Ancestors, Array),
    with_memo(Memo, maplist(join(Kind, Floor, Array, Memo), Values, Masks, Floors)).

join(Kind, Floor0, Ancestors, Memo, Value, Mask, Floor) :-
    (   Value == ?
    ->  Floor = Floor0
    ;   memoized(Memo, Mask, Floor, lowest_in(Kind, Ancestors, Mask, Floor))
    ).

lowest_in(Kind, Ancestors, Mask, Floor) :-
    mask_indices(Mask, Indices),
    maplist(array_item(Ancestors), Indices, Covering),
    kind_minimal(Kind, [?|Covering], Floor).

% For each value, the mask of the constraints that cover it.
covering_masks(Kind, Constraints, Values, Masks) :-
    with_memo(Own,
              ( forall(nth0(Index, Constraints, Constraint), add_bit(Own, Constraint, Index)),
                with_memo(Above, maplist(value_mask(walk(Kind, Own, Above)), Values, Masks))
              )).

add_bit(Own, Constraint, Index) :-
    own_mask(Own, Constraint, Mask0),
    Mask is Mask0 \/ (1 << Index),
    trie_update(Own, Constraint, Mask).

own_mask(Own, Constraint, Mask) :-
    ( trie_lookup(Own, Constraint, Found) -> Mask = Found ; Mask = 0 ).

value_mask(Walk, Value, Mask) :-
    Walk = walk(Kind, _, _),
    findall(Specific, kind_most_specific(Kind, Value, Specific), Lowest),
    masks_above(Lowest, Walk, 0, Mask).

masks_above([], _, Mask, Mask).
masks_above([Constraint|Constraints], Walk, Mask0, Mask) :-
    Walk = walk(Kind, Own, Above),
    (   trie_lookup(Above, Constraint, Found)
    ->  true
    ;   own_mask(Own, Constraint, Bits),
        findall(Parent, kind_parent(Kind, Constraint, Parent), Parents),
        masks_above(Parents, Walk, Bits, Found),
        trie_insert(Above, Constraint, Found)
    ),
    Mask1 is Mask0 \/ Found,
    masks_above(Constraints, Walk, Mask1, Mask).
