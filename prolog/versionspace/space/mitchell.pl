:- module(vs_mitchell,
          [ general_update/6,           % +Language, +Specific, +General0, +Sign, +Values, -Changes
            boundary_changes/6          % +Language, +Went, +Came, +Sign, +Values, -Changes
          ]).

/** <module> Mitchell's own update of G, which says why each member comes or goes

It keeps all of G, so it serves only traces, while G is small. Sign is
`positive` or `negative`, and a change is one of:

  - `went(H, Why)`: Why is `misses` (the positive), `covers` (the negative) or
    `displaced` (by a value seen for the first time).
  - `came(H, Origin)`: H replaces the list Origin, of one member or none.
  - `passed_over(H, Origin, Other)`: H specializes Origin, but Other is more
    general.
*/

:- use_module(library(apply), [exclude/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../hypotheses/language').

%!  general_update(+Language, +Specific, +General0, +Sign, +Values, -Changes) is det.
%
%   Changes turn all of G before an example into G after it. Specific is all of
%   S after it. There has been a positive before, and no missing value.

general_update(Language, _, General0, positive, Values, Changes) :-
    !,
    exclude(fits(Language, Values), General0, Gone),
    findall(went(Member, misses), member(Member, Gone), Changes).
general_update(Language, Specific, General0, negative, Values, Changes) :-
    partition(covers(Language, Values), General0, Covering, Kept),
    findall(went(Member, covers), member(Member, Covering), Went),
    findall(Narrower-Member,
            ( member(Member, Covering),
              specialization(Language, Specific, Member, Values, Narrower)
            ),
            Found),
    sort(1, @<, Found, Candidates),
    pairs_keys(Candidates, New),
    append(Kept, New, Rivals),
    maplist(candidate_change(Language, Rivals), Candidates, Judged),
    append(Went, Judged, Changes).

specialization(Language, Specific, General, Values, Narrower) :-
    member(Floor, Specific),
    hypothesis_more_general(Language, General, Floor),
    specializations(Language, General, Floor, Values, All),
    member(Narrower, All).

candidate_change(Language, Rivals, Candidate-Origin, Change) :-
    (   member(Rival, Rivals),
        Rival \== Candidate,
        hypothesis_more_general(Language, Rival, Candidate)
    ->  Change = passed_over(Candidate, Origin, Rival)
    ;   Change = came(Candidate, [Origin])
    ).

covers(Language, Values, Hypothesis) :-
    hypothesis_covers(Language, Hypothesis, Values).

fits(Language, Values, Hypothesis) :-
    hypothesis_fits(Language, Hypothesis, Values).

%!  boundary_changes(+Language, +Went, +Came, +Sign, +Values, -Changes) is det.
%
%   Changes explain why the members Went left a boundary at an example, and
%   which of them each of Came replaces.

boundary_changes(Language, Went, Came, Sign, Values, Changes) :-
    maplist(departure(Language, Sign, Values), Went, Departures),
    maplist(arrival(Language, Went), Came, Arrivals),
    append(Departures, Arrivals, Changes).

departure(Language, Sign, Values, Member, went(Member, Why)) :-
    (   Sign == positive,
        \+ hypothesis_fits(Language, Member, Values)
    ->  Why = misses
    ;   Sign == negative,
        hypothesis_covers(Language, Member, Values)
    ->  Why = covers
    ;   Why = displaced
    ).

arrival(Language, Went, Member, came(Member, Origin)) :-
    (   member(Old, Went),
        (   hypothesis_more_general(Language, Old, Member)
        ;   hypothesis_more_general(Language, Member, Old)
        )
    ->  Origin = [Old]
    ;   Origin = []
    ).
