:- module(vs_space_goals,
          [ s/1,                        % ?Hypothesis
            g/1,                        % ?Hypothesis
            hypothesis/1,               % ?Hypothesis
            more_general/2,             % ?General, ?Specific
            covers/2,                   % ?Hypothesis, ?Instance
            classify/2,                 % ?Instance, ?Verdict
            votes/3,                    % ?Instance, ?For, ?Against
            status/1,                   % ?Status
            size/1,                     % ?Size
            g_size/1,                   % ?Size
            attribute/1                 % ?Name
          ]).

/** <module> The predicates of a space under query, at a toplevel or in an export

Each asks the current world what its namesake in library(versionspace) asks a space.
*/

:- use_module(spaces).
:- use_module(world).

%!  s(?Hypothesis) is nondet.
%!  g(?Hypothesis) is nondet.
%!  hypothesis(?Hypothesis) is nondet.
%
%   Hypothesis is a member of S, of G, or of the whole space.

s(Hypothesis) :-
    current_world(World),
    world_specific(World, Hypothesis).

g(Hypothesis) :-
    current_world(World),
    world_general(World, Hypothesis).

hypothesis(Hypothesis) :-
    current_world(World),
    world_hypothesis(World, Hypothesis).

%!  more_general(?General, ?Specific) is nondet.
%!  covers(?Hypothesis, ?Instance) is nondet.
%
%   A ground hypothesis may be any of the language. One with unbound parts ranges
%   over hypothesis/1.

more_general(General, Specific) :-
    current_world(World),
    world_more_general(World, world_member(World), General, Specific).

covers(Hypothesis, Instance) :-
    current_world(World),
    world_covers(World, world_member(World), Hypothesis, Instance).

%!  classify(?Instance, ?Verdict) is nondet.
%!  votes(?Instance, ?For, ?Against) is nondet.
%
%   Verdict is `positive`, `negative` or `unknown`. For hypotheses cover Instance,
%   and Against do not.

classify(Instance, Verdict) :-
    current_world(World),
    world_verdict(World, Instance, Verdict).

votes(Instance, For, Against) :-
    current_world(World),
    world_votes(World, Instance, For, Against).

%!  status(?Status) is semidet.
%
%   Status is `open`, `converged` or `collapsed`.

status(Status) :-
    current_world(World),
    world_status(World, Status).

%!  size(?Size) is semidet.
%!  g_size(?Size) is semidet.
%
%   Size counts the space, or its G: an integer, `infinite` or `uncounted`.

size(Size) :-
    current_world(World),
    world_size(World, Size).

g_size(Size) :-
    current_world(World),
    world_general_size(World, Size).

%!  attribute(?Name) is nondet.

attribute(Name) :-
    current_world(World),
    world_attribute(World, Name).
