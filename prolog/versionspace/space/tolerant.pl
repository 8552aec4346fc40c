:- module(vs_tolerant,
          [ tolerant_space/6,           % +Language, +Stage, +Count, +Budgets, +Attributes, -Space
            constrainable/2             % +Space, -Indices
          ]).

/** <module> Spaces that allow for wrong labels, after Mitchell's multiple boundary sets

A tolerant space holds the hypotheses that miss at most Spare positives and cover at
most Slack negatives. It is `tolerant(Task, Doubts)`, with a task as in
counting/task.pl, and it answers whatever a plain space does.

Mitchell keeps, for each i, the least hypotheses that miss at most i positives. That
set is a product, and can be huge. So here each attribute has its own _choices_
(tolerant_choices.pl), and S is searched for among their combinations (tolerant_specific.pl).

Doubts has a `doubt(Sure, Choices)` for each attribute. Sure is a floor that lies below
all its choices. The stage is `waiting` while every positive may be missed.
*/

:- use_module(library(apply), [maplist/3, maplist/4, maplist/5]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../counting/steps', [unlimited_budget/1]).
:- use_module('../counting/task').
:- use_module('../extremes').
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module(general, [general/2, general_axes/3]).
:- use_module(space).
:- use_module(specific, [specific/2]).
:- use_module(status, [status_witnesses/2]).
:- use_module(tolerant_choices).
:- use_module(tolerant_specific).
:- use_module(verdict, [widened_part/4]).

:- multifile
    vs_specific:specific/2, vs_status:status_witnesses/2,
    vs_verdict:excluding_member/3, vs_verdict:fitting_member/3.

%!  tolerant_space(+Language, +Stage, +Count, +Budgets, +Attributes, -Space) is det.
%
%   As prepared_space/5. Budgets are `[Spare, Slack]`. Attributes has a
%   `[Sure, Cells, Seen, Doubted]` for each attribute, where Doubted are cells of the
%   positives whose values Sure does not cover.

tolerant_space(Language, Stage, Count, [Spare, Slack], Attributes, tolerant(Task, Doubts)) :-
    maplist(plain_attribute, Attributes, Plain, Doubted),
    prepared_space(Language, waiting, Count, Plain, space(_, _, All, Sure)),
    Task = task(Language, Stage, goal(All, Slack, Spare), Parts),
    maplist(doubted_part(Task), Sure, Doubted, Parts, Doubts).

%!  constrainable(+Space, -Indices) is det.
%
%   Indices are the attributes that can be constrained without missing too many.

constrainable(tolerant(task(_, _, _, Parts), _), Indices) :-
    findall(Index,
            ( member(part(Index, _, _, Choices, _)-_, Parts), Choices \= [(?)-_] ),
            Indices).

plain_attribute([Sure, Cells, Seen, Doubted], [Sure, Cells, Seen], Doubted).

doubted_part(Task, Part0, Cells, Part-Positives, doubt(Sure, Choices)) :-
    Task = task(_, Stage, goal(_, _, Spare), _),
    cells_column(Cells, Doubted),
    pairs_keys(Doubted, Values),
    with_values(Values, Part0, part(Index, Name, Kind, Least, Column)),
    pairs_keys(Least, Sure),
    (   Stage == waiting
    ->  Positives = [],
        Choices = listed([])
    ;   Positives = Doubted,
        attribute_choices(Task, part(Index, Name, Kind, _, Column)-Positives, Sure, Choices)
    ),
    (   ( Stage == waiting ; Sure == [], may_all_be_missed(Positives, Spare) )
    ->  Floor = Sure
    ;   laid_floor(Choices, Kind, Sure, Floor)
    ),
    floor_choices(Kind, Column, Floor, Laid),
    Part = part(Index, Name, Kind, Laid, Column).

% The floor above which the attribute is laid out for G and for counting.
laid_floor(chains(_), _, Sure, Sure).
laid_floor(listed(Options), Kind, Sure, Floor) :-
    maplist(arg(1), Options, Constraints),
    (   Constraints \== [?],
        kind_has(Kind, joins)
    ->  Floor = Sure
    ;   minimal(kind_more_general(Kind), Constraints, Floor)
    ).

% The questions that a plain space answers.

vs_specific:specific(tolerant(Task, Doubts), Hypothesis) :-
    (   Task = task(_, waiting, _, _)
    ->  Hypothesis = nothing
    ;   least_member(Task, Doubts, Hypothesis)
    ).

vs_status:status_witnesses(tolerant(Task, Doubts), Answer) :-
    Space = tolerant(Task, Doubts),
    (   strict_waiting_space(Task, Plain),
        status_witnesses(Plain, [open, Witnesses])
    ->  Answer = [open, Witnesses]
    ;   once(findnsols(2, Hypothesis, specific(Space, Hypothesis), Lowest)),
        lowest_status(Lowest, Space, Answer)
    ).

vs_verdict:excluding_member(tolerant(Task0, Doubts0), Values, Hypothesis) :-
    Task0 = task(Language, Stage, goal(All0, Slack, Spare), Parts),
    (   Stage == waiting
    ->  Hypothesis = nothing
    ;   % More copies of the instance than may be covered.
        All is ((All0 + 1) << (Slack + 1)) - 1,
        Copies is All xor All0,
        Task = task(Language, Stage, goal(All, Slack, Spare), Parts),
        maplist(with_negative(Task, Copies), Parts, Doubts0, Values, Doubts),
        least_member(Task, Doubts, Hypothesis)
    ).

vs_verdict:fitting_member(tolerant(Task, Doubts0), Values, Hypothesis) :-
    Task = task(_, _, _, Parts),
    maplist(with_positive(Task), Parts, Doubts0, Values, Doubts),
    least_member(Task, Doubts, Hypothesis).

% While every positive may be missed, the members that cover no negative are a plain space.
strict_waiting_space(task(Language, waiting, goal(All, _, _), Parts), Space) :-
    pairs_keys(Parts, Plain),
    Space = space(Language, waiting, All, Plain).

lowest_status([], _, [collapsed, []]).
lowest_status([Specific|Others], Space, Answer) :-
    Space = tolerant(Task, _),
    arg(1, Task, Language),
    (   ( Others \== [] ; is_dense(Language, Specific) ; has_too_many_options(Task) )
    ->  Answer = [open, [Specific|Others]]
    ;   once(general(Space, General)),
        ( General == Specific -> Status = converged ; Status = open ),
        Answer = [Status, [General]]
    ).

% Negatives cannot rule out all the constraints of a kind that has too many to list.
has_too_many_options(Task) :-
    unlimited_budget(Budget),
    catch(( general_axes(Task, Budget, _), fail ), error(versionspace(_), unlisted), true).

is_dense(Language, Hypothesis) :-
    language_fields(Language, Fields),
    member(Name=Constraint, Hypothesis),
    memberchk(Name=Kind, Fields),
    kind_dense(Kind, Constraint).

with_negative(Task, Copies, Part0-Positives, doubt(Sure, Choices0), Value, doubt(Sure, Choices)) :-
    arg(3, Part0, Kind),
    (   Choices0 = listed(Options0)
    ->  maplist(option_with_negative(Kind, Value, Copies), Options0, Options),
        Choices = listed(Options)
    ;   kind_outside(Kind, Sure, [Value], [])
    ->  Choices = Choices0
    ;   with_cells([Value-Copies], Part0, Part),
        attribute_choices(Task, Part-Positives, Sure, Choices)
    ).

option_with_negative(Kind, Value, Copies, option(Piece, 1, Mask0, Lost), Option) :-
    Option = option(Piece, 1, Mask, Lost),
    ( kind_covers(Kind, Piece, Value) -> Mask = Mask0 ; Mask is Mask0 \/ Copies ).

with_positive(Task, Part-Positives, doubt(Sure, Choices0), Value, Doubt) :-
    Task = task(_, Stage, goal(All, _, _), _),
    arg(3, Part, Kind),
    (   Stage == waiting
    ->  widened_part(All, Part, Value, part(_, _, _, Fitting, _)),
        maplist(listed_choice(Kind, []), Fitting, Options),
        Doubt = doubt(Sure, listed(Options))
    ;   kind_joins(Kind, Sure, [Value], [Wider]),
        Wider \== Sure
    ->  attribute_choices(Task, Part-Positives, Wider, Choices),
        Doubt = doubt(Wider, Choices)
    ;   Doubt = doubt(Sure, Choices0)
    ).
