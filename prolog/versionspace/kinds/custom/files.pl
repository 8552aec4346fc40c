:- module(vs_user_files,
          [ defined_protocol/4,         % +Name, +Source, +Module, -Own
            warning/2,                  % +Kind, -Text
            listed_values/2,            % +Kind, -Values
            sample/2                    % +Kind, -Value
          ]).

/** <module> What the file of a user's kind defines, lacks and is about

Source is `source(File, Text)`, and Module holds its vetted clauses.
*/

:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, subtract/3]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../../errors').
:- use_module('../../vetted').

protocol([ most_specific/2, parent/2, covers/2, more_general/2, generalize/3, specialize/4,
           sample/1, propose_value/2, printed_as/2
         ]).

%!  defined_protocol(+Name, +Source, +Module, -Own) is det.
%
%   Own names the predicates of the protocol that the kind Name defines. Too few
%   are refused. Beside an order of the kind's own, `parent(_, _) :- fail` can only mean
%   that the parents are not given, so it counts as absent.

defined_protocol(Name, source(File, _), Module, Own) :-
    protocol(Protocol),
    include(vetted_defines(Module), Protocol, Defined),
    maplist(arg(1), Defined, Names),
    (   memberchk(more_general, Names),
        \+ ( clause(Module:parent(_, _), Body), \+ memberchk(Body, [fail, false]) )
    ->  subtract(Names, [parent], Own)
    ;   Own = Names
    ),
    (   lacking(Own, Head)
    ->  once(advice(Head, Module, Own, Advice)),
        refuse("~w:1: the kind ~w does not define ~w. ~w", [File, Name, Head, Advice])
    ;   true
    ).

lacking(Own, most_specific/2) :-
    \+ memberchk(most_specific, Own).
lacking(Own, parent/2) :-
    \+ memberchk(parent, Own),
    subtract([more_general, generalize], Own, [_|_]).

advice(Name/_, Module, _, Advice) :-
    vetted_defines(Module, Name/Arity),
    vetted_place(Module, Name/Arity, Place),
    format(string(Advice), "~w defines ~w instead. Give it two arguments.", [Place, Name/Arity]).
advice(parent/2, _, Own, Advice) :-
    subtract([more_general, generalize], Own, [Absent]),
    protocol(Protocol),
    memberchk(Absent/Arity, Protocol),
    format(string(Advice), "Define it, or else ~w too.", [Absent/Arity]).
advice(parent/2, _, _,
       "Write parent(Constraint, MoreGeneral), or parent(_, _) :- fail if no constraint has one.").
advice(most_specific/2, _, _, "Check the spelling, or write most_specific(Value, Constraint).").

%!  warning(+Kind, -Text) is nondet.
%
%   Text warns of a predicate that looks meant for the protocol, but is not of it.

warning(kind(_, custom(Module, Own, _)), Text) :-
    protocol(Protocol),
    member(Name/Arity, Protocol),
    \+ memberchk(Name, Own),
    vetted_defines(Module, Found),
    ( Found = Name/_ ; british(Name, Other), Found = Other/Arity ),
    vetted_place(Module, Found, Place),
    format(string(Text), "~w: ~w is not part of the protocol. Did you mean ~w?",
           [Place, Found, Name/Arity]).

british(generalize, generalise).
british(specialize, specialise).

%!  listed_values(+Kind, -Values) is det.
%
%   Values are all that the kind accepts, if its most_specific/2 lists them when it is asked with
%   no value, as a table of facts does. Otherwise Values is `[]`. A cut or memberchk/2 would list
%   too few, so the list must also hold every guess that the kind accepts.

listed_values(kind(_, custom(Module, _, source(_, Text))), Values) :-
    (   catch(all_listed(Module, Text, Listed), error(versionspace(_), _), fail)
    ->  Values = Listed
    ;   Values = []
    ).

all_listed(Module, Text, Values) :-
    Listing = call_with_inference_limit(Module:most_specific(Value, _), 100 000, Outcome),
    vetted_solutions(Module, Value-Outcome, vs_user_files:limit(10 001, Listing), Found),
    \+ length(Found, 10 001),
    forall(member(Each-End, Found), ( atom(Each), End \== inference_limit_exceeded )),
    pairs_keys(Found, Repeated),
    sort(Repeated, Values),
    Values \== [],
    \+ ( guessed_value(Text, Guess),
         \+ memberchk(Guess, Values),
         probed(Module, _, once(most_specific(Guess, _)))
       ).

%!  sample(+Kind, -Value) is nondet.
%
%   Value comes from the kind's sample/1, or else is a guess that the kind accepts.

sample(kind(_, custom(Module, Own, source(_, Text))), Value) :-
    (   memberchk(sample, Own)
    ->  vetted_solutions(Module, Term, vs_user_files:limit(1000, Module:sample(Term)), Terms),
        member(Term, Terms),
        format(atom(Value), '~w', [Term])
    ;   guessed_value(Text, Value),
        probed(Module, Specific, once(most_specific(Value, Specific))),
        ( memberchk(parent, Own) -> probed(Module, _, forall(parent(Specific, _), true)) ; true )
    ).

% An error only shows that a guess is not the sort of value meant.
probed(Module, Result, Goal) :-
    Recover = ( Error = resource_error(_), throw(error(Error, Context)) ),
    vetted_solutions(Module, Result, catch(Goal, error(Error, Context), Recover), [Result]).

% A text of a common shape, a constant of the clauses, or whatever else is quoted, as in
% a comment.
guessed_value(Source, Value) :-
    setup_call_cleanup(open_string(Source, In),
                       findall(Clause, limit(200, clause_read(In, Clause)), Clauses),
                       close(In)),
    (   member(Value, [ a, ab, abc, abd, ba, '0', '1', '2', '6', '12', '15', '120', '1.5',
                        'a.b', 'a.c', 'a/b', 'a/c', 'a-1', 'A1', 'a b'
                      ])
    ;   member(Clause, Clauses),
        sub_term(Constant, Clause),
        atomic(Constant),
        format(atom(Value), '~w', [Constant])
    ;   split_string(Source, "\n", "", Lines),
        member(Line, Lines),
        atomic_list_concat(Pieces, '\'', Line),
        nth0(Index, Pieces, Value),
        Index mod 2 =:= 1
    ),
    \+ memberchk(Value, ['', ?, !, '[]', fail, true]).

clause_read(In, Clause) :-
    read_term(In, First, [syntax_errors(quiet)]),
    First \== end_of_file,
    ( Clause = First ; clause_read(In, Clause) ).
