:- module(vs_masks,
          [ mask_of/2,                  % +Indices, -Mask
            mask_member/2,              % -Index, +Mask
            mask_indices/2,             % +Mask, -Indices
            bits_mask/2,                % +Bits, -Mask
            mask_bits/3,                % +Mask, +Shape, -Bits
            mask_union/2,               % +Masks, -Union
            mask_intersection/2,        % +Masks, -Intersection
            mask_shared/2               % +Masks, -Shared
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Sets of small integers as the bits of one unbounded integer */

%!  mask_of(+Indices, -Mask) is det.
%
%   Indices are in ascending order. Halving keeps the cost near the size of
%   Mask, where setting one bit at a time would copy it for each.

mask_of(Indices, Mask) :-
    length(Indices, Count),
    (   Count =:= 0
    ->  Mask = 0
    ;   shifted(Count, Indices, [], Low, Bits),
        Mask is Bits << Low
    ).

shifted(1, [Index|Rest], Rest, Index, 1) :- !.
shifted(Count, Indices, Rest, Low, Bits) :-
    Left is Count >> 1,
    Right is Count - Left,
    shifted(Left, Indices, Middle, Low, LowBits),
    shifted(Right, Middle, Rest, High, HighBits),
    Bits is LowBits \/ (HighBits << (High - Low)).

%!  mask_member(-Index, +Mask) is nondet.

mask_member(Index, Mask) :-
    Mask =\= 0,
    (   Index is lsb(Mask)
    ;   Rest is Mask /\ (Mask - 1),
        mask_member(Index, Rest)
    ).

%!  mask_indices(+Mask, -Indices) is det.
%
%   The inverse of mask_of/2. Halving down to machine words keeps the time near
%   linear, where mask_member/2 copies a long mask for each member.

mask_indices(Mask, Indices) :-
    mask_indices(Mask, 0, Indices, []).

mask_indices(Mask, Offset, Indices, Rest) :-
    (   Mask =:= 0
    ->  Indices = Rest
    ;   msb(Mask) < 56
    ->  Index is Offset + lsb(Mask),
        Indices = [Index|More],
        Later is Mask /\ (Mask - 1),
        mask_indices(Later, Offset, More, Rest)
    ;   Half is msb(Mask) >> 1,
        Low is Mask /\ ((1 << Half) - 1),
        High is Mask >> Half,
        Middle is Offset + Half,
        mask_indices(Low, Offset, Indices, More),
        mask_indices(High, Middle, More, Rest)
    ).

%!  bits_mask(+Bits, -Mask) is det.
%!  mask_bits(+Mask, +Shape, -Bits) is det.
%
%   Bits is a list of 0 and 1, from the lowest. Shape is any list as long.

bits_mask(Bits, Mask) :-
    ones(Bits, 0, Indices),
    mask_of(Indices, Mask).

ones([], _, []).
ones([Bit|Bits], Index, Indices) :-
    ( Bit == 1 -> Indices = [Index|Later] ; Indices = Later ),
    Next is Index + 1,
    ones(Bits, Next, Later).

mask_bits(Mask, Shape, Bits) :-
    mask_bits(Shape, 0, Mask, Bits).

mask_bits([], _, _, []).
mask_bits([_|Shape], Index, Mask, [Bit|Bits]) :-
    Bit is getbit(Mask, Index),
    Next is Index + 1,
    mask_bits(Shape, Next, Mask, Bits).

%!  mask_union(+Masks, -Union) is det.

mask_union(Masks, Union) :-
    mask_union(Masks, 0, Union).

mask_union([], Union, Union).
mask_union([Mask|Masks], Union0, Union) :-
    Union1 is Union0 \/ Mask,
    mask_union(Masks, Union1, Union).

%!  mask_intersection(+Masks, -Intersection) is det.
%
%   That of no masks is -1, which has every bit.

mask_intersection([], -1).
mask_intersection([Mask|Masks], Intersection) :-
    mask_intersection(Masks, Rest),
    Intersection is Mask /\ Rest.

%!  mask_shared(+Masks, -Shared) is det.
%
%   Shared holds what at least two of Masks hold.

mask_shared(Masks, Shared) :-
    mask_shared(Masks, 0, 0, Shared).

mask_shared([], _, Shared, Shared).
mask_shared([Mask|Masks], Union0, Shared0, Shared) :-
    Shared1 is Shared0 \/ (Union0 /\ Mask),
    Union is Union0 \/ Mask,
    mask_shared(Masks, Union, Shared1, Shared).
