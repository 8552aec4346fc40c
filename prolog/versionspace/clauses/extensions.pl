:- module(vs_extensions,
          [ empty_typed/2,              % +Setting, -Typed
            is_new/2,                   % +Literal, +Open
            extension/4,                % +Setting, +Open, -Longer, -Holes
            literal_over/6              % +Setting, +Mode, +Types0, -Literal, -Types, -Holes
          ]).

/** <module> The refinement operator: one more literal, as the modes allow

A _typed_ body has a note `Variable-Type` for each of its variables. An input takes a
variable of its type that is already there. An output takes a new one, or one that is
there, which is how variables come to be unified. Those of the head are unified before
the first literal.
*/

:- use_module(library(apply), [foldl/5, maplist/2]).
:- use_module(library(lists), [append/3, member/2, nth1/3]).
:- use_module(heads).
:- use_module(setting).

%!  empty_typed(+Setting, -Typed) is det.
%
%   Typed is the body without literals.

empty_typed(Setting, body([], Types)) :-
    setting_target(Setting, _, HeadTypes),
    findall(Variable-Type, nth1(Variable, HeadTypes, Type), Types).

%!  is_new(+Literal, +Open) is semidet.
%
%   Open does not have this very Literal.

is_new(Literal, body(Literals, _)) :-
    \+ ( member(Other, Literals), Other == Literal ).

%!  extension(+Setting, +Open, -Longer, -Holes) is nondet.
%
%   Longer is the open typed body with one more literal or equation, within the
%   modes and limits. Holes has a `Type-Constant` for each of its constants, unbound.

extension(Setting, body(Literals0, Types0), body(Literals, Types), Holes) :-
    setting_limit(Setting, literals, Most),
    body_length(Literals0, Count),
    Count < Most,
    append(Literals0, [Literal], Literals),
    setting_modes(Setting, Modes),
    member(Mode, Modes),
    literal_over(Setting, Mode, Types0, Literal, Types, Holes),
    within_limits(Setting, body(Literals, Types)),
    ( setting_has_inputs(Setting) -> true ; shares_a_variable(Literal, Types0) ).
extension(Setting, body(Equations, Types0), body(Literals, Types), []) :-
    maplist(is_equation, Equations),
    unified_types(Equation, Types0, Types),
    append(Equations, [Equation], Literals),
    setting_arity(Setting, Arity),
    head_variables(Arity, Literals, Variables),
    within_repeats(Setting, Variables).

% Where no mode has an input, any clause can be built along its links. A literal without one
% would say nothing of the example.
shares_a_variable(_-Arguments, Types) :-
    member(Argument, Arguments),
    member(Variable-_, Types),
    Variable == Argument,
    !.

%!  literal_over(+Setting, +Mode, +Types0, -Literal, -Types, -Holes) is nondet.
%
%   Literal has this Mode, and draws on the variables of Types0. Types has its new
%   variables before those. Every listing, search and check of clauses reads the modes here.

literal_over(Setting, Name-Places, Types0, Name-Arguments, Types, Holes) :-
    foldl(argument(Types0), Places, Arguments, Types0-Holes, Types-[]),
    within_repeats(Setting, Arguments).

argument(Bound, Place, Argument, Types0-Holes0, Types-Holes) :-
    (   Place = const(Type)
    ->  Argument = #(Constant),
        Types-Holes0 = Types0-[Type-Constant|Holes]
    ;   Holes = Holes0,
        variable(Place, Bound, Argument, Types0, Types)
    ).

variable(in(Type), Bound, Variable, Types, Types) :-
    member(Variable-Type, Bound).
variable(out(Type), _, Variable, Types0, Types) :-
    (   Types = [Variable-Type|Types0]
    ;   member(Variable-Type, Types0),
        Types = Types0
    ).
