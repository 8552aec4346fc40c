:- module(vs_fitting,
          [ fitting_body/4,             % +Setting, +Positives, +Negatives, -Body
            shortest_general/4,         % +Language, +Positives, +Negatives, -Answer
            most_literals/2,            % +Language, -Limit
            none_fits/8,                % +Language, +Series, +Limits, +Errors, +Pos, ...
            forget_series/1,            % +Series
            atom_verdicts/5,            % +Language, +Positives, +Negatives, +Atoms, -Verdicts
            within_steps/3              % :Goal, +Steps, -Outcome
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Whether some clause fits, without listing them all

A body covers what all its parts cover. So only single parts are listed, and some
that cover the positives must exclude all the negatives between them. That is a set
cover within the limits, found by depth-first search. Where the setting tolerates errors,
the parts together may miss a few positives, and a few negatives may be left.
*/

:- use_module(library(apply), [exclude/3, foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, append/3, member/2, numlist/3, select/3]).
:- use_module(library(ordsets), [ord_subset/2, ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../errors').
:- autoload('../space/verdict', [verdict_by/4]).
:- use_module(bodies).
:- use_module(coverage).
:- use_module(examples).
:- use_module(heads).
:- use_module(lattice).
:- use_module(notation).
:- use_module(setting).
:- use_module(skeletons).
:- use_module(typing).

:- meta_predicate within_steps(0, +, -).

:- dynamic
    listed/4,                           % Series, Limit, Positives, Skeletons
    latest/4.                           % Series, Limit, Positives, Offers

%!  within_steps(:Goal, +Steps, -Outcome) is det.
%
%   Outcome is `succeeded`, `failed`, or `unknown` if Goal takes more inferences or
%   lists too much. Not to be called inside findall/3, whose answers a cut-off can spoil.

within_steps(Goal, Steps, Outcome) :-
    Limit is max(1, Steps),
    % A cut-off inside the background knowledge comes back as the refusal of a loop.
    (   catch(call_with_inference_limit(Goal, Limit, Result), error(versionspace(_), _),
              Result = inference_limit_exceeded)
    ->  ( Result == inference_limit_exceeded -> Outcome = unknown ; Outcome = succeeded )
    ;   Outcome = failed
    ).

%!  fitting_body(+Setting, +Positives, +Negatives, -Body) is semidet.
%
%   Body fits Positives and Negatives, which are argument lists.

fitting_body(Setting, Positives, Negatives, Body) :-
    linked_covering(Setting, Positives, Skeletons),
    tight_bodies(Setting, Skeletons, [], Positives, Parts),
    offers(Setting, Parts, Positives, Offers),
    joined(Setting, Offers, Negatives, Body).

% An offer is `offer(Length, Locals, Missed)-Part`: what the part takes of the limits on
% literals and variables, and the mask of the positives that it misses.
offers(Setting, Parts, Positives, Offers) :-
    (   setting_tolerance(Setting, 0, _)
    ->  maplist(offer(Setting, 0), Parts, Offers)
    ;   coverages(Setting, examples(Positives), Parts, Masks),
        length(Positives, Count),
        maplist(missed(Count), Masks, Missed),
        maplist(offer(Setting), Missed, Parts, Offers)
    ).

missed(Count, Covered, Missed) :-
    Missed is ((1 << Count) - 1) xor Covered.

offer(Setting, Missed, Part, offer(Length, Locals, Missed)-Part) :-
    opened(Setting, Part, body(Literals, _)),
    body_length(Literals, Length),
    term_variables(Literals, Variables),
    length(Variables, Locals).

joined(Setting, Offers, Negatives, Body) :-
    pairs_keys_values(Offers, Costs, Parts),
    coverages(Setting, examples(Negatives), Parts, Masks),
    pairs_keys_values(Effects, Costs, Masks),
    pairs_keys_values(Repeated, Effects, Parts),
    sort(1, @<, Repeated, Choices),
    length(Negatives, Count),
    All is (1 << Count) - 1,
    setting_room(Setting, Length, Locals),
    setting_tolerance(Setting, MayMiss, MayCover),
    chosen(All, MayCover, Choices, room(Length, Locals, MayMiss, 0), Chosen),
    maplist(opened(Setting), Chosen, Opened),
    maplist(arg(1), Opened, LiteralLists),
    maplist(arg(2), Opened, ThresholdLists),
    maplist(append, [LiteralLists, ThresholdLists], [Literals, Thresholds]),
    canonical(Setting, body(Literals, Thresholds), Spelled),
    reduced(Setting, Spelled, Body),
    Body = body(Needed, _),
    typed(Setting, body(Needed, []), Typed),
    within_limits(Setting, Typed),
    !.

% A choice is `(Offer-Covered)-Part`. The first of the negatives that are Left is excluded
% by some part, or else takes up some of MayCover.
chosen(Left, MayCover, _, _, []) :-
    popcount(Left) =< MayCover,
    !.
chosen(Left, MayCover, Choices0, Room0, Parts) :-
    useful(Choices0, Left, Room0, Choices),
    foldl(still_covered, Choices, Left, Unavoidable),
    popcount(Unavoidable) =< MayCover,
    First is lsb(Left),
    (   select((Offer-Covered)-Part, Choices, Others),
        getbit(Covered, First) =:= 0,
        taken(Offer, Room0, Room),
        Fewer is Left /\ Covered,
        Parts = [Part|More],
        chosen(Fewer, MayCover, Others, Room, More)
    ;   succ(Less, MayCover),
        Rest is Left xor (1 << First),
        exclude(excludes(First), Choices, Others),
        chosen(Rest, Less, Others, Room0, Parts)
    ).

% The shortest choices come first.
useful([Choice|Choices], Left, Room, Useful) :-
    Choice = (offer(Length, _, _)-Covered)-_,
    Room = room(Most, _, _, _),
    Length =< Most,
    !,
    ( Left /\ Covered =:= Left -> Useful = Rest ; Useful = [Choice|Rest] ),
    useful(Choices, Left, Room, Rest).
useful(_, _, _, []).

% Room has the literals and variables that are left, and the positives missed so far.
taken(offer(Length, Locals, Lost), room(Literals0, Variables0, MayMiss, Missed0), Room) :-
    Literals is Literals0 - Length,
    Variables is Variables0 - Locals,
    Variables >= 0,
    Missed is Missed0 \/ Lost,
    popcount(Missed) =< MayMiss,
    Room = room(Literals, Variables, MayMiss, Missed).

still_covered((_-Covered)-_, Left0, Left) :-
    Left is Left0 /\ Covered.

excludes(Negative, (_-Covered)-_) :-
    getbit(Covered, Negative) =:= 0.

%!  atom_verdicts(+Language, +Positives, +Negatives, +Atoms, -Verdicts) is det.
%
%   Verdicts has the verdict on each of Atoms, in a space whose clauses are too many to list.

atom_verdicts(Language, Positives, Negatives, Atoms, Verdicts) :-
    most_literals(Language, Most),
    numlist(0, Most, Limits),
    Known = known(Language, Limits, Positives, Negatives),
    call_cleanup(( some_fits(Known, [], []),    % Its listings serve the other trials.
                   maplist(atom_verdict(Known), Atoms, Verdicts)
                 ),
                 forget_series(verdicts)).

atom_verdict(Known, Atom, Verdict) :-
    verdict_by(some_covers(Known), some_excludes(Known), Atom, [Verdict|_]).

some_covers(Known, Atom, _) :-
    some_fits(Known, [Atom], []).

some_excludes(Known, Atom, _) :-
    some_fits(Known, [], [Atom]).

some_fits(known(Language, Limits, Positives0, Negatives0), MorePositives, MoreNegatives) :-
    append(MorePositives, Positives0, Positives),
    append(MoreNegatives, Negatives0, Negatives),
    none_fits(Language, verdicts, Limits, [0, 0], Positives, Negatives, 1 000 000 000 000, Answer),
    Answer = [false, _].

%!  none_fits(+Language, +Series, +Limits, +Errors, +Pos, +Neg, +Steps, -Answer) is det.
%!  forget_series(+Series) is det.
%
%   Answer is `[Truth, Left]`: whether no clause fits these values within any of the Limits on its
%   literals, and the Steps that are left. Throws the error `unlisted` if they run out. Errors is
%   `[MayMiss, MayCover]`. The calls of a Series have the same Errors and share their listings,
%   since one for some positives serves for any more.

none_fits(Language, Series, Limits, Errors, Positives, Negatives, Steps, [Truth, Left]) :-
    Errors = [MayMiss, MayCover],
    (   ( length(Positives, Count), Count =< MayMiss ; length(Negatives, Count), Count =< MayCover )
    ->  Truth = false, Left = Steps
    ;   Errors == [0, 0],
        member(Atom, Positives),
        memberchk(Atom, Negatives)
    ->  Truth = true, Left = Steps
    ;   foldl(tried_limit(Language, Series, Errors, Positives, Negatives), Limits,
              true-Steps, Truth-Left)
    ).

tried_limit(Language, Series, Errors, Positives, Negatives, Limit, Truth0-Steps, Truth-Left) :-
    (   Truth0 == false
    ->  Truth = false, Left = Steps
    ;   trial(Language, Series, Limit, Errors, Positives, Negatives, Steps, [Outcome, Spent]),
        Left is Steps - Spent,
        (   Outcome == unknown
        ->  refuse_as(unlisted,
                      "Too many clauses would have to be tried. Lower the limit on literals.", [])
        ;   ( Outcome == succeeded -> Truth = false ; Truth = true )
        )
    ).

trial(Language, Series, Limit, Errors, Positives, Negatives, Steps, [Outcome, Spent]) :-
    language_setting(Language, Stated),
    with_limit(Stated, literals, Limit, Shorter),
    with_limit(Shorter, errors, Errors, Setting),
    msort(Positives, Kept),
    maplist(value_arguments(Setting), Negatives, Excluded),
    statistics(inferences, Before),
    within_steps(( series_offers(Setting, Series, Limit, Kept, Offers),
                   joined(Setting, Offers, Excluded, _)
                 ),
                 Steps, Outcome),
    statistics(inferences, After),
    Spent is After - Before.

series_offers(_, Series, Limit, Positives, Offers) :-
    latest(Series, Limit, Positives, Offers),
    !.
series_offers(Setting, Series, Limit, Positives, Offers) :-
    maplist(value_arguments(Setting), Positives, Examples),
    (   listed(Series, Limit, Fewer, Known),
        ord_subset(Fewer, Positives)
    ->  ord_subtract(Positives, Fewer, Added),
        maplist(value_arguments(Setting), Added, Further),
        still_covering(Setting, Further, Known, Skeletons)
    ;   linked_covering(Setting, Examples, Skeletons),
        asserta(listed(Series, Limit, Positives, Skeletons))
    ),
    tight_bodies(Setting, Skeletons, [], Examples, Parts),
    offers(Setting, Parts, Examples, Offers),
    retractall(latest(Series, Limit, _, _)),
    assertz(latest(Series, Limit, Positives, Offers)).

forget_series(Series) :-
    retractall(listed(Series, _, _, _)),
    retractall(latest(Series, _, _, _)).

%!  shortest_general(+Language, +Positives, +Negatives, -Answer) is det.
%
%   For a space too large to list. Answer is `[Status, Witnesses, General]`: clauses
%   that fit these values and prove the status, and the members of G above them.
%
%   @throws error(versionspace(Message), unlisted) if even this is out of reach.

shortest_general(Language, Positives, Negatives, [Status, Witnesses, General]) :-
    language_setting(Language, Setting),
    maplist(value_arguments(Setting), Positives, Covered),
    maplist(value_arguments(Setting), Negatives, Excluded),
    setting_limit(Setting, literals, Most),
    (   between(0, Most, Limit),
        with_limit(Setting, literals, Limit, Shorter),
        fitting_body(Shorter, Covered, Excluded, _)
    ->  several_fit(Setting, Limit, Covered, Excluded, Short, Bodies),
        ( Bodies = [_] -> Status = converged ; Status = open ),
        % A longer clause may be more general than a short one.
        catch(bodies_excluding(Setting, Short, body([], []), Excluded, Above),
              error(versionspace(_), unlisted),
              Above = []),
        maplist(maplist(body_constraint(Setting)), [Bodies, Above], [Witnesses, General])
    ;   [Status, Witnesses, General] = [collapsed, [], []]
    ).

% The limit rises until a second clause fits. Short is its G, and Fitting its S and G.
several_fit(Setting, Limit, Positives, Negatives, Short, Fitting) :-
    with_limit(Setting, literals, Limit, Shorter),
    floor_covering(Shorter, [], Positives, Floor),
    coverages(Shorter, examples(Negatives), Floor, Masks),
    pairs_keys_values(Pairs, Masks, Floor),
    findall(Body, member(0-Body, Pairs), Specific),
    bodies_excluding(Shorter, Floor, body([], []), Negatives, Found),
    sort(Found, General),
    ord_union(Specific, General, Both),
    (   ( Both = [_, _|_] ; setting_limit(Setting, literals, Limit) )
    ->  Short-Fitting = General-Both
    ;   Higher is Limit + 1,
        several_fit(Setting, Higher, Positives, Negatives, Short, Fitting)
    ).

%!  most_literals(+Language, -Limit) is det.

most_literals(Language, Limit) :-
    language_setting(Language, Setting),
    setting_limit(Setting, literals, Limit).
