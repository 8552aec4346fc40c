:- module(vs_model,
          [ model_predicates/1,         % :Type
            define_goals/3              % +Module, +Type, :Getter
          ]).

/** <module> The goals of a model, in a query or an export

A model of the type `space` has a goal for each predicate of library(versionspace) that begins with
`space_`: so `g(H)` calls `space_g(Model, H)`. Any other model is of the type `decision`, and has
those of library/decisions.pl that begin with `rules_`.

`versionspace export MODEL --to prolog --short` writes a module like this one:

```
:- module(sport, []).
:- use_module(library(versionspace/model)).
:- model_predicates(space).

model_language([sky=nominal, wind=nominal]).
model_example(1, pos, [sky=sunny, wind=weak]).
```
*/

:- use_module(library(lists), [member/2]).
:- autoload('../versionspace', [version_space/2]).
:- autoload('library/decisions', [stated_decisions/2]).
:- autoload('library/spaces', [stated_space/2]).

:- meta_predicate
    model_predicates(:),
    define_goals(+, +, 1).

%!  model_predicates(:Type) is det.
%
%   The calling module defines and exports the goals of a model of this Type. The model is built
%   from the module's facts when a thread first asks about it.

model_predicates(Module:Type) :-
    nb_delete(Module),
    define_goals(Module, Type, stated_model(Type, Module)).

:- public stated_model/3.

stated_model(Type, Module, Model) :-
    (   nb_current(Module, built(Found))
    ->  true
    ;   findall(Fact, model_fact(Module, Fact), Facts),
        ( Type == space -> stated_space(Facts, Built) ; stated_decisions(Facts, Built) ),
        nb_setval(Module, built(Built)),
        nb_getval(Module, built(Found))
    ),
    Model = Found.

model_fact(Module, Fact) :-
    member(Fact, [ model_language(_), model_example(_, _, _), model_summary(_, _, _),
                   model_rule(_, _), model_default(_), model_probabilities(_, _)
                 ]),
    current_predicate(_, Module:Fact),
    call(Module:Fact).

%!  define_goals(+Module, +Type, :Getter) is det.
%
%   Module defines and exports the goals of Type, for the model that call(Getter, Model) gives.

define_goals(Module, Type, Getter) :-
    forall(goal(Type, Head, Model, Body),
           ( functor(Head, Name, Arity),
             functor(Any, Name, Arity),
             dynamic(Module:Name/Arity),
             retractall(Module:Any),
             assertz(Module:(Head :- call(Getter, Model), Body)),
             compile_predicates([Module:Name/Arity]),
             Module:export(Name/Arity)
           )).

goal(space, space(Space), Model, Space = Model).
goal(Type, Head, Model, Source:Body) :-
    memberchk(Type-Prefix-Known, [ space-space_-version_space(_, _),
                                   decision-rules_-stated_decisions(_, _)
                                 ]),
    once(predicate_property(Known, defined)),       % This loads the module that defines it.
    predicate_property(Known, imported_from(Source)),
    module_property(Source, exports(Exports)),
    member(Long/Arity, Exports),
    atom_concat(Prefix, Name, Long),
    functor(Body, Long, Arity),
    Body =.. [_, Model|Arguments],
    Head =.. [Name|Arguments].
