:- module(vs_vetted_nesting,
          [ check_depth/2,              % +What, +Input
            shallow_text/2,             % +Text, +Depth
            shallow_term/2              % +Term, +Depth
          ]).

/** <module> Checking how deeply texts and terms nest

Prolog's reader and writer recurse in C. Embedded in Python, Prolog cannot
catch an overflow of the C stack, so deep input must never reach them.
*/

:- set_prolog_flag(optimise, true).

:- use_module('../errors').
:- use_module(budget, [limit/2]).

%!  check_depth(+What:text, +Input) is det.
%
%   Refuses a goal, example or constraint that nests deeper than a clause may. Input is a text
%   that is about to be read, or the term that was read from it. What begins the message.

check_depth(What, Input) :-
    limit(clause_depth, Depth),
    (   (   atomic(Input)
        ->  shallow_text(Input, Depth)
        ;   shallow_term(Input, Depth)
        )
    ->  true
    ;   refuse("~w nests more than ~D deep. Split it up.", [What, Depth])
    ).

%!  shallow_text(+Text, +Depth) is semidet.
%
%   At most Depth brackets are open anywhere in Text, outside quotes.

shallow_text(Text, Depth) :-
    (   string_length(Text, Length),
        Length =< Depth
    ->  true
    ;   string_codes(Text, Codes),
        brackets(Codes, 0, Depth)
    ).

brackets([], _, _).
brackets([Code|Codes], Open0, Depth) :-
    (   memberchk(Code, `([{`)
    ->  Open0 < Depth,
        Open is Open0+1,
        Rest = Codes
    ;   memberchk(Code, `)]}`)
    ->  Open is max(0, Open0-1),
        Rest = Codes
    ;   Open = Open0,
        skip_quoted(Code, Codes, Rest)
    ),
    brackets(Rest, Open, Depth).

skip_quoted(0'0, [0'', _|Rest], Rest) :-
    !.
skip_quoted(Quote, Codes, Rest) :-
    ( Quote == 0'' ; Quote == 0'" ; Quote == 0'` ),
    after_quote(Codes, Quote, Rest),
    !.
skip_quoted(_, Rest, Rest).

after_quote([Code|Codes], Quote, Rest) :-
    (   Code == Quote
    ->  Rest = Codes
    ;   Code == 0'\\
    ->  Codes = [_|More],
        after_quote(More, Quote, Rest)
    ;   after_quote(Codes, Quote, Rest)
    ).

%!  shallow_term(+Term, +Depth) is semidet.
%
%   Term nests at most Depth deep, where a whole list is one level. It also
%   fails if Term is cyclic, or shares so much that writing it would not end.

shallow_term(Term, Depth) :-
    acyclic_term(Term),
    '$term_size'(Term, _, Cells),       % term_size/2, without loading its library
    (   Cells =< min(Depth, 24)
    ->  true
    ;   Fuel is Cells+5_000_000,
        shallow(Term, Depth, Fuel, _)
    ).

shallow(Term, Depth, Fuel0, Fuel) :-
    (   compound(Term)
    ->  Depth > 0,
        Inner is Depth-1,
        (   is_list(Term)
        ->  Parts = Term
        ;   compound_name_arguments(Term, _, Parts)
        ),
        all_shallow(Parts, Inner, Fuel0, Fuel)
    ;   Fuel = Fuel0
    ).

all_shallow([], _, Fuel, Fuel).
all_shallow([Term|Terms], Depth, Fuel0, Fuel) :-
    Fuel0 > 0,
    Fuel1 is Fuel0-1,
    shallow(Term, Depth, Fuel1, Fuel2),
    all_shallow(Terms, Depth, Fuel2, Fuel).
