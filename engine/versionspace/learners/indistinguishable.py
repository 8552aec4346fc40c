"""Rows that no constraint tells apart. Of each such group, only one class can be got right."""

import numpy as np

from versionspace.columns import Coded, Rows
from versionspace.groups import distinct_rows
from versionspace.learners.search import Candidates


def majority_rows(candidates: Candidates, classes: Rows) -> Rows:
    """For each row, the first of its group that has the group's commonest class.

    Of classes that tie, the one with the lowest number wins.
    """
    unlisted = (candidates.examples.columns[index] for index in candidates.unlisted)
    keys = [layout.codes for layout in candidates.layouts.values()]
    keys += [sets.codes for sets in candidates.value_sets.values()]
    keys += [column.codes for column in unlisted if isinstance(column, Coded)]
    _, group = distinct_rows(keys, len(classes))
    firsts, pair = distinct_rows([group, classes], len(classes))
    ranked = firsts[
        np.lexsort((classes[firsts], -np.bincount(pair, candidates.weights), group[firsts]))
    ]
    winners: Rows = ranked[np.diff(group[ranked], prepend=-1) > 0]
    return winners[group]
