:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(record).

point(record([x=integer(0, 5), color=nominal([red, blue])])).

test(laws) :- point(Point), lawful(Point).
test(fields_widen_apart, Floor == [[x=range(ge(1), le(2))]]) :-
    point(Point),
    floor(Point, [[1, red], [2, blue]], Floor).
test(parts_from_several_values, Floor == [[x=range(ge(1), le(1)), color=red]]) :-
    point(Point),
    floor(Point, [[1, ?], [?, red]], Floor).
test(nothing_seen, Floor == []) :- point(Point), floor(Point, [[?, ?]], Floor).
test(unseen_part, Reported == [[color=red]]) :-
    point(Point),
    floor(Point, [[?, red]], Floor),
    prepared_kind(Point, Kind),
    kind_leaving_out(Kind, Floor, [], Reported).
test(fits_but_does_not_cover) :-
    point(Point),
    prepared_kind(Point, Kind),
    kind_fits(Kind, [color=red], [1, ?]),
    \+ kind_covers(Kind, [color=red], [1, ?]).

:- end_tests(record).
