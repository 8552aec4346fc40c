"""A version space as an immutable value: all that its examples say about the concept.

The space is every hypothesis above the floors (`floors.py`) that excludes the negatives, so G is
never stored. Prolog answers every question about it, on the term of `space/space.pl`.

A space with very many negatives `is_long`. That is the subject of the last section of this file,
which a first reading can skip.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, islice
from typing import Literal, Self, TypeAlias

import numpy as np

from versionspace.accelerators import pays, portion, thresholds
from versionspace.accelerators.certificate import Certificate, Tester
from versionspace.accelerators.forced_values import Simplified, without_forced_values
from versionspace.accelerators.general_options import general_by_options
from versionspace.accelerators.positives import unrefuted_floors
from versionspace.accelerators.redundant import without_redundant
from versionspace.accelerators.working_set import WorkingSet, by_attributes
from versionspace.bridge import Handle, call, holds, pages
from versionspace.columns import Column, Flags, Rows, has_gaps
from versionspace.logic import UNCONSTRAINED, Hypothesis, Logic
from versionspace.logic.matching import Matcher
from versionspace.logic.negatives import Negatives
from versionspace.reading import Examples
from versionspace.space.boundary import Boundary, FirstMembers
from versionspace.space.state.floors import Floors
from versionspace.terms import Term

Status: TypeAlias = Literal["open", "converged", "collapsed"]
Pages: TypeAlias = Iterator[list[Hypothesis]]


@dataclass(frozen=True, eq=False)
class Evidence(Floors):
    """The floors, and the negatives that may still matter."""

    negatives: Negatives = field(default_factory=Negatives.empty)
    is_relaxed: bool = False
    """Whether this has only a working set of the negatives. See `relaxation`."""

    # Learning

    @classmethod
    def of(cls, examples: Examples, tolerate: tuple[int, int] = (0, 0)) -> "Evidence":
        logic = Logic(examples.reader.copy())
        # Learning skips values that cannot matter, and a refusal must not depend on that.
        logic.accept_all(examples)
        empty = cls.empty(logic, tolerate)
        if cls is Evidence and logic.having("fallible") and not any(tolerate):
            floors = unrefuted_floors(logic, examples.columns[0], examples.positive)
            empty = replace(empty, floors=floors) if floors else empty
        return empty.extended(examples.columns, examples.positive)

    def extended(self, columns: Sequence[Column], positive: Flags) -> "Evidence":
        """This space with a batch of further examples."""
        widened = self.with_positives(columns, np.flatnonzero(positive))
        narrowed = widened._with_negatives(columns, np.flatnonzero(~positive))
        return replace(narrowed, count=self.count + len(positive))

    def _with_negatives(self, columns: Sequence[Column], rows: Rows) -> Self:
        logic, floors = self.logic, self.firm_floors
        negatives = self.negatives.extended(logic, floors, columns, rows, self.count)
        shown = self.with_negative_values(negatives.columns if len(rows) else {})
        if not pays(len(negatives), thresholds.NEGATIVES_WORTH_DROPPING):
            return replace(shown, negatives=negatives.nearest_first())
        is_mostly_new = 4 * len(rows) > len(negatives)
        kept = without_redundant(logic, floors, negatives, self.tolerate[1], is_mostly_new)
        return replace(shown, negatives=kept)

    # The space in Prolog

    @property
    def obstacle(self) -> str | None:
        """Why Prolog cannot hold this space. Only a relational one can answer without that."""
        return None

    @cached_property
    def relevant_negatives(self) -> Negatives:
        """The negatives, by only the attributes that a hypothesis may constrain."""
        return self.negatives.within(self.relevant)

    @cached_property
    def space(self) -> Handle:
        """The term of `space/space.pl`. It may not fit in memory if the space `is_long`."""
        negatives = self.relevant_negatives
        if not len(negatives):
            return self._without_negatives
        if not self.is_relaxed:
            negatives.require_room()
        columns = [negatives.cells(index) for index in range(len(self.floors))]
        return Handle(
            "space/space", "add_negatives", len(negatives), columns, self._without_negatives
        )

    def module(self, name: str) -> str:
        """The Prolog module to ask for `name`. Only a space of several rules has another."""
        return name

    # Status, S and G

    @cached_property
    def proof(self) -> tuple[Status, list[Hypothesis]]:
        """The status, and the members that prove it. See `status_witnesses/2`."""
        if self.is_long:
            return self._long_proof()
        status, witnesses = call(self.module("space/status"), "status_witnesses", self.space)
        return status, [Hypothesis.from_term(self.logic, term) for term in witnesses]

    @property
    def status(self) -> Status:
        return self.proof[0]

    @cached_property
    def is_collapsed(self) -> bool:
        if not self.has_started:
            return False
        if self.is_long:
            return self.status == "collapsed"
        return holds(self.module("space/status"), "collapsed", self.space)

    def certificate(self, witnesses: Sequence[Hypothesis], tester: Tester) -> Certificate:
        """Tells that a further example leaves the floors alone, and these members in the space."""
        return Certificate.of(self.floors if self.has_started else None, witnesses, tester)

    @property
    def S(self) -> Boundary:
        def search(_: Sequence[Term]) -> Iterator[Hypothesis]:
            return self._first_members[0].listed(self.specific)

        return Boundary(self.logic, search, partial(self._is_endless, "specific"), self.read)

    @property
    def G(self) -> Boundary:
        def search(demands: Sequence[Term]) -> Iterator[Hypothesis]:
            if demands and not self.obstacle and self.logic.language.most_rules == 1:
                return self._general_meeting(demands)
            return self._first_members[1].listed(self.general)

        return Boundary(self.logic, search, partial(self._is_endless, "general"), self.read)

    def read(self, written: object) -> Hypothesis:
        """A hypothesis from its text or JSON."""
        return Hypothesis.read(self.logic, written, None if self.obstacle else self.relaxed.space)

    @cached_property
    def _first_members(self) -> tuple[FirstMembers, FirstMembers]:
        return FirstMembers(), FirstMembers()

    def _is_endless(self, boundary: str) -> bool:
        if self.obstacle:
            return False
        if self.unanchored and holds(
            self.module("space/status"), "is_endless", boundary, self.relaxed.space
        ):
            return True
        sets = self.negatives.within(set(self.relevant) & set(self.logic.having("counts_values")))
        if boundary == "specific" or not any(map(has_gaps, sets.columns.values())):
            return False
        # Past the room in Prolog, a list cannot be promised to be complete.
        is_too_long = not self.relevant_negatives.fits
        return is_too_long or holds(self.module("space/status"), "is_endless_by_sets", self.space)

    def specific(self) -> Iterator[Hypothesis]:
        """A fresh search for the members of S."""
        return self._listed(Evidence._specific_pages)

    def general(self) -> Iterator[Hypothesis]:
        """A fresh search for the members of G."""
        if not self.has_started and self.status == "converged":
            return iter([Hypothesis(self.logic, None)])
        return self._general_meeting(())

    def _general_meeting(self, demands: Sequence[Term]) -> Iterator[Hypothesis]:
        """Members of G, among them all that meet the demands of `general/filter.pl`."""
        if self.is_collapsed:
            return iter(())
        if self.is_long and not (demands and self.relevant_negatives.fits):
            return self._long_general(demands)
        return chain.from_iterable(self._general_pages(demands))

    def _specific_pages(self) -> Pages:
        return self._pages("space/specific", "specific")

    def _general_pages(self, demands: Sequence[Term] = ()) -> Pages:
        if pays(len(self.negatives) * len(self.relevant), thresholds.CELLS_WORTH_OPTIONS):
            return general_by_options(self.logic, self.space, demands)
        return self._pages("space/general", "general", demands)

    def _pages(self, module: str, predicate: str, *args: object) -> Pages:
        for page in pages(self.module(module), predicate, self.space, *args):
            yield [Hypothesis.from_term(self.logic, term) for term in page]

    # Very many negatives

    @cached_property
    def is_long(self) -> bool:
        """Whether there are so many negatives that Prolog is best shown a few at a time."""
        if self.is_relaxed or self.logic.having("clause") or not len(self.negatives):
            return False
        negatives = self.relevant_negatives
        most = max(thresholds.LONG_VALUES, thresholds.LONG_VALUES_A_COLUMN * len(self.relevant))
        return pays(len(negatives) * len(self.relevant), most) and pays(negatives.cell_count, most)

    def relaxation(self, witnesses: Callable[["Evidence"], list[Hypothesis]]) -> "Evidence":
        """A space of a few of the negatives, in which the `witnesses` cover none of the others.

        An answer that rests on those members is then true of this space too.
        """
        if not self.is_long:
            return self
        working = self._working_set()
        while True:
            relaxed = self._with_only(working.rows)
            if not working.grows_for(witnesses(relaxed)):
                return relaxed

    @cached_property
    def relaxed(self) -> "Evidence":
        """A relaxation with the same first member of S and, unless simplified, the same status."""

        def witnesses(relaxed: Evidence) -> list[Hypothesis]:
            found = [] if self._simplified else relaxed.proof[1]
            return found if relaxed.unanchored else [*found, *islice(relaxed.specific(), 1)]

        return self.relaxation(witnesses)

    def _long_proof(self) -> tuple[Status, list[Hypothesis]]:
        if simplified := self._simplified:
            status, witnesses = simplified.evidence.proof
            return status, list(map(simplified.restored, witnesses))
        return self.relaxed.proof

    def _listed(self, search: Callable[["Evidence"], Pages]) -> Iterator[Hypothesis]:
        """What `search` lists for this space. If that is long, only relaxations are searched."""
        if simplified := self._simplified:
            return map(simplified.restored, simplified.evidence._listed(search))
        if self.is_long:
            return self._working_set().listed(lambda rows: search(self._with_only(rows)))
        return chain.from_iterable(search(self))

    def _long_general(self, demands: Sequence[Term]) -> Iterator[Hypothesis]:
        # A few of the negatives may not yet show that an attribute needs to be constrained, so
        # the search takes no other demand than to leave one free.
        free = {demand.args[0] for demand in demands if demand.name == "free"}
        attributes, simpler = [i for i in self.relevant if i not in free], self.simplified
        return map(simpler.restored, by_attributes(attributes, simpler.evidence._general_within))

    def _general_within(self, attributes: Sequence[int]) -> Iterator[Hypothesis]:
        """The members of G that constrain no other attributes."""
        negatives, may_cover = self.negatives.within(attributes), self.tolerate[1]
        kept = without_redundant(self.logic, self.firm_floors, negatives, may_cover, is_new=False)
        floors = tuple(f if i in attributes else UNCONSTRAINED for i, f in enumerate(self.floors))
        part = replace(self, floors=floors, negatives=kept)
        # A working set saves little where each search lays out every value that has been seen.
        if set(part.unanchored).difference(self.logic.having("ordered")) and kept.fits:
            return chain.from_iterable(part._general_pages())
        return part._listed(Evidence._general_pages)

    def _working_set(self) -> WorkingSet:
        first = self.tolerate[1] + portion(thresholds.FIRST_WORKING_NEGATIVES)
        return WorkingSet(np.arange(len(self.negatives)) < first, self._refuting)

    def _refuting(self, hypotheses: Sequence[Hypothesis], rows: Rows) -> Iterator[Rows]:
        """For each hypothesis, those of some negatives that it covers."""
        conditions = (each for h in hypotheses for each in h.conditions or ())
        matcher = Matcher(self.logic, conditions if len(rows) else (), self.negatives.columns)
        for h in hypotheses:
            yield rows[:0] if h.conditions is None else matcher.meeting(h.conditions, rows)

    def _with_only(self, rows: Rows) -> Self:
        relaxed = replace(self, negatives=self.relevant_negatives.take(rows), is_relaxed=True)
        vars(relaxed)["_without_negatives"] = self._without_negatives
        return relaxed

    @property
    def simplified(self) -> Simplified["Evidence"]:
        """The same space, without the values that every hypothesis must leave out of a set."""
        return self._simplified or Simplified(self, self.logic)

    @cached_property
    def _simplified(self) -> Simplified["Evidence"] | None:
        if not self.is_long or not self.has_started or any(self.tolerate):
            return None
        floors, negatives, stand_ins = without_forced_values(
            self.logic, self.floors, self.negatives
        )
        if not stand_ins:
            return None
        return Simplified(replace(self, floors=floors, negatives=negatives), self.logic, stand_ins)

    def is_affordable(self, steps: int) -> bool:
        """Whether work with this budget could get as far as reading all the negatives."""
        negatives = self.relevant_negatives
        cost = negatives.cell_count * thresholds.STEPS_TO_READ_A_VALUE if self.is_long else 0
        return not self.is_long or (negatives.fits and cost <= steps)
