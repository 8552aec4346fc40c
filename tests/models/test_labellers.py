"""What the models have in common in Python."""

import pytest

from versionspace import (
    InputError,
    Language,
    best_fit,
    check,
    learn,
    learn_rules,
    learn_tree,
    load,
    read_examples,
)

LABELLERS = [best_fit, learn_rules, learn_tree]
ROWS = [{"a": a, "b": b, "class": y} for a, y in [("on", "yes"), ("off", "no")] for b in "xy"]


@pytest.mark.parametrize("learner", LABELLERS)
def test_a_model_predicts_the_same_once_saved(learner, tmp_path):
    model = learner(ROWS * 3)
    model.save(tmp_path / "model.json")
    for each in (model, load(tmp_path / "model.json")):
        for table in (ROWS, read_examples(ROWS)):
            assert list(each.predict(table)) == [row["class"] for row in ROWS]


@pytest.mark.parametrize(
    "apply",
    [
        lambda examples: learn(ROWS).verdicts(examples),
        lambda examples: best_fit(ROWS).hypothesis.covered(examples),
        *(lambda examples, by=by: by(ROWS * 3).predict(examples) for by in LABELLERS),
    ],
)
def test_examples_in_another_language_are_refused(apply):
    swapped = read_examples([{name: row[name] for name in ("b", "a", "class")} for row in ROWS])
    with pytest.raises(InputError, match="another language"):
        apply(swapped)


@pytest.mark.parametrize(
    "use",
    [
        lambda language, good, bad: check(language, bad),
        lambda language, good, bad: learn(good, language).classify_all(bad).verdicts,
        lambda language, good, bad: learn(good, language).ask(bad),
        *(lambda language, good, bad, by=by: by(bad, language) for by in LABELLERS),
        *(lambda language, good, bad, by=by: by(good, language).predict(bad) for by in LABELLERS),
    ],
)
def test_a_value_that_a_kind_refuses_is_named_with_its_line(use, tmp_path):
    (tmp_path / "digit.pl").write_text("most_specific(T, N) :- atom_number(T, N).\nparent(1, odd).")
    (tmp_path / "digit.vsl").write_text('kind digit from "digit.pl"\nattribute n: digit')
    (tmp_path / "good.csv").write_text("n,class\n1,yes\n2,no\n")
    (tmp_path / "bad.csv").write_text("n,class\n1,yes\n2,no\nten,no\n")
    with pytest.raises(InputError, match=r"bad\.csv, line 4, for n: "):
        use(tmp_path / "digit.vsl", tmp_path / "good.csv", tmp_path / "bad.csv")


def test_a_group_of_a_taxonomy_is_no_value():
    language = Language.parse("attribute sport: taxonomy { ball { polo, golf }, judo }")
    with pytest.raises(InputError, match=r"row 2.*Ball. is a group.*leaves"):
        learn([{"sport": "polo", "y": "yes"}, {"sport": "Ball", "y": "no"}], language)


@pytest.mark.parametrize("learner", [learn, *LABELLERS])
def test_options_for_reading_are_not_ignored_on_examples(learner):
    examples = read_examples(ROWS)
    for options in ({"positive": "no"}, {"label": "b"}, {"ignore": "a"}):
        with pytest.raises(InputError, match="read already"):
            learner(examples, **options)
    with pytest.raises(TypeError, match="tolerance"):
        learner(examples, tolerance=(1, 1))
