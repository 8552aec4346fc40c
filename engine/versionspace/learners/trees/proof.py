"""Branch and bound over sets of rows, each a bit mask, for the fewest errors and then tests."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeAlias

from versionspace.learners.meter import Meter
from versionspace.learners.trees.pairs import Pairs
from versionspace.tables.columns import Flags, Rows

_BITS_PER_STEP = 4096


class Split(NamedTuple):
    """A test, and the parts into which it divides all the rows."""

    attribute: int
    choice: int
    parts: tuple[int, ...]


class Task(NamedTuple):
    """Some rows, the depth left for them, and the attributes above them if that matters."""

    rows: int
    depth: int | None
    used: frozenset[int] = frozenset()


class Solution(NamedTuple):
    """A tree and its cost. It has a child for each part of its split that holds rows."""

    cost: int
    split: Split | None = None
    children: tuple["Solution", ...] = ()


_Search: TypeAlias = Generator["_Search", None, None]


class Prover:
    """A tree costs `scale` for each error and 1 for each test.

    `doomed` has, of each group of rows that no test tells apart, those outside its majority.
    `admitted` says which attributes may follow some others, if the language limits that.
    `word_classes` has the class of each word of a mask.
    """

    def __init__(
        self,
        splits: list[Split],
        classes: list[int],
        doomed: int,
        word_classes: Rows,
        admitted: Callable[[frozenset[int]], Flags] | None,
    ) -> None:
        self._splits, self._classes, self._doomed = splits, classes, doomed
        self._word_classes, self._admitted = word_classes, admitted
        self._paired: tuple[list[Split], Pairs | None] = [], None
        self.scale = sum(classes).bit_count() + 1
        self._weight = 1 + self.scale // _BITS_PER_STEP
        self.found: dict[Task, Solution] = {}
        """The best tree so far, for each task that has one better than a leaf."""
        self._lower: dict[Task, int] = {}

    def best(self, task: Task) -> Solution:
        return self.found.get(task) or Solution(self._leaf_cost(task.rows))

    def lower(self, task: Task) -> int:
        """No tree for the task costs less."""
        if (bound := self._lower.get(task)) is None:
            bound = self._leaf_cost(task.rows)
            if bound and task.depth != 0:
                bound = self._lower[task] = min(bound, self._floor(task.rows) + 1)
        return bound

    def subtasks(self, task: Task, split: Split) -> list[Task]:
        depth = None if task.depth is None else task.depth - 1
        used = task.used | {split.attribute} if self._admitted else task.used
        return [Task(rows, depth, used) for part in split.parts if (rows := part & task.rows)]

    def offer(self, task: Task, split: Split) -> None:
        """Try the split above the best trees known for its parts."""
        children = tuple(map(self.best, self.subtasks(task, split)))
        cost = 1 + sum(child.cost for child in children)
        if cost < self.best(task).cost:
            self.found[task] = Solution(cost, split, children)

    def prove(self, task: Task, meter: Meter) -> None:
        """Find the best tree. Where only tests can be saved, try for the fewest first."""
        while (lower := self.lower(task)) < (cost := self.best(task).cost):
            bound = lower + 1 if cost < self._floor(task.rows) + self.scale else cost
            # A stack of generators stands in for recursion, since trees may be very deep.
            stack = [self._search(task, bound, self._splits, meter)]
            while stack:
                inner = next(stack[-1], None)
                stack.pop() if inner is None else stack.append(inner)

    def _search(self, task: Task, bound: int, splits: list[Split], meter: Meter) -> _Search:
        """Find the best tree if it costs less than `bound`, and else raise the lower bound."""
        bound = min(bound, self.best(task).cost)
        if self.lower(task) >= bound:
            return
        if task.depth == 2 and (pairs := self._pairs(splits)):
            meter.spend(pairs.steps)
            self._by_pairs(pairs, splits, task)
            return
        options = self._options(task, splits, meter)
        alive = [split for split, _ in options]
        recent: list[Task] = []
        for split, parts in options:
            if self._admitted and not self._admitted(task.used)[split.attribute]:
                continue
            slack = bound - 1 - sum(map(self.lower, parts))
            for part in parts:
                if slack <= 0:
                    break
                before = self.lower(part)
                slack -= self._inherit(part, recent) - before
                before = self.lower(part)
                if slack > 0 and part.depth != 0 and before < self.best(part).cost:
                    yield self._search(part, before + slack, alive, meter)
                    slack -= self.lower(part) - before
            recent = parts
            if slack > 0:
                self.offer(task, split)
                if (bound := self.best(task).cost) <= self.lower(task):
                    break
        self._conclude(task, bound)

    def _options(
        self, task: Task, splits: list[Split], meter: Meter
    ) -> list[tuple[Split, list[Task]]]:
        """The splits that divide the rows, without those that repeat an earlier one."""
        options: dict[object, tuple[Split, list[Task]]] = {}
        meter.spend(self._weight * sum(len(split.parts) for split in splits))
        for split in splits:
            if len(parts := self.subtasks(task, split)) > 1:
                options.setdefault(frozenset(parts), (split, parts))
        return list(options.values())

    def _pairs(self, splits: list[Split]) -> Pairs | None:
        """The tasks below one node come in a run, with the same list of splits."""
        if self._paired[0] is not splits:
            parts = [split.parts for split in splits]
            is_usable = parts and not self._admitted and Pairs.fits(parts)
            self._paired = splits, Pairs(parts, self._word_classes) if is_usable else None
        return self._paired[1]

    def _by_pairs(self, pairs: Pairs, splits: list[Split], task: Task) -> None:
        cost, root, below = pairs.best(task.rows, self.scale)
        if cost < self.best(task).cost:
            split = splits[root]
            children = tuple(
                Solution(own, None if second < 0 else splits[second])
                for part, (own, second) in zip(split.parts, below, strict=True)
                if part & task.rows
            )
            self.found[task] = Solution(cost, split, children)
        self._conclude(task, self.best(task).cost)

    def _conclude(self, task: Task, bound: int) -> None:
        self._lower[task] = max(bound, self.lower(task))

    def _inherit(self, task: Task, others: list[Task]) -> int:
        """The lower bound, given that taking a row from a like task saves at most one error."""
        for other in others if task.depth != 0 else ():
            if other.used == task.used:
                taken = (other.rows & ~task.rows).bit_count()
                self._conclude(task, self.lower(other) - self.scale * taken)
        return self.lower(task)

    def _floor(self, rows: int) -> int:
        return self.scale * (rows & self._doomed).bit_count()

    def _leaf_cost(self, rows: int) -> int:
        counts = [(rows & members).bit_count() for members in self._classes]
        return self.scale * (sum(counts) - max(counts))
