:- module(vs_rule_sets,
          [ examples_disjunctions/4     % +Language, +Positives, +Negatives, -Space
          ]).

/** <module> The space of a language with `rules(Count)`, from the library's examples

Python builds the same term from columns, in space/state/disjunctions.py.
*/

:- use_module(library(apply), [exclude/3, maplist/3, maplist/4, maplist/5]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../arrays').
:- use_module('../disjunctions/space', [disjunction_space/4]).
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module('../space/space', [add_negatives/4, evidence_space/3]).
:- use_module('../space/update', [add_examples/5]).

%!  examples_disjunctions(+Language, +Positives, +Negatives, -Space) is det.
%
%   Space is as in disjunctions/space.pl. An example is the list of its values.

examples_disjunctions(Language, Positives, Negatives, Space) :-
    language_fields(Language, Fields),
    transposed(Fields, Positives, PositiveColumns),
    transposed(Fields, Negatives, NegativeColumns),
    maplist(told_attribute, Fields, PositiveColumns, Attributes),
    maplist(shown_values, Fields, PositiveColumns, NegativeColumns, Shown),
    add_examples(Language, 0, Shown, evidence(tolerance(0, 0), 0, kept, Attributes), Evidence),
    evidence_space(Language, Evidence, Empty),
    maplist(maplist(column_cells), [PositiveColumns, NegativeColumns], [Covered, Excluded]),
    maplist(length, [Positives, Negatives], [For, Against]),
    add_negatives(Against, Excluded, Empty, Blank),
    disjunction_space(Blank, For, Covered, Space).

% An attribute that no positive has a value for is left out of every rule.
told_attribute(_=Kind, Values, attribute(Floor, [], [])) :-
    (   Values \== [],
        forall(member(Value, Values), ( has_gap(Value), kind_joins(Kind, [], [Value], [[]]) ))
    ->  Floor = [?]
    ;   Floor = []
    ).

% The ends of a range lie only at the negatives, which come with their values.
shown_values(_=Kind, Positive, Negative, []-Shown) :-
    (   kind_has(Kind, ordered)
    ->  findall(?, memberchk(?, Negative), Shown)
    ;   exclude(==(?), Positive, Known),
        append(Known, Negative, Shown)
    ).

column_cells(Values, Cells) :-
    findall(Value-Number, nth0(Number, Values, Value), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Cells).
