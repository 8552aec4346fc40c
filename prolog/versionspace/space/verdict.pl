:- module(vs_verdict,
          [ verdict/3,                  % +Space, +Values, -Verdict
            verdicts/3,                 % +Space, +Instances, -Answers
            verdict_by/4,               % :Fits, :Excludes, +Values, -Answer
            fitting_member/3,           % +Space, +Values, -Hypothesis
            excluding_member/3          % +Space, +Values, -Hypothesis
          ]).

/** <module> Classifying without G

An instance is certainly positive if calling it negative would empty the space,
and certainly negative if calling it positive would. A missing value may stand
for any value, so a verdict is certain only where every completion agrees.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(space).
:- use_module(specific).

:- meta_predicate verdict_by(2, 2, +, -).

%!  verdict(+Space, +Values, -Verdict) is det.
%!  verdicts(+Space, +Instances, -Answers) is det.
%
%   Verdict is `positive`, `negative` or `unknown`. Space has not collapsed. An answer
%   is `[Verdict|Witnesses]`, where `unknown` has a fitting and an excluding member.

verdict(Space, Values, Verdict) :-
    verdicts(Space, [Values], [[Verdict|_]]).

verdicts(Space, Instances, Answers) :-
    maplist(verdict_by(fitting_member(Space), excluding_member(Space)), Instances, Answers).

%!  verdict_by(:Fits, :Excludes, +Values, -Answer) is det.
%
%   Answer is as for verdicts/3, in any space whose members Fits and Excludes find.

verdict_by(Fits, Excludes, Values, Answer) :-
    (   call(Fits, Values, Fitting)
    ->  (   call(Excludes, Values, Excluding)
        ->  Answer = [unknown, Fitting, Excluding]
        ;   Answer = [positive]
        )
    ;   Answer = [negative]
    ).

%!  fitting_member(+Space, +Values, -Hypothesis) is nondet.
%!  excluding_member(+Space, +Values, -Hypothesis) is nondet.
%
%   Hypothesis is a member of Space that covers some completion of Values, or one that fails to
%   cover some. It may rest on a value that no example shows.

fitting_member(Space, Values, Hypothesis) :-
    covering(Values, Space, Covering),
    some_member(Covering, Hypothesis).

excluding_member(Space, Values, Hypothesis) :-
    excluding(Values, Space, Excluding),
    some_member(Excluding, Hypothesis).
