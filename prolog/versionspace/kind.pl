:- module(vs_kind,
          [ prepared_kind/2,            % +Statement, -Kind
            kind_settled/3,             % +Kind, +Seen, -Settled
            kind_has/2,                 % +Kind, ?Trait
            kind_value/2,               % +Kind, -Value
            kind_most_specific/3,       % +Kind, +Value, -Constraint
            kind_parent/3,              % +Kind, +Constraint, -Parent
            kind_ancestors/3,           % +Kind, +Constraint, -Ancestors
            kind_dense/2,               % +Kind, +Constraint
            kind_covers/3,              % +Kind, +Constraint, +Value
            kind_coverage/4,            % +Kind, +Constraints, +Values, -Rows
            kind_fits/3,                % +Kind, +Constraint, +Value
            kind_sets_aside/2,          % +Kind, +Value
            kind_more_general/3,        % +Kind, +General, +Specific
            kind_generalize/4,          % +Kind, +Constraint, +Value, -Wider
            kind_specialize/5,          % +Kind, +General, +Specific, +Value, -Narrower
            kind_widen/4,               % +Kind, +Floor0, +Values, -Floor
            kind_lowest/3,              % +Kind, +Values, -Lowest
            kind_reported/3,            % +Kind, +Floor, -Reported
            kind_axes/5,                % +Kind, +Floor, +Values, +Purpose, -Axes
            kind_refinements/5,         % +Kind, +General, +Keep, +Drop, -Refined
            kind_meet/3,                % +Kind, +Pieces, -Constraint
            kind_void/4,                % +Kind, +Values, +Purpose, -Count
            kind_alike/5,               % +Kind, +Floor, +Piece, +Offset, -Tighter
            kind_ends/4,                % +Kind, ?Constraint, ?Low, ?High
            kind_shown/3                % +Kind, +Constraint, -Form
          ]).

/** <module> The protocol that every kind of attribute follows

A kind is a partial order of constraints. Each lives in its own module under
`kinds/`, which defines the predicates below without their `kind_` prefix and
inherits those it leaves out from derived.pl. most_specific/3 and parent/3 are
enough.

The atom `?` is both the constraint that covers everything and the missing
value, which meets no other constraint. This module answers for `?`, so a kind
meets it only where a header says so.

A prepared kind is `kind(Module, Data)`. A _floor_ is the ordered set of the
minimal constraints that cover some values; the floor of no values is `[]`.

The values of a composed kind are lists, of which only some parts may be missing.
A part that no value has filled yet is `'$unseen'([])` in the floor. It stands
below every constraint and covers nothing, until kind_reported/3 makes it `?`.
*/

:- use_module(library(lists), [member/2]).
:- use_module(library(apply), [include/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_union/3]).
:- use_module(derived, []).

%!  prepared_kind(+Statement, -Kind) is det.
%
%   Kind is ready for use. The name of Statement, as in `nominal([a, b])`,
%   selects the module `vs_nominal`, whose prepare/2 builds the kind's data.

prepared_kind(Statement, kind(Module, Data)) :-
    functor(Statement, Name, _),
    atom_concat(vs_, Name, Module),
    kind_loaded(Name, Module),
    Module:prepare(Statement, Data).

kind_loaded(_, Module) :-
    current_predicate(Module:prepare/2),
    !.
kind_loaded(Name, _) :-
    module_property(vs_kind, file(Here)),
    file_directory_name(Here, Folder),
    atomic_list_concat([Folder, '/kinds/', Name, '.pl'], File),
    (   exists_file(File)
    ->  use_module(File, [])
    ;   format(string(Message), "There is no kind named ~q.", [Name]),
        throw(error(versionspace(Message), _))
    ).

%!  kind_settled(+Kind, +Seen, -Settled) is det.
%
%   Settled is Kind, knowing the ordered set of values Seen in the examples.

kind_settled(Kind, Seen, Settled) :-
    Kind = kind(Module, _),
    Module:settled(Kind, Seen, Settled).

%!  kind_has(+Kind, ?Trait) is nondet.
%
%   Trait is one of:
%
%     - numeric: values are numbers and a constraint covers an interval of
%       them, so kind_ends/4 answers for a whole column.
%     - endless: no constraint is loosest, so none can be said to exclude a
%       missing value.
%     - counts_values: which constraints exist depends on the values seen.
%     - descends: kind_axes/5 takes the purpose `excluding(Needed)`.
%     - joins: a floor never has several members.
%     - fallible: the kind may refuse a value, by throwing.
%     - composed: a value is a list of parts, any of which may be missing.
%     - searched: the kind is its language's only one, and generalizing or
%       specializing takes a search, so it is better not done for each value.
%     - unlisted: there are too many constraints to lay out under an empty
%       floor, so a search descends by kind_refinements/5.

kind_has(Kind, Trait) :-
    Kind = kind(Module, _),
    Module:has(Kind, Trait).

%!  kind_value(+Kind, -Value) is nondet.
%
%   Value is in the declared domain. Fails if the domain is open or infinite.

kind_value(Kind, Value) :-
    Kind = kind(Module, _),
    Module:value(Kind, Value).

%!  kind_most_specific(+Kind, +Value, -Constraint) is multi.
%
%   Constraint is minimal among those that cover Value.

kind_most_specific(Kind, Value, Constraint) :-
    (   Value == ?
    ->  Constraint = ?
    ;   Kind = kind(Module, _),
        Module:most_specific(Kind, Value, Constraint)
    ).

%!  kind_parent(+Kind, +Constraint, -Parent) is nondet.
%
%   Parent is one step more general. `?` is the parent of what has no other.

kind_parent(Kind, Constraint, Parent) :-
    Constraint \== ?,
    Kind = kind(Module, _),
    (   Module:parent(Kind, Constraint, Found)
    *-> Parent = Found
    ;   Parent = ?
    ).

%!  kind_ancestors(+Kind, +Constraint, -Ancestors) is det.
%
%   Ancestors is the ordered set of Constraint and all above it but `?`.

kind_ancestors(Kind, Constraint, Ancestors) :-
    (   Constraint == ?
    ->  Ancestors = []
    ;   Kind = kind(Module, _),
        Module:ancestors(Kind, Constraint, Ancestors)
    ).

%!  kind_dense(+Kind, +Constraint) is semidet.
%
%   Constraint can widen by steps too small to reach any given value, so its
%   parents do not tell all that lies above it.

kind_dense(Kind, Constraint) :-
    Constraint \== ?,
    Kind = kind(Module, _),
    Module:dense(Kind, Constraint),
    !.

%!  kind_covers(+Kind, +Constraint, +Value) is semidet.

kind_covers(Kind, Constraint, Value) :-
    (   Constraint == ?
    ->  true
    ;   Value \== ?,
        Constraint \== '$unseen'([]),
        Kind = kind(Module, _),
        Module:covers(Kind, Constraint, Value)
    ->  true
    ).

%!  kind_coverage(+Kind, +Constraints, +Values, -Rows) is det.
%
%   Rows has a list for each constraint, with a 1 for each of Values that it
%   covers and a 0 for the others. Constraints and Values may hold `?`.

kind_coverage(Kind, Constraints, Values, Rows) :-
    Kind = kind(Module, _),
    Module:coverage(Kind, Constraints, Values, Rows).

%!  kind_fits(+Kind, +Constraint, +Value) is semidet.
%
%   Constraint covers Value for some choice of what is missing from it.

kind_fits(Kind, Constraint, Value) :-
    (   ( Constraint == ? ; Value == ? )
    ->  true
    ;   Constraint == '$unseen'([])
    ->  kind_widen(Kind, [], [Value], Floor),
        Floor == []
    ;   Kind = kind(Module, _),
        Module:fits(Kind, Constraint, Value)
    ->  true
    ).

%!  kind_sets_aside(+Kind, +Value) is semidet.
%
%   Value lacks something that no loosest constraint excludes, so a negative
%   that has it teaches nothing.

kind_sets_aside(Kind, Value) :-
    (   Value == ?
    ->  kind_has(Kind, endless)
    ;   Kind = kind(Module, _),
        Module:sets_aside(Kind, Value)
    ),
    !.

%!  kind_more_general(+Kind, +General, +Specific) is semidet.
%
%   General is Specific or stands above it.

kind_more_general(Kind, General, Specific) :-
    (   ( General == ? ; General == Specific ; Specific == '$unseen'([]) )
    ->  true
    ;   Specific \== ?,
        General \== '$unseen'([]),
        Kind = kind(Module, _),
        Module:more_general(Kind, General, Specific)
    ->  true
    ).

%!  kind_generalize(+Kind, +Constraint, +Value, -Wider) is multi.
%
%   Wider is minimal among the constraints at or above Constraint that cover
%   Value. A missing value widens nothing.

kind_generalize(Kind, Constraint, Value, Wider) :-
    (   ( Value == ? ; kind_covers(Kind, Constraint, Value) )
    ->  Wider = Constraint
    ;   Constraint == '$unseen'([])
    ->  kind_widen(Kind, [], [Value], Floor),
        ( Floor == [] -> Wider = Constraint ; member(Wider, Floor) )
    ;   Kind = kind(Module, _),
        Module:generalize(Kind, Constraint, Value, Wider)
    ).

%!  kind_specialize(+Kind, +General, +Specific, +Value, -Narrower) is nondet.
%
%   Narrower is maximal among the constraints from Specific up to General that
%   do not cover Value. The kind is asked only when General, which may be `?`,
%   covers Value and Specific does not. Value is missing only if General is `?`.

kind_specialize(Kind, General, Specific, Value, Narrower) :-
    (   kind_covers(Kind, General, Value)
    ->  \+ kind_covers(Kind, Specific, Value),
        Specific \== '$unseen'([]),
        Kind = kind(Module, _),
        Module:specialize(Kind, General, Specific, Value, Narrower)
    ;   Narrower = General
    ).

%!  kind_widen(+Kind, +Floor0, +Values, -Floor) is det.
%
%   Floor is Floor0, generalized to cover Values, none of which is missing.

kind_widen(Kind, Floor0, Values, Floor) :-
    (   ( Floor0 == [?] ; Values == [] )
    ->  Floor = Floor0
    ;   Kind = kind(Module, _),
        Module:widen(Kind, Floor0, Values, Floor)
    ).

%!  kind_reported(+Kind, +Floor, -Reported) is det.
%
%   Reported is Floor as results state it, with `?` for whatever is unseen.

kind_reported(Kind, Floor, Reported) :-
    (   Floor == []
    ->  Reported = [?]
    ;   Kind = kind(Module, _),
        Module:reported(Kind, Floor, Reported)
    ).

%!  kind_lowest(+Kind, +Values, -Lowest) is multi.
%
%   Lowest is a minimal constraint over the declared domain, or else over what
%   the ordered set Values holds, none of which is missing. Throws
%   `error(versionspace(Message), unlisted)` if they cannot be listed.

kind_lowest(Kind, Values, Lowest) :-
    Kind = kind(Module, _),
    Module:lowest(Kind, Values, Lowest).

%!  kind_axes(+Kind, +Floor, +Values, +Purpose, -Axes) is det.
%
%   Axes lay out the constraints at or above Floor, or all constraints when
%   Floor is `[]`, by what they do to Values: an ordered set that may hold `?`.
%   A constraint is the kind_meet/3 of at most one option from each axis.
%
%   An axis is a list of `option(Piece, Weight, Parents, Scope)`, each after
%   its parents:
%
%     - Weight is the number of pieces, all alike on Values, for which Piece
%       stands as the loosest: an integer or `infinite`.
%     - Parents are the positions on the axis of the options one step looser;
%       0 is the absence of an option.
%     - Scope is `also_excludes(Some)`, beyond what the parents exclude, or
%       `only_covers(Some)`. Every option excludes the missing value.
%
%   Purpose is `boundary`, when weights and options that cannot be in G may be
%   left out; `census(Limit)`; or `votes(Limit)`, for which the ends of an
%   endless range are counted at Values only. Past Limit options, a kind may
%   throw `error(versionspace(Message), too_many_constraints)`. Where it cannot
%   lay out even the boundary, the context of the error is `unlisted`. Above a
%   floor that is not empty, `excluding(Needed)` is `boundary` where options that
%   cover any of the values Needed may be left out too.

kind_axes(Kind, Floor, Values, Purpose, Axes) :-
    (   Floor == [?]
    ->  Axes = []
    ;   Kind = kind(Module, _),
        Module:axes(Kind, Floor, Values, Purpose, Axes)
    ).

%!  kind_refinements(+Kind, +General, +Keep, +Drop, -Refined) is det.
%
%   Refined lists `Narrower-Covered`: a constraint strictly below General, which
%   may be `?`, and the ordered set of the values of Keep and Drop that it
%   covers. Every constraint below General that covers some of Keep and excludes
%   some of Drop is at or below one of them. General covers both ordered sets.

kind_refinements(Kind, General, Keep, Drop, Refined) :-
    Kind = kind(Module, _),
    (   current_predicate(_, Module:refinements(_, _, _, _, _))
    ->  Module:refinements(Kind, General, Keep, Drop, Refined)
    ;   specializations(Kind, General, Keep, Drop, Refined)
    ).

specializations(Kind, General, Keep, Drop, Refined) :-
    findall(Narrower,
            ( member(Kept, Keep),
              kind_most_specific(Kind, Kept, Specific),
              kind_more_general(Kind, General, Specific),
              member(Dropped, Drop),
              kind_specialize(Kind, General, Specific, Dropped, Narrower)
            ),
            Found),
    sort(Found, Distinct),
    ord_union(Keep, Drop, Values),
    findall(Narrower-Covered,
            ( member(Narrower, Distinct),
              include(kind_covers(Kind, Narrower), Values, Covered)
            ),
            Refined).

%!  kind_meet(+Kind, +Pieces, -Constraint) is semidet.
%
%   Constraint asks all that Pieces ask, one from each of some axes, in axis
%   order. Fails if nothing could meet it, which takes an empty floor.

kind_meet(Kind, Pieces, Constraint) :-
    Kind = kind(Module, _),
    Module:meet(Kind, Pieces, Constraint).

%!  kind_void(+Kind, +Values, +Purpose, -Count) is det.
%
%   Count is the weight of the combinations of options that stand for no
%   constraint, under an empty floor. Purpose is `census` or `votes`.

kind_void(Kind, Values, Purpose, Count) :-
    Kind = kind(Module, _),
    Module:void(Kind, Values, Purpose, Count).

%!  kind_alike(+Kind, +Floor, +Piece, +Offset, -Tighter) is det.
%
%   Tighter is one of the pieces for which the option Piece stands in a census.
%   Offset numbers them from 0, which is Piece, to just below its weight.

kind_alike(Kind, Floor, Piece, Offset, Tighter) :-
    (   Offset =:= 0
    ->  Tighter = Piece
    ;   Kind = kind(Module, _),
        Module:alike(Kind, Floor, Piece, Offset, Tighter)
    ).

%!  kind_ends(+Kind, ?Constraint, ?Low, ?High) is det.
%
%   A constraint of a numeric kind covers the numbers that are Low, `ge(X)` or
%   `gt(X)`, and High, `le(X)` or `lt(X)`. An absent end is `?`. Given the
%   ends of some constraints, it also builds the constraint.

kind_ends(Kind, Constraint, Low, High) :-
    Kind = kind(Module, _),
    Module:ends(Kind, Constraint, Low, High).

%!  kind_shown(+Kind, +Constraint, -Form) is det.
%
%   Form says how to print Constraint, in a vocabulary that all kinds share:
%
%     - `value(V)`, `truth(B)` or `range(Low, High)`.
%     - `one_of(Vs)`, `none_of(Vs)`, or `all_of(Tags)` for a value that is a set.
%     - `pattern(Where, Text)`, where Where is `prefix`, `suffix` or `contains`.
%     - `fields(Pairs)`, with `Name=Form` for each constrained field of a record.
%     - `members(Forms)` for a group; `any([])` is an unconstrained member.
%     - `text(Text)` for anything else.

kind_shown(Kind, Constraint, Form) :-
    Kind = kind(Module, _),
    Module:shown(Kind, Constraint, Form).
