:- module(vs_fitting,
          [ fitting_body/4,             % +Setting, +Positives, +Negatives, -Body
            shortest_general/4,         % +Language, +Positives, +Negatives, -Answer
            most_literals/2,            % +Language, -Limit
            trial/7,                    % +Language, +Series, +Limit, +Pos, +Neg, +Steps, -Answer
            forget_series/1,            % +Series
            within_steps/3              % :Goal, +Steps, -Outcome
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Whether some clause fits, without listing them all

A body covers what all its parts cover. So only single parts are listed, and some
that cover the positives must exclude all the negatives between them.
*/

:- use_module(library(apply), [maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, member/2, select/3]).
:- use_module(library(ordsets), [ord_subset/2, ord_subtract/3, ord_union/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(bodies).
:- use_module(coverage).
:- use_module(examples).
:- use_module(lattice).
:- use_module(notation).
:- use_module(setting).
:- use_module(skeletons).

:- meta_predicate within_steps(0, +, -).

:- dynamic
    listed/4,                           % Series, Limit, Positives, Skeletons
    latest/4.                           % Series, Limit, Positives, Parts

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
%   Body covers all Positives and no Negatives, which are argument lists.

fitting_body(Setting, Positives, Negatives, Body) :-
    linked_covering(Setting, Positives, Skeletons),
    tight_bodies(Setting, Skeletons, [], Positives, Parts),
    joined(Setting, Parts, Negatives, Body).

joined(Setting, Parts, Negatives, Body) :-
    coverages(Setting, examples(Negatives), Parts, Masks),
    maplist(offer(Setting), Parts, Masks, Repeated),
    sort(1, @<, Repeated, Offers),
    length(Negatives, Count),
    All is (1 << Count) - 1,
    setting_limit(Setting, literals, Room),
    setting_arity(Setting, Arity),
    chosen(All, Offers, Room, Arity, Setting, Chosen),
    maplist(opened(Setting), Chosen, Opened),
    maplist(arg(1), Opened, LiteralLists),
    maplist(arg(2), Opened, ThresholdLists),
    maplist(append, [LiteralLists, ThresholdLists], [Literals, Thresholds]),
    canonical(Setting, body(Literals, Thresholds), Spelled),
    reduced(Setting, Spelled, Body),
    !.

offer(Setting, Part, Mask, cost(Length, Locals, Mask)-Part) :-
    opened(Setting, Part, body(Literals, _)),
    length(Literals, Length),
    term_variables(Literals, Variables),
    length(Variables, Locals).

% Some part must exclude the first of the negatives that are Left.
chosen(0, _, _, _, _, []) :- !.
chosen(Left, Offers0, Room, Variables0, Setting, [Part|Parts]) :-
    of_use(Offers0, Left, Room, Offers),
    \+ is_hopeless(Offers, Left),
    First is lsb(Left),
    select(cost(Length, Locals, Mask)-Part, Offers, Others),
    getbit(Mask, First) =:= 0,
    Variables is Variables0 + Locals,
    \+ ( setting_limit(Setting, variables, Most), Variables > Most ),
    Fewer is Left /\ Mask,
    Less is Room - Length,
    chosen(Fewer, Others, Less, Variables, Setting, Parts).

% The shortest offers come first.
of_use([Offer|Offers], Left, Room, Useful) :-
    Offer = cost(Length, _, Mask)-_,
    Length =< Room,
    !,
    ( Left /\ Mask =:= Left -> Useful = Rest ; Useful = [Offer|Rest] ),
    of_use(Offers, Left, Room, Rest).
of_use(_, _, _, []).

is_hopeless([], _).
is_hopeless([cost(_, _, Mask)-_|Offers], Left0) :-
    Left is Left0 /\ Mask,
    Left =\= 0,
    is_hopeless(Offers, Left).

%!  trial(+Language, +Series, +Limit, +Positives, +Negatives, +Steps, -Answer) is det.
%!  forget_series(+Series) is det.
%
%   Answer is `[Outcome, Spent]`: whether a clause of up to Limit literals fits
%   these values, as for within_steps/3, and the steps taken. The trials of a Series
%   share their listings, since one for some positives serves for any more.

trial(Language, Series, Limit, Positives, Negatives, Steps, [Outcome, Spent]) :-
    language_setting(Language, Stated),
    with_limit(Stated, literals, Limit, Setting),
    sort(Positives, Kept),
    maplist(value_arguments(Setting), Negatives, Excluded),
    statistics(inferences, Before),
    within_steps(( parts(Setting, Series, Limit, Kept, Parts),
                   joined(Setting, Parts, Excluded, _)
                 ),
                 Steps, Outcome),
    statistics(inferences, After),
    Spent is After - Before.

parts(_, Series, Limit, Positives, Parts) :-
    latest(Series, Limit, Positives, Parts),
    !.
parts(Setting, Series, Limit, Positives, Parts) :-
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
    retractall(latest(Series, Limit, _, _)),
    assertz(latest(Series, Limit, Positives, Parts)).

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
