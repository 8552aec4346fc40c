:- module(vs_grammar_forms,
          [ form_symbols/3,             % +Grammar, +Item, -Symbols
            symbols_form/3,             % +Grammar, +Symbols, -Form
            only_tree/3,                % +Grammar, +Item, -Tree
            has_distinct_cuts/2,        % +Grammar, +Form
            forest/3,                   % +Grammar, +Item, -Node
            children_under/4,           % +Grammar, +Form, +Item, -Children
            form_pattern/3,             % +Grammar, +Form, -Pattern
            pattern_symbols/2,          % +Pattern, -Symbols
            expansions/2,               % +Children, -Lists
            expansion/2,                % +Children, -List
            first_expansion/2,          % +Children, -List
            labels/2,                   % +Children, -Symbols
            has_labels/2,               % +Symbols, +Children
            may_derive/2                % +General, +Specific
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Forms and texts, and their parse trees

A _form_ is `form(Atom)`, where the atom has each name in angle brackets, and a backslash before
each `<` and backslash of the text: `form('A<letter>-<number>')`. The start alone is `?`. An
_item_ is a form or a text, which is an atom.

A tree is a node of chart.pl with no `either` in it. A _pattern_ is the tree of a form with
variables for its positions and for the children of its leaves, so it unifies with just the trees
of the items that the form derives.
*/

:- use_module(library(apply), [foldl/4, foldl/5, maplist/2, maplist/3]).
:- use_module(library(lists), [append/3, is_set/1, reverse/2]).
:- use_module('../errors').
:- use_module(chart).
:- use_module(rules).

characters_remembered(1 000 000).
most_expansions(10 000).

%!  form_symbols(+Grammar, +Item, -Symbols) is semidet.
%
%   Fails for a form that is not well written, or that has an unknown name.

form_symbols(Grammar, Item, Symbols) :-
    (   Item == ?
    ->  grammar_start(Grammar, Start),
        Symbols = [Start]
    ;   Item = form(Atom)
    ->  atom_codes(Atom, Codes),
        read_symbols(Codes, Grammar, Symbols)
    ;   atom_codes(Item, Symbols)
    ).

read_symbols([], _, []).
read_symbols([Code|Codes], Grammar, [Symbol|Symbols]) :-
    (   Code =:= 0'<
    ->  once(append(NameCodes, [0'>|Rest], Codes)),
        atom_codes(Symbol, NameCodes),
        grammar_rule(Grammar, Symbol, _)
    ;   Code =:= 0'\\
    ->  Codes = [Symbol|Rest],
        is_escaped(Symbol)
    ;   Symbol = Code,
        Rest = Codes
    ),
    read_symbols(Rest, Grammar, Symbols).

is_escaped(0'<).
is_escaped(0'\\).

%!  symbols_form(+Grammar, +Symbols, -Form) is det.

symbols_form(Grammar, Symbols, Form) :-
    (   Symbols = [Start],
        grammar_start(Grammar, Start)
    ->  Form = ?
    ;   written(Symbols, Codes),
        atom_codes(Atom, Codes),
        Form = form(Atom)
    ).

written([], []).
written([Symbol|Symbols], Codes) :-
    (   atom(Symbol)
    ->  atom_codes(Symbol, Name),
        append([0'<|Name], [0'>|Later], Codes)
    ;   is_escaped(Symbol)
    ->  Codes = [0'\\, Symbol|Later]
    ;   Codes = [Symbol|Later]
    ),
    written(Symbols, Later).

%!  only_tree(+Grammar, +Item, -Tree) is det.
%!  forest(+Grammar, +Item, -Node) is det.
%
%   Tree is the one derivation of Item, or else `several`. Node has them all. An item that the
%   start does not derive is refused, with the place where it fails.

only_tree(Grammar, Item, Tree) :-
    remembered(Grammar, tree(Item), parsed_tree(Grammar, Item), Tree).

parsed_tree(Grammar, Item, Tree) :-
    parsed(Grammar, Item, Chart, Node),
    ( ( chart_is_plain(Chart) ; is_tree(Node) ) -> Tree = Node ; Tree = several ).

is_tree(Child) :-
    (   Child = node(_, _, _, Children),
        Children \== leaf
    ->  is_list(Children),
        maplist(is_tree, Children)
    ;   true
    ).

forest(Grammar, Item, Node) :-
    only_tree(Grammar, Item, Tree),
    ( Tree == several -> parsed(Grammar, Item, _, Node) ; Node = Tree ).

parsed(Grammar, Item, Chart, Node) :-
    form_symbols(Grammar, Item, Symbols),
    grammar_start(Grammar, Start),
    chart(Grammar, Symbols, Chart),
    chart_children(Chart, [Start], Children),
    (   Children = [Node]
    ->  true
    ;   chart_progress(Chart, Count),
        refuse_item(Grammar, Item, Symbols, Count)
    ).

refuse_item(Grammar, Item, Symbols, Count) :-
    grammar_start(Grammar, Start),
    length(Before, Count),
    append(Before, After, Symbols),
    maplist(symbols_text(Item), [Before, After], [Left, Right]),
    Place is Count + 1,
    (   After == []
    ->  Problem = "it ends too early"
    ;   format(string(Problem), "it fails at character ~d", [Place])
    ),
    shortened(Left, Right, Shown, Column),
    refuse("The rule ~w does not derive this: ~w.~n    ~w~n    ~*c^~n\c
            Correct it, or add to the grammar.", [Start, Problem, Shown, Column, 0' ]).

symbols_text(Item, Symbols, Text) :-
    ( Item = form(_) -> written(Symbols, Codes) ; Codes = Symbols ),
    maplist(visible, Codes, Visible),
    string_codes(Text, Visible).

% A terminal would obey a control character.
visible(Code, Shown) :-
    ( ( Code < 32 ; between(127, 159, Code) ) -> Shown = 0xFFFD ; Shown = Code ).

shortened(Left, Right, Shown, Column) :-
    ( sub_string(Left, Cut, 60, 0, End), Cut > 0 -> string_concat("...", End, A) ; A = Left ),
    ( sub_string(Right, 0, 30, More, Top), More > 0 -> string_concat(Top, "...", B) ; B = Right ),
    string_length(A, Column),
    string_concat(A, B, Shown).

%!  has_distinct_cuts(+Grammar, +Form) is semidet.
%
%   Form has one parse tree, and each way to cut off a top part gives another form. That fails
%   only if one name derives nothing twice at the same place, as in `s -> a a` with `a -> ""`.

has_distinct_cuts(Grammar, Form) :-
    remembered(Grammar, distinct(Form), cuts_are_distinct(Grammar, Form), true).

cuts_are_distinct(Grammar, Form, Answer) :-
    only_tree(Grammar, Form, Tree),
    (   Tree \== several,
        empty_nodes(Tree, Places, []),
        is_set(Places)
    ->  Answer = true
    ;   Answer = false
    ).

empty_nodes(Child, Places, Tail) :-
    (   Child = node(Name, From, To, Children),
        Children \== leaf
    ->  ( From =:= To -> Places = [Name-From|Below] ; Places = Below ),
        foldl(empty_nodes, Children, Below, Tail)
    ;   Places = Tail
    ).

%!  children_under(+Grammar, +Form, +Item, -Children) is semidet.
%
%   Children say how the symbols of Form derive Item.

children_under(Grammar, Form, Item, Children) :-
    (   Form == ?
    ->  forest(Grammar, Item, Node),
        Children = [Node]
    ;   form_pattern(Grammar, Form, Pattern), Pattern \== several,
        only_tree(Grammar, Item, Tree), Tree \== several
    ->  frontier(Pattern, Tree, Children, []),
        Pattern = Tree
    ;   maplist(form_symbols(Grammar), [Form, Item], [General, Specific]),
        chart(Grammar, Specific, Chart),
        chart_children(Chart, General, Children),
        Children \== none
    ).

frontier(Pattern, Tree, Children, Tail) :-
    (   Pattern = node(_, _, _, Below),
        nonvar(Below)
    ->  Tree = node(_, _, _, Own),
        foldl(frontier, Below, Own, Children, Tail)
    ;   Children = [Tree|Tail]
    ).

%!  form_pattern(+Grammar, +Form, -Pattern) is det.
%
%   Pattern is `several` if Form has several derivations.

form_pattern(Grammar, Form, Pattern) :-
    remembered(Grammar, pattern(Form), built_pattern(Grammar, Form), Pattern).

built_pattern(Grammar, Form, Pattern) :-
    only_tree(Grammar, Form, Tree),
    pattern(Tree, Pattern).

pattern(Tree, Pattern) :-
    (   Tree = node(Name, _, _, Children)
    ->  Pattern = node(Name, _, _, Below),
        ( Children == leaf -> true ; maplist(pattern, Children, Below) )
    ;   Pattern = Tree
    ).

%!  pattern_symbols(+Pattern, -Symbols) is det.

pattern_symbols(Pattern, Symbols) :-
    pattern_symbols(Pattern, [], Symbols).

pattern_symbols(Pattern, Later, Symbols) :-
    (   Pattern = node(Name, _, _, Below)
    ->  ( var(Below) -> Symbols = [Name|Later] ; foldl(pattern_symbols, Below, Later, Symbols) )
    ;   Symbols = [Pattern|Later]
    ).

%!  expansions(+Children, -Lists) is det.
%!  expansion(+Children, -List) is nondet.
%!  first_expansion(+Children, -List) is semidet.
%
%   Lists are the plain lists of children that Children stands for. A leaf has none.

expansions(Children, Lists) :-
    (   is_list(Children)
    ->  Lists = [Children]
    ;   most_expansions(Most),
        unpacked(Children, [], Most-Lists, _-[])
    ).

% Before holds the children to the right of these, the nearest first.
unpacked(leaf, _, Found, Found).
unpacked([], Before, Room0-[List|Lists], Room-Lists) :-
    (   succ(Room, Room0)
    ->  reverse(Before, List)
    ;   most_expansions(Most),
        refuse_as(unlisted, "One rule of the grammar reads a text in more than ~D ways. Mend \c
                             the ambiguous rules, which `versionspace check` finds.", [Most])
    ).
unpacked([Child|Children], Before, Found0, Found) :-
    unpacked(Children, [Child|Before], Found0, Found).
unpacked(either(Some, Others), Before, Found0, Found) :-
    unpacked(Some, Before, Found0, Found1),
    unpacked(Others, Before, Found1, Found).

expansion([], []).
expansion([Child|Children], [Child|List]) :-
    expansion(Children, List).
expansion(either(Some, Others), List) :-
    ( expansion(Others, List) ; expansion(Some, List) ).

first_expansion(Children, List) :-
    once(expansion(Children, List)).

%!  labels(+Children, -Symbols) is det.
%!  has_labels(+Symbols, +Children) is semidet.
%
%   Symbols are the codes and names of a plain list of children, from right to left as they are.

labels([], []).
labels([Child|Children], [Symbol|Symbols]) :-
    ( integer(Child) -> Symbol = Child ; arg(1, Child, Symbol) ),
    labels(Children, Symbols).

has_labels(Symbols, Children) :-
    labels(Children, Symbols).

%!  may_derive(+General, +Specific) is semidet.
%
%   The symbols General would derive the symbols Specific if each name could stand for anything,
%   like the `*` of a file pattern. This takes no parse, and rules out most pairs.

may_derive(General, Specific) :-
    up_to_name(General, Specific, Symbols, Rest),
    after_name(Symbols, Rest).

after_name([], _).
after_name([Symbol|Symbols], Input) :-
    append(_, Later, Input),
    up_to_name([Symbol|Symbols], Later, Others, Rest),
    !,
    after_name(Others, Rest).

% The characters before the first name start the input. Without a name, they are all of it.
up_to_name([], [], [], []).
up_to_name([Symbol|Symbols], Input, Others, Rest) :-
    (   integer(Symbol)
    ->  Input = [Symbol|Later],
        up_to_name(Symbols, Later, Others, Rest)
    ;   Others = Symbols,
        Rest = Input
    ).

% The engine asks about one text many times. When the store is full, it starts afresh.
:- meta_predicate remembered(+, +, 1, -).

remembered(Grammar, Key, Goal, Value) :-
    grammar_id(Grammar, Id),
    (   nb_current(vs_grammar_trees, store(Trie, _)),
        trie_lookup(Trie, Id-Key, Known)
    ->  Value = Known
    ;   call(Goal, Found),
        arg(1, Key, Item),
        ( Item = form(Text) -> true ; Text = Item ),
        atom_length(Text, Length),
        store_with_room(Length, Trie),
        trie_update(Trie, Id-Key, Found),
        Value = Found
    ).

store_with_room(Length, Trie) :-
    (   nb_current(vs_grammar_trees, Store),
        Store = store(Trie, Room0),
        Room is Room0 - Length - 4,
        Room >= 0
    ->  nb_setarg(2, Store, Room)
    ;   ( nb_current(vs_grammar_trees, store(Full, _)) -> trie_destroy(Full) ; true ),
        trie_new(Trie),
        characters_remembered(Room),
        nb_setval(vs_grammar_trees, store(Trie, Room))
    ).
