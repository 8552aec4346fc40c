:- module(vs_question_tests,
          [ constraint_tests/3          % +Language, +Questions, -Tests
          ]).

/** <module> Constraints in a vocabulary that a solver knows

A test of a value is one of:

  - `within(Low, High)`, with ends as in a range: `ge(1)`, `lt(5)` or `?`.
  - `among(Values)`, `apart_from(Values)`, or `has(Tags)`.
  - `all(Tests)`, `any(Tests)`, or `part(Position, Test)` for a list, from 0.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [nth0/3, permutation/2]).
:- use_module(library(solution_sequences), [distinct/2]).
:- use_module('../hypotheses/language').
:- use_module('../kind_support/range_ends', [range_ends/3]).
:- use_module('../protocol/kind').

%!  constraint_tests(+Language, +Questions, -Tests) is det.
%
%   For each `[Index, Constraints, Texts]`, the test of each constraint. For a kind that looks
%   inside a text, a test is right for Texts only.

constraint_tests(Language, Questions, Tests) :-
    maplist(attribute_tests(Language), Questions, Tests).

attribute_tests(Language, [Index, Constraints, Texts], Tests) :-
    language_kind(Language, Index, Kind),
    maplist(test(Kind, Texts), Constraints, Tests).

test(Kind, Texts, Constraint, Test) :-
    (   is_common(Constraint)
    ->  Test = all([])
    ;   kind_has(Kind, composed)
    ->  composed_test(Kind, Texts, Constraint, Test)
    ;   kind_has(Kind, ordered),
        ( kind_has(Kind, numeric) ; kind_has(Kind, open) )
    ->  range_ends(Constraint, Low, High),
        Test = within(Low, High)
    ;   kind_has(Kind, nominal)
    ->  Test = among([Constraint])
    ;   \+ kind_has(Kind, fallible),
        set_test(Constraint, Test)
    ->  true
    ;   (   ( kind_has(Kind, fallible) ; kind_has(Kind, open) )
        ->  Values = Texts
        ;   findall(Value, kind_value(Kind, Value), Values)
        ),
        kind_covered(Kind, Constraint, Values, Covered),
        Test = among(Covered)
    ).

set_test(one_of(Values), among(Values)).
set_test(none_of(Values), apart_from(Values)).
set_test(all_of(Tags), has(Tags)).

% The members of a group may be paired off with its constraints in any order.
composed_test(Kind, Texts, Constraint, any(Ways)) :-
    Kind = kind(Module, _),
    Module:kinds(Kind, Kinds),
    Module:parts(Kind, Constraint, Parts),
    findall(Test, ( nth0(At, Kinds, Own), nth0(At, Parts, Part), test(Own, Texts, Part, Test) ),
            Tests),
    kind_shown(Kind, Constraint, Form),
    findall(all(Placed),
            ( ( Form = members(_) -> distinct(Order, permutation(Tests, Order)) ; Order = Tests ),
              findall(part(At, Test), nth0(At, Order, Test), Placed)
            ),
            Ways).
