"""One place in a rule list, where rules can be tried while the others stay as they are."""

from collections.abc import Iterator, Sequence

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import Reals
from versionspace.learners.rules.rule_lists import RuleList, TrainingSet
from versionspace.learners.search import Body, Cuts
from versionspace.learners.search.bodies import Made
from versionspace.row_sets import mask_of, rows_of, rows_of_each


class Place:
    """Starts at the end of a list, and `walk` moves it to the front, rule by rule.

    The place itself is empty: the rows that reach it all go to the `later` rules.
    """

    def __init__(self, training: TrainingSet, rules: RuleList) -> None:
        self._training, self._bodies = training, training.bodies
        self._labelled, self._rules = training.bodies.labelled, rules
        *self._taken, self._reaching = training.taken(rules)
        self.later: RuleList = ()
        self._rule_of_row = np.zeros(training.bodies.count, np.intp)
        """The first of the later rules that covers each row, numbered from the default, 0, up."""
        self._counts = training.counts([self._reaching])
        """By class and later rule, the rows that reach the place."""

    def walk(self) -> Iterator[Body]:
        """Take out each rule in turn, the last first. The caller may `put` one in its place."""
        for body, taken in zip(self._rules[::-1], self._taken[::-1], strict=True):
            self._counts += self._by_rule(rows_of(taken))
            self._reaching |= taken
            yield body

    def put(self, body: Body) -> None:
        """Make a rule the first of the later ones."""
        self._counts, self.later = self._counts_with(body), (body, *self.later)
        self._rule_of_row[rows_of(self._bodies.covered(body))] = len(self.later)

    def savings(self, bodies: Sequence[Body]) -> list[float]:
        """The bits by which each body, in this place, would shorten the list's description."""
        which, rows = self._rows_of_each(bodies)
        later = self._rule_of_row.take(rows)
        is_touched = np.bincount(later, minlength=self._counts.shape[1]) > 0
        before = self._counts[:, None, is_touched]
        width = before.shape[2] + 1
        groups = which * width + is_touched.cumsum().take(later)
        # Column 0 is for the rule itself, the others for what it leaves to later ones, and the
        # last line for the empty place.
        after = self._labelled.counts(rows, groups, (len(bodies) + 1) * width)
        after = after.reshape(len(after), -1, width)
        after[:, :, 0] = after.sum(axis=2)
        np.subtract(before, after[:, :, 1:], out=after[:, :, 1:])
        *lengths, empty = self._training.label_length(after).sum(axis=1).tolist()
        pairs = zip(bodies, lengths, strict=True)
        return [empty - length - self._training.rule_length(body) for body, length in pairs]

    def best_step(self, stem: Body) -> list[Body]:
        """The stem with the listed candidate that saves most, if any may join it."""
        length, rows = self._training.label_length, self._rows(stem)
        later, rank = np.unique(self._rule_of_row.take(rows), return_inverse=True)
        before = self._counts[:, later, None]
        groups = self._labelled.classes.take(rows) * len(later) + rank
        taken = self._bodies.listed.sums(rows, self._labelled.weights_of(rows), groups, before.size)
        taken = taken.reshape(*before.shape[:2], taken.shape[1])
        return self._joined(stem, -length(before - taken).sum(axis=0) - length(taken.sum(axis=1)))

    def likely_steps(self, body: Body, stems: Sequence[Body]) -> list[Body]:
        """A quick guess at the `best_step` of each stem, for stems that are much like `body`."""
        which, rows = self._rows_of_each(stems)
        gains = self._bodies.listed.sums(rows, self._gains(body, rows), which, len(stems))
        return [step for pair in zip(stems, gains, strict=True) for step in self._joined(*pair)]

    def _joined(self, stem: Body, gains: Reals) -> list[Body]:
        """The stem with the listed candidate that gains most for its bits, if any may join it."""
        bodies, most = self._bodies, self._training.limits.conditions
        gains = gains - bodies.listed_bits / 2
        if bodies.candidates.is_biased or most < np.inf:
            gains[~bodies.admitted(stem, most)[bodies.listed.attribute]] = -np.inf
        if not len(gains) or gains[best := int(gains.argmax())] == -np.inf:
            return []
        return [body] if (body := bodies.joined(stem, best)) else []

    def with_best_threshold(self, body: Body, candidate: int) -> Body:
        """The body with one candidate moved, if that is a threshold, to where it saves most bits.

        Any gap between the numbers of the rule's rows will do. Of equal gaps, the nearest is taken.
        """
        bodies = self._bodies
        cuts, own = (None, 0) if candidate in bodies.made else bodies.listed.locate(candidate)
        if not isinstance(cuts, Cuts):
            return body
        rest, is_upper = tuple(other for other in body if other != candidate), own < cuts.count
        gains, numbers = self._gains(body, rows := self._rows(rest)), cuts.column.numbers.take(rows)
        matters = (gains != 0) & ~np.isnan(numbers)
        numbers, rank = np.unique(numbers[matters], return_inverse=True)
        # The gain of the rows that are covered, with the cut before each number or after the last.
        below = np.append(0, np.bincount(rank, gains[matters]).cumsum())
        covered = below[-1] - below if is_upper else below
        now = numbers.searchsorted(cuts.gap(own)[0], "right")
        if len(numbers) < 2 or (most := covered[1:-1].max()) < covered[now]:
            return body
        best = np.flatnonzero(covered[1:-1] == most)
        gap = best[np.abs(best + 1 - now).argmin()]
        threshold = cuts.threshold(*numbers[gap : gap + 2].tolist())
        flags = (np.greater if is_upper else np.less_equal)(cuts.column.numbers, threshold)
        made = Made(cuts.side(threshold, is_upper=is_upper), rows=mask_of(flags))
        attribute, axis = bodies.attribute[candidate], bodies.axis[candidate]
        moved = bodies.priced(attribute, made, bodies.candidate_bits[candidate], axis)
        return tuple(sorted((*rest, moved)))

    def _gains(self, body: Body, rows: Rows) -> Reals:
        """For some rows, about the bits that each saves under this rule and not a later one.

        It takes the shares of all the rules as fixed, so that the gains of rows can be added up.
        """
        bits, labelled = self._training.row_length(self._counts_with(body)), self._labelled
        # Rounding makes the sums exact, so that the order of the rows decides no tie.
        saved = np.rint((bits - bits[:, -1:]) * 1024) / 1024
        gains: Reals = saved[labelled.classes.take(rows), self._rule_of_row.take(rows)]
        return gains if labelled.weights is None else gains * labelled.weights.take(rows)

    def _counts_with(self, body: Body) -> Reals:
        taken = self._by_rule(self._rows(body))
        return np.concatenate([self._counts - taken, taken.sum(axis=1, keepdims=True)], axis=1)

    def _by_rule(self, rows: Rows) -> Reals:
        return self._labelled.counts(rows, self._rule_of_row.take(rows), self._counts.shape[1])

    def _rows(self, body: Body) -> Rows:
        return rows_of(self._bodies.covered(body) & self._reaching)

    def _rows_of_each(self, bodies: Sequence[Body]) -> tuple[Rows, Rows]:
        return rows_of_each([self._bodies.covered(body) & self._reaching for body in bodies])
