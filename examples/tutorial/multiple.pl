most_specific(Text, multiple_of(N)) :-
    atom_number(Text, N), integer(N), N > 0.

parent(multiple_of(N), multiple_of(M)) :-
    between(2, N, Factor), N mod Factor =:= 0, M is N // Factor.
