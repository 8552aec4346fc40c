:- module(vs_grammar_warnings,
          [ grammar_warning/2           % +Grammar, -Text
          ]).

/** <module> What `check` says about a grammar: its useless rules, and its ambiguous ones

Ambiguity is undecidable, so each rule is tried on some short texts of its own. Finding none
proves nothing.
*/

:- use_module(library(aggregate), [aggregate_all/3]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module(chart).
:- use_module(forms).
:- use_module(rules).
:- use_module(texts).

%!  grammar_warning(+Grammar, -Text) is nondet.

grammar_warning(Grammar, Text) :-
    grammar_useless(Grammar, Endless, Unreached),
    (   member(Name, Endless),
        format(string(Text), "The rule ~w is useless: it derives no text, since every \c
                              alternative uses a rule that never ends.", [Name])
    ;   member(Name, Unreached),
        grammar_start(Grammar, Start),
        format(string(Text), "The rule ~w is useless: no text of ~w uses it.", [Name, Start])
    ).
grammar_warning(Grammar, Text) :-
    findall(Length-Found, ambiguity(Grammar, Length, Found), All),
    keysort(All, Shortest),
    distinct(Name, member(_-ambiguous(Name, Whole, One, Other), Shortest)),
    format(string(Text), "The rule ~w is ambiguous: it derives ~q both as ~w and as ~w. \c
                          S may have several members, and learning is slower.",
           [Name, Whole, One, Other]).

ambiguity(Grammar, Length, ambiguous(Name, Whole, One, Other)) :-
    aggregate_all(count, grammar_rule(Grammar, _, _), Rules),
    Most is max(10, min(300, 6000 // Rules)),
    grammar_rule(Grammar, Tried, _),
    short_texts(Grammar, Tried, Most, Texts),
    member(Codes, Texts),
    length(Codes, Size),
    Size =< 200,
    chart(Grammar, Codes, Chart),
    chart_children(Chart, [Tried], [Root]),
    \+ chart_is_plain(Chart),
    once(ambiguous_node(Root, Node)),
    Node = node(Name, From, To, Packed),
    Length is To - From,
    string_codes(Input, Codes),
    sub_string(Input, From, Length, _, Whole),
    first_expansion(Packed, First),
    reading(Input, First, One),
    once(( expansion(Packed, Second), reading(Input, Second, Other), Other \== One )).

ambiguous_node(Node, Ambiguous) :-
    Node = node(_, _, _, Children),
    (   is_list(Children)
    ->  member(Child, Children),
        ambiguous_node(Child, Ambiguous)
    ;   Ambiguous = Node
    ).

% Such as: sum("1+2") "+" number("3")
reading(Input, Children, Text) :-
    foldl(add_part, Children, [], Parts),
    maplist(part_text(Input), Parts, Texts),
    ( Texts == [] -> Text = '""' ; atomic_list_concat(Texts, ' ', Text) ).

add_part(Child, Parts0, Parts) :-
    (   \+ integer(Child)
    ->  Parts = [Child|Parts0]
    ;   Parts0 = [codes(Codes)|Later]
    ->  Parts = [codes([Child|Codes])|Later]
    ;   Parts = [codes([Child])|Parts0]
    ).

part_text(_, codes(Codes), Text) :-
    string_codes(String, Codes),
    format(string(Text), "~q", [String]).
part_text(Input, node(Name, From, To, _), Text) :-
    Length is To - From,
    sub_string(Input, From, Length, _, Part),
    format(string(Text), "~w(~q)", [Name, Part]).
