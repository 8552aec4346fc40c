"""Conditions as SQL tests, and the query that they make up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress
from typing import cast

from versionspace.columns import Coded
from versionspace.errors import InputError
from versionspace.exports.sql.cells import Operand, RowCells
from versionspace.exports.sql.formulas import Formulas
from versionspace.exports.sql.syntax import Steps, among, bound, identifier, joined, literal
from versionspace.language.model import Derived, Field
from versionspace.logic import Condition, Logic
from versionspace.phrases import quote
from versionspace.terms import Term

_COMPARISONS = {"ge": ">=", "gt": ">", "le": "<=", "lt": "<"}
_PREFACE = """\
  -- The steps read the row's cells as `classify` does, in SQLite, DuckDB or PostgreSQL.
  -- The model follows them. A row with a cell that cannot be read gets NULL."""


class SqlQuery:
    """Writes tests of these conditions. Such a test is NULL where it turns on a missing value."""

    def __init__(self, logic: Logic, conditions: Iterable[Condition]) -> None:
        self._logic, self._steps = logic, Steps()
        self._cells = RowCells(logic.reader, self._steps)
        self._values: dict[int, Operand] = {}
        distinct = list(dict.fromkeys(conditions))
        forms = dict(zip(distinct, logic.forms(distinct), strict=True))
        attributes = logic.language.attributes
        self._tested: dict[object, set[str]] = defaultdict(set)
        for (index, _), form in forms.items():
            if form.name != "known":
                self._tested[attributes[index].source].update(_texts(form))
        # A formula may compare any value of a column, so those columns are read first, in full.
        for index in sorted({index for index, _ in distinct}):
            if isinstance(attributes[index].source, Derived):
                self.value(index)
        self._tests = {condition: self._test(condition, form) for condition, form in forms.items()}

    def value(self, index: int) -> Operand:
        """Of an attribute."""
        if index not in self._values:
            attribute = self._logic.language.attributes[index]
            match attribute.source:
                case Field(cell=cell) as field if cell != "tags":
                    self._values[index] = self._cells.value(field, self._tested[field])
                case Derived() as derived:
                    formulas = Formulas(self._cells, self._steps)
                    self._values[index] = formulas.value(attribute.name, derived)
                case _:
                    raise self._inexpressible(index)
        return self._values[index]

    def meets(self, conditions: Iterable[Condition]) -> str:
        return joined("AND", [self._tests[condition] for condition in conditions])

    def select(
        self, tests: Sequence[str], answers: Sequence[str | int], name: str, table: str
    ) -> str:
        """The table with one more column. There is an answer for each test, and then a default."""
        column = self._case(tests, list(map(literal, answers)))
        # DuckDB would otherwise give the rows in another order.
        source = f"FROM {identifier(table)} AS _row\nORDER BY ROW_NUMBER() OVER ()"
        return f"SELECT _row.*, {column} AS {name}\n{source}"

    def _case(self, tests: Sequence[str], answers: Sequence[str]) -> str:
        if not tests:
            return answers[-1]
        pairs = list(zip(tests, answers, strict=False))
        if self._cells.unreadable:
            pairs.insert(0, (joined("OR", self._cells.unreadable), "NULL"))
        whens = "".join(f"    WHEN {test} THEN {answer}\n" for test, answer in pairs)
        chosen = self._steps.select(f"CASE\n{whens}    ELSE {answers[-1]}\n  END")
        return f"(\n{_PREFACE}\n{chosen}\n)"

    def _test(self, condition: Condition, form: Term) -> str:
        index, constraint = condition
        field, (value, held) = self._logic.language.attributes[index].form, self.value(index)
        if form.name == "known":
            # Like any other constraint, `known` leaves a missing value undecided.
            return (
                f"({value} IS NOT NULL OR NULL)" if form.args[0] == "true" else f"{value} IS NULL"
            )
        if field and field.is_clock:
            first, last = cast(Term, constraint).args
            within = [f"{value} >= {first} * 60e6", f"{value} < {last + 1} * 60e6"]
            return f"({joined('AND' if first <= last else 'OR', within)})"
        is_one_value = form.name == "value" and field and form.args[0] not in field.groups
        if field and field.cell == "text" and field.domain and not is_one_value:
            covered = self._logic.covered(index, constraint, Coded.of(field.domain))
            return among(value, map(held, compress(field.domain, covered)))
        match form:
            case Term("value" | "truth", values) | Term("one_of", (values,)):
                return among(value, map(held, values))
            case Term("none_of", (values,)):
                return f"NOT {among(value, map(held, values))}"
            case Term("range", ends):
                tests = (
                    f"{value} {_COMPARISONS[end.name]} "
                    + bound(held(end.args[0]), is_lowest=end.name in ("ge", "lt"))
                    for end in ends
                    if isinstance(end, Term)
                )
                return " AND ".join(tests)
            case Term("pattern", ("prefix", text)):
                return f"SUBSTR({value}, 1, {len(text)}) = {literal(text)}"
            case Term("pattern", ("suffix", text)):
                return f"SUBSTR({value}, LENGTH({value}) - {len(text) - 1}) = {literal(text)}"
            case Term("pattern", ("contains", text)):
                return f"REPLACE({value}, {literal(text)}, '') <> {value}"
        raise self._inexpressible(index)

    def _inexpressible(self, index: int) -> InputError:
        attribute = self._logic.language.attributes[index]
        kind = attribute.kind.name if isinstance(attribute.kind, Term) else attribute.kind
        return InputError(
            f"SQL cannot express the attribute {quote(attribute.name)}, of the kind {kind}. "
            "Export with --to prolog, or learn without that attribute."
        )


def _texts(form: object) -> Iterator[str]:
    if isinstance(form, str):
        yield form
    for part in form.args if isinstance(form, Term) else form if isinstance(form, tuple) else ():
        yield from _texts(part)
