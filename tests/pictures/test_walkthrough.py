"""The walkthrough of a long trace, against the trace itself."""

import re
from itertools import pairwise
from random import Random

import numpy as np
import pytest

import versionspace
from tests.oracle import space as oracle
from tests.pictures.subjects import example, points
from versionspace.logic import Logic
from versionspace.views.walkthrough import walkthrough


def boundaries(step):
    return set(step.S.members), set(step.G.members)


@pytest.mark.parametrize("seed", range(20))
def test_it_skips_only_examples_that_change_nothing(seed):
    rng = Random(seed)
    language = oracle.random_language(rng, most=600, biased=seed % 4 == 3)
    examples = oracle.random_examples(
        rng, language, 30, rng.choice([0, 0.1]), rng.choice([0, 0.03])
    )
    table, parsed = oracle.as_table(examples), versionspace.Language.parse(language.text)
    read = versionspace.read_examples(table, parsed)
    space = versionspace.VersionSpace.of(read, tolerate=(1, 1) if seed % 5 == 4 else (0, 0))
    trace = list(space.trace(None))
    stages = walkthrough(space, None, most=rng.choice([4, 25]))
    assert stages[-1].step.example == (space.collapsed_at or len(examples))
    for before, stage in pairwise(stages):
        step = trace[stage.step.example - 1]
        assert boundaries(stage.step) == boundaries(step)
        assert stage.count.size == step.size
        if stage.role == "example":
            assert set(stage.step.S_changes) == set(step.S_changes)
        if stage.role != "leap":
            skipped = trace[before.step.example : step.example - (stage.role == "example")]
            assert all(boundaries(other) == boundaries(before.step) for other in skipped)


def test_a_small_table_is_told_in_full():
    stages = walkthrough(example("sports"), 10)
    assert [stage.count.size for stage in stages] == [487, 32, 16, 14, 6, 6]


def test_it_stays_short_and_asks_little_of_prolog(monkeypatch):
    space, questions, ask = versionspace.learn(points(100_000)), [], Logic.ask
    monkeypatch.setattr(Logic, "ask", lambda *args: questions.append(args[2]) or ask(*args))
    stages = walkthrough(space, 10, most=20)
    assert len(stages) <= 28 and len(questions) < 2000
    assert [stage.role for stage in stages[-2:]] == ["leap", "leap"]
    assert boundaries(stages[-1].step) == (set(space.S), set(space.G))


def test_a_late_collapse_is_explained():
    table = points(3000)
    wrong = table.filter(table["inside"] == "yes").head(1).with_columns(inside=np.array(["no"]))
    stages = walkthrough(versionspace.learn(table.vstack(wrong)), 10, most=5)
    assert (stages[-1].role, stages[-1].step.example, stages[-1].count.size) == ("example", 3001, 0)
    assert [change.reason for change in stages[-1].step.S_changes] == ["covers"]


def test_a_trace_folds_the_steps_that_leave_the_listed_members_alone(run, tmp_path):
    # Every negative but the first differs from the positive in `a`, and in one more of its own.
    names = ["a", *(f"b{number}" for number in range(20))]
    rows = [[*"x" * 21, "yes"]]
    rows += [[*("y" if name in ("a", own) else "x" for name in names), "no"] for own in names[1:]]
    (table := tmp_path / "t.csv").write_text("\n".join(map(",".join, [[*names, "c"], *rows])))
    for limit in (0, 1, 5):
        text = run("learn", table, "--trace", "--limit", limit).out
        shown = [int(number) for number in re.findall(r"^Example (\d+) \(", text, re.MULTILINE)]
        runs = re.findall(r"^Examples? (\d+)(?: to (\d+))? change", text, re.MULTILINE)
        hidden = [n for first, last in runs for n in range(int(first), int(last or first) + 1)]
        assert sorted(shown + hidden) == list(range(1, 22))
        steps = run("learn", table, "--trace", "--limit", limit, "--json").json["steps"]
        assert all(steps[n - 1]["G"] == steps[n - 2]["G"] for n in hidden)
        assert bool(hidden) == ("none of the members listed" in text) == (limit < 5)
