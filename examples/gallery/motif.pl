% A motif has a letter for each position: a base, W for A or T, S for C or G, and N for any.

most_specific(Bases, Bases) :-
    atom_chars(Bases, Letters),
    forall(member(Letter, Letters), memberchk(Letter, ['A', 'C', 'G', 'T'])).

parent(Motif, Looser) :-
    atom_chars(Motif, Letters),
    select(Letter, Letters, Wider, Changed),
    wider(Letter, Wider),
    atom_chars(Looser, Changed).

wider('A', 'W').
wider('T', 'W').
wider('C', 'S').
wider('G', 'S').
wider('W', 'N').
wider('S', 'N').

sample('TATA').
sample('TTTA').
sample('GATC').
sample('CATA').
