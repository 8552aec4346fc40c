"""Telling which examples of a trace leave the members that it lists alone.

Most examples of a long table do, and S and G are then not listed again.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from versionspace.accelerators import pays, portion, thresholds
from versionspace.accelerators.certificate import Tester
from versionspace.bridge import holds
from versionspace.logic import Hypothesis
from versionspace.reading import Examples
from versionspace.space.answers.verdicts import NEGATIVE, verdict_codes
from versionspace.space.boundary import Listing
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Value


class QuietSteps:
    """`stays_infinite` says that a listed member of G has infinitely many hypotheses beside it."""

    def __init__(
        self, examples: Examples, evidence: Evidence, specific: Listing, general: Listing
    ) -> None:
        self._examples, self._tester = examples, Tester(evidence.logic)
        self._first_judged, self._is_excluded = 0, np.zeros(0, np.bool_)
        self.watch(evidence, specific, general)

    def watch(self, evidence: Evidence, specific: Listing, general: Listing) -> None:
        """From now on, these are the members that the trace lists."""
        logic, self._is_cut = evidence.logic, general.further is not None
        # Each member of S lies below one of G, and the floors tell of a positive that S misses.
        # Sets of rules have no floors, so there all of S must be at hand.
        has_floors = logic.language.most_rules == 1
        listings = [general] if has_floors and not self._is_cut else [general, specific]
        members = [h for each in listings for h in (*each.members, each.further) if h is not None]
        # An unlisted member that leaves a new value out of a set may cover any negative.
        if general.obstacle or (general.is_endless and logic.having("counts_values")):
            members = [Hypothesis.anything(logic.language)]
        self._evidence, self._certificate = evidence, None
        if pays() and (has_floors or specific.complete):
            self._certificate = evidence.certificate(members, self._tester)
        conditions = {c for member in general.members for c in member.conditions or ()}
        self.stays_infinite = self._is_cut and holds(
            "space/changes", "has_dense", logic.handle, list(conditions)
        )

    def effect(
        self, row: int, values: Sequence[Value], positive: bool
    ) -> Literal["none", "unlisted", "any"]:
        """Which hypotheses the example may remove."""
        if not self._certificate or not self._certificate.holds(values, positive):
            return "any"
        return "none" if positive or not self._is_cut or self._is_negative(row) else "unlisted"

    def _is_negative(self, row: int) -> bool:
        """Whether all hypotheses exclude the row. That stays true, so many are judged at once."""
        if row >= self._first_judged + len(self._is_excluded):
            end = min(row + min(row, portion(thresholds.TRACED_AT_ONCE)), len(self._examples))
            columns = self._examples.take(np.arange(row, end)).columns
            self._first_judged = row
            self._is_excluded = verdict_codes(self._evidence, columns) == NEGATIVE
        return bool(self._is_excluded[row - self._first_judged])
