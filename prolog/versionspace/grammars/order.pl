:- module(vs_grammar_order,
          [ item_bits/4,                % +Grammar, +Patterns, +Item, -Bits
            form_derives/3,             % +Grammar, +Form, +Item
            form_parent/3,              % +Grammar, +Form, -Parent
            few_enough/1,               % +Count
            narrower_forms/5            % +Grammar, +General, +Specific, +Text, -Forms
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The order of forms: one is at least as general as those that it derives

The forms above an item are the top parts of its parse trees. All here works on the forests of
chart.pl, and so holds for ambiguous grammars too. The children of a node run from right to left,
so a walk over them builds a form from its end.
*/

:- use_module(library(apply), [exclude/3, foldl/4, foldl/5, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2, reverse/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../arrays', [transposed/3]).
:- use_module('../errors').
:- use_module('../memo').
:- use_module(chart).
:- use_module(forms).
:- use_module(rules).

most_forms(2000).

%!  form_derives(+Grammar, +Form, +Item) is semidet.
%!  item_bits(+Grammar, +Patterns, +Item, -Bits) is det.
%
%   Bits has a 1 for each `Form-Pattern` whose form derives Item, and a 0 for the others.

form_derives(Grammar, Form, Item) :-
    form_pattern(Grammar, Form, Pattern),
    item_bits(Grammar, [Form-Pattern], Item, [1]).

item_bits(Grammar, Patterns, Item, Bits) :-
    only_tree(Grammar, Item, Tree),
    item_bits(Patterns, Grammar, Item, Tree, _, Found),
    Bits = Found.

% All the forms share the symbols of the item and its chart, which are made when first needed.
item_bits([], _, _, _, _, []).
item_bits([Form-Pattern|Patterns], Grammar, Item, Tree, Input-Chart, [Bit|Bits]) :-
    (   Pattern \== several,
        Tree \== several
    ->  ( Pattern \= Tree -> Bit = 0 ; Bit = 1 )
    ;   form_symbols(Grammar, Form, Symbols),
        ( var(Input) -> form_symbols(Grammar, Item, Input) ; true ),
        (   may_derive(Symbols, Input)
        ->  ( var(Chart) -> chart(Grammar, Input, Chart) ; true ),
            chart_children(Chart, Symbols, Children),
            ( Children == none -> Bit = 0 ; Bit = 1 )
        ;   Bit = 0
        )
    ),
    item_bits(Patterns, Grammar, Item, Tree, Input-Chart, Bits).

%!  form_parent(+Grammar, +Form, -Parent) is nondet.
%
%   Parent derives Form in one step.

form_parent(Grammar, Form, Parent) :-
    forest(Grammar, Form, Root),
    with_memo(Met, handles(Met, Root, Handles, [])),
    form_symbols(Grammar, Form, Symbols),
    distinct(Parent, ( member(Handle, Handles), reduced(Grammar, Symbols, Handle, Parent) )).

% A handle is a stretch of the form that is a whole alternative of some node.
handles(Met, Child, Handles, Tail) :-
    (   Child = node(Name, From, To, Children),
        trie_insert(Met, handle(Name, From, To))
    ->  expansions(Children, Lists),
        (   member(List, Lists),
            \+ ( member(node(_, _, _, Below), List), Below \== leaf )
        ->  Handles = [handle(Name, From, To)|Lower]
        ;   Handles = Lower
        ),
        foldl(foldl(handles(Met)), Lists, Lower, Tail)
    ;   Handles = Tail
    ).

reduced(Grammar, Symbols, handle(Name, From, To), Parent) :-
    length(Before, From),
    append(Before, _, Symbols),
    length(Passed, To),
    append(Passed, After, Symbols),
    append(Before, [Name|After], Reduced),
    symbols_form(Grammar, Reduced, Parent).

%!  few_enough(+Count) is det.
%
%   Refuses to go through more forms than the limit, as `unlisted`.

few_enough(Count) :-
    most_forms(Most),
    (   Count =< Most
    ->  true
    ;   refuse_as(unlisted, "There are too many forms to compare. Add a positive example, or mend \c
                             the ambiguous rules that `versionspace check` finds.", [])
    ).

%!  narrower_forms(+Grammar, +General, +Specific, +Text, -Forms) is det.
%
%   Forms are the most general ones from Specific up to General that do not derive Text, which
%   General does. Specific is `[]` where there is no lower limit, and Text may be missing.
%
%   Such a form leaves each derivation of Text at some node, by another alternative. So the
%   search takes one derivation, leaves it in every way, and goes on while there is another.

narrower_forms(Grammar, General, Specific, Text, Forms) :-
    (   Text == ?
    ->  bounds(Grammar, ?, Specific, [Roots]),
        departures(Grammar, none, Roots, Expansions, _),
        foldl(placed_form(Grammar, [], []), Expansions, Candidates, [])
    ;   leaving(Grammar, Specific, Text, General, Candidates)
    ),
    (   is_ambiguous(Grammar, Text)
    ->  with_memo(Met, excluding(Candidates, Grammar-Met, Specific, Text, Found))
    ;   Found = Candidates
    ),
    sort(Found, Excluding),
    (   Specific \== [],
        has_distinct_cuts(Grammar, Specific),
        \+ is_ambiguous(Grammar, Text)
    ->  Forms = Excluding
    ;   exclude(has_excluding_parent(Grammar, General, Text), Excluding, Forms)
    ).

is_ambiguous(Grammar, Text) :-
    Text \== ?,
    only_tree(Grammar, Text, several).

has_excluding_parent(Grammar, General, Text, Form) :-
    form_parent(Grammar, Form, Parent),
    Parent \== ?,
    \+ ( Text \== ?, form_derives(Grammar, Parent, Text) ),
    ( General == ? ; form_derives(Grammar, General, Parent) ),
    !.

excluding([], _, _, _, []).
excluding([Form|Agenda], Grammar-Met, Specific, Text, Excluding) :-
    (   \+ trie_insert(Met, Form)
    ->  Next = Agenda, Excluding = Later
    ;   form_derives(Grammar, Form, Text)
    ->  leaving(Grammar, Specific, Text, Form, Narrower),
        append(Narrower, Agenda, Next),
        Excluding = Later
    ;   Next = Agenda, Excluding = [Form|Later]
    ),
    trie_property(Met, value_count(Count)),
    few_enough(Count),
    excluding(Next, Grammar-Met, Specific, Text, Later).

leaving(Grammar, Specific, Text, General, Forms) :-
    children_under(Grammar, General, Text, Packed),
    first_expansion(Packed, Children),
    bounds(Grammar, General, Specific, Bounds),
    leaving_children(Children, Bounds, Grammar, [], [], Forms, []).

% For each symbol of General, from right to left, the nodes of Specific that it may stand for.
bounds(Grammar, General, Specific, Bounds) :-
    (   Specific == []
    ->  form_symbols(Grammar, General, Symbols),
        unbounded(Symbols, Children),
        Lists = [Children]
    ;   children_under(Grammar, General, Specific, Packed),
        expansions(Packed, Lists)
    ),
    columns(Lists, Bounds).

% `any(Name)` is a node that has every alternative of its name.
unbounded(Symbols, Children) :-
    reverse(Symbols, Reversed),
    maplist(unbounded_child, Reversed, Children).

unbounded_child(Symbol, Child) :-
    ( atom(Symbol) -> Child = any(Symbol) ; Child = Symbol ).

columns([First|Rest], Columns) :-
    transposed(First, [First|Rest], Repeated),
    ( Rest == [] -> Columns = Repeated ; maplist(sort, Repeated, Columns) ).

%   leaving_children(+Children, +Bounds, +Grammar, +Left, +Right, -Forms, ?Tail)
%
%   Left has the symbols before these Children, the nearest first, and Right those after them.

leaving_children([], [], _, _, _, Forms, Forms).
leaving_children([Child|Children], [Nodes|Bounds], Grammar, Left, Right, Forms, Tail) :-
    (   Child = node(Symbol, _, _, Packed)
    ->  labels(Children, Before),
        append(Before, Left, Context),
        first_expansion(Packed, Own),
        labels(Own, Labels),
        departures(Grammar, Labels, Nodes, Others, Alike),
        foldl(placed_form(Grammar, Context, Right), Others, Forms, Deeper),
        (   Alike == []
        ->  Deeper = Later
        ;   columns(Alike, Below),
            leaving_children(Own, Below, Grammar, Context, Right, Deeper, Later)
        )
    ;   Symbol = Child,
        Forms = Later
    ),
    leaving_children(Children, Bounds, Grammar, Left, [Symbol|Right], Later, Tail).

% Of the expansions of Nodes, Alike have these Labels. Others are the labels of the rest.
departures(Grammar, Labels, Nodes, Others, Alike) :-
    maplist(node_expansions(Grammar), Nodes, Nested),
    append(Nested, Lists),
    partition(has_labels(Labels), Lists, Alike, Unlike),
    maplist(labels, Unlike, Repeated),
    sort(Repeated, Others).

node_expansions(Grammar, Node, Lists) :-
    (   Node = any(Name)
    ->  most_forms(Most),
        TooMany is Most + 1,
        findall(List, limit(TooMany, ( alternative(Grammar, Name, Each), unbounded(Each, List) )),
                Lists),
        length(Lists, Count),
        few_enough(Count)
    ;   arg(4, Node, Children),
        expansions(Children, Lists)
    ).

placed_form(Grammar, Left, Right, Labels, [Form|Forms], Forms) :-
    append(Labels, Left, Reversed),
    reverse(Reversed, Start),
    append(Start, Right, Symbols),
    symbols_form(Grammar, Symbols, Form).
