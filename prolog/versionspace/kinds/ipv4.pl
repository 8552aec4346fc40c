:- module(vs_ipv4, []).
:- set_prolog_flag(optimise, true).

/** <module> IP addresses: a constraint is a prefix of the bits, such as `'10.1.0.0'/20`

Stated as `ipv4`. The kind's data are the number of bits in an address, so ipv6.pl inherits all
but sample/2, address_number/2 and number_address/2.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../errors').
:- use_module('../kind_support/prefixes', []).
:- use_module('../protocol/climb', [climbed_axis/5]).
:- use_module('../protocol/given').
:- set_module(base(vs_prefixes)).

:- public
    prepare/2, has/2, value_key/3, constraint_key/3, key_constraint/3, axes/5, sample/2,
    proposal/4, shown/3, read_value/3, read_constraint/3, address_number/2, number_address/2.

prepare(ipv4, 32).

has(_, fallible).
has(_, joins).

address_number(Address, Number) :-
    split_string(Address, ".", "", Parts),
    Parts = [_, _, _, _],
    foldl(with_octet, Parts, 0, Number).

% Some programs read 010 as 8 and others as 10, so a leading zero is refused.
with_octet(Part, Number0, Number) :-
    number_string(Octet, Part),
    integer(Octet),
    between(0, 255, Octet),
    atom_string(Octet, Part),
    Number is Number0 << 8 \/ Octet.

number_address(Number, Address) :-
    findall(Octet, ( member(Shift, [24, 16, 8, 0]), Octet is Number >> Shift /\ 255 ), Octets),
    atomic_list_concat(Octets, '.', Address).

value_key(kind(Module, Width), Address, Key) :-
    (   Module:address_number(Address, Number)
    ->  format(string(Key), '~`0t~2r~*|', [Number, Width])
    ;   Module:sample(kind(Module, Width), Example),
        atom_string(Address, Text),
        refuse("~q is not an IP address of this kind. Write it like ~w.", [Text, Example])
    ).

constraint_key(Kind, Address/Bits, Key) :-
    value_key(Kind, Address, Whole),
    sub_string(Whole, 0, Bits, _, Key).

key_constraint(kind(Module, Width), Key, Address/Bits) :-
    string_length(Key, Bits),
    End is Width + 2,
    format(string(Binary), '0b~w~`0t~*|', [Key, End]),
    number_string(Number, Binary),
    Module:number_address(Number, Address).

% Before any positive, G has the prefixes that part from a negative in their last bit.
axes(Kind, [], Addresses, boundary, [Axis]) :-
    !,
    findall(Prefix, ( member(Address, Addresses), parting(Kind, Address, Prefix) ), Found),
    sort(Found, Prefixes),
    climbed_axis(Kind, Prefixes, Addresses, boundary, Axis).
axes(Kind, Floor, Addresses, Purpose, Axes) :-
    vs_prefixes:axes(Kind, Floor, Addresses, Purpose, Axes).

parting(Kind, Address, Prefix) :-
    ( Address == ? -> member(Key, ["0", "1"]) ; value_key(Kind, Address, Key) ),
    member(Bit-Other, ["0"-"1", "1"-"0"]),
    sub_string(Key, Before, 1, _, Bit),
    sub_string(Key, 0, Before, _, Start),
    string_concat(Start, Other, Parted),
    key_constraint(Kind, Parted, Prefix).

sample(_, Address) :-
    member(Address, ['10.1.4.7', '10.1.9.200', '10.2.0.1', '192.168.0.1']).

proposal(Kind, Constraint, Avoided, Answer) :-
    maplist(vs_prefixes:of_constraint(Kind), [Constraint|Avoided], [Key|Taken]),
    (   free_prefix(Key, Taken, Free)
    ->  Kind = kind(_, Width),
        format(string(Host), '~w~`0t1~*|', [Free, Width]), % Zeros alone would name the network.
        sub_string(Host, 0, Width, _, Bits),
        key_constraint(Kind, Bits, Address/_),
        Answer = value(Address)
    ;   Answer = none
    ).

% Halves a network until nothing in it is taken.
free_prefix(Key, Taken, Free) :-
    \+ ( member(Outer, Taken), string_concat(Outer, _, Key) ),
    (   member(Inner, Taken),
        string_concat(Key, _, Inner)
    ->  member(Bit, ["0", "1"]),
        string_concat(Key, Bit, Half),
        free_prefix(Half, Taken, Free)
    ;   Free = Key
    ).

shown(_, Address/Bits, text(Text)) :-
    atomic_list_concat([Address, Bits], /, Text).

read_value(Kind, Given, Address) :-
    given_text(Given, Address),
    value_key(Kind, Address, _).

read_constraint(Kind, Given, Constraint) :-
    Kind = kind(Module, Width),
    (   Given = Address/Bits
    ->  atomic(Address)
    ;   given_form(Given, Text),
        atomic_list_concat([Address|Length], /, Text),
        ( Length == [] -> Bits = Width ; Length = [Digits], atom_number(Digits, Bits) )
    ),
    integer(Bits),
    between(0, Width, Bits),
    Module:address_number(Address, _),
    constraint_key(Kind, Address/Bits, Key),
    ( Bits =:= 0 -> Constraint = ? ; key_constraint(Kind, Key, Constraint) ).
