"""The column path follows a kind's clauses, of which Python knows nothing."""

from pathlib import Path
from random import Random

import pytest

import versionspace
from versionspace.bridge import call
from versionspace.language.model import Attribute, Field
from versionspace.logic import logic

NUMBERS = [2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 18, 20, 24, 30, 36, 60]


@pytest.fixture
def language():
    assert call(str(Path(__file__).with_name("divisor")), "prepare", "divisor") == "none"
    attributes = (Attribute("n", "divisor", Field("n")), Attribute("hue", "nominal", Field("hue")))
    return versionspace.Language(attributes)


def table(count):
    rng = Random(1)
    rows = [
        {"n": str(rng.choice(NUMBERS)), "hue": rng.choice(["red", "tan"])} for _ in range(count)
    ]
    usable = [row for row in rows if row["n"] not in ("4", "8", "20")]
    return [{**row, "class": int(row["n"]) % 12 == 0} for row in usable]


def test_a_new_kind_needs_no_python(language):
    space = versionspace.learn(table(5000), language)
    assert [member.to_json() for member in space.S] == [{"n": "multiple_of(12)"}]
    assert [member.to_json() for member in space.G] == [{"n": "multiple_of(4)"}]
    queries = [{"n": number, "hue": "red"} for number in ("48", "20", "50")]
    assert space.verdicts(queries) == ["positive", "unknown", "negative"]


def test_prolog_hears_of_values_and_not_of_rows(language, monkeypatch):
    sent = []
    monkeypatch.setattr(logic, "call", lambda *args: sent.append(repr(args)) or call(*args))
    space = versionspace.learn(table(50_000), language)
    assert len(space.evidence.negatives) <= 64
    assert 0 < len("".join(sent)) < 10_000
