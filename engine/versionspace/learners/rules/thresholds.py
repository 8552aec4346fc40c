"""The final placing of each threshold, among all the values of its column.

The search chose from a few cuts of the whole column. Here each threshold moves, in turn, to the
gap between the rows at stake that makes the fewest errors, and of such gaps to the nearest.
"""

import numpy as np
from numpy.typing import NDArray

from versionspace.learners.rules.rule_lists import Entry, RuleList, TrainingSet
from versionspace.learners.rules.selectors import Body, Selectors
from versionspace.learners.search import Cuts
from versionspace.tables.columns import Numbers
from versionspace.tables.row_sets import Bits, rows_of


def with_best_thresholds(training: TrainingSet, rule_list: RuleList) -> RuleList:
    """Each threshold where it makes the fewest errors, midway between the rows at stake."""
    selectors, reach, entries = training.selectors, training.rows, []
    for (body, label), right in zip(
        rule_list.entries, training.correct_from(rule_list)[1:], strict=True
    ):
        pos, neg = training.at_stake(label, reach, right)
        moved: Body = ()
        for place, selector in enumerate(body):
            rows = selectors.covered(moved + body[place + 1 :])
            moved += (_placed(selectors, selector, rows & pos, rows & neg),)
        entries.append(Entry(tuple(sorted(moved)), label))
        reach &= ~selectors.covered(moved)
    return RuleList(tuple(entries), rule_list.default)


def _placed(selectors: Selectors, selector: int, pos: Bits, neg: Bits) -> int:
    candidates = selectors.candidates
    if selector >= len(candidates):
        return selector
    layout, own = candidates.locate(selector)
    column = candidates.examples.columns[selectors.attribute[selector]]
    if not isinstance(layout, Cuts) or not isinstance(column, Numbers) or own >= 2 * layout.count:
        return selector
    kept, dropped = (_known(column.numbers[rows_of(side)]) for side in (pos, neg))
    numbers = np.union1d(kept, dropped)
    if len(numbers) < 2:
        return selector
    gains = kept.searchsorted(numbers[:-1], "right") - dropped.searchsorted(numbers[:-1], "right")
    if own < layout.count:
        gains = len(kept) - len(dropped) - gains
    covered = selectors.covered((selector,))
    if gains.max() < (covered & pos).bit_count() - (covered & neg).bit_count():
        return selector
    best = np.flatnonzero(gains == gains.max())
    gap = best[np.abs(best + 1 - numbers.searchsorted(layout.threshold(own), "right")).argmin()]
    return selectors.moved(selector, *layout.moved(own, *numbers[gap : gap + 2].tolist()))


def _known(numbers: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.sort(numbers[~np.isnan(numbers)])
