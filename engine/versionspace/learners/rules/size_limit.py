"""The best list within a limit on its conditions, where the best of all has too many.

Two lists compete: the long one cut down, and one built up from nothing. Cutting keeps rules whose
conditions pay only together. Building finds the few broad conditions that a long list has no use
for. Both change one step at a time, and are revised after each.
"""

from collections.abc import Iterator

from versionspace.learners.rules.places import Place
from versionspace.learners.rules.revision import TINY, revised, with_fewer_rules
from versionspace.learners.rules.rule_lists import Entry, RuleList, TrainingSet


def within_size(training: TrainingSet, rule_list: RuleList) -> RuleList:
    if training.room(rule_list) >= 0:
        return rule_list
    starts = _cut_down(training, rule_list), RuleList((), training.by_size[-1])
    return training.shortest(_built_up(training, start) for start in starts)


def _cut_down(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """Drop the rule or selector that saves least for its conditions, until the rest fit."""
    rule_list = with_fewer_rules(training, rule_list, training.max_size)
    while training.room(rule_list) < 0:
        _, at, replacement = min(_cuts(training, rule_list))
        entries = rule_list.entries
        rule_list = rule_list._replace(entries=(*entries[:at], *replacement, *entries[at + 1 :]))
    return revised(training, rule_list)


def _cuts(training: TrainingSet, rule_list: RuleList) -> Iterator[tuple[float, int, list[Entry]]]:
    """Each way to shorten the list: its loss for each condition, its place, and what is left."""
    place, size = Place(training, rule_list), training.selectors.size
    for at, (body, label) in zip(range(len(rule_list.entries))[::-1], place.walk(), strict=True):
        looser = [rest for rest in training.selectors.loosened(body) if 0 < size(rest) < size(body)]
        saving, *others = place.savings([body, *looser])
        yield saving / size(body), at, []
        for rest, other in zip(looser, others, strict=True):
            yield (saving - other) / (size(body) - size(rest)), at, [Entry(rest, label)]
        place.put(Entry(body, label))


def _built_up(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """Add the selector that saves most, to a rule or as a new one, while there is room."""
    while True:
        longer = (one for one in _additions(training, rule_list) if training.room(one) >= 0)
        best = training.shortest([rule_list, *longer])
        if training.length(best) > training.length(rule_list) - TINY:
            return rule_list
        rule_list = revised(training, best)


def _additions(training: TrainingSet, rule_list: RuleList) -> Iterator[RuleList]:
    """The list with the best new rule at each place, and with each rule's best further selector."""
    place, entries, default = Place(training, rule_list), *rule_list
    walk = place.walk()
    for at in range(len(entries), -1, -1):
        if at < len(entries):
            entry = next(walk)
            if body := place.best_step(entry.body):
                longer = Entry(body, entry.label)
                yield RuleList((*entries[:at], longer, *entries[at + 1 :]), default)
            place.put(entry)
        if len(entries) < training.max_rules and (body := place.best_step(())):
            yield RuleList((*entries[:at], Entry(body, default), *entries[at:]), default)
