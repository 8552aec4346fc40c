:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(boolean).

test(laws) :- lawful(boolean).
test(both, Floor == [?]) :- floor(boolean, [true, false], Floor).
test(shown, Form == truth(true)) :- prepared_kind(boolean, Kind), kind_shown(Kind, true, Form).

:- end_tests(boolean).
