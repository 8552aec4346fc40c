:- module(vs_group, []).

/** <module> Unordered groups, such as Mitchell's pairs of objects

Stated as `group(Count, Kind)`. A value lists Count values of Kind. A constraint
lists Count constraints of Kind in standard order, not all of them `?`. It covers
a value if each constraint can be matched with a member of its own that it covers.
*/

:- use_module(library(apply), [maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(ordsets), [ord_del_element/3, ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_keys/2, pairs_keys_values/3]).
:- use_module('../arrays', [transposed/3]).
:- use_module('../errors').
:- use_module('../extremes', [maximal/3]).
:- use_module('../kind_support/composed', []).
:- use_module('group/pairings').
:- use_module('../masks').
:- use_module('../protocol/climb').
:- use_module('../protocol/derived').
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- set_module(base(vs_composed)).

:- public
    prepare/2, kinds/2, parts/3, whole/3, columns/3, settled/3, parent/3, covers/3, fits/3,
    coverage/4, more_general/3, widen_parts/4, specialize/5, axes/5, shown/3,
    read_constraint/3.

:- meta_predicate matched(2, +, +, -).

prepare(group(Count, Statement), group(Count, Member)) :-
    prepared_kind(Statement, Member).

kinds(Kind, Kinds) :-
    Kind = kind(_, group(_, Member)),
    for_each_member(Kind, Member, Kinds).

parts(Kind, Constraint, Parts) :-
    (   Constraint == ?
    ->  for_each_member(Kind, ?, Parts)
    ;   Parts = Constraint
    ).

whole(_, Parts, Constraint) :-
    (   maplist(==(?), Parts)
    ->  Constraint = ?
    ;   msort(Parts, Constraint)
    ).

columns(Kind, Values, Columns) :-
    append(Values, Items),
    known_values(Items, Column),
    for_each_member(Kind, Column, Columns).

for_each_member(kind(_, group(Count, _)), Item, Items) :-
    length(Items, Count),
    maplist(=(Item), Items).

settled(Kind, Seen, kind(Module, group(Count, Settled))) :-
    Kind = kind(Module, group(Count, Member)),
    columns(Kind, Seen, [Column|_]),
    kind_settled(Member, Column, Settled).

parent(Kind, Constraint, Parent) :-
    Kind = kind(_, group(_, Member)),
    taken(Constraint, Part, Others),
    kind_parent(Member, Part, Looser),
    whole(Kind, [Looser|Others], Parent).

covers(kind(_, group(_, Member)), Constraint, Value) :-
    matched(kind_covers(Member), Constraint, Value, _).

% From a few values on, it pays to test them column by column.
coverage(Kind, Constraints, Values, Rows) :-
    Kind = kind(_, group(_, Member)),
    (   Values = [_, _, _, _|_]
    ->  maplist(vs_composed:value_parts(Kind), Values, [First|Others]),
        transposed(First, [First|Others], Columns),
        covering_masks(Member, Constraints, Columns, Masks),
        maplist(mask_row(Values), Masks, Rows)
    ;   vs_derived:coverage(Kind, Constraints, Values, Rows)
    ).

mask_row(Values, Mask, Row) :-
    mask_bits(Mask, Values, Row).

fits(kind(_, group(_, Member)), Constraint, Value) :-
    matched(kind_fits(Member), Constraint, Value, _).

more_general(kind(_, group(_, Member)), General, Specific) :-
    matched(kind_more_general(Member), General, Specific, _).

% Matching is Items in an order in which each is related to the one of Parts at
% its place.
matched(_, [], [], []).
matched(Related, [Part|Parts], Items, [Item|Matching]) :-
    taken(Items, Item, Others),
    call(Related, Part, Item),
    matched(Related, Parts, Others, Matching).

% As select/3, but equal items are tried once.
taken([First|Rest], First, Rest).
taken([First|Rest], Item, [First|Others]) :-
    taken(Rest, Item, Others),
    Item \== First.

% Whole values go first, since after one of them nothing is unseen. They go by their
% hashes, so that the work, and with it a refusal, does not depend on their order.
widen_parts(Kind, Floor0, Values, Floor) :-
    map_list_to_pairs(term_hash, Values, Hashed),
    sort(Hashed, Sorted),
    pairs_keys_values(Sorted, _, Shuffled),
    partition(has_gap, Shuffled, Partial, Whole),
    append(Whole, Partial, InOrder),
    widened_by(bounded_step, Kind, Floor0, InOrder, Floor).

bounded_step(Kind, Kept, Missing, Value, Floor) :-
    (   call_with_inference_limit(step(Kind, Kept, Missing, Value, Floor), 50 000 000, End),
        End \== inference_limit_exceeded
    ->  true
    ;   refuse("The members of a group can be paired off with those of the positives in too many \c
                ways to keep. Give the group fewer members, or give them a kind with fewer \c
                constraints.", [])
    ).

step(Kind, Kept, Missing, Value, Floor) :-
    Kind = kind(_, group(_, Member)),
    findall(Parts, widening(Member, Missing, Value, Parts), Found, Kept),
    sort(Found, Groups),
    length(Groups, Count),
    Count =< 40 000,
    minimal_groups(Member, Groups, Minimal),
    maplist(whole(Kind), Minimal, Floor).

widening(Member, Constraints, Value, Parts) :-
    member(Constraint, Constraints),
    maplist(widenings(Member, Value), Constraint, Table),
    widened(Table, Value, Unsorted),
    msort(Unsorted, Parts).

widenings(Member, Value, Part, Row) :-
    sort(Value, Items),
    findall(Item-Wider, ( member(Item, Items), kind_generalize(Member, Part, Item, Wider) ), Row).

widened([], [], []).
widened([Row|Rows], Items, [Wider|Parts]) :-
    taken(Items, Item, Others),
    member(Item-Wider, Row),
    widened(Rows, Others, Parts).

% A draft pairs each part with the part of Specific that it must stay above.
% While some matching covers the value, one part must give up its member.
specialize(Kind, General, Specific, Value, Narrower) :-
    Kind = kind(_, group(_, Member)),
    parts(Kind, General, Parts),
    vs_composed:value_parts(Kind, Value, Items),
    findall(Draft,
            ( matched(kind_more_general(Member), Parts, Specific, Floors),
              pairs_keys_values(Pairs, Parts, Floors),
              msort(Pairs, Draft)
            ),
            Found),
    sort(Found, Drafts),
    narrowed(Drafts, Drafts, Kind, Items, Excluding),
    maximal(kind_more_general(Kind), Excluding, Maximal),
    member(Narrower, Maximal).

narrowed([], _, _, _, []).
narrowed([Draft|Drafts], Met0, Kind, Items, Excluding) :-
    Kind = kind(_, group(_, Member)),
    pairs_keys(Draft, Parts),
    (   matched(kind_covers(Member), Parts, Items, Matching)
    ->  findall(Next, ( one_narrower(Draft, Matching, Member, Pairs), msort(Pairs, Next) ), Found),
        sort(Found, Set),
        ord_subtract(Set, Met0, New),
        ord_union(Met0, New, Met),
        ord_union(Drafts, New, Agenda),
        narrowed(Agenda, Met, Kind, Items, Excluding)
    ;   whole(Kind, Parts, Whole),
        Excluding = [Whole|Later],
        narrowed(Drafts, Met0, Kind, Items, Later)
    ).

one_narrower([Part-Floor|Pairs], [Item|_], Member, [Narrower-Floor|Pairs]) :-
    kind_specialize(Member, Part, Floor, Item, Narrower).
one_narrower([Pair|Pairs], [_|Items], Member, [Pair|Narrowed]) :-
    one_narrower(Pairs, Items, Member, Narrowed).

% The multisets of the member's constraints are counted first, since climbing through
% too many of them takes seconds.
axes(Kind, Floor, Values, Asked, Axes) :-
    Kind = kind(_, group(Count, Member)),
    purpose_parts(Asked, _, Purpose),
    (   Floor == [],
        \+ kind_has(Kind, endless)
    ->  ord_del_element(Values, ?, Known),
        columns(Kind, Known, [Column|_]),
        vs_composed:lowest_parts(Member, Column, Lowest),
        all_above(Member, Lowest, Purpose, Parts),
        length(Parts, Size),
        multisets(Count, Size, Total),
        within_limit(Purpose, Total - 1)
    ;   true
    ),
    vs_composed:axes(Kind, Floor, Values, Asked, Axes).

% The ways to choose Count parts among Size constraints and `?`.
multisets(0, _, 1) :- !.
multisets(Count, Size, Total) :-
    Fewer is Count - 1,
    multisets(Fewer, Size, Total0),
    Total is Total0 * (Size + Count) // Count.

shown(kind(_, group(_, Member)), Constraint, members(Forms)) :-
    partition(is_free, Constraint, Free, Asked),
    maplist(kind_shown(Member), Asked, Shown),
    findall(any([]), member(_, Free), Anything),
    append(Shown, Anything, Forms).

is_free(?).
is_free('$unseen'([])).

read_constraint(Kind, Given, Constraint) :-
    kinds(Kind, Kinds),
    maplist(kind_read_constraint, Kinds, Given, Parts),
    whole(Kind, Parts, Constraint).
