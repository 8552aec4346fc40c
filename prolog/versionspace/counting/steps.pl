:- module(vs_steps,
          [ purse/2,                    % +Steps, -Purse
            bottomless/1,               % -Purse
            purse_left/2,               % +Purse, -Steps
            pay/2,                      % +Purse, +Steps
            step_price/2,               % +Negatives, -Price
            metered/3,                  % +Purse, +Negatives, :Goal
            solution_count/2,           % :Goal, -Count
            or_uncounted/2              % :Goal, ?Result
          ]).

/** <module> Budgets that count steps

A step is one Prolog inference on short masks; long masks cost more. A _purse_
holds the steps that are left, and keeps its balance on backtracking. Whatever
finds it empty throws `out_of_steps`.
*/

:- meta_predicate
    metered(+, +, 0),
    solution_count(0, -),
    or_uncounted(0, ?).

%!  purse(+Steps, -Purse) is det.
%!  bottomless(-Purse) is det.
%!  purse_left(+Purse, -Steps) is det.

purse(Steps, purse(Steps)).

bottomless(purse(1 000 000 000 000 000 000)).

purse_left(purse(Steps), Steps).

%!  pay(+Purse, +Steps) is det.
%
%   Pays in advance. Work that is refused costs nothing.

pay(Purse, Steps) :-
    purse_left(Purse, Left),
    (   Steps =< Left
    ->  spend(Purse, Steps)
    ;   throw(out_of_steps)
    ).

spend(Purse, Steps) :-
    purse_left(Purse, Left0),
    Left is max(0, Left0 - Steps),
    nb_setarg(1, Purse, Left).

%!  step_price(+Negatives, -Price) is det.
%
%   An inference on masks as long as Negatives costs Price steps.

step_price(Negatives, Price) :-
    Price is 1 + msb(Negatives + 1) // 2048.

%!  metered(+Purse, +Negatives, :Goal) is semidet.
%
%   Calls Goal once. It may be cut off anywhere, so it must not load code or
%   call a user's kind. Nor may it call findall/3: when SWI-Prolog cuts one off as it
%   starts, an enclosing findall/3 loses its solutions.

metered(Purse, Negatives, Goal) :-
    step_price(Negatives, Price),
    purse_left(Purse, Left),
    Limit is max(1, Left // Price),
    statistics(inferences, Before),
    (   call_with_inference_limit(Goal, Limit, Outcome)
    ->  true
    ;   Outcome = failed
    ),
    statistics(inferences, After),
    spend(Purse, Price * (After - Before)),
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
