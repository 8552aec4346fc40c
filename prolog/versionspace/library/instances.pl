:- module(vs_instances,
          [ prepared_reading/4,         % +Language, +Cells, +Formulas, -Reading
            reading_attribute/4,        % +Reading, +Name, -Index, -Kind
            unknown_attribute/2,        % +Reading, +Name
            trained_value/3,            % +Reading, +Name, -Value
            ground_values/3,            % +Reading, +Instance, -Values
            instance_values/3,          % +Reading, ?Instance, -Values
            instance_values/4           % +Reading, :Admits, ?Instance, -Values
          ]).

/** <module> From an instance as people write it to one value for each attribute

An instance is a list of `Name=Value` in any order, where Name is an attribute or
a column from which attributes are computed. What a closed list leaves out is
missing. Unbound values and an open tail are enumerated.

A _reading_ is what it takes to do this for one language:

    reading(Cells, Sources, Slots, Attributes)

  - A cell is `cell(Column, Names, Kind, Style)`: a column, read as Kind. Names are
    the attributes that are this column as it stands. Style is as in cells.pl.
  - A source pairs an attribute's `Name=Kind` with its formula, as in formulas.pl.
  - Slots is `slots(Count, Dict, Plain)`. Dict maps each name that an instance may use to
    `column(Slot)` or `computed(Slot)`, where Slot is at most Count. Plain is `none`, or
    `plain(Columns, AreAttributes)` for accelerators/plain_instances.pl.
  - Attributes is a dict from each attribute's name to `Index-Kind`.

An instance is first sorted into a term with an argument for each slot, which is unbound
or `given(Term)`. So the time is linear in the number of columns.
*/

:- use_module(library(apply), [foldl/4, maplist/3, maplist/4]).
:- use_module(library(lists), [append/3, is_set/1, list_to_set/2, member/2, nth1/3]).
:- use_module(library(pairs), [pairs_keys_values/3]).
:- use_module(library(solution_sequences), [limit/2]).
:- use_module('../accelerators/plain_instances').
:- use_module('../accelerators/switch', [pays/2]).
:- use_module('../arrays').
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module('../hypotheses/wellformed').
:- use_module('../protocol/given', [kind_read_value/3]).
:- use_module('../protocol/kind').
:- use_module(cells).
:- use_module(items).
:- autoload(formulas, [formula_value/3]).

:- meta_predicate instance_values(+, 2, ?, -).

%!  prepared_reading(+Language, +Cells, +Formulas, -Reading) is det.
%
%   A cell is stated as `cell([Column|Names], KindStatement, StyleStatement)`.
%   There is a formula for each attribute.

prepared_reading(Language, Stated, Formulas, Reading) :-
    maplist(prepared_cell, Stated, Cells),
    language_fields(Language, Fields),
    pairs_keys_values(Sources, Fields, Formulas),
    reading(Fields, Cells, Sources, Reading),
    Reading = reading(_, _, slots(_, _, Plain), _),
    (   pays(always, 0),
        maplist(arg(1), Cells, Names),
        is_set(Names)
    ->  maplist(plain_column, Stated, Cells, Columns),
        ( findall(cell(At), nth1(At, Cells, _), Formulas) -> Same = true ; Same = false ),
        Plain = plain(Columns, Same)
    ;   Plain = none
    ).

plain_column(cell(_, Statement, _), Cell, column(Column, Check, Cell)) :-
    Cell = cell(Column, _, Kind, Style),
    findall(Value,
            ( \+ kind_has(Kind, fallible),
              limit(64, ( kind_value(Kind, Value) *-> true ; style_value(Style, Value) )),
              atom(Value),
              cell_value(Style, Value, Spelled),
              kind_read_value(Kind, Spelled, Read),
              Read == Value
            ),
            Candidates),
    plain_check(Statement, Style, Candidates, Check).

prepared_cell(cell([Column|Names], Statement, Stated), cell(Column, Names, Kind, Style)) :-
    prepared_kind(Statement, Kind),
    prepared_style(Stated, Style).

reading(Fields, Cells, Sources, reading(Cells, Sources, slots(Count, Slots, _), Attributes)) :-
    indexed(Fields, Indexed),
    maplist(attribute_entry, Indexed, Entries),
    dict_pairs(Attributes, attributes, Entries),
    append(Cells, Fields, Owners),
    length(Owners, Count),
    findall(Column-column(Slot), nth1(Slot, Owners, cell(Column, _, _, _)), ByColumn),
    first_entries(ByColumn, Columns),
    findall(Name-Key, attribute_slot(Owners, Columns, Name, Key), ByAttribute),
    append(ByColumn, ByAttribute, ByName),
    first_entries(ByName, Slots).

attribute_entry(Index-(Name=Kind), Name-(Index-Kind)).

attribute_slot(Owners, Columns, Name, Key) :-
    member(cell(Column, Names, _, _), Owners),
    get_dict(Column, Columns, Key),
    member(Name, Names).
attribute_slot(Owners, _, Name, computed(Slot)) :-
    nth1(Slot, Owners, Name=_).

first_entries(Pairs, Dict) :-
    sort(1, @<, Pairs, Distinct),
    dict_pairs(Dict, slots, Distinct).

%!  reading_attribute(+Reading, +Name, -Index, -Kind) is semidet.
%!  unknown_attribute(+Reading, +Name) is det.
%
%   Attributes are indexed from 0. The second refuses a Name that is none of them.

reading_attribute(reading(_, _, _, Attributes), Name, Index, Kind) :-
    get_dict(Name, Attributes, Index-Kind).

unknown_attribute(reading(_, Sources, _, _), Name) :-
    findall(Known, member((Known=_)-_, Sources), Names),
    unknown_name(Name, Names).

%!  trained_value(+Reading, +Name, -Value) is nondet.
%
%   The attribute Name is a column of text, which had Value in a model's training table.

trained_value(reading(Cells, _, _, _), Name, Value) :-
    member(cell(_, Names, _, Style), Cells),
    memberchk(Name, Names),
    style_value(Style, Value).

%!  instance_values(+Reading, ?Instance, -Values) is nondet.
%!  instance_values(+Reading, :Admits, ?Instance, -Values) is nondet.
%
%   An enumeration skips early what fails `call(Admits, Attribute, Value)`.

instance_values(Reading, Instance, Values) :-
    (   ground(Instance)
    ->  ground_values(Reading, Instance, Values)
    ;   instance_values(Reading, anything, Instance, Values)
    ).

%!  ground_values(+Reading, +Instance, -Values) is det.

ground_values(Reading, Instance, Values) :-
    (   Reading = reading(_, Sources, slots(Count, Slots, plain(Columns, AreAttributes)), _),
        plain_cells(Columns, Instance, read_cell, CellValues)
    ->  (   AreAttributes == true
        ->  Values = CellValues
        ;   functor(Given, given, Count),
            list_array(CellValues, Row),
            attribute_values(Sources, Slots, Given, Row, Values)
        )
    ;   once(instance_values(Reading, anything, Instance, Values))
    ).

anything(_, _).

instance_values(Reading, Admits, Instance, Values) :-
    Reading = reading(Cells, Sources, slots(Count, Slots, _), _),
    listed(Sources, Instance, List),
    named_items("An instance", List, Named, Others),
    functor(Given, given, Count),
    fill_slots(Named, Reading, Slots, Given),
    ( Others == [] -> true ; foldl(open_column(Slots, Given), Cells, Others, []) ),
    cell_values(Cells, Slots, Given, Admits, CellValues),
    list_array(CellValues, Row),
    attribute_values(Sources, Slots, Given, Row, Values).

% With one attribute, as in a relational language, a compound is its value.
listed(Sources, Instance, List) :-
    (   Sources = [(Name=_)-_],
        compound(Instance),
        Instance \= [_|_],
        Instance \= (_=_)
    ->  List = [Name=Instance]
    ;   List = Instance
    ).

fill_slots([], _, _, _).
fill_slots([Name=Term|Items], Reading, Slots, Given) :-
    (   slot(Name, Slots, Given, _, Content)
    ->  (   ( var(Content) ; Content == given(Term) )
        ->  Content = given(Term)
        ;   refuse("The instance gives ~q twice.", [Name])
        )
    ;   Reading = reading(Cells, Sources, _, _),
        findall(Known, ( member((Known=_)-_, Sources) ; member(cell(Known, _, _, _), Cells) ), All),
        list_to_set(All, Names),
        unknown_name(Name, Names)
    ),
    fill_slots(Items, Reading, Slots, Given).

slot(Name, Slots, Given, Key, Content) :-
    get_dict(Name, Slots, Key),
    arg(1, Key, Slot),
    arg(Slot, Given, Content).

% The unnamed items and the open tail stand for the columns that are not given, in order.
open_column(Slots, Given, cell(Column, _, _, _), Others, Rest) :-
    slot(Column, Slots, Given, _, Content),
    (   var(Content)
    ->  Content = given(Term),
        Others = [Column=Term|Rest]
    ;   Others = Rest
    ).

cell_values([], _, _, _, []).
cell_values([Cell|Cells], Slots, Given, Admits, [Value|Values]) :-
    Cell = cell(Column, Names, _, _),
    slot(Column, Slots, Given, _, Content),
    (   var(Content)
    ->  Value = ?
    ;   Content = given(Term),
        ground(Term)
    ->  read_cell(Cell, Term, Value)
    ;   listed_value(Cell, Value),
        forall(member(Name, Names), call(Admits, Name, Value)),
        Content = given(Value)
    ),
    cell_values(Cells, Slots, Given, Admits, Values).

read_cell(cell(Column, _, Kind, Style), Given, Value) :-
    cell_value(Style, Given, Spelled),
    checked_value(Column=Kind, Spelled, Value).

% The values of tags are lists, so the tags that were seen are not values.
listed_value(cell(Column, _, Kind, Style), Value) :-
    (   kind_value(Kind, Value)
    *-> true
    ;   once(style_value(Style, _)),
        \+ kind_read_value(Kind, [], _)
    ->  style_value(Style, Value)
    ;   refuse("The values of ~q cannot be listed. Give it a value, or (?) for a missing one.",
               [Column])
    ).

attribute_values([], _, _, _, []).
attribute_values([(Name=Kind)-Formula|Sources], Slots, Given, Row, [Value|Values]) :-
    (   Formula = cell(Position)
    ->  arg(Position, Row, Value)
    ;   ignore(slot(Name, Slots, Given, computed(_), given(Term))),
        ( ground(Term) -> true ; formula_value(Formula, Row, Term) ),
        checked_value(Name=Kind, Term, Value)
    ),
    attribute_values(Sources, Slots, Given, Row, Values).
