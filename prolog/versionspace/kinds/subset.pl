:- module(vs_subset,
          [ without/4                   % +Kind, +General, +Values, -Narrower
          ]).

/** <module> Subset attributes: a constraint is a non-empty set of values

Stated as `subset(Values)`, or as `subset` when the values come from the data. A
constraint is `one_of(Set)`. An open domain has one more value, which stands for
all those not seen, and a set that holds it is `none_of(LeftOut)`. Both hold
ordered sets. In a declared domain, a set is written `none_of(LeftOut)` only if it has
most of the values and over a thousand, so that excluding one value stays cheap.

The kind's data are `subset(Known, Domain)`, where Known is the ordered set of the values
declared or seen.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_disjoint/2, ord_subset/2, ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../kind_support/domains').
:- use_module('../protocol/kind', []).
:- use_module('../protocol/derived').
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, value/2, settled/3, most_specific/3, parent/3, with_one_more/4, dense/2,
    more_general/3, covers/3, coverage/4, widen/4, specialize/5, axes/5, meet/3, void/4, lowest/3,
    shown/3, read_value/3, read_constraint/3.

prepare(Statement, subset(Known, Domain)) :-
    stated_domain(Statement, Domain),
    findall(Value, domain_value(Domain, _, Value), Values),
    sort(Values, Known).

has(kind(_, subset(_, open)), counts_values).
has(_, joins).

value(kind(_, subset(_, Domain)), Value) :-
    domain_value(Domain, _, Value).

settled(kind(Module, subset(Known0, Domain)), Seen, kind(Module, subset(Known, Domain))) :-
    ord_union(Known0, Seen, Known).

% Constraint is the one way in which this kind writes Set.
named(Kind, Set, Constraint) :-
    Kind = kind(_, subset(_, Domain)),
    (   domain_size(Domain, Whole)
    ->  arg(1, Set, Listed),
        length(Listed, Count),
        ( Set = one_of(_) -> Size = Count ; Size is Whole - Count ),
        (   Size =:= Whole
        ->  Constraint = ?
        ;   ( Size > max(1000, Whole // 2) -> Constraint = none_of(_) ; Constraint = one_of(_) ),
            respelled(Kind, Set, Constraint)
        )
    ;   ( Set == none_of([]) -> Constraint = ? ; Constraint = Set )
    ).

% Other, which is given as `one_of(_)` or `none_of(_)`, covers the same known values as Set.
respelled(kind(_, subset(Known, _)), Set, Other) :-
    (   Other = Set
    ->  true
    ;   arg(1, Set, Listed),
        ord_subtract(Known, Listed, Rest),
        arg(1, Other, Rest)
    ).

most_specific(Kind, Value, Constraint) :-
    named(Kind, one_of([Value]), Constraint).

parent(Kind, Constraint, Parent) :-
    with_one_more(Kind, Constraint, [], Parent).

% As kind_parent_excluding/4. No parent is built in vain.
with_one_more(Kind, Constraint, Excluded, Parent) :-
    respelled(Kind, Constraint, none_of(LeftOut)),
    (   dense(Kind, Constraint),
        ord_subtract(Excluded, LeftOut, Unknown),
        ord_subset(Unknown, [?]),
        named(Kind, none_of(LeftOut), Parent)
    ;   ord_subtract(LeftOut, Excluded, Free),
        member(Value, Free),
        widen(Kind, [Constraint], [Value], [Parent])
    ),
    ( Parent == ? -> Excluded == [] ; true ).

dense(kind(_, subset(_, open)), one_of(_)).

more_general(_, one_of(Large), one_of(Small)) :-
    ord_subset(Small, Large).
more_general(_, none_of(LeftOut), one_of(Set)) :-
    ord_disjoint(LeftOut, Set).
more_general(_, none_of(Few), none_of(Many)) :-
    ord_subset(Few, Many).

covers(_, one_of(Set), Value) :-
    memberchk(Value, Set).
covers(_, none_of(LeftOut), Value) :-
    \+ memberchk(Value, LeftOut).

% A search through the set for each value would be quadratic.
coverage(_, Constraints, Values, Rows) :-
    maplist(as_tree, Constraints, Trees),
    coverage_by(=, tree_covers, Trees, Values, Rows).

as_tree(Constraint, Name-Tree) :-
    Constraint =.. [Name, Set],
    pairs_keys_values(Pairs, Set, Set),
    ord_list_to_assoc(Pairs, Tree).

tree_covers(Name-Tree, Value) :-
    ( get_assoc(Value, Tree, _) -> Name == one_of ; Name == none_of ).

widen(Kind, Floor, Values, [Wider]) :-
    sort(Values, Added),
    (   Floor = [none_of(LeftOut0)]
    ->  ord_subtract(LeftOut0, Added, LeftOut),
        named(Kind, none_of(LeftOut), Wider)
    ;   ( Floor = [one_of(Set0)] -> true ; Set0 = [] ),
        ord_union(Set0, Added, Set),
        named(Kind, one_of(Set), Wider)
    ).

specialize(Kind, General, Specific, Value, Narrower) :-
    ( Value == ? -> left_out(Kind, [Specific], Other) ; Other = Value ),
    without(Kind, General, [Other], Narrower).

% Value is known, and lies outside Floor.
left_out(Kind, Floor, Value) :-
    ( Floor = [Least] -> true ; Least = one_of([]) ),
    respelled(Kind, Least, none_of(LeftOut)),
    member(Value, LeftOut).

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
    left_out(Kind, Floor, Value).
% Counts take all the values not seen as one. In G, a set would leave out only one of them.
piece(kind(_, subset(Known, open)), Floor, Purpose, one_of(Known), []) :-
    Purpose \== boundary,
    Floor \= [none_of(_)].

meet(Kind, Pieces, Constraint) :-
    findall(Value, member(none_of([Value]), Pieces), Values),
    sort(Values, LeftOut),
    (   memberchk(one_of(_), Pieces)
    ->  Constraint = one_of(_),
        respelled(Kind, none_of(LeftOut), Constraint)
    ;   named(Kind, none_of(LeftOut), Constraint)
    ),
    Constraint \== one_of([]).

% The one combination of options that stands for no set leaves out every value.
void(_, _, _, 1).

lowest(Kind, _, Lowest) :-
    Kind = kind(_, subset(Known, Domain)),
    (   member(Value, Known),
        most_specific(Kind, Value, Lowest)
    ;   Domain == open,
        named(Kind, none_of(Known), Lowest)
    ).

shown(Kind, Constraint, Form) :-
    Kind = kind(_, subset(_, Domain)),
    (   Domain == open
    ->  Form = Constraint
    ;   respelled(Kind, Constraint, one_of(Set)),
        in_declared_order(Domain, Set, InOrder),
        Form = one_of(InOrder)
    ).

read_value(kind(_, subset(_, Domain)), Given, Value) :-
    read_member(Domain, Given, Value).

read_constraint(Kind, Given, Constraint) :-
    Kind = kind(_, subset(_, Domain)),
    Given =.. [Name, Items],
    memberchk(Name, [one_of, none_of]),
    read_members(Domain, Items, Values),
    Set =.. [Name, Values],
    named(Kind, Set, Constraint),
    Constraint \== one_of([]).
