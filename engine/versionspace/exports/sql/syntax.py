"""The part of SQL that SQLite, DuckDB and PostgreSQL read alike."""

import math
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

DOUBLE = "DOUBLE PRECISION"
DIGITS = "'0123456789'"

_LONGEST_CHAIN = 200
"""SQLite refuses an expression that is 1,000 deep, and each AND in a chain is a level."""
_LONGEST_NAME = 56
"""PostgreSQL cuts a name at 63 bytes."""
_NAMES = re.compile(r"""'(?:[^']|'')*'|_row\."(?:[^"]|"")*"|("(?:[^"]|"")*")""")


class Steps:
    """Named values of the table's `_row`, as a chain of WITH clauses."""

    def __init__(self) -> None:
        self._steps: list[dict[str, str]] = []
        self._step_of: dict[str, int] = {}
        self._taken: set[str] = set()

    def let(self, name: str, expression: str) -> str:
        """A quoted name like `name`, which from now on stands for the expression."""
        name = stem = name.encode()[:_LONGEST_NAME].decode(errors="ignore") or "value"
        while name.lower() in self._taken:
            name = f"{stem} {len(self._taken) + len(name)}"
        self._taken.add(name.lower())
        step = max((self._step_of[used] + 1 for used in _names_in(expression)), default=0)
        self._steps += [{}] * (step == len(self._steps))
        self._steps[step][identifier(name)] = expression
        self._step_of[identifier(name)] = step
        return identifier(name)

    def select(self, expression: str) -> str:
        """A query for one value, which may use any of the names."""
        clauses, needed = [], _names_in(expression)
        for step, values in reversed(list(enumerate(self._steps))):
            own = {name: values[name] for name in values if name in needed}
            passed_on = [name for name in needed if name not in own]
            columns = [", ".join(passed_on)] * bool(passed_on)
            columns += [f"{value} AS {name}" for name, value in own.items()]
            source = f"FROM step{step} " if step else ""
            listed = ",\n    ".join(columns or ["1"])
            # Without OFFSET, a database would paste each expression into all those that use it.
            clauses.append(
                f"step{step + 1} AS (SELECT\n    {listed}\n    {source}LIMIT 1 OFFSET 0)"
            )
            needed = _names_in(" ".join([*passed_on, *own.values()]))
        if not clauses:
            return f"  SELECT {expression}"
        chain = ",\n  ".join(reversed(clauses))
        return f"  WITH {chain}\n  SELECT {expression}\n  FROM step{len(clauses)}"


def _names_in(expression: str) -> dict[str, None]:
    return dict.fromkeys(filter(None, _NAMES.findall(expression)))


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: str | float) -> str:
    if isinstance(value, str):
        return "'" + value.replace("'", "''") + "'"
    text = repr(value)
    # DuckDB would take a long number for a decimal, and round it again.
    return f"{text}e0" if isinstance(value, float) and len(text) > 15 and "e" not in text else text


def bound(value: str | float, is_lowest: bool) -> str:
    """A literal for the lowest or highest number that `value` may be in a table.

    SQLite before 3.43 reads a decimal that is almost midway between two floats as the wrong one. So
    both count, written with digits enough to be read exactly.
    """
    if isinstance(value, float):
        error = Fraction(repr(value)) - Fraction(value)
        if abs(error) > Fraction(math.ulp(value)) * Fraction(499, 1000):
            other = math.nextafter(value, math.copysign(math.inf, error))
            return f"{(min if is_lowest else max)(value, other):.17e}"
    return literal(value)


def among(value: str, choices: Iterable[str | float]) -> str:
    listed = list(dict.fromkeys(map(literal, choices)))
    if len(listed) < 2:
        return f"{value} = {listed[0]}" if listed else f"{value} <> {value}"
    return f"{value} IN ({', '.join(listed)})"


def case(branches: Iterable[tuple[str, str]], otherwise: str = "NULL") -> str:
    whens = "".join(f" WHEN {test} THEN {result}" for test, result in branches)
    rest = "" if otherwise == "NULL" else f" ELSE {otherwise}"
    return f"CASE{whens}{rest} END" if whens else otherwise


def replaced(text: str, pairs: Iterable[tuple[str, str]]) -> str:
    for old, new in pairs:
        text = f"REPLACE({text}, {literal(old)}, {literal(new)})"
    return text


def joined(operator: str, tests: Sequence[str]) -> str:
    """Tests joined by AND or by OR."""
    if len(tests) > _LONGEST_CHAIN:
        halves = tests[: len(tests) // 2], tests[len(tests) // 2 :]
        return f" {operator} ".join(f"({joined(operator, half)})" for half in halves)
    return f" {operator} ".join(tests) or ("TRUE" if operator == "AND" else "FALSE")
