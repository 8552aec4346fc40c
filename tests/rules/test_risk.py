"""Rules and trees that rank risk, take weights and stay small. Most tests run for both."""

import json
import math
import pickle
import sqlite3
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import AdaBoostClassifier
from sklearn.metrics import roc_auc_score

import versionspace
from tests.models.plain import sqlite_labels, swipl_answers
from versionspace import InputError, best_fit, learn_rules, learn_tree
from versionspace.estimators import RuleSetClassifier, TreeClassifier, VersionSpaceClassifier
from versionspace.learners.evaluation import auc

learners = pytest.mark.parametrize("learn", [learn_rules, learn_tree])
classifiers = pytest.mark.parametrize("classifier", [RuleSetClassifier, TreeClassifier])


def loans(count=3000, seed=0):
    """The risk is 1%, or 20% where debt is above 0.8. So `repaid` is commonest everywhere."""
    rng = np.random.default_rng(seed)
    table = pd.DataFrame({"debt": rng.random(count), "town": rng.choice(list("pqr"), count)})
    is_lost = rng.random(count) < np.where(table.debt > 0.8, 0.2, 0.01)
    return table.assign(outcome=np.where(is_lost, "default", "repaid"))


def mixed(count=300, seed=0):
    """Three classes that depend on words and numbers, with noise and gaps."""
    rng = np.random.default_rng(seed)
    x, z, word = rng.random(count).round(2), rng.integers(9, size=count), rng.choice(3, count)
    labels = np.where(x < 0.3, 0, np.where((word == 0) | (z > 6), 1, 2))
    labels = np.where(rng.random(count) < 0.15, rng.choice(3, count), labels)
    x[rng.random(count) < 0.1] = np.nan
    words, names = np.array(["red", "green", "blue"]), np.array(["low", "mid", "top"])
    return pd.DataFrame({"x": x, "z": z, "word": words[word], "y": names[labels]})


def size(model):
    return model.conditions if isinstance(model, versionspace.RuleSet) else model.leaves


@learners
def test_a_rare_class_is_ranked_though_no_label_changes(learn):
    model = learn(loans())
    asked = [{"debt": debt, "town": "p"} for debt in (0.1, 0.7, 0.9)]
    assert model.frequencies(asked)[:, 0] == pytest.approx([0.01, 0.01, 0.2], abs=0.03)
    assert set(model.predict(asked)) == {"repaid"}
    assert size(model) <= 3
    assert model.importances["debt"] > 0.9


@learners
@pytest.mark.parametrize("share", [0.5, 0.05])
def test_noise_alone_gets_no_model(learn, share):
    for seed in range(3):
        labels = np.random.default_rng(100 + seed).random(1000) < share
        assert size(learn(loans(1000, seed).assign(outcome=labels))) == (learn is learn_tree)


@pytest.mark.parametrize(
    "model",
    [
        RuleSetClassifier(),
        RuleSetClassifier(exact=True),
        TreeClassifier(),
        TreeClassifier(prune=False),
    ],
    ids=str,
)
def test_probabilities_are_never_certain_and_agree_with_the_labels(model):
    table = mixed(30 if getattr(model, "exact", False) else 150)
    X, y = table.drop(columns="y"), table.y
    for weights in (None, np.random.default_rng(0).random(len(y)) ** 4):
        shares = model.fit(X, y, weights).predict_proba(X)
        assert ((shares > 0) & (shares < 1)).all() and np.allclose(shares.sum(axis=1), 1)
        assert (model.classes_[shares.argmax(axis=1)] == model.model_.predict(X)).all()


def test_text_json_and_pages_show_the_shares(run, tmp_path):
    (table := loans()).to_csv(path := tmp_path / "loans.csv", index=False)
    rules, tree = learn_rules(table), learn_tree(table)
    risky = rules.fired([{"debt": 0.9, "town": "p"}])[0]
    share = (table.outcome[rules.fired(table) == risky] == "default").mean()
    overall = (table.outcome == "default").mean()
    assert f"({share:.0%} default, against {overall:.1%} overall)" in str(rules)
    assert f"{share:.0%} default" in versionspace.report(rules)
    for command, model in (("rules", rules), ("tree", tree)):
        text = run(command, path).out.replace("\n", " ")
        assert f"Overall: {overall:.1%} default." in text and text.count("% default") > 2
        assert "% default" in versionspace.report(model)
    found = run("rules", path, "--json").json
    assert found["overall"]["default"] == pytest.approx(overall)
    assert [*found["rules"], found["otherwise"]][risky]["shares"]["default"] == pytest.approx(share)


@learners
def test_exports_give_the_rule_and_its_probability(learn):
    table = mixed()
    model, instances = learn(table), table.drop(columns="y").assign(rule=0)
    with sqlite3.connect(":memory:") as database:
        instances.to_sql("data", database, index=False)
        found = database.execute(versionspace.export(model, "sql")).fetchall()
    numbers = model.decisions.choices(model.logic.instances(table)) + 1
    numbers = [0 if n > len(model.decisions.rules) else n for n in numbers.tolist()]
    assert [row[-3] for row in found] == numbers
    assert [row[-2] for row in found] == pytest.approx(model.frequencies(table).max(axis=1))
    assert [row[-1] for row in found] == list(model.predict(table))
    (answer,) = model.query("classify([x=0.1, z=1, word=red], Label, _, P)")
    expected = model.frequencies([{"x": 0.1, "z": 1, "word": "red"}]).max()
    assert (answer["Label"], answer["P"]) == ("low", pytest.approx(expected))


@pytest.mark.parametrize(
    ("learn", "options"),
    [
        (learn_rules, {}),
        (learn_rules, {"max_size": 2}),
        (learn_rules, {"class_weight": "balanced"}),
        (learn_rules, {"exact": True}),
        (learn_tree, {}),
        (learn_tree, {"class_weight": {"low": 0.3}}),
        (learn_tree, {"prune": False}),
        (learn_tree, {"smallest": True, "max_depth": 2}),
    ],
)
@pytest.mark.parametrize("seed", range(2))
def test_whole_weights_equal_repeated_rows(learn, options, seed):
    table = mixed(30 if "exact" in options else 120, seed)
    weights = np.random.default_rng(seed).integers(4, size=len(table))
    weighted = learn(table, sample_weight=weights, **options)
    repeated = learn(table.iloc[np.arange(len(table)).repeat(weights)], **options)
    assert np.allclose(weighted.frequencies(table), repeated.frequencies(table))
    assert (size(weighted), weighted.errors) == (size(repeated), repeated.errors)


def test_whole_weights_equal_repeated_rows_in_a_best_fit():
    table = loans(200).assign(outcome=lambda t: (t.debt > 0.5) ^ (t.index % 7 == 0))
    weights = np.random.default_rng(0).integers(1, 9, size=200)
    weighted = best_fit(table, sample_weight=weights)
    repeated = best_fit(table.iloc[np.arange(200).repeat(weights)])
    assert (str(weighted.hypothesis), weighted.score) == (str(repeated.hypothesis), repeated.score)


@learners
def test_other_weights_are_scaled_to_a_mean_of_one(learn):
    table, weights = mixed(), np.random.default_rng(0).random(300)
    assert str(learn(table, sample_weight=np.full(300, 1 / 300))) == str(learn(table))
    model = learn(table, sample_weight=weights / 1e6)
    assert str(model) == str(learn(table, sample_weight=weights))
    assert model.to_frame().support.sum() == pytest.approx(300, abs=0.01)


@learners
def test_balanced_classes_find_the_rare_one_without_fitting_its_noise(learn, tmp_path):
    model = learn(loans(), class_weight="balanced")
    asked = [{"debt": debt, "town": "p"} for debt in (0.5, 0.9)]
    assert list(model.predict(asked)) == ["repaid", "default"] and size(model) <= 6
    model.save(tmp_path / "model.json")
    assert str(versionspace.load(tmp_path / "model.json")) == str(model)


def test_boosting_takes_the_tree():
    X = np.random.default_rng(0).random((600, 3))
    y = X.sum(axis=1) > 1.5
    stump = TreeClassifier(max_depth=1)
    boosted = AdaBoostClassifier(stump, n_estimators=20).fit(X, y)
    assert boosted.score(X, y) > stump.fit(X, y).score(X, y) + 0.15


@pytest.mark.parametrize("command", ["rules", "tree"])
def test_the_command_takes_a_column_of_weights(run, tmp_path, command):
    table, weights = mixed(100), np.arange(100) % 3 + 1
    table.assign(w=weights).to_csv(weighted := tmp_path / "weighted.csv", index=False)
    repeats = weights * np.where(table.y == "low", 2, 1)
    table.iloc[np.arange(100).repeat(repeats)].to_csv(plain := tmp_path / "plain.csv", index=False)
    found = run(command, weighted, "--sample-weight", "w", "--class-weight", "low=2", "--json").json
    assert found | {"notes": []} == run(command, plain, "--json").json | {"notes": []}
    assert run(command, plain, "--class-weight", "low").code == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"sample_weight": [1, 2]}, "or 50 numbers"),
        ({"sample_weight": [-1] + [1] * 49}, "row 1: the weight is -1"),
        ({"sample_weight": [math.nan] * 50}, "missing or not a number"),
        ({"sample_weight": [0] * 50}, "zero"),
        ({"sample_weight": [1e12] * 50}, "Divide them"),
        ({"class_weight": {"lwo": 2}}, "classes are low, mid and top"),
        ({"class_weight": {"low": -2}}, "Give a number from 0"),
        ({"class_weight": "even"}, "balanced"),
    ],
)
def test_bad_weights(options, message):
    with pytest.raises(InputError, match=message):
        learn_rules(mixed(50), **options)


def entropy(table, groups):
    counts = pd.crosstab(groups, table.y).to_numpy()
    return -(counts * np.log2(np.maximum(counts, 1) / counts.sum(axis=1, keepdims=True))).sum()


@pytest.mark.parametrize("options", [{}, {"exact": True}])
def test_more_room_for_rules_never_hurts(options):
    table, bits = mixed(24 if options else 400), []
    for most in range(6):
        rules = learn_rules(table, max_size=most, **options)
        assert rules.conditions <= most
        bits.append(rules.errors if options else entropy(table, rules.fired(table)))
    assert bits[0] > bits[1] > bits[2] >= bits[5]


def test_one_condition_is_the_best_single_one():
    table = mixed(400).drop(columns="x")
    tests = [table.z > cut for cut in range(8)] + [table.word == w for w in set(table.word)]
    found = entropy(table, learn_rules(table, max_size=1).fired(table))
    assert found == pytest.approx(min(entropy(table, test) for test in tests))


@pytest.mark.parametrize("options", [{}, {"prune": False}, {"smallest": True, "max_depth": 2}])
def test_the_limit_on_leaves_holds(options):
    table = mixed(80)
    trees = [learn_tree(table, max_leaves=most, **options) for most in (1, 2, 3, 4, 7)]
    assert all(tree.leaves <= most for tree, most in zip(trees, (1, 2, 3, 4, 7), strict=True))
    assert trees[0].errors > trees[2].errors >= trees[4].errors


def test_a_limited_tree_is_the_best_way_to_cut_the_whole_one_back():
    table = mixed(500).drop(columns="word")
    whole = learn_tree(table, prune=False, max_depth=3)
    tests = [at for at, node in enumerate(whole.nodes) if node.branches]

    def cost(leaves):
        return sum(n.size * n.entropy + np.count_nonzero(n.counts) + n.errors / 2 for n in leaves)

    def cut_backs(count):
        for kept in combinations(tests, count):
            if 0 in kept and all(whole.nodes[at].parent in (None, *kept) for at in kept):
                yield [n for at, n in enumerate(whole.nodes) if n.parent in kept and at not in kept]

    for most in (2, 3, 4, 5):
        tree = learn_tree(table, prune=False, max_depth=3, max_leaves=most)
        best = min(cost(leaves) for count in range(1, most) for leaves in cut_backs(count))
        assert cost(node for node in tree.nodes if not node.branches) == pytest.approx(best)


@pytest.mark.parametrize("cells", [[0.25, -3.899421730054339, 7.5], ["a", "b", "c"]])
@pytest.mark.parametrize("exact", [False, True])
def test_a_rule_says_that_a_value_is_missing_or_known(cells, exact, tmp_path):
    rows = [{"income": cell} for cell in [*cells, None, None]]
    labels = ["no" if row["income"] is None else "yes" for row in rows]
    rules = learn_rules([r | {"y": y} for r, y in zip(rows, labels, strict=True)] * 9, exact=exact)
    (rule,) = rules
    assert rule.hypothesis.to_json() == {"income": {"known": rule.label == "yes"}}
    rules.save(tmp_path / "rules.json")
    assert list(versionspace.load(tmp_path / "rules.json").predict(rows)) == labels
    assert sqlite_labels(rules, rows) == swipl_answers([(rules, rows)], tmp_path)[0] == labels


@learners
@pytest.mark.parametrize(
    ("low", "high", "text"),
    [
        (0.49981234, 0.50031234, "0.5"),
        (1.23, 1.24, "1.23"),
        (-3.8994217, -3.1, "-3.5"),
        (130.5, 910.25, "500"),
        (1.11e-9, 1.36e-9, "1.2e-09"),
        (0.1 + 0.2, 0.3000000000000001, "0.30000000000000004"),
    ],
)
def test_a_threshold_has_no_more_digits_than_it_needs(learn, low, high, text):
    model = learn([{"x": low, "y": "a"}, {"x": high, "y": "b"}] * 15)
    assert f" {text} " in str(model) and not model.errors


@pytest.mark.parametrize(
    ("rows", "leaves"),
    [
        ([("blue", "left"), ("black", "right"), ("white", "ahead")], 3),
        (
            [
                ("up", "up", "no"),
                ("up", "down", "yes"),
                ("down", "up", "yes"),
                ("down", "down", "no"),
            ],
            4,
        ),
        ([(*(f"b{bit}" for bit in f"{n:05b}"), n.bit_count() % 2) for n in range(32)], 32),
    ],
)
def test_a_small_clean_table_gets_its_exact_tree(rows, leaves):
    tree = learn_tree([{f"c{at}": cell for at, cell in enumerate(row)} for row in rows])
    assert (tree.leaves, tree.errors) == (leaves, 0)


@learners
def test_a_mislabelled_row_is_not_picked_out_by_its_name(learn):
    rows = [
        {"client": f"c{n * 7 % 3000}", "a": "pq"[n % 2], "y": (n % 2 == 0) ^ (n == 7)}
        for n in range(3000)
    ]
    assert learn(rows).importances["client"] == 0


def test_many_values_that_each_matter_get_their_branches_at_once():
    tree = learn_tree([{"code": f"c{n % 60}", "y": f"k{n % 60 % 3}"} for n in range(3000)])
    assert not tree.errors and max(tree.depths) == 1


@classifiers
@pytest.mark.parametrize("dtype", [str, "category"])
def test_a_pickle_holds_no_training_row(classifier, dtype):
    table = mixed().assign(client=pd.Series([f"client-{n:04}" for n in range(300)], dtype=dtype))
    X, y = table.drop(columns="y"), table.y
    model = classifier().fit(X, y)
    assert b"client-0" not in (pickled := pickle.dumps(model))
    shouted = X.assign(word=X.word.str.upper())
    assert (pickle.loads(pickled).predict_proba(shouted) == model.predict_proba(shouted)).all()


@classifiers
def test_frames_and_importances(classifier):
    table = mixed().assign(same="k")
    X, y = table.drop(columns="y"), table.y
    model = classifier().fit(X, y)
    frame, importances = model.to_frame(), model.feature_importances_
    assert frame.support.sum() == 300
    assert (frame.support * frame.precision).sum() == pytest.approx(300 * model.score(X, y))
    assert set(map(tuple, model.predict_proba(X))) == set(map(tuple, frame.iloc[:, -3:].to_numpy()))
    assert importances.sum() == pytest.approx(1) and importances.argmax() == 0
    assert importances[3] == 0


@pytest.mark.filterwarnings("ignore::versionspace.estimators.CollapseWarning")
@pytest.mark.parametrize("classifier", [RuleSetClassifier, TreeClassifier, VersionSpaceClassifier])
def test_export_takes_a_fitted_estimator(classifier):
    table = mixed()
    X, y = table.drop(columns="y"), np.where(table.y == "low", "p", "q")
    model, rows = classifier().fit(X, y), json.loads(X.to_json(orient="records"))
    assert sqlite_labels(model, rows) == list(model.predict(X))
    with pytest.raises(InputError, match="not a model"):
        versionspace.export(classifier(), "sql")


def test_evaluate_reports_auc_and_balanced_accuracy(run, tmp_path):
    loans().to_csv(path := tmp_path / "loans.csv", index=False)
    options = "--learner", "majority", "--learner", "rules", "--folds", 3, "--json"
    majority, rules = run("evaluate", path, *options).json["learners"]
    assert (majority["auc"], majority["balanced_accuracy"]) == (0.5, 0.5) and rules["auc"] > 0.75
    _, balanced = run("evaluate", path, *options, "--class-weight", "balanced").json["learners"]
    assert balanced["balanced_accuracy"] > 0.75


def test_the_auc_is_scikit_learns():
    rng = np.random.default_rng(0)
    classes, weights = rng.integers(3, size=200), rng.random(200)
    ratings = rng.integers(1, 4, size=(200, 3)) + np.eye(3)[classes]
    ratings /= ratings.sum(axis=1, keepdims=True)
    expected = roc_auc_score(classes, ratings, sample_weight=weights, multi_class="ovr")
    assert auc(classes, ratings, weights) == pytest.approx(expected)


def test_a_score_may_see_the_totals_of_its_task():
    seen = []

    def lift(p, n, P, N, all_P, all_N):
        seen.append((P.max(), all_P, all_N))
        return p - (p + n) * all_P / (all_P + all_N)

    table = mixed().assign(y=lambda t: t.y == "mid")
    learn_rules(table, score=lift, revise=False)
    assert seen[0] == (table.y.sum(), table.y.sum(), (~table.y).sum())
    assert seen[1][0] < seen[1][1] == seen[0][1]
    assert learn_rules(table, score=lambda p, n, P, N, m=2: (p + m / 2) / (p + n + m)).rules
    with pytest.raises(InputError, match="A score takes"):
        learn_rules(table, score=lambda p, n, P, N, task: p)


def test_revision_is_asked_for_on_its_own():
    table, fresh = mixed(), mixed(1000, seed=1)
    raw, revised = (learn_rules(table, stop=lambda *_: False, revise=one) for one in (None, True))
    assert revised.conditions < raw.conditions / 2
    assert (revised.predict(fresh) == fresh.y).mean() > (raw.predict(fresh) == fresh.y).mean()
    assert str(learn_rules(table, revise=False)) != str(learn_rules(table))


def test_a_balance_ranks_subgroups_by_weighted_relative_accuracy():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({name: rng.choice(list("pqr"), 200) for name in "abc"})
    target = rng.random(200) < 0.2 + 0.3 * (table.a == "p") + 0.2 * (table.b == "q")
    tests = [table[name] == value for name in "abc" for value in "pqr"]
    groups = (np.all(some, axis=0) for count in (1, 2, 3) for some in combinations(tests, count))
    qualities = {rows.tobytes(): (target[rows] - target.mean()).sum() / 200 for rows in groups}
    fit = best_fit(table.assign(y=target), balance=1 - target.mean(), top=10)
    found = [each.score / 200 - target.mean() * (1 - target.mean()) for each in fit.ranking]
    assert found == pytest.approx(sorted(qualities.values(), reverse=True)[:10])
