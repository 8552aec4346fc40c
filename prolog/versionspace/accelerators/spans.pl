:- module(vs_spans,
          [ spans/5                     % +Language, +Index, +Floor, +Values, -Spans
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Which values the join of a floor with each value covers, in linear space

The _join_ of a floor with a value is the least constraint that covers both. Stating
what each join covers takes a bit for each pair of values, and a set's joins are each
as long as the set. But if the options above the floor form chains, and each value is excluded along
one chain only, a join covers the floor and the values that lie further in on that chain. The values
can then be numbered so that each join covers a run of them: a _span_.
*/

:- use_module(library(apply), [exclude/3, foldl/4]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../protocol/kind').
:- use_module('../hypotheses/language').

%!  spans(+Language, +Index, +Floor, +Values, -Spans) is det.
%
%   Spans is `[Positions, Lasts, Missing]`, or `none` if the kind has no such chains. Floor is
%   not empty. Values are distinct, and none is missing. The join with a value covers those whose
%   position lies from its own to its last, and those at -1, which the floor covers. Missing is the
%   position of the missing value.

spans(Language, Index, Floor, Values, Spans) :-
    language_kind(Language, Index, Kind),
    pairs_keys_values(Asked, Values, Answers),
    (   chain_spans(Kind, Floor, Asked, Missing)
    ->  pairs_keys_values(Answers, Positions, Lasts),
        Spans = [Positions, Lasts, Missing]
    ;   Spans = none
    ).

% Asked has a `Value-Span` for each value.
chain_spans(Unsettled, Floor, Asked, Missing) :-
    kind_has(Unsettled, joins),
    keysort(Asked, InOrder),
    pairs_keys_values(InOrder, Set, _),
    kind_settled(Unsettled, Set, Kind),
    catch(kind_axes(Kind, Floor, Set, boundary, Axes), error(versionspace(_), _), fail),
    exclude(==([]), Axes, Chains),
    foldl(axis_spans, Chains, 0-Found, Count-[]),
    keysort(Found, Excluded),
    matched(InOrder, Excluded),
    missing_position(Kind, Chains, Count, Missing).

% Found is a difference list of `Value-(Position-Last)`. Fails if Axis is not a chain.
axis_spans(Axis, First-Found, Next-Rest) :-
    length(Axis, Length),
    Next is First + Length,
    Last is Next - 1,
    option_spans(Axis, 0, First, Last, Found, Rest).

option_spans([], _, _, _, Rest, Rest).
option_spans([Option|Options], Level, First, Last, Found, Rest) :-
    Option = option(_, _, [Level], also_excludes(Values)),
    Position is First + Level,
    value_spans(Values, Position-Last, Found, Later),
    Deeper is Level + 1,
    option_spans(Options, Deeper, First, Last, Later, Rest).

value_spans([], _, Rest, Rest).
value_spans([Value|Values], Span, Found, Rest) :-
    ( Value == ? -> Found = Later ; Found = [Value-Span|Later] ),
    value_spans(Values, Span, Later, Rest).

% Both lists are sorted by value. Fails if some value is excluded along two chains.
matched([], _).
matched([Value-Span|Asked], Excluded0) :-
    from(Value, Excluded0, Excluded1),
    (   Excluded1 = [Value-Found|Excluded]
    ->  Excluded \= [Value-_|_],
        Span = Found
    ;   Excluded = Excluded1,
        Span = (-1)-(-1)
    ),
    matched(Asked, Excluded).

from(Value, Pairs0, Pairs) :-
    (   Pairs0 = [Key-_|Later],
        Key @< Value
    ->  from(Value, Later, Pairs)
    ;   Pairs = Pairs0
    ).

% Every option excludes the missing value, so only a join that has passed them all covers it.
missing_position(Kind, Chains, Count, Position) :-
    (   Chains = [_],
        \+ kind_has(Kind, endless),
        \+ kind_has(Kind, counts_values)
    ->  Position = 0
    ;   Position = Count
    ).
