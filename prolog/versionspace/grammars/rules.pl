:- module(vs_grammar_rules,
          [ prepared_grammar/2,         % +Stated, -Grammar
            grammar_id/2,               % +Grammar, -Id
            grammar_start/2,            % +Grammar, -Name
            grammar_table/3,            % +Grammar, -Numbers, -Table
            grammar_rule/3,             % +Grammar, ?Name, -Alternatives
            grammar_useless/3,          % +Grammar, -Endless, -Unreached
            symbol_class/2,             % +Symbol, -Class
            alternative/3,              % +Grammar, +Name, -Symbols
            shortest_text/3             % +Grammar, +Symbols, -Codes
          ]).
:- set_prolog_flag(optimise, true).

/** <module> A context-free grammar, checked and laid out for the parser

A grammar is stated as a list of `Name-Alternatives`, and the first name is the start. An
alternative is a list of names, `text(Atom)` and `range(First, Last)`:

    [ number-[[digit], [digit, number]], digit-[[range('0', '9')]] ]

Once prepared, a _symbol_ is a name or the code of a character, and an alternative may also
hold `range(FirstCode, LastCode)`. Rules that derive no text, or that the start does not reach,
are left out.
*/

:- use_module(library(apply), [exclude/3, foldl/4, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, min_list/2, nth1/3]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_keys/2, pairs_values/2]).
:- use_module('../errors').

%!  prepared_grammar(+Stated, -Grammar) is det.

prepared_grammar(Stated, grammar(Id, Start, Rules, Numbers, Table, Endless-Unreached)) :-
    variant_sha1(Stated, Id),
    maplist(coded_rule, Stated, Coded),
    Coded = [Start-_|_],
    shortest_lengths(Coded, lengths{}, Lengths),
    (   get_dict(Start, Lengths, _)
    ->  true
    ;   refuse("The rule ~q derives no text. Give it an alternative that ends.", [Start])
    ),
    partition(has_key(Lengths), Coded, Ending, EndlessRules),
    maplist(shortest_first(Lengths), Ending, Sorted),
    findall(Name-Used, ( member(Name-Choices, Sorted), used_name(Choices, Used) ), Uses),
    spread(Uses, [Start-1], Reached),
    partition(has_key(Reached), Sorted, Useful, UnreachedRules),
    maplist(pairs_keys, [EndlessRules, UnreachedRules], [Endless, Unreached]),
    dict_pairs(Rules, rules, Useful),
    findall(Name-Number, nth1(Number, Useful, Name-_), Numbered),
    dict_pairs(Numbers, numbers, Numbered),
    refuse_cycle(Useful, Numbers, Lengths),
    parser_table(Useful, Numbers, Lengths, Table).

%!  grammar_id(+Grammar, -Id) is det.
%!  grammar_start(+Grammar, -Name) is det.
%!  grammar_useless(+Grammar, -Endless, -Unreached) is det.
%
%   Id is the same for equal grammars. Endless and Unreached name the rules that were left out.

grammar_id(grammar(Id, _, _, _, _, _), Id).

grammar_start(grammar(_, Start, _, _, _, _), Start).

grammar_useless(grammar(_, _, _, _, _, Endless-Unreached), Endless, Unreached).

%!  grammar_rule(+Grammar, ?Name, -Alternatives) is nondet.
%
%   The first of the Alternatives leads to the shortest text.

grammar_rule(grammar(_, _, Rules, _, _, _), Name, Alternatives) :-
    get_dict(Name, Rules, Alternatives).

%!  alternative(+Grammar, +Name, -Symbols) is multi.
%
%   Name derives Symbols in one step. A range gives each of its characters in turn.

alternative(Grammar, Name, Symbols) :-
    grammar_rule(Grammar, Name, Alternatives),
    member(Alternative, Alternatives),
    maplist(symbol_of, Alternative, Symbols).

symbol_of(Item, Symbol) :-
    (   Item = range(First, Last)
    ->  between(First, Last, Symbol),
        \+ between(0xD800, 0xDFFF, Symbol)      % Surrogates are no characters.
    ;   Symbol = Item
    ).

%!  shortest_text(+Grammar, +Symbols, -Codes) is semidet.
%
%   Fails past 10,000 steps, since thirty short rules can derive nothing below a gigabyte.

shortest_text(Grammar, Symbols, Codes) :-
    shortest_text(Symbols, Grammar, 10 000, Codes).

shortest_text([], _, _, []).
shortest_text([Symbol|Symbols], Grammar, Steps, Codes) :-
    (   integer(Symbol)
    ->  Codes = [Symbol|Later],
        shortest_text(Symbols, Grammar, Steps, Later)
    ;   succ(Fewer, Steps),
        once(alternative(Grammar, Symbol, Expanded)),
        append(Expanded, Symbols, Next),
        shortest_text(Next, Grammar, Fewer, Codes)
    ).

coded_rule(Name-Stated, Name-Alternatives) :-
    maplist(coded_alternative, Stated, Alternatives).

coded_alternative(Stated, Alternative) :-
    foldl(coded_item, Stated, Alternative, []).

coded_item(Item, Items, Rest) :-
    (   Item = text(Text)
    ->  format(codes(Items, Rest), '~w', [Text])
    ;   Item = range(First, Last)
    ->  maplist(char_code, [First, Last], [Low, High]),
        Items = [range(Low, High)|Rest]
    ;   Items = [Item|Rest]
    ).

has_key(Dict, Name-_) :-
    get_dict(Name, Dict, _).

used_name(Alternatives, Name) :-
    member(Alternative, Alternatives),
    member(Name, Alternative),
    atom(Name).

% Lengths maps each name that derives some text to the length of the shortest.
shortest_lengths(Rules, Lengths0, Lengths) :-
    foldl(with_shortest, Rules, Lengths0, Lengths1),
    ( Lengths1 == Lengths0 -> Lengths = Lengths0 ; shortest_lengths(Rules, Lengths1, Lengths) ).

with_shortest(Name-Alternatives, Lengths0, Lengths) :-
    findall(Length, ( member(Each, Alternatives), least_length(Lengths0, Each, Length) ), Found),
    (   min_list(Found, Least),
        \+ get_dict(Name, Lengths0, Least)
    ->  put_dict(Name, Lengths0, Least, Lengths)
    ;   Lengths = Lengths0
    ).

least_length(Lengths, Items, Length) :-
    foldl(add_length(Lengths), Items, 0, Length).

add_length(Lengths, Item, Length0, Length) :-
    ( atom(Item) -> get_dict(Item, Lengths, Own) ; Own = 1 ),
    Length is Length0 + Own.

shortest_first(Lengths, Name-Alternatives, Name-Sorted) :-
    findall(Length-Each, ( member(Each, Alternatives), least_length(Lengths, Each, Length) ), All),
    keysort(All, Ascending),
    pairs_values(Ascending, Sorted).

may_vanish(Lengths, Item) :-
    atom(Item),
    get_dict(Item, Lengths, 0).

refuse_cycle(Rules, Numbers, Lengths) :-
    findall(Only-Name,
            ( member(Name-Alternatives, Rules),
              member(Alternative, Alternatives),
              exclude(may_vanish(Lengths), Alternative, Lasting),
              ( Lasting = [Only] ; Lasting == [], member(Only, Alternative) ),
              atom(Only)
            ),
            Edges),
    names_reached(Edges, Numbers, Reached),
    (   get_dict(Name, Reached, Mask),
        has_name(Numbers, Mask, Name)
    ->  refuse("The rule ~q can derive just itself. Add some text to that alternative.", [Name])
    ;   true
    ).

%   names_reached(+Edges, +Numbers, -Reached)
%
%   Each edge is `Child-Parent`. Reached maps a name to the mask of the names below it.

names_reached(Edges, Numbers, Reached) :-
    findall(Parent-Bit,
            ( member(Child-Parent, Edges), get_dict(Child, Numbers, Number), Bit is 1 << Number ),
            Seeds),
    spread(Edges, Seeds, Reached).

has_name(Numbers, Mask, Name) :-
    get_dict(Name, Numbers, Number),
    getbit(Mask, Number) =:= 1.

%   spread(+Edges, +Seeds, -Masks)
%
%   Seeds are `Name-Mask`, and bits flow along each edge `From-To`. The dict Masks has all that
%   arrives at each name.

spread(Edges, Seeds, Masks) :-
    sort(Edges, Sorted),
    group_pairs_by_key(Sorted, Groups),
    dict_pairs(Targets, targets, Groups),
    foldl(arrived(Targets), Seeds, masks{}, Masks).

arrived(Targets, Name-Bits, Masks0, Masks) :-
    mask_at(Masks0, Name, Old),
    New is Old \/ Bits,
    (   New =:= Old
    ->  Masks = Masks0
    ;   put_dict(Name, Masks0, New, Masks1),
        findall(To-New, ( get_dict(Name, Targets, Next), member(To, Next) ), Onward),
        foldl(arrived(Targets), Onward, Masks1, Masks)
    ).

mask_at(Masks, Name, Mask) :-
    ( get_dict(Name, Masks, Found) -> Mask = Found ; Mask = 0 ).

%!  grammar_table(+Grammar, -Numbers, -Table) is det.
%
%   The dict Numbers gives each name its argument of Table, which is one of:
%
%     - `rule(Name, Follow, Choices)`.
%     - `recursive(Name, Follow, Choices, Recursive, Group)`, if the name can derive a form that
%       starts with itself. Group lists the numbers of the names that can start each other, and
%       Recursive has the choices that can start with one of them.
%
%   A choice is `First-Steps`, and a step is `code(C)`, `range(First, Last)` or `name(Number)`.
%   First and Follow are masks of the symbol classes that may come at its start, and after the name.

grammar_table(grammar(_, _, _, Numbers, Table, _), Numbers, Table).

%!  symbol_class(+Symbol, -Class) is det.
%
%   Each ASCII character is a class, and all others are one more. Names and the end of the
%   input have the class 129, which is in every mask.

symbol_class(Symbol, Class) :-
    ( integer(Symbol) -> Class is min(Symbol, 128) ; Class = 129 ).

parser_table(Rules, Numbers, Lengths, Table) :-
    findall(Item-Name,
            ( member(Name-Alternatives, Rules),
              member(Alternative, Alternatives),
              leading(Lengths, Alternative, Item)
            ),
            Leading),
    partition(starts_with_name, Leading, Edges, Characters),
    findall(Name-Mask, ( member(Item-Name, Characters), first_mask(_, Item, Mask) ), Seeds),
    spread(Edges, Seeds, Firsts),
    follow_masks(Rules, Lengths, Firsts, Follows),
    names_reached(Edges, Numbers, Corners),
    maplist(table_entry(facts(Numbers, Lengths, Firsts, Follows, Corners)), Rules, Entries),
    compound_name_arguments(Table, table, Entries).

starts_with_name(Item-_) :-
    atom(Item).

% Item can come first, since all before it may vanish.
leading(Lengths, [First|Rest], Item) :-
    ( Item = First ; may_vanish(Lengths, First), leading(Lengths, Rest, Item) ).

first_mask(Firsts, Item, Mask) :-
    (   atom(Item)
    ->  mask_at(Firsts, Item, Mask)
    ;   ( Item = range(First, Last) -> true ; First = Item, Last = Item ),
        maplist(symbol_class, [First, Last], [Low, High]),
        Mask is (2 << High) - (1 << Low)
    ).

follow_masks(Rules, Lengths, Firsts, Follows) :-
    findall(Flow,
            ( member(Name-Alternatives, Rules),
              member(Alternative, Alternatives),
              opening(Alternative, Lengths, Firsts, _, _, After, []),
              member(Used-after(Mask, Rest), After),
              ( Flow = seed(Used-Mask) ; Rest == vanishes, Flow = Name-Used )
            ),
            Flows),
    findall(Seed, member(seed(Seed), Flows), Seeds),
    findall(From-To, member(From-To, Flows), Edges),
    spread(Edges, Seeds, Follows).

% Mask has the classes that can start the items, and Whole is `vanishes` or `lasts`. After pairs
% each name with the same two facts about the items that follow it.
opening([], _, _, 0, vanishes, After, After).
opening([Item|Items], Lengths, Firsts, Mask, Whole, After0, After) :-
    ( atom(Item) -> After0 = [Item-after(Later, Rest)|After1] ; After0 = After1 ),
    opening(Items, Lengths, Firsts, Later, Rest, After1, After),
    first_mask(Firsts, Item, Own),
    ( may_vanish(Lengths, Item) -> Mask is Own \/ Later, Whole = Rest ; Mask = Own, Whole = lasts ).

table_entry(Facts, Name-Alternatives, Entry) :-
    Facts = facts(Numbers, Lengths, _, Follows, Corners),
    mask_at(Follows, Name, Followers),
    Follow is Followers \/ 1 << 129,
    mask_at(Corners, Name, Below),
    findall(Other,
            ( Below =\= 0,
              has_name(Numbers, Below, Other),
              mask_at(Corners, Other, Mask),
              has_name(Numbers, Mask, Name)
            ),
            Members),
    partition(leads_to(Lengths, Members), Alternatives, Looping, Others),
    maplist(maplist(choice(Facts, Follow)), [Looping, Others], [Recursive, Choices]),
    (   Members == []
    ->  Entry = rule(Name, Follow, Choices)
    ;   maplist(name_number(Numbers), Members, Group),
        Entry = recursive(Name, Follow, Choices, Recursive, Group)
    ).

leads_to(Lengths, Members, Alternative) :-
    leading(Lengths, Alternative, Item),
    memberchk(Item, Members),
    !.

name_number(Numbers, Name, Number) :-
    get_dict(Name, Numbers, Number).

choice(facts(Numbers, Lengths, Firsts, _, _), Follow, Alternative, First-Steps) :-
    opening(Alternative, Lengths, Firsts, Mask, Whole, _, []),
    ( Whole == vanishes -> First is Mask \/ Follow ; First is Mask \/ 1 << 129 ),
    maplist(step(Numbers), Alternative, Steps).

step(Numbers, Item, Step) :-
    (   atom(Item)
    ->  get_dict(Item, Numbers, Number),
        Step = name(Number)
    ;   integer(Item)
    ->  Step = code(Item)
    ;   Step = Item
    ).
