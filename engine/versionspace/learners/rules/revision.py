"""Local search on a whole list, in the place of RIPPER's optimization phase.

The moves are to drop a rule, to drop, exchange or add a selector, to move a short rule forward, and
to merge two rules that differ in one attribute. A move is kept only if the list's description gets
shorter.
"""

import math
from collections.abc import Iterator
from itertools import combinations, pairwise

import numpy as np

from versionspace.learners.rules.places import Place
from versionspace.learners.rules.rule_lists import Entry, RuleList, TrainingSet
from versionspace.learners.rules.selectors import Body
from versionspace.row_sets import Bits, rows_of_each

TINY = 1e-4
"""Lengths that differ by fewer bits are equal."""

_FEW_ALIKE = 6
"""Among more rules that differ in one attribute, only neighbours are tried as a pair."""

_MOST_EXCHANGED = 100
"""A longer body excludes the values of a set one by one, and has none to exchange."""


def revised(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """A list that is no longer, within the limit on rules."""
    rule_list = with_fewer_rules(training, rule_list, training.max_rules)
    if (improved := _improved_in_turn(training, rule_list, exchange=True)) != rule_list:
        improved = pruned(training, improved)
    rule_list = training.relabelled(improved)
    if (sorted_list := _short_rules_first(training, rule_list)) != rule_list:
        rule_list = training.shortest([rule_list, pruned(training, sorted_list)])
    return merged(training, rule_list)


def merged(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """The list with one rule for any two that differ in a single attribute, where that pays."""
    while shorter := next(_mergers(training, rule_list), None):
        rule_list = pruned(training, shorter)
    return rule_list


def pruned(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """The list without the rules and conditions that do not pay for themselves."""
    while (shorter := _improved_in_turn(training, rule_list, exchange=False)) != rule_list:
        rule_list = shorter
    return training.relabelled(rule_list)


def _improved_in_turn(training: TrainingSet, rule_list: RuleList, *, exchange: bool) -> RuleList:
    """Improve each rule, the last first, while the others stay as they are."""
    place, size = Place(training, rule_list), training.selectors.size
    # A list that is too long already is cut down later, by size_limit.py.
    room = math.inf if (room := training.room(rule_list)) < 0 else room
    for body, label in place.walk():
        if room < math.inf:
            room += size(body)
        saving, body = _improved(training, place, body, room, exchange)
        if saving > TINY:
            place.put(Entry(body, label))
            room -= size(body) if room < math.inf else 0
    return place.result


def _improved(
    training: TrainingSet, place: Place, body: Body, room: float, exchange: bool
) -> tuple[float, Body]:
    """Climb to the best nearby body of at most `room` conditions, and say what it saves."""
    limit, size = min(room, training.max_conditions or math.inf), training.selectors.size
    while True:
        others = looser = list(training.selectors.loosened(body))
        if exchange and len(body) <= _MOST_EXCHANGED:
            others = looser + _extensions(training, place, body, [*looser, body])
        bodies = [
            body,
            *(other for other in others if other and (limit == math.inf or size(other) <= limit)),
        ]
        savings = place.savings(bodies)
        best = max(savings) - TINY
        if savings[0] >= best:
            return savings[0], body
        body = next(one for one, saving in zip(bodies, savings, strict=True) if saving >= best)


def _extensions(training: TrainingSet, place: Place, body: Body, stems: list[Body]) -> list[Body]:
    """Each stem with the listed selector that promises most, at the shares of `body`."""
    selectors, task = training.selectors, training.task_of(0, 0)
    if not len(selectors.listed):
        return []
    which, rows = rows_of_each([selectors.covered(stem) & place.reach for stem in stems])
    gains = selectors.candidates.sums(rows, which, len(stems), place.gains(body, rows))
    gains -= selectors.listed_costs / 2
    found = []
    for stem, own in zip(stems, gains, strict=True):
        if selectors.candidates.is_biased or task.limit:
            own[~task.admitted(stem)] = -np.inf
        if own[best := int(own.argmax())] > -np.inf and (other := selectors.joined(stem, best)):
            found.append(other)
    return found


def with_fewer_rules(training: TrainingSet, rule_list: RuleList, most: float) -> RuleList:
    """Drop the rules that save least, until `most` are left."""
    while (excess := len(rule_list.entries) - most) > 0:
        place, savings = Place(training, rule_list), list[float]()
        for entry in place.walk():
            savings[:0] = place.savings([entry.body])
            place.put(entry)
        weakest = set(np.argsort(savings, kind="stable")[: int(excess) // 4 + 1].tolist())
        kept = tuple(entry for at, entry in enumerate(rule_list.entries) if at not in weakest)
        rule_list = training.relabelled(rule_list._replace(entries=kept))
    return rule_list


def _short_rules_first(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """Short rules pass longer ones where that spoils no row, and may save them a condition."""
    entries: list[Entry] = []
    right: list[Bits] = []
    """For each of the entries, the rows of its class that it covers."""
    for entry in rule_list.entries:
        at, rows = len(entries), training.selectors.covered(entry.body)
        own = rows & training.classes[entry.label]
        while at and len((before := entries[at - 1]).body) > len(entry.body):
            if before.label != entry.label and (rows ^ own) & right[at - 1]:
                break
            at -= 1
        entries.insert(at, entry)
        right.insert(at, own)
    return rule_list._replace(entries=tuple(entries))


def _mergers(training: TrainingSet, rule_list: RuleList) -> Iterator[RuleList]:
    """Shorter lists, with one rule for two that differ in a single attribute."""
    selectors, entries = training.selectors, rule_list.entries
    alike: dict[tuple[int, int, Body], list[int]] = {}
    for at, (body, label) in enumerate(entries):
        for attribute in dict.fromkeys(selectors.attribute[selector] for selector in body):
            rest = tuple(one for one in body if selectors.attribute[one] != attribute)
            alike.setdefault((label, attribute, rest), []).append(at)
    length, task = training.length(rule_list) - TINY, training.task_of(0, 0)
    for (label, _, rest), places in alike.items():
        ordered = sorted(places, key=entries.__getitem__)
        for pair in combinations(ordered, 2) if len(ordered) <= _FEW_ALIKE else pairwise(ordered):
            body = selectors.shared(*(entries[at].body for at in pair))
            for stays, goes in (pair, pair[::-1]) if body != rest and task.is_allowed(body) else ():
                fewer = [*entries[:stays], Entry(body, label), *entries[stays + 1 :]]
                del fewer[goes]
                if training.length(shorter := rule_list._replace(entries=tuple(fewer))) < length:
                    yield shorter
