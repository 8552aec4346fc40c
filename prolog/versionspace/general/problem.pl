:- module(vs_problem,
          [ hitting_problem/5,          % +Axes, +Goal, +Limits, -Problem, -Placed
            excluders/3,                % +Board, +Negative, -Options
            misses_few/2                % +Errors, +Board
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Axes of options, set out for the search of hitting.pl

Each option gets a bit. The axes that exclude most get the lowest bits, so that short hypotheses
tend to come first.

A problem is `problem(Board, Node, Allowed, Room, Required, Forced)`: a board, and the state in
which the search starts. The board never changes. It is `board(Vertices, Excluders, Outlook, Plain)`:

  - Vertices has `vertex(Covers, Owns, Misses, sets(Compatible, Kin, Chain))` for each bit. The
    option Covers some negatives and Misses some positives, and Owns is as in space/layout.pl.
    Compatible has the options that may be chosen with it, and Kin those of its attribute. Chain
    has those of its axis if each of them excludes all that the earlier ones do, and is else 0.
  - Excluders is `Tree-Known`. Known has the options that exclude each negative, once excluders/3
    has found them in Tree.
  - Outlook is `outlook(Reaches, Branching, MayMiss, Bound)`, for lookahead.pl. Reaches has a
    `chain(Options)` or `branches(Options)` for each axis. Branching is `first` where
    any open negative will do to branch on, else `scarcest`. MayMiss positives may be missed.
  - Plain has the options that accelerators/short_lists.pl can take.
*/

:- use_module(library(apply), [foldl/4, foldl/5, maplist/3, maplist/4, partition/4]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(library(pairs), [map_list_to_pairs/3, pairs_values/2]).
:- use_module('../accelerators/switch').
:- use_module('../arrays').
:- use_module('../hypotheses/bias').
:- use_module('../masks').

%!  hitting_problem(+Axes, +Goal, +Limits, -Problem, -Placed) is det.
%
%   Each axis is `axis(Attribute, Options, Need)`, with at least one
%   `option(Piece, Weight, Excluded, Owns, Misses)`. A solution must take one of them if Need is
%   `required`. Goal is `goal(Negatives, MayCover, MayMiss)`: a solution covers at most MayCover of
%   the mask Negatives, and misses at most MayMiss positives.
%
%   Limits is `limits(Bias, Cap, Constrained, Bound)`. Cap is the most attributes to constrain, or
%   `none`, and Constrained lists those that must be. Bound is `none`, or a goal that must hold at
%   each step: `call(Bound, Chosen, Open, MayCover, Allowed0, Allowed)`.
%
%   Placed has `placed(Rank, Attribute, Option)` for each bit. Rank is the place of its axis in Axes.

hitting_problem(Axes, Goal, Limits, problem(Board, Node, Allowed, Room, Required, Forced), Placed) :-
    Goal = goal(Negatives, MayCover, MayMiss),
    Limits = limits(Bias, Cap, Constrained, Bound),
    foldl(span, Axes, Unordered, 0, _),
    ordered_spans(Unordered, Goal, Limits, Free, Fixed),
    append(Free, Fixed, Spans),
    foldl(placed_span, Spans, Nested, 0, Count),
    append(Nested, Placed),
    findall(Set, required_set(Spans, Constrained, Set), Required),
    foldl(forced_option, Fixed, 0-Negatives, Forced-Open),
    ( MayCover + MayMiss =:= 0 -> Errors = none ; Errors = errors(MayCover, 0) ),
    Node = masks(Open, [], Errors, 0),
    ( Cap == none -> Room = none ; Room = room(Cap, 0) ),
    (   Cap \== 0,
        foldl(out_of_reach, Free, Open, Beyond),
        popcount(Beyond) =< MayCover
    ->  Allowed is ((1 << Count) - 1) xor Forced
    ;   Allowed = 0
    ),
    (   length(Spans, Count), Errors == none, Required == []
    ->  Branching = first
    ;   Branching = scarcest
    ),
    board(Free, Negatives, Bias, Room, outlook(_, Branching, MayMiss, Bound), Board).

% A span is an axis as span(Axis, Rank, Reach, Bits). Reach holds the negatives that any of its
% options excludes. placed_span/4 binds Bits.
span(Axis, span(Axis, Rank, Reach, _), Rank, Next) :-
    Next is Rank + 1,
    arg(2, Axis, Options),
    maplist(arg(3), Options, Masks),
    mask_union(Masks, Reach).

% An axis's only option is in every solution, and always critical, if it alone excludes some
% negative. A subset may have thousands of these, so they stay out of the search.
ordered_spans(Spans, goal(Negatives, MayCover, MayMiss), Limits, Free, Fixed) :-
    (   MayCover + MayMiss =:= 0,
        Limits = limits(none, none, _, none)
    ->  maplist(arg(3), Spans, Reaches),
        mask_shared(Reaches, Shared),
        Private is Negatives /\ \Shared
    ;   Private = 0
    ),
    partition(is_forced(Private), Spans, Fixed, Others),
    map_list_to_pairs(weakness, Others, Ranked),
    keysort(Ranked, Strongest),
    pairs_values(Strongest, Free).

is_forced(Private, span(axis(_, [option(_, _, _, [Own], _)], _), _, _, _)) :-
    Own /\ Private =\= 0.

weakness(span(_, _, Reach, _), Weakness) :-
    Weakness is -popcount(Reach).

placed_span(span(axis(Attribute, Options, _), Rank, _, Bits), Placed, First, Next) :-
    length(Options, Count),
    Next is First + Count,
    Bits is ((1 << Count) - 1) << First,
    maplist(placed(Rank, Attribute), Options, Placed).

placed(Rank, Attribute, Option, placed(Rank, Attribute, Option)).

required_set(Spans, Constrained, Set) :-
    (   member(span(axis(_, _, required), _, _, Set), Spans)
    ;   member(Attribute, Constrained),
        foldl(options_of(1 << Attribute), Spans, 0, Set)
    ).

options_of(Attributes, span(axis(Attribute, _, _), _, _, Bits), Options0, Options) :-
    Options is Options0 \/ (Bits * getbit(Attributes, Attribute)).

forced_option(span(_, _, Reach, Bit), Forced0-Open0, Forced-Open) :-
    Forced is Forced0 \/ Bit,
    Open is Open0 /\ \Reach.

out_of_reach(span(_, _, Reach, _), Negatives0, Negatives) :-
    Negatives is Negatives0 /\ \Reach.

board(Spans, Negatives, Bias, Room, Outlook, board(Vertices, Tree-Known, Outlook, Plain)) :-
    Outlook = outlook(Reaches, _, _, Bound),
    maplist(span_reach, Spans, Reaches),
    maplist(span_vertices(Bias, Room, Spans, Negatives), Spans, Reaches, Nested),
    append(Nested, List),
    list_array(List, Vertices),
    Width is msb(2 * Negatives + 1),
    compound_name_arity(Known, excluders, Width),
    length(List, Count),
    cover_tree(Vertices, 0, Count, Tree),
    (   Bound == none,
        pays(always, 0)
    ->  maplist(plain_bit(Negatives), List, Bits),
        bits_mask(Bits, Plain)
    ;   Plain = 0
    ).

span_reach(span(axis(_, Options, _), _, _, Bits), Reach) :-
    ( foldl(tighter, Options, 0-0, _) -> Reach = chain(Bits) ; Reach = branches(Bits) ).

tighter(option(_, _, Excluded, _, Misses), Excluded0-Misses0, Excluded-Misses) :-
    Excluded0 /\ Excluded =:= Excluded0,
    Misses0 /\ Misses =:= Misses0.

% The vertices of an axis share one sets/3 term. An engine would otherwise copy its long
% integers once for each of them.
span_vertices(Bias, Room, Spans, Negatives, Span, Reach, Vertices) :-
    Span = span(axis(Attribute, Options, _), _, _, Bits),
    (   Bias == none
    ->  Barred = Bits
    ;   bias_rivals(Bias, Attribute, Rivals),
        foldl(options_of(Rivals), Spans, Bits, Barred)
    ),
    ( Room == none -> Kin = 0 ; foldl(options_of(1 << Attribute), Spans, 0, Kin) ),
    Compatible is \Barred,
    ( Reach = chain(Chain) -> true ; Chain = 0 ),
    maplist(vertex(Negatives, sets(Compatible, Kin, Chain)), Options, Vertices).

vertex(Negatives, Sets, option(_, _, Excluded, Owns, Misses), vertex(Covers, Owns, Misses, Sets)) :-
    Covers is Negatives /\ \Excluded.

% An option is plain if it misses no positive, and to loosen it is to drop it.
plain_bit(Negatives, Vertex, Bit) :-
    (   Vertex = vertex(Covers, [Own], 0, _),
        (Covers \/ Own) /\ Negatives =:= Negatives
    ->  Bit = 1
    ;   Bit = 0
    ).

%!  excluders(+Board, +Negative, -Options) is det.
%
%   Options exclude the Negative, which is given by its bit. Few of very many negatives
%   are ever asked about, so their options are found on demand and kept.

excluders(board(_, Tree-Excluders, _, _), Negative, Options) :-
    Place is Negative + 1,
    arg(Place, Excluders, Known),
    (   var(Known)
    ->  excluding(Tree, Negative, Options),
        nb_setarg(Place, Excluders, Options)
    ;   Options = Known
    ).

% A node is run(Count, Some, All, Halves), for Count options in a row. Some and All hold the
% negatives that some and all of them cover. Neighbours on a long axis treat most negatives alike,
% so few nodes have to be opened.
cover_tree(Vertices, First, Count, run(Count, Some, All, Halves)) :-
    (   Count > 1
    ->  Few is Count // 2, Rest is Count - Few, Middle is First + Few,
        cover_tree(Vertices, First, Few, Low),
        cover_tree(Vertices, Middle, Rest, High),
        Low = run(_, SomeLow, AllLow, _),
        High = run(_, SomeHigh, AllHigh, _),
        Some is SomeLow \/ SomeHigh,
        All is AllLow /\ AllHigh,
        Halves = Low-High
    ;   ( array_item(Vertices, First, vertex(Covers, _, _, _)) -> true ; Covers = 0 ),
        Some = Covers, All = Covers, Halves = none
    ).

excluding(run(Count, Some, All, Halves), Negative, Options) :-
    (   getbit(Some, Negative) =:= 0
    ->  Options is (1 << Count) - 1
    ;   getbit(All, Negative) =:= 1
    ->  Options = 0
    ;   Halves = Low-High,
        excluding(Low, Negative, LowOptions),
        excluding(High, Negative, HighOptions),
        arg(1, Low, Shift),
        Options is LowOptions \/ (HighOptions << Shift)
    ).

%!  misses_few(+Errors, +Board) is semidet.
%
%   No more positives are missed than may be.

misses_few(errors(_, Missed), board(_, _, outlook(_, _, MayMiss, _), _)) :-
    popcount(Missed) =< MayMiss.
