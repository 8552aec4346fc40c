:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(integer).

test(laws) :- lawful(integer), lawful(integer(-2, 3)).
test(closed_ends, Narrower == [range(?, le(8))]) :-
    narrowings(integer, range(ge(3), le(4)), 9, Narrower).
test(missing_value, Narrower == [range(?, le(9)), range(ge(1), ?)]) :-
    narrowings(integer(0, 10), range(ge(3), le(4)), ?, Narrower).
test(missing_value_without_limits, Narrower == [known(true)]) :-
    narrowings(integer, range(ge(3), le(4)), ?, Narrower).

:- end_tests(integer).
