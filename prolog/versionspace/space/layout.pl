:- module(vs_layout,
          [ part_axes/3,                % +Purpose, +Part, -Axes
            shared_negatives/2,         % +Space, -Shared
            needed_values/3             % +Shared, +Part, -Needed
          ]).
:- set_prolog_flag(optimise, true).

/** <module> A space as independent choices, each with the negatives that it excludes

A hypothesis takes at most one option from each axis, and is consistent when its
options together exclude every negative. Listing, counting and sampling all work
on this form, and so know nothing of kinds.
*/

:- use_module(library(apply), [foldl/4, foldl/5, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3, pairs_values/2]).
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module(space, [values_among/3]).

%!  part_axes(+Purpose, +Part, -Axes) is det.
%
%   Axes are `axis(Index, Options)`, where Index is that of the attribute. Options
%   are `option(Piece, Weight, Mask, Owns)`, the looser first. Mask holds the
%   negatives excluded, and Owns has, for each option one step looser, those
%   that it would let in again. kind_axes/5 explains the rest, and Purpose.

part_axes(Purpose, part(Index, _, Kind, Choices, Column), Axes) :-
    pairs_keys(Choices, Floor),
    pairs_keys_values(Column, Values, Masks),
    kind_axes(Kind, Floor, Values, Purpose, Stated),
    ord_list_to_assoc(Column, ByValue),
    mask_union(Masks, Listed),
    with_value(ByValue, ?, 0, Missing),
    maplist(axis(Index, column(ByValue, Listed, Missing)), Stated, Axes).

axis(Index, Column, Stated, axis(Index, Options)) :-
    length(Stated, Count),
    functor(Masks, masks, Count),
    foldl(option(Column, Masks), Stated, Options, 1, _).

option(Column, Masks, option(Piece, Weight, Parents, Scope), Option, Place, Next) :-
    Option = option(Piece, Weight, Mask, Owns),
    Next is Place + 1,
    maplist(mask_at(Column, Masks), Parents, Above),
    (   Scope = beyond(Implied, Own)
    ->  Column = column(ByValue, _, _),
        foldl(with_value(ByValue), Implied, 0, Inherited),
        foldl(with_value(ByValue), Own, Inherited, Mask),
        Looser = [Inherited]
    ;   scope_mask(Scope, Column, Above, Mask),
        Looser = Above
    ),
    arg(Place, Masks, Mask),
    maplist(beyond(Mask), Looser, Owns).

mask_at(column(_, _, Missing), Masks, Place, Mask) :-
    (   Place == 0
    ->  Mask = 0
    ;   Place == known
    ->  Mask = Missing
    ;   arg(Place, Masks, Mask)
    ).

scope_mask(also_excludes(Values), column(ByValue, _, Missing), Above, Mask) :-
    mask_union([Missing|Above], Inherited),
    foldl(with_value(ByValue), Values, Inherited, Mask).
scope_mask(only_covers(Values), column(ByValue, Listed, _), _, Mask) :-
    foldl(with_value(ByValue), Values, 0, Covered),
    Mask is Listed /\ \Covered.

with_value(ByValue, Value, Mask0, Mask) :-
    (   get_assoc(Value, ByValue, Negatives)
    ->  Mask is Mask0 \/ Negatives
    ;   Mask = Mask0
    ).

beyond(Mask, Above, Own) :-
    Own is Mask /\ \Above.

%!  shared_negatives(+Space, -Shared) is det.
%!  needed_values(+Shared, +Part, -Needed) is det.
%
%   Shared has the negatives that need no particular attribute to exclude them. That is all, -1,
%   if errors are tolerated or some floor is empty. Needed are the values that the constraint of
%   this part must exclude, since no other attribute can.

shared_negatives(space(_, _, Goal, Parts), Shared) :-
    (   Goal = goal(_, 0, 0),
        \+ memberchk(part(_, _, _, [], _)-_, Parts)
    ->  maplist(part_reach, Parts, Reaches),
        mask_shared(Reaches, Shared)
    ;   Shared = -1
    ).

needed_values(Shared, Part, Needed) :-
    Part = part(_, _, _, _, Column)-_,
    part_reach(Part, Reach),
    Own is Reach /\ \Shared,
    values_among(Column, Own, Needed).

part_reach(part(_, _, _, Choices, _)-_, Reach) :-
    pairs_values(Choices, Masks),
    mask_union(Masks, Reach).
