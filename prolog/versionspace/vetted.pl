:- module(vs_vetted,
          [ vetted_module/2,            % +Sources, -Module
            vetted_solutions/4,         % +Module, +Template, +Goal, -List
            vetted_solutions/5,         % +Module, +Template, +Goal, -List, +Rounds
            vetted_defines/2,           % +Module, ?Name/Arity
            has_facts_only/2,           % +Module, +Name/Arity
            vetted_place/3              % +Module, +Name/Arity, -Place
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(vetted/budget, [limit/2, within_budget/4]).
:- use_module(vetted/goals, [vet_body/6]).
:- use_module(vetted/nesting, [shallow_term/2]).
:- use_module(vetted/reader, [read_sources/2]).
:- use_module(vetted/refusal, [refuse/3, place_text/2, fault_text/2]).

/** <module> Users' clauses, vetted and bounded

Custom kinds and background knowledge are Prolog files from anywhere. They are
read as data, may call only each other and pure predicates, and run within a
budget. Every refusal is error(versionspace(Message), refused), where Message
gives the file, the line and a remedy.
*/

:- dynamic
    installed/2,                        % Module, Files
    defined/4.                          % Name, Arity, Module, File:Line

%!  vetted_module(+Sources:list, -Module:atom) is det.
%
%   Module holds the clauses of Sources, a list of source(FileName, Text).
%   It is named after them, so the same sources are loaded once. A refusal
%   leaves nothing behind.

vetted_module(Sources, Module) :-
    findall(File-Text,
            ( member(source(File0, Text0), Sources),
              atom_string(File, File0),
              text_to_string(Text0, Text)
            ),
            Texts),
    variant_sha1(Texts, Hash),
    atom_concat(vs_user_, Hash, Module),
    with_mutex(vs_vetted, ensure_installed(Module, Texts)).

ensure_installed(Module, _) :-
    installed(Module, _),
    !.
ensure_installed(Module, Texts) :-
    read_sources(Texts, Items),
    findall(Defined-Place, ( member(item(Defined, Place, _), Items), Defined \== none ), Places0),
    sort(1, @<, Places0, Places),
    trie_new(Own),
    forall(member(Indicator-_, Places), trie_insert(Own, Indicator)),
    vet_items(Items, scope(Module, Own), Clauses, Imports0),
    sort(Imports0, Imports),
    findall(File, member(File-_, Texts), Files),
    sig_atomic(install(Module, Files, Places, Imports, Items, Clauses)).

vet_items([], _, [], []).
vet_items([item(Indicator, Place, Content)|Items], Scope, Clauses, Imports) :-
    (   Content = fact(Fact)
    ->  Clauses = [Fact|MoreClauses],
        Imports = MoreImports
    ;   Content = rule(Head, Body)
    ->  vet_body(Body, Scope, in(Indicator, Place), Safe, Imports, MoreImports),
        Clauses = [(Head :- Safe)|MoreClauses]
    ;   Clauses = MoreClauses,
        Imports = MoreImports
    ),
    vet_items(Items, Scope, MoreClauses, MoreImports).

install(Module, Files, Places, Imports, Items, Clauses) :-
    set_module(Module:base(system)),
    forall(member(Name/Arity-Place, Places),
           ( dynamic(Module:Name/Arity),
             assertz(defined(Name, Arity, Module, Place))
           )),
    forall(member(Library-Indicator, Imports),
           use_module(Module:library(Library), [Indicator])),
    forall(member(item(Indicator, _, tabled), Items), table(Module:Indicator)),
    forall(member(Clause, Clauses), assertz(Module:Clause)),
    assertz(installed(Module, Files)).

%!  vetted_defines(+Module, ?Indicator) is nondet.
%
%   The sources of Module define or declare the predicate Name/Arity.

vetted_defines(Module, Name/Arity) :-
    (   ground(Name/Arity)
    ->  once(defined(Name, Arity, Module, _))
    ;   defined(Name, Arity, Module, _)
    ).

%!  has_facts_only(+Module, +Indicator) is semidet.
%
%   The sources of Module define the predicate Name/Arity by ground facts alone.

has_facts_only(Module, Name/Arity) :-
    vetted_defines(Module, Name/Arity),
    functor(Head, Name, Arity),
    \+ ( clause(Module:Head, Body), \+ ( Body == true, ground(Head) ) ).

%!  vetted_place(+Module, +Indicator, -Place:atom) is semidet.
%
%   Place is 'File:Line', where the predicate Name/Arity first appears.

vetted_place(Module, Name/Arity, Text) :-
    once(defined(Name, Arity, Module, Place)),
    place_text(Place, Text).

%!  vetted_solutions(+Module, +Template, +Goal, -List) is det.
%!  vetted_solutions(+Module, +Template, +Goal, -List, +Rounds) is det.
%
%   As findall/3 in Module, but a loop or an error becomes a refusal that names
%   the user's predicate. Goal itself is trusted. Rounds scales the budget: one
%   round is a second or two of work.

vetted_solutions(Module, Template, Goal, List) :-
    vetted_solutions(Module, Template, Goal, List, 1).

vetted_solutions(Module, Template, Goal, List, Rounds) :-
    within_budget(findall(Template, Module:Goal, Found), Module, Rounds, Outcome),
    (   Outcome = fault(Fault, Where)
    ->  blame(Where, Module, Goal, Fault)
    ;   limit(value_depth, Depth),
        shallow_term(Found, Depth)
    ->  List = Found
    ;   blame(unknown, Module, Goal, oversized(term))
    ).

blame(Where, Module, Goal, Fault) :-
    fault_text(Fault, Text),
    (   culprit(Where, Module, Goal, Indicator, Place)
    ->  refuse(Place, '~q ~w', [Indicator, Text])
    ;   installed(Module, Files),
        atomic_list_concat(Files, ', ', Place),
        refuse(Place, 'a predicate ~w', [Text])
    ).

% The clause that raised the error, or else the likeliest predicate among those that were running
% or that Goal calls: a recursive one before another rule, and a rule before a fact.
culprit(in(Indicator, Place), _, _, Indicator, Place).
culprit(running(Indicators), Module, _, Name/Arity, Place) :-
    member(Suspect, [recursive, rule]),
    member(Name/Arity, Indicators),
    functor(Head, Name, Arity),
    clause(Module:Head, Body),
    suspect(Suspect, Name/Arity, Body),
    defined(Name, Arity, Module, Place).
culprit(_, Module, Goal, Name/Arity, Place) :-
    member(Suspect, [recursive, rule, any]),
    part(Goal, Part),
    functor(Part, Name, Arity, _),
    defined(Name, Arity, Module, Place),
    functor(Head, Name, Arity),
    ( Suspect == any ; clause(Module:Head, Body), suspect(Suspect, Name/Arity, Body) ).

suspect(recursive, Name/Arity, Body) :-
    part(Body, Part),
    functor(Part, Name, Arity, _).
suspect(rule, _, Body) :-
    Body \== true.

part(Goal, Goal) :-
    callable(Goal).
part(Goal, Part) :-
    compound(Goal),
    arg(_, Goal, Argument),
    part(Argument, Part).
