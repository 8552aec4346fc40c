:- module(vs_given,
          [ kind_shown/3,               % +Kind, +Constraint, -Form
            kind_read_value/3,          % +Kind, +Given, -Value
            kind_read_constraint/3,     % +Kind, +Given, -Constraint
            given_text/2,               % +Given, -Atom
            given_form/2                % +Given, -Atom
          ]).

/** <module> The part of the kind protocol that shows constraints, and reads terms from outside

Given is any ground term. It is never called. wellformed.pl words the refusals.
*/

%!  kind_shown(+Kind, +Constraint, -Form) is det.
%
%   Form says how to print Constraint, in a vocabulary that all kinds share. logic/forms.py
%   has all of it. The usual forms are:
%
%     - `value(V)`, `truth(B)`, `range(Low, High)` or `known(IsKnown)`.
%     - `one_of(Vs)`, `none_of(Vs)`, or `all_of(Tags)` for a value that is a set.
%     - `pattern(Where, Text)`, where Where is `prefix`, `suffix` or `contains`.
%     - `fields(Pairs)`, with `Name=Form` for each constrained field of a record.
%     - `members(Forms)` for a group; `any([])` is an unconstrained member.
%     - `text(Text)` for anything else.

kind_shown(Kind, Constraint, Form) :-
    (   Constraint = known(_)
    ->  Form = Constraint
    ;   Constraint == '$new'([])
    ->  Form = text('a new value')
    ;   Kind = kind(Module, _),
        Module:shown(Kind, Constraint, Form)
    ).

%!  kind_read_value(+Kind, +Given, -Value) is semidet.
%!  kind_read_constraint(+Kind, +Given, -Constraint) is semidet.
%
%   Given is a value or a constraint of Kind, and the result is its one spelling.

kind_read_value(Kind, Given, Value) :-
    (   Given == ?
    ->  Value = ?
    ;   Kind = kind(Module, _),
        once(Module:read_value(Kind, Given, Value))
    ).

kind_read_constraint(Kind, Given, Constraint) :-
    (   Given == ?
    ->  Constraint = ?
    ;   Given = known(IsKnown),
        memberchk(IsKnown, [true, false])
    ->  Constraint = Given
    ;   Kind = kind(Module, _),
        once(Module:read_constraint(Kind, Given, Constraint))
    ).

%!  given_text(+Given, -Atom) is semidet.
%
%   A text is an atom, but people write 1 for '1' and "a" for a.

given_text(Given, Atom) :-
    (   atom(Given)
    ->  Atom = Given
    ;   atomic(Given),
        Given \== [],
        format(atom(Atom), '~w', [Given])
    ).

%!  given_form(+Given, -Atom) is semidet.
%
%   A constraint that is given as it prints is a text, which Python may wrap in `form(Text)`.

given_form(Given, Atom) :-
    ( Given = form(Text) -> true ; Text = Given ),
    given_text(Text, Atom).
