:- module(vs_suffix_automaton,
          [ text_index/2,               % +Text, -Index
            match_lengths/3,            % +Index, +Text, -Lengths
            text_between/4,             % +Text, +Start, +End, -Part
            longest_texts/2             % +Texts, -Longest
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Common substrings in linear time, by a suffix automaton

An index is the automaton's first state. A state is `state(Length, Link, Edges,
Ends)`: the longest substring that reaches it, the state of its longest suffix that
also occurs elsewhere, a list of `Code-to(State)`, and whether its substrings occur
`once` or `often`. States point at each other and are changed in place, so an index
is a cyclic term that must not be copied, compared or printed.
*/

:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [append/3]).

%!  text_index(+Text, -Index) is det.
%
%   Nothing occurs in the missing value.

text_index(Text, Index) :-
    ( Text == ? -> Codes = [] ; atom_codes(Text, Codes) ),
    substring_index(Codes, Index).

substring_index(Codes, Root) :-
    duplicate_term(state(0, none, [], often), Root),
    foldl(extended(Root), Codes, Root, _).

extended(Root, Code, Last, New) :-
    arg(1, Last, Before),
    Length is Before + 1,
    New = state(Length, Root, [], once),
    linked(Last, Code, New).

linked(none, _, _) :- !.
linked(State, Code, New) :-
    State = state(Length, Link, Edges, _),
    (   memberchk(Code-to(Next), Edges)
    ->  Longer is Length + 1,
        (   arg(1, Next, Longer)
        ->  Suffix = Next,
            setarg(4, Next, often)
        ;   cloned(Next, Longer, Suffix),
            redirected(State, Code, Next, Suffix)
        ),
        setarg(2, New, Suffix)
    ;   setarg(3, State, [Code-to(New)|Edges]),
        linked(Link, Code, New)
    ).

cloned(State, Length, Clone) :-
    State = state(_, Link, Edges, _),
    maplist(edge_copy, Edges, Copies),
    Clone = state(Length, Link, Copies, often),
    setarg(2, State, Clone).

edge_copy(Code-to(State), Code-to(State)).

redirected(State, Code, Old, Clone) :-
    (   State = state(_, Link, Edges, _),
        memberchk(Code-Edge, Edges),
        arg(1, Edge, Next),
        same_term(Next, Old)
    ->  setarg(1, Edge, Clone),
        redirected(Link, Code, Old, Clone)
    ;   true
    ).

%!  match_lengths(+Index, +Text, -Lengths) is det.
%
%   For each character of Text, the length of the longest part that ends with
%   it and occurs in the indexed text.

match_lengths(Root, Text, Lengths) :-
    atom_codes(Text, Codes),
    match_lengths(Codes, Root, 0, Lengths).

match_lengths([], _, _, []).
match_lengths([Code|Codes], State0, Length0, [Length|Lengths]) :-
    advanced(State0, Length0, Code, State, Length),
    match_lengths(Codes, State, Length, Lengths).

advanced(State0, Length0, Code, State, Length) :-
    State0 = state(_, Link, Edges, _),
    (   memberchk(Code-to(Next), Edges)
    ->  State = Next,
        Length is Length0 + 1
    ;   Link = state(Shorter, _, _, _)
    ->  advanced(Link, Shorter, Code, State, Length)
    ;   State = State0,
        Length = 0
    ).

%!  text_between(+Text, +Start, +End, -Part) is det.

text_between(Text, Start, End, Part) :-
    Length is End - Start,
    sub_atom(Text, Start, Length, _, Part).

%!  longest_texts(+Texts, -Longest) is det.
%
%   Longest is the ordered set of those Texts that are no part of another.

longest_texts(Texts, Longest) :-
    sort(Texts, Set),
    foldl(joined, Set, Codes, []),
    substring_index(Codes, Root),
    include(occurs_once(Root), Set, Longest).

joined(Text, Codes, Rest) :-
    atom_codes(Text, Own),
    append(Own, [-1|Rest], Codes).

occurs_once(Root, Text) :-
    atom_codes(Text, Codes),
    foldl(followed, Codes, Root, State),
    arg(4, State, once).

followed(Code, state(_, _, Edges, _), Next) :-
    memberchk(Code-to(Next), Edges).
