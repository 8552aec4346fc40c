"""Every language of the gallery keeps the laws and learns its table; so do the MONK's problems."""

import csv
from itertools import combinations, product
from pathlib import Path

import pytest

from versionspace import Language, check, learn

EXAMPLES = Path(__file__).parents[2] / "examples"
GALLERY = sorted((EXAMPLES / "gallery").glob("*.vsl"))
SHAPES = ["round", "square", "octagon"]
ROBOT = {
    "head_shape": SHAPES,
    "body_shape": SHAPES,
    "is_smiling": ["yes", "no"],
    "holding": ["sword", "balloon", "flag"],
    "jacket_color": ["red", "yellow", "green", "blue"],
    "has_tie": ["yes", "no"],
}
CONCEPTS = {
    "monks-1": lambda r: r["head_shape"] == r["body_shape"] or r["jacket_color"] == "red",
    "monks-2": lambda r: sum(r[name] == values[0] for name, values in ROBOT.items()) == 2,
}


@pytest.mark.parametrize("language", GALLERY, ids=lambda path: path.stem)
def test_a_language_of_the_gallery(language):
    table = language.with_suffix(".csv")
    found = check(language, table)
    assert found.problems == ()
    assert all(found.tried.values())
    space = learn(table, language)
    signs = ["positive" if sign else "negative" for sign in space.examples.positive]
    assert list(space.verdicts(table)) == signs
    readme = (language.parent / "README.md").read_text(encoding="utf-8")
    for text in map(str, space.S):
        shortened = " and ".join([*text.split(" and ")[:3], "..."])
        assert f"`{text}`" in readme or f"`{shortened}`" in readme


def test_five_grids_teach_the_rules_of_sudoku():
    cells = list(product(range(1, 5), repeat=2))
    rules = {
        f"c{r}{c}_c{s}{d}": "!="
        for (r, c), (s, d) in combinations(cells, 2)
        if r == s or c == d or ((r > 2, c > 2) == (s > 2, d > 2))
    }
    space = learn(EXAMPLES / "gallery/sudoku.csv", EXAMPLES / "gallery/sudoku.vsl")
    assert [hypothesis.to_json() for hypothesis in space.S] == [rules]


@pytest.mark.parametrize("name", ["monks-1", "monks-2"])
def test_a_monks_problem_is_stated(name):
    language = Language.from_file(EXAMPLES / f"{name}.vsl")
    robots = [dict(zip(ROBOT, values, strict=True)) for values in product(*ROBOT.values())]
    space = learn([{**robot, "class": int(CONCEPTS[name](robot))} for robot in robots], language)
    assert space.status != "collapsed"


def test_monks_2_is_right_on_every_test_row(data):
    space = learn(data / "uci/monks-2-train.csv", EXAMPLES / "monks-2.vsl")
    test = data / "uci/monks-2-test.csv"
    with test.open() as lines:
        truth = [{"1": "positive", "0": "negative"}[row["class"]] for row in csv.DictReader(lines)]
    assert len(truth) == 432
    assert list(space.verdicts(test)) == truth


@pytest.mark.parametrize("language", GALLERY, ids=lambda path: path.stem)
def test_every_command_takes_it(run, tmp_path, language):
    table, model = language.with_suffix(".csv"), tmp_path / "model.json"

    def answer(*words):
        outcome = run(*words, "--json")
        assert outcome.code == 0, outcome.err
        return outcome.json

    learned = answer("learn", table, "--language", language, "--trace", "--save", model)
    assert learned["steps"][-1]["S"] == learned["S"] == answer("merge", model, model)["S"]
    assert len(answer("query", model, "g(H)")) == len(learned["G"]) == learned["G_size"]
    assert "unknown" not in [row["verdict"] for row in answer("classify", model, table)]
    assert answer("ask", model, table) is None
    best_fit = "learn", table, "--language", language, "--best-fit"
    if "limit rules" in language.read_text(encoding="utf-8"):
        assert "A best fit is one rule" in run(*best_fit).err
    else:
        assert answer(*best_fit)["errors"] == 0
    assert answer("rules", table, "--language", language, "--exact")["errors"] == 0
    assert answer("tree", table, "--language", language, "--no-prune")["errors"] == 0
    assert answer("check", language)["problems"] == []
    assert run("report", model, "--output", tmp_path / "report.html").code == 0
