"""Learning a tree from a table."""

import math
from dataclasses import replace
from os import PathLike
from typing import Unpack

import numpy as np

from versionspace.budgets import Progress, steps_of
from versionspace.groups import distinct_rows
from versionspace.language import Language
from versionspace.learners.classes import FEW_EXAMPLES, LabelledRows, check_limit, read_classes
from versionspace.learners.description import errors, label_bits
from versionspace.learners.trees.assembly import assemble
from versionspace.learners.trees.growth import (
    breadth_first,
    gain_without_names,
    grow,
    information_gain,
    net_gain,
)
from versionspace.learners.trees.lookahead import Lookahead
from versionspace.learners.trees.optimal.search import smallest_tree
from versionspace.learners.trees.pruning import is_significant, limit_leaves, prune_back
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.learners.trees.tree import Tree
from versionspace.learners.weights import ClassWeight, SampleWeight
from versionspace.limits import SEARCH_STEPS
from versionspace.reading import ReadingOptions

_LONGEST_TRUTH_TABLE = 64
"""Up to this many rows, a table that lists every combination of its values is no mere sample."""


def learn_tree(
    table: object,
    language: Language | str | PathLike[str] | None = None,
    label: str | int | None = None,
    positive: object = None,
    *,
    prune: bool = True,
    smallest: bool = False,
    max_depth: int | None = None,
    max_leaves: int | None = None,
    sample_weight: SampleWeight = None,
    class_weight: ClassWeight = None,
    budget: float | None = None,
    progress: Progress | None = None,
    **reading: Unpack[ReadingOptions],
) -> Tree:
    """A decision tree with at most `max_depth` tests on any path, and `max_leaves` leaves.

    The table is read as by `learn`. Each label is a class; with `positive`, the others make one.
    `sample_weight` is a column or a number for each row, and `class_weight` is `"balanced"` or a
    weight by label.

    By default a test stays if it shortens the description of the labels, and without `prune` the
    tree is ID3's. With `smallest` it has the fewest errors and then the fewest tests, and is
    `optimal` if that was proved within the `budget` of steps. `progress(steps, budget)` is called
    now and then.
    """
    check_limit("max_depth", max_depth, 0)
    check_limit("max_leaves", max_leaves, 1)
    steps = steps_of(budget, SEARCH_STEPS)
    examples = read_classes(
        table,
        language=language,
        label=label,
        positive=positive,
        sample_weight=sample_weight,
        class_weight=class_weight,
        **reading,
    )
    rows = LabelledRows.of(examples)
    if prune and not smallest:
        return _default(rows, max_depth, max_leaves)
    splitters, optimal = Splitters(rows, midway=not smallest), None
    if smallest:
        root, optimal = smallest_tree(splitters, max_depth, steps, progress)
    else:
        root = grow(splitters, information_gain, max_depth)
    if max_leaves and sum(not node.branches for node in breadth_first(root)) > max_leaves:
        limit_leaves(root, errors if smallest else label_bits, max_leaves)
        optimal = optimal and False
    return replace(assemble(splitters, root, "smallest" if smallest else "id3"), optimal=optimal)


def _default(rows: LabelledRows, max_depth: int | None, max_leaves: int | None) -> Tree:
    """The pruned tree, unless the table is small and consistent and that tree is not exact."""
    exact = _exact(rows) if rows.total <= _LONGEST_TRUTH_TABLE else None
    if exact is None:
        return _pruned(rows, max_depth, max_leaves, is_clean=False)
    is_too_deep = max_depth is not None and max(exact.depths) > max_depth
    if is_too_deep or exact.leaves > (max_leaves or math.inf):
        return _pruned(rows, max_depth, max_leaves, is_clean=True)
    pruned = _pruned(rows, max_depth, max_leaves, is_clean=False)
    return min(exact, pruned, key=lambda tree: (tree.errors, len(tree.nodes)))


def _pruned(
    rows: LabelledRows, max_depth: int | None, max_leaves: int | None, *, is_clean: bool
) -> Tree:
    """If the table `is_clean`, tests cost nothing, and only the limits cut the tree back."""
    splitters = Splitters(rows.discounted(), is_pruned=True, may_fan_out=max_leaves is None)
    if is_clean:
        root = grow(splitters, information_gain, max_depth)
    else:
        root = grow(splitters, net_gain, max_depth, Lookahead(splitters).better_tests)
    prune_back(root, label_bits)
    # In a handful of rows hardly anything beats chance, so there a test need only pay for itself.
    if not is_clean and rows.total >= FEW_EXAMPLES and not is_significant(root):
        root.branches = []
    if max_leaves:
        limit_leaves(root, label_bits, max_leaves)
    return assemble(splitters, root, "mdl", is_priced=not is_clean)


def _exact(rows: LabelledRows) -> Tree | None:
    """A tree without errors, if there is one and the table has no room for noise."""
    splitters = Splitters(rows)
    if rows.total >= FEW_EXAMPLES and not _is_truth_table(splitters):
        return None
    tree = assemble(splitters, grow(splitters, gain_without_names, None), "mdl")
    return None if tree.errors else tree


def _is_truth_table(splitters: Splitters) -> bool:
    """Whether two or more attributes vary, and the rows have every combination of their values."""
    columns = [layout.codes for layout in splitters.candidates.layouts.values()]
    values = [len(np.unique(codes)) for codes in columns]
    distinct = len(distinct_rows(columns, len(splitters.labelled.classes))[0])
    return sum(count > 1 for count in values) > 1 and distinct == math.prod(values)
