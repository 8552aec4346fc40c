:- module(vs_spaces,
          [ empty_space/2,              % +Statements, -Space
            with_example/4,             % +Sign, +Values, +Space0, -Space
            restored_space/4,           % +Empty, +Examples, +Known, -Space
            space_setting/2,            % +Space, -Setting
            space_reading/2,            % +Space, -Reading
            space_engine/2,             % +Space, -Engine
            space_examples/2,           % +Space, -Examples
            space_counts/3,             % +Space, -Positives, -Negatives
            space_ends/2                % +Space, -Ends
          ]).

/** <module> The term that the library gives to users as a space

It is `version_space(Setting, Examples, State)`.

  - Setting is the language, as statements.pl prepares it.
  - Examples is `examples(Count, Positives, Listed, Unlisted)`. Listed has each
    `example(Number, Sign, Values)`, the newest first. A model of a large table may list only the
    examples that bound it. Unlisted then says where the others put the ends of ranges, for votes.
  - State is `state(Kept, Queue, Answer)`: what is kept of some examples, and a queue of
    the later ones. The first question binds Answer to `learned(Kept, Engine)` for them all, and the
    next example starts from there. So to add an example costs nothing for those before it.

An _engine_ is what answers questions, as engines.pl describes.
*/

:- use_module(library(apply), [convlist/3, foldl/4]).
:- use_module(library(lists), [member/2, nth0/3, reverse/2]).
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module(engines).
:- use_module(evidence, [counted_ends/4]).
:- use_module(statements).

%!  empty_space(+Statements, -Space) is det.

empty_space(Statements, version_space(Setting, examples(0, 0, [], []), state(Kept, [], _))) :-
    stated_setting(Statements, Setting),
    Setting = setting(_, Language, _, Tolerance),
    require_no_recursion(Statements, Language),
    nothing_learned(Language, Tolerance, Kept).

% A set of rules covers what each rule covers alone, and clauses that call one another do not.
require_no_recursion(Statements, Language) :-
    (   \+ language_rules(Language, 1),
        memberchk(_=clause(Target, Relations, _, _), Statements),
        ( Target = target(Name, [_|_]) -> true ; functor(Target, Name, _) ),
        member(Relation, Relations),
        ( Relation = relation(Name, _) ; functor(Relation, Name, _) )
    ->  refuse("A recursive language has no version space with several rules. The command \c
                `versionspace rules --exact` finds the smallest program.", [])
    ;   true
    ).

%!  with_example(+Sign, +Values, +Space0, -Space) is det.

with_example(Sign, Values, Space0, version_space(Setting, Examples, state(Kept, Queue, _))) :-
    Space0 = version_space(Setting, examples(Before, Positives0, Listed, Unlisted), State),
    require_examples(Listed),
    Number is Before + 1,
    ( Sign == pos -> Positives is Positives0 + 1 ; Positives = Positives0 ),
    Example = example(Number, Sign, Values),
    Examples = examples(Number, Positives, [Example|Listed], Unlisted),
    State = state(Kept0, Queue0, Answer),
    (   nonvar(Answer),
        Answer = learned(Kept, _)
    ->  Queue = [Example]
    ;   Kept = Kept0,
        Queue = [Example|Queue0]
    ).

%!  restored_space(+Empty, +Examples, +Known, -Space) is det.
%
%   Space is that of a model, whose language Empty has. Examples are in their order, or are
%   `withheld` from a query that does not ask for them. Known is `known(Count, Positives, Ends,
%   Engine)`: how many examples there were, the ends of space_ends/2 or `listed`, and the engine or
%   `none` if it is still to be built.

restored_space(Empty, Examples, known(Count, Positives, Ends, Engine), Space) :-
    Empty = version_space(Setting, _, state(Kept, _, _)),
    ( Examples == withheld -> Listed = withheld ; reverse(Examples, Listed) ),
    ( Ends == listed -> Unlisted = [] ; Unlisted = Ends ),
    ( Engine == none -> true ; Answer = given(Engine, Ends) ),
    Space = version_space(Setting, examples(Count, Positives, Listed, Unlisted),
                          state(Kept, Listed, Answer)),
    space_engine(Space, _).

require_examples(Listed) :-
    (   Listed == withheld
    ->  refuse("This model has so many examples that a query gets them only if its text names a \c
                predicate that needs them, such as example/3.", [])
    ;   true
    ).

%!  space_setting(+Space, -Setting) is det.
%
%   This also refuses whatever is no space.

space_setting(Space, Setting) :-
    (   nonvar(Space),
        Space = version_space(Found, _, _)
    ->  Setting = Found
    ;   refuse("Expected a space, as version_space/3 makes from a language and examples. Found ~W.",
               [Space, [quoted(true), max_depth(8)]])
    ).

%!  space_reading(+Space, -Reading) is det.

space_reading(Space, Reading) :-
    space_setting(Space, setting(_, _, Reading, _)).

%!  space_engine(+Space, -Engine) is det.

space_engine(Space, Engine) :-
    space_setting(Space, setting(_, Language, _, _)),
    Space = version_space(_, _, state(Kept0, Queue, Answer)),
    (   var(Answer)
    ->  foldl(by_sign, Queue, []-[], Positives-Negatives),
        learned(Language, Positives, Negatives, Kept0, Kept),
        kept_engine(Language, Kept, Built),
        Answer = learned(Kept, Built)
    ;   true
    ),
    ( Answer = learned(_, Engine) -> true ; Answer = given(Engine, _) ).

by_sign(example(_, Sign, Values), Positives-Negatives, Sorted) :-
    (   Sign == pos
    ->  Sorted = [Values|Positives]-Negatives
    ;   Sorted = Positives-[Values|Negatives]
    ).

%!  space_examples(+Space, -Examples) is det.
%!  space_counts(+Space, -Positives, -Negatives) is det.
%
%   Examples has each `example(Number, Sign, Values)` that is listed, in order.

space_examples(Space, Examples) :-
    space_setting(Space, _),
    Space = version_space(_, examples(_, _, Listed, _), _),
    require_examples(Listed),
    reverse(Listed, Examples).

space_counts(version_space(_, examples(Count, Positives, _, _), _), Positives, Negatives) :-
    Negatives is Count - Positives.

%!  space_ends(+Space, -Ends) is det.
%
%   Ends has an `[Index, Values]` for each endless attribute: where votes count its ends. It is
%   `uncounted` if they are not known.

space_ends(Space, Ends) :-
    space_engine(Space, _),
    Space = version_space(setting(_, Language, _, _), Examples, state(_, _, Answer)),
    Examples = examples(_, _, Listed, Unlisted),
    (   Answer = given(_, Given)
    ->  Ends = Given
    ;   Unlisted == uncounted
    ->  Ends = uncounted
    ;   Answer = learned(all(_, _), _)
    ->  Ends = []
    ;   Answer = learned(Kept, _),
        convlist(negative_values, Listed, Negatives),
        language_fields(Language, Fields),
        findall(Row, end_as_negative(Fields, Unlisted, Row), Rows, Negatives),
        counted_ends(Language, Kept, Rows, Ends)
    ).

negative_values(example(_, neg, Values), Values).

end_as_negative(Fields, Ends, Row) :-
    member([Index, Values], Ends),
    member(Value, Values),
    findall(Cell, ( nth0(Place, Fields, _), ( Place == Index -> Cell = Value ; Cell = ? ) ), Row).
