"""The elementary conditions that rules are made of, which AQ and CN2 call *selectors*.

A selector is a number. The first ones are the listed `Candidates`. Those that follow are made on
demand: refinements of unlisted attributes, sets of values, and moved thresholds. A rule's *body* is
an ascending tuple of selectors, each from its own axis, and covers the rows that they all cover.
Sets of rows are bit masks, so that a list of rules is tried on all the examples in microseconds.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from versionspace.accelerators import pays, thresholds
from versionspace.budgets import Budget
from versionspace.columns import Flags
from versionspace.learners.classes import LabelledRows
from versionspace.learners.rules.set_steps import set_bits, set_steps
from versionspace.learners.rules.unlisted import Refiner
from versionspace.learners.search import ROWS_SAMPLED, Candidates, Cuts
from versionspace.learners.search.value_sets import ValueSet
from versionspace.limits import MAX_STEPS
from versionspace.logic import Condition, Hypothesis
from versionspace.logic.matching import Matcher
from versionspace.row_sets import Bits, mask_of, rows_of, rows_of_each, sample_of, weigher
from versionspace.terms import ANY, Constraint

Counts: TypeAlias = NDArray[Any]
Body: TypeAlias = tuple[int, ...]
_Test: TypeAlias = "Constraint | ValueSet"

_CACHED_BYTES = 200_000_000
_NAME_BITS = 64
"""A selector that covers a single row, such as a name, costs more than it can ever save."""

_PROLOG_WORK = 50_000
"""The cells that could be read while Prolog answers one question."""


class Step(NamedTuple):
    """A selector made on demand, and the positives and negatives that it covers.

    Without `rows`, those are estimates from a sample.
    """

    selector: int
    positives: float
    negatives: float
    rows: Bits | None


class _Refined(NamedTuple):
    constraint: _Test
    parent: int | None


class Selectors:
    """`attribute` and `axis` are by selector.

    `budget` records about how many cells have been read, by which an exact search paces itself.
    With `is_priced`, a set of values is offered only if it pays for its bits, and no selector
    is worth taking for a single row.
    """

    def __init__(
        self, candidates: Candidates, labelled: LabelledRows, *, is_priced: bool = True
    ) -> None:
        self.candidates, self.labelled, self._is_priced = candidates, labelled, is_priced
        self.weigh = weigher(labelled.weights)
        self.on_demand = sorted([*candidates.unlisted, *candidates.value_sets])
        """The attributes that have no listed selectors."""
        self.count = len(candidates.examples)
        self.everything: Bits = (1 << self.count) - 1
        self.budget = Budget(MAX_STEPS)
        self.listed = np.arange(len(candidates))
        self.attribute: list[int] = candidates.attribute.tolist()
        self.axis: list[int] = candidates.axis.tolist()
        choices = np.bincount(candidates.attribute)
        self._attribute_cost = math.log2(np.count_nonzero(choices) + len(self.on_demand) or 1)
        self.listed_costs = self._attribute_cost + np.log2(choices[candidates.attribute])
        self.listed_costs[candidates.first_presence :] = self._attribute_cost + 1
        if is_priced:
            support = candidates.sums(np.arange(self.count))[0] * labelled.discount
            self.listed_costs[support <= 1] += _NAME_BITS
        self._costs: list[float] = self.listed_costs.tolist()
        self._recent: deque[tuple[Bits, Counts]] = deque(maxlen=24)
        self._refiner = Refiner(candidates)
        self._bits: dict[int, Bits] = {}
        self._covered: LRUCache[Body, Bits] = LRUCache(_CACHED_BYTES // (self.count // 4 + 500))
        self._refined: dict[int, _Refined] = {}
        self._numbers: dict[tuple[int, _Test], int] = {}
        self._moved: dict[int, Constraint] = {}
        self._sizes: dict[Body, float] = {}

    # Counting

    def coverage(self, sets: Sequence[Bits]) -> Counts:
        """For each set of rows and each listed selector, the weight of the rows it covers."""
        cells = sum(map(int.bit_count, sets)) * len(self.candidates.layouts)
        self.budget.record(cells + len(sets) * (8 * len(self.listed) + 5000))
        if pays(cells, thresholds.CELLS_WORTH_SUBTRACTING):
            return np.array(list(map(self._by_subtraction, sets)))
        which, rows = rows_of_each(sets)
        return self.candidates.sums(rows, which, len(sets))

    def _by_subtraction(self, rows: Bits) -> Counts:
        """Covering counts nearly the same rows again and again, so count only those that went."""
        wholes = (known for known in reversed(self._recent) if known[0] & rows == rows)
        whole, counts = min(wholes, key=lambda known: known[0].bit_count(), default=(0, None))
        if counts is None or whole.bit_count() > 2 * rows.bit_count():
            counts = self.candidates.sums(rows_of(rows))[0]
        elif whole != rows:
            counts = counts - self.candidates.sums(rows_of(whole ^ rows))[0]
        self._recent.append((rows, counts))
        return counts

    # The rows of a body

    def covered(self, body: Body) -> Bits:
        rows = self._covered.get(body)
        if rows is None:
            rows, known = self.everything, self._bits
            for selector in body:
                rows &= known[selector] if selector in known else self._first_covered(selector)
            self._covered[body] = rows
        return rows

    def _first_covered(self, selector: int) -> Bits:
        self.fetch([selector])
        return self._bits[selector]

    def fetch(self, selectors: Iterable[int]) -> None:
        """Find the rows of some selectors, with at most one call to Prolog."""
        if len(self._bits) * self.count // 8 > _CACHED_BYTES:
            self._bits = {kept: self._bits[kept] for kept in self._moved}
        candidates, asked = self.candidates, dict[int, Condition]()
        for selector in (one for one in selectors if one not in self._bits):
            attribute = self.attribute[selector]
            if selector not in self._refined:
                self._bits[selector] = mask_of(candidates.covers(selector))
            elif isinstance(own := self._refined[selector].constraint, ValueSet):
                self._bits[selector] = mask_of(candidates.value_sets[attribute].covers(own))
            else:
                asked[selector] = attribute, own
        if asked:
            matcher = Matcher(candidates.logic, asked.values(), candidates.examples.columns)
            for selector, condition in asked.items():
                self._bits[selector] = mask_of(matcher.meets(condition, np.arange(self.count)))

    # Changing a body

    def joined(self, body: Body, selector: int) -> Body | None:
        """The body with one more selector, or a tighter one. None if the two do not combine."""
        for other in body:
            if self.axis[other] == self.axis[selector]:
                is_step = selector in self._refined or self._is_tighter(selector, other)
                return tuple(sorted({*body, selector} - {other})) if is_step else None
            if self.attribute[other] != self.attribute[selector]:
                continue
            if self._is_presence(other):
                return tuple(sorted({*body, selector} - {other}))
            if other in self._refined or self._is_presence(selector):
                return None
        return tuple(sorted((*body, selector)))

    def _is_presence(self, selector: int) -> bool:
        """Whether it is `known` or `missing`, which any other test of its attribute makes moot."""
        return self.candidates.first_presence <= selector < len(self.listed)

    def _is_tighter(self, selector: int, other: int) -> bool:
        layout, own = self.candidates.locate(other)
        if isinstance(layout, Cuts):
            return selector > other
        return selector - other + own in layout.below(own)

    def loosened(self, body: Body) -> Iterator[Body]:
        """The body without each selector in turn, or with what a refinement was made from."""
        for place, selector in enumerate(body):
            rest = body[:place] + body[place + 1 :]
            yield rest
            refined = self._refined.get(selector)
            while refined and refined.parent is not None:
                yield tuple(sorted((*rest, refined.parent)))
                refined = self._refined[refined.parent]

    def shared(self, one: Body, other: Body) -> Body:
        """A body that covers what both do: the looser selector on each axis that both use."""
        theirs = {self.axis[selector]: selector for selector in other}
        looser = []
        for ours in (selector for selector in one if self.axis[selector] in theirs):
            pair = sorted((ours, theirs[self.axis[ours]]))
            either = self.covered((pair[0],)) | self.covered((pair[1],))
            looser += [selector for selector in pair if self.covered((selector,)) == either][:1]
        return tuple(sorted(looser))

    def admitted(self, body: Body) -> Flags:
        """For each attribute, whether the language lets the body constrain it."""
        return self.candidates.admitted_attributes(self.attribute[selector] for selector in body)

    # Selectors made on demand

    def unlisted_steps(self, body: Body, pos: Bits, neg: Bits) -> Iterator[Step]:
        """The steps on the attributes without listed selectors. The body covers `pos | neg`."""
        admitted = self.admitted(body)
        for attribute in (index for index in self.on_demand if admitted[index]):
            own = (one for one in body if self.attribute[one] == attribute)
            parent = next((one for one in own if one in self._refined), None)
            steps = (
                self._set_steps if attribute in self.candidates.value_sets else self._refinements
            )
            yield from steps(attribute, parent, pos, neg)

    def _refinements(
        self, attribute: int, parent: int | None, pos: Bits, neg: Bits
    ) -> Iterator[Step]:
        general = ANY if parent is None else self._constraint(parent)
        some = [sample_of(side, self.count, ROWS_SAMPLED // 2) for side in (pos, neg)]
        steps, work = self._refiner.steps((attribute, general), *some)
        self.budget.record(work)
        cost = self._attribute_cost if parent is None else self._costs[parent]
        for constraint, rows in steps:
            selector = self._unlisted((attribute, constraint), parent, cost + math.log2(len(steps)))
            p, n = (
                self.weigh(rows & sample) * self.weigh(side) / self.weigh(sample)
                for sample, side in zip(some, (pos, neg), strict=True)
            )
            yield Step(selector, p, n, rows if some == [pos, neg] else None)

    def _set_steps(
        self, attribute: int, parent: int | None, pos: Bits, neg: Bits
    ) -> Iterator[Step]:
        sets = self.candidates.value_sets[attribute]
        general = None if parent is None else self._refined[parent].constraint
        if general is not None and not isinstance(general, ValueSet):
            return
        self.budget.record(30 * (pos | neg).bit_count() + 3 * self.count + _PROLOG_WORK)
        counts = (sets.counts(rows_of(side), self.labelled.weights) for side in (pos, neg))
        for chosen in set_steps(sets, general, *counts, is_priced=self._is_priced):
            cost = self._attribute_cost + set_bits(sets, chosen)
            selector = self._unlisted((attribute, chosen), parent, cost)
            if neg & ~(rows := self.covered((selector,)) & (pos | neg)):
                yield Step(selector, self.weigh(rows & pos), self.weigh(rows & neg), rows)

    def body_of(self, conditions: Sequence[Condition]) -> Body:
        """A body for constraints that were found in some other way."""
        cost = self._attribute_cost + 1
        return tuple(sorted(self._unlisted(condition, None, cost) for condition in conditions))

    def _unlisted(self, condition: tuple[int, _Test], parent: int | None, cost: float) -> int:
        if condition not in self._numbers:
            selector = self._numbers[condition] = self._new(condition[0], -1 - condition[0], cost)
            self._refined[selector] = _Refined(condition[1], parent)
        return self._numbers[condition]

    def moved(self, selector: int, end: Constraint, covered: Flags) -> int:
        """A selector that stands for a listed one, with its threshold elsewhere."""
        number = self._new(self.attribute[selector], self.axis[selector], self._costs[selector])
        self._moved[number], self._bits[number] = end, mask_of(covered)
        return number

    def _new(self, attribute: int, axis: int, cost: float) -> int:
        self.attribute.append(attribute)
        self.axis.append(axis)
        self._costs.append(cost)
        return len(self.axis) - 1

    # A body as constraints

    def cost(self, body: Body) -> float:
        """The bits that name the selectors, and say after each whether another follows."""
        return sum([self._costs[selector] + 1 for selector in body])

    def size(self, body: Body) -> float:
        """The number of conditions, as they are printed; infinite if nothing could meet them."""
        if not self.irregular and not self._refined:
            return len(body)
        return sum(map(self._part_size, self.by_attribute(body)))

    @cached_property
    def irregular(self) -> set[int]:
        """The attributes in which a selector need not be one condition."""
        layouts = self.candidates.layouts
        return {*self.candidates.unlisted, *(i for i in layouts if layouts[i].shape == "other")}

    def _part_size(self, part: Body) -> float:
        attribute = self.attribute[part[0]]
        is_regular = attribute not in self.irregular and part[0] not in self._refined
        if is_regular or attribute in self.candidates.value_sets:
            return len(part)
        if part not in self._sizes:
            self.budget.record(_PROLOG_WORK)
            conditions = self.hypotheses([part])[0].conditions
            sizes = self.candidates.logic.sizes(conditions or ())
            self._sizes[part] = math.inf if conditions is None else sum(sizes)
        return self._sizes[part]

    def by_attribute(self, body: Body) -> list[Body]:
        """The selectors of each attribute, in the order of the axes."""
        parts: dict[int, list[int]] = {}
        for selector in sorted(body, key=lambda one: (self.attribute[one], self.axis[one])):
            parts.setdefault(self.attribute[selector], []).append(selector)
        return list(map(tuple, parts.values()))

    def hypotheses(self, bodies: Sequence[Body]) -> list[Hypothesis]:
        """Asks Prolog once for the constraints that the selectors make together."""
        logic, divided = self.candidates.logic, [self.by_attribute(body) for body in bodies]
        parts = list(dict.fromkeys(part for some in divided for part in some))
        met = {
            p: [self._constraint(p[0])]
            for p in parts
            if p[0] in self._refined or self._is_presence(p[0])
        }
        asked = [part for part in parts if part not in met]
        answers = self.candidates.meets(list(map(self._pieces, asked)))
        met.update(zip(asked, map(list, answers), strict=True))
        return [
            Hypothesis(logic, tuple((self.attribute[part[0]], met[part][0]) for part in some))
            if all(met[part] for part in some)
            else Hypothesis(logic, None)
            for some in divided
        ]

    def _constraint(self, selector: int) -> Constraint:
        if self._is_presence(selector):
            presence, number = self.candidates.locate(selector)
            return presence.asked([number])[0]
        own, sets = self._refined[selector].constraint, self.candidates.value_sets
        return sets[self.attribute[selector]].constraint(own) if isinstance(own, ValueSet) else own

    def _pieces(self, part: Body) -> tuple[int, list[Constraint]]:
        attribute = self.attribute[part[0]]
        layout, first = self.candidates.layouts[attribute], self.candidates.first[attribute]
        if self._moved.keys().isdisjoint(part):
            return attribute, layout.asked([selector - first for selector in part])
        ends = [self._moved.get(one) or layout.asked([one - first])[0] for one in part]
        return attribute, ends
