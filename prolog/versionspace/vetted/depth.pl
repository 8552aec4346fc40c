:- module(vs_vetted_depth,
          [ check_depth/2               % +What, +Input
          ]).
:- use_module('../errors').
:- use_module(budget, [limit/2]).
:- use_module(nesting, [shallow_term/2, shallow_text/2]).

/** <module> Refusing a goal, example or constraint that nests deeper than a clause may
*/

%!  check_depth(+What:text, +Input) is det.
%
%   Input is a text that is about to be read, or the term that was read from it.
%   What begins the message.

check_depth(What, Input) :-
    limit(clause_depth, Depth),
    (   (   atomic(Input)
        ->  shallow_text(Input, Depth)
        ;   shallow_term(Input, Depth)
        )
    ->  true
    ;   refuse("~w nests more than ~D deep. Split it up.", [What, Depth])
    ).
