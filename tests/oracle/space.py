"""Version spaces by trying every hypothesis, straight from the definitions.

A hypothesis is a tuple with a `Choice`, or None for `?`, for each attribute; ∅ is None. An
example is a dict and a sign, with None for a missing value.

The status and the verdicts go by all hypotheses, for which one value that is `never` shown stands
for the endless others of an open domain. S, G, sizes and votes go by the values seen.
"""

import json
import math
from dataclasses import dataclass, replace
from functools import cache, cached_property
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

    @cached_property
    def choices(self):
        """A function from an attribute's name and the values seen to its constraints."""
        return cache(lambda name, values: list(self.kinds[name].choices(set(values))))

    def allows(self, hypothesis):
        if self.at_most is None and not self.either:
            return True
        used = {name for name, choice in zip(self.kinds, hypothesis, strict=True) if choice}
        fits_cap = self.at_most is None or len(used) <= self.at_most
        return fits_cap and sum(bool(used & set(names)) for names in self.either) <= 1

    def hypotheses(self, instances):
        """All but ∅, over the values of these instances where a domain is open."""
        menus = [[None, *self.choices(n, frozenset(_seen(instances, n)))] for n in self.kinds]
        return [hypothesis for hypothesis in product(*menus) if self.allows(hypothesis)]

    def covers(self, hypothesis, instance, missing=False):
        """`missing` says whether a missing value meets a constraint."""
        pairs = zip(self.kinds, hypothesis or (), strict=False)
        return hypothesis is not None and all(_meets(c, instance[n], missing) for n, c in pairs)

    def to_json(self, hypothesis):
        if hypothesis is None:
            return None
        return {n: c.json for n, c in zip(self.kinds, hypothesis, strict=True) if c is not None}


@dataclass(frozen=True)
class Space:
    """The hypotheses that miss at most `tolerate[0]` positives and cover `tolerate[1]` negatives.

    For a step of a trace, the examples of the `whole` table decide what is left out and seen.
    """

    language: Language
    examples: list
    tolerate: tuple[int, int] = (0, 0)
    whole: list | None = None

    @cached_property
    def members(self):
        """The hypotheses over the values seen."""
        return self._members()

    @cached_property
    def all_members(self):
        return self._members(is_open=True)

    @property
    def status(self):
        count = self.size if self.counts_all else math.inf
        return {0: "collapsed", 1: "converged"}.get(count, "open")

    @property
    def size(self):
        return math.inf if _is_endless(self.members) else len(self.members)

    @property
    def counts_all(self):
        return self.size == math.inf or len(self.members) == len(self.all_members)

    @cached_property
    def S(self):
        """Where no positive fixes a range or a set, only those at the values seen are listed."""
        return _least(h for h in self.members if self._has_ends_seen(h))

    @property
    def S_complete(self):
        return set(self.json_set(_least(self.all_members))) <= set(self.json_set(self.S))

    @cached_property
    def G(self):
        seen = set(self.json_set(self.members))
        return [h for h in self._whole_G if self.json_set([h])[0] in seen]

    @property
    def G_complete(self):
        return len(self.G) == len(self._whole_G)

    @property
    def collapsed_at(self):
        if self.all_members:
            return None
        count = len(self.examples)
        while not self.first(count - 1).all_members:
            count -= 1
        return count

    def first(self, count):
        return replace(self, examples=self.examples[:count])

    def verdict(self, instance):
        members = self._members(instance, is_open=True)
        if all(self.language.covers(member, instance) for member in members):
            return "positive"
        if any(self.language.covers(member, instance, missing=True) for member in members):
            return "unknown"
        return "negative"

    def voters(self, instance):
        """An open domain gains the instance's value, unless it has a place for unseen ones.

        The ends of an unbounded range lie just past a value of the examples or the instance.
        """
        kinds = self.language.kinds
        own = {name: instance[name] for name in kinds if kinds[name].declaration != "subset"}
        rows = [instance, *self._instances]
        return [
            member
            for member in self._members(own)
            if all(
                _has_ends_past(choice, _seen(rows, name))
                for (name, kind), choice in zip(kinds.items(), member or (), strict=False)
                if choice and kind.endless
            )
        ]

    def votes(self, instance):
        members = self.voters(instance)
        return (
            sum(self.language.covers(member, instance) for member in members),
            sum(not self.language.covers(member, instance, missing=True) for member in members),
        )

    def json_set(self, hypotheses):
        return as_set(map(self.language.to_json, hypotheses))

    @cached_property
    def _whole_G(self):
        return _extremes(self.all_members, above, lambda h: -_breadth(h))

    @cached_property
    def _instances(self):
        return [instance for instance, _ in self.whole or self.examples]

    def _members(self, instance=None, is_open=False):
        may_miss, may_cover = self.tolerate
        positives = [x for x, positive in self.examples if positive]
        negatives = [x for x, positive in self.examples if not positive]
        # Each conjunction so far, with the positives that it misses and the negatives it covers.
        found = [((), set(), set(range(len(negatives))))]
        for name in self.language.kinds:
            menu = [
                (
                    choice,
                    {n for n, x in enumerate(positives) if not _meets(choice, x[name], True)},
                    {n for n, x in enumerate(negatives) if _meets(choice, x[name], False)},
                )
                for choice in self._choices(name, instance or {}, is_open)
            ]
            found = [
                ((*chosen, choice), missed | misses, covered & covers)
                for chosen, missed, covered in found
                for choice, misses, covers in menu
                if len(missed | misses) <= may_miss
            ]
        fitting = [chosen for chosen, _, covered in found if len(covered) <= may_cover]
        return [None] * (len(positives) <= may_miss) + list(filter(self.language.allows, fitting))

    def _choices(self, name, instance, is_open):
        kind, table = self.language.kinds[name], self.whole or self.examples
        positives = [x for x, positive in table if positive]
        if positives and not _seen(positives, name):
            return [None]
        values = _seen([instance, *self._instances], name) | set(kind.never * is_open)
        choices = self.language.choices(name, frozenset(values))
        if kind.partial:
            return [None, *(c for c in choices if not _asks_left_out(c, name, positives))]
        is_lacked = any(x[name] is None for x, positive in table if not positive)
        return [None, *choices, *[KNOWN] * (kind.endless and is_lacked)]

    def _has_ends_seen(self, hypothesis):
        for (name, kind), choice in zip(
            self.language.kinds.items(), hypothesis or (), strict=False
        ):
            if choice and kind.declaration == "subset" and "not" in choice.json:
                return False
            if choice and kind.endless:
                columns = [name, *(column.replace("@", name) for column in kind.cells(None))]
                seen = {str(v) for column in columns for v in _seen(self._instances, column)}
                for ends in _ranges(choice):
                    if set(ends) != {"ge", "le"} or not set(map(str, ends.values())) <= seen:
                        return False
        return True


def as_set(hypotheses):
    """Hypotheses in JSON, in a form that compares whatever their order, repeats included."""
    return sorted(json.dumps(hypothesis, sort_keys=True) for hypothesis in hypotheses)


def above(general, specific):
    if general is None or specific is None:
        return specific is None
    return all(
        high is None or (low is not None and high.points >= low.points)
        for high, low in zip(general, specific, strict=True)
    )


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


def _meets(choice, value, missing):
    if choice is None or value is None:
        return choice is None or missing
    return value in choice.points or (missing and value in choice.may_cover)


def _is_endless(members):
    return any(choice and choice.endless for member in members for choice in member or ())


def _least(members):
    return _extremes(members, lambda a, b: above(b, a), _breadth)


def _ranges(choice):
    parts = choice.json if isinstance(choice.json, list) else [choice.json]
    return [part for part in parts if part != "?"]


def _has_ends_past(choice, values):
    past = {"gt": 0, "lt": 0, "ge": -1, "le": 1}
    is_whole = all(isinstance(value, int) for value in values)
    return choice is KNOWN or (
        not choice.points.isdisjoint(values)
        and all(
            (is_whole or not past[end]) and bound + past[end] in values
            for end, bound in choice.json.items()
        )
    )


def _asks_left_out(choice, name, positives):
    """Whether a pair of records constrains a field for which no positive has a value."""
    fields = {key for part in choice.json if isinstance(part, dict) for key in part}
    return bool(positives) and any(
        f"{name}0.{field}" in positives[0]
        and not any(_seen(positives, f"{name}{n}.{field}") for n in (0, 1))
        for field in fields
    )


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
