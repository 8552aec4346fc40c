:- module(vs_learning_steps,
          [ generalization/4,           % +Space, +Hypothesis, +Values, -Wider
            specialization/4            % +Space, +Hypothesis, +Values, -Narrower
          ]).

/** <module> Mitchell's two steps, for those who write a learner of their own

Python's `generalize` and `specialize` call the same predicates of hypotheses/.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/narrowing').
:- use_module(engines).
:- use_module(spaces).

%!  generalization(+Space, +Hypothesis, +Values, -Wider) is nondet.

generalization(Space, Hypothesis, Values, Wider) :-
    space_setting(Space, setting(_, Language, _, _)),
    generalizations(Language, Hypothesis, Values, All),
    member(Wider, All).

%!  specialization(+Space, +Hypothesis, +Values, -Narrower) is nondet.
%
%   Narrower is a most general one at or below Hypothesis that excludes Values, and is at or
%   above a member of S. Above `nothing`, an open domain has the values of the examples.

specialization(Space, Hypothesis, Values, Narrower) :-
    space_setting(Space, setting(_, Language, _, _)),
    space_engine(Space, Engine),
    findall(Candidate,
            ( answer(Engine, specific(Least)),
              hypothesis_more_general(Language, Hypothesis, Least),
              candidates(Least, Space, Hypothesis, Values, Candidates),
              member(Candidate, Candidates)
            ),
            Found),
    % Each is most general above some member of S, so none lies below another.
    sort(Found, Distinct),
    member(Narrower, Distinct).

candidates(Least, Space, Hypothesis, Values, Candidates) :-
    space_setting(Space, setting(_, Language, _, _)),
    (   Least == nothing
    ->  space_examples(Space, Examples),
        maplist(arg(3), Examples, Others),
        narrowings(Language, Hypothesis, Values, Others, Candidates)
    ;   specializations(Language, Hypothesis, Least, Values, Candidates)
    ).
