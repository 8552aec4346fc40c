:- module(vs_engines,
          [ answer/2,                   % +Engine, +Question
            engine_votes/4              % +Engine, +Ends, +Values, -Votes
          ]).

/** <module> The questions that the library puts to the engine

An engine is a space as in space/space.pl or, if it has very many negatives, one of long_space.pl.
*/

:- use_module('../general/filter', [freed/3]).
:- use_module('../space/general', [general/2, general/3]).
:- use_module('../space/specific', [specific/2]).
:- use_module('../space/status', [collapsed/1, status/2]).
:- use_module('../space/verdict', [verdict/3]).
:- autoload(long_space, [long_answer/1]).
:- autoload('../counting/census', [default_budget/1, general_size/3, space_size/3]).
:- autoload('../counting/members', [space_holds/2, space_member/2]).
:- autoload('../counting/votes', [poll/4, poll_total/2, poll_votes/4]).

%!  answer(+Engine, +Question) is nondet.
%
%   Question is one of these:
%
%     - `specific(H)`, `general(Filter, H)` or `member(Filter, H)`, which list S, G and the space.
%       They may leave out what fails Filter, which is as in general/filter.pl.
%     - `holds(H)`, `collapsed`, `status(Status)` or `verdict(Values, Verdict)`.
%     - `size(Size)` or `general_size(Size)`.

answer(Engine, Question) :-
    question_goal(Question, Engine, Goal),
    asked(Goal).

% Goal has an engine as its first argument. Each type of engine has predicates of these names.
asked(Goal) :-
    (   arg(1, Goal, long(_, _))
    ->  long_answer(Goal)
    ;   call(Goal)
    ).

question_goal(specific(H), Engine, specific(Engine, H)).
question_goal(general(Filter, H), Engine, Goal) :-
    (   Filter \== [],
        Engine = task(_, _, _, _)
    ->  Goal = general(Engine, Filter, H)
    ;   freed_engine(Filter, Engine, Freed),
        Goal = general(Freed, H)
    ).
question_goal(member(Filter, H), Engine, space_member(Freed, H)) :-
    freed_engine(Filter, Engine, Freed).
question_goal(holds(H), Engine, space_holds(Engine, H)).
question_goal(collapsed, Engine, collapsed(Engine)).
question_goal(status(Status), Engine, status(Engine, Status)).
question_goal(verdict(Values, Verdict), Engine, verdict(Engine, Values, Verdict)).
question_goal(size(Size), Engine, space_size(Engine, Budget, Size)) :-
    default_budget(Budget).
question_goal(general_size(Size), Engine, general_size(Engine, Budget, Size)) :-
    default_budget(Budget).

% A long space takes no other demands: a few of its negatives may not yet show that an attribute
% needs to be constrained.
freed_engine(Filter, Engine, Freed) :-
    (   Engine = long(working(Space0, Rest), Known)
    ->  freed(Filter, Space0, Space),
        Freed = long(working(Space, Rest), Known)
    ;   freed(Filter, Engine, Freed)
    ).

%!  engine_votes(+Engine, +Ends, +Values, -Votes) is det.
%
%   Votes is `[For, Against]`, both of which may be `uncounted`.

engine_votes(Engine, Ends, Values, Votes) :-
    (   Ends \== uncounted,
        Engine \= long(_, _),
        default_budget(Budget),
        poll(Engine, Ends, Budget, Poll),
        poll_total(Poll, [Total, Left]),
        Total \== uncounted,
        poll_votes(Poll, [Values], Left, [[Found], _]),
        Found = [_, _]
    ->  Votes = Found
    ;   Votes = [uncounted, uncounted]
    ).
