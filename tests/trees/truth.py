"""Trees by the book, in plain Python, for tables of `tests.search.worlds`."""

import math
from collections import Counter
from functools import cache

from tests.search.worlds import KINDS

_HIERARCHY = [["ab", "cde"], ["a", "b"], ["c", "de"], ["d", "e"]]


def entropy(labels):
    return -sum(n / len(labels) * math.log2(n / len(labels)) for n in Counter(labels).values())


def gain(labels, parts):
    rows = [labels[n] for part in parts for n in part]
    left = sum(len(part) * entropy([labels[n] for n in part]) for part in parts)
    return entropy(rows) - left / len(rows)


def branch_sets(kind):
    """The tests of a kind, each as the values of its branches. What is left takes one more."""
    values, constraints = KINDS[kind]
    if kind.startswith(("nominal", "boolean")):
        return [[{value} for value in values]]
    if "r { d, e }" in kind:
        return [list(map(set, group)) for group in _HIERARCHY]
    if kind.startswith("subset"):
        return [[set(values) - {value}] for value in values] + [[set(values)]] * (kind == "subset")
    if kind.startswith("taxonomy"):
        return [[covered] for covered, _ in constraints]
    # An ordered kind also parts the known values from the missing. Endless ones have such a run.
    is_bounded = kind.startswith(("ordinal", "integer 1..4"))
    sides = [[run] for run, _ in constraints if run & {values[0], values[-1]}]
    return sides + [[set(values)]] * is_bounded


def divisions(world, attribute, rows):
    """The ways in which the tests of an attribute divide some rows."""
    for branches in branch_sets(world.kinds[attribute]):
        parts = [{n for n in rows if world.rows[n][f"x{attribute}"] in one} for one in branches]
        parts = [frozenset(part) for part in [*parts, set(rows).difference(*parts)] if part]
        if len(parts) > 1:
            yield parts


def smallest(world, max_depth):
    """The fewest errors, and the fewest tests with them, over every tree."""

    @cache
    def best(rows, depth, used):
        found = [(len(rows) - max(Counter(world.rows[n]["label"] for n in rows).values()), 0)]
        for attribute in range(len(world.kinds)) if depth else ():
            now = used | {attribute}
            if len(now) > (world.cap or len(now)) or (world.rivals and now >= {0, 1}):
                continue
            for parts in divisions(world, attribute, rows):
                below = [best(part, depth - 1, now) for part in parts]
                found.append((sum(e for e, _ in below), 1 + sum(t for _, t in below)))
        return min(found)

    rows = frozenset(range(len(world.rows)))
    return best(rows, len(rows) if max_depth is None else max_depth, frozenset())
