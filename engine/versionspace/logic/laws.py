"""Checking a language: the laws that its kinds must keep, and attributes that cannot matter."""

import math
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from versionspace.columns import Coded, Column, Numbers
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.language.language import Paths
from versionspace.language.model import Attribute, Derived, Field, fields_of
from versionspace.logic.forms import spelled
from versionspace.logic.logic import Logic
from versionspace.reading import Reader
from versionspace.reading.derived import source_column
from versionspace.terms import Term, Value

_MOST_NUMBERS = 64
_MOST_COMBINATIONS = 20_000


@dataclass(frozen=True)
class Flaw:
    """A broken `law` with a counterexample, or a warning if `law` is None."""

    attributes: tuple[str, ...]
    law: str | None
    message: str


@dataclass(frozen=True)
class Check:
    """What `check` found. `tried` says on how many values each attribute's laws were tried."""

    language: Language
    problems: tuple[Flaw, ...]
    tried: dict[str, int]


def check(
    language: Language | str | os.PathLike[str], table: object = None, *, facts: Paths = ()
) -> Check:
    """Test the laws of a language's kinds, and look for attributes that can never matter.

    The laws are tried on the values of `table`, which needs no labels, or else on samples.
    """
    if not isinstance(language, Language):
        language = Language.from_file(language)
    language = language.with_facts(facts)
    logic, names = Logic(Reader(language)), language.names
    seen = None if table is None else _values(logic, table)
    problems, tried = [], dict.fromkeys(names, 0)
    for indices, findings in logic.ask(
        "protocol/trials", "language_findings", seen or [()] * len(names)
    ):
        sharing = tuple(names[index] for index in indices)
        for finding in findings:
            match finding:
                case Term("tried", (count,)):
                    tried |= dict.fromkeys(sharing, count)
                case Term("broken", (law, text)):
                    problems.append(Flaw(sharing, law, text))
                case Term("warning", (text,)):
                    problems.append(Flaw(sharing, None, text))
    if not language.relational:
        idle = _repeats(language) | _constants(logic, seen)
        problems += [Flaw((names[index],), None, idle[index]) for index in sorted(idle)]
    return Check(language, tuple(problems), tried)


def _values(logic: Logic, table: object) -> list[list[Value]]:
    return [_trial_values(column) for column in logic.instances(table).columns]


def _trial_values(column: Column) -> list[Value]:
    """Every distinct value, or a few from all over a column of numbers."""
    values = column.distinct()
    return values[:: len(values) // _MOST_NUMBERS + 1] if isinstance(column, Numbers) else values


def _repeats(language: Language) -> dict[int, str]:
    """Why some attributes repeat earlier ones, by index. Under `either`, that may be meant."""
    if any(rule.name == "either" for rule in language.bias):
        return {}
    first: dict[object, str] = {}
    found = {}
    for index, attribute in enumerate(language.attributes):
        source = attribute.source
        meaning = (attribute.kind, source.expression if isinstance(source, Derived) else source)
        if (earlier := first.setdefault(meaning, attribute.name)) != attribute.name:
            found[index] = f"It repeats {spelled(earlier)}, with the same kind and the same values."
    return found


def _constants(logic: Logic, seen: Sequence[Sequence[Value]] | None) -> dict[int, str]:
    """Why no constraint of some attributes tells one instance from another, by index."""
    found: dict[int, str] = {}
    if seen is not None:
        found |= {
            i: "The table has no value for it." for i, values in enumerate(seen) if not values
        }
        asked = [(index, values) for index, values in enumerate(seen) if values]
        # Among positives alone, what never varies is just what is sought.
        asked = [] if logic.language.all_positive else asked
        for index in logic.ask("protocol/trials", "indifferent", asked):
            found[index] = "No constraint tells its values in the table apart, so it cannot matter."
    possible = [(i, _possible(attribute)) for i, attribute in enumerate(logic.language.attributes)]
    for index in logic.ask("protocol/trials", "indifferent", possible):
        found[index] = "No constraint tells its possible values apart, so it can never matter."
    return found


def _possible(attribute: Attribute) -> Sequence[Value] | str:
    """All that a formula over a few finite columns can give, or else `declared`."""
    if not isinstance(attribute.source, Derived):
        return "declared"
    fields = list(dict.fromkeys(fields_of(attribute.source)))
    domains = [_domain(field) for field in fields]
    if not 0 < math.prod(map(len, domains)) <= _MOST_COMBINATIONS:
        return "declared"
    columns = _columns(fields, domains)
    try:
        return source_column(attribute.source, dict(zip(fields, columns, strict=True))).distinct()
    except InputError:
        # The formula leaves its declared range on a combination that the data may never have.
        return "declared"


def _domain(field: Field) -> Sequence[Value]:
    if field.bounds:
        return range(field.bounds[0], field.bounds[1] + 1)
    return ("false", "true") if field.cell == "boolean" else field.domain or ()


def _columns(fields: Sequence[Field], domains: Sequence[Sequence[Value]]) -> Iterator[Column]:
    for field, cells in zip(fields, zip(*product(*domains), strict=True), strict=True):
        yield Numbers(np.array(cells, np.float64), whole=True) if field.bounds else Coded.of(cells)
