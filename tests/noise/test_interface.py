import pickle
import random
import signal
from pathlib import Path

import pytest

import versionspace
from versionspace import InputError, Language, best_fit, rough_spaces

EXAMPLES = Path(__file__).parents[2] / "examples"
LOANS, UNCERTAIN = EXAMPLES / "loans.csv", EXAMPLES / "loans-uncertain.csv"
CONCEPT = {"job": "salaried", "debts": "none"}


@pytest.fixture(scope="module")
def hard():
    rng = random.Random(0)
    return [
        {f"x{i}": rng.random() for i in range(8)} | {"y": rng.choice(["yes", "no"])}
        for _ in range(300)
    ]


def test_json(run):
    result = run("learn", LOANS, "--best-fit", "--json").json
    assert (result["hypothesis"], result["errors"]) == (CONCEPT, 1)
    assert (result["suspects"], result["optimal"], result["bound"]) == ([10], True, 1)


def test_nothing_and_anything_are_hypotheses():
    language = Language.parse("attribute x: nominal\nlabel y: yes")
    for labels, expected in (["no", "no", "yes"], None), (["yes", "no", "yes"], {}):
        fit = best_fit([{"x": "a", "y": label} for label in labels], language)
        assert (fit.hypothesis.to_json(), fit.errors, fit.optimal) == (expected, 1, True)


def test_a_mostly_empty_column_does_not_look_perfect():
    table = [{"a": "", "b": "p", "y": "yes"}] * 4 + [{"a": "u", "b": "p", "y": "yes"}]
    table += [{"a": "", "b": "q", "y": "no"}] * 4 + [{"a": "", "b": "p", "y": "no"}]
    fit = best_fit(table)
    assert (fit.hypothesis.to_json(), fit.suspects) == ({"b": "p"}, [10])


def test_the_space_of_the_remaining_rows(run):
    remaining = run("learn", LOANS, "--remaining", "--json").json["remaining"]
    assert (remaining["status"], remaining["S"]) == ("converged", [CONCEPT])


def test_saving(run, tmp_path):
    model = tmp_path / "model.json"
    assert run("learn", LOANS, "--best-fit", "--save", model).code == 0
    loaded = versionspace.load(model)
    assert repr(loaded) == repr(versionspace.best_fit(LOANS))
    assert loaded.hypothesis.to_json() == CONCEPT
    assert loaded.predict(LOANS).tolist()[:3] == ["yes", "yes", "no"]
    run("learn", UNCERTAIN, "--certainty", "certainty", "--remaining", "--save", model)
    assert [member.to_json() for member in versionspace.load(model).S] == [CONCEPT]


def test_a_fit_pickles():
    fit = pickle.loads(pickle.dumps(best_fit(LOANS)))
    assert (fit.hypothesis.to_json(), fit.space().status) == (CONCEPT, "converged")


def test_a_budget_leaves_the_best_so_far(hard):
    reports = []
    fit = best_fit(hard, budget=20_000, progress=lambda *report: reports.append(report))
    assert (fit.optimal, fit.interrupted) == (False, False)
    assert fit.bound < fit.errors < best_fit(hard, budget=0).errors
    assert len(reports) > 3
    assert reports == sorted(reports)
    assert reports[-1] <= (20_000, 20_000)


def test_ctrl_c_leaves_the_best_so_far(hard):
    def press(steps, budget):
        if steps > 15_000:
            signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        fit = best_fit(hard, progress=press)
    finally:
        signal.signal(signal.SIGINT, previous)
    assert (fit.optimal, fit.interrupted) == (False, True)
    assert fit.errors == sum(fit.hypothesis.covers(row) != (row["y"] == "yes") for row in hard)
    assert fit.errors < best_fit(hard, budget=0).errors


def test_an_unproved_fit_says_so(run):
    out = run("learn", LOANS, "--best-fit", "--budget", "0").out
    assert "so far" in out
    assert "not proved best" in out


def test_a_proof_too_large_to_try_is_not_blamed_on_the_budget(run, monkeypatch):
    monkeypatch.setattr("versionspace.limits.SEARCH_BITS", 1)
    out = run("learn", LOANS, "--best-fit").out
    assert "too much memory" in out
    assert "--budget" not in out


def _sure(*rows):
    return [{"x": x, "y": y, "sure": sure} for x, y, sure in rows]


def test_certainty_beside_labels_says_how_sure_they_are():
    table = _sure(
        ("a", "yes", 1), ("a", "no", 0.2), ("a", "no", 0.3), ("b", "no", 1), ("a", "no", 0)
    )
    fit = best_fit(table, label="y", certainty="sure")
    assert (fit.hypothesis.to_json(), fit.suspects, fit.bound) == ({"x": "a"}, [2, 3], None)
    assert fit.score == pytest.approx((1 + 0.4 + 0.35 + 1 + 0.5) / 2)
    assert fit.hypothesis.language.names == ("x",)
    assert len(fit.space().examples) == 2


def test_signed_certainties_with_a_language_whose_label_is_absent():
    language = Language.parse("attribute job: nominal\nattribute debts: nominal\nlabel ok: yes")
    fit = best_fit(UNCERTAIN, language, label="certainty", certainty="certainty")
    assert fit.hypothesis.to_json() == CONCEPT


@pytest.mark.parametrize("cells", [("90%", "12.5 %", "1"), ("90%", "12,5%", "100%")])
def test_certainties_may_be_percentages(cells):
    labels = ("a", "yes"), ("a", "no"), ("b", "no")
    table = _sure(*[(*row, cell) for row, cell in zip(labels, cells, strict=True)])
    fit = best_fit(table, label="y", certainty="sure")
    assert fit.score == pytest.approx((0.95 + 0.4375 + 1) / 2)


def test_a_label_beside_signed_certainties_is_not_learned_from():
    table = _sure(("a", "yes", 1), ("b", "no", -0.5), ("a", "no", -0.2))
    with pytest.raises(InputError, match="y repeats the sign of sure"):
        best_fit(table, certainty="sure")
    assert best_fit(table, label="y", certainty="sure").hypothesis.to_json() == {"x": "a"}
    assert best_fit(table, label="sure", certainty="sure").hypothesis.to_json() == {"y": "yes"}


def test_a_tiny_balance_still_counts_the_positives():
    assert best_fit(_sure(("a", "yes", 1), ("b", "no", 1)), label="y", balance=1e-4).errors == 0


def test_balance_trades_positives_against_negatives():
    assert best_fit(LOANS, balance=1).hypothesis.to_json() == {}
    assert best_fit(LOANS, balance=0).hypothesis.is_nothing


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (_sure(("a", "yes", 1), ("b", "no", 80)), {"label": "y"}, "row 2: sure is 80"),
        (_sure(("a", "yes", 1), ("b", "no", None)), {"label": "y"}, "row 2: sure is missing"),
        (_sure(("a", "yes", 1), ("b", "no", "very")), {"label": "y"}, "row 2"),
        (_sure(("a", "yes", 1), ("b", "no", 0.5)), {}, "--label"),
        (_sure(("a", "yes", 1), ("b", "no", 1)), {}, "--label"),
        (_sure(("a", "yes", 1), ("b", "no", 0)), {}, "--label"),
        (LOANS, {"certainty": "shure"}, "shure"),
        (LOANS, {"certainty": [1, 0]}, "12 numbers"),
        (LOANS, {"certainty": None, "balance": float("nan")}, "from 0 to 1"),
        (LOANS, {"certainty": None, "top": 0}, "top"),
        (LOANS, {"certainty": None, "budget": -1}, "number of steps"),
    ],
)
def test_bad_input(table, options, message):
    with pytest.raises(InputError, match=message):
        best_fit(table, **{"certainty": "sure", **options})


def test_methods_do_not_mix(run):
    outcome = run("learn", LOANS, "--best-fit", "--rough")
    assert (outcome.code, outcome.out) == (2, "")
    assert "do not go together" in outcome.err


@pytest.mark.parametrize("seed", range(10))
def test_rough_spaces_are_those_of_the_relabelled_tables(seed):
    rng = random.Random(seed)
    language = Language.parse("attribute a: subset { p, q, r }\nattribute b: real\nlabel y: yes")
    keys = [(rng.choice("pqr?"), rng.choice([1, 2])) for _ in range(8)]
    labels = [rng.choice(["yes", "no"]) if key == keys[0] else "no" for key in keys]
    seen = [{y for other, y in zip(keys, labels, strict=True) if other == key} for key in keys]

    def table(labels):
        return [{"a": a, "b": b, "y": y} for (a, b), y in zip(keys, labels, strict=True)]

    spaces = rough_spaces(table(labels), language)
    for space, pick in (spaces.certain, min), (spaces.possible, max):
        expected = versionspace.learn(table(map(pick, seen)), language)
        assert (list(space.S), list(space.G)) == (list(expected.S), list(expected.G))
    mixed = [n for group in spaces.contradictions for n in group.positive + group.negative]
    assert sorted(mixed) == [number for number, both in enumerate(seen, 1) if len(both) == 2]


def test_rows_are_alike_when_the_language_cannot_tell_them_apart():
    language = Language.parse("attribute pair: group of nominal from { a, b }\nlabel y: yes")
    rows = ["p q yes", "p p no", "q p no"]
    table = [dict(zip("aby", row.split(), strict=True)) for row in rows]
    (group,) = rough_spaces(table, language).contradictions
    assert (group.positive, group.negative) == ([1], [3])


def test_both_rough_spaces_are_saved(run, tmp_path):
    result = run("learn", LOANS, "--rough", "--json", "--save", tmp_path / "m.json").json
    assert result["contradictions"] == [{"positive": [1], "negative": [10]}]
    for name, status in ("certain", "collapsed"), ("possible", "converged"):
        assert result[name]["status"] == status
        assert versionspace.load(tmp_path / f"m.{name}.json").status == status


@pytest.mark.parametrize(
    ("name", "positive", "errors", "size"),
    [("vote", "democrat", 24, 1), ("breast-w", "malignant", 35, 4), ("kr-vs-kp", "won", 605, 5)],
)
def test_public_tables_are_proved_at_the_optimum_of_exact_solvers(
    data, name, positive, errors, size
):
    fit = best_fit(data / "uci" / f"{name}.csv", positive=positive)
    assert (fit.errors, fit.hypothesis.size, fit.optimal) == (errors, size, True)


def test_a_budget_without_limit_is_written_as_for_a_space(cases):
    table = cases / "playtennis.csv"
    assert versionspace.best_fit(table, budget=float("inf")).optimal
    assert versionspace.learn_tree(table, smallest=True, budget=float("inf")).optimal


@pytest.mark.parametrize(("more", "is_said"), [("", True), ("5,yes\n", False)])
def test_a_range_that_may_miss_every_valued_positive_is_reported(run, tmp_path, more, is_said):
    table = tmp_path / "few.csv"
    table.write_text("q,c\n1,no\n2,no\n3,no\n?,yes\n3,yes\n" + more)
    found = run("learn", table, "--tolerate", "1,0", "--json").json
    assert (found["status"], found["S_complete"]) == ("open", not is_said)
