"""Learning a tree from a table."""

from os import PathLike
from typing import Unpack

import numpy as np

from versionspace.budgets import Progress, steps_of
from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.learners.classes import classes_of, read_classes
from versionspace.learners.trees.assembly import assemble
from versionspace.learners.trees.criteria import gain_ratio, information_gain
from versionspace.learners.trees.growth import Grower
from versionspace.learners.trees.lookahead import Lookahead
from versionspace.learners.trees.pruning import prune as prune_levels
from versionspace.learners.trees.splits.dispatch import Splitters
from versionspace.learners.trees.structure import Method
from versionspace.learners.trees.tree import Tree
from versionspace.limits import SEARCH_STEPS
from versionspace.reading import ReadingOptions


def learn_tree(
    table: object,
    language: Language | str | PathLike[str] | None = None,
    label: str | int | None = None,
    positive: object = None,
    *,
    prune: bool = True,
    smallest: bool = False,
    max_depth: int | None = None,
    budget: float | None = None,
    progress: Progress | None = None,
    **reading: Unpack[ReadingOptions],
) -> Tree:
    """A decision tree with at most `max_depth` tests on any path.

    The table is read as by `learn`. Each label is a class; with `positive`, the others make one.

    By default it is grown and pruned as by C4.5, and without `prune` it is ID3's. With `smallest`
    it has the fewest errors and then the fewest tests, and is `optimal` if that was proved within
    the `budget` of steps. `progress(steps, budget)` is called now and then.
    """
    if max_depth is not None and not (isinstance(max_depth, int | np.integer) and max_depth >= 0):
        raise InputError(f"max_depth must be a whole number from 0, not {max_depth!r}.")
    steps = steps_of(budget, SEARCH_STEPS)
    examples = read_classes(table, language=language, label=label, positive=positive, **reading)
    if not len(examples):
        raise InputError("There are no examples to grow a tree from.")
    labels, classes = classes_of(examples)
    method: Method = "smallest" if smallest else "c4.5" if prune else "id3"
    splitters = Splitters(examples, len(labels), is_pruned=method == "c4.5")
    grower, optimal = Grower(splitters, classes.astype(np.intp), len(labels)), None
    if smallest:
        from versionspace.learners.trees.optimal.search import smallest_tree

        levels, optimal = smallest_tree(grower, max_depth, steps, progress)
    elif prune:
        levels = grower.grow(gain_ratio, max_depth, lookahead=Lookahead(splitters))
        prune_levels(levels)
    else:
        levels = grower.grow(information_gain, max_depth)
    nodes = assemble(splitters, levels, is_pruned=method == "c4.5")
    if smallest:
        nodes = tuple(node._replace(ties=()) for node in nodes)
    logic = splitters.candidates.logic
    tested = {node.attribute for node in nodes if node.attribute is not None}
    incomplete = [name for name in tested if examples.columns[logic.indices[name]].missing.any()]
    return Tree(logic, tuple(labels), nodes, method, frozenset(incomplete), optimal)
