:- use_module(library(plunit)).
:- use_module('../../../prolog/versionspace/protocol/climb').
:- use_module('../../../prolog/versionspace/protocol/descent').
:- use_module(support).

:- begin_tests(group).

things(group(2, record([size=nominal, color=nominal, shape=nominal]))).

test(laws) :- lawful(group(3, integer(1, 4))), lawful(group(2, record([t=tags, r=real]))).
test(group_within_group) :- lawful(group(2, record([dice=group(2, boolean)]))).

test(two_ways_to_pair_off,
     Floor == [ [[color=blue], [color=red]], [[shape=circle], [size=large]] ]) :-
    things(Things),
    floor(Things,
          [ [[large, red, triangle], [small, blue, circle]],
            [[large, blue, square], [medium, red, circle]]
          ],
          Floor).

test(each_member_counts_once, fail) :-
    prepared_kind(group(2, nominal), Kind),
    kind_covers(Kind, [a, a], [a, b]).

test(descent_agrees_with_climbing, forall(between(1, 25, Seed))) :-
    set_random(seed(Seed)),
    prepared_kind(group(2, integer(1, 5)), Kind),
    findall([A, B], ( between(1, 8, _), random_between(1, 5, A), random_between(1, 5, B) ),
            [First, Second|Others]),
    kind_widen(Kind, [], [First, Second], Floor),
    sort([[?, ?], [?, 3]|Others], Values),
    descended_axis(Kind, Floor, Values, [], Descended),
    climbed_axis(Kind, Floor, Values, boundary, Climbed),
    assertion(same_boundary(Descended, Climbed)).

test(needed_values_leave_only_what_excludes_them, forall(between(1, 25, Seed))) :-
    set_random(seed(Seed)),
    prepared_kind(group(2, integer(1, 6)), Kind),
    findall([A, B], ( between(1, 8, _), random_between(1, 6, A), random_between(1, 6, B) ), Pairs),
    sort(Pairs, Values),
    Floor = [[range(ge(2), le(2)), range(ge(5), le(5))]],
    subtract(Values, [[2, 5], [5, 2]], [First, Second|_]),
    descended_axis(Kind, Floor, Values, [], All),
    descended_axis(Kind, Floor, Values, [First, Second], Some),
    loosest(All, [First, Second], Expected),
    loosest(Some, [], Found),
    assertion(Found == Expected).

loosest(Axis, Excluded, Pieces) :-
    findall(Piece,
            ( member(option(Piece, _, Parents, only_covers(Covered)), Axis),
              intersection(Covered, Excluded, []),
              \+ ( member(Place, Parents),
                   nth1(Place, Axis, option(_, _, _, only_covers(Covered)))
                 )
            ),
            Found),
    msort(Found, Pieces).

test(refinements_lead_to_all_that_tells_the_values_apart, forall(between(1, 12, Seed))) :-
    set_random(seed(Seed)),
    prepared_kind(group(2, record([c=nominal([x, y]), n=integer(1, 3)])), Kind),
    findall(Lowest, kind_lowest(Kind, [], Lowest), Starts),
    all_above(Kind, Starts, search, Every),
    findall([A, B], ( between(1, 8, _), random_thing(A), random_thing(B) ), [First|Others]),
    include(covers_any(Kind, [First]), Every, Above),
    ( Seed mod 2 =:= 0, random_member(General, Above) -> true ; General = ? ),
    sort([?|Others], Values),
    kind_covered(Kind, General, Values, Drop),
    kind_refinements(Kind, General, [First], Drop, Refined),
    forall(member(Step-_, Refined),
           assertion(( Step \== General, kind_more_general(Kind, General, Step) ))),
    forall(( member(Constraint, Above),
             kind_more_general(Kind, General, Constraint),
             \+ kind_covered(Kind, Constraint, Drop, Drop)
           ),
           assertion(( member(Step-_, Refined), kind_more_general(Kind, Step, Constraint) ))).

random_thing([Colour, Number]) :-
    random_member(Colour, [x, x, y, ?]),
    random_member(Number, [1, 2, 2, 3, ?]).

test(a_step_tells_a_pair_from_a_single, true(memberchk([a, a]-[[a, a]], Refined))) :-
    prepared_kind(group(2, nominal), Kind),
    kind_refinements(Kind, ?, [[a, a]], [[a, b]], Refined).

test(reals_are_infinitely_many, Weights == [infinite]) :-
    floor(group(2, real), [[1, 5]], Floor),
    prepared_kind(group(2, real), Kind),
    kind_axes(Kind, Floor, [[3.0, 3.0]], census(100), [Axis]),
    findall(Weight, member(option(_, Weight, _, _), Axis), All),
    sort(All, Weights).

test(voters_have_their_ends_at_the_values, forall(between(1, 10, Seed))) :-
    set_random(seed(Seed)),
    prepared_kind(group(2, real), Kind),
    findall([A, B],
            ( between(1, 5, _), A is float(random(7)), B is float(random(7)) ),
            [First, Second|Others]),
    kind_widen(Kind, [], [First, Second], Floor),
    sort(Others, Values),
    once(kind_axes(Kind, Floor, Values, votes(100 000), Axes)),
    findall(Voter, ( member(Axis, Axes), member(option(Voter, _, _, _), Axis) ), Voters),
    findall(End,
            ( member(Value, Values),
              \+ forall(member(Least, Floor), kind_covers(Kind, Least, Value)),
              member(End, Value)
            ),
            Ends),
    findall(Group,
            ( open_range(Ends, A), open_range(Ends, B), msort([A, B], Group), Group \== [?, ?],
              once(( member(Least, Floor), kind_more_general(Kind, Group, Least) ))
            ),
            Repeated),
    sort(Repeated, Expected),
    assertion(Voters == Expected).

open_range(Ends, Range) :-
    ( Low = ? ; member(From, Ends), Low = gt(From) ),
    ( High = ? ; member(To, Ends), High = lt(To) ),
    ( Low-High == (?)-(?) -> Range = ? ; Range = range(Low, High) ).

:- end_tests(group).
