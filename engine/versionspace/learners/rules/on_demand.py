"""The steps of a rule on the attributes that have no listed candidates."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from versionspace.columns import Rows
from versionspace.learners.description import Reals, entropy_bits
from versionspace.learners.rules.pricing import RuleBodies
from versionspace.learners.search import Body, refinements
from versionspace.learners.search.bodies import Made
from versionspace.learners.search.refinements import ROWS_SAMPLED, VALUES_SAMPLED
from versionspace.learners.search.value_sets import ValueSet, ValueSets, prefix_impurities
from versionspace.row_sets import Bits, flags_of, mask_of_rows, rows_of, sample_of
from versionspace.terms import ANY

_MOST_PAIRS, _MOST_PAIRS_FOR_CLAUSES = 500, 10_000
"""Prolog specializes each positive against each negative. Past so many pairs, it gets a sample."""

_STEP_CELLS, _ROW_CELLS = 20_000, 150
"""The cells that could be read while Prolog makes one refinement, or tests it on one row."""


class TriedStep(NamedTuple):
    """A candidate, and the `rows` that it covers among those on which it was `tried`."""

    candidate: int
    rows: Bits
    tried: Bits


def steps_on_demand(bodies: RuleBodies, body: Body, pos: Bits, neg: Bits) -> Iterator[TriedStep]:
    """The steps from a body that covers the rows `pos` and `neg`."""
    for attribute in filter(bodies.admitted(body).__getitem__, bodies.on_demand):
        parent = next((one for one in body if bodies.axis[one] == -1 - attribute), None)
        steps = _sets if attribute in bodies.candidates.value_sets else _refinements
        yield from steps(bodies, attribute, parent, pos, neg)


def _refinements(
    bodies: RuleBodies, attribute: int, parent: int | None, pos: Bits, neg: Bits
) -> Iterator[TriedStep]:
    """The steps down from the body's constraint, each tried on a sample of the rows."""
    general: Any = attribute, ANY if parent is None else bodies.made[parent].test
    pos, neg = (sample_of(side, bodies.count, ROWS_SAMPLED // 2) for side in (pos, neg))
    is_clause = attribute in bodies.candidates.logic.having("clause")
    most_pairs = _MOST_PAIRS_FOR_CLAUSES if is_clause else _MOST_PAIRS
    most = VALUES_SAMPLED if pos.bit_count() * neg.bit_count() > most_pairs else None
    found, _ = refinements(bodies.candidates, general, rows_of(pos), rows_of(neg), most)
    bodies.budget.record(max(_STEP_CELLS, _ROW_CELLS * (pos | neg).bit_count()) * (len(found) + 1))
    bits = bodies.attribute_bits if parent is None else bodies.candidate_bits[parent]
    for constraint, rows in found:
        candidate = bodies.priced(attribute, Made(constraint, parent), bits + math.log2(len(found)))
        yield TriedStep(candidate, mask_of_rows(rows), pos | neg)


def _sets(
    bodies: RuleBodies, attribute: int, parent: int | None, pos: Bits, neg: Bits
) -> Iterator[TriedStep]:
    sets, rows = bodies.candidates.value_sets[attribute], rows_of(pos | neg)
    general = None if parent is None else bodies.made[parent].test
    if general is not None and not isinstance(general, ValueSet):
        return
    bodies.budget.record(30 * len(rows) + 3 * bodies.count + _STEP_CELLS)
    is_negative = flags_of([neg], bodies.count)[0].take(rows).astype(np.intp)
    weights = bodies.labelled.weights_of(rows)
    ranked = sets.ranked(rows, is_negative, weights, 0, is_priced=not bodies.is_exact)
    for chosen in (
        _exact_sets(sets, *ranked) if bodies.is_exact else _paying(sets, general, *ranked)
    ):
        bits = bodies.attribute_bits + sets.bits(len(chosen.bins), len(sets.values))
        candidate = bodies.priced(attribute, Made(chosen, parent), bits)
        if neg & ~(covered := bodies.covered((candidate,)) & (pos | neg)):
            yield TriedStep(candidate, covered, pos | neg)


def _exact_sets(sets: ValueSets, bins: Rows, counts: Reals, totals: Reals) -> list[ValueSet]:
    """The values that gain most, those with no negative, and those with a positive."""
    most = min(len(bins), len(sets.values) - 1)
    best = prefix_impurities(counts[:, :most], totals).argmin() + 1 if most else 0
    ends = best, np.count_nonzero(counts[1] == 0), np.count_nonzero(counts[0])
    return [ValueSet.of(bins[: min(end, most)]) for end in dict.fromkeys(ends) if end]


def _paying(
    sets: ValueSets, general: ValueSet | None, bins: Rows, counts: Reals, totals: Reals
) -> list[ValueSet]:
    """The best values to keep or to leave out of `general`, if they pay for their bits."""
    among, (p, n) = len(sets.values), counts.cumsum(axis=1)
    saved = entropy_bits(totals) - prefix_impurities(counts, totals)
    saved[p * totals[1] <= n * totals[0]] = -np.inf
    paid = sets.bits(len(general.bins), among) if general else 0

    def net(saved: Reals, sizes: Rows) -> Reals:
        """Item i is for i more values, and item 0 for taking no step."""
        return np.append(0, saved - np.maximum(sets.bits(sizes, among) - paid, math.log2(among)))

    keeping = net(saved[: among - 1], np.arange(1, len(bins) + 1)[: among - 1])
    if general is None or general.is_left_out:
        before = general.bins if general else frozenset()
        leaving = net(saved[-2::-1], np.arange(1, len(bins)) + len(before))
        if leaving.max() > keeping.max():
            return [ValueSet(before.union(bins[-leaving.argmax() :].tolist()), is_left_out=True)]
    return [ValueSet.of(bins[: keeping.argmax()])] if keeping.max() > 0 else []
