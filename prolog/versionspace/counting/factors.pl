:- module(vs_factors,
          [ free_axis/4,                % +Number, +Index, +Options, -Axis
            plan_sweeps/2,              % +Axes, +Open
            product_count/4,            % +Axes, +Open, +Memo, -Count
            live_axes/5,                % +Axes, +Open, -Live, -Free, -Tally
            independent_groups/2,       % +Live, -Groups
            branching_axis/4            % +Live, +Tally, -Axis, -Others
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Counting the ways in which independent axes exclude every negative

Branch on an axis, split what is left into groups that share no negative,
multiply, and remember the count of each group.

An axis is `axis(Reach, Total, Bit, Branches, Turn, Index-Options)`. Reach holds the
negatives that it can exclude, Total is the weight of all its options, and Bit
names it. Branches are `pair(With, Without)` if its options exclude all of Reach or
nothing, and otherwise a list of `Missed-Weight`. Turn is its place in a sweep
(see sweeps.pl), or unbound. A _live_ axis is paired with the open negatives in its reach, which are some.
*/

:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [sum_list/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(sweeps).
:- use_module(truths).

%!  free_axis(+Number, +Index, +Options, -Axis) is det.
%
%   Options are those of a slot. An infinite weight counts as none.

free_axis(Number, Index, Options, axis(Reach, Total, Bit, Branches, _, Index-Options)) :-
    Bit is 1 << Number,
    maplist(branch, Options, Single),
    group_pairs_by_key(Single, Runs),
    maplist(summed, Runs, Merged),
    foldl(add_branch, Merged, 0-0, Reach-Total),
    (   Merged = [_-With, -1-Without]
    ->  Branches = pair(With, Without)
    ;   Branches = Merged
    ).

branch(option(_, Weight, Mask, _), Missed-Finite) :-
    Missed is \Mask,
    ( Weight == infinite -> Finite = 0 ; Finite = Weight ).

summed(Missed-Weights, Missed-Weight) :-
    sum_list(Weights, Weight).

add_branch(Missed-Weight, Reach0-Total0, Reach-Total) :-
    Reach is Reach0 \/ \Missed,
    Total is Total0 + Weight.

%!  plan_sweeps(+Axes, +Open) is det.
%
%   Gives their turns to the axes of each group that can be swept.

plan_sweeps(Axes, Open) :-
    live_axes(Axes, Open, Live, _, _),
    independent_groups(Live, Groups),
    maplist(plan_sweep, Groups).

plan_sweep(_-Live) :-
    (   sweep_order(Live, Ordered)
    ->  foldl(give_turn, Ordered, 0, _)
    ;   true
    ).

give_turn(_-axis(_, _, _, _, Turn, _), Turn, Next) :-
    Next is Turn + 1.

%!  product_count(+Axes, +Open, +Memo, -Count) is det.
%
%   Count is the weight of the choices that exclude Open. Memo is a trie.

product_count(Axes, Open, Memo, Count) :-
    live_axes(Axes, Open, Live, Free, Tally),
    Tally = tally(Once, Twice, _),
    (   Once \== Open
    ->  Count = 0
    ;   Open == 0
    ->  Count = Free
    ;   popcount(Open) =:= 1
    ->  one_negative(Live, Open, 1, 1, Excluding),
        Count is Free * Excluding
    ;   Twice \== Open,
        Lone is Open xor Twice,
        forced(Live, Lone, Others, Open, Left, Free, Factor),
        Left \== Open
    ->  product_count(Others, Left, Memo, Rest),
        Count is Factor * Rest
    ;   independent_groups(Live, Groups),
        group_counts(Groups, Tally, Memo, Free, Count)
    ).

%!  live_axes(+Axes, +Open, -Live, -Free, -Tally) is det.
%
%   Free is the weight of the axes that are not live. Tally has the negatives
%   that at least one, two and three axes can exclude.

live_axes(Axes, Open, Live, Free, Tally) :-
    live_axes(Axes, Open, Live, 1, Free, 0, 0, 0, Tally).

live_axes([], _, [], Free, Free, Once, Twice, Thrice, tally(Once, Twice, Thrice)).
live_axes([Axis|Axes], Open, Live, Free0, Free, Once0, Twice0, Thrice0, Tally) :-
    Axis = axis(Reach, Total, _, _, _, _),
    Near is Reach /\ Open,
    (   Near == 0
    ->  Free1 is Free0 * Total,
        live_axes(Axes, Open, Live, Free1, Free, Once0, Twice0, Thrice0, Tally)
    ;   Live = [Near-Axis|Later],
        Thrice is Thrice0 \/ (Twice0 /\ Near),
        Twice is Twice0 \/ (Once0 /\ Near),
        Once is Once0 \/ Near,
        live_axes(Axes, Open, Later, Free0, Free, Once, Twice, Thrice, Tally)
    ).

one_negative([], _, All, Covering, Count) :-
    Count is All - Covering.
one_negative([_-axis(_, Total, _, Branches, _, _)|Live], Open, All0, Covering0, Count) :-
    (   Branches = pair(_, Without)
    ->  true
    ;   covering(Branches, Open, 0, Without)
    ),
    All is All0 * Total,
    Covering is Covering0 * Without,
    one_negative(Live, Open, All, Covering, Count).

covering([], _, Weight, Weight).
covering([Missed-Weight|Branches], Open, Sum0, Sum) :-
    ( Missed /\ Open =:= 0 -> Sum1 = Sum0 ; Sum1 is Sum0 + Weight ),
    covering(Branches, Open, Sum1, Sum).

% A pair has no choice if it is some negative's only axis.
forced([], _, [], Open, Open, Factor, Factor).
forced([Near-Axis|Live], Lone, Others, Open0, Open, Factor0, Factor) :-
    (   Near /\ Lone =\= 0,
        Axis = axis(_, _, _, pair(With, _), _, _)
    ->  Open1 is Open0 /\ \Near,
        Factor1 is Factor0 * With,
        forced(Live, Lone, Others, Open1, Open, Factor1, Factor)
    ;   Others = [Axis|Later],
        forced(Live, Lone, Later, Open0, Open, Factor0, Factor)
    ).

%!  independent_groups(+Live, -Groups) is det.
%
%   Groups are `Negatives-Members`, and share no negative. Live is a list of
%   `Negatives-Anything`.

independent_groups([], []).
independent_groups([Near-Axis|Live], [Open-[Near-Axis|Inside]|Groups]) :-
    grown(Live, Near, Open, Inside, Outside),
    independent_groups(Outside, Groups).

grown(Live, Open0, Open, Inside, Outside) :-
    touching(Live, Open0, Open1, Inside, More, Apart),
    (   ( Apart == [] ; Open1 == Open0 )
    ->  Open = Open1, More = [], Outside = Apart
    ;   grown(Apart, Open1, Open, More, Outside)
    ).

touching([], Open, Open, Inside, Inside, []).
touching([Item|Live], Open0, Open, Inside, More, Apart) :-
    Item = Near-_,
    (   Near /\ Open0 =:= 0
    ->  Apart = [Item|Later],
        touching(Live, Open0, Open, Inside, More, Later)
    ;   Inside = [Item|Later],
        Open1 is Open0 \/ Near,
        touching(Live, Open1, Open, Later, More, Apart)
    ).

group_counts([], _, _, Count, Count).
group_counts([Open-Live|Groups], Tally, Memo, Count0, Count) :-
    group_count(Live, Open, Tally, Memo, Factor),
    Count1 is Count0 * Factor,
    (   Count1 == 0
    ->  Count = 0
    ;   group_counts(Groups, Tally, Memo, Count1, Count)
    ).

group_count(Live, Open, Tally, Memo, Count) :-
    (   popcount(Open) =:= 1
    ->  one_negative(Live, Open, 1, 1, Count)
    ;   axis_set(Live, 0, Set),
        (   trie_lookup(Memo, Set-Open, Known)
        ->  Count = Known
        ;   (   two_way(Live, Reaches),
                table_count(Reaches, Open, Count)
            ->  true
            ;   branching_axis(Live, Tally, Axis, Others),
                branched(Axis, Others, Open, Memo, Count)
            ),
            trie_insert(Memo, Set-Open, Count)
        )
    ).

two_way([], []).
two_way([Near-axis(_, _, _, pair(1, 1), Turn, _)|Live], [Near|Reaches]) :-
    var(Turn),
    two_way(Live, Reaches).

axis_set([], Set, Set).
axis_set([_-axis(_, _, Bit, _, _, _)|Live], Set0, Set) :-
    Set1 is Set0 \/ Bit,
    axis_set(Live, Set1, Set).

branched(axis(Reach, _, _, Branches, _, _), Others, Open, Memo, Count) :-
    (   Branches = pair(With, Without)
    ->  Left is Open /\ \Reach,
        product_count(Others, Left, Memo, Taken),
        product_count(Others, Open, Memo, Passed),
        Count is With * Taken + Without * Passed
    ;   each_branch(Branches, Others, Open, Memo, none, 0, 0, Count)
    ).

% Neighbouring options often leave the same negatives open.
each_branch([], _, _, _, _, _, Count, Count).
each_branch([Missed-Weight|Branches], Others, Open, Memo, Left0, Rest0, Count0, Count) :-
    Left is Open /\ Missed,
    (   Left == Left0
    ->  Rest = Rest0
    ;   product_count(Others, Left, Memo, Rest)
    ),
    Count1 is Count0 + Weight * Rest,
    each_branch(Branches, Others, Open, Memo, Left, Rest, Count1, Count).

%!  branching_axis(+Live, +Tally, -Axis, -Others) is det.
%
%   Axis has the first turn. If there are no turns, it reaches most negatives, where
%   those with few axes count for more.

branching_axis(Live, tally(Once, Twice, Thrice), Axis, Others) :-
    Lone is Once xor Twice,
    Scarce is Once xor Thrice,
    best_axis(Live, Lone, Scarce, -1, none, Axis),
    Axis = axis(_, _, Bit, _, _, _),
    other_axes(Live, Bit, Others).

best_axis([], _, _, _, Axis, Axis).
best_axis([Near-Axis|Live], Lone, Scarce, Score0, Best0, Best) :-
    Axis = axis(_, _, _, _, Turn, _),
    (   var(Turn)
    ->  Score is popcount(Near) + 2 * popcount(Near /\ Scarce) + 1000 * popcount(Near /\ Lone)
    ;   Score is (1 << 40) - Turn
    ),
    (   Score > Score0
    ->  best_axis(Live, Lone, Scarce, Score, Axis, Best)
    ;   best_axis(Live, Lone, Scarce, Score0, Best0, Best)
    ).

other_axes([], _, []).
other_axes([_-Axis|Live], Bit, Others) :-
    (   Axis = axis(_, _, Bit, _, _, _)
    ->  other_axes(Live, Bit, Others)
    ;   Others = [Axis|Later],
        other_axes(Live, Bit, Later)
    ).
