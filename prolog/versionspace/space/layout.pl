:- module(vs_layout,
          [ consistent_layout/2,        % +Space, -Axes
            part_axes/3,                % +Purpose, +Part, -Axes
            useful_axis/2               % +Axis, -Useful
          ]).
:- set_prolog_flag(optimise, true).

/** <module> A space as independent choices, each with the negatives that it excludes

A hypothesis takes at most one option from each axis, and is consistent when its
options together exclude every negative. Listing, counting and sampling all work
on this form, and so know nothing of kinds.
*/

:- use_module(library(apply), [exclude/3, foldl/4, foldl/5, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/2, member/2]).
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

%!  consistent_layout(+Space, -Axes) is det.
%
%   Axes are those of all the parts in turn, for listing G. A kind that descends is
%   told which of its values no other attribute can exclude.

consistent_layout(space(_, Stage, _, Parts), Axes) :-
    (   Stage == started,
        member(part(_, _, Kind, _, _), Parts),
        kind_has(Kind, descends)
    ->  maplist(part_reach, Parts, Reaches),
        mask_shared(Reaches, Shared),
        maplist(needed_axes(Shared), Parts, Nested)
    ;   maplist(part_axes(boundary), Parts, Nested)
    ),
    append(Nested, Axes).

% The negatives that some member of the floor excludes.
part_reach(part(_, _, _, Choices, _), Reach) :-
    pairs_values(Choices, Masks),
    mask_union(Masks, Reach).

needed_axes(Shared, Part, Axes) :-
    Part = part(_, _, Kind, _, Column),
    (   kind_has(Kind, descends)
    ->  part_reach(Part, Reach),
        Own is Reach /\ \Shared,
        values_among(Column, Own, Needed),
        part_axes(excluding(Needed), Part, Axes)
    ;   part_axes(boundary, Part, Axes)
    ).

%!  useful_axis(+Axis, -Useful) is semidet.
%
%   Useful has the options of Axis that can be in G, and there are some: those
%   that exclude more than each option one step looser does.

useful_axis(axis(Index, Options), axis(Index, Useful)) :-
    exclude(never_needed, Options, Useful),
    Useful \== [].

never_needed(option(_, _, _, Owns)) :-
    memberchk(0, Owns).

axis(Index, Column, Stated, axis(Index, Options)) :-
    length(Stated, Count),
    functor(Masks, masks, Count),
    foldl(option(Column, Masks), Stated, Options, 1, _).

option(Column, Masks, option(Piece, Weight, Parents, Scope), Option, Place, Next) :-
    Option = option(Piece, Weight, Mask, Owns),
    Next is Place + 1,
    maplist(mask_at(Column, Masks), Parents, Above),
    scope_mask(Scope, Column, Above, Mask),
    arg(Place, Masks, Mask),
    maplist(beyond(Mask), Above, Owns).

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
