:- module(vs_examples,
          [ file_examples/4,            % +Language, +File, +Text, -Examples
            spelled_examples/3,         % +Language, +Spellings, -Examples
            language_setting/2          % +Language, -Setting
          ]).

/** <module> Reading examples: `pos(Atom).`, `neg(Atom).` or a bare atom

An example is `[Value, Label]`. Value spells the atom, always in the same way, and
Label is `pos`, `neg` or `none`.
*/

:- use_module(library(apply), [convlist/3, maplist/3]).
:- use_module('../arrays').
:- use_module('../hypotheses/language', [language_kind/3]).
:- use_module('../vetted/reader', [read_sources/2]).
:- use_module('../vetted/refusal', [refuse/3, refuse_hyphen/2]).
:- use_module(setting).

%!  language_setting(+Language, -Setting) is det.

language_setting(Language, Setting) :-
    language_kind(Language, 0, kind(_, Setting)).

%!  file_examples(+Language, +File, +Text, -Examples) is det.
%
%   Examples is `[Lines, Values, Labels]`, for the examples in the text of a file.

file_examples(Language, File, Text, Columns) :-
    language_setting(Language, Setting),
    read_sources([File-Text], Items),
    convlist(item_example(Setting), Items, Examples),
    transposed([line, value, label], Examples, Columns).

item_example(Setting, item(_, File:Line, fact(Term)), [Line|Example]) :-
    example(Setting, File:Line, Term, Example).
item_example(_, item(_, Place, rule(_, _)), _) :-
    refuse(Place, 'examples are facts, but this is a rule. Give rules with --facts.', []).

%!  spelled_examples(+Language, +Spellings, -Examples) is det.
%
%   Each spelling is `[Place, Text]`. The full stop may be left out.

spelled_examples(Language, Spellings, Examples) :-
    language_setting(Language, Setting),
    maplist(spelled_example(Setting), Spellings, Examples).

spelled_example(Setting, [Place, Text], Example) :-
    (   catch(term_string(Term, Text, [quasi_quotations([])]), error(_, _), fail)
    ->  example(Setting, Place, Term, Example)
    ;   sample(Setting, Sample),
        refuse(Place, 'Prolog cannot read this example. Write it as ~w.', [Sample])
    ).

example(Setting, Place, Term, [Value, Label]) :-
    (   \+ is_target(Setting, Term),
        compound(Term),
        compound_name_arguments(Term, Label, [Atom]),
        memberchk(Label, [pos, neg])
    ->  true
    ;   Atom = Term,
        Label = none
    ),
    checked(Setting, Place, Label, Atom),
    format(atom(Value), '~W', [Atom, [quoted(true), spacing(next_argument)]]).

is_target(Setting, Term) :-
    compound(Term),
    setting_target(Setting, Name, _),
    setting_arity(Setting, Arity),
    compound_name_arity(Term, Name, Arity).

checked(Setting, Place, Label, Atom) :-
    (   \+ is_target(Setting, Atom)
    ->  ( var(Atom) -> true ; refuse_hyphen(Place, Atom) ),
        sample(Setting, Sample),
        (   Label == none
        ->  Remedy = "Write pos(...) or neg(...) round it, and give other facts with --facts."
        ;   Remedy = "Correct the example, or the language's target."
        ),
        refuse(Place, '~W is no example of the target ~w. ~w',
               [Atom, [quoted(true), max_depth(5)], Sample, Remedy])
    ;   \+ ground(Atom)
    ->  refuse(Place,
               'this example holds a variable. Begin names in lower case, or quote them.', [])
    ;   true
    ).

sample(Setting, Sample) :-
    setting_target(Setting, Name, Types),
    atomic_list_concat(Types, ', ', Listed),
    format(atom(Sample), '~q(~w)', [Name, Listed]).
