:- module(vs_query,
          [ solution/6                  % +Type, +Model, +Text, +Style, +Most, -Bindings
          ]).

/** <module> Running a user's goal inside Python

The goal runs in an engine and in a module of its own. What it prints goes to
standard error, and it cannot halt the process.
*/

:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module(library(lists), [member/2, same_length/2]).
:- use_module(library(modules), [in_temporary_module/3]).
:- use_module(library(prolog_wrap), [wrap_predicate/4]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../errors').
:- use_module('../hypotheses/language', [language_kind/3]).
:- use_module('../hypotheses/wellformed').
:- use_module('../model').
:- use_module('../protocol/kind', [kind_shown/3]).
:- use_module('../vetted/nesting', [check_depth/2]).
:- use_module(printing, []).
:- autoload(decisions, [rules_decision/4, rules_default/2]).
:- autoload('../programs/target', [define_target/3]).

:- initialization(forall(member(Head, [halt(_), abort]), guarded(Head))).

guarded(Head) :-
    wrap_predicate(system:Head, vs_query, Wrapped, vs_query:unless_querying(Head, Wrapped)).

:- public unless_querying/2, answer/6, current_model/1.

unless_querying(Head, Wrapped) :-
    (   nb_current(vs_query, model(_))
    ->  functor(Head, Name, _),
        refuse("A query cannot ~w: it ends when its solutions do.", [Name])
    ;   Wrapped
    ).

%!  solution(+Type, +Model, +Text, +Style, +Most, -Bindings) is nondet.
%
%   Bindings has `[Name, Value]` for each variable that a solution of the goal in
%   Text binds, but for those whose names begin with `_`. Type is that of Model, as
%   for model_predicates/1. Style is `text` or `data`, and Most
%   limits the solutions or is `infinite`.

solution(Type, Model, Text, Style, Most, Bindings) :-
    offered_module(Type, Offered),
    b_setval(vs_query, model(Model)),
    current_output(Output),
    set_stream(user_error, alias(user_output)),
    Answer = vs_query:answer(Module, Offered, Model, Text, Style, Bindings),
    % SWI-Prolog 9.0 miscounts the uses of a stream if an engine ends with another output than it
    % began with, and later aborts.
    setup_call_cleanup(set_output(user_error),
                       in_temporary_module(Module,
                                           add_import_module(Module, Offered, start),
                                           vs_query:limit(Most, Answer)),
                       set_output(Output)).

% A goal sees only the model's predicates and, for a space, those of the library.
offered_module(Type, Offered) :-
    atom_concat(vs_offered_, Type, Offered),
    (   module_property(Offered, exports([_|_]))
    ->  true
    ;   sig_atomic(define_offered(Type, Offered))
    ).

define_offered(Type, Offered) :-
    define_goals(Offered, Type, current_model),
    (   Type == space
    ->  module_property(versionspace, file(Library)),
        use_module(Offered:Library)
    ;   true
    ).

current_model(Model) :-
    b_getval(vs_query, model(Model)).

answer(Module, Offered, Model, Text, Style, Bindings) :-
    arg(1, Model, setting(_, Language, Reading, _)),
    (   Model = decisions(_, _),
        language_kind(Language, 0, kind(vs_clause, _)),
        rules_default(Model, neg)
    ->  findall(Rule-Label, rules_decision(Model, _, Rule, Label), Rules),
        define_target(Module, Language, Rules)
    ;   true
    ),
    catch(( goal_of(Text, Goal, Variables),
            hypothesis_names(Goal, Variables, Names),
            call(Module:Goal)
          ),
          Ball,
          mistake(Ball, Offered)),
    convlist(binding(Style, Reading, Names), Variables, Bindings).

goal_of(Text, Goal, Variables) :-
    check_depth('The goal', Text),
    atom_concat(Text, '\n.', Ended),
    (   catch(read_all(Text, Terms), error(syntax_error(_), _), fail)
    ->  true
    ;   catch(read_all(Ended, Terms), error(syntax_error(What), Where), misread(Text, What, Where))
    ),
    (   Terms = [Term-Variables]
    ->  check_depth('The goal', Term),
        ( nonvar(Term), Term = (?- Inner) -> Goal = Inner ; Goal = Term )
    ;   refuse("Give one goal, such as g(H). Join several with commas.", [])
    ).

read_all(Text, Terms) :-
    setup_call_cleanup(open_string(Text, Stream), read_terms(Stream, Terms), close(Stream)).

read_terms(Stream, Terms) :-
    read_term(Stream, Term, [variable_names(Variables), module(vs_query)]),
    (   Term == end_of_file
    ->  Terms = []
    ;   Terms = [Term-Variables|Rest],
        read_terms(Stream, Rest)
    ).

misread(Text, What, Where) :-
    message_text(error(syntax_error(What), _), Message),
    atom_length(Text, Length),
    ( Where = stream(_, _, _, Offset) -> Place is min(Offset, Length) ; Place = Length ),
    sub_atom(Text, 0, Place, _, Before),
    sub_atom(Text, Place, _, 0, After),
    refuse("Prolog cannot read the goal. ~w:~n  ~w <here> ~w", [Message, Before, After]).

mistake(Ball, _) :-
    ( Ball == interrupted ; Ball = error(Error, _), nonvar(Error), is_passed_on(Error) ),
    !,
    throw(Ball).
mistake(error(existence_error(procedure, Qualified), _), Offered) :-
    !,
    strip_module(Qualified, _, Indicator),
    module_property(Offered, exports(Exports)),
    findall(Text, ( member(Export, Exports), format(atom(Text), '~w', [Export]) ), Found),
    sort(Found, Texts),
    atomic_list_concat(Texts, ', ', Listed),
    refuse("The goal calls ~q, which is unknown. Besides Prolog's own, this model has ~w.",
           [Indicator, Listed]).
mistake(Ball, _) :-
    message_text(Ball, Message),
    refuse("The goal raised an exception. ~w", [Message]).

is_passed_on(versionspace(_)).
is_passed_on(resource_error(_)).

message_text(Ball, Text) :-
    phrase(prolog:translate_message(Ball), Lines),
    with_output_to(string(Printed), print_message_lines(current_output, '', Lines)),
    normalize_space(atom(Text), Printed).

% Only its place in the goal tells that `[]` or `nothing` is a hypothesis.
hypothesis_names(Goal, Variables, Names) :-
    findall(Name,
            ( hypothesis_argument(Goal, Argument), member(Name=Variable, Variables),
              Variable == Argument
            ),
            Names).

hypothesis_argument(Goal, Argument) :-
    compound(Goal),
    (   member(Head, [ s(Argument), g(Argument), hypothesis(Argument), covers(Argument, _),
                       more_general(Argument, _), more_general(_, Argument),
                       decision(_, Argument, _), generalize(Argument, _, _),
                       generalize(_, _, Argument), specialize(Argument, _, _),
                       specialize(_, _, Argument)
                     ]),
        ( Goal = Head ; in_library(Head, Goal) )
    ;   arg(_, Goal, Part),
        hypothesis_argument(Part, Argument)
    ).

in_library(Head, Goal) :-
    Head =.. [Name|Arguments],
    atom_concat(space_, Name, Long),
    Call =.. [Long, _|Arguments],
    Goal = Call.

binding(Style, Reading, Hypotheses, Name=Term, [Name, Value]) :-
    nonvar(Term),
    \+ sub_atom(Name, 0, _, _, '_'),
    (   ( Style == text ; cyclic_term(Term) )
    ->  term_text(Term, Value)
    ;   memberchk(Name, Hypotheses),
        memberchk(Term-Data, [[]-object([]), nothing-null([])])
    ->  Value = Data
    ;   data(Reading, Term, Value)
    ).

% A list of attributes is `object(Pairs)`, in which a constraint is `form(Form)`.
data(Reading, Term, Data) :-
    (   ( atom(Term) ; string(Term) ; integer(Term) ; float(Term), abs(Term) < inf )
    ->  Data = Term
    ;   is_list(Term)
    ->  (   Term = [_|_],
            ground(Term),
            maplist(entry(Reading), Term, Entries),
            sort(1, @<, Term, Distinct),
            same_length(Term, Distinct)
        ->  Data = object(Entries)
        ;   maplist(data(Reading), Term, Data)
        )
    ;   subsumes_term(rules([_|_]), Term),
        Term = rules(Rules),
        is_list(Rules)
    ->  maplist(rule_data(Reading), Rules, Data)
    ;   term_text(Term, Data)
    ).

rule_data(Reading, Rule, Data) :-
    ( Rule == [] -> Data = object([]) ; data(Reading, Rule, Data) ).

entry(Reading, Name=Term, [Name, Data]) :-
    atom(Name),
    (   ( compound(Term) ; Term == true ; Term == false ),
        Reading = reading(_, _, names(_, Attributes), _),
        get_dict(Name, Attributes, _-Kind),
        is_constraint(Kind, Term)
    ->  kind_shown(Kind, Term, Form),
        Data = form(Form)
    ;   data(Reading, Term, Data)
    ).

term_text(Term, Text) :-
    copy_term(Term, Copy, _),
    ( cyclic_term(Copy) -> true ; numbervars(Copy, 0, _, [singletons(true)]) ),
    Options = [quoted(true), spacing(next_argument), numbervars(true), cycles(true)],
    format(atom(Text), '~W', [Copy, [portray_goal(vs_printing:portray_space)|Options]]).
