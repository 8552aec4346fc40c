:- use_module(library(plunit)).
:- use_module(support).
:- use_module('../../../prolog/versionspace/extremes').

:- begin_tests(contains).

test(laws) :- lawful(contains).
test(several, Floor == [contains(ab), contains(cd)]) :- floor(contains, [abxcd, cdyab], Floor).

test(widening_agrees_with_climbing, forall(between(1, 150, Seed))) :-
    texts(Seed, Kind, [A, B, C|_]),
    kind_widen(Kind, [], [A, B, C], Floor),
    findall(Part, ( sub_atom(A, _, _, _, Part), Part \== '' ), Parts),
    findall(contains(Part),
            ( member(Part, Parts),
              forall(member(Text, [B, C]), sub_atom(Text, _, _, _, Part))
            ),
            Shared),
    minimal(kind_more_general(Kind), [?|Shared], Expected),
    assertion(Floor == Expected).

test(specializing_agrees_with_climbing, forall(between(1, 150, Seed))) :-
    texts(Seed, Kind, [Text, Value|_]),
    forall(( ( General = ? ; sub_atom(Text, 1, 2, _, Part), General = contains(Part) ),
             kind_covers(Kind, General, Value),
             \+ kind_covers(Kind, contains(Text), Value)
           ),
           ( setof(N, kind_specialize(Kind, General, contains(Text), Value, N), Found),
             setof(N, vs_derived:specialize(Kind, General, contains(Text), Value, N), Found)
           )).

test(the_sweep_agrees_with_climbing, forall(between(1, 150, Seed))) :-
    texts(Seed, Kind, [A, B|Others]),
    minimal(kind_more_general(Kind), [contains(A), contains(B)], Floor),
    sort([?|Others], Values),
    kind_axes(Kind, Floor, Values, boundary, [Swept]),
    kind_axes(Kind, Floor, Values, census(1000), [Climbed]),
    assertion(same_boundary(Swept, Climbed)).

test(long_texts_before_a_positive, throws(error(versionspace(_), unlisted))) :-
    prepared_kind(contains, Kind),
    format(atom(Long), '~*c', [5000, 0'a]),
    kind_axes(Kind, [], [Long], boundary, _).

texts(Seed, Kind, Texts) :-
    set_random(seed(Seed)),
    prepared_kind(contains, Kind),
    findall(Text, ( between(1, 7, _), random_text(12, Text) ), Texts).

:- end_tests(contains).
