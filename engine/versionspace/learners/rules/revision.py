"""Local search on a whole list, in the place of RIPPER's optimization phase.

The moves are to drop a rule, to drop, exchange or add a candidate, to move a short rule forward, to
merge two rules that differ in one attribute, and to shift a threshold. A move is kept only if the
list's description gets shorter.
"""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from versionspace.learners.rules.places import Place
from versionspace.learners.rules.rule_lists import RuleList, TrainingSet
from versionspace.learners.search import Bodies, Body
from versionspace.row_sets import Bits

TINY = 1e-4
"""Lengths that differ by fewer bits are equal."""

_FEW_ALIKE = 6
"""Among more rules that differ in one attribute, only neighbours are tried as a pair."""

_MOST_EXCHANGED = 100
"""A longer body excludes the values of a set one by one, and has none to exchange."""


def revised(training: TrainingSet, rules: RuleList) -> RuleList:
    """A list whose description is no longer, within the limit on rules."""
    rules = with_fewer_rules(training, rules, training.limits.rules)
    if (improved := _improved_in_turn(training, rules, exchange=True)) != rules:
        rules = pruned(training, improved)
    if (reordered := _short_rules_first(training, rules)) != rules:
        rules = training.shortest([rules, pruned(training, reordered)])
    return _merged(training, rules)


def with_best_thresholds(training: TrainingSet, rules: RuleList) -> RuleList:
    """The search chose from a few cuts of each column. Now each threshold may move anywhere."""
    place = Place(training, rules)
    for body in place.walk():
        for candidate in body:
            body = place.with_best_threshold(body, candidate)
        place.put(body)
    return rules if place.later == rules else _merged(training, pruned(training, place.later))


def pruned(training: TrainingSet, rules: RuleList) -> RuleList:
    """The list without the rules and conditions that do not pay for themselves."""
    while (shorter := _improved_in_turn(training, rules, exchange=False)) != rules:
        rules = shorter
    return rules


def _improved_in_turn(training: TrainingSet, rules: RuleList, *, exchange: bool) -> RuleList:
    """Improve each rule, the last first, while the others stay as they are."""
    place, size, limits = Place(training, rules), training.bodies.size, training.limits
    room = limits.size - training.size(rules)
    if room < 0:
        # A list that is too long already is cut down later, by size_limit.py.
        room = math.inf
    for body in place.walk():
        room += size(body)
        if body := _improved(training.bodies, place, body, min(room, limits.conditions), exchange):
            place.put(body)
            room -= size(body)
    return place.later


def _improved(bodies: Bodies, place: Place, body: Body, most: float, exchange: bool) -> Body:
    """Climb to the best nearby body of at `most` so many conditions. It is empty if none pays."""
    while True:
        others = list(bodies.loosened(body))
        if exchange and len(body) <= _MOST_EXCHANGED:
            others += place.likely_steps(body, [*others, body])
        others = [one for one in others if one and (most == math.inf or bodies.size(one) <= most)]
        saving, *savings = place.savings([body, *others])
        best = max(savings, default=saving) - TINY
        if saving >= best:
            return body if saving > TINY else ()
        body = next(one for one, own in zip(others, savings, strict=True) if own >= best)


def with_fewer_rules(training: TrainingSet, rules: RuleList, most: float) -> RuleList:
    """Drop the rules that save least, until `most` are left."""
    while (excess := len(rules) - most) > 0:
        place, savings = Place(training, rules), list[float]()
        for body in place.walk():
            savings[:0] = place.savings([body])
            place.put(body)
        weakest = set(np.argsort(savings, kind="stable")[: int(excess) // 4 + 1].tolist())
        rules = tuple(body for at, body in enumerate(rules) if at not in weakest)
    return rules


def _short_rules_first(training: TrainingSet, rules: RuleList) -> RuleList:
    """Short rules pass longer ones where that spoils no row, and may save them a condition."""
    placed: list[tuple[Body, Bits]] = []
    for body, label in zip(rules, training.labels(rules), strict=False):
        at, rows = len(placed), training.bodies.covered(body)
        right = rows & training.classes[label]
        while at and len(placed[at - 1][0]) > len(body) and not (rows ^ right) & placed[at - 1][1]:
            at -= 1
        placed.insert(at, (body, right))
    return tuple(body for body, _ in placed)


def _merged(training: TrainingSet, rules: RuleList) -> RuleList:
    """The list with one rule for any two that differ in a single attribute, where that pays."""
    while True:
        length = training.length(rules) - TINY
        shorter = (other for other in _mergers(training, rules) if training.length(other) < length)
        if (found := next(shorter, None)) is None:
            return rules
        rules = pruned(training, found)


def _mergers(training: TrainingSet, rules: RuleList) -> Iterator[RuleList]:
    bodies = training.bodies
    alike: dict[tuple[int, int, Body], list[int]] = {}
    for at, (body, label) in enumerate(zip(rules, training.labels(rules), strict=False)):
        for attribute in dict.fromkeys(bodies.attribute[one] for one in body):
            rest = tuple(one for one in body if bodies.attribute[one] != attribute)
            alike.setdefault((label, attribute, rest), []).append(at)
    for (_, _, rest), places in alike.items():
        places.sort(key=rules.__getitem__)
        for one, other in (
            combinations(places, 2) if len(places) <= _FEW_ALIKE else pairwise(places)
        ):
            body = _shared(bodies, rules[one], rules[other])
            if body != rest and bodies.size(body) <= training.limits.conditions:
                for stays, goes in (one, other), (other, one):
                    merged = (*rules[:stays], body, *rules[stays + 1 :])
                    yield merged[:goes] + merged[goes + 1 :]


def _shared(bodies: Bodies, one: Body, other: Body) -> Body:
    """A body that covers what both do: the looser candidate on each axis that both use."""
    theirs, looser = {bodies.axis[candidate]: candidate for candidate in other}, []
    for ours in (candidate for candidate in one if bodies.axis[candidate] in theirs):
        pair = sorted((ours, theirs[bodies.axis[ours]]))
        either = bodies.covered((pair[0],)) | bodies.covered((pair[1],))
        looser += [candidate for candidate in pair if bodies.covered((candidate,)) == either][:1]
    return tuple(sorted(looser))
