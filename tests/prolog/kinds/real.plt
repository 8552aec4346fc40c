:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(real).

test(laws) :- lawful(real).
test(one_spelling, Floor == [range(ge(1.0), le(2.5))]) :- floor(real, [2.5, 1], Floor).
test(open_end, Narrower == [range(gt(0.5), ?)]) :-
    narrowings(real, range(ge(1.0), le(2.0)), 0.5, Narrower).

:- end_tests(real).
