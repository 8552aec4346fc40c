:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(tags).

test(laws) :- lawful(tags), lawful(tags([z, a, m])).
test(shared, Floor == [all_of([a, b])]) :- floor(tags, [[b, c, a], [a, b]], Floor).
test(no_tags, Floor == [?]) :- floor(tags, [[a], []], Floor).
test(specialize, Narrower == [all_of([a]), all_of([c])]) :-
    narrowings(tags, all_of([a, b, c]), [b, d], Narrower).
test(domain, all(Value == [[], [a], [b], [a, b]])) :-
    prepared_kind(tags([b, a]), Kind),
    kind_value(Kind, Value).

:- end_tests(tags).
