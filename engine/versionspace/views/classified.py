"""What a model says of each row of a table, with each distinct answer held once."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

import numpy as np

from versionspace.budgets import Progress
from versionspace.columns import Rows
from versionspace.errors import UnlistedError
from versionspace.groups import distinct_rows
from versionspace.limits import VOTE_STEPS, WITNESS_CHARACTERS
from versionspace.logic import Hypothesis, Logic
from versionspace.reading import Examples
from versionspace.space.answers.classification import Classifications
from versionspace.space.answers.votes import Voters

Answer = dict[str, Any]
Witnesses = tuple[Hypothesis | None, Hypothesis | None]

_LONG_TABLE = 100_000


@dataclass(frozen=True)
class Answers:
    """Row `i` has the answer `distinct[chosen[i]]`, as plain data.

    `witnesses` gives some rows of unknown verdict a hypothesis that covers and one that does not.
    `obstacle` says why no budget would count the votes, if so.
    """

    instances: Examples
    distinct: Sequence[Answer]
    chosen: Rows
    witnesses: Mapping[int, Witnesses] = field(default_factory=dict)
    obstacle: str | None = None


def answers(
    model: Any,
    table: object,
    budget: int | None = None,
    explained: int | None = None,
    stream: bool | None = None,
    progress: Progress | None = None,
) -> Iterator[Answers]:
    """A table's answers, in batches if it is large.

    The first `explained` rows of unknown verdict get witnesses.
    """
    logic = logic_of(model)
    voters = model.voters(budget) if model.type_name == "space" else None
    for instances in logic.reader.batches(table, stream, progress):
        logic.accept_all(instances)
        if voters is None:
            yield _LABELLERS[model.type_name](model, instances)
            continue
        if budget is None and len(instances) > _LONG_TABLE:
            # The whole budget would take longer than the verdicts, and reach few of the rows.
            voters = model.voters(budget := VOTE_STEPS // 10)
        found = _by_space(voters, instances, explained)
        explained = explained and explained - len(found.witnesses)
        yield found


def logic_of(model: Any) -> Logic:
    logic: Logic = model.evidence.logic if model.type_name == "space" else model.decisions.logic
    return logic


def _by_space(voters: Voters, instances: Examples, explained: int | None) -> Answers:
    found = Classifications(voters, instances)
    # Numbers each distinct answer as it first comes, without a Python step for each row.
    index: dict[tuple[object, ...], int] = defaultdict(count().__next__)
    triples = zip(found.verdicts, found.votes_for, found.votes_against, strict=True)
    chosen = np.fromiter(map(index.__getitem__, triples), np.intp, len(instances))
    distinct = [dict(zip(("verdict", "for", "against"), triple, strict=True)) for triple in index]
    if voters.over_values_seen:
        distinct = [each | {"over_values_seen": True} for each in distinct]
    is_unknown = np.array([answer["verdict"] == "unknown" for answer in distinct], np.bool_)
    witnesses = _witnesses(found, np.flatnonzero(is_unknown[chosen]), explained)
    return Answers(instances, distinct, chosen, witnesses, voters.obstacle)


def _witnesses(found: Classifications, rows: Rows, explained: int | None) -> dict[int, Witnesses]:
    """For the first `explained` of the rows, or for fewer if the hypotheses are very long."""
    witnesses, room = {}, math.inf if explained is None else explained * WITNESS_CHARACTERS
    for row in rows[:explained].tolist():
        with suppress(UnlistedError):
            each = found[row]
            witnesses[row] = each.covering, each.excluding
            room -= sum(len(repr(member.conditions)) for member in witnesses[row] if member)
        if room <= 0:
            break
    return witnesses


def _by_rules(model: Any, instances: Examples) -> Answers:
    decisions = model.decisions
    distinct = [{"label": rule.label, "rule": n} for n, rule in enumerate(decisions.rules, 1)]
    default = {"label": decisions.default, "rule": None}
    pairs = zip([*distinct, default], decisions.probabilities, strict=True)
    answers = [answer | {"probability": own[answer["label"]]} for answer, own in pairs]
    return Answers(instances, answers, decisions.choices(instances))


def _by_best_fit(model: Any, instances: Examples) -> Answers:
    """Its one hypothesis is the only voter."""
    decisions = model.decisions
    covered = [
        {"verdict": "positive", "for": 1, "against": 0, "label": rule.label}
        for rule in decisions.rules
    ]
    other = {"verdict": "negative", "for": 0, "against": 1, "label": decisions.default}
    return Answers(instances, [*covered, other], decisions.choices(instances))


def _by_tree(tree: Any, instances: Examples) -> Answers:
    """Rows take the same path if they end at one node and lack the same values."""
    tested = {tree.logic.indices[node.attribute] for node in tree.nodes if node.branches}
    gaps = (instances.columns[index].missing for index in sorted(tested))
    keys = [tree.reached(instances), *(flags.astype(np.intp) for flags in gaps if flags.any())]
    firsts, chosen = distinct_rows(keys, len(instances))
    pairs = zip(tree.explain(instances.take(firsts)), tree.shares[keys[0][firsts]], strict=True)
    distinct = [each._asdict() | {"probability": float(own.max())} for each, own in pairs]
    return Answers(instances, distinct, chosen)


_LABELLERS = {"rules": _by_rules, "best_fit": _by_best_fit, "tree": _by_tree}
