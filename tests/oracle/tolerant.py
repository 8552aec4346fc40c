"""Spaces with budgets for errors, and votes, by trying every hypothesis."""

from dataclasses import dataclass

from tests.oracle.space import Space


@dataclass(frozen=True)
class TolerantSpace(Space):
    tolerate: tuple[int, int] = (0, 0)

    def _members(self, instances):
        language, (spare, slack) = self.language, self.tolerate
        positives = [instance for instance, positive in self.examples if positive]
        negatives = [instance for instance, positive in self.examples if not positive]
        unseen = [name for name in language.kinds if positives and not self.valued(name)]
        return [
            hypothesis
            for hypothesis in [None, *language.hypotheses(instances, unseen, negatives)]
            if sum(not language.covers(hypothesis, x, missing=True) for x in positives) <= spare
            and sum(language.covers(hypothesis, x) for x in negatives) <= slack
        ]

    def valued(self, name):
        """How many positives have a value for an attribute."""
        return sum(positive and x[name] is not None for x, positive in self.examples)

    @property
    def collapsed_at(self):
        if self.members:
            return None
        count = len(self.examples)
        while not self.first(count - 1).members:
            count -= 1
        return count

    def first(self, count):
        return TolerantSpace(self.language, self.examples[:count], self.tolerate)

    def voters(self, instance):
        """An open domain gains the instance's value, unless it has a place for unseen ones."""
        kinds = self.language.kinds
        own = {name: instance[name] for name in kinds if kinds[name].declaration != "subset"}
        return self._members([own, *(known for known, _ in self.examples)])

    def votes(self, instance):
        covers, members = self.language.covers, self.voters(instance)
        return (
            sum(covers(member, instance) for member in members),
            sum(not covers(member, instance, missing=True) for member in members),
        )
