:- module(vs_long_space,
          [ long_space/3,               % +Rows, +Space, -Long
            long_answer/1               % +Goal
          ]).

/** <module> A space with too many negatives to make masks of them all

It is `long(Working, sizes(Size, GSize))`, and the predicates here answer for it as their namesakes
do for a whole space. Working is a state of accelerators/working_set.pl. Its space has the same
status as the whole, unless Size is 1.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../accelerators/working_set').
:- use_module('../arrays').
:- use_module('../counting/census', [can_widen_without_end/1]).
:- use_module('../counting/members', []).
:- use_module('../space/general', []).
:- use_module('../space/rows').
:- use_module('../space/space', [covering/3, excluding/3]).
:- use_module('../space/specific', [some_member/2]).
:- use_module('../space/status', [status_witnesses/2]).

:- public
    specific/2, general/2, status/2, space_size/3, general_size/3, space_holds/2, space_member/2,
    collapsed/1, verdict/3.

%!  long_space(+Rows, +Space, -Long) is det.
%
%   Long is Space with the negatives Rows, as in space/rows.pl.

long_space(Rows, Space0, long(Working, sizes(Size, GSize))) :-
    Space0 = space(_, _, goal(_, MayCover, _), _),
    Count is MayCover + 1,
    batch(Count, Rows, First, Rest),
    add_rows(First, Space0, Space1),
    relaxation(proof, working(Space1, Rest), Working),
    Working = working(Space, _),
    vs_status:status(Space, Status),
    (   memberchk(Status-Size, [collapsed-0, converged-1])
    ->  GSize = Size
    ;   GSize = uncounted,
        ( can_widen_without_end(Space) -> Size = infinite ; Size = uncounted )
    ).

proof(Space, Witness) :-
    (   first_member(Space, Witness)
    ;   status_witnesses(Space, [_, Witnesses]),
        member(Witness, Witnesses)
    ).

%!  long_answer(+Goal) is nondet.
%
%   Calls the predicate of this module that Goal names.

long_answer(Goal) :-
    call(Goal).

specific(long(Working, _), Hypothesis) :-
    listed(vs_specific:specific, Working, Hypothesis).

general(long(Working, _), Hypothesis) :-
    listed(vs_general:general, Working, Hypothesis).

status(long(working(Space, _), sizes(Size, _)), Status) :-
    ( Size == 1 -> Status = converged ; vs_status:status(Space, Status) ).

collapsed(long(_, sizes(0, _))).

space_size(long(_, sizes(Size, _)), _, Size).

general_size(long(_, sizes(_, Size)), _, Size).

space_holds(long(Working, _), Hypothesis) :-
    relaxation(if_held(Hypothesis), Working, working(Space, _)),
    vs_members:space_holds(Space, Hypothesis).

if_held(Hypothesis, Space, Hypothesis) :-
    once(vs_members:space_holds(Space, Hypothesis)).

space_member(long(Working, _), Hypothesis) :-
    listed(vs_members:space_member, Working, Hypothesis).

verdict(long(working(Space, Rest), _), Values, Verdict) :-
    (   covering(Values, Space, Covering),
        is_empty(working(Covering, Rest))
    ->  Verdict = negative
    ;   excluding(Values, Space, Excluding),
        is_empty(working(Excluding, Rest))
    ->  Verdict = positive
    ;   Verdict = unknown
    ).

is_empty(Working) :-
    relaxation(first_member, Working, working(Space, _)),
    vs_status:collapsed(Space).

first_member(Space, Member) :-
    once(some_member(Space, Member)).
