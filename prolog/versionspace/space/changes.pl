:- module(vs_changes,
          [ boundary_changes/6,         % +Language, +Went, +Came, +Sign, +Values, -Changes
            has_dense/2                 % +Language, +Conditions
          ]).

/** <module> What a trace asks about two listings of S or G, before and after an example */

:- use_module(library(apply), [convlist/3, include/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').

%!  boundary_changes(+Language, +Went, +Came, +Sign, +Values, -Changes) is det.
%
%   Changes is `[Refuted, Replacements]`. Refuted are those of Went that are wrong about the
%   example, whose Sign is `positive` or `negative`. Replacements has `[New, Old]` for each of Came
%   that generalizes or specializes one of Went. Any others have only moved into or out of the
%   part of a long boundary that is listed.

boundary_changes(Language, Went, Came, Sign, Values, [Refuted, Replacements]) :-
    include(is_wrong(Sign, Language, Values), Went, Refuted),
    convlist(replacement(Language, Refuted), Came, Replacements).

is_wrong(positive, Language, Values, Member) :-
    \+ hypothesis_fits(Language, Member, Values).
is_wrong(negative, Language, Values, Member) :-
    hypothesis_covers(Language, Member, Values).

replacement(Language, Went, New, [New, Old]) :-
    member(Old, Went),
    ( hypothesis_more_general(Language, Old, New) ; hypothesis_more_general(Language, New, Old) ),
    !.

%!  has_dense(+Language, +Conditions) is semidet.
%
%   The constraint of some `[Index, Constraint]` can move a little, as the end of a real range can.

has_dense(Language, Conditions) :-
    member([Index, Constraint], Conditions),
    language_kind(Language, Index, Kind),
    kind_has(Kind, ordered),
    kind_dense(Kind, Constraint),
    !.
