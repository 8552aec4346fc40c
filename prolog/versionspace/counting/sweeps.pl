:- module(vs_sweeps,
          [ sweep_order/2               % +Live, -Ordered
          ]).
:- set_prolog_flag(optimise, true).

/** <module> An order of axes that keeps few negatives half decided

Where negatives tie only neighbouring axes, as along a chain or across a grid,
branching in one fixed order meets the same groups again and again. Their number
depends on the _front_: the negatives that both earlier and later axes can exclude.
*/

%!  sweep_order(+Live, -Ordered) is semidet.
%
%   Live and Ordered are lists of `Negatives-Anything`. Each next one leaves the
%   smallest front. Fails if some front has too many axes behind it.

sweep_order(Live, Ordered) :-
    length(Live, Count),
    Count > 24,
    Widest is min(Count // 4, 24),
    swept(Live, 0, [], Widest, Ordered).

swept([], _, _, _, []).
swept([First|Rest], Front0, Behind0, Widest, [Next|Ordered]) :-
    shared([First|Rest], 0, 0, Shared),
    least_front(Rest, Front0, Shared, First, Next, Others),
    Next = Near-_,
    Front is (Front0 /\ \Near) \/ (Near /\ Shared),
    touching([Near|Behind0], Front, Behind),
    length(Behind, Width),
    Width =< Widest,
    swept(Others, Front, Behind, Widest, Ordered).

% The negatives that at least two of the axes left can exclude.
shared([], _, Twice, Twice).
shared([Near-_|Live], Once0, Twice0, Twice) :-
    Twice1 is Twice0 \/ (Once0 /\ Near),
    Once is Once0 \/ Near,
    shared(Live, Once, Twice1, Twice).

least_front([], _, _, Best, Best, []).
least_front([Item|Live], Front, Shared, Best0, Best, [Other|Others]) :-
    Item = Near-_,
    Best0 = Near0-_,
    (   popcount(Near /\ Shared) - 2 * popcount(Near /\ Front)
        < popcount(Near0 /\ Shared) - 2 * popcount(Near0 /\ Front)
    ->  Other = Best0,
        least_front(Live, Front, Shared, Item, Best, Others)
    ;   Other = Item,
        least_front(Live, Front, Shared, Best0, Best, Others)
    ).

touching([], _, []).
touching([Near|Nears], Front, Behind) :-
    ( Near /\ Front =:= 0 -> Behind = Later ; Behind = [Near|Later] ),
    touching(Nears, Front, Later).
