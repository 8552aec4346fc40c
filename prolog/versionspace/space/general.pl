:- module(vs_general,
          [ general/2,                  % +Space, -Hypothesis
            general/3,                  % +Space, +Filter, -Hypothesis
            general_axes/3,             % +Space, +Budget, -Axes
            general_index/3,            % +Space, +Filter, -Index
            axes_index/6,               % +Space, +Axes, +Filter, +Bound, -Index, -Placed
            index_member/2,             % +Index, -Hypothesis
            index_count/2,              % +Index, -Count
            general_masks/2,            % +Index, -ChosenAndLast
            general_options/2,          % +Index, -Options
            option_table/2,             % +Index, -AttributesAndRanks
            option_constraints/3        % +Index, +Groups, -Constraints
          ]).
:- set_prolog_flag(optimise, true).

/** <module> G, listed lazily and never stored

Each kind lays out its constraints as options (layout.pl), and a member of G is a minimal hitting
set of the negatives among those options (general/hitting.pl). Python takes the members as sets of
options, and asks separately what each combination of one attribute's options means.
*/

:- use_module(library(apply), [convlist/3, exclude/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, is_set/1, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_values/2]).
:- use_module('../arrays').
:- use_module('../budgets').
:- use_module('../errors').
:- use_module('../general/filter').
:- use_module('../general/hitting').
:- use_module('../general/problem').
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module(options).
:- use_module(layout, [needed_values/3, shared_negatives/2]).
:- use_module(specific, [new_member/2]).

% The inferences from one member of a tolerant G to the next.
most_steps(50 000 000).

%!  general(+Space, -Hypothesis) is nondet.
%!  general(+Space, +Filter, -Hypothesis) is nondet.
%
%   Hypothesis is a member of G. With a Filter, as in general/filter.pl, it is one that
%   passes the filter and is not `nothing`.

general(Space, Hypothesis) :-
    (   general(Space, [], Member)
    *-> Hypothesis = Member
    ;   Space = space(_, waiting, _, _),
        \+ new_member(Space, _),
        Hypothesis = nothing
    ).

general(Space, Filter, Hypothesis) :-
    general_index(Space, Filter, Index),
    index_member(Index, Hypothesis).

%!  general_axes(+Space, +Budget, -Axes) is det.
%
%   Axes have the options that can be in G, as `axis(Attribute, Options)`: those that
%   exclude more than each option one step looser does.

general_axes(Space, Budget, Axes) :-
    Space = space(_, _, goal(All, MayCover, _), Parts),
    (   popcount(All) =< MayCover
    ->  Axes = []
    ;   shared_negatives(Space, Shared),
        maplist(useful_axes(Space, Budget, Shared), Parts, Nested),
        append(Nested, Axes)
    ).

useful_axes(Space, Budget, Shared, Part, Axes) :-
    Space = space(_, Stage, _, _),
    Part = part(Attribute, _, Kind, Choices, _)-_,
    (   kind_has(Kind, descends), Choices \== [], Shared =\= -1
    ->  needed_values(Shared, Part, Needed),
        Purpose = excluding(Needed)
    ;   Purpose = boundary
    ),
    marked_axes(Space, Purpose, Budget, Part, Laid),
    convlist(useful_axis(Stage, Kind, Attribute), Laid, Axes).

% Under an empty floor, an option may cover nothing, as to leave out a domain's only value does.
useful_axis(Stage, Kind, Attribute, Options, axis(Attribute, Useful)) :-
    exclude(never_needed, Options, Useful),
    Useful = [option(Piece, _, _, _, _)|Others],
    ( Stage == waiting, Others == [] -> \+ \+ kind_meet(Kind, [Piece], _) ; true ).

never_needed(option(_, _, _, Owns, _)) :-
    memberchk(0, Owns).

%!  general_index(+Space, +Filter, -Index) is det.
%!  axes_index(+Space, +Axes, +Filter, +Bound, -Index, -Placed) is det.
%
%   Index is what it takes to list the members of G that pass Filter. Bound and Placed are as for
%   hitting_problem/5. An option is known by its bit.

general_index(Space, Filter, Index) :-
    freed(Filter, Space, Freed),
    unlimited_budget(Budget),
    general_axes(Freed, Budget, Axes),
    axes_index(Freed, Axes, Filter, none, Index, _).

axes_index(Space, AllAxes, Filter, Bound, index(Fields, Pieces, Checks, Search), Placed) :-
    Space = space(Language, Stage, Goal, Parts),
    maplist(settled_field, Parts, Settled),
    list_array(Settled, Fields),
    language_bias(Language, Bias),
    filtered_axes(Filter, Fields, AllAxes, Axes),
    filter_limits(Filter, Bias, Bound, Limits),
    hitting_problem(Axes, Goal, Limits, Problem, Placed),
    maplist(ranked_piece, Placed, PieceList),
    list_array(PieceList, Pieces),
    final_checks(Parts, Filter, Fields, Checks),
    (   Stage == started, Goal \= goal(_, 0, 0), Bound == none
    ->  Search = limited(Problem)
    ;   Search = unlimited(Problem)
    ).

settled_field(part(_, Name, Kind, _, _)-_, Name=Kind).

ranked_piece(placed(Rank, Attribute, option(Piece, _, _, _, _)), Rank-(Attribute-Piece)).

% The search knows only options, so a solution may need a look at its constraints: to match
% the filter's patterns, or since above an empty floor the two ends of a range may cross.
final_checks(Parts, Filter, Fields, Checks) :-
    findall(Name=Pattern,
            ( member(matching(Attribute, Pattern), Filter), array_item(Fields, Attribute, Name=_) ),
            Patterns),
    (   Patterns == [],
        \+ memberchk(part(_, _, _, [], _)-_, Parts)
    ->  Checks = none
    ;   Checks = Patterns
    ).

%!  index_member(+Index, -Hypothesis) is nondet.
%!  index_count(+Index, -Count) is det.
%
%   Hypothesis is each of the Count members of G other than `nothing`.

index_member(Index, Hypothesis) :-
    Index = index(Fields, Pieces, Checks, _),
    list_array(Ranked, Pieces),
    (   Checks == none,
        pairs_values(Ranked, Owned),
        pairs_keys(Owned, Attributes),
        is_set(Attributes)
    ->  % No attribute has two options, so each bit is a whole condition, which is made only once.
        maplist(ranked_condition(Fields), Ranked, List),
        list_array(List, Conditions),
        general_options(Index, Options),
        in_order(Options, Conditions, Hypothesis)
    ;   general_options(Index, Options),
        options_hypothesis(Index, Options, Hypothesis)
    ).

ranked_condition(Fields, Rank-(Attribute-Piece), Rank-Condition) :-
    condition(Fields, Attribute-[Piece], Condition).

index_count(Index, Count) :-
    (   Index = index(_, _, none, Search)
    ->  arg(1, Search, Problem),
        hitting_count(Problem, Count)
    ;   solution_count(general_options(Index, _), Count)
    ).

%!  general_masks(+Index, -Masks) is nondet.
%
%   Masks is `[Chosen, Last]` as in hitting_sets/3, before any final check. Where no attribute has
%   two options, that is far quicker to hand to Python than general_options/2.

general_masks(index(_, _, _, Search), [Chosen, Last]) :-
    solution(Search, Chosen, Last).

solution(unlimited(Problem), Chosen, Last) :-
    hitting_sets(Problem, Chosen, Last).
% With errors to share out, even the first member may take exponentially long.
solution(limited(Problem), Chosen, Last) :-
    most_steps(Most),
    call_with_inference_limit(hitting_sets(Problem, Chosen, Last), Most, Outcome),
    (   Outcome == inference_limit_exceeded
    ->  refuse_as(unlisted,
                  "It takes more than ~D steps to find the next member of G within this many \c
                   errors. Tolerate fewer, or look for the best fit instead.", [Most])
    ;   true
    ).

%!  general_options(+Index, -Options) is nondet.
%
%   Options are the bits of a member of G other than `nothing`, in no order.

general_options(Index, Options) :-
    Index = index(_, _, Checks, Search),
    solution(Search, Chosen, Last),
    mask_indices(Chosen, Common),
    ( Last == 0 -> Options = Common ; mask_member(Bit, Last), Options = [Bit|Common] ),
    (   Checks == none
    ->  true
    ;   \+ \+ ( options_hypothesis(Index, Options, Hypothesis),
                forall(member(Condition, Checks), memberchk(Condition, Hypothesis))
              )
    ).

% Fails if nothing could meet all the options of one attribute.
options_hypothesis(index(Fields, Pieces, _, _), Options, Hypothesis) :-
    in_order(Options, Pieces, Chosen),
    group_pairs_by_key(Chosen, ByAttribute),
    maplist(condition(Fields), ByAttribute, Hypothesis).

condition(Fields, Attribute-Pieces, Name=Constraint) :-
    array_item(Fields, Attribute, Name=Kind),
    once(kind_meet(Kind, Pieces, Constraint)).

% Array has a `Rank-Item` for each option. Items are those of Options, in the order of their axes.
in_order(Options, Array, Items) :-
    array_items(Options, Array, Ranked),
    keysort(Ranked, Sorted),
    pairs_values(Sorted, Items).

array_items([], _, []).
array_items([Index|Indices], Array, [Item|Items]) :-
    Place is Index + 1,
    arg(Place, Array, Item),
    array_items(Indices, Array, Items).

%!  option_table(+Index, -Table) is det.
%!  option_constraints(+Index, +Groups, -Constraints) is det.
%
%   Table is `[Attributes, Ranks]`: for each option, its attribute and the place of its axis. Each
%   of Groups lists some options of one attribute, which together make a constraint.

option_table(index(_, Pieces, _, _), ints([Attributes, Ranks])) :-
    findall(Attribute, arg(_, Pieces, _-(Attribute-_)), Attributes),
    findall(Rank, arg(_, Pieces, Rank-_), Ranks).

option_constraints(Index, Groups, Constraints) :-
    maplist(group_constraint(Index), Groups, Constraints).

group_constraint(Index, Group, Constraint) :-
    options_hypothesis(Index, Group, [_=Constraint]).
