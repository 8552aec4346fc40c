:- module(vs_disputes,
          [ floor_dispute/2,            % +Space, -Dispute
            boundary_dispute/4,         % +Language, +Specific, +General, -Dispute
            dispute_parts/2             % +Dispute, -Parts
          ]).

/** <module> What makes an instance worth asking about, as a problem for a constraint solver

The hypotheses disagree on an instance when one of them covers it and another does not. A _dispute_
says so in terms of single conditions, which a solver can apply to an instance that is yet unknown:

    dispute(Conditions, Covered, Missed, Near)

  - Conditions lists `Index-Constraint`. The rest refers to them by their positions, from 0.
  - Covered is `some(Rules)`: the instance meets all the conditions of some rule. Or it is
    `excluding(All, Masks)`, with a mask of negatives for each condition: those that the instance
    meets exclude All between them.
  - Missed lists hypotheses, each a list of rules. The instance meets no rule of some hypothesis.
  - Near has `Index-near(Floor, Needed)` for the attributes of a floor dispute; see values.pl.

Every instance on which the hypotheses disagree is a solution. So where there is none, nothing is
left to ask.
*/

:- use_module(library(apply), [include/3, maplist/3]).
:- use_module(library(assoc), [get_assoc/3, list_to_assoc/2]).
:- use_module(library(lists), [append/2, append/3, member/2, nth0/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3]).
:- use_module('../hypotheses/disjunction', [hypothesis_rules/2]).
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module('../space/layout', [needed_values/3, shared_negatives/2]).

%!  floor_dispute(+Space, -Dispute) is det.
%
%   Dispute needs neither S nor G: the instance lies outside some floor, and for each negative it
%   meets one of the loosest constraints that exclude that negative. Where each floor has one
%   member and one way to widen, every solution is a question. Dispute is `none` for a space that
%   tolerates errors or has an empty floor.

floor_dispute(Space, Dispute) :-
    shared_negatives(Space, Shared),
    (   Shared =:= -1
    ->  Dispute = none
    ;   Space = space(_, _, goal(All, _, _), Parts),
        include(is_constrained, Parts, Constrained),
        findall(Condition-Mask, ( member(Part, Constrained), condition(Part, Condition, Mask) ),
                Found),
        keysort(Found, Sorted),
        group_pairs_by_key(Sorted, Groups),
        pairs_keys_values(Groups, Conditions, Lists),
        maplist(mask_union, Lists, Masks),
        maplist(near(Shared), Constrained, Near),
        findall(Index-Least, ( member(Index-near(Floor, _), Near), member(Least, Floor) ), Floors),
        numbering(Conditions, Numbers),
        maplist(number(Numbers), Floors, Rule),
        Dispute = dispute(Conditions, excluding(All, Masks), [[Rule]], Near)
    ).

is_constrained(part(_, _, _, Choices, _)-_) :-
    Choices \= [(?)-_].

condition(part(Index, _, Kind, Choices, Column)-_, Index-Constraint, Mask) :-
    member(Least-_, Choices),
    (   Constraint = Least,
        Mask = 0
    ;   member(Value-Mask, Column),
        Mask =\= 0,
        (   kind_has(Kind, counts_values), has_gap(Value)
        ->  % A set can exclude a missing value by leaving out one that no instance has.
            Constraint = known(true)
        ;   kind_specialize(Kind, ?, Least, Value, Constraint)
        )
    ).

near(Shared, Part, Index-near(Floor, Needed)) :-
    Part = part(Index, _, _, Choices, _)-_,
    pairs_keys(Choices, Floor),
    needed_values(Shared, Part, Needed).

%!  boundary_dispute(+Language, +Specific, +General, -Dispute) is det.
%
%   Dispute is that of some members of S and of G: one of General covers the instance, and one of
%   Specific does not. Every solution is a question, and all questions are solutions if the lists
%   are whole.

boundary_dispute(Language, Lower, Upper, dispute(Conditions, some(Rules), Missed, [])) :-
    language_fields(Language, Fields),
    findall(Name-Index, nth0(Index, Fields, Name=_), Pairs),
    list_to_assoc(Pairs, Indices),
    maplist(maplist(indexed_rules(Indices)), [Lower, Upper], [Specific, General]),
    append(Specific, General, Members),
    findall(Condition, ( member(Member, Members), member(Rule, Member), member(Condition, Rule) ),
            Found),
    sort(Found, Conditions),
    numbering(Conditions, Numbers),
    maplist(maplist(maplist(number(Numbers))), Specific, Missed),
    append(General, Repeated),
    sort(Repeated, Distinct),
    maplist(maplist(number(Numbers)), Distinct, Rules).

indexed_rules(Indices, Hypothesis, Rules) :-
    hypothesis_rules(Hypothesis, Named),
    maplist(maplist(indexed_condition(Indices)), Named, Rules).

indexed_condition(Indices, Name=Constraint, Index-Constraint) :-
    get_assoc(Name, Indices, Index).

%!  dispute_parts(+Dispute, -Parts) is det.
%
%   Parts are what a solver needs: `[Conditions, Covered, Missed]`.

dispute_parts(dispute(Conditions, Covered, Missed, _), [Conditions, Covered, Missed]).

numbering(Conditions, Numbers) :-
    findall(Condition-Number, nth0(Number, Conditions, Condition), Pairs),
    list_to_assoc(Pairs, Numbers).

number(Numbers, Condition, Number) :-
    get_assoc(Condition, Numbers, Number).
