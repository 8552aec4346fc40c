:- module(vs_ranges, []).
:- set_prolog_flag(optimise, true).

/** <module> What the kinds whose constraints are ranges have in common

A constraint is `range(Low, High)`, with ends as in range_ends.pl.

A kind that inherits from this module has the data `scale(Grain, Limits, Own)`
and defines rank/3 and ranked/3, which map its values to numbers and back; if Own
is `numbers`, each value is its own rank. Grain is `discrete`, when every end is
closed, or `dense`. Limits is `Lowest-Highest`, as ranks, or `endless`.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [last/2, member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3]).
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- use_module(range_axes).
:- use_module(range_ends).
:- set_module(base(vs_derived)).

:- public
    has/2, value/2, most_specific/3, parent/3, dense/2, covers/3, coverage/4, more_general/3,
    generalize/4, specialize/5, widen/4, axes/5, meet/3, shown/3, sample/2,
    void/4, alike/6, read_constraint/3.

has(kind(_, scale(_, endless, _)), endless).
has(kind(_, scale(_, _, numbers)), numeric).
has(_, ordered).
has(_, joins).

value(Kind, Value) :-
    Kind = kind(_, scale(discrete, Lowest-Highest, _)),
    between(Lowest, Highest, Rank),
    value_at(Kind, Rank, Value).

sample(Kind, Value) :-
    (   has(Kind, endless)
    ->  member(Rank, [-3, 0, 1, 2, 5, 40]),
        value_at(Kind, Rank, Value)
    ;   value(Kind, Value)
    ).

dense(Kind, _) :-
    is_dense(Kind).

shown(_, Range, Range).

most_specific(Kind, Value, Constraint) :-
    rank_of(Kind, Value, Rank),
    closed_end(Kind, low, Rank, Low),
    closed_end(Kind, high, Rank, High),
    range(Low, High, Constraint).

parent(Kind, Constraint, Parent) :-
    Kind = kind(_, scale(discrete, _, _)),
    end(Side, Constraint, End),
    depth(Kind, Side, End, Depth),
    sign(Side, Sign),
    Rank is Sign * (Depth - 1),
    closed_end(Kind, Side, Rank, Looser),
    with_end(Side, Constraint, Looser, Parent).

covers(Kind, range(Low, High), Value) :-
    rank_of(Kind, Value, Rank),
    admits(Low, Kind, Rank),
    admits(High, Kind, Rank).

% Each value and each end is ranked once.
coverage(Kind, Constraints, Values, Rows) :-
    maplist(known_rank(Kind), Values, Ranks),
    maplist(coverage_row(Kind, Ranks), Constraints, Rows).

known_rank(Kind, Value, Rank) :-
    ( Value == ? -> Rank = ? ; rank_of(Kind, Value, Rank) ).

coverage_row(Kind, Ranks, range(Low, High), Row) :-
    maplist(ranked_end(Kind), [Low, High], [Lower, Upper]),
    range_bits(Ranks, Lower, Upper, Row).

range_bits([], _, _, []).
range_bits([Rank|Ranks], Lower, Upper, [Bit|Bits]) :-
    ( Rank \== ?, passes(Lower, Rank), passes(Upper, Rank) -> Bit = 1 ; Bit = 0 ),
    range_bits(Ranks, Lower, Upper, Bits).

more_general(Kind, range(Low1, High1), range(Low2, High2)) :-
    looser(Kind, Low1, Low2),
    looser(Kind, High1, High2).

looser(Kind, Loose, Tight) :-
    (   ( Loose == ? ; Loose == Tight )
    ->  true
    ;   Tight \== ?,
        arg(1, Tight, Value),
        rank_of(Kind, Value, Rank),
        admits(Loose, Kind, Rank)
    ).

generalize(Kind, Constraint, Value, Wider) :-
    rank_of(Kind, Value, Rank),
    refusing_side(Kind, Constraint, Rank, Side),
    closed_end(Kind, Side, Rank, End),
    with_end(Side, Constraint, End, Wider).

% A range that covers the lowest and the highest value covers them all.
widen(Kind, Floor0, Values, Floor) :-
    map_list_to_pairs(rank_of(Kind), Values, Ranked),
    keysort(Ranked, [_-Lowest|Higher]),
    last([_-Lowest|Higher], _-Highest),
    vs_derived:widen(Kind, Floor0, [Lowest, Highest], Floor).

specialize(Kind, General, Specific, Value, Narrower) :-
    (   Value == ?
    ->  end(Side, Specific, End),
        End \== ?,
        limit(Kind, Side, Rank)
    ;   rank_of(Kind, Value, Rank),
        refusing_side(Kind, Specific, Rank, Side)
    ),
    end_past(Kind, Side, Rank, Past),
    with_end(Side, General, Past, Narrower).

refusing_side(Kind, Constraint, Rank, Side) :-
    end(Side, Constraint, End),
    \+ admits(End, Kind, Rank),
    !.

meet(_, [Constraint], Constraint) :- !.
meet(Kind, [range(Low, ?), range(?, High)], range(Low, High)) :-
    arg(1, Low, Value),
    rank_of(Kind, Value, Rank),
    admits(High, Kind, Rank).

axes(Kind, Floor, Values, Purpose, Axes) :-
    range_axes(Kind, Floor, Values, Purpose, Axes).

void(Kind, Values, Purpose, Count) :-
    empty_ranges(Kind, Values, Purpose, Count).

alike(Kind, _, _, Piece, Offset, Tighter) :-
    end(Side, Piece, End),
    depth(Kind, Side, End, Depth),
    !,
    sign(Side, Sign),
    Rank is Sign * (Depth + Offset),
    closed_end(Kind, Side, Rank, Inner),
    with_end(Side, ?, Inner, Tighter).

read_constraint(Kind, range(GivenLow, GivenHigh), Constraint) :-
    read_end(Kind, low, GivenLow, Low),
    read_end(Kind, high, GivenHigh, High),
    ( ( Low == ? ; High == ? ) -> true ; meet(Kind, [range(Low, ?), range(?, High)], _) ),
    range(Low, High, Constraint).

read_end(_, _, ?, ?).
read_end(Kind, Side, Given, End) :-
    Given =.. [Name, Item],
    Item \== ?,
    kind_read_value(Kind, Item, Value),
    rank_of(Kind, Value, Rank),
    (   memberchk(Side-Name, [low-ge, high-le])
    ->  closed_end(Kind, Side, Rank, End)
    ;   memberchk(Side-Name, [low-gt, high-lt]),
        end_past(Kind, Side, Rank, End)
    ).
