:- module(vs_arithmetic,
          [ harmless_when/2             % +Goal, -Test
          ]).

/** <module> Users' arithmetic that may skip its guard

vetted/guards.pl evaluates an expression step by step, which takes ten times as long as
is/2. Most arithmetic compares numbers or computes with small integers. A quick
test then shows that it can neither raise an error nor build a huge number.
*/

:- use_module(library(lists), [member/2]).
:- use_module(switch).

%!  harmless_when(+Goal, -Test) is semidet.
%
%   Goal is arithmetic, and is safe to call wherever Test succeeds. Test has no
%   variable that Goal lacks, and calls nothing that a user's file can redefine.

harmless_when(Goal, Test) :-
    pays(always, 0),
    Goal =.. [Name, Left, Right],
    (   Name == (is)
    ->  integers_test([Right], Test)
    ;   memberchk(Name, [<, >, =<, >=, =:=, =\=]),
        (   member(Side, [Left, Right]),
            compound(Side)
        ->  integers_test([Left, Right], Test)
        ;   Test = (number(Left), number(Right))
        )
    ).

integers_test(Expressions, Test) :-
    operands(Expressions, Size, Conditions, []),
    term_variables(Expressions, Variables),
    variable_tests(Variables, Size, Tests, Conditions),
    conjunction(Tests, Test).

% Size becomes `small` if a result can be much longer than its operands.
operands([], _) -->
    [].
operands([Expression|Expressions], Size) -->
    (   { var(Expression) ; integer(Expression), abs(Expression) < 1 << 64 }
    ->  []
    ;   { compound(Expression), compound_name_arguments(Expression, Name, Arguments) },
        function(Name, Arguments, Size),
        operands(Arguments, Size)
    ),
    operands(Expressions, Size).

function(Name, [_], _) -->
    { memberchk(Name, [-, abs, sign]) }.
function(Name, [_, _], _) -->
    { memberchk(Name, [+, -, min, max, /\, \/, xor]) }.
function(*, [_, _], small) -->
    [].
function(Name, [_, Divisor], _) -->
    { memberchk(Name, [//, mod, rem, div]), \+ compound(Divisor) },
    [Divisor \== 0].
function(Name, [_, Shift], small) -->
    { memberchk(Name, [<<, >>]), \+ compound(Shift) },
    [system:between(0, 64, Shift)].

variable_tests([], _) -->
    [].
variable_tests([Variable|Variables], Size) -->
    [integer(Variable)],
    (   { Size == small }
    ->  [system:between(-0xffffffffffff, 0xffffffffffff, Variable)]
    ;   []
    ),
    variable_tests(Variables, Size).

conjunction([], true).
conjunction([Goal|Goals], (Goal, Rest)) :-
    conjunction(Goals, Rest).
