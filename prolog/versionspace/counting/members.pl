:- module(vs_members,
          [ space_member/2,             % +Space, -Hypothesis
            space_holds/2,              % +Space, +Hypothesis
            finite_domains/3,           % +Space, +Done, -Domains
            attribute_moves/6,          % :Move, +Levels0, +State0, -Options, -Levels, -State
            space_kinds/2,              % +Space, -Kinds
            options_pick/4              % +Which, +Kinds, +Options, -Pick
          ]).
:- set_prolog_flag(optimise, true).

/** <module> The hypotheses between S and G: listing them all, and testing a given one */

:- use_module(library(apply), [exclude/3, foldl/5, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_union/3]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../arrays').
:- use_module('../budgets').
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/product').
:- use_module('../protocol/kind').
:- use_module('../space/options').
:- use_module('../space/space', [excluded_by/4]).
:- use_module(count).
:- use_module(levels).
:- use_module(viable).

:- meta_predicate attribute_moves(5, +, +, -, -, -).

%!  space_member(+Space, -Hypothesis) is nondet.
%
%   Each hypothesis comes once, the most specific early. Throws if there are infinitely many.

space_member(Space, Hypothesis) :-
    finite_domains(Space, "listed", Domains),
    (   Space = space(_, waiting, _, _),
        Hypothesis = nothing
    ;   space_levels(Space, Domains, Levels, State),
        space_kinds(Space, Kinds),
        new_search(Search),
        picks(Levels, State, Kinds, Search, Picks),
        found_member(Search),
        picks_hypothesis(Space, Picks, Hypothesis)
    ).

picks([], _, _, _, []).
picks([Level|Levels0], State0, Kinds, Search, [Pick|Picks]) :-
    attribute_moves(viable_move(Search), [Level|Levels0], State0, Options, Levels, State),
    options_pick(each, Kinds, Options, Pick),
    picks(Levels, State, Kinds, Search, Picks).

% Past the coupled levels, the tightest options always finish a walk that real_move/4 allows.
viable_move(Search, Level, Later, State0, Option, State) :-
    real_move(Level, State0, Option, State),
    ( arg(5, Level, coupled) -> viable(Later, State, Search) ; true ).

%!  finite_domains(+Space, +Done, -Domains) is det.
%
%   Domains lay out every hypothesis of Space. An infinite space is refused: it cannot be Done.

finite_domains(Space, Done, Domains) :-
    unlimited_budget(Budget),
    space_domains(Space, census, Budget, Domains),
    (   domains_infinite(Space, Domains, Budget)
    ->  refuse("The space is infinite, since the end of a range can lie in infinitely many \c
                places, so its hypotheses cannot be ~s. S and G still bound it. For a finite \c
                space, declare ranges with ends, as in integer 0..10.", [Done])
    ;   true
    ).

%!  attribute_moves(:Move, +Levels0, +State0, -Options, -Levels, -State) is nondet.
%
%   Walks the levels of the first attribute in Levels0, each by call(Move, Level, Later, Before,
%   Option, After). Options is `Index-List`, with the option taken at each. Levels are those left.

attribute_moves(Move, [Level|Later], State0, Index-[Option|Options], Levels, State) :-
    arg(1, Level, Index),
    call(Move, Level, Later, State0, Option, State1),
    (   Later = [level(Index, _, _, _, _)|_]
    ->  attribute_moves(Move, Later, State1, Index-Options, Levels, State)
    ;   Options = [], Levels = Later, State = State1
    ).

%!  space_kinds(+Space, -Kinds) is det.
%!  options_pick(+Which, +Kinds, +Options, -Pick) is nondet.
%
%   Options is `Index-List`, with an option for each axis of an attribute, and Pick is
%   `Index-Constraint`. An option stands for as many pieces as its weight: with the negative 10,
%   `> 10` stands for `> 11` and `> 12` too. Which says to take `each` of them, or a `random` one.
%   Fails for options that no value could meet, such as ends that cross.

space_kinds(space(_, _, _, Parts), Kinds) :-
    maplist(kind_and_floor, Parts, List),
    list_array(List, Kinds).

kind_and_floor(part(_, _, Kind, Choices, Column)-Doubted, laid(Kind, Floor, Values)) :-
    maplist(pairs_keys, [Choices, Column, Doubted], [Floor, Negative, Positive]),
    exclude(has_gap, Positive, Whole),
    ord_union(Negative, Whole, Values).

options_pick(Which, Kinds, Index-Options, Index-Constraint) :-
    array_item(Kinds, Index, Laid),
    Laid = laid(Kind, Floor, _),
    exclude(is_absent, Options, Taken),
    maplist(arg(1), Taken, Loosest),
    (   Taken == []
    ->  Constraint = ?
    ;   ( Floor == [] -> \+ \+ kind_meet(Kind, Loosest, _) ; true ),
        maplist(piece(Which, Laid), Taken, Pieces),
        once(kind_meet(Kind, Pieces, Constraint))
    ).

is_absent(option(?, _, _, _)).

piece(Which, laid(Kind, Floor, Values), option(Loosest, Weight, _, _), Piece) :-
    Weight \== infinite,
    Last is Weight - 1,
    ( Which == random -> Offset is random(Weight) ; between(0, Last, Offset) ),
    kind_alike(Kind, Floor, Values, Loosest, Offset, Piece).

%!  space_holds(+Space, +Hypothesis) is semidet.

space_holds(Space, Hypothesis) :-
    Space = space(Language, Stage, goal(All, MayCover, MayMiss), Parts),
    (   Hypothesis == nothing
    ->  Stage == waiting
    ;   language_allows(Language, Hypothesis),
        language_fields(Language, Fields),
        product_constraints(Fields, Hypothesis, Constraints),
        foldl(add_errors, Parts, Constraints, All-0, Covered-Lost),
        popcount(Covered) =< MayCover,
        popcount(Lost) =< MayMiss
    ).

add_errors(part(_, _, Kind, Choices, Column)-Positives, Constraint, Covered0-Lost0, Covered-Lost) :-
    (   Choices == []
    ->  true
    ;   once(( member(Floor-_, Choices), kind_more_general(Kind, Constraint, Floor) ))
    ),
    excluded_by(Kind, Column, Constraint, Excluded),
    unfitted(Kind, Positives, Constraint, Missed),
    Covered is Covered0 /\ \Excluded,
    Lost is Lost0 \/ Missed.
