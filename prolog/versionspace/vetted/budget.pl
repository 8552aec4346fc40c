:- module(vs_vetted_budget,
          [ within_budget/4,            % :Goal, +Module, +Rounds, -Outcome
            limit/2                     % ?Resource, ?Amount
          ]).

/** <module> Running users' clauses within a budget

The budget counts inferences, so that a verdict does not depend on the machine.
Processor time is only a backstop, for loops whose every step is slow. It is
read on Prolog's heartbeat, since alarms need a thread that a fork would lose.
*/

:- set_prolog_flag(optimise, true).

:- meta_predicate within_budget(0, +, +, -).

%!  limit(?Resource, ?Amount) is nondet.

limit(inferences, 10_000_000).          % for each round
limit(seconds, 2).                      % for each round
limit(memory, 128_000_000).             % bytes, for each of stacks, atoms and tables
limit(clause_depth, 1000).              % levels of nesting in a clause
limit(value_depth, 200).                % levels of nesting in a solution
limit(text, 1_000_000).                 % characters in one text that is built
limit(number, 100_000).                 % bits in one number that is computed

%!  within_budget(:Goal, +Module, +Rounds, -Outcome) is det.
%
%   Run the deterministic Goal. Outcome is `done` or fault(Fault, Where), and
%   Where is in(Indicator, Place), running(Indicators) with the innermost
%   predicate of Module first, or `unknown`.

within_budget(Goal, Module, Rounds, Outcome) :-
    current_prolog_flag(stack_limit, Stack),
    current_prolog_flag(table_space, Tables),
    current_prolog_flag(heartbeat, Beat),
    catch(call_cleanup(watched(Goal, Module, Rounds, Stack, Outcome),
                       set_limits(Stack, Tables, Beat)),
          Ball,
          fault(Ball, Outcome)).

watched(Goal, Module, Rounds, Stack, Outcome) :-
    limit(inferences, Round),
    limit(memory, Memory),
    statistics(stack, Held),
    statistics(table_space_used, TablesHeld),
    % The heartbeat can name the culprit, so the hard limits lie a little further out.
    Inferences is ceiling(1.1*Rounds*Round),
    StackLimit is min(Stack, Held+2*Memory),
    TableLimit is TablesHeld+Memory,
    (   nb_current(vs_budget, Outer)
    ->  true
    ;   Outer = none
    ),
    b_setval(vs_budget, budget(Module, Rounds, unread, 0)),
    set_limits(StackLimit, TableLimit, 4096),
    call_with_inference_limit(Goal, Inferences, Result),
    !,
    b_setval(vs_budget, Outer),
    (   Result == inference_limit_exceeded
    ->  Outcome = fault(endless, unknown)
    ;   Outcome = done
    ).

set_limits(Stack, Tables, Beat) :-
    set_prolog_flag(heartbeat, Beat),
    set_prolog_flag(stack_limit, Stack),
    set_prolog_flag(table_space, Tables).

fault(over_budget(Fault, Where), fault(Fault, Where)) :-
    !.
fault(inference_limit_exceeded, fault(endless, unknown)) :-
    !.
fault(error(Error, Context), fault(Error, Where)) :-
    Error \= versionspace(_),
    !,
    (   subsumes_term(in(_, _), Context)
    ->  Where = Context
    ;   Where = unknown
    ).
fault(Ball, _) :-
    throw(Ball).

:- multifile prolog:heartbeat/0.
:- dynamic prolog:heartbeat/0.

prolog:heartbeat :-
    (   nb_current(vs_budget, Budget),
        exceeded(Budget, Fault)
    ->  b_setval(vs_budget, none),
        arg(1, Budget, Module),
        prolog_current_frame(Frame),
        running(Frame, Module, 100, Indicators),
        throw(over_budget(Fault, running(Indicators)))
    ;   true
    ).

% The first heartbeat reads the counters and sets the limits from them, so a short goal never
% pays for that. While facts are searched, beats come far more often than asked, so a beat within
% 512 inferences of the last is skipped.
exceeded(Budget, Fault) :-
    Budget = budget(_, Rounds, Ends, Due),
    statistics(inferences, Inferences),
    Inferences >= Due,
    Next is Inferences+512,
    nb_setarg(4, Budget, Next),
    statistics(cputime, Seconds),
    statistics(localused, Frames),
    (   Ends = ends(LastInference, LastSecond, _, MostFrames)
    ->  (   ( Inferences > LastInference ; Seconds > LastSecond )
        ->  Fault = endless
        ;   ( Frames > MostFrames ; too_many_atoms(Ends, Seconds) )
        ->  Fault = resource_error(memory)
        )
    ;   limit(inferences, Steps),
        limit(seconds, Time),
        limit(memory, Memory),
        LastInference is Inferences+Rounds*Steps,
        LastSecond is Seconds+Rounds*Time,
        MostFrames is Frames+Memory//2,
        nb_setarg(3, Budget, ends(LastInference, LastSecond, atoms(Seconds, unread), MostFrames)),
        fail
    ).

% Measuring the atoms visits them all, so it is done only now and then.
too_many_atoms(Ends, Seconds) :-
    arg(3, Ends, atoms(Measured, Most)),
    Seconds > Measured+0.01,
    statistics(atom_space, Atoms),
    (   Most == unread
    ->  limit(memory, Memory),
        Limit is Atoms+Memory
    ;   Limit = Most
    ),
    nb_setarg(3, Ends, atoms(Seconds, Limit)),
    Atoms > Limit.

% The predicates of Module among the Depth frames from Frame up.
running(Frame, Module, Depth, Indicators) :-
    prolog_frame_attribute(Frame, predicate_indicator, Qualified),
    (   Qualified = Module:Indicator
    ->  Indicators = [Indicator|Outer]
    ;   Indicators = Outer
    ),
    (   Depth > 0,
        prolog_frame_attribute(Frame, parent, Parent)
    ->  Next is Depth-1,
        running(Parent, Module, Next, Outer)
    ;   Outer = []
    ).
