:- module(vs_evidence,
          [ no_examples/3,              % +Language, +Tolerance, -Kept
            with_examples/3,            % +Examples, +Kept0, -Kept
            kept_engine/2,              % +Kept, -Engine
            counted_ends/4              % +Kept, +Examples, +Ends0, -Ends
          ]).

/** <module> What the library keeps of its examples

An example is `example(Number, Sign, Values)`. What is kept of some examples is
`kept(Language, Summary, Engine)`. Engine answers for them, as in engines.pl. Summary is one of:

  - `floors(Evidence, Rows, Room)`: the evidence of space/update.pl, and the negatives that may
    still matter, as in space/rows.pl. Python keeps the same, with columns in place of rows. Room
    counts the negatives that may join Engine before it is built anew.
  - `all(Positives, Negatives)`, with the values of each example, if a hypothesis has several
    rules. No floor then sums up the positives.
*/

:- use_module(library(apply), [foldl/6, include/3, maplist/3]).
:- use_module(library(lists), [append/3, member/2, nth0/3]).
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
%   Tolerance is `tolerance(MayMiss, MayCover)`. Kept has no engine until with_examples/3 builds one.

no_examples(Language, Tolerance, kept(Language, Summary, none)) :-
    (   language_rules(Language, 1)
    ->  empty_evidence(Language, Tolerance, Evidence),
        Summary = floors(Evidence, [], 0)
    ;   Summary = all([], [])
    ).

%!  with_examples(+Examples, +Kept0, -Kept) is det.
%!  kept_engine(+Kept, -Engine) is det.

with_examples(Examples, Kept0, Kept) :-
    Kept0 = kept(Language, Summary0, Engine0),
    (   Examples == [],
        Engine0 \== none
    ->  Kept = Kept0
    ;   by_sign(Examples, Positives, Negatives),
        once(learned(Summary0-Engine0, Language, Positives, Negatives, Summary-Engine)),
        Kept = kept(Language, Summary, Engine)
    ).

kept_engine(kept(_, _, Engine), Engine).

by_sign([], [], []).
by_sign([example(_, Sign, Values)|Examples], Positives, Negatives) :-
    (   Sign == pos
    ->  Positives = [Values|Later], by_sign(Examples, Later, Negatives)
    ;   Negatives = [Values|Later], by_sign(Examples, Positives, Later)
    ).

learned(all(Covered0, Excluded0)-_, Language, Positives, Negatives, all(Covered, Excluded)-Engine) :-
    append(Covered0, Positives, Covered),
    append(Excluded0, Negatives, Excluded),
    examples_disjunctions(Language, Covered, Excluded, Engine).
learned(floors(Evidence0, Rows0, Room0)-Engine0, Language, Positives, Negatives, Summary-Engine) :-
    Summary = floors(Evidence, Rows, Room),
    maplist(list_array, Negatives, New),
    widened(Language, Positives, Negatives, New, Evidence0, Evidence),
    append(Rows0, New, All),
    length(New, Count),
    (   Engine0 = space(_, _, _, _),
        Count =< Room0,
        has_same_floors(Evidence0, Evidence)
    ->  add_rows(New, Engine0, Engine),
        Rows = All,
        Room is Room0 - Count
    ;   % Redundant negatives go only when the rows have doubled, so each pays a constant share.
        needed_rows(Language, Evidence, All, Rows),
        length(Rows, Room),
        rows_engine(Language, Evidence, Rows, Engine)
    ).

has_same_floors(evidence(tolerance(MayMiss, _), Before, _, Same), evidence(_, After, _, Same)) :-
    ( Before =:= After ; Before > MayMiss ).

rows_engine(Language, Evidence, Rows, Engine) :-
    evidence_space(Language, Evidence, Space),
    mask_bits_of(Rows, Space, Bits),
    current_prolog_flag(versionspace_border_bits, Most),
    ( Bits =< Most -> add_rows(Rows, Space, Engine) ; long_space(Rows, Space, Engine) ).

% The first few positives usually lift most floors to `?`, whose columns are then never read.
widened(Language, Positives, Negatives, Excluded, Evidence0, Evidence) :-
    maplist(list_array, Positives, Covered),
    length(Covered, Count),
    ( pays(sampling_positives, Count) -> Size is ceiling(sqrt(Count)) ; Size = 0 ),
    batch(Size, Covered, First, Others),
    include(memberchk(?), Negatives, Incomplete),
    maplist(list_array, Incomplete, Gappy),
    with_rows(Language, First, [], [], Evidence0, Evidence1),
    with_rows(Language, Others, Excluded, Gappy, Evidence1, Evidence).

with_rows(_, [], [], _, Evidence, Evidence) :- !.
with_rows(Language, Positives, Negatives, Gappy, Evidence0, Evidence) :-
    Evidence0 = evidence(_, Before, _, Attributes),
    length(Positives, Count),
    Last is Before + Count,
    findall([Number], between(Before, Last, Number), [_|Numbers]),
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

%!  counted_ends(+Kept, +Examples, +Ends0, -Ends) is det.
%
%   Ends has an `[Index, Values]` for each endless attribute: those outside its floor, of the values
%   in Ends0 and in Examples. So redundant negatives count, and positives that may be missed.

counted_ends(kept(_, all(_, _), _), _, Ends, Ends) :- !.
counted_ends(kept(Language, floors(Evidence, _, _), _), Examples, Ends0, Ends) :-
    Evidence = evidence(_, _, _, Attributes),
    maplist(arg(3), Examples, Lists),
    maplist(list_array, Lists, Rows),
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
