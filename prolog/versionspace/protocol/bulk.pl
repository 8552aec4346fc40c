:- module(vs_bulk,
          [ kind_coverage/4,            % +Kind, +Constraints, +Values, -Rows
            kind_covered/4,             % +Kind, +Constraint, +Values, -Covered
            kind_outside/4,             % +Kind, +Floor, +Values, -Outside
            kind_widen/4,               % +Kind, +Floor0, +Values, -Floor
            kind_joins/4,               % +Kind, +Floor, +Values, -Floors
            kind_minimal/3,             % +Kind, +Constraints, -Minimal
            kind_leaving_out/4,         % +Kind, +Floor0, +Values, -Floor
            kind_refinements/5          % +Kind, +General, +Keep, +Drop, -Refined
          ]).

/** <module> The part of the kind protocol that asks about many values at once

derived.pl answers value by value. A kind overrides that where it can share the work,
as by one merge of sorted lists or one climb. kind.pl exports these too.
*/

:- use_module(library(apply), [exclude/3, foldl/4, foldl/5, maplist/4]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module('../arrays', [with_bit/4]).
:- use_module(common).

%!  kind_coverage(+Kind, +Constraints, +Values, -Rows) is det.
%
%   Rows has a list for each constraint, with a 1 for each of Values that it
%   covers and a 0 for the others. Constraints and Values may hold `?`.

kind_coverage(Kind, Constraints, Values, Rows) :-
    exclude(is_common, Constraints, Own),
    (   Own == []
    ->  OwnRows = []
    ;   Kind = kind(Module, _),
        Module:coverage(Kind, Own, Values, OwnRows)
    ),
    foldl(next_row(Kind, Values), Constraints, Rows, OwnRows, []).

next_row(Kind, Values, Constraint, Row, OwnRows0, OwnRows) :-
    (   is_common(Constraint)
    ->  vs_derived:coverage(Kind, [Constraint], Values, [Row]),
        OwnRows = OwnRows0
    ;   OwnRows0 = [Row|OwnRows]
    ).

%!  kind_covered(+Kind, +Constraint, +Values, -Covered) is det.
%!  kind_outside(+Kind, +Floor, +Values, -Outside) is det.
%
%   Of Values, in their order, those that Constraint covers, or those that some
%   member of Floor does not.

kind_covered(Kind, Constraint, Values, Covered) :-
    kind_coverage(Kind, [Constraint], Values, [Row]),
    with_bit(Row, 1, Values, Covered).

kind_outside(Kind, [First|Others], Values, Outside) :-
    kind_coverage(Kind, [First|Others], Values, [Row|Rows]),
    foldl(maplist(both), Rows, Row, Shared),
    with_bit(Shared, 0, Values, Outside).

both(A, B, Both) :-
    Both is A /\ B.

%!  kind_widen(+Kind, +Floor0, +Values, -Floor) is det.
%
%   Floor is Floor0, generalized to cover Values, none of which is missing.

kind_widen(Kind, Floor0, Values, Floor) :-
    (   ( Floor0 == [?] ; Values == [] )
    ->  Floor = Floor0
    ;   Floor0 = [Constraint],
        is_common(Constraint)
    ->  vs_derived:widen(Kind, Floor0, Values, Floor)
    ;   Kind = kind(Module, _),
        Module:widen(Kind, Floor0, Values, Floor)
    ).

%!  kind_joins(+Kind, +Floor, +Values, -Floors) is det.
%
%   Floors are what Floor would become with each of Values alone, which may be missing.

kind_joins(Kind, Floor, Values, Floors) :-
    Kind = kind(Module, _),
    (   ( Floor == [] ; Floor = [known(_)] )
    ->  vs_derived:joins(Kind, Floor, Values, Floors)
    ;   Module:joins(Kind, Floor, Values, Floors)
    ).

%!  kind_minimal(+Kind, +Constraints, -Minimal) is det.
%
%   Minimal is the ordered set of those of Constraints that stand above no other.

kind_minimal(Kind, Constraints, Minimal) :-
    sort(Constraints, Set),
    ord_del_element(Set, ?, Narrower),
    (   Narrower = [_, _|_]
    ->  Kind = kind(Module, _),
        Module:minimal(Kind, Narrower, Minimal)
    ;   ( Narrower == [] -> Minimal = Set ; Minimal = Narrower )
    ).

%!  kind_leaving_out(+Kind, +Floor0, +Values, -Floor) is det.
%
%   Floor0 covers some positives, and Values are the others. Floor is Floor0 with `?` for each
%   field of a record that none of them has a value for. Like an attribute, it is left out.

kind_leaving_out(Kind, Floor0, Values, Floor) :-
    Kind = kind(Module, _),
    Module:leaving_out(Kind, Floor0, Values, Floor).

%!  kind_refinements(+Kind, +General, +Keep, +Drop, -Refined) is det.
%
%   Refined lists `Narrower-Covered`: a constraint strictly below General, which
%   may be `?`, and the ordered set of the values of Keep and Drop that it
%   covers. Every constraint below General that covers some of Keep and excludes
%   some of Drop is at or below one of them. General covers both ordered sets.

kind_refinements(Kind, General, Keep, Drop, Refined) :-
    Kind = kind(Module, _),
    Module:refinements(Kind, General, Keep, Drop, Refined).
