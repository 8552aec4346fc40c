:- module(vs_samples,
          [ kind_samples/2,             % +Kind, -Values
            kind_proposal/4,            % +Kind, +Constraint, +Avoided, -Answer
            first_apart/5,              % +Kind, +Constraint, +Avoided, :Candidate, -Value
            is_cell/1,                  % +Symbols
            spread/3                    % +Most, +Items, -Some
          ]).

/** <module> The part of the kind protocol that makes up values, for `check` and for questions

For `check`, a kind may also tell its user something with warning(+Kind, -Text).
*/

:- use_module(library(lists), [last/2, list_to_set/2, member/2, nth0/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(kind).

:- meta_predicate first_apart(+, +, +, 1, -).

%!  kind_samples(+Kind, -Values) is det.
%
%   Values come from the kind's sample/2, and are the same on every run.

kind_samples(Kind, Values) :-
    Kind = kind(Module, _),
    findall(Value, limit(1000, Module:sample(Kind, Value)), Found),
    list_to_set(Found, Values).

%!  kind_proposal(+Kind, +Constraint, +Avoided, -Answer) is det.
%
%   Answer is `value(V)` for a value that Constraint covers and none of the constraints Avoided
%   does, `none` if there is no such value, or `unknown`. The kind is also asked about `?`.

kind_proposal(Kind, Constraint0, Avoided, Answer) :-
    ( is_common(Constraint0) -> Constraint = ? ; Constraint = Constraint0 ),
    (   member(Other, Avoided),
        ( is_common(Other) ; kind_more_general(Kind, Other, Constraint) )
    ->  Answer = none
    ;   Kind = kind(Module, _),
        Module:proposal(Kind, Constraint, Avoided, Answer)
    ).

%!  first_apart(+Kind, +Constraint, +Avoided, :Candidate, -Value) is semidet.
%
%   Value is the first solution of Candidate that would do as a proposal.

first_apart(Kind, Constraint, Avoided, Candidate, Value) :-
    call(Candidate, Value),
    kind_covers(Kind, Constraint, Value),
    \+ ( member(Other, Avoided), kind_covers(Kind, Other, Value) ),
    !.

%!  is_cell(+Symbols) is semidet.
%
%   A table can hold the text with these codes: cells are trimmed, and an empty one or `?` is
%   missing. Symbols that are not codes are taken for letters.

is_cell([First|Rest]) :-
    [First|Rest] \== `?`,
    last([First|Rest], Last),
    \+ ( member(End, [First, Last]), integer(End), code_type(End, space) ).

%!  spread(+Most, +Items, -Some) is det.
%
%   Some are at most Most of Items, evenly spaced.

spread(Most, Items, Some) :-
    length(Items, Count),
    findall(Item,
            ( nth0(Index, Items, Item),
              Index * Most mod Count < Most
            ),
            Some).
