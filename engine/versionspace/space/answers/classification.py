"""Verdicts with their votes, for one instance or a table. Votes are counted when first read."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, overload

import numpy as np
from numpy.typing import NDArray

from versionspace.logic import Hypothesis
from versionspace.reading import Examples
from versionspace.space.answers.verdicts import (
    VERDICTS,
    Verdict,
    as_columns,
    verdict_codes,
    verdict_of,
    witness,
)
from versionspace.space.answers.votes import Voters
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Value


class Classification:
    """What a space makes of an instance.

    `votes_for` counts the hypotheses that cover it, and `votes_against` those that do not; both are
    None past the budget. Where values are missing, a hypothesis votes only if they cannot matter.
    A `row` of a table takes its verdict and votes from the table's.
    """

    def __init__(
        self,
        voters: Voters,
        values: Sequence[Value],
        row: "tuple[Classifications, int] | None" = None,
    ) -> None:
        self._voters, self._evidence, self._values, self._row = voters, voters.evidence, values, row
        self.verdict = row[0].verdicts[row[1]] if row else verdict_of(self._evidence, values)

    @property
    def label(self) -> str | None:
        """The verdict as a label of the examples, such as `yes`; None if it is `unknown`."""
        return _labels(self._evidence).get(self.verdict)

    @property
    def votes_for(self) -> int | None:
        return self._votes[0]

    @property
    def votes_against(self) -> int | None:
        return self._votes[1]

    @property
    def over_values_seen(self) -> bool:
        """Whether the votes count only the hypotheses whose values and ends have been seen."""
        return self._voters.over_values_seen

    @cached_property
    def covering(self) -> Hypothesis | None:
        """For an unknown verdict, a hypothesis that covers the instance, or may if it has gaps."""
        is_unknown = self.verdict == "unknown"
        return witness(self._evidence, self._values, covers=True) if is_unknown else None

    @cached_property
    def excluding(self) -> Hypothesis | None:
        """For an unknown verdict, a hypothesis that does not cover the instance, or may not."""
        is_unknown = self.verdict == "unknown"
        return witness(self._evidence, self._values, covers=False) if is_unknown else None

    def __repr__(self) -> str:
        if self.votes_for is None:
            return f"<{self.verdict}: votes not counted>"
        return f"<{self.verdict}: {self.votes_for:,} for, {self.votes_against:,} against>"

    @cached_property
    def _votes(self) -> Sequence[int | None]:
        if self._row:
            table, row = self._row
            return table.votes_for[row], table.votes_against[row]
        code = np.array([VERDICTS.index(self.verdict)], np.uint8)
        return list(self._voters.votes(as_columns(self._evidence, self._values), code)[:, 0])


class Classifications(Sequence[Classification]):
    """A `Classification` for each row of a table, also as plain lists."""

    def __init__(self, voters: Voters, instances: Examples) -> None:
        self.instances = instances
        self._voters = voters
        self._codes = verdict_codes(voters.evidence, instances.columns)

    @cached_property
    def verdicts(self) -> list[Verdict]:
        verdicts: list[Verdict] = np.array(VERDICTS, object)[self._codes].tolist()
        return verdicts

    @property
    def labels(self) -> NDArray[np.object_]:
        return np.array([*map(_labels(self._voters.evidence).get, VERDICTS)], object)[self._codes]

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
        return Classification(self._voters, self.instances.row(place), (self, place))

    def __repr__(self) -> str:
        counts = np.bincount(self._codes, minlength=len(VERDICTS)).tolist()
        parts = (f"{count:,} {name}" for name, count in zip(VERDICTS, counts, strict=True))
        return f"<Classifications: {', '.join(parts)}>"

    @cached_property
    def _votes(self) -> NDArray[Any]:
        return self._voters.votes(self.instances.columns, self._codes)


def _labels(evidence: Evidence) -> dict[Verdict, str]:
    yes, no = evidence.logic.reader.labelling.spelled(np.zeros(0, np.bool_)).values
    return {"positive": str(yes), "negative": str(no)}
