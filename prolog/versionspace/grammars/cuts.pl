:- module(vs_grammar_cuts,
          [ marked_tree/4,              % +Grammar, +Form, +Values, -Tree
            node_axes/4,                % +Grammar, +Tree, +Values, -Axes
            class_axis/6,               % +Grammar, +Tree, +Values, +Needed, +Purpose, -Axis
            alike_cut/6,                % +Grammar, +Tree, +Values, +Form, +Offset, -Other
            cut_count/2,                % +Node, -Count
            parting_forms/5             % +Grammar, +General, +Keep, +Drop, -Refined
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The forms above one parse tree, laid out by its nodes

A _cut_ of a tree expands some nodes, and with each one its ancestors. The cuts are the forms
above the tree, and a text of 40 characters has about 2^40 of them. A cut excludes a text just
when it expands a node at which the text's own tree first differs. So G and the counts need only
those nodes. This holds where each form and text has one parse tree.

A _marked_ node is `marked(Name, Mask, Children)`. Mask has a bit for each of the values that
first differ there. Children run from right to left, and are marked nodes or plain symbols.
*/

:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(ordsets), [ord_memberchk/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3]).
:- use_module('../arrays').
:- use_module('../masks').
:- use_module('../protocol/climb', [within_limit/2]).
:- use_module(forms).
:- use_module(order, [form_derives/3]).

%!  marked_tree(+Grammar, +Form, +Values, -Tree) is semidet.
%
%   Fails if Form or one of Values is ambiguous. A missing value differs at the root.

marked_tree(Grammar, Form, Values, Marked) :-
    has_distinct_cuts(Grammar, Form),
    only_tree(Grammar, Form, Tree),
    foldl(numbered_tree(Grammar), Values, Trees, 0, _),
    marked(Tree, Trees, Marked).

numbered_tree(Grammar, Value, Position-Tree, Position, Next) :-
    Next is Position + 1,
    ( Value == ? -> Tree = node(_, _, _, leaf) ; only_tree(Grammar, Value, Tree) ),
    Tree \== several.

% Trees are the `Position-Node` of the values that agree with the tree above this child.
marked(Child, Trees, Marked) :-
    (   Child = node(Name, _, _, Children)
    ->  (   Children == leaf
        ->  Marked = Name
        ;   labels(Children, Labels),
            parted(Trees, Labels, Differing, Rows),
            mask_of(Differing, Mask),
            transposed(Children, Rows, Columns),
            maplist(marked, Children, Columns, Below),
            Marked = marked(Name, Mask, Below)
        )
    ;   Marked = Child
    ).

parted([], _, [], []).
parted([Position-node(_, _, _, Children)|Trees], Labels, Differing, Rows) :-
    (   numbered(Children, Labels, Position, Row)
    ->  Differing = Later, Rows = [Row|Others]
    ;   Differing = [Position|Later], Rows = Others
    ),
    parted(Trees, Labels, Later, Others).

numbered([], [], _, []).
numbered([Child|Children], [Label|Labels], Position, [Position-Child|Row]) :-
    ( integer(Child) -> Child == Label ; arg(1, Child, Label) ),
    numbered(Children, Labels, Position, Row).

%!  node_axes(+Grammar, +Tree, +Values, -Axes) is det.
%
%   For G: an axis for each node at which some value first differs. Its one option expands that
%   node, and so also excludes the values that differ at its ancestors.

node_axes(Grammar, Tree, Values, Axes) :-
    list_array(Values, Array),
    findall([option(Form, 1, [0], beyond(Implied, Own))],
            ( path(Tree, 0, Above, Mask, Cut),
              cut_form(Grammar, Cut, Form),
              maplist(masked_values(Array), [Above, Mask], [Implied, Own])
            ),
            Axes).

% Cut expands the path to a node where some values differ.
% Above is the union of its ancestors' masks.
path(marked(_, Mask, Children), Above, Above, Mask, Cut) :-
    Mask =\= 0,
    maplist(unexpanded, Children, Cut).
path(marked(_, Own, Children), Above0, Above, Mask, Cut) :-
    Above1 is Above0 \/ Own,
    path_among(Children, Above1, Above, Mask, Cut).

path_among([Child|Children], Above0, Above, Mask, [First|Rest]) :-
    (   path(Child, Above0, Above, Mask, First),
        maplist(unexpanded, Children, Rest)
    ;   unexpanded(Child, First),
        path_among(Children, Above0, Above, Mask, Rest)
    ).

unexpanded(Child, Symbol) :-
    ( Child = marked(Name, _, _) -> Symbol = Name ; Symbol = Child ).

% A cut is written as nested lists of symbols, each from right to left.
cut_form(Grammar, Cut, Form) :-
    cut_symbols(Cut, [], Symbols),
    symbols_form(Grammar, Symbols, Form).

cut_symbols(Cut, Later, Symbols) :-
    ( is_list(Cut) -> foldl(cut_symbols, Cut, Later, Symbols) ; Symbols = [Cut|Later] ).

masked_values(Array, Mask, Values) :-
    findall(Value, ( mask_member(Position, Mask), array_item(Array, Position, Value) ), Values).

%!  class_axis(+Grammar, +Tree, +Values, +Needed, +Purpose, -Axis) is det.
%
%   For counting: an option for each _class_ of the cuts that exclude the same Values, with
%   their number as its weight. Cuts that cover one of the ordered set Needed are left out.

class_axis(Grammar, Tree, Values, Needed, Purpose, Axis) :-
    findall(Position, ( nth0(Position, Values, Value), ord_memberchk(Value, Needed) ), Positions),
    mask_of(Positions, Required),
    root_classes(Tree, goal(Required, -1, Purpose), Classes),
    list_array(Values, Array),
    maplist(class_option(Grammar, Array), Classes, Axis).

class_option(Grammar, Array, Mask-Class, option(Form, Count, [0], also_excludes(Excluded))) :-
    Class = class(Count, _),
    nth_cut(Class, 0, Cut),
    cut_form(Grammar, Cut, Form),
    masked_values(Array, Mask, Excluded).

%!  alike_cut(+Grammar, +Tree, +Values, +Form, +Offset, -Other) is det.
%
%   Other is a member of the class of Form. Offset numbers the members from 0, which is Form.

alike_cut(Grammar, Tree, Values, Form, Offset, Other) :-
    findall(Position,
            ( nth0(Position, Values, Value),
              \+ ( Value \== ?, form_derives(Grammar, Form, Value) )
            ),
            Positions),
    mask_of(Positions, Mask),
    root_classes(Tree, goal(Mask, Mask, boundary), [Mask-Class]),
    nth_cut(Class, 0, First),
    nth_cut(Class, Offset, Cut),
    maplist(cut_form(Grammar), [First, Cut], [Zeroth, Found]),
    ( Found == Form -> Other = Zeroth ; Other = Found ).

%   root_classes(+Tree, +Goal, -Classes)
%
%   Classes are the `Mask-class(Count, Ways)` of the cuts that expand the root. Goal is
%   `goal(Required, Allowed, Purpose)`: a cut excludes all the Required values, and only Allowed
%   ones. A way is a cut, or `both(Class, Rest)` for a child and the children to its left.

root_classes(Tree, Goal, Classes) :-
    reached(Tree, Reached),
    expanded_classes(Reached, 0, Goal, Classes).

% Reach has the values that differ anywhere below a child.
reached(Child, Reach-Node) :-
    (   Child = marked(Name, Mask, Children)
    ->  maplist(reached, Children, Below),
        pairs_keys(Below, Reaches),
        mask_union([Mask|Reaches], Reach),
        Node = marked(Name, Mask, Below)
    ;   Reach = 0,
        Node = Child
    ).

% Elsewhere has the values that nodes outside this one can exclude.
expanded_classes(_-marked(_, Mask, Children), Elsewhere, Goal, Classes) :-
    (   arg(2, Goal, Allowed), Mask /\ \Allowed =\= 0
    ->  Classes = []
    ;   children_classes(Children, Mask, Elsewhere, Goal, Classes)
    ).

children_classes([], Mask, _, _, [Mask-class(1, [[]])]).
children_classes([Child|Children], Mask, Elsewhere, Goal, Classes) :-
    Child = Reach-_,
    pairs_keys(Children, Reaches),
    mask_union([Elsewhere, Mask|Reaches], Others),
    child_classes(Child, Others, Goal, Own),
    WithChild is Elsewhere \/ Reach,
    children_classes(Children, Mask, WithChild, Goal, Later),
    maplist(length, [Own, Later], [Some, More]),
    arg(3, Goal, Purpose),
    within_limit(Purpose, Some * More),
    foldl(paired(Later), Own, Pairs, []),
    pairs_keys([Child|Children], All),
    mask_union(All, Here),
    gathered(Pairs, Here, Elsewhere, Goal, Classes).

child_classes(Reach-Node, Elsewhere, Goal, Classes) :-
    (   Node = marked(Name, _, _)
    ->  expanded_classes(Reach-Node, Elsewhere, Goal, Expanded),
        gathered([0-class(1, [Name])|Expanded], Reach, Elsewhere, Goal, Classes)
    ;   Classes = [0-class(1, [Node])]
    ).

paired([], _, Pairs, Pairs).
paired([RestMask-Rest|Later], OwnMask-Own, [Mask-class(Count, [both(Own, Rest)])|Pairs], Tail) :-
    Mask is OwnMask \/ RestMask,
    Own = class(Some, _), Rest = class(More, _),
    Count is Some * More,
    paired(Later, OwnMask-Own, Pairs, Tail).

% One class for each mask that has the required values which only the nodes Here can exclude.
gathered(Pairs, Here, Elsewhere, goal(Required, _, _), Classes) :-
    Due is Required /\ Here /\ \Elsewhere,
    include(has_all(Due), Pairs, Kept),
    keysort(Kept, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(united, Groups, Classes).

has_all(Due, Mask-_) :-
    Due /\ \Mask =:= 0.

united(Mask-Classes, Mask-Class) :-
    (   Classes = [Class]
    ->  true
    ;   foldl(add_count, Classes, 0, Count),
        Class = class(Count, Classes)
    ).

add_count(class(Count, _), Sum0, Sum) :-
    Sum is Sum0 + Count.

nth_cut(class(_, [Way|Ways]), Offset, Cut) :-
    (   Way = class(Count, _)
    ->  (   Offset < Count
        ->  nth_cut(Way, Offset, Cut)
        ;   Later is Offset - Count,
            nth_cut(class(_, Ways), Later, Cut)
        )
    ;   Way = both(Own, Rest)
    ->  Own = class(Count, _),
        divmod(Offset, Count, RestOffset, OwnOffset),
        Cut = [First|Others],
        nth_cut(Own, OwnOffset, First),
        nth_cut(Rest, RestOffset, Others)
    ;   Cut = Way
    ).

%!  cut_count(+Node, -Count) is det.
%
%   Count is the number of cuts of the first parse tree of a node.

cut_count(Child, Count) :-
    (   Child = node(_, _, _, Packed),
        first_expansion(Packed, Children)
    ->  foldl(times_cuts, Children, 1, Expanded),
        Count is Expanded + 1
    ;   Count = 1
    ).

times_cuts(Child, Product0, Product) :-
    cut_count(Child, Count),
    Product is Product0 * Count.

%!  parting_forms(+Grammar, +General, +Keep, +Drop, -Refined) is semidet.
%
%   As kind_refinements/5: the forms that expand one path below General, and so part some of
%   Keep from some of Drop. Fails if one of those is ambiguous.

parting_forms(Grammar, General, Keep, Drop, Refined) :-
    maplist(row(Grammar, General, keep), Keep, Kept),
    maplist(row(Grammar, General, drop), Drop, Dropped),
    append(Kept, Dropped, Rows),
    parting(Rows, Grammar, [], [], Refined, []).

row(Grammar, General, Sign, Value, (Value-Sign)-Children) :-
    (   Value == ?
    ->  Children = [node(_, _, _, leaf)]
    ;   only_tree(Grammar, Value, node(_, _, _, _)),
        children_under(Grammar, General, Value, Children),
        is_list(Children)
    ).

% Rows pair each example with its children, whose labels are the same for all, and the first row
% is one to keep. Left has the symbols before them, the nearest first, and Right those after.
parting(Rows, Grammar, Left, Right, Refined, Tail) :-
    (   Rows = [(_-keep)-[Child|Children]|_],
        memberchk((_-drop)-_, Rows)
    ->  pairs_keys_values(Rows, Examples, Lists),
        heads_tails(Lists, Nodes, Rests),
        labels([Child|Children], [Symbol|Before]),
        (   integer(Child)
        ->  Refined = Later
        ;   maplist(by_labels, Examples, Nodes, Keyed),
            keysort(Keyed, Sorted),
            group_pairs_by_key(Sorted, Groups),
            ( Groups = [_] -> Parts = false ; Parts = true ),
            foldl(parted_group(Parts, Grammar, [Before|Left], Right), Groups, Refined, Later)
        ),
        pairs_keys_values(Others, Examples, Rests),
        parting(Others, Grammar, Left, [Symbol|Right], Later, Tail)
    ;   Refined = Tail
    ).

by_labels(Example, node(_, _, _, Children), Labels-(Example-Children)) :-
    ( Children == leaf -> Labels = missing ; labels(Children, Labels) ).

parted_group(Parts, Grammar, Left, Right, Labels-Rows, Refined, Tail) :-
    (   Parts == true,
        Rows = [(_-keep)-_|_]
    ->  cut_symbols([Labels|Left], Right, Symbols),
        symbols_form(Grammar, Symbols, Form),
        pairs_keys(Rows, Examples),
        pairs_keys(Examples, Values),
        sort(Values, Covered),
        Refined = [Form-Covered|Deeper]
    ;   Refined = Deeper
    ),
    parting(Rows, Grammar, Left, Right, Deeper, Tail).
