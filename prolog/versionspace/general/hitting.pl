:- module(vs_hitting,
          [ hitting_sets/3,             % +Problem, -Chosen, -Last
            hitting_count/2             % +Problem, -Count
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The search that lists G: the loosest choices of options that exclude the negatives

This is Murakami and Uno's enumeration of minimal hitting sets (MMCS). It takes a negative that is
still _open_, and tries each option that excludes it. Three things extend it:

  - Options are ordered. A chosen option must stay _critical_: each way to loosen it by one step
    must let in a negative that no other chosen option excludes.
  - A tolerant space may leave some negatives covered, so an open negative has one more branch, in
    which no option excludes it. Loosening must then let in more than may still be covered.
  - A filter may require an option from each of some sets. Those are chosen first.

problem.pl describes a problem. Sets of options, such as those Chosen and those still Allowed, are
bit masks. A _node_ says where the negatives stand, as `masks(Open, Critical, Errors, Watched)`:

  - Critical lists, for each way to loosen a chosen option, the negatives that it would let in.
  - Errors is `none`, or `errors(MayCover, Missed)`: how many of the Open negatives may stay
    covered, and the positives that the hypothesis misses.
  - Watched holds the critical negatives of the required options. See lookahead.pl.

Near the leaves, accelerators/short_lists.pl holds the same negatives as `lists/3`, from which it
can tell which options are not worth trying.
*/

:- use_module('../accelerators/short_lists').
:- use_module('../masks').
:- use_module(lookahead).
:- use_module(problem).

%!  hitting_sets(+Problem, -Chosen, -Last) is nondet.
%
%   Chosen with any one option of Last is a solution. If Last is 0, Chosen itself is one.
%   No solution comes twice.

hitting_sets(problem(Board, Node, Allowed, Room, Required, Forced), Chosen, Last) :-
    required(Required, Node, Allowed, Room, Board, Forced, Chosen-Last).

%!  hitting_count(+Problem, -Count) is det.

hitting_count(Problem, Count) :-
    Counter = count(0),
    forall(hitting_sets(Problem, _, Last),
           ( arg(1, Counter, Before),
             After is Before + max(1, popcount(Last)),
             nb_setarg(1, Counter, After)
           )),
    arg(1, Counter, Count).

required([], masks(Open, Critical, Errors, _), Allowed, Room, Board, Chosen, Found) :-
    mask_union(Critical, Watched),
    search(masks(Open, Critical, Errors, Watched), Allowed, Room, Board, Chosen, Found).
required([Set|Sets], Node, Allowed, Room, Board, Chosen, Found) :-
    (   Set /\ Chosen =\= 0
    ->  required(Sets, Node, Allowed, Room, Board, Chosen, Found)
    ;   Options is Set /\ Allowed,
        Options \== 0,
        each_option(Options, requiring(Sets, Node), Allowed, Room, Board, Chosen, Found)
    ).

search(masks(Open, Critical, Errors, Watched), Allowed0, Room, Board, Chosen, Found) :-
    Node0 = masks(Open, Critical, Errors, Watched),
    (   fits(Errors, Open, Unused)
    ->  ( Errors == none -> true ; all_exceed(Critical, Unused), misses_few(Errors, Board) ),
        Found = Chosen-0
    ;   short_lists(Node0, Allowed0, Board, Lists, Allowed)
    ->  ( Errors == none -> true ; misses_few(Errors, Board) ),
        search(Lists, Allowed, Room, Board, Chosen, Found)
    ;   look_ahead(Node0, Allowed0, Board, Chosen, Node, Allowed, Negative),
        branch(Negative, Node, Allowed, Room, Board, Chosen, Found)
    ).
search(lists(Open, Critical, Finishing), Allowed0, Room, Board, Chosen, Found) :-
    Last is Finishing /\ Allowed0,
    (   Last \== 0,
        Found = Chosen-Last
    ;   Last \== Allowed0,
        Allowed is Allowed0 xor Last,
        fewest_excluders(Open, Allowed, Options),
        each_option(Options, lists(Open, Critical, 0), Allowed, Room, Board, Chosen, Found)
    ).
search(requiring(Sets, Node), Allowed, Room, Board, Chosen, Found) :-
    required(Sets, Node, Allowed, Room, Board, Chosen, Found).

% The options chosen so far are enough, and Unused more negatives could be covered.
fits(none, 0, 0).
fits(errors(MayCover, _), Open, Unused) :-
    Unused is MayCover - popcount(Open),
    Unused >= 0.

all_exceed([], _).
all_exceed([Negatives|Critical], Count) :-
    popcount(Negatives) > Count,
    all_exceed(Critical, Count).

% Either some option excludes the Negative, or none does and it stays covered.
branch(Negative, Node, Allowed, Room, Board, Chosen, Found) :-
    excluders(Board, Negative, Excluding),
    Options is Excluding /\ Allowed,
    (   Options \== 0,
        each_option(Options, Node, Allowed, Room, Board, Chosen, Found)
    ;   Node = masks(_, _, errors(MayCover, _), _),
        MayCover > 0,
        Others is Allowed xor Options,
        search(Node, Others, Room, Board, Chosen, Found)
    ).

% An option that has had its turn is not allowed below the later options. If an option takes the
% last critical negative from a chosen option, the tighter options on its chain would too.
each_option(Options, Node0, Allowed, Room0, Board, Chosen0, Found) :-
    Place is lsb(Options) + 1,
    Option is Options /\ -Options,
    Board = board(Vertices, _, _, _),
    arg(Place, Vertices, Vertex),
    Vertex = vertex(_, _, _, sets(Compatible, Kin, Chain)),
    Allowed1 is Allowed /\ Compatible,
    (   taken(Node0, Option, Vertex, Allowed1, Node, Allowed2)
    ->  (   Node \== needless,
            Chosen is Chosen0 \/ Option,
            (   Room0 == none
            ->  search(Node, Allowed2, none, Board, Chosen, Found)
            ;   take_room(Room0, Kin, Room, Allowed2, Allowed3),
                search(Node, Allowed3, Room, Board, Chosen, Found)
            )
        ;   Options \== Option,
            Later is Options xor Option,
            Untried is Allowed xor Option,
            each_option(Later, Node0, Untried, Room0, Board, Chosen0, Found)
        )
    ;   Later is (Options xor Option) /\ \Chain,
        Later \== 0,
        Untried is Allowed xor Options xor Later,
        each_option(Later, Node0, Untried, Room0, Board, Chosen0, Found)
    ).

%   taken(+Node0, +Option, +Vertex, +Allowed0, -Node, -Allowed) is semidet.
%
%   Node follows from choosing Option, or is `needless` if Option would not be critical.
%   Fails if an option that was chosen before would no longer be.

taken(masks(Open0, Critical0, Errors0, Watched), _, Vertex, Allowed, Node, Allowed) :-
    Vertex = vertex(Covers, Owns, Misses, _),
    still_critical(Critical0, Covers, Critical1),
    (   newly_critical(Owns, Open0, Critical1, Critical)
    ->  Open is Open0 /\ Covers,
        with_misses(Errors0, Misses, Errors),
        Node = masks(Open, Critical, Errors, Watched)
    ;   Node = needless
    ).
taken(lists(Open, Critical, _), Option, _, Allowed0, Node, Allowed) :-
    lists_after(Open, Critical, Option, Allowed0, Node, Allowed).
taken(requiring(Sets, Node0), Option, Vertex, Allowed0, Node, Allowed) :-
    taken(Node0, Option, Vertex, Allowed0, Inner, Allowed),
    ( Inner == needless -> Node = Inner ; Node = requiring(Sets, Inner) ).

still_critical([], _, []).
still_critical([Own|Owns], Covers, [Left|Lefts]) :-
    Left is Own /\ Covers,
    Left \== 0,
    still_critical(Owns, Covers, Lefts).

newly_critical([], _, Critical, Critical).
newly_critical([Own|Owns], Open, Critical0, [Alone|Critical]) :-
    Alone is Own /\ Open,
    Alone \== 0,
    newly_critical(Owns, Open, Critical0, Critical).

with_misses(none, _, none).
with_misses(errors(MayCover, Missed0), Misses, errors(MayCover, Missed)) :-
    Missed is Missed0 \/ Misses.

% Room is `room(Free, Taken)` if only Free more attributes may be constrained. The
% options Taken are those of the attributes that are constrained already.
take_room(room(Free0, Taken0), Kin, room(Free, Taken), Allowed0, Allowed) :-
    Taken is Taken0 \/ Kin,
    ( Taken =:= Taken0 -> Free = Free0 ; Free is Free0 - 1 ),
    ( Free =:= 0 -> Allowed is Allowed0 /\ Taken ; Allowed = Allowed0 ).
