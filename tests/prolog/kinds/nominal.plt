:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(nominal).

test(laws) :- lawful(nominal([a, b, c])), lawful(nominal).
test(one_value, Floor == [a]) :- floor(nominal, [a, a], Floor).
test(two_values, Floor == [?]) :- floor(nominal, [a, b], Floor).
test(missing_value, Narrower == [a]) :- narrowings(nominal, a, ?, Narrower).
test(open_domain, fail) :- prepared_kind(nominal, Kind), kind_value(Kind, _).

:- end_tests(nominal).
