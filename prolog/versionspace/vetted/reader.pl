:- module(vs_vetted_reader,
          [ read_sources/2              % +Texts, -Items
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(budget, [limit/2]).
:- use_module(nesting, [shallow_term/2, shallow_text/2]).
:- use_module(refusal, [refuse/3, refuse_hyphen/2]).

/** <module> Reading users' files as data

Nothing is consulted: no directive runs and no expansion hook is called.
*/

% Aleph's modes, and library(clpfd).
:- op(200, fy, #).
:- op(450, xfx, ..).
:- op(700, xfx, [#>, #<, #>=, #=<, #=, #\=, in, ins]).
:- op(710, fy, #\).
:- op(720, yfx, #/\).
:- op(730, yfx, #\).
:- op(740, yfx, #\/).
:- op(750, xfy, #==>).
:- op(750, yfx, #<==).
:- op(760, yfx, #<==>).

%!  read_sources(+Texts:list(pair), -Items:list) is det.
%
%   Items are the contents of the pairs File-Text, in order. Each is
%   item(Name/Arity, File:Line, Content), where Content is fact(Fact),
%   rule(Head, Body), `declared` or `tabled`. Bodies are not yet vetted. A mode or
%   setting of Aleph is item(none, File:Line, aleph(Directive)).

read_sources([], []).
read_sources([File-Text|Texts], Items) :-
    limit(clause_depth, Depth),
    setup_call_cleanup(
        open_source(Text, Raw),
        check_nesting(Raw, File, Depth),
        close(Raw)),
    setup_call_cleanup(
        open_source(Text, In),
        catch(read_items(In, File, Items, Rest),
              error(Error, Context),
              unreadable(Error, Context, In, File)),
        close(In)),
    read_sources(Texts, Rest).

% Like consult/1, skip a first line that begins with #.
open_source(Text, In) :-
    open_string(Text, In),
    ( peek_char(In, #) -> skip(In, 0'\n) ; true ).

% '$raw_read'/2 finds the text of a clause without parsing it. Syntax errors are left for later.
check_nesting(In, File, Depth) :-
    (   catch('$raw_read'(In, Clause), error(syntax_error(_), _), fail)
    ->  (   shallow_clause(Clause, Depth)
        ->  true
        ;   line_count(In, Line),
            refuse(File:Line, 'this clause nests more than ~d deep. Split it up.', [Depth])
        ),
        (   at_end_of_stream(In)
        ->  true
        ;   check_nesting(In, File, Depth)
        )
    ;   true
    ).

shallow_clause(Clause, Depth) :-
    atom_length(Clause, Length),
    (   Length =< Depth
    ->  true
    ;   shallow_text(Clause, Depth),
        read_options(_, Options),
        (   catch(term_string(Term, Clause, Options), error(_, _), fail)
        ->  shallow_term(Term, Depth)
        ;   true
        )
    ).

% Asking for the quasi quotations keeps their parsers from running.
read_options(Quoted, [module(vs_vetted_reader), quasi_quotations(Quoted)]).

read_items(In, File, Items, Rest) :-
    read_options(Quoted, Options),
    read_term(In, Term, [term_position(Position)|Options]),
    arg(2, Position, Line),
    (   Term == end_of_file
    ->  Items = Rest
    ;   Quoted \== []
    ->  refuse(File:Line, 'quasi quotations are not allowed. Write a plain term.', [])
    ;   items(Term, File:Line, Items, More),
        read_items(In, File, More, Rest)
    ).

unreadable(versionspace(Message), Context, _, _) :-
    !,
    throw(error(versionspace(Message), Context)).
unreadable(syntax_error(What), stream(_, Line, _, _), _, File) :-
    !,
    functor(What, Name, _),
    atomic_list_concat(Words, '_', Name),
    atomic_list_concat(Words, ' ', Cause),
    refuse(File:Line,
           'syntax error (~w). End each clause with a full stop, close brackets and quotes, \c
            and quote names that hold spaces or begin with a capital.', [Cause]).
unreadable(Error, _, In, File) :-
    line_count(In, Line),
    (   Error = resource_error(_)
    ->  refuse(File:Line, 'this clause is too large or too deeply nested. Split it up.', [])
    ;   refuse(File:Line, 'this is not a well-formed clause. Write a fact or a rule.', [])
    ).

items(Term, Place, Items, Rest) :-
    (   var(Term)
    ->  indicator(Term, Place, _)
    ;   (   Term = (:- Directive)
        ;   Term = (?- Directive)
        )
    ->  directive(Directive, Place, Items, Rest)
    ;   Term = (_ --> _)
    ->  dcg_translate_rule(Term, Clause),
        items(Clause, Place, Items, Rest)
    ;   Term = (Head :- Body)
    ->  indicator(Head, Place, Indicator),
        Items = [item(Indicator, Place, rule(Head, Body))|Rest]
    ;   indicator(Term, Place, Indicator),
        Items = [item(Indicator, Place, fact(Term))|Rest]
    ).

		 /*******************************
		 *             HEADS            *
		 *******************************/

indicator(Head, Place, Name/Arity) :-
    (   callable(Head),
        functor(Head, Name, Arity),
        atom(Name)
    ->  refuse_hyphen(Place, Head),
        (   reserved(Name, Arity, Remedy)
        ->  refuse(Place, 'a clause cannot define ~q. ~w', [Name/Arity, Remedy])
        ;   true
        )
    ;   refuse(Place, 'a clause must begin with a name in lower case, as in parent(a, b).', [])
    ).

% What assertz/1 or the compiler would not treat as an ordinary predicate.
reserved(',', 2, 'End each fact with a full stop, not a comma.').
reserved(:, 2, 'Leave out the module.').
reserved(=>, 2, 'Write the rule with :- instead.').
reserved('[|]', 2, 'Write facts and rules, not a list.').
reserved(Name, Arity, 'Prolog has it built in: choose another name.') :-
    (   memberchk(Name/Arity,
                  [ (:-)/1, (:-)/2, (?-)/1, (-->)/2, (?=>)/2, (==>)/2, (*->)/2, '|'/2, (@)/2,
                    (^)/2, (/)/2, (//)/2, string/1, rational/1, call/_
                  ])
    ;   sub_atom(Name, 0, _, _, $)
    ;   current_predicate(system:Name/Arity),
        functor(Head, Name, Arity),
        predicate_property(system:Head, iso)
    ).

		 /*******************************
		 *          DIRECTIVES          *
		 *******************************/

directive(Directive, Place, Items, Rest) :-
    (   var(Directive)
    ->  refuse(Place, 'directives are not run. Remove this one.', [])
    ;   Directive = (First, Second)
    ->  directive(First, Place, Items, Middle),
        directive(Second, Place, Middle, Rest)
    ;   declaration(Directive, Predicates, Content)
    ->  declared(Predicates, Content, Place, Items, Rest)
    ;   aleph_directive(Directive, Place, Stated)
    ->  Items = [item(none, Place, aleph(Stated))|Rest]
    ;   ignored(Directive)
    ->  Items = Rest
    ;   functor(Directive, Name, Arity, _),
        once(directive_remedy(Name, Remedy)),
        refuse(Place, 'the directive ~q is not allowed. ~w', [Name/Arity, Remedy])
    ).

declaration(dynamic(Predicates), Predicates, declared).
declaration(table(Predicates), Predicates, tabled).

ignored(discontiguous(_)).
ignored(multifile(_)).
ignored(style_check(_)).
ignored(encoding(_)).
% Whatever is allowed of a library is there without asking.
ignored(use_module(library(_))).
ignored(use_module(library(_), _)).
ignored(ensure_loaded(library(_))).

% The files that a `.b` file consults are given beside it, by language/aleph.py.
aleph_directive(Directive, File:_, Stated) :-
    (   memberchk(Directive, [modeh(_, _), modeb(_, _), mode(_, _), determination(_, _), set(_, _)])
    ->  Stated = Directive
    ;   file_name_extension(_, b, File),
        ( Directive = consult(Given) -> true ; is_list(Directive), Given = Directive ),
        ( is_list(Given) -> Names = Given ; Names = [Given] ),
        maplist(atom, Names),
        Stated = consult(Names)
    ).

directive_remedy(module, 'Remove it: the file holds plain clauses.').
directive_remedy(Name, 'Give that file beside this one, or copy its clauses here.') :-
    memberchk(Name, ['[|]', consult, ensure_loaded, include, use_module]).
directive_remedy(_, 'Remove it: the file may hold only facts and rules.').

declared(Predicates, Content, Place, Items, Rest) :-
    (   Predicates == []
    ->  Items = Rest
    ;   nonvar(Predicates),
        (   Predicates = (First, Others)
        ;   Predicates = [First|Others]
        )
    ->  declared(First, Content, Place, Items, Middle),
        declared(Others, Content, Place, Middle, Rest)
    ;   declared_head(Predicates, Head)
    ->  indicator(Head, Place, Indicator),
        Items = [item(Indicator, Place, Content)|Rest]
    ;   refuse(Place, 'declare predicates as name/arity, as in path/2.', [])
    ).

declared_head(Predicate, Head) :-
    ground(Predicate),
    (   Predicate = Name/Count,
        Hidden = 0
    ;   Predicate = Name//Count,
        Hidden = 2
    ),
    atom(Name),
    integer(Count),
    between(0, 255, Count),
    Arity is Count+Hidden,
    functor(Head, Name, Arity).
