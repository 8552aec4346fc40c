:- use_module(library(plunit)).
:- use_module(support).

:- begin_tests(taxonomy).

sports(taxonomy([ball-(?), water-(?), golf-ball, polo-ball, polo-water, swim-water,
                 canoe-ball, canoe-water])).

test(laws) :- sports(Sports), lawful(Sports).
test(two_parents, Floor == [ball, water]) :- sports(Sports), floor(Sports, [polo, canoe], Floor).
test(one_is_left, Floor == [ball]) :- sports(Sports), floor(Sports, [polo, canoe, golf], Floor).
test(specialize, Narrower == [water]) :- sports(Sports), narrowings(Sports, polo, golf, Narrower).
test(leaves, all(Leaf == [golf, polo, swim, canoe])) :-
    sports(Sports),
    prepared_kind(Sports, Kind),
    kind_value(Kind, Leaf).

:- end_tests(taxonomy).
