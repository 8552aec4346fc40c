:- module(vs_reading,
          [ stated_reading/3,           % +Statements, +Language, -Reading
            reading_attribute/4,        % +Reading, +Name, -Index, -Kind
            grouped/2,                  % +Pairs, -Dict
            named_items/4,              % +What, ?List, -Named, -Others
            unknown_name/2              % +Name, +Names
          ]).

/** <module> Which columns a language reads, and the names by which users give them

These statements matter here, with their kinds already checked by statements.pl:

  - `Name=Kind` reads the column Name, which it declares unless that has been done.
  - `Name=derived(Kind, Expression)` is computed, as formulas.pl describes.
  - `column(Name, Kind)` declares a column that need not be an attribute. A column that is declared
    twice is read in two ways, and `column(Name, 2)` then stands for the second.
  - `style(Columns, Style)` says how those columns are written, as cells.pl describes. By default, a
    declared value may be spelled in any case.
  - `header(Column, Name)` gives a column a second name, such as `Air Temp` for `air_temp`.

From them comes the _reading_, `reading(Cells, Sources, names(Slots, Attributes), Plain)`:

  - Cells has a `cell(Column, Slot, Kind, Style)` for each declaration of a column.
  - Sources has a `(Name=Kind)-Formula` for each attribute. The formula of an attribute that is not
    derived is `cell(Position)`, counted from 1.
  - Slots is a dict from each name that an instance may use to the number of its _slot_. The names
    of one column share a slot. The attributes' own slots come after those of the cells.
  - Attributes is a dict from each attribute's name to `Index-Kind`, counted from 0.
  - Plain is what accelerators/plain_instances.pl needs.
*/

:- use_module(library(apply), [foldl/5, foldl/6, include/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, put_assoc/4]).
:- use_module(library(lists), [append/3, member/2, nth0/3, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys_values/3]).
:- use_module('../accelerators/plain_instances').
:- use_module('../errors').
:- use_module('../hypotheses/language').
:- use_module('../protocol/kind').
:- use_module(cells).
:- autoload(formulas, [derived_formula/4]).

%!  stated_reading(+Statements, +Language, -Reading) is det.

stated_reading(Statements, Language, reading(Cells, Sources, names(Slots, Attributes), Plain)) :-
    empty_assoc(None),
    declared_columns(Statements, None, Columns),
    findall(Name-(cell(Position)-Kind), nth1(Position, Columns, Name-Kind), Readings),
    grouped(Readings, Scope),
    findall(Position-Style, styled_cell(Statements, Scope, Position, Style), Styled),
    grouped(Styled, Styles),
    language_fields(Language, Fields),
    foldl(indexed_kind, Fields, Indexed, 0, _),
    dict_pairs(Attributes, attributes, Indexed),
    foldl(cell(Scope, Styles, Attributes), Columns, Cells, 1, First),
    include(subsumes_term(_=_), Statements, Stated),
    foldl(attribute_formula, Stated, Formulas, Scope, _),
    pairs_keys_values(Sources, Fields, Formulas),
    findall(Name-Slot, named_slot(Statements, Scope, Columns, Sources, First, Name, Slot), Named),
    sort(1, @<, Named, Distinct),
    dict_pairs(Slots, slots, Distinct),
    plain_reader(Columns, Cells, Sources, Plain).

declared_columns([], _, []).
declared_columns([Statement|Statements], Declared0, Columns) :-
    (   (   Statement = column(Name, Kind)
        ;   Statement = (Name=Kind),
            Kind \= derived(_, _),
            \+ get_assoc(Name, Declared0, _)
        )
    ->  Columns = [Name-Kind|Later],
        put_assoc(Name, Declared0, true, Declared)
    ;   Columns = Later,
        Declared = Declared0
    ),
    declared_columns(Statements, Declared, Later).

%!  grouped(+Pairs, -Dict) is det.
%
%   Dict maps each key of Pairs to the list of its values, in order.

grouped(Pairs, Dict) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    dict_pairs(Dict, groups, Groups).

styled_cell(Statements, Scope, Position, Style) :-
    member(style(Columns, Style), Statements),
    member(Column, Columns),
    cell_position(Scope, Column, Position).

cell_position(Scope, Column, Position) :-
    ( Column = column(Name, Number) -> true ; Name = Column, Number = 1 ),
    (   get_dict(Name, Scope, Readings),
        nth1(Number, Readings, cell(Found)-_)
    ->  Position = Found
    ;   findall(Declared, get_dict(Declared, Scope, _), Names),
        unknown_name(Column, Names)
    ).

cell(Scope, Styles, Attributes, Column-Statement, Cell, Position, Next) :-
    Cell = cell(Column, Slot, Kind, Style),
    Next is Position + 1,
    cell_position(Scope, Column, Slot),
    prepared_kind(Statement, Own),
    % Each instance compares the two kinds, which takes no time if they are one term.
    ( get_dict(Column, Attributes, _-Kind), Kind == Own -> true ; Kind = Own ),
    ( get_dict(Position, Styles, [Stated|_]) -> true ; default_style(Statement, Stated) ),
    prepared_style(Stated, Style).

attribute_formula(Name=Stated, Formula, Scope0, Scope) :-
    (   Stated = derived(_, _)
    ->  derived_formula(Name=Stated, Formula, Scope0, Scope)
    ;   get_dict(Name, Scope0, [Formula-_|_]),
        Scope = Scope0
    ).

% Where a name has several meanings, the first counts.
named_slot(_, Scope, _, _, _, Column, Slot) :-
    get_dict(Column, Scope, [cell(Slot)-_|_]).
named_slot(Statements, Scope, _, _, _, Header, Slot) :-
    member(header(Column, Header), Statements),
    cell_position(Scope, Column, Slot).
named_slot(_, Scope, Columns, Sources, First, Name, Slot) :-
    nth0(Index, Sources, (Name=_)-Formula),
    \+ get_dict(Name, Scope, _),
    (   Formula = cell(Position)
    ->  nth1(Position, Columns, Column-_),
        cell_position(Scope, Column, Slot)
    ;   Slot is First + Index
    ).

indexed_kind(Name=Kind, Name-(Index-Kind), Index, Next) :-
    Next is Index + 1.

%!  reading_attribute(+Reading, +Name, -Index, -Kind) is det.
%
%   Refuses a Name that is no attribute.

reading_attribute(reading(_, Sources, names(_, Attributes), _), Name, Index, Kind) :-
    (   atom(Name),
        get_dict(Name, Attributes, Found)
    ->  Found = Index-Kind
    ;   findall(Known, member((Known=_)-_, Sources), Names),
        unknown_name(Name, Names)
    ).

%!  named_items(+What, ?List, -Named, -Others) is det.
%
%   List is an instance or a hypothesis as a user wrote it, and What says which, for messages. Named
%   are its items `Name=Term` that have a name. Others lists the rest, and ends as List does: in `[]`
%   or a variable. So `[sky=S, A=B|T]` gives `[sky=S]` and `[A=B|T]`.

named_items(What, List, Named, Others) :-
    (   ( var(List) ; List == [] )
    ->  Named = [],
        Others = List
    ;   List = [Given=Term|Items]
    ->  (   var(Given)
        ->  Named = MoreNamed,
            Others = [Given=Term|MoreOthers]
        ;   ( atom(Given) -> Name = Given ; format(atom(Name), '~w', [Given]) ),
            Named = [Name=Term|MoreNamed],
            Others = MoreOthers
        ),
        named_items(What, Items, MoreNamed, MoreOthers)
    ;   ( List = [Found|_] -> true ; Found = List ),
        refuse("~w is a list of Attribute=Term, but here is ~W.",
               [What, Found, [quoted(true), max_depth(8)]])
    ).

%!  unknown_name(+Name, +Names) is det.
%
%   Refuses Name, which is none of Names.

unknown_name(Name, Names) :-
    (   length(First, 20),
        append(First, [_|_], Names)
    ->  refuse("There is no attribute ~q. The first are ~q.", [Name, First])
    ;   refuse("There is no attribute ~q. The attributes are ~q.", [Name, Names])
    ).
