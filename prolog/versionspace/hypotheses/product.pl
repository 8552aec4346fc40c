:- module(vs_product,
          [ prepared_fields/2,          % +Statements, -Fields
            product_constraints/3,      % +Fields, ?Conjunction, ?Constraints
            product_most_specific/3,    % +Fields, +Values, -Conjunction
            product_parent/3,           % +Fields, +Conjunction, -Parent
            product_covers/3,           % +Fields, +Conjunction, +Values
            product_more_general/3,     % +Fields, +General, +Specific
            product_generalize/4,       % +Fields, +Conjunction, +Values, -Wider
            product_specialize/5        % +Fields, +General, +Specific, +Values, -Narrower
          ]).

/** <module> Conjunctions: one constraint for each of several named kinds

Fields is a list of `Name=Kind`, and Values a list with one value for each. A
conjunction is a list of `Name=Constraint` in the order of the fields, without
those whose constraint is `?`. The predicates mean what their namesakes in
kind.pl mean.
*/

:- use_module(library(apply), [maplist/3, maplist/4, maplist/5]).
:- use_module('../protocol/kind').

%!  prepared_fields(+Statements, -Fields) is det.

prepared_fields(Statements, Fields) :-
    maplist(prepared_field, Statements, Fields).

prepared_field(Name=Statement, Name=Kind) :-
    prepared_kind(Statement, Kind).

%!  product_constraints(+Fields, ?Conjunction, ?Constraints) is semidet.
%
%   Constraints has one item for each field: what Conjunction asks of it, or
%   `?`. Either may be given.

product_constraints(Fields, Conjunction, Constraints) :-
    (   is_list(Constraints)
    ->  compact(Fields, Constraints, Conjunction)
    ;   spread(Fields, Conjunction, Constraints)
    ).

compact([], [], []).
compact([Name=_|Fields], [Constraint|Constraints], Conjunction) :-
    (   Constraint == ?
    ->  Conjunction = Rest
    ;   Conjunction = [Name=Constraint|Rest]
    ),
    compact(Fields, Constraints, Rest).

spread([], [], []).
spread([Name=_|Fields], Conjunction, [Constraint|Constraints]) :-
    (   Conjunction = [Name=Asked|Rest]
    ->  Constraint = Asked
    ;   Constraint = ?,
        Rest = Conjunction
    ),
    spread(Fields, Rest, Constraints).

%!  product_most_specific(+Fields, +Values, -Conjunction) is multi.

product_most_specific(Fields, Values, Conjunction) :-
    maplist(field_most_specific, Fields, Values, Constraints),
    compact(Fields, Constraints, Conjunction).

field_most_specific(_=Kind, Value, Constraint) :-
    kind_most_specific(Kind, Value, Constraint).

%!  product_parent(+Fields, +Conjunction, -Parent) is nondet.

product_parent(Fields, Conjunction, Parent) :-
    spread(Fields, Conjunction, Constraints),
    one_looser(Fields, Constraints, Looser),
    compact(Fields, Looser, Parent).

one_looser([_=Kind|_], [Constraint|Rest], [Parent|Rest]) :-
    kind_parent(Kind, Constraint, Parent).
one_looser([_|Fields], [Constraint|Constraints], [Constraint|Looser]) :-
    one_looser(Fields, Constraints, Looser).

%!  product_covers(+Fields, +Conjunction, +Values) is semidet.

product_covers(Fields, Conjunction, Values) :-
    spread(Fields, Conjunction, Constraints),
    maplist(field_covers, Fields, Constraints, Values).

field_covers(_=Kind, Constraint, Value) :-
    kind_covers(Kind, Constraint, Value).

%!  product_more_general(+Fields, +General, +Specific) is semidet.

product_more_general(Fields, General, Specific) :-
    names_within(General, Specific),
    spread(Fields, General, Above),
    spread(Fields, Specific, Below),
    maplist(field_more_general, Fields, Above, Below).

% Most pairs fail here, at a cost that does not grow with the number of fields.
names_within([], _).
names_within([Name=Constraint|General], [Other=_|Specific]) :-
    (   Name == Other
    ->  names_within(General, Specific)
    ;   names_within([Name=Constraint|General], Specific)
    ).

field_more_general(_=Kind, General, Specific) :-
    kind_more_general(Kind, General, Specific).

%!  product_generalize(+Fields, +Conjunction, +Values, -Wider) is multi.

product_generalize(Fields, Conjunction, Values, Wider) :-
    spread(Fields, Conjunction, Constraints),
    maplist(field_generalize, Fields, Constraints, Values, Widened),
    compact(Fields, Widened, Wider).

field_generalize(_=Kind, Constraint, Value, Wider) :-
    kind_generalize(Kind, Constraint, Value, Wider).

%!  product_specialize(+Fields, +General, +Specific, +Values, -Narrower) is nondet.
%
%   One field is enough to exclude an instance, so exactly one is narrowed.

product_specialize(Fields, General, Specific, Values, Narrower) :-
    (   product_covers(Fields, General, Values)
    ->  spread(Fields, General, Above),
        spread(Fields, Specific, Below),
        one_narrower(Fields, Above, Below, Values, Narrowed),
        compact(Fields, Narrowed, Narrower)
    ;   Narrower = General
    ).

one_narrower([_=Kind|_], [General|Rest], [Specific|_], [Value|_], [Narrower|Rest]) :-
    kind_specialize(Kind, General, Specific, Value, Narrower).
one_narrower([_|Fields], [General|Above], [_|Below], [_|Values], [General|Narrowed]) :-
    one_narrower(Fields, Above, Below, Values, Narrowed).
