:- module(vs_growing_sets,
          [ set_values/4                % +Language, +Index, +Constraint, -InsideAndCount
          ]).

/** <module> What growing_sets.py asks about a set of values */

:- autoload(library(aggregate), [aggregate_all/3]).
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').

%!  set_values(+Language, +Index, +Constraint, -Answer) is det.
%
%   Answer is `[Inside, Count]`: the values that Constraint, a member of the floor of a setwise
%   kind, covers, and how many values the kind has in all.

set_values(Language, Index, Constraint, [Inside, Count]) :-
    language_kind(Language, Index, Kind),
    kind_shown(Kind, Constraint, one_of(Inside)),
    (   kind_has(Kind, open)
    ->  Count is inf
    ;   aggregate_all(count, kind_value(Kind, _), Count)
    ).
