% Part of the family of the Greek gods.

mother(gaia, cronus).
mother(gaia, rhea).
mother(gaia, phoebe).
mother(gaia, coeus).
mother(rhea, zeus).
mother(rhea, hera).
mother(rhea, demeter).
mother(phoebe, leto).
mother(leto, apollo).
mother(leto, artemis).
mother(hera, ares).
mother(hera, hebe).
mother(demeter, persephone).
mother(aphrodite, harmonia).

father(uranus, cronus).
father(uranus, rhea).
father(uranus, phoebe).
father(uranus, coeus).
father(cronus, zeus).
father(cronus, hera).
father(cronus, demeter).
father(coeus, leto).
father(zeus, apollo).
father(zeus, artemis).
father(zeus, ares).
father(zeus, hebe).
father(zeus, persephone).
father(ares, harmonia).

parent(Parent, Child) :- mother(Parent, Child).
parent(Parent, Child) :- father(Parent, Child).

female(Person) :-
    member(Person, [aphrodite, artemis, demeter, gaia, harmonia, hebe, hera, leto, persephone,
                    phoebe, rhea]).

male(Person) :-
    member(Person, [apollo, ares, coeus, cronus, uranus, zeus]).
