:- module(vs_vetted_goals,
          [ vet_body/6                  % +Body, +Scope, +Where, -Safe, -Imports, ?Rest
          ]).
:- use_module(library(lists), [append/3, same_length/2]).
:- use_module('../accelerators/arithmetic', [harmless_when/2]).
:- use_module(allowed, [allowed/2, goal_arguments/2]).
:- use_module(guards, []).
:- use_module(refusal, [refuse/3, refuse_hyphen/2]).

/** <module> Vetting the bodies of users' clauses

Every goal must be known when the file is read, so nothing that a clause builds
or is given at run time is ever called.
*/

%!  vet_body(+Body, +Scope, +Where, -Safe, -Imports, ?Rest) is det.
%
%   Safe is Body with guards round its built-ins, or else Body is refused.
%   Scope is scope(Module, Own), with the user's predicates in the trie Own.
%   Where is in(Indicator, Place), the clause. The difference list Imports
%   holds Library-Indicator for each library predicate that Safe needs.

vet_body(Body, scope(Module, Own), Where, Safe, Imports, Rest) :-
    closure(0, Body, context(Module, Own, Where), Safe, Imports, Rest).

%   closure(+Extra, +Closure, +Context, -Safe)//
%
%   Closure is called with Extra more arguments. It is vetted as the goal that
%   it makes with fresh variables, which no vetted meta-call accepts as goals.

closure(^, Goal, Context, Safe) -->
    !,
    (   { nonvar(Goal), Goal = Variables^Inner }
    ->  { Safe = Variables^SafeInner },
        closure(^, Inner, Context, SafeInner)
    ;   closure(0, Goal, Context, Safe)
    ).
closure(Extra, Closure, Context, Safe) -->
    { parts(Closure, Context, Name, Given),
      length(Added, Extra),
      append(Given, Added, Arguments),
      length(Arguments, Arity),
      Context = context(_, Own, _)
    },
    (   { trie_lookup(Own, Name/Arity, _) }
    ->  { Safe = Closure }
    ;   { Extra == 0, synonym(Closure, Plain) }
    ->  closure(0, Plain, Context, Safe)
    ;   { allowed(Name/Arity, Source) }
    ->  import(Source, Name/Arity),
        { called_arguments(Name/Arity, Arguments, Context, Called) },
        arguments(Arguments, 1, Called, Context, SafeArguments),
        { same_length(Given, SafeGiven),
          append(SafeGiven, _, SafeArguments),
          protect(Source, Name, SafeGiven, Extra, Context, Safe)
        }
    ;   { refuse_call(Closure, Name/Arity, Context) }
    ).

parts(Closure, Context, Name, Arguments) :-
    (   var(Closure)
    ->  refuse_in(Context, 'calls a goal that is only known when it runs. Name the goal.', [])
    ;   atom(Closure)
    ->  Name = Closure,
        Arguments = []
    ;   compound(Closure),
        compound_name_arguments(Closure, Name, Arguments),
        atom(Name),
        Arguments \== []
    ->  true
    ;   refuse_in(Context, 'has ~q where a goal belongs. Correct it.', [Closure])
    ).

synonym('|'(Either, Or), (Either ; Or)).
synonym(sumlist(List, Sum), sum_list(List, Sum)).
synonym(concat_atom(List, Atom), atomic_list_concat(List, Atom)).
synonym(concat_atom(List, Between, Atom), atomic_list_concat(List, Between, Atom)).
synonym(phrase(Rule, List), phrase(Rule, List, [])).
synonym(phrase(Rule, List, Rest), call(Rule, List, Rest)).

import(library(Library), Indicator) -->
    !,
    [Library-Indicator].
import(_, _) -->
    [].

called_arguments((>>)/Arity, [Parameters|_], Context, [2-Extra]) :-
    !,
    (   (   subsumes_term(_/_, Parameters)
        ->  Parameters = _/List
        ;   List = Parameters
        ),
        is_list(List)
    ->  length(List, Count),
        Extra is max(0, Arity-2-Count)
    ;   refuse_in(Context, 'has a lambda without a list of parameters. Write [X]>>Goal.', [])
    ).
called_arguments(Indicator, _, _, Called) :-
    goal_arguments(Indicator, Called).

arguments([], _, _, _, []) -->
    [].
arguments([Argument|Arguments], Position, Called, Context, [Safe|Safes]) -->
    (   { memberchk(Position-Extra, Called) }
    ->  closure(Extra, Argument, Context, Safe)
    ;   { Safe = Argument }
    ),
    { Next is Position+1 },
    arguments(Arguments, Next, Called, Context, Safes).

% Safe calls the built-in so that an error names the clause, and a guard sees its arguments.
% No variable is added to the clause, as that would change what bagof/3 finds.
protect(Source, Name, Arguments, Extra, context(Module, _, Where), Safe) :-
    Goal =.. [Name|Arguments],
    (   Source == inline
    ->  Safe = Goal
    ;   Source == guarded,
        Extra > 0
    ->  Safe = vs_vetted_guards:guarded_closure(Goal)
    ;   Extra > 0
    ->  Safe = Goal
    ;   Goal = catch(Try, Catcher, Recovery)
    ->  Safe = vs_vetted_guards:catch_errors(Module:Try, Catcher, Module:Recovery)
    ;   Source == guarded
    ->  Guarded = vs_vetted_guards:placed(guarded(Goal), Where),
        ( harmless_when(Goal, Test) -> Safe = (Test -> Goal ; Guarded) ; Safe = Guarded )
    ;   Safe = vs_vetted_guards:placed(Module:Goal, Where)
    ).

refuse_call(Closure, Name/Arity, Context) :-
    Context = context(_, Own, in(_, Place)),
    refuse_hyphen(Place, Closure),
    (   Name == (:)
    ->  refuse_in(Context, 'calls a goal in another module. Leave out the module.', [])
    ;   trie_gen(Own, Name/Other)
    ->  refuse_in(Context, 'calls ~q, but only ~q is defined. Check the arguments.',
                  [Name/Arity, Name/Other])
    ;   (   current_predicate(system:Name/Arity)
        ;   '$find_library'(user, Name, Arity, _, _)
        )
    ->  refuse_in(Context, 'calls ~q, which is not allowed. Use only your own predicates and \c
                            pure built-ins: no input, output or change of state.', [Name/Arity])
    ;   refuse_in(Context, 'calls ~q, which is not defined. \c
                            Check the spelling, define it, or declare it with ":- dynamic ~q."',
                  [Name/Arity, Name/Arity])
    ).

refuse_in(context(_, _, in(Indicator, Place)), Format, Arguments) :-
    format(string(Text), Format, Arguments),
    refuse(Place, '~q ~w', [Indicator, Text]).
