:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(ordinal).

test(laws) :- lawful(ordinal([s, m, l, xl])).
test(declared_order, Floor == [range(ge(m), le(l))]) :- floor(ordinal([s, m, l, xl]), [l, m], Floor).
test(own_end, Floor == [range(?, le(m))]) :- floor(ordinal([s, m, l]), [m, s], Floor).
test(whole, Floor == [?]) :- floor(ordinal([s, m, l]), [s, l], Floor).

:- end_tests(ordinal).
