:- module(vs_grammar_chart,
          [ chart/3,                    % +Grammar, +Symbols, -Chart
            chart_children/3,           % +Chart, +Form, -Children
            chart_is_plain/1,           % +Chart
            chart_progress/2            % +Chart, -Count
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The parser: all derivations of a text or a form, as one shared forest

It descends from the start, and remembers for each name and position where that name can end.
So no work is repeated, and the time is at worst cubic in the length. One symbol of lookahead
makes it linear for most grammars that are not ambiguous. Left recursion grows in rounds: each
round extends only the ends that the last one found.

A _node_ of the forest is `node(Name, From, To, Children)`. Children is one of:

  - A list of nodes and character codes, **from right to left**.
  - `leaf`, where the input is a form that has the name itself at this place.
  - `either(A, B)`, where there are several derivations. It may also stand as the tail of a list.

A position of the input is `at(Index, Symbol, Class, Memo, Next, Read)`. Memo has, for each name
that was tried here, its _ends_: a list of `Position-Node`. Read is bound once the symbol fits.
Since the chart is kept in bindings, a caller that backtracks loses the work done since.
*/

:- use_module(library(apply), [foldl/4, maplist/2, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../errors').
:- use_module(rules).

longest_input(10 000).
most_steps(1 000 000).

%!  chart(+Grammar, +Symbols, -Chart) is det.
%
%   Chart is ready to parse Symbols: the codes of a text, or the codes and names of a form.

chart(Grammar, Symbols, chart(Numbers, Start, Length, parser(Table, Steps, plain))) :-
    length(Symbols, Length),
    longest_input(Longest),
    (   Length =< Longest
    ->  true
    ;   refuse("A text has ~D characters, and a grammar reads at most ~D. Shorten it.",
               [Length, Longest])
    ),
    most_steps(Steps),
    grammar_table(Grammar, Numbers, Table),
    functor(Table, _, Names),
    positions(Symbols, 0, Names, Start).

positions([], Index, Names, at(Index, [], Class, Memo, none, _)) :-
    symbol_class([], Class),
    functor(Memo, memo, Names).
positions([Symbol|Symbols], Index, Names, at(Index, Symbol, Class, Memo, Next, _)) :-
    symbol_class(Symbol, Class),
    functor(Memo, memo, Names),
    Later is Index + 1,
    positions(Symbols, Later, Names, Next).

%!  chart_children(+Chart, +Form, -Children) is det.
%
%   Children say how the symbols of Form derive the whole input, or are `none`.

chart_children(chart(Numbers, Start, Length, Parser), Form, Children) :-
    maplist(form_step(Numbers), Form, Steps),
    sequence(Steps, Start, [], Parser, Ends, []),
    ( memberchk(at(Length, _, _, _, _, _)-Found, Ends) -> Children = Found ; Children = none ).

form_step(Numbers, Symbol, Step) :-
    ( integer(Symbol) -> Step = code(Symbol) ; get_dict(Symbol, Numbers, N), Step = name(N) ).

%!  chart_is_plain(+Chart) is semidet.
%
%   No two derivations have met so far, so no node holds an `either`.

chart_is_plain(chart(_, _, _, parser(_, _, plain))).

%!  chart_progress(+Chart, -Count) is det.
%
%   The first Count symbols of the input fit the grammar.

chart_progress(chart(_, Start, _, _), Count) :-
    first_unread(Start, Count).

first_unread(at(Index, _, _, _, Next, Read), Count) :-
    ( Read == true -> first_unread(Next, Count) ; Count = Index ).

%   sequence(+Steps, +At, +Children, +Parser, -Ends, ?Tail)
%
%   Ends has a `Position-Children` for each place where the Steps can end.

sequence([], At, Children, _, [At-Children|Tail], Tail).
sequence([Step|Steps], At, Children, Parser, Ends, Tail) :-
    step(Step, Steps, At, Children, Parser, Ends, Tail).

step(code(Code), Steps, at(_, Symbol, _, _, Next, Read), Children, Parser, Ends, Tail) :-
    (   Symbol == Code
    ->  Read = true,
        sequence(Steps, Next, [Code|Children], Parser, Ends, Tail)
    ;   Ends = Tail
    ).
step(range(First, Last), Steps, at(_, Symbol, _, _, Next, Read), Children, Parser, Ends, Tail) :-
    (   integer(Symbol), Symbol >= First, Symbol =< Last
    ->  Read = true,
        sequence(Steps, Next, [Symbol|Children], Parser, Ends, Tail)
    ;   Ends = Tail
    ).
step(name(Number), Steps, At, Children, Parser, Ends, Tail) :-
    At = at(_, _, _, Memo, _, _),
    arg(Number, Memo, Known),
    (   var(Known)
    ->  Parser = parser(Table, _, _),
        arg(Number, Table, Entry),
        name_ends(Entry, Number, At, Parser, Own)
    ;   Own = Known
    ),
    (   Own = [End-Node|Others]
    ->  (   Others == []
        ->  sequence(Steps, End, [Node|Children], Parser, Ends, Tail)
        ;   maplist(with_children(Children), Own, States),
            abreast(Steps, States, Parser, Ends, Tail)
        )
    ;   Ends = Tail
    ).

with_children(Children, End-Node, End-[Node|Children]).

% Several partial derivations take each step together, so that those which meet go on as one.
abreast([], States, Parser, Ends, Tail) :-
    charged(States, Parser),
    append(States, Tail, Ends).
abreast([Step|Steps], States0, Parser, Ends, Tail) :-
    charged(States0, Parser),
    foldl(stepped(Step, Parser), States0, Found, []),
    merged(Found, Parser, States),
    abreast(Steps, States, Parser, Ends, Tail).

stepped(Step, Parser, At-Children, Ends, Tail) :-
    step(Step, [], At, Children, Parser, Ends, Tail).

charged(States, Parser) :-
    length(States, Count),
    arg(2, Parser, Left0),
    Left is Left0 - Count,
    (   Left >= 0
    ->  nb_setarg(2, Parser, Left)
    ;   most_steps(Most),
        refuse("The grammar reads a text in too many ways: it takes more than ~D steps. Shorten \c
                the text, or mend the ambiguous rules, which `versionspace check` finds.", [Most])
    ).

% One state for each position, the farthest first.
merged(States0, Parser, States) :-
    sort([1, 1], @>=, States0, Sorted),
    merged_neighbours(Sorted, Parser, States).

merged_neighbours([], _, []).
merged_neighbours([At-Children|States0], Parser, States) :-
    (   States0 = [Other-More|Rest],
        same_term(At, Other)
    ->  packed(Children, More, Parser, Both),
        merged_neighbours([At-Both|Rest], Parser, States)
    ;   States = [At-Children|Later],
        merged_neighbours(States0, Parser, Later)
    ).

packed(Children, More, Parser, Both) :-
    (   Children == More
    ->  Both = Children
    ;   Both = either(More, Children),
        nb_setarg(3, Parser, packed)
    ).

name_ends(rule(Name, Follow, Choices), Number, At, Parser, Ends) :-
    rule_ends(Choices, Name, Follow, At, Parser, Ends),
    At = at(_, _, _, Memo, _, _),
    arg(Number, Memo, Ends).
name_ends(recursive(_, _, _, _, Group), Number, At, Parser, Ends) :-
    At = at(_, _, _, Memo, _, _),
    maplist(seed_ends(At, Parser), Group, Seeds),
    grown(Group, At, Parser, Seeds, Seeds, All),
    maplist(set_ends(Memo), Group, All),
    arg(Number, Memo, Ends).

rule_ends(Choices, Name, Follow, At, Parser, Ends) :-
    At = at(From, Symbol, Class, _, Next, Read),
    ( Symbol == Name -> Read = true, Leaves = [Next-leaf] ; Leaves = [] ),
    choices_ends(Choices, Class, At, Parser, Found, Leaves),
    ( Found = [_, _|_] -> merged(Found, Parser, Distinct) ; Distinct = Found ),
    nodes(Distinct, Name, From, Follow, Ends).

choices_ends([], _, _, _, Tail, Tail).
choices_ends([First-Steps|Choices], Class, At, Parser, Ends, Tail) :-
    (   getbit(First, Class) =:= 1
    ->  sequence(Steps, At, [], Parser, Ends, Later)
    ;   Ends = Later
    ),
    choices_ends(Choices, Class, At, Parser, Later, Tail).

% An end is dropped if the next symbol can never follow the name.
nodes([], _, _, _, []).
nodes([End-Children|Found], Name, From, Follow, Ends) :-
    End = at(To, _, Class, _, _, _),
    (   getbit(Follow, Class) =:= 1
    ->  Ends = [End-node(Name, From, To, Children)|Later]
    ;   Ends = Later
    ),
    nodes(Found, Name, From, Follow, Later).

seed_ends(At, Parser, Number, Ends) :-
    Parser = parser(Table, _, _),
    arg(Number, Table, recursive(Name, Follow, Choices, _, _)),
    rule_ends(Choices, Name, Follow, At, Parser, Ends).

set_ends(Memo, Number, Ends) :-
    setarg(Number, Memo, Ends).

%   grown(+Group, +At, +Parser, +New, +All0, -All)
%
%   New and All have a list of ends for each member of Group. In a round, a member seems to have
%   only its New ends, and its empty one, which can stand before another member's. A new empty end
%   can stand before old ends too, so then the round shows them all.

grown(Group, At, Parser, New, All0, All) :-
    At = at(From, _, _, Memo, _, _),
    (   member(Ends, New), memberchk(_-node(_, _, From, _), Ends)
    ->  Shown = All0
    ;   maplist(with_empty(From, Memo), Group, New, Shown)
    ),
    maplist(set_ends(Memo), Group, Shown),
    maplist(recursive_ends(At, Parser), Group, Found),
    maplist(added(Parser), Found, All0, Added),
    maplist(arg(1), Added, Newer),
    maplist(arg(2), Added, All1),
    ( maplist(==([]), Newer) -> All = All1 ; grown(Group, At, Parser, Newer, All1, All) ).

% The empty end is among those that the last round showed.
with_empty(From, Memo, Number, New, Shown) :-
    arg(Number, Memo, Before),
    (   nonvar(Before),
        member(Empty, Before),
        Empty = _-node(_, _, From, _)
    ->  Shown = [Empty|New]
    ;   Shown = New
    ).

recursive_ends(At, Parser, Number, Ends) :-
    Parser = parser(Table, _, _),
    arg(Number, Table, recursive(Name, Follow, _, Choices, _)),
    At = at(From, _, Class, _, _, _),
    choices_ends(Choices, Class, At, Parser, Found, []),
    merged(Found, Parser, Distinct),
    nodes(Distinct, Name, From, Follow, Ends).

added(Parser, Found, All0, New-All) :-
    added(Found, All0, Parser, New, All).

% Both lists have the farthest end first. A node that is found again gains a derivation in place,
% since other nodes hold it already.
added([], All, _, [], All).
added([End|Found], All0, Parser, New, All) :-
    End = _-node(_, _, To, Children),
    (   All0 = [Old|Rest],
        Old = _-Node,
        Node = node(_, _, OldTo, OldChildren),
        OldTo >= To
    ->  All = [Old|Later],
        (   OldTo =:= To
        ->  packed(OldChildren, Children, Parser, Both),
            setarg(4, Node, Both),
            added(Found, Rest, Parser, New, Later)
        ;   added([End|Found], Rest, Parser, New, Later)
        )
    ;   New = [End|Newer],
        All = [End|Later],
        added(Found, All0, Parser, Newer, Later)
    ).
