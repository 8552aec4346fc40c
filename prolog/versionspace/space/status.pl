:- module(vs_status,
          [ collapsed/1,                % +Space
            status/2,                   % +Space, -Status
            status_witnesses/2,         % +Space, -StatusAndWitnesses
            is_endless/2,               % +Boundary, +Space
            is_endless_by_sets/1        % +Space
          ]).

/** <module> Whether a space is open, converged or collapsed, without listing G

A space is convex: whatever lies between two of its members is a member. So it has converged
exactly when S has one member, and no step up from that member stays in the space.
*/

:- use_module(library(apply), [convlist/3, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2, select/4]).
:- autoload(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_values/2]).
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/product').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module(general).
:- use_module(space).
:- use_module(specific).

%!  collapsed(+Space) is semidet.

collapsed(Space) :-
    \+ some_member(Space, _).

%!  status(+Space, -Status) is det.
%
%   Status is `collapsed` for no hypothesis, `converged` for one, else `open`.

status(Space, Status) :-
    status_witnesses(Space, [Status, _]).

%!  status_witnesses(+Space, -Answer) is det.
%
%   Answer is `[Status, Witnesses]`. The _witnesses_ are members that prove the status: a further
%   example that all of them fit leaves it as it is, unless the example brings back an attribute
%   that was left out, or takes `nothing` out of the space.

status_witnesses(Space, Answer) :-
    (   new_member(Space, _)
    ->  Answer = [open, []]
    ;   Space = space(_, waiting, _, _)
    ->  waiting_status(Space, Answer)
    ;   once(findnsols(2, Member, some_member(Space, Member), Lowest)),
        started_status(Lowest, Space, Answer)
    ).

% `nothing` is a member, and the question is whether anything else is. The search for G gives up
% only on kinds with far more constraints than the negatives could rule out.
waiting_status(Space, Answer) :-
    (   catch(general(Space, General), error(versionspace(_), unlisted), fail)
    ->  ( General == nothing -> Answer = [converged, []] ; Answer = [open, [General]] )
    ;   Answer = [open, []]
    ).

started_status([], _, [collapsed, []]).
started_status([First|Others], Space, Answer) :-
    (   Others \== []
    ->  Answer = [open, [First|Others]]
    ;   wider(First, Space, Wider)
    ->  Answer = [open, [First, Wider]]
    ;   Answer = [converged, [First]]
    ).

% Wider is a member one step above Hypothesis. It is Hypothesis itself if one of its constraints
% can widen without covering any further example, as a real range can.
wider(Hypothesis, space(Language, _, goal(All, MayCover, _), Parts), Wider) :-
    language_fields(Language, Fields),
    product_constraints(Fields, Hypothesis, Constraints),
    maplist(condition, Parts, Constraints, Conditions),
    (   member(part(_, _, Kind, _, _)-Constraint-_, Conditions),
        kind_dense(Kind, Constraint)
    ->  Wider = Hypothesis
    ;   pairs_values(Conditions, Masks),
        mask_union(Masks, Excluded),
        mask_shared(Masks, Shared),
        Left is MayCover - popcount(All /\ \Excluded),
        one_looser(Conditions, Shared, Left, Constraints, Looser),
        product_constraints(Fields, Wider, Looser)
    ).

condition(Part-_, Constraint, Part-Constraint-Excluded) :-
    Part = part(_, _, Kind, Choices, Column),
    (   memberchk(Constraint-Known, Choices)
    ->  Excluded = Known
    ;   excluded_by(Kind, Column, Constraint, Excluded)
    ).

% One constraint gives way to a parent. Of the negatives that no other constraint excludes, the
% parent lets in at most Left.
one_looser([Part-Constraint-Mask|_], Shared, Left, [_|Rest], [Parent|Rest]) :-
    Part = part(_, _, Kind, _, Column),
    Constraint \== ?,
    Own is Mask /\ \Shared,
    convlist(too_costly(Own, Left), Column, Needed),
    kind_parent_excluding(Kind, Constraint, Needed, Parent),
    excluded_by(Kind, Column, Parent, Excluded),
    popcount(Own /\ \Excluded) =< Left.
one_looser([_|Conditions], Shared, Left, [Constraint|Constraints], [Constraint|Looser]) :-
    one_looser(Conditions, Shared, Left, Constraints, Looser).

too_costly(Own, Left, Value-Negatives, Value) :-
    popcount(Negatives /\ Own) > Left.

%!  is_endless(+Boundary, +Space) is semidet.
%
%   Boundary, which is `specific` or `general`, has endlessly many members over values that no
%   example shows. A range, a set, a form or an address has none in G, which leaves out only what
%   the negatives show. is_endless_by_sets/1 has the exception.

is_endless(specific, Space) :-
    Space = space(_, started, _, _),
    once(new_member(Space, _)).
is_endless(general, Space) :-
    Space = space(_, _, goal(All, MayCover, _), Parts),
    popcount(All) > MayCover,
    new_member(Space, [Name=_]),
    memberchk(part(_, Name, Kind, _, _)-_, Parts),
    asks_for_values(Kind),
    !.

asks_for_values(Kind) :-
    (   kind_has(Kind, composed)
    ->  Kind = kind(Module, _),
        Module:kinds(Kind, Kinds),
        member(Part, Kinds),
        asks_for_values(Part)
    ;   kind_has(Kind, open),
        \+ ( member(Trait, [ordered, subset, grammar, ipv4]), kind_has(Kind, Trait) )
    ).

%!  is_endless_by_sets(+Space) is semidet.
%
%   A set can exclude a negative that lacks its value by leaving out any value at all. So G is
%   endless if, with one more value in an open domain, some member leaves that value out.

is_endless_by_sets(space(Language, Stage, Goal, Parts0)) :-
    select(part(Index, Name, Kind0, Choices, Column)-Doubted, Parts0,
           part(Index, Name, Kind, Choices, Column)-Doubted, Parts),
    kind_has(Kind0, counts_values),
    once(( member(Value-Negatives, Column), Negatives =\= 0, has_gap(Value) )),
    new_value(Kind0, New),
    kind_settled(Kind0, [New], Kind),
    Leaving = none_of(['$new'([])]),
    ( kind_has(Kind, composed) -> Demand = constrained(Index) ; Demand = matching(Index, Leaving) ),
    general(space(Language, Stage, Goal, Parts), [Demand], Member),
    sub_term(Leaving, Member),
    !.

new_value(Kind, Value) :-
    (   kind_has(Kind, composed)
    ->  Kind = kind(Module, _),
        Module:kinds(Kind, Kinds),
        maplist(new_value, Kinds, Value)
    ;   Value = '$new'([])
    ).
