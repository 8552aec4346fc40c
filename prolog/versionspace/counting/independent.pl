:- module(vs_independent,
          [ independent_spaces/4        % +Space, +Grain, +Axes, -Groups
          ]).

/** <module> Splitting G into a product of smaller ones

Where groups of axes share no negative, and no bias or tolerance ties them, a member of G is one
member of each group's G. So 100 unrelated pairs of attributes take 100 small searches.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, map_list_to_pairs/3, pairs_keys/2,
                               pairs_values/2]).
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module(components).

%!  independent_spaces(+Space, +Grain, +Axes, -Groups) is det.
%
%   Groups has a `Space-Axes` for each group, whose space has only that group's negatives. Grain is
%   `by_attribute` if the axes of an attribute must stay together, and else `by_axis`.

independent_spaces(Space, Grain, Axes, Groups) :-
    Space = space(Language, _, goal(All, MayCover, MayMiss), Parts),
    (   language_bias(Language, none),
        MayCover + MayMiss =:= 0,
        ( memberchk(part(_, _, _, [], _)-_, Parts) -> Unit = by_attribute ; Unit = Grain ),
        units(Unit, Axes, Units),
        maplist(with_reach, Units, Live),
        pairs_keys(Live, Reaches),
        mask_union(Reaches, All)
    ->  components(Live, Components),
        maplist(group(Space), Components, Groups)
    ;   Groups = [Space-Axes]
    ).

% Above an empty floor the two ends of a range may cross, so there they always stay together.
units(by_axis, Axes, Units) :-
    maplist(singleton, Axes, Units).
units(by_attribute, Axes, Units) :-
    map_list_to_pairs(arg(1), Axes, Pairs),
    group_pairs_by_key(Pairs, ByAttribute),
    pairs_values(ByAttribute, Units).

singleton(Axis, [Axis]).

with_reach(Axes, Reach-Axes) :-
    maplist(axis_reach, Axes, Reaches),
    mask_union(Reaches, Reach).

axis_reach(axis(_, Options), Reach) :-
    maplist(arg(3), Options, Masks),
    mask_union(Masks, Reach).

group(space(Language, Stage, _, Parts), Negatives-Live, Space-Axes) :-
    Space = space(Language, Stage, goal(Negatives, 0, 0), Parts),
    pairs_values(Live, Nested),
    append(Nested, Unordered),
    sort(1, @=<, Unordered, Axes).
