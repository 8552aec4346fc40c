:- module(vs_example_columns,
          [ example_columns/3,          % +Part, +Positives, -Columns
            has_clause_pool/2,          % +Space, -Pool
            widened_part/7,             % +Memo, +Columns, +Value, +Part0, -Part, +Inside0, -Inside
            rule_space/3,               % +Space, +Rule, -Above
            rule_positives/3,           % +Space, +Rule, -Positives
            positive_values/3,          % +Space, +Positive, -Values
            private_positives/2         % +Masks, -Private
          ]).
:- set_prolog_flag(optimise, true).

/** <module> What one rule does to the examples of a space of several rules

Space is the term of disjunctions/space.pl. Each attribute has `columns(Positives, Index)`, where
Positives pairs each value with a mask of the positives that have it. Index is `none`, a pair of
both signs' columns as accelerators/long_ranges.pl has them, or the term of clause_pool.pl.
*/

:- use_module(library(apply), [foldl/4, foldl/6, maplist/3, maplist/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../accelerators/long_ranges').
:- use_module('../space/options', [unfitted/4]).
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/product').
:- use_module('../masks').
:- use_module('../memo').
:- use_module('../protocol/kind').
:- use_module('../space/space').
:- autoload(clause_pool, [clause_pool/4]).

%!  example_columns(+Part, +Positives, -Columns) is det.

example_columns(part(_, _, Kind, _, Negatives)-_, Positives, columns(Positives, Index)) :-
    findall(Value-Mask, ( member(Value-Mask, Positives), Value \== ? ), Valued),
    (   indexed_column(Kind, Negatives, OfNegatives),
        indexed_column(Kind, Valued, OfPositives)
    ->  Index = OfNegatives-OfPositives
    ;   Positives \== [],
        kind_has(Kind, clause),
        clause_pool(Kind, Negatives, Positives, Pool)
    ->  Index = Pool
    ;   Index = none
    ).

%!  has_clause_pool(+Space, -Pool) is semidet.

has_clause_pool(disjunctions(_, _, [columns(_, Pool)]), Pool) :-
    Pool = clauses(_, _).

%!  widened_part(+Memo, +Columns, +Value, +Part0, -Part, +Inside0, -Inside) is det.
%
%   The floor of Part covers Value too. Of the positives Inside0, Inside are those that every
%   member of that floor fits. Memo remembers what each value does to each floor.

widened_part(Memo, Columns, Value, Part0-Doubted, Part-Doubted, Inside0, Inside) :-
    Part0 = part(Index, Name, Kind, Choices0, Negatives),
    (   Choices0 = [(?)-_]
    ->  Part = Part0,
        Inside = Inside0
    ;   Part = part(Index, Name, Kind, Choices, Negatives),
        pairs_keys(Choices0, Floor0),
        memoized(Memo, join(Index, Floor0, Value), Floor,
                 kind_joins(Kind, Floor0, [Value], [Floor])),
        memoized(Memo, floor(Index, Floor), Choices-Missed,
                 floor_effect(Kind, Negatives, Columns, Floor, Choices, Missed)),
        Inside is Inside0 /\ \Missed
    ).

% Choices pair each member of Floor with the negatives that it excludes. Missed are the positives
% that some member does not fit.
floor_effect(Kind, Negatives, columns(Positives, Index), Floor, Choices, Missed) :-
    (   Floor == []
    ->  Choices = [],
        foldl(add_valued(Kind), Positives, 0, Missed)
    ;   Index = OfNegatives-OfPositives,
        Floor = [Range],
        Range = range(_, _)
    ->  uncovered_rows(Kind, OfNegatives, Range, Excluded),
        Choices = [Range-Excluded],
        uncovered_rows(Kind, OfPositives, Range, Missed)
    ;   floor_choices(Kind, Negatives, Floor, Choices),
        maplist(unfitted(Kind, Positives), Floor, Masks),
        mask_union(Masks, Missed)
    ).

add_valued(Kind, Value-Positives, Valued0, Valued) :-
    (   has_gap(Value),
        kind_joins(Kind, [], [Value], [[]])
    ->  Valued = Valued0
    ;   Valued is Valued0 \/ Positives
    ).

%!  rule_space(+Space, +Rule, -Above) is det.
%!  rule_positives(+Space, +Rule, -Positives) is det.
%
%   Above is the version space of the single rules at or above Rule that cover no negative.
%   Positives are those that Rule fits.

rule_space(Space, Rule, Above) :-
    rule_effect(Space, Rule, Above, _).

rule_positives(Space, Rule, Positives) :-
    rule_effect(Space, Rule, _, Positives).

rule_effect(disjunctions(Blank, All, Columns), Rule, Above, Fitted) :-
    Blank = space(Language, _, Goal, Parts0),
    Above = space(Language, started, Goal, Parts),
    language_fields(Language, Fields),
    product_constraints(Fields, Rule, Constraints),
    maplist(constraint_effect, Constraints, Parts0, Columns, Effects),
    pairs_keys(Effects, Parts),
    foldl(without_missed, Effects, All, Fitted).

constraint_effect(Constraint, Part0-Doubted, Columns, (Part-Doubted)-Missed) :-
    Part0 = part(Index, Name, Kind, _, Negatives),
    Part = part(Index, Name, Kind, Choices, Negatives),
    (   Constraint == ?
    ->  Choices = [(?)-0],
        Missed = 0
    ;   floor_effect(Kind, Negatives, Columns, [Constraint], Choices, Missed)
    ).

without_missed(_-Missed, Positives0, Positives) :-
    Positives is Positives0 /\ \Missed.

%!  positive_values(+Space, +Positive, -Values) is det.

positive_values(disjunctions(_, _, Columns), Positive, Values) :-
    maplist(value_at(Positive), Columns, Values).

value_at(Positive, columns(Cells, _), Value) :-
    member(Value-Positives, Cells),
    getbit(Positives, Positive) =:= 1,
    !.

%!  private_positives(+Masks, -Private) is det.
%
%   Private has, for each of Masks, what no other of them holds.

private_positives(Masks, Private) :-
    mask_shared(Masks, Shared),
    maplist(unshared(Shared), Masks, Private).

unshared(Shared, Mask, Own) :-
    Own is Mask /\ \Shared.
