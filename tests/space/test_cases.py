"""Published problems, with answers computed by brute force."""

import json
from pathlib import Path

import pytest

from tests.oracle.space import as_set

NAMES = sorted(path.stem for path in (Path(__file__).parents[1] / "cases").glob("*.json"))


@pytest.mark.parametrize("name", NAMES)
def test_every_step(name, cases, run):
    expected = json.loads((cases / f"{name}.json").read_text("utf-8"))
    table, language = cases / f"{name}.csv", cases / f"{name}.vsl"
    found = run("learn", table, "--language", language, "--trace", "--json").json
    assert found["status"] == expected["status"]
    assert found["collapsed_at"] == expected["collapsed_at"]
    steps = zip(found["steps"], expected.get("steps", []), strict="steps" in expected)
    for ours, theirs in [(found, expected), *steps]:
        assert as_set(ours["S"]) == as_set(theirs.get("S", []))
        assert as_set(ours["G"]) == as_set(theirs.get("G", []))
        assert ours["S_complete"] and ours["G_complete"]
