most_specific(Text, multiple_of(N)) :-
    atom_number(Text, N), integer(N), N > 0.

parent(multiple_of(N), multiple_of(M)) :-
    between(2, N, Factor), N mod Factor =:= 0, M is N // Factor.

more_general(multiple_of(M), multiple_of(N)) :-
    N mod M =:= 0.

% Wrong on purpose: the tutorial finds the mistake with `versionspace check`.
generalize(multiple_of(N), Text, multiple_of(M)) :-
    atom_number(Text, K),
    ( N mod K =:= 0 -> M = K ; M = 1 ).
