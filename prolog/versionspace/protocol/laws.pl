:- module(vs_laws,
          [ law/1,                      % ?Law
            counterexample/4            % +Law, +Trial, -Format, -Terms
          ]).

/** <module> The laws on which learning rests, each stated by what would break it */

:- use_module(library(lists), [append/3, member/2]).
:- use_module(kind).

%!  law(?Law) is nondet.

law(Law) :-
    member(Law, [antisymmetry, transitivity, parents, coverage, generalization, specialization]).

%!  counterexample(+Law, +Trial, -Format, -Terms) is nondet.
%
%   Law is broken within `trial(Kind, Values, Constraints)`. Format says how,
%   with a `~w` for each of Terms.

counterexample(antisymmetry, Trial, "~w and ~w are each more general than the other.", [A, B]) :-
    strictly_above(Trial, A, B),
    above(Trial, B, A).
counterexample(transitivity, Trial,
               "~w is more general than ~w, and that than ~w, but the first is not more general \c
                than the last.", [A, B, C]) :-
    strictly_above(Trial, A, B),
    strictly_above(Trial, B, C),
    \+ above(Trial, A, C).
counterexample(parents, Trial, "~w is a parent of ~w, but is not more general.", [Parent, Child]) :-
    Trial = trial(Kind, _, Constraints),
    member(Child, Constraints),
    kind_parent(Kind, Child, Parent),
    \+ ( Parent \== Child, above(Trial, Parent, Child) ).
counterexample(parents, Trial, "~w is more general than ~w, but no parent leads there.", [A, B]) :-
    Trial = trial(Kind, _, _),
    strictly_above(Trial, A, B),
    \+ kind_dense(Kind, B),
    \+ ( kind_parent(Kind, B, Parent), above(Trial, A, Parent) ).
counterexample(coverage, trial(Kind, Values, _),
               "~w is most specific for ~w, but does not cover it.", [Specific, Value]) :-
    member(Value, Values),
    kind_most_specific(Kind, Value, Specific),
    \+ kind_covers(Kind, Specific, Value).
counterexample(coverage, Trial,
               "~w is more general than ~w, but only the second covers ~w.", [A, B, Value]) :-
    Trial = trial(Kind, Values, _),
    strictly_above(Trial, A, B),
    member(Value, Values),
    kind_covers(Kind, B, Value),
    \+ kind_covers(Kind, A, Value).
counterexample(coverage, Trial,
               "~w covers ~w, but stands above none of its most specific constraints.",
               [Constraint, Value]) :-
    Trial = trial(Kind, Values, Constraints),
    member(Constraint, Constraints),
    member(Value, Values),
    kind_covers(Kind, Constraint, Value),
    \+ ( kind_most_specific(Kind, Value, Specific), above(Trial, Constraint, Specific) ).
counterexample(generalization, Trial, Format, [Constraint, Value, Results, Witness]) :-
    Trial = trial(Kind, Values, Constraints),
    member(Constraint, Constraints),
    member(Value, Values),
    findall(Wider, kind_generalize(Kind, Constraint, Value, Wider), Results),
    Goal = widens(Trial, Constraint, Value),
    flaw(Goal, above(Trial), Constraints, Results, Witness, Flaw),
    flaw_text(Flaw, "cover", "minimal", Ending),
    string_concat("Generalizing ~w to cover ~w gives ~w, ", Ending, Format).
counterexample(specialization, Trial, Format, [General, Specific, Value, Results, Witness]) :-
    Trial = trial(Kind, Values, Constraints),
    strictly_above(Trial, General, Specific),
    member(Value, Values),
    kind_covers(Kind, General, Value),
    \+ kind_covers(Kind, Specific, Value),
    findall(Narrower, kind_specialize(Kind, General, Specific, Value, Narrower), Results),
    Goal = narrows(Trial, General, Specific, Value),
    flaw(Goal, below(Trial), Constraints, Results, Witness, Flaw),
    flaw_text(Flaw, "exclude", "maximal", Ending),
    string_concat("Specializing ~w towards ~w to exclude ~w gives ~w, ", Ending, Format).

% Results should be the constraints that serve and lie Beyond no other that does.
flaw(Serves, _, _, Results, Witness, useless) :-
    member(Witness, Results),
    \+ call(Serves, Witness).
flaw(Serves, Beyond, Constraints, Results, Witness, Flaw) :-
    append(Results, Constraints, Candidates),
    member(Witness, Candidates),
    call(Serves, Witness),
    (   member(Result, Results),
        Result \== Witness,
        call(Beyond, Result, Witness)
    ->  Flaw = too_far
    ;   \+ ( member(Result, Results), call(Beyond, Witness, Result) ),
        Flaw = incomplete
    ).

flaw_text(useless, Verb, _, Text) :-
    format(string(Text), "but ~~w is out of bounds or does not ~w it.", [Verb]).
flaw_text(too_far, _, Adjective, Text) :-
    format(string(Text), "which is not ~w: ~~w would do.", [Adjective]).
flaw_text(incomplete, _, _, "and overlooks ~w.").

widens(Trial, Constraint, Value, Wider) :-
    Trial = trial(Kind, _, _),
    kind_covers(Kind, Wider, Value),
    above(Trial, Wider, Constraint).

narrows(Trial, General, Specific, Value, Narrower) :-
    Trial = trial(Kind, _, _),
    above(Trial, Narrower, Specific),
    above(Trial, General, Narrower),
    \+ kind_covers(Kind, Narrower, Value).

strictly_above(Trial, General, Specific) :-
    Trial = trial(_, _, Constraints),
    ( var(General) -> member(General, Constraints) ; true ),
    member(Specific, Constraints),
    General \== Specific,
    above(Trial, General, Specific).

above(trial(Kind, _, _), General, Specific) :-
    kind_more_general(Kind, General, Specific).

below(Trial, Specific, General) :-
    above(Trial, General, Specific).
