:- module(vs_general,
          [ general/2,                  % +Space, -Hypothesis
            general/3,                  % +Space, +Filter, -Hypothesis
            general_axes/3,             % +Space, +Budget, -Axes
            general_index/3,            % +Space, +Filter, -Index
            axes_index/5,               % +Space, +Axes, +Filter, +Bound, -Index
            index_problem/2,            % +Index, -Problem
            general_options/2,          % +Index, -Options
            options_hypothesis/3,       % +Index, +Options, -Hypothesis
            general_masks/2,            % +Index, -ChosenAndLast
            option_table/2,             % +Index, -AttributesAndNumbers
            option_constraints/3        % +Index, +Groups, -Constraints
          ]).
:- set_prolog_flag(optimise, true).

/** <module> G, listed lazily and never stored

Each kind lays out its constraints as options (layout.pl), and a member of G is a minimal hitting
set of the negatives among those options (general/hitting.pl). Python takes the members as sets of
option numbers, and asks only once what each combination of one attribute's options means.
*/

:- use_module(library(apply), [convlist/3, exclude/3, maplist/3, maplist/4]).
:- use_module(library(lists), [append/2, is_set/1, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module('../arrays').
:- use_module('../budgets', [unlimited_budget/1]).
:- use_module(options).
:- use_module('../general/filter').
:- use_module('../general/hitting').
:- use_module('../general/problem').
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module(layout, [needed_values/3, shared_negatives/2]).
:- use_module(specific, [new_member/2]).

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
    (   index_problem(Index, Problem),
        bit_conditions(Index, Problem, Conditions)
    ->  hitting_sets(Problem, Chosen, Last),
        ranked_conditions(Chosen, Conditions, Common),
        (   Last == 0
        ->  Ranked = Common
        ;   mask_member(Bit, Last),
            array_item(Conditions, Bit, Condition),
            Ranked = [Condition|Common]
        ),
        keysort(Ranked, InOrder),
        pairs_values(InOrder, Hypothesis)
    ;   general_options(Index, Options),
        options_hypothesis(Index, Options, Hypothesis)
    ).

% Where no attribute has more than one option, each bit is a whole condition, which is made only once.
bit_conditions(Index, Problem, Conditions) :-
    option_table(Index, ints([Attributes, _])),
    is_set(Attributes),
    numbers_by_bit(Problem, Numbers),
    maplist(ranked_condition(Index), Numbers, List),
    list_array(List, Conditions).

ranked_condition(Index, Number, Number-Condition) :-
    options_hypothesis(Index, [Number], [Condition]).

ranked_conditions(Mask, Conditions, Ranked) :-
    (   Mask == 0
    ->  Ranked = []
    ;   Place is lsb(Mask) + 1,
        arg(Place, Conditions, Condition),
        Ranked = [Condition|Later],
        Rest is Mask /\ (Mask - 1),
        ranked_conditions(Rest, Conditions, Later)
    ).

%!  general_axes(+Space, +Budget, -Axes) is det.
%
%   Axes have the options that can be in G, as hitting_problem/4 takes them: those that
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
%!  axes_index(+Space, +Axes, +Filter, +Bound, -Index) is det.
%
%   Index is what it takes to list the members of G that pass Filter. Bound is as for
%   hitting_problem/4.

general_index(Space, Filter, Index) :-
    freed(Filter, Space, Freed),
    unlimited_budget(Budget),
    general_axes(Freed, Budget, Axes),
    axes_index(Freed, Axes, Filter, none, Index).

axes_index(Space, AllAxes, Filter, Bound, index(Fields, Pieces, Checks, Problem)) :-
    Space = space(Language, _, Goal, Parts),
    maplist(settled_field, Parts, Settled),
    list_array(Settled, Fields),
    language_bias(Language, Bias),
    filtered_axes(Filter, Fields, Bias, AllAxes, Axes, Cap-Required),
    findall(Attribute-Piece,
            ( member(axis(Attribute, Options), Axes), member(option(Piece, _, _, _, _), Options) ),
            PieceList),
    list_array(PieceList, Pieces),
    hitting_problem(Axes, Goal, limits(Bias, Cap, Required, Bound), Problem),
    final_checks(Parts, Filter, Fields, Checks).

settled_field(part(_, Name, Kind, _, _)-_, Name=Kind).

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

%!  index_problem(+Index, -Problem) is semidet.
%
%   Each solution of Problem is a member of G. Fails if some may need to be thrown out.

index_problem(index(_, _, none, Problem), Problem).

%!  general_options(+Index, -Options) is nondet.
%
%   Options are the option numbers of a member of G other than `nothing`.

general_options(Index, Options) :-
    Index = index(_, _, Checks, Problem),
    hitting_set(Problem, Options),
    (   Checks == none
    ->  true
    ;   \+ \+ ( options_hypothesis(Index, Options, Hypothesis),
                forall(member(Condition, Checks), memberchk(Condition, Hypothesis))
              )
    ).

%!  options_hypothesis(+Index, +Options, -Hypothesis) is semidet.

options_hypothesis(index(Fields, Pieces, _, _), Options, Hypothesis) :-
    msort(Options, Ascending),
    maplist(array_item(Pieces), Ascending, Chosen),
    group_pairs_by_key(Chosen, ByAttribute),
    maplist(condition(Fields), ByAttribute, Hypothesis).

condition(Fields, Attribute-Pieces, Name=Constraint) :-
    array_item(Fields, Attribute, Name=Kind),
    once(kind_meet(Kind, Pieces, Constraint)).

%!  general_masks(+Index, -Masks) is nondet.
%
%   Masks is `[Chosen, Last]` as in hitting_sets/3, which is far quicker to hand over than
%   general_options/2. It serves where no attribute has more than one option.

general_masks(index(_, _, _, Problem), [Chosen, Last]) :-
    hitting_sets(Problem, Chosen, Last).

%!  option_table(+Index, -Table) is det.
%
%   Table is `[Attributes, Numbers]`: the attribute of each option, and the option of each bit.

option_table(index(_, Pieces, _, Problem), ints([Attributes, Numbers])) :-
    findall(Attribute, arg(_, Pieces, Attribute-_), Attributes),
    numbers_by_bit(Problem, Numbers).

%!  option_constraints(+Index, +Groups, -Constraints) is det.
%
%   Each group is an ascending list of one attribute's options.

option_constraints(Index, Groups, Constraints) :-
    maplist(group_constraint(Index), Groups, Constraints).

group_constraint(Index, Group, Constraint) :-
    options_hypothesis(Index, Group, [_=Constraint]).
