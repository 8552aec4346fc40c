:- module(vs_engines,
          [ answer/2,                   % +Engine, +Question
            over_values_seen/2,         % +Engine, +Answer
            engine_votes/5              % +Engine, +Ends, +Steps, +Rows, -Votes
          ]).

/** <module> What answers the library's questions

An _engine_ is one of three terms:

  - a space as in space/space.pl;
  - `disjunctions(_, _, _)`, if a hypothesis has several rules. disjunctions.pl answers for it with
    predicates of the same names as for a space;
  - `long(_, _)`, if a space has very many negatives (long_space.pl).
*/

:- use_module(library(lists), [member/2]).
:- use_module('../general/filter', [freed/3]).
:- use_module('../protocol/kind', [kind_has/2]).
:- use_module('../space/general', [general/2, general/3]).
:- use_module('../space/specific', [specific/2]).
:- use_module('../space/status', [collapsed/1, is_endless/2, is_endless_by_sets/1, status/2]).
:- use_module('../space/verdict', [verdict/3]).
:- autoload(long_space, [long_answer/2]).
:- autoload('../counting/census',
            [default_budget/1, general_size/3, has_unseen_members/1, space_size/3]).
:- autoload('../counting/members', [space_holds/2, space_member/2]).
:- autoload('../counting/votes', [voters/4, voter_count/2, instance_votes/4]).
:- autoload('../disjunctions', [disjunction_answer/1]).

%!  answer(+Engine, +Question) is nondet.
%
%   Question is one of these:
%
%     - `specific(H)`, `general(Filter, H)` or `member(Filter, H)`, which list S, G and the space.
%       They may leave out what fails Filter, which is as in general/filter.pl.
%     - `holds(H)`, `collapsed`, `endless(Boundary)`, `unseen_members` or `status(Status)`.
%     - `verdict(Values, Verdict)`, `size(Size)` or `general_size(Size)`.

answer(Engine, Question) :-
    (   Engine = long(_, _),
        \+ memberchk(Question, [endless(_), unseen_members])
    ->  long_answer(Question, Engine)
    ;   masked_space(Engine, Space)
    ->  masked_answer(Question, Space)
    ;   question_goal(Question, Engine, Goal),
        disjunction_answer(Goal)
    ).

% The working set of a long space shows all that values which were not seen can add.
masked_space(long(working(Space, _), _), Space).
masked_space(Space, Space) :-
    Space = space(_, _, _, _).

masked_answer(Question, Space) :-
    (   Question = general(Filter, Hypothesis),
        Filter \== []
    ->  general(Space, Filter, Hypothesis)
    ;   Question = member(Filter, Hypothesis)
    ->  freed(Filter, Space, Freed),
        space_member(Freed, Hypothesis)
    ;   Question == endless(general),
        is_endless_by_sets(Space)
    ->  true
    ;   question_goal(Question, Space, Goal),
        call(Goal)
    ).

question_goal(specific(H), Engine, specific(Engine, H)).
question_goal(general(_, H), Engine, general(Engine, H)).
question_goal(member(_, H), Engine, space_member(Engine, H)).
question_goal(holds(H), Engine, space_holds(Engine, H)).
question_goal(collapsed, Engine, collapsed(Engine)).
question_goal(endless(Boundary), Engine, is_endless(Boundary, Engine)).
question_goal(unseen_members, Engine, has_unseen_members(Engine)).
question_goal(status(Status), Engine, status(Engine, Status)).
question_goal(verdict(Values, Verdict), Engine, verdict(Engine, Values, Verdict)).
question_goal(size(Size), Engine, space_size(Engine, Budget, Size)) :-
    default_budget(Budget).
question_goal(general_size(Size), Engine, general_size(Engine, Budget, Size)) :-
    default_budget(Budget).

%!  over_values_seen(+Engine, +Answer) is nondet.
%
%   Answer, which is `s`, `g`, `g_size`, `size` or `votes`, leaves out hypotheses with values or
%   bounds that no example shows.

over_values_seen(Engine, s) :-
    answer(Engine, endless(specific)).
over_values_seen(Engine, g) :-
    answer(Engine, endless(general)).
over_values_seen(Engine, g_size) :-
    over_values_seen(Engine, g).
over_values_seen(Engine, size) :-
    answer(Engine, unseen_members),
    answer(Engine, status(open)),
    answer(Engine, size(Size)),
    Size \== infinite.
over_values_seen(Engine, votes) :-
    (   answer(Engine, unseen_members),
        answer(Engine, status(open))
    ;   Engine = space(_, _, _, Parts),
        member(part(_, _, Kind, Choices, _)-_, Parts),
        Choices \= [(?)-_],
        kind_has(Kind, endless)
    ).

%!  engine_votes(+Engine, +Ends, +Steps, +Rows, -Votes) is det.
%
%   Votes has a `[For, Against]` for each list of values in Rows. Both may be `uncounted`. Ends are
%   as for space_ends/2, and Steps is a number or `default`.

engine_votes(Engine, Ends, Steps, Rows, Votes) :-
    (   Ends \== uncounted,
        Engine \= long(_, _),
        ( Steps == default -> default_budget(Budget) ; Budget = Steps ),
        asked(Engine, voters(Engine, Ends, Budget, Voters)),
        asked(Engine, voter_count(Voters, [Total, Left])),
        Total \== uncounted,
        asked(Engine, instance_votes(Voters, Rows, Left, [Found, _]))
    ->  Votes = Found
    ;   findall([uncounted, uncounted], member(_, Rows), Votes)
    ).

asked(Engine, Goal) :-
    ( Engine = disjunctions(_, _, _) -> disjunction_answer(Goal) ; call(Goal) ).
