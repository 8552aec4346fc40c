:- module(vs_affixes, []).
:- set_prolog_flag(optimise, true).

/** <module> Patterns that are tied to one end of a text

A kind that inherits from this module defines affix(+Text, +Length, ?Affix), and
inwards(+Text, +Length, -Codes), which reads an affix from its end of the text inwards.

The affixes of one text form a chain, and those of many a tree. Only where texts part
company does a longer affix cover fewer of them, so the axes have options only there.
*/

:- use_module(library(apply), [convlist/3, foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module('../protocol/climb', [within_limit/2]).
:- use_module(patterns, []).
:- set_module(base(vs_patterns)).

:- public
    has/2, alike/6, pieces/3, parent/3, covers/3, generalize/4, specialize/5, axes/5.

has(_, joins).

pieces(_, Length, Length).

parent(Kind, Constraint, Parent) :-
    arg(1, Constraint, Text),
    atom_length(Text, Length),
    Shorter is Length - 1,
    cut(Kind, Text, Shorter, Parent).

covers(kind(Module, _), Constraint, Value) :-
    arg(1, Constraint, Affix),
    atom_length(Affix, Length),
    Module:affix(Value, Length, Affix).

generalize(Kind, Constraint, Value, Wider) :-
    arg(1, Constraint, Text),
    shared(Kind, Text, Value, Length),
    cut(Kind, Text, Length, Wider).

specialize(Kind, _, Specific, Value, Narrower) :-
    arg(1, Specific, Text),
    shared(Kind, Text, Value, Length),
    Longer is Length + 1,
    cut(Kind, Text, Longer, Narrower).

axes(Kind, [], Values, Purpose, [Axis]) :-
    !,
    radix_tree(Kind, Values, Purpose, Axis).
axes(Kind, [Constraint], Values, _, [Chain]) :-
    arg(1, Constraint, Text),
    atom_length(Text, Whole),
    findall(Length-Value,
            ( member(Value, [?|Values]),
              shared(Kind, Text, Value, Length),
              Length < Whole
            ),
            Found),
    sort(Found, Sorted),
    group_pairs_by_key(Sorted, Cuts),
    levels(Cuts, Kind, Text, 0, Chain).

levels([], _, _, _, []).
levels([Shared-Excluded|Cuts], Kind, Text, Above, [Option|Options]) :-
    Length is Shared + 1,
    cut(Kind, Text, Length, Piece),
    ( Cuts = [Next-_|_] -> true ; atom_length(Text, Next) ),
    Weight is Next - Shared,
    Option = option(Piece, Weight, [Above], also_excludes(Excluded)),
    Place is Above + 1,
    levels(Cuts, Kind, Text, Place, Options).

% A branch is a list of `Codes-Text`: the texts that share an affix, with what follows it.
radix_tree(Kind, Values, Purpose, Axis) :-
    convlist(unread_text(Kind), Values, Root),
    branches(Root, Branches),
    foldl(branch_options(Kind, 1, 0), Branches, 0-Axis, Count-[]),
    within_limit(Purpose, Count).

unread_text(kind(Module, _), Text, Codes-Text) :-
    Text \== ?,
    atom_length(Text, Length),
    Module:inwards(Text, Length, Codes).

branches(Branch, Branches) :-
    convlist(by_next_code, Branch, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Groups),
    pairs_values(Groups, Branches).

by_next_code([Code|Codes]-Text, Code-(Codes-Text)).

branch_options(Kind, Length, Parent, Branch, Count0-[Option|Options], Done) :-
    pairs_values(Branch, Texts),
    Texts = [Text|_],
    cut(Kind, Text, Length, Piece),
    Option = option(Piece, Weight, [Parent], only_covers(Texts)),
    Place is Count0 + 1,
    next_fork(Branch, Length, Branches, Longer),
    Weight is Longer - Length,
    foldl(branch_options(Kind, Longer, Place), Branches, Place-Options, Done).

% Branches are those of the shortest affixes, of Length, that cover fewer texts.
next_fork([_-Text], _, [], Length) :-
    !,
    atom_length(Text, Whole),
    Length is Whole + 1.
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
    (   Floor = [Constraint]
    ->  arg(1, Constraint, Text)
    ;   once(( member(Text, Values), Text \== ?, covers(Kind, Piece, Text) ))
    ),
    arg(1, Piece, Affix),
    atom_length(Affix, Shortest),
    Length is Shortest + Offset,
    cut(Kind, Text, Length, Longer).

cut(Kind, Text, Length, Constraint) :-
    Kind = kind(Module, _),
    Module:affix(Text, Length, Affix),
    vs_patterns:most_specific(Kind, Affix, Constraint).

% Length characters at the end of Text are also at the same end of Value.
shared(kind(Module, _), Text, Value, Length) :-
    (   Value == ?
    ->  Length = 0
    ;   atom_length(Text, Own),
        atom_length(Value, Other),
        Most is min(Own, Other),
        Module:inwards(Text, Most, Codes),
        Module:inwards(Value, Most, Others),
        agreeing(Codes, Others, 0, Length)
    ).

agreeing([Code|Codes], [Code|Others], Length0, Length) :-
    !,
    Length1 is Length0 + 1,
    agreeing(Codes, Others, Length1, Length).
agreeing(_, _, Length, Length).
