:- module(vs_statements,
          [ stated_language/2           % +Statements, -Language
          ]).

/** <module> A language as users of the library state it, checked and rewritten to the core */

:- use_module(library(apply), [maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module('../protocol/given', [given_text/2]).
:- use_module(items).

%!  stated_language(+Statements, -Language) is det.
%
%   Language is prepared from what version_space/2 takes.

stated_language(Statements, Language) :-
    (   is_list(Statements),
        ground(Statements),
        partition(is_attribute, Statements, Stated, Bias),
        Stated \== []
    ->  attributes(Stated, Attributes),
        maplist(arg(1), Attributes, Names),
        maplist(checked_bias(Names), Bias),
        prepared_language(language(Attributes, Bias), Language)
    ;   refuse("A language is a ground list of Name=Kind, such as [sky=nominal, size=real]; \c
                ~W is not. Quote names that begin with a capital.",
               [Statements, [quoted(true), max_depth(12)]])
    ).

is_attribute(_=_).

attributes(Stated, Attributes) :-
    maplist(attribute, Stated, Attributes),
    maplist(arg(1), Attributes, Names),
    distinct_names(Names).

attribute(Name=Stated, Name=Kind) :-
    (   atom(Name),
        kind(Stated, Found)
    ->  Kind = Found
    ;   refuse("~W is no attribute. Its name is an atom, and its kind one of: nominal, \c
                nominal(Values), boolean, taxonomy(Nodes), ordinal(Values), integer, \c
                integer(Low, High), real, date, timestamp, subset, subset(Values), tags, \c
                tags(Values), prefix, suffix, contains, record(Attributes), group(Count, Kind), \c
                ipv4, ipv6, time, grammar(Rules), custom(File) or clause(Target, Relations, Literals, Files).",
               [Name=Stated, [quoted(true), max_depth(12)]])
    ).

kind(Kind, Kind) :-
    memberchk(Kind,
              [ nominal, boolean, integer, real, date, timestamp, subset, tags, prefix, suffix,
                contains, ipv4, ipv6, time
              ]).
kind(Stated, Kind) :-
    Stated =.. [Name, [First|Rest]],
    memberchk(Name, [nominal, ordinal, subset, tags]),
    maplist(value, [First|Rest], Values),
    distinct_names(Values),
    Kind =.. [Name, Values].
kind(integer(Low, High), integer(Low, High)) :-
    maplist(integer, [Low, High]),
    Low =< High.
kind(taxonomy(Nodes), taxonomy(Links)) :-
    links(?, Nodes, Links).
kind(record([First|Rest]), record(Attributes)) :-
    attributes([First|Rest], Attributes).
kind(group(Count, Stated), group(Count, Kind)) :-
    integer(Count),
    between(2, 6, Count),
    kind(Stated, Kind).
kind(grammar([First|Rest]), grammar(Rules)) :-
    pairs_keys([First|Rest], Names),
    maplist(atom, Names),
    distinct_names(Names),
    maplist(grammar_rule(Names), [First|Rest], Rules).
kind(custom(File), custom(custom, Source)) :-
    source(File, Source).
kind(clause(Target, Stated, Most, Files),
     clause(target(Name, Types), Relations, [literals(Most)], Sources)) :-
    Target =.. [Name|Types],
    Types \== [],
    maplist(atom, Types),
    maplist(relation, Stated, Relations),
    integer(Most),
    Most > 0,
    maplist(source, Files, Sources).

grammar_rule(Names, Name-Stated, Name-Alternatives) :-
    maplist(maplist(grammar_item(Names)), Stated, Alternatives).

% A string is text, and a pair of one-character strings a range, as in "a"-"z".
grammar_item(Names, Stated, Item) :-
    (   atom(Stated)
    ->  ( memberchk(Stated, Names) -> true ; refuse("The grammar has no rule ~q.", [Stated]) ),
        Item = Stated
    ;   ( Stated = Low-High ; Stated = range(Low, High) )
    ->  maplist(given_text, [Low, High], [First, Last]),
        atom_length(First, 1), atom_length(Last, 1), First @=< Last,
        Item = range(First, Last)
    ;   ( Stated = text(Given) -> true ; string(Stated), Given = Stated ),
        given_text(Given, Text),
        Item = text(Text)
    ).

value(Stated, Value) :-
    given_text(Stated, Value),
    Value \== (?).

links(Parent, [First|Rest], Links) :-
    maplist(node_links(Parent), [First|Rest], Parts),
    append(Parts, Links).

node_links(Parent, Node, [Name-Parent|Links]) :-
    (   Node = Stated-Children
    ->  value(Stated, Name),
        links(Name, Children, Links)
    ;   value(Node, Name),
        Links = []
    ).

relation(Stated, relation(Name, Places)) :-
    Stated =.. [Name|Marked],
    maplist(place, Marked, Places).

place(Marked, Place) :-
    Marked =.. [Mark, Type],
    memberchk(Mark-Mode, [(+)-in, (-)-out, (#)-const]),
    Place =.. [Mode, Type].

source(File, source(File, Text)) :-
    (   atomic(File),
        absolute_file_name(File, Path, [access(read), file_errors(fail)])
    ->  setup_call_cleanup(open(Path, read, In, [encoding(utf8)]),
                           read_string(In, _, Text),
                           close(In))
    ;   refuse("Cannot read the file ~q. Check the path.", [File])
    ).

distinct_names(Names) :-
    msort(Names, Sorted),
    (   append(_, [Name, Name|_], Sorted)
    ->  refuse("The language names ~q twice. Remove one.", [Name])
    ;   true
    ).

checked_bias(Names, Statement) :-
    (   Statement = at_most(Count),
        integer(Count),
        Count >= 0
    ->  true
    ;   Statement = either(Alternatives),
        is_list(Alternatives),
        maplist(is_list, Alternatives)
    ->  append(Alternatives, Used),
        forall(( member(Name, Used), \+ memberchk(Name, Names) ), unknown_name(Name, Names)),
        distinct_names(Used)
    ;   refuse("~q is not Name=Kind, at_most(Count) or either(ListsOfNames).", [Statement])
    ).
