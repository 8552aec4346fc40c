"""Why a relational space is empty: since which example, by which conflict, and what would help.

The first few positives leave far too many clauses to list, so these answers come from the search
of `clauses/fitting.py`. Each may take `steps`, and past them is None or says so.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from versionspace.bridge import call
from versionspace.budgets import Budget, BudgetSpent
from versionspace.clauses.fitting import ClauseFinder
from versionspace.clauses.relations import INFERENCES_PER_STEP
from versionspace.columns import Flags, Rows
from versionspace.language import Language
from versionspace.language.language import prepared
from versionspace.phrases import listing
from versionspace.reading import Examples
from versionspace.space.state.clauses import sides
from versionspace.space.state.evidence import Evidence

_HIGHEST_RAISE = 3
_TOO_COSTLY = "too costly to try (see --budget)"
_OTHER_CAUSES = (
    "The concept may need a relation that the language lacks, or {} clauses (versionspace rules), "
    "or a label may be wrong{}."
)
_RECURSION = (
    "The language allows recursion, which takes several clauses. versionspace rules learns those."
)


class Diagnosis:
    def __init__(self, evidence: Evidence, examples: Examples, steps: int) -> None:
        self._evidence, self._examples, self._steps = evidence, examples, steps
        self._positives, self._negatives = sides(examples.columns[0], examples.positive)
        self._most = examples.language.most_rules
        self._finder = self._finder_for(examples.language, Budget(steps))

    def _finder_for(self, language: Language, budget: Budget) -> ClauseFinder:
        atoms, positive = self._examples.columns[0].cells(), self._examples.positive
        return ClauseFinder(language, atoms, positive, ~positive, budget)

    def count(self) -> int | None:
        """How many examples it takes to leave no hypothesis."""
        with suppress(BudgetSpent):
            return self._enough_of(np.arange(len(self._examples)), [])
        return None

    def conflict(self, count: int) -> list[int] | None:
        """The rows of a conflict among the first `count` examples. They are found last first."""
        self._finder.allow(self._steps)
        needed = [count - 1]
        with suppress(BudgetSpent):
            rows = np.flatnonzero(self._finder.conflicting[: count - 1])
            while enough := self._enough_of(rows, needed):
                needed.append(int(rows[enough - 1]))
                rows = rows[: enough - 1]
            return sorted(needed)
        return None

    def _enough_of(self, rows: Rows, beside: list[int]) -> int:
        """How many of these rows leave no hypothesis, with those `beside` them. All of them do.

        Whatever fits some of the rows also fits the next ones, up to its first error too many.
        """
        positive, errors, count = self._examples.positive, self._evidence.tolerate, 0
        order = np.concatenate([beside, rows]).astype(np.intp)
        while True:
            taken: Flags = np.isin(np.arange(len(positive)), order[: len(beside) + count])
            witness = self._finder.fitting(taken & positive, taken & ~positive, self._most, errors)
            if witness is None:
                return count
            is_wrong = (witness.covered != positive)[order]
            missed, covered = ((is_wrong & (positive[order] == s)).cumsum() for s in (True, False))
            count = int(((missed > errors[0]) | (covered > errors[1])).argmax()) + 1 - len(beside)

    def fewest_rules(self, least: int, most: int) -> int | None:
        """The fewest clauses from `least` to `most` that fit, if a short search proves that."""
        finder = self._finder_for(self._examples.language, Budget(self._steps // 2))
        positive = self._examples.positive
        with suppress(BudgetSpent):
            for count in range(least, most + 1):
                if finder.fitting(positive, ~positive, count):
                    return count
        return None

    def is_listable(self, rows: list[int]) -> bool:
        """Whether the S of the positives among these rows is cheap to find."""
        some = self._examples.take(rows)
        positives, _ = sides(some.columns[0], some.positive)
        return self._most == 1 and self._nearest((), positives, (), self._steps // 4) != "uncounted"

    def texts(self) -> Iterator[str]:
        """Sentences on the limit that was reached, and on whether a looser one would help."""
        if both := sorted(map(str, set(self._positives).intersection(self._negatives))):
            yield f"No limit is at fault: both pos and neg are stated of {listing(both)}."
            return
        if self._most == 1:
            yield self._nearest_miss()
        yield self._higher_limits()
        atoms = self._positives, self._negatives
        yield from self._evidence.logic.ask("clauses/warnings", "head_advice", *atoms)
        if self._examples.language.recursive:
            yield _RECURSION

    def _nearest(self, floor: object, positives: object, negatives: object, steps: int) -> Any:
        asked = floor, positives, negatives, steps * INFERENCES_PER_STEP
        return self._evidence.logic.ask("clauses/unlisted", "nearest_clause", *asked)

    def _nearest_miss(self) -> str:
        evidence, language = self._evidence, self._examples.language
        floor = () if any(evidence.tolerate) else evidence.floors[0]
        asked = floor, self._positives, self._negatives, self._steps // 2
        if evidence.obstacle or (nearest := self._nearest(*asked)) == "uncounted":
            return "The nearest miss was too costly to find (see --budget)."
        clause, wrong, _ = nearest
        return (
            f"Within {_limits_text(_limits(language))}, every clause that covers all the positives "
            f"covers at least {wrong:,} of the {len(self._negatives):,} negatives. One of the best "
            f"is\n  {self._text(language, clause)}"
        )

    def _higher_limits(self) -> str:
        language, positive = self._examples.language, self._examples.positive
        budget, outcome = Budget(self._steps // 2), ""
        try:
            for raised in _raised(_limits(language)):
                looser = language
                for name, most in raised.items():
                    looser = looser.with_limit(name, most)
                finder = self._finder_for(looser, budget)
                if found := finder.fitting(positive, ~positive, self._most):
                    clauses = "".join(f"\n  {self._text(looser, c)}" for c in found.clauses)
                    limits = _limits_text(raised)
                    return f"A higher limit helps. With {limits}, this fits every example:{clauses}"
                what = "clause" if self._most == 1 else "program"
                outcome = f"No {what} fits with {_limits_text(_limits(looser))} either"
        except BudgetSpent:
            outcome += f"{', and a' if outcome else 'A'} higher limit was {_TOO_COSTLY}"
        hints = ("several", " (learn --best-fit)") if self._most == 1 else ("more", "")
        return f"{outcome}. {_OTHER_CAUSES.format(*hints)}"

    def _text(self, language: Language, clause: object) -> str:
        asked = prepared(language), clause, self._negatives
        return str(call("clauses/unlisted", "simplified_text", *asked))


def _limits(language: Language) -> dict[str, int]:
    stated = {name: language.limit(name) for name in ("literals", "variables")}
    return {name: most for name, most in stated.items() if most is not None}


def _raised(limits: dict[str, int]) -> Iterator[dict[str, int]]:
    """Each limit raised by 1, then both, then the same by 2 and so on."""
    for step in range(1, _HIGHEST_RAISE + 1):
        higher = {name: most + step for name, most in limits.items()}
        if len(higher) > 1:
            yield from ({name: higher[name]} for name in reversed(higher))
        yield higher


def _limits_text(limits: dict[str, int]) -> str:
    return " and ".join(f"limit {name} {most}" for name, most in limits.items())
