:- module(vs_written,
          [ written_hypothesis/4,       % +Language, +Space, +Stated, -Hypothesis
            written_rules/3             % +Language, +Rules, -Hypothesis
          ]).

/** <module> Hypotheses as users write them down */

:- use_module(library(apply), [convlist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../errors').
:- use_module('../kinds/custom/calls', [user_defines/2]).
:- use_module('../protocol/climb', [ancestors/3]).
:- use_module('../protocol/kind').
:- use_module('../vetted/nesting', [check_depth/2]).
:- use_module(disjunction).
:- use_module(language).
:- use_module(wellformed).

%!  written_rules(+Language, +Rules, -Hypothesis) is det.
%
%   Hypothesis covers what any of the conjunctions Rules covers.

written_rules(Language, Rules, Hypothesis) :-
    language_fields(Language, Fields),
    rules_disjunction(Fields, Rules, Set),
    language_rules(Language, Most),
    (   \+ language_allows(Language, Set)
    ->  length(Rules, Count),
        refuse("This hypothesis has ~d rules, and the language allows ~d. To allow more, add \c
                the statement limit rules ~d.", [Count, Most, Count])
    ;   Most =:= 1,
        Set = rules([Only])
    ->  Hypothesis = Only
    ;   Hypothesis = Set
    ).

%!  written_hypothesis(+Language, +Space, +Stated, -Hypothesis) is det.
%
%   Stated has an `[Index, Given]` for some attributes, in their order. The
%   constraint of a user's kind or a clause is given as its text. Text does not
%   tell a string from an atom, so it is first looked for among the constraints
%   of Space, unless that is `none`.

written_hypothesis(Language, Space, Stated, Hypothesis) :-
    convlist(condition(Language, Space), Stated, Hypothesis),
    (   language_allows(Language, Hypothesis)
    ->  true
    ;   refuse("The language does not let a hypothesis constrain these attributes together.", [])
    ).

condition(Language, Space, [Index, Given], Name=Constraint) :-
    language_name(Language, Index, Name),
    language_kind(Language, Index, Kind),
    ( atom(Given) -> check_depth('The constraint', Given) ; true ),
    (   kind_has(Kind, fallible), atom(Given), Given \== ?,
        (   catch(shown_as(Space, Index, Given, Read), error(versionspace(_), _), fail)
        ;   written_as(Given, Read),
            compound(Read)
        ;   user_defines(Kind, printed_as)
        ->  refuse("~w is how the kind of ~q prints a constraint, which cannot be read back. \c
                    Give its term, as to_json does.", [Given, Name])
        ;   written_as(Given, Read)
        )
    ->  true
    ;   Read = Given
    ),
    checked_constraint(Name=Kind, Read, Constraint),
    Constraint \== ? .

shown_as(Space, Index, Text, Constraint) :-
    Space = space(_, _, _, Parts),
    memberchk(part(Index, _, Kind, Choices, Column)-_, Parts),
    (   member(Least-_, Choices)
    ;   member(Value-_, Column),
        kind_most_specific(Kind, Value, Least)
    ),
    (   Constraint = Least
    ;   ancestors(Kind, Least, Ancestors),
        member(Constraint, Ancestors)
    ),
    Constraint \== ?,
    kind_shown(Kind, Constraint, Form),
    Form =.. [text|Texts],
    memberchk(Text, Texts).

% A user's constraint is written without quotes, so text that does not read back
% as itself is an atom.
written_as(Text, Term) :-
    catch(term_string(Term, Text, [quasi_quotations([])]), error(_, _), fail),
    ground(Term),
    format(atom(Text), '~w', [Term]).
