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

:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, nth0/3, numlist/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../accelerators/switch').
:- use_module('../arrays').
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module('../space/rows').
:- use_module('../space/space', [evidence_space/3]).
:- use_module('../space/update').
:- autoload('../accelerators/redundant', [without_redundant/5]).
:- autoload(long_space, [long_space/4]).

:- create_prolog_flag(versionspace_border_bits, 0x1000_0000, [type(integer), keep(true)]).

%!  no_examples(+Language, +Tolerance, -Kept) is det.
%
%   Tolerance is `tolerance(MayMiss, MayCover)`.

no_examples(Language, Tolerance, kept(Evidence, [])) :-
    empty_evidence(Language, Tolerance, Evidence).

%!  with_examples(+Language, +Positives, +Negatives, +Kept0, -Kept) is det.

with_examples(Language, Positives, Negatives, kept(Evidence0, Rows0), kept(Evidence, Rows)) :-
    language_kinds(Language, Kinds),
    Evidence0 = evidence(tolerance(_, MayCover), Before, _, _),
    length(Positives, Count),
    Last is Before + Count,
    numlist(Before, Last, [_|Numbers]),
    transposed(Kinds, Positives, PositiveColumns),
    transposed(Kinds, Negatives, NegativeColumns),
    maplist(batch_column(Numbers), PositiveColumns, NegativeColumns, Columns),
    add_examples(Language, Count, Columns, Evidence0, Evidence),
    evidence_floors(Evidence, Floors),
    maplist(list_array, Earlier, Rows0),
    append(Earlier, Negatives, All),
    outer_rows(Kinds, Floors, All, Outer),
    length(Outer, Size),
    (   pays(dropping_negatives, Size)
    ->  without_redundant(Kinds, Floors, MayCover, Outer, Rows)
    ;   Rows = Outer
    ).

batch_column(Numbers, Values, Shown, Cells-Shown) :-
    pairs_keys_values(Cells, Values, Numbers).

language_kinds(Language, Kinds) :-
    language_fields(Language, Fields),
    maplist(arg(2), Fields, Kinds).

evidence_floors(evidence(_, _, _, Attributes), Floors) :-
    maplist(arg(1), Attributes, Floors).

%!  kept_space(+Language, +Kept, -Space) is det.
%
%   Space is as space/space.pl describes it or, if its masks would be too large, as long_space.pl
%   does.

kept_space(Language, kept(Evidence, Rows), Space) :-
    evidence_space(Language, Evidence, Space0),
    language_fields(Language, Fields),
    maplist(arg(1), Fields, Names),
    row_bits(Names, Rows, Bits),
    current_prolog_flag(versionspace_border_bits, Most),
    (   Bits =< Most
    ->  add_rows(Names, Rows, Space0, Space)
    ;   long_space(Names, Rows, Space0, Space)
    ).

%!  counted_ends(+Language, +Kept, +Negatives, -Ends) is det.
%
%   Ends has an `[Index, Values]` for each endless attribute: the values of Negatives
%   outside its floor. Votes count the ends there, even those of redundant negatives.

counted_ends(Language, kept(Evidence, _), Negatives, Ends) :-
    Evidence = evidence(_, _, _, Attributes),
    language_kinds(Language, Kinds),
    transposed(Kinds, Negatives, Columns),
    list_array(Columns, ByIndex),
    findall([Index, Values],
            ( nth0(Index, Attributes, Attribute),
              language_kind(Language, Index, Kind),
              kind_has(Kind, endless),
              array_item(ByIndex, Index, Column),
              known_values(Column, Distinct),
              outside(Evidence, Kind, Attribute, Distinct, Values)
            ),
            Ends).

outside(Evidence, Kind, Attribute, Values, Outside) :-
    space_floor(Evidence, Kind, Attribute, Floor),
    ( Floor == [] -> Outside = Values ; kind_outside(Kind, Floor, Values, Outside) ).
