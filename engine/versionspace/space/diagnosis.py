"""Why a relational space is empty."""

from versionspace.logic import Logic
from versionspace.reading import Examples


def diagnosis(logic: Logic, examples: Examples) -> tuple[str, ...]:
    """Sentences on the limit that was reached, and on whether a looser one would help."""
    atoms = examples.columns[0].cells()
    signed = list(zip(atoms, examples.positive.tolist(), strict=True))
    positives = [atom for atom, sign in signed if sign]
    negatives = [atom for atom, sign in signed if not sign]
    texts: tuple[str, ...] = logic.ask("clauses/diagnosis", "collapse_causes", positives, negatives)
    return texts
