:- module(vs_choices,
          [ part_choices/4,             % +Purpose, +Space, +Part, -Choices
            new_choice/3,               % +Space, +Part, -Constraint
            kept_floor/5                % +Kind, +Floor, +Doubted, +Missed, -Wider
          ]).
:- set_prolog_flag(optimise, true).

/** <module> What a member of S may choose for one attribute

Each choice is an `option(Piece, 1, Excluded, Missed)`, with a mask of the negatives that it
excludes and one of the positives that it misses. The choices of an attribute take one of three
forms:

  - `floor(Options)`: the members of the floor, where no positive is in doubt. None is above
    another. Without a tolerance, nearly every attribute has this form.
  - `listed(Options)`: the least constraints of least.pl, the loosest first.
  - `chains(Axes)`: one option is taken from each axis, and the constraint is the least that covers
    the positives which none of them misses. A range that may miss P positives has about P * P / 2
    least constraints, but only P + 1 choices for each end. The piece of an option is
    `before(Missed)`, with what the next tighter option would miss, or `tightest`.

None of these rests on a value that no example shows. That is left to new_choice/3.
*/

:- use_module(library(apply), [convlist/3, include/3, maplist/3]).
:- use_module(library(lists), [member/2, reverse/2]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../budgets').
:- use_module(options).
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module(least).
:- use_module(space).

% The listed choices of one attribute, times the values that each is tested on.
most_tests(1 000 000).

%!  part_choices(+Purpose, +Space, +Part, -Choices) is det.
%
%   Purpose is `listing`, or `deciding` if it is enough to find two members wherever there are two.

part_choices(Purpose, Space, Part-Doubted, Choices) :-
    Part = part(_, _, Kind, FloorChoices, _),
    pairs_keys(FloorChoices, Floor),
    (   Doubted == [],
        is_firm(Floor)
    ->  reverse(FloorChoices, LastFirst),
        maplist(option(Kind, []), LastFirst, Options),
        Choices = floor(Options)
    ;   chain_choices(Space, Part-Doubted, Floor, Axes)
    ->  Choices = chains(Axes)
    ;   listed_choices(Purpose, Space, Part-Doubted, Floor, Options),
        Choices = listed(Options)
    ).

option(Kind, Doubted, Constraint-Excluded, option(Constraint, 1, Excluded, Missed)) :-
    unfitted(Kind, Doubted, Constraint, Missed).

%!  new_choice(+Space, +Part, -Constraint) is semidet.
%
%   Constraint rests on a value that no example shows, and misses few enough positives. There are
%   then endlessly many like it, and each excludes every negative.

new_choice(space(_, _, goal(_, _, MayMiss), _), part(_, Name, Kind, Choices, _)-Doubted, New) :-
    pairs_keys(Choices, Floor),
    (   Floor == [],
        may_all_be_missed(Doubted, MayMiss)
    ->  Floors = [[]]
    ;   kind_has(Kind, composed),
        least_floors(Name=Kind, MayMiss, Floor, Doubted, Floors)
    ),
    member(Least, Floors),
    once(kind_least(Kind, Least, [], New)),
    is_new(New),
    !.

listed_choices(Purpose, Space, part(_, Name, Kind, _, Column)-Doubted, Floor, Options) :-
    Space = space(_, _, goal(_, _, MayMiss), _),
    least_floors(Name=Kind, MayMiss, Floor, Doubted, Floors),
    pairs_keys(Column, Values),
    known_values(Values, Seen),
    findall(Constraint,
            ( member(Least, Floors),
              least_constraint(Purpose, Name=Kind, Least, Seen, Constraint)
            ),
            Found),
    sort(Found, Constraints),
    floor_choices(Kind, Column, Constraints, Choices),
    maplist(ranked_option(Kind, Doubted), Choices, Ranked),
    keysort(Ranked, LoosestFirst),
    pairs_values(LoosestFirst, Options).

% A declared domain may be huge. Two more of its values than have been seen include two that
% no example has, and no other value would do better than these.
least_constraint(Purpose, Name=Kind, Floor, Seen, Constraint) :-
    length(Seen, Count),
    Goal = ( kind_least(Kind, Floor, Seen, Each), \+ is_new(Each) ),
    (   Purpose == deciding,
        kind_value(Kind, _)
    ->  Enough is Count + 2,
        once(findnsols(Enough, Each, Goal, Constraints))
    ;   most_tests(Tests),
        Most is max(100, Tests // (Count + 100)),
        Over is Most + 1,
        once(findnsols(Over, Each, Goal, Constraints)),
        ( length(Constraints, Over) -> too_many_ways(Name, Most) ; true )
    ),
    member(Constraint, Constraints).

ranked_option(Kind, Doubted, Choice, Rank-Option) :-
    option(Kind, Doubted, Choice, Option),
    arg(4, Option, Missed),
    Rank is popcount(Missed).

% Under a bias, the axes of an attribute would have to be given up together.
chain_choices(Space, Part-Doubted, Floor, [Always|Axes]) :-
    Space = space(Language, _, goal(_, _, MayMiss), _),
    Part = part(_, _, Kind, _, Column),
    language_bias(Language, none),
    Doubted = [_, _|_],
    has_chains(Floor, Kind, Doubted, MayMiss),
    unlimited_budget(Budget),
    marked_axes(Space, votes, Budget, Part-Doubted, Laid),
    maplist(chain(0, 0), Laid, Chains),
    include(has_a_choice, Chains, Axes),
    kept_floor(Kind, Floor, Doubted, 0, [Widest]),
    excluded_by(Kind, Column, Widest, Excluded),
    Always = [option(tightest, 1, Excluded, 0)].

has_chains([_], Kind, _, _) :-
    kind_has(Kind, joins),
    \+ kind_has(Kind, composed).
% Ends that cross would miss every positive, so they need no test of their own.
has_chains([], Kind, Doubted, MayMiss) :-
    kind_has(Kind, ordered),
    \+ may_all_be_missed(Doubted, MayMiss).

% The tightest option for each set of positives missed. Fails unless the options are nested.
chain(Excluded, Missed, Options, Choices) :-
    (   Options = [option(_, _, Tighter, _, More)|Later]
    ->  Excluded /\ \Tighter =:= 0,
        Missed /\ \More =:= 0,
        (   More == Missed
        ->  Choices = Rest
        ;   Choices = [option(before(More), 1, Excluded, Missed)|Rest]
        ),
        chain(Tighter, More, Later, Rest)
    ;   Choices = [option(tightest, 1, Excluded, Missed)]
    ).

has_a_choice([_, _|_]).

%!  kept_floor(+Kind, +Floor, +Doubted, +Missed, -Wider) is det.
%
%   Wider is Floor, widened to cover the positives in doubt other than Missed.

kept_floor(Kind, Floor, Doubted, Missed, Wider) :-
    convlist(kept_value(Missed), Doubted, Values),
    kind_widen(Kind, Floor, Values, Wider).

kept_value(Missed, Value-Mask, Value) :-
    Mask /\ Missed =:= 0.
