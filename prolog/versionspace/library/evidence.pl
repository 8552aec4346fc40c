:- module(vs_evidence,
          [ no_examples/3,              % +Language, +Tolerance, -Kept
            with_examples/5,            % +Language, +Positives, +Negatives, +Kept0, -Kept
            kept_space/3,               % +Language, +Kept, -Space
            counted_ends/4              % +Language, +Kept, +Negatives, -Ends
          ]).

/** <module> What the library keeps of its examples

It is `kept(Evidence, Places, Rows)`: the evidence of space/update.pl, and the negatives that may
still matter, as in space/rows.pl. Python keeps the same two things, with columns in place of rows.
An example comes as the list of its values.

An attribute whose floor has reached `?` never matters again, and its column is not read. Places are
the positions, from 1, of the other attributes. The rows have only those.
*/

:- use_module(library(apply), [foldl/4, include/3, maplist/3, maplist/4, maplist/5]).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth1/3, numlist/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../accelerators/switch').
:- use_module('../arrays').
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module('../space/rows').
:- use_module('../space/space', [evidence_space/3]).
:- use_module('../space/update').
:- autoload('../accelerators/redundant', [screened/5, without_redundant/5]).
:- autoload(long_space, [long_space/4]).

:- create_prolog_flag(versionspace_mask_bits, 0x1000_0000, [type(integer), keep(true)]).

%!  no_examples(+Language, +Tolerance, -Kept) is det.
%
%   Tolerance is `tolerance(MayMiss, MayCover)`.

no_examples(Language, Tolerance, kept(Evidence, Places, [])) :-
    empty_evidence(Language, Tolerance, Evidence),
    open_places(Evidence, Places).

%!  with_examples(+Language, +Positives, +Negatives, +Kept0, -Kept) is det.

with_examples(Language, Positives, AllNegatives, Kept0, kept(Evidence, Places, Rows)) :-
    Kept0 = kept(Evidence0, Places0, Rows0),
    with_positives(Language, Positives, Evidence0, Evidence1),
    open_places(Evidence1, Places),
    language_kinds(Language, AllKinds),
    evidence_floors(Evidence1, AllFloors),
    with_shown(Language, Places, AllNegatives, Evidence1, Evidence),
    Evidence = evidence(tolerance(_, MayCover), _, _, _),
    (   MayCover =:= 0,
        first_sample(AllNegatives, Sample, Others)
    ->  screened(AllKinds, AllFloors, Sample, Others, Left),
        append(Sample, Left, Negatives)
    ;   Negatives = AllNegatives
    ),
    columns_at(Places, Negatives, Columns),
    items_at(Places0, AllFloors, Widened),
    not_lifted(Widened, StillOpen),
    maplist(list_array, Earlier, Rows0),
    columns_at(StillOpen, Earlier, EarlierColumns),
    maplist(append, EarlierColumns, Columns, AllColumns),
    append(Earlier, Negatives, All),
    maplist(items_at(Places), [AllKinds, AllFloors], [Kinds, Floors]),
    outer_rows(Kinds, Floors, All, AllColumns, Outer),
    length(Outer, Size),
    (   pays(dropping_negatives, Size)
    ->  without_redundant(Kinds, Floors, MayCover, Outer, Rows)
    ;   Rows = Outer
    ).

% The first few positives usually lift most floors to `?`, so they go first.
with_positives(Language, Positives, Evidence0, Evidence) :-
    (   first_sample(Positives, Sample, Others)
    ->  foldl(with_batch(Language), [Sample, Others], Evidence0, Evidence)
    ;   with_batch(Language, Positives, Evidence0, Evidence)
    ).

first_sample(Examples, Sample, Others) :-
    length(Examples, Count),
    pays(dropping_negatives, Count),
    Size is ceiling(sqrt(Count)),
    batch(Size, Examples, Sample, Others).

with_batch(Language, Positives, Evidence0, Evidence) :-
    (   Positives == []
    ->  Evidence = Evidence0
    ;   Evidence0 = evidence(_, Before, _, Attributes),
        length(Positives, Count),
        Last is Before + Count,
        numlist(Before, Last, [_|Numbers]),
        open_places(Evidence0, Places),
        columns_at(Places, Positives, Columns),
        maplist(positive_cells(Numbers), Columns, Batches),
        spread(Attributes, 1, Places, Batches, All),
        add_examples(Language, Count, All, Evidence0, Evidence)
    ).

positive_cells(Numbers, Values, Cells-[]) :-
    pairs_keys_values(Cells, Values, Numbers).

% Once a floor is firm, most kinds need to know of the negatives only whether one lacks the value.
with_shown(Language, Places, Negatives, Evidence0, Evidence) :-
    Evidence0 = evidence(_, _, _, Attributes),
    language_kinds(Language, AllKinds),
    evidence_floors(Evidence0, AllFloors),
    maplist(items_at(Places), [AllKinds, AllFloors], [Kinds, Floors]),
    include(memberchk(?), Negatives, Lacking),
    maplist(maplist(list_array), [Negatives, Lacking], Rows),
    maplist(shown(Rows), Places, Kinds, Floors, Batches),
    spread(Attributes, 1, Places, Batches, All),
    add_examples(Language, 0, All, Evidence0, Evidence).

shown([All, Lacking], Place, Kind, Floor, []-Values) :-
    (   is_firm(Floor),
        \+ kind_has(Kind, counts_values)
    ->  column_at(Lacking, Place, Values)
    ;   column_at(All, Place, Values)
    ).

% All has a batch for each attribute: one of Batches at each of Places, and else an empty one.
spread([], _, _, _, []).
spread([_|Attributes], Place, Places0, Batches0, [Batch|All]) :-
    (   Places0 = [Place|Places]
    ->  Batches0 = [Batch|Batches]
    ;   Places = Places0, Batches = Batches0, Batch = []-[]
    ),
    Next is Place + 1,
    spread(Attributes, Next, Places, Batches, All).

open_places(Evidence, Places) :-
    evidence_floors(Evidence, Floors),
    not_lifted(Floors, Places).

not_lifted(Floors, Places) :-
    findall(Place, ( nth1(Place, Floors, Floor), Floor \== [?] ), Places).

columns_at(Places, Lists, Columns) :-
    maplist(list_array, Lists, Rows),
    maplist(column_at(Rows), Places, Columns).

column_at([], _, []).
column_at([Row|Rows], Place, [Value|Values]) :-
    arg(Place, Row, Value),
    column_at(Rows, Place, Values).

items_at(Places, List, Items) :-
    list_array(List, Array),
    maplist(item_at(Array), Places, Items).

item_at(Array, Place, Item) :-
    arg(Place, Array, Item).

language_kinds(Language, Kinds) :-
    language_fields(Language, Fields),
    maplist(arg(2), Fields, Kinds).

evidence_floors(evidence(_, _, _, Attributes), Floors) :-
    maplist(arg(1), Attributes, Floors).

%!  kept_space(+Language, +Kept, -Space) is det.
%
%   Space is as space/space.pl describes it or, if its masks would be too large, as long_space.pl
%   does.

kept_space(Language, kept(Evidence, Places, Rows), Space) :-
    evidence_space(Language, Evidence, Space0),
    language_fields(Language, Fields),
    maplist(arg(1), Fields, AllNames),
    items_at(Places, AllNames, Names),
    row_bits(Names, Rows, Bits),
    most_mask_bits(Most),
    (   Bits =< Most
    ->  add_rows(Names, Rows, Space0, Space)
    ;   long_space(Names, Rows, Space0, Space)
    ).

% The flag had another name in the first release.
most_mask_bits(Most) :-
    once(( member(Flag, [versionspace_border_bits, versionspace_mask_bits]),
           current_prolog_flag(Flag, Most)
         )).

%!  counted_ends(+Language, +Kept, +Negatives, -Ends) is det.
%
%   Ends has an `[Index, Values]` for each endless attribute: the values of Negatives
%   outside its floor. Votes count the ends there, even those of redundant negatives.

counted_ends(Language, kept(Evidence, _, _), Negatives, Ends) :-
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
