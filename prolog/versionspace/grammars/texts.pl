:- module(vs_grammar_texts,
          [ finite_text/2,              % +Grammar, -Codes
            text_count/2,               % +Grammar, -Count
            short_texts/4,              % +Grammar, +Name, +Most, -Texts
            text_apart/4                % +Grammar, +Form, +Avoided, -Answer
          ]).

/** <module> Making up texts from a grammar */

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, append/3, list_to_set/2, member/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../memo').
:- use_module('../protocol/samples', [is_cell/1]).
:- use_module(forms).
:- use_module(order).
:- use_module(rules).

%!  text_count(+Grammar, -Count) is det.
%
%   Count is the number of derivations of texts, or `inf` for a million or more.

text_count(Grammar, Count) :-
    grammar_start(Grammar, Start),
    with_memo(Memo, item_count(Grammar-Memo, Start, Found)),
    ( Found < 1 000 000 -> Count = Found ; Count = inf ).

% A name that is met while it is being counted is recursive, so it stands at the most.
item_count(Grammar-Memo, Item, Count) :-
    (   Item = range(First, Last)
    ->  Count is Last - First + 1
    ;   integer(Item)
    ->  Count = 1
    ;   trie_lookup(Memo, Item, Known)
    ->  Count = Known
    ;   trie_insert(Memo, Item, 1 000 000),
        grammar_rule(Grammar, Item, Alternatives),
        foldl(add_alternative(Grammar-Memo), Alternatives, 0, Sum),
        Count is min(Sum, 1 000 000),
        trie_update(Memo, Item, Count)
    ).

add_alternative(Context, Items, Sum0, Sum) :-
    foldl(times_item(Context), Items, 1, Product),
    Sum is Sum0 + Product.

times_item(Context, Item, Product0, Product) :-
    item_count(Context, Item, Count),
    Product is min(Product0 * Count, 1 000 000).

%!  finite_text(+Grammar, -Codes) is multi.
%
%   Codes are each text of a grammar that is not recursive, once.

finite_text(Grammar, Codes) :-
    grammar_start(Grammar, Start),
    distinct(Codes, derived([Start], Grammar, Codes)).

derived([], _, []).
derived([Symbol|Symbols], Grammar, Codes) :-
    (   integer(Symbol)
    ->  Codes = [Symbol|Later],
        derived(Symbols, Grammar, Later)
    ;   alternative(Grammar, Symbol, Expanded),
        append(Expanded, Symbols, Next),
        derived(Next, Grammar, Codes)
    ).

%!  text_apart(+Grammar, +Form, +Avoided, -Answer) is det.
%
%   Answer is `value(Text)` for a short text that Form derives and none of the forms Avoided does,
%   `none` if there is no such text, or `unknown`, since that is undecidable in general.
%
%   If the shortest text of a form is not apart, the form is split at one name into its
%   alternatives. A form below an avoided one is dropped.

text_apart(Grammar, Form, Avoided, Answer) :-
    form_symbols(Grammar, Form, Symbols),
    Search = search(Grammar, Avoided, 300, none),
    (   apart(Search, 4, Symbols, Text)
    ->  Answer = value(Text)
    ;   arg(4, Search, Answer)
    ).

% Search counts down the forms that it may still try, and notes whether it has left any out. Blind
% says how many more names may be split without a guide, since that need never end.
apart(Search, Blind, Symbols, Text) :-
    Search = search(Grammar, Avoided, Steps, _),
    symbols_form(Grammar, Symbols, Form),
    (   succ(Fewer, Steps),
        Blind >= 0,
        shortest_text(Grammar, Symbols, Codes)
    ->  nb_setarg(3, Search, Fewer)
    ;   nb_setarg(4, Search, unknown),
        fail
    ),
    is_cell(Symbols),
    \+ ( member(Other, Avoided), form_derives(Grammar, Other, Form) ),
    atom_codes(Shortest, Codes),
    (   (   \+ is_cell(Codes)
        ->  Guide = Form
        ;   member(Guide, Avoided),
            form_derives(Grammar, Guide, Shortest)
        )
    ->  name_to_split(Grammar, Form, Guide, Symbols, Before, [Name|After], Cost),
        Left is Blind - Cost,
        alternative(Grammar, Name, Expanded),
        (   arg(3, Search, 0)
        ->  nb_setarg(4, Search, unknown), !, fail
        ;   append([Before, Expanded, After], Part),
            apart(Search, Left, Part, Text)
        )
    ;   Text = Shortest
    ).

% The best name to split is one that the avoided form Guide has expanded.
name_to_split(Grammar, Form, Guide, Symbols, Before, [Name|After], Cost) :-
    (   only_tree(Grammar, Form, Tree),
        form_pattern(Grammar, Guide, Pattern),
        expanded_leaf(Tree, Pattern, From)
    ->  length(Before, From), Cost = 0
    ;   Cost = 1
    ),
    append(Before, [Name|After], Symbols),
    atom(Name),
    !.

expanded_leaf(node(_, Start, _, Children), node(_, _, _, Below), From) :-
    nonvar(Below),
    (   Children == leaf
    ->  From = Start
    ;   expanded_among(Children, Below, From)
    ).

expanded_among([Child|Children], [Pattern|Patterns], From) :-
    ( expanded_among(Children, Patterns, From) ; expanded_leaf(Child, Pattern, From) ).

%!  short_texts(+Grammar, +Name, +Most, -Texts) is det.
%
%   Texts are at most Most lists of codes that Name derives: for each of the forms nearest to it,
%   the shortest. A range gives its ends, and the characters at which other rules meet it.

short_texts(Grammar, Name, Most, Texts) :-
    findall(Code, ( grammar_rule(Grammar, _, All), member(Items, All), edge(Items, Code) ), Found),
    sort(Found, Edges),
    Queue = [[Name]|Tail],
    with_memo(Met, nearest_forms(Queue, Tail, Grammar-Edges, Met, Most, Forms)),
    findall(Codes, ( member(Form, Forms), shortest_text(Grammar, Form, Codes) ), Repeated),
    list_to_set(Repeated, Texts).

edge(Items, Code) :-
    member(Item, Items),
    ( Item = range(First, Last) -> member(Code, [First, Last]) ; integer(Item), Code = Item ).

% The queue is open at its Tail, and Room says how many more forms it may take.
nearest_forms(Queue, Tail, Context, Met, Room, Forms) :-
    (   ( var(Queue) ; Room =< 0 )
    ->  Tail = [],
        Forms = Queue
    ;   Queue = [Form|Later],
        Forms = [Form|Others],
        findall(Child, limit(Room, ( child(Context, Form, Child), trie_insert(Met, Child) )), New),
        append(New, NewTail, Tail),
        length(New, Count),
        Left is Room - Count,
        nearest_forms(Later, NewTail, Context, Met, Left, Others)
    ).

child(Grammar-Edges, Form, Child) :-
    append(Before, [Name|After], Form),
    atom(Name),
    grammar_rule(Grammar, Name, Alternatives),
    member(Alternative, Alternatives),
    limit(8, maplist(edge_symbol(Edges), Alternative, Symbols)),
    append([Before, Symbols, After], Child).

edge_symbol(Edges, Item, Symbol) :-
    (   Item = range(First, Last)
    ->  member(Symbol, Edges),
        between(First, Last, Symbol)
    ;   Symbol = Item
    ).
