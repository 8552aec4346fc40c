:- module(vs_order,
          [ hasse_edges/3,              % +Language, +Hypotheses, -Edges
            ranges_between/5            % +Language, +Specific, +General, +Proposals, -Between
          ]).

/** <module> What pictures need to know about the order of hypotheses
*/

:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module('../masks').
:- use_module('../kind_support/range_ends', [range_ends/3]).
:- use_module('../protocol/kind').
:- use_module(language).

%!  hasse_edges(+Language, +Hypotheses, -Edges) is det.
%
%   Edges has `[Upper, Lower]`, two positions from 0 in Hypotheses, wherever the
%   first is strictly more general than the second and no other lies between.

hasse_edges(Language, Hypotheses, Edges) :-
    maplist(strictly_below(Language, Hypotheses), Hypotheses, Belows),
    findall([Upper, Lower],
            ( nth0(Upper, Belows, Below),
              foldl(below_member(Below), Belows, 0-0, _-Farther),
              nth0(Lower, Hypotheses, _),
              getbit(Below /\ \Farther, Lower) =:= 1
            ),
            Edges).

strictly_below(Language, Hypotheses, General, Mask) :-
    findall(Position,
            ( nth0(Position, Hypotheses, Specific),
              Specific \== General,
              hypothesis_more_general(Language, General, Specific)
            ),
            Positions),
    mask_of(Positions, Mask).

below_member(Members, Below, Position-Farther0, Next-Farther) :-
    Next is Position + 1,
    Farther is Farther0 \/ (Below * getbit(Members, Position)).

%!  ranges_between(+Language, +Specific, +General, +Proposals, -Between) is det.
%
%   A proposal lists `[Index, Low, High]` for some numeric attributes. Between
%   are those whose ranges lie at or above the ranges of the conjunction Specific,
%   and at or below those of one of the conjunctions General.

ranges_between(Language, Specific, General, Proposals, Between) :-
    include(is_between(Language, Specific, General), Proposals, Between).

is_between(Language, Specific, General, Proposal) :-
    member(Upper, General),
    forall(member([Index, Low, High], Proposal),
           ( language_kind(Language, Index, Kind),
             language_name(Language, Index, Name),
             range_ends(Range, Low, High),
             constraint(Name, Specific, Floor),
             constraint(Name, Upper, Ceiling),
             kind_more_general(Kind, Range, Floor),
             kind_more_general(Kind, Ceiling, Range)
           )),
    !.

constraint(Name, Conjunction, Constraint) :-
    (   memberchk(Name=Found, Conjunction)
    ->  Constraint = Found
    ;   Constraint = ?
    ).
