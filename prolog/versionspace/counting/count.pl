:- module(vs_count,
          [ domains_count/4,            % +Space, +Domains, +Budget, -Count
            domains_infinite/3,         % +Space, +Domains, +Budget
            levels_count/4,             % +Levels, +State, +Memo, -Count
            counted_moves/5             % +Level, +Levels, +State, +Memo, -Moves
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Counting the hypotheses that take their options from some domains

The coupled levels are gone through in order, and the count of each state is
remembered. Once only the negatives tie the rest together, components.pl takes over.
*/

:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../memo').
:- use_module(components).
:- use_module(levels).
:- use_module('../budgets').
:- use_module('../space/options').
:- use_module(viable).

%!  domains_count(+Space, +Domains, +Budget, -Count) is det.
%
%   Count leaves out `nothing`, and the options of infinite weight.

domains_count(Space, Domains, Budget, Count) :-
    Space = space(_, _, goal(All, _, _), _),
    with_memo(Memo, within_steps(Budget, All, merged_count(Space, Domains, Memo, Count))).

merged_count(Space, Domains, Memo, Count) :-
    maplist(merged_domain, Domains, Merged),
    (   space_levels(Space, Merged, Levels, State)
    ->  levels_count(Levels, State, Memo, Count)
    ;   Count = 0
    ).

%!  domains_infinite(+Space, +Domains, +Budget) is semidet.
%
%   Some consistent hypothesis takes an option of infinite weight.

domains_infinite(Space, Domains, Budget) :-
    once(( member(domain(_, Axes, _), Domains),
           member(Axis, Axes),
           memberchk(option(_, infinite, _, _), Axis)
         )),
    Space = space(_, _, goal(All, _, _), _),
    within_steps(Budget, All, takes_infinite(Space, Domains)).

takes_infinite(Space, Domains) :-
    space_levels(Space, Domains, Levels, State),
    append(Before, [level(Index, Rivals, Options, Later, Free)|After], Levels),
    include(is_infinite, Options, [First|Rest]),
    append(Before, [level(Index, Rivals, [First|Rest], Later, Free)|After], Narrowed),
    new_search(Search),
    viable(Narrowed, State, Search).

is_infinite(option(_, infinite, _, _)).

%!  levels_count(+Levels, +State, +Memo, -Count) is det.

levels_count([], _, _, 1).
levels_count([Level|Levels], State, Memo, Count) :-
    Level = level(_, _, _, later(Place, _, _, _, _), _),
    (   free_axes(Level, State, Axes, Open)
    ->  product_count(Axes, Open, Memo, Count)
    ;   trie_lookup(Memo, at(Place, State), Known)
    ->  Count = Known
    ;   counted_moves(Level, Levels, State, Memo, Moves),
        total(Moves, 0, Count),
        trie_insert(Memo, at(Place, State), Count)
    ).

total([], Count, Count).
total([Share-_|Moves], Count0, Count) :-
    Count1 is Count0 + Share,
    total(Moves, Count1, Count).

%!  counted_moves(+Level, +Levels, +State, +Memo, -Moves) is det.
%
%   Moves has `Share-(Option-Next)` for each move at Level, which Levels follow.
%   Share is the number of hypotheses that make it.

counted_moves(Level, Levels, State, Memo, Counted) :-
    moves(Level, State, Moves),
    maplist(counted_move(Levels, Memo), Moves, Counted).

counted_move(Levels, Memo, Option-Next, Share-(Option-Next)) :-
    Option = option(_, Weight, _, _),
    levels_count(Levels, Next, Memo, Rest),
    Share is Weight * Rest.
