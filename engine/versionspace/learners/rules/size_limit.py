"""The best list within a limit on its conditions, where the best of all has too many.

Two lists compete: the long one cut down, and one built up from nothing. Cutting keeps rules whose
conditions pay only together. Building finds the few broad conditions that a long list has no use
for. Both change one step at a time.
"""

from collections.abc import Iterator

from versionspace.learners.rules.places import Place
from versionspace.learners.rules.revision import TINY, revised, with_fewer_rules
from versionspace.learners.rules.rule_lists import RuleList, TrainingSet


def within_size(training: TrainingSet, rules: RuleList) -> RuleList:
    if training.size(rules) <= training.limits.size:
        return rules
    rules = with_fewer_rules(training, rules, training.limits.size)
    while training.size(rules) > training.limits.size:
        _, rules = min(_cuts(training, rules), key=lambda cut: cut[0])
    return training.shortest(_built_up(training, one) for one in (revised(training, rules), ()))


def _cuts(training: TrainingSet, rules: RuleList) -> Iterator[tuple[float, RuleList]]:
    """The list without each rule or candidate, after the bits that it loses for each condition."""
    place, size = Place(training, rules), training.bodies.size
    for body in place.walk():
        earlier = rules[: -1 - len(place.later)]
        looser = [rest for rest in training.bodies.loosened(body) if 0 < size(rest) < size(body)]
        saving, *others = place.savings([body, *looser])
        yield saving / size(body), earlier + place.later
        for rest, other in zip(looser, others, strict=True):
            yield (saving - other) / (size(body) - size(rest)), (*earlier, rest, *place.later)
        place.put(body)


def _built_up(training: TrainingSet, rules: RuleList) -> RuleList:
    """Add the candidate that saves most, to a rule or as a new one, while there is room."""
    limits, size = training.limits, training.bodies.size
    while True:
        longer = (
            other
            for other in _additions(training, rules)
            if len(other) <= limits.rules and training.size(other) <= limits.size
            if max(map(size, other)) <= limits.conditions
        )
        best = training.shortest([rules, *longer])
        if training.length(best) > training.length(rules) - TINY:
            return rules
        rules = revised(training, best)


def _additions(training: TrainingSet, rules: RuleList) -> Iterator[RuleList]:
    """The list with the best new rule at each place, and with each rule's best further step."""
    place = Place(training, rules)
    yield from ((*rules, new) for new in place.best_step(()))
    for body in place.walk():
        earlier = rules[: -1 - len(place.later)]
        yield from ((*earlier, longer, *place.later) for longer in place.best_step(body))
        place.put(body)
        yield from ((*earlier, new, *place.later) for new in place.best_step(()))
