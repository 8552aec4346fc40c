% Multiples again, with nothing left to derive, and with answers that repeat or go too far.
most_specific(Text, by(N)) :- atom_number(Text, N).
parent(by(N), by(M)) :- divisor(N, M), M < N.
covers(by(N), Text) :- atom_number(Text, K), K mod N =:= 0.
more_general(by(M), by(N)) :- N mod M =:= 0.
generalize(by(N), Text, by(M)) :- divisor(N, M), covers(by(M), Text).
specialize(General, by(N), Text, by(M)) :-
    member(_, [once, again]),
    divisor(N, M),
    ( General == ? -> true ; more_general(General, by(M)) ),
    \+ covers(by(M), Text).

divisor(N, M) :- between(2, N, M), N mod M =:= 0.
