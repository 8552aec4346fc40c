:- module(vs_range_axes,
          [ axes/5,                     % +Kind, +Floor, +Values, +Purpose, -Axes
            void/4,                     % +Kind, +Values, +Purpose, -Count
            alike/6                     % +Kind, +Floor, +Values, +Piece, +Offset, -Tighter
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The axes of a range: a chain for each end, from the loosest inwards

Each value outside the floor is a _cut_ on its side. The chain has an option for each
cut: the loosest end that excludes that value. The option's weight counts the ends from there
to the next cut. protocol/axes.pl says what the exported predicates must do.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(range_ends).

is_endless(kind(_, scale(_, endless, _))).

% In G, an endless range excludes a missing value by `known(true)`, which stands above both chains.
axes(Kind, Floor, Values, Purpose, Axes) :-
    maplist(end_chain(Kind, Floor, Values, Purpose), [low, high], Chains),
    (   Purpose == boundary,
        is_endless(Kind),
        memberchk(?, Values)
    ->  maplist(below_known, Chains, Lower),
        append(Lower, [[option(known(true), 1, [0], also_excludes([]))]], Axes)
    ;   Axes = Chains
    ).

below_known([], []).
below_known([option(Piece, Weight, _, Scope)|Tighter],
            [option(Piece, Weight, [known], Scope)|Tighter]).

% No option passes Inner, the depth of the floor's end.
end_chain(Kind, Floor, Values, Purpose, Side, Chain) :-
    (   Floor = [Range]
    ->  range_end(Side, Range, End),
        end_depth(Kind, Side, End, Inner)
    ;   scale_depths(Kind, Side, _, Inner)
    ),
    findall(Depth-Value, ( cut(Kind, Side, Values, Depth, Value), Depth < Inner ), Found),
    keysort(Found, Sorted),
    group_pairs_by_key(Sorted, Cuts),
    (   Purpose = census(_),
        is_endless(Kind),
        Inner > -inf
    ->  outer_piece(Kind, Side, Floor, Cuts, Piece),
        Chain = [option(Piece, infinite, [0], also_excludes([]))|Levels],
        Above = 1
    ;   Chain = Levels,
        Above = 0
    ),
    levels(Cuts, Kind, Side, Inner, Purpose, Above, Levels).

% The domain's own end is a cut even if no value lies there, which keeps `?`
% apart from the ends that exclude only the missing value.
cut(Kind, Side, _, Depth, ?) :-
    \+ is_endless(Kind),
    scale_depths(Kind, Side, Depth, _).
cut(Kind, Side, Values, Depth, Value) :-
    member(Value, Values),
    Value \== ?,
    value_depth(Kind, Side, Value, Depth).

% An endless scale has infinitely many ends outside every value. They exclude nothing, so one
% option stands for them. A learner, which has no floor, may choose it to exclude the missing value.
outer_piece(Kind, Side, Floor, Cuts, Piece) :-
    (   Floor == [],
        Cuts = [Depth-_|_]
    ->  closed_end(Kind, Side, Depth, End),
        with_end(Side, ?, End, Piece)
    ;   Piece = outer(Side)
    ).

levels([], _, _, _, _, _, []).
levels([Depth-Excluded|Cuts], Kind, Side, Inner, Purpose, Above, [Option|Options]) :-
    Option = option(Piece, Weight, [Above], also_excludes(Excluded)),
    end_past(Kind, Side, Depth, End),
    with_end(Side, ?, End, Piece),
    ( Cuts = [Next-_|_] -> true ; Next = Inner ),
    (   Purpose = votes(_), is_endless(Kind)
    ->  Weight = 1
    ;   ( Kind = kind(_, scale(dense, _, _)) ; Next =:= inf )
    ->  Weight = infinite
    ;   Weight is Next - Depth
    ),
    Place is Above + 1,
    levels(Cuts, Kind, Side, Inner, Purpose, Place, Options).

% Two ends cross or, where only the ends at Values count, hold no value between them.
void(kind(_, scale(_, Limits, _)), Values, Purpose, Count) :-
    (   Limits = Lowest-Highest
    ->  Count is (Highest - Lowest) * (Highest - Lowest + 1) // 2
    ;   Purpose == votes,
        ord_del_element(Values, ?, Known),
        length(Known, Ends),
        Ends > 0
    ->  Count is (Ends + 1) * (Ends + 2) // 2
    ;   Count = 0
    ).

alike(Kind, _, _, Piece, Offset, Tighter) :-
    once(( range_end(Side, Piece, End), End \== ? )),
    end_depth(Kind, Side, End, Depth),
    Deeper is Depth + Offset,
    closed_end(Kind, Side, Deeper, Inner),
    with_end(Side, ?, Inner, Tighter).
