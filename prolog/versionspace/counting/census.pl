:- module(vs_census,
          [ default_budget/1,           % -Steps
            space_size/3,               % +Space, +Budget, -Size
            metered_size/3,             % +Space, +Budget, -SizeAndLeft
            sampled_size/3,             % +Space, +Budget, -SizeOrSample
            general_size/3,             % +Space, +Budget, -Size
            can_widen_without_end/1     % +Space
          ]).

/** <module> How many hypotheses a space holds, and how many of them are in G

A size is an integer, `infinite`, or `uncounted` if Budget steps were not enough
(see counting/steps.pl). Counting is #P-hard, so no budget is enough for all spaces.
*/

:- use_module(library(apply), [convlist/3, foldl/4, maplist/3]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../hypotheses/bias').
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module('../space/hitting').
:- use_module('../space/layout', [useful_axis/2]).
:- use_module('../space/specific', [specific/2]).
:- use_module(factors).
:- use_module(offer).
:- use_module(plans).
:- use_module(steps).
:- autoload(draws, [size_trials/4]).
:- autoload(loosest, [loosest_menu/3, loosest_count/3]).

%!  default_budget(-Steps) is det.

default_budget(2 000 000).

%!  space_size(+Space, +Budget, -Size) is det.
%!  metered_size(+Space, +Budget, -Answer) is det.
%
%   Answer is `[Size, Left]`, with the steps that were not needed.

space_size(Space, Budget, Size) :-
    metered_size(Space, Budget, [Size, _]).

metered_size(Space, Budget, [Size, Left]) :-
    purse(Budget, Purse),
    or_uncounted(size(Space, Purse, exact_size, Size), Size),
    purse_left(Purse, Left).

%!  sampled_size(+Space, +Budget, -Size) is det.
%
%   As space_size/3, but a finite space that Budget cannot count takes half as
%   many steps again to give a sample, as size_trials/4 does.

sampled_size(Space, Budget, Size) :-
    purse(Budget, Purse),
    or_uncounted(size(Space, Purse, exact_or_sampled(Budget), Size), Size).

size(Space, Purse, Counter, Size) :-
    space_task(Space, Task),
    (   can_widen_without_end(Space, Task)
    ->  Size = infinite
    ;   task_offers(Task, census, Purse, Offers),
        (   offers_infinite(Task, Offers, Purse)
        ->  Size = infinite
        ;   call(Counter, Task, Offers, Purse, Size)
        )
    ).

exact_size(Task, Offers, Purse, Size) :-
    offers_count(Task, Offers, Purse, Count),
    ( Task = task(_, waiting, _, _) -> Size is Count + 1 ; Size = Count ).

exact_or_sampled(Budget, Task, Offers, Purse, Size) :-
    Steps is Budget // 2,
    catch(exact_size(Task, Offers, Purse, Size),
          out_of_steps,
          size_trials(Task, Offers, Steps, Size)).

%!  can_widen_without_end(+Space) is semidet.
%
%   Space is infinite, and stays so with any negatives that the first member of S
%   excludes. This needs no layout, which for real numbers is as long as the table.

can_widen_without_end(Space) :-
    space_task(Space, Task),
    can_widen_without_end(Space, Task).

can_widen_without_end(space(Language, waiting, _, Parts), _) :-
    language_bias(Language, Bias),
    member(part(Index, _, Kind, _, _), Parts),
    kind_has(Kind, endless),
    kind_has(Kind, numeric),
    bias_admits(Bias, 0, Index),
    !.
can_widen_without_end(Space, task(_, started, _, Parts)) :-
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

%!  general_size(+Space, +Budget, -Size) is det.
%
%   G has a member for each way to take one from the G of each group of axes, if
%   the groups share no negative and nothing else ties them.

general_size(Space, Budget, Size) :-
    purse(Budget, Purse),
    space_task(Space, Task),
    or_uncounted(general_count(Task, Purse, Size), Size).

general_count(task(_, waiting, goal(0, _, _), _), _, 1) :- !.
general_count(Task, Purse, Size) :-
    Task = task(Language, started, goal(All, 0, 0), Parts),
    !,
    maplist(boundary_axes(Task, Purse), Parts, Nested),
    append(Nested, Laid),
    convlist(reaching_axis, Laid, Live),
    language_bias(Language, Bias),
    metered(Purse, All, factored_count(Bias, Live, All, Size)).
general_count(Task, Purse, Size) :-
    loosest_menu(Task, Purse, Menu),
    loosest_count(Menu, Purse, Count),
    ( Task = task(_, waiting, _, _) -> Size is max(1, Count) ; Size = Count ).

boundary_axes(Task, Purse, Part-_, Axes) :-
    (   Task = task(_, _, goal(0, _, _), _)
    ->  Axes = []
    ;   Part = part(_, _, Kind, _, Column),
        kind_has(Kind, searched)
    ->  pairs_keys(Column, Needed),
        paid_axes(Task, excluding(Needed), Purse, Part, Axes)
    ;   paid_axes(Task, boundary, Purse, Part, Axes)
    ).

reaching_axis(Axis, Reach-axis(Index, Useful)) :-
    useful_axis(Axis, axis(Index, Useful)),
    maplist(arg(3), Useful, Masks),
    mask_union(Masks, Reach).

factored_count(Bias, Live, All, Size) :-
    maplist(arg(1), Live, Reaches),
    (   Bias == none,
        mask_union(Reaches, All)
    ->  independent_groups(Live, Groups)
    ;   Groups = [All-Live]
    ),
    foldl(times_group(Bias), Groups, 1, Size).

times_group(Bias, Negatives-Live, Size0, Size) :-
    pairs_values(Live, Axes),
    hitting_problem(Axes, Bias, Negatives, Problem),
    solution_count(hitting_mask(Problem, _), Count),
    Size is Size0 * Count.
