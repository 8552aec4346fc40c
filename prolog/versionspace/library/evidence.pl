:- module(vs_evidence,
          [ no_examples/3,              % +Language, +Tolerance, -Kept
            with_examples/5,            % +Language, +Positives, +Negatives, +Kept0, -Kept
            kept_space/3,               % +Language, +Kept, -Space
            counted_ends/4              % +Language, +Kept, +Negatives, -Ends
          ]).

/** <module> What the library keeps of its examples

It is `kept(Evidence, Rows)`: the evidence of space/update.pl, and the negatives that may still
matter, as in space/rows.pl. Python keeps the same two things, with columns in place of rows.
An example comes as the list of its values.
*/

:- use_module(library(apply), [foldl/6, include/3, maplist/3]).
:- use_module(library(lists), [append/3, nth0/3, numlist/3]).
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

:- create_prolog_flag(versionspace_border_bits, 0x1000_0000, [type(integer), keep(true)]).

%!  no_examples(+Language, +Tolerance, -Kept) is det.
%
%   Tolerance is `tolerance(MayMiss, MayCover)`.

no_examples(Language, Tolerance, kept(Evidence, [])) :-
    empty_evidence(Language, Tolerance, Evidence).

%!  with_examples(+Language, +Positives, +Negatives, +Kept0, -Kept) is det.

with_examples(Language, Positives, Negatives, kept(Evidence0, Rows0), kept(Evidence, Rows)) :-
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
    needed_rows(Language, Evidence, All, Rows).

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

%!  kept_space(+Language, +Kept, -Space) is det.
%
%   Space is as space/space.pl describes it or, if its masks would be too large, as long_space.pl
%   does.

kept_space(Language, kept(Evidence, Rows), Space) :-
    evidence_space(Language, Evidence, Space0),
    mask_bits_of(Rows, Space0, Bits),
    current_prolog_flag(versionspace_border_bits, Most),
    ( Bits =< Most -> add_rows(Rows, Space0, Space) ; long_space(Rows, Space0, Space) ).

%!  counted_ends(+Language, +Kept, +Negatives, -Ends) is det.
%
%   Ends has an `[Index, Values]` for each endless attribute: the values of Negatives
%   outside its floor. Votes count the ends there, even those of redundant negatives.

counted_ends(Language, kept(Evidence, _), Negatives, Ends) :-
    Evidence = evidence(_, _, _, Attributes),
    maplist(list_array, Negatives, Rows),
    findall([Index, Outside],
            ( nth0(Index, Attributes, Attribute),
              language_kind(Language, Index, Kind),
              kind_has(Kind, endless),
              Place is Index + 1,
              column_at(Rows, Place, Column),
              known_values(Column, Values),
              space_floor(Evidence, Kind, Attribute, Floor),
              ( Floor == [] -> Outside = Values ; kind_outside(Kind, Floor, Values, Outside) )
            ),
            Ends).
