% Multiples, by two clauses. Every proper divisor is given as a parent, not just the nearest.
most_specific(Text, by(N)) :- atom_number(Text, N).
parent(by(N), by(M)) :- Most is N // 2, between(2, Most, M), N mod M =:= 0.
