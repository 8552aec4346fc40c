:- module(vs_specific,
          [ specific/2,                 % +Space, -Hypothesis
            some_member/2,              % +Space, -Hypothesis
            new_member/2                % +Space, -Hypothesis
          ]).
:- set_prolog_flag(optimise, true).

/** <module> S, listed lazily

A member of S takes one choice for each attribute (choices.pl), or for as many as the bias lets it.
Together they make few enough errors, and no choice could give way to a lower one.

Mostly each attribute has one choice, and there is nothing to search. The attributes with more are
searched axis by axis, as the _levels_ of counting/levels.pl, with the tightest choice first. The
search enters only states from which it can be finished.
*/

:- use_module(library(apply), [convlist/3, exclude/3, foldl/4, foldl/5, maplist/3, partition/4]).
:- use_module(library(assoc), [get_assoc/3, ord_list_to_assoc/2]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2]).
:- use_module('../counting/levels').
:- use_module(options).
:- use_module('../counting/viable').
:- use_module('../hypotheses/bias').
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../memo').
:- use_module('../protocol/kind').
:- use_module(choices).

%!  specific(+Space, -Hypothesis) is nondet.
%
%   Hypothesis is a member of S over the values seen. If new_member/2 holds, S has endlessly many
%   other members, unless it is just `nothing`.

specific(Space, Hypothesis) :-
    least_member(listing, Space, Hypothesis).

%!  some_member(+Space, -Hypothesis) is nondet.
%
%   The solutions are members of Space, each once. There are enough of them to tell whether S has
%   no member, one or several. They may rest on values that no example shows.

some_member(Space, Hypothesis) :-
    (   Space = space(_, started, _, _),
        new_member(Space, Hypothesis)
    ;   least_member(deciding, Space, Hypothesis)
    ).

%!  new_member(+Space, -Hypothesis) is nondet.
%
%   Hypothesis asks for a value that no example shows, and for nothing else. It covers no negative,
%   and stands for endlessly many members.

new_member(Space, [Name=New]) :-
    Space = space(Language, _, _, Parts),
    language_bias(Language, Bias),
    member(Part, Parts),
    Part = part(Index, Name, _, _, _)-_,
    new_choice(Space, Part, New),
    bias_admits(Bias, 0, Index).

least_member(_, space(_, waiting, _, _), nothing).
least_member(Purpose, Space, Hypothesis) :-
    Space = space(Language, started, goal(All, MayCover, MayMiss), Parts),
    language_bias(Language, Bias),
    convlist(attribute_choices(Purpose, Space), Parts, Attributes),
    partition(is_forced(Bias), Attributes, Forced, Free),
    foldl(forced_pick, Forced, Certain, All, Covered),
    (   Free == []
    ->  popcount(Covered) =< MayCover,
        Chosen = []
    ;   least_picks(space(Language, started, goal(Covered, MayCover, MayMiss), Parts), Free, Chosen)
    ),
    append(Certain, Chosen, Picks),
    picks_hypothesis(Space, Picks, Hypothesis).

attribute_choices(Purpose, Space, Part, Index-(Choices-Part)) :-
    Part = part(Index, _, _, Floor, _)-_,
    Floor \= [(?)-_],
    part_choices(Purpose, Space, Part, Choices).

is_forced(none, _-(floor([_])-_)).

forced_pick(Index-(floor([option(Constraint, _, Excluded, _)])-_), Index-Constraint, Open0, Open) :-
    Open is Open0 /\ \Excluded.

% Picks has an `Index-Constraint` for each of Attributes.
least_picks(Space, Attributes, Picks) :-
    Space = space(Language, _, goal(_, _, MayMiss), _),
    language_bias(Language, Bias),
    maplist(domain, Attributes, Domains),
    space_levels(Space, Domains, Laid, State),
    maplist(without_needless_top(Bias), Laid, Levels),
    new_search(Search),
    viable(Levels, State, Search),
    ord_list_to_assoc(Attributes, ByIndex),
    pairs_keys(Attributes, Indices),
    mask_of(Indices, Undecided),
    Rules = rules(Bias, ByIndex, Search),
    Start = so_far(0, Undecided, 0),
    low_moves(Levels, Levels, State, Rules, Start, so_far(Used, _, Missed), Taken),
    \+ could_be_lower(Levels, Taken, Rules, Used, Missed, MayMiss),
    found_member(Search),
    group_pairs_by_key(Taken, ByAttribute),
    maplist(attribute_pick(ByIndex, Search), ByAttribute, Picks).

domain(Index-(Choices-_), domain(Index, Axes, none)) :-
    (   Choices = chains(Axes)
    ->  true
    ;   arg(1, Choices, Options),
        exclude(is_top, Options, Proper),
        ( Proper == [] -> Axes = [] ; Axes = [Proper] )
    ).

is_top(option(?, _, _, _)).

% Without a bias, a choice that misses no positive does all that `?` would.
without_needless_top(Bias, level(Index, Rivals, Options0, Later, Free), Level) :-
    Level = level(Index, Rivals, Options, Later, Free),
    exclude(is_top, Options0, Proper),
    ( Bias == none, memberchk(option(_, _, _, 0), Proper) -> Options = Proper ; Options = Options0 ).

% low_moves(+Wholes, +Levels, +State, +Rules, +SoFar0, -SoFar, -Taken)
% Levels are the Wholes without the options that can no longer be taken. The search notes
% so_far(Used, Undecided, Missed): the attributes constrained, those that may yet be, and the
% positives missed.
low_moves([], [], _, _, SoFar, SoFar, []).
low_moves([Whole|Wholes], Levels0, State0, Rules, SoFar0, SoFar, [Index-Option|Taken]) :-
    Rules = rules(Bias, _, Search),
    narrowed_levels(Levels0, State0, Search, [Level|Levels]),
    arg(1, Level, Index),
    real_move(Level, State0, Option, State),
    after_option(Bias, Index, Option, SoFar0, SoFar1),
    \+ is_needlessly_loose(Whole, Option, Rules, SoFar1),
    viable(Levels, State, Search),
    low_moves(Wholes, Levels, State, Rules, SoFar1, SoFar, Taken).

after_option(Bias, Index, option(Piece, _, _, Misses), SoFar0, so_far(Used, Undecided, Missed)) :-
    SoFar0 = so_far(Used0, Undecided0, Missed0),
    Missed is Missed0 \/ Misses,
    (   Piece == ?
    ->  Used = Used0, Rivals = 0
    ;   Used is Used0 \/ (1 << Index),
        bias_rivals(Bias, Index, Rivals)
    ),
    Undecided is Undecided0 /\ \(Rivals \/ (1 << Index)).

% A lower choice misses no further positive, and the bias is sure to have room for it.
is_needlessly_loose(Level, option(Piece, _, _, _), Rules, so_far(Used, Undecided, Missed)) :-
    Rules = rules(Bias, ByIndex, _),
    arg(1, Level, Index),
    \+ ( Piece == ?,
         Others is Used \/ Undecided,
         bias_may_block(Bias, Others, Index)
       ),
    Count is popcount(Missed),
    has_lower(Level, ByIndex, Piece, Missed, Count).

could_be_lower([Level|Levels], [Index-Option|Taken], Rules, Used, Missed, MayMiss) :-
    Rules = rules(Bias, ByIndex, _),
    (   bias_admits(Bias, Used, Index),
        arg(1, Option, Piece),
        has_lower(Level, ByIndex, Piece, Missed, MayMiss)
    ->  true
    ;   could_be_lower(Levels, Taken, Rules, Used, Missed, MayMiss)
    ).

% Some choice below Piece would leave at most Most positives missed, together with Missed.
has_lower(level(Index, _, Options, _, _), ByIndex, Piece, Missed, Most) :-
    get_assoc(Index, ByIndex, Choices-(part(_, _, Kind, _, _)-_)),
    (   ( Piece == ? ; Choices = listed(_) )
    ->  member(option(Lower, _, _, Misses), Options),
        popcount(Missed \/ Misses) =< Most,
        Lower \== Piece,
        kind_more_general(Kind, Piece, Lower)
    ;   Choices = chains(_),
        Piece = before(Misses),
        popcount(Missed \/ Misses) =< Most
    ).

attribute_pick(ByIndex, Search, Index-Options, Index-Constraint) :-
    (   get_assoc(Index, ByIndex, chains(_)-(part(_, _, Kind, Choices, _)-Doubted))
    ->  foldl(add_missed, Options, 0, Missed),
        pairs_keys(Choices, Floor),
        search_memo(Search, Memo),
        memoized(Memo, kept(Index, Missed), Wider, kept_floor(Kind, Floor, Doubted, Missed, Wider)),
        Wider = [Constraint]
    ;   Options = [option(Constraint, _, _, _)]
    ).

add_missed(option(_, _, _, Misses), Missed0, Missed) :-
    Missed is Missed0 \/ Misses.
