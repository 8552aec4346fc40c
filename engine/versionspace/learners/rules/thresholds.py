"""The final placing of each threshold, among all the values of its column.

The search chose from a few cuts of the whole column. Here each threshold moves, in turn, to the
gap between the rule's rows where it saves most bits, and of such gaps to the nearest.
"""

import numpy as np

from versionspace.learners.rules.places import Place
from versionspace.learners.rules.rule_lists import Entry, RuleList, TrainingSet
from versionspace.learners.rules.selectors import Body, Selectors
from versionspace.learners.search import Cuts
from versionspace.row_sets import rows_of


def with_best_thresholds(training: TrainingSet, rule_list: RuleList) -> RuleList:
    place = Place(training, rule_list)
    for body, label in place.walk():
        for selector in body:
            body = _with_best(training.selectors, place, body, selector)
        place.put(Entry(body, label))
    return place.result


def _with_best(selectors: Selectors, place: Place, body: Body, selector: int) -> Body:
    """The body with one selector moved, if that is a threshold."""
    if selector >= len(selectors.listed):
        return body
    cuts, own = selectors.candidates.locate(selector)
    if not isinstance(cuts, Cuts) or own >= 2 * cuts.count:
        return body
    rest = tuple(other for other in body if other != selector)
    rows = rows_of(selectors.covered(rest) & place.reach)
    gains, numbers = place.gains(body, rows), cuts.column.numbers.take(rows)
    matters = (gains != 0) & ~np.isnan(numbers)
    numbers, rank = np.unique(numbers[matters], return_inverse=True)
    if len(numbers) < 2:
        return body
    # The gain of the rows that are covered, with the cut before each number or after the last.
    below = np.append(0, np.bincount(rank, gains[matters]).cumsum())
    covered = below[-1] - below if own < cuts.count else below
    now, most = numbers.searchsorted(cuts.gap(own)[0], "right"), covered[1:-1].max()
    if most < covered[now]:
        return body
    best = np.flatnonzero(covered[1:-1] == most)
    gap = best[np.abs(best + 1 - now).argmin()]
    moved = selectors.moved(selector, *cuts.moved(own, *numbers[gap : gap + 2].tolist()))
    return tuple(sorted((*rest, moved)))
