"""Rule sets against Weka's JRip, imodels' FIGS and gradient boosting, all with default settings."""

import csv
from collections.abc import Iterator
from functools import partial
from statistics import fmean, median

import numpy as np

from benchmarks.harness import Options, Row, best_of
from benchmarks.suites import _held_out as held_out
from benchmarks.suites._held_out import FOLDS, Figures, Table, cross_validated
from benchmarks.suites._weka import weka
from versionspace import Language, learn_rules, read_examples

_CONDITIONS = (
    "java.util.Arrays.stream(model.getRuleset().toArray())"
    ".mapToDouble(rule -> ((weka.classifiers.rules.Rule) rule).size()).sum()"
)


def run(options: Options) -> Iterator[Row]:
    yield from _exact(options)
    if not options.quick:
        yield _adult(options)
    yield from _held_out(options)


def _adult(options: Options) -> Row:
    from versionspace.estimators import RuleSetClassifier

    table = Table.read(options.dataset("uci/adult.csv"))
    X, y = table.X[table.folds != 0], table.y[table.folds != 0]
    ours = best_of(lambda: RuleSetClassifier().fit(X, y))
    return Row(
        "Fit rules to four fifths of adult", ours, "JRip", jrip(table, options, 1).seconds, 20
    )


def _held_out(options: Options) -> Iterator[Row]:
    from sklearn.ensemble import HistGradientBoostingClassifier

    from versionspace.estimators import RuleSetClassifier

    results, tables = [], held_out.reported_tables(options)
    boosting, losses = partial(HistGradientBoostingClassifier, random_state=0), []
    for table in tables:
        ours = cross_validated(RuleSetClassifier, table, "n_conditions_")
        ripper = jrip(table, options)
        figs = cross_validated(held_out.imodels().FIGSClassifier, table.encoded())
        results.append((ours, ripper, figs))
        # Boosting holds out rows of a long table, and fails if a class has too few for that.
        if np.bincount(table.y).min() >= 3:
            boosted = cross_validated(boosting, table.encoded(fill=False))
            losses.append((ours.log_loss, boosted.log_loss))
        note = f"{_sized(ours)}, AUC {ours.auc:.3f}; JRip {_sized(ripper)}; FIGS {figs.auc:.3f}"
        yield Row(table.path.stem, ours.seconds, "JRip", ripper.seconds, note=note)
    loss, of_boosting = np.mean(losses, axis=0)
    ours, ripper, figs = map(held_out.mean, zip(*results, strict=True))
    middle, of_ripper, of_figs = map(held_out.median, zip(*results, strict=True))
    work = f"Median of {len(tables)} tables"
    yield Row(work, middle.seconds, "JRip", of_ripper.seconds, 1)
    yield Row(work, middle.seconds, "FIGS", of_figs.seconds, 2)
    is_small = middle.size <= 24
    for target, is_met, note in (
        ("the AUC of FIGS", ours.auc >= figs.auc, f"{ours.auc:.3f}, against {figs.auc:.3f}"),
        (
            "less log loss than HistGradientBoosting",
            loss < of_boosting,
            f"{loss:.3f}, against {of_boosting:.3f}, on {len(losses)} tables",
        ),
        (
            "JRip's accuracy, and a median of at most 24 conditions",
            ours.accuracy >= ripper.accuracy and is_small,
            f"{_sized(ours)} (median {middle.size:.0f}), against {_sized(ripper)}",
        ),
    ):
        met = options.quick or bool(is_met)
        yield Row(f"Mean of {len(tables)} tables", ours.seconds, target=target, met=met, note=note)


def jrip(table: Table, options: Options, folds: int = FOLDS) -> Figures:
    examples = read_examples(table.X.assign(label_=table.y.astype(str)), classes=True)
    found = weka("rules.JRip", _CONDITIONS, examples, table.folds, folds, options.scratch)
    accuracy, size = fmean(one.accuracy for one in found), fmean(one.size for one in found)
    return Figures(accuracy, 0, 0, size, median(one.seconds for one in found))


def _sized(figures: Figures) -> str:
    return f"{figures.accuracy:.1%} with {figures.size:.0f} conditions"


def _exact(options: Options) -> Iterator[Row]:
    with options.dataset("uci/mushroom.csv").open(encoding="utf-8") as lines:
        names = next(csv.reader(lines))[:-1]
    subsets = Language.parse("\n".join(f"attribute {name}: subset" for name in names))
    for table, language, most in (("tic-tac-toe", None, 24), ("mushroom", subsets, 7)):
        path = options.dataset(f"uci/{table}.csv")
        timing = best_of(partial(learn_rules, path, language, exact=True), 1)
        rules = timing.result
        yield Row(
            f"Exact rules for {table}",
            timing,
            target=f"no error, at most {most} conditions",
            met=not rules.errors and rules.conditions <= most,
            note=f"{rules.conditions} conditions",
        )
