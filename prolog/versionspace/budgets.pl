:- module(vs_budgets,
          [ budget/2,                   % +Steps, -Budget
            unlimited_budget/1,         % -Budget
            budgeted/3,                 % +Steps, :Goal, -Answer
            steps_left/2,               % +Budget, -Steps
            charge/2,                   % +Budget, +Steps
            charged/2,                  % +Budget, :Goal
            check_charged/0,
            step_price/2,               % +Negatives, -Price
            within_steps/3,             % +Budget, +Negatives, :Goal
            solution_count/2,           % :Goal, -Count
            or_uncounted/2,             % :Goal, ?Result
            add_effort/1,               % +Amount
            effort_of/2                 % :Goal, -Amount
          ]).

/** <module> Budgets that count steps

A step is one Prolog inference on short masks; long masks cost more. A _budget_
holds the steps that are left, and keeps its balance on backtracking. Whatever
finds it too small throws `out_of_steps`.
*/

:- meta_predicate
    budgeted(+, 2, -),
    charged(+, 0),
    within_steps(+, +, 0),
    solution_count(0, -),
    or_uncounted(0, ?),
    effort_of(0, -).

%!  budget(+Steps, -Budget) is det.
%!  unlimited_budget(-Budget) is det.
%!  steps_left(+Budget, -Steps) is det.

budget(Steps, budget(Steps)).

unlimited_budget(Budget) :-
    budget(1 000 000 000 000 000 000, Budget).

steps_left(budget(Steps), Steps).

%!  budgeted(+Steps, :Goal, -Answer) is semidet.
%
%   Calls call(Goal, Budget, Result) with a new budget of Steps. Answer is `[Result, Left]`, with
%   the steps that were not needed. Result is `uncounted` as in or_uncounted/2.

budgeted(Steps, Goal, [Result, Left]) :-
    budget(Steps, Budget),
    or_uncounted(call(Goal, Budget, Found), Found),
    Result = Found,
    steps_left(Budget, Left).

%!  charge(+Budget, +Steps) is det.
%
%   Takes Steps in advance of some work. Work that is refused costs nothing.

charge(Budget, Steps) :-
    steps_left(Budget, Left),
    (   Steps =< Left
    ->  spend(Budget, Steps)
    ;   throw(out_of_steps)
    ).

%!  charged(+Budget, :Goal) is semidet.
%!  check_charged is det.
%
%   Calls Goal once, and then charges the inferences that it took. Unlike within_steps/3, it cuts
%   Goal off only where that calls check_charged/0, so Goal may call anything.

charged(Budget, Goal) :-
    statistics(inferences, Before),
    steps_left(Budget, Left),
    last_inference(Outer),
    Last is min(Outer, Before + Left),
    b_setval(vs_last_inference, Last),
    ( call(Goal) -> Outcome = true ; Outcome = false ),
    b_setval(vs_last_inference, Outer),
    statistics(inferences, After),
    Steps is After - Before,
    charge(Budget, Steps),
    Outcome == true.

check_charged :-
    last_inference(Last),
    statistics(inferences, Now),
    ( Now =< Last -> true ; throw(out_of_steps) ).

last_inference(Last) :-
    ( nb_current(vs_last_inference, Found), number(Found) -> Last = Found ; Last is inf ).

spend(Budget, Steps) :-
    steps_left(Budget, Left0),
    Left is max(0, Left0 - Steps),
    nb_setarg(1, Budget, Left).

%!  step_price(+Negatives, -Price) is det.
%
%   An inference on masks as long as Negatives costs Price steps.

step_price(Negatives, Price) :-
    Price is 1 + msb(Negatives + 1) // 2048.

%!  within_steps(+Budget, +Negatives, :Goal) is semidet.
%
%   Calls Goal once. It may be cut off anywhere, so it must not load code or
%   call a user's kind. Nor may it call findall/3: when SWI-Prolog cuts one off as it
%   starts, an enclosing findall/3 loses its solutions.

within_steps(Budget, Negatives, Goal) :-
    step_price(Negatives, Price),
    steps_left(Budget, Left),
    Limit is max(1, Left // Price),
    statistics(inferences, Before),
    (   call_with_inference_limit(Goal, Limit, Outcome)
    ->  true
    ;   Outcome = failed
    ),
    statistics(inferences, After),
    spend(Budget, Price * (After - Before)),
    (   Outcome == inference_limit_exceeded
    ->  throw(out_of_steps)
    ;   Outcome \== failed
    ).

%!  solution_count(:Goal, -Count) is det.
%
%   As aggregate_all/3, whose library takes longer to load than most counts do.

solution_count(Goal, Count) :-
    Counter = count(0),
    forall(Goal, ( arg(1, Counter, Before), After is Before + 1, nb_setarg(1, Counter, After) )),
    arg(1, Counter, Count).

%!  or_uncounted(:Goal, ?Result) is det.
%
%   Result is what Goal binds it to, or `uncounted` if the steps run out or a
%   kind has too many constraints.

or_uncounted(Goal, Result) :-
    catch(Goal, Ball, ( gives_up(Ball) -> Result = uncounted ; throw(Ball) )).

gives_up(out_of_steps).
gives_up(error(versionspace(_), Context)) :-
    ( Context == too_many_constraints ; Context == unlisted ).

%!  add_effort(+Amount) is det.
%!  effort_of(:Goal, -Amount) is semidet.
%
%   Amount is what the calls of add_effort/1 within Goal add up to. Clauses report their proofs
%   this way, which unlike inferences do not depend on what earlier calls have cached.

add_effort(Amount) :-
    (   nb_current(vs_effort, Before)
    ->  After is Before + Amount,
        nb_setval(vs_effort, After)
    ;   true
    ).

effort_of(Goal, Amount) :-
    nb_setval(vs_effort, 0),
    once(Goal),
    nb_getval(vs_effort, Amount).
