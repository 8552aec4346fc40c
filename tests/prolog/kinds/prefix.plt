:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(prefix).

test(laws) :- lawful(prefix).
test(shared, Floor == [prefix(ab)]) :- floor(prefix, [abc, abd, ab], Floor).
test(question_mark, Floor == [prefix(?)]) :- floor(prefix, ['?a', '?b'], Floor).
test(shorter_value, Narrower == [prefix(abc)]) :- narrowings(prefix, prefix(abcd), ab, Narrower).
test(levels_follow_the_values, Weights == [2, 99998]) :-
    prepared_kind(prefix, Kind),
    format(atom(Long), '~*c', [100000, 0'a]),
    kind_axes(Kind, [prefix(Long)], [aab], census(10), [Axis]),
    findall(Weight, member(option(_, Weight, _, _), Axis), Weights).

:- end_tests(prefix).
