:- module(vs_ordered, []).
:- set_prolog_flag(optimise, true).

/** <module> The kinds whose constraints are ranges

A constraint is `range(Low, High)`, with ends as in range_ends.pl.

A kind that inherits from this module has the data `scale(Grain, Limits, Own)`
and defines rank/3 and ranked/3, which map its values to numbers and back; if Own
is `numbers`, each value is its own rank. Grain is `discrete`, when every end is
closed, or `dense`. Limits is `Lowest-Highest`, as ranks, or `endless`.
*/

:- use_module(library(apply), [foldl/5, maplist/3]).
:- use_module(library(lists), [max_list/2, member/2, min_list/2]).
:- use_module('../protocol/kind', []).
:- use_module('../protocol/derived').
:- use_module('../protocol/given').
:- use_module(range_axes).
:- use_module(range_ends).
:- set_module(base(vs_derived)).

:- public
    has/2, value/2, most_specific/3, parent/3, dense/2, more_general/3, covers/3, coverage/4,
    widen/4, specialize/5, meet/3, shown/3, read_constraint/3, sample/2.

has(kind(_, scale(_, endless, _)), endless).
has(kind(_, scale(_, _, numbers)), numeric).
has(_, joins).

value(Kind, Value) :-
    Kind = kind(_, scale(discrete, Lowest-Highest, _)),
    between(Lowest, Highest, Rank),
    value_at(Kind, Rank, Value).

most_specific(Kind, Value, Constraint) :-
    widen(Kind, [], [Value], [Constraint]).

parent(Kind, Constraint, Parent) :-
    \+ dense(Kind, Constraint),
    range_end(Side, Constraint, End),
    End \== ?,
    end_depth(Kind, Side, End, Depth),
    Outside is Depth - 1,
    closed_end(Kind, Side, Outside, Looser),
    with_end(Side, Constraint, Looser, Parent).

dense(kind(_, scale(dense, _, _)), _).

more_general(Kind, range(Low1, High1), range(Low2, High2)) :-
    looser(Kind, Low1, Low2),
    looser(Kind, High1, High2).

looser(Kind, Loose, Tight) :-
    (   ( Loose == ? ; Loose == Tight )
    ->  true
    ;   Tight \== ?,
        arg(1, Tight, Value),
        admits(Kind, Loose, Value)
    ).

covers(Kind, range(Low, High), Value) :-
    admits(Kind, Low, Value),
    admits(Kind, High, Value).

admits(Kind, End, Value) :-
    ranked_end(Kind, End, Ranked),
    rank_of(Kind, Value, Rank),
    passes(Ranked, Rank).

coverage(Kind, Ranges, Values, Rows) :-
    maplist(ranked_ends(Kind), Ranges, Ranked),
    coverage_by(rank_of(Kind), between_ends, Ranked, Values, Rows).

ranked_ends(Kind, range(Low, High), Lower-Upper) :-
    maplist(ranked_end(Kind), [Low, High], [Lower, Upper]).

between_ends(Lower-Upper, Rank) :-
    passes(Lower, Rank),
    passes(Upper, Rank).

ranked_end(Kind, End, Ranked) :-
    (   ( End == ? ; Kind = kind(_, scale(_, _, numbers)) )
    ->  Ranked = End
    ;   End =.. [Comparison, Value],
        rank_of(Kind, Value, Rank),
        Ranked =.. [Comparison, Rank]
    ).

passes(?, _).
passes(ge(At), Rank) :- Rank >= At.
passes(gt(At), Rank) :- Rank > At.
passes(le(At), Rank) :- Rank =< At.
passes(lt(At), Rank) :- Rank < At.

% A range that covers the lowest and the highest value covers them all.
widen(Kind, Floor, Values, [Wider]) :-
    maplist(rank_of(Kind), Values, Ranks),
    min_list(Ranks, Lowest),
    max_list(Ranks, Highest),
    foldl(wider_end(Kind, Floor), [low, high], [Lowest, Highest], ?, Wider).

wider_end(Kind, Floor, Side, Rank, Range0, Range) :-
    (   Floor = [Least],
        range_end(Side, Least, End),
        ranked_end(Kind, End, Ranked),
        passes(Ranked, Rank)
    ->  true
    ;   ( Side == low -> Depth = Rank ; Depth is -Rank ),
        closed_end(Kind, Side, Depth, End)
    ),
    with_end(Side, Range0, End, Range).

specialize(Kind, General, Specific, Value, Narrower) :-
    range_end(Side, Specific, End),
    End \== ?,
    (   Value == ?
    ->  scale_depths(Kind, Side, Depth, _)
    ;   \+ admits(Kind, End, Value),
        value_depth(Kind, Side, Value, Depth)
    ),
    end_past(Kind, Side, Depth, Past),
    with_end(Side, General, Past, Narrower).

meet(_, [Constraint], Constraint) :- !.
meet(Kind, [range(Low, ?), range(?, High)], range(Low, High)) :-
    arg(1, Low, Value),
    admits(Kind, High, Value).

shown(_, Range, Range).

read_constraint(Kind, range(GivenLow, GivenHigh), Constraint) :-
    read_end(Kind, low, GivenLow, Low),
    read_end(Kind, high, GivenHigh, High),
    ( ( Low == ? ; High == ? ) -> true ; meet(Kind, [range(Low, ?), range(?, High)], _) ),
    with_end(high, range(Low, ?), High, Constraint).

read_end(_, _, ?, ?).
read_end(Kind, Side, Given, End) :-
    Given =.. [Name, Item],
    Item \== ?,
    kind_read_value(Kind, Item, Value),
    value_depth(Kind, Side, Value, Depth),
    (   memberchk(Side-Name, [low-ge, high-le])
    ->  closed_end(Kind, Side, Depth, End)
    ;   memberchk(Side-Name, [low-gt, high-lt]),
        end_past(Kind, Side, Depth, End)
    ).

sample(Kind, Value) :-
    (   has(Kind, endless)
    ->  member(Rank, [-3, 0, 1, 2, 5, 40]),
        value_at(Kind, Rank, Value)
    ;   value(Kind, Value)
    ).
