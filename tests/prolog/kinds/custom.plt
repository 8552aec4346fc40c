:- use_module(library(plunit)).
:- use_module('../../../prolog/versionspace/kinds/custom/calls').
:- use_module(support).

:- begin_tests(custom).

halves(custom(halves, source('halves.pl',
    "most_specific(A, N) :- atom_number(A, N), integer(N), N > 0.
     parent(N, M) :- N > 1, M is N // 2."))).

test(laws) :- halves(Halves), lawful(Halves).
test(generalize, Floor == [3]) :- halves(Halves), floor(Halves, ['12', '7'], Floor).
test(specialize, Narrower == [6]) :- halves(Halves), narrowings(Halves, 12, '7', Narrower).

test(an_engine_shares_the_answers, Floor == [3]) :-
    halves(Halves),
    engine_create(Found, floor(Halves, ['13', '7'], Found), Engine),
    engine_next(Engine, Floor),
    engine_destroy(Engine).

test(answers_are_forgotten_when_room_runs_out, true(Left < 10)) :-
    numlist(1, 1 000 000, Long),
    vs_user_calls:room(Room),
    Enough is Room // 3 000 000 + 2,
    Kind = kind(vs_custom, custom(test, [], none)),
    forall(between(1, Enough, Question), remembered(Kind, Question, =(Long), _)),
    aggregate_all(count, vs_user_calls:answer(_, _, _, _), Left),
    assertion(\+ vs_user_calls:answer(_, test, 1, _)).

:- end_tests(custom).
