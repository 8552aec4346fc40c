"""A space as queries and Prolog exports see it.

An export states the examples, and Prolog learns from them again. A query gets the space as Python
has built it. Where the negatives are too many for Prolog's masks, it gets the first members of S
and G (see `asking/long_space.pl`), and a query that runs past them is run again with more.
"""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from versionspace.bridge import Handle
from versionspace.errors import UnlistedError
from versionspace.limits import COUNT_STEPS, EXPORTED_EXAMPLES, HANDED_BORDER_CELLS
from versionspace.models.in_prolog import InProlog
from versionspace.models.queries import Query, Solution
from versionspace.models.statements import model_statements
from versionspace.reading import Examples
from versionspace.space.answers.counts import Count, Size
from versionspace.space.answers.votes import Poll
from versionspace.space.boundary import Boundary
from versionspace.space.scale.essential import essential_rows
from versionspace.space.state.evidence import Evidence
from versionspace.tables.columns import Rows
from versionspace.terms import MISSING, Term, Value

_FIRST_MEMBERS = 100
NEEDS_MORE = "So many negatives bound this space that Prolog was given only part of it."

_CELLS_ALWAYS_HANDED = 5_000
_NEEDS_EXAMPLES = re.compile("example|conflict|domain|specialize")
"""A large table goes to Prolog only for a goal that names a predicate which reads examples."""


@dataclass(frozen=True)
class SpaceInProlog:
    evidence: Evidence
    examples: Examples
    poll: Callable[[float], Poll]
    members: int = _FIRST_MEMBERS
    with_negatives: bool = False
    """Of a space that `is_long`, a query gets members of S and G, and perhaps the negatives."""

    @property
    def model(self) -> InProlog:
        return InProlog(self.evidence.logic, "space", self._facts, self._built)

    def solutions(self, query: Query) -> Iterator[Solution]:
        """Run the goal again, past the solutions so far, whenever it needs more of the space."""
        given, count = self, 0
        while True:
            try:
                for solution in islice(query.solutions(given.model), count, None):
                    count += 1
                    yield solution
                return
            except UnlistedError as error:
                if str(error) != NEEDS_MORE or not is_long(self.evidence):
                    raise
            members = given.members * (8 if given.with_negatives else 1)
            given = replace(given, members=members, with_negatives=True)

    def _facts(self) -> list[Term]:
        """See `asking/space_goals.pl`. Of a large table, only the examples that bound the space."""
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
        is_small = len(examples) * len(examples.columns) <= _CELLS_ALWAYS_HANDED
        if is_small or _NEEDS_EXAMPLES.search(goal):
            listed = [
                Term("example", *each) for each in _numbered(examples, np.arange(len(examples)))
            ]
        engine = self._long_space() if is_long(evidence) else evidence.space
        known = Term("known", *self._counts(), self._ends(), engine)
        empty = Handle("asking/spaces", "empty_space", self._statements())
        return Handle("asking/spaces", "restored_space", empty, listed, known)

    def _long_space(self) -> Term:
        evidence, count = self.evidence, Count(self.evidence)
        sides = [_first(boundary, self.members) for boundary in (evidence.S, evidence.G)]
        known = Term("known", *sides, _size(count.size), _size(count.G_size))
        rest = _other_negatives(evidence) if self.with_negatives else Term("cut", NEEDS_MORE)
        return Term("long", Term("working", evidence.relaxed.space, rest), known)

    def _statements(self) -> list[Term]:
        tolerate = self.evidence.tolerate
        return model_statements(self.evidence.logic.reader) + [Term("tolerate", *tolerate)] * any(
            tolerate
        )

    def _counts(self) -> tuple[int, int]:
        whole = self.examples.whole
        return whole.total, whole.positives

    def _ends(self) -> object:
        """The values at which votes count the ends of unbounded ranges."""
        if is_long(self.evidence):
            return "uncounted"
        ends = [] if self.evidence.is_collapsed else self.poll(3 * COUNT_STEPS).ends
        return "uncounted" if ends is None else ends


def _numbered(examples: Examples, rows: Rows) -> Iterator[tuple[int, str, tuple[Value, ...]]]:
    values = zip(*(column.take(rows).cells() for column in examples.columns), strict=True)
    signs = np.where(examples.positive[rows], "pos", "neg").tolist()
    return zip(map(examples.number, rows.tolist()), signs, values, strict=True)


def is_long(evidence: Evidence) -> bool:
    return evidence.is_long and not evidence.negatives.within(evidence.relevant).fits


def _first(boundary: Boundary, count: int) -> list[object]:
    listing = boundary.first(count, in_order_found=True)
    end = (
        []
        if listing.complete or listing.is_endless
        else [Term("cut", listing.obstacle or NEEDS_MORE)]
    )
    return [*(member.term for member in listing.members), *end]


def _size(size: Size) -> object:
    return "uncounted" if size is None else "infinite" if size == math.inf else size


def _other_negatives(evidence: Evidence) -> Term:
    """The negatives outside the working set of `evidence.relaxed`, as `space/rows.pl` has them."""
    negatives, names = evidence.negatives.within(evidence.relevant), evidence.logic.language.names
    if len(negatives) * len(negatives.columns) > HANDED_BORDER_CELLS:
        return Term(
            "cut",
            f"{len(negatives):,} negatives bound this space, which is too many to go through in "
            "Prolog. Ask s/1, g/1 or status/1, or use `versionspace classify`.",
        )
    is_working = np.isin(negatives.numbers, evidence.relaxed.negatives.numbers)
    columns = negatives.take(np.flatnonzero(~is_working)).columns
    rows = zip(*(column.cells() for column in columns.values()), strict=True)
    return Term("rows", [names[index] for index in columns], [Term("array", *row) for row in rows])
