:- module(vs_narrowing,
          [ narrowings/5                % +Language, +General, +Values, +Others, -Narrower
          ]).

/** <module> Specializing a hypothesis that has no positive example to keep

kind_specialize/5 needs a constraint to stay above. Here each of the lowest
constraints takes that place in turn.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2, nth0/3, nth0/4]).
:- use_module(library(ordsets), [ord_del_element/3]).
:- use_module('../kind_support/range_ends', [next_value/3]).
:- use_module('../protocol/kind').
:- use_module(language).
:- use_module(product).
:- autoload(disjunction_steps, [narrower_disjunctions/6]).

%!  narrowings(+Language, +General, +Values, +Others, -Narrower) is det.
%
%   Narrower are the maximal hypotheses at or below General that do not cover
%   Values. An open domain holds the values of the instances Others.

narrowings(Language, General, Values, Others, Narrower) :-
    (   is_disjunction(Language, General)
    ->  Narrow = narrower_rules(Language, Values, Others),
        narrower_disjunctions(Language, General, Narrow, nothing, Values, Narrower)
    ;   hypothesis_covers(Language, General, Values)
    ->  findall(Hypothesis, narrowing(Language, General, Values, Others, Hypothesis), Found),
        ( Found == [] -> Narrower = [nothing] ; Narrower = Found )
    ;   Narrower = [General]
    ).

:- public narrower_rules/5.

narrower_rules(Language, Values, Others, Rule, Narrower) :-
    narrowings(Language, Rule, Values, Others, Narrower).

narrowing(Language, General, Values, Others, Hypothesis) :-
    language_fields(Language, Fields),
    product_constraints(Fields, General, Constraints),
    nth0(Index, Constraints, Constraint, Rest),
    language_kind(Language, Index, Kind),
    maplist(nth0(Index), [Values|Others], [Value|Column]),
    sort([Value|Column], Set),
    ord_del_element(Set, ?, Seen),
    findall(Narrower, narrower(Kind, Constraint, Value, Seen, Narrower), Found),
    % Each is maximal above some lowest constraint, so none lies below another.
    sort(Found, Maximal),
    member(Chosen, Maximal),
    nth0(Index, Changed, Chosen, Rest),
    product_constraints(Fields, Hypothesis, Changed),
    language_allows(Language, Hypothesis).

narrower(Kind, General, Value, Seen, Narrower) :-
    low(Kind, Value, Seen, Specific),
    kind_more_general(Kind, General, Specific),
    kind_specialize(Kind, General, Specific, Value, Narrower).

% Of a range's many lowest constraints, those on either side of the value suffice.
low(Kind, Value, _, Specific) :-
    Value \== ?,
    kind_has(Kind, ordered),
    !,
    next_value(Kind, Value, Neighbour),
    kind_most_specific(Kind, Neighbour, Specific).
low(Kind, _, Seen, Specific) :-
    catch(kind_lowest(Kind, Seen, Specific),
          error(versionspace(_), unlisted),
          ( member(Value, Seen), kind_most_specific(Kind, Value, Specific) )).
% One constraint of an open set covers only the values not yet seen.
low(Kind, _, Seen, Specific) :-
    kind_has(Kind, counts_values),
    \+ kind_has(Kind, composed),
    kind_settled(Kind, Seen, Settled),
    kind_axes(Settled, [], Seen, boundary, Axes),
    findall(Piece, member([option(Piece, _, _, also_excludes([_]))], Axes), Pieces),
    kind_meet(Settled, Pieces, Specific).
