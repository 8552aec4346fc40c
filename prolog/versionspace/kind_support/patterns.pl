:- module(vs_patterns, []).

/** <module> What the kinds whose constraints are parts of a text have in common

A kind that inherits from this module has as its data its own name, Where, and
its constraints are `Where(Text)`, for a text that is not empty. It defines
pieces(+Kind, +Length, -Count): how many constraints a text can have above it.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../errors').
:- use_module('../protocol/climb').
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- use_module('../protocol/proposals').
:- set_module(base(vs_derived)).

:- public
    sample/2, most_specific/3, more_general/3, shown/3, text_of/2, every_piece/5,
    read_constraint/3, proposal/4.

sample(_, Value) :-
    member(Value, [a, ab, abc, abb, bab, cab, bc, '?a']).

most_specific(kind(_, Where), Text, Constraint) :-
    (   Text == ''
    ->  Constraint = ?
    ;   Constraint =.. [Where, Text]
    ).

more_general(Kind, General, Specific) :-
    Kind = kind(Module, _),
    arg(1, Specific, Text),
    Module:covers(Kind, General, Text).

shown(kind(_, Where), Constraint, pattern(Where, Text)) :-
    arg(1, Constraint, Text).

% A pattern that covers this text covers all that Constraint does. Only a text that no cell can
% hold needs a further character, which no pattern at hand has.
proposal(Kind, Constraint, Avoided, Answer) :-
    maplist(text_of, [Constraint|Avoided], [Text|Texts]),
    between(0'x, inf, Code),
    code_type(Code, alpha),
    char_code(New, Code),
    \+ ( member(Other, Texts), sub_atom(Other, _, _, _, New) ),
    !,
    (   first_apart(Kind, Constraint, Avoided, padded(Text, New), Value)
    ->  Answer = value(Value)
    ;   Answer = none
    ).

padded(Text, New, Value) :-
    member(Before-After, [''-'', ''-New, New-'', New-New]),
    atomic_list_concat([Before, Text, After], Value),
    atom_codes(Value, Codes),
    is_cell(Codes).

%!  text_of(+ConstraintOrMissing, -Text) is det.
%
%   The empty text stands for `?`: it asks nothing, and nothing is found in it.

text_of(Constraint, Text) :-
    ( Constraint == ? -> Text = '' ; arg(1, Constraint, Text) ).

%!  every_piece(+Kind, +Floor, +Values, +Purpose, -Axis) is det.
%
%   As climbed_axis/5, but it gives up on long texts before it copies them.

every_piece(Kind, [], Values, Purpose, Axis) :-
    !,
    known_values(Values, Texts),
    catch(within_size(Kind, Texts, boundary),
          error(versionspace(_), unlisted),
          refuse_as(unlisted,
                    "Until a positive example has a text for it, a pattern may be any part of \c
                     any negative's text, and these are too many to list. Add a positive.", [])),
    climbed_axis(Kind, [], Values, Purpose, Axis).
every_piece(Kind, Floor, Values, Purpose, Axis) :-
    maplist(text_of, Floor, Texts),
    within_size(Kind, Texts, Purpose),
    climbed_axis(Kind, Floor, Values, Purpose, Axis).

% A piece counts once more for each hundred characters that it may have.
within_size(Kind, Texts, Purpose) :-
    foldl(add_size(Kind), Texts, 0, Size),
    within_limit(Purpose, Size).

add_size(Kind, Text, Size0, Size) :-
    Kind = kind(Module, _),
    atom_length(Text, Length),
    Module:pieces(Kind, Length, Count),
    Size is Size0 + Count * (1 + Length // 100).

read_constraint(Kind, Given, Constraint) :-
    Kind = kind(_, Where),
    Given =.. [Where, Item],
    given_text(Item, Text),
    most_specific(Kind, Text, Constraint).
