:- module(vs_setting,
          [ prepared_setting/2,         % +Statement, -Setting
            setting_target/3,           % +Setting, -Name, -Types
            setting_arity/2,            % +Setting, -Arity
            setting_modes/2,            % +Setting, -Modes
            setting_declared/2,         % +Setting, -Modes
            setting_recursion/2,        % +Setting, -Modes
            with_recursion/2,           % +Setting0, -Setting
            setting_states/2,           % +Setting, ?Statement
            setting_limit/3,            % +Setting, +Resource, -Limit
            setting_module/2,           % +Setting, -Module
            setting_most_locals/2,      % +Setting, -Most
            within_limits/2,            % +Setting, +Typed
            within_repeats/2,           % +Setting, +Arguments
            setting_has_inputs/1,       % +Setting
            setting_has_reals/1,        % +Setting
            setting_has_overloads/1,    % +Setting
            with_limit/4,               % +Setting0, +Resource, +Limit, -Setting
            literal_inputs/3,           % +Setting, +Literal, -Choices
            spend/3,                    % +Counter, +Amount, +Resource
            within_reach/2              % +Resource, +Count
          ]).

/** <module> A relational language: its target, modes, limits and background

A language file becomes `clause(target(Name, Types), Relations, Bias, Sources)`, and a
_setting_ is that term made ready for use. Sources are the background knowledge, as for
vetted.pl. A relation is `relation(Name, Places)`, and its _mode_ is `Name-Places`, where a
place is `in(Type)`, `out(Type)` or `const(Type)`. Bias is a list of these:

  | literals(N)        | A body has at most N literals                             |
  | variables(N)       | A clause has at most N variables                          |
  | literals(Name, N)  | A body has at most N literals of this relation            |
  | variables(Type, N) | A clause has at most N variables of this type             |
  | repeats(N)         | A variable stands at most N times in one literal or head  |
  | clauses(N)         | A recursive program has at most N clauses                 |
  | output(Position)   | A program gives this argument of the target, from 1       |
  | optional(Position) | The clauses of a program need not use this argument       |
*/

:- use_module(library(apply), [include/3, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, max_list/2, member/2, same_length/2]).
:- use_module('../errors').
:- use_module('../vetted').
:- use_module('../vetted/allowed', [plain_builtin/1]).

%!  prepared_setting(+Statement, -Setting) is det.

prepared_setting(clause(Target, Relations, Bias, Sources), Setting) :-
    Setting = setting(Target, Arity, Modes, Declared-Recursive, Bias, Module),
    Target = target(TargetName, Types),
    length(Types, Arity),
    vetted_module(Sources, Module),
    findall(Name-Places, member(relation(Name, Places), Relations), Stated),
    partition(is_of_target(Target), Stated, Recursive, Declared),
    include(is_defined(Module), Declared, Defined),
    % A learned recursive program is part of the background of its model.
    (   vetted_defines(Module, TargetName/Arity)
    ->  append(Defined, Recursive, Modes)
    ;   Modes = Defined
    ).

is_of_target(target(Name, Types), Name-Places) :-
    same_length(Types, Places).

is_defined(Module, Name-Places) :-
    length(Places, Arity),
    (   vetted_defines(Module, Name/Arity)
    ->  true
    ;   once(vetted_defines(Module, _)),
        plain_builtin(Name/Arity)
    ).

%!  setting_target(+Setting, -Name, -Types) is det.
%!  setting_arity(+Setting, -Arity) is det.
%!  setting_module(+Setting, -Module) is det.

setting_target(setting(target(Name, Types), _, _, _, _, _), Name, Types).

setting_arity(setting(_, Arity, _, _, _, _), Arity).

setting_module(setting(_, _, _, _, _, Module), Module).

%!  setting_declared(+Setting, -Modes) is det.
%!  setting_modes(+Setting, -Modes) is det.
%!  setting_recursion(+Setting, -Modes) is det.
%
%   The first gives the modes of the relations, and the second those of them that the
%   background or Prolog defines. The third gives the modes in which a body may call the target.

setting_declared(setting(_, _, _, Declared-_, _, _), Declared).

setting_modes(setting(_, _, Modes, _, _, _), Modes).

setting_recursion(setting(_, _, _, _-Recursive, _, _), Recursive).

%!  with_recursion(+Setting0, -Setting) is det.
%
%   In Setting, clauses may also use the modes of the target.

with_recursion(setting(Target, Arity, Modes0, Declared-Recursive, Bias, Module),
               setting(Target, Arity, Modes, Declared-Recursive, Bias, Module)) :-
    append(Modes0, Recursive, Modes).

%!  setting_states(+Setting, ?Statement) is nondet.
%
%   Statement is in the bias, such as `output(2)`.

setting_states(setting(_, _, _, _, Bias, _), Statement) :-
    member(Statement, Bias).

%!  setting_limit(+Setting, +Resource, -Limit) is semidet.
%!  with_limit(+Setting0, +Resource, +Limit, -Setting) is det.
%
%   Resource is `literals`, `variables`, `repeats` or `clauses`.

setting_limit(setting(_, _, _, _, Limits, _), Resource, Limit) :-
    functor(Stated, Resource, 1),
    memberchk(Stated, Limits),
    arg(1, Stated, Limit).

with_limit(setting(Target, Arity, Modes, Declared, Limits, Module), Resource, Limit,
           setting(Target, Arity, Modes, Declared, [Stated|Limits], Module)) :-
    Stated =.. [Resource, Limit].

%!  setting_most_locals(+Setting, -Most) is det.
%
%   One literal holds at most Most variables other than the head's.

setting_most_locals(setting(_, _, Modes, _, _, _), Most) :-
    findall(Count,
            ( member(_-Places, Modes),
              include(may_be_local(Modes), Places, Local),
              length(Local, Count)
            ),
            Counts),
    max_list([0|Counts], Most).

may_be_local(_, out(_)).
may_be_local(Modes, in(Type)) :-
    member(_-Places, Modes),
    memberchk(out(Type), Places).

%!  within_limits(+Setting, +Typed) is semidet.
%
%   Typed is `body(Literals, Types)`, with a `Variable-Type` for each variable. It keeps
%   to the limits on variables, and on the literals of each relation.

within_limits(Setting, body(Literals, Types)) :-
    (   setting_limit(Setting, variables, Limit)
    ->  length(Types, Count),
        Count =< Limit
    ;   true
    ),
    \+ ( setting_states(Setting, variables(Type, Most)), more_than(Most, _-Type, Types) ),
    \+ ( setting_states(Setting, literals(Name, Most)), more_than(Most, Name-_, Literals) ).

% More than Most of the items unify with Pattern.
more_than(Most, Pattern, [Item|Items]) :-
    (   Item \= Pattern
    ->  more_than(Most, Pattern, Items)
    ;   succ(Fewer, Most)
    ->  more_than(Fewer, Pattern, Items)
    ;   true
    ).

%!  within_repeats(+Setting, +Arguments) is semidet.
%
%   No variable stands too often among the Arguments of a literal or head.

within_repeats(Setting, Arguments) :-
    \+ ( setting_limit(Setting, repeats, Most),
         member(Variable, Arguments),
         \+ compound(Variable),
         include(==(Variable), Arguments, Same),
         more_than(Most, _, Same)
       ).

%!  setting_has_inputs(+Setting) is semidet.
%!  setting_has_reals(+Setting) is semidet.

setting_has_inputs(setting(_, _, Modes, _, _, _)) :-
    member(_-Places, Modes),
    memberchk(in(_), Places),
    !.

setting_has_reals(setting(target(_, Types), _, Modes, _, _, _)) :-
    (   memberchk(real, Types)
    ;   member(_-Places, Modes),
        memberchk(out(real), Places)
    ),
    !.

%!  setting_has_overloads(+Setting) is semidet.
%
%   Two modes of one relation give an argument different types.

setting_has_overloads(setting(_, _, Modes, _, _, _)) :-
    member(Name-Places, Modes),
    member(Name-Others, Modes),
    same_length(Places, Others),
    \+ maplist(same_type, Places, Others),
    !.

same_type(Place, Other) :-
    arg(1, Place, Type),
    arg(1, Other, Type).

%!  literal_inputs(+Setting, +Literal, -Choices) is det.
%
%   Choices has, for each mode that Literal fits, the arguments that are inputs.

literal_inputs(setting(_, _, Modes, _, _, _), Literal, Choices) :-
    mode_inputs(Modes, Literal, Choices).

mode_inputs([], _, []).
mode_inputs([Mode|Modes], Name-Arguments, Choices) :-
    (   Mode = Name-Places,
        inputs(Places, Arguments, Inputs)
    ->  Choices = [Inputs|Rest]
    ;   Choices = Rest
    ),
    mode_inputs(Modes, Name-Arguments, Rest).

inputs([], [], []).
inputs([Place|Places], [Argument|Arguments], Inputs) :-
    (   compound(Argument)
    ->  Place = const(_), Inputs = Rest
    ;   Place = in(_)
    ->  Inputs = [Argument|Rest]
    ;   Place = out(_), Inputs = Rest
    ),
    inputs(Places, Arguments, Rest).

%!  spend(+Counter, +Amount, +Resource) is det.
%
%   Adds to the count of Resource in `spent(Count)`, which backtracking leaves alone.

spend(Counter, Amount, Resource) :-
    arg(1, Counter, Before),
    Count is Before + Amount,
    nb_setarg(1, Counter, Count),
    within_reach(Resource, Count).

%!  within_reach(+Resource, +Count) is det.
%
%   An exact space is laid out clause by clause, so its size has limits.
%
%   @throws error(versionspace(Message), unlisted) past them.

within_reach(Resource, Count) :-
    reach(Resource, Limit, Problem),
    (   Count =< Limit
    ->  true
    ;   format(string(Cause), Problem, [Limit]),
        refuse_as(unlisted,
                  "The exact space is out of reach: ~w. Lower the limit on literals, leave out \c
                   relations, or give more positives at once. The command rules searches \c
                   without listing.", [Cause])
    ).

reach(clauses, 100 000, "there are more than ~D clauses to list").
reach(unguided, 5 000, "with no positive yet, there are more than ~D clauses").
reach(steps, 2 000 000, "listing its clauses is set to take more than ~D steps").
reach(points, 1 000 000, "the negatives prove one clause with more than ~D sets of numbers").
reach(thresholds, 2 000, "one clause can take its thresholds in more than ~D ways").
