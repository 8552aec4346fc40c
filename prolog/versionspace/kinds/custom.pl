:- module(vs_custom, []).

/** <module> Kinds that users write in Prolog

Stated as `custom(Name, source(File, Text))`. docs/reference/kinds.md says what the text may
define. Whatever it leaves out is derived from most_specific/2 and parent/2, as for
a built-in kind. Each answer of the user's clauses is checked against the laws that
are cheap to check, and remembered.

The kind's data are `custom(Module, Own, Source)`, where Module holds the vetted clauses
and Own names the predicates of the protocol that they define.
*/

:- use_module(library(apply), [exclude/3, foldl/4, maplist/2, maplist/3, partition/4]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../extremes', [maximal/3]).
:- use_module('../kind_support/hierarchies').
:- use_module('../kind_support/user_calls').
:- use_module('../kind_support/user_files').
:- use_module('../kind_support/user_order').
:- use_module('../protocol/climb').
:- use_module('../protocol/descent').
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- use_module('../protocol/proposals').
:- use_module('../vetted').
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, sample/2, warning/2, dense/2, circular/2, most_specific/3, parent/3,
    value/2, covers/3, coverage/4, joins/4, more_general/3, generalize/4, specialize/5, axes/5,
    minimal/3, widen_once/4, shown/3, proposal/4, read_value/3, read_constraint/3.

:- meta_predicate bounded(+, +, +, 0).

prepare(custom(Name, Source), custom(Module, Own, Source)) :-
    vetted_module([Source], Module),
    defined_protocol(Name, Source, Module, Own).

sample(kind(_, custom(Module, Own, Source)), Value) :-
    sample_value(Module, Own, Source, Value).

value(Kind, Value) :-
    Kind = kind(_, custom(Module, _, Source)),
    remembered(Module, values, listed_values(Module, Source), Values),
    member(Value, Values).

warning(kind(_, custom(Module, Own, _)), Text) :-
    near_miss(Module, Own, Text).

% The kind is known only by its parents, so all that lies above a value must be climbed.
is_hierarchy(Kind) :-
    \+ user_defines(Kind, more_general),
    \+ user_defines(Kind, covers).

has(_, fallible).
has(Kind, descends) :-
    once(( user_defines(Kind, specialize) ; user_defines(Kind, more_general) )).
% A kind without parents is taken to be like the reals, with no smallest step.
has(Kind, endless) :-
    dense(Kind, _).

dense(Kind, _) :-
    \+ user_defines(Kind, parent).

shown(Kind, Constraint, Form) :-
    user_term(Constraint, Term),
    vs_derived:shown(Kind, Term, text(Written)),
    (   user_defines(Kind, printed_as),
        user_module(Kind, Module),
        user_texts(Module, printed_as, [Constraint], [Printed|_])
    ->  Form = text(Written, Printed)
    ;   Form = text(Written)
    ).

% The user's clauses may overlook some values, so finding none proves nothing.
proposal(Kind, Constraint, Avoided, Answer) :-
    (   first_apart(Kind, Constraint, Avoided, candidate(Kind, Constraint), Value)
    ->  Answer = value(Value)
    ;   Answer = unknown
    ).

candidate(Kind, Constraint, Value) :-
    (   Constraint \== ?,
        user_defines(Kind, propose_value),
        user_module(Kind, Module),
        user_texts(Module, propose_value, [Constraint], Values),
        member(Value, Values)
    ;   user_defines(Kind, sample),
        sample(Kind, Value)
    ;   guess(Kind, Constraint, Value)
    ),
    atom_codes(Value, Codes),
    is_cell(Codes).

% A constraint often holds one of its values, as `multiple_of(6)` does.
guess(Kind, Constraint, Value) :-
    user_term(Constraint, Term),
    sub_term(Part, Term),
    Part \== ?,
    format(atom(Value), '~w', [Part]),
    catch(once(most_specific(Kind, Value, _)), error(versionspace(_), _), fail).

most_specific(Kind, Value, Constraint) :-
    user_module(Kind, Module),
    remembered(Module, most_specific(Value), lowest_covering(Kind, Value), Constraints),
    member(Constraint, Constraints).

% Climbing at once refuses a broken order whatever the examples ask of it.
lowest_covering(Kind, Value, Constraints) :-
    user_module(Kind, Module),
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
    kind_minimal(Kind, Found, Constraints),
    (   is_hierarchy(Kind),
        Constraints = [_, _, _, _, _, _, _, _|_]
    ->  covering_index(Kind, Constraints, Index),
        remember(Module, covering(Value), Index)
    ;   true
    ).

% Index is a trie of all that is at or above Constraints. It saves climbing from each of them
% whenever their value is tested.
covering_index(Kind, Constraints, Index) :-
    climbed_nodes(Kind, Constraints, census(inf), Nodes),
    trie_new(Index),
    forall(member(Constraint-_, Nodes), trie_insert(Index, Constraint)).

parent(Kind, Constraint, Parent) :-
    user_defines(Kind, parent),
    user_module(Kind, Module),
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
    user_module(Kind, Module),
    (   bounded(Kind, order, Constraint, climb_ends(Module, Constraint, 500, _))
    ->  true
    ;   all_above(Kind, Constraint, _)
    ).

climb_ends(Module, Constraint, Steps0, Steps) :-
    (   ( Constraint == ? ; recalled(Module, ends(Constraint), _) )
    ->  Steps = Steps0
    ;   succ(Steps1, Steps0),
        user_constraints(Module, parent, [Constraint], Parents),
        foldl(climb_ends(Module), Parents, Steps1, Steps),
        remember(Module, ends(Constraint), Parents)
    ).

all_above(Kind, Constraint, Ancestors) :-
    user_module(Kind, Module),
    remembered(Module, ancestors(Constraint), climbed_from(Kind, Constraint), Ancestors).

climbed_from(Kind, Constraint, Ancestors) :-
    bounded(Kind, order, Constraint,
            climbed_nodes(Kind, [Constraint], search, Nodes)),
    pairs_keys(Nodes, Found),
    sort(Found, Ancestors).

% A climb that passes its limits is refused, with a remedy that depends on its Aim.
bounded(Kind, Aim, Start, Climb) :-
    catch(one_climb(search, Climb),
          error(versionspace(_), too_many_constraints),
          too_far(Kind, Aim, Start)).

too_far(Kind, Aim, Start) :-
    user_module(Kind, Module),
    remedy(Aim, Context, Remedy),
    string_concat("leads to too many constraints above ~w, and may never end. ", Remedy, Format),
    user_fault(Module, parent/2, Context, Format, [Start]).

remedy(order, refused,
       "Let the parents end, or define more_general/2, generalize/3 and specialize/4.").
remedy(boundary, unlisted, "Let the parents end, or define specialize/4.").
remedy(no_floor, unlisted, "Add a positive example that has a value for it.").

circular(Kind, Cycle) :-
    user_module(Kind, Module),
    maplist(user_term, Cycle, Terms),
    user_fault(Module, parent/2, refused,
               "goes round in a cycle: ~w. A parent must be strictly more general.", [Terms]).

covers(Kind, Constraint, Value) :-
    user_module(Kind, Module),
    (   user_defines(Kind, covers)
    ->  user_holds(Module, covers, [Constraint, Value])
    ;   recalled(Module, covering(Value), Index)
    ->  trie_lookup(Index, Constraint, _)
    ;   vs_derived:covers(Kind, Constraint, Value)
    ).

coverage(Kind, Constraints, Values, Rows) :-
    (   is_hierarchy(Kind),
        length(Constraints, Count),
        Count =< 4096
    ->  hierarchy_coverage(Kind, Constraints, Values, Rows)
    ;   vs_derived:coverage(Kind, Constraints, Values, Rows)
    ).

joins(Kind, Floor, Values, Floors) :-
    (   is_hierarchy(Kind),
        \+ user_defines(Kind, generalize),
        length(Floor, Size),
        Size =< 64
    ->  hierarchy_joins(Kind, Floor, Values, Floors)
    ;   vs_derived:joins(Kind, Floor, Values, Floors)
    ).

more_general(Kind, General, Specific) :-
    (   user_defines(Kind, more_general)
    ->  user_module(Kind, Module),
        user_holds(Module, more_general, [General, Specific]),
        (   user_holds(Module, more_general, [Specific, General])
        ->  user_fault(Module, more_general/2, broken_law(antisymmetry),
                       "puts ~w and ~w each above the other. Write equal constraints in one way.",
                       [General, Specific])
        ;   true
        )
    ;   all_above(Kind, Specific, Ancestors),
        memberchk(General, Ancestors)
    ).

minimal(Kind, Constraints, Minimal) :-
    (   user_defines(Kind, more_general),
        Constraints = [_, _, _, _, _|_]
    ->  landmark_minimal(Kind, Constraints, Minimal)
    ;   user_defines(Kind, more_general)
    ->  vs_derived:minimal(Kind, Constraints, Minimal)
    ;   hierarchy_minimal(Kind, Constraints, Minimal)
    ).

generalize(Kind, Constraint, Value, Wider) :-
    user_module(Kind, Module),
    remembered(Module, generalize(Constraint, Value), widen_once([Constraint], Kind, Value), All),
    member(Wider, All).

% All the members of a floor are widened together, and only the least results are checked.
widen_once([], Kind, Value, Floor) :-
    findall(Specific, most_specific(Kind, Value, Specific), Floor).
widen_once([First|Rest], Kind, Value, Floor) :-
    partition(is_covering(Kind, Value), [First|Rest], Kept, Missing),
    (   Missing == []
    ->  Floor = Kept
    ;   widenings(Kind, Missing, Value, Steps),
        pairs_keys(Steps, Widened),
        append([?|Kept], Widened, Candidates),
        kind_minimal(Kind, Candidates, Floor),
        ord_subtract(Floor, Kept, New),
        (   user_defines(Kind, generalize)
        ->  ord_list_to_assoc(Steps, Origins),
            forall(( member(Wider, New), get_assoc(Wider, Origins, Origin) ),
                   lawful_widening(Kind, Origin, Value, Wider))
        ;   true
        )
    ).

is_covering(Kind, Value, Constraint) :-
    kind_covers(Kind, Constraint, Value).

% Steps is an ordered set of `Wider-Constraint`, with each Wider once.
widenings(Kind, Constraints, Value, Steps) :-
    (   user_defines(Kind, generalize)
    ->  user_module(Kind, Module),
        findall(Wider-Constraint,
                ( member(Constraint, Constraints),
                  user_constraints(Module, generalize, [Constraint, Value], Found),
                  member(Wider, Found)
                ),
                Repeated),
        sort(1, @<, Repeated, Steps)
    ;   Constraints = [First|_],
        bounded(Kind, order, First,
                climbed(Kind, vs_derived:misses(Kind, Value), Constraints, _, Covering)),
        pairs_keys(Steps, Covering)
    ).

lawful_widening(Kind, Constraint, Value, Wider) :-
    user_module(Kind, Module),
    (   \+ kind_covers(Kind, Wider, Value)
    ->  user_fault(Module, generalize/3, broken_law(generalization),
                   "widens ~w to ~w, which does not cover ~w.", [Constraint, Wider, Value])
    ;   \+ kind_more_general(Kind, Wider, Constraint)
    ->  user_fault(Module, generalize/3, broken_law(generalization),
                   "widens ~w to ~w for ~w, which is not more general.", [Constraint, Wider, Value])
    ;   user_defines(Kind, parent),
        % A kind may write generalize/3 just because its parents are too slow to find here.
        catch(findall(Each, kind_parent(Kind, Constraint, Each), Parents),
              error(versionspace(_), _),
              fail),
        \+ ( member(Parent, Parents), kind_more_general(Kind, Wider, Parent) )
    ->  user_fault(Module, parent/2, broken_law(parents),
                   "does not lead from ~w to ~w, which is more general. Give every step, or \c
                    leave parent/2 out.", [Constraint, Wider])
    ;   true
    ).

specialize(Kind, General, Specific, Value, Narrower) :-
    user_module(Kind, Module),
    remembered(Module, specialize(General, Specific, Value),
               narrowings(Kind, General, Specific, Value), All),
    member(Narrower, All).

narrowings(Kind, General, Specific, Value, All) :-
    (   Value \== ?,
        user_defines(Kind, specialize)
    ->  user_module(Kind, Module),
        user_constraints(Module, specialize, [General, Specific, Value], Found),
        exclude(not_above(Kind, Specific), Found, Above),
        maplist(lawful_narrowing(Kind, General, Value), Above),
        maximal(kind_more_general(Kind), [Specific|Above], All)
    ;   dense(Kind, Specific)
    ->  refuse_unclimbed(Kind, "Define specialize/4.")
    ;   Value == ?,
        parents_never_end(Kind, Specific)
    ->  All = [known(true)]
    ;   bounded(Kind, boundary, Specific,
                findall(Narrower, vs_derived:specialize(Kind, General, Specific, Value, Narrower),
                        All))
    ).

% Nothing could prove this, but no order that ends is likely to be 10,000 steps high.
parents_never_end(Kind, Constraint) :-
    catch(has_height(10 000, Kind, Constraint), error(versionspace(_), too_many_constraints), true).

has_height(Height, Kind, Constraint) :-
    (   succ(Lower, Height)
    ->  once(kind_parent(Kind, Constraint, Parent)),
        has_height(Lower, Kind, Parent)
    ;   true
    ).

refuse_unclimbed(Kind, Remedy) :-
    user_module(Kind, Module),
    string_concat("has no parent/2 beside it, so its constraints cannot be listed. ", Remedy, Text),
    user_fault(Module, most_specific/2, unlisted, Text, []).

not_above(Kind, Specific, Constraint) :-
    \+ kind_more_general(Kind, Constraint, Specific).

lawful_narrowing(Kind, General, Value, Narrower) :-
    user_module(Kind, Module),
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
    (   user_defines(Kind, specialize),
        Floor \== []
    ->  check_breadth(Kind, Floor, Purpose),
        one_climb(Purpose, fitting_axis(Kind, Floor, Values, Purpose, Axis))
    ;   dense(Kind, _)
    ->  ( Floor == [] -> remedy(no_floor, _, Remedy) ; Remedy = "Define specialize/4." ),
        refuse_unclimbed(Kind, Remedy)
    ;   \+ user_defines(Kind, more_general)
    ->  climbed_axis(Kind, Floor, Values, Purpose, Axis)
    ;   purpose_parts(Purpose, Needed, _),
        user_module(Kind, Module),
        recalled(Module, given_up(Floor, Needed), Error)
    ->  throw(Error)
    ;   purpose_parts(Purpose, Needed, boundary)
    ->  ( Floor == [] -> Aim-Start = no_floor-Values ; Aim-Start = boundary-Floor ),
        Error = error(versionspace(_), unlisted),
        Climb = climbed_axis(Kind, Floor, Values, excluding(Needed, search), Axis),
        catch(bounded(Kind, Aim, Start, Climb), Error, give_up(Kind, Floor, Needed, Error))
    ;   one_climb(Purpose, climbed_axis(Kind, Floor, Values, Purpose, Axis))
    ).

% A kind writes specialize/4 because its order is vast. A constraint that can be loosened in 20 ways
% then has about 2^20 above it, and a count need not climb for seconds to find that out.
check_breadth(Kind, [Constraint|_], Asked) :-
    purpose_parts(Asked, Needed, Purpose),
    findall(Parent, kind_parent_excluding(Kind, Constraint, Needed, Parent), Parents),
    length(Parents, Ways),
    ( Purpose \== boundary, Ways > 12 -> Above is 1 << Ways, within_limit(Purpose, Above) ; true ).

% To give up takes seconds, and a count would climb through the same constraints again.
give_up(Kind, Floor, Needed, Error) :-
    user_module(Kind, Module),
    ( Floor == [] -> true ; remember(Module, given_up(Floor, Needed), Error) ),
    throw(Error).

% A value that the kind refuses is refused as it is read.
read_value(Kind, Given, Value) :-
    given_text(Given, Value),
    most_specific(Kind, Value, _).

% Only its own vetted clauses ever look at the constraint of a user's kind.
read_constraint(_, Given, Given).
