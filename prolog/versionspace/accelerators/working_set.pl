:- module(vs_working_set,
          [ relaxation/3,               % :Witnesses, +Working0, -Working
            listed/3                    % :Generator, +Working, -Hypothesis
          ]).

/** <module> Answering from a few of the library's very many negatives, by constraint generation

A space has a mask over the negatives for each value, so it grows with the square of a list of
negatives whose values all differ. So answer from a few negatives, the _working set_. If the answer
covers another negative, add that one and ask again. working_set.py does the same for a table,
whose other negatives never enter Prolog.

The state is `working(Space, Rows)`. Space has the working set, and so holds every hypothesis of the
whole. Rows are the other negatives, as in space/rows.pl.
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module('../arrays').
:- use_module('../space/rows').

:- meta_predicate
    relaxation(2, +, -),
    listed(2, +, -).

%!  relaxation(:Witnesses, +Working0, -Working) is det.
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

%!  listed(:Generator, +Working, -Hypothesis) is nondet.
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
