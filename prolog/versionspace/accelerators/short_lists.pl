:- module(vs_short_lists,
          [ short_lists/5,              % +Node, +Allowed0, +Board, -Lists, -Allowed
            lists_after/6,              % +Open, +Critical, +Option, +Allowed0, -Lists, -Allowed
            fewest_excluders/3          % +Open, +Allowed, -Options
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Skipping the options that are not worth trying, near the leaves of the search for G

general/hitting.pl holds sets of negatives as long bit masks, and tries an option to see what it
does. Once few negatives matter, it is quicker to list them, each as the mask of the options that
exclude it. One `/\` for each negative then tells about all options at once:

  - An option that excludes all the critical negatives of a chosen one is not allowed.
  - An option that excludes all the open negatives finishes a solution, with no further step.

The node is `lists(Open, Critical, Finishing)`. Critical has a list for each chosen option.
*/

:- use_module('../general/problem', [excluders/3]).
:- use_module('../masks').
:- use_module(switch).

%!  short_lists(+Node, +Allowed0, +Board, -Lists, -Allowed) is semidet.
%
%   Lists stands for the `masks` Node. Fails if that has many negatives, errors left to spend,
%   or options that are not plain.

short_lists(masks(Open, Critical, Errors, Watched), Allowed0, Board, Lists, Allowed) :-
    Board = board(_, _, _, Plain),
    Plain \== 0,
    Allowed0 /\ Plain =:= Allowed0,
    ( Errors == none -> true ; Errors = errors(0, _) ),
    threshold(most_listed_negatives, Negatives),
    popcount(Open) =< Negatives,
    mask_union([Open|Critical], Relevant),
    popcount(Relevant) =< Negatives,
    ( Watched == 0 -> Limit = most_listed_options ; Limit = most_unwatched_options ),
    threshold(Limit, Options),
    popcount(Allowed0) =< Options,
    listed([Open|Critical], Board, Allowed0, [OpenList|CriticalLists]),
    not_excluded(OpenList, 0, _, Allowed0, Finishing),
    still_critical(CriticalLists, 0, Allowed0, Allowed, Kept),
    Lists = lists(OpenList, Kept, Finishing).

listed([], _, _, []).
listed([Mask|Masks], Board, Allowed, [List|Lists]) :-
    mask_indices(Mask, Negatives),
    allowed_excluders(Negatives, Board, Allowed, List),
    listed(Masks, Board, Allowed, Lists).

allowed_excluders([], _, _, []).
allowed_excluders([Negative|Negatives], Board, Allowed, [Options|Later]) :-
    excluders(Board, Negative, All),
    Options is All /\ Allowed,
    allowed_excluders(Negatives, Board, Allowed, Later).

%!  lists_after(+Open, +Critical, +Option, +Allowed0, -Lists, -Allowed) is det.
%
%   Lists follows from choosing Option, which is allowed and does not finish a solution.

lists_after(Open0, Critical0, Option, Allowed0, lists(Open, Critical, Finishing), Allowed) :-
    split(Open0, Option, Open, Own, Allowed0, Finishing, Allowed0, Spoiling),
    Allowed1 is Allowed0 xor Spoiling,
    (   Open = [_]
    ->  Last is Finishing /\ Allowed1,
        harmless(Critical0, Option, Last, Allowed)
    ;   ( Own = [_] -> Critical = Kept ; Critical = [Own|Kept] ),
        still_critical(Critical0, Option, Allowed1, Allowed, Kept)
    ).

% Most nodes have one open negative. The next option is then the last, so no lists are needed.
harmless([], _, Allowed, Allowed).
harmless([Own|Owns], Option, Allowed0, Allowed) :-
    common(Own, Option, Allowed0, Spoiling),
    (   Spoiling == 0
    ->  harmless(Owns, Option, Allowed0, Allowed)
    ;   Allowed1 is Allowed0 xor Spoiling,
        ( Allowed1 == 0 -> Allowed = 0 ; harmless(Owns, Option, Allowed1, Allowed) )
    ).

common([], _, Common, Common).
common([Negative|Negatives], Option, Common0, Common) :-
    (   Negative /\ Option =:= 0
    ->  Common1 is Common0 /\ Negative,
        ( Common1 == 0 -> Common = 0 ; common(Negatives, Option, Common1, Common) )
    ;   common(Negatives, Option, Common0, Common)
    ).

% Option excludes the negatives Own, and leaves the others Open. The last arguments
% narrow down the options that exclude all of Open, and all of Own.
split([], _, [], [], Finishing, Finishing, Spoiling, Spoiling).
split([Negative|Negatives], Option, Open, Own, Finishing0, Finishing, Spoiling0, Spoiling) :-
    (   Negative /\ Option =:= 0
    ->  Open = [Negative|Later],
        Finishing1 is Finishing0 /\ Negative,
        split(Negatives, Option, Later, Own, Finishing1, Finishing, Spoiling0, Spoiling)
    ;   Own = [Negative|Later],
        Spoiling1 is Spoiling0 /\ Negative,
        split(Negatives, Option, Open, Later, Finishing0, Finishing, Spoiling1, Spoiling)
    ).

% A list of one is safe for good once its excluders are not allowed, so it is dropped.
still_critical([], _, Allowed, Allowed, []).
still_critical([Own0|Owns], Option, Allowed0, Allowed, Critical) :-
    not_excluded(Own0, Option, Own, Allowed0, Spoiling),
    Allowed1 is Allowed0 xor Spoiling,
    ( Own = [_] -> Critical = Later ; Critical = [Own|Later] ),
    (   Allowed1 == 0
    ->  Allowed = 0
    ;   still_critical(Owns, Option, Allowed1, Allowed, Later)
    ).

not_excluded([], _, [], Common, Common).
not_excluded([Negative|Negatives], Option, Kept, Common0, Common) :-
    (   Negative /\ Option =:= 0
    ->  Kept = [Negative|Later],
        Common1 is Common0 /\ Negative,
        not_excluded(Negatives, Option, Later, Common1, Common)
    ;   not_excluded(Negatives, Option, Kept, Common0, Common)
    ).

%!  fewest_excluders(+Open, +Allowed, -Options) is semidet.
%
%   Options are the allowed ones that exclude the open negative that has fewest. Fails if it has none.

fewest_excluders([Negative|Negatives], Allowed, Options) :-
    First is Negative /\ Allowed,
    Count is popcount(First),
    fewest(Negatives, Allowed, Count, First, Options),
    Options \== 0.

fewest([], _, _, Options, Options).
fewest([Negative|Negatives], Allowed, Count0, Options0, Options) :-
    (   popcount(Negative /\ Allowed) < Count0
    ->  Options1 is Negative /\ Allowed,
        Count is popcount(Options1),
        fewest(Negatives, Allowed, Count, Options1, Options)
    ;   fewest(Negatives, Allowed, Count0, Options0, Options)
    ).
