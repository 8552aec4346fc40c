"""One contract for every type of model, and boundary sets and hypotheses as collections."""

import pickle
from pathlib import Path

import pytest

import versionspace
from versionspace import InputError, Language, VersionSpace

CASES = Path(__file__).parents[1] / "cases"
FIXTURES = Path(__file__).parent / "fixtures"
ROWS = [
    {"sky": "sun", "wind": 2, "play": "go"},
    {"sky": "sun", "wind": 4, "play": "go"},
    {"sky": "rain", "wind": 9, "play": "stay"},
    {"sky": "rain", "wind": 8, "play": "stay"},
]
LEARNERS = {
    "space": versionspace.learn,
    "best_fit": versionspace.best_fit,
    "rules": lambda rows, **options: versionspace.learn_rules(rows, exact=True, **options),
    "tree": versionspace.learn_tree,
}


@pytest.mark.parametrize("name", LEARNERS)
def test_every_model_answers_alike_before_and_after_saving(name, tmp_path):
    learned = LEARNERS[name](ROWS, positive="go")
    learned.save(tmp_path / "m.json")
    labels = [row["play"] for row in ROWS]
    for model in learned, versionspace.load(tmp_path / "m.json"):
        assert type(model) is type(learned)
        assert isinstance(model, versionspace.Model)
        assert repr(model) == repr(learned)
        assert model.predict(ROWS).tolist() == labels
        assert [model.classify(row).label for row in ROWS] == labels
        (solution,) = model.query("classify([sky=sun, wind=2], X)")
        assert solution == {"X": "positive" if name == "space" else "go"}


def test_a_space_predicts_nothing_where_its_hypotheses_disagree():
    space, odd = versionspace.learn(ROWS, positive="go"), {"sky": "sun", "wind": 20}
    assert (space.predict([odd]).tolist(), space.classify(odd).label) == ([None], None)


def test_a_best_fit_keeps_its_figures(tmp_path):
    fit = versionspace.best_fit(CASES / "playtennis.csv", top=3)
    fit.save(tmp_path / "m.json")
    for copy in versionspace.load(tmp_path / "m.json"), pickle.loads(pickle.dumps(fit)):
        assert (copy.ranking, copy.search, copy.errors) == (fit.ranking, fit.search, fit.errors)
    with pytest.raises(InputError, match="does not keep its examples"):
        versionspace.load(tmp_path / "m.json").space()


@pytest.mark.parametrize("name", LEARNERS)
def test_version_1_is_saved_again_as_version_2_with_the_same_answers(name, tmp_path):
    table = CASES / ("enjoysport.csv" if name == "space" else "playtennis.csv")
    old = versionspace.load(FIXTURES / f"{name}-1.json")
    old.save(tmp_path / "m.json")
    assert '"version": 2' in (tmp_path / "m.json").read_text()
    new = versionspace.load(tmp_path / "m.json")
    assert new.predict(table).tolist() == old.predict(table).tolist()


def test_a_best_fit_of_version_1_says_that_it_has_no_figures():
    with pytest.raises(InputError, match="earlier release"):
        _ = versionspace.load(FIXTURES / "best_fit-1.json").errors


def pairs(count):
    """A space whose G has 2 ** count members."""
    names = [f"a{n}" for n in range(2 * count)]
    space = VersionSpace(Language.parse("\n".join(f"attribute {n}: boolean" for n in names)))
    space.add(dict.fromkeys(names, True), True)
    for pair in range(count):
        space.add({name: n // 2 != pair for n, name in enumerate(names)}, False)
    return space


@pytest.mark.parametrize("count", [2, 8])
def test_a_boundary_is_indexed_as_its_list_is(count):
    general = pairs(count).G
    members = list(general)
    assert len(general) == len(set(members)) == 2**count
    for index in 0, 3, -1, -4, slice(1, 3), slice(-3, None), slice(None, None, -2), slice(9, 2):
        assert general[index] == members[index]
    assert repr(general).startswith(repr(members[:4])[:-1])
    for index in 2**count, -(2**count) - 1:
        with pytest.raises(IndexError):
            general[index]


def test_a_huge_boundary_is_counted_without_listing_or_has_no_length():
    assert len(pairs(40).G) == 2**40
    general = pairs(70).G
    with pytest.raises(TypeError, match="too many"):
        len(general)
    assert general and general[20].size == 70


def test_a_hypothesis_gives_the_constraint_of_an_attribute():
    space = versionspace.learn(ROWS, positive="go")
    assert (space.S[0]["sky"], space.S[0]["wind"]) == ("sun", {"ge": 2, "le": 4})
    assert space.G[0]["wind"] == "?"
    with pytest.raises(KeyError):
        space.S[0]["skies"]
