:- module(vs_simplest,
          [ simplest/3,                 % +Space, +Steps, -Hypothesis
            simplest/4                  % +Space, +Budget, -Hypothesis, -Conditions
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The hypothesis with the fewest conditions

Loosening a constraint never adds a condition, so the simplest hypothesis is in G. It is found by
the search for G, with a bound on the conditions that is raised until a member fits under it.

The price of an option is `each(Conditions)`, or `once(Conditions)` if its attribute pays only for
its first option, as a set does however many values it leaves out. An _item_ is
`item(Attribute, Bit, Excluded, Price)`: an option, with its bit in the search.
*/

:- use_module(library(apply), [foldl/4, include/3, maplist/3]).
:- use_module(library(lists), [append/2, member/2, sum_list/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../arrays').
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/size').
:- use_module('../protocol/kind').
:- use_module('../space/general').
:- use_module(independent).
:- use_module('../budgets').

%!  simplest(+Space, +Steps, -Hypothesis) is det.
%
%   Hypothesis is `uncounted` if Steps are not enough to find it.

simplest(Space, Steps, Hypothesis) :-
    budget(Steps, Budget),
    or_uncounted(simplest(Space, Budget, Hypothesis, _), Hypothesis).

%!  simplest(+Space, +Budget, -Hypothesis, -Conditions) is det.
%
%   Hypothesis is a member of G with the fewest Conditions. Space has started and has not
%   collapsed. Throws `out_of_steps` past Budget.

simplest(Space, Budget, Hypothesis, Conditions) :-
    Space = space(Language, _, goal(All, _, _), _),
    unlimited_budget(Unlimited),
    general_axes(Space, Unlimited, Unpriced),
    maplist(priced_axis(Language), Unpriced, Axes),
    independent_spaces(Space, by_attribute, Axes, Groups),
    charged(Budget, maplist(group_search, Groups, Searches)),
    within_steps(Budget, All, maplist(cheapest_found, Searches, Parts)),
    append(Parts, Found),
    language_fields(Language, Fields),
    findall((Name=Constraint)-Size,
            ( member(Name=Kind, Fields),
              memberchk(Name=Constraint, Found),
              constraint_size(Kind, Constraint, Size)
            ),
            Sized),
    pairs_keys_values(Sized, Hypothesis, Sizes),
    sum_list(Sizes, Conditions).

% The search has no use for an option's weight, so the price takes its place.
priced_axis(Language, axis(Attribute, Options), axis(Attribute, Priced)) :-
    language_kind(Language, Attribute, Kind),
    maplist(priced_option(Kind), Options, Priced).

priced_option(Kind, option(Piece, _, Mask, Owns, Lost), option(Piece, Price, Mask, Owns, Lost)) :-
    kind_shown(Kind, Piece, Form),
    form_size(Form, Size),
    ( ( Form = one_of(_) ; Form = none_of(_) ) -> Price = once(Size) ; Price = each(Size) ).

% Most is left unbound here, for cheapest_found/2 to try each value in turn.
group_search(Space-Axes, search(Index, Most)) :-
    axes_index(Space, Axes, [], vs_simplest:within_price(Items, Most), Index, Placed),
    indexed(Placed, ByBit),
    sort(2, @=<, ByBit, ByAxis),
    maplist(item, ByAxis, Items).

item(Bit-placed(_, Attribute, option(_, Price, Mask, _, _)), item(Attribute, Bit, Mask, Price)).

cheapest_found(search(Index, Most), Hypothesis) :-
    between(0, inf, Most),
    index_member(Index, Hypothesis),
    !.

:- public within_price/7.

%   within_price(+Items, +Most, +Chosen, +Open, +MayCover, +Allowed0, -Allowed) is semidet.
%
%   Allowed has the options that would keep the price within Most. Fails on two lower bounds for
%   the conditions still needed. A _unit_ is what one condition can exclude. The widest unit, taken
%   as often as is left, must be enough. And if no negative may stay covered, each that shares no
%   unit with those before it needs one of its own.

within_price(Items, Most, Chosen, Open0, MayCover, Allowed0, Allowed) :-
    foldl(spending(Chosen), Items, 0-0, Used-Spent),
    Left is Most - Spent,
    Left >= 0,
    include(is_affordable(Allowed0, Open0, Used, Left), Items, Affordable),
    foldl(add_bit, Affordable, 0, Allowed),
    units(Affordable, Used, Open0, Open, Units),
    foldl(widest(Open), Units, 0, Widest),
    popcount(Open) - MayCover =< Left * Widest,
    ( MayCover =:= 0 -> apart(Open, Units, Left) ; true ).

spending(Chosen, Item, Used0-Spent0, Used-Spent) :-
    Item = item(Attribute, Bit, _, _),
    (   getbit(Chosen, Bit) =:= 1
    ->  price(Used0, Item, Price),
        Used is Used0 \/ (1 << Attribute),
        Spent is Spent0 + Price
    ;   Used = Used0, Spent = Spent0
    ).

price(Used, item(Attribute, _, _, Tag), Price) :-
    (   Tag = once(_), getbit(Used, Attribute) =:= 1
    ->  Price = 0
    ;   arg(1, Tag, Price)
    ).

is_affordable(Allowed, Open, Used, Left, Item) :-
    Item = item(_, Bit, Excluded, _),
    getbit(Allowed, Bit) =:= 1,
    Excluded /\ Open =\= 0,
    price(Used, Item, Price),
    Price =< Left.

add_bit(item(_, Bit, _, _), Options0, Options) :-
    Options is Options0 \/ (1 << Bit).

% What costs nothing is taken off the Open negatives, and is no unit.
units([], _, Open, Open, []).
units([Item|Items0], Used, Open0, Open, Units) :-
    Item = item(Attribute, _, Mask0, Tag),
    (   Tag = once(_)
    ->  same_attribute(Items0, Attribute, Mask0, Mask, Items)
    ;   Mask = Mask0, Items = Items0
    ),
    (   price(Used, Item, 0)
    ->  Open1 is Open0 /\ \Mask,
        Units = Later
    ;   Open1 = Open0,
        Units = [Mask|Later]
    ),
    units(Items, Used, Open1, Open, Later).

same_attribute(Items0, Attribute, Mask0, Mask, Items) :-
    (   Items0 = [item(Attribute, _, Own, _)|Items1]
    ->  Mask1 is Mask0 \/ Own,
        same_attribute(Items1, Attribute, Mask1, Mask, Items)
    ;   Mask = Mask0, Items = Items0
    ).

widest(Open, Unit, Widest0, Widest) :-
    Widest is max(Widest0, popcount(Unit /\ Open)).

apart(Open0, Units, Left0) :-
    (   Open0 == 0
    ->  true
    ;   Left0 > 0,
        Left is Left0 - 1,
        Negative is lsb(Open0),
        foldl(without_shared(Negative), Units, Open0, Open),
        Open \== Open0,
        apart(Open, Units, Left)
    ).

without_shared(Negative, Unit, Open0, Open) :-
    ( getbit(Unit, Negative) =:= 1 -> Open is Open0 /\ \Unit ; Open = Open0 ).
