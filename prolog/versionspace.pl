:- module(versionspace,
          [ version_space/2,            % +Language, -Space
            version_space/3,            % +Language, +Examples, -Space
            add_example/3,              % +Example, +Space0, -Space
            add_examples/3,             % +Examples, +Space0, -Space
            space_status/2,             % +Space, ?Status
            space_s/2,                  % +Space, ?Hypothesis
            space_g/2,                  % +Space, ?Hypothesis
            space_hypothesis/2,         % +Space, ?Hypothesis
            space_more_general/3,       % +Space, ?General, ?Specific
            space_covers/3,             % +Space, ?Hypothesis, ?Instance
            space_classify/3,           % +Space, ?Instance, ?Verdict
            space_votes/4,              % +Space, ?Instance, ?For, ?Against
            space_size/2,               % +Space, ?Size
            space_g_size/2              % +Space, ?Size
          ]).

/** <module> Concept learning by candidate elimination

A version space is all the hypotheses of a language that cover every positive
example and no negative one. Here it is a value: adding examples gives a new one.

```
?- version_space([sky=nominal, wind=nominal],
                 [pos([sky=sunny, wind=weak]), neg([sky=rainy, wind=weak])],
                 Space),
   space_g(Space, H).
H = [sky=sunny].
```

An instance is a list of `Attribute=Value`, in any order; an attribute that is left
out, or is `(?)`, is missing. A hypothesis is a list of `Attribute=Constraint` or
`nothing`, which covers no instance. Bad input raises
`error(versionspace(Message), _)`.

@see docs/reference/prolog.md for the kinds and their constraints.
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(error), [must_be/2, type_error/2]).
:- use_module(versionspace/asking/evidence).
:- use_module(versionspace/asking/instances).
:- use_module(versionspace/asking/spaces).
:- use_module(versionspace/asking/statements).
:- use_module(versionspace/asking/world).
:- use_module(versionspace/errors).

% A space is version_space(Language, Reading, Examples, State).
%
%   - Examples is examples(PositiveCount, Negatives). Only votes need the negatives.
%   - State is state(Evidence, Positives, Negatives, Answer): the evidence of evidence.pl,
%     and the examples that are queued to extend it. Answer is unbound until a question
%     binds it to `Extended-Index`, where Index is a space, or a long one. The next example
%     then starts from Extended. So adding costs nothing for the examples before it, and
%     a question pays only for the new ones and the border.

%!  version_space(+Language:list, -Space) is det.
%!  version_space(+Language:list, +Examples:list, -Space) is det.
%
%   Space holds the hypotheses of Language that fit Examples. Language lists
%   `Name=Kind` for each attribute, and may limit which are constrained together
%   with `at_most(Count)` and `either(ListsOfNames)`.

version_space(Statements, Space) :-
    version_space(Statements, [], Space).

version_space(Statements, Examples, Space) :-
    stated_language(Statements, Language),
    plain_reading(Language, Reading),
    no_examples(Language, tolerance(0, 0), Evidence),
    Empty = version_space(Language, Reading, examples(0, []), state(Evidence, [], [], _)),
    add_examples(Examples, Empty, Space).

%!  add_example(+Example, +Space0, -Space) is det.
%!  add_examples(+Examples:list, +Space0, -Space) is det.
%
%   An example is `pos(Instance)` or `neg(Instance)`. add_example/3 leaves the work
%   to the first question, and backtracking undoes it. add_examples/3 does it at once.

add_example(Example, Space0, version_space(Language, Reading, Examples, State)) :-
    parts(Space0, Language, Reading, Examples0, State0),
    (   ground(Example),
        ( Example = pos(Instance) ; Example = neg(Instance) )
    ->  once(instance_values(Reading, Instance, Values)),
        queue(State0, Queue),
        queued(Example, Values, Examples0-Queue, Examples-State)
    ;   refuse("An example is pos(Instance) or neg(Instance), with no variables; ~W is not.",
               [Example, [quoted(true), max_depth(12)]])
    ).

add_examples(Examples, Space0, Space) :-
    must_be(list, Examples),
    foldl(add_example, Examples, Space0, Space),
    world(Space, _).

queue(state(Evidence, Positives, Negatives, Answer), Queue) :-
    (   var(Answer)
    ->  Queue = queue(Evidence, Positives, Negatives)
    ;   Answer = Extended-_,
        Queue = queue(Extended, [], [])
    ).

queued(pos(_), Values, examples(Count0, All)-queue(Evidence, Positives, Negatives),
       examples(Count, All)-state(Evidence, [Values|Positives], Negatives, _)) :-
    Count is Count0 + 1.
queued(neg(_), Values, examples(Count, All)-queue(Evidence, Positives, Negatives),
       examples(Count, [Values|All])-state(Evidence, Positives, [Values|Negatives], _)).

parts(Space, Language, Reading, Examples, State) :-
    must_be(nonvar, Space),
    (   Space = version_space(Language, Reading, Examples, State)
    ->  true
    ;   type_error(version_space, Space)
    ).

world(Space, world(Language, Reading, Index)) :-
    parts(Space, Language, Reading, _, state(Evidence, Positives, Negatives, Answer)),
    (   var(Answer)
    ->  once(( with_examples(Language, Positives, Negatives, Evidence, Extended),
               kept_space(Language, Extended, Index)
             )),
        Answer = Extended-Index
    ;   Answer = _-Index
    ).

%!  space_status(+Space, ?Status) is semidet.
%
%   Status is `collapsed` with no hypothesis, `converged` with one, else `open`.

space_status(Space, Status) :-
    world(Space, World),
    world_status(World, Status).

%!  space_s(+Space, ?Hypothesis) is nondet.
%!  space_g(+Space, ?Hypothesis) is nondet.
%
%   Hypothesis is a most specific, or a most general, member of Space. Members
%   are found on backtracking, so a boundary may be far too large to list.

space_s(Space, Hypothesis) :-
    world(Space, World),
    world_specific(World, Hypothesis).

space_g(Space, Hypothesis) :-
    world(Space, World),
    world_general(World, Hypothesis).

%!  space_hypothesis(+Space, ?Hypothesis) is nondet.
%
%   Hypothesis is in Space. An infinite space can be tested but not listed.

space_hypothesis(Space, Hypothesis) :-
    world(Space, World),
    world_hypothesis(World, Hypothesis).

%!  space_more_general(+Space, ?General, ?Specific) is nondet.
%
%   General is Specific or stands above it. A ground hypothesis may be any of
%   the language; one with unbound parts ranges over Space.

space_more_general(Space, General, Specific) :-
    world(Space, World),
    world_more_general(World, world_member(World), General, Specific).

%!  space_covers(+Space, ?Hypothesis, ?Instance) is nondet.
%
%   Instance meets every constraint of Hypothesis, which is as above. A missing
%   value meets none, and an unbound one ranges over its declared domain.

space_covers(Space, Hypothesis, Instance) :-
    world(Space, World),
    world_covers(World, world_member(World), Hypothesis, Instance).

%!  space_classify(+Space, ?Instance, ?Verdict) is nondet.
%
%   Verdict is `positive` or `negative` where all hypotheses agree on every
%   completion of Instance, and otherwise `unknown`.

space_classify(Space, Instance, Verdict) :-
    world(Space, World),
    world_verdict(World, Instance, Verdict).

%!  space_votes(+Space, ?Instance, ?For, ?Against) is nondet.
%
%   For hypotheses cover Instance and Against do not. Past the budget of steps
%   they are `uncounted`.

space_votes(Space, Instance, For, Against) :-
    world(Space, world(Language, Reading, Index)),
    Space = version_space(_, _, examples(_, Negatives), state(_, _, _, Evidence-_)),
    (   Index = long(_, _)
    ->  Ends = uncounted
    ;   counted_ends(Language, Evidence, Negatives, Ends)
    ),
    world_votes(world(Language, Reading, voting(Index, Ends)), Instance, For, Against).

%!  space_size(+Space, ?Size) is semidet.
%!  space_g_size(+Space, ?Size) is semidet.
%
%   Size counts Space, or its G: an integer, `infinite` or `uncounted`.

space_size(Space, Size) :-
    world(Space, World),
    world_size(World, Size).

space_g_size(Space, Size) :-
    world(Space, World),
    world_general_size(World, Size).

:- multifile user:portray/1.

user:portray(version_space(_, _, examples(For, Negatives), _)) :-
    integer(For),
    is_list(Negatives),
    length(Negatives, Against),
    format("<version_space: ~D positive, ~D negative>", [For, Against]).
