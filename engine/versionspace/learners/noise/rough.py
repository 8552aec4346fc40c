"""Rough version spaces, after Dubois and Quafafou: a relabelling of contradictions."""

from dataclasses import dataclass, replace
from os import PathLike
from typing import Self, Unpack

import numpy as np

from versionspace.columns import Codes, Column, Flags, Numbers, Rows
from versionspace.groups import grouped
from versionspace.language import Language
from versionspace.logic import Logic
from versionspace.reading import Examples, ReadingOptions, read_examples
from versionspace.space import VersionSpace


@dataclass(frozen=True)
class Contradiction:
    """Examples, counted from 1, that the language cannot tell apart but whose labels differ."""

    positive: list[int]
    negative: list[int]


@dataclass(frozen=True)
class RoughSpaces:
    """The `certain` space takes every contradiction as negative, and the `possible` as positive."""

    certain: VersionSpace
    possible: VersionSpace
    contradictions: list[Contradiction]
    examples: Examples

    @classmethod
    def of(cls, examples: Examples) -> Self:
        """The rough spaces of examples that have been read already."""
        logic, positive = Logic(examples.reader), examples.positive
        logic.accept_all(examples)
        # An open domain of values, sets or ranges has a constraint for each value alone.
        simple = {*logic.having("ordered"), *logic.having("subset")}
        distinct = {*logic.having("nominal"), *simple.intersection(logic.having("open"))}
        columns = (
            _appearance(logic, index, column, is_distinct=index in distinct)
            for index, column in enumerate(examples.columns)
        )
        groups, count = grouped(columns, len(examples))
        has_positive, has_negative = (
            np.bincount(groups[rows], minlength=count)[groups] > 0 for rows in (positive, ~positive)
        )
        return cls(
            _space(examples, ~has_negative),
            _space(examples, has_positive),
            _contradictions(np.flatnonzero(has_positive & has_negative), groups, positive),
            examples,
        )


def rough_spaces(
    table: object,
    language: Language | str | PathLike[str] | None = None,
    label: str | int | None = None,
    positive: object = None,
    **reading: Unpack[ReadingOptions],
) -> RoughSpaces:
    """The certain and the possible space of a table, which is read as by `learn`."""
    return RoughSpaces.of(read_examples(table, language, label=label, positive=positive, **reading))


def _appearance(
    logic: Logic, index: int, column: Column, *, is_distinct: bool
) -> tuple[Codes, int]:
    """A code for each row, equal where the most specific constraints are, and their number.

    `is_distinct` says that the kind has another one for each value.
    """
    if isinstance(column, Numbers):
        numbers, codes = np.unique(column.numbers, return_inverse=True)
        return codes, len(numbers)
    if is_distinct:
        return np.add(column.codes, 1, dtype=np.intp), len(column.values) + 1
    floors = logic.ask("hypotheses/columns", "joins", index, (), column.values)
    known: dict[object, int] = {}
    alike = [known.setdefault(floor, len(known)) for floor in (*floors, ())]
    return np.array(alike)[column.codes], len(known)


def _space(examples: Examples, positive: Flags) -> VersionSpace:
    return VersionSpace.of(replace(examples.with_positive(positive), spelled_labels=None))


def _contradictions(rows: Rows, groups: Rows, positive: Flags) -> list[Contradiction]:
    found: dict[int, Contradiction] = {}
    for row, group, sign in zip(
        rows.tolist(), groups[rows].tolist(), positive[rows].tolist(), strict=True
    ):
        item = found.get(group) or found.setdefault(group, Contradiction([], []))
        (item.positive if sign else item.negative).append(row + 1)
    return list(found.values())
