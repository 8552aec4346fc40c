"""A model as one SQL query: the rows of a table, each with what the model says of it.

The same text runs in SQLite, DuckDB and PostgreSQL. A missing value is NULL, so a conjunction is
true where it surely covers a row, false where it surely does not, and otherwise NULL.
"""

from collections.abc import Sequence

from versionspace.errors import InputError, UnlistedError
from versionspace.exports.sql.query import SqlQuery
from versionspace.exports.sql.syntax import identifier, joined, literal
from versionspace.limits import MAX_SQL_HYPOTHESES
from versionspace.logic import Condition, Hypothesis
from versionspace.logic.decisions import Decision, DecisionList
from versionspace.space import VersionSpace
from versionspace.space.boundary import Boundary

_INSTEAD = "Export it --to prolog, or export the one hypothesis that `learn --best-fit` saves."

# Without the last test, SQLite and DuckDB would take a table's own prediction_rule for the new one.
_WITH_PROBABILITIES = """\
SELECT *, CAST(CASE prediction_rule
{shares}
END AS DOUBLE PRECISION) AS probability, CASE prediction_rule
{labels}
END AS prediction
FROM ({rows}) AS _rows
-- An error below means that the table has a column prediction_rule already. Rename that column.
WHERE NOT EXISTS (SELECT prediction_rule FROM {table}, (SELECT 0 AS prediction_rule) AS _new
  WHERE FALSE);
"""


def decisions_sql(decisions: DecisionList, table: str) -> str:
    """A query with the label of the first rule that a row meets in a last column, `prediction`.

    Before it, a rule set or tree puts the number of that rule, or 0, and the label's `probability`.
    """
    rules = decisions.rules
    conditions = [condition for rule in rules for condition in (*rule.conditions, *rule.or_missing)]
    query = SqlQuery(decisions.logic, conditions)
    tests = [_rule_test(query, rule) for rule in rules]
    labels = [*(rule.label for rule in rules), decisions.default]
    if not decisions.probabilities:
        return f"{query.select(tests, labels, 'prediction', table)};\n"
    numbers = [*range(1, len(labels)), 0]
    shares = [of[label] for of, label in zip(decisions.probabilities, labels, strict=True)]

    def by_rule(values: Sequence[str | float]) -> str:
        pairs = zip(numbers, values, strict=True)
        return "\n".join(f"  WHEN {number} THEN {literal(value)}" for number, value in pairs)

    return _WITH_PROBABILITIES.format(
        shares=by_rule(shares),
        labels=by_rule(labels),
        rows=query.select(tests, numbers, "prediction_rule", table),
        table=identifier(table),
    )


def _rule_test(query: SqlQuery, rule: Decision) -> str:
    tests = [query.meets([condition]) for condition in rule.conditions]
    tests += [f"({query.meets([condition])}) IS NOT FALSE" for condition in rule.or_missing]
    tests += [f"{query.value(index).sql} IS NULL" for index in rule.missing]
    return joined("AND", tests)


def space_sql(space: VersionSpace, table: str) -> str:
    """A query with one more column, `verdict`, as `classify` gives it.

    A row is positive if every member of S covers it, and negative if no member of G can.
    """
    _require_exact(space)
    specific = [_rules_of([member]) for member in _listed("S", space.S)]
    general = _rules_of(_listed("G", space.G))
    conditions = [c for rules in (*specific, general) for rule in rules for c in rule]
    query = SqlQuery(space.evidence.logic, conditions)
    covers = [joined("OR", list(map(query.meets, rules))) for rules in specific]
    is_positive = covers[0] if len(covers) == 1 else joined("AND", [f"({c})" for c in covers])
    tests = [is_positive, *(f"({query.meets(rule)}) IS NOT FALSE" for rule in general)]
    verdicts = ["positive", *["unknown"] * len(general), "negative"]
    return f"{query.select(tests, verdicts, 'verdict', table)};\n"


def _require_exact(space: VersionSpace) -> None:
    """S and G give every verdict, unless a value that no example has may add hypotheses."""
    evidence = space.voters().evidence
    if space.language.most_rules > 1:
        return
    if not evidence.is_anchored:
        raise InputError(
            "This space has too few positive examples for SQL: its G depends on values that it "
            f"has not seen. {_INSTEAD}"
        )
    if evidence.G.is_endless:
        names = (space.language.names[index] for index in evidence.logic.having("counts_values"))
        raise InputError(
            f"An example lacks a value for {' or '.join(names)}, so G depends on "
            f"values that the space has not seen. Declare its values in the language."
        )


def _listed(name: str, boundary: Boundary) -> Sequence[Hypothesis]:
    listing = boundary.first(MAX_SQL_HYPOTHESES)
    if not listing.complete:
        too_many = f"It has more than {MAX_SQL_HYPOTHESES:,} members."
        too_many = "It has no end of them." if boundary.is_endless else too_many
        raise UnlistedError(
            f"A query must name every member of {name}. {listing.obstacle or too_many} {_INSTEAD}"
        )
    return listing.members


def _rules_of(members: Sequence[Hypothesis]) -> list[Sequence[Condition]]:
    return list(dict.fromkeys(rule.conditions or () for member in members for rule in member.rules))
