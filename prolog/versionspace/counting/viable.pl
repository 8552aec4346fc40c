:- module(vs_viable,
          [ new_search/1,               % -Search
            search_memo/2,              % +Search, -Memo
            found_member/1,             % +Search
            viable/3,                   % +Levels, +State, +Search
            narrowed_levels/4           % +Levels0, +State, +Search, -Levels
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Whether a walk through some levels can be finished

This is backtracking with a memo of states. Where a level has many options, as the end of a
range has when many positives may be missed, bounds are propagated first. An option is dropped
if it covers too many of the negatives that only its level can exclude, or misses too many
positives beside those that the other levels must miss. Each drop may force further ones.

The problem is NP-hard, so propagation may test only so many options between one member
found and the next. Past that, it throws `error(versionspace(Message), unlisted)`.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module('../errors').
:- use_module(levels).

few_options(6).
most_tests(3 000 000).

%!  new_search(-Search) is det.
%!  search_memo(+Search, -Memo) is det.
%
%   Search serves one list of levels, and the narrower ones made of it. Memo is its trie.

new_search(search(Memo, 0)) :-
    trie_new(Memo).

search_memo(search(Memo, _), Memo).

%!  found_member(+Search) is det.
%
%   The search for the next member may take as long again.

found_member(Search) :-
    nb_setarg(2, Search, 0).

%!  viable(+Levels, +State, +Search) is semidet.
%
%   Some real moves lead from State through all of Levels.

viable([], _, _).
viable([First|Rest], State0, Search) :-
    First = level(_, _, _, later(Place, _, _, _, _), _),
    search_memo(Search, Memo),
    (   trie_lookup(Memo, Place-State0, Known)
    ->  true
    ;   (   narrowed_levels([First|Rest], State0, Search, [Level|Levels]),
            real_move(Level, State0, _, State),
            viable(Levels, State, Search)
        ->  Known = true
        ;   Known = false
        ),
        trie_insert(Memo, Place-State0, Known)
    ),
    Known == true.

%!  narrowed_levels(+Levels0, +State, +Search, -Levels) is semidet.
%
%   Levels lack some options that no walk from State takes. Fails if there is no walk.

narrowed_levels(Levels0, State, Search, Levels) :-
    Levels0 = [level(_, _, Options, _, _)|_],
    length(Options, Count),
    few_options(Few),
    ( Count > Few -> propagated(Levels0, State, Search, Levels) ; Levels = Levels0 ).

propagated(Levels0, State, Search, Levels) :-
    State = state(Open, MayCover0, Lost0, MayMiss0, _, _, _),
    bounds(Levels0, Reaches, 0, Once, 0, Twice, Lost0, Lost, 0, Tests),
    count_tests(Search, Tests),
    MayCover is MayCover0 - popcount(Open /\ \Once),
    MayMiss is MayMiss0 - popcount(Lost xor Lost0),
    Lone is Open /\ \Twice,
    Others is \Lost,
    maplist(narrowed_level(Lone, MayCover, Others, MayMiss), Reaches, Levels1),
    ( Levels1 == Levels0 -> Levels = Levels1 ; propagated(Levels1, State, Search, Levels) ).

% Once and Twice hold the negatives that at least one and two levels can exclude, and Lost
% the positives that some level misses with every option.
bounds([], [], Once, Once, Twice, Twice, Lost, Lost, Tests, Tests).
bounds([Level|Levels], Found, Once0, Once, Twice0, Twice, Lost0, Lost, Tests0, Tests) :-
    Found = [Reach-Level|Reaches],
    arg(3, Level, Options),
    option_bounds(Options, 0, Reach, -1, Missed),
    Twice1 is Twice0 \/ (Once0 /\ Reach),
    Once1 is Once0 \/ Reach,
    Lost1 is Lost0 \/ Missed,
    length(Options, Count),
    Tests1 is Tests0 + Count,
    bounds(Levels, Reaches, Once1, Once, Twice1, Twice, Lost1, Lost, Tests1, Tests).

option_bounds([], Reach, Reach, Missed, Missed).
option_bounds([option(_, _, Mask, Loses)|Options], Reach0, Reach, Missed0, Missed) :-
    Reach1 is Reach0 \/ Mask,
    Missed1 is Missed0 /\ Loses,
    option_bounds(Options, Reach1, Reach, Missed1, Missed).

narrowed_level(Lone, MayCover, Others, MayMiss, Reach-Level0, Level) :-
    Level0 = level(Index, Rivals, Options, Later, Free),
    Level = level(Index, Rivals, [First|Rest], Later, Free),
    Own is Lone /\ Reach,
    Needed is popcount(Own) - MayCover,
    affordable(Options, Own, Needed, Others, MayMiss, [First|Rest]).

affordable([], _, _, _, _, []).
affordable([Option|Options], Own, Needed, Others, MayMiss, Kept) :-
    Option = option(_, _, Mask, Loses),
    (   popcount(Loses /\ Others) =< MayMiss,
        popcount(Mask /\ Own) >= Needed
    ->  Kept = [Option|Later]
    ;   Kept = Later
    ),
    affordable(Options, Own, Needed, Others, MayMiss, Later).

count_tests(Search, More) :-
    arg(2, Search, Before),
    Tests is Before + More,
    most_tests(Most),
    (   Tests =< Most
    ->  nb_setarg(2, Search, Tests)
    ;   refuse_as(unlisted,
                  "It takes too long to search the hypotheses within this many errors. \c
                   Tolerate more or fewer, or look for the best fit instead.", [])
    ).
