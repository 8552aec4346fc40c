"""The one switch governs Python and Prolog alike, and no answer depends on it."""

import os
from random import Random

import pytest

import versionspace
from versionspace import InputError, accelerators
from versionspace.bridge import holds


def test_the_switch_overrides_thresholds(every_mode):
    assert accelerators.pays(1, 100) == (every_mode == "forced")
    assert accelerators.pays(100, 100) == (every_mode != "off")
    assert holds("accelerators/switch", "pays", "always", 0) == (every_mode != "off")


def test_an_unknown_mode_is_refused(set_mode):
    set_mode("fast")
    with pytest.raises(InputError, match="off, on or forced"):
        accelerators.pays()


KINDS = {
    "nominal": ["red", "tan", "blue"],
    "subset": list("abcdefgh"),
    "integer 0..20": range(21),
    "integer": range(30),
    "real": [number / 4 for number in range(40)],
    "prefix": ["aa", "ab", "aba", "abb", "b", "ba"],
    "date": [f"2024-03-{day:02}" for day in range(1, 29)],
}


def noisy_problem(seed):
    """Too many rows for brute force, with gaps, repeats and a few wrong labels."""
    rng = Random(seed)
    kinds = {name: rng.choice(list(KINDS)) for name in "pqr"}
    values = {name: list(KINDS[kind]) for name, kind in kinds.items()}
    inside = {name: each[1 : rng.randint(2, len(each))] for name, each in values.items()}
    tolerate, gaps = (rng.choice([0, 1, 3]), rng.choice([0, 1, 3])), rng.choice([0, 0.05])
    rows = []
    for number in range(rng.choice([40, 300])):
        pools = inside if rng.random() < 0.3 else values
        row = {name: rng.choice(pools[name]) for name in kinds}
        positive = all(row[name] in inside[name] for name in row) != (number < min(tolerate))
        row = {name: None if rng.random() < gaps else value for name, value in row.items()}
        rows.append({"row": number, **row, "class": "yes" if positive else "no"})
    text = "".join(f"attribute {name}: {kind}\n" for name, kind in kinds.items())
    return versionspace.Language.parse(text), rows, tolerate


def answers(space, rows):
    sides = [side.first(300) for side in (space.S, space.G)]
    listed = [(side.complete, None if side.further else set(side.members)) for side in sides]
    return space.status, listed, space.status == "collapsed" or space.verdicts(rows[:20])


@pytest.mark.parametrize("seed", range(int(os.environ.get("MODE_SEEDS", "12"))))
def test_a_space_is_the_same_in_every_mode(seed, set_mode):
    language, rows, tolerate = noisy_problem(seed)
    found = []
    for mode in accelerators.MODES:
        set_mode(mode)
        found.append(answers(versionspace.learn(rows, language, tolerate=tolerate), rows))
    added = versionspace.VersionSpace(language, tolerate)
    for row in reversed(rows):
        added.add(row, row["class"] == "yes")
        if row["row"] % 37 == 0:
            assert added.status == added.evidence.status
    assert found == [answers(added, rows)] * len(found)
