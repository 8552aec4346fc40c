:- module(vs_cells,
          [ prepared_style/2,           % +Statement, -Style
            style_value/2,              % +Style, -Value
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
:- autoload(measures, [measure_value/3]).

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

%!  cell_value(+Style, +Cell, -Value) is det.

cell_value(Style, Cell, Value) :-
    (   is_list(Cell),
        Style = tags(Each)
    ->  maplist(cell_value(Each), Cell, Value)
    ;   atomic(Cell),
        read_cell(Style, Cell, Found)
    ->  Value = Found
    ;   Value = Cell
    ).

read_cell(text(Case, _, Dict), Cell, Value) :-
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
read_cell(tags(Each), Cell, Value) :-
    folded(Cell, Text),
    (   memberchk(Text, ['', ?])
    ->  Value = (?)
    ;   memberchk(Text, [-, '\u2205', 'set()'])
    ->  Value = []
    ;   split_string(Cell, ";,|\n", " \t\"'[]{}", Parts),
        findall(Tag, ( member(Part, Parts), Part \== "", cell_value(Each, Part, Tag) ), Value)
    ).
read_cell(measure(Notation, Absent), Cell, Value) :-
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
