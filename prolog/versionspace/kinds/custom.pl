:- module(vs_custom, []).

/** <module> Kinds that users write in Prolog

Stated as `custom(Name, source(File, Text))`. docs/reference/kinds.md says what the text may
define. Whatever it leaves out is derived from most_specific/2 and parent/2, as for
a built-in kind. Each answer of the user's clauses is checked against the laws that
are cheap to check, and remembered. The kind's data are as in custom/calls.pl.
*/

:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(library(ordsets), [ord_subtract/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../protocol/kind').
:- use_module('../extremes', [maximal/3]).
:- use_module('custom/landmarks').
:- use_module('custom/calls').
:- use_module('custom/files').
:- use_module('../protocol/climb').
:- use_module('../protocol/derived').
:- use_module('../protocol/descent').
:- use_module('../protocol/given').
:- use_module('../protocol/samples').
:- use_module('../vetted').
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, value/2, most_specific/3, parent/3, dense/2, more_general/3, covers/3,
    coverage/4, user_minimal/3, widen/4, specialize/5, axes/5, shown/3, read_value/3,
    read_constraint/3, proposal/4.

:- meta_predicate bounded(+, +, +, 0).

prepare(custom(Name, Source), custom(Module, Own, Source)) :-
    vetted_module([Source], Module),
    defined_protocol(Name, Source, Module, Own).

has(_, fallible).
has(Kind, descends) :-
    once(( user_defines(Kind, specialize) ; user_defines(Kind, more_general) )).
has(Kind, endless) :-
    dense(Kind, _).

% A kind without parents is taken to be like the reals, with no smallest step.
dense(Kind, _) :-
    \+ user_defines(Kind, parent).

% The kind is known only by its parents, so all that lies above a value must be climbed.
is_hierarchy(Kind) :-
    \+ user_defines(Kind, more_general),
    \+ user_defines(Kind, covers).

value(Kind, Value) :-
    remembered(Kind, values, listed_values(Kind), Values),
    member(Value, Values).

most_specific(Kind, Value, Constraint) :-
    stated_for(Kind, Value, Stated),
    (   Stated = [_, _|_]
    ->  remembered(Kind, least(Value), kind_minimal(Kind, Stated), Least)
    ;   Least = Stated
    ),
    member(Constraint, Least).

% Stated is all that the user's most_specific/2 gives, whether least or not. There may be
% thousands, and most callers need not find the least.
stated_for(Kind, Value, Stated) :-
    remembered(Kind, most_specific(Value), checked_specific(Kind, Value), Stated).

% A hierarchy is climbed at once, so that a cycle or endless parents are refused whatever the
% examples go on to ask.
checked_specific(Kind, Value, Stated) :-
    user_constraints(Kind, most_specific, [Value], Stated),
    (   Stated == []
    ->  user_fault(Kind, most_specific/2, refused,
                   "gives no constraint for the value ~w, which arrives as an atom. Mend the \c
                    table, or let most_specific/2 give ? for a value that nothing else covers.",
                   [Value])
    ;   is_hierarchy(Kind)
    ->  maplist(check_order_above(Kind), Stated)
    ;   true
    ).

check_order_above(Kind, Constraint) :-
    bounded(Kind, order, Constraint, climbed(Kind, is_checked(Kind), [Constraint], search, Nodes)),
    forall(member(Above-_, Nodes), remember(Kind, checked(Above), true)).

is_checked(Kind, Constraint) :-
    recalled(Kind, checked(Constraint), true).

parent(Kind, Constraint, Parent) :-
    user_defines(Kind, parent),
    remembered(Kind, parent(Constraint), user_constraints(Kind, parent, [Constraint]), Parents),
    member(Parent, Parents).

% A climb that passes its limits is refused, with a remedy that depends on its Aim.
bounded(Kind, Aim, Start, Climb) :-
    catch(one_climb(Kind, search, Climb),
          error(versionspace(_), too_many_constraints),
          too_far(Kind, Aim, Start)).

too_far(Kind, Aim, Start) :-
    remedy(Aim, Reason, Remedy),
    string_concat("leads to too many constraints above ~w. ", Remedy, Format),
    user_fault(Kind, parent/2, Reason, Format, [Start]).

remedy(order, refused,
       "Let the parents end, or define more_general/2, generalize/3 and specialize/4.").
remedy(boundary, unlisted, "Define specialize/4.").
remedy(no_floor, unlisted, "Add a positive example that has a value for it.").

more_general(Kind, General, Specific) :-
    (   user_defines(Kind, more_general)
    ->  user_holds(Kind, more_general, General, Specific),
        (   user_holds(Kind, more_general, Specific, General)
        ->  user_fault(Kind, more_general/2, broken_law(antisymmetry),
                       "puts ~w and ~w each above the other. Write equal constraints in one way.",
                       [General, Specific])
        ;   true
        )
    ;   remembered(Kind, above(Specific), index_above(Kind, =([Specific])), Index),
        trie_lookup(Index, General, _)
    ).

covers(Kind, Constraint, Value) :-
    (   user_defines(Kind, covers)
    ->  user_holds(Kind, covers, Constraint, Value)
    ;   user_defines(Kind, more_general)
    ->  stated_for(Kind, Value, Stated),
        member(Specific, Stated),
        kind_more_general(Kind, Constraint, Specific)
    ;   remembered(Kind, covering(Value), index_above(Kind, stated_for(Kind, Value)), Index),
        trie_lookup(Index, Constraint, _)
    ).

% Index is a trie of all that is at or above the constraints that the goal Lowest gives.
index_above(Kind, Lowest, Index) :-
    call(Lowest, Starts),
    (   Starts = [Start]
    ->  bounded(Kind, order, Start, ancestors(Kind, Start, Above))
    ;   all_above(Kind, Starts, census(inf), Above)
    ),
    trie_new(Index),
    maplist(trie_insert(Index), Above).

coverage(Kind, Constraints, Values, Rows) :-
    (   is_hierarchy(Kind),
        Values = [_, _|_],
        length(Constraints, Count),
        Count =< 4096
    ->  climbed_coverage(Kind, Constraints, Values, Rows)
    ;   vs_derived:coverage(Kind, Constraints, Values, Rows)
    ).

% As kind_minimal/3, for an ordered set without `?`.
user_minimal(Kind, Constraints, Minimal) :-
    (   user_defines(Kind, more_general)
    ->  landmark_minimal(Kind, Constraints, Minimal)
    ;   findall(Parent, ( member(Child, Constraints), kind_parent(Kind, Child, Parent) ), Parents),
        all_above(Kind, Parents, census(inf), Above),
        ord_subtract(Constraints, Above, Minimal)
    ).

widen(Kind, [], [First|Values], Floor) :-
    stated_for(Kind, First, Stated),
    widened_by(widening_step, Kind, Stated, Values, Wider),
    ( Wider == Stated -> findall(Least, most_specific(Kind, First, Least), Floor) ; Floor = Wider ).
widen(Kind, [Least], [Value], Floor) :-         % A group asks for the same join many times.
    remembered(Kind, join(Least, Value), widened_by(widening_step, Kind, [Least], [Value]), Floor).
widen(Kind, Floor0, Values, Floor) :-
    widened_by(widening_step, Kind, Floor0, Values, Floor).

% Only the least results of generalize/3 are checked.
widening_step(Kind, Kept, Missing, Value, Floor) :-
    (   user_defines(Kind, generalize)
    ->  findall(Wider-Constraint,
                ( member(Constraint, Missing),
                  user_constraints(Kind, generalize, [Constraint, Value], Found),
                  member(Wider, Found)
                ),
                Repeated),
        sort(1, @<, Repeated, Steps),
        pairs_keys(Steps, Widened),
        append([?|Kept], Widened, Candidates),
        kind_minimal(Kind, Candidates, Floor),
        ord_list_to_assoc(Steps, Origins),
        forall(( member(Wider, Floor), get_assoc(Wider, Origins, Origin) ),
               lawful_widening(Kind, Origin, Value, Wider))
    ;   Missing = [First|_],
        bounded(Kind, order, First, first_covering(Kind, Missing, Value, Covering)),
        append(Kept, Covering, Candidates),
        kind_minimal(Kind, Candidates, Floor)
    ).

lawful_widening(Kind, Constraint, Value, Wider) :-
    (   \+ kind_covers(Kind, Wider, Value)
    ->  user_fault(Kind, generalize/3, broken_law(generalization),
                   "widens ~w to ~w, which does not cover ~w.", [Constraint, Wider, Value])
    ;   \+ kind_more_general(Kind, Wider, Constraint)
    ->  user_fault(Kind, generalize/3, broken_law(generalization),
                   "widens ~w to ~w for ~w, which is not more general.", [Constraint, Wider, Value])
    ;   user_defines(Kind, parent),
        % A kind may write generalize/3 just because its parents are too slow to find here.
        catch(findall(Each, kind_parent(Kind, Constraint, Each), Parents),
              error(versionspace(_), _),
              fail),
        \+ ( member(Parent, Parents), kind_more_general(Kind, Wider, Parent) )
    ->  user_fault(Kind, parent/2, broken_law(parents),
                   "does not lead from ~w to ~w, which is more general. Give every step, or \c
                    leave parent/2 out.", [Constraint, Wider])
    ;   true
    ).

specialize(Kind, General, Specific, Value, Narrower) :-
    remembered(Kind, specialize(General, Specific, Value),
               narrowings(Kind, General, Specific, Value), All),
    member(Narrower, All).

narrowings(Kind, General, Specific, Value, All) :-
    (   Value \== ?,
        user_defines(Kind, specialize)
    ->  user_constraints(Kind, specialize, [General, Specific, Value], Found),
        include(is_below(Kind, Specific), Found, Above),
        maplist(lawful_narrowing(Kind, General, Value), Above),
        maximal(kind_more_general(Kind), [Specific|Above], All)
    ;   dense(Kind, Specific)
    ->  refuse_unclimbed(Kind, boundary)
    ;   Value == ?,
        % Nothing could prove that the parents never end, but few orders are 10,000 steps high.
        catch(has_height(10 000, Kind, Specific), error(versionspace(_), too_many_constraints), true)
    ->  All = [known(true)]
    ;   bounded(Kind, boundary, Specific,
                findall(Narrower, vs_derived:specialize(Kind, General, Specific, Value, Narrower),
                        All))
    ).

is_below(Kind, Specific, General) :-
    kind_more_general(Kind, General, Specific).

has_height(Height, Kind, Constraint) :-
    (   succ(Lower, Height)
    ->  once(kind_parent(Kind, Constraint, Parent)),
        has_height(Lower, Kind, Parent)
    ;   true
    ).

refuse_unclimbed(Kind, Aim) :-
    remedy(Aim, Reason, Remedy),
    string_concat("has no parent/2 beside it, so its constraints cannot be listed. ", Remedy, Text),
    user_fault(Kind, most_specific/2, Reason, Text, []).

lawful_narrowing(Kind, General, Value, Narrower) :-
    (   kind_covers(Kind, Narrower, Value)
    ->  user_fault(Kind, specialize/4, broken_law(specialization),
                   "narrows ~w to ~w, which still covers ~w.", [General, Narrower, Value])
    ;   \+ kind_more_general(Kind, General, Narrower)
    ->  user_fault(Kind, specialize/4, broken_law(specialization),
                   "narrows ~w to ~w for ~w, which is not less general.",
                   [General, Narrower, Value])
    ;   true
    ).

axes(Kind, Floor, Values, Asked, [Axis]) :-
    purpose_parts(Asked, Needed, Purpose),
    ( Floor == [] -> Aim-Start = no_floor-Values ; Aim-Start = boundary-Floor ),
    (   user_defines(Kind, specialize),
        Floor \== []
    ->  fitting_axis(one_climb(Kind), Kind, Floor, Values, Asked, Axis)
    ;   dense(Kind, _)
    ->  refuse_unclimbed(Kind, Aim)
    ;   \+ user_defines(Kind, more_general)
    ->  climbed_axis(Kind, Floor, Values, Asked, Axis)
    ;   Purpose == boundary
    ->  bounded(Kind, Aim, Start, wary_climb(Kind, Floor, Values, Needed, search, Axis))
    ;   one_climb(Kind, Purpose, wary_climb(Kind, Floor, Values, Needed, Purpose, Axis))
    ).

% Giving up takes seconds, and G, the size and its estimate would each climb the same way.
wary_climb(Kind, Floor, Values, Needed, Purpose, Axis) :-
    purpose_limit(Purpose, Limit),
    ( Floor == [] -> Question = given_up(Values) ; Question = given_up(Floor, Needed) ),
    ( recalled(Kind, Question, Tried), Tried >= Limit -> within_limit(Purpose, inf) ; true ),
    (   user_defines(Kind, specialize),         % Such a kind is written for too many to climb.
        known_values(Values, [Value|_])
    ->  once(most_specific(Kind, Value, Lowest)),
        few_above(Kind, Lowest, [], Purpose)
    ;   true
    ),
    Error = error(versionspace(_), too_many_constraints),
    catch(climbed_axis(Kind, Floor, Values, excluding(Needed, Purpose), Axis),
          Error,
          ( remember(Kind, Question, Limit), throw(Error) )).

shown(Kind, Constraint, Form) :-
    user_term(Constraint, Term),
    vs_derived:shown(Kind, Term, text(Written)),
    (   user_texts(Kind, printed_as, Constraint, [Printed|_])
    ->  Form = text(Written, Printed)
    ;   Form = text(Written)
    ).

% A value that the kind refuses is refused as it is read.
read_value(Kind, Given, Value) :-
    given_text(Given, Value),
    stated_for(Kind, Value, _).

% Only its own vetted clauses ever look at the constraint of a user's kind.
read_constraint(_, Given, Given).

% The user's clauses may overlook some values, so finding none proves nothing.
proposal(Kind, Constraint, Avoided, Answer) :-
    (   first_apart(Kind, Constraint, Avoided, candidate(Kind, Constraint), Value)
    ->  Answer = value(Value)
    ;   Answer = unknown
    ).

candidate(Kind, Constraint, Value) :-
    (   Constraint \== ?,
        user_texts(Kind, propose_value, Constraint, Values),
        member(Value, Values)
    ;   user_defines(Kind, sample),
        sample(Kind, Value)
    ;   % A constraint often holds one of its values, as `multiple_of(6)` does.
        user_term(Constraint, Term),
        sub_term(Part, Term),
        Part \== ?,
        format(atom(Value), '~w', [Part]),
        catch(stated_for(Kind, Value, _), error(versionspace(_), _), fail)
    ),
    atom_codes(Value, Codes),
    is_cell(Codes).
