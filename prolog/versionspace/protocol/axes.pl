:- module(vs_axes,
          [ kind_axes/5,                % +Kind, +Floor, +Values, +Purpose, -Axes
            purpose_parts/3,            % +Asked, -Needed, -Purpose
            kind_meet/3,                % +Kind, +Pieces, -Constraint
            kind_void/4,                % +Kind, +Values, +Purpose, -Count
            kind_alike/6,               % +Kind, +Floor, +Values, +Piece, +Offset, -Tighter
            kind_lowest/3,              % +Kind, +Values, -Lowest
            kind_refinements/5          % +Kind, +General, +Keep, +Drop, -Refined
          ]).

/** <module> The part of the kind protocol that lays constraints out as choices

Listing G, counting, sampling and the learners work on these. kind.pl exports them too.
*/

:- use_module(library(lists), [selectchk/3]).

%!  kind_axes(+Kind, +Floor, +Values, +Purpose, -Axes) is det.
%
%   Axes lay out the constraints at or above Floor, or all constraints when
%   Floor is `[]`, by what they do to Values: an ordered set that may hold `?`.
%   A constraint is the kind_meet/3 of at most one option from each axis.
%
%   An axis is a list of `option(Piece, Weight, Parents, Scope)`, each after
%   its parents:
%
%     - Weight is the number of pieces, all alike on Values, for which Piece
%       stands as the loosest: an integer or `infinite`.
%     - Parents are the positions on the axis of the options one step looser;
%       0 is the absence of an option, and `known` is `known(true)`, which excludes
%       just the missing value and has an axis of its own.
%     - Scope is `also_excludes(Some)`, beyond what the parents exclude, or
%       `only_covers(Some)`. Every option excludes the missing value. For a `boundary`, it
%       may be `beyond(Implied, Own)`: Piece implies pieces of other axes, which exclude
%       Implied, and only Own would be let in again by loosening it.
%
%   Purpose is one of these. Past Limit options, a kind may throw
%   `error(versionspace(Message), too_many_constraints)`. If it cannot lay out even the
%   boundary, the context of the error is `unlisted`.
%
%     - `boundary`: weights, and options that cannot be in G, may be left out.
%     - `census(Limit)`: every constraint counts.
%     - `votes(Limit)`: the same, but the ends of an endless range count only at Values.
%     - `excluding(Needed, Purpose)`, above a firm floor and for a kind that `descends`: options
%       that cover any of the values Needed may be left out. `excluding(Needed)` is short
%       for `excluding(Needed, boundary)`.

kind_axes(Kind, Floor, Values, Purpose, Axes) :-
    (   Floor == [?]
    ->  Axes = []
    ;   Kind = kind(Module, _),
        Module:axes(Kind, Floor, Values, Purpose, Axes)
    ).

%!  purpose_parts(+Asked, -Needed, -Purpose) is det.
%
%   Asked is a purpose of kind_axes/5, and Purpose is that without its Needed values.

purpose_parts(excluding(Needed), Needed, boundary) :- !.
purpose_parts(excluding(Needed, Purpose), Needed, Purpose) :- !.
purpose_parts(Purpose, [], Purpose).

%!  kind_meet(+Kind, +Pieces, -Constraint) is semidet.
%
%   Constraint asks all that Pieces ask, one from each of some axes, in axis
%   order. Fails if nothing could meet it, which takes an empty floor.

kind_meet(Kind, Pieces, Constraint) :-
    (   Pieces = [known(_)]
    ->  Pieces = [Constraint]
    ;   ( selectchk(known(true), Pieces, Own) -> true ; Own = Pieces ),
        Kind = kind(Module, _),
        Module:meet(Kind, Own, Constraint)
    ).

%!  kind_void(+Kind, +Values, +Purpose, -Count) is det.
%
%   Count is the weight of the combinations of options that stand for no
%   constraint, under an empty floor. Purpose is `census` or `votes`.

kind_void(Kind, Values, Purpose, Count) :-
    Kind = kind(Module, _),
    Module:void(Kind, Values, Purpose, Count).

%!  kind_alike(+Kind, +Floor, +Values, +Piece, +Offset, -Tighter) is det.
%
%   Tighter is one of the pieces for which the option Piece stands in a census of Values.
%   Offset numbers them from 0, which is Piece, to just below its weight.

kind_alike(Kind, Floor, Values, Piece, Offset, Tighter) :-
    (   Offset =:= 0
    ->  Tighter = Piece
    ;   Kind = kind(Module, _),
        Module:alike(Kind, Floor, Values, Piece, Offset, Tighter)
    ).

%!  kind_lowest(+Kind, +Values, -Lowest) is multi.
%
%   Lowest is a minimal constraint over the declared domain, or else over what the
%   ordered set Values holds, none of which is missing. Under an empty floor, the
%   constraints are laid out from these up. Throws `error(versionspace(Message), unlisted)`
%   if they cannot be listed.

kind_lowest(Kind, Values, Lowest) :-
    Kind = kind(Module, _),
    Module:lowest(Kind, Values, Lowest).

%!  kind_refinements(+Kind, +General, +Keep, +Drop, -Refined) is det.
%
%   The learners take these steps where the axes would be too long. Refined lists
%   `Narrower-Covered`: a constraint strictly below General, which may be `?`, and the ordered
%   set of the values of Keep and Drop that it covers. Every constraint below General that covers
%   some of Keep and excludes some of Drop is at or below one of them. General covers both
%   ordered sets.

kind_refinements(Kind, General, Keep, Drop, Refined) :-
    Kind = kind(Module, _),
    Module:refinements(Kind, General, Keep, Drop, Refined).
