"""Rule sets against Weka's JRip and wittgenstein, with default settings and the same folds."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from functools import partial

import numpy as np

from benchmarks.harness import Options, Row, best_of
from benchmarks.suites._rippers import jrip, wittgenstein
from benchmarks.suites._weka import Outcome
from versionspace import Language, learn_rules
from versionspace.learners.classes import read_classes
from versionspace.learners.evaluation import stratified_folds
from versionspace.reading import Examples
from versionspace.tables.columns import Rows

_QUICK = ("iris", "vote", "tic-tac-toe")
_FOLDS = 10
_ROWS_TRAINED = 12_000
"""Of a long table, only so many of the ten folds are run as keep the peers' time within reason."""

_PEERS = ("JRip", "wittgenstein")


def run(options: Options) -> Iterable[Row]:
    paths = sorted(options.dataset("uci").glob("*.csv"))
    results = []
    learn_rules(paths[-1])  # Starts Prolog, as Java has started before JRip's clock does.
    for path in (path for path in paths if not options.quick or path.stem in _QUICK):
        examples = read_classes(path)
        folds = stratified_folds(examples.labels.codes, _FOLDS)
        count = 2 if options.quick else min(max(_ROWS_TRAINED // len(examples), 1), _FOLDS)
        ours = _mean([_ours(examples, folds, fold) for fold in range(count)])
        theirs = (
            _mean(jrip(examples, folds, count, options.scratch)),
            _mean(wittgenstein(examples, folds, count)),
        )
        results.append((ours, *theirs))
        targets = (10, 50) if path.stem == "adult" else (1, None)
        for name, peer, faster in zip(_PEERS, theirs, targets, strict=True):
            work = f"{path.stem}, {count} of {_FOLDS} folds"
            yield Row(work, ours.seconds, name, peer.seconds, faster, note=_compared(ours, peer))
    if not options.quick:
        yield from _means(*map(_mean, zip(*results, strict=True)))
    yield from _exact(options)


def _ours(examples: Examples, folds: Rows, fold: int) -> Outcome:
    train, test = examples.take(folds != fold), examples.take(folds == fold)
    timing = best_of(partial(learn_rules, train), 1)
    accuracy = np.mean(timing.result.predict(test) == test.labels.cells())
    return Outcome(float(accuracy), timing.result.conditions, timing.seconds)


def _mean(outcomes: Sequence[Outcome]) -> Outcome:
    return Outcome(*np.mean(list(map(astuple, outcomes)), axis=0).tolist())


def _compared(ours: Outcome, peer: Outcome) -> str:
    return (
        f"{ours.accuracy:.1%} with {ours.size:.1f} conditions, "
        f"against {peer.accuracy:.1%} with {peer.size:.1f}"
    )


def _means(ours: Outcome, *theirs: Outcome) -> Iterator[Row]:
    for name, peer in zip(_PEERS, theirs, strict=True):
        yield Row(
            "Mean over the tables",
            ours.seconds,
            name,
            peer.seconds,
            target="higher accuracy, fewer conditions",
            met=ours.accuracy > peer.accuracy and ours.size < peer.size,
            note=_compared(ours, peer),
        )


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
