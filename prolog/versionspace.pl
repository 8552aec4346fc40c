:- module(versionspace,
          [ % Making a space
            load_language/2,            % +File, -Language
            version_space/2,            % +Language, -Space
            version_space/3,            % +Language, +Examples, -Space
            add_example/3,              % +Example, +Space0, -Space
            add_examples/3,             % +Examples, +Space0, -Space
            % Its hypotheses
            space_status/2,             % +Space, ?Status
            space_s/2,                  % +Space, ?Hypothesis
            space_g/2,                  % +Space, ?Hypothesis
            space_hypothesis/2,         % +Space, ?Hypothesis
            space_always_constrained/2, % +Space, ?Name
            space_size/2,               % +Space, ?Size
            space_g_size/2,             % +Space, ?Size
            space_over_values_seen/2,   % +Space, ?Answer
            % Instances
            space_classify/3,           % +Space, ?Instance, ?Verdict
            space_votes/4,              % +Space, ?Instance, ?For, ?Against
            space_ask/2,                % +Space, ?Instance
            % Why it has collapsed
            space_conflict/2,           % +Space, ?Numbers
            % Steps for a learner of your own
            space_more_general/3,       % +Space, ?General, ?Specific
            space_covers/3,             % +Space, ?Hypothesis, ?Instance
            space_generalize/4,         % +Space, ?Hypothesis, ?Instance, ?Wider
            space_specialize/4,         % +Space, ?Hypothesis, ?Instance, ?Narrower
            % What it was made from
            space_example/4,            % +Space, ?Number, ?Sign, ?Instance
            space_language/2,           % +Space, -Language
            space_attribute/2,          % +Space, ?Name
            space_attribute/3,          % +Space, ?Name, ?Kind
            space_domain/3              % +Space, ?Name, ?Value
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

@see docs/tutorials/learn-in-prolog.md for a tutorial.
@see docs/reference/prolog.md for the kinds and their constraints.
*/

:- use_module(library(apply), [exclude/3, foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(versionspace/errors).
:- use_module(versionspace/hypotheses/language, [language_fields/2]).
:- use_module(versionspace/library/conditions).
:- use_module(versionspace/library/engines).
:- use_module(versionspace/library/instances).
:- use_module(versionspace/library/matching).
:- use_module(versionspace/library/patterns).
:- use_module(versionspace/library/printing, []).
:- use_module(versionspace/library/reading).
:- use_module(versionspace/library/spaces).
:- use_module(versionspace/library/statements).
:- use_module(versionspace/protocol/kind, [kind_has/2]).
:- autoload('versionspace/library/conflict', [first_conflict/4]).
:- autoload('versionspace/library/language_files', [file_statements/2]).
:- autoload('versionspace/questions/search', [best_question/4]).

%!  load_language(+File, -Language:list) is det.
%
%   Language is what File states, ready for version_space/2. A `.vsl` file is read by the
%   `versionspace` command. A file that `versionspace export FILE --to language` has written
%   needs no Python.

load_language(File, Language) :-
    file_statements(File, Language).

%!  version_space(+Language:list, -Space) is det.
%!  version_space(+Language:list, +Examples:list, -Space) is det.
%
%   Space holds the hypotheses of Language that fit Examples. Language lists these statements:
%
%     - Name=Kind
%       An attribute, such as `sky=nominal` or `wind=integer(0, 12)`.
%     - Name=derived(Kind, Expression)
%       An attribute that is computed, such as `bmi=derived(real, mass/(height*height))`.
%     - column(Name, Kind)
%       Something that instances give and expressions use, but that is no attribute.
%     - at_most(Count)
%       A hypothesis constrains at most Count attributes.
%     - either(ListsOfNames)
%       A hypothesis constrains attributes from only one of the lists.
%     - rules(Count)
%       A hypothesis is `rules(Lists)`, a set of at most Count rules.
%     - tolerate(Positives, Negatives)
%       A hypothesis may miss so many positives, and cover so many negatives.

version_space(Language, Space) :-
    version_space(Language, [], Space).

version_space(Language, Examples, Space) :-
    empty_space(Language, Empty),
    add_examples(Examples, Empty, Space).

%!  add_example(+Example, +Space0, -Space) is det.
%!  add_examples(+Examples:list, +Space0, -Space) is det.
%
%   An example is `pos(Instance)` or `neg(Instance)`. add_example/3 checks it, and leaves the
%   learning to the first question. add_examples/3 learns at once.

add_example(Example, Space0, Space) :-
    space_reading(Space0, Reading),
    (   \+ ( nonvar(Example), signed(Example, _, _) )
    ->  expected("an example, which is pos(Instance) or neg(Instance)", Example)
    ;   signed(Example, Sign, Instance),
        ground_values(Reading, Instance, Values)
    ->  with_example(Sign, Values, Space0, Space)
    ;   expected("an example with no variables. Quote a value that begins with a capital, as in \c
                  sky='Sunny', and write (?) for a missing one", Example)
    ).

signed(pos(Instance), pos, Instance).
signed(neg(Instance), neg, Instance).

add_examples(Examples, Space0, Space) :-
    (   is_list(Examples)
    ->  foldl(add_example, Examples, Space0, Space),
        space_engine(Space, _)
    ;   expected("a list of examples, such as [pos([sky=sunny]), neg([sky=rainy])]", Examples)
    ).

%!  space_status(+Space, ?Status) is semidet.
%
%   Status is `collapsed` with no hypothesis, `converged` with one, else `open`.

space_status(Space, Status) :-
    one_of("a status", [open, converged, collapsed], Status),
    once(space_answer(Space, status(Found))),
    Status = Found.

%!  space_s(+Space, ?Hypothesis) is nondet.
%
%   Hypothesis is a most specific member of Space. It may be a pattern, as for space_g/2.

space_s(Space, Hypothesis) :-
    matching(Space, Hypothesis, _, Member, specific(Member)).

%!  space_g(+Space, ?Hypothesis) is nondet.
%
%   Hypothesis is a most general member of Space. Members are found on backtracking, so G may be far
%   too large to list. What is bound in Hypothesis steers the search: `[sky=_, wind=(?)|_]` asks for
%   a member that constrains `sky` and leaves `wind` free.

space_g(Space, Hypothesis) :-
    matching(Space, Hypothesis, Filter, Member, general(Filter, Member)).

%!  space_hypothesis(+Space, ?Hypothesis) is nondet.
%
%   Hypothesis is in Space. An infinite space can be tested but not listed.

space_hypothesis(Space, Hypothesis) :-
    matching(Space, Hypothesis, Filter, Member, member(Filter, Member)).

%!  space_always_constrained(+Space, ?Name) is nondet.
%
%   Every member of G constrains the attribute Name, and G has a member. G is not listed. A set of
%   rules constrains what any of its rules does.

space_always_constrained(Space, Name) :-
    always_constrained(Space, Name).

%!  space_size(+Space, ?Size) is semidet.
%!  space_g_size(+Space, ?Size) is semidet.
%
%   Size counts Space, or its G: an integer, `infinite` or `uncounted`. It may count only over the
%   values seen, which space_over_values_seen/2 tells.

space_size(Space, Size) :-
    once(space_answer(Space, size(Found))),
    Size = Found.

space_g_size(Space, Size) :-
    once(space_answer(Space, general_size(Found))),
    Size = Found.

%!  space_over_values_seen(+Space, ?Answer) is nondet.
%
%   Answer, which is `s`, `g`, `size`, `g_size` or `votes`, names a predicate that lists or counts
%   only the hypotheses over the values seen. Values that no example shows would add others, as any
%   new word does to an open domain before the first positive. The status and verdicts go by all.

space_over_values_seen(Space, Answer) :-
    Answers = [s, g, size, g_size, votes],
    one_of("the name of an answer", Answers, Answer),
    space_engine(Space, Engine),
    member(Answer, Answers),
    once(over_values_seen(Engine, Answer)).

%!  space_classify(+Space, ?Instance, ?Verdict) is nondet.
%
%   Verdict is `positive` or `negative` where all hypotheses agree on every
%   completion of Instance, and otherwise `unknown`.

space_classify(Space, Instance, Verdict) :-
    one_of("a verdict", [positive, negative, unknown], Verdict),
    values_to_classify(Space, Instance, Values),
    once(space_answer(Space, verdict(Values, Found))),
    Verdict = Found.

%!  space_votes(+Space, ?Instance, ?For, ?Against) is nondet.
%
%   For hypotheses cover Instance and Against do not. Past the budget of steps
%   they are `uncounted`.

space_votes(Space, Instance, For, Against) :-
    space_engine(Space, Engine),
    space_ends(Space, Ends),
    values_to_classify(Space, Instance, Values),
    engine_votes(Engine, Ends, default, [Values], [Votes]),
    Votes = [For, Against].

%!  space_ask(+Space, ?Instance) is semidet.
%
%   Instance is the best question: one that splits Space as evenly as any that was tried. Fails if
%   all hypotheses agree on every complete instance. Throws the error `undecided` if no question was
%   found, but that could not be proved.

space_ask(Space, Instance) :-
    space_setting(Space, setting(_, Language, Reading, _)),
    (   is_relational(Language)
    ->  refuse("A relational language has no instances of its own to ask about. Go through your \c
                own atoms with space_votes/4.", [])
    ;   true
    ),
    space_engine(Space, Engine),
    best_question(Language, Engine, Reading, Items),
    instance_matches(Reading, Instance, Items).

values_to_classify(Space, Instance, Values) :-
    (   space_answer(Space, collapsed)
    ->  refuse("The space has collapsed, so it has no hypothesis to answer with.", [])
    ;   space_reading(Space, Reading),
        instance_values(Reading, Instance, Values)
    ).

%!  space_conflict(+Space, ?Numbers:list) is semidet.
%
%   No hypothesis fits the examples with these Numbers, and none of them can be left out. Fails
%   unless Space has collapsed.

space_conflict(Space, Numbers) :-
    once(space_answer(Space, collapsed)),
    space_setting(Space, setting(_, Language, _, Tolerance)),
    space_examples(Space, Examples),
    first_conflict(Language, Tolerance, Examples, Found),
    Numbers = Found.

%!  space_more_general(+Space, ?General, ?Specific) is nondet.
%
%   General is Specific or stands above it. A ground hypothesis may be any of
%   the language; one with unbound parts ranges over Space.

space_more_general(Space, General, Specific) :-
    space_reading(Space, Reading),
    given_more_general(Reading, space_member(Space), General, Specific).

%!  space_covers(+Space, ?Hypothesis, ?Instance) is nondet.
%
%   Instance meets every constraint of Hypothesis. A missing value meets none, and an unbound one
%   ranges over its declared domain. A hypothesis with unbound parts ranges over Space.

space_covers(Space, Hypothesis, Instance) :-
    space_reading(Space, Reading),
    given_covers(Reading, space_member(Space), Hypothesis, Instance).

%!  space_generalize(+Space, ?Hypothesis, ?Instance, ?Wider) is nondet.
%
%   Wider is a least general hypothesis at or above Hypothesis that covers Instance. It need not be
%   in Space. A missing value widens nothing.

space_generalize(Space, Hypothesis, Instance, Wider) :-
    step(generalize, Space, Hypothesis, Instance, Wider).

%!  space_specialize(+Space, ?Hypothesis, ?Instance, ?Narrower) is nondet.
%
%   Narrower is a most general hypothesis at or below Hypothesis that excludes Instance, and is at
%   or above a member of the S of Space. So it still covers the positives of Space.

space_specialize(Space, Hypothesis, Instance, Narrower) :-
    step(specialize, Space, Hypothesis, Instance, Narrower).

%!  space_example(+Space, ?Number, ?Sign, ?Instance) is nondet.
%
%   Example Number, counted from 1, is `pos` or `neg`. Instance has the values of its attributes,
%   but for those that are missing.

space_example(Space, Number, Sign, Instance) :-
    one_of("a sign", [pos, neg], Sign),
    numbered_example(Space, Number, Sign, Values),
    space_setting(Space, setting(_, Language, Reading, _)),
    (   is_relational(Language)
    ->  Values = [Value],
        ( atom(Value) -> term_to_atom(Atom, Value) ; Atom = Value ),
        Instance = Atom
    ;   language_fields(Language, Fields),
        maplist(item, Fields, Values, All),
        exclude(subsumes_term(_=(?)), All, Items),
        instance_matches(Reading, Instance, Items)
    ).

item(Name=_, Value, Name=Value).

instance_matches(Reading, Instance, Items) :-
    named_items("An instance", Instance, Given, Others),
    maplist(read_item(Reading), Given, Named),
    once(pattern_matches(like(Named, Others), Items)).

%!  space_language(+Space, -Language:list) is det.
%!  space_attribute(+Space, ?Name) is nondet.
%!  space_attribute(+Space, ?Name, ?Kind) is nondet.
%
%   Language is what Space was made from. It has the attribute Name, of this Kind.

space_language(Space, Language) :-
    space_setting(Space, setting(Language, _, _, _)).

space_attribute(Space, Name) :-
    space_attribute(Space, Name, _).

space_attribute(Space, Name, Kind) :-
    space_language(Space, Language),
    stated_attribute(Language, Name, Kind).

%!  space_domain(+Space, ?Name, ?Value) is nondet.
%
%   Value is a declared value of the attribute Name. Where none are declared, it is one that the
%   examples show.

space_domain(Space, Name, Value) :-
    space_reading(Space, Reading),
    domain_value(Reading, space_rows(Space), Name, Value).

is_relational(Language) :-
    language_fields(Language, [_=Kind]),
    kind_has(Kind, clause).

% A misspelled answer would otherwise just fail.
one_of(What, Choices, Given) :-
    (   ( var(Given) ; memberchk(Given, Choices) )
    ->  true
    ;   atomic_list_concat(Choices, ', ', Listed),
        format(string(Expected), "~w: one of ~w", [What, Listed]),
        expected(Expected, Given)
    ).
