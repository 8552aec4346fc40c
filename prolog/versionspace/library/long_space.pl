:- module(vs_long_space,
          [ long_space/3,               % +Rows, +Space, -Long
            long_answer/2               % +Question, +Long
          ]).

/** <module> A space with very many negatives, answered by constraint generation

A space has a mask over the negatives for each value, so it grows with the square of a list of
negatives whose values all differ. So answer from a few negatives, the _working set_. If the answer
covers another negative, add that one and ask again. accelerators/working_set.py does the same for
a table, whose other negatives never enter Prolog.

The term is `long(working(Space, Rows), known(Status, Size, GSize))`. Space has the working set, and
so holds every hypothesis of the whole. Rows are the other negatives, as in space/rows.pl.
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../arrays').
:- use_module('../counting/census', [can_widen_without_end/1]).
:- use_module('../counting/members', [space_holds/2, space_member/2]).
:- use_module('../general/filter', [freed/3]).
:- use_module('../space/general', [general/2]).
:- use_module('../space/rows').
:- use_module('../space/space', [covering/3, excluding/3]).
:- use_module('../space/specific', [some_member/2, specific/2]).
:- use_module('../space/status', [collapsed/1, status/2, status_witnesses/2]).

:- meta_predicate
    relaxation(2, +, -),
    listed(2, +, -).

%!  long_space(+Rows, +Space, -Long) is det.
%
%   Long is Space with the negatives Rows. Its working set gives the same status as they all do.

long_space(Rows, Space0, long(Working, known(Status, Size, GSize))) :-
    Space0 = space(_, _, goal(_, MayCover, _), _),
    Count is MayCover + 1,
    batch(Count, Rows, First, Rest),
    add_rows(First, Space0, Space1),
    relaxation(status_witness, working(Space1, Rest), Working),
    Working = working(Space, _),
    status(Space, Status),
    (   memberchk(Status-Size, [collapsed-0, converged-1])
    ->  GSize = Size
    ;   GSize = uncounted,
        ( can_widen_without_end(Space) -> Size = infinite ; Size = uncounted )
    ).

status_witness(Space, Witness) :-
    (   first_member(Space, Witness)
    ;   status_witnesses(Space, [_, Witnesses]),
        member(Witness, Witnesses)
    ).

first_member(Space, Member) :-
    once(some_member(Space, Member)).

%!  long_answer(+Question, +Long) is nondet.
%
%   Question is as in engines.pl. Of a filter, only the demands for a free attribute are used: a few
%   negatives may not yet show that an attribute needs to be constrained.

long_answer(specific(Hypothesis), long(Working, _)) :-
    listed(specific, Working, Hypothesis).
long_answer(general(Filter, Hypothesis), long(working(Space, Rows), _)) :-
    freed(Filter, Space, Freed),
    listed(general, working(Freed, Rows), Hypothesis).
long_answer(member(Filter, Hypothesis), long(working(Space, Rows), _)) :-
    freed(Filter, Space, Freed),
    listed(space_member, working(Freed, Rows), Hypothesis).
long_answer(holds(Hypothesis), long(Working, _)) :-
    relaxation(if_held(Hypothesis), Working, working(Space, _)),
    space_holds(Space, Hypothesis).
long_answer(collapsed, long(_, known(collapsed, _, _))).
long_answer(status(Status), long(_, known(Status, _, _))).
long_answer(size(Size), long(_, known(_, Size, _))).
long_answer(general_size(Size), long(_, known(_, _, Size))).
long_answer(verdict(Values, Verdict), long(working(Space, Rows), _)) :-
    (   covering(Values, Space, Covering),
        is_empty(working(Covering, Rows))
    ->  Verdict = negative
    ;   excluding(Values, Space, Excluding),
        is_empty(working(Excluding, Rows))
    ->  Verdict = positive
    ;   Verdict = unknown
    ).

if_held(Hypothesis, Space, Hypothesis) :-
    once(space_holds(Space, Hypothesis)).

is_empty(Working) :-
    relaxation(first_member, Working, working(Space, _)),
    collapsed(Space).

%   relaxation(:Witnesses, +Working0, -Working) is det.
%
%   call(Witnesses, Space, Hypothesis) gives each member of a space that an answer rests on. Those
%   that it gives for the space of Working cover no other negative.

relaxation(Witnesses, Working0, Working) :-
    Working0 = working(Space0, _),
    (   call(Witnesses, Space0, Hypothesis),
        grown(Hypothesis, Working0, working(Space1, Rows))
    ->  % Witnesses may fall one at a time, so the working set grows by half in any case.
        step(Space1, Most),
        batch(Most, Rows, Nearest, Rest),
        add_rows(Nearest, Space1, Space),
        relaxation(Witnesses, working(Space, Rest), Working)
    ;   Working = Working0
    ).

%   listed(:Generator, +Working, -Hypothesis) is nondet.
%
%   call(Generator, Space, Member) lists a space, its S or its G. Hypothesis is each member that it
%   would list for all the negatives.

listed(Generator, Working, Hypothesis) :-
    setup_call_cleanup(trie_new(Given),
                       not_given(Generator, Working, Given, Hypothesis),
                       trie_destroy(Given)).

% A member that covers some negative starts the listing again, so those given already are noted.
not_given(Generator, Working, Given, Hypothesis) :-
    Working = working(Space, _),
    call(Generator, Space, Member),
    \+ trie_lookup(Given, Member, _),
    (   grown(Member, Working, Larger)
    ->  !,
        not_given(Generator, Larger, Given, Hypothesis)
    ;   trie_insert(Given, Member),
        Hypothesis = Member
    ).

% The working set takes in the first few negatives that Hypothesis covers. Fails if there are none.
grown(Hypothesis, working(Space0, Rows), working(Space, Rest)) :-
    step(Space0, Most),
    once(findnsols(Most, Row, covered_row(Space0, Hypothesis, Rows, Row), Covered)),
    Covered \== [],
    without_rows(Rows, Covered, Rest),
    add_rows(Covered, Space0, Space).

step(space(_, _, goal(All, _, _), _), Most) :-
    Most is max(32, popcount(All) // 2).

covered_row(Space, Hypothesis, Rows, Row) :-
    Hypothesis \== nothing,
    batch(2048, Rows, Batch, Later),
    (   foldl(meeting(Space), Hypothesis, Batch, Covered),
        member(Row, Covered)
    ;   Later \== [],
        covered_row(Space, Hypothesis, Later, Row)
    ).

meeting(space(_, _, _, Parts), Name=Constraint, Rows, Covered) :-
    memberchk(part(Index, Name, Kind, _, _)-_, Parts),
    Place is Index + 1,
    rows_meeting(1, Place-Kind, Constraint, Rows, Covered).
