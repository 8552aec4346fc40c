"""How many instances and hypotheses a language has, and how many examples it may need."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from versionspace.budgets import steps_of
from versionspace.columns import Column
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.language.model import Bundle, Field, Source, fields_of
from versionspace.limits import VOTE_STEPS
from versionspace.logic import Logic
from versionspace.reading import Examples, Reader
from versionspace.space.answers.counts import Size, size_within
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Term


@dataclass(frozen=True)
class Census:
    """`hypotheses` includes ∅. `open_columns` declare no values, and so have infinitely many.

    If a table was given, `is_over_table` says that they are counted at its values instead.
    Under `limit rules`, `hypotheses` is only an upper bound, as `is_bound` says.
    """

    instances: Size
    hypotheses: Size
    open_columns: tuple[str, ...] = ()
    is_over_table: bool = False
    is_bound: bool = False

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
    opened = tuple(dict.fromkeys(field.column for field in language.fields if _is_open(field)))
    opened = () if language.relational else opened
    examples = reader.instances(table) if table is not None and opened else None
    read = examples.origin.read if examples is not None and examples.origin else {}
    logic = Logic(reader)
    instances = None if language.relational else _instances(logic, read)
    hypotheses, is_bound = _conjunctions(logic, examples, steps), False
    if language.most_rules > 1 and isinstance(hypotheses, int):
        # This also counts the sets in which one rule lies below another. ∅ is the empty set.
        sets = (math.comb(hypotheses - 1, count) for count in range(language.most_rules + 1))
        hypotheses, is_bound = sum(sets), True
    return Census(instances, hypotheses, opened, examples is not None, is_bound)


def _conjunctions(logic: Logic, examples: Examples | None, steps: int) -> Size:
    """The size of a space of single rules that knows the examples' values and has no negatives."""
    language, shown = logic.language, {}
    unbounded = [i for i, each in enumerate(language.attributes) if _takes_any(each.source)]
    if examples is not None:
        shown = {index: examples.columns[index].distinct() for index in unbounded}
    elif unbounded and not language.relational and Term("at_most", 0) not in language.bias:
        # A user's kind may put all texts under a few constraints.
        return math.inf if set(unbounded).difference(logic.having("fallible")) else None
    return size_within(Evidence.empty(logic).with_values(shown), steps)[0]


def _is_open(field: Field) -> bool:
    return field.cell in ("text", "tags") and field.domain is None


def _takes_any(source: Source) -> bool:
    if isinstance(source, Bundle):
        return any(map(_takes_any, source.parts))
    return _is_open(source if isinstance(source, Field) else source.result)


def _instances(logic: Logic, read: Mapping[Field, Column]) -> Size:
    """Rows that differ only in the order of a group's members are one instance."""
    language = logic.language
    bundled = [a for a in language.attributes if isinstance(a.source, Bundle)]
    taken = {field.column for a in bundled for field in fields_of(a.source)}
    # A kind that may refuse a text, as `ipv4` does, takes some unknown number of texts.
    fallible = (language.attributes[index].source for index in logic.having("fallible"))
    unknown = {f.column for f in fallible if isinstance(f, Field) and _is_open(f) and f not in read}
    columns: dict[str, int | float] = {}
    for field in language.fields:
        if field.column not in taken and field.column not in unknown:
            columns[field.column] = min(columns.get(field.column, math.inf), _values(field, read))
    count = _product([*columns.values(), *(_tuples(a.kind, a.source, read) for a in bundled)])
    return None if unknown and count != math.inf else count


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


def domain_size(field: Field) -> int | float:
    """How many values the field declares, or else `math.inf`."""
    if field.bounds:
        return field.bounds[1] - field.bounds[0] + 1
    if field.domain is not None:
        return 1 << len(field.domain) if field.cell == "tags" else len(field.domain)
    return 2 if field.cell == "boolean" else math.inf


def _values(field: Field, read: Mapping[Field, Column]) -> int | float:
    if not _is_open(field) or field not in read:
        return domain_size(field)
    values = read[field].distinct()
    if field.cell == "tags":
        return 1 << len({tag for value in values if isinstance(value, tuple) for tag in value})
    return max(1, len(values))


def _product(factors: Iterable[int | float]) -> int | float:
    listed = list(factors)
    return math.inf if math.inf in listed else math.prod(listed)
