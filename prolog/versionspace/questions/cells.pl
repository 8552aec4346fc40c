:- module(vs_question_cells,
          [ cell_values/7               % +Language, +Formulas, +Dispute, +Position, +Cell, -Values,
          ]).                           % -Complete

/** <module> The values that search.pl tries in one column */

:- use_module(library(lists), [last/2, member/2, nextto/3, nth0/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module(library(terms), [mapsubterms/3]).
:- use_module('../hypotheses/language').
:- use_module('../kind_support/range_ends', [rank_of/3, value_at/3]).
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- use_module(values).

most_listed(2048).

%!  cell_values(+Language, +Formulas, +Dispute, +Position, +Cell, -Values, -Complete) is det.
%
%   Complete is `true` if no other value could solve the dispute where these do not.

cell_values(Language, Formulas, Dispute, Position, cell(_, _, Own, _), Values, Complete) :-
    arg(1, Dispute, Conditions),
    findall(Index-Formula,
            ( nth0(Index, Formulas, Formula), once(sub_term(cell(Position), Formula)) ),
            Readers),
    findall(Index-Constraint, ( member(Index-_, Readers), member(Index-Constraint, Conditions) ),
            Asked),
    (   member(Index-cell(_), Readers),
        language_kind(Language, Index, Kind),
        \+ is_plain(Kind)
    ->  proposed_values(Language, Dispute, Index, [Found, IsWhole])
    ;   mapsubterms(without_cell, Readers, Bare),
        % With 0 or 1 in one column, a sum or a product passes on the values of the others.
        ( Readers \= [_-cell(_)], kind_has(Own, numeric) -> Neutral = [0, 1] ; Neutral = [] ),
        findall(Term, ( member(_-Term, Asked) ; member(_-Term, Bare) ), Terms),
        plain_values(Own, [Neutral|Terms], Found, IsWhole)
    ),
    (   Asked == [],
        \+ ( member(_-Formula, Readers), Formula \= cell(_) ),
        Found = [First|_]
    ->  Values = [First], Complete = true
    ;   Values = Found,
        (   Found \== [],
            ( IsWhole == all ; IsWhole == true, Readers = [_-cell(_)] )
        ->  Complete = true
        ;   Complete = false
        )
    ).

% The number of a cell is none of its values.
without_cell(cell(_), []).

% Its constraints name all the values that matter.
is_plain(Kind) :-
    \+ kind_has(Kind, fallible),
    once(( member(Trait, [nominal, ordered, subset]), kind_has(Kind, Trait)
         ; kind_value(Kind, _)
         ; kind_has(Kind, tags)
         )).

% Terms are the constraints and formulas that speak of the column.
plain_values(Kind, Terms, Values, IsWhole) :-
    most_listed(Most),
    findall(Value, limit(Most, kind_value(Kind, Value)), Declared),
    findall(Leaf, ( sub_term(Leaf, Terms), atomic(Leaf), Leaf \== [], Leaf \== ? ), Leaves),
    (   Declared \== [], \+ length(Declared, Most)
    ->  Values = Declared, IsWhole = all
    ;   kind_has(Kind, ordered)
    ->  around(Kind, Leaves, Values), IsWhole = true
    ;   kind_has(Kind, tags)
    ->  sort(Leaves, Tags),
        findall(Set, limit(Most, some_of(Tags, Set)), Values),
        ( length(Values, Most) -> IsWhole = false ; IsWhole = true )
    ;   findall(Value, ( member(Leaf, Leaves), kind_read_value(Kind, Leaf, Value) ), Named),
        once(( another(Kind, Other), \+ memberchk(Other, Named) ; Named = [Other|_] )),
        sort([Other|Named], Values),
        IsWhole = true
    ).

some_of([], []).
some_of([Tag|Tags], Some) :-
    some_of(Tags, Rest),
    ( Some = [Tag|Rest] ; Some = Rest ).

another(Kind, Value) :-
    (   kind_value(Kind, Value)
    *-> true
    ;   ( Value = other ; between(2, inf, Number), atom_concat(other, Number, Value) )
    ).

% The ends that are named, a value between each two of them, and one beyond them on each side.
around(Kind, Leaves, Values) :-
    findall(Rank,
            ( ( member(Leaf, Leaves) ; once(kind_value(Kind, Leaf)) ),
              kind_read_value(Kind, Leaf, Value),
              rank_of(Kind, Value, Rank)
            ),
            Found),
    ( Found == [] -> Ranks = [0] ; sort(Found, Ranks) ),
    Ranks = [Lowest|_],
    last(Ranks, Highest),
    Reach is max(1, ceiling(Highest / 2 - Lowest / 2)),
    findall(Value,
            ( (   nextto(A, B, Ranks),
                  ( integer(A) -> Rank is (A + B) div 2 ; Rank is A / 2 + B / 2 )
              ;   member(Step, [Reach, 1]),
                  member(Beyond, [Lowest - Step, Highest + Step]),
                  catch(Rank is Beyond, error(evaluation_error(float_overflow), _), fail)
              ;   member(Rank, Ranks)
              ),
              value_at(Kind, Rank, Near),
              kind_read_value(Kind, Near, Value)
            ),
            Repeated),
    sort(Repeated, Values).
