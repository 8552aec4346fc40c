:- module(vs_question_search,
          [ best_question/4             % +Language, +Space, +Reading, -Instance
          ]).

/** <module> Questions for the library, which has no other solver than Prolog

A dispute (disputes.pl) is solved by giving each column a value in turn. A choice is dropped as
soon as the conditions that it fails leave no solution. The values come from a list for each column.
That list is _complete_ if the column declares its values, or is one attribute as it stands.

Reading is as in library/reading.pl, and Space is an engine of library/engines.pl.
*/

:- use_module(library(apply), [foldl/4, foldl/6, include/3, maplist/3, maplist/4]).
:- use_module(library(lists), [max_list/2, member/2, nth0/3, nth1/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(pairs), [pairs_keys_values/3, pairs_values/2]).
:- use_module(library(solution_sequences), [distinct/2, limit/2]).
:- use_module('../library/engines').
:- use_module('../library/instances', [formula_value/3]).
:- use_module('../errors').
:- use_module('../masks').
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- use_module(cells).
:- use_module(disputes).

most_compared(2000).
steps_to_compare(20 000).               % values tried once a question is known
steps_to_find(1 000 000).               % values tried before, unless every list is complete
vote_steps(20 000 000).

%!  best_question(+Language, +Space, +Reading, -Instance) is semidet.
%
%   Instance is a list of `Column=Value` that splits the space as evenly as any that was tried.
%   Fails if it is proved that no instance splits it. Without a question or a proof, throws the
%   error `undecided`.

best_question(Language, Space, Reading, Instance) :-
    once(answer(Space, status(open))),
    (   dispute(Language, Space, Dispute, Whole),
        dispute_instances(Language, Reading, Dispute, Found, Lacking),
        include(is_question(Space), Found, Questions),
        ( Questions \== [] ; Found == [], Whole == true )
    ->  (   Questions \== []
        ->  most_even(Space, Questions, Instance)
        ;   Lacking = [Cell|_],
            lacking_values(Cell)
        )
    ;   undecided("S or G is endless or too long to list. Add examples", [])
    ).

is_question(Space, _-Values) :-
    once(answer(Space, verdict(Values, unknown))).

lacking_values(cell(Column, _, Kind, _)) :-
    (   kind_has(Kind, fallible)
    ->  undecided("only some values of ~w could be tried. If its kind is written in Prolog, give \c
                   it propose_value/2. If it is a grammar, make it unambiguous", [Column])
    ;   undecided("only some values of ~w could be tried. Declare its values, or ask from Python, \c
                   which has a stronger solver", [Column])
    ).

undecided(Format, Arguments) :-
    format(string(Reason), Format, Arguments),
    refuse_as(undecided, "No question was found, but there may be one: ~s.", [Reason]).

% A few of a long space's negatives leave more to dispute than all do, so no question is lost.
dispute(_, Space, Dispute, true) :-
    ( Space = long(working(Plain, _), _) ; Space = space(_, _, _, _), Plain = Space ),
    floor_dispute(Plain, Dispute),
    Dispute \== none.
dispute(Language, Space, Dispute, Whole) :-
    member(Most, [16, 256, 4096, 65536]),
    maplist(first_members(Space, Most), [specific, general], [S, G], [IsS, IsG]),
    boundary_dispute(Language, S, G, Dispute),
    ( IsS == whole, IsG == whole -> Whole = true ; Whole = false ).
% The members over the values seen may all agree, where one with a new value does not.
dispute(Language, Space, Dispute, false) :-
    first_members(Space, 16, specific, S, _),
    Anything = [],
    boundary_dispute(Language, S, [Anything], Dispute).

% Fails if the Boundary cannot be listed.
first_members(Space, Most, Boundary, Members, Extent) :-
    catch(findall(Member, limit(Most, member_of(Boundary, Space, Member)), Members),
          error(versionspace(_), unlisted),
          fail),
    (   ( length(Members, Most) ; answer(Space, endless(Boundary)) )
    ->  Extent = part
    ;   Extent = whole
    ).

member_of(specific, Space, Hypothesis) :- answer(Space, specific(Hypothesis)).
member_of(general, Space, Hypothesis) :- answer(Space, general([], Hypothesis)).

most_even(Space, Questions, Instance) :-
    pairs_keys_values(Questions, Instances, Rows),
    vote_steps(Steps),
    engine_votes(Space, [], Steps, Rows, Votes),
    maplist(unevenness, Votes, Keys),
    pairs_keys_values(Ranked, Keys, Instances),
    keysort(Ranked, [_-Instance|_]).

unevenness([For, Against], Key) :-
    ( integer(For), For + Against > 0 -> Key is abs(For - Against) rdiv (For + Against) ; Key = 2 ).

% Instances are the first solutions, as `Instance-Values`. Lacking are the cells whose lists are not
% complete. If both are empty, the dispute has no solution.
dispute_instances(Language, reading(Cells, Sources, _, _), Dispute, Instances, Lacking) :-
    pairs_values(Sources, Formulas),
    findall(Values-Whole,
            ( nth1(Position, Cells, Cell),
              cell_values(Language, Formulas, Dispute, Position, Cell, Values, Whole)
            ),
            Lists),
    Dispute = dispute(Conditions, Covered, Missed, _),
    findall(Last-check(Bit, Formula, Kind, Constraint),
            ( nth0(Number, Conditions, Index-Constraint),
              nth0(Index, Sources, (_=Kind)-Formula),
              findall(Position, sub_term(cell(Position), Formula), Positions),
              max_list(Positions, Last),
              Bit is 1 << Number
            ),
            Checks),
    foldl(level(Checks), Cells, Lists, Levels, 1, _),
    goal(Covered, Missed, Goal),
    findall(Cell, ( nth0(At, Lists, _-false), nth0(At, Cells, Cell) ), Lacking),
    ( Lacking == [] -> Steps = inf ; steps_to_find(Steps) ),
    length(Cells, Count),
    functor(Row, row, Count),
    Search = search(Goal, Row, Steps),
    most_compared(Most),
    findall(Found,
            limit(Most, ( assigned(Levels, Search, 0-0, []),
                          solution(Search, Cells, Sources, Found)
                        )),
            Instances).

level(Checks, cell(Column, _, Kind, _), Values-_, level(Position, Column, Kind, Values, Own),
      Position, Next) :-
    findall(Check, member(Position-Check, Checks), Own),
    Next is Position + 1.

% Rules become masks of their conditions.
goal(Covered0, Missed0, goal(Covered, Missed)) :-
    (   Covered0 = some(Rules)
    ->  maplist(rule_mask, Rules, Masks),
        Covered = some(Masks)
    ;   Covered = Covered0
    ),
    maplist(maplist(rule_mask), Missed0, Missed).

rule_mask(Rule, Mask) :-
    sort(Rule, Numbers),
    mask_of(Numbers, Mask).

% Met and Failed are masks of the conditions whose columns have values. Given has those columns.
assigned([], _, _, _).
assigned([level(Position, Column, Kind, Listed, Checks)|Levels], Search, State0, Given) :-
    Search = search(Goal, Row, _),
    arg(Position, Row, Value),
    (   memberchk(Column=Same, Given)
    ->  findall(Read, kind_read_value(Kind, Same, Read), Values)
    ;   Values = Listed
    ),
    findall(Failures-(Value-State),
            ( member(Value, Values),
              step(Search),
              foldl(checked(Row), Checks, State0, State),
              may_be_solved(Goal, State),
              State = _-Failed,
              Failures is popcount(Failed)
            ),
            Choices),
    keysort(Choices, NearestFirst),
    member(_-(Value-State), NearestFirst),
    assigned(Levels, Search, State, [Column=Value|Given]).

step(Search) :-
    arg(3, Search, Steps),
    ( Steps == inf -> true ; succ(Fewer, Steps), nb_setarg(3, Search, Fewer) ).

checked(Row, check(Bit, Formula, Kind, Constraint), Met0-Failed0, Met-Failed) :-
    formula_value(Formula, Row, Value),
    \+ has_gap(Value),
    (   kind_covers(Kind, Constraint, Value)
    ->  Met is Met0 \/ Bit, Failed = Failed0
    ;   Met = Met0, Failed is Failed0 \/ Bit
    ).

may_be_solved(goal(Covered, Missed), Met-Failed) :-
    may_be_covered(Covered, Failed),
    member(Rules, Missed),
    \+ ( member(Rule, Rules), Rule /\ \Met =:= 0 ),
    !.

may_be_covered(some(Rules), Failed) :-
    member(Rule, Rules),
    Rule /\ Failed =:= 0,
    !.
may_be_covered(excluding(All, Masks), Failed) :-
    foldl(unless_failed(Failed), Masks, 0-0, _-Excluded),
    Excluded =:= All.

unless_failed(Failed, Mask, Number-Excluded0, Next-Excluded) :-
    Next is Number + 1,
    ( getbit(Failed, Number) =:= 1 -> Excluded = Excluded0 ; Excluded is Excluded0 \/ Mask ).

% A formula that leaves its declared range makes no instance.
solution(Search, Cells, Sources, Instance-Values) :-
    Search = search(_, Row, Steps),
    maplist(attribute_value(Row), Sources, Values),
    findall(Column=Value, ( nth1(At, Cells, cell(Column, _, _, _)), arg(At, Row, Value) ), Items),
    findall(Item, distinct(Name, ( member(Item, Items), Item = (Name=_) )), Instance),
    steps_to_compare(Few),
    ( Steps == inf -> Left = Few ; Left is min(Steps, Few) ),
    nb_setarg(3, Search, Left).

attribute_value(Row, (_=Kind)-Formula, Value) :-
    formula_value(Formula, Row, Found),
    kind_read_value(Kind, Found, Value).
