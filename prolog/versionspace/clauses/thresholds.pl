:- module(vs_thresholds,
          [ is_measured/1,              % +Skeleton
            tightest/5,                 % +Setting, +Skeletons, +Floor, +Examples, -Bodies
            loosest/6,                  % +Setting, +Skeletons, +Floor, +Examples, +Ends, -Bodies
            thresholded/5               % +Setting, +Literals, +Variables, +Box, -Body
          ]).

/** <module> Thresholds for the skeletons that have real variables

S closes its thresholds on the positives, and G opens them on the negatives. An
example may prove a skeleton in several ways, so a skeleton may take several
sets of thresholds. Examples are argument lists.
*/

:- use_module(library(apply), [foldl/4, foldl/5, include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../arrays').
:- use_module('../memo').
:- use_module(bodies).
:- use_module(boxes).
:- use_module(coverage).
:- use_module(proofs).
:- use_module(setting).

%!  is_measured(+Skeleton) is semidet.

is_measured(skeleton(body(_, Types), _)) :-
    memberchk(_-real, Types).

%!  tightest(+Setting, +Skeletons, +Floor, +Examples, -Bodies) is det.
%
%   Bodies are Skeletons, which stand above Floor and cover Examples, with the
%   tightest thresholds that keep them so.

tightest(Setting, Skeletons, Floor, Examples, Bodies) :-
    with_memo(Memo,
              listed(Body,
                     ( member(Skeleton, Skeletons),
                       measured(Setting, Skeleton, Literals, Variables, Parts),
                       smallest_box(inner(Setting, Memo, Floor, Examples), Parts, Box),
                       thresholded(Setting, Literals, Variables, Box, Body)
                     ),
                     Bodies)).

:- meta_predicate listed(?, 0, -).

listed(Body, Goal, Bodies) :-
    Spent = spent(0),
    findall(Body, ( call(Goal), spend(Spent, 1, clauses) ), Found),
    sort(Found, Bodies).

% Parts are those with real variables, which their notes mark, in the order of Variables.
measured(Setting, skeleton(body(Literals, Types), _), Literals, Variables, Parts) :-
    findall(Variable-Variable, member(Variable-real, Types), Marks),
    Marks \== [],
    opened(Setting, body(Literals, Marks), Open),
    open_parts(Open, AllParts),
    include(\=(body(_, [])), AllParts, Marked),
    maplist(unmarked, Marked, Parts, Numbers),
    append(Numbers, Variables).

unmarked(body(Literals, Marks), body(Literals, Notes), Numbers) :-
    maplist(unmarked_note, Marks, Notes, Numbers).

unmarked_note(Variable-Number, Variable-real, Number).

% Every part must hold on its own, so each has its own smallest boxes.
smallest_box(Inner, Parts, Box) :-
    maplist(part_boxes(Inner), Parts, Choices),
    maplist(member, Pieces, Choices),
    append(Pieces, Box).

part_boxes(inner(Setting, Memo, Floor, Examples), Part, Boxes) :-
    memoized(Memo, inner(Part), Boxes, reaching(Setting, Floor, Examples, Part, Boxes)).

reaching(Setting, Floor, Examples, Part, Boxes) :-
    grouped_points(Setting, Examples, Part, ByExample),
    list_array(PointSets, ByExample),
    (   Floor == []
    ->  Part = body(_, Notes),
        empty_box(Notes, Empty),
        Starts = [Empty]
    ;   findall(Box, ( member(Member, Floor), box_in(Member, Part, Box) ), Found),
        smallest_boxes(Found, Starts)
    ),
    foldl(boxes_reaching, PointSets, Starts, Boxes).

box_in(Body, body(Literals, Notes), Box) :-
    Body = body(Targets, _),
    embedded_literals(Literals, Targets),
    foldl(levels_in(Body), Notes, Box, []).

levels_in(Body, Term-_, [Above, Below|Levels], Levels) :-
    level_in(Body, Term, above, Above),
    level_in(Body, Term, below, Below).

%!  loosest(+Setting, +Skeletons, +Floor, +Examples, +Ends, -Bodies) is det.
%
%   Bodies are Skeletons with thresholds, still above Floor. If Ends is
%   `excluding(General)`, they are the loosest that exclude all of Examples and
%   lie below that body. If it is `grid`, they are all that end at the examples.

loosest(Setting, Skeletons, Floor, Examples, Ends, Bodies) :-
    with_coverage(Setting, examples(Examples), Coverage,
        with_memo(Memo,
            listed(Body,
                   ( member(Skeleton, Skeletons),
                     loosened(Setting-Memo, Coverage, Examples, Floor, Ends, Skeleton, Body)
                   ),
                   Bodies))).

loosened(Setting-Memo, Coverage, Examples, Floor, Ends, Skeleton, Body) :-
    measured(Setting, Skeleton, Literals, Variables, Parts),
    (   Floor == []
    ->  Inner = any
    ;   listed(Small, smallest_box(inner(Setting, Memo, Floor, []), Parts, Small), Inner)
    ),
    opened(Setting, body(Literals, []), Open),
    covered(Coverage, Open, Mask),
    maplist(part_points(Setting, Memo, Examples), Parts, ByPart),
    joined_points(ByPart, Mask, Points),
    outer_box(Ends, Setting, Literals, Variables, Points, Inner, Box),
    thresholded(Setting, Literals, Variables, Box, Body).

part_points(Setting, Memo, Examples, Part, ByExample) :-
    memoized(Memo, points(Part), ByExample, grouped_points(Setting, Examples, Part, ByExample)).

% An array with the list of each example's points.
grouped_points(Setting, Examples, Part, ByExample) :-
    indexed(Examples, Keyed),
    points(Setting, Part, Keyed, Points),
    group_pairs_by_key(Points, Groups),
    foldl(own_points, Keyed, PointSets, Groups, []),
    list_array(PointSets, ByExample).

own_points(Index-_, Points, Groups0, Groups) :-
    ( Groups0 = [Index-Points|Groups] -> true ; Points = [], Groups = Groups0 ).

joined_points([First|Others], Mask, Points) :-
    masked(Mask, First, Covered),
    Spent = spent(0),
    findall(Point,
            ( member(Index-Own, Covered),
              maplist(points_of(Index), Others, Choices),
              maplist(member, Pieces, [Own|Choices]),
              append(Pieces, Point),
              spend(Spent, 1, points)
            ),
            Found),
    sort(Found, Points).

points_of(Index, ByExample, Points) :-
    array_item(ByExample, Index, Points).

outer_box(excluding(General), Setting, Literals, Variables, Points, Inner, Box) :-
    findall(Start, box_below(Setting, General, Literals, Variables, Start), Starts),
    boxes_avoiding(Points, Inner, Starts, Boxes),
    member(Box, Boxes).
outer_box(grid, _, _, _, Points, Inner, Box) :-
    Spent = spent(0),
    grid_box(Points, Inner, Box),
    spend(Spent, 1, thresholds).

% With the thresholds of Box, Literals are subsumed by General.
box_below(Setting, General, Literals, Variables, Box) :-
    opened(Setting, General, body(Open, Thresholds)),
    embedded_literals(Open, Literals),
    sort(0, @>=, Thresholds, TightestFirst),
    foldl(levels_of(body([], TightestFirst)), Variables, Box, []),
    box_thresholds(Variables, Box, Stated),
    embedded(body([], Thresholds), body(Literals, Stated)).

levels_of(Body, Variable, Levels, Rest) :-
    levels_in(Body, Variable-real, Levels, Rest).

%!  thresholded(+Setting, +Literals, +Variables, +Box, -Body) is semidet.
%
%   Body is the reduction of Literals with the thresholds of Box on Variables.

thresholded(Setting, Literals, Variables, Box, Body) :-
    box_thresholds(Variables, Box, Thresholds),
    reduced(Setting, body(Literals, Thresholds), Body).
