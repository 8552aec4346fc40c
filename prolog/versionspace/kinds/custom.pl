:- module(vs_custom, []).

/** <module> Kinds that users write in Prolog

Stated as `custom(Name, source(File, Text))`. docs/reference/kinds.md says what the text may
define. Whatever it leaves out is derived from most_specific/2 and parent/2, as for
a built-in kind. Each answer of the user's clauses is checked against the laws that
are cheap to check, and remembered.

The kind's data are `custom(Module, Own, Source)`, where Module holds the vetted clauses
and Own names the predicates of the protocol that they define.
*/

:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../extremes').
:- use_module('../kind_support/hierarchies').
:- use_module('../kind_support/user_calls').
:- use_module('../kind_support/user_files').
:- use_module('../protocol/climb').
:- use_module('../protocol/descent').
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- use_module('../vetted').
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, sample/2, warning/2, dense/2, circular/2, most_specific/3, parent/3,
    ancestors/3, covers/3, coverage/4, joins/4, more_general/3, generalize/4, specialize/5, axes/5,
    shown/3, read_value/3, read_constraint/3.

:- meta_predicate bounded(+, +, +, 0).

prepare(custom(Name, Source), custom(Module, Own, Source)) :-
    vetted_module([Source], Module),
    defined_protocol(Name, Source, Module, Own).

sample(kind(_, custom(Module, Own, Source)), Value) :-
    sample_value(Module, Own, Source, Value).

warning(kind(_, custom(Module, Own, _)), Text) :-
    near_miss(Module, Own, Text).

defines(kind(_, custom(_, Own, _)), Name) :-
    memberchk(Name, Own).

user(kind(_, custom(Module, _, _)), Module).

% The kind is known only by its parents, so all that lies above a value must be climbed.
is_hierarchy(Kind) :-
    \+ defines(Kind, more_general),
    \+ defines(Kind, covers).

has(_, fallible).
has(Kind, descends) :-
    defines(Kind, specialize).
% A kind without parents is taken to be like the reals, with no smallest step.
has(Kind, endless) :-
    dense(Kind, _).

dense(Kind, _) :-
    \+ defines(Kind, parent).

shown(Kind, Constraint, Form) :-
    user_term(Constraint, Term),
    vs_derived:shown(Kind, Term, Form).

most_specific(Kind, Value, Constraint) :-
    user(Kind, Module),
    remembered(Module, most_specific(Value), lowest_covering(Kind, Value), Constraints),
    member(Constraint, Constraints).

% Climbing at once refuses a broken order whatever the examples ask of it.
lowest_covering(Kind, Value, Constraints) :-
    user(Kind, Module),
    user_constraints(Module, most_specific, [Value], Found),
    (   Found == []
    ->  user_fault(Module, most_specific/2, refused,
                   "gives no constraint for the value ~w, which arrives as an atom. Mend the \c
                    table, or let most_specific/2 give ? for a value that nothing else covers.",
                   [Value])
    ;   is_hierarchy(Kind)
    ->  forall(member(Constraint, Found), check_order_above(Kind, Constraint))
    ;   true
    ),
    minimal(kind_more_general(Kind), Found, Constraints).

parent(Kind, Constraint, Parent) :-
    defines(Kind, parent),
    user(Kind, Module),
    (   recalled(Module, ends(Constraint), Known)
    ->  Parents = Known
    ;   remembered(Module, parent(Constraint), user_constraints(Module, parent, [Constraint]),
                   Parents)
    ),
    member(Parent, Parents).

% The parents of a constraint are remembered under `ends` once all above it has been
% climbed, so the next value's climb stops there. A long climb may be a cycle or have
% no end, and is done again in the way that can tell.
check_order_above(Kind, Constraint) :-
    user(Kind, Module),
    (   bounded(Kind, order, Constraint, climb_ends(Module, Constraint, 500, _))
    ->  true
    ;   kind_ancestors(Kind, Constraint, _)
    ).

climb_ends(Module, Constraint, Steps0, Steps) :-
    (   ( Constraint == ? ; recalled(Module, ends(Constraint), _) )
    ->  Steps = Steps0
    ;   succ(Steps1, Steps0),
        user_constraints(Module, parent, [Constraint], Parents),
        foldl(climb_ends(Module), Parents, Steps1, Steps),
        remember(Module, ends(Constraint), Parents)
    ).

ancestors(Kind, Constraint, Ancestors) :-
    user(Kind, Module),
    remembered(Module, ancestors(Constraint), climbed_from(Kind, Constraint), Ancestors).

climbed_from(Kind, Constraint, Ancestors) :-
    bounded(Kind, order, Constraint,
            climbed_nodes(Kind, [Constraint], search, Nodes)),
    pairs_keys(Nodes, Found),
    sort(Found, Ancestors).

% A climb that passes its limits is refused, with a remedy that depends on its Aim.
bounded(Kind, Aim, Start, Climb) :-
    catch(one_climb(Climb),
          error(versionspace(_), too_many_constraints),
          too_far(Kind, Aim, Start)).

too_far(Kind, Aim, Start) :-
    user(Kind, Module),
    remedy(Aim, Context, Remedy),
    string_concat("leads to too many constraints above ~w, and may never end. ", Remedy, Format),
    user_fault(Module, parent/2, Context, Format, [Start]).

remedy(order, refused,
       "Let the parents end, or define more_general/2, generalize/3 and specialize/4.").
remedy(boundary, unlisted, "Let the parents end, or define specialize/4.").
remedy(no_floor, unlisted, "Add a positive example that has a value for it.").
remedy(missing, unlisted,
       "So no loosest constraint excludes a negative that lacks the value. Fill it in, or \c
        leave parent/2 out, and `known` excludes it.").

circular(Kind, Cycle) :-
    user(Kind, Module),
    maplist(user_term, Cycle, Terms),
    user_fault(Module, parent/2, refused,
               "goes round in a cycle: ~w. A parent must be strictly more general.", [Terms]).

covers(Kind, Constraint, Value) :-
    user(Kind, Module),
    (   defines(Kind, covers)
    ->  user_holds(Module, covers, [Constraint, Value])
    ;   vs_derived:covers(Kind, Constraint, Value)
    ).

coverage(Kind, Constraints, Values, Rows) :-
    (   is_hierarchy(Kind)
    ->  hierarchy_coverage(Kind, Constraints, Values, Rows)
    ;   vs_derived:coverage(Kind, Constraints, Values, Rows)
    ).

joins(Kind, Floor, Values, Floors) :-
    (   is_hierarchy(Kind),
        \+ defines(Kind, generalize)
    ->  hierarchy_joins(Kind, Floor, Values, Floors)
    ;   vs_derived:joins(Kind, Floor, Values, Floors)
    ).

more_general(Kind, General, Specific) :-
    (   defines(Kind, more_general)
    ->  user(Kind, Module),
        user_holds(Module, more_general, [General, Specific]),
        (   user_holds(Module, more_general, [Specific, General])
        ->  user_fault(Module, more_general/2, broken_law(antisymmetry),
                       "puts ~w and ~w each above the other. Write equal constraints in one way.",
                       [General, Specific])
        ;   true
        )
    ;   kind_ancestors(Kind, Specific, Ancestors),
        memberchk(General, Ancestors)
    ).

generalize(Kind, Constraint, Value, Wider) :-
    user(Kind, Module),
    remembered(Module, generalize(Constraint, Value), widenings(Kind, Constraint, Value), All),
    member(Wider, All).

widenings(Kind, Constraint, Value, All) :-
    (   defines(Kind, generalize)
    ->  user(Kind, Module),
        user_constraints(Module, generalize, [Constraint, Value], Found),
        maplist(lawful_widening(Kind, Constraint, Value), Found),
        minimal(kind_more_general(Kind), [?|Found], All)
    ;   bounded(Kind, order, Constraint,
                findall(Wider, vs_derived:generalize(Kind, Constraint, Value, Wider), All))
    ).

lawful_widening(Kind, Constraint, Value, Wider) :-
    user(Kind, Module),
    (   \+ kind_covers(Kind, Wider, Value)
    ->  user_fault(Module, generalize/3, broken_law(generalization),
                   "widens ~w to ~w, which does not cover ~w.", [Constraint, Wider, Value])
    ;   \+ kind_more_general(Kind, Wider, Constraint)
    ->  user_fault(Module, generalize/3, broken_law(generalization),
                   "widens ~w to ~w for ~w, which is not more general.", [Constraint, Wider, Value])
    ;   true
    ).

specialize(Kind, General, Specific, Value, Narrower) :-
    user(Kind, Module),
    remembered(Module, specialize(General, Specific, Value),
               narrowings(Kind, General, Specific, Value), All),
    member(Narrower, All).

narrowings(Kind, General, Specific, Value, All) :-
    (   Value \== ?,
        defines(Kind, specialize)
    ->  user(Kind, Module),
        user_constraints(Module, specialize, [General, Specific, Value], Found),
        exclude(not_above(Kind, Specific), Found, Above),
        maplist(lawful_narrowing(Kind, General, Value), Above),
        maximal(kind_more_general(Kind), [Specific|Above], All)
    ;   ( Value == ? -> Aim = missing ; Aim = boundary ),
        bounded(Kind, Aim, Specific,
                findall(Narrower, vs_derived:specialize(Kind, General, Specific, Value, Narrower),
                        All))
    ).

not_above(Kind, Specific, Constraint) :-
    \+ kind_more_general(Kind, Constraint, Specific).

lawful_narrowing(Kind, General, Value, Narrower) :-
    user(Kind, Module),
    (   kind_covers(Kind, Narrower, Value)
    ->  user_fault(Module, specialize/4, broken_law(specialization),
                   "narrows ~w to ~w, which still covers ~w.", [General, Narrower, Value])
    ;   \+ kind_more_general(Kind, General, Narrower)
    ->  user_fault(Module, specialize/4, broken_law(specialization),
                   "narrows ~w to ~w for ~w, which is not less general.",
                   [General, Narrower, Value])
    ;   true
    ).

axes(Kind, Floor, Values, Purpose, [Axis]) :-
    (   defines(Kind, specialize),
        Floor \== []
    ->  one_climb(fitting_axis(Kind, Floor, Values, Purpose, Axis))
    ;   dense(Kind, _)
    ->  user(Kind, Module),
        user_fault(Module, most_specific/2, unlisted,
                   "has no parent/2 beside it, so the constraints cannot be listed until a \c
                    positive example gives a value. Add one.", [])
    ;   \+ defines(Kind, more_general)
    ->  climbed_axis(Kind, Floor, Values, Purpose, Axis)
    ;   Purpose == boundary
    ->  ( Floor == [] -> Aim-Start = no_floor-Values ; Aim-Start = boundary-Floor ),
        bounded(Kind, Aim, Start, climbed_axis(Kind, Floor, Values, search, Axis))
    ;   one_climb(climbed_axis(Kind, Floor, Values, Purpose, Axis))
    ).

% A value that the kind refuses is refused as it is read.
read_value(Kind, Given, Value) :-
    given_text(Given, Value),
    most_specific(Kind, Value, _).

% Only its own vetted clauses ever look at the constraint of a user's kind.
read_constraint(_, Given, Given).
