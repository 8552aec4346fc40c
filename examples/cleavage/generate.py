"""Write synthetic molecules, and label their bonds by the textbook rule of alpha cleavage.

A carbon that bears a nitrogen or an oxygen loses a neighbouring carbon, and keeps the charge.
No spectrum was measured. Usage: python generate.py FOLDER [EXAMPLES] [SEED]
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

VALENCE = {"c": 4, "n": 3, "o": 2}
RULES = """\
bond(A, B) :- linked(A, B, _).
bond(A, B) :- linked(B, A, _).

double_bond(A, B) :- linked(A, B, 2).
double_bond(A, B) :- linked(B, A, 2).

heteroatom(A) :- element(A, n).
heteroatom(A) :- element(A, o).
"""


@dataclass(eq=False)
class Atom:
    name: str
    element: str
    bonds: dict["Atom", int] = field(default_factory=dict)

    @property
    def hydrogens(self) -> int:
        return VALENCE[self.element] - sum(self.bonds.values())


def molecule(name: str, chance: Random) -> list[Atom]:
    """A random amine, alcohol, ether or carbonyl compound, or a mix of these, without rings."""
    atoms = [Atom(f"{name}_1", "c")]
    elements = ["c"] * chance.randint(3, 6) + chance.choices("no", k=chance.randint(1, 2))
    chance.shuffle(elements)
    for element in elements:
        free = [atom for atom in atoms if atom.hydrogens and "c" in (atom.element, element)]
        old, new = chance.choice(free), Atom(f"{name}_{len(atoms) + 1}", element)
        is_carbonyl = element == "o" and old.hydrogens > 2 and chance.random() < 0.5
        old.bonds[new] = new.bonds[old] = 1 + is_carbonyl
        atoms.append(new)
    return atoms


def breaks(kept: Atom, lost: Atom) -> bool:
    return kept.element == lost.element == "c" and any(a.element != "c" for a in kept.bonds)


def examples_of(atoms: list[Atom]) -> Iterator[str]:
    for kept in atoms:
        for lost in (other for other, order in kept.bonds.items() if order == 1):
            yield f"{'pos' if breaks(kept, lost) else 'neg'}(breaks({kept.name}, {lost.name}))."


def facts_of(atoms: list[Atom]) -> Iterator[str]:
    yield from (f"element({atom.name}, {atom.element})." for atom in atoms)
    yield from (f"hydrogens({atom.name}, {atom.hydrogens})." for atom in atoms)
    for atom in atoms:
        for other, order in atom.bonds.items():
            if atom.name < other.name:
                yield f"linked({atom.name}, {other.name}, {order})."


def write(folder: Path, count: int = 60, seed: int = 0) -> None:
    chance = Random(seed)
    atoms: list[Atom] = []
    examples: list[str] = []
    number = 0
    while len(examples) < count:
        number += 1
        atoms += (new := molecule(f"m{number}", chance))
        examples += examples_of(new)
    facts = ["% Synthetic molecules, written by generate.py.", RULES, *facts_of(atoms)]
    labels = [
        "% Synthetic labels, written by generate.py from the rule of alpha cleavage.",
        ":- discontiguous pos/1, neg/1.",
        *examples[:count],
    ]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "facts.pl").write_text("\n".join(facts) + "\n")
    (folder / "examples.pl").write_text("\n".join(labels) + "\n")


if __name__ == "__main__":
    if not 2 <= len(sys.argv) <= 4:
        sys.exit(__doc__)
    write(Path(sys.argv[1]), *map(int, sys.argv[2:]))
