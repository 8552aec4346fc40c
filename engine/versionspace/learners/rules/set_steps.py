"""The steps of a rule that choose a set of values at once. See search/value_sets.py."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import entropy_bits
from versionspace.learners.search.value_sets import ValueSet, ValueSets, shares


def set_bits(sets: ValueSets, chosen: ValueSet | None) -> float:
    return 0.0 if chosen is None else float(sets.bits(len(chosen.bins), len(sets.values)))


def set_steps(
    sets: ValueSets, general: ValueSet | None, p: Any, n: Any, *, is_priced: bool
) -> Iterator[ValueSet]:
    """A few sets within `general`, whose bins have `p` positives and `n` negatives.

    With `is_priced`, it is the best values to keep or to leave out, if they pay for their bits.
    Otherwise they keep the values that gain most, those with no negative, or those with a positive.
    """
    P, N = p.sum(), n.sum()
    bins = (p + n)[1:].nonzero()[0] + 1
    share = shares(p[bins], (p + n)[bins], P / (P + N), is_priced=is_priced)
    bins = bins[np.argsort(-share, kind="stable")]
    sizes = np.arange(1, min(len(bins) + 1, len(sets.values)))
    if not len(sizes):
        return
    kept_p, kept_n = p[bins].cumsum(), n[bins].cumsum()
    sides = np.array([[kept_p, P - kept_p], [kept_n, N - kept_n]])
    saved = entropy_bits(np.array([P, N])) - entropy_bits(sides).sum(axis=0)
    if not is_priced:
        ends = saved[: len(sizes)].argmax() + 1, (kept_n == 0).sum(), np.count_nonzero(p[bins])
        yield from (ValueSet.of(bins[: min(end, len(sizes))]) for end in dict.fromkeys(ends) if end)
        return
    saved = np.where(kept_p * N > kept_n * P, saved, -np.inf)
    may_leave_out = general is None or general.is_left_out
    before = general.bins if general and may_leave_out else bins[:0]
    keeping = _net(sets, general, saved[: len(sizes)], sizes)
    leaving = _net(sets, general, saved[-2::-1], np.arange(1, len(bins)) + len(before))
    if may_leave_out and leaving.max() > keeping.max():
        yield ValueSet.of(np.concatenate([before, bins[-leaving.argmax() :]]), is_left_out=True)
    elif keeping.max() > 0:
        yield ValueSet.of(bins[: keeping.argmax()])


def _net(sets: ValueSets, general: ValueSet | None, saved: Any, sizes: Rows) -> Any:
    """What each of some sets saves beyond its price, after a 0 for taking none."""
    count = len(sets.values)
    prices = np.maximum(sets.bits(sizes, count) - set_bits(sets, general), np.log2(count))
    return np.concatenate([[0], saved - prices])
