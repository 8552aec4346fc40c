:- module(vs_lookahead,
          [ look_ahead/7                % +Node0, +Allowed0, +Board, +Chosen, -Node, -Allowed, -Negative
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Seeing early that a branch of the search for G is doomed

With several options to an axis, errors to spend or a filter to meet, one choice can doom a negative
long before its turn comes. So before it branches, hitting.pl drops the options that can be in no
solution, and fails if too many negatives are then out of reach. problem.pl describes the terms.
*/

:- use_module('../masks').
:- use_module(problem).

%!  look_ahead(+Node0, +Allowed0, +Board, +Chosen, -Node, -Allowed, -Negative) is semidet.
%
%   Node and Allowed have the same solutions as Node0 and Allowed0. Negative is the one to branch
%   on: an open one that the fewest axes can exclude.

look_ahead(Node0, Allowed0, Board, Chosen, Node, Allowed, Negative) :-
    Board = board(_, _, outlook(_, Branching, _, Bound), _),
    Node0 = masks(Open0, Critical, Errors0, Watched0),
    Node = masks(Open, Critical, Errors, Watched),
    (   Bound == none
    ->  Allowed1 = Allowed0
    ;   coverable(Errors0, MayCover),
        call(Bound, Chosen, Open0, MayCover, Allowed0, Allowed1)
    ),
    (   Branching == first
    ->  Node = Node0, Allowed = Allowed1, Scarce = Open
    ;   keep_last_critical(Critical, Board, Allowed1, Allowed2),
        within_reach(Errors0, Open0, Allowed2, Board, Errors, Open, Allowed, Scarce),
        watched(Watched0, Critical, Open, Errors, Allowed, Board, Watched)
    ),
    Negative is lsb(Scarce).

coverable(none, 0).
coverable(errors(Count, _), Count).

% No option may exclude the last critical negative of a chosen one.
keep_last_critical([], _, Allowed, Allowed).
keep_last_critical([Own|Owns], Board, Allowed0, Allowed) :-
    (   popcount(Own) =:= 1
    ->  Negative is lsb(Own),
        excluders(Board, Negative, Options),
        Allowed1 is Allowed0 /\ \Options
    ;   Allowed1 = Allowed0
    ),
    keep_last_critical(Owns, Board, Allowed1, Allowed).

%   within_reach(+Errors0, +Open0, +Allowed0, +Board, -Errors, -Open, -Allowed, -Scarce) is semidet.
%
%   A negative that no allowed option excludes is covered for good. If that forces an axis to be
%   tight, it misses positives, so that other axes must be looser, and so on until nothing changes.

within_reach(none, Open, Allowed0, Board, none, Open, Allowed, Scarce) :-
    Board = board(Vertices, _, outlook(Reaches, _, _, _), _),
    reach_counts(Board, Allowed0, Open, 0, One, Two),
    ( One == 0 -> Allowed = Allowed0 ; needed(Reaches, Vertices, One, 0, Allowed0, Allowed, 0, _) ),
    scarcest(Open, One, Two, Scarce).
within_reach(errors(MayCover0, Missed0), Open0, Allowed0, Board, Errors, Open, Allowed, Scarce) :-
    Board = board(Vertices, _, outlook(Reaches, _, MayMiss, _), _),
    popcount(Missed0) =< MayMiss,
    affordable(Reaches, Vertices, Missed0, MayMiss, Allowed0, Allowed1),
    reach_counts(Board, Allowed1, Open0, None, One0, Two0),
    MayCover is MayCover0 - popcount(None),
    MayCover >= 0,
    Open1 is Open0 xor None,
    One is One0 xor None,
    (   popcount(One) > MayCover
    ->  needed(Reaches, Vertices, One, MayCover, Allowed1, Allowed2, Missed0, Missed)
    ;   Allowed2 = Allowed1, Missed = Missed0
    ),
    (   Missed == Missed0
    ->  Errors = errors(MayCover, Missed), Open = Open1, Allowed = Allowed2,
        Two is Two0 xor None,
        scarcest(Open, One, Two, Scarce)
    ;   within_reach(errors(MayCover, Missed), Open1, Allowed2, Board,
                     Errors, Open, Allowed, Scarce)
    ).

scarcest(Open, One, Two, Scarce) :-
    (   One \== 0
    ->  Scarce = One
    ;   Two \== 0
    ->  Scarce = Two
    ;   Scarce = Open
    ).

% None, One and Two hold the Open negatives that at most that many axes can exclude.
reach_counts(board(Vertices, _, outlook(Reaches, _, _, _), _), Allowed, Open, None, One, Two) :-
    tally(Reaches, Vertices, Allowed, Open, Open, Open, None, One, Two).

tally([], _, _, None, One, Two, None, One, Two).
tally([Reach|Reaches], Vertices, Allowed, None0, One0, Two0, None, One, Two) :-
    (   out_of_reach(Reach, Vertices, Allowed, Covered)
    ->  Two1 is One0 \/ (Two0 /\ Covered),
        One1 is None0 \/ (One0 /\ Covered),
        None1 is None0 /\ Covered,
        tally(Reaches, Vertices, Allowed, None1, One1, Two1, None, One, Two)
    ;   tally(Reaches, Vertices, Allowed, None0, One0, Two0, None, One, Two)
    ).

% On a chain, the tightest option still allowed tells what the axis can exclude.
out_of_reach(chain(Options), Vertices, Allowed, Covered) :-
    Left is Options /\ Allowed,
    Left \== 0,
    Place is msb(Left) + 1,
    arg(Place, Vertices, vertex(Covered, _, _, _)).
out_of_reach(branches(Options), Vertices, Allowed, Covered) :-
    Left is Options /\ Allowed,
    Left \== 0,
    covered_by_all(Left, Vertices, -1, Covered).

covered_by_all(Options, Vertices, Covered0, Covered) :-
    (   ( Options == 0 ; Covered0 == 0 )
    ->  Covered = Covered0
    ;   Place is lsb(Options) + 1,
        arg(Place, Vertices, vertex(Covers, _, _, _)),
        Covered1 is Covered0 /\ Covers,
        Later is Options /\ (Options - 1),
        covered_by_all(Later, Vertices, Covered1, Covered)
    ).

% Drops the options that would miss too many positives, together with those already Missed.
affordable([], _, _, _, Allowed, Allowed).
affordable([Reach|Reaches], Vertices, Missed, MayMiss, Allowed0, Allowed) :-
    arg(1, Reach, Options),
    Left is Options /\ Allowed0,
    too_costly(Left, Reach, Vertices, Missed, MayMiss, Allowed0, Allowed1),
    affordable(Reaches, Vertices, Missed, MayMiss, Allowed1, Allowed).

too_costly(Left, Reach, Vertices, Missed, MayMiss, Allowed0, Allowed) :-
    (   Left == 0
    ->  Allowed = Allowed0
    ;   Place is msb(Left) + 1,
        arg(Place, Vertices, vertex(_, _, Misses, _)),
        Looser is Left xor (1 << (Place - 1)),
        (   popcount(Missed \/ Misses) > MayMiss
        ->  Allowed1 is Allowed0 xor Left xor Looser,
            too_costly(Looser, Reach, Vertices, Missed, MayMiss, Allowed1, Allowed)
        ;   Reach = chain(_)
        ->  Allowed = Allowed0
        ;   too_costly(Looser, Reach, Vertices, Missed, MayMiss, Allowed0, Allowed)
        )
    ).

% Only one axis can exclude each of the negatives Lone. A chain that has more of them than may be
% covered must be tight enough for the rest, and so misses what its loosest such option does.
needed([], _, _, _, Allowed, Allowed, Missed, Missed).
needed([Reach|Reaches], Vertices, Lone, MayCover, Allowed0, Allowed, Missed0, Missed) :-
    (   Reach = chain(Options),
        out_of_reach(Reach, Vertices, Allowed0, Covered),
        Own is Lone /\ \Covered,
        popcount(Own) > MayCover
    ->  Left is Options /\ Allowed0,
        tight_enough(Left, Vertices, Own, MayCover, Tight, Misses),
        Allowed1 is Allowed0 xor Left xor Tight,
        Missed1 is Missed0 \/ Misses
    ;   Allowed1 = Allowed0, Missed1 = Missed0
    ),
    needed(Reaches, Vertices, Lone, MayCover, Allowed1, Allowed, Missed1, Missed).

% Tight lacks the loosest of Options, which would leave too many of Own covered.
tight_enough(Options, Vertices, Own, MayCover, Tight, Misses) :-
    Place is lsb(Options) + 1,
    arg(Place, Vertices, vertex(Covers, _, Least, _)),
    (   popcount(Own /\ Covers) =< MayCover
    ->  Tight = Options, Misses = Least
    ;   Tighter is Options /\ (Options - 1),
        tight_enough(Tighter, Vertices, Own, MayCover, Tight, Misses)
    ).

%   watched(+Watched0, +Critical, +Open, +Errors, +Allowed, +Board, -Watched) is semidet.
%
%   A required option was not chosen for a negative that needed it, so it may be bound to lose
%   all its critical negatives. The search might learn that only after 2^100 unrelated choices.
%   So at each step, each required option must have a negative that the others can leave to it.
%   Watched is 0 once no allowed option could take those away.

watched(Watched0, Critical, Open, Errors, Allowed, Board, Watched) :-
    (   Watched0 == 0
    ->  Watched = 0
    ;   coverable(Errors, MayCover),
        once(can_stay_critical(Critical, Watched0, Open-MayCover, Board, Allowed, Harmless)),
        ( Harmless == Allowed -> Watched = 0 ; Watched = Watched0 )
    ).

can_stay_critical([], _, _, _, Allowed, Allowed).
can_stay_critical([Own|Owns], Watched, Open-MayCover, Board, Allowed0, Allowed) :-
    (   Own /\ Watched =:= 0
    ->  Allowed1 = Allowed0
    ;   mask_member(Negative, Own),
        excluders(Board, Negative, Options),
        Allowed1 is Allowed0 /\ \Options,
        (   Allowed1 == Allowed0
        ->  !
        ;   reach_counts(Board, Allowed1, Open, None, _, _),
            popcount(None) =< MayCover
        )
    ),
    can_stay_critical(Owns, Watched, Open-MayCover, Board, Allowed1, Allowed).
