:- module(vs_spaces,
          [ world_specific/2,           % +World, ?Hypothesis
            world_general/2,            % +World, ?Hypothesis
            world_hypothesis/2,         % +World, ?Hypothesis
            world_member/2,             % +World, -Hypothesis
            world_status/2,             % +World, ?Status
            world_verdict/3,            % +World, ?Instance, ?Verdict
            world_votes/4,              % +World, ?Instance, ?For, ?Against
            world_size/2,               % +World, ?Size
            world_general_size/2        % +World, ?Size
          ]).

/** <module> What can be asked of a space

The model of these worlds is a space, or `voting(Space, Ends)` if its examples have more
values of an endless kind than it keeps. Ends are as for poll/4, or `uncounted`. The
space may be one of long_space.pl.

A ground hypothesis is tested, where that can be done without a search, and any other
is matched as members are listed.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/product', [product_parent/3]).
:- use_module('../protocol/kind').
:- use_module('../space/general', [general/2]).
:- use_module('../space/specific', [specific/2]).
:- use_module('../space/status', [collapsed/1, status/2]).
:- use_module('../space/verdict', [verdict/3]).
:- use_module(instances).
:- use_module(templates).
:- autoload(long_space, [long_answer/1]).
:- autoload('../counting/census', [default_budget/1, general_size/3, space_size/3]).
:- autoload('../counting/members', [space_holds/2, space_member/2]).
:- autoload('../counting/votes', [poll/4, poll_total/2, poll_votes/4]).

world_space(world(_, Reading, Model), Reading, Space) :-
    model_parts(Model, Space, _).

model_parts(Model, Space, Ends) :-
    ( Model = voting(Space, Ends) -> true ; Space = Model, Ends = [] ).

:- meta_predicate asked(0).

% Goal has a space as its first argument.
asked(Module:Goal) :-
    ( arg(1, Goal, long(_, _)) -> long_answer(Goal) ; call(Module:Goal) ).

%!  world_specific(+World, ?Hypothesis) is nondet.

world_specific(World, Given) :-
    world_space(World, Reading, Space),
    hypothesis_template(Reading, Given, Template),
    found(specific, Space, Template).

%!  world_general(+World, ?Hypothesis) is nondet.

world_general(World, Given) :-
    world_space(World, Reading, Space),
    hypothesis_template(Reading, Given, Template),
    World = world(Language, _, _),
    language_fields(Language, Fields),
    (   template_hypothesis(Template, Hypothesis),
        has_plain_parents(Reading, Hypothesis)
    ->  is_member(Space, Hypothesis),
        \+ ( product_parent(Fields, Hypothesis, Parent), asked(space_holds(Space, Parent)) )
    ;   found(general, Space, Template)
    ).

% A space is convex, so a member that no parent follows into it is maximal.
has_plain_parents(Reading, Hypothesis) :-
    Hypothesis \== nothing,
    \+ ( member(Name=_, Hypothesis),
         reading_attribute(Reading, Name, _, Kind),
         kind_has(Kind, Trait),
         memberchk(Trait, [endless, counts_values, searched])
       ).

found(Boundary, Space, Template) :-
    Listed =.. [Boundary, Space, Member],
    (   template_hypothesis(Template, Hypothesis)
    ->  is_member(Space, Hypothesis),
        once(( asked(Listed), Member == Hypothesis ))
    ;   asked(Listed),
        template_matches(Template, Member)
    ).

% Only the path of a tree may repeat an attribute or ask for a missing value.
is_member(Space, Hypothesis) :-
    (   Hypothesis == nothing
    ->  true
    ;   \+ memberchk(_=missing([]), Hypothesis),
        \+ memberchk(_=or_missing(_), Hypothesis),
        sort(1, @<, Hypothesis, Distinct),
        msort(Hypothesis, Distinct)
    ),
    asked(space_holds(Space, Hypothesis)).

%!  world_hypothesis(+World, ?Hypothesis) is nondet.
%!  world_member(+World, -Hypothesis) is nondet.

world_hypothesis(World, Given) :-
    world_space(World, Reading, Space),
    hypothesis_template(Reading, Given, Template),
    (   template_hypothesis(Template, Hypothesis)
    ->  is_member(Space, Hypothesis)
    ;   asked(space_member(Space, Member)),
        template_matches(Template, Member)
    ).

world_member(World, Hypothesis) :-
    world_space(World, _, Space),
    asked(space_member(Space, Hypothesis)).

%!  world_status(+World, ?Status) is semidet.

world_status(World, Status) :-
    world_space(World, _, Space),
    once(asked(status(Space, Found))),
    Status = Found.

%!  world_verdict(+World, ?Instance, ?Verdict) is nondet.
%!  world_votes(+World, ?Instance, ?For, ?Against) is nondet.

world_verdict(World, Instance, Verdict) :-
    values_to_classify(World, Instance, Space, Values),
    once(asked(verdict(Space, Values, Found))),
    Verdict = Found.

world_votes(World, Instance, For, Against) :-
    values_to_classify(World, Instance, Space, Values),
    World = world(_, _, Model),
    model_parts(Model, Space, Ends),
    (   Ends \== uncounted,
        default_budget(Budget),
        poll(Space, Ends, Budget, Poll),
        poll_total(Poll, [Total, Left]),
        Total \== uncounted,
        poll_votes(Poll, [Values], Left, [[Found], _])
    ->  Found = [For, Against]
    ;   [For, Against] = [uncounted, uncounted]
    ).

values_to_classify(World, Instance, Space, Values) :-
    world_space(World, Reading, Space),
    (   \+ asked(collapsed(Space))
    ->  instance_values(Reading, Instance, Values)
    ;   refuse("The space has collapsed, so it has no hypothesis to answer with.", [])
    ).

%!  world_size(+World, ?Size) is semidet.
%!  world_general_size(+World, ?Size) is semidet.
%
%   Size is an integer, `infinite`, or `uncounted` past the default budget.

world_size(World, Size) :-
    world_space(World, _, Space),
    default_budget(Budget),
    once(asked(space_size(Space, Budget, Found))),
    Size = Found.

world_general_size(World, Size) :-
    world_space(World, _, Space),
    default_budget(Budget),
    once(asked(general_size(Space, Budget, Found))),
    Size = Found.
