"""Counting votes for the rows of a table: equal rows once, and certain verdicts without a count."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.bridge import Handle, call
from versionspace.budgets import steps_of
from versionspace.limits import VOTE_STEPS
from versionspace.logic import Floor
from versionspace.reading import Examples
from versionspace.space.answers.verdicts import NEGATIVE, POSITIVE, UNKNOWN
from versionspace.space.state.border import outside
from versionspace.space.state.columns import each_once, rank_keys
from versionspace.space.state.evidence import Evidence
from versionspace.tables.columns import Coded, Column, Flags, Numbers, Rows, stacked
from versionspace.tables.groups import distinct_rows

History = Callable[[], Sequence[Examples]]
"""Gives the examples behind some evidence, in parts."""

_STEPS_FOR_AN_END = 80
_LARGEST_BATCH = 1024


class Poll:
    """Counts votes on one space. All that it counts shares a budget."""

    def __init__(self, evidence: Evidence, history: History, budget: float | None) -> None:
        self.evidence = evidence
        self._history = history
        self._left = steps_of(budget, VOTE_STEPS)

    @cached_property
    def total(self) -> int | None:
        """The hypotheses that vote on an instance which brings no new end or value."""
        if self._handle is None:
            return None
        total, unused = call("counting/votes", "poll_total", self._handle)
        self._left -= self._shared_steps - unused
        return total if isinstance(total, int) else None

    def votes(self, columns: Sequence[Column], codes: NDArray[np.uint8]) -> NDArray[Any]:
        """Two rows, for and against, given each row's index in `VERDICTS`. None is uncounted."""
        votes = np.full((2, len(codes)), None, object)
        if not len(codes) or self.total is None:
            return votes
        votes[0], votes[1] = 0, 0
        votes[0, codes == POSITIVE] = votes[1, codes == NEGATIVE] = self.total
        unknown = codes == UNKNOWN
        for flags in (unknown, ~unknown & self._adds_voters(columns)):
            if len(rows := np.flatnonzero(flags)):
                votes[:, rows] = self._counted([column.take(rows) for column in columns])
        return votes

    @cached_property
    def _shared_steps(self) -> int:
        # A row takes about as long as the total, so the total must leave enough for some rows.
        return self._left // 3

    @cached_property
    def _endless(self) -> list[int]:
        return sorted(set(self.evidence.logic.having("endless")) & set(self.evidence.relevant))

    @cached_property
    def _parts(self) -> Sequence[Examples]:
        return self._history() if self._endless else ()

    @cached_property
    def _seen(self) -> dict[int, Column]:
        """The values of all examples, for the attributes whose ends are counted at them."""
        return {
            index: each_once(stacked([part.columns[index] for part in self._parts]))
            for index in self._endless
        }

    @cached_property
    def _handle(self) -> Handle | None:
        if not self.evidence.is_affordable(self._shared_steps):
            return None
        beyond = self._outside(self._seen)
        count = sum(np.count_nonzero(flags) for flags in beyond.values())
        # A table that was read in batches has not kept all its values.
        if count * _STEPS_FOR_AN_END > self._shared_steps or any(p.extract for p in self._parts):
            return None
        ends = [
            (i, self._seen[i].take(np.flatnonzero(flags)).cells()) for i, flags in beyond.items()
        ]
        return Handle("counting/votes", "poll", self.evidence.space, ends, self._shared_steps)

    def _outside(self, columns: dict[int, Column]) -> dict[int, Flags]:
        return outside(self.evidence.logic, self.evidence.reported_floors, columns)

    def _adds_voters(self, columns: Sequence[Column]) -> Flags:
        """The rows whose own values may make further hypotheses."""
        floors, relevant = self.evidence.floors, self.evidence.relevant
        growing = {
            i: columns[i]
            for i in relevant
            if i in self._endless or not (floors[i] or self.evidence.is_anchored)
        }
        flags = np.zeros(len(columns[0]), np.bool_)
        for index, beyond in self._outside(growing).items():
            flags |= beyond & ~columns[index].missing
        return flags

    def _counted(self, columns: Sequence[Column]) -> NDArray[Any]:
        if not self._left:
            return np.full((2, len(columns[0])), None, object)
        beyond = self._outside({index: columns[index] for index in self.evidence.relevant})
        keys = [self._keys(i, columns[i], flags) for i, flags in beyond.items()]
        firsts, groups = distinct_rows(keys, len(columns[0]))
        votes = np.full((2, len(firsts)), None, object)
        # In the order of the table, so that its first rows are the ones with votes.
        order, start = np.argsort(firsts), 0
        while start < len(order) and self._left:
            batch = order[start : start + _LARGEST_BATCH]
            rows = list(
                zip(*(column.take(firsts[batch]).cells() for column in columns), strict=True)
            )
            found, self._left = call("counting/votes", "poll_votes", self._handle, rows, self._left)
            for place, pair in zip(batch.tolist(), found, strict=True):
                if isinstance(pair[0], int):
                    votes[0, place], votes[1, place] = pair
            start += len(batch)
        return votes[:, groups]

    def _keys(self, index: int, column: Column, beyond: Flags) -> Rows:
        """Small integers, equal for values that get the same votes."""
        if isinstance(column, Coded):
            keys = self._sorts(index, column).take(column.codes)
        else:
            seen = self._seen.get(index)
            cuts = seen if isinstance(seen, Numbers) else each_once(column)
            assert isinstance(cuts, Numbers)
            keys = np.where(column.missing, -1, rank_keys(column.numbers, cuts.numbers))
        return np.where(beyond, keys + 2, 0)

    def _sorts(self, index: int, column: Coded) -> Rows:
        """A number for each value, then the missing one; equal if they widen the floor alike."""
        logic, floor = self.evidence.logic, self.evidence.reported_floors[index]
        sorts = np.append(np.arange(len(column.values)), -1)
        counts_alone = any(index in logic.having(t) for t in ("endless", "composed", "searched"))
        if floor and not counts_alone:
            used = np.unique(column.codes[~column.missing]).tolist()
            joins = logic.ask(
                "hypotheses/columns", "joins", index, floor, [column.values[c] for c in used]
            )
            firsts: dict[Floor, int] = {}
            sorts[used] = [firsts.setdefault(j, code) for code, j in zip(used, joins, strict=True)]
        return sorts
