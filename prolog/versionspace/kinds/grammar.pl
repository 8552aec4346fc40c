:- module(vs_grammar, []).

/** <module> Grammars: a constraint is a form that the start derives, as in Mitchell's LEX

Stated as `grammar(Rules)`; see grammars/rules.pl. A value is a text, and a constraint such as
`form('A<letter>-<number>')` covers the texts that it derives. The kind's data are the prepared
grammar.
*/

:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../arrays', [transposed/3]).
:- use_module('../grammars/common').
:- use_module('../grammars/cuts').
:- use_module('../grammars/forms').
:- use_module('../grammars/order').
:- use_module('../grammars/rules').
:- use_module('../grammars/texts').
:- autoload('../grammars/warnings', [grammar_warning/2]).
:- use_module('../memo').
:- use_module('../protocol/climb').
:- use_module('../protocol/descent').
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- use_module('../protocol/samples', [is_cell/1]).
:- use_module('../protocol/derived').
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, value/2, lowest/3, sample/2, warning/2, most_specific/3, parent/3, covers/3,
    coverage/4, more_general/3, widen/4, specialize/5, refinements/5, axes/5, meet/3,
    alike/6, proposal/4, shown/3, read_value/3, read_constraint/3.

prepare(grammar(Rules), Grammar) :-
    prepared_grammar(Rules, Grammar).

has(_, fallible).
has(_, descends).

% A grammar with few texts is a declared domain, and any other an open one.
value(Kind, Text) :-
    listed_text(Kind, Codes),
    is_cell(Codes),
    atom_codes(Text, Codes).

listed_text(kind(_, Grammar), Codes) :-
    text_count(Grammar, Count),
    Count =< 2000,
    finite_text(Grammar, Codes).

lowest(Kind, Values, Lowest) :-
    Kind = kind(_, Grammar),
    (   listed_text(Kind, Codes)
    *-> symbols_form(Grammar, Codes, Lowest)
    ;   vs_derived:lowest(Kind, Values, Lowest)
    ).

sample(kind(_, Grammar), Text) :-
    grammar_start(Grammar, Start),
    short_texts(Grammar, Start, 60, Texts),
    member(Codes, Texts),
    is_cell(Codes),
    atom_codes(Text, Codes).

warning(kind(_, Grammar), Text) :-
    grammar_warning(Grammar, Text).

most_specific(kind(_, Grammar), Text, Form) :-
    only_tree(Grammar, Text, _),
    atom_codes(Text, Codes),
    symbols_form(Grammar, Codes, Form).

parent(kind(_, Grammar), Form, Parent) :-
    form_parent(Grammar, Form, Parent).

covers(kind(_, Grammar), Form, Text) :-
    form_derives(Grammar, Form, Text).

more_general(kind(_, Grammar), General, Specific) :-
    form_derives(Grammar, General, Specific).

coverage(kind(_, Grammar), Forms, Values, Rows) :-
    maplist(with_pattern(Grammar), Forms, Patterns),
    maplist(value_bits(Grammar, Patterns), Values, Columns),
    transposed(Forms, Columns, Rows).

with_pattern(Grammar, Form, Form-Pattern) :-
    form_pattern(Grammar, Form, Pattern).

value_bits(Grammar, Patterns, Value, Bits) :-
    ( Value == ? -> maplist(zero, Patterns, Bits) ; item_bits(Grammar, Patterns, Value, Bits) ).

zero(_, 0).

% The forms above a short text are the fewest, so a floor of several members stays short.
widen(Kind, Floor0, Texts, Floor) :-
    map_list_to_pairs(atom_length, Texts, Keyed),
    msort(Keyed, Sorted),
    pairs_values(Sorted, ShortestFirst),
    widened_by(widening_step, Kind, Floor0, ShortestFirst, Floor).

widening_step(kind(_, Grammar), Kept, Missing, Text, Floor) :-
    common_forms(Grammar, Kept, Missing, Text, Floor).

specialize(kind(_, Grammar), General, Specific, Text, Narrower) :-
    narrower_forms(Grammar, General, Specific, Text, Forms),
    member(Narrower, Forms).

refinements(Kind, General, Keep, Drop, Refined) :-
    Kind = kind(_, Grammar),
    (   parting_forms(Grammar, General, Keep, Drop, Found)
    ->  Refined = Found
    ;   vs_derived:refinements(Kind, General, Keep, Drop, Refined)
    ).

axes(Kind, Floor, Values, Asked, Axes) :-
    Kind = kind(_, Grammar),
    purpose_parts(Asked, Needed, Stated),
    priced(Stated, Purpose),
    (   Floor = [Form],
        marked_tree(Grammar, Form, Values, Tree)
    ->  (   Purpose == boundary
        ->  node_axes(Grammar, Tree, Values, Axes)
        ;   class_axis(Grammar, Tree, Values, Needed, Purpose, Axis),
            Axes = [Axis]
        )
    ;   Axes = [Axis],
        form_axis(Purpose, Kind, Floor, Values, Needed, Axis)
    ).

% Each form must be parsed, which is some twenty times the work of an ordinary option.
priced(Stated, Purpose) :-
    (   Stated =.. [Name, Limit]
    ->  Fewer is Limit // 20,
        Purpose =.. [Name, Fewer]
    ;   Purpose = Stated
    ).

% Without one parse tree to go by, each form is an option of its own.
form_axis(boundary, Kind, Floor, Values, Needed, Axis) :-
    !,
    (   Floor == []
    ->  floorless_axis(Kind, Values, Axis)
    ;   descended_axis(Kind, Floor, Values, Needed, Axis)
    ).
form_axis(Purpose, Kind, Floor, Values, _, Axis) :-
    Kind = kind(_, Grammar),
    forall(( ( Floor == [] -> member(Item, Values) ; member(Item, Floor) ), Item \== ? ),
           ( forest(Grammar, Item, Node), cut_count(Node, Count), within_limit(Purpose, Count) )),
    climbed_axis(Kind, Floor, Values, Purpose, Axis).

% Before any positive, nothing bounds the descent. Each value alone brings about as many forms as
% the first, so a long list is refused at once.
floorless_axis(Kind, Values, Axis) :-
    Kind = kind(_, Grammar),
    (   Values = [First|_]
    ->  narrower_forms(Grammar, ?, [], First, Forms),
        maplist(length, [Forms, Values], [Each, Count]),
        few_enough(Each * Count // 2)
    ;   true
    ),
    with_memo(Met, descended_by(any_narrower(Met), Kind, ['$unseen'([])], Values, [], Axis)).

any_narrower(Met, Kind, General, _, Text, Narrower) :-
    specialize(Kind, General, [], Text, Narrower),
    ignore(trie_insert(Met, General-Narrower)),
    trie_property(Met, value_count(Count)),
    few_enough(Count).

% Pieces are cuts of one tree, and their patterns unify to the cut that expands all their nodes.
meet(kind(_, Grammar), Pieces, Form) :-
    (   Pieces = [Form]
    ->  true
    ;   maplist(form_pattern(Grammar), Pieces, [Pattern|Patterns]),
        maplist(=(Pattern), Patterns),
        pattern_symbols(Pattern, Symbols),
        symbols_form(Grammar, Symbols, Form)
    ).

alike(kind(_, Grammar), [Floor], Values, Piece, Offset, Other) :-
    marked_tree(Grammar, Floor, Values, Tree),
    alike_cut(Grammar, Tree, Values, Piece, Offset, Other).

proposal(kind(_, Grammar), Form, Avoided, Answer) :-
    text_apart(Grammar, Form, Avoided, Answer).

shown(_, Form, Form).

read_value(Kind, Given, Text) :-
    given_text(Given, Text),
    most_specific(Kind, Text, _).

read_constraint(kind(_, Grammar), Given, Form) :-
    given_form(Given, Atom),
    form_symbols(Grammar, form(Atom), Symbols),
    symbols_form(Grammar, Symbols, Form),
    only_tree(Grammar, Form, _).
