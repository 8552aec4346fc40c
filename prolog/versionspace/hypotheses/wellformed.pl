:- module(vs_wellformed,
          [ checked_value/3,            % +Field, +Given, -Value
            checked_constraint/3,       % +Field, +Given, -Constraint
            checked_conditions/3,       % +Language, +Conditions, -Constraints
            is_constraint/2             % +Kind, +Term
          ]).

/** <module> Values and constraints that come from outside

The kinds trust their arguments. Whatever a user or a saved model supplies passes
through here first, and comes out in the one spelling that its kind uses. A field
is `Name=Kind`. Nothing given is ever called.
*/

:- use_module(library(apply), [maplist/2, maplist/3, maplist/4]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../errors').
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- use_module(language).

%!  checked_value(+Field, +Given, -Value) is det.
%!  checked_constraint(+Field, +Given, -Constraint) is det.

checked_value(Name=Kind, Given, Value) :-
    (   ground(Given), kind_read_value(Kind, Given, Found)
    ->  Value = Found
    ;   refused(Name=Kind, value, Given)
    ).

checked_constraint(Name=Kind, Given, Constraint) :-
    (   ground(Given), kind_read_constraint(Kind, Given, Found)
    ->  Constraint = Found
    ;   refused(Name=Kind, constraint, Given)
    ).

%!  is_constraint(+Kind, +Term) is semidet.
%
%   The ground Term is a constraint as its kind spells it.

is_constraint(Kind, Term) :-
    kind_read_constraint(Kind, Term, Constraint),
    Constraint == Term.

%!  checked_conditions(+Language, +Conditions, -Constraints) is det.
%
%   For each `[Index, Given]` of a saved model, its constraint, which is not `?`.

checked_conditions(Language, Conditions, Constraints) :-
    maplist(checked_condition(Language), Conditions, Constraints).

checked_condition(Language, [Index, Given], Constraint) :-
    language_name(Language, Index, Name),
    language_kind(Language, Index, Kind),
    checked_constraint(Name=Kind, Given, Constraint),
    ( Constraint == ? -> refused(Name=Kind, constraint, Given) ; true ).

refused(Name=Kind, What, Given) :-
    (   compound(Given),
        ground(Given),
        as_typed(Given, Quoted),
        catch(kind_read_value(Kind, Quoted, _), error(versionspace(_), _), fail)
    ->  refuse("~W is a term, not a ~w of the attribute ~q. If it is text, quote it: ~q.",
               [Given, [quoted(true), max_depth(12)], What, Name, Quoted])
    ;   What == constraint,
        subsumes_term(range(_, _), Given),
        kind_has(Kind, ordered)
    ->  refuse("~W is not a constraint of the attribute ~q. Each end of a range must be a value \c
                of the attribute, and some value must lie between the ends.",
               [Given, [quoted(true), max_depth(12)], Name])
    ;   true
    ),
    findall(Text, ( limit(8, example(What, Kind, Term)), format(atom(Text), '~q', [Term]) ), Texts),
    atomic_list_concat(Texts, ', ', Listed),
    ( Texts == [] -> Hint = '' ; format(atom(Hint), ' Some that are: ~w.', [Listed]) ),
    refuse("~W is not a ~w of the attribute ~q.~w",
           [Given, [quoted(true), max_depth(12)], What, Name, Hint]).

% Prolog has dropped the zeros of a date such as 2024-01-31.
as_typed(Term, Text) :-
    (   Term = Year-Month-Day,
        maplist(integer, [Year, Month, Day]),
        Year > 999
    ->  format(atom(Text), '~d-~|~`0t~d~2+-~|~`0t~d~2+', [Year, Month, Day])
    ;   \+ is_list(Term),
        format(atom(Text), '~w', [Term])
    ).

example(value, Kind, Value) :-
    (   kind_value(Kind, Value)
    *-> true
    ;   limit(2, sampled(Kind, Value))
    ).
example(constraint, Kind, Constraint) :-
    sampled(Kind, Value),
    once(kind_most_specific(Kind, Value, Constraint)).

% The samples of a user's kind are only guesses.
sampled(Kind, Value) :-
    \+ kind_has(Kind, fallible),
    Kind = kind(Module, _),
    Module:sample(Kind, Value).
