:- module(vs_kind,
          [ prepared_kind/2,            % +Statement, -Kind
            kind_settled/3,             % +Kind, +Seen, -Settled
            kind_has/2,                 % +Kind, ?Trait
            kind_value/2,               % +Kind, -Value
            kind_most_specific/3,       % +Kind, +Value, -Constraint
            kind_least/4,               % +Kind, +Floor, +Seen, -Least
            kind_parent/3,              % +Kind, +Constraint, -Parent
            kind_parent_excluding/4,    % +Kind, +Constraint, +Values, -Parent
            kind_ancestors/3,           % +Kind, +Constraint, -Ancestors
            kind_dense/2,               % +Kind, +Constraint
            kind_covers/3,              % +Kind, +Constraint, +Value
            kind_fits/3,                % +Kind, +Constraint, +Value
            kind_sets_aside/2,          % +Kind, +Value
            kind_more_general/3,        % +Kind, +General, +Specific
            kind_minimal/3,             % +Kind, +Constraints, -Minimal
            kind_generalize/4,          % +Kind, +Constraint, +Value, -Wider
            kind_specialize/5,          % +Kind, +General, +Specific, +Value, -Narrower
            kind_reported/3,            % +Kind, +Floor, -Reported
            kind_ends/4,                % +Kind, ?Constraint, ?Low, ?High
            kind_shown/3,               % +Kind, +Constraint, -Form
            is_common/1,                % +Constraint
            is_new/1,                   % +Term
            has_gap/1,                  % +Value
            known_values/2              % +Values, -Known
          ]).

/** <module> The protocol that every kind of attribute follows

A kind is a partial order of constraints. Each lives in its own module under
`kinds/`, which defines the predicates below without their `kind_` prefix and
inherits those it leaves out from derived.pl. most_specific/3 and parent/3 are
enough. Three parts of the protocol stand apart: bulk.pl asks about many values at
once, axes.pl lays constraints out, and given.pl reads them from outside.

The atom `?` is also the missing value. This module answers for it, and for the
constraints that all kinds have in common, so a kind meets them only where a header says so:

  - `?` covers everything.
  - `known(true)` covers every value that is not missing. It is the limit of ever wider
    ranges, and the loosest way for an endless kind to exclude a missing value.
  - `known(false)` covers only the missing value. Only learned rules use it.
  - `'$new'([])` is most specific for some value that no example shows, so it covers
    no value at hand. It lets a search answer for all hypotheses, and is never listed.

A prepared kind is `kind(Module, Data)`. A _floor_ is the ordered set of the
minimal constraints that cover some values; the floor of no values is `[]`.

The values of a composed kind are lists, of which only some parts may be missing.
A part that no value has filled yet is `'$unseen'([])` in the floor. It stands
below every constraint and covers nothing, until kind_reported/3 makes it `?`.
*/

:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- reexport(axes).
:- reexport(bulk).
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
%
%   Trait is one of:
%
%     - numeric: values are numbers and a constraint covers an interval of
%       them, so kind_ends/4 answers for a whole column.
%     - ordered: values lie in one order, and a constraint covers an interval
%       of them, whose ends kind_ends/4 gives. Every numeric kind is ordered.
%     - shortlex: ordered, with atoms for values and ends, whose order is that
%       of their lengths and then of their spellings.
%     - flat: each value is its own constraint, whose only parent is `?`.
%     - setwise: every set of values is a constraint, so no two widen a floor alike.
%     - itemized: setwise over the values seen, with or without those not seen.
%     - endless: none of the kind's own constraints is loosest, so it has `known(true)`.
%     - open: there are always values that no example has shown.
%     - counts_values: which constraints exist depends on the values seen.
%     - descends: kind_axes/5 takes the purpose `excluding(Needed)`.
%     - prunes: kind_axes/5 also takes `excluding(Needed, Purpose)`.
%     - joins: a floor never has several members.
%     - exact: the most specific constraint for a value covers no other value.
%     - fallible: the kind may refuse a value, by throwing.
%     - composed: a value is a list of parts, any of which may be missing.
%     - searched: the kind is its language's only one, and generalizing or
%       specializing takes a search, so it is better not done for each value.
%     - unlisted: there are too many constraints to lay out under an empty
%       floor, so a search descends by kind_refinements/5.

kind_has(Kind, Trait) :-
    Kind = kind(Module, _),
    (   Module:has(Kind, Trait)
    ;   Trait = open,
        \+ Module:has(Kind, searched),
        \+ kind_value(Kind, _)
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

%!  kind_least(+Kind, +Floor, +Seen, -Least) is multi.
%
%   Least is a minimal constraint at or above Floor. If Floor is empty, or has unseen
%   parts, these take the declared values, or else a new one and then those Seen in the
%   examples, which is an ordered set without `?`. For `nominal`, with `[a, b]` seen,
%   they are `'$new'([])`, `a` and `b`.

kind_least(Kind, Floor, Seen, Least) :-
    (   Floor == [?]
    ->  Least = ?
    ;   Kind = kind(Module, _),
        Module:least(Kind, Floor, Seen, Least)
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

%!  kind_ancestors(+Kind, +Constraint, -Ancestors) is det.
%
%   Ancestors is the ordered set of Constraint and all above it but `?`.

kind_ancestors(Kind, Constraint, Ancestors) :-
    (   Constraint == ?
    ->  Ancestors = []
    ;   is_common(Constraint)
    ->  Ancestors = [Constraint]
    ;   Kind = kind(Module, _),
        Module:ancestors(Kind, Constraint, Ancestors)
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

common_covers(?, _).
common_covers(known(IsKnown), Value) :-
    ( Value == ? -> IsKnown == false ; IsKnown == true ).

%!  kind_fits(+Kind, +Constraint, +Value) is semidet.
%
%   Constraint covers Value for some choice of what is missing from it.

kind_fits(Kind, Constraint, Value) :-
    (   ( Constraint == ? ; Value == ? )
    ->  true
    ;   Constraint == '$unseen'([])
    ->  kind_widen(Kind, [], [Value], Floor),
        Floor == []
    ;   is_common(Constraint)
    ->  common_covers(Constraint, Value)
    ;   Kind = kind(Module, _),
        Module:fits(Kind, Constraint, Value)
    ->  true
    ).

%!  kind_sets_aside(+Kind, +Value) is failure.
%
%   No negative is set aside.

kind_sets_aside(_, _) :- fail.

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

%!  kind_reported(+Kind, +Floor, -Reported) is det.
%
%   Reported is Floor as results state it, with `?` for whatever is unseen.

kind_reported(Kind, Floor, Reported) :-
    (   Floor == []
    ->  Reported = [?]
    ;   Kind = kind(Module, _),
        Module:reported(Kind, Floor, Reported)
    ).

%!  kind_ends(+Kind, ?Constraint, ?Low, ?High) is det.
%
%   A constraint of an ordered kind covers the values that are Low, `ge(X)` or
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
%     - `known(IsKnown)`, which is the constraint itself.
%     - `text(Text)` for anything else.

kind_shown(Kind, Constraint, Form) :-
    (   Constraint = known(_)
    ->  Form = Constraint
    ;   Constraint == '$new'([])
    ->  Form = text('a new value')
    ;   Kind = kind(Module, _),
        Module:shown(Kind, Constraint, Form)
    ).

%!  is_common(+Constraint) is semidet.
%
%   Constraint belongs to every kind, and this module answers for it.

is_common(?).
is_common(known(_)).
is_common('$new'(_)).
is_common('$unseen'(_)).

%!  is_new(+Term) is semidet.
%
%   Term, a constraint or a hypothesis, rests on a value that no example shows.

is_new('$new'(_)).
is_new(_=Constraint) :-
    is_new(Constraint).
is_new([Part|Parts]) :-
    ( is_new(Part) -> true ; is_new(Parts) ).

%!  has_gap(+Value) is semidet.
%
%   Value, or some part of it, is missing.

has_gap(?).
has_gap([Item|Items]) :-
    ( has_gap(Item) -> true ; has_gap(Items) ).

%!  known_values(+Values, -Known) is det.
%
%   Known is the ordered set of those of Values that are not missing.

known_values(Values, Known) :-
    sort(Values, Set),
    ord_del_element(Set, ?, Known).
