"""Version spaces by trying every hypothesis, straight from the definitions.

A hypothesis is a tuple with a `Choice`, or None for `?`, for each attribute; ∅ is None. An
example is a dict and a sign, with None for a missing value.
"""

import json
import math
from dataclasses import dataclass
from functools import cached_property
from itertools import product

from tests.oracle.kinds import KNOWN, Kind
from tests.oracle.richer import EVERY_KIND


@dataclass(frozen=True)
class Language:
    kinds: dict[str, Kind]
    at_most: int | None = None
    either: tuple[tuple[str, ...], ...] = ()

    @property
    def text(self):
        kinds = self.kinds.items()
        preamble = {line.replace("@", n): None for n, kind in kinds for line in kind.preamble}
        lines = {n: f"attribute {n}: {kind.declaration.replace('@', n)}" for n, kind in kinds}
        if self.either:
            blocks = ["{\n" + "\n".join(map(lines.pop, names)) + "\n}" for names in self.either]
            lines["either"] = "either " + " or ".join(blocks)
        if self.at_most is not None:
            lines["limit"] = f"limit constraints {self.at_most}"
        return "\n".join([*preamble, *lines.values(), "label class: yes", ""])

    def instance(self, values):
        """A value for each attribute, with the columns from which groups and formulas read it."""
        return values | {
            column.replace("@", name): cell
            for name, kind in self.kinds.items()
            for column, cell in kind.cells(values[name]).items()
        }

    def allows(self, hypothesis):
        used = {name for name, choice in zip(self.kinds, hypothesis, strict=True) if choice}
        fits_cap = self.at_most is None or len(used) <= self.at_most
        return fits_cap and sum(bool(used & set(names)) for names in self.either) <= 1

    def hypotheses(self, instances, unconstrained=(), negatives=()):
        """All but ∅, over the values of these instances where a domain is open."""
        menus = [
            [None]
            if name in unconstrained
            else [None, *kind.choices(_seen(instances, name))]
            + [KNOWN] * (kind.endless and any(each[name] is None for each in negatives))
            for name, kind in self.kinds.items()
        ]
        return [hypothesis for hypothesis in product(*menus) if self.allows(hypothesis)]

    def covers(self, hypothesis, instance, missing=False):
        """`missing` says whether a missing value meets a constraint."""
        return hypothesis is not None and all(
            choice is None
            or (missing if instance[name] is None else instance[name] in choice.points)
            for name, choice in zip(self.kinds, hypothesis, strict=True)
        )

    def to_json(self, hypothesis):
        if hypothesis is None:
            return None
        return {n: c.json for n, c in zip(self.kinds, hypothesis, strict=True) if c is not None}


@dataclass(frozen=True)
class Space:
    language: Language
    examples: list

    @cached_property
    def members(self):
        return self._members([instance for instance, _ in self.examples])

    def _members(self, instances):
        language = self.language
        positives = [instance for instance, positive in self.examples if positive]
        negatives = [instance for instance, positive in self.examples if not positive]
        unseen = [name for name in language.kinds if positives and not _seen(positives, name)]
        return [
            hypothesis
            for hypothesis in [None, *language.hypotheses(instances, unseen, negatives)]
            if all(language.covers(hypothesis, instance, missing=True) for instance in positives)
            and not any(language.covers(hypothesis, instance) for instance in negatives)
        ]

    @cached_property
    def S(self):
        return _extremes(self.members, lambda a, b: above(b, a), _breadth)

    @cached_property
    def G(self):
        return _extremes(self.members, above, lambda h: -_breadth(h))

    @property
    def size(self):
        choices = (choice for member in self.members for choice in member or () if choice)
        return math.inf if any(choice.endless for choice in choices) else len(self.members)

    @property
    def status(self):
        kinds = self.language.kinds.values()
        for member in self.members:
            pairs = zip(kinds, member or (), strict=False)
            if any(choice and kind.declaration == "subset" for kind, choice in pairs):
                return "open"
        return {0: "collapsed", 1: "converged"}.get(self.size, "open")

    @property
    def collapsed_at(self):
        if self.members:
            return None
        count = len(self.examples)
        while not Space(self.language, self.examples[: count - 1]).members:
            count -= 1
        return count

    def verdict(self, instance):
        known = [instance, *(known for known, _ in self.examples)]
        if None in self.members:
            # Any value in the instance's gaps may be that of the first positive.
            known += [{n: p} for n, kind in self.language.kinds.items() for p in kind.probes[:1]]
        members = self._members(known)
        if all(self.language.covers(member, instance) for member in members):
            return "positive"
        if any(self.language.covers(member, instance, missing=True) for member in members):
            return "unknown"
        return "negative"

    def json_set(self, hypotheses):
        return as_set(map(self.language.to_json, hypotheses))


def above(general, specific):
    if general is None or specific is None:
        return specific is None
    return all(
        high is None or (low is not None and high.points >= low.points)
        for high, low in zip(general, specific, strict=True)
    )


def as_set(hypotheses):
    """Hypotheses in JSON, in a form that compares whatever their order, repeats included."""
    return sorted(json.dumps(hypothesis, sort_keys=True) for hypothesis in hypotheses)


def random_language(rng, makers=EVERY_KIND, most=3000, biased=False):
    """Two to five attributes, with at most about `most` hypotheses."""
    kinds, count = {}, 1
    for name in ["p", "q", "r", "s", "t"][: rng.randint(2, 5)]:
        kind = rng.choice(makers)(rng)
        count *= 1 + len(kind.choices(set(kind.values)))
        if count > most and len(kinds) >= 2:
            break
        kinds[name] = kind
    if not biased:
        return Language(kinds)
    names = list(kinds)
    cut = rng.randint(1, len(names) - 1)
    either = (tuple(names[max(0, cut - 2) : cut]), tuple(names[cut:]))
    return Language(kinds, *rng.choice([(1, ()), (2, ()), (None, either), (2, either)]))


def random_instance(rng, language, missing=0.0, probes=False):
    values = {
        name: None if rng.random() < missing else rng.choice([*kind.values, *kind.probes * probes])
        for name, kind in language.kinds.items()
    }
    return language.instance(values)


def random_examples(rng, language, count, missing=0.0, noise=0.0):
    """Examples of a random hypothesis that covers some, with a share of the signs flipped."""
    instances = [random_instance(rng, language) for _ in range(count)]
    concepts = [h for h in language.hypotheses(instances) if language.covers(h, instances[0])]
    concept = rng.choice(concepts)
    rng.shuffle(instances)
    return [
        (
            language.instance(
                {n: None if rng.random() < missing else instance[n] for n in language.kinds}
            ),
            language.covers(concept, instance) != (rng.random() < noise),
        )
        for instance in instances
    ]


def as_table(examples):
    return [{**instance, "class": "yes" if positive else "no"} for instance, positive in examples]


def _seen(instances, name):
    return {instance.get(name) for instance in instances} - {None}


def _breadth(hypothesis):
    return -1 if hypothesis is None else sum(len(c.points) if c else 1000 for c in hypothesis)


def _extremes(members, beats, rank):
    found = []
    for member in sorted(members, key=rank):
        if not any(beats(other, member) for other in found):
            found.append(member)
    return found
