:- module(vs_kind,
          [ prepared_kind/2,            % +Statement, -Kind
            kind_has/2,                 % +Kind, ?Trait
            kind_value/2,               % +Kind, -Value
            kind_settled/3,             % +Kind, +Seen, -Settled
            kind_most_specific/3,       % +Kind, +Value, -Constraint
            kind_parent/3,              % +Kind, +Constraint, -Parent
            kind_dense/2,               % +Kind, +Constraint
            kind_more_general/3,        % +Kind, +General, +Specific
            kind_covers/3,              % +Kind, +Constraint, +Value
            kind_coverage/4,            % +Kind, +Constraints, +Values, -Rows
            kind_widen/4,               % +Kind, +Floor0, +Values, -Floor
            kind_specialize/5           % +Kind, +General, +Specific, +Value, -Narrower
          ]).

/** <module> The protocol that every kind of attribute follows

A _kind_ is a partial order of constraints on one attribute, such as ranges or prefixes. A _floor_
is the ordered set of the least constraints that cover some values, and `[]` for no values.

To add a kind, write `kinds/NAME.pl` as the module `vs_NAME`, with
`:- set_module(base(vs_derived))`. Define prepare(+Statement, -Data), and the first two predicates
of the table, without the prefix `kind_`. This is a whole kind for prefixes:

    most_specific(_, Text, Text).
    parent(_, Text, Shorter) :- sub_atom(Text, 0, _, 1, Shorter), Shorter \== ''.

derived.pl finds all else by climbing from parent to parent.

| Define | When | Described in |
|---|---|---|
| most_specific, parent | Always | this file |
| more_general, covers or coverage, widen, specialize | Climbing is slow | this file |
| has, value, settled, dense | The description of that predicate applies | this file |
| axes, meet, alike, void, lowest, refinements | There are too many constraints to list | axes.pl |
| shown, read_value, read_constraint | Constraints or values are not plain text | given.pl |
| sample, proposal | The kind can make up values | samples.pl |

Each takes the prepared kind, `kind(Module, Data)`, as its first argument. The constraints of
common.pl and the missing value `?` are answered for here, so a kind meets them only where a
description says so. corollaries.pl has the questions that follow from these.
*/

:- use_module(library(apply), [exclude/3, foldl/5, maplist/3]).
:- reexport(common).
:- reexport(axes).
:- reexport(given, [kind_shown/3]).
:- reexport(corollaries).
:- use_module('../errors').
:- use_module(derived, []).

%!  prepared_kind(+Statement, -Kind) is det.
%
%   Kind is ready for use. The name of Statement, as in `nominal([a, b])`,
%   selects the module `vs_nominal`, whose prepare/2 builds the kind's data.

prepared_kind(Statement, kind(Module, Data)) :-
    functor(Statement, Name, _),
    atom_concat(vs_, Name, Module),
    ( current_predicate(Module:prepare/2) -> true ; load_kind(Name) ),
    Module:prepare(Statement, Data).

load_kind(Name) :-
    module_property(vs_kind, file(Here)),
    file_directory_name(Here, Folder),
    atomic_list_concat([Folder, '/../kinds/', Name, '.pl'], File),
    (   exists_file(File)
    ->  use_module(File, [])
    ;   refuse("There is no kind named ~q.", [Name])
    ).

%!  kind_has(+Kind, ?Trait) is nondet.
%
%   | Trait | Says |
%   |---|---|
%   | endless | No constraint of its own is loosest, so `known(true)` excludes a missing value |
%   | numeric | Its constraints are ranges of numbers |
%   | fallible | It may refuse a value, by throwing |
%   | counts_values | Which constraints exist depends on the values seen; see kind_settled/3 |
%   | joins | A floor never has several members. This only allows shortcuts. |
%   | descends | kind_axes/5 can be told which values to exclude. This too only allows shortcuts. |
%   | open | There are always values that no example has shown. It follows from value/2. |
%
%   A kind also has its own name, and the names of the modules that it inherits from. So `boolean`
%   has `nominal`, `date` has `ordered`, and `group` has `composed`.

kind_has(Kind, Trait) :-
    Kind = kind(Module, _),
    (   Module:has(Kind, Trait)
    ;   Trait = open,
        Module \== vs_clause,           % whose values are just the examples given
        \+ kind_value(Kind, _)
    ;   default_module(Module, Ancestor),
        atom_concat(vs_, Trait, Ancestor)
    ).

%!  kind_value(+Kind, -Value) is nondet.
%
%   Value is in the declared domain. Fails if the domain is open or infinite.

kind_value(Kind, Value) :-
    Kind = kind(Module, _),
    Module:value(Kind, Value).

%!  kind_settled(+Kind, +Seen, -Settled) is det.
%
%   Settled is Kind, knowing the ordered set of values Seen in the examples.

kind_settled(Kind, Seen, Settled) :-
    Kind = kind(Module, _),
    Module:settled(Kind, Seen, Settled).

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
    (   \+ is_common(Constraint),
        Module:parent(Kind, Constraint, Found)
    *-> Parent = Found
    ;   Parent = ?
    ).

%!  kind_dense(+Kind, +Constraint) is semidet.
%
%   Infinitely many constraints near Constraint cover the same examples as it does: a real
%   range can widen a little, and a set can gain a value that no example shows.

kind_dense(Kind, Constraint) :-
    (   is_common(Constraint)
    ->  memberchk(Constraint, [known(true), '$new'([])])
    ;   Kind = kind(Module, _),
        once(Module:dense(Kind, Constraint))
    ).

%!  kind_more_general(+Kind, +General, +Specific) is semidet.
%
%   General is Specific or stands above it.

kind_more_general(Kind, General, Specific) :-
    (   ( General == ? ; General == Specific ; Specific == '$unseen'([]) )
    ->  true
    ;   is_common(General)
    ->  General == known(true),
        Specific \== ?,
        Specific \== known(false)
    ;   \+ is_common(Specific),
        Kind = kind(Module, _),
        Module:more_general(Kind, General, Specific)
    ->  true
    ).

%!  kind_covers(+Kind, +Constraint, +Value) is semidet.
%!  kind_coverage(+Kind, +Constraints, +Values, -Rows) is det.
%
%   Rows has a list for each constraint, with a 1 for each of Values that it covers and a 0 for
%   the others. A kind defines coverage/4 if it can share work, such as parsing each value once.
%   Its Values may then hold `?`.

kind_covers(Kind, Constraint, Value) :-
    (   is_common(Constraint)
    ->  common_covers(Constraint, Value)
    ;   Value \== ?,
        Kind = kind(Module, _),
        Module:covers(Kind, Constraint, Value)
    ->  true
    ).

kind_coverage(Kind, Constraints, Values, Rows) :-
    exclude(is_common, Constraints, Own),
    (   Own == []
    ->  OwnRows = []
    ;   Kind = kind(Module, _),
        Module:coverage(Kind, Own, Values, OwnRows)
    ),
    foldl(next_row(Values), Constraints, Rows, OwnRows, []).

next_row(Values, Constraint, Row, OwnRows0, OwnRows) :-
    (   is_common(Constraint)
    ->  maplist(common_bit(Constraint), Values, Row),
        OwnRows = OwnRows0
    ;   OwnRows0 = [Row|OwnRows]
    ).

common_bit(Constraint, Value, Bit) :-
    ( common_covers(Constraint, Value) -> Bit = 1 ; Bit = 0 ).

%!  kind_widen(+Kind, +Floor0, +Values, -Floor) is det.
%
%   Floor has the least constraints that are at or above some member of Floor0 and cover Values,
%   none of which is missing. This is Mitchell's generalization, for many positives at once.

kind_widen(_, Floor, [], Floor) :- !.
kind_widen(Kind, Floor0, Values, Floor) :-
    (   Floor0 == ['$unseen'([])]
    ->  kind_widen(Kind, [], Values, Floor)
    ;   Floor0 = [Constraint],
        is_common(Constraint)
    ->  Values = [Value|_],
        ( common_covers(Constraint, Value) -> Floor = Floor0 ; Floor = [?] )
    ;   Kind = kind(Module, _),
        once(Module:widen(Kind, Floor0, Values, Floor))
    ).

%!  kind_specialize(+Kind, +General, +Specific, +Value, -Narrower) is nondet.
%
%   Narrower is maximal among the constraints from Specific up to General that
%   do not cover Value. The kind is asked only when General, which may be `?`,
%   covers Value and Specific does not. Value is missing only if General is `?` and
%   the kind is composed or not endless.

kind_specialize(Kind, General, Specific, Value, Narrower) :-
    (   kind_covers(Kind, General, Value)
    ->  \+ kind_covers(Kind, Specific, Value),
        Specific \== '$unseen'([]),
        narrower(Kind, General, Specific, Value, Narrower)
    ;   Narrower = General
    ).

narrower(Kind, General, Specific, Value, Narrower) :-
    (   Value == ?,
        kind_has(Kind, endless),
        \+ kind_has(Kind, composed)
    ->  Narrower = known(true)
    ;   is_common(Specific)
    ->  Narrower = Specific
    ;   ( General == known(true) -> Upper = ? ; Upper = General ),
        Kind = kind(Module, _),
        Module:specialize(Kind, Upper, Specific, Value, Narrower)
    ).
