:- module(vs_tags, []).

/** <module> Sets of tags: a constraint names tags that must all be present

Stated as `tags(Tags)`, or as `tags` when the tags come from the data. A value is
a list of tags, and a constraint is `all_of(Set)`, an ordered set that is not
empty. The kind's data are its domain of tags.
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [member/2, select/3]).
:- use_module(library(ordsets), [ord_add_element/3, ord_intersection/3, ord_subset/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../kind_support/domains').
:- use_module('../protocol/kind', []).
:- autoload('../protocol/samples', [spread/3]).
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, value/2, most_specific/3, parent/3, more_general/3, covers/3, widen/4,
    specialize/5, lowest/3, axes/5, meet/3, shown/3, read_value/3, read_constraint/3, sample/2.

prepare(Statement, Domain) :-
    stated_domain(Statement, Domain).

has(_, joins).

value(Kind, Value) :-
    declared_tags(Kind, Tags),
    some_of(Tags, Value).

declared_tags(kind(_, Domain), Tags) :-
    setof(Tag, Rank^domain_value(Domain, Rank, Tag), Tags).

some_of([], []).
some_of([Tag|Tags], Some) :-
    some_of(Tags, Rest),
    ( Some = Rest ; Some = [Tag|Rest] ).

most_specific(_, Tags, Constraint) :-
    sort(Tags, Set),
    ( Set == [] -> Constraint = ? ; Constraint = all_of(Set) ).

parent(Kind, all_of(Set), Parent) :-
    select(_, Set, Fewer),
    most_specific(Kind, Fewer, Parent).

more_general(_, all_of(Few), all_of(Many)) :-
    ord_subset(Few, Many).

covers(_, all_of(Set), Value) :-
    sort(Value, Present),
    ord_subset(Set, Present).

widen(Kind, Floor, Values, [Wider]) :-
    ( Floor = [all_of(Set)] -> true ; Values = [First|_], sort(First, Set) ),
    foldl(shared_tags, Values, Set, Shared),
    most_specific(Kind, Shared, Wider).

shared_tags(Value, Set, Shared) :-
    sort(Value, Present),
    ord_intersection(Set, Present, Shared).

specialize(_, General, all_of(Allowed), Value, all_of(More)) :-
    ( General = all_of(Set) -> true ; Set = [] ),
    member(Tag, Allowed),
    \+ ( Value \== ?, memberchk(Tag, Value) ),
    ord_add_element(Set, Tag, More).

lowest(Kind, Values, Lowest) :-
    ( declared_tags(Kind, Tags) -> true ; findall(Tag, holding(Values, Tag, _), Tags) ),
    most_specific(Kind, Tags, Lowest).

holding(Values, Tag, Value) :-
    member(Value, Values),
    Value \== ?,
    member(Tag, Value).

% Each tag can be asked for by itself.
axes(Kind, Floor, Values, _, Axes) :-
    ( Floor = [Lowest] -> true ; lowest(Kind, Values, Lowest) ),
    findall(Tag-Value, holding(Values, Tag, Value), Pairs),
    sort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, ByTag),
    findall([option(all_of([Tag]), 1, [0], only_covers(Covered))],
            ( Lowest = all_of(Tags),
              member(Tag, Tags),
              ( get_assoc(Tag, ByTag, Covered) -> true ; Covered = [] )
            ),
            Axes).

meet(Kind, Pieces, Constraint) :-
    findall(Tag, member(all_of([Tag]), Pieces), Tags),
    most_specific(Kind, Tags, Constraint).

shown(kind(_, Domain), all_of(Set), all_of(InOrder)) :-
    in_declared_order(Domain, Set, InOrder).

read_value(kind(_, Domain), Given, Value) :-
    read_members(Domain, Given, Value).

read_constraint(Kind, all_of(Given), Constraint) :-
    read_value(Kind, Given, Tags),
    most_specific(Kind, Tags, Constraint).

sample(Kind, Value) :-
    ( declared_tags(Kind, All) -> spread(4, All, Tags) ; Tags = [a, b, c] ),
    some_of(Tags, Value).
