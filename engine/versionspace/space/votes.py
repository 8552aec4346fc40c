"""Verdicts with their votes, for one instance or a table. Votes are counted when they are read."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from versionspace.bridge import Handle, call
from versionspace.limits import VOTE_STEPS
from versionspace.logic import Hypothesis
from versionspace.reading import Examples
from versionspace.space.border import outside
from versionspace.space.columns import column_of, distinct_rows, rank_keys, stacked
from versionspace.space.counts import steps_of
from versionspace.space.evidence import Evidence
from versionspace.space.verdicts import VERDICTS, Verdict, verdict_codes
from versionspace.tables.columns import Coded, Column, Flags, Numbers, Rows
from versionspace.terms import Term, Value

History = Callable[[], Sequence[Examples]]
"""Gives the examples behind some evidence, in parts."""

Votes = tuple[int | None, int | None]

_NEGATIVE, _POSITIVE, _UNKNOWN = range(3)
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
        total, unused = call("votes", "poll_total", self._handle)
        self._left -= self._shared_steps - unused
        return total if isinstance(total, int) else None

    def votes(self, columns: Sequence[Column], codes: NDArray[np.uint8]) -> NDArray[Any]:
        """Two rows, for and against, given each row's index in `VERDICTS`. None is uncounted."""
        votes = np.full((2, len(codes)), None, object)
        if not len(codes) or self.total is None:
            return votes
        votes[0], votes[1] = 0, 0
        votes[0, codes == _POSITIVE] = votes[1, codes == _NEGATIVE] = self.total
        unknown = codes == _UNKNOWN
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
        seen: dict[int, Column] = {}
        for index in self._endless:
            for part in self._parts:
                column = part.columns[index]
                seen[index] = stacked(seen[index], column) if index in seen else column
        return {index: _each_once(column) for index, column in seen.items()}

    @cached_property
    def _handle(self) -> Handle | None:
        beyond = self._outside(self._seen)
        count = sum(np.count_nonzero(flags) for flags in beyond.values())
        # A table that was read in batches has not kept all its values.
        if count * _STEPS_FOR_AN_END > self._shared_steps or any(p.extract for p in self._parts):
            return None
        ends = [
            (i, self._seen[i].take(np.flatnonzero(flags)).cells()) for i, flags in beyond.items()
        ]
        return Handle("votes", "poll", self.evidence.space, ends, self._shared_steps)

    def _outside(self, columns: dict[int, Column]) -> dict[int, Flags]:
        return outside(self.evidence.logic, self.evidence.reported_floors, columns)

    def _adds_voters(self, columns: Sequence[Column]) -> Flags:
        """The rows whose own values may make further hypotheses."""
        floors, relevant = self.evidence.floors, self.evidence.relevant
        growing = {i: columns[i] for i in relevant if i in self._endless or not floors[i]}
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
            found, self._left = call("votes", "poll_votes", self._handle, rows, self._left)
            for place, pair in zip(batch.tolist(), found, strict=True):
                if isinstance(pair[0], int):
                    votes[0, place], votes[1, place] = pair
            start += len(batch)
        return votes[:, groups]

    def _keys(self, index: int, column: Column, beyond: Flags) -> Rows:
        """Small integers, equal for values that get the same votes."""
        if isinstance(column, Coded):
            keys = column.codes.astype(np.intp)
        else:
            seen = self._seen.get(index)
            cuts = seen if isinstance(seen, Numbers) else _each_once(column)
            assert isinstance(cuts, Numbers)
            keys = np.where(column.missing, -1, rank_keys(column.numbers, cuts.numbers))
        return np.where(beyond, keys + 2, 0)


class Classification:
    """What a space makes of an instance.

    `votes_for` counts the hypotheses that cover it, and `votes_against` those that do not; both are
    None past the budget. Where values are missing, a hypothesis votes only if they cannot matter.
    """

    def __init__(
        self,
        verdict: Verdict,
        evidence: Evidence,
        values: Sequence[Value],
        votes: Callable[[], Votes],
    ) -> None:
        self.verdict = verdict
        self._evidence, self._values, self._count = evidence, values, votes

    @classmethod
    def of(cls, poll: Poll, values: Sequence[Value]) -> "Classification":
        evidence = poll.evidence
        verdict = call("verdict", "verdict", evidence.space, values)

        def votes() -> Votes:
            numeric = evidence.logic.having("numeric")
            columns = [column_of([v], numeric=i in numeric) for i, v in enumerate(values)]
            found = poll.votes(columns, np.array([VERDICTS.index(verdict)], np.uint8))
            return found[0, 0], found[1, 0]

        return cls(verdict, evidence, values, votes)

    @property
    def votes_for(self) -> int | None:
        return self._votes[0]

    @property
    def votes_against(self) -> int | None:
        return self._votes[1]

    @cached_property
    def covering(self) -> Hypothesis | None:
        """For an unknown verdict, a hypothesis that covers the instance, or may if it has gaps."""
        return self._witness("fitting_member")

    @cached_property
    def excluding(self) -> Hypothesis | None:
        """For an unknown verdict, a hypothesis that does not cover the instance, or may not."""
        return self._witness("excluding_member")

    def __repr__(self) -> str:
        if self.votes_for is None:
            return f"<{self.verdict}: votes not counted>"
        return f"<{self.verdict}: {self.votes_for:,} for, {self.votes_against:,} against>"

    @cached_property
    def _votes(self) -> Votes:
        return self._count()

    def _witness(self, predicate: str) -> Hypothesis | None:
        if self.verdict != "unknown":
            return None
        term = call("verdict", predicate, self._evidence.space, self._values)
        # Before the first positive, a gap may need a value that has no name yet.
        if not isinstance(term, str) and any(_is_nameless(item.args[1]) for item in term):
            return None
        return Hypothesis.from_term(self._evidence.logic, term)


class Classifications(Sequence[Classification]):
    """A `Classification` for each row of a table, also as plain lists."""

    def __init__(self, poll: Poll, instances: Examples) -> None:
        self.instances = instances
        self._poll = poll
        self._codes = verdict_codes(poll.evidence, instances.columns)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        verdicts: list[Verdict] = np.array(VERDICTS, object)[self._codes].tolist()
        return verdicts

    @cached_property
    def votes_for(self) -> list[int | None]:
        return list(self._votes[0].tolist())

    @cached_property
    def votes_against(self) -> list[int | None]:
        return list(self._votes[1].tolist())

    def __len__(self) -> int:
        return len(self._codes)

    @overload
    def __getitem__(self, row: int) -> Classification: ...
    @overload
    def __getitem__(self, row: slice) -> list[Classification]: ...
    def __getitem__(self, row: int | slice) -> Classification | list[Classification]:
        if isinstance(row, slice):
            return [self[place] for place in range(len(self))[row]]
        place = range(len(self))[row]
        return Classification(
            VERDICTS[self._codes[place]],
            self._poll.evidence,
            self.instances.row(place),
            lambda: (self._votes[0, place], self._votes[1, place]),
        )

    def __iter__(self) -> Iterator[Classification]:
        return map(self.__getitem__, range(len(self)))

    def __repr__(self) -> str:
        counts = np.bincount(self._codes, minlength=len(VERDICTS)).tolist()
        parts = (f"{count:,} {name}" for name, count in zip(VERDICTS, counts, strict=True))
        return f"<Classifications: {', '.join(parts)}>"

    @cached_property
    def _votes(self) -> NDArray[Any]:
        return self._poll.votes(self.instances.columns, self._codes)


def _each_once(column: Column) -> Column:
    if isinstance(column, Coded):
        return Coded.of(column.distinct())
    return Numbers(np.unique(column.numbers[~column.missing]), whole=column.whole)


def _is_nameless(constraint: object) -> bool:
    return isinstance(constraint, Term) and constraint.name == "$new"
