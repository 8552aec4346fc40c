:- module(vs_range_axes,
          [ range_axes/5,               % +Kind, +Floor, +Values, +Purpose, -Axes
            empty_ranges/4              % +Kind, +Values, +Purpose, -Count
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The axes of a range: a chain for each end, from the loosest inwards

Each value outside the floor is a _cut_ on its side. The chain has an option for each
cut: the loosest end that excludes it. The option's weight counts the ends from there
to the next cut.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../protocol/kind', [kind_has/2]).
:- use_module(range_ends).

%!  range_axes(+Kind, +Floor, +Values, +Purpose, -Axes) is det.
%
%   As kind_axes/5. In G, an endless range excludes a missing value by `known(true)`,
%   which stands above both chains.

range_axes(Kind, Floor, Values, Purpose, Axes) :-
    end_chain(low, Kind, Floor, Values, Purpose, Low),
    end_chain(high, Kind, Floor, Values, Purpose, High),
    (   Purpose == boundary,
        kind_has(Kind, endless),
        memberchk(?, Values)
    ->  maplist(below_known, [Low, High], Chains),
        append(Chains, [[option(known(true), 1, [0], also_excludes([]))]], Axes)
    ;   Axes = [Low, High]
    ).

below_known([], []).
below_known([option(Piece, Weight, _, Scope)|Tighter],
            [option(Piece, Weight, [known], Scope)|Tighter]).

end_chain(Side, Kind, Floor, Values, Purpose, Chain) :-
    innermost(Floor, Kind, Side, Inner),
    findall(Depth-Value, cut(Kind, Side, Inner, Values, Depth, Value), Found),
    keysort(Found, Sorted),
    group_pairs_by_key(Sorted, Cuts),
    outer_ends(Kind, Side, Floor, Cuts, Purpose, Chain, Place, Levels),
    levels(Cuts, Kind, Side, Inner, Purpose, Place, Levels).

% The depth of the floor's end, which no option passes.
innermost([range(Low, High)], Kind, Side, Inner) :-
    end(Side, range(Low, High), End),
    (   depth(Kind, Side, End, Depth)
    ->  Inner = Depth
    ;   limit_depth(Kind, Side, Side, Inner)
    ->  true
    ;   Inner is -inf
    ).
innermost([], Kind, Side, Inner) :-
    (   opposite(Side, Far),
        limit_depth(Kind, Side, Far, Depth)
    ->  Inner = Depth
    ;   Inner is inf
    ).

% The domain's own end is a cut even if no value lies there, which keeps `?`
% apart from the ends that exclude only the missing value.
cut(Kind, Side, Inner, Values, Depth, Value) :-
    (   limit_depth(Kind, Side, Side, Depth),
        Value = ?
    ;   member(Value, Values),
        Value \== ?,
        rank_of(Kind, Value, Rank),
        sign(Side, Sign),
        Depth is Sign * Rank
    ),
    Depth < Inner.

% An endless scale has infinitely many ends outside every value. They exclude
% nothing, so one option stands for them, and only a census needs it. A search,
% which has no floor, may choose it to exclude the missing value.
outer_ends(Kind, Side, Floor, Cuts, census(_), [Option|Levels], 1, Levels) :-
    kind_has(Kind, endless),
    \+ ( Floor = [Constraint], end(Side, Constraint, ?) ),
    !,
    (   Floor == [],
        Cuts = [_-[Outermost|_]|_]
    ->  rank_of(Kind, Outermost, Rank),
        closed_end(Kind, Side, Rank, End),
        with_end(Side, ?, End, Piece)
    ;   Piece = outer(Side)
    ),
    Option = option(Piece, infinite, [0], also_excludes([])).
outer_ends(_, _, _, _, _, Levels, 0, Levels).

levels([], _, _, _, _, _, []).
levels([Depth-Excluded|Cuts], Kind, Side, Inner, Purpose, Above, [Option|Options]) :-
    Option = option(Piece, Weight, [Above], also_excludes(Excluded)),
    sign(Side, Sign),
    Rank is Sign * Depth,
    end_past(Kind, Side, Rank, End),
    with_end(Side, ?, End, Piece),
    (   Cuts = [Next-_|_]
    ->  true
    ;   Next = Inner
    ),
    weight(Kind, Purpose, Depth, Next, Weight),
    Place is Above + 1,
    levels(Cuts, Kind, Side, Inner, Purpose, Place, Options).

weight(Kind, Purpose, Depth, Next, Weight) :-
    (   Purpose = votes(_), kind_has(Kind, endless)
    ->  Weight = 1
    ;   ( is_dense(Kind) ; Next =:= inf )
    ->  Weight = infinite
    ;   Weight is Next - Depth
    ).

%!  empty_ranges(+Kind, +Values, +Purpose, -Count) is det.
%
%   As kind_void/4. Two ends cross or, where only those at Values count, hold no
%   value between them.

empty_ranges(kind(_, scale(_, Limits, _)), Values, Purpose, Count) :-
    (   Limits = Lowest-Highest
    ->  Count is (Highest - Lowest) * (Highest - Lowest + 1) // 2
    ;   Purpose == votes,
        ord_del_element(Values, ?, Known),
        length(Known, Ends),
        Ends > 0
    ->  Count is (Ends + 1) * (Ends + 2) // 2
    ;   Count = 0
    ).
