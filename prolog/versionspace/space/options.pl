:- module(vs_options,
          [ with_nothing/3,             % +Space, +Count, -Total
            space_domains/4,            % +Space, +Purpose, +Budget, -Domains
            part_domain/5,              % +Space, +Purpose, +Budget, +Part, -Domain
            merged_domain/2,            % +Domain, -Merged
            marked_axes/5,              % +Space, +Purpose, +Budget, +Part, -Axes
            unfitted/4,                 % +Kind, +Positives, +Constraint, -Missed
            picks_hypothesis/3          % +Space, +Picks, -Hypothesis
          ]).

/** <module> The options of an attribute, with the examples that each gets wrong

layout.pl gives each option the negatives that it excludes. This adds the positives in doubt that
it misses, and charges the work to a budget. S, G and the counts are all searched on these options.

The _domain_ of an attribute is `domain(Index, Axes, Apart)`. An axis lists its
`option(Piece, Weight, Mask, Missed)` as in layout.pl, where Missed is a mask of
positives. Apart is `none`, or lists options that are taken in place of all the axes: `known(true)`,
and a _void_ one with a negative weight, which cancels the combinations of options that no value
could meet, such as ends that cross.
*/

:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, maplist/3, partition/4]).
:- use_module(library(lists), [append/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_values/2]).
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module(layout).
:- use_module(space, [with_cells/3]).
:- use_module('../budgets').

% What it costs to lay out one value or option.
option_steps(40).
most_options(200 000).

%!  with_nothing(+Space, +Count, -Total) is det.
%
%   Total is a Count of conjunctions, and `nothing` while the space holds it.

with_nothing(space(_, Stage, _, _), Count, Total) :-
    ( Stage == waiting -> Total is Count + 1 ; Total = Count ).

%!  space_domains(+Space, +Purpose, +Budget, -Domains) is det.
%!  part_domain(+Space, +Purpose, +Budget, +Part, -Domain) is det.
%
%   Purpose is `boundary`, `census` or `votes`, as for kind_axes/5.

space_domains(Space, Purpose, Budget, Domains) :-
    Space = space(_, _, _, Parts),
    maplist(part_domain(Space, Purpose, Budget), Parts, Domains).

part_domain(Space, Purpose, Budget, Part-Positives, domain(Index, Axes, Apart)) :-
    arg(1, Part, Index),
    marked_axes(Space, Purpose, Budget, Part-Positives, Marked),
    maplist(maplist(without_owns), Marked, Axes),
    findall(Option, option_apart(Space, Purpose, Part-Positives, Option), Options),
    ( Options == [] -> Apart = none ; Apart = Options ).

option_apart(space(_, _, goal(All, _, _), _), Purpose, part(_, _, Kind, [], Column)-Positives,
             option('$void'([]), Weight, All, Missed)) :-
    pairs_keys(Column, Values),
    kind_void(Kind, Values, Purpose, Count),
    Count > 0,
    Weight is -Count,
    pairs_values(Positives, Masks),
    mask_union(Masks, Missed).
% `known(true)` votes only if some negative lacks the value. A census needs no such option, since
% wherever that constraint fits, endlessly many ranges do.
option_apart(_, votes, part(_, _, Kind, Choices, Column)-_, option(known(true), 1, Lacking, 0)) :-
    Choices \= [(?)-_],
    kind_has(Kind, endless),
    kind_has(Kind, ordered),
    memberchk((?)-Lacking, Column).

without_owns(option(Piece, Weight, Mask, _, Missed), option(Piece, Weight, Mask, Missed)).

%!  merged_domain(+Domain, -Merged) is det.
%
%   Merged has the same count, with one option for neighbours that treat all examples alike.

merged_domain(domain(Index, Axes, Void), domain(Index, Merged, Void)) :-
    maplist(merged_axis, Axes, Merged).

merged_axis([First|Options], Merged) :-
    merged_axis(Options, First, Merged).

merged_axis([], Option, [Option]).
merged_axis([Next|Options], Option, Merged) :-
    Option = option(Piece, Weight0, Mask, Missed),
    (   Next = option(_, More, Mask, Missed),
        integer(Weight0), integer(More)
    ->  Weight is Weight0 + More,
        merged_axis(Options, option(Piece, Weight, Mask, Missed), Merged)
    ;   Merged = [Option|Later],
        merged_axis(Options, Next, Later)
    ).

%!  marked_axes(+Space, +Purpose, +Budget, +Part, -Axes) is det.
%
%   Axes are those of layout.pl that have options, as lists of
%   `option(Piece, Weight, Mask, Owns, Missed)`. The positives in doubt are laid out as
%   further negatives, in the bits above the real ones, so Missed costs no test of its own.

marked_axes(Space, Purpose, Budget, Part0-Positives, Axes) :-
    Space = space(_, _, goal(All, _, _), _),
    Shift is popcount(All),
    partition(has_gap_in_key, Positives, Partial, Whole),
    maplist(shifted_cell(Shift), Whole, Cells),
    with_cells(Cells, Part0, Part),
    charged_axes(Space, Purpose, Budget, Part, Laid),
    arg(3, Part, Kind),
    maplist(arg(2), Laid, Every),
    exclude(==([]), Every, Listed),
    maplist(maplist(marked_option(Kind, Partial, All, Shift)), Listed, Axes).

has_gap_in_key(Value-_) :-
    has_gap(Value).

shifted_cell(Shift, Value-Mask, Value-Shifted) :-
    Shifted is Mask << Shift.

marked_option(Kind, Partial, All, Shift, Option, option(Piece, Weight, Mask, Owns, Missed)) :-
    Option = option(Piece, Weight, Both, BothOwns),
    (   Both =< All
    ->  Mask = Both, Owns = BothOwns
    ;   Mask is Both /\ All,
        maplist(masked(All), BothOwns, Owns)
    ),
    ( Piece = outer(_) -> Unfitted = 0 ; unfitted(Kind, Partial, Piece, Unfitted) ),
    Missed is Both >> Shift \/ Unfitted.

masked(Kept, Mask0, Mask) :-
    Mask is Mask0 /\ Kept.

% As part_axes/3, but charged to Budget by the value and by the option.
charged_axes(Space, Purpose, Budget, Part, Axes) :-
    Space = space(_, _, goal(All, _, _), _),
    Part = part(_, _, _, _, Column),
    step_price(All, Price),
    option_steps(Steps),
    length(Column, Values),
    charge(Budget, Values * Steps * Price),
    steps_left(Budget, Left),
    most_options(Most),
    Limit is min(Most, Left // (Steps * Price)),
    limited(Purpose, Limit, Limited),
    pruned(Space, Part, Limited, Pruned),
    part_axes(Pruned, Part, Axes),
    foldl(add_options, Axes, 0, Options),
    charge(Budget, Options * Steps * Price).

limited(boundary, _, boundary).
limited(excluding(Needed), _, excluding(Needed)).
limited(census, Limit, census(Limit)).
limited(votes, Limit, votes(Limit)).

pruned(Space, Part, Purpose, Pruned) :-
    (   ( Purpose = census(_) ; Purpose = votes(_) ),
        Part = part(_, _, Kind, _, _),
        kind_has(Kind, descends),
        \+ kind_has(Kind, clause)
    ->  shared_negatives(Space, Shared),
        needed_values(Shared, Part-[], Needed),
        Pruned = excluding(Needed, Purpose)
    ;   Pruned = Purpose
    ).

add_options(axis(_, Options), Count0, Count) :-
    length(Options, Length),
    Count is Count0 + Length.

%!  unfitted(+Kind, +Positives, +Constraint, -Missed) is det.
%
%   Missed holds the positives of which Constraint covers no completion.

unfitted(Kind, Positives, Constraint, Missed) :-
    foldl(add_unfitted(Kind, Constraint), Positives, 0, Missed).

add_unfitted(Kind, Constraint, Value-Mask, Missed0, Missed) :-
    (   kind_fits(Kind, Constraint, Value)
    ->  Missed = Missed0
    ;   Missed is Missed0 \/ Mask
    ).

%!  picks_hypothesis(+Space, +Picks, -Hypothesis) is det.
%
%   Picks are `Index-Constraint`, in any order.

picks_hypothesis(space(Language, _, _, _), Picks, Hypothesis) :-
    keysort(Picks, InOrder),
    convlist(condition(Language), InOrder, Hypothesis).

condition(Language, Index-Constraint, Name=Constraint) :-
    Constraint \== ?,
    language_name(Language, Index, Name).
