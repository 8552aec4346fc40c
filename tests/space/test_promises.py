"""The four promises against brute force, with every corner at once and by every route.

The problems have open domains, unbounded ranges, missing values, groups and tolerances. Each seed
takes one setting of the accelerators' switch. Set `PROMISE_SEEDS` to try more of them.
"""

import os
from functools import partial
from pathlib import Path
from random import Random

import polars as pl
import pytest

import versionspace
from tests.models.plain import swipl
from tests.oracle import kinds, richer
from tests.oracle.groups import PAIRS
from tests.oracle.space import Language, Space, as_set, as_table, random_language
from versionspace.bridge import call

pytestmark = pytest.mark.usefixtures("mode_by_seed")

SEEDS = int(os.environ.get("PROMISE_SEEDS", "36"))
LIBRARY = Path(__file__).parents[2] / "prolog" / "versionspace"
CORNERS = [kinds.open_nominal, kinds.open_subset, kinds.integer, kinds.real, *PAIRS]


def seeds(first):
    return pytest.mark.parametrize("seed", range(first, first + SEEDS))


def draw(rng, language, missing, probes=False):
    def value(kind):
        if rng.random() >= missing:
            return rng.choice([*kind.values, *kind.probes * probes])
        return rng.choice(kind.partial) if kind.partial and rng.random() < 0.8 else None

    return language.instance({name: value(kind) for name, kind in language.kinds.items()})


def problem(seed, tolerances=((0, 0), (0, 0), (0, 0), (1, 0), (1, 0), (0, 1), (1, 1), (2, 0))):
    """Few examples and many gaps, since the corners lie where the examples say little."""
    rng = Random(seed)
    makers = CORNERS * 2 + kinds.BUILT_IN + richer.RICHER * (rng.random() < 0.4)
    language = random_language(rng, makers, most=200, biased=rng.random() < 0.2)
    if rng.random() < 0.25 or sum(bool(k.partial) for k in language.kinds.values()) > 1:
        language = Language(dict([next(iter(language.kinds.items()))]))
    missing, share = rng.choice([0, 0.15, 0.35, 0.5]), rng.choice([0, 0.3, 0.3, 0.5])
    examples = [
        (draw(rng, language, missing), rng.random() < share) for _ in range(rng.randint(1, 8))
    ]
    return rng, Space(language, examples, rng.choice(tolerances))


def parsed(truth):
    return versionspace.Language.parse(truth.language.text)


def learned(truth, examples):
    space = versionspace.VersionSpace(parsed(truth), truth.tolerate)
    for instance, positive in examples:
        space.add(instance, positive)
    return space


def table(examples):
    """A column of row numbers keeps a row that has no value from being blank."""
    return [{"row": n, **row} for n, row in enumerate(as_table(examples))]


def unordered(hypotheses):
    """Hypotheses in JSON, whatever their order and that of the members of their groups."""
    return as_set(
        h and {name: as_set(c) if isinstance(c, list) else c for name, c in h.items()}
        for h in hypotheses
    )


def assert_same(found, expected, truth):
    assert unordered(h.to_json() for h in found) == unordered(map(truth.language.to_json, expected))


def has_ranges_in_groups(truth):
    """Where these make a space infinite, it is not always counted."""
    return any(kind.endless and kind.partial for kind in truth.language.kinds.values())


def may_be_unlisted(truth):
    """G is not listed while an unbounded range within a group lacks a positive to fix it."""
    return any(
        kind.endless
        and kind.partial
        and sum(p and x[name] in kind.values for x, p in truth.examples) <= truth.tolerate[0]
        for name, kind in truth.language.kinds.items()
    )


def assert_listed(specific, general, truth):
    assert_same(specific.members, truth.S, truth)
    assert specific.complete == truth.S_complete
    if general.obstacle and may_be_unlisted(truth):
        return
    assert_same(general.members, truth.G, truth)
    assert general.complete == truth.G_complete


def assert_keeps_promises(space, truth, rng):
    assert space.status == truth.status
    assert_listed(space.S.first(None), space.G.first(None), truth)
    if truth.status != "collapsed":
        instances = [draw(rng, truth.language, 0.2, probes=True) for _ in range(6)]
        expected = list(map(truth.verdict, instances))
        assert space.verdicts([{"row": 0, **each} for each in instances]) == expected
        assert [space.classify(each).verdict for each in instances[:3]] == expected[:3]


@seeds(0)
def test_learning_a_table_in_any_order(seed):
    rng, truth = problem(seed)
    for examples in (truth.examples, rng.sample(truth.examples, len(truth.examples))):
        space = versionspace.learn(table(examples), parsed(truth), tolerate=truth.tolerate)
        assert_keeps_promises(space, truth, rng)
        assert space.collapsed_at == Space(truth.language, examples, truth.tolerate).collapsed_at


@seeds(100_000)
def test_adding_one_example_at_a_time(seed):
    rng, truth = problem(seed)
    space = learned(truth, [])
    for count, (instance, positive) in enumerate(truth.examples, 1):
        space.add(instance, positive)
        assert space.status == truth.first(count).status
    assert_keeps_promises(space, truth, rng)


@seeds(200_000)
def test_merging_saving_and_reading_in_batches(seed, tmp_path):
    rng, truth = problem(seed)
    cut = rng.randint(0, len(truth.examples))
    if rng.random() < 0.5 and not any(truth.tolerate):
        pl.DataFrame(table(truth.examples)).write_csv(tmp_path / "t.csv")
        space = versionspace.learn(tmp_path / "t.csv", parsed(truth), stream=True)
    else:
        space = learned(truth, truth.examples[cut:]) & learned(truth, truth.examples[:cut])
    space.save(tmp_path / "m.json")
    assert_keeps_promises(versionspace.load(tmp_path / "m.json"), truth, rng)


@seeds(300_000)
def test_a_trace_goes_by_the_whole_table_and_never_grows(seed):
    _, truth = problem(seed)
    whole = Space(truth.language, truth.examples, truth.tolerate, whole=truth.examples)
    for step in learned(truth, truth.examples).trace(limit=None):
        assert_listed(step.S, step.G, now := whole.first(step.example))
        assert step.size == now.size or (step.size is None and has_ranges_in_groups(truth))


@seeds(400_000)
def test_sizes_and_votes_are_right_or_marked(seed):
    rng, truth = problem(seed)
    space = learned(truth, truth.examples)
    if has_ranges_in_groups(truth) and space.size is None:
        return
    assert space.size == truth.size
    assert truth.counts_all or space.count().over_values_seen
    is_declared = not any(kind.never or kind.endless for kind in truth.language.kinds.values())
    assert not (space.count().over_values_seen and (is_declared or truth.status != "open"))
    if truth.status == "collapsed" or has_ranges_in_groups(truth):
        return
    # The oracle's real ranges have no ends at its probes.
    probes = all(kind.declaration != "real" for kind in truth.language.kinds.values())
    instances = [draw(rng, truth.language, 0.2, probes) for _ in range(5)]
    found = space.classify_all([{"row": 0, **each} for each in instances])
    assert [(c.votes_for, c.votes_against) for c in found] == list(map(truth.votes, instances))
    for instance, each in zip(instances, found, strict=True):
        is_all = truth.size < float("inf") and truth.counts_all
        assert is_all or each.over_values_seen
        assert not (is_declared and each.over_values_seen)
        assert each.covering is None or each.covering in space
        assert each.excluding is None or not each.excluding.covers(instance)


def in_prolog(language, instance):
    """The cells of the columns that the language reads."""

    def written(field):
        cell = instance[field.column]
        if cell is None:
            return "(?)"
        if field.cell == "tags":
            return f"[{cell.strip('-')}]"
        if field.cell == "boolean":
            return "true" if cell else "false"
        return repr(cell) if field.cell == "text" else str(cell)

    return f"[{', '.join(f'{field.column!r} = {written(field)}' for field in language.fields)}]"


@pytest.mark.parametrize("seed", range(max(3, SEEDS // 12)))
def test_the_prolog_library_in_plain_swipl(seed, tmp_path):
    """One process takes a dozen problems, and prints a line of answers for each."""
    goals, expected = [f"use_module('{LIBRARY}')"], []
    for number in range(500_000 + 12 * seed, 500_012 + 12 * seed):
        rng, truth = problem(number)
        language, path = parsed(truth), tmp_path / f"{number}.pl"
        path.write_text(versionspace.export(language, "language"), encoding="utf-8")
        written = partial(in_prolog, language)
        examples = (f"{'pos' if sign else 'neg'}({written(x)})" for x, sign in truth.examples)
        count = 4 * (truth.status != "collapsed")
        instances = [draw(rng, truth.language, 0.2, probes=True) for _ in range(count)]
        general = "Gs = []" if may_be_unlisted(truth) else "findall(H, space_g(S, H), Gs)"
        goals.append(
            f"load_language('{path}', L), version_space([tolerate{truth.tolerate}|L], S0), "
            f"foldl(added, [{', '.join(examples)}], S0, S), space_status(S, Status), "
            f"findall(H, space_s(S, H), Ss), {general}, "
            f"maplist(space_classify(S), [{', '.join(map(written, instances))}], Vs), "
            "write_canonical([Status, Ss, Gs, Vs]), nl"
        )
        expected.append((truth, language, list(map(truth.verdict, instances))))
    added = "added(Example, S0, S) :- add_example(Example, S0, S), space_status(S, _).\n"
    (script := tmp_path / "run.pl").write_text(added + "".join(f":- {g}.\n" for g in goals))
    lines = swipl(f"consult('{script}')").splitlines()
    for line, (truth, language, verdicts) in zip(lines, expected, strict=True):
        status, specific, general, found = call("bridge", "read_from_chars", line)
        assert (status, list(found)) == (truth.status, verdicts)
        logic = versionspace.Hypothesis.anything(language).logic
        for terms, members in [
            (specific, truth.S),
            (general, truth.G * (not may_be_unlisted(truth))),
        ]:
            assert_same(
                [versionspace.Hypothesis.from_term(logic, t) for t in terms], members, truth
            )
