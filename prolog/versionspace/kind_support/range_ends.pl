:- module(vs_range_ends,
          [ range_ends/3,               % ?Constraint, ?Low, ?High
            range_end/3,                % ?Side, +Range, -End
            with_end/4,                 % +Side, +Constraint, +End, -Changed
            rank_of/3,                  % +Kind, +Value, -Rank
            value_at/3,                 % +Kind, +Rank, -Value
            next_value/3,               % +Kind, +Value, -Next
            value_depth/4,              % +Kind, +Side, +Value, -Depth
            end_depth/4,                % +Kind, +Side, +End, -Depth
            scale_depths/4,             % +Kind, +Side, -Outermost, -Innermost
            closed_end/4,               % +Kind, +Side, +Depth, -End
            end_past/4                  % +Kind, +Side, +Depth, -End
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The two ends of a range

In `range(Low, High)`, Low is `ge(Value)`, `gt(Value)` or `?`, and High is `le(Value)`,
`lt(Value)` or `?`. An end at the domain's own end is `?`, and `range(?, ?)` is
written `?`. Kind is as ordered.pl describes it.

The ends mirror each other, so each rule is written once, for a Side that is `low` or
`high`. A _depth_ is a rank, signed to grow inwards: 5 lies at 5 from `low`, and at -5 from `high`.
*/

% The sign of depths, and the names of a closed and of an open end.
side(low, 1, ge, gt).
side(high, -1, le, lt).

%!  range_ends(?Constraint, ?Low, ?High) is det.
%!  range_end(?Side, +Range, -End) is nondet.
%!  with_end(+Side, +Constraint, +End, -Changed) is det.
%
%   Constraint and Changed may be `?`.

range_ends(Constraint, Low, High) :-
    ( Constraint = range(Low, High) -> true ; Low = ?, High = ? ).

range_end(low, range(Low, _), Low).
range_end(high, range(_, High), High).

with_end(Side, Constraint, End, Changed) :-
    range_ends(Constraint, Low, High),
    ( Side == low -> Range = range(End, High) ; Range = range(Low, End) ),
    ( Range == range(?, ?) -> Changed = ? ; Changed = Range ).

%!  rank_of(+Kind, +Value, -Rank) is det.
%!  value_at(+Kind, +Rank, -Value) is det.

rank_of(kind(Module, scale(_, _, Own)), Value, Rank) :-
    ( Own == numbers -> Rank = Value ; Module:rank(Own, Value, Rank) ).

value_at(kind(Module, scale(_, _, Own)), Rank, Value) :-
    Module:ranked(Own, Rank, Value).

%!  next_value(+Kind, +Value, -Next) is nondet.
%
%   Next is the nearest value above Value, and then the nearest below, where there is one.

next_value(Kind, Value, Next) :-
    side(Side, Sign, _, _),
    value_depth(Kind, Side, Value, Depth),
    (   Kind = kind(_, scale(dense, _, numbers))
    ->  current_prolog_flag(float_max, Largest),
        Inside is nexttoward(Depth, Largest)
    ;   Inside is Depth + 1
    ),
    scale_depths(Kind, Side, _, Innermost),
    Inside =< Innermost,
    Rank is Sign * Inside,
    value_at(Kind, Rank, Next).

%!  value_depth(+Kind, +Side, +Value, -Depth) is det.
%!  end_depth(+Kind, +Side, +End, -Depth) is det.
%!  scale_depths(+Kind, +Side, -Outermost, -Innermost) is det.
%
%   The end `?` lies at the outermost depth of the scale, which is infinite if that is endless.

value_depth(Kind, Side, Value, Depth) :-
    rank_of(Kind, Value, Rank),
    side(Side, Sign, _, _),
    Depth is Sign * Rank.

end_depth(Kind, Side, End, Depth) :-
    (   End == ?
    ->  scale_depths(Kind, Side, Depth, _)
    ;   arg(1, End, Value),
        value_depth(Kind, Side, Value, Depth)
    ).

scale_depths(kind(_, scale(_, Limits, _)), Side, Outermost, Innermost) :-
    (   Limits == endless
    ->  Outermost is -inf, Innermost is inf
    ;   Side == low
    ->  Limits = Outermost-Innermost
    ;   Limits = Lowest-Highest,
        Outermost is -Highest, Innermost is -Lowest
    ).

%!  closed_end(+Kind, +Side, +Depth, -End) is det.
%!  end_past(+Kind, +Side, +Depth, -End) is det.
%
%   End is the tightest that admits the value at Depth, or the loosest that does not.

closed_end(Kind, Side, Depth, End) :-
    (   scale_depths(Kind, Side, Depth, _)
    ->  End = ?
    ;   side(Side, Sign, Closed, _),
        end_at(Kind, Closed, Sign, Depth, End)
    ).

end_past(Kind, Side, Depth, End) :-
    (   Kind = kind(_, scale(dense, _, _))
    ->  side(Side, Sign, _, Open),
        end_at(Kind, Open, Sign, Depth, End)
    ;   Inside is Depth + 1,
        closed_end(Kind, Side, Inside, End)
    ).

end_at(Kind, Name, Sign, Depth, End) :-
    Rank is Sign * Depth,
    value_at(Kind, Rank, Value),
    End =.. [Name, Value].
