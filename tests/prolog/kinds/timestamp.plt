:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(timestamp).

test(laws) :- lawful(timestamp).
test(fraction, Floor == [range(ge('1969-12-31 23:59:59.050000'), le('2024-02-29 09:30:00'))]) :-
    floor(timestamp, ['2024-02-29 09:30:00', '1969-12-31 23:59:59.050000'], Floor).
test(open_end, Narrower == [range(?, lt('2024-01-01 18:59:55'))]) :-
    narrowings(timestamp, range(ge('2024-01-01 12:12:12'), le('2024-01-01 12:12:12')),
               '2024-01-01 18:59:55', Narrower).

:- end_tests(timestamp).
