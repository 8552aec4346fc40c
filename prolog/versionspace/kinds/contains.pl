:- module(vs_contains, []).
:- set_prolog_flag(optimise, true).

/** <module> Substrings: the constraint `contains(Text)` covers the texts that hold Text

A text has quadratically many parts, so only counting climbs through them. All else
works from one number for each position of the floor and each value: the length of
the longest run that ends there and occurs in the value.
*/

:- use_module(library(apply), [foldl/4, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module('../errors').
:- use_module('../kind_support/patterns').
:- use_module('contains/automaton').
:- use_module('contains/sweep').
:- use_module('../protocol/climb').
:- use_module('../protocol/kind').
:- set_module(base(vs_derived)).

:- public
    prepare/2, most_specific/3, parent/3, more_general/3, covers/3, widen/4, specialize/5, axes/5.

prepare(contains, contains).

most_specific(_, Text, Constraint) :-
    ( Text == '' -> Constraint = ? ; Constraint = contains(Text) ).

parent(Kind, contains(Text), Parent) :-
    ( sub_atom(Text, 1, _, 0, Shorter) ; sub_atom(Text, 0, _, 1, Shorter) ),
    most_specific(Kind, Shorter, Parent).

more_general(_, contains(Part), contains(Text)) :-
    occurs_in(Text, Part).

covers(_, contains(Part), Value) :-
    occurs_in(Value, Part).

widen(Kind, [], [First|Values], Floor) :-
    !,
    most_specific(Kind, First, Constraint),
    kind_widen(Kind, [Constraint], Values, Floor).
widen(_, Floor0, Values, Floor) :-
    maplist(arg(1), Floor0, Texts0),
    foldl(shared_texts, Values, Texts0, Texts),
    (   Texts == []
    ->  Floor = [?]
    ;   findall(contains(Text), member(Text, Texts), Floor)
    ).

shared_texts(Value, Texts0, Texts) :-
    partition(occurs_in(Value), Texts0, Kept, Others),
    (   Others == []
    ->  Texts = Texts0
    ;   findall(Run,
                ( text_index(Value, Index),
                  member(Text, Others),
                  run(Index, Text, Run)
                ),
                Runs),
        append(Kept, Runs, Candidates),
        longest_texts(Candidates, Texts)
    ).

occurs_in(Value, Text) :-
    sub_atom(Value, _, _, _, Text),
    !.

% Run occurs in the indexed value, and cannot be extended at its place in Text.
run(Index, Text, Run) :-
    match_lengths(Index, Text, Lengths),
    append(Lengths, [0], Closed),
    breaks(Closed, 0, 0, Breaks),
    member(break(End, Length, _), Breaks),
    Length > 0,
    Start is End - Length,
    text_between(Text, Start, End, Run).

% Each of Breaks is `break(End, Was, Is)`: the run of length Was that ends at End does not go on
% with the next character, where the run has the length Is.
breaks([], _, _, []).
breaks([Is|Lengths], End, Was, Breaks) :-
    ( Is =< Was -> Breaks = [break(End, Was, Is)|Later] ; Breaks = Later ),
    Next is End + 1,
    breaks(Lengths, Next, Is, Later).

% Each answer spans an occurrence of General and a shortest gap: a part of
% Specific that the value lacks.
specialize(Kind, General, contains(Text), Value, contains(Narrower)) :-
    text_index(Value, Index),
    match_lengths(Index, Text, Lengths),
    breaks(Lengths, 0, 0, Breaks),
    findall(From-To, ( member(break(At, _, Is), Breaks), From is At - Is, To is At + 1 ), Gaps),
    findall(Span,
            ( span(General, Gaps, Text, Start-End),
              text_between(Text, Start, End, Span)
            ),
            Found),
    sort(Found, Spans),
    member(Narrower, Spans),
    \+ ( parent(Kind, contains(Narrower), Parent),
         kind_more_general(Kind, General, Parent),
         \+ kind_covers(Kind, Parent, Value)
       ).

span(?, Gaps, _, Gap) :-
    member(Gap, Gaps).
span(contains(Part), Gaps, Text, Start-End) :-
    sub_atom(Text, From, Length, _, Part),
    To is From + Length,
    nearby(Gaps, From, To, GapStart-GapEnd),
    Start is min(From, GapStart),
    End is max(To, GapEnd).

% The gaps from the last that ends by To, to the first that starts from From.
nearby([Gap|Gaps], From, To, Near) :-
    (   Gaps = [_-NextEnd|_],
        NextEnd =< To
    ->  nearby(Gaps, From, To, Near)
    ;   (   Near = Gap
        ;   Gap = Start-_,
            Start < From,
            nearby(Gaps, From, To, Near)
        )
    ).

axes(Kind, Floor, Values, Purpose, [Axis]) :-
    maplist(arg(1), Floor, Texts),
    (   Floor == []
    ->  known_values(Values, Seen),
        catch(few_parts(Seen, boundary), error(versionspace(_), unlisted), too_early),
        climbed_axis(Kind, [], Values, Purpose, Axis)
    ;   Purpose == boundary
    ->  swept_axis(Texts, Values, Axis)
    ;   few_parts(Texts, Purpose),
        climbed_axis(Kind, Floor, Values, Purpose, Axis)
    ).

% Refuses long texts before their parts are copied. Long parts take more memory, so the parts of
% a text count once more for each hundred of its characters.
few_parts(Texts, Purpose) :-
    foldl(add_parts, Texts, 0, Size),
    within_limit(Purpose, Size).

add_parts(Text, Size0, Size) :-
    atom_length(Text, Length),
    Size is Size0 + Length * (Length + 1) // 2 * (1 + Length // 100).

too_early :-
    refuse_as(unlisted,
              "Until a positive example has a text for it, a pattern may be any part of \c
               any negative's text, and these are too many to list. Add a positive.", []).
