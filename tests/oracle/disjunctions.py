"""Spaces of several rules, by trying every set of rules. A hypothesis is a frozenset of them."""

import json
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, compress

from tests.oracle.space import Language, above, random_instance


@dataclass(frozen=True)
class Space:
    """`language` is that of one rule, and a hypothesis has up to `most` rules.

    An open domain has the values of the examples and of the instances `unseen`.
    """

    language: Language
    most: int
    examples: list
    unseen: tuple = ()

    @property
    def text(self):
        return f"{self.language.text}limit rules {self.most}\n"

    def side(self, sign):
        return [instance for instance, positive in self.examples if positive == sign]

    @cached_property
    def rules(self):
        """Every rule of the language."""
        positives, names = self.side(True), self.language.kinds
        left_out = [bool(positives) and all(p[n] is None for p in positives) for n in names]
        every = self.language.hypotheses([*self.side(True), *self.side(False), *self.unseen])
        return [rule for rule in every if not any(compress(rule, left_out))]

    def sets_of(self, rules):
        return [
            frozenset(chosen)
            for count in range(self.most + 1)
            for chosen in combinations(rules, count)
            if not any(above(a, b) or above(b, a) for a, b in combinations(chosen, 2))
        ]

    def covers(self, hypothesis, instance, missing=False):
        return any(self.language.covers(rule, instance, missing) for rule in hypothesis)

    @cached_property
    def members(self):
        negatives, positives = self.side(False), self.side(True)
        clean = [r for r in self.rules if not any(self.covers([r], n) for n in negatives)]
        sets = self.sets_of(clean)
        return [h for h in sets if all(self.covers(h, p, missing=True) for p in positives)]

    @property
    def S(self):
        return least(self.members)

    @property
    def G(self):
        return greatest(self.members)

    @property
    def status(self):
        return {0: "collapsed", 1: "converged"}.get(len(self.members), "open")

    def votes(self, instance):
        covering = sum(self.covers(h, instance) for h in self.members)
        return covering, sum(not self.covers(h, instance, missing=True) for h in self.members)

    def verdict(self, instance):
        votes_for, against = self.votes(instance)
        total = len(self.members)
        return "positive" if votes_for == total else "negative" if against == total else "unknown"

    def to_json(self, hypothesis):
        return [self.language.to_json(rule) for rule in hypothesis] or None

    def json_set(self, hypotheses):
        return as_set(map(self.to_json, hypotheses))


def at_or_above(general, specific):
    return all(any(above(high, low) for high in general) for low in specific)


def least(sets):
    return _extremes(sets, lambda a, b: at_or_above(b, a))


def greatest(sets):
    return _extremes(sets, at_or_above)


def _extremes(sets, beats):
    found = []
    for each in sets:
        if not any(beats(other, each) for other in found):
            found = [*(other for other in found if not beats(each, other)), each]
    return found


def as_set(hypotheses):
    """Hypotheses in JSON, in a form that compares whatever the order of them and their rules."""
    return sorted(sorted(json.dumps(rule, sort_keys=True) for rule in h or ()) for h in hypotheses)


def random_examples(rng, language, rules, count, missing=0.0):
    """Examples of some random rules, each of which covers one of them."""
    instances = [random_instance(rng, language) for _ in range(count)]
    every = [rule for rule in language.hypotheses(instances) if any(rule)]
    concept = [
        rng.choice([rule for rule in every if language.covers(rule, seed)] or every)
        for seed in rng.sample(instances, min(rules, count))
    ]
    return [
        (
            language.instance(
                {n: None if rng.random() < missing else instance[n] for n in language.kinds}
            ),
            any(language.covers(rule, instance) for rule in concept),
        )
        for instance in instances
    ]
