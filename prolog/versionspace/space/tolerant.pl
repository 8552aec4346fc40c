:- module(vs_tolerant,
          [ tolerant_space/6,           % +Language, +Stage, +Count, +Budgets, +Attributes, -Space
            constrainable/2             % +Space, -Indices
          ]).

/** <module> Spaces that allow for wrong labels, after Mitchell's multiple boundary sets

A tolerant space holds the hypotheses that miss at most Spare positives and cover at
most Slack negatives. It is `tolerant(Task, Doubts)`, with a task as in
counting/offer.pl, and it answers whatever a plain space does.

Mitchell keeps, for each i, the least hypotheses that miss at most i positives. That
set is a product, and can be huge. So here his update runs on each attribute alone,
and gives its _choices_: the least constraints for each way to miss up to Spare
positives. Each is an option as in offer.pl. A member of S takes one for each
attribute, such that none could give way to a lower one.

Doubts has a `doubt(Sure, Choices)` for each attribute. Sure is a floor that lies below
all its choices. The stage is `waiting` while every positive may be missed.
*/

:- use_module(library(apply), [exclude/3, foldl/4, maplist/3, maplist/4, maplist/5]).
:- use_module(library(lists), [member/2]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module(library(pairs), [pairs_keys/2, pairs_values/2]).
:- use_module('../counting/loosest').
:- use_module('../counting/offer').
:- use_module('../counting/slots').
:- use_module('../errors').
:- use_module('../extremes').
:- use_module('../hypotheses/bias').
:- use_module('../hypotheses/language').
:- use_module('../masks').
:- use_module('../protocol/kind').
:- use_module(general, [general/2]).
:- use_module(space).
:- use_module(specific, [specific/2]).
:- use_module(status, []).
:- use_module(verdict, [widened_part/4]).

:- multifile
    vs_specific:specific/2, vs_general:general/2, vs_status:status_witnesses/2,
    vs_verdict:excluding_member/3, vs_verdict:fitting_member/3.

most_choices(3 000).

%!  tolerant_space(+Language, +Stage, +Count, +Budgets, +Attributes, -Space) is det.
%
%   As prepared_space/5. Budgets are `[Spare, Slack]`. Attributes has a
%   `[Sure, Cells, Seen, Doubted]` for each attribute, where Doubted are cells of the
%   positives whose values Sure does not cover.

tolerant_space(Language, Stage, Count, [Spare, Slack], Attributes, tolerant(Task, Doubts)) :-
    maplist(plain_attribute, Attributes, Plain, Doubted),
    prepared_space(Language, waiting, Count, Plain, space(_, _, All, Sure)),
    maplist(doubted_part(Stage, Spare), Sure, Doubted, Parts, Doubts),
    Task = task(Language, Stage, goal(All, Slack, Spare), Parts).

%!  constrainable(+Space, -Indices) is det.
%
%   Indices are the attributes that can be constrained without missing too many.

constrainable(tolerant(task(_, _, _, Parts), _), Indices) :-
    findall(Index,
            ( member(part(Index, _, _, Choices, _)-_, Parts), Choices \= [(?)-_] ),
            Indices).

plain_attribute([Sure, Cells, Seen, Doubted], [Sure, Cells, Seen], Doubted).

doubted_part(Stage, Spare, Part0, Cells, Part-Positives, doubt(Sure, Choices)) :-
    cells_column(Cells, Doubted),
    pairs_keys(Doubted, Values),
    with_values(Values, Part0, part(Index, Name, Kind, Least, Column)),
    pairs_keys(Least, Sure),
    (   Stage == waiting
    ->  Positives = [],
        Choices = []
    ;   Positives = Doubted,
        choices(Spare, part(Index, Name, Kind, _, Column)-Positives, Sure, Choices)
    ),
    pairs_values(Positives, Masks),
    mask_union(Masks, Valued),
    (   ( Stage == waiting ; Sure == [], popcount(Valued) =< Spare )
    ->  Floor = Sure
    ;   laid_floor(Kind, Sure, Choices, Floor)
    ),
    floor_choices(Kind, Column, Floor, Laid),
    Part = part(Index, Name, Kind, Laid, Column).

% The floor above which the attribute is laid out.
laid_floor(Kind, Sure, Choices, Floor) :-
    maplist(arg(1), Choices, Constraints),
    (   Constraints \== [?],
        kind_has(Kind, joins)
    ->  Floor = Sure
    ;   minimal(kind_more_general(Kind), Constraints, Floor)
    ).

% A state pairs a constraint, or [] while nothing is covered, with the fewest
% positives that must be missed to get it.
choices(Spare, part(_, Name, Kind, _, Column)-Positives, Sure, Choices) :-
    findall([Constraint]-0, member(Constraint, Sure), Members),
    ( Sure == [] -> Start = [[]-0] ; Start = Members ),
    foldl(states_after(Name=Kind, Spare), Positives, Start, States),
    findall(Constraint,
            ( member(Floor-_, States),
              least(Floor, Kind, Column, Constraint)
            ),
            Found),
    sort(Found, Constraints),
    floor_choices(Kind, Column, Constraints, Excluding),
    maplist(ranked_choice(Kind, Positives), Excluding, Ranked),
    keysort(Ranked, LoosestFirst),
    pairs_values(LoosestFirst, Choices).

states_after(Name=Kind, Spare, Value-Mask, States0, States) :-
    Rows is popcount(Mask),
    findall(State,
            ( member(Floor-Missed, States0),
              state_after(Kind, Value, Rows, Spare, Floor-Missed, State)
            ),
            Found),
    msort(Found, Sorted),
    sort(1, @<, Sorted, States),
    not_too_many(Name, States).

state_after(Kind, Value, Rows, Spare, Floor-Missed, State) :-
    (   Floor = [Constraint],
        kind_generalize(Kind, Constraint, Value, Same),
        Same == Constraint
    ->  State = Floor-Missed
    ;   kind_widen(Kind, Floor, [Value], Wider),
        ( Wider == [] -> State = []-Missed ; member(Member, Wider), State = [Member]-Missed )
    ;   More is Missed + Rows,
        More =< Spare,
        State = Floor-More
    ).

not_too_many(Name, States) :-
    most_choices(Most),
    length(States, Count),
    (   Count =< Most
    ->  true
    ;   refuse("There are more than ~D ways in which a constraint on ~w could miss the \c
                positives that may be missed. Tolerate fewer, leave the attribute out, or \c
                look for the best fit instead.", [Most, Name])
    ).

least([Member], Kind, _, Constraint) :-
    kind_reported(Kind, [Member], [Constraint]).
% Every positive with a value may be missed. Of an endless kind, only the
% constraints at the values seen are taken.
least([], Kind, Column, Constraint) :-
    pairs_keys(Column, Values),
    ord_del_element(Values, ?, Known),
    (   kind_has(Kind, endless)
    ->  member(Value, Known),
        kind_most_specific(Kind, Value, Constraint)
    ;   kind_lowest(Kind, Known, Constraint)
    ).

ranked_choice(Kind, Positives, Constraint-Mask, Rank-option(Constraint, 1, Mask, Lost)) :-
    unfitted(Kind, Positives, Constraint, Lost),
    Rank is popcount(Lost).

% The questions that a plain space answers.

vs_specific:specific(tolerant(Task, Doubts), Hypothesis) :-
    (   Task = task(_, waiting, _, _)
    ->  Hypothesis = nothing
    ;   maplist(arg(2), Doubts, Menus),
        lowest(Task, Menus, Hypothesis)
    ).

vs_general:general(tolerant(Task, Doubts), Hypothesis) :-
    space_menu(tolerant(Task, Doubts), Menu),
    (   loosest(Menu, Hypothesis)
    *-> true
    ;   Task = task(_, waiting, _, _),
        Hypothesis = nothing
    ).

vs_status:status_witnesses(tolerant(Task, Doubts), Answer) :-
    Space = tolerant(Task, Doubts),
    once(findnsols(2, Hypothesis, specific(Space, Hypothesis), Lowest)),
    catch(lowest_status(Lowest, Space, Answer),
          error(versionspace(_), unlisted),
          Answer = [open, Lowest]).

vs_verdict:excluding_member(tolerant(Task0, Doubts), Values, Hypothesis) :-
    Task0 = task(Language, Stage, goal(All0, Slack, Spare), Parts),
    (   Stage == waiting
    ->  Hypothesis = nothing
    ;   % More copies of the instance than may be covered.
        All is ((All0 + 1) << (Slack + 1)) - 1,
        Copies is All xor All0,
        maplist(with_negative(Copies), Parts, Doubts, Values, Menus),
        lowest(task(Language, Stage, goal(All, Slack, Spare), Parts), Menus, Hypothesis)
    ).

vs_verdict:fitting_member(tolerant(Task, Doubts), Values, Hypothesis) :-
    Task = task(_, _, _, Parts),
    maplist(with_positive(Task), Parts, Doubts, Values, Menus),
    lowest(Task, Menus, Hypothesis).

lowest_status([], _, [collapsed, []]).
lowest_status([Specific|Others], Space, Answer) :-
    Space = tolerant(task(Language, _, _, _), _),
    (   ( Others \== [] ; is_dense(Language, Specific) )
    ->  Answer = [open, [Specific|Others]]
    ;   once(general(Space, General)),
        ( General == Specific -> Status = converged ; Status = open ),
        Answer = [Status, [General]]
    ).

is_dense(Language, Hypothesis) :-
    language_fields(Language, Fields),
    member(Name=Constraint, Hypothesis),
    memberchk(Name=Kind, Fields),
    kind_dense(Kind, Constraint).

with_negative(Copies, part(_, _, Kind, _, _)-_, doubt(_, Choices), Value, Menu) :-
    maplist(choice_with_negative(Kind, Value, Copies), Choices, Menu).

choice_with_negative(Kind, Value, Copies, option(Piece, 1, Mask0, Lost), option(Piece, 1, Mask, Lost)) :-
    ( kind_covers(Kind, Piece, Value) -> Mask = Mask0 ; Mask is Mask0 \/ Copies ).

with_positive(task(_, Stage, goal(All, _, Spare), _), Part-Positives, Doubt, Value, Menu) :-
    Doubt = doubt(Sure, Choices),
    arg(3, Part, Kind),
    (   Stage == waiting
    ->  widened_part(All, Part, Value, part(_, _, _, Fitting, _)),
        maplist(ranked_choice(Kind, []), Fitting, Ranked),
        pairs_values(Ranked, Menu)
    ;   Value \== ?,
        kind_widen(Kind, Sure, [Value], Wider),
        Wider \== Sure
    ->  choices(Spare, Part-Positives, Wider, Menu)
    ;   Menu = Choices
    ).

% Menus has the choices of each attribute.
lowest(Task, Menus, Hypothesis) :-
    Task = task(Language, _, goal(_, _, Spare), Parts),
    language_bias(Language, Bias),
    maplist(menu_offer, Parts, Menus, Offers),
    task_plan(Task, Offers, Slots0, State),
    compound_name_arguments(Indexed, parts, Parts),
    maplist(kinded_slot(Bias, Indexed), Slots0, Slots, Kinds),
    trie_new(Memo),
    viable(Slots, State, Memo),
    low_moves(Slots, Kinds, State, Bias-Memo, 0-0, Used-Lost, Picks),
    \+ could_be_lower(Slots, Kinds, Picks, Bias, Used, Lost, Spare),
    picks_hypothesis(Task, Picks, Hypothesis).

menu_offer(part(Index, _, _, _, _)-_, Menu, offer(Index, Axes, none)) :-
    exclude(is_anything, Menu, Choices),
    ( Choices == [] -> Axes = [] ; Axes = [Choices] ).

is_anything(option(?, _, _, _)).

% Without a bias, `?` is never the lowest if some choice misses no positive.
kinded_slot(Bias, Parts, slot(Index, Rivals, Options0, Later, Free), Slot, Kind) :-
    Slot = slot(Index, Rivals, Options, Later, Free),
    Place is Index + 1,
    arg(Place, Parts, part(_, _, Kind, _, _)-_),
    exclude(is_anything, Options0, Choices),
    (   Bias == none,
        memberchk(option(_, _, _, 0), Choices)
    ->  Options = Choices
    ;   Options = Options0
    ).

% A choice is passed over at once if a lower one misses no further positive.
low_moves([], [], _, _, Spent, Spent, []).
low_moves([Slot|Slots], [Kind|Kinds], State0, Bias-Memo, Used0-Lost0, Spent, [Index-Piece|Picks]) :-
    Slot = slot(Index, _, Options, _, _),
    real_move(Slot, State0, option(Piece, _, _, Loses), State),
    Lost is Lost0 \/ Loses,
    \+ ( ( Bias == none ; Piece \== ? ),
         Spare is popcount(Lost),
         has_lower(Options, Kind, Piece, Lost, Spare)
       ),
    viable(Slots, State, Memo),
    ( Piece == ? -> Used = Used0 ; Used is Used0 \/ (1 << Index) ),
    low_moves(Slots, Kinds, State, Bias-Memo, Used-Lost, Spent, Picks).

could_be_lower([Slot|Slots], [Kind|Kinds], [Index-Piece|Picks], Bias, Used, Lost, Spare) :-
    (   arg(3, Slot, Options),
        bias_admits(Bias, Used, Index),
        has_lower(Options, Kind, Piece, Lost, Spare)
    ->  true
    ;   could_be_lower(Slots, Kinds, Picks, Bias, Used, Lost, Spare)
    ).

has_lower(Options, Kind, Piece, Lost, Spare) :-
    member(option(Lower, _, _, Loses), Options),
    popcount(Lost \/ Loses) =< Spare,
    Lower \== Piece,
    kind_more_general(Kind, Piece, Lower).
