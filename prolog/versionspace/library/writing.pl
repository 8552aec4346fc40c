:- module(vs_writing,
          [ facts_text/2                % +Facts, -Text
          ]).

/** <module> Ground terms as source text for an exported model */

:- use_module(library(lists), [member/2]).

%!  facts_text(+Facts, -Text) is det.
%
%   Text reads back as Facts. The first holds a language, and has a line for each statement. Each of
%   the others has one line.

facts_text([Language|Facts], Text) :-
    Language =.. [Name, [First|Statements]],
    Options = [quoted(true), spacing(next_argument), priority(999)],
    with_output_to(string(Text),
                   ( format('~q([~n  ~W', [Name, First, Options]),
                     forall(member(Next, Statements), format(',~n  ~W', [Next, Options])),
                     format('~n]).~n'),
                     forall(member(Fact, Facts), format('~W.~n', [Fact, Options]))
                   )).
