"""The tree with the fewest tests among those with the fewest errors."""

from contextlib import suppress

import numpy as np

from versionspace.learners.noise.meter import BudgetSpent, Meter, Progress
from versionspace.learners.trees.growth import LEAF, Grower, Level, Plan, plain_gain
from versionspace.learners.trees.pairs import Pairs, flags_of
from versionspace.learners.trees.proof import Prover, Solution, Split, Task
from versionspace.limits import SEARCH_BITS
from versionspace.tables.columns import Flags, Rows

_FIRST_TRY = 4
"""The whole tree gets one part in so many of the budget before its subtrees get any."""


def smallest(
    grower: Grower, max_depth: int | None, budget: int, progress: Progress | None
) -> tuple[list[Level], bool]:
    """The best tree found within the budget, and whether it is proved to be the best.

    ID3's tree is the first to beat. If the proof is out of reach, its subtrees are made smallest
    from the least upwards, so the budget is never wasted.
    """
    masks = _Masks(grower)
    splits, is_complete = masks.splits()
    prover = masks.prover(splits)
    root = Task((1 << len(grower.classes)) - 1, max_depth)
    greedy = _tasks(grower.grow(plain_gain, max_depth), root, masks, prover)
    for task, split in greedy:
        prover.offer(task, split)
    meter = Meter(budget // _FIRST_TRY, progress and (lambda done, _: progress(done, budget)))
    with suppress(BudgetSpent):
        prover.prove(root, meter)
    meter.budget = budget
    for task, split in greedy if prover.lower(root) < prover.best(root).cost else ():
        prover.offer(task, split)
        with suppress(BudgetSpent):
            prover.prove(task, meter)
    best = prover.best(root)
    is_proved = (is_complete and prover.lower(root) >= best.cost) or best.cost <= 1
    return grower.grow(plain_gain, max_depth, plan=_plan(best, root, masks, prover)), is_proved


class _Masks:
    """Sets of rows as whole numbers, with the rows in order of class."""

    def __init__(self, grower: Grower) -> None:
        self._grower, self.tests = grower, grower.tests
        self._order = np.argsort(grower.classes, kind="stable")
        self._node = np.zeros_like(self._order)

    def rows(self, mask: int) -> Rows:
        return self._order[flags_of(mask, len(self._order)).nonzero()[0]]

    def parts(self, attribute: int, choice: int) -> dict[int, int]:
        """The rows that take each slot of a test."""
        slots = self.tests.slots(self._order, self._node, np.array([attribute]), np.array([choice]))
        return {slot: _mask(slots == slot) for slot in np.bincount(slots).nonzero()[0].tolist()}

    def splits(self) -> tuple[list[Split], bool]:
        """Every test, or as many as fit in memory, spread evenly; and whether that is all."""
        offered, room = list(self.tests), SEARCH_BITS // len(self._order)
        stride = -(-2 * len(offered) // max(room, 1)) or 1
        splits: list[Split] = []
        for attribute, choice in offered[::stride]:
            parts = tuple(self.parts(attribute, choice).values())
            if (room := room - len(parts)) < 0:
                return splits, False
            if len(parts) > 1:
                splits.append(Split(attribute, choice, parts))
        return splits, stride == 1

    def prover(self, splits: list[Split]) -> Prover:
        candidates, count = self.tests.candidates, self._grower.count
        classes = self._grower.classes[self._order]
        parts = [split.parts for split in splits]
        is_simple = not candidates.is_biased and Pairs.fits(parts, len(classes))
        return Prover(
            splits,
            [_mask(classes == one) for one in range(count)],
            _mask(self._doomed()[self._order]),
            Pairs(parts, np.bincount(classes, minlength=count)) if is_simple else None,
            candidates.admitted_attributes if candidates.is_biased else None,
        )

    def _doomed(self) -> Flags:
        codes, classes = self.tests.candidates.codes, self._grower.classes
        _, group = np.unique(codes.view(f"V{codes[0].nbytes}").ravel(), return_inverse=True)
        counts = np.zeros((group.max() + 1, self._grower.count), np.int32)
        np.add.at(counts, (group, classes), 1)
        doomed: Flags = counts.argmax(axis=1)[group] != classes
        return doomed


def _mask(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _tasks(
    levels: list[Level], root: Task, masks: _Masks, prover: Prover
) -> list[tuple[Task, Split]]:
    """The inner nodes of a tree, those with the fewest rows first."""
    found, tasks = [], [root]
    for level in levels:
        inner = (level.attribute != LEAF).nonzero()[0].tolist()
        for at in inner:
            test = int(level.attribute[at]), int(level.choice[at])
            found.append((tasks[at], Split(*test, tuple(masks.parts(*test).values()))))
        tasks = [
            part for item in found[len(found) - len(inner) :] for part in prover.subtasks(*item)
        ]
    return sorted(found, key=lambda item: item[0].rows.bit_count())


def _plan(best: Solution, root: Task, masks: _Masks, prover: Prover) -> Plan:
    plan, waiting = {}, [(best, root, 0)]
    while waiting:
        (_, split, children), task, depth = waiting.pop()
        if split is not None:
            rows = masks.rows(task.rows)
            choice = masks.tests.settled(split.attribute, split.choice, rows)
            plan[depth, int(rows.min())] = split.attribute, choice
            parts = prover.subtasks(task, split)
            waiting += [
                (child, part, depth + 1) for child, part in zip(children, parts, strict=False)
            ]
    return plan
