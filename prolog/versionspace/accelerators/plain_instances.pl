:- module(vs_plain_instances,
          [ plain_check/4,              % +Statement, +Style, +Candidates, -Check
            plain_cells/4               % +Columns, +Instance, :Read, -Values
          ]).
:- set_prolog_flag(optimise, true).

/** <module> Skipping the work of reading an instance that is already as the engine has it

A program usually gives its columns in the order of the language, and its values as the kinds spell
them. Such an instance needs no sorting into slots, and such a value needs no call to its kind.
*/

:- use_module(library(lists), [member/2]).

:- meta_predicate plain_cells(+, +, 3, -).

%!  plain_check(+Statement, +Style, +Candidates, -Check) is det.
%
%   A value that passes Check is read as itself by a column of the stated kind, in this style.
%   Candidates are some atoms that are known to be.

plain_check(Statement, Style, Candidates, Check) :-
    (   member(Statement-Check, [real-float, integer-integer, integer(Low, High)-within(Low, High)])
    ->  true
    ;   Style == none,
        memberchk(Statement, [nominal, subset])
    ->  Check = atom
    ;   findall(Atom-true, member(Atom, Candidates), Pairs),
        sort(Pairs, Distinct),
        dict_pairs(Dict, atoms, Distinct),
        Check = among(Dict)
    ).

%!  plain_cells(+Columns, +Instance, :Read, -Values) is semidet.
%
%   Values has one for each `column(Name, Check, Cell)`. Fails unless the ground Instance gives some
%   of the columns in their order. A value that fails its check goes to call(Read, Cell, Given, Value).

plain_cells(Columns, Instance, Read, Values) :-
    cells(Columns, Instance, Read, Values).

cells([], [], _, []).
cells([column(Name, Check, Cell)|Columns], Items0, Read, [Value|Values]) :-
    (   Items0 = [Name=Given|Items]
    ->  (   passes(Check, Given)
        ->  Value = Given
        ;   call(Read, Cell, Given, Value)
        ),
        cells(Columns, Items, Read, Values)
    ;   Value = (?),
        cells(Columns, Items0, Read, Values)
    ).

passes(atom, Value) :-
    atom(Value).
passes(among(Dict), Value) :-
    atom(Value),
    get_dict(Value, Dict, _).
passes(integer, Value) :-
    integer(Value),
    abs(Value) < 1.0e300.
passes(within(Low, High), Value) :-
    integer(Value),
    Value >= Low,
    Value =< High.
passes(float, Value) :-
    float(Value),
    Value \== -0.0,
    abs(Value) =< 1.7976931348623157e308.
