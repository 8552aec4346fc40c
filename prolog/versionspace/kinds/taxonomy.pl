:- module(vs_taxonomy, []).

/** <module> Taxonomies: a constraint is a node, and the values are the leaves

Stated as `taxonomy(Links)`, where a link is `Child-Parent` and the top-level
names have the parent `?`. A node may have several parents.
*/

:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module('../protocol/given').
:- use_module('../protocol/kind', []).
:- set_module(base(vs_derived)).

:- public prepare/2, value/2, most_specific/3, parent/3, shown/3, read_constraint/3.

prepare(taxonomy(Links), taxonomy(Links, ParentsByChild)) :-
    sort(Links, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, ParentsByChild).

value(kind(_, taxonomy(Links, _)), Leaf) :-
    pairs_keys_values(Links, Children, Parents),
    sort(Parents, Inner),
    list_to_set(Children, Nodes),
    member(Leaf, Nodes),
    \+ ord_memberchk(Leaf, Inner).

most_specific(_, Leaf, Leaf).

parent(kind(_, taxonomy(_, ParentsByChild)), Node, Parent) :-
    get_assoc(Node, ParentsByChild, Parents),
    member(Parent, Parents).

shown(_, Node, value(Node)).

read_constraint(kind(_, taxonomy(_, ParentsByChild)), Given, Node) :-
    given_text(Given, Node),
    get_assoc(Node, ParentsByChild, _).
