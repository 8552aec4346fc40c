:- module(vs_prefixes, []).
:- set_prolog_flag(optimise, true).

/** <module> The kinds whose constraints are the prefixes of a key

The key of a text is itself for `prefix`, and its reverse for `suffix`. That of an IP address is
its bits. A kind that inherits from this module converts between them, and keys are strings:

  - value_key(+Kind, +Value, -Key)
  - constraint_key(+Kind, +Constraint, -Key) and key_constraint(+Kind, +Key, -Constraint)

The prefixes of one key form a chain, and those of many a tree. Only where keys part
company does a longer prefix cover fewer of them, so the axes have options only there.
*/

:- use_module(library(apply), [convlist/3, foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../protocol/climb', [within_limit/2]).
:- use_module('../protocol/kind', []).
:- use_module('../protocol/derived').
:- set_module(base(vs_derived)).

:- public
    has/2, most_specific/3, parent/3, more_general/3, covers/3, coverage/4, widen/4, specialize/5,
    axes/5, alike/6.

has(_, joins).

% The empty key stands for `?`: it asks nothing, and nothing is found in it.
of_value(Kind, Value, Key) :-
    Kind = kind(Module, _),
    ( Value == ? -> Key = "" ; Module:value_key(Kind, Value, Key) ).

of_constraint(Kind, Constraint, Key) :-
    Kind = kind(Module, _),
    ( Constraint == ? -> Key = "" ; Module:constraint_key(Kind, Constraint, Key) ).

% Constraint asks for the start of Key, and leaves out or keeps a given number of its characters.
cut(Kind, Key, Kept, LeftOut, Constraint) :-
    Kind = kind(Module, _),
    sub_string(Key, 0, Kept, LeftOut, Prefix),
    ( Kept =:= 0 -> Constraint = ? ; Module:key_constraint(Kind, Prefix, Constraint) ).

starts(Prefix, Key) :-
    sub_string(Key, 0, _, _, Prefix).

% The two keys start with the same Length characters, and no more.
shared(Key, Other, Length) :-
    string_length(Other, Most),
    ( sub_string(Key, 0, Most, _, Start) -> true ; Start = Key ),
    string_codes(Start, Codes),
    string_codes(Other, Others),
    agreeing(Codes, Others, 0, Length).

agreeing([Code|Codes], [Code|Others], Length0, Length) :-
    !,
    Length1 is Length0 + 1,
    agreeing(Codes, Others, Length1, Length).
agreeing(_, _, Length, Length).

most_specific(Kind, Value, Constraint) :-
    of_value(Kind, Value, Key),
    cut(Kind, Key, _, 0, Constraint).

parent(Kind, Constraint, Parent) :-
    of_constraint(Kind, Constraint, Key),
    cut(Kind, Key, _, 1, Parent).

more_general(Kind, General, Specific) :-
    maplist(of_constraint(Kind), [General, Specific], [Prefix, Key]),
    starts(Prefix, Key).

covers(Kind, Constraint, Value) :-
    of_constraint(Kind, Constraint, Prefix),
    of_value(Kind, Value, Key),
    starts(Prefix, Key).

coverage(Kind, Constraints, Values, Rows) :-
    maplist(of_constraint(Kind), Constraints, Prefixes),
    coverage_by(of_value(Kind), starts, Prefixes, Values, Rows).

widen(Kind, Floor, Values, [Wider]) :-
    Values = [First|_],
    ( Floor = [Least] -> of_constraint(Kind, Least, Key) ; of_value(Kind, First, Key) ),
    foldl(shared_prefix(Kind), Values, Key, Prefix),
    cut(Kind, Prefix, _, 0, Wider).

shared_prefix(Kind, Value, Prefix0, Prefix) :-
    of_value(Kind, Value, Key),
    (   starts(Prefix0, Key)
    ->  Prefix = Prefix0
    ;   shared(Prefix0, Key, Length),
        sub_string(Key, 0, Length, _, Prefix)
    ).

specialize(Kind, _, Specific, Value, Narrower) :-
    of_constraint(Kind, Specific, Key),
    of_value(Kind, Value, Other),
    shared(Key, Other, Length),
    Longer is Length + 1,
    cut(Kind, Key, Longer, _, Narrower).

axes(Kind, [], Values, Purpose, [Axis]) :-
    !,
    maplist(unread_key(Kind), Values, Root),
    branches(Root, Branches),
    foldl(branch_options(Kind, 1, 0), Branches, 0-Axis, Count-[]),
    within_limit(Purpose, Count).
axes(Kind, [Constraint], Values, _, [Chain]) :-
    of_constraint(Kind, Constraint, Key),
    findall(Length-Value,
            ( member(Value, [?|Values]),
              of_value(Kind, Value, Other),
              \+ starts(Key, Other),
              shared(Key, Other, Length)
            ),
            Found),
    sort(Found, Sorted),
    group_pairs_by_key(Sorted, Cuts),
    levels(Cuts, Kind, Key, 0, Chain).

levels([], _, _, _, []).
levels([Shared-Excluded|Cuts], Kind, Key, Above, [Option|Options]) :-
    Length is Shared + 1,
    cut(Kind, Key, Length, _, Piece),
    ( Cuts = [Next-_|_] -> true ; string_length(Key, Next) ),
    Weight is Next - Shared,
    Option = option(Piece, Weight, [Above], also_excludes(Excluded)),
    Place is Above + 1,
    levels(Cuts, Kind, Key, Place, Options).

% A branch is a list of `Codes-Value`: the values that share a prefix, with the rest of their keys.
unread_key(Kind, Value, Codes-Value) :-
    of_value(Kind, Value, Key),
    string_codes(Key, Codes).

branches(Branch, Branches) :-
    convlist(by_next_code, Branch, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_values(Groups, Branches).

by_next_code([Code|Codes]-Value, Code-(Codes-Value)).

branch_options(Kind, Length, Parent, Branch, Count0-[Option|Options], Done) :-
    pairs_values(Branch, [First|Others]),
    of_value(Kind, First, Key),
    cut(Kind, Key, Length, _, Piece),
    Option = option(Piece, Weight, [Parent], only_covers([First|Others])),
    Place is Count0 + 1,
    next_fork(Branch, Length, Branches, Longer),
    Weight is Longer - Length,
    foldl(branch_options(Kind, Longer, Place), Branches, Place-Options, Done).

% Branches are those of the shortest prefixes, of Length, that cover fewer values.
next_fork([Codes-_], Length0, [], Length) :-
    !,
    length(Codes, Rest),
    Length is Length0 + Rest + 1.
next_fork(Branch, Length0, Branches, Length) :-
    branches(Branch, Found),
    Length1 is Length0 + 1,
    (   Found = [Same],
        \+ memberchk([]-_, Branch)
    ->  next_fork(Same, Length1, Branches, Length)
    ;   Branches = Found,
        Length = Length1
    ).

alike(Kind, Floor, Values, Piece, Offset, Longer) :-
    of_constraint(Kind, Piece, Prefix),
    (   Floor = [Constraint]
    ->  of_constraint(Kind, Constraint, Key)
    ;   once(( member(Value, Values), of_value(Kind, Value, Key), starts(Prefix, Key) ))
    ),
    string_length(Prefix, Shortest),
    Length is Shortest + Offset,
    cut(Kind, Key, Length, _, Longer).
