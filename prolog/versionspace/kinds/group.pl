:- module(vs_group, []).

/** <module> Unordered groups, such as Mitchell's pairs of objects

Stated as `group(Count, Kind)`. A value lists Count values of Kind. A constraint
lists Count constraints of Kind in standard order, not all of them `?`. It covers
a value if each constraint can be matched with a member of its own that it covers.
*/

:- use_module(library(apply), [maplist/2, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(ordsets), [ord_del_element/3, ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_keys_values/3]).
:- use_module('../extremes', [maximal/3]).
:- use_module('../kind_support/composed', []).
:- use_module('../kind_support/pairings').
:- use_module('../masks').
:- use_module('../protocol/climb').
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- set_module(base(vs_composed)).

:- public
    prepare/2, kinds/2, parts/3, whole/3, columns/3, settled/3, parent/3, covers/3, fits/3,
    coverage/4, more_general/3, generalize/4, widen_once/4, specialize/5, axes/5, shown/3,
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

coverage(Kind, Constraints, Values, Rows) :-
    Kind = kind(_, group(_, Member)),
    (   vs_composed:is_bulk(Values)
    ->  maplist(parts(Kind), Constraints, Groups),
        vs_composed:value_columns(Kind, Values, Columns),
        covering_masks(Member, Groups, Columns, Masks),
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

generalize(Kind, Constraint, Value, Wider) :-
    widen_once([Constraint], Kind, Value, Floor),
    member(Wider, Floor).

widen_once(Floor0, Kind, Value, Floor) :-
    partition(is_covering(Kind, Value), Floor0, Kept, Missing),
    (   Missing == []
    ->  Floor = Floor0
    ;   Kind = kind(_, group(_, Member)),
        findall(Parts, ( member(Parts, Kept) ; widening(Member, Missing, Value, Parts) ), Found),
        sort(Found, Groups),
        length(Groups, Count),
        ( Count =< 40 000 -> true ; vs_composed:too_many_pairings ),
        minimal_groups(Member, Groups, Minimal),
        maplist(whole(Kind), Minimal, Floor)
    ).

is_covering(Kind, Value, Constraint) :-
    kind_covers(Kind, Constraint, Value).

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
axes(Kind, Floor, Values, Purpose, Axes) :-
    Kind = kind(_, group(Count, Member)),
    (   Floor == [],
        \+ kind_has(Kind, endless)
    ->  ord_del_element(Values, ?, Known),
        columns(Kind, Known, [Column|_]),
        vs_composed:lowest_parts(Member, Column, Lowest),
        climbed_nodes(Member, Lowest, Purpose, Nodes),
        length(Nodes, Size),
        multisets(Count, Size, Total),
        Constrained is Total - 1,
        within_limit(Purpose, Constrained)
    ;   true
    ),
    vs_composed:axes(Kind, Floor, Values, Purpose, Axes).

% The ways to choose Count parts among Size constraints and `?`.
multisets(0, _, 1) :- !.
multisets(Count, Size, Total) :-
    Fewer is Count - 1,
    multisets(Fewer, Size, Total0),
    Total is Total0 * (Size + Count) // Count.

shown(kind(_, group(_, Member)), Constraint, members(Forms)) :-
    findall(Form,
            (   member(Part, Constraint),
                \+ is_free(Part),
                kind_shown(Member, Part, Form)
            ;   member(Part, Constraint),
                is_free(Part),
                Form = any([])
            ),
            Forms).

is_free(?).
is_free('$unseen'([])).

read_constraint(Kind, Given, Constraint) :-
    kinds(Kind, Kinds),
    maplist(kind_read_constraint, Kinds, Given, Parts),
    whole(Kind, Parts, Constraint).
