:- module(vs_samples,
          [ kind_samples/2,             % +Kind, -Values
            spread/3,                   % +Most, +Items, -Some
            guessed_value/2,            % +SourceText, -Value
            mixture/2                   % +Columns, -Row
          ]).

/** <module> A few values on which to try a kind, the same on every run */

:- use_module(library(apply), [foldl/5]).
:- use_module(library(lists), [list_to_set/2, member/2, nth0/3]).
:- use_module(library(occurs), [sub_term/2]).
:- use_module(library(solution_sequences), [limit/2]).

%!  kind_samples(+Kind, -Values) is det.
%
%   Values come from the kind's sample/2: its declared domain, unless it says
%   otherwise.

kind_samples(Kind, Values) :-
    Kind = kind(Module, _),
    findall(Value, limit(1000, Module:sample(Kind, Value)), Found),
    list_to_set(Found, Values).

%!  spread(+Most, +Items, -Some) is det.
%
%   Some are at most Most of Items, evenly spaced.

spread(Most, Items, Some) :-
    length(Items, Count),
    findall(Item,
            ( nth0(Index, Items, Item),
              Index * Most mod Count < Most
            ),
            Some).

%!  guessed_value(+SourceText, -Value) is multi.
%
%   Value is an atom that a user's kind might take: a text of a common shape,
%   a constant of its clauses, or whatever else is quoted, as in a comment.

guessed_value(Source, Value) :-
    setup_call_cleanup(open_string(Source, In),
                       findall(Clause, limit(200, clause_read(In, Clause)), Clauses),
                       close(In)),
    (   member(Value, [ a, ab, abc, abd, ba, '0', '1', '2', '6', '12', '15', '120', '1.5',
                        'a.b', 'a.c', 'a/b', 'a/c', 'a-1', 'A1', 'a b'
                      ])
    ;   member(Clause, Clauses),
        sub_term(Constant, Clause),
        atomic(Constant),
        format(atom(Value), '~w', [Constant])
    ;   split_string(Source, "\n", "", Lines),
        member(Line, Lines),
        atomic_list_concat(Pieces, '\'', Line),
        nth0(Index, Pieces, Value),
        Index mod 2 =:= 1
    ),
    \+ memberchk(Value, ['', ?, !, '[]', fail, true]).

clause_read(In, Clause) :-
    read_term(In, First, [syntax_errors(quiet)]),
    First \== end_of_file,
    ( Clause = First ; clause_read(In, Clause) ).

%!  mixture(+Columns, -Row) is nondet.
%
%   Row has an item from each of Columns. There are a dozen, well mixed.

mixture(Columns, Row) :-
    between(1, 12, Seed),
    foldl(drawn, Columns, Row, Seed, _).

drawn(Column, Item, State0, State) :-
    State is (State0 * 1103515245 + 12345) mod (1 << 31),
    length(Column, Count),
    Count > 0,
    Index is (State >> 16) mod Count,
    nth0(Index, Column, Item).
