:- module(vs_kind,
          [ prepared_kind/2,            % +Statement, -Kind
            kind_settled/3,             % +Kind, +Seen, -Settled
            kind_has/2,                 % +Kind, ?Trait
            kind_value/2,               % +Kind, -Value
            kind_most_specific/3,       % +Kind, +Value, -Constraint
            kind_parent/3,              % +Kind, +Constraint, -Parent
            kind_parent_excluding/4,    % +Kind, +Constraint, +Values, -Parent
            kind_dense/2,               % +Kind, +Constraint
            kind_covers/3,              % +Kind, +Constraint, +Value
            kind_fits/3,                % +Kind, +Constraint, +Value
            kind_more_general/3,        % +Kind, +General, +Specific
            kind_generalize/4,          % +Kind, +Constraint, +Value, -Wider
            kind_specialize/5           % +Kind, +General, +Specific, +Value, -Narrower
          ]).

/** <module> The protocol that every kind of attribute follows

A _kind_ is a partial order of constraints on one attribute, such as ranges or prefixes. The
algorithms reach it only through the `kind_` predicates that this module exports, and never
ask for its name. A prepared kind is `kind(Module, Data)`.

## Writing a kind

Put it in `kinds/NAME.pl`, as the module `vs_NAME` with `:- set_module(base(vs_derived))`.
Define prepare(+Statement, -Data), and two predicates without their `kind_` prefix:

    most_specific(_, Text, Text).
    parent(_, Text, Shorter) :- sub_atom(Text, 0, _, 1, Shorter), Shorter \== ''.

That is a whole kind for prefixes: derived.pl finds all else by climbing parents. Override a
predicate of derived.pl when its row applies. Each is described where it is exported.

| Override | When | Exported by |
|---|---|---|
| covers, more_general, generalize, specialize, parent_excluding | Climbing is slow | this module |
| dense | Constraints have no nearest parent, as real ranges have none | this module |
| value, settled | The values are declared, or the constraints depend on those seen | this module |
| coverage, widen, joins, minimal, refinements | Many values or constraints can share the work | bulk.pl |
| axes, meet, void, alike, lowest | A constraint is made of independent choices | axes.pl |
| shown, read_value, read_constraint, sample, warning | Constraints or values are not plain text | given.pl |
| proposal | The kind can make up values for questions | proposals.pl |

Groups and records are _composed_ of other kinds. They inherit from kind_support/composed.pl,
which also overrides fits, least and leaving_out.

## Traits

A kind states these with has(+Kind, ?Trait). Those marked * only allow shortcuts.

| Trait | Says |
|---|---|
| endless | No constraint of its own is loosest, so `known(true)` excludes a missing value |
| open | There are always values that no example has shown. This is derived from value/2. |
| counts_values | Which constraints exist depends on the values seen, which settled/3 is told |
| composed | A value is a list of parts, any of which may be missing |
| fallible | It may refuse a value, by throwing |
| ordered | A constraint is `range(Low, High)`, as in range_ends.pl |
| numeric | It is ordered, and its values are numbers |
| setwise | Every set of values is a constraint, as in subset.pl |
| flat * | Each value is its own constraint, whose only parent is `?` |
| joins * | A floor never has several members |
| descends * | axes/5 can be told which values it must exclude |
| branches | Each constraint has finitely many just below it, so G does not depend on the values seen |
| searched * | It is its language's only kind, and each operation is a search |

## What all kinds share

A _floor_ is the ordered set of the least constraints that cover some values, and `[]` for no
values. The atom `?` is the missing value. It and the constraints of common.pl are answered for
here, so a kind meets them only where a description says so.
*/

:- use_module(library(lists), [member/2]).
:- reexport(axes).
:- reexport(bulk).
:- reexport(common).
:- reexport(given, [kind_shown/3]).
:- use_module('../errors').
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
    atomic_list_concat([Folder, '/../kinds/', Name, '.pl'], File),
    (   exists_file(File)
    ->  use_module(File, [])
    ;   refuse("There is no kind named ~q.", [Name])
    ).

%!  kind_settled(+Kind, +Seen, -Settled) is det.
%
%   Settled is Kind, knowing the ordered set of values Seen in the examples.

kind_settled(Kind, Seen, Settled) :-
    Kind = kind(Module, _),
    Module:settled(Kind, Seen, Settled).

%!  kind_has(+Kind, ?Trait) is nondet.

kind_has(Kind, Trait) :-
    Kind = kind(Module, _),
    (   Module:has(Kind, Trait)
    ;   Trait = open,
        Module \== vs_clause,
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

%!  kind_parent_excluding(+Kind, +Constraint, +Values, -Parent) is nondet.
%
%   As kind_parent/3, for the parents that cover none of the ordered set Values.
%   Constraint covers none of them. They may hold `?`.

kind_parent_excluding(Kind, Constraint, Values, Parent) :-
    (   is_common(Constraint)
    ->  vs_derived:parent_excluding(Kind, Constraint, Values, Parent)
    ;   Kind = kind(Module, _),
        Module:parent_excluding(Kind, Constraint, Values, Parent)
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

%!  kind_covers(+Kind, +Constraint, +Value) is semidet.

kind_covers(Kind, Constraint, Value) :-
    (   is_common(Constraint)
    ->  common_covers(Constraint, Value)
    ;   Value \== ?,
        Kind = kind(Module, _),
        Module:covers(Kind, Constraint, Value)
    ->  true
    ).

%!  kind_fits(+Kind, +Constraint, +Value) is semidet.
%
%   Constraint covers Value for some choice of what is missing from it.

kind_fits(Kind, Constraint, Value) :-
    (   is_blank(Value)
    ->  true
    ;   is_common(Constraint)
    ->  common_covers(Constraint, Value)
    ;   Kind = kind(Module, _),
        Module:fits(Kind, Constraint, Value)
    ->  true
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
    ;   is_common(Constraint)
    ->  Wider = ?
    ;   Kind = kind(Module, _),
        Module:generalize(Kind, Constraint, Value, Wider)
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
