:- module(vs_rule_sets,
          [ examples_disjunctions/4     % +Language, +Positives, +Negatives, -Space
          ]).

/** <module> The space of a language with `rules(Count)`, from the library's examples

Python builds the same term from columns, in space/state/disjunctions.py.
*/

:- use_module(library(apply), [exclude/3, maplist/3, maplist/4, maplist/5]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../arrays').
:- use_module('../disjunctions/space', [disjunction_space/4]).
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module('../space/rows', [column_cells/2]).
:- use_module('../space/space', [add_negatives/4, evidence_space/3]).
:- use_module('../space/update', [add_examples/5, space_floor/4]).

%!  examples_disjunctions(+Language, +Positives, +Negatives, -Space) is det.
%
%   Space is as in disjunctions/space.pl. An example is the list of its values.

examples_disjunctions(Language, Positives, Negatives, Space) :-
    language_fields(Language, Fields),
    transposed(Fields, Positives, PositiveColumns),
    transposed(Fields, Negatives, NegativeColumns),
    maplist(length, [Positives, Negatives], [For, Against]),
    maplist(told_attribute(For), Fields, PositiveColumns, Attributes),
    maplist(shown_values, Fields, PositiveColumns, NegativeColumns, Shown),
    add_examples(Language, 0, Shown, evidence(tolerance(0, 0), 0, kept, Attributes), Evidence),
    evidence_space(Language, Evidence, Empty),
    maplist(maplist(column_cells), [PositiveColumns, NegativeColumns], [Covered, Excluded]),
    add_negatives(Against, Excluded, Empty, Blank),
    disjunction_space(Blank, For, Covered, Space).

% A rule may miss any positive, so each is in doubt. What none has a value for is left out.
told_attribute(Count, _=Kind, Values, attribute(Floor, [], [])) :-
    findall(Value-0, ( member(Value, Values), \+ is_blank(Value) ), Doubted),
    space_floor(evidence(_, Count, left_out, _), Kind, attribute([], Doubted, []), Floor).

% The ends of a range lie only at the negatives, which come with their values.
shown_values(_=Kind, Positive, Negative, []-Shown) :-
    (   kind_has(Kind, ordered)
    ->  findall(?, memberchk(?, Negative), Shown)
    ;   exclude(==(?), Positive, Known),
        append(Known, Negative, Shown)
    ).
