:- module(vs_statements,
          [ stated_setting/2,           % +Statements, -Setting
            stated_attribute/3          % +Statements, ?Name, ?Kind
          ]).

/** <module> A language as users of the library state it, checked and rewritten to the core */

:- use_module(library(apply), [convlist/3, maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module('../protocol/given', [given_text/2]).
:- use_module(reading).
:- autoload(library(readutil), [read_file_to_string/3]).

%!  stated_setting(+Statements, -Setting) is det.
%
%   Statements are what version_space/2 takes. Setting is `setting(Statements, Language, Reading,
%   Tolerance)`: the language as hypotheses/language.pl prepares it, how its instances are read
%   (reading.pl), and `tolerance(MayMiss, MayCover)`.

stated_setting(Statements, setting(Statements, Language, Reading, Tolerance)) :-
    (   is_list(Statements),
        ground(Statements),
        memberchk(_=_, Statements)
    ->  partition(is_about_columns, Statements, Stated, Limits),
        maplist(checked_statement, Stated, Checked),
        convlist(core_attribute, Checked, Attributes),
        maplist(arg(1), Attributes, Names),
        distinct_names(Names),
        partition(subsumes_term(tolerate(_, _)), Limits, Tolerated, Bias),
        tolerance(Tolerated, Tolerance),
        maplist(checked_bias(Names), Bias),
        prepared_language(language(Attributes, Bias), Language),
        stated_reading(Checked, Language, Reading)
    ;   ( atom(Statements) ; string(Statements) )
    ->  refuse("A language is a list, not ~q. To read one from a file, call \c
                load_language(File, Language).", [Statements])
    ;   refuse("A language is a ground list of Name=Kind, such as [sky=nominal, size=real]; \c
                ~W is not. Quote names that begin with a capital.",
               [Statements, [quoted(true), max_depth(12)]])
    ).

%!  stated_attribute(+Statements, ?Name, ?Kind) is nondet.

stated_attribute(Statements, Name, Kind) :-
    ( var(Name) -> member(Name=Stated, Statements) ; memberchk(Name=Stated, Statements) ),
    core_attribute(Name=Stated, _=Kind).

is_about_columns(_=_).
is_about_columns(column(_, _)).
is_about_columns(header(_, _)).
is_about_columns(style(_, _)).

checked_statement(Statement, Checked) :-
    (   Statement = (Name=derived(Stated, Expression))
    ->  attribute(Name=Stated, _=Kind),
        Checked = (Name=derived(Kind, Expression))
    ;   Statement = column(Name, Stated)
    ->  attribute(Name=Stated, _=Kind),
        Checked = column(Name, Kind)
    ;   Statement = (_=_)
    ->  attribute(Statement, Checked)
    ;   Checked = Statement
    ).

core_attribute(Name=Stated, Name=Kind) :-
    ( Stated = derived(Found, _) -> Kind = Found ; Kind = Stated ).

tolerance(Stated, tolerance(MayMiss, MayCover)) :-
    (   Stated == []
    ->  MayMiss = 0, MayCover = 0
    ;   Stated = [tolerate(MayMiss, MayCover)],
        maplist(integer, [MayMiss, MayCover]),
        min(MayMiss, MayCover) >= 0
    ->  true
    ;   refuse("A language may state tolerate(Positives, Negatives) once, with two whole numbers \c
                of 0 or more. Found ~q.", [Stated])
    ).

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
                ipv4, ipv6, time, grammar(Rules), custom(File) or \c
                clause(Target, Relations, Literals, Files).",
               [Name=Stated, [quoted(true), max_depth(12)]])
    ).

kind(Kind, Kind) :-
    memberchk(Kind,
              [ nominal, boolean, integer, real, date, timestamp, subset, tags, prefix, suffix,
                contains, ipv4, ipv6, time
              ]).
kind(Stated, Kind) :-
    compound(Stated),
    compound_name_arguments(Stated, Name, [[First|Rest]]),
    memberchk(Name, [nominal, ordinal, subset, tags]),
    maplist(value, [First|Rest], Values),
    distinct_names(Values),
    Kind =.. [Name, Values].
kind(integer(Low, High), integer(Low, High)) :-
    maplist(integer, [Low, High]),
    Low =< High.
kind(taxonomy(Nodes), taxonomy(Links)) :-
    (   Nodes = [_-Parent|_],
        atom(Parent)
    ->  maplist(link, Nodes, Links)
    ;   links(?, Nodes, Links)
    ).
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
% These are the forms in which an exported language states its kinds, with the text of its files.
kind(comparison(Left, Right, Signs), comparison(Left, Right, Signs)).
kind(custom(Name, source(File, Text)), custom(Name, source(File, Text))).
kind(Kind, Kind) :-
    Kind = clause(target(_, _), _, Bias, _),
    is_list(Bias).

link(Node-Parent, Node-Parent) :-
    maplist(atom, [Node, Parent]).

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
    ->  read_file_to_string(Path, Text, [encoding(utf8)])
    ;   refuse("Cannot read the file ~q. Check the path.", [File])
    ).

distinct_names(Names) :-
    msort(Names, Sorted),
    (   append(_, [Name, Name|_], Sorted)
    ->  refuse("The language names ~q twice. Remove one.", [Name])
    ;   true
    ).

checked_bias(Names, Statement) :-
    (   member(Statement-Least, [at_most(Count)-0, rules(Count)-1]),
        integer(Count),
        Count >= Least
    ->  true
    ;   Statement = either(Alternatives),
        is_list(Alternatives),
        maplist(is_list, Alternatives)
    ->  append(Alternatives, Used),
        forall(( member(Name, Used), \+ memberchk(Name, Names) ), unknown_name(Name, Names)),
        distinct_names(Used)
    ;   refuse("~q is no statement of a language. These are: Name=Kind, column(Name, Kind), \c
                at_most(Count), either(ListsOfNames), rules(Count) and \c
                tolerate(Positives, Negatives).",
               [Statement])
    ).
