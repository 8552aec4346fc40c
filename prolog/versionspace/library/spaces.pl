:- module(vs_spaces,
          [ empty_space/2,              % +Statements, -Space
            with_example/4,             % +Sign, +Values, +Space0, -Space
            stated_space/2,             % +Facts, -Space
            learned_space/4,            % +Statements, +Examples, +Engine, -Space
            space_setting/2,            % +Space, -Setting
            space_reading/2,            % +Space, -Reading
            space_engine/2,             % +Space, -Engine
            space_answer/2,             % +Space, +Question
            space_member/2,             % +Space, -Hypothesis
            space_examples/2,           % +Space, -Examples
            numbered_example/4,         % +Space, ?Number, ?Sign, -Values
            space_rows/2,               % +Space, -Rows
            space_ends/2                % +Space, -Ends
          ]).

/** <module> The term that the library gives to users as a space

It is `version_space(Setting, Examples, State)`.

  - Setting is the language, as statements.pl prepares it.
  - Examples is `examples(Count, Positives, Listed, Ends)`. Listed has each
    `example(Number, Sign, Values)`, the newest first. A model of a large table may list only the
    examples that bound it, or be `withheld`. Ends, as for space_ends/2, then stand for the others.
  - State is `state(Kept, Queue, Learned)`: what is kept of some examples, and a queue of the later
    ones. Learned is `none` until the first question, and then `learned(Kept, Engine, Ends)` for
    them all. The next example starts from there, so it costs nothing for those before it.

Learned is set with nb_setarg/3. It only caches what the rest of the term implies, so the space is
still a value, and a question inside forall/2 does not make it learn again each time.

An _engine_ is what answers questions, as engines.pl describes.
*/

:- use_module(library(apply), [convlist/3, foldl/5, maplist/3]).
:- use_module(library(lists), [member/2, reverse/2, selectchk/3]).
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/wellformed').
:- use_module(engines).
:- use_module(evidence).
:- use_module(reading).
:- use_module(statements).

%!  empty_space(+Statements, -Space) is det.

empty_space(Statements, version_space(Setting, examples(0, 0, [], []), state(Kept, [], none))) :-
    stated_setting(Statements, Setting),
    Setting = setting(_, Language, _, Tolerance),
    (   language_rules(Language, 1)
    ->  true
    ;   Tolerance \== tolerance(0, 0)
    ->  refuse("A space with several rules tolerates no errors. Remove rules/1 or tolerate/2.", [])
    ;   is_recursive(Statements)
    ->  % A set of rules covers what each rule covers alone, and clauses that call each other do not.
        refuse("A recursive language has no version space with several rules. The command \c
                `versionspace rules --exact` finds the smallest program.", [])
    ;   true
    ),
    no_examples(Language, Tolerance, Kept).

is_recursive(Statements) :-
    memberchk(_=clause(Target, Relations, _, _), Statements),
    ( Target = target(Name, [_|_]) -> true ; functor(Target, Name, _) ),
    member(Relation, Relations),
    ( Relation = relation(Name, _) ; functor(Relation, Name, _) ).

%!  with_example(+Sign, +Values, +Space0, -Space) is det.

with_example(Sign, Values, Space0, version_space(Setting, Examples, state(Kept, Queue, none))) :-
    Space0 = version_space(Setting, examples(Before, Positives0, Listed, Ends), State),
    require_listed(Listed),
    Number is Before + 1,
    ( Sign == pos -> Positives is Positives0 + 1 ; Positives = Positives0 ),
    Example = example(Number, Sign, Values),
    Examples = examples(Number, Positives, [Example|Listed], Ends),
    State = state(Kept0, Queue0, Learned),
    (   Learned = learned(Kept, _, _),
        Kept \== in_python
    ->  Queue = [Example]
    ;   Kept = Kept0,
        Queue = [Example|Queue0]
    ).

%!  stated_space(+Facts, -Space) is det.
%
%   Space is learned from the facts of an export:
%
%     - model_language(Statements), as version_space/2 takes them.
%     - model_example(Number, Sign, Instance). Instance has the values of attributes, which are
%       neither respelled nor computed again.
%     - model_summary(Count, Positives, Ends), if some examples are not listed.

stated_space(Facts, Space) :-
    memberchk(model_language(Statements), Facts),
    empty_space(Statements, version_space(Setting, _, state(Kept, _, _))),
    convlist(stated_example(Setting), Facts, InOrder),
    reverse(InOrder, Listed),
    (   memberchk(model_summary(Count, Positives, Ends), Facts)
    ->  true
    ;   findall(x, member(example(_, pos, _), Listed), Found),
        maplist(length, [Listed, Found], [Count, Positives]),
        Ends = []
    ),
    Examples = examples(Count, Positives, Listed, Ends),
    Space = version_space(Setting, Examples, state(Kept, Listed, none)),
    space_engine(Space, _).

stated_example(Setting, model_example(Number, Sign, Instance), example(Number, Sign, Values)) :-
    Setting = setting(_, Language, Reading, _),
    language_fields(Language, Fields),
    foldl(stated_value, Fields, Values, Instance, Unused),
    forall(member(Name=_, Unused), reading_attribute(Reading, Name, _, _)).

stated_value(Name=Kind, Value, Items0, Items) :-
    (   selectchk(Name=Given, Items0, Items)
    ->  checked_value(Name=Kind, Given, Value)
    ;   Value = (?), Items = Items0
    ).

%!  learned_space(+Statements, +Examples, +Engine, -Space) is det.
%
%   Space is one that Python has learned, and whose Engine it has built. Nothing is kept, so a
%   further example makes the library learn from all of Examples.

learned_space(Statements, Examples, Engine, Space) :-
    empty_space(Statements, version_space(Setting, _, state(Kept, _, _))),
    Examples = examples(_, _, Listed, Ends),
    Space = version_space(Setting, Examples, state(Kept, Listed, learned(in_python, Engine, Ends))).

%!  space_setting(+Space, -Setting) is det.
%!  space_reading(+Space, -Reading) is det.
%
%   These refuse whatever is no space.

space_setting(Space, Setting) :-
    (   nonvar(Space),
        Space = version_space(Found, _, _)
    ->  Setting = Found
    ;   expected("a space, as version_space/3 makes from a language and examples", Space)
    ).

space_reading(Space, Reading) :-
    space_setting(Space, setting(_, _, Reading, _)).

%!  space_engine(+Space, -Engine) is det.

space_engine(Space, Engine) :-
    space_setting(Space, _),
    Space = version_space(_, _, State),
    (   State = state(Kept0, Queue, none)
    ->  reverse(Queue, Examples),
        with_examples(Examples, Kept0, Kept),
        kept_engine(Kept, Built),
        nb_setarg(3, State, learned(Kept, Built, unknown))
    ;   true
    ),
    arg(3, State, learned(_, Engine, _)).

%!  space_answer(+Space, +Question) is nondet.
%!  space_member(+Space, -Hypothesis) is nondet.
%
%   Question is as for answer/2 of engines.pl.

space_answer(Space, Question) :-
    space_engine(Space, Engine),
    answer(Engine, Question).

space_member(Space, Hypothesis) :-
    space_answer(Space, member([], Hypothesis)).

%!  space_examples(+Space, -Examples) is det.
%!  space_rows(+Space, -Rows) is det.
%
%   Examples has each `example(Number, Sign, Values)` that is listed, in order, and Rows its Values.

space_examples(Space, Examples) :-
    newest_first(Space, Listed),
    reverse(Listed, Examples).

space_rows(Space, Rows) :-
    space_examples(Space, Examples),
    maplist(arg(3), Examples, Rows).

newest_first(Space, Listed) :-
    space_setting(Space, _),
    Space = version_space(_, examples(_, _, Listed, _), _),
    require_listed(Listed).

require_listed(Listed) :-
    (   Listed == withheld
    ->  refuse("This model has so many examples that a query gets them only if its text names a \c
                predicate that needs them, such as example/3.", [])
    ;   true
    ).

%!  numbered_example(+Space, ?Number, ?Sign, -Values) is nondet.

numbered_example(Space, Number, Sign, Values) :-
    (   var(Number)
    ->  space_examples(Space, Examples),
        member(example(Number, Sign, Values), Examples)
    ;   integer(Number)
    ->  newest_first(Space, Listed),
        memberchk(example(Number, Sign, Values), Listed)
    ;   expected("the number of an example", Number)
    ).

%!  space_ends(+Space, -Ends) is det.
%
%   An unbounded range has endlessly many ends, so votes count only those at the values of
%   examples. Ends has an `[Index, Values]` for each such attribute, or is `uncounted`.

space_ends(Space, Ends) :-
    space_engine(Space, _),
    Space = version_space(_, examples(_, _, Listed, Stated), state(_, _, Learned)),
    (   Learned = learned(Kept, _, unknown)
    ->  ( Stated == uncounted -> Ends = Stated ; counted_ends(Kept, Listed, Stated, Ends) ),
        nb_setarg(3, Learned, Ends)
    ;   Learned = learned(_, _, Ends)
    ).
