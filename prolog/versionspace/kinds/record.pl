:- module(vs_record, []).

/** <module> Records: a constraint is a conjunction over named fields

Stated as `record(Fields)`, each `Name=Kind`. A value lists the fields' values in
order, and a constraint is a conjunction that is not empty, as in product.pl.
*/

:- use_module(library(apply), [maplist/3, maplist/4, maplist/5]).
:- use_module(library(lists), [append/2, member/2]).
:- use_module('../arrays').
:- use_module('../hypotheses/product').
:- use_module('../kind_support/composed', []).
:- use_module('../kind_support/grids', [combined/4]).
:- use_module('../protocol/given').
:- use_module('../protocol/kind').
:- set_module(base(vs_composed)).

:- public
    prepare/2, kinds/2, parts/3, whole/3, columns/3, settled/3, parent/3, covers/3, fits/3,
    more_general/3, widen_parts/4, specialize/5, shown/3, read_constraint/3.

prepare(record(Statements), Fields) :-
    prepared_fields(Statements, Fields).

kinds(kind(_, Fields), Kinds) :-
    maplist(arg(2), Fields, Kinds).

parts(kind(_, Fields), Constraint, Parts) :-
    conjunction(Constraint, Conjunction),
    product_constraints(Fields, Conjunction, Parts).

whole(kind(_, Fields), Parts, Constraint) :-
    product_constraints(Fields, Conjunction, Parts),
    named(Conjunction, Constraint).

columns(kind(_, Fields), Values, Columns) :-
    transposed(Fields, Values, Items),
    maplist(known_values, Items, Columns).

settled(Kind, Seen, kind(Module, Settled)) :-
    Kind = kind(Module, Fields),
    columns(Kind, Seen, Columns),
    maplist(settled_field, Fields, Columns, Settled).

settled_field(Name=Kind, Seen, Name=Settled) :-
    kind_settled(Kind, Seen, Settled).

parent(kind(_, Fields), Constraint, Parent) :-
    product_parent(Fields, Constraint, Conjunction),
    named(Conjunction, Parent).

covers(kind(_, Fields), Constraint, Value) :-
    product_covers(Fields, Constraint, Value).

fits(Kind, Constraint, Value) :-
    kinds(Kind, Kinds),
    parts(Kind, Constraint, Parts),
    maplist(kind_fits, Kinds, Parts, Value).

more_general(kind(_, Fields), General, Specific) :-
    product_more_general(Fields, General, Specific).

% The fields widen apart.
widen_parts(Kind, Floor0, Values, Floor) :-
    columns(Kind, Values, Columns),
    maplist(widened_fields(Kind, Columns), Floor0, Floors),
    ( Floors = [Floor] -> true ; append(Floors, Candidates), kind_minimal(Kind, Candidates, Floor) ).

widened_fields(Kind, Columns, Constraint, Floor) :-
    kinds(Kind, Kinds),
    parts(Kind, Constraint, Parts),
    maplist(field_floor, Kinds, Parts, Columns, Floors),
    combined(boundary, Floors, whole(Kind), Floor).

field_floor(Kind, Part, Column, Floor) :-
    kind_widen(Kind, [Part], Column, Wider),
    ( Wider == [] -> Floor = [Part] ; Floor = Wider ).

specialize(Kind, General, Specific, Value, Narrower) :-
    Kind = kind(_, Fields),
    conjunction(General, Conjunction),
    vs_composed:value_parts(Kind, Value, Items),
    product_specialize(Fields, Conjunction, Specific, Items, Narrower).

shown(kind(_, Fields), Constraint, fields(Forms)) :-
    findall(Name=Form,
            ( member(Name=Part, Constraint),
              Part \== '$unseen'([]),
              memberchk(Name=Kind, Fields),
              kind_shown(Kind, Part, Form)
            ),
            Forms).

conjunction(Constraint, Conjunction) :-
    ( Constraint == ? -> Conjunction = [] ; Conjunction = Constraint ).

named(Conjunction, Constraint) :-
    ( Conjunction == [] -> Constraint = ? ; Constraint = Conjunction ).

read_constraint(Kind, Given, Constraint) :-
    Kind = kind(_, Fields),
    is_list(Given),
    forall(member(Item, Given), ( Item = (Name=_), memberchk(Name=_, Fields) )),
    maplist(field_constraint(Given), Fields, Parts),
    whole(Kind, Parts, Constraint).

field_constraint(Given, Name=Kind, Constraint) :-
    findall(Item, member(Name=Item, Given), Items),
    (   Items = [Item]
    ->  kind_read_constraint(Kind, Item, Constraint)
    ;   Items == [],
        Constraint = ?
    ).
