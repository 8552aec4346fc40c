"""A dialogue in which the space asks and a teacher answers."""

from typing import Any, Literal

import numpy as np

from versionspace.reading.reader import Instance
from versionspace.space.space import VersionSpace
from versionspace.space.teaching.asking import Question, question_from, question_of


class Lesson:
    """Asks about the rows of `pool`, each at most once, or else about any instance."""

    def __init__(
        self, space: VersionSpace, pool: object = None, budget: float | None = None
    ) -> None:
        self.space = space
        self._budget = budget
        self._pool = None if pool is None else space.evidence.logic.instances(pool)
        self._turns: list[tuple[Literal["answered", "skipped"], Any, int | None]] = []

    @property
    def turns(self) -> int:
        return len(self._turns)

    @property
    def skipped(self) -> list[Any]:
        return [instance for what, instance, _ in self._turns if what == "skipped"]

    def question(self) -> Question | None:
        if self.space.status != "open":
            return None
        if self._pool is None:
            return question_of(self.space, self._budget, self.skipped)
        voters = self.space.voters(self._budget)
        is_left = np.ones(len(self._pool), np.bool_)
        is_left[[row - 1 for _, _, row in self._turns if row is not None]] = False
        skipped = self.skipped
        while question := question_from(voters, self._pool, np.flatnonzero(is_left)):
            if question.instance not in skipped:
                break
            assert question.row is not None
            is_left[question.row - 1] = False
        return question

    def answer(self, question: Question, positive: bool) -> None:
        self.space.add(question.instance, positive)
        self._turns.append(("answered", question.instance, question.row))

    def show(self, instance: Instance) -> None:
        """Take a positive example of the teacher's own."""
        self.space.add(instance, True)
        self._turns.append(("answered", instance, None))

    def skip(self, question: Question) -> None:
        self._turns.append(("skipped", question.instance, question.row))

    def undo(self) -> bool:
        """Take back the last answer or skip of this lesson, if there is one."""
        if not self._turns:
            return False
        if self._turns[-1][0] == "answered":
            self.space.retract(self.space.examples.whole.total)
        self._turns.pop()
        return True
