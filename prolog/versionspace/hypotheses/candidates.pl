:- module(vs_candidates,
          [ listings/3,                 % +Language, +Questions, -Listings
            conjunctions/3,             % +Language, +Questions, -Constraints
            refinements/7,              % +Language, +Index, +General, +Keep, +Drop, +Most, -Answer
            admitted/3                  % +Language, +Used, -Indices
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The constraints among which a search chooses

A candidate is one option of kind_axes/5 under an empty floor. Python scores all
of them at once, so values are named here by their positions, from 0, in the
list that it sent. As in columns.pl, a question starts with the index of an
attribute.
*/

:- use_module(library(apply), [include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, list_to_set/2, nth0/3, same_length/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../arrays').
:- use_module('../budgets', [effort_of/2]).
:- use_module('../masks').
:- use_module('../memo').
:- use_module('../kind_support/range_ends', [range_ends/3]).
:- use_module('../protocol/kind').
:- use_module(bias).
:- use_module(language).
:- autoload('../protocol/samples', [spread/3]).

:- meta_predicate with_positions(+, -, 0).

%!  listings(+Language, +Questions, -Listings) is det.
%
%   For each `[Index, Values]`, none of them missing, either `unlisted` or
%   `[Pieces, Lines, Order]`. Order lists positions of values. Lines has five
%   numbers for each piece: its axis, its first parent or -1, then 1 if it covers
%   just a stretch of Order or 0 if it covers all the other values, and where that
%   stretch starts and stops. See learners/search/layouts.py.

listings(Language, Questions, Listings) :-
    maplist(listing(Language), Questions, Listings).

listing(Language, [Index, Values], Listing) :-
    sort(Values, Known),
    settled_kind(Language, Index, Known, Kind),
    (   listed_axes(Kind, Known, Axes)
    ->  Listing = [Pieces, ints(Lines), ints(Order)],
        Out = out(0, 0, Pieces, Lines, Order),
        with_positions(Values, Positions, axes(Axes, 0, table(Kind, Known, Positions), Out))
    ;   Listing = unlisted
    ).

% While Goal runs, the trie Positions maps each value to its position.
with_positions(Values, Positions, Goal) :-
    with_memo(Positions,
              ( forall(nth0(Position, Values, Value), trie_insert(Positions, Value, Position)),
                Goal
              )).

settled_kind(Language, Index, Known, Kind) :-
    language_kind(Language, Index, Declared),
    kind_settled(Declared, Known, Kind).

listed_axes(Kind, Known, Axes) :-
    \+ kind_has(Kind, clause),
    length(Known, Count),
    Limit is 5000 + 20 * Count,
    catch(candidate_axes(Kind, Known, Limit, Axes),
          error(versionspace(Message), Reason),
          refused(Message, Reason)).

% A declared domain keeps all its options, so that a tree can have a branch for each value.
candidate_axes(Kind, Known, Limit, Axes) :-
    kind_axes(Kind, [], Known, census(Limit), All),
    ( kind_value(Kind, _) -> Axes = All ; maplist(distinct_options, All, Axes) ).

% An option that covers the same values as its only parent is left out, and its children hang from
% that parent. Moved maps each old position, from 0, to the new position and scope that stand for it.
distinct_options(Options, Distinct) :-
    same_length(Options, Slots),
    list_array([0-none|Slots], Moved),
    distinct_options(Options, Slots, Moved, 0, Distinct).

distinct_options([], [], _, _, []).
distinct_options([Option|Options], [Place-Scope|Slots], Moved, Count0, Distinct) :-
    Option = option(Piece, Weight, Parents, Scope),
    maplist(array_item(Moved), Parents, Above),
    (   Scope = only_covers(_),
        Above = [Place-Scope]
    ->  Count = Count0,
        Distinct = Later
    ;   Count is Count0 + 1,
        Place = Count,
        maplist(arg(1), Above, Repeated),
        sort(Repeated, Places),
        Distinct = [option(Piece, Weight, Places, Scope)|Later]
    ),
    distinct_options(Options, Slots, Moved, Count, Later).

refused(Message, Reason) :-
    Reason \== too_many_constraints,
    Reason \== unlisted,
    throw(error(versionspace(Message), Reason)).

% In `out(Id, At, Pieces, Lines, Order)`, the next piece has the number Id, and At items of the
% order come before Order.
axes([], _, _, out(_, _, [], [], [])).
axes([Options|Axes], Axis, Table, Out0) :-
    Out0 = out(First, Start, _, _, _),
    options(Options, axis(Axis, First), 0-Start, Table, Out0, Out),
    Next is Axis + 1,
    axes(Axes, Next, Table, Out).

% Chain is `Place-Start`: what the option at Place excludes ends the order so far,
% from Start on, so its child need only add to that stretch.
options([], _, _, _, Out, Out).
options([Option|Options], axis(Axis, First), Chain0, Table, Out0, Out) :-
    Option = option(Piece, _, [Parent|_], _),
    Out0 = out(Id, At, [Piece|Pieces], [Axis, Above, Sign, Start, Stop|Lines], Order0),
    stretch(Option, Chain0, At, Table, Sign, Start, Values),
    placed(Values, Table, At, Stop, Order0, Order),
    ( Parent =:= 0 -> Above = -1 ; Above is First + Parent - 1 ),
    Next is Id + 1,
    Place is Next - First,
    ( Sign =:= 0 -> Chain = Place-Start ; Chain = none ),
    options(Options, axis(Axis, First), Chain, Table, out(Next, Stop, Pieces, Lines, Order), Out).

stretch(option(_, _, _, only_covers(Values)), _, At, _, 1, At, Values) :- !.
stretch(option(_, _, [0], also_excludes(Values)), _, At, _, 0, At, Values) :- !.
stretch(option(_, _, [Place], also_excludes(Values)), Place-Start, _, _, 0, Start, Values) :- !.
stretch(option(Piece, _, _, _), _, At, table(Kind, Known, _), 1, At, Values) :-
    (   kind_meet(Kind, [Piece], Constraint)
    ->  include(kind_covers(Kind, Constraint), Known, Values)
    ;   Values = []
    ).

placed([], _, Stop, Stop, Order, Order).
placed([Value|Values], Table, At, Stop, Order0, Order) :-
    Table = table(_, _, Positions),
    (   trie_lookup(Positions, Value, Position)
    ->  Order0 = [Position|Order1],
        Next is At + 1
    ;   Order0 = Order1,
        Next = At
    ),
    placed(Values, Table, Next, Stop, Order1, Order).

%!  conjunctions(+Language, +Questions, -Constraints) is det.
%
%   For each `[Index, Values, Conjunctions]`, and each list of pieces in
%   Conjunctions, a list of the one constraint that asks all that they ask, or
%   `[]` if nothing could meet it. For an ordered kind, a piece may also be
%   `above(Cut, Inside)`, where Inside is a value beyond Cut, or `up_to(Cut)`.

conjunctions(Language, Questions, Constraints) :-
    maplist(attribute_constraints(Language), Questions, Constraints).

attribute_constraints(Language, [Index, Values, Conjunctions], Constraints) :-
    sort(Values, Known),
    settled_kind(Language, Index, Known, Kind),
    maplist(constraint(Kind), Conjunctions, Constraints).

constraint(Kind, Asked, Found) :-
    (   kind_has(Kind, ordered)
    ->  maplist(range_piece(Kind), Asked, Pieces)
    ;   Pieces = Asked
    ),
    (   kind_meet(Kind, Pieces, Constraint)
    ->  Found = [Constraint]
    ;   Found = []
    ).

range_piece(Kind, above(Cut, Inside), Piece) :-
    !,
    kind_most_specific(Kind, Inside, Specific),
    kind_specialize(Kind, ?, Specific, Cut, Piece).
range_piece(Kind, up_to(Cut), Piece) :-
    !,
    kind_most_specific(Kind, Cut, Specific),
    range_ends(Specific, _, High),
    range_ends(Piece, ?, High).
range_piece(_, Piece, Piece).

%!  refinements(+Language, +Index, +General, +Keep, +Drop, +Most, -Answer) is det.
%
%   Answer is `[Refined, Effort]`; see budgets.pl. Refined is as for
%   kind_refinements/5, but each is `[Narrower, Covered]`. Covered speaks of the values
%   of Keep and then the others of Drop. If Most is `all`, it lists their positions.
%   Otherwise only Most values of each side suggest refinements, which then cover many,
%   and it is an atom with the digit 1 or 0 for each value.

refinements(Language, Index, General, Keep, Drop, Most, [Refined, Effort]) :-
    language_kind(Language, Index, Kind),
    sort(Keep, KeepSet),
    sort(Drop, DropSet),
    append(Keep, Drop, Both),
    list_to_set(Both, Values),
    effort_of(refined(Most, Kind, General, KeepSet, DropSet, Values, Refined), Effort).

refined(all, Kind, General, Keep, Drop, Values, Refined) :-
    !,
    kind_refinements(Kind, General, Keep, Drop, Found),
    sort(Found, Pairs),
    with_positions(Values, Positions, maplist(numbered(table(Kind, _, Positions)), Pairs, Refined)).
refined(Most, Kind, General, Keep, Drop, Values, Refined) :-
    spread(Most, Keep, SomeKept),
    spread(Most, Drop, SomeDropped),
    kind_refinements(Kind, General, SomeKept, SomeDropped, Found),
    pairs_keys(Found, Suggested),
    sort(Suggested, Constraints),
    kind_coverage(Kind, Constraints, Values, Rows),
    maplist(with_digits, Constraints, Rows, Refined).

numbered(Table, Narrower-Covered, [Narrower, Positions]) :-
    placed(Covered, Table, 0, _, Positions, []).

with_digits(Narrower, Row, [Narrower, Digits]) :-
    atomic_list_concat(Row, Digits).

%!  admitted(+Language, +Used, -Indices) is det.
%
%   A hypothesis that constrains the attributes Used, in ascending order, may
%   constrain any one of Indices too.

admitted(Language, Used, Indices) :-
    language_bias(Language, Bias),
    language_fields(Language, Fields),
    mask_of(Used, Mask),
    findall(Index, ( nth0(Index, Fields, _), bias_admits(Bias, Mask, Index) ), Indices).
