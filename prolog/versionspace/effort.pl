:- module(vs_effort,
          [ add_effort/1,               % +Amount
            effort_of/2                 % :Goal, -Amount
          ]).

/** <module> The work of a searched kind, which its answers do not show

A unit is one proof, tried or found. Unlike inferences, these are the same on every run.
*/

:- meta_predicate effort_of(0, -).

%!  add_effort(+Amount) is det.

add_effort(Amount) :-
    (   nb_current(vs_effort, Before)
    ->  After is Before + Amount,
        nb_setval(vs_effort, After)
    ;   true
    ).

%!  effort_of(:Goal, -Amount) is semidet.

effort_of(Goal, Amount) :-
    nb_setval(vs_effort, 0),
    once(Goal),
    nb_getval(vs_effort, Amount).
