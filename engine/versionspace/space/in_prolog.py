"""A space as queries and Prolog exports see it.

An export states the examples, and Prolog learns from them again. A query gets the space as Python
has built it.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from versionspace.bridge import Handle
from versionspace.columns import Rows
from versionspace.limits import COUNT_STEPS, EXPORTED_EXAMPLES
from versionspace.models.in_prolog import InProlog
from versionspace.models.statements import model_statements
from versionspace.reading import Examples
from versionspace.space.answers.counts import Count, Size
from versionspace.space.answers.verdicts import values_of
from versionspace.space.answers.votes import Voters
from versionspace.space.scale.essential import essential_rows
from versionspace.space.state.evidence import Evidence
from versionspace.terms import MISSING, Term, Value

_CELLS_ALWAYS_HANDED = 5_000


@dataclass(frozen=True)
class SpaceInProlog:
    evidence: Evidence
    examples: Examples
    voters: Callable[[float], Voters]

    @property
    def model(self) -> InProlog:
        return InProlog(self.evidence.logic, "space", self._facts, self._built)

    def _facts(self) -> list[Term]:
        """See `stated_space/2`. Of a large table, only the examples that matter."""
        evidence, examples = self.evidence, self.examples
        rows = np.arange(len(examples))
        is_exact = not any(evidence.tolerate) and examples.language.most_rules == 1
        if len(rows) > EXPORTED_EXAMPLES and is_exact and evidence.has_started:
            rows = np.unique(essential_rows(evidence.logic, examples, evidence.floors))
        facts, names = [Term("model_language", self._statements())], examples.language.names
        if len(rows) < examples.whole.total:
            facts.append(Term("model_summary", *self._counts(), self._ends()))
        for number, sign, values in _numbered(examples, rows):
            items = [
                Term("=", *item) for item in zip(names, values, strict=True) if item[1] != MISSING
            ]
            facts.append(Term("model_example", number, sign, items))
        return facts

    def _built(self, goal: str) -> Handle:
        evidence, examples = self.evidence, self.examples
        listed: object = "withheld"
        if self._needs_examples(goal):
            newest_first = np.arange(len(examples))[::-1]
            listed = [Term("example", *each) for each in _numbered(examples, newest_first)]
        engine = self._long_space() if _is_long(evidence) else evidence.space
        stated = Term("examples", *self._counts(), listed, self._ends())
        return Handle("library/spaces", "learned_space", self._statements(), stated, engine)

    def _needs_examples(self, goal: str) -> bool:
        """A large table goes to Prolog only for a goal that names a predicate which reads it."""
        evidence, examples = self.evidence, self.examples
        return (
            len(examples) * len(examples.columns) <= _CELLS_ALWAYS_HANDED
            or "example" in goal
            or "domain" in goal
            or ("conflict" in goal and evidence.is_collapsed)
            or ("specialize" in goal and not evidence.has_started)
        )

    def _long_space(self) -> Term:
        """See `library/long_space.pl`. The rows are the negatives outside the working set."""
        evidence, count = self.evidence, Count(self.evidence)
        negatives, relaxed = evidence.relevant_negatives, evidence.relaxed
        is_working = np.isin(negatives.numbers, relaxed.negatives.numbers)
        others = values_of(evidence, negatives.columns, np.flatnonzero(~is_working))
        rest = [Term("array", *row) for row in others]
        known = Term("known", evidence.status, _size(count.size), _size(count.G_size))
        return Term("long", Term("working", relaxed.space, rest), known)

    def _statements(self) -> list[Term]:
        tolerate = self.evidence.tolerate
        statements = model_statements(self.evidence.logic.reader)
        return [*statements, Term("tolerate", *tolerate)] if any(tolerate) else statements

    def _counts(self) -> tuple[int, int]:
        whole = self.examples.whole
        return whole.total, whole.positives

    def _ends(self) -> object:
        """The values at which votes count the ends of unbounded ranges."""
        if _is_long(self.evidence):
            return "uncounted"
        ends = [] if self.evidence.is_collapsed else self.voters(3 * COUNT_STEPS).ends
        return "uncounted" if ends is None else ends


def _numbered(examples: Examples, rows: Rows) -> Iterator[tuple[int, str, tuple[Value, ...]]]:
    values = zip(*(column.take(rows).cells() for column in examples.columns), strict=True)
    signs = np.where(examples.positive[rows], "pos", "neg").tolist()
    return zip(map(examples.number, rows.tolist()), signs, values, strict=True)


def _is_long(evidence: Evidence) -> bool:
    """Whether the negatives are too many for Prolog's masks."""
    return evidence.is_long and not evidence.relevant_negatives.fits


def _size(size: Size) -> object:
    return "uncounted" if size is None else "infinite" if size == math.inf else size
