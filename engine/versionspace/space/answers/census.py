"""How many instances and hypotheses a language has, and how many examples it may need."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from versionspace.bridge import call
from versionspace.budgets import steps_of
from versionspace.columns import Column
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.language.model import Bundle, Field, Source, fields_of
from versionspace.limits import VOTE_STEPS
from versionspace.logic import Logic
from versionspace.reading import Examples, Reader
from versionspace.space.answers.counts import Size, size_of
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Term


@dataclass(frozen=True)
class Census:
    """`hypotheses` includes ∅. `open_columns` declare no values, and so have infinitely many.

    If a table was given, `is_over_table` says that they are counted at its values instead.
    """

    instances: Size
    hypotheses: Size
    open_columns: tuple[str, ...] = ()
    is_over_table: bool = False

    def pac_examples(self, epsilon: float = 0.1, delta: float = 0.05) -> int | None:
        """How many random examples leave no hypothesis of error > epsilon, with chance 1 - delta.

        This is (ln hypotheses + ln 1/delta) / epsilon, and None unless they are a known number.
        """
        if not (0 < epsilon < 1 and 0 < delta < 1):
            raise InputError("epsilon and delta must lie between 0 and 1.")
        if not isinstance(self.hypotheses, int):
            return None
        return math.ceil((math.log(self.hypotheses) - math.log(delta)) / epsilon)


def language_census(
    language: Language, table: object = None, budget: float | None = None
) -> Census:
    """Count a language. A `table`, which needs no labels, gives the values of its open columns."""
    reader, steps = Reader(language), steps_of(budget, VOTE_STEPS)
    if language.relational:
        return Census(None, _hypotheses(Logic(reader), None, steps))
    opened = [field for field in language.fields if _is_open(field)]
    names = tuple(dict.fromkeys(field.column for field in opened))
    if table is not None and opened:
        examples = reader.instances(table)
        read = examples.origin.read if examples.origin else {}
        hypotheses = _hypotheses(Logic(reader), examples, steps)
        return Census(_instances(language, read), hypotheses, names, True)
    logic = Logic(reader)
    unbounded = {index for index, a in enumerate(language.attributes) if _takes_any(a.source)}
    if not unbounded or _allows_none(language):
        hypotheses = _hypotheses(logic, None, steps)
    else:
        # A user's kind may put all texts under a few constraints.
        hypotheses = math.inf if unbounded.difference(logic.having("fallible")) else None
    return Census(_instances(language, {}), hypotheses, names)


def _hypotheses(logic: Logic, examples: Examples | None, steps: int) -> Size:
    """The size of a space that knows the examples' values and has no negatives."""
    shown = {
        index: examples.columns[index].distinct()
        for index, attribute in enumerate(logic.language.attributes)
        if examples is not None and _takes_any(attribute.source)
    }
    space = Evidence.empty(logic).with_values(shown).space
    return size_of(call("counting/census", "space_size", space, steps))


def _allows_none(language: Language) -> bool:
    return Term("at_most", 0) in language.bias


def _is_open(field: Field) -> bool:
    return field.cell in ("text", "tags") and field.domain is None


def _takes_any(source: Source) -> bool:
    if isinstance(source, Bundle):
        return any(map(_takes_any, source.parts))
    return _is_open(source if isinstance(source, Field) else source.result)


def _instances(language: Language, read: Mapping[Field, Column]) -> Size:
    """Rows that differ only in the order of a group's members are one instance."""
    bundled = [a for a in language.attributes if isinstance(a.source, Bundle)]
    taken = {field.column for a in bundled for field in fields_of(a.source)}
    columns: dict[str, int | float] = {}
    for field in language.fields:
        if field.column not in taken:
            columns[field.column] = min(columns.get(field.column, math.inf), _values(field, read))
    return _product([*columns.values(), *(_tuples(a.kind, a.source, read) for a in bundled)])


def _tuples(kind: Term | str, source: Source, read: Mapping[Field, Column]) -> int | float:
    match kind, source:
        case Term("group", (count, member)), Bundle(parts):
            each = max(_tuples(member, part, read) for part in parts)
            return math.comb(each + count - 1, count) if isinstance(each, int) else each
        case Term("record", (fields,)), Bundle(parts):
            pairs = zip(fields, parts, strict=True)
            return _product(_tuples(field.args[1], part, read) for field, part in pairs)
    assert isinstance(source, Field)
    return _values(source, read)


def _values(field: Field, read: Mapping[Field, Column]) -> int | float:
    if field.bounds:
        return field.bounds[1] - field.bounds[0] + 1
    if field.cell == "boolean":
        return 2
    if field.domain is not None:
        return 1 << len(field.domain) if field.cell == "tags" else len(field.domain)
    if not _is_open(field) or field not in read:
        return math.inf
    values = read[field].distinct()
    if field.cell == "tags":
        return 1 << len({tag for value in values if isinstance(value, tuple) for tag in value})
    return max(1, len(values))


def _product(factors: Iterable[int | float]) -> int | float:
    listed = list(factors)
    return math.inf if math.inf in listed else math.prod(listed)
