"""A model as one SQL query, in SQLite's dialect: the rows of a table, and what the model says.

A missing value is NULL, so a conjunction is 1 where it surely covers a row, 0 where it surely does
not, and NULL where that depends on the missing value.
"""

from collections.abc import Iterable, Mapping, Sequence

from versionspace.errors import InputError, UnlistedError
from versionspace.exports.sql_values import (
    among,
    attribute_sql,
    declared_values,
    identifier,
    inexpressible,
    literal,
)
from versionspace.limits import MAX_SQL_HYPOTHESES
from versionspace.logic import Condition, Logic
from versionspace.logic.decisions import DecisionList
from versionspace.space import VersionSpace
from versionspace.space.answers.verdicts import unbounded_attributes
from versionspace.space.boundary import Boundary
from versionspace.tables.columns import Coded
from versionspace.terms import Term

_COMPARISONS = {"ge": ">=", "gt": ">", "le": "<=", "lt": "<"}
_LONGEST_CHAIN = 200
"""SQLite refuses an expression that is 1,000 deep, and each AND in a chain is a level."""
_INSTEAD = "Export it --to prolog, or export the one hypothesis that `learn --best-fit` saves."


def decisions_sql(decisions: DecisionList, table: str) -> str:
    """A query with the label of the first rule that a row meets in a last column, `prediction`.

    A rule set or tree puts before it that `rule`, NULL for the default, and the label's
    `probability`. Each column tests the rules anew, as the table may have columns of those names.
    """
    rules = decisions.rules
    conditions = [condition for rule in rules for condition in (*rule.conditions, *rule.or_missing)]
    query = _Query(decisions.logic, conditions, [i for rule in rules for i in rule.missing])
    tests = [query.test(rule.conditions, rule.missing, rule.or_missing) for rule in rules]
    labels = [*(rule.label for rule in rules), decisions.default]
    columns = {"prediction": list(map(literal, labels))}
    if decisions.probabilities:
        pairs = zip(decisions.probabilities, labels, strict=True)
        numbers = [*map(str, range(1, len(labels))), "NULL"]
        columns = {"rule": numbers, "probability": [repr(p[k]) for p, k in pairs], **columns}
    return query.text(tests, columns, table)


def space_sql(space: VersionSpace, table: str) -> str:
    """A query with one more column, `verdict`, as `classify` gives it.

    A row is positive if every member of S covers it, and negative if no member of G can.
    """
    _require_exact(space)
    specific, general = _listed("S", space.S), _listed("G", space.G)
    certain = list(dict.fromkeys(condition for member in specific for condition in member))
    possible = [condition for member in general for condition in member]
    query = _Query(space.evidence.logic, [*certain, *possible])
    tests = [query.test(certain), *(f"({query.test(member)}) IS NOT 0" for member in general)]
    verdicts = ["positive", *["unknown"] * len(general), "negative"]
    return query.text(tests, {"verdict": list(map(literal, verdicts))}, table)


def _require_exact(space: VersionSpace) -> None:
    """S and G give every verdict, unless a value that no example has may add hypotheses."""
    evidence = space.poll().evidence
    if not evidence.is_anchored:
        raise InputError(
            "This space has too few positive examples for SQL: its G depends on values that it "
            f"has not seen. {_INSTEAD}"
        )
    for index in unbounded_attributes(evidence):
        raise InputError(
            f"An example lacks a value for {space.language.names[index]}, so G depends on "
            f"values that the space has not seen. Declare its values in the language."
        )


def _listed(name: str, boundary: Boundary) -> list[Sequence[Condition]]:
    listing = boundary.first(MAX_SQL_HYPOTHESES)
    if not listing.complete:
        too_many = f"It has more than {MAX_SQL_HYPOTHESES:,} members."
        raise UnlistedError(
            f"A query must name every member of {name}. {listing.obstacle or too_many} {_INSTEAD}"
        )
    return [member.conditions or () for member in listing.members]


class _Query:
    """Writes tests of these conditions, and of whether these attributes are missing."""

    def __init__(
        self, logic: Logic, conditions: Iterable[Condition], missing: Iterable[int] = ()
    ) -> None:
        distinct = list(dict.fromkeys(conditions))
        self._aliases = _aliases(logic, sorted({*(index for index, _ in distinct), *missing}))
        self._values = [f"{attribute_sql(logic, i)} AS {name}" for i, name in self._aliases.items()]
        self._tests = {
            condition: _condition(logic, condition, form, self._aliases[condition[0]])
            for condition, form in zip(distinct, logic.forms(distinct), strict=True)
        }

    def test(
        self,
        conditions: Iterable[Condition],
        missing: Iterable[int] = (),
        or_missing: Iterable[Condition] = (),
    ) -> str:
        tests = [self._tests[condition] for condition in conditions]
        tests += [f"({self._tests[c]} OR {self._aliases[c[0]]} IS NULL)" for c in or_missing]
        return _conjunction([*tests, *(f"{self._aliases[index]} IS NULL" for index in missing)])

    def text(self, tests: Sequence[str], columns: Mapping[str, Sequence[str]], table: str) -> str:
        """The whole query. A new column has an answer for each of the tests, and then a default."""
        added = ", ".join(f"{self._case(tests, own)} AS {name}" for name, own in columns.items())
        return f"SELECT t.*, {added}\nFROM {identifier(table)} AS t;\n"

    def _case(self, tests: Sequence[str], answers: Sequence[str]) -> str:
        if not tests:
            return answers[-1]
        pairs = zip(tests, answers, strict=False)
        whens = "".join(f"    WHEN {test} THEN {answer}\n" for test, answer in pairs)
        values = ",\n    ".join(self._values)
        source = f"  FROM (SELECT\n    {values})\n" if values else ""
        return f"(\n  SELECT CASE\n{whens}    ELSE {answers[-1]}\n  END\n{source})"


def _aliases(logic: Logic, indices: Iterable[int]) -> dict[int, str]:
    """The attributes' names, made to differ by more than case."""
    aliases, taken = {}, set()
    for index in indices:
        name = logic.language.names[index]
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        aliases[index] = identifier(name)
    return aliases


def _conjunction(tests: Sequence[str]) -> str:
    if len(tests) > _LONGEST_CHAIN:
        half = len(tests) // 2
        return f"({_conjunction(tests[:half])}) AND ({_conjunction(tests[half:])})"
    return " AND ".join(tests) or "1"


def _condition(logic: Logic, condition: Condition, form: Term, alias: str) -> str:
    index, constraint = condition
    field = logic.language.attributes[index].form
    if field is None:
        raise inexpressible(logic, index)
    if form.name == "known":
        return f"{alias} IS {'NOT NULL' if form.args[0] == 'true' else 'NULL'}"
    names_a_value = form.name == "value" and form.args[0] in declared_values(field)
    if field.cell == "text" and field.domain and not names_a_value:
        covered = logic.covered(index, constraint, Coded.of(field.domain))
        values = [value for value, flag in zip(field.domain, covered, strict=True) if flag]
        return among(alias, values, field)
    match form:
        case Term("value", (value,)):
            return among(alias, [value], field)
        case Term("truth", (truth,)):
            return f"{alias} = {literal(truth)}"
        case Term("one_of", (values,)):
            return among(alias, values, field)
        case Term("none_of", (values,)):
            return f"NOT ({among(alias, values, field)})"
        case Term("range", ends):
            bounds = [end for end in ends if isinstance(end, Term)]
            return " AND ".join(
                f"{alias} {_COMPARISONS[end.name]} {literal(end.args[0])}" for end in bounds
            )
        case Term("pattern", ("suffix", text)):
            return f"SUBSTR({alias}, -{len(text)}) = {literal(text)}"
        case Term("pattern", (where, text)):
            return f"INSTR({alias}, {literal(text)}) {'= 1' if where == 'prefix' else '> 0'}"
    raise inexpressible(logic, index)
