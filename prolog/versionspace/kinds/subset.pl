:- module(vs_subset,
          [ without/4                   % +Kind, +General, +Values, -Narrower
          ]).

/** <module> Subset attributes: a constraint is a non-empty set of values

Stated as `subset(Values)`, or as `subset` when the values come from the data. A
constraint is `one_of(Set)`. An open domain has one more value, which stands for
all those not seen, and a set that holds it is `none_of(LeftOut)`. Both hold
ordered sets. In a declared domain, a set is written `none_of(LeftOut)` only if it has
most of the values and over a thousand, so that excluding one value stays cheap.

The kind's data are `domain(Known, Order)`. Known is the ordered set of the values
declared or seen, and Order is `open` or `declared(Domain)`, as in domains.pl.
*/

:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets),
              [ ord_add_element/3, ord_disjoint/2, ord_memberchk/2,
                ord_subset/2, ord_subtract/3, ord_union/3
              ]).
:- use_module('../kind_support/domains').
:- use_module('../memo').
:- use_module('../protocol/given').
:- use_module('../protocol/kind', []).
:- set_module(base(vs_derived)).

:- public
    prepare/2, settled/3, has/2, value/2, most_specific/3, parent/3, covers/3, more_general/3,
    generalize/4, specialize/5, widen/4, axes/5, meet/3, shown/3, lowest/3, sample/2, void/4,
    least/4, dense/2, parent_excluding/4, coverage/4, read_value/3, read_constraint/3.

prepare(subset, domain([], open)).
prepare(subset(Values), domain(Set, declared(Domain))) :-
    sort(Values, Set),
    declared_domain(Values, Domain).

settled(kind(Module, domain(Known0, Order)), Seen, kind(Module, domain(Known, Order))) :-
    ord_union(Known0, Seen, Known).

has(kind(_, domain(_, open)), counts_values).
has(_, setwise).
has(_, joins).

value(kind(_, domain(_, declared(Domain))), Value) :-
    domain_value(Domain, _, Value).

sample(Kind, Value) :-
    (   has(Kind, counts_values)
    ->  member(Value, [a, b, c])
    ;   value(Kind, Value)
    ).

lowest(Kind, _, Lowest) :-
    Kind = kind(_, domain(Known, Order)),
    (   member(Value, Known),
        most_specific(Kind, Value, Lowest)
    ;   Order == open,
        named(Kind, none_of(Known), Lowest)
    ).

% Of the values not seen, a least set holds just one.
least(Kind, [], Seen, Least) :-
    vs_derived:least(Kind, [], Seen, Least),
    Least \= none_of(_).

dense(kind(_, domain(_, open)), one_of(_)).

most_specific(Kind, Value, Constraint) :-
    named(Kind, one_of([Value]), Constraint).

parent(Kind, Constraint, Parent) :-
    parent_excluding(Kind, Constraint, [], Parent).

% A parent has one more value. Each is as long as the set, so none is built in vain.
parent_excluding(Kind, Constraint, Values, Parent) :-
    left_out(Constraint, Kind, LeftOut),
    (   Constraint = one_of(_),
        has(Kind, counts_values),
        ord_add_element(LeftOut, ?, Excluded),
        ord_subset(Values, Excluded),
        named(Kind, none_of(LeftOut), Parent)
    ;   ord_subtract(LeftOut, Values, Free),
        member(Value, Free),
        generalize(Kind, Constraint, Value, Parent)
    ),
    ( Parent == ? -> Values == [] ; true ).

% The known values that a constraint does not cover.
left_out(one_of(Set), Kind, LeftOut) :-
    absent(Kind, Set, LeftOut).
left_out(none_of(LeftOut), _, LeftOut).

covers(_, one_of(Set), Value) :-
    ord_memberchk(Value, Set).
covers(_, none_of(LeftOut), Value) :-
    \+ ord_memberchk(Value, LeftOut).

% A set is hashed once: a search for each value is quadratic, and sorting them is slow.
coverage(_, Constraints, Values, Rows) :-
    maplist(row(Values), Constraints, Rows).

row(Values, Constraint, Row) :-
    listed(Constraint, Set, Listed, Unlisted),
    with_memo(Bits,
              ( trie_insert(Bits, ?, 0),
                inserted(Set, Bits, Listed),
                looked_up(Values, Bits, Unlisted, Row)
              )).

% The values that a constraint lists, and its bit for those and for others.
listed(one_of(Set), Set, 1, 0).
listed(none_of(LeftOut), LeftOut, 0, 1).

inserted([], _, _).
inserted([Value|Values], Bits, Bit) :-
    trie_update(Bits, Value, Bit),
    inserted(Values, Bits, Bit).

looked_up([], _, _, []).
looked_up([Value|Values], Bits, Unlisted, [Bit|Row]) :-
    ( trie_lookup(Bits, Value, Found) -> Bit = Found ; Bit = Unlisted ),
    looked_up(Values, Bits, Unlisted, Row).

more_general(_, one_of(Large), one_of(Small)) :-
    ord_subset(Small, Large).
more_general(_, none_of(LeftOut), one_of(Set)) :-
    ord_disjoint(LeftOut, Set).
more_general(_, none_of(Few), none_of(Many)) :-
    ord_subset(Few, Many).

generalize(Kind, Constraint, Value, Wider) :-
    widen(Kind, [Constraint], [Value], [Wider]).

widen(Kind, Floor, Values, [Wider]) :-
    sort(Values, Added),
    with_values(Floor, Added, Union),
    named(Kind, Union, Wider).

with_values([], Added, one_of(Added)).
with_values([Constraint], Added, Union) :-
    (   Constraint = one_of(Set0)
    ->  ord_union(Set0, Added, Set),
        Union = one_of(Set)
    ;   Constraint = none_of(LeftOut0),
        ord_subtract(LeftOut0, Added, LeftOut),
        Union = none_of(LeftOut)
    ).

specialize(Kind, General, Specific, Value, Narrower) :-
    (   Value == ?
    ->  piece(Kind, [Specific], boundary, Piece, _),
        named(Kind, Piece, Narrower)
    ;   without(Kind, General, [Value], Narrower)
    ).

%!  without(+Kind, +General, +Values, -Narrower) is det.
%
%   Narrower covers what General does, which may be `?`, but for the ordered set Values.

without(Kind, General, Values, Narrower) :-
    (   General = one_of(Set0)
    ->  ord_subtract(Set0, Values, Set),
        Narrower = one_of(Set)
    ;   ( General = none_of(LeftOut0) -> true ; LeftOut0 = [] ),
        ord_union(LeftOut0, Values, LeftOut),
        named(Kind, none_of(LeftOut), Narrower)
    ).

% Each value outside the floor can be left out by itself.
axes(Kind, Floor, _, Purpose, Axes) :-
    findall([option(Piece, 1, [0], also_excludes(Excluded))],
            piece(Kind, Floor, Purpose, Piece, Excluded),
            Axes).

piece(Kind, Floor, _, none_of([Value]), [Value]) :-
    with_values(Floor, [], Least),
    left_out(Least, Kind, Absent),
    member(Value, Absent).
% Counts take all the values not seen as one. In G, a set would leave out only one of them.
piece(kind(_, domain(Known, open)), Floor, Purpose, one_of(Known), []) :-
    Purpose \== boundary,
    Floor \= [none_of(_)].

% The one combination of options that stands for no set leaves out every value.
void(_, _, _, 1).

meet(Kind, Pieces, Constraint) :-
    convlist(piece_value, Pieces, Values),
    sort(Values, LeftOut),
    (   memberchk(one_of(_), Pieces)
    ->  absent(Kind, LeftOut, Set),
        Constraint = one_of(Set)
    ;   named(Kind, none_of(LeftOut), Constraint)
    ),
    Constraint \== one_of([]).

piece_value(none_of([Value]), Value).

shown(Kind, Constraint, Form) :-
    (   Kind = kind(_, domain(_, declared(Domain)))
    ->  ( Constraint = none_of(LeftOut) -> absent(Kind, LeftOut, Set) ; Constraint = one_of(Set) ),
        in_declared_order(Domain, Set, InOrder),
        Form = one_of(InOrder)
    ;   Form = Constraint
    ).

absent(kind(_, domain(Known, _)), Set, Absent) :-
    ord_subtract(Known, Set, Absent).

% The one way in which this kind writes a set.
named(Kind, Set, Constraint) :-
    Kind = kind(_, domain(_, Order)),
    (   Order = declared(Domain)
    ->  domain_size(Domain, Whole),
        set_size(Set, Whole, Size),
        (   Size =:= Whole
        ->  Constraint = ?
        ;   Size > max(1000, Whole // 2)
        ->  left_out(Set, Kind, LeftOut),
            Constraint = none_of(LeftOut)
        ;   Set = none_of(LeftOut)
        ->  absent(Kind, LeftOut, Kept),
            Constraint = one_of(Kept)
        ;   Constraint = Set
        )
    ;   ( Set == none_of([]) -> Constraint = ? ; Constraint = Set )
    ).

set_size(one_of(Set), _, Size) :-
    length(Set, Size).
set_size(none_of(LeftOut), Whole, Size) :-
    length(LeftOut, Count),
    Size is Whole - Count.

read_value(kind(_, domain(_, Order)), Given, Value) :-
    given_text(Given, Value),
    ( Order = declared(Domain) -> domain_rank(Domain, Value, _) ; true ).

read_constraint(Kind, Given, Constraint) :-
    Given =.. [Name, Items],
    memberchk(Name, [one_of, none_of]),
    given_texts(Items, Values),
    forall(member(Value, Values), read_value(Kind, Value, _)),
    Set =.. [Name, Values],
    named(Kind, Set, Constraint),
    Constraint \== one_of([]).
