:- use_module(library(plunit)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(random)).
:- use_module(library(solution_sequences)).
:- use_module(library(statistics)).
:- use_module('../../prolog/versionspace').

:- dynamic folder/1.
:- prolog_load_context(directory, Folder), assertz(folder(Folder)).

:- begin_tests(library).

day(Values, Instance) :-
    maplist(item, [sky, air, humidity, wind, water, forecast], Values, Instance).

item(Name, Value, Name=Value).

sport(Space) :-
    day([nominal, nominal, nominal, nominal, nominal, nominal], Language),
    maplist(day,
            [ [sunny, warm, normal, strong, warm, same], [sunny, warm, high, strong, warm, same],
              [rainy, cold, high, strong, warm, change], [sunny, warm, high, strong, cool, change]
            ],
            [A, B, C, D]),
    version_space(Language, [pos(A), pos(B), neg(C), pos(D)], Space).

test(specific, all(H == [[sky=sunny, air=warm, wind=strong]])) :-
    sport(Space),
    space_s(Space, H).

test(general, set(H == [[air=warm], [sky=sunny]])) :-
    sport(Space),
    space_g(Space, H).

test(counts, Found == [open, 6, 2, 6]) :-
    sport(Space),
    space_status(Space, Status),
    space_size(Space, Size),
    space_g_size(Space, General),
    findall(H, space_hypothesis(Space, H), Members),
    length(Members, Listed),
    Found = [Status, Size, General, Listed].

test(votes, all(Found == [unknown-2-4])) :-
    sport(Space),
    day([sunny, cold, normal, strong, warm, same], Instance),
    space_classify(Space, Instance, Verdict),
    space_votes(Space, Instance, For, Against),
    Found = Verdict-For-Against.

test(order, set(H == [[sky=sunny], [sky=sunny, air=warm]])) :-
    sport(Space),
    space_more_general(Space, H, [air=warm, sky=sunny]),
    space_covers(Space, H, [sky=sunny, air=warm]),
    memberchk(sky=_, H).

test(a_space_is_a_value, Statuses == [open, converged, collapsed]) :-
    version_space([a=boolean], [pos([a=true])], Open),
    add_example(neg([a=false]), Open, Converged),
    add_example(neg([a=true]), Converged, Collapsed),
    maplist(space_status, [Open, Converged, Collapsed], Statuses).

test(backtracking_does_not_undo_learning, true(Again < First / 5)) :-
    findall(neg([x=N]), between(1, 500, N), Negatives),
    version_space([x=integer], [pos([x=0])], Start),
    foldl(add_example, Negatives, Start, Space),
    findall(Inferences,
            ( between(1, 2, _),
              call_time(space_status(Space, _), Time),
              get_dict(inferences, Time, Inferences)
            ),
            [First, Again]).

test(asking_after_each_negative_takes_linear_work, true(Long < 6 * Short)) :-
    maplist(inferences_to_ask_after_each, [50, 200], [Short, Long]).

% Among so many attributes, hardly any random negative makes another redundant.
inferences_to_ask_after_each(Count, Inferences) :-
    set_random(seed(1)),
    findall(Name=boolean, ( between(1, 30, N), atom_concat(a, N, Name) ), Language),
    findall(Name=true, member(Name=_, Language), Positive),
    findall(neg(Instance), ( between(1, Count, _), maplist(random_item, Language, Instance) ), All),
    version_space(Language, [pos(Positive)], Start),
    call_time(foldl(add_and_ask, All, Start, _), Time),
    get_dict(inferences, Time, Inferences).

random_item(Name=_, Name=Truth) :-
    random_member(Truth, [false, true]).

add_and_ask(Example, Space0, Space) :-
    add_example(Example, Space0, Space),
    space_status(Space, open).

test(known_excludes_a_negative_without_a_number, all(X == [known(true)])) :-
    version_space([x=real, y=nominal], [neg([x=1.0, y=a]), neg([x= ?, y=b])], Space),
    space_g(Space, H),
    H = [x=X, y=b].

test(before_any_example, all(S-G == [nothing-[]])) :-
    version_space([a=nominal], Space),
    space_s(Space, S),
    space_g(Space, G).

test(kinds, all(H == [[ sport=ball, size=range(ge(2), le(5)), mass=range(ge(1.0), le(1.5)),
                        code=prefix(ab), pair=[?, x]
                      ]])) :-
    version_space([ sport=taxonomy([ball-[football, hockey], chess]), size=integer(0, 9), mass=real,
                    code=prefix, pair=group(2, nominal)
                  ],
                  [ pos([sport=football, size=2, mass=1, code=abc, pair=[x, y]]),
                    pos([sport=hockey, size=5, mass=1.5, code=abd, pair=[z, x]])
                  ],
                  Space),
    space_s(Space, H).

test(an_open_subset_knows_all_values, set(H == [[a=none_of([y])], [a=one_of([x])]])) :-
    version_space([a=subset], [pos([a=x]), neg([a=y])], Space),
    space_hypothesis(Space, H).

test(bias, set(H == [[a=x], [b=y]])) :-
    version_space([a=nominal, b=nominal, at_most(1)], [pos([a=x, b=y])], Space),
    space_s(Space, H).

test(custom, all(H == [[n=by(6)]])) :-
    folder(Folder),
    directory_file_path(Folder, '../oracle/multiple.pl', File),
    version_space([n=custom(File)], [pos([n=12]), pos([n=18])], Space),
    space_s(Space, H).

test(clauses, all(Verdict == [positive])) :-
    tmp_file_stream(text, File, Out),
    format(Out, "has(a, x). has(b, y). has(c, z). has(d, x). red(x). red(y).", []),
    close(Out),
    version_space([good=clause(good(box), [has(+box, -ball), red(+ball)], 2, [File])],
                  [pos(good(a)), pos(good(b)), neg(good(c))], Space),
    space_classify(Space, good(d), Verdict).

test(a_huge_boundary_is_lazy, all(Length == [60, 60])) :-
    findall(Name, ( between(0, 119, N), atom_concat(a, N, Name) ), Names),
    findall(Name=boolean, member(Name, Names), Language),
    findall(Example,
            ( between(-1, 59, Pair),
              findall(Name=Truth,
                      ( nth0(N, Names, Name), ( N // 2 =:= Pair -> Truth = false ; Truth = true ) ),
                      Instance),
              ( Pair < 0 -> Example = pos(Instance) ; Example = neg(Instance) )
            ),
            Examples),
    version_space(Language, Examples, Space),
    limit(2, space_g(Space, H)),
    length(H, Length).

% Enough negatives that the dominated ones are dropped, in any order and asked at any time.
test(a_reduced_border_leaves_every_member, forall(between(1, 12, Seed))) :-
    set_random(seed(Seed)),
    random_permutation([ integer(1, 7), ordinal([a, b, c, d, e]), subset([p, q, r, s]),
                         taxonomy([u-[k, l], v-[l, m], w-[n, o]]), group(2, integer(1, 3))
                       ],
                       [First, Second|_]),
    version_space([x=First, y=Second, z=boolean], Empty),
    findall(Instance, space_covers(Empty, [], Instance), Instances),
    findall(Instance, ( between(1, 2, _), random_member(Instance, Instances) ), Positives),
    findall(H, ( space_hypothesis(Empty, H), maplist(space_covers(Empty, H), Positives) ), Above),
    a_most_specific(Empty, Above, Concept),
    findall(neg(Negative),
            ( between(1, 150, _),
              random_member(Instance, Instances),
              ( maybe(0.1) -> random_select(_, Instance, Negative) ; Negative = Instance ),
              \+ space_covers(Empty, Concept, Negative)
            ),
            Negatives),
    findall(H, ( member(H, Above), \+ ( member(neg(N), Negatives), space_covers(Empty, H, N) ) ),
            Expected),
    findall(pos(Positive), member(Positive, Positives), Ordered, Negatives),
    random_permutation(Ordered, Examples),
    foldl(add_and_maybe_ask, Examples, Empty, Space),
    findall(H, space_hypothesis(Space, H), Found),
    maplist(msort, [Found, Expected], [Members, Members]),
    forall(member(Some, [Examples, Negatives]), long_border_agrees(Empty, Some, Instances)).

long_border_agrees(Empty, Examples, Instances) :-
    add_examples(Examples, Empty, Whole),
    current_prolog_flag(versionspace_border_bits, Bits),
    setup_call_cleanup(set_prolog_flag(versionspace_border_bits, 0),
                       add_examples(Examples, Empty, Long),
                       set_prolog_flag(versionspace_border_bits, Bits)),
    maplist(answers(Instances), [Whole, Long], [Answers, Answers]).

answers(Instances, Space, Sorted) :-
    findall(Answer,
            (   space_status(Space, Answer)
            ;   space_s(Space, H), Answer = s(H)
            ;   space_g(Space, H), Answer = g(H)
            ;   member(I, Instances), space_classify(Space, I, Verdict), Answer = I-Verdict
            ),
            Answers),
    msort(Answers, Sorted).

a_most_specific(Space, [First|Others], Least) :-
    foldl(lower(Space), Others, First, Least).

lower(Space, Hypothesis, Least0, Least) :-
    ( space_more_general(Space, Least0, Hypothesis) -> Least = Hypothesis ; Least = Least0 ).

add_and_maybe_ask(Example, Space0, Space) :-
    add_example(Example, Space0, Space),
    ( maybe(0.02) -> space_status(Space, _) ; true ).

test(a_long_border_keeps_the_values_seen_before_any_positive) :-
    version_space([x=nominal, y=nominal], Empty),
    findall(neg([x=X, y=Y]), ( between(1, 9, X), between(1, 9, Y), X + Y =\= 17 ), Negatives),
    once(long_border_agrees(Empty, Negatives, [[x=1, y=1], [x=9, y=8], [x=0, y=1]])).

test(votes_count_the_ends_of_dominated_negatives, all(Votes == [2-40])) :-
    findall(neg([x=X, y=Y]), ( between(1, 40, N), X is 10 + N, Y is 10 + N ), Dominated),
    version_space([x=real, y=real], [pos([x=0, y=0]), neg([x=1, y=0])|Dominated], Space),
    space_votes(Space, [x=0, y=49.5], For, Against),
    Votes = For-Against.

test(a_literal_is_a_value_of_the_operand_beside_it, forall(true_of_the_row(Condition))) :-
    version_space([ n=integer, code=nominal([1, 2]), word=nominal, day=date,
                    level=ordinal([low, mid, high]), odd=derived(boolean, n mod 2 = 1),
                    rest=derived(nominal, n mod 3), tested=derived(boolean, Condition)
                  ],
                  [pos([n=5, code=1, word=7, day='2024-03-01', level=mid])],
                  Space),
    once(space_s(Space, [tested=true|_])).

true_of_the_row(code = 1).
true_of_the_row(1 = code).
true_of_the_row(in(word, [7, "x"])).
true_of_the_row(odd = true).
true_of_the_row((n > 9) = false).
true_of_the_row((odd, rest = 2)).
true_of_the_row((level > low, high > level)).
true_of_the_row(day - '2024-02-28' = 2).

test(an_end_of_a_range_is_read_as_in_a_whole_range, all(Low == [?, ?])) :-
    member(Kind, [real, integer]),
    version_space([x=Kind], [pos([x=1]), neg([x=3])], Space),
    space_g(Space, [x=range(Low, lt(3))]).

test(a_question_matches_in_any_order, all(A-B == [true-false])) :-
    version_space([a=boolean, b=boolean], [pos([a=true, b=true]), neg([a=false, b=true])], Space),
    space_ask(Space, [b=B, a=A]).

test(a_given_value_is_read_before_it_is_matched) :-
    version_space([x=real, sky=nominal(['Sunny'])], [pos([x=1, sky=sunny])], Space),
    once(space_domain(Space, x, 1)),
    once(space_example(Space, 1, pos, [sky=sunny, x=1])).

test(a_field_that_no_positive_has_is_left_out, all(Status == [collapsed, collapsed])) :-
    member(Count, [1, 2]),
    version_space([r=record([x=boolean, y=boolean]), rules(Count)],
                  [pos([r=[true, ?]]), neg([r=[true, false]])], Space),
    space_status(Space, Status).

test(nothing_is_the_last_member_of_g, all(H == [nothing])) :-
    version_space([a=boolean], [neg([a=true]), neg([a=false])], Space),
    space_g(Space, H).

test(a_cycle_in_a_taxonomy, error(versionspace(_))) :-
    version_space([a=taxonomy([x-[y-[x, leaf]]])], _).

test(mistakes, [forall(mistake(Language, Examples)), error(versionspace(_))]) :-
    version_space(Language, Examples, _).

mistake([], []).
mistake([a=_], []).
mistake([a=nominl], []).
mistake([a=nominal, a=real], []).
mistake([a=nominal([x, x])], []).
mistake([a=integer(3, 1)], []).
mistake([a=custom('no such file')], []).
mistake([a=nominal, either([[a], [b]])], []).
mistake([a=nominal([x])], [pos([a=y])]).
mistake([a=real], [pos([a=heavy])]).
mistake([a=date], [pos([a='2023-02-29'])]).
mistake([a=nominal], [pos([b=x])]).
mistake([a=nominal], [pos([a=_])]).
mistake([a=nominal], [[a=x]]).
mistake([a=nominal()], []).
mistake([a=nominal([x]), b=derived(boolean, a = y)], []).
mistake([a=ordinal([x]), b=derived(boolean, a > y)], []).
mistake([a=real, b=derived(boolean, a = misspelled)], []).
mistake([a=real, b=nominal, c=derived(boolean, a = b)], []).
mistake([a=real, b=derived(integer, a / 2)], [pos([a=3])]).
mistake([column(a, nominal), b=derived(ipv4, a)], [pos([a=x])]).
mistake([column(a, nominal), a=real], [pos([a=x])]).
mistake([a=nominal], [pos([a=x, a=y])]).

:- end_tests(library).
