:- module(vs_model,
          [ model_predicates/1,         % :Type
            define_goals/3              % +Module, +Type, :Getter
          ]).

/** <module> An exported model: its facts, and the predicates that answer for them

`versionspace export MODEL --to prolog --short` writes a module like this one:

```
:- module(sport, []).
:- use_module(library(versionspace/model)).
:- model_predicates(space).

model_language([sky=nominal, wind=nominal]).
model_example(1, pos, [sky=sunny, wind=weak]).
```

library/space_goals.pl and library/decision_goals.pl describe the facts, and list the predicates.
*/

:- meta_predicate
    model_predicates(:),
    define_goals(+, +, 1).

%!  model_predicates(:Type) is det.
%
%   The calling module defines and exports the predicates of a model of this Type, which is `space`
%   or `decision`. The model is built from the module's facts when a thread first asks about it.

model_predicates(Module:Type) :-
    dynamic(Module:[model_example/3, model_summary/3, model_rule/2, model_probabilities/2]),
    nb_delete(Module),
    goals_module(Type, Goals),
    define_goals(Module, Type, built_model(Goals, Module)).

:- public built_model/3.

built_model(Goals, Module, Model) :-
    (   nb_current(Module, built(Found))
    ->  true
    ;   once(Goals:stated_model(Module, Built)),
        nb_setval(Module, built(Built)),
        nb_getval(Module, built(Found))
    ),
    Model = Found.

%!  define_goals(+Module, +Type, :Getter) is det.
%
%   Module defines and exports the predicates of Type, for the model that call(Getter, Model) gives.

define_goals(Module, Type, Getter) :-
    goals_module(Type, Goals),
    forall(Goals:goal(Head, Model, Body),
           ( functor(Head, Name, Arity),
             functor(Any, Name, Arity),
             dynamic(Module:Name/Arity),
             retractall(Module:Any),
             assertz(Module:(Head :- call(Getter, Model), Goals:Body)),
             compile_predicates([Module:Name/Arity]),
             Module:export(Name/Arity)
           )).

% A self-contained export has the module already.
goals_module(Type, Goals) :-
    atomic_list_concat([vs_, Type, '_goals'], Goals),
    (   current_predicate(Goals:goal/3)
    ->  true
    ;   module_property(vs_model, file(Here)),
        atomic_list_concat(['library/', Type, '_goals'], Relative),
        absolute_file_name(Relative, File, [relative_to(Here), file_type(prolog), access(read)]),
        use_module(File, [])
    ).
