% A pattern of bits, in which x stands for either bit: 10x1 covers 1001 and 1011.
% A word of 32 bits has four billion patterns above it, which is too many to climb through.
% So this kind says directly how to compare, generalize and specialize.

most_specific(Word, Word) :-
    atom_chars(Word, Bits),
    forall(member(Bit, Bits), memberchk(Bit, ['0', '1'])).

parent(Pattern, Looser) :-
    atom_chars(Pattern, Bits),
    select(Bit, Bits, x, Changed),
    Bit \== x,
    pattern(Changed, Looser).

more_general(General, Specific) :-
    atom_chars(General, Loose),
    atom_chars(Specific, Tight),
    maplist(allows, Loose, Tight).

allows(Loose, Tight) :-
    once(( Loose == x ; Loose == Tight )).

generalize(Pattern, Word, Wider) :-
    atom_chars(Pattern, Bits),
    atom_chars(Word, Others),
    maplist(shared, Bits, Others, Shared),
    pattern(Shared, Wider).

shared(Bit, Other, Shared) :-
    ( Bit == Other -> Shared = Bit ; Shared = x ).

% To exclude a word, fix one more bit: any bit of Specific that the word does not have.
specialize(General, Specific, Word, Narrower) :-
    atom_chars(Specific, Tight),
    atom_chars(Word, Others),
    ( General == ? -> maplist([_, x]>>true, Tight, Loose) ; atom_chars(General, Loose) ),
    nth0(Place, Tight, Bit),
    Bit \== x,
    \+ nth0(Place, Others, Bit),
    nth0(Place, Loose, x, Rest),
    nth0(Place, Fixed, Bit, Rest),
    pattern(Fixed, Narrower).

% A pattern that asks for nothing is written ?.
pattern(Bits, Pattern) :-
    ( maplist(==(x), Bits) -> Pattern = ? ; atom_chars(Pattern, Bits) ).

sample(Word) :- member(Word, ['0000', '0110', '1010', '1011', '1111']).
