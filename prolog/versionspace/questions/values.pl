:- module(vs_question_values,
          [ proposed_values/4           % +Language, +Dispute, +Index, -Answer
          ]).

/** <module> The values that a question may need for one attribute, as its kind proposes them

A solver knows numbers and declared values, but not what a grammar derives or a user's kind
covers. Such an attribute takes its value from a short list, which is _complete_ if it holds a
solution of the dispute wherever there is one.
*/

:- use_module(library(apply), [convlist/3, foldl/4]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../arrays').
:- use_module('../hypotheses/language').
:- use_module('../memo').
:- use_module('../protocol/kind').
:- use_module('../protocol/samples').

most_proposals(2000).
longest_climb(40).

%!  proposed_values(+Language, +Dispute, +Index, -Answer) is det.
%
%   Answer is `[Values, Complete]`, the latter `true` or `false`.

proposed_values(Language, Dispute, Index, [Values, Complete]) :-
    language_kind(Language, Index, Kind),
    most_proposals(Most),
    findall(Answer, limit(Most, proposal(Kind, Dispute, Index, Answer)), Answers),
    findall(Value, member(value(Value), Answers), Found),
    list_to_set(Found, Values),
    (   ( memberchk(unknown, Answers) ; length(Answers, Most) )
    ->  Complete = false
    ;   Complete = true
    ).

proposal(Kind, Dispute, Index, Answer) :-
    Dispute = dispute(_, _, _, Near),
    (   kind_value(Kind, Value)
    *-> Answer = value(Value)
    ;   memberchk(Index-near(Floor, Needed), Near)
    ->  ( near_floor(Kind, Floor, Needed, Answer) ; below_excluder(Kind, Dispute, Index, Answer) )
    ;   Dispute = dispute(_, some([]), _, _)
    ->  kind_samples(Kind, Samples),    % G could not be listed.
        member(Value, Samples),
        Answer = value(Value)
    ;   between_boundaries(Kind, Dispute, Index, Answer)
    ).

%   near_floor(+Kind, +Floor, +Needed, -Answer)
%
%   A question's value is covered by some constraint that may be in the space, and perhaps not by
%   some member of the floor. A value of the lowest constraints that have such values does as well.
%   Values that the floor covers, and those from higher up, only give a better choice.

near_floor(Kind, Floor, _, value(Value)) :-
    member(Least, Floor),
    kind_proposal(Kind, Least, [], value(Value)).
near_floor(Kind, Floor, Needed, Answer) :-
    member(Avoided, Floor),
    most_proposals(Most),
    with_memo(Met, lowest_apart(Floor, climb(Kind, Needed, Avoided, Met), Most, Answers)),
    member(Answer, Answers).
near_floor(Kind, [Least|_], Needed, value(Value)) :-
    longest_climb(Steps),
    on_the_way_up(Kind, Needed, Least, Steps, Value).

lowest_apart([], _, _, []).
lowest_apart([Constraint|Agenda], Climb, Steps, Answers) :-
    Climb = climb(Kind, Needed, Avoided, Met),
    (   Steps =:= 0
    ->  Answers = [unknown]
    ;   \+ trie_insert(Met, Constraint)
    ->  lowest_apart(Agenda, Climb, Steps, Answers)
    ;   kind_proposal(Kind, Constraint, [Avoided], Found),
        (   Found \== none
        ->  Answers = [Found|Later], Next = Agenda
        ;   kind_dense(Kind, Constraint)
        ->  Answers = [unknown|Later], Next = Agenda
        ;   findall(Parent, kind_parent_excluding(Kind, Constraint, Needed, Parent), Parents),
            append(Parents, Agenda, Next),
            Answers = Later
        ),
        Fewer is Steps - 1,
        lowest_apart(Next, Climb, Fewer, Later)
    ).

% A kind without parents has nothing to climb, but the dispute has its loosest constraints.
below_excluder(Kind, dispute(Conditions, _, _, Near), Index, value(Value)) :-
    memberchk(Index-near([Least|_], _), Near),
    kind_dense(Kind, Least),
    ( member(Index-Constraint, Conditions) ; Constraint = ? ),
    kind_proposal(Kind, Constraint, [Least], value(Value)).

on_the_way_up(Kind, Needed, Constraint, Steps, Value) :-
    succ(Fewer, Steps),
    once(kind_parent_excluding(Kind, Constraint, Needed, Parent)),
    (   kind_proposal(Kind, Parent, [Constraint], value(Value))
    ;   on_the_way_up(Kind, Needed, Parent, Fewer, Value)
    ).

%   between_boundaries(+Kind, +Dispute, +Index, -Answer)
%
%   The value meets what some rule of G asks of this attribute, and fails what is asked of it by
%   any subset of the rules of one member of S.

between_boundaries(Kind, dispute(Conditions, Covered, Missed, _), Index, Answer) :-
    list_array(Conditions, Array),
    findall(Constraint,
            (   Covered = some(Rules)
            ->  member(Rule, Rules),
                ( asked(Array, Index, Rule, Found) -> Constraint = Found ; Constraint = ? )
            ;   Constraint = ?
            ),
            Repeated),
    sort(Repeated, Generals),
    distinct(Avoided,
             ( member(Hypothesis, Missed),
               convlist(asked(Array, Index), Hypothesis, Asked),
               sort(Asked, Set),
               foldl(with_or_without, Set, Avoided, [])
             )),
    member(General, Generals),
    kind_proposal(Kind, General, Avoided, Answer).

asked(Conditions, Index, Rule, Constraint) :-
    member(Number, Rule),
    array_item(Conditions, Number, Index-Constraint),
    !.

with_or_without(Item, [Item|Items], Items).
with_or_without(_, Items, Items).
