:- module(vs_written,
          [ written_hypothesis/3        % +Language, +Stated, -Hypothesis
          ]).

/** <module> Hypotheses as users write them down */

:- use_module(library(apply), [convlist/3]).
:- use_module(kind).
:- use_module(language).
:- use_module(wellformed).

%!  written_hypothesis(+Language, +Stated, -Hypothesis) is det.
%
%   Stated has an `[Index, Given]` for some attributes, in their order. The
%   constraint of a user's kind or a clause is given as its text.

written_hypothesis(Language, Stated, Hypothesis) :-
    convlist(condition(Language), Stated, Hypothesis),
    (   language_allows(Language, Hypothesis)
    ->  true
    ;   refuse("The language does not let a hypothesis constrain these attributes together.", [])
    ).

condition(Language, [Index, Given], Name=Constraint) :-
    language_name(Language, Index, Name),
    language_kind(Language, Index, Kind),
    (   atom(Given), Given \== ?,
        ( kind_has(Kind, fallible) ; kind_has(Kind, searched) ),
        catch(term_string(Read, Given, [double_quotes(string)]), error(syntax_error(_), _), fail),
        is_as_written(Kind, Read, Given)
    ->  numbervars(Read, 0, _)
    ;   Read = Given
    ),
    checked_constraint(Name=Kind, Read, Constraint),
    Constraint \== ? .

% A user's constraint is written without quotes, so text that does not read back
% as itself is an atom.
is_as_written(Kind, Read, Text) :-
    (   kind_has(Kind, searched)
    ->  true
    ;   ground(Read),
        format(atom(Text), '~w', [Read])
    ).
