:- module(vs_instances,
          [ prepared_reading/4,         % +Language, +Cells, +Formulas, -Reading
            plain_reading/2,            % +Language, -Reading
            instance_values/3,          % +Reading, ?Instance, -Values
            instance_values/4           % +Reading, :Admits, ?Instance, -Values
          ]).

/** <module> From an instance as people write it to one value for each attribute

An instance is a list of `Name=Value` in any order, where Name is an attribute or
a column from which attributes are computed. What a closed list leaves out is
missing. Unbound values and an open tail are enumerated.

A reading is `reading(Cells, Sources)`. A cell is `cell(Names, Kind, Known)`: a
column, then the attributes that are that column as it stands. A source pairs an
attribute's field with its formula, as in formulas.pl.
*/

:- use_module(library(apply), [foldl/4, foldl/6, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, list_to_set/2, member/2, reverse/2]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/wellformed').
:- use_module('../protocol/kind').
:- use_module(formulas).
:- use_module(items).

:- meta_predicate instance_values(+, 2, ?, -).

%!  prepared_reading(+Language, +Cells, +Formulas, -Reading) is det.
%
%   A cell is stated as `cell(Names, KindStatement, Known)`, where Known holds
%   values and pairs `Spelling-Value`. There is a formula for each attribute.

prepared_reading(Language, Stated, Formulas, reading(Cells, Sources)) :-
    maplist(prepared_cell, Stated, Cells),
    language_fields(Language, Fields),
    pairs_keys_values(Sources, Fields, Formulas).

prepared_cell(cell(Names, Statement, Known), cell(Names, Kind, Known)) :-
    prepared_kind(Statement, Kind).

%!  plain_reading(+Language, -Reading) is det.
%
%   Reading takes each attribute's value as it is given.

plain_reading(Language, reading(Cells, Sources)) :-
    language_fields(Language, Fields),
    foldl(plain_cell, Fields, Cells, Sources, 1, _).

plain_cell(Name=Kind, cell([Name, Name], Kind, []), (Name=Kind)-cell(Position), Position, Next) :-
    Next is Position + 1.

%!  instance_values(+Reading, ?Instance, -Values) is nondet.
%!  instance_values(+Reading, :Admits, ?Instance, -Values) is nondet.
%
%   An enumeration skips early what fails `call(Admits, Attribute, Value)`.

instance_values(Reading, Instance, Values) :-
    instance_values(Reading, anything, Instance, Values).

anything(_, _).

instance_values(Reading, Admits, Instance, Values) :-
    Reading = reading(Cells, Sources),
    (   ground(Instance),
        maplist(in_place, Cells, Instance, Items)
    ->  All = [],
        maplist(own_value(Admits), Items, Cells, CellValues)
    ;   listed(Sources, Instance, List),
        named_items("An instance", List, Named, Others, _),
        foldl(by_column(Reading), Named, [], Given),
        completed(Others, Cells, Given, All),
        maplist(cell_value(All, Admits), Cells, CellValues)
    ),
    compound_name_arguments(Row, cells, CellValues),
    maplist(attribute_value(All, Row), Sources, Values).

% An instance that has every column in order needs no search for each name.
in_place(cell([Column|_], _, _), Column=Value, column(Column)=Value).

own_value(Admits, Item, Cell, Value) :-
    cell_value([Item], Admits, Cell, Value).

% With one attribute, as in a relational language, a compound is its value.
listed(Sources, Instance, List) :-
    (   Sources = [(Name=_)-_],
        compound(Instance),
        Instance \= [_|_],
        Instance \= (_=_)
    ->  List = [Name=Instance]
    ;   List = Instance
    ).

% Keys are `column(Name)`, or `attribute(Name)` for a computed one.
by_column(reading(Cells, Sources), Name=Value, Given, [Key=Value|Given]) :-
    (   memberchk(cell([Name|_], _, _), Cells)
    ->  Key = column(Name)
    ;   member(cell([Column|Attributes], _, _), Cells),
        memberchk(Name, Attributes)
    ->  Key = column(Column)
    ;   memberchk((Name=_)-_, Sources)
    ->  Key = attribute(Name)
    ;   findall(Known,
                ( member((Known=_)-_, Sources) ; member(cell([Known|_], _, _), Cells) ),
                All),
        list_to_set(All, Names),
        unknown_name(Name, Names)
    ),
    (   memberchk(Key=_, Given)
    ->  refuse("The instance gives ~q twice.", [Name])
    ;   true
    ).

completed(Others, Cells, Given, All) :-
    (   Others == []
    ->  All = Given
    ;   foldl(with_column, Cells, Given, All),
        once(append(Added, Given, All)),
        reverse(Added, InOrder),
        maplist(column_item, InOrder, Others)
    ).

with_column(cell([Column|_], _, _), Given, All) :-
    ( memberchk(column(Column)=_, Given) -> All = Given ; All = [column(Column)=_|Given] ).

column_item(column(Name)=Value, Name=Value).

cell_value(Given, Admits, cell([Column|Attributes], Kind, Known), Value) :-
    (   memberchk(column(Column)=Stated, Given)
    ->  (   ground(Stated)
        ->  respelled(Known, Stated, Spelled),
            checked_value(Column=Kind, Spelled, Value)
        ;   listed_value(Column, Kind, Known, Value),
            forall(member(Attribute, Attributes), call(Admits, Attribute, Value)),
            Stated = Value
        )
    ;   Value = ?
    ).

% As in a table, case and spacing do not make a new value.
respelled(Known, Stated, Value) :-
    (   ( Known == [] ; memberchk(Stated, Known) )
    ->  Value = Stated
    ;   is_list(Stated)
    ->  maplist(respelled(Known), Stated, Value)
    ;   atomic(Stated),
        folded(Stated, Key),
        member(Entry, Known),
        ( Entry = Key-Found ; atom(Entry), folded(Entry, Key), Found = Entry )
    ->  Value = Found
    ;   Value = Stated
    ).

listed_value(Column, Kind, Known, Value) :-
    (   kind_value(Kind, Value)
    *-> true
    ;   Known \== [],
        Kind = kind(vs_nominal, _)
    ->  member(Value, Known)
    ;   refuse("The values of ~q cannot be listed. Give it a value, or (?) for a missing one.",
               [Column])
    ).

attribute_value(_, Row, _-cell(Position), Value) :-
    !,
    arg(Position, Row, Value).
attribute_value(Given, Row, (Name=Kind)-Formula, Value) :-
    ignore(memberchk(attribute(Name)=Stated, Given)),
    (   ground(Stated)
    ->  true
    ;   formula_value(Formula, Row, Stated)
    ),
    checked_value(Name=Kind, Stated, Value).
