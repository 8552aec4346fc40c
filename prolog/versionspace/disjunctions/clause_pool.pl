:- module(vs_clause_pool,
          [ clause_pool/4,              % +Kind, +Negatives, +Positives, -Pool
            pooled_floor/4,             % +Pool, +Positives, -Floor, -Fitted
            pooled_rules/4,             % +Pool, +Positives, -Rules, -Needs
            related_clauses/2           % +Pool, -Masks
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The clauses that cover no negative, listed once for a space of programs

To list the clauses that cover one positive takes about as long as to list them all, and a space of
several rules would do so for each block. So it lists all clauses once, and keeps the few that cover
no negative:

    clauses(Setting, Entries)

An entry is `Rule-entry(Body, Covered)`, where Covered is the mask of its positives. They are in the
order of their rules. With thresholds the clauses are endless, and there is no pool.
*/

:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(pairs),
              [group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3, pairs_values/2]).
:- use_module('../clauses/coverage').
:- use_module('../clauses/lattice').
:- use_module('../clauses/notation').
:- use_module('../clauses/setting').
:- use_module('../masks').

%!  clause_pool(+Kind, +Negatives, +Positives, -Pool) is semidet.
%
%   Negatives and Positives pair each value with the mask of the examples that have it. Fails if
%   the clauses are too many.

clause_pool(kind(_, Setting), Negatives, Positives, clauses(Setting, Entries)) :-
    \+ setting_has_reals(Setting),
    maplist(numbered_examples(Setting), [Negatives, Positives], [Excluded, Covered]),
    catch(all_excluding(Setting, Excluded, Bodies), error(versionspace(_), unlisted), fail),
    coverages(Setting, examples(Covered), Bodies, Masks),
    maplist(entry(Setting), Bodies, Masks, Unsorted),
    keysort(Unsorted, Entries).

numbered_examples(Setting, Cells, Examples) :-
    findall(Number-Value, ( member(Value-Mask, Cells), mask_member(Number, Mask) ), Numbered),
    keysort(Numbered, InOrder),
    pairs_values(InOrder, Values),
    maplist(value_arguments(Setting), Values, Examples).

entry(Setting, Body, Covered, Rule-entry(Body, Covered)) :-
    body_rule(Setting, Body, Rule).

%!  pooled_floor(+Pool, +Positives, -Floor, -Fitted) is semidet.
%
%   Floor has the least clauses of Pool that cover the mask Positives, and all of these cover the
%   mask Fitted. Fails if there are none.

pooled_floor(clauses(Setting, Entries), Positives, Floor, Fitted) :-
    findall(Body-Covered,
            ( member(_-entry(Body, Covered), Entries), Positives /\ \Covered =:= 0 ),
            Covering),
    Covering \== [],
    pairs_keys_values(Covering, Bodies, Masks),
    mask_intersection(Masks, Fitted),
    least_general(Setting, Bodies, Least),
    maplist(body_constraint(Setting), Least, Constraints),
    sort(Constraints, Floor).

%!  pooled_rules(+Pool, +Positives, -Rules, -Needs) is det.
%
%   Rules are the clauses of Pool, and Needs are as in counting.pl, for the mask Positives.

pooled_rules(clauses(_, Entries), Positives, Rules, Needs) :-
    pairs_keys(Entries, Rules),
    needs(Positives, Entries, Needs).

needs(0, _, []) :- !.
needs(Left, Entries, [Need|Needs]) :-
    Positive is lsb(Left),
    findall(Number-Covered,
            ( nth0(Number, Entries, _-entry(_, Covered)), getbit(Covered, Positive) =:= 1 ),
            Covering),
    pairs_keys_values(Covering, Numbers, Masks),
    mask_of(Numbers, Need),
    mask_intersection(Masks, Met),
    Rest is Left /\ \Met,
    needs(Rest, Entries, Needs).

%!  related_clauses(+Pool, -Masks) is det.
%
%   Masks has, for each clause of Pool, those above or below it.

related_clauses(clauses(Setting, Entries), Masks) :-
    findall(Body, member(_-entry(Body, _), Entries), Bodies),
    coverages(Setting, clauses(Bodies), Bodies, Belows),
    findall(Link,
            ( nth0(Upper, Belows, Below),
              mask_member(Lower, Below),
              member(Link, [Upper-Lower, Lower-Upper])
            ),
            Links),
    sort(Links, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_values(Groups, Related),
    maplist(mask_of, Related, Masks).
