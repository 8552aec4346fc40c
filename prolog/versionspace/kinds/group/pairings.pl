:- module(vs_pairings,
          [ minimal_groups/3,           % +Member, +Groups, -Minimal
            covering_masks/4            % +Member, +Groups, +Columns, -Masks
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Matching one group against many at once

The many, which are group constraints or values, are numbered, and a set of them is a
mask. For each part and each place, one mask holds those whose item at that place is
related to the part. Those with a perfect matching to a group then follow from the masks
of its own parts, by dynamic programming over the sets of places.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/2, member/2, nth0/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module('../../arrays').
:- use_module('../../masks').
:- use_module('../../protocol/kind').

%!  minimal_groups(+Member, +Groups, -Minimal) is det.
%
%   Groups is an ordered set of sorted lists, all as long, of constraints of the
%   kind Member. Minimal has those that stand above no other in any pairing.

minimal_groups(_, [], []).
minimal_groups(Member, [First|Rest], Minimal) :-
    Groups = [First|Rest],
    findall(Holders, ( nth0(Place, First, _), holders(Groups, Place, Holders) ), Places),
    append(Groups, Repeated),
    sort(Repeated, Parts),
    maplist(masks_above(Member, Places), Parts, Pairs),
    list_to_assoc(Pairs, Above),
    foldl(struck(Above), Groups, 0-0, _-Struck),
    findall(Group, ( nth0(Index, Groups, Group), getbit(Struck, Index) =:= 0 ), Minimal).

% `Part-Mask` for each part that some of Groups have at Place.
holders(Groups, Place, Holders) :-
    findall(Part-Index, ( nth0(Index, Groups, Group), nth0(Place, Group, Part) ), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Indexed),
    findall(Part-Mask, ( member(Part-Indices, Indexed), mask_of(Indices, Mask) ), Holders).

masks_above(Member, Places, Part, Part-Masks) :-
    maplist(mask_above(Member, Part), Places, Masks).

mask_above(Member, Part, Holders, Mask) :-
    findall(Held, ( member(Other-Held, Holders), kind_more_general(Member, Other, Part) ), Masks),
    mask_union(Masks, Mask).

% A group strikes out all above it. If it is out itself, so are they.
struck(Above, Group, Index-Struck0, Next-Struck) :-
    Next is Index + 1,
    (   getbit(Struck0, Index) =:= 1
    ->  Struck = Struck0
    ;   matching(Above, Group, Mask),
        Struck is Struck0 \/ (Mask xor (1 << Index))
    ).

%!  covering_masks(+Member, +Groups, +Columns, -Masks) is det.
%
%   Columns has, for each place, the items of some values. Masks has, for each of
%   Groups, the mask of the values that it covers.

covering_masks(Member, Groups, Columns, Masks) :-
    append(Groups, Repeated),
    sort(Repeated, Parts),
    maplist(column_masks(Member, Parts), Columns, ByPlace),
    transposed(Parts, ByPlace, ByPart),
    pairs_keys_values(Pairs, Parts, ByPart),
    list_to_assoc(Pairs, Covering),
    maplist(matching(Covering), Groups, Masks).

% Many values share an item, and the member's kind is asked about each just once.
column_masks(Member, Parts, Column, Masks) :-
    sort(Column, Items),
    kind_coverage(Member, Parts, Items, Rows),
    findall(Item-Index, nth0(Index, Items, Item), Pairs),
    list_to_assoc(Pairs, Numbered),
    findall(Index, ( member(Item, Column), get_assoc(Item, Numbered, Index) ), Indices),
    maplist(row_mask(Indices), Rows, Masks).

row_mask(Indices, Row, Mask) :-
    list_array(Row, Array),
    maplist(array_item(Array), Indices, Bits),
    bits_mask(Bits, Mask).

% Related maps each part to its masks, one for each place.
matching(Related, Group, Mask) :-
    foldl(paired(Related), Group, [0-(-1)], Ways),
    ( Ways = [_-Found] -> Mask = Found ; Mask = 0 ).

% A way is `Taken-Mask`: those whose places Taken can be matched with the parts so far.
paired(Related, Part, Ways0, Ways) :-
    get_assoc(Part, Related, Masks),
    findall(Taken-Mask,
            ( member(Taken0-Mask0, Ways0),
              nth0(Place, Masks, Fitting),
              getbit(Taken0, Place) =:= 0,
              Mask is Mask0 /\ Fitting,
              Mask =\= 0,
              Taken is Taken0 \/ (1 << Place)
            ),
            Found),
    keysort(Found, Sorted),
    group_pairs_by_key(Sorted, Alike),
    maplist(united, Alike, Ways).

united(Taken-Masks, Taken-Mask) :-
    mask_union(Masks, Mask).
