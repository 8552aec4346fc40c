"""Local search on a whole list, in the place of RIPPER's optimization phase.

The moves are to drop a rule, to drop or exchange a selector, to move a short rule forward, and to
merge two rules that differ in one attribute. A move is kept only if the list's description gets
shorter. While one rule is improved, only the rows *at stake* count: those that reach it, and whose
label would be right with it and wrong without, or the reverse.
"""

from collections.abc import Iterator
from itertools import pairwise

from versionspace.learners.rules.refinement import Task
from versionspace.learners.rules.rule_lists import Entry, RuleList, TrainingSet
from versionspace.learners.rules.selectors import Body
from versionspace.tables.row_sets import Bits

_TINY = 1e-7
_MOST_EXCHANGED = 100
"""A longer body excludes the values of a set one by one, and has none to exchange."""


def optimized(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """A list that is no longer, within the limit on rules."""
    rule_list = _within_rule_limit(training, pruned(training, rule_list))
    rule_list = pruned(training, _improved_in_turn(training, rule_list, exchange=True))
    if (sorted_list := _short_rules_first(training, rule_list)) != rule_list:
        rule_list = training.shortest([rule_list, pruned(training, sorted_list)])
    while shorter := next(_mergers(training, rule_list), None):
        rule_list = pruned(training, shorter)
    return rule_list


def pruned(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """The list without the rules and conditions that do not pay for themselves."""
    while rule_list not in training.pruned:
        if (shorter := _improved_in_turn(training, rule_list, exchange=False)) == rule_list:
            training.pruned.add(rule_list)
        rule_list = shorter
    return rule_list


def relabelled(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """A pruned list in which no other label would be right more often, at any place."""
    while True:
        rule_list = pruned(training, rule_list)
        labels = [*(entry.label for entry in rule_list.entries), rule_list.default]
        taken = [here ^ later for here, later in pairwise([*training.uncovered(rule_list), 0])]
        best = [training.commonest(rows, label) for rows, label in zip(taken, labels, strict=True)]
        if best == labels:
            return rule_list
        bodies = (entry.body for entry in rule_list.entries)
        rule_list = RuleList(tuple(map(Entry, bodies, best)), best[-1])


def _improved_in_turn(training: TrainingSet, rule_list: RuleList, *, exchange: bool) -> RuleList:
    """Improve each rule, last first, while the others stay as they are."""
    errors, right, kept = training.errors(rule_list), training.classes[rule_list.default], []
    places = zip(rule_list.entries, training.uncovered(rule_list), strict=False)
    for entry, reach in reversed(list(places)):
        place = _Place(training, *training.at_stake(entry.label, reach, right), entry.body, errors)
        body = place.improved(entry.body, exchange=exchange)
        if training.error_length(place.errors) - place.length(body) > _TINY:
            kept.append(Entry(body, entry.label))
            errors, right = place.errors - place.gain(body), training.correct_with(kept[-1], right)
        else:
            errors = place.errors
    return RuleList(tuple(kept[::-1]), rule_list.default)


class _Place:
    """One place in a list, with the rows at stake there.

    It is given the errors of the list with `body` in the place. Its own `errors` are those without.
    """

    def __init__(
        self, training: TrainingSet, pos: Bits, neg: Bits, body: Body, errors: int
    ) -> None:
        self.training, self.pos, self.neg = training, pos, neg
        self.errors = errors + self.gain(body)

    def gain(self, body: Body) -> int:
        rows = self.training.selectors.covered(body)
        return (rows & self.pos).bit_count() - (rows & self.neg).bit_count()

    def length(self, body: Body) -> float:
        training = self.training
        return training.error_length(self.errors - self.gain(body)) + training.rule_length(body)

    def improved(self, body: Body, *, exchange: bool) -> Body:
        task, length = self.training.task_of(self.pos, self.neg), self.length(body)
        while self.pos:
            looser = list(task.selectors.loosened(body))
            better = self._better(task, looser, length)
            if better is None and exchange:
                better = self._better(task, list(self._exchanges(task, body, looser)), length)
            if better is None:
                break
            length, body = better
        return body

    def _better(self, task: Task, bodies: list[Body], length: float) -> tuple[float, Body] | None:
        """The shortest, if it beats `length`. A rule's own length may cost a call to Prolog."""
        training, best = self.training, None
        for body in filter(None, bodies):
            of_errors = training.error_length(self.errors - self.gain(body))
            if of_errors < length and task.is_allowed(body):
                found = of_errors + training.rule_length(body), body
                best = found if best is None or found < best else best
        return best if best and length - best[0] > _TINY else None

    def _exchanges(self, task: Task, body: Body, looser: list[Body]) -> Iterator[Body]:
        """For each selector of the body, the best listed one to take its place."""
        selectors = task.selectors
        if not len(selectors.listed) or len(body) > _MOST_EXCHANGED:
            return
        covered = [selectors.covered(rest) for rest in looser]
        pos, neg = ([rows & side for rows in covered] for side in (self.pos, self.neg))
        # The cost of a selector only decides between equal gains.
        listed = selectors.listed
        for rest, p, n in zip(looser, *map(selectors.coverage, (pos, neg)), strict=True):
            gains = p - n - selectors.listed_costs.take(listed) / 64
            if selectors.candidates.is_biased:
                gains[~task.admitted(rest)[listed]] = -selectors.count - 1
            if not len(gains):
                continue
            other = selectors.joined(rest, selector := listed.item(gains.argmax()))
            if other and other != body and selectors.admitted(rest)[selectors.attribute[selector]]:
                yield other


def _within_rule_limit(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """Drop the rules that do least, until the limit holds."""
    while (excess := len(rule_list.entries) - training.max_rules) > 0:
        places = zip(
            rule_list.entries,
            training.uncovered(rule_list),
            training.correct_from(rule_list)[1:],
            strict=False,
        )
        gains = [
            _Place(training, *training.at_stake(label, reach, right), body, 0).errors
            for (body, label), reach, right in places
        ]
        weakest = set(sorted(range(len(gains)), key=gains.__getitem__)[: int(excess) // 4 + 1])
        kept = tuple(entry for place, entry in enumerate(rule_list.entries) if place not in weakest)
        rule_list = RuleList(
            kept, training.commonest(training.uncovered(rule_list._replace(entries=kept))[-1])
        )
    return rule_list


def _short_rules_first(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """Short rules pass longer ones where that spoils no row, and may spare them a condition."""
    entries: list[Entry] = []
    correct_from: list[Bits] = []
    for entry in rule_list.entries:
        place, rows = len(entries), training.selectors.covered(entry.body)
        right = rows & training.classes[entry.label]
        foreign = rows ^ right
        while place and len((before := entries[place - 1]).body) > len(entry.body):
            if before.label != entry.label and foreign & correct_from[place - 1]:
                break
            place -= 1
        entries.insert(place, entry)
        correct_from.insert(place, right)
    return rule_list._replace(entries=tuple(entries))


def _mergers(training: TrainingSet, rule_list: RuleList) -> Iterator[RuleList]:
    """Shorter lists, with one rule for two that differ in a single attribute."""
    selectors, entries = training.selectors, rule_list.entries
    alike: dict[tuple[int, int, Body], list[int]] = {}
    for place, (body, label) in enumerate(entries):
        for attribute in dict.fromkeys(selectors.attribute[selector] for selector in body):
            rest = tuple(
                selector for selector in body if selectors.attribute[selector] != attribute
            )
            alike.setdefault((label, attribute, rest), []).append(place)
    length, task = training.length(rule_list), training.task_of(0, 0)
    for (label, _, rest), places in alike.items():
        for pair in pairwise(sorted(places, key=entries.__getitem__)):
            body = selectors.shared(*(entries[place].body for place in pair))
            for stays, goes in (pair, pair[::-1]) if body != rest and task.is_allowed(body) else ():
                merged = [*entries[:stays], Entry(body, label), *entries[stays + 1 :]]
                del merged[goes]
                if training.length(shorter := rule_list._replace(entries=tuple(merged))) < length:
                    yield shorter
