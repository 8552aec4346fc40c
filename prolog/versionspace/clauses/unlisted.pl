:- module(vs_unlisted,
          [ clauses_hypothesis/3,       % +Language, +Clauses, -Hypothesis
            two_members/5,              % +Language, +Clauses, +Positives, +Negatives, -Members
            some_general/5,             % +Language, +Clauses, +Positives, +Negatives, -Members
            nearest_clause/6,           % +Language, +Floor, +Positives, +Negatives, +Steps, -Answer
            simplified_text/4           % +Language, +Clause, +Negatives, -Text
          ]).

/** <module> What can be said of a relational space without listing it

Python's search (the package `clauses`) finds Clauses that fit: one, or several under `limit rules`.
The predicates here find other members near those. Positives and Negatives are values.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2, select/3]).
:- use_module(library(ordsets), [ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_keys_values/3, pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../arrays').
:- use_module('../budgets').
:- use_module('../hypotheses/disjunction').
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module(bodies).
:- use_module(coverage).
:- use_module(examples).
:- use_module(lattice).
:- use_module(notation).
:- use_module(refinements).
:- use_module(setting).

most_general_members(1000).

%!  clauses_hypothesis(+Language, +Clauses, -Hypothesis) is det.

clauses_hypothesis(Language, Clauses, Hypothesis) :-
    stated(Language, Clauses, [], [], _, Bodies, [], []),
    bodies_hypothesis(Language, Bodies, Hypothesis).

%!  two_members(+Language, +Clauses, +Positives, +Negatives, -Members) is det.
%
%   Members prove that the space is open: Clauses, and the same with one of them made more
%   specific or more general, or else some short clause. Members is empty if none of those fits.

two_members(Language, Clauses, Positives, Negatives, Members) :-
    stated(Language, Clauses, Positives, Negatives, Setting, Bodies, Covered, Excluded),
    bodies_hypothesis(Language, Bodies, First),
    (   (   select(Body, Bodies, Others),
            narrower(Setting, Body, Others, Covered, Changed)
        ;   select(Body, Bodies, Others),
            general_above(Setting, Excluded, [Body], General),
            member(Changed, General)
        ;   Others = [],
            shortest(Setting, Covered, Excluded, Short),
            member(Changed, Short)
        ),
        bodies_hypothesis(Language, [Changed|Others], Second),
        Second \== First
    ->  Members = [First, Second]
    ;   Members = []
    ).

stated(Language, Clauses, Positives, Negatives, Setting, Bodies, Covered, Excluded) :-
    language_setting(Language, Setting),
    maplist(constraint_body(Setting), Clauses, Bodies),
    maplist(maplist(value_arguments(Setting)), [Positives, Negatives], [Covered, Excluded]).

% Narrower is one step below Body, and still covers the positives that none of Others does.
narrower(Setting, Body, Others, Positives, Narrower) :-
    coverages(Setting, examples(Positives), [Body|Others], [Own|Masks]),
    mask_union(Masks, Shared),
    Needed is Own /\ \Shared,
    list_array(Positives, Indexed),
    masked(Needed, Indexed, Examples),
    refined_bodies(Setting, Body, Examples, Needed-0, Steps),
    member(Narrower-Needed, Steps).

bodies_hypothesis(Language, Bodies, Hypothesis) :-
    language_setting(Language, Setting),
    maplist(body_rule(Setting), Bodies, Rules),
    (   language_rules(Language, 1)
    ->  Rules = [Hypothesis]
    ;   language_fields(Language, Fields),
        rules_disjunction(Fields, Rules, Hypothesis)
    ).

% General are the most general bodies above Floor that exclude Negatives, the shortest first.
% There are none if they are too many to list.
general_above(Setting, Negatives, Floor, General) :-
    catch(bodies_excluding(Setting, Floor, body([], []), Negatives, Found),
          error(versionspace(_), unlisted),
          Found = []),
    map_list_to_pairs(body_size, Found, Sized),
    keysort(Sized, Sorted),
    pairs_values(Sorted, General).

%!  some_general(+Language, +Clauses, +Positives, +Negatives, -Members) is det.
%
%   Members are members of G. With one rule, they are those at or above the shortest clauses that
%   fit. With several, they are above Clauses, and have as many rules as the limit allows.

some_general(Language, Clauses, Positives, Negatives, Members) :-
    stated(Language, Clauses, Positives, Negatives, Setting, Bodies, Covered, Excluded),
    language_rules(Language, Most),
    (   Most =:= 1,
        shortest(Setting, Covered, Excluded, Shortest)
    ->  Floors = [Shortest]
    ;   findall([Body], member(Body, Bodies), Floors)
    ),
    maplist(general_above(Setting, Excluded), Floors, Choices),
    ( Excluded == [] -> Count = 1 ; Count = Most ),
    most_general_members(Limit),
    once(findnsols(Limit, Set, distinct(Set, filled(Choices, Count, Set)), Sets)),
    maplist(bodies_hypothesis(Language), Sets, Members).

% Bodies are the G under each limit on literals at which some clause fits, from the lowest limit
% up, until the clauses are too many to list.
shortest(Setting, Positives, Negatives, Bodies) :-
    setting_limit(Setting, literals, Most),
    catch(( between(0, Most, Limit),
            with_limit(Setting, literals, Limit, Shorter),
            floor_covering(Shorter, [], Positives, Floor),
            bodies_excluding(Shorter, Floor, body([], []), Negatives, Found),
            sort(Found, Bodies),
            Bodies \== []
          ),
          error(versionspace(_), unlisted),
          fail).

% Set has one body from each list of Choices, and further ones from them up to Count.
filled(Choices, Count, Set) :-
    maplist(member, Chosen, Choices),
    sort(Chosen, Needed),
    append(Choices, Repeated),
    sort(Repeated, All),
    ord_subtract(All, Needed, Others),
    length(Needed, Taken),
    Room is Count - Taken,
    length(Further, Room),
    in_order(Further, Others),
    ord_union(Needed, Further, Set).

%!  nearest_clause(+Language, +Floor, +Positives, +Negatives, +Steps, -Answer) is det.
%
%   Answer is `[Clause, Wrong, Spent]`. Clause covers Positives and Wrong of Negatives, and no
%   clause that covers Positives covers fewer. Floor is that of Positives, or empty if it is not
%   known. Spent are the inferences that this took. Past Steps of them, Answer is `uncounted`.

nearest_clause(Language, Floor, Positives, Negatives, Steps, Answer) :-
    stated(Language, Floor, Positives, Negatives, Setting, Known, Covered, Excluded),
    budget(Steps, Budget),
    Search = ( within_steps(Budget, 0, nearest(Setting, Known, Covered, Excluded, Clause, Wrong)),
               steps_left(Budget, Left),
               Spent is Steps - Left,
               Answer = [Clause, Wrong, Spent]
             ),
    % A cut-off inside the background knowledge comes back as the refusal of a loop.
    or_uncounted(catch(Search, error(versionspace(_), _), throw(out_of_steps)), Answer).

nearest(Setting, Known, Positives, Negatives, Clause, Wrong) :-
    ( Known == [] -> floor_covering(Setting, [], Positives, Floor) ; Floor = Known ),
    coverages(Setting, examples(Negatives), Floor, Masks),
    pairs_keys_values(Pairs, Masks, Floor),
    findall(Count-Body, ( member(Mask-Body, Pairs), Count is popcount(Mask) ), Counted),
    keysort(Counted, [Wrong-Nearest|_]),
    body_constraint(Setting, Nearest, Clause).

%!  simplified_text(+Language, +Clause, +Negatives, -Text) is det.
%
%   Text spells a shortest of the most general clauses above Clause that cover no more of Negatives.

simplified_text(Language, Clause, Negatives, Text) :-
    stated(Language, [Clause], [], Negatives, Setting, [Body], [], Examples),
    coverages(Setting, examples(Examples), [Body], [Mask]),
    mask_bits(Mask, Examples, Bits),
    with_bit(Bits, 0, Examples, Excluded),
    general_above(Setting, Excluded, [Body], General),
    append(General, [Body], [Shortest|_]),
    body_text(Setting, Shortest, Text).
