"""The entry points: Python, the commands, the estimators and the Prolog library."""

import contextlib
import io
import math
import os
import pickle
import re
import subprocess
import sys
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TypeVar
from unittest.mock import patch

import versionspace as vs
from benchmarks.harness import VERSIONSPACE
from benchmarks.suites.sweep.subject import Subject
from versionspace.cli.main import command

T = TypeVar("T")
Entry = Callable[[Subject], object]

_LIBRARY = Path(__file__).parents[3] / "prolog" / "versionspace.pl"
_FEW = 20


class Inapplicable(Exception):
    """The question has no answer for this table, as a sample of an infinite space has none."""


def _only(condition: object, value: T) -> T:
    if not condition:
        raise Inapplicable
    return value


def _nonempty(s: Subject) -> Subject:
    return _only(s.status != "collapsed", s)


def _finite(s: Subject) -> Subject:
    return _only(s.prepared(lambda: s.space.size) != math.inf, _nonempty(s))


def _without(pattern: str, s: Subject) -> Subject:
    """The manual says that this entry point refuses languages that match the pattern."""
    language = s.reading.get("language")
    return _only(not language or not re.search(pattern, language.read_text()), s)


def _for_sql(s: Subject) -> Subject:
    return _without("^kind |include|ipv4", s)


def _one_rule(s: Subject) -> Subject:
    return _without("limit rules", s)


def _add_each(s: Subject) -> None:
    space = vs.VersionSpace(s.space.language, s.tolerate)
    for row in s.rows:
        space.add(row, positive=row["class"] == "yes")
        space.status  # noqa: B018


def _add_to_blocks(s: Subject) -> None:
    space = vs.DynamicSpace(s.space.language)
    for row in s.rows[:500]:
        space.add(row, row["class"] == "yes")


def _refine(s: Subject) -> None:
    least = _nonempty(s).space.S.first(1).members[0]
    for row in s.rows[:_FEW]:
        for wider in islice(least.generalize(row), 1):
            _ = wider >= least, wider.covers(row), list(islice(wider.specialize(row), _FEW))


def _of_space(ask: Callable[[vs.VersionSpace], object]) -> Entry:
    return lambda s: ask(s.space)


def _each(answer: Callable[[dict[str, object]], object], s: Subject) -> None:
    for row in s.unseen.head(_FEW).to_dicts():
        answer(row)


_PYTHON: dict[str, Entry] = {
    "read_examples()": lambda s: vs.read_examples(s.table, **s.reading),
    "learn()": lambda s: s.learn().status,
    "S and G": _of_space(lambda space: (space.S.first(100), space.G.first(100))),
    "size": _of_space(lambda space: (space.size, space.G_size)),
    "conflict": _of_space(lambda space: (space.converged_at, space.collapsed_at, space.conflict)),
    "verdicts()": lambda s: _nonempty(s).space.verdicts(s.unseen),
    "classify()": lambda s: _each(_nonempty(s).space.classify, s),
    "ask()": lambda s: _nonempty(s).space.ask(),
    "sample()": lambda s: _finite(s).space.sample(10, seed=0),
    "simplest()": lambda s: _nonempty(s).space.simplest(),
    "iterate": lambda s: list(islice(_finite(s).space, 100)),
    "trace()": lambda s: list(islice(s.space.trace(), 10)),
    "add()": _add_each,
    "update()": lambda s: s.space.update(s.unseen),
    "retract()": lambda s: s.space.retract(1),
    "generalize()": _refine,
    "save()": lambda s: s.space.save(s.folder / "saved.json"),
    "load()": lambda s: vs.load(s.saved()).status,
    "pickle": lambda s: pickle.loads(pickle.dumps(s.space)).status,
    "best_fit()": lambda s: vs.best_fit(_one_rule(s).frame, **s.reading).predict(s.unseen),
    "rough_spaces()": lambda s: vs.rough_spaces(s.frame, **s.reading).certain.status,
    "learn_rules()": lambda s: vs.learn_rules(s.frame, **s.reading).predict(s.unseen),
    "learn_tree()": lambda s: vs.learn_tree(s.frame, **s.reading).predict(s.unseen),
    "RuleSet.classify()": lambda s: _each(s.rules.classify, s),
    "Tree.classify()": lambda s: _each(s.tree.classify, s),
    "DynamicSpace.add()": _add_to_blocks,
}


def _run(*words: object, typed: str = "") -> None:
    with (
        open(os.devnull, "w") as sink,
        contextlib.redirect_stdout(sink),
        patch.object(sys, "stdin", io.StringIO(typed)),
    ):
        command.main(list(map(str, words)), standalone_mode=False)


def _toplevel(s: Subject) -> None:
    words = [VERSIONSPACE, "prolog", str(s.saved())]
    subprocess.run(words, input=b"once(s(_)).\n", capture_output=True, check=True)


_COMMANDS: dict[str, Entry] = {
    "learn": lambda s: _run("learn", *s.words, *s.tolerating),
    "learn --stream": lambda s: _run(
        "learn", *_only(not s.tolerating, _one_rule(s)).words, "--stream"
    ),
    "learn --resume": lambda s: _run("learn", s.pool, "--resume", s.saved()),
    "learn --best-fit": lambda s: _run("learn", *_one_rule(s).words, "--best-fit", "--top=3"),
    "learn --rough": lambda s: _run("learn", *s.words, "--rough"),
    "rules": lambda s: _run("rules", *s.words),
    "rules --exact": lambda s: _run("rules", *s.words, "--exact"),
    "rules --spaces": lambda s: _run("rules", *s.words, "--spaces"),
    "tree": lambda s: _run("tree", *s.words),
    "tree --no-prune": lambda s: _run("tree", *s.words, "--no-prune"),
    "tree --smallest": lambda s: _run("tree", *s.words, "--smallest"),
    "evaluate": lambda s: _run("evaluate", *_one_rule(s).words, "--folds=2"),
    "infer": lambda s: _run("infer", s.table, "--positive=yes"),
    "check": lambda s: _run("check", _only("language" in s.reading, s).reading["language"]),
    "classify": lambda s: _run("classify", _nonempty(s).saved(), s.pool),
    "classify, rules": lambda s: _run("classify", s.saved("rules"), s.pool),
    "classify, tree": lambda s: _run("classify", s.saved("tree"), s.pool),
    "ask": lambda s: _run("ask", _nonempty(s).saved(), s.pool),
    "teach": lambda s: _run("teach", _nonempty(s).saved(), typed="no\nyes\nundo\nquit\n"),
    "merge": lambda s: _run("merge", s.saved(), s.saved()),
    "query": lambda s: _run("query", s.saved(), "s(H) ; g(H)", "--limit=100"),
    "prolog": _toplevel,
    "export": lambda s: _run("export", s.saved(), "--to=prolog"),
    "export, rules": lambda s: _run("export", s.saved("rules"), "--to=prolog"),
    "export, tree": lambda s: _run("export", _for_sql(s).saved("tree"), "--to=sql"),
    "export markdown": lambda s: _run("export", s.saved(), "--to=markdown"),
    "draw": lambda s: _run("draw", s.saved()),
    "draw, rules": lambda s: _run("draw", s.saved("rules")),
    "draw, tree": lambda s: _run("draw", s.saved("tree")),
    "report": lambda s: _run("report", s.saved(), "--output", s.folder / "page.html"),
    "report, tree": lambda s: _run("report", s.saved("tree"), "--output", s.folder / "page.html"),
}


def _estimator(name: str) -> Entry:
    def fit_and_predict(s: Subject) -> None:
        from versionspace import estimators

        estimator = getattr(estimators, name)(language=s.reading.get("language"))
        estimator.fit(s.frame.drop("class"), s.frame["class"]).predict(s.unseen.drop("class"))

    return fit_and_predict


def _fit_in_batches(s: Subject) -> None:
    from versionspace.estimators import VersionSpaceClassifier

    estimator = VersionSpaceClassifier(language=s.reading.get("language"))
    for batch in s.frame.iter_slices(max(1, len(s.frame) // 10)):
        estimator.partial_fit(batch.drop("class"), batch["class"], classes=["no", "yes"])


_ESTIMATORS: dict[str, Entry] = {
    "VersionSpaceClassifier": _estimator("VersionSpaceClassifier"),
    "partial_fit()": _fit_in_batches,
    "RuleSetClassifier": _estimator("RuleSetClassifier"),
    "TreeClassifier": _estimator("TreeClassifier"),
}


def _library(goal: str) -> Entry:
    """`L` is the language, `Es` the examples, and `I` each of a few instances in `few(I, Goal)`."""
    few = f"forall((\\+ space_status(S, collapsed), limit({_FEW}, member(E, Es)), arg(1, E, I)),"

    def run(s: Subject) -> None:
        whole = (
            f"load_language('{s.prolog_language}', L),"
            f"read_file_to_terms('{s.prolog_examples}', Es, []), {goal.replace('few(I,', few)}"
        )
        subprocess.run(["swipl", "-g", whole, "-t", "halt", _LIBRARY], check=True)

    return run


_PROLOG: dict[str, Entry] = {
    "add_example/3": _library(
        "version_space(L, S0), foldl(add_example, Es, S0, S), space_status(S, _)"
    ),
    "space_s/2, space_g/2": _library(
        "version_space(L, Es, S), forall(limit(100, space_s(S, _)), true),"
        "forall(limit(100, space_g(S, G)), space_more_general(S, G, G))"
    ),
    "space_size/2": _library("version_space(L, Es, S), space_size(S, _), space_g_size(S, _)"),
    "space_classify/3": _library("version_space(L, Es, S), few(I, space_classify(S, I, _))"),
    "space_votes/4": _library("version_space(L, Es, S), few(I, space_votes(S, I, _, _))"),
}

ENTRIES = _PYTHON | _COMMANDS | _ESTIMATORS | _PROLOG
