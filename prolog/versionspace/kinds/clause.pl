:- module(vs_clause, []).
:- set_prolog_flag(optimise, true).

/** <module> Clauses: a constraint is a definite clause, and a value an example of its head

Stated as `clause(target(Name, Types), Relations, Limits, Sources)`, where a
relation is `relation(Name, Places)` with places as in clauses/setting.pl, a limit
is `literals(Count)` or `variables(Count)`, and Sources are the background
knowledge, as for vetted.pl. clauses/notation.pl describes constraints and values.

The order is theta-subsumption. Every constraint is reduced and canonical, so
equivalent clauses are identical terms.
*/

:- use_module(library(apply), [exclude/3, include/3, maplist/3, maplist/4]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(ordsets), [ord_del_element/3, ord_union/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../arrays').
:- use_module('../clauses/bodies').
:- use_module('../clauses/coverage').
:- use_module('../clauses/lattice').
:- use_module('../clauses/notation').
:- use_module('../clauses/proofs').
:- use_module('../clauses/setting').
:- use_module('../clauses/skeletons').
:- use_module('../clauses/thresholds').
:- use_module('../masks').
:- use_module('../protocol/climb', [within_limit/2]).
:- autoload('../clauses/warnings', [setting_warning/2]).
:- autoload('../clauses/refinements', [refined_bodies/5]).
:- autoload('../clauses/typing', [checked_body/3, runs_in_any_order/2]).
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, most_specific/3, parent/3, dense/2, covers/3, coverage/4, more_general/3,
    generalize/4, specialize/5, widen/4, axes/5, shown/3, warning/2, refinements/5,
    read_value/3, read_constraint/3.

prepare(Statement, Setting) :-
    prepared_setting(Statement, Setting).

has(_, descends).

shown(kind(_, Setting), Constraint, clause(Text, Size)) :-
    constraint_body(Setting, Constraint, Body),
    body_text(Setting, Body, Text),
    body_size(Body, Size).

warning(kind(_, Setting), Text) :-
    setting_warning(Setting, Text).

read_value(kind(_, Setting), Given, Given) :-
    value_arguments(Setting, Given, _).

% A clause of a learned program keeps its order, on which its run may depend.
read_constraint(kind(_, Setting), Given, Constraint) :-
    checked_body(Setting, Given, Body),
    (   ground(Given),
        Given = (_ :- _),
        \+ runs_in_any_order(Setting, Body)
    ->  Constraint = Given
    ;   body_constraint(Setting, Body, Constraint)
    ).

covers(kind(_, Setting), Constraint, Value) :-
    constraint_body(Setting, Constraint, Body),
    value_arguments(Setting, Value, Example),
    opened(Setting, Body, Open),
    open_parts(Open, Parts),
    forall(member(Part, Parts), proved(Setting, Part, [it-Example], [it])).

coverage(kind(_, Setting), Constraints, Values, Rows) :-
    maplist(constraint_body(Setting), Constraints, Bodies),
    exclude(==(?), Values, Known),
    maplist(value_arguments(Setting), Known, Examples),
    coverages(Setting, examples(Examples), Bodies, Masks),
    maplist(coverage_row(Values), Constraints, Masks, Rows).

coverage_row(Values, Constraint, Mask, Row) :-
    ( Constraint == ? -> OfMissing = 1 ; OfMissing = 0 ),
    bits(Values, 0, Mask, OfMissing, Row).

bits([], _, _, _, []).
bits([Value|Values], Index, Mask, OfMissing, [Bit|Bits]) :-
    (   Value == ?
    ->  Bit = OfMissing,
        Next = Index
    ;   Bit is getbit(Mask, Index),
        Next is Index + 1
    ),
    bits(Values, Next, Mask, OfMissing, Bits).

more_general(kind(_, Setting), General, Specific) :-
    constraint_body(Setting, General, Above),
    constraint_body(Setting, Specific, Below),
    body_subsumes(Setting, Above, Below).

widen(kind(_, Setting), Floor0, Values, Floor) :-
    bodies(Setting, Floor0, Bodies0),
    maplist(value_arguments(Setting), Values, Examples),
    floor_covering(Setting, Bodies0, Examples, Bodies),
    maplist(body_constraint(Setting), Bodies, Constraints),
    sort(Constraints, Floor).

bodies(Setting, Constraints, Bodies) :-
    maplist(constraint_body(Setting), Constraints, Found),
    sort(Found, Bodies).

most_specific(Kind, Value, Constraint) :-
    widen(Kind, [], [Value], Floor),
    member(Constraint, Floor).

generalize(Kind, Constraint, Value, Wider) :-
    widen(Kind, [Constraint], [Value], Floor),
    member(Wider, Floor).

specialize(kind(_, Setting), General, Specific, Value, Narrower) :-
    constraint_body(Setting, General, Above),
    constraint_body(Setting, Specific, Below),
    known_examples(Setting, [Value], _, Examples),
    bodies_excluding(Setting, [Below], Above, Examples, Bodies),
    member(Body, Bodies),
    body_constraint(Setting, Body, Narrower).

refinements(kind(_, Setting), General, Keep, Drop, Refined) :-
    constraint_body(Setting, General, Body),
    ord_union(Keep, Drop, Values),
    known_examples(Setting, Values, Known, Examples),
    indexed(Examples, Keyed),
    subset_mask(Known, Keep, KeepMask),
    subset_mask(Known, Drop, DropMask),
    refined_bodies(Setting, Body, Keyed, KeepMask-DropMask, Steps),
    list_array(Known, Indexed),
    maplist(refinement(Setting, Indexed), Steps, Refined).

subset_mask(Values, Subset, Mask) :-
    findall(Value-Index, nth0(Index, Values, Value), Numbered),
    ord_list_to_assoc(Numbered, Positions),
    findall(Index, ( member(Value, Subset), get_assoc(Value, Positions, Index) ), Indices),
    mask_of(Indices, Mask).

refinement(Setting, Values, Body-Mask, Constraint-Covered) :-
    body_constraint(Setting, Body, Constraint),
    mask_indices(Mask, Indices),
    maplist(array_item(Values), Indices, Covered).

known_examples(Setting, Values, Known, Examples) :-
    ord_del_element(Values, ?, Known),
    maplist(value_arguments(Setting), Known, Examples).

% A threshold has no next step, so these are the nearest clauses without any.
parent(kind(_, Setting), Constraint, Parent) :-
    constraint_body(Setting, Constraint, Body),
    bodies_above(Setting, [Body], Above),
    ord_del_element(Above, Body, Ancestors),
    least_general(Setting, Ancestors, Parents),
    member(Nearest, Parents),
    body_constraint(Setting, Nearest, Parent).

% A numeric constant may also give way to a threshold.
dense(kind(_, Setting), Constraint) :-
    setting_has_reals(Setting),
    constraint_body(Setting, Constraint, Body),
    (   Body = body(_, [_|_])
    ->  true
    ;   skeletons_above(Setting, [Body], Skeletons),
        tightest(Setting, Skeletons, [Body], [], Bodies),
        memberchk(body(_, [_|_]), Bodies)
    ).

% As the only attribute, a clause must exclude every negative, so G is the whole axis.
axes(kind(_, Setting), Constraints, _, excluding(Negatives), [Axis]) :-
    !,
    bodies(Setting, Constraints, Floor),
    known_examples(Setting, Negatives, _, Examples),
    bodies_excluding(Setting, Floor, body([], []), Examples, Bodies),
    findall(option(Constraint, 1, [0], only_covers([])),
            ( member(Body, Bodies), body_constraint(Setting, Body, Constraint), Constraint \== ? ),
            Axis).
axes(kind(_, Setting), Floor, Values, Purpose, [Axis]) :-
    (   Purpose == boundary
    ->  axis(Setting, Floor, Values, Purpose, Axis)
    ;   catch(axis(Setting, Floor, Values, Purpose, Axis),
              error(versionspace(Message), unlisted),
              throw(error(versionspace(Message), too_many_constraints)))
    ).

axis(Setting, Constraints, Values, Purpose, Axis) :-
    bodies(Setting, Constraints, Floor),
    known_examples(Setting, Values, Known, Examples),
    bodies_above(Setting, Floor, Plain),
    skeletons_above(Setting, Floor, Skeletons),
    include(is_measured, Skeletons, Measured),
    with_thresholds(Purpose, Setting, Measured, Floor, Examples, Thresholded),
    ord_union(Plain, Thresholded, All),
    ord_del_element(All, body([], []), Bodies),
    length(Bodies, Count),
    within_limit(Purpose, Count),
    laid_out(Setting, Bodies, Nodes),
    pairs_keys(Nodes, InOrder),
    coverages(Setting, examples(Examples), InOrder, Masks),
    list_array(Known, Indexed),
    maplist(option(Setting, Purpose, Indexed), Nodes, Masks, Axis).

% Thresholds are endless, so only some are laid out. For G and for votes they lie at the numbers of
% the examples. A count is infinite once any clause with a threshold fits, so it needs only one.
with_thresholds(_, _, [], _, _, []) :- !.
with_thresholds(boundary, Setting, Measured, Floor, Examples, Bodies) :-
    loosest(Setting, Measured, Floor, Examples, grid, Bodies).
with_thresholds(votes(_), Setting, Measured, Floor, Examples, Bodies) :-
    loosest(Setting, Measured, Floor, Examples, grid, Bodies).
with_thresholds(census(_), Setting, Measured, Floor, Examples, Bodies) :-
    (   Floor == []
    ->  loosest(Setting, Measured, Floor, Examples, excluding(body([], [])), Loose),
        findall(Body, ( member(Skeleton, Measured), pinned(Setting, Skeleton, Body) ), Pinned),
        sort(Pinned, Some),
        ord_union(Loose, Some, Bodies)
    ;   Bodies = Floor
    ).

pinned(Setting, skeleton(body(Literals, Types), _), Body) :-
    memberchk(Variable-real, Types),
    thresholded(Setting, Literals, [Variable], [0-0, 0-0], Body).

option(Setting, Purpose, Values, Body-Above, Mask, Option) :-
    Option = option(Constraint, Weight, Parents, only_covers(Covered)),
    refinement(Setting, Values, Body-Mask, Constraint-Covered),
    ( Purpose = census(_), Body = body(_, [_|_]) -> Weight = infinite ; Weight = 1 ),
    ( Above == [] -> Parents = [0] ; Parents = Above ).
