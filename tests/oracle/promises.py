"""Version spaces by trying every hypothesis, straight from the definitions.

The status and the verdicts go by all hypotheses, for which one value that is `never` shown stands
for the endless others of an open domain. S, G, sizes and votes go by the values seen.
"""

import json
import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from tests.oracle.kinds import KNOWN
from tests.oracle.space import Language, _breadth, _extremes, _seen, above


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
        count = math.inf if _is_endless(self.all_members) else len(self.all_members)
        return {0: "collapsed", 1: "converged"}.get(count, "open")

    @property
    def size(self):
        return math.inf if _is_endless(self.members) else len(self.members)

    @property
    def counts_all(self):
        return self.size == math.inf or len(self.members) == len(self.all_members)

    @cached_property
    def S(self):
        """Where no positive fixes a range, only the ranges at the values seen are listed."""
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
        if all(self.covers(member, instance) for member in members):
            return "positive"
        if any(self.covers(member, instance, missing=True) for member in members):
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
            sum(self.covers(member, instance) for member in members),
            sum(not self.covers(member, instance, missing=True) for member in members),
        )

    def covers(self, hypothesis, instance, missing=False):
        """`missing` says whether a missing value meets a constraint."""
        pairs = zip(self.language.kinds, hypothesis or (), strict=False)
        return hypothesis is not None and all(_meets(c, instance[n], missing) for n, c in pairs)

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
        menus = [
            [
                choice
                for choice in self._choices(name, instance or {}, is_open)
                if sum(not _meets(choice, x[name], True) for x in positives) <= may_miss
            ]
            for name in self.language.kinds
        ]
        return [
            hypothesis
            for hypothesis in [None, *filter(self.language.allows, product(*menus))]
            if sum(not self.covers(hypothesis, x, missing=True) for x in positives) <= may_miss
            and sum(self.covers(hypothesis, x) for x in negatives) <= may_cover
        ]

    def _choices(self, name, instance, is_open):
        kind, table = self.language.kinds[name], self.whole or self.examples
        positives = [x for x, positive in table if positive]
        if positives and not _seen(positives, name):
            return [None]
        values = _seen([instance, *self._instances], name) | set(kind.never * is_open)
        choices = kind.choices(values)
        if kind.partial:
            return [None, *(c for c in choices if not _asks_left_out(c, name, positives))]
        is_lacked = any(x[name] is None for x, positive in table if not positive)
        return [None, *choices, *[KNOWN] * (kind.endless and is_lacked)]

    def _has_ends_seen(self, hypothesis):
        for (name, kind), choice in zip(
            self.language.kinds.items(), hypothesis or (), strict=False
        ):
            if choice and kind.endless:
                columns = [name, *(column.replace("@", name) for column in kind.cells(None))]
                seen = {str(v) for column in columns for v in _seen(self._instances, column)}
                for ends in _ranges(choice):
                    if set(ends) != {"ge", "le"} or not set(map(str, ends.values())) <= seen:
                        return False
        return True


def as_set(hypotheses):
    """Hypotheses in JSON, in a form that compares whatever their order, or that of their lists."""

    def text(data):
        if isinstance(data, dict):
            return "{" + ", ".join(f"{key}: {text(data[key])}" for key in sorted(data)) + "}"
        if isinstance(data, list):
            return "[" + ", ".join(sorted(map(text, data))) + "]"
        return json.dumps(data)

    return sorted(map(text, hypotheses))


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
