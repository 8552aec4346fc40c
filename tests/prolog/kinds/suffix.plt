:- encoding(utf8).
:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(suffix).

test(laws) :- lawful(suffix).
test(shared, Floor == [suffix('é.fr')]) :- floor(suffix, ['café.fr', 'thé.fr'], Floor).
test(specialize, Narrower == [suffix(bcd)]) :- narrowings(suffix, suffix(abcd), xcd, Narrower).

:- end_tests(suffix).
