:- module(vs_cuts,
          [ class_cuts/6,               % +Rows, +Position, +Side, +Classes, +Most, -Cuts
            information/3               % +Classes, +Covered, -Bits
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Thresholds that tell classes apart

A class, like any set of examples, is a bit mask.
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../masks').
:- use_module(boxes).

%!  class_cuts(+Rows, +Position, +Side, +Classes, +Most, -Cuts) is det.
%
%   Rows has an `Index-Numbers` for each proof, example by example. Cuts has at most
%   Most of `Level-Covered`, for the number at Position. Each lies midway between
%   two examples, where the class changes.

class_cuts(Rows, Position, Side, Classes, Most, Cuts) :-
    ( Side == above -> Sign = 1 ; Sign = -1 ),
    deepest(Rows, Position, Sign, Depths),
    sort(1, @>=, Depths, Sorted),
    group_pairs_by_key(Sorted, [Depth-Indices|Shallower]),
    mask_of(Indices, Here),
    changes(Shallower, Depth, Here, Here, Classes, Changes),
    length(Changes, Count),
    findall((Middle-1)-Covered,
            ( nth0(Rank, Changes, change(Low, High, Covered)),
              (2 * Rank + 1) * Most // (2 * Count) =\= (2 * Rank + 3) * Most // (2 * Count),
              between_numbers(Low, High, Middle)
            ),
            Cuts).

% An example meets a threshold if its deepest proof does.
deepest([], _, _, []).
deepest([Index-Numbers|Rows], Position, Sign, [Depth-Index|Depths]) :-
    nth0(Position, Numbers, Number),
    First is Sign * Number,
    deeper(Rows, Index, Position, Sign, First, Deepest, Rest),
    closed_level(above, Deepest, Depth-_),
    deepest(Rest, Position, Sign, Depths).

deeper([Index-Numbers|Rows], Index, Position, Sign, Depth0, Depth, Rest) :-
    !,
    ( Position =:= 0 -> Numbers = [Number|_] ; nth0(Position, Numbers, Number) ),
    Depth1 is max(Depth0, Sign * Number),
    deeper(Rows, Index, Position, Sign, Depth1, Depth, Rest).
deeper(Rest, _, _, _, Depth, Depth, Rest).

changes([], _, _, _, _, []).
changes([Depth-Indices|Levels], Before, Last, Covered0, Classes, Changes) :-
    mask_of(Indices, Here),
    Both is Last \/ Here,
    (   member(Class, Classes),
        Both /\ Class =:= Both
    ->  Changes = Later
    ;   Changes = [change(Depth, Before, Covered0)|Later]
    ),
    Covered is Covered0 \/ Here,
    changes(Levels, Depth, Here, Covered, Classes, Later).

% The midpoint in few digits, or else Low, which a strict threshold also leaves out.
between_numbers(Low, High, Depth) :-
    Middle is Low / 2 + High / 2,
    (   abs(Middle) < 1.0e15,
        between(0, 15, Digits),
        Short is round(Middle * 10 ** Digits) / 10.0 ** Digits,
        abs(Short - Middle) < (High - Low) / 4
    ->  closed_level(above, Short, Depth-_)
    ;   Depth = Low
    ).

%!  information(+Classes, +Covered, -Bits) is det.
%
%   Bits grows with what knowing Covered tells about the classes. It is rounded,
%   so that equal splits rank alike on every machine.

information(Classes, Covered, Bits) :-
    foldl(class_information(Covered), Classes, sums(0, 0, 0.0), sums(Inside, Outside, Sum)),
    weighed(Inside, In),
    weighed(Outside, Out),
    Bits is round((Sum - In - Out) * 1.0e6).

class_information(Covered, Class, sums(In0, Out0, Sum0), sums(In, Out, Sum)) :-
    Inside is popcount(Class /\ Covered),
    Outside is popcount(Class) - Inside,
    weighed(Inside, A),
    weighed(Outside, B),
    In is In0 + Inside,
    Out is Out0 + Outside,
    Sum is Sum0 + A + B.

weighed(Count, Weight) :-
    Weight is Count * log(max(Count, 1)).
