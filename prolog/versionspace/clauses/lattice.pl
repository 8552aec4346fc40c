:- module(vs_lattice,
          [ floor_covering/4,           % +Setting, +Floor0, +Examples, -Floor
            bodies_above/3,             % +Setting, +Floor, -Bodies
            bodies_excluding/5,         % +Setting, +Floor, +General, +Examples, -Bodies
            all_excluding/3,            % +Setting, +Examples, -Bodies
            least_general/3,            % +Setting, +Bodies, -Least
            laid_out/3                  % +Setting, +Bodies, -Nodes
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The clauses within the limits, ordered by theta-subsumption

Plotkin's least general generalization of some examples is one clause, whose size
is the product of theirs. Within a limit on size, its place is taken by the most
specific clauses that subsume it: the floor. They are found without building it,
since a clause subsumes it just when it covers each of the examples. Where its
reduction is within the limits, that is the floor's only member.

The same holds for one clause and one more example. Plotkin's generalization pairs each
literal with each fact of its relation. A clause of the language subsumes the result just
when it subsumes the first clause and covers the example.

Bodies here are reduced and canonical, and examples are argument lists.
*/

:- use_module(library(apply), [foldl/4, foldl/5, foldl/6, include/3, partition/4]).
:- use_module(library(lists), [member/2, nth0/3]).
:- use_module(library(ordsets), [ord_union/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3, pairs_values/2]).
:- use_module('../arrays').
:- use_module('../masks').
:- use_module(bodies).
:- use_module(coverage).
:- use_module(setting).
:- use_module(skeletons).
:- use_module(thresholds).

%!  floor_covering(+Setting, +Floor0, +Examples, -Floor) is det.
%
%   Floor holds the minimal bodies above Floor0 that cover Examples. These come
%   in batches that double, and only what the floor misses can change it.

floor_covering(Setting, [], Examples, Floor) :-
    !,
    batch(64, Examples, First, Later),
    skeletons_covering(Setting, First, Skeletons),
    floor_among(Setting, Skeletons, [], First, Floor0),
    floor_covering(Setting, Floor0, Later, Floor).
floor_covering(Setting, Floor0, Examples, Floor) :-
    in_batches(Examples, 64, Setting, Floor0, Floor).

in_batches([], _, _, Floor, Floor).
in_batches([First|Rest], Size, Setting, Floor0, Floor) :-
    batch(Size, [First|Rest], Batch, Later),
    coverages(Setting, examples(Batch), Floor0, Masks),
    mask_intersection(Masks, Shared),
    findall(Example, ( nth0(Index, Batch, Example), getbit(Shared, Index) =:= 0 ), Missed),
    widened(Missed, Setting, Floor0, Floor1),
    Doubled is 2 * Size,
    in_batches(Later, Doubled, Setting, Floor1, Floor).

widened([], _, Floor, Floor).
widened([First|Rest], Setting, Floor0, Floor) :-
    Missed = [First|Rest],
    skeletons_above(Setting, Floor0, Above),
    with_coverage(Setting, examples(Missed), Coverage,
                  include(covers_all(Setting, Coverage), Above, Skeletons)),
    floor_among(Setting, Skeletons, Floor0, Missed, Floor).

covers_all(Setting, Coverage, skeleton(body(Literals, _), _)) :-
    opened(Setting, body(Literals, []), Open),
    covered(Coverage, Open, Mask),
    coverage_all(Coverage, Mask).

floor_among(Setting, Skeletons, Floor0, Examples, Floor) :-
    partition(is_measured, Skeletons, Measured, Plain),
    cores(Plain, Cores),
    tightest(Setting, Measured, Floor0, Examples, Tight),
    ord_union(Cores, Tight, Candidates),
    least_general(Setting, Candidates, Floor),
    remember_skeletons(Setting, Floor, Skeletons).

cores(Skeletons, Cores) :-
    findall(Core, ( member(skeleton(_, Core), Skeletons), Core \== none ), Found),
    sort(Found, Cores).

%!  least_general(+Setting, +Bodies, -Least) is det.
%
%   Least are those of the distinct Bodies that subsume no other.

least_general(Setting, Bodies, Least) :-
    coverages(Setting, clauses(Bodies), Bodies, Masks),
    pairs_keys_values(Pairs, Masks, Bodies),
    findall(Body, ( member(Mask-Body, Pairs), popcount(Mask) =:= 1 ), Least).

%!  bodies_above(+Setting, +Floor, -Bodies) is det.
%
%   Bodies are those without thresholds at or above Floor, as an ordered set.

bodies_above(Setting, Floor, Bodies) :-
    skeletons_above(Setting, Floor, Skeletons),
    cores(Skeletons, Bodies).

%!  bodies_excluding(+Setting, +Floor, +General, +Examples, -Bodies) is det.
%
%   Bodies are the maximal ones from Floor up to General that cover no example.

bodies_excluding(Setting, Floor, General, Examples, Bodies) :-
    skeletons_above(Setting, Floor, Skeletons),
    cores(Skeletons, Cores),
    include(body_subsumes(Setting, General), Cores, Below),
    excluding(Examples, 64, Setting, Below, Plain),
    loosest(Setting, Skeletons, Floor, Examples, excluding(General), Loose),
    ord_union(Plain, Loose, Candidates),
    laid_out(Setting, Candidates, Nodes),
    findall(Body, member(Body-[], Nodes), Bodies).

%!  all_excluding(+Setting, +Examples, -Bodies) is det.
%
%   Bodies are all those without thresholds that cover no example.

all_excluding(Setting, Examples, Bodies) :-
    all_skeletons(Setting, Skeletons),
    cores(Skeletons, Cores),
    excluding(Examples, 64, Setting, Cores, Bodies).

% Most bodies cover one of the first few examples, and need not see the others.
excluding([], _, _, Bodies, Bodies).
excluding([First|Rest], Size, Setting, Bodies0, Bodies) :-
    batch(Size, [First|Rest], Batch, Later),
    coverages(Setting, examples(Batch), Bodies0, Masks),
    pairs_keys_values(Pairs, Masks, Bodies0),
    findall(Body, member(0-Body, Pairs), Left),
    Doubled is 2 * Size,
    excluding(Later, Doubled, Setting, Left, Bodies).

%!  laid_out(+Setting, +Bodies, -Nodes) is det.
%
%   Nodes has a `Body-Parents` for each of the ordered set Bodies, after all that
%   subsume it. Parents are the positions, from 1, of the nearest of these.

laid_out(Setting, Bodies, Nodes) :-
    coverages(Setting, clauses(Bodies), Bodies, Masks),
    foldl(entry, Bodies, Masks, Entries, 0, _),
    keysort(Entries, Sorted),
    pairs_values(Sorted, InOrder),
    foldl(numbered, InOrder, 1, _),
    pairs_values(Entries, ByIndex),
    list_array(ByIndex, Indexed),
    findall(Child-Place,
            ( member(entry(_, Below, Place), InOrder),
              child(Indexed, Below, Child)
            ),
            Links),
    keysort(Links, ByChild),
    group_pairs_by_key(ByChild, Parents),
    foldl(node, InOrder, Nodes, Parents, []).

entry(Body, Mask, Rank-entry(Body, Below, _Place), Index, Next) :-
    Rank is -popcount(Mask),
    Below is Mask xor (1 << Index),
    Next is Index + 1.

numbered(entry(_, _, Place), Place, Next) :-
    Next is Place + 1.

child(Indexed, Below, Place) :-
    masked(Below, Indexed, Descendants),
    foldl(farther, Descendants, 0, Farther),
    member(Index-entry(_, _, Place), Descendants),
    getbit(Farther, Index) =:= 0.

farther(_-entry(_, Below, _), Farther0, Farther) :-
    Farther is Farther0 \/ Below.

node(entry(Body, _, Place), Body-Above, Parents0, Parents) :-
    (   Parents0 = [Place-Above|Parents]
    ->  true
    ;   Above = [],
        Parents = Parents0
    ).
