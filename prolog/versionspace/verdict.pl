:- module(vs_verdict,
          [ verdict/3,                  % +Space, +Values, -Verdict
            verdicts/3,                 % +Space, +Instances, -Verdicts
            excluding_member/3,         % +Space, +Values, -Hypothesis
            fitting_member/3            % +Space, +Values, -Hypothesis
          ]).

/** <module> Classifying without G

An instance is certainly positive if calling it negative would empty the space,
and certainly negative if calling it positive would. A missing value may stand
for any value, so a verdict is certain only where every completion agrees.
*/

:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module(kind).
:- use_module(space).
:- use_module(specific).

:- multifile excluding_member/3, fitting_member/3.  % tolerant.pl
:- public with_positive/4.

%!  verdict(+Space, +Values, -Verdict) is det.
%!  verdicts(+Space, +Instances, -Verdicts) is det.
%
%   Verdict is `positive`, `negative` or `unknown`. Space has not collapsed.

verdict(Space, Values, Verdict) :-
    (   \+ fitting_member(Space, Values, _)
    ->  Verdict = negative
    ;   \+ excluding_member(Space, Values, _)
    ->  Verdict = positive
    ;   Verdict = unknown
    ).

verdicts(Space, Instances, Verdicts) :-
    maplist(verdict(Space), Instances, Verdicts).

%!  excluding_member(+Space, +Values, -Hypothesis) is nondet.
%
%   Hypothesis is a member of S that does not cover some completion of Values.

excluding_member(space(_, waiting, _, _), _, nothing).
excluding_member(space(Language, started, All0, Parts0), Values, Hypothesis) :-
    All is All0 << 1 \/ 1,
    maplist(with_negative, Parts0, Values, Parts),
    specific(space(Language, started, All, Parts), Hypothesis).

with_negative(part(Index, Name, Kind, Choices0, _), Value, part(Index, Name, Kind, Choices, _)) :-
    maplist(choice_with_negative(Kind, Value), Choices0, Choices).

choice_with_negative(Kind, Value, Constraint-Mask0, Constraint-Mask) :-
    (   kind_covers(Kind, Constraint, Value)
    ->  Mask is Mask0 << 1
    ;   Mask is Mask0 << 1 \/ 1
    ).

%!  fitting_member(+Space, +Values, -Hypothesis) is nondet.
%
%   Hypothesis is minimal among the members that cover some completion of
%   Values. Before the first positive, a missing value of an open domain is
%   completed by a new one, whose constraint is `'$new'([])`.

fitting_member(space(Language, _, All, Parts0), Values, Hypothesis) :-
    maplist(with_positive(All), Parts0, Values, Parts),
    specific(space(Language, started, All, Parts), Hypothesis).

with_positive(All, part(Index, Name, Kind, Choices0, Column), Value, Part) :-
    Part = part(Index, Name, Kind, Choices, Column),
    (   Value \== ?,
        pairs_keys(Choices0, Floor0),
        kind_widen(Kind, Floor0, [Value], Floor),
        Floor \== []
    ->  (   Floor == Floor0
        ->  Choices = Choices0
        ;   floor_choices(Kind, Column, Floor, Choices)
        )
    ;   Choices0 \== []
    ->  Choices = Choices0
    ;   completions(Kind, Column, Floor)
    ->  floor_choices(Kind, Column, Floor, Choices)
    ;   Choices = ['$new'([])-All]
    ).

% One more than the negatives have values is sure to include one that covers none.
completions(Kind, Column, Constraints) :-
    length(Column, Count),
    Enough is Count + 1,
    once(kind_value(Kind, _)),
    once(findnsols(Enough, Lowest, kind_lowest(Kind, [], Lowest), Constraints)).
