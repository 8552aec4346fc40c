:- module(vs_votes,
          [ voters/4,                     % +Space, +Ends, +Steps, -Voters
            voter_count/2,              % +Voters, -TotalAndLeft
            instance_votes/4,           % +Voters, +Rows, +Steps, -VotesAndLeft
            each_counted/4              % :Count, +Rows, +Steps, -VotesAndLeft
          ]).

/** <module> How many hypotheses cover an instance, and how many do not

Votes are `[For, Against]`, both `uncounted` past the budget. For counts the
hypotheses that cover every completion of the instance, and Against those that
cover none, so with missing values some abstain. Each is a count of the space without
the options that fail on the instance. accelerators/diagram.pl serves many at once.

An endless range has its ends counted at the values of the examples and of the
instance, which makes every count finite.
*/

:- use_module(library(apply), [convlist/3, include/3, maplist/3, maplist/5]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../memo').
:- use_module('../protocol/kind').
:- use_module(count).
:- use_module('../budgets').
:- use_module('../space/options').
:- use_module('../space/space', [with_values/3]).

:- meta_predicate each_counted(3, +, +, -).

% What it costs to find the options of one attribute that pass a row.
attribute_steps(20).

%!  voters(+Space, +Ends, +Steps, -Voters) is det.
%
%   Voters is what all instances share. Ends has an `[Index, Values]` for the
%   endless attributes whose examples have more values than Space keeps.

voters(Space0, Ends, Steps, voters(Space, Base, Left)) :-
    Space0 = space(Language, Stage, Goal, Parts0),
    maplist(with_ends(Ends), Parts0, Parts),
    Space = space(Language, Stage, Goal, Parts),
    budgeted(Steps, base(Space), [Base, Left]).

with_ends(Ends, Part0-Positives, Part-Positives) :-
    arg(1, Part0, Index),
    ( memberchk([Index, Values], Ends) -> with_values(Values, Part0, Part) ; Part = Part0 ).

base(Space, Budget, base(Domains, Count)) :-
    space_domains(Space, votes, Budget, Domains),
    domains_count(Space, Domains, Budget, Count).

%!  voter_count(+Voters, -Answer) is det.
%
%   Answer is `[Total, Left]`: the voters on an instance that brings no new value,
%   and the steps that were not needed.

voter_count(voters(Space, Base, Left), [Total, Left]) :-
    (   Base = base(_, Count)
    ->  with_nothing(Space, Count, Total)
    ;   Total = uncounted
    ).

%!  instance_votes(+Voters, +Rows, +Steps, -Answer) is det.
%
%   Answer is `[Votes, Left]`, with votes for each row. The rows share the Steps.

instance_votes(voters(Space, Base, _), Rows, Steps, Answer) :-
    with_memo(Memo, each_counted(counted_votes(Space, Base, Memo), Rows, Steps, Answer)).

%!  each_counted(:Count, +Rows, +Steps, -Answer) is det.
%
%   Answer is as for instance_votes/4, where call(Count, Budget, Row, Votes) counts one row.

each_counted(Count, Rows, Steps, [Votes, Left]) :-
    budget(Steps, Budget),
    maplist(row_votes(Count, Budget), Rows, Votes),
    steps_left(Budget, Left).

row_votes(Count, Budget, Values, Votes) :-
    (   \+ steps_left(Budget, 0),
        or_uncounted(call(Count, Budget, Values, Found), Found),
        Found \== uncounted
    ->  Votes = Found
    ;   Votes = [uncounted, uncounted]
    ).

counted_votes(Space, base(Shared, SharedCount), Memo, Budget, Values, [For, Against]) :-
    Space = space(_, _, _, Parts),
    length(Parts, Attributes),
    attribute_steps(Steps),
    charge(Budget, Steps * Attributes),
    maplist(known_ballot(Space, Budget, Memo), Parts, Shared, Values, Ballots),
    (   memberchk(ballot(_, _, _, larger), Ballots)
    ->  ballots_count(1, Space, Ballots, Budget, Count)
    ;   Count = SharedCount
    ),
    ballots_count(2, Space, Ballots, Budget, For),
    ( has_gap(Values) -> ballots_count(3, Space, Ballots, Budget, Fitting) ; Fitting = For ),
    with_nothing(Space, Count, Total),
    Against is Total - Fitting.

ballots_count(Which, Space, Ballots, Budget, Count) :-
    maplist(arg(Which), Ballots, Domains),
    domains_count(Space, Domains, Budget, Count).

known_ballot(Space, Budget, Memo, Part, Shared, Value, Ballot) :-
    (   Part = part(_, _, _, [(?)-_], _)-_
    ->  Ballot = ballot(Shared, Shared, Shared, same)
    ;   arg(1, Shared, Index),
        memoized(Memo, Index-Value, Ballot, ballot(Space, Budget, Part, Shared, Value, Ballot))
    ).

% A ballot has the domain of one attribute, what of it covers Value and what fits it, and
% whether Value makes the domain `larger`.
ballot(Space, Budget, Part, Shared, Value, ballot(All, Covering, Fitting, Growth)) :-
    own_domain(Space, Budget, Part, Shared, Value, Domain, Growth),
    Part = part(_, _, Kind, _, _)-_,
    merged_domain(Domain, All),
    passing_domain(kind_covers(Kind), Value, Budget, Domain, Covering),
    (   Value == ?
    ->  Fitting = All
    ;   has_gap(Value)
    ->  passing_domain(kind_fits(Kind), Value, Budget, Domain, Fitting)
    ;   Fitting = Covering
    ).

% An option may stand for pieces that a value tells apart, unless it was laid out
% with that value. Some kinds also have more constraints for knowing it.
own_domain(Space, Budget, Part0-Positives, Shared, Value, Domain, Growth) :-
    Part0 = part(_, _, Kind, Choices, Column),
    (   (   Value == ?
        ;   Choices \== [],
            forall(member(Constraint-_, Choices), kind_covers(Kind, Constraint, Value))
        ;   memberchk(Value-_, Column)
        )
    ->  Domain = Shared,
        Growth = same
    ;   with_values([Value], Part0, Part),
        part_domain(Space, votes, Budget, Part-Positives, Domain),
        pairs_keys(Choices, Floor),
        (   ( \+ is_firm(Floor) ; kind_has(Kind, endless) ; kind_has(Kind, clause) )
        ->  Growth = larger
        ;   Growth = same
        )
    ).

% Options that a value passes leave room for it, so none of their combinations is void.
passing_domain(Test, Value, Budget, domain(Index, Axes0, Apart0), Passing) :-
    convlist(passing_axis(Test, Value, Budget), Axes0, Axes),
    (   Known = option(known(true), _, _, _),
        Apart0 \== none,
        memberchk(Known, Apart0),
        passes(Test, Value, Known)
    ->  Apart = [Known]
    ;   Apart = none
    ),
    merged_domain(domain(Index, Axes, Apart), Passing).

passing_axis(Test, Value, Budget, Axis, Passing) :-
    length(Axis, Options),
    attribute_steps(Steps),
    charge(Budget, Steps * Options),
    include(passes(Test, Value), Axis, Passing),
    Passing \== [].

passes(Test, Value, option(Piece, _, _, _)) :-
    call(Test, Piece, Value).
