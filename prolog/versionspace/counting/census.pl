:- module(vs_census,
          [ default_budget/1,           % -Steps
            space_size/3,               % +Space, +Steps, -Size
            size_within/3,              % +Space, +Steps, -SizeAndLeft
            general_size/3,             % +Space, +Steps, -Size
            has_unseen_members/1,       % +Space
            can_widen_without_end/1     % +Space
          ]).

/** <module> How many hypotheses a space holds, and how many of them are in G

A size is an integer, `infinite`, or `uncounted` if the Steps were not enough
(see budgets.pl). Counting is #P-hard, so no budget is enough for all spaces.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module('../space/general').
:- use_module('../space/specific', [new_member/2, specific/2]).
:- use_module(count).
:- use_module(independent).
:- use_module('../budgets').
:- use_module('../space/options').

%!  default_budget(-Steps) is det.

default_budget(2 000 000).

%!  space_size(+Space, +Steps, -Size) is det.
%!  size_within(+Space, +Steps, -Answer) is det.
%
%   Answer is `[Size, Left]`, with the steps that were not needed.

space_size(Space, Steps, Size) :-
    size_within(Space, Steps, [Size, _]).

size_within(Space, Steps, Answer) :-
    budgeted(Steps, size(Space), Answer).

size(Space, Budget, Size) :-
    (   can_widen_without_end(Space)
    ->  Size = infinite
    ;   space_domains(Space, census, Budget, Domains),
        (   domains_infinite(Space, Domains, Budget)
        ->  Size = infinite
        ;   domains_count(Space, Domains, Budget, Count),
            with_nothing(Space, Count, Size)
        )
    ).

%!  can_widen_without_end(+Space) is semidet.
%
%   Space is infinite, and stays so with any negatives that the first member of S
%   excludes. This needs no layout, which for real numbers is as long as the table.

can_widen_without_end(Space) :-
    Space = space(_, _, _, Parts),
    new_member(Space, [Name=_]),
    memberchk(part(_, Name, Kind, _, _)-_, Parts),
    kind_has(Kind, endless),
    \+ kind_has(Kind, fallible),
    !.
can_widen_without_end(Space) :-
    Space = space(_, started, _, Parts),
    findall(Name=Kind,
            ( member(part(_, Name, Kind, _, _)-_, Parts),
              kind_has(Kind, endless),
              \+ kind_has(Kind, fallible)
            ),
            [First|Rest]),
    once(specific(Space, Hypothesis)),
    member(Name=Kind, [First|Rest]),
    memberchk(Name=Constraint, Hypothesis),
    kind_dense(Kind, Constraint),
    !.

%!  has_unseen_members(+Space) is semidet.
%
%   Values that no example shows would add hypotheses to Space, which its size leaves out.

has_unseen_members(Space) :-
    (   new_member(Space, _)
    ;   Space = space(_, _, _, Parts),
        member(part(_, _, Kind, Choices, _)-_, Parts),
        Choices \= [(?)-_],
        kind_has(Kind, counts_values)
    ),
    !.

%!  general_size(+Space, +Steps, -Size) is det.
%
%   G has a member for each way to take one from the G of each component of axes, if
%   the components share no negative and nothing else ties them.

general_size(Space, Steps, Size) :-
    budgeted(Steps, general_count(Space), [Size, _]).

general_count(Space, Budget, Size) :-
    Space = space(_, Stage, goal(All, _, _), _),
    general_axes(Space, Budget, Axes),
    independent_spaces(Space, by_axis, Axes, Groups),
    maplist(group_index, Groups, Indices),
    within_steps(Budget, All, foldl(times_members, Indices, 1, Count)),
    ( Count =:= 0, Stage == waiting, \+ new_member(Space, _) -> Size = 1 ; Size = Count ).

group_index(Space-Axes, Index) :-
    axes_index(Space, Axes, [], none, Index, _).

times_members(Index, Size0, Size) :-
    index_count(Index, Count),
    Size is Size0 * Count.
