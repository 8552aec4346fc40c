"""A version space as an immutable value: all that its examples say about the concept.

An attribute's *floor* is its least constraints that cover the positives. The space is every
hypothesis above the floors that excludes the negatives, so G is never stored. Prolog says what an
example does to the floors (`space/update.pl`) and answers every question (`space/space.pl`). This
class holds the result, and the negatives as columns.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain, islice
from typing import Literal, Self, TypeAlias

import numpy as np

from versionspace.accelerators import pays, portion, thresholds
from versionspace.accelerators.certificate import Certificate, Tester
from versionspace.accelerators.forced_values import Simplified, without_forced_values
from versionspace.accelerators.positives import decisive_rows, sample_rows
from versionspace.accelerators.redundant import without_redundant
from versionspace.accelerators.working_set import WorkingSet
from versionspace.bridge import Handle, call, holds, pages
from versionspace.logic import UNCONSTRAINED, Floor, Hypothesis, Logic
from versionspace.logic.negatives import Negatives
from versionspace.reading import Examples
from versionspace.space.boundary import Boundary, FirstMembers
from versionspace.space.patterns import Filtering
from versionspace.space.state.general import GeneralIndex
from versionspace.tables.columns import Column, Flags, Rows, column_of, has_gaps
from versionspace.terms import MISSING, Term, Value

Status: TypeAlias = Literal["open", "converged", "collapsed"]
Pages: TypeAlias = Iterator[list[Hypothesis]]


@dataclass(frozen=True, eq=False)
class Evidence:
    """The space after `count` examples, of which `positives` were positive.

    A hypothesis may miss `tolerate[0]` positives and cover `tolerate[1]` negatives. `floors`,
    `doubted` and `seen` are by attribute, as `space/update.pl` describes them.
    """

    logic: Logic
    floors: tuple[Floor, ...]
    tolerate: tuple[int, int] = (0, 0)
    count: int = 0
    positives: int = 0
    doubted: Mapping[int, Sequence[Term]] = field(default_factory=dict)
    seen: Mapping[int, Sequence[Value]] = field(default_factory=dict)
    negatives: Negatives = field(default_factory=Negatives.empty)
    is_told: bool = False
    """Whether a whole table has said which attributes are left out. See `told`."""
    is_relaxed: bool = False
    """Whether this has only a working set of the negatives. See `relaxation`."""
    obstacle: str | None = None
    """Why the floors are not known. Only `ClauseEvidence` can do without them."""

    # Learning

    @classmethod
    def empty(cls, logic: Logic, tolerate: tuple[int, int] = (0, 0)) -> Self:
        return cls(logic, ((),) * len(logic.language.attributes), tolerate)

    @classmethod
    def of(cls, examples: Examples, tolerate: tuple[int, int] = (0, 0)) -> "Evidence":
        logic = Logic(examples.reader.copy())
        # Learning skips values that cannot matter, and a refusal must not depend on that.
        logic.accept_all(examples)
        return cls.empty(logic, tolerate).extended(examples.columns, examples.positive)

    def told(self, examples: Examples) -> Self:
        """The space of no examples, with the attributes and the values that all of `examples` give.

        It only shrinks as they are added. Untold, it would grow at each new value.
        """
        empty, positives = self.empty(self.logic, self.tolerate), np.flatnonzero(examples.positive)
        floors, seen = list(empty.floors), {}
        blank = self.logic.blank({i: c.take(positives) for i, c in enumerate(examples.columns)})
        for index, column in enumerate(examples.columns):
            if len(positives) and blank[index].all():
                floors[index] = UNCONSTRAINED
                continue
            if len(positives) and index in self.logic.having("composed"):
                floors[index] = self._leaving_out(index, (), column.take(positives).distinct())
            if index not in self._shown_by_ends or blank[index][:1].any():
                seen[index] = column.distinct() + [MISSING] * bool(column.missing.any())
        return replace(empty, floors=tuple(floors), is_told=True).with_values(seen)

    def extended(self, columns: Sequence[Column], positive: Flags) -> "Evidence":
        """This space with a batch of further examples."""
        widened = self.with_positives(columns, np.flatnonzero(positive))
        narrowed = widened._with_negatives(columns, np.flatnonzero(~positive))
        return replace(narrowed, count=self.count + len(positive))

    def with_positives(self, columns: Sequence[Column], rows: Rows) -> Self:
        """The floors after some rows of `columns`. Only `extended` brings the rest up to date."""
        if not len(rows):
            return self
        evidence, is_many = self, pays(len(rows), thresholds.POSITIVES_WORTH_DROPPING)
        if is_many:
            # A sample usually lifts most attributes to `?`, and their columns are then never read.
            sample = sample_rows(self.logic, self._constrained, rows)
            evidence = self._updated(0, self._cells(columns, sample), {})
        kept = dict.fromkeys(evidence._constrained, rows)
        if is_many:
            kept = {i: decisive_rows(columns[i], rows, self.tolerate[0]) for i in kept}
        return evidence._updated(len(rows), self._cells(columns, kept), {})

    def _cells(self, columns: Sequence[Column], rows: Mapping[int, Rows]) -> dict[int, list[Term]]:
        """For each attribute, its values in some rows, with the numbers of those examples."""
        return {
            index: [
                Term("-", value, self.count + row)
                for value, row in zip(columns[index].take(own).cells(), own.tolist(), strict=True)
            ]
            for index, own in rows.items()
        }

    def _with_negatives(self, columns: Sequence[Column], rows: Rows) -> Self:
        logic, floors = self.logic, self.firm_floors
        negatives = self.negatives.extended(logic, floors, columns, rows, self.count)
        shown = self._shown_by(negatives) if len(rows) else {}
        if pays(len(negatives), thresholds.NEGATIVES_WORTH_DROPPING):
            negatives = without_redundant(logic, floors, negatives, self.tolerate[1], len(rows))
        return replace(self.with_values(shown), negatives=negatives.nearest_first())

    def with_values(self, shown: Mapping[int, list[Value]]) -> Self:
        """This space, once it has seen these values of some attributes."""
        return self._updated(0, {}, shown) if shown else self

    def _shown_by(self, negatives: Negatives) -> dict[int, list[Value]]:
        """The values of these negatives that `seen` has use for."""
        counted, endless = (set(self.logic.having(t)) for t in ("counts_values", "endless"))
        shown = {}
        for index, column in negatives.columns.items():
            is_listed = not self.firm_floors[index] and index not in self._shown_by_ends
            values = column.distinct() if is_listed or index in counted else []
            if index in endless and column.missing.any():
                values.append(MISSING)
            if new := set(values).difference(self.seen.get(index, ())):
                shown[index] = list(new)
        return shown

    @cached_property
    def _shown_by_ends(self) -> set[int]:
        """The ranges, where S never lists the values seen since it must cover every positive."""
        return set() if self.tolerate[0] else set(self.logic.having("ordered"))

    def _updated(
        self, positives: int, cells: Mapping[int, list[Term]], shown: Mapping[int, list[Value]]
    ) -> Self:
        """The one update, `add_examples/5`."""
        batch = [Term("-", cells.get(i, ()), shown.get(i, ())) for i in range(len(self.floors))]
        after = self.logic.ask("space/update", "add_examples", positives, batch, self._term)
        _, positives, _, attributes = after.args
        floors, doubted, seen = zip(*(attribute.args for attribute in attributes), strict=True)
        return replace(
            self,
            positives=positives,
            floors=floors,
            doubted={index: cells for index, cells in enumerate(doubted) if cells},
            seen={index: values for index, values in enumerate(seen) if values},
        )

    # The space in Prolog

    @property
    def _term(self) -> Term:
        attributes = [
            Term("attribute", floor, self.doubted.get(index, ()), self.seen.get(index, ()))
            for index, floor in enumerate(self.floors)
        ]
        tolerance = Term("tolerance", *self.tolerate)
        valueless = "kept" if self.is_told else "left_out"
        return Term("evidence", tolerance, self.positives, valueless, attributes)

    @cached_property
    def _without_negatives(self) -> Handle:
        return Handle("space/space", "evidence_space", self.logic.handle, self._term)

    @cached_property
    def space(self) -> Handle:
        """The term of `space/space.pl`. It may not fit in memory if the space `is_long`."""
        negatives = self.negatives.within(self.relevant)
        if not len(negatives):
            return self._without_negatives
        if not self.is_relaxed:
            negatives.require_room()
        columns = [negatives.cells(index) for index in range(len(self.floors))]
        return Handle(
            "space/space", "add_negatives", len(negatives), columns, self._without_negatives
        )

    def module(self, name: str) -> str:
        """The Prolog module that answers for `space`, of the questions that module `name` has."""
        return name

    # The attributes

    @property
    def has_started(self) -> bool:
        """Whether some positive must be covered, so that ∅ has left the space."""
        return self.positives > self.tolerate[0]

    @property
    def _constrained(self) -> list[int]:
        return [index for index, floor in enumerate(self.floors) if floor != UNCONSTRAINED]

    @cached_property
    def left_out(self) -> list[int]:
        """The attributes that no hypothesis constrains, since no positive has a value for them."""
        if not self.positives or self.is_told:
            return []
        return [i for i, floor in enumerate(self.floors) if not floor and i not in self.doubted]

    @cached_property
    def relevant(self) -> list[int]:
        """The attributes that some hypothesis may constrain."""
        left_out, floors = set(self.left_out), self.reported_floors
        return [i for i, floor in enumerate(floors) if floor != UNCONSTRAINED and i not in left_out]

    @cached_property
    def unanchored(self) -> list[int]:
        """The attributes whose constraint need not cover the value of any positive."""
        composed, is_firm = self.logic.having("composed"), self._are_firm(self.reported_floors)
        return [
            index
            for index in self.relevant
            if not is_firm[index]
            and (index in composed or len(self.doubted.get(index, ())) <= self.tolerate[0])
        ]

    @property
    def is_anchored(self) -> bool:
        """Whether each constraint must cover some positive, so that no new value adds any."""
        return self.has_started and not self.unanchored

    def deciding_values(self, index: int) -> list[Column]:
        """The columns whose values may decide between two constraints above the floor."""
        doubted = [cell.args[0] for cell in self.doubted.get(index, ())]
        negatives = self.negatives.within([index]).columns.values()
        return [*negatives, column_of(doubted, numeric=index in self.logic.having("numeric"))]

    @cached_property
    def reported_floors(self) -> tuple[Floor, ...]:
        """The floors, with `?` for the fields of records that no positive has a value for."""
        floors = list(self.floors)
        for index in () if self.is_told else self.logic.having("composed"):
            doubted = [cell.args[0] for cell in self.doubted.get(index, ())]
            if not self.firm_floors[index] and (floors[index] or doubted):
                floors[index] = self._leaving_out(index, floors[index], doubted)
        return tuple(floors)

    def _leaving_out(self, index: int, floor: Floor, values: Sequence[Value]) -> Floor:
        left: Floor = self.logic.ask("hypotheses/columns", "left_out", index, floor, values)
        return left

    @cached_property
    def firm_floors(self) -> list[Floor]:
        """The floors that no later positive can lower. A group with an unseen part has none."""
        pairs = zip(self.floors, self._are_firm(self.floors), strict=True)
        return [floor if is_firm else () for floor, is_firm in pairs]

    def _are_firm(self, floors: Sequence[Floor]) -> list[bool]:
        are_firm = list(map(bool, floors))
        for index in self.logic.having("composed"):
            are_firm[index] = holds("protocol/common", "is_firm", floors[index])
        return are_firm

    # Status, S and G

    @cached_property
    def proof(self) -> tuple[Status, list[Hypothesis]]:
        """The status, and its *witnesses*: a negative that none of them covers leaves it alone."""
        if simplified := self._simplified:
            status, found = simplified.evidence.proof
            return status, list(map(simplified.restored, found))
        if self.is_long:
            return self.relaxed.proof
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
        return Certificate(self.floors if self.has_started else None, witnesses, tester)

    @property
    def S(self) -> Boundary:
        filtering = Filtering(self.logic, self.read, lambda _: self.specific())
        is_endless = partial(self._is_endless, "specific")
        return self._first_members[0].boundary(self.specific, is_endless, filtering)

    @property
    def G(self) -> Boundary:
        filtering = Filtering(self.logic, self.read, self._general_meeting)
        is_endless = partial(self._is_endless, "general")
        return self._first_members[1].boundary(self.general, is_endless, filtering)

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
        is_too_long = not self.negatives.within(self.relevant).fits
        return is_too_long or holds(self.module("space/status"), "is_endless_by_sets", self.space)

    def specific(self) -> Iterator[Hypothesis]:
        """A fresh search for the members of S."""
        return self._listed(Evidence._specific_pages)

    def general(self) -> Iterator[Hypothesis]:
        """A fresh search for the members of G."""
        if not self.has_started and self.status == "converged":
            return iter([Hypothesis(self.logic, None)])
        return iter(()) if self.is_collapsed else self._listed(Evidence._general_pages)

    def _general_meeting(self, demands: Sequence[Term]) -> Iterator[Hypothesis]:
        """Members of G, among them all that meet the demands of `general/filter.pl`."""
        if self.obstacle or not demands or self.is_collapsed:
            return self.general()
        if not self.is_long or self.negatives.within(self.relevant).fits:
            return chain.from_iterable(self._general_pages(demands))
        # A few of the negatives may not yet show that an attribute needs to be constrained.
        free = [demand for demand in demands if demand.name == "free"]
        return self._listed(lambda evidence: evidence._general_pages(free))

    def _specific_pages(self) -> Pages:
        for page in pages(self.module("space/specific"), "specific", self.space):
            yield [Hypothesis.from_term(self.logic, term) for term in page]

    def _general_pages(self, demands: Sequence[Term] = ()) -> Pages:
        yield from GeneralIndex(self.logic, self.space, demands).pages()

    # Very many negatives

    @cached_property
    def is_long(self) -> bool:
        """Whether there are so many negatives that Prolog is best shown a few at a time."""
        if self.is_relaxed or self.logic.having("searched") or not len(self.negatives):
            return False
        negatives = self.negatives.within(self.relevant)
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
            relaxed = self._with_only(working.negatives)
            if not working.grows_for(witnesses(relaxed)):
                return relaxed

    @cached_property
    def relaxed(self) -> "Evidence":
        """A relaxation with the same first member of S and, unless simplified, the same status."""

        def witnesses(relaxed: Evidence) -> list[Hypothesis]:
            found = [] if self._simplified else relaxed.proof[1]
            return found if relaxed.unanchored else [*found, *islice(relaxed.specific(), 1)]

        return self.relaxation(witnesses)

    def _listed(self, search: Callable[["Evidence"], Pages]) -> Iterator[Hypothesis]:
        if simplified := self._simplified:
            return map(simplified.restored, simplified.evidence._listed(search))
        if self.is_long:
            return self._working_set().listed(lambda few: search(self._with_only(few)))
        return chain.from_iterable(search(self))

    def _working_set(self) -> WorkingSet:
        first = self.tolerate[1] + portion(thresholds.FIRST_WORKING_NEGATIVES)
        return WorkingSet(self.logic, self.negatives.within(self.relevant), first)

    def _with_only(self, negatives: Negatives) -> Self:
        relaxed = replace(self, negatives=negatives, is_relaxed=True)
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
        negatives = self.negatives.within(self.relevant)
        cost = negatives.cell_count * thresholds.STEPS_TO_READ_A_VALUE if self.is_long else 0
        return not self.is_long or (negatives.fits and cost <= steps)
