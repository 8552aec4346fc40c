"""What can be asked of a space as it stands."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from versionspace.errors import InputError
from versionspace.logic import Hypothesis
from versionspace.reading import Examples
from versionspace.reading.reader import Instance
from versionspace.space.answers import choosing
from versionspace.space.answers.classification import Classification, Classifications
from versionspace.space.answers.counts import Count, Size
from versionspace.space.answers.verdicts import Verdict
from versionspace.space.answers.votes import History, Voters
from versionspace.space.state.evidence import Evidence

if TYPE_CHECKING:
    from versionspace.space.teaching.asking import Question

_MEMBERS_SEARCHED = 1_000


class Questions(ABC):
    """The part of `VersionSpace` that changes nothing.

    A `budget` is a number of steps, None for the default, or `math.inf`.
    """

    _count: Count | None = None

    @property
    @abstractmethod
    def evidence(self) -> Evidence: ...

    @property
    @abstractmethod
    def examples(self) -> Examples: ...

    @abstractmethod
    def _standing(self) -> Evidence: ...

    @abstractmethod
    def _history(self) -> History: ...

    def count(self, budget: float | None = None) -> Count:
        """The `size` and `G_size`, and an `estimate` of a size that the budget cannot count."""
        known, count = self._count, Count(self.evidence, budget)
        if known is None or (known.evidence, known.budget) != (count.evidence, count.budget):
            known = self._count = count
        return known

    @property
    def size(self) -> Size:
        """How many hypotheses there are: an integer, `math.inf`, or None past the budget."""
        return self.count().size

    @property
    def G_size(self) -> Size:
        """How many members G has, or None past the budget."""
        return self.count().G_size

    def classify(self, instance: Instance, budget: float | None = None) -> Classification:
        """`positive` or `negative` where all hypotheses agree, and otherwise `unknown`."""
        voters = self.voters(budget)
        return Classification(voters, voters.evidence.logic.reader.row(instance))

    def classify_all(self, table: object, budget: float | None = None) -> Classifications:
        """Classify each row of a table. The rows share the budget for their votes."""
        voters = self.voters(budget)
        return Classifications(voters, voters.evidence.logic.instances(table))

    def verdicts(self, table: object) -> list[Verdict]:
        """The verdict for each row of a table."""
        return self.classify_all(table).verdicts

    def predict(self, table: object) -> NDArray[np.object_]:
        """The label of each row of a table, or None where the verdict is `unknown`."""
        return self.classify_all(table).labels

    def ask(self, pool: object = None, budget: float | None = None) -> "Question | None":
        """The instance that splits the space most evenly, or None if no instance splits it.

        It is a row of the table `pool`, or else any instance of the language. `Undecided` is
        raised where neither a question nor a proof that none is left was found.
        """
        from versionspace.space.teaching.asking import question_from, question_of

        if pool is None:
            return question_of(self, budget)
        voters = self.voters(budget)
        instances = voters.evidence.logic.instances(pool)
        return question_from(voters, instances, np.arange(len(instances)))

    def __iter__(self) -> Iterator[Hypothesis]:
        """Every hypothesis, produced as it is read. An infinite space is refused."""
        return choosing.members(self.evidence)

    def __contains__(self, hypothesis: object) -> bool:
        return choosing.is_member(self.evidence, hypothesis)

    def hypothesis(self, constraints: Mapping[str, Any] | str | None) -> Hypothesis:
        """A hypothesis of this language, as it prints or as its JSON, in the space or not."""
        evidence = self.evidence
        try:
            return evidence.read(constraints)
        except InputError:
            # A user's `printed_as` has no reverse, so its text is looked for in S and G.
            sides = (evidence.S, evidence.G) if evidence.logic.having("fallible") else ()
            for member in (h for side in sides for h in side.first(_MEMBERS_SEARCHED).members):
                if str(member) == constraints:
                    return member
            raise

    def sample(
        self, count: int, seed: int | None = None, budget: float | None = None
    ) -> list[Hypothesis]:
        """Hypotheses drawn independently and with equal chances, so some may repeat."""
        return choosing.sample(self._standing(), count, seed, budget)

    def simplest(self, budget: float | None = None) -> Hypothesis:
        """A hypothesis with the fewest conditions."""
        return choosing.simplest(self._standing(), budget)

    def voters(self, budget: float | None = None) -> Voters:
        """Counts votes on the space as it stands, for those who bring their own columns."""
        return Voters(self._standing(), self._history(), budget)
