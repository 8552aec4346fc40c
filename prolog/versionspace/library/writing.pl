:- module(vs_writing,
          [ facts_text/2                % +Facts, -Text
          ]).

/** <module> Ground terms as source text for an exported model */

:- use_module(library(lists), [member/2]).

%!  facts_text(+Facts, -Text) is det.
%
%   Text reads back as Facts. The first, which is a language, has a line for each of its parts
%   where it is long. Each of the others has one line.

facts_text([Language|Facts], Text) :-
    with_output_to(string(Text),
                   ( written(Language, 0),
                     format('.~n'),
                     ( Facts == [] -> true ; nl ),
                     forall(member(Fact, Facts), one_line(Fact))
                   )).

one_line(Fact) :-
    write_term(Fact, [quoted(true), spacing(next_argument), fullstop(true), nl(true)]).

written(Term, Indent) :-
    Options = [quoted(true), spacing(next_argument), priority(999)],
    (   bracketed(Term, Open, [First|Rest], Close),
        once(( member(Part, [First|Rest]), compound(Part) )),
        Room is max(0, 96 - Indent),
        \+ write_length(Term, _, [max_length(Room)|Options])
    ->  Inner is Indent + 2,
        format('~w~n~*c', [Open, Inner, 0'\s]),
        written(First, Inner),
        forall(member(Next, Rest), ( format(',~n~*c', [Inner, 0'\s]), written(Next, Inner) )),
        format('~n~*c~w', [Indent, 0'\s, Close])
    ;   format('~W', [Term, Options])
    ).

bracketed(Term, '[', Term, ']') :-
    is_list(Term),
    !.
bracketed(Term, Open, Arguments, ')') :-
    compound(Term),
    compound_name_arguments(Term, Name, Arguments),
    \+ current_op(_, _, Name),
    format(atom(Open), '~q(', [Name]).
