"""Rule sets with as few errors as the language allows, then as few conditions as can be found."""

from collections.abc import Callable, Sequence

import numpy as np

from versionspace.learners.rules.cover import Coverer
from versionspace.learners.rules.covering import Offer, best_first
from versionspace.learners.rules.pieces import Bits, Body, Pieces
from versionspace.learners.rules.problem import Draft, Entry, Problem
from versionspace.learners.rules.revising import revised, settled
from versionspace.learners.rules.thresholds import sharpened
from versionspace.tables.columns import Coded, Rows, mask_of
from versionspace.tables.spelling import counted

_BUDGET = 600_000_000
"""The work of the careful search: a few seconds."""


class _Frugal(Problem):
    """An error outweighs any conditions, and a condition any pieces."""

    def _rule_length(self, body: Body) -> float:
        return self.pieces.size(body) * 2**14 + len(body) + 1

    def _error_length(self, errors: int) -> float:
        return errors * 2**32


def exact_draft(given: Problem, tolerant: Callable[[Problem], Draft]) -> tuple[Draft, list[str]]:
    """The list, and why it has errors if it has. `tolerant` learns where pure rules run out."""
    pieces, twins = given.pieces, _Twins(given)
    limits = None if given.max_rules == np.inf else int(given.max_rules), given.max_conditions
    whole = _Frugal(pieces, given.classes, *limits)
    clean = _Frugal(pieces, [members & ~twins.outvoted for members in given.classes], *limits)
    drafts = _pure_drafts(clean)
    if min(map(clean.errors, drafts)):
        drafts += [_continued(given, clean.shortest(drafts), tolerant), tolerant(given)]
        drafts = [revised(whole, draft) for draft in drafts]
    draft = settled(whole, sharpened(whole, whole.shortest(drafts)))
    return draft, _reasons(given, twins, clean.errors(draft))


def _pure_drafts(problem: Problem) -> list[Draft]:
    """A list for each choice of default while the budget lasts, and one that mixes the classes."""
    pieces, share, drafts = (
        problem.pieces,
        _BUDGET / (min(len(problem.by_size), 4) + 1),
        list[Draft](),
    )
    if pieces.candidates.examples.language.relational and len(problem.by_size) == 2:
        # Clauses for pos alone define the target, so others come in only to avoid errors.
        draft = _staged(problem, [1, 0], share)
        if not problem.errors(draft) and all(entry.label for entry in draft.entries):
            return [revised(problem, draft)]
    for default in reversed(problem.by_size):
        if len(drafts) < 2 or pieces.work < _BUDGET - share:
            order = [label for label in problem.by_size if label != default]
            drafts.append(revised(problem, _staged(problem, [*order, default], share)))
        if pieces.work > 10 * _BUDGET:
            return drafts
    return [*drafts, revised(problem, _mixed(problem, pieces.work + share))]


def _staged(problem: Problem, order: Sequence[int], budget: float) -> Draft:
    """Cover each class but the last, in turn.

    Rows that no pure rule can cover yet wait for another round, once others are out of their way.
    """
    left, entries, before = problem.rows, [], None
    while left != before:
        before = left
        for label in order:
            if len(problem.present(left)) > 1 and left & problem.classes[label]:
                allowance = problem.pieces.work + budget / (len(order) - 1)
                bodies = Coverer(problem.task(left, label), allowance).cover()
                for body in bodies:
                    entries.append(Entry(body, label))
                    left &= ~problem.pieces.covered(body)
        budget /= 4
    return Draft(tuple(entries), problem.commonest(left))


def _mixed(problem: Problem, budget: float) -> Draft:
    pieces = problem.pieces

    def find(left: Bits, label: int) -> Offer | None:
        task = problem.task(left, label)
        if (body := Coverer(task, budget).propose(task.keep)) is None:
            return None
        rows = pieces.covered(body) & left
        return Offer(body, rows, rows.bit_count() / pieces.size(body))

    return best_first(problem, find)


def _continued(problem: Problem, start: Draft, tolerant: Callable[[Problem], Draft]) -> Draft:
    """A list, followed by impure rules for the rows that it leaves."""
    left = problem.reaches(start)[-1]
    if not left:
        return start
    classes = [members & left for members in problem.classes]
    rest = tolerant(Problem(problem.pieces, classes, None, problem.max_conditions))
    return Draft(start.entries + rest.entries, rest.default)


class _Twins:
    """Of the rows that no constraint tells apart, only those of one class can be right."""

    def __init__(self, problem: Problem) -> None:
        self.group = _groups(problem.pieces)
        rank = np.empty(problem.pieces.count, np.intp)
        for place, label in enumerate(reversed(problem.by_size)):
            rank[problem.pieces.rows(problem.classes[label])] = place
        _, pair, votes = np.unique(
            self.group * len(problem.by_size) + rank, return_inverse=True, return_counts=True
        )
        order = np.lexsort((rank, -votes[pair], self.group))
        self.winner: Rows = order[np.diff(self.group[order], prepend=-1) > 0][self.group]
        """For each row, the first of its group that has the group's commonest class."""
        self.outvoted: Bits = mask_of(rank != rank[self.winner])


def _groups(pieces: Pieces) -> Rows:
    candidates = pieces.candidates
    columns = [candidates.examples.columns[index] for index in candidates.unlisted]
    codes = [column.codes for column in columns if isinstance(column, Coded)]
    table = np.column_stack([candidates.codes, *codes])
    return np.unique(table, axis=0, return_inverse=True)[1].ravel()


def _reasons(problem: Problem, twins: _Twins, other_errors: int) -> list[str]:
    examples, reasons = problem.pieces.candidates.examples, []
    if twins.outvoted:
        row = (twins.outvoted & -twins.outvoted).bit_length() - 1
        first, second = sorted((row, int(twins.winner[row])))
        count = twins.outvoted.bit_count()
        reasons.append(
            f"No rules of this language can make fewer than {counted(count, 'error')}: it "
            f"cannot tell apart some examples with different labels, such as {first + 1} "
            f"({examples.place(first)}) and {second + 1} ({examples.place(second)})."
        )
    if other_errors:
        is_limited = problem.max_conditions is not None or problem.max_rules != np.inf
        bounds = "within these limits" if is_limited else "in this language"
        reasons.append(
            f"The search found no rules {bounds} that get "
            f"{'all the other examples' if twins.outvoted else 'every example'} right."
        )
    return reasons
