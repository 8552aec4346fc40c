:- module(vs_cells,
          [ default_style/2,            % +Kind, -Statement
            prepared_style/2,           % +Statement, -Style
            style_value/2,              % +Style, -Value
            read_cell/3,                % +Cell, +Given, -Value
            cell_value/3,               % +Style, +Cell, -Value
            folded/2                    % +Text, -Folded
          ]).

/** <module> A cell as a table has it, read as the model read its training table

A _style_ says how one column is written. It is stated as one of:

  - `none`: a cell is taken as it is.
  - `text(Case, Values, Spellings)`. Spellings pairs other ways to write the known Values, or `?`,
    with what they mean. If Case is `folded`, case and spacing make no difference either.
  - `tags(Style)`: a cell such as `a; b` is a list of tags, each in a style of text.
  - `measure(Notation, Absent)`, for numbers and dates. Notation is as in measures.pl, and Absent
    lists the words, such as `n/a`, for a missing value.

A cell that its style cannot read is left as it is, for the attribute's kind to judge.
*/

:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [pairs_keys/2]).
:- use_module('../hypotheses/wellformed', [checked_value/3]).
:- autoload(measures, [measure_value/3]).

%!  default_style(+Kind, -Statement) is det.
%
%   Where the stated Kind declares its values, they may be spelled in any case.

default_style(Kind, Statement) :-
    (   (   Kind = taxonomy(Links)
        ->  pairs_keys(Links, Values)
        ;   memberchk(Kind, [nominal(Values), ordinal(Values), subset(Values), tags(Values)])
        )
    ->  Text = text(folded, Values, [''-(?)]),
        ( Kind = tags(_) -> Statement = tags(Text) ; Statement = Text )
    ;   Statement = none
    ).

%!  prepared_style(+Statement, -Style) is det.

prepared_style(text(Case, Values, Spellings), text(Case, Values, Dict)) :-
    !,
    findall(Spelling-Value, spelling(Case, Values, Spellings, Spelling, Value), Pairs),
    sort(1, @<, Pairs, Distinct),
    dict_pairs(Dict, spellings, Distinct).
prepared_style(tags(Statement), tags(Style)) :-
    !,
    prepared_style(Statement, Style).
prepared_style(Style, Style).

% Where spellings clash, the first wins.
spelling(_, Values, _, Value, Value) :-
    member(Value, Values).
spelling(_, _, Spellings, Spelling, Value) :-
    member(Spelling-Value, Spellings).
spelling(folded, Values, Spellings, Folded, Value) :-
    spelling(exact, Values, Spellings, Spelling, Value),
    folded(Spelling, Folded).

%!  style_value(+Style, -Value) is nondet.
%
%   Value is one that the training table had in a column of text.

style_value(text(_, Values, _), Value) :-
    member(Value, Values).

%!  read_cell(+Cell, +Given, -Value) is det.
%
%   Value is what Given means in a column, which Cell describes as in reading.pl. Refuses what is no
%   value of the column's kind.

read_cell(cell(Column, _, Kind, Style), Given, Value) :-
    cell_value(Style, Given, Spelled),
    checked_value(Column=Kind, Spelled, Value).

%!  cell_value(+Style, +Cell, -Value) is det.

cell_value(Style, Cell, Value) :-
    (   is_list(Cell),
        Style = tags(Each)
    ->  maplist(cell_value(Each), Cell, Value)
    ;   atomic(Cell),
        spelled(Style, Cell, Found)
    ->  Value = Found
    ;   Value = Cell
    ).

spelled(text(Case, _, Dict), Cell, Value) :-
    atom_string(Text, Cell),
    (   get_dict(Text, Dict, Value)
    ->  true
    ;   Case == folded
    ->  folded(Text, Folded),
        get_dict(Folded, Dict, Value)
    ;   split_string(Text, "", " \t\n\r\u00A0", [Stripped]),
        atom_string(Trimmed, Stripped),
        ( get_dict(Trimmed, Dict, Value) -> true ; Value = Trimmed )
    ).
spelled(tags(Each), Cell, Value) :-
    folded(Cell, Text),
    (   memberchk(Text, ['', ?])
    ->  Value = (?)
    ;   memberchk(Text, [-, '\u2205', 'set()'])
    ->  Value = []
    ;   split_string(Cell, ";,|\n", " \t\"'[]{}", Parts),
        findall(Tag, ( member(Part, Parts), Part \== "", cell_value(Each, Part, Tag) ), Value)
    ).
spelled(measure(Notation, Absent), Cell, Value) :-
    \+ number(Cell),
    folded(Cell, Text),
    ( memberchk(Text, Absent) -> Value = (?) ; measure_value(Notation, Text, Value) ).

%!  folded(+Text, -Folded) is det.
%
%   Folded is in lower case, with single spaces.

folded(Text, Folded) :-
    downcase_atom(Text, Lower),
    split_string(Lower, "\u00A0\u202F", "", Parts),
    atomic_list_concat(Parts, ' ', Spaced),
    normalize_space(atom(Folded), Spaced).
