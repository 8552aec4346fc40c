"""Derived attributes and groups, against the same sums in plain Python."""

import csv
import itertools
import math
import random
from datetime import date
from pathlib import Path

import numpy as np
import pytest

from versionspace.columns import Coded, Numbers
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.reading.derived import attribute_columns, attribute_values
from versionspace.terms import MISSING, Term

EXAMPLES = Path(__file__).parents[2] / "examples"
DECLARATIONS = """
kind size: ordinal { small, medium, large }
column x: integer -2..3
column y: integer 0..2
column r: real
column wet: boolean
column a: size
column b: size
column town: nominal
column "home town": nominal
column code: prefix
column start: date
column end: date
"""
SIZES = ["small", "medium", "large"]
VALUES = {
    "x": range(-2, 4),
    "y": range(3),
    "r": [-1.5, 0.0, 2.0],
    "wet": ["true", "false"],
    "a": SIZES,
    "b": SIZES,
    "town": ["Paris", "Nice", "x"],
    "home town": ["PARIS", "Metz"],
    "code": ["ab", "AB"],
    "start": ["1969-12-31", "2024-02-28"],
    "end": ["2024-02-28", "2024-03-01"],
}


def read(language, rows):
    def column(field):
        cells = [row[field.column] for row in rows]
        if field.cell not in ("integer", "real"):
            return Coded.of(cells)
        numbers = np.array([math.nan if cell == MISSING else cell for cell in cells], float)
        return Numbers(numbers, whole=field.cell == "integer")

    return {field: column(field) for field in language.fields}


def instances(language, rows):
    """The instances of the rows, which the column route and the row route must agree on."""
    by_column = list(
        zip(*(c.cells() for c in attribute_columns(language, read(language, rows))), strict=True)
    )
    by_row = [
        attribute_values(language, {f: row[f.column] for f in language.fields}) for row in rows
    ]
    assert repr(by_row) == repr(by_column)
    return by_row


def all_rows(language):
    names = [field.column for field in language.fields]
    cells = itertools.product(*([*VALUES[name], MISSING] for name in names))
    return [dict(zip(names, row, strict=True)) for row in cells]


def outcome(function, arguments):
    try:
        value = MISSING if MISSING in arguments else function(*arguments)
    except ZeroDivisionError:
        return MISSING
    return str(value).lower() if isinstance(value, bool) else value


def days(text):
    return date.fromisoformat(text).toordinal()


@pytest.mark.parametrize(
    ("expression", "kind", "function"),
    [
        ("x + y * 2", Term("integer", -2, 7), lambda x, y: x + y * 2),
        ("(x -1)*-y", Term("integer", -4, 6), lambda x, y: (x - 1) * -y),
        ("x -\n y - 1 + y", Term("integer", -5, 4), lambda x, y: x - 1),
        ("abs(x)", Term("integer", 0, 3), abs),
        ("max(x, y, 1)", Term("integer", 1, 3), lambda x, y: max(x, y, 1)),
        ("x mod y", Term("integer", 0, 1), lambda x, y: x % y),
        ("x / y", "real", lambda x, y: x / y),
        ("min(r, x) * 0.5", "real", lambda r, x: min(r, x) * 0.5),
        ("x / y > 1", "boolean", lambda x, y: x / y > 1),
        ("1 ≤ x", "boolean", lambda x: x >= 1),
        ("x == r", "boolean", lambda x, r: x == r),
        ("x not in { -2, 3 }", "boolean", lambda x: x not in (-2, 3)),
        ("wet", "boolean", lambda wet: wet),
        ("wet = no", "boolean", lambda wet: wet == "false"),
        ("wet in { yes }", "boolean", lambda wet: wet),
        ("wet != (x > 0)", "boolean", lambda wet, x: (wet == "true") != (x > 0)),
        ("not x > 0 or y = 1\n and x = 2", "boolean", lambda x, y: x <= 0 or (y == 1 and x == 2)),
        ("a = b", "boolean", lambda a, b: a == b),
        ("a < b", "boolean", lambda a, b: SIZES.index(a) < SIZES.index(b)),
        ("medium <= a", "boolean", lambda a: a != "small"),
        ("rank(a)", Term("integer", 0, 2), SIZES.index),
        ("a", Term("ordinal", tuple(SIZES)), lambda a: a),
        ('town = "home town"', "boolean", lambda town, home: (town, home) == ("Paris", "PARIS")),
        ('town = "nice"', "boolean", lambda town: town == "Nice"),
        ('town = "x"', "boolean", lambda town: town == "x"),
        ("town in { PARIS, x }", "boolean", lambda town: town != "Nice"),
        ('code = "AB"', "boolean", lambda code: code == "AB"),
        ("start < end", "boolean", lambda start, end: start < end),
        ("end >= 2024-02-29", "boolean", lambda end: end == "2024-03-01"),
        ("end - start", "integer", lambda end, start: days(end) - days(start)),
        ("count(x > 0, y = 0)", Term("integer", 0, 2), lambda x, y: (x > 0) + (y == 0)),
    ],
)
def test_expressions(expression, kind, function):
    language = Language.parse(f"{DECLARATIONS}attribute derived = {expression}")
    rows = all_rows(language)
    assert language.attributes[0].kind == kind
    assert instances(language, rows) == [(outcome(function, list(r.values())),) for r in rows]


def test_an_attribute_may_be_named_after_a_value():
    language = Language.parse(
        f"{DECLARATIONS}attribute small = a = small\nattribute both = small and b = small"
    )
    assert instances(language, [{"a": "small", "b": "large"}]) == [("true", "false")]


def random_sum(generator, depth):
    """An expression that reads the same in a language file and in Python, but for `mod`."""
    if depth == 0:
        return generator.choice(["x", "y", "-x", "2", "-3"])
    left, right = (random_sum(generator, generator.randrange(depth)) for _ in range(2))
    forms = ["{} + {}", "{} - {}", "{} * {}", "{} mod {}", "({} - {})", "-({} + {})"]
    return generator.choice([*forms, "abs({} - {})", "min({}, {})"]).format(left, right)


@pytest.mark.parametrize("seed", range(60))
def test_random_arithmetic_agrees_with_python_and_stays_within_its_inferred_range(seed):
    text = f"x + {random_sum(random.Random(seed), 4)} - y"
    language = Language.parse(f"{DECLARATIONS}attribute derived = {text}")
    function = eval("lambda x, y: " + text.replace("mod", "%"))
    rows = all_rows(language)
    [column] = attribute_columns(language, read(language, rows))
    assert column.cells() == [outcome(function, [row["x"], row["y"]]) for row in rows]
    low, high = language.attributes[0].kind.args
    assert all(low <= value <= high for value in column.distinct())


def test_a_stated_kind_takes_the_values_in_its_own_form():
    language = Language.parse(
        f"""{DECLARATIONS}
        column sum = x + y
        attribute measured: real = sum
        attribute listed: subset {{ 0, 1, 2 }} = sum mod 3
        attribute twice = listed * 2
        """
    )
    assert [field.column for field in language.fields] == ["x", "y"]
    rows = [{"x": 3, "y": 2}, {"x": MISSING, "y": 2}]
    assert repr(instances(language, rows)) == repr([(5.0, "2", 4), (MISSING,) * 3])


@pytest.mark.parametrize(
    ("declaration", "n"),
    [(": integer 0..5 = n + 1", 5), ("= n * n", 10**9), ("= n * 1e300", 10**9)],
)
def test_a_result_that_its_kind_cannot_hold_is_refused(declaration, n):
    language = Language.parse(f"column n: integer\nattribute big {declaration}")
    with pytest.raises(InputError, match=r'"big" comes to .* in example 2'):
        attribute_columns(language, read(language, [{"n": 0}, {"n": n}]))


def test_groups_are_tuples_that_keep_missing_members():
    language = Language.parse(
        """
        attribute pair: group of record { size: real, color: nominal } from { a, b }
        attribute dice: group of integer from { d1, d2 }
        """
    )
    generator = random.Random(0)
    choices = [[0.5, 1.0], ["red", "blue"], [0.5, 2.0], ["red"], [1, 2], [1, 2]]
    names = ["a.size", "a.color", "b.size", "b.color", "d1", "d2"]
    cells = [[generator.choice([*values, MISSING]) for values in choices] for _ in range(60)]
    rows = [dict(zip(names, row, strict=True)) for row in cells]
    expected = [(((a, b), (c, d)), (e, f)) for a, b, c, d, e, f in cells]
    assert instances(language, rows) == expected
    pairs = attribute_columns(language, read(language, rows))[0]
    assert len(pairs.values) == len({pair for pair, _ in expected})


def test_members_with_more_combinations_than_an_integer_holds():
    fields = ", ".join(f"f{number}: integer" for number in range(70))
    language = Language.parse(f"attribute g: group of record {{ {fields} }} from {{ a, b }}")
    rows = [dict.fromkeys((field.column for field in language.fields), 0) for _ in range(2)]
    rows[1]["a.f0"] = MISSING
    assert [group[0][0] for (group,) in instances(language, rows)] == [0, MISSING]


def test_an_empty_table_gives_empty_columns():
    language = Language.parse(
        f"{DECLARATIONS}attribute d = a = small\nattribute g: group of real from {{ p, q }}"
    )
    assert [column.cells() for column in attribute_columns(language, read(language, []))] == [
        [],
        [],
    ]


@pytest.mark.parametrize(
    ("problem", "name", "value"), [(1, "same_shape_or_red", "true"), (2, "first_values", 2)]
)
def test_one_constraint_states_a_monks_problem(data, problem, name, value):
    language = Language.from_file(EXAMPLES / f"monks-{problem}.vsl")
    with (data / "uci" / f"monks-{problem}-test.csv").open() as stream:
        truths = {"yes": "true", "no": "false"}
        rows = [{k: truths.get(v, v) for k, v in row.items()} for row in csv.DictReader(stream)]
    column = attribute_columns(language, read(language, rows))[language.names.index(name)]
    assert len(rows) == 432
    assert [cell == value for cell in column.cells()] == [row["class"] == "1" for row in rows]


def test_members_of_an_open_kind_share_their_spellings():
    language = Language.parse(
        """
        attribute open: group of nominal from { a, b }
        attribute declared: group of nominal { Red, red } from { a, b }
        """
    )
    assert instances(language, [{"a": "Red", "b": "red"}]) == [(("red", "red"), ("Red", "red"))]
