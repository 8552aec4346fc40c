"""One place in a rule list, where rules can be tried while the others stay as they are."""

from collections.abc import Iterator, Sequence

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import Reals
from versionspace.learners.rules.rule_lists import Entry, RuleList, TrainingSet
from versionspace.learners.rules.selectors import Body
from versionspace.row_sets import Bits, rows_of, rows_of_each


class Place:
    """Starts at the end of a list, and `walk` moves it to the front, rule by rule.

    The place itself is empty: the rows that `reach` it all go to the rules after it. Those are
    numbered from the default, 0, towards the front.
    """

    def __init__(self, training: TrainingSet, rule_list: RuleList) -> None:
        self._training, self._rule_list = training, rule_list
        self._labelled, self._covered = training.selectors.labelled, training.selectors.covered
        self._reaches = training.uncovered(rule_list)
        self.reach: Bits = self._reaches[-1]
        self._later: list[Entry] = []
        self._rule_of_row = np.zeros(training.selectors.count, np.intp)
        """For every row, the first of the later rules that covers it."""
        self._counts = training.counts([self.reach])
        """By class and later rule, the rows that reach the place."""

    def walk(self) -> Iterator[Entry]:
        """Take out each rule in turn, the last first. The caller may `put` one in its place."""
        for entry, reach in zip(self._rule_list.entries[::-1], self._reaches[-2::-1], strict=True):
            self._counts += self._by_rule(rows_of(reach ^ self.reach))
            self.reach = reach
            yield entry

    def put(self, entry: Entry) -> None:
        """Make a rule the first of the later ones."""
        rows = self._covered(entry.body)
        taken = self._by_rule(rows_of(rows & self.reach))
        self._counts = np.column_stack([self._counts - taken, taken.sum(axis=1)])
        self._later.append(entry)
        self._rule_of_row[rows_of(rows)] = len(self._later)

    @property
    def result(self) -> RuleList:
        """The rules that have been put."""
        return RuleList(tuple(self._later[::-1]), self._rule_list.default)

    def savings(self, bodies: Sequence[Body]) -> list[float]:
        """The bits by which each body, in this place, would shorten the list's description."""
        training = self._training
        which, rows = rows_of_each([self._covered(body) & self.reach for body in bodies])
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
        *lengths, empty = training.label_length(after).sum(axis=1).tolist()
        return [
            empty - length - training.rule_length(body)
            for body, length in zip(bodies, lengths, strict=True)
        ]

    def best_step(self, stem: Body) -> Body | None:
        """The stem with the listed selector that saves most, if any may join it."""
        training, selectors = self._training, self._training.selectors
        task = training.task_of(0, 0)
        is_admitted = task.admitted(stem)
        if not is_admitted.any():
            return None
        rows = rows_of(self._covered(stem) & self.reach)
        later, rank = np.unique(self._rule_of_row.take(rows), return_inverse=True)
        before = self._counts[:, later, None]
        groups = self._labelled.classes.take(rows) * len(later) + rank
        taken = selectors.candidates.sums(rows, groups, before.size)
        taken = taken.reshape(*before.shape[:2], len(is_admitted))
        lengths = training.label_length(before - taken).sum(axis=0) + selectors.listed_costs / 2
        lengths += training.label_length(taken.sum(axis=1))
        body = selectors.joined(stem, int(np.where(is_admitted, lengths, np.inf).argmin()))
        return body if body and task.is_allowed(body) else None

    def gains(self, body: Body, rows: Rows) -> Reals:
        """For some rows, about the bits that each saves under this rule and not a later one.

        It takes the shares of all the rules as fixed, so that the gains of rows can be added up.
        """
        taken = self._by_rule(rows_of(self._covered(body) & self.reach))
        bits = self._training.row_length(np.column_stack([self._counts - taken, taken.sum(axis=1)]))
        # Rounding makes the sums exact, so that the order of the rows decides no tie.
        saved = np.rint((bits - bits[:, -1:]) * 1024) / 1024
        labelled = self._labelled
        gains: Reals = saved[labelled.classes.take(rows), self._rule_of_row.take(rows)]
        return gains if labelled.weights is None else gains * labelled.weights.take(rows)

    def _by_rule(self, rows: Rows) -> Reals:
        return self._labelled.counts(rows, self._rule_of_row.take(rows), self._counts.shape[1])
