"""The searches leave out only work that could not change their answers."""

from random import Random

import pytest

from tests.oracle.richer import EVERY_KIND
from tests.oracle.space import as_table, random_examples, random_language
from versionspace import DynamicSpace, Language, learn_rules
from versionspace.row_sets import rows_of


def test_a_default_that_needs_a_rule_for_each_row_is_given_up():
    rows = [{"town": "home" if n < 100 else f"t{n}", "y": n < 100} for n in range(1000)]
    reports = []
    rules = learn_rules(rows, exact=True, progress=lambda *report: reports.append(report))
    assert (rules.conditions, rules.errors) == (1, 0) and 0 < len(reports) < 200


def test_a_set_sheds_many_values_if_each_has_the_rows_to_show_it():
    rows = [{"v": f"v{n % 100}", "y": n % 2} for n in range(4000)]
    rules = learn_rules(rows, Language.parse("attribute v: subset"))
    assert (rules.conditions, rules.errors) == (1, 0)


@pytest.mark.parametrize("maker", EVERY_KIND)
def test_no_block_is_passed_over_that_would_survive(maker, set_mode):
    rng = Random(maker.__name__)
    language = random_language(rng, [maker, rng.choice(EVERY_KIND)], most=200)
    examples = random_examples(rng, language, 14, 0.1, noise=0.4)

    def learned():
        space = DynamicSpace(Language.parse(language.text))
        rows = zip(as_table(examples), examples, strict=True)
        return [space.add(row, sign) for row, (_, sign) in rows], space.blocks

    quick = learned()
    set_mode("off")
    assert learned() == quick


@pytest.mark.parametrize("members", [0, 1, 100, 30_000])
def test_sparse_and_dense_sets_give_their_rows(members):
    rows = sorted(Random(members).sample(range(50_000), members))
    assert rows_of(sum(1 << row for row in rows)).tolist() == rows


def test_the_commonest_class_need_not_be_the_default():
    rows = [{"town": f"t{n}" if n < 200 else "home", "y": n < 200} for n in range(600)]
    rules = learn_rules(rows, exact=True)
    assert (rules.conditions, rules.errors, rules.default) == (1, 0, "true")


def test_rules_predict_many_values_in_slices(every_mode):
    rows = [{"town": f"t{n}", "class": "abc"[n % 3]} for n in range(12)] * 3
    rules = learn_rules(rows, exact=True)
    assert rules.predict(rows).tolist() == [row["class"] for row in rows]
