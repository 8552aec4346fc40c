:- module(vs_bridge,
          [ serve/2,                    % +Request, -Reply
            allow_long_integers/0,
            interrupt/3                 % +Thread, +Id, +Cursor
          ]).

/** <module> Prolog's end of the bridge to Python

Python sends each request as the text of one term, and gets one string back.
The other end of both formats is `engine/versionspace/bridge/wire.py`.

Every process loads this file, so it uses built-ins only.
*/

:- set_prolog_flag(optimise, true).

:- use_module(hosts, [file_in_use/2]).

:- dynamic
    loaded/2,                           % File, Module
    cursor/2.                           % Key, Engine

%!  serve(+Request, -Reply:string) is det.
%
%   Request is request(Id, Steps, Action). Steps free what Python has
%   dropped, and bind the variables of Action that stand for kept terms and
%   big integers. Reply encodes [ok, Result] or [Fault, Text].

serve(request(Id, Steps, Action), Reply) :-
    catch(attempt(Id, Steps, Action, Reply), Error, fault_reply(Error, Reply)).

attempt(Id, Steps, Action, Reply) :-
    steps(Steps),
    b_setval(vs_request, Id),
    action(Action, Reply),
    b_setval(vs_request, none).

steps([]).
steps([Step|Steps]) :-
    step(Step),
    steps(Steps).

step(kept(Key, Term)) :-
    nb_getval(Key, Term).
step(limbs(Sign, Width, Limbs, Integer)) :-
    join_limbs(Limbs, Width, Magnitude),
    Integer is Sign*Magnitude.
step(collect) :-
    garbage_collect_atoms.
step(free(Key)) :-
    nb_delete(Key),
    with_mutex(vs_cursor, forall(retract(cursor(Key, Engine)), engine_destroy(Engine))).

action(call(File, Goal, Out), Reply) :-
    succeed(File, Goal),
    reply(ok, Out, Reply).
action(holds(File, Goal), Reply) :-
    file_module(File, Module),
    (   Module:Goal
    ->  reply(ok, 1, Reply)
    ;   reply(ok, 0, Reply)
    ).
action(keep(File, Goal, Out, Key), Reply) :-
    (   nb_current(Key, _)              % another Python thread asked first
    ->  true
    ;   succeed(File, Goal),
        nb_setval(Key, Out)
    ),
    reply(ok, [], Reply).
action(open(File, Goal, Out, Key, Route, Largest), Reply) :-
    file_module(File, Module),
    current_prolog_flag(stack_limit, Limit),
    engine_create(Page, page(Module:Goal, Out, Route, Largest, Page), Engine,
                  [stack_limit(Limit)]),
    assertz(cursor(Key, Engine)),
    action(next(Key), Reply).
action(next(Key), Reply) :-
    once(cursor(Key, Engine)),
    (   engine_next(Engine, Reply)
    ->  true
    ;   reply(ok, [], Reply)
    ).

succeed(File, Goal) :-
    file_module(File, Module),
    (   Module:Goal
    ->  true
    ;   functor(Goal, Name, Arity),
        throw(failed(Module:Name/Arity))
    ).

%!  page(:Goal, ?Out, +Route, +Largest, -Reply) is nondet.
%
%   Reply encodes the next solutions of Goal: one at first, then twice as
%   many each time, up to Largest.

page(Goal, Out, Route, Largest, Reply) :-
    allow_long_integers,
    Count = count(_),
    nb_setarg(1, Count, 1),
    findnsols(Count, Out, Goal, Solutions),
    arg(1, Count, Size),
    Next is min(Largest, 2*Size),
    nb_setarg(1, Count, Next),
    (   Route == ints
    ->  reply(ok, ints(Solutions), Reply)
    ;   reply(ok, Solutions, Reply)
    ).

%!  allow_long_integers is det.
%
%   SWI-Prolog 9.2.9 starts each thread and engine with a limit of 8,000 bits on integers.

allow_long_integers :-
    (   current_prolog_flag(max_integer_size, 0)
    ->  set_prolog_flag(max_integer_size, infinite)
    ;   true
    ).

%!  interrupt(+Thread, +Id, +Cursor) is det.
%
%   Make request Id end soon, whether it runs in Thread or in the engine of
%   Cursor. A signal that comes late does not harm the next request.

interrupt(Thread, Id, Cursor) :-
    with_mutex(vs_cursor,
               forall(cursor(Cursor, Engine), signal(Engine, throw(interrupted)))),
    signal(Thread, stop(Id)).

signal(Target, Goal) :-
    catch(thread_signal(Target, Goal), error(existence_error(_, _), _), true).

:- public stop/1.

stop(Id) :-
    (   nb_current(vs_request, Id)
    ->  throw(interrupted)
    ;   true
    ).

		 /*******************************
		 *            LOADING           *
		 *******************************/

file_module(File, Module) :-
    loaded(File, Module),
    !.
file_module(File, Module) :-
    sig_atomic(load(File, Module)).

% load_files/2 only prints the errors in a file, so they are counted.
load(File, Module) :-
    absolute_file_name(File, Ours, [access(read)]),
    file_in_use(Ours, Path),
    statistics(errors, Before),
    load_files(Path, [if(not_loaded), must_be_module(true), imports([])]),
    statistics(errors, After),
    (   After =:= Before,
        source_file_property(Path, module(Module))
    ->  assertz(loaded(File, Module))
    ;   unload_file(Path),
        throw(errors_while_loading(Path))
    ).

		 /*******************************
		 *          WIRE FORMAT         *
		 *******************************/

% Reading one long numeral takes quadratic time; joining halves does not.
join_limbs([Integer], _, Integer) :-
    !.
join_limbs(Limbs, Width, Integer) :-
    join_pairs(Limbs, Width, Wider),
    Double is 2*Width,
    join_limbs(Wider, Double, Integer).

join_pairs([Low, High|Limbs], Width, [Limb|Wider]) :-
    !,
    Limb is Low \/ (High << Width),
    join_pairs(Limbs, Width, Wider).
join_pairs(Limbs, _, Limbs).

fault_reply(error(versionspace(Message), Reason), Reply) :-
    !,
    format(string(Text), '~w', [Message]),
    (   atom(Reason)
    ->  reply(input, [Reason, Text], Reply)
    ;   reply(input, [none, Text], Reply)
    ).
fault_reply(error(resource_error(_), _), Reply) :-
    !,
    trim_stacks,
    reply(memory, '', Reply).
fault_reply(Error, Reply) :-
    format(string(Text), '~W', [Error, [quoted(true), max_depth(12)]]),
    reply(internal, Text, Reply).

%!  reply(+Status, +Term, -Reply:string) is det.
%
%   Reply is a line of JSON that holds the shape of Term and the lengths of
%   its texts, and then those texts end to end. So no text needs escaping,
%   and write/1 produces all the JSON in one call.

reply(Status, Term, Reply) :-
    shapes([Status, Term], 300, Shape, Texts, []),
    lengths(Texts, Lengths),
    format(string(Line), '~w~n', [[Shape, Lengths]]),
    atomics_to_string([Line|Texts], Reply).

lengths([], []).
lengths([Text|Texts], [Length|Lengths]) :-
    atom_length(Text, Length),
    lengths(Texts, Lengths).

shapes([], _, [], Texts, Texts).
shapes([Term|Terms], Depth, [Shape|Shapes], Texts0, Texts) :-
    (   atom(Term)
    ->  Shape = null,
        Texts0 = [Term|Texts1]
    ;   integer(Term),
        abs(Term) < 0x7fffffffffffffff
    ->  Shape = Term,
        Texts0 = Texts1
    ;   shape(Term, Depth, Shape, Texts0, Texts1)
    ),
    shapes(Terms, Depth, Shapes, Texts1, Texts).

% Depth is bounded since write/1 and Python both recurse on the shape.
shape(Term, Depth, Shape, Texts0, Texts) :-
    Inner is Depth-1,
    (   Inner < 0
    ->  throw(error(versionspace('An answer nests too deeply. Ask for a part of it.'), deep))
    ;   is_list(Term)
    ->  shapes(Term, Inner, Shape, Texts0, Texts)
    ;   compound(Term)
    ->  compound_shape(Term, Inner, Shape, Texts0, Texts)
    ;   float(Term)
    ->  float_shape(Term, Shape),
        Texts0 = Texts
    ;   integer(Term)
    ->  format(string(Shape), '"~16r"', [Term]),
        Texts0 = Texts
    ;   var(Term)
    ->  Shape = [false, null],
        Texts0 = Texts
    ;   format(string(Text), '~w', [Term]),
        Shape = null,
        Texts0 = [Text|Texts]
    ).

compound_shape(ints(Lists), _, [false, Lists], Texts, Texts) :-
    !.
compound_shape(Term, Depth, [true|Shapes], Texts0, Texts) :-
    compound_name_arguments(Term, Name, Arguments),
    shapes([Name|Arguments], Depth, Shapes, Texts0, Texts).

float_shape(Float, Shape) :-
    (   float_class(Float, Class),
        Class \== nan,
        Class \== infinite
    ->  Shape = Float
    ;   memberchk(Float-Name, [1.0Inf-'Infinity', -1.0Inf-'-Infinity'])
    ->  Shape = Name
    ;   Shape = 'NaN'
    ).
