:- module(vs_ipv4, []).
:- set_prolog_flag(optimise, true).

/** <module> IP addresses: a constraint is a prefix, such as `'10.1.0.0'/20`

Stated as `ipv4`. The prefix of no bits is `?`. The kind's data are the bits of an address, so
ipv6.pl inherits all but address_number/2 and number_address/2.
*/

:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module('../errors').
:- use_module('../protocol/given').
:- use_module('../protocol/kind', []).
:- set_module(base(vs_derived)).

:- public
    prepare/2, has/2, sample/2, most_specific/3, parent/3, covers/3, coverage/4, more_general/3,
    generalize/4, specialize/5, proposal/4, shown/3, read_value/3, read_constraint/3,
    axes/5, address_number/2, number_address/2.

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

sample(Kind, Address) :-
    member(Number, [0x0A010407, 0x0A0109C8, 0x0A020001, 0xC0A80001]),
    Kind = kind(Module, _),
    Module:number_address(Number, Address).

% A span is `Number/Bits`: the first address of a prefix as a number, and the prefix's length.
value_span(kind(Module, Width), Address, Number/Width) :-
    (   Module:address_number(Address, Number)
    ->  true
    ;   sample(kind(Module, Width), Example),
        atom_string(Address, Text),
        refuse("~q is not an IP address of this kind. Write it like ~w.", [Text, Example])
    ).

span(_, ?, 0/0) :- !.
span(kind(Module, _), Address/Bits, Number/Bits) :-
    Module:address_number(Address, Number).

prefix(kind(Module, Width), Number, Bits, Constraint) :-
    (   Bits =:= 0
    ->  Constraint = ?
    ;   First is Number >> (Width - Bits) << (Width - Bits),
        Module:number_address(First, Address),
        Constraint = Address/Bits
    ).

% The two spans start with the same Bits.
shared_bits(kind(_, Width), A/Some, B/Others, Bits) :-
    ( A =:= B -> Same = Width ; Same is Width - 1 - msb(A xor B) ),
    Bits is min(Same, min(Some, Others)).

holds(Kind, Outer, Inner) :-
    Outer = _/Bits,
    shared_bits(Kind, Outer, Inner, Bits).

most_specific(Kind, Address, Constraint) :-
    value_span(Kind, Address, Number/Bits),
    prefix(Kind, Number, Bits, Constraint).

parent(Kind, Constraint, Parent) :-
    span(Kind, Constraint, Number/Bits),
    Fewer is Bits - 1,
    prefix(Kind, Number, Fewer, Parent).

covers(Kind, Constraint, Address) :-
    coverage(Kind, [Constraint], [Address], [[1]]).

coverage(Kind, Constraints, Addresses, Rows) :-
    maplist(known_span(Kind), Addresses, Spans),
    maplist(row(Kind, Spans), Constraints, Rows).

known_span(Kind, Address, Span) :-
    ( Address == ? -> Span = 0/0 ; value_span(Kind, Address, Span) ).

row(Kind, Spans, Constraint, Row) :-
    span(Kind, Constraint, Outer),
    maplist(bit(Kind, Outer), Spans, Row).

bit(Kind, Outer, Inner, Bit) :-
    ( holds(Kind, Outer, Inner) -> Bit = 1 ; Bit = 0 ).

more_general(Kind, General, Specific) :-
    maplist(span(Kind), [General, Specific], [Outer, Inner]),
    holds(Kind, Outer, Inner).

generalize(Kind, Constraint, Address, Wider) :-
    agreement(Kind, Constraint, Address, Number, Bits),
    prefix(Kind, Number, Bits, Wider).

specialize(Kind, _, Specific, Address, Narrower) :-
    agreement(Kind, Specific, Address, Number, Bits),
    More is Bits + 1,
    prefix(Kind, Number, More, Narrower).

agreement(Kind, Constraint, Address, Number, Bits) :-
    span(Kind, Constraint, Span),
    Span = Number/_,
    known_span(Kind, Address, Other),
    shared_bits(Kind, Span, Other, Bits).

% Before any positive, G has the prefixes that part from a negative in their last bit.
axes(Kind, Floor, Addresses, Purpose, Axes) :-
    (   Floor == [],
        Purpose == boundary
    ->  findall(Prefix, ( member(Address, Addresses), parting(Kind, Address, Prefix) ), Found),
        sort(Found, Prefixes),
        vs_derived:axes(Kind, Prefixes, Addresses, Purpose, Axes)
    ;   vs_derived:axes(Kind, Floor, Addresses, Purpose, Axes)
    ).

parting(Kind, Address, Prefix) :-
    Kind = kind(_, Width),
    (   Address == ?
    ->  member(Number, [0, 1 << (Width - 1)]), Last = 1
    ;   value_span(Kind, Address, Number/Last)
    ),
    between(1, Last, Bits),
    Other is Number xor (1 << (Width - Bits)),
    prefix(Kind, Other, Bits, Prefix).

proposal(Kind, Constraint, Avoided, Answer) :-
    maplist(span(Kind), [Constraint|Avoided], [Span|Taken]),
    (   free_number(Kind, Span, Taken, Number)
    ->  Kind = kind(Module, _),
        Module:number_address(Number, Address),
        Answer = value(Address)
    ;   Answer = none
    ).

% Halves the span until nothing in it is taken. Its second address looks like that of a host.
free_number(Kind, First/Bits, Taken, Number) :-
    Kind = kind(_, Width),
    \+ ( member(Outer, Taken), holds(Kind, Outer, First/Bits) ),
    (   member(Inner, Taken),
        holds(Kind, First/Bits, Inner)
    ->  More is Bits + 1,
        ( Half = First ; Half is First + (1 << (Width - More)) ),
        free_number(Kind, Half/More, Taken, Number)
    ;   Number is First + min(1, Width - Bits)
    ).

shown(_, Address/Bits, text(Text)) :-
    atomic_list_concat([Address, Bits], /, Text).

read_value(Kind, Given, Address) :-
    given_text(Given, Address),
    value_span(Kind, Address, _).

read_constraint(Kind, Given, Constraint) :-
    Kind = kind(Module, Width),
    (   Given = Address/Bits
    ->  atomic(Address)
    ;   ( Given = form(Text) -> true ; Text = Given ),
        atomic(Text),
        atomic_list_concat([Address|Length], /, Text),
        ( Length == [] -> Bits = Width ; Length = [Digits], atom_number(Digits, Bits) )
    ),
    integer(Bits),
    between(0, Width, Bits),
    Module:address_number(Address, Number),
    prefix(Kind, Number, Bits, Constraint).
