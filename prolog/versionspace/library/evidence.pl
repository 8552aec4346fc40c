:- module(vs_evidence,
          [ no_examples/3,              % +Language, +Tolerance, -Kept
            with_examples/3,            % +Examples, +Kept0, -Kept
            kept_engine/2,              % +Kept, -Engine
            counted_ends/4              % +Kept, +Examples, +Ends0, -Ends
          ]).

/** <module> What the library keeps of its examples

An example is `example(Number, Sign, Values)`. What is kept of some examples is one of:

  - `floors(Language, Evidence, Rows)`: the evidence of space/update.pl, and the negatives that may
    still matter, as in space/rows.pl. Python keeps the same, with columns in place of rows.
  - `all(Language, Positives, Negatives)`, with the values of each example, if a hypothesis has
    several rules. No floor then sums up the positives.
*/

:- use_module(library(apply), [foldl/6, include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3, numlist/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../accelerators/switch').
:- use_module('../arrays').
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module('../space/rows').
:- use_module('../space/space', [evidence_space/3]).
:- use_module('../space/update').
:- autoload('../accelerators/redundant', [without_redundant/4]).
:- autoload(long_space, [long_space/3]).
:- autoload(rule_sets, [examples_disjunctions/4]).

:- create_prolog_flag(versionspace_border_bits, 0x1000_0000, [type(integer), keep(true)]).

%!  no_examples(+Language, +Tolerance, -Kept) is det.
%
%   Tolerance is `tolerance(MayMiss, MayCover)`.

no_examples(Language, Tolerance, Kept) :-
    (   language_rules(Language, 1)
    ->  empty_evidence(Language, Tolerance, Evidence),
        Kept = floors(Language, Evidence, [])
    ;   Kept = all(Language, [], [])
    ).

%!  with_examples(+Examples, +Kept0, -Kept) is det.

with_examples([], Kept, Kept).
with_examples([Example|Examples], Kept0, Kept) :-
    by_sign([Example|Examples], Positives, Negatives),
    once(with_values(Kept0, Positives, Negatives, Kept)).

by_sign([], [], []).
by_sign([example(_, Sign, Values)|Examples], Positives, Negatives) :-
    (   Sign == pos
    ->  Positives = [Values|Later], by_sign(Examples, Later, Negatives)
    ;   Negatives = [Values|Later], by_sign(Examples, Positives, Later)
    ).

with_values(all(Language, Positives0, Negatives0), Positives, Negatives, Kept) :-
    append(Positives0, Positives, AllPositives),
    append(Negatives0, Negatives, AllNegatives),
    Kept = all(Language, AllPositives, AllNegatives).
with_values(floors(Language, Evidence0, Rows0), Positives, Negatives, Kept) :-
    maplist(list_array, Positives, Covered),
    maplist(list_array, Negatives, Excluded),
    % The first few positives usually lift most floors to `?`, whose columns are then never read.
    length(Covered, Count),
    ( pays(sampling_positives, Count) -> Size is ceiling(sqrt(Count)) ; Size = 0 ),
    batch(Size, Covered, First, Others),
    include(memberchk(?), Negatives, Incomplete),
    maplist(list_array, Incomplete, Gappy),
    with_rows(Language, First, [], [], Evidence0, Evidence1),
    with_rows(Language, Others, Excluded, Gappy, Evidence1, Evidence),
    append(Rows0, Excluded, All),
    needed_rows(Language, Evidence, All, Rows),
    Kept = floors(Language, Evidence, Rows).

with_rows(_, [], [], _, Evidence, Evidence) :- !.
with_rows(Language, Positives, Negatives, Gappy, Evidence0, Evidence) :-
    Evidence0 = evidence(_, Before, _, Attributes),
    length(Positives, Count),
    Last is Before + Count,
    numlist(Before, Last, [_|Numbers]),
    language_fields(Language, Fields),
    foldl(column(Positives-Numbers, Negatives, Gappy), Fields, Attributes, Columns, 1, _),
    add_examples(Language, Count, Columns, Evidence0, Evidence).

% Above a firm floor, most kinds need to know of the negatives only whether one lacks the value.
column(Positives-Numbers, Negatives, Gappy, _=Kind, Attribute, Cells-Shown, Place, Next) :-
    Next is Place + 1,
    Attribute = attribute(Floor, _, _),
    (   Floor == [?]
    ->  Cells = [], Shown = []
    ;   column_at(Positives, Place, Values),
        pairs_keys_values(Cells, Values, Numbers),
        ( is_firm(Floor), \+ kind_has(Kind, counts_values) -> Rows = Gappy ; Rows = Negatives ),
        column_at(Rows, Place, Shown)
    ).

needed_rows(Language, evidence(tolerance(_, MayCover), _, _, Attributes), Rows, Needed) :-
    length(Rows, Count),
    (   pays(dropping_negatives, Count)
    ->  findall(Index-Floor, ( nth0(Index, Attributes, attribute(Floor, _, _)), Floor \== [?] ), Low),
        maplist(placed_floor(Language), Low, Placed),
        without_redundant(Placed, MayCover, Rows, Needed)
    ;   Needed = Rows
    ).

placed_floor(Language, Index-Floor, Place-Kind-Floor) :-
    Place is Index + 1,
    language_kind(Language, Index, Kind).

%!  kept_engine(+Kept, -Engine) is det.
%
%   Engine is as in engines.pl.

kept_engine(all(Language, Positives, Negatives), Engine) :-
    once(examples_disjunctions(Language, Positives, Negatives, Engine)).
kept_engine(floors(Language, Evidence, Rows), Engine) :-
    evidence_space(Language, Evidence, Space),
    mask_bits_of(Rows, Space, Bits),
    current_prolog_flag(versionspace_border_bits, Most),
    once(( Bits =< Most -> add_rows(Rows, Space, Engine) ; long_space(Rows, Space, Engine) )).

%!  counted_ends(+Kept, +Examples, +Ends0, -Ends) is det.
%
%   Ends has an `[Index, Values]` for each endless attribute: those outside its floor, of the values
%   in Ends0 and in the negatives among Examples. Redundant negatives count too.

counted_ends(all(_, _, _), _, Ends, Ends).
counted_ends(floors(Language, Evidence, _), Examples, Ends0, Ends) :-
    Evidence = evidence(_, _, _, Attributes),
    by_sign(Examples, _, Negatives),
    maplist(list_array, Negatives, Rows),
    findall([Index, Outside],
            ( nth0(Index, Attributes, Attribute),
              language_kind(Language, Index, Kind),
              kind_has(Kind, endless),
              Place is Index + 1,
              column_at(Rows, Place, Column),
              findall(End, ( member([Index, Stated], Ends0), member(End, Stated) ), All, Column),
              known_values(All, Values),
              space_floor(Evidence, Kind, Attribute, Floor),
              ( Floor == [] -> Outside = Values ; kind_outside(Kind, Floor, Values, Outside) )
            ),
            Ends).
