:- module(vs_common,
          [ is_common/1,                % +Constraint
            common_covers/2,            % +Constraint, +Value
            is_new/1,                   % +Term
            is_firm/1,                  % +Floor
            has_gap/1,                  % +Value
            is_blank/1,                 % +Value
            known_values/2              % +Values, -Known
          ]).

/** <module> The constraints that all kinds have in common, and missing values

  - `?` covers everything. It is also the missing value.
  - `known(true)` covers every value that is not missing. It is the limit of ever wider
    ranges, and the loosest way for an endless kind to exclude a missing value.
  - `known(false)` covers only the missing value. Only learned rules use it.
  - `'$new'([])` is most specific for some value that no example shows, so it covers
    no value at hand. It lets a search answer for all hypotheses, and is never listed.
  - `'$unseen'([])` is the empty floor of one part of a composed kind. The floor of the pair
    `[red, ?]` has `red` and this. It stands below every constraint, and covers nothing.
*/

:- use_module(library(apply), [maplist/2]).
:- use_module(library(ordsets), [ord_del_element/3]).

%!  is_common(+Constraint) is semidet.
%!  common_covers(+Constraint, +Value) is semidet.

is_common(?).
is_common(known(_)).
is_common('$new'(_)).
is_common('$unseen'(_)).

common_covers(?, _).
common_covers(known(IsKnown), Value) :-
    ( Value == ? -> IsKnown == false ; IsKnown == true ).

%!  is_new(+Term) is semidet.
%
%   Term, a constraint or a hypothesis, rests on a value that no example shows.

is_new(Term) :-
    has_part(Term, '$new'([])).

%!  is_firm(+Floor) is semidet.
%
%   Floor is not empty, and no part of it still waits for a value.

is_firm(Floor) :-
    Floor \== [],
    \+ has_part(Floor, '$unseen'([])).

%!  has_gap(+Value) is semidet.
%!  is_blank(+Value) is semidet.
%
%   Value is missing, or else some part of it is, or every part.

has_gap(Value) :-
    has_part(Value, ?).

is_blank(?).
is_blank([Item|Items]) :-
    maplist(is_blank, [Item|Items]).

% The parts of composed values and constraints are held in lists, some of them under names.
has_part(Term, Part) :-
    (   Term == Part
    ->  true
    ;   Term = [First|Rest]
    ->  ( has_part(First, Part) -> true ; has_part(Rest, Part) )
    ;   ( Term = (_=Named) ; Term = rules(Named) ),
        has_part(Named, Part)
    ).

%!  known_values(+Values, -Known) is det.
%
%   Known is the ordered set of those of Values that are not missing.

known_values(Values, Known) :-
    sort(Values, Set),
    ord_del_element(Set, ?, Known).
