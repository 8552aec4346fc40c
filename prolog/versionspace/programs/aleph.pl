:- module(vs_aleph,
          [ aleph_bias/3                % +File, +Text, -Bias
          ]).

/** <module> The modes and settings in Aleph's `.b` file */

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../vetted/reader', [read_sources/2]).

%!  aleph_bias(+File, +Text, -Bias) is det.
%
%   Bias is `[Heads, Bodies, Length, Files, Unknown]`. Heads and Bodies are modes, such as
%   `[has_car, [[+, train], [-, car]]]`. Length is the setting `clauselength`, or 0.
%   Files are those that the text consults, and Unknown says what a language cannot state.

aleph_bias(File, Text, [Heads, Bodies, Length, Files, Unknown]) :-
    read_sources([File-Text], Items),
    findall(Directive, member(item(_, _, aleph(Directive)), Items), Stated),
    findall(Mode, ( stated_mode(Stated, head, Atom), mode(Atom, Mode) ), Heads),
    findall(Mode, ( stated_mode(Stated, body, Atom), mode(Atom, Mode) ), Bodies),
    ( member(set(clauselength, Length), Stated), integer(Length) -> true ; Length = 0 ),
    findall(Name, ( member(consult(Names), Stated), member(Name, Names) ), Files),
    findall(What, not_honoured(Items, Stated, What), Unknown).

% mode/2 declares a head if a determination names it as one, and otherwise a body.
stated_mode(Stated, Part, Atom) :-
    member(Directive, Stated),
    mode_directive(Directive, Part, Atom),
    callable(Atom),
    functor(Atom, Name, Arity),
    (   Part == head
    ->  ( Directive = modeh(_, _) -> true ; memberchk(determination(Name/Arity, _), Stated) )
    ;   memberchk(determination(_, _), Stated)
    ->  memberchk(determination(_, Name/Arity), Stated)
    ;   true
    ).

mode_directive(modeh(_, Atom), head, Atom).
mode_directive(modeb(_, Atom), body, Atom).
mode_directive(mode(_, Atom), head, Atom).
mode_directive(mode(_, Atom), body, Atom).

mode(Atom, [Name, Places]) :-
    compound(Atom),
    compound_name_arguments(Atom, Name, Arguments),
    maplist(place, Arguments, Places).

place(Argument, [Mark, Type]) :-
    compound(Argument),
    compound_name_arguments(Argument, Mark, [Type]),
    memberchk(Mark, [+, -, #]),
    atom(Type).

not_honoured(_, Stated, What) :-
    stated_mode(Stated, _, Atom),
    \+ mode(Atom, _),
    format(atom(What), 'The mode ~q. Each argument must be +type, -type or #type.', [Atom]).
not_honoured(_, Stated, What) :-
    member(set(Name, Value), Stated),
    Name \== clauselength,
    format(atom(What), '~q. Only clauselength is read.', [set(Name, Value)]).
not_honoured(Items, _, What) :-
    member(Indicator, [prune/1, refine/2, cost/3]),
    memberchk(item(Indicator, _, _), Items),
    format(atom(What), '~q.', [Indicator]).
