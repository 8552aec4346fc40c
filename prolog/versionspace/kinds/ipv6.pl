:- module(vs_ipv6, []).

/** <module> IPv6 addresses, whose constraints are prefixes as in ipv4.pl

Stated as `ipv6`. An IPv4 address is read as the one that maps it, in `::ffff:0:0/96`.
*/

:- use_module(library(apply), [foldl/4, maplist/2, maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(ipv4, []).
:- set_module(base(vs_ipv4)).

:- public prepare/2, sample/2, address_number/2, number_address/2.

prepare(ipv6, 128).

sample(_, Address) :-
    member(Address, ['2001:db8::1', '2001:db8::9c8', '2001:db8:2::1', 'fe80::1']).

address_number(Address, Number) :-
    (   vs_ipv4:address_number(Address, Short)
    ->  Number is 0xFFFF << 32 \/ Short
    ;   atomic_list_concat(Halves, '::', Address),
        maplist(groups, Halves, Lists),
        length(Groups, 8),
        (   Lists = [Groups]
        ->  true
        ;   Lists = [Before, After],
            \+ ( Halves = [Start, _], sub_atom(Start, _, _, _, '.') ),
            append(Before, Rest, Groups),
            once(append([0|Zeros], After, Rest)),
            maplist(=(0), Zeros)
        ),
        foldl(with_group, Groups, 0, Number)
    ).

groups('', []) :- !.
groups(Text, Groups) :-
    atomic_list_concat(Parts, :, Text),
    parts_groups(Parts, Groups).

parts_groups([], []).
parts_groups([Part|Parts], Groups) :-
    (   Parts == [],
        vs_ipv4:address_number(Part, Number)
    ->  divmod(Number, 0x10000, High, Low),
        Groups = [High, Low]
    ;   atom_codes(Part, Codes),
        length(Codes, Length),
        between(1, 4, Length),
        foldl(with_digit, Codes, 0, Group),
        Groups = [Group|Later],
        parts_groups(Parts, Later)
    ).

with_digit(Code, Number0, Number) :-
    code_type(Code, xdigit(Digit)),
    Number is Number0 << 4 \/ Digit.

with_group(Group, Number0, Number) :-
    Number is Number0 << 16 \/ Group.

% The longest run of two or more zeros is written `::`, and of equal runs the first.
number_address(Number, Address) :-
    findall(Group,
            ( between(1, 8, Place),
              Value is Number >> (128 - 16 * Place) /\ 0xFFFF,
              format(atom(Group), '~16r', [Value])
            ),
            Groups),
    (   member(Length, [8, 7, 6, 5, 4, 3, 2]),
        length(Zeros, Length),
        maplist(=('0'), Zeros),
        append([Before, Zeros, After], Groups)
    ->  maplist(with_colons, [Before, After], Halves),
        atomic_list_concat(Halves, '::', Address)
    ;   with_colons(Groups, Address)
    ).

with_colons(Groups, Text) :-
    atomic_list_concat(Groups, :, Text).
