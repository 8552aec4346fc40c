:- use_module(library(plunit)).
:- use_module(library(lists)).
:- use_module('../../prolog/versionspace/hypotheses/language').
:- use_module('../../prolog/versionspace/space/general').
:- use_module('../../prolog/versionspace/space/space').
:- use_module('../../prolog/versionspace/space/specific').
:- use_module('../../prolog/versionspace/space/status').
:- use_module('../../prolog/versionspace/space/update').
:- use_module('../../prolog/versionspace/space/verdict').

:- begin_tests(space).

learned(Attributes, Bias, Positives, Negatives, Space) :-
    learned(tolerance(0, 0), Attributes, Bias, Positives, Negatives, Space).

learned(Tolerance, Attributes, Bias, Positives, Negatives, Space) :-
    prepared_language(language(Attributes, Bias), Language),
    empty_evidence(Language, Tolerance, Empty),
    findall(Cells-Shown,
            ( nth1(Place, Attributes, _),
              findall(Value-[Number], value_at(Positives, Place, Number, Value), Cells),
              findall(Value, value_at(Negatives, Place, _, Value), Shown)
            ),
            Columns),
    length(Positives, Count),
    add_examples(Language, Count, Columns, Empty, Evidence),
    evidence_space(Language, Evidence, Unbounded),
    foldl(excluding, Negatives, Unbounded, Space).

value_at(Instances, Place, Number, Value) :-
    nth0(Number, Instances, Values),
    nth1(Place, Values, Value).

boundaries(Space, Specific, General) :-
    findall(Member, specific(Space, Member), Low),
    findall(Member, general(Space, Member), High),
    msort(Low, Specific),
    msort(High, General).

weather(Space) :-
    learned([sky=nominal, air=nominal, wind=nominal, water=nominal], [],
            [[sunny, warm, strong, warm], [sunny, warm, strong, cool]],
            [[rainy, cold, strong, warm]],
            Space).

test(boundaries, S-G == [[sky=sunny, air=warm, wind=strong]]-[[air=warm], [sky=sunny]]) :-
    weather(Space),
    boundaries(Space, S, G).

test(verdicts, Verdicts == [positive, negative, unknown, unknown]) :-
    weather(Space),
    verdicts(Space,
             [ [sunny, warm, strong, ?], [rainy, cold, ?, warm],
               [sunny, warm, light, warm], [?, warm, strong, warm]
             ],
             Answers),
    findall(Verdict, member([Verdict|_], Answers), Verdicts).

test(two_parents_give_two_members, S == [[pet=furry], [pet=tame]]) :-
    Links = [furry-(?), tame-(?), cat-furry, cat-tame, dog-furry, dog-tame, hen-tame],
    learned([pet=taxonomy(Links)], [], [[cat], [dog]], [], Space),
    boundaries(Space, S, _).

test(a_cap_splits_s, S-G == [[a=x], [b=x]]-[[a=x], [b=x]]) :-
    learned([a=nominal, b=nominal, c=nominal], [at_most(1)], [[x, x, x]], [[y, y, x]], Space),
    boundaries(Space, S, G).

test(negatives_alone, S-G == [nothing]-[[n=range(?, le(0))], [n=range(ge(2), ?)]]) :-
    learned([n=integer(0, 3)], [], [], [[1]], Space),
    boundaries(Space, S, G).

test(status, Statuses == [open, converged, collapsed]) :-
    findall(Status,
            ( member(Negatives, [[], [[false]], [[true]]]),
              learned([wet=boolean], [], [[true]], Negatives, Space),
              status(Space, Status)
            ),
            Statuses).

% docs/limits.md names the limit, which is lowered here so that a small space meets it.
test(a_tolerant_search_for_g_is_bounded,
     [ setup(wrap_predicate(vs_general:most_steps(Most), lowered, _, Most = 10)),
       cleanup(unwrap_predicate(vs_general:most_steps/1, lowered)),
       error(versionspace(_), unlisted)
     ]) :-
    learned(tolerance(1, 0), [p=nominal, q=nominal], [], [[a, a], [a, b]], [[b, b]], Space),
    general(Space, _).

:- end_tests(space).
