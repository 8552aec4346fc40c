:- module(vs_update,
          [ empty_evidence/3,           % +Language, +Tolerance, -Evidence
            add_examples/5,             % +Language, +Positives, +Columns, +Evidence0, -Evidence
            space_floor/4               % +Evidence, +Kind, +Attribute, -Floor
          ]).

/** <module> What examples do to the floors

A positive widens the floor of each attribute. A negative changes no floor, and joins the space
in add_negatives/4 of space.pl. What the examples have shown so far is their _evidence_:

    evidence(tolerance(MayMiss, MayCover), Positives, Valueless, Attributes)

  - A hypothesis may miss MayMiss of the Positives, which is a count, and cover MayCover negatives.
  - Valueless says what becomes of an attribute that no positive has a value for. It is `left_out`,
    or `kept` where later examples are known to give it one, as in a trace.
  - Attributes has an `attribute(Floor, Doubted, Seen)` for each attribute.

Every hypothesis of the space is at or above some member of Floor. If no positive may be missed,
Floor is the least constraints that cover them all. Otherwise it covers only what every hypothesis
must, and the other positives are in doubt. Doubted has their _cells_ in standard order: each value,
with the numbers of its positives, as in `[calm-[3], gale-[0, 7]]`.

Seen is the ordered set of the values in all examples, for as long as they decide which
constraints there are to list. After that it holds only `?`, if some negative lacks the value.
*/

:- use_module(library(apply), [exclude/3, foldl/4, maplist/3, maplist/5]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/2, append/3, last/2, member/2, nth0/3]).
:- use_module(library(ordsets), [ord_union/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_values/2]).
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').

%!  empty_evidence(+Language, +Tolerance, -Evidence) is det.

empty_evidence(Language, Tolerance, evidence(Tolerance, 0, left_out, Attributes)) :-
    language_fields(Language, Fields),
    findall(attribute([], [], []), member(_, Fields), Attributes).

%!  add_examples(+Language, +Positives, +Columns, +Evidence0, -Evidence) is det.
%
%   Evidence has a batch of further examples, of which Positives are positive. Columns has a
%   `Cells-Shown` for each attribute: the cells of the positives, in which a value may recur, and
%   the values of the negatives. Whatever cannot change an attribute may be omitted, such as a
%   value that its floor covers already.

add_examples(Language, Count, Columns, Evidence0, Evidence) :-
    Evidence0 = evidence(Tolerance, Positives0, Valueless, Attributes0),
    Evidence = evidence(Tolerance, Positives, Valueless, Attributes),
    Tolerance = tolerance(MayMiss, _),
    Positives is Positives0 + Count,
    language_fields(Language, Fields),
    maplist(updated(MayMiss), Fields, Columns, Attributes0, Attributes).

updated(MayMiss, _=Kind, Cells-Shown, attribute(Floor0, Doubted0, Seen0), Attribute) :-
    Attribute = attribute(Floor, Doubted, Seen),
    append(Cells, Doubted0, Positives),
    widened(MayMiss, Kind, Positives, Floor0, Floor, Doubted),
    (   ( \+ is_firm(Floor) ; kind_has(Kind, counts_values) )
    ->  pairs_keys(Cells, Values),
        known_values(Values, Known),
        sort(Shown, Others),
        ord_union([Seen0, Known, Others], Seen)
    ;   ( memberchk(?, Seen0) ; memberchk(?, Shown) )
    ->  Seen = [?]
    ;   Seen = []
    ).

% widened(+MayMiss, +Kind, +Positives, +Floor0, -Floor, -Doubted)
widened(MayMiss, Kind, Positives, Floor0, Floor, Doubted) :-
    (   ( MayMiss =:= 0 ; Positives == [] ; Floor0 == [?] )
    ->  pairs_keys(Positives, Values),
        with_values(Kind, Floor0, Values, Floor),
        Doubted = []
    ;   keysort(Positives, Sorted),
        group_pairs_by_key(Sorted, Groups),
        maplist(united_cell, Groups, Cells),
        findall(Value,
                ( member(Value-Numbers, Cells), \+ has_gap(Value), member(_, Numbers) ),
                Complete),
        sure_floor(MayMiss, Kind, Floor0, Complete, Floor),
        in_doubt(Kind, Floor, Cells, Doubted)
    ).

united_cell(Value-Lists, Value-Numbers) :-
    append(Lists, All),
    sort(All, Numbers).

with_values(Kind, Floor0, Values, Floor) :-
    known_values(Values, Known),
    kind_widen(Kind, Floor0, Known, Floor).

% Deal the values of the positives, like cards, into MayMiss + 1 hands. A hypothesis misses at most
% MayMiss positives, so it covers one whole hand. It is therefore sure to cover whatever the floors
% of all the hands cover. With one miss, 1 2 3 4 5 make the hands 1 3 5 and 2 4, so 2 to 4 are sure.
sure_floor(MayMiss, Kind, Floor0, Values, Floor) :-
    length(Values, Count),
    (   Count =< MayMiss
    ->  Floor = Floor0
    ;   dealt(Values, MayMiss, Hands),
        maplist(with_values(Kind, Floor0), Hands, Floors),
        sort(Floors, Distinct),
        (   Distinct = [Same]
        ->  Floor = Same
        ;   sort(Values, Candidates),
            % Of ranges, the first and the last leave the fewest values for the others to test.
            last(Distinct, Last),
            foldl(covered_by(Kind), [Last|Distinct], Candidates, Sure),
            kind_widen(Kind, Floor0, Sure, Floor)
        )
    ).

dealt(Values, MayMiss, Hands) :-
    findall(Hand-Value, ( nth0(Turn, Values, Value), Hand is Turn mod (MayMiss + 1) ), Cards),
    keysort(Cards, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_values(Groups, Dealt),
    maplist(sort, Dealt, Sets),
    sort(Sets, Hands).

covered_by(Kind, Floor, Values, Covered) :-
    foldl(kind_covered(Kind), Floor, Values, Covered).

% A positive is in doubt on an attribute if its value there would widen the floor.
in_doubt(Kind, Floor, Cells, Doubted) :-
    pairs_keys(Cells, Values),
    ( Floor == [] -> Outside = Values ; kind_outside(Kind, Floor, Values, Outside) ),
    exclude(is_blank, Outside, Widening),
    ord_list_to_assoc(Cells, ByValue),
    maplist(cell_of(ByValue), Widening, Doubted).

cell_of(ByValue, Value, Value-Numbers) :-
    get_assoc(Value, ByValue, Numbers).

%!  space_floor(+Evidence, +Kind, +Attribute, -Floor) is det.
%
%   Floor is that of Attribute, with `?` for what is left out: once there is a positive, the
%   attribute or the fields of a record that no positive has a value for.

space_floor(evidence(_, Positives, Valueless, _), Kind, attribute(Sure, Doubted, _), Floor) :-
    (   ( Positives =:= 0 ; Valueless == kept ; is_firm(Sure) )
    ->  Floor = Sure
    ;   Sure == [],
        Doubted == []
    ->  Floor = [?]
    ;   pairs_keys(Doubted, Values),
        kind_leaving_out(Kind, Sure, Values, Floor)
    ).
