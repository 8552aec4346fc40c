:- module(vs_world,
          [ prepared_world/5,           % +Language, +Cells, +Formulas, +Model, -World
            current_world/1,            % -World
            world_attribute/2,          % +World, ?Name
            world_covers/4,             % +World, :Members, ?Hypothesis, ?Instance
            world_more_general/4,       % +World, :Members, ?General, ?Specific
            covered/3                   % +Language, +Hypothesis, +Values
          ]).

/** <module> What can be asked of the hypotheses of any model

A world is `world(Language, Reading, Model)`, with a reading as in instances.pl.
A ground hypothesis may be any of the language. One with unbound parts ranges over
those of the model, which `call(Members, Hypothesis)` gives.

The path of a tree may constrain an attribute several times, and may ask with
`Name=missing([])` that it has no value.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module(instances).
:- use_module(templates).

:- meta_predicate
    world_covers(+, 1, ?, ?),
    world_more_general(+, 1, ?, ?).

%!  prepared_world(+Language, +Cells, +Formulas, +Model, -World) is det.

prepared_world(Language, Cells, Formulas, Model, world(Language, Reading, Model)) :-
    prepared_reading(Language, Cells, Formulas, Reading).

%!  exported_world(-World) is det.
%
%   An exported model defines this.

:- multifile exported_world/1.

%!  current_world(-World) is det.
%
%   World is the one under query, or else the exported one, built once a thread.

current_world(World) :-
    (   nb_current(vs_world, Found),
        Found = world(_, _, _)
    ->  World = Found
    ;   once(exported_world(Built)),
        nb_setval(vs_world, Built),
        nb_getval(vs_world, World)
    ).

%!  world_attribute(+World, ?Name) is nondet.

world_attribute(world(Language, _, _), Name) :-
    language_fields(Language, Fields),
    ( var(Name) -> member(Name=_, Fields) ; memberchk(Name=_, Fields) ).

%!  world_covers(+World, :Members, ?Hypothesis, ?Instance) is nondet.

world_covers(world(Language, Reading, _), Members, Given, Instance) :-
    hypothesis_template(Language, Given, Template),
    (   ground(Instance)
    ->  once(instance_values(Reading, Instance, Values)),
        ranging(Template, Members, Hypothesis)
    ;   ranging(Template, Members, Hypothesis),
        Hypothesis \== nothing,
        instance_values(Reading, admits(Language, Hypothesis), Instance, Values)
    ),
    covered(Language, Hypothesis, Values).

admits(Language, Hypothesis, Name, Value) :-
    language_fields(Language, Fields),
    forall(( member(Name=Constraint, Hypothesis), memberchk(Name=Kind, Fields) ),
           meets(Kind, Constraint, Value)).

%!  covered(+Language, +Hypothesis, +Values) is semidet.

covered(Language, Hypothesis, Values) :-
    Hypothesis \== nothing,
    language_fields(Language, Fields),
    forall(member(Name=Constraint, Hypothesis),
           ( field_value(Fields, Values, Name, Kind, Value), meets(Kind, Constraint, Value) )).

field_value([Field|Fields], [First|Values], Name, Kind, Value) :-
    (   Field = (Name=Kind)
    ->  Value = First
    ;   field_value(Fields, Values, Name, Kind, Value)
    ).

meets(Kind, Constraint, Value) :-
    (   Constraint == missing([])
    ->  Value == ?
    ;   kind_covers(Kind, Constraint, Value)
    ).

%!  world_more_general(+World, :Members, ?General, ?Specific) is nondet.

world_more_general(world(Language, _, _), Members, GivenGeneral, GivenSpecific) :-
    hypothesis_template(Language, GivenGeneral, Above),
    hypothesis_template(Language, GivenSpecific, Below),
    ranging(Above, Members, General),
    ranging(Below, Members, Specific),
    above(Language, General, Specific).

above(Language, General, Specific) :-
    (   ( General == nothing ; Specific == nothing )
    ->  hypothesis_more_general(Language, General, Specific)
    ;   forall(member(Name=Loose, General),
               ( member(Name=Tight, Specific), implied(Language, Name, Loose, Tight) ))
    ).

implied(Language, Name, Loose, Tight) :-
    (   memberchk(missing([]), [Loose, Tight])
    ->  Loose == Tight
    ;   hypothesis_more_general(Language, [Name=Loose], [Name=Tight])
    ).

ranging(Template, Members, Hypothesis) :-
    (   template_hypothesis(Template, Given)
    ->  Hypothesis = Given
    ;   call(Members, Hypothesis),
        template_matches(Template, Hypothesis)
    ).
