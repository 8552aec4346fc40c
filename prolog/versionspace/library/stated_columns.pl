:- module(vs_stated_columns,
          [ stated_reading/3            % +Statements, +Language, -Reading
          ]).

/** <module> Which columns a stated language reads, and how its attributes come from them

These statements matter here, with their kinds already checked by statements.pl:

  - `Name=Kind` reads the column Name, which it declares unless that has been done.
  - `Name=derived(Kind, Expression)` is computed, as expressions.pl describes.
  - `column(Name, Kind)` declares a column that need not be an attribute.
  - `style(Columns, Style)` says how those columns are written, as cells.pl describes. A column is
    given by its name or, if it is declared several times, as `column(Name, Number)`. By default, a
    declared value may be spelled in any case.
  - `header(Column, Name)` gives a column a second name, such as `Air Temp` for `air_temp`.
*/

:- use_module(library(apply), [convlist/3, foldl/5, foldl/6, maplist/3]).
:- use_module(library(assoc), [empty_assoc/1, get_assoc/3, list_to_assoc/2, put_assoc/4]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_keys_values/3]).
:- use_module(instances).
:- use_module(items).
:- autoload(expressions, [expression_formula/4]).

%!  stated_reading(+Statements, +Language, -Reading) is det.
%
%   Reading is as in instances.pl.

stated_reading(Statements, Language, Reading) :-
    empty_assoc(None),
    columns(Statements, None, Columns),
    column_scope(Columns, Scope),
    convlist(attribute, Statements, Attributes),
    foldl(attribute_formula, Attributes, Formulas, Scope, _),
    findall(Position-Name, ( nth_pair(Attributes, Formulas, Name=_, cell(Position)) ), Direct),
    findall(Position-Name,
            ( member(header(Column, Name), Statements), column_position(Scope, Column, Position) ),
            AllNames, Direct),
    grouped(AllNames, Names),
    findall(Position-Style, styled_column(Statements, Scope, Position, Style), Styled),
    grouped(Styled, Styles),
    foldl(cell(Names, Styles), Columns, Cells, 1, _),
    prepared_reading(Language, Cells, Formulas, Reading).

attribute(Name=Stated, Name=Stated).

nth_pair(Keys, Values, Key, Value) :-
    pairs_keys_values(Pairs, Keys, Values),
    member(Key-Value, Pairs).

grouped(Pairs, Assoc) :-
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    list_to_assoc(Groups, Assoc).

columns([], _, []).
columns([Statement|Statements], Declared0, Columns) :-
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
    columns(Statements, Declared, Later).

column_scope(Columns, Scope) :-
    findall(Name-(cell(Position)-Kind), nth1(Position, Columns, Name-Kind), Pairs),
    keysort(Pairs, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(scope_entry, Groups, Entries),
    dict_pairs(Scope, scope, Entries).

scope_entry(Name-Readings, Name-column(Formulas, Kind)) :-
    Readings = [_-Kind|_],
    pairs_keys(Readings, Formulas).

% Later expressions may use a derived attribute, unless a column has its name.
attribute_formula(Name=Stated, Formula, Scope0, Scope) :-
    (   Stated = derived(Kind, Expression)
    ->  expression_formula(Scope0, Kind, Expression, Formula),
        (   get_dict(Name, Scope0, _)
        ->  Scope = Scope0
        ;   ( Formula = as(Type, Inner), Type \== text -> Used = Inner ; Used = Formula ),
            put_dict(Name, Scope0, derived(Used, Kind), Scope)
        )
    ;   get_dict(Name, Scope0, column([Formula|_], _)),
        Scope = Scope0
    ).

styled_column(Statements, Scope, Position, Style) :-
    member(style(Columns, Style), Statements),
    member(Column, Columns),
    column_position(Scope, Column, Position).

column_position(Scope, Column, Position) :-
    ( Column = column(Name, Number) -> true ; Name = Column, Number = 1 ),
    (   get_dict(Name, Scope, column(Formulas, _)),
        nth1(Number, Formulas, cell(Found))
    ->  Position = Found
    ;   findall(Declared, get_dict(Declared, Scope, _), Names),
        unknown_name(Column, Names)
    ).

cell(NamesAt, StylesAt, Column-Kind, cell([Column|Names], Kind, Style), Position, Next) :-
    Next is Position + 1,
    ( get_assoc(Position, NamesAt, Names) -> true ; Names = [] ),
    (   get_assoc(Position, StylesAt, [Style|_])
    ->  true
    ;   declared_values(Kind, Values)
    ->  Text = text(folded, Values, [''-(?)]),
        ( Kind = tags(_) -> Style = tags(Text) ; Style = Text )
    ;   Style = none
    ).

declared_values(taxonomy(Links), Values) :-
    pairs_keys(Links, Values).
declared_values(Kind, Values) :-
    Kind =.. [Name, Values],
    memberchk(Name, [nominal, ordinal, subset, tags]).
