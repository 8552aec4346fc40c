:- module(vs_given,
          [ kind_read_value/3,          % +Kind, +Given, -Value
            kind_read_constraint/3,     % +Kind, +Given, -Constraint
            given_text/2,               % +Given, -Atom
            given_texts/2               % +Given, -Set
          ]).

/** <module> The part of the kind protocol that reads terms from outside

Given is any ground term. It is never called. wellformed.pl words the refusals.
*/

:- use_module(library(apply), [maplist/3]).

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

%!  given_texts(+Given, -Set) is semidet.
%
%   Given is a list of texts, none of them `?`, and Set is their ordered set.

given_texts(Given, Set) :-
    is_list(Given),
    maplist(given_text, Given, Texts),
    sort(Texts, Set),
    \+ memberchk(?, Set).
