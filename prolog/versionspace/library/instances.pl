:- module(vs_instances,
          [ instance_values/3,          % +Reading, ?Instance, ?Values
            ground_values/3,            % +Reading, ?Instance, -Values
            read_item/3,                % +Reading, +Item0, -Item
            formula_value/3,            % +Formula, +Row, -Value
            domain_value/4              % +Reading, :Rows, ?Name, ?Value
          ]).

/** <module> From an instance as people write it to one value for each attribute

An instance is a list of `Name=Value` in any order, where Name is an attribute, or a column from
which attributes are computed. What a closed list leaves out is missing. Unbound values and an open
tail are enumerated. Reading is as in reading.pl.

The instance is first sorted into a term with an argument for each slot, which is unbound or
`given(Term)`. So the time is linear in the number of columns.
*/

:- use_module(library(apply), [foldl/4, foldl/5, maplist/3, maplist/4]).
:- use_module(library(lists), [list_to_set/2, member/2, nth0/3, nth1/3]).
:- use_module('../accelerators/plain_instances', [plain_values/4]).
:- use_module('../arrays').
:- use_module('../errors').
:- use_module('../hypotheses/wellformed').
:- use_module('../protocol/given', [kind_read_value/3]).
:- use_module('../protocol/kind').
:- use_module(cells).
:- use_module(reading).
:- autoload(formulas, [computed_value/3]).

:- meta_predicate domain_value(+, 1, ?, ?).

%!  instance_values(+Reading, ?Instance, ?Values) is nondet.
%!  ground_values(+Reading, ?Instance, -Values) is semidet.
%
%   The second fails unless Instance is ground. In an enumeration each of Values is bound as soon as
%   it is chosen, so a goal that is frozen on a value cuts the enumeration short.

instance_values(Reading, Instance, Values) :-
    (   ground_values(Reading, Instance, Found)
    ->  Values = Found
    ;   sorted_values(Reading, Instance, Values)
    ).

ground_values(Reading, Instance, Values) :-
    Reading = reading(Cells, _, _, Plain),
    (   plain_values(Plain, Instance, Cells, Values)
    ->  true
    ;   ground(Instance),
        once(sorted_values(Reading, Instance, Values))
    ).

sorted_values(Reading, Instance, Values) :-
    Reading = reading(Cells, Sources, _, _),
    (   Sources = [(Only=_)-_],
        compound(Instance),
        \+ memberchk(Instance, [[_|_], _=_])
    ->  Named = [Only=Instance],        % as `good(b1)` is, in a relational language
        Others = []
    ;   named_items("An instance", Instance, Named, Others)
    ),
    maplist(length, [Cells, Sources], [Width, Count]),
    Size is Width + Count,
    functor(Slots, slots, Size),
    fill_slots(Named, Reading, Slots),
    ( Others == [] -> true ; foldl(open_slot(Slots), Cells, Others, []) ),
    functor(Row, row, Width),
    Row =.. [_|CellValues],
    list_array(Cells, Columns),
    maplist(shared_value(Columns, Row), Sources, Values, Pending),
    maplist(slot_value(Slots), Cells, CellValues),
    foldl(derived_value(Slots, Row), Pending, Values, Width, _).

fill_slots([], _, _).
fill_slots([Name=Term|Items], Reading, Slots) :-
    Reading = reading(Cells, Sources, names(Numbers, _), _),
    (   get_dict(Name, Numbers, Slot)
    ->  arg(Slot, Slots, Content),
        (   ( var(Content) ; Content == given(Term) )
        ->  Content = given(Term)
        ;   refuse("The instance gives ~q twice.", [Name])
        )
    ;   findall(Known, ( member((Known=_)-_, Sources) ; member(cell(Known, _, _, _), Cells) ), All),
        list_to_set(All, Names),
        unknown_name(Name, Names)
    ),
    fill_slots(Items, Reading, Slots).

% The unnamed items and the open tail stand for the columns that are not given, in order.
open_slot(Slots, cell(Column, Slot, _, _), Others, Rest) :-
    arg(Slot, Slots, Content),
    ( var(Content) -> Content = given(Term), Others = [Column=Term|Rest] ; Others = Rest ).

% An attribute of the same kind as its column has the column's value. Any other is Pending.
shared_value(Columns, Row, Source, Value, Pending) :-
    (   Source = (_=Kind)-cell(Position),
        arg(Position, Columns, cell(_, _, Own, _)),
        Own == Kind
    ->  arg(Position, Row, Value),
        Pending = none
    ;   Pending = Source
    ).

slot_value(Slots, Cell, Value) :-
    Cell = cell(_, Slot, _, _),
    arg(Slot, Slots, Content),
    (   var(Content)
    ->  Value = ?
    ;   Content = given(Term),
        ground(Term)
    ->  read_cell(Cell, Term, Value)
    ;   listed_value(Cell, Value),
        Content = given(Value)
    ).

% The values of tags are lists, so the tags that were seen are not values.
listed_value(cell(Column, _, Kind, Style), Value) :-
    (   kind_value(Kind, Listed)
    *-> Value = Listed
    ;   once(style_value(Style, _)),
        \+ kind_read_value(Kind, [], _)
    ->  style_value(Style, Value)
    ;   refuse("The values of ~q cannot be listed. Give it a value, such as one from \c
                space_domain/3, or (?) for a missing one.", [Column])
    ).

% A derived attribute is computed unless the instance gives its value.
derived_value(Slots, Row, Pending, Value, Previous, Slot) :-
    Slot is Previous + 1,
    (   Pending = Field-Formula
    ->  arg(Slot, Slots, given(Term)),
        ( ground(Term) -> true ; formula_value(Formula, Row, Term) ),
        checked_value(Field, Term, Value)
    ;   true
    ).

%!  read_item(+Reading, +Item0, -Item) is det.
%
%   Item is the `Name=Value` of an attribute or column, with a ground value spelled as in a space.

read_item(Reading, Name=Given, Name=Value) :-
    Reading = reading(Cells, _, _, _),
    Cell = cell(Name, _, _, _),
    (   memberchk(Cell, Cells)
    ->  ( ground(Given) -> read_cell(Cell, Given, Value) ; Value = Given )
    ;   reading_attribute(Reading, Name, _, Kind),
        ( ground(Given) -> checked_value(Name=Kind, Given, Value) ; Value = Given )
    ).

%!  formula_value(+Formula, +Row, -Value) is det.
%
%   Value is that of the attribute with this Formula. The arguments of Row are the cells' values.

formula_value(Formula, Row, Value) :-
    ( Formula = cell(Position) -> arg(Position, Row, Value) ; computed_value(Formula, Row, Value) ).

%!  domain_value(+Reading, :Rows, ?Name, ?Value) is nondet.
%
%   Value is in the declared domain of the attribute Name. Where that is open or infinite, Value is
%   one that the column had in a model's training table, or is in one of the lists of values that
%   call(Rows, Lists) gives.

domain_value(Reading, Rows, Name, Given) :-
    Reading = reading(Cells, Sources, _, _),
    ( var(Name) -> member((Name=_)-_, Sources) ; true ),
    reading_attribute(Reading, Name, Index, Kind),
    ( ground(Given) -> kind_read_value(Kind, Given, Value) ; Value = Given ),
    (   \+ \+ kind_value(Kind, _)
    ->  kind_value(Kind, Value)
    ;   call(Rows, Lists),
        findall(Seen,
                (   member(Row, Lists),
                    nth0(Index, Row, Seen)
                ;   nth0(Index, Sources, _-cell(Position)),
                    nth1(Position, Cells, cell(_, _, _, Style)),
                    style_value(Style, Seen)
                ),
                All),
        known_values(All, Values),
        member(Value, Values)
    ).
