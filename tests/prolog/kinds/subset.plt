:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(subset).

test(laws) :- lawful(subset([c, a, b])), lawful(subset).
test(whole, Floor == [?]) :- floor(subset([a, b]), [b, a], Floor).
test(declared, Narrower == [one_of([a, c])]) :-
    narrowings(subset([a, b, c]), one_of([a]), b, Narrower).
test(open, Narrower == [none_of([b])]) :- narrowings(subset, one_of([a]), b, Narrower).

:- end_tests(subset).
