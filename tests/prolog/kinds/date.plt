:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(date).

test(laws) :- lawful(date).
test(leap_day, Narrower == [range(?, le('2024-02-29'))]) :-
    narrowings(date, range(ge('2024-01-01'), le('2024-01-02')), '2024-03-01', Narrower).
test(before_1970, Narrower == [range(ge('1900-03-01'), ?)]) :-
    narrowings(date, range(ge('1950-01-01'), le('1950-01-01')), '1900-02-28', Narrower).
test(last_day) :-
    prepared_kind(date, Date),
    kind_covers(Date, range(ge('0999-12-31'), le('10000-01-01')), '9999-12-31'),
    \+ kind_covers(Date, range(ge('10000-01-01'), ?), '9999-12-31').

:- end_tests(date).
