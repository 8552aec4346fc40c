:- module(vs_patterns,
          [ sample/2,                   % +Kind, -Value
            shown/3,                    % +Kind, +Constraint, -Form
            read_constraint/3,          % +Kind, +Given, -Constraint
            proposal/4                  % +Kind, +Constraint, +Avoided, -Answer
          ]).

/** <module> The parts of the protocol that `prefix`, `suffix` and `contains` share

Such a kind has as its data its own name, and its constraints are that name with a text that is not
empty, as in `prefix(ab)`.
*/

:- use_module(library(lists), [member/2]).
:- use_module('../protocol/given').
:- use_module('../protocol/samples').

sample(_, Value) :-
    member(Value, [a, ab, abc, abb, bab, cab, bc, '?a']).

shown(kind(_, Name), Constraint, pattern(Name, Text)) :-
    arg(1, Constraint, Text).

read_constraint(kind(_, Name), Given, Constraint) :-
    Given =.. [Name, Item],
    given_text(Item, Text),
    ( Text == '' -> Constraint = ? ; Constraint =.. [Name, Text] ).

% The constraint's own text is the best proposal: an avoided pattern that covers it covers all that
% the constraint does. If no cell can hold that text, as with "a ", it is padded with a letter
% that no avoided pattern has.
proposal(Kind, Constraint, Avoided, Answer) :-
    ( Constraint == ? -> Text = '' ; arg(1, Constraint, Text) ),
    between(0'x, inf, Code),
    code_type(Code, alpha),
    char_code(New, Code),
    \+ ( member(Pattern, Avoided), arg(1, Pattern, Other), sub_atom(Other, _, _, _, New) ),
    !,
    (   first_apart(Kind, Constraint, Avoided, padded(Text, New), Value)
    ->  Answer = value(Value)
    ;   Answer = none
    ).

padded(Text, New, Value) :-
    member(Before-After, [''-'', ''-New, New-'', New-New]),
    atomic_list_concat([Before, Text, After], Value),
    atom_codes(Value, Codes),
    is_cell(Codes).
