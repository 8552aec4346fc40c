:- module(vs_working_set,
          [ relaxation/3,               % :Witnesses, +Working0, -Working
            listed/3                    % :Generator, +Working, -Hypothesis
          ]).

/** <module> Answering from a few of very many negatives, by constraint generation

A space has a mask over the negatives for each value, so it grows with the square of a list of
negatives whose values all differ. So answer from a few negatives, the _working set_. If the answer
covers another negative, add that one and ask again. working_set.py does the same with columns.

The state is `working(Space, Rest)`. Space has the working set, and so holds every hypothesis of the
whole. Rest is `rows(Names, Rows)`, the other negatives as in space/rows.pl.
*/

:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module('../arrays').
:- use_module('../space/rows').

:- meta_predicate
    relaxation(2, +, -),
    listed(2, +, -).

%!  relaxation(:Witnesses, +Working0, -Working) is det.
%
%   call(Witnesses, Space, Hypotheses) gives the members of a space that an answer rests on. Those
%   that it gives for the space of Working cover no other negative.

relaxation(Witnesses, Working0, Working) :-
    Working0 = working(Space, _),
    once(call(Witnesses, Space, Hypotheses)),
    (   member(Hypothesis, Hypotheses),
        grown(Hypothesis, Working0, Larger)
    ->  with_nearest(Larger, Working1),
        relaxation(Witnesses, Working1, Working)
    ;   Working = Working0
    ).

% Witnesses may fall one at a time, so the working set grows by half in any case.
with_nearest(working(Space0, rows(Names, Rows)), working(Space, rows(Names, Rest))) :-
    step(Space0, Most),
    batch(Most, Rows, Nearest, Rest),
    add_rows(Names, Nearest, Space0, Space).

step(space(_, _, goal(All, _, _), _), Most) :-
    Most is max(32, popcount(All) // 2).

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
    Refuted = refuted(none),
    (   until_refuted(Generator, Working, Given, Refuted, Hypothesis)
    ;   arg(1, Refuted, by(Member)),
        grown(Member, Working, Larger),
        not_given(Generator, Larger, Given, Hypothesis)
    ).

until_refuted(Generator, working(Space, Rest), Given, Refuted, Hypothesis) :-
    call(Generator, Space, Hypothesis),
    \+ trie_lookup(Given, Hypothesis, _),
    (   covered_rows(Space, Hypothesis, 1, Rest, [_|_], _)
    ->  nb_setarg(1, Refuted, by(Hypothesis)),
        !,
        fail
    ;   trie_insert(Given, Hypothesis)
    ).

% Fails if Hypothesis covers none of the other negatives.
grown(Hypothesis, working(Space0, Rest0), working(Space, rows(Names, Rest))) :-
    step(Space0, Most),
    covered_rows(Space0, Hypothesis, Most, Rest0, [First|Others], Rest),
    Rest0 = rows(Names, _),
    add_rows(Names, [First|Others], Space0, Space).

% Covered are the first Most rows that Hypothesis covers, and Left all the others.
covered_rows(Space, Hypothesis, Most, Rest, Covered, Left) :-
    (   Hypothesis == nothing
    ->  Covered = []
    ;   Rest = rows(Names, Rows),
        Space = space(_, _, _, Parts),
        findall(Place-Name, ( member(Name=_, Hypothesis), nth1(Place, Names, Name) ), Places),
        foldl(condition(Parts, Hypothesis), Places, Conditions, []),
        first_covered(Rows, Conditions, Most, Found, Left),
        Covered = Found
    ).

condition(Parts, Hypothesis, Place-Name, [(Place-Kind)-Constraint|Conditions], Conditions) :-
    memberchk(part(_, Name, Kind, _, _)-_, Parts),
    memberchk(Name=Constraint, Hypothesis).

first_covered(Rows, Conditions, Most, Covered, Left) :-
    (   ( Rows == [] ; Most =:= 0 )
    ->  Covered = [], Left = Rows
    ;   batch(2048, Rows, Batch, Later),
        foldl(meeting, Conditions, Batch, Meeting),
        batch(Most, Meeting, First, _),
        without_rows(Batch, First, Left, LaterLeft),
        append(First, LaterCovered, Covered),
        length(First, Count),
        Fewer is Most - Count,
        first_covered(Later, Conditions, Fewer, LaterCovered, LaterLeft)
    ).

meeting(Attribute-Constraint, Rows, Covered) :-
    split_rows(Attribute, Constraint, Rows, Covered, _).
