"""Decision lists: the form in which every model that gives labels is applied and exported."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Rows
from versionspace.errors import checked, damaged
from versionspace.language import Language
from versionspace.logic.logic import Logic
from versionspace.logic.matching import Matcher
from versionspace.logic.stored import Conditions, conditions_from_data, conditions_to_data
from versionspace.reading import Examples
from versionspace.reading.reader import Instance
from versionspace.reading.stored import reader_from_data, reader_to_data


class Decision(NamedTuple):
    """A label for the instances that meet all the conditions. An attribute may have several.

    An instance must also lack a value for each of the attributes `missing`, and either meet each
    condition `or_missing` or lack a value for it. Only trees have those, and they are not saved.
    """

    conditions: Conditions
    label: str
    missing: tuple[int, ...] = ()
    or_missing: Conditions = ()


class Prediction(NamedTuple):
    """A label, and the rule that gave it: its number from 1, or None for the default."""

    label: str
    rule: int | None


class _SavedRule(msgspec.Struct):
    when: object
    label: str
    missing: tuple[str, ...] = ()


class _SavedList(msgspec.Struct):
    rules: list[_SavedRule]
    default: str
    reader: object


@dataclass(frozen=True, eq=False)
class DecisionList:
    """The first rule that an instance meets gives its label. A missing value meets no condition."""

    logic: Logic
    rules: tuple[Decision, ...]
    default: str
    probabilities: tuple[Mapping[str, float], ...] = ()
    """For each rule and then the default, that of each label. A best fit has none."""

    def with_probabilities(self, classes: Sequence[str], table: NDArray[Any]) -> "DecisionList":
        lines = (dict(zip(classes, line, strict=True)) for line in table.tolist())
        return replace(self, probabilities=tuple(lines))

    def choices(self, instances: Examples) -> Rows:
        """For each row, the index of its rule, or the number of rules for the default."""
        conditions = (c for rule in self.rules for c in (*rule.conditions, *rule.or_missing))
        matcher = Matcher(self.logic, conditions, instances.columns)
        chosen = np.full(len(instances), len(self.rules), np.intp)
        left = np.arange(len(instances))
        for number, rule in enumerate(self.rules):
            rows = matcher.meeting(rule.conditions, left)
            for condition in rule.or_missing:
                lacks = instances.columns[condition[0]].take(rows).missing
                rows = rows[matcher.meets(condition, rows) | lacks]
            for index in rule.missing:
                rows = rows[instances.columns[index].take(rows).missing]
            if len(rows):
                chosen[rows] = number
                left = left[chosen[left] != number]
        return chosen

    def classify(self, instance: Instance) -> Prediction:
        instances = self.logic.instances(self.logic.reader.from_rows([instance], [False]))
        place = int(self.choices(instances)[0])
        if place == len(self.rules):
            return Prediction(self.default, None)
        return Prediction(self.rules[place].label, place + 1)

    def predict(self, table: object) -> NDArray[np.object_]:
        """The label of each row of a table."""
        labels = np.array([*(rule.label for rule in self.rules), self.default], object)
        return labels[self.choices(self.logic.instances(table))]

    def to_data(self) -> dict[str, Any]:
        names = self.logic.language.names
        rules = [
            {"when": conditions_to_data(self.logic, rule.conditions), "label": rule.label}
            | ({"missing": [names[index] for index in rule.missing]} if rule.missing else {})
            for rule in self.rules
        ]
        reader = reader_to_data(self.logic.reader)
        return {"rules": rules, "default": self.default, "reader": reader}

    @classmethod
    def from_data(cls, data: object, language: Language) -> "DecisionList":
        saved = checked(data, _SavedList, "rules")
        logic = Logic(reader_from_data(saved.reader, language))
        if any(name not in logic.indices for rule in saved.rules for name in rule.missing):
            raise damaged("rules")
        conditions = conditions_from_data(logic, [rule.when for rule in saved.rules])
        rules = (
            Decision(when, rule.label, tuple(logic.indices[name] for name in rule.missing))
            for when, rule in zip(conditions, saved.rules, strict=True)
        )
        return cls(logic, tuple(rules), saved.default)
