:- module(vs_corollaries,
          [ kind_covered/4,             % +Kind, +Constraint, +Values, -Covered
            kind_outside/4,             % +Kind, +Floor, +Values, -Outside
            covers_any/3,               % +Kind, +Values, +Constraint
            kind_fits/3,                % +Kind, +Constraint, +Value
            kind_generalize/4,          % +Kind, +Constraint, +Value, -Wider
            kind_joins/4,               % +Kind, +Floor, +Values, -Floors
            kind_minimal/3,             % +Kind, +Constraints, -Minimal
            kind_parent_excluding/4,    % +Kind, +Constraint, +Values, -Parent
            kind_least/4,               % +Kind, +Floor, +Seen, -Least
            kind_leaving_out/4          % +Kind, +Floor0, +Values, -Floor
          ]).

/** <module> Questions whose answers follow from the protocol of kind.pl, which exports them too

A new kind defines none of these. Values with missing parts are left to kind_support/composed.pl.
*/

:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module('../arrays', [with_bit/4]).
:- use_module('../extremes', [minimal/3]).
:- use_module(kind).

%!  kind_covered(+Kind, +Constraint, +Values, -Covered) is det.
%!  kind_outside(+Kind, +Floor, +Values, -Outside) is det.
%
%   Of Values, in their order, those that Constraint covers, or those that some
%   member of Floor does not.

kind_covered(Kind, Constraint, Values, Covered) :-
    kind_coverage(Kind, [Constraint], Values, [Row]),
    with_bit(Row, 1, Values, Covered).

kind_outside(Kind, Floor, Values, Outside) :-
    kind_coverage(Kind, Floor, Values, [Row|Rows]),
    foldl(maplist(both), Rows, Row, Shared),
    with_bit(Shared, 0, Values, Outside).

both(1, Bit, Bit).
both(0, _, 0).

%!  covers_any(+Kind, +Values, +Constraint) is semidet.

covers_any(Kind, Values, Constraint) :-
    member(Value, Values),
    kind_covers(Kind, Constraint, Value),
    !.

%!  kind_fits(+Kind, +Constraint, +Value) is semidet.
%
%   Constraint covers Value for some choice of what is missing from it.

kind_fits(Kind, Constraint, Value) :-
    (   is_blank(Value)
    ->  true
    ;   has_gap(Value),
        \+ is_common(Constraint)
    ->  Kind = kind(Module, _),
        once(Module:fits(Kind, Constraint, Value))
    ;   kind_covers(Kind, Constraint, Value)
    ).

%!  kind_generalize(+Kind, +Constraint, +Value, -Wider) is multi.
%!  kind_joins(+Kind, +Floor, +Values, -Floors) is det.
%
%   Wider is minimal among the constraints at or above Constraint that cover Value. Floors are
%   what Floor would become with each of Values alone. A missing value widens nothing.

kind_generalize(Kind, Constraint, Value, Wider) :-
    (   \+ kind_covers(Kind, Constraint, Value),
        join(Kind, [Constraint], Value, [First|Rest])
    ->  member(Wider, [First|Rest])
    ;   Wider = Constraint
    ).

kind_joins(Kind, Floor, Values, Floors) :-
    maplist(join(Kind, Floor), Values, Floors).

join(Kind, Floor0, Value, Floor) :-
    ( Value == ? -> Floor = Floor0 ; kind_widen(Kind, Floor0, [Value], Floor) ).

%!  kind_minimal(+Kind, +Constraints, -Minimal) is det.
%
%   Minimal is the ordered set of those of Constraints that stand above no other.

kind_minimal(Kind, Constraints, Minimal) :-
    sort(Constraints, Set),
    ord_del_element(Set, ?, Narrower),
    (   Narrower == []
    ->  Minimal = Set
    ;   Narrower = [_, _, _, _, _|_],
        kind_has(Kind, custom)          % A user's kind may have thousands to compare.
    ->  Kind = kind(Module, _),
        Module:user_minimal(Kind, Narrower, Minimal)
    ;   minimal(kind_more_general(Kind), Narrower, Minimal)
    ).

%!  kind_parent_excluding(+Kind, +Constraint, +Values, -Parent) is nondet.
%
%   As kind_parent/3, for the parents that cover none of the ordered set Values.
%   Constraint covers none of them. They may hold `?`.

kind_parent_excluding(Kind, Constraint, Values, Parent) :-
    (   kind_has(Kind, subset),         % A set may have thousands of parents, all as long as it.
        \+ is_common(Constraint)
    ->  Kind = kind(Module, _),
        Module:with_one_more(Kind, Constraint, Values, Parent)
    ;   kind_parent(Kind, Constraint, Parent),
        kind_covered(Kind, Parent, Values, [])
    ).

%!  kind_least(+Kind, +Floor, +Seen, -Least) is multi.
%
%   Least is a minimal constraint at or above Floor. If Floor is empty, or has unseen
%   parts, these take the declared values, or else a new one and then those Seen in the
%   examples, which is an ordered set without `?`. For `nominal`, with `[a, b]` seen,
%   they are `'$new'([])`, `a` and `b`.

kind_least(Kind, Floor, Seen, Least) :-
    (   is_firm(Floor)
    ->  member(Least, Floor)
    ;   kind_has(Kind, composed)
    ->  Kind = kind(Module, _),
        Module:least(Kind, Floor, Seen, Least)
    ;   kind_has(Kind, open)
    ->  (   Least = '$new'([])
        ;   kind_lowest(Kind, Seen, Least),
            Least \== ?,
            \+ ( Least = none_of(_), kind_has(Kind, subset) )   % It holds many new values.
        )
    ;   kind_value(Kind, _)
    ->  kind_lowest(Kind, Seen, Least)
    ;   % Clauses have no domain at all, and are found by laying them out.
        catch(kind_axes(Kind, [], Seen, boundary, [Axis]), error(versionspace(_), unlisted), fail)
    ->  ( member(option(Least, _, _, _), Axis) ; Axis == [], Least = ? )
    ;   Least = '$new'([])
    ).

%!  kind_leaving_out(+Kind, +Floor0, +Values, -Floor) is det.
%
%   Floor0 covers some positives, and Values are the others. Floor is Floor0 with `?` for each
%   field of a record that no positive has a value for. Such a field is left out, as an attribute is.

kind_leaving_out(Kind, Floor0, Values, Floor) :-
    (   kind_has(Kind, composed)
    ->  Kind = kind(Module, _),
        Module:leaving_out(Kind, Floor0, Values, Floor)
    ;   Floor = Floor0
    ).
