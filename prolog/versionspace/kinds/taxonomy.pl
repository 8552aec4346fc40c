:- module(vs_taxonomy, []).

/** <module> Taxonomies: a constraint is a node, and the values are the leaves

Stated as `taxonomy(Links)`, where a link is `Child-Parent` and the top-level
names have the parent `?`. A node may have several parents, but no node stands
under itself.

The kind's data are `taxonomy(Leaves, Parents)`: the leaves, as in domains.pl, and a
dict from each node to the ordered set of its parents.
*/

:- use_module(library(apply), [exclude/3]).
:- use_module(library(lists), [list_to_set/2, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, transpose_pairs/2]).
:- use_module('../kind_support/domains').
:- use_module('../protocol/climb').
:- use_module('../protocol/given').
:- use_module('../protocol/kind', []).
:- set_module(base(vs_derived)).

:- public
    prepare/2, value/2, most_specific/3, parent/3, more_general/3, coverage/4, shown/3,
    read_value/3, read_constraint/3.

prepare(taxonomy(Links), Data) :-
    Data = taxonomy(Leaves, Parents),
    link_dict(Links, Parents),
    transpose_pairs(Links, Downwards),
    link_dict(Downwards, Children),
    pairs_keys_values(Links, Nodes, Inner),
    exclude(is_key(Children), Nodes, Repeated),
    list_to_set(Repeated, InOrder),
    declared_domain(InOrder, Leaves),
    all_above(kind(vs_taxonomy, Data), Inner, census(inf), _).      % refuses a cycle

link_dict(Links, Dict) :-
    sort(Links, Sorted),
    group_pairs_by_key(Sorted, Groups),
    dict_pairs(Dict, links, Groups).

is_key(Dict, Key) :-
    get_dict(Key, Dict, _).

value(kind(_, taxonomy(Leaves, _)), Leaf) :-
    domain_value(Leaves, _, Leaf).

most_specific(_, Leaf, Leaf).

parent(kind(_, taxonomy(_, Parents)), Node, Parent) :-
    get_dict(Node, Parents, Above),
    member(Parent, Above).

% Most nodes have one parent, and no paths meet that a full climb would have to watch for.
more_general(Kind, General, Specific) :-
    Kind = kind(_, taxonomy(_, Parents)),
    (   get_dict(Specific, Parents, [Parent])
    ->  ( Parent == General -> true ; Parent \== ?, more_general(Kind, General, Parent) )
    ;   vs_derived:more_general(Kind, General, Specific)
    ).

coverage(Kind, Nodes, Leaves, Rows) :-
    climbed_coverage(Kind, Nodes, Leaves, Rows).

shown(_, Node, value(Node)).

read_value(kind(_, taxonomy(Leaves, _)), Given, Leaf) :-
    read_member(Leaves, Given, Leaf).

read_constraint(kind(_, taxonomy(_, Parents)), Given, Node) :-
    given_text(Given, Node),
    is_key(Parents, Node).
