"""Taking the members of a long G from Prolog as sets of options, and not as terms.

Members share their conditions, so Prolog is asked once a page what each means. Where each option
is a whole condition, the members come as masks, and NumPy makes a page of hypotheses at once.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, groupby, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from versionspace.accelerators import pays, thresholds
from versionspace.bridge import Handle, call, pages
from versionspace.columns import Rows
from versionspace.logic import Condition, Hypothesis, Logic
from versionspace.row_sets import flags_of
from versionspace.terms import Term

_LARGEST_PAGE = 1024


def general_by_options(
    logic: Logic, space: Handle, demands: Sequence[Term]
) -> Iterator[list[Hypothesis]]:
    """The members of G, other than ∅, that meet the demands of `general/filter.pl`."""
    index = Handle("space/general", "general_index", space, demands)
    attribute_of, rank_of = call("space/general", "option_table", index)
    found = partial(pages, "space/general", ints=True, largest=_LARGEST_PAGE)

    def conditions(groups: list[tuple[int, ...]]) -> list[Condition]:
        """What each group of one attribute's options asks for."""
        constraints = call("space/general", "option_constraints", index, groups)
        return [(attribute_of[g[0]], each) for g, each in zip(groups, constraints, strict=True)]

    count = len(attribute_of)
    has_masks = 1 < count == len(set(attribute_of)) <= thresholds.MOST_OPTIONS_IN_A_MASK
    if has_masks and pays(count, thresholds.OPTIONS_WORTH_MASKS):
        singles = np.fromiter(conditions([(option,) for option in range(count)]), object)
        for page in found("general_masks", index):
            yield _from_masks(logic, page, singles, np.argsort(rank_of))
        return
    for page in found("general_options", index):
        in_order = (sorted(options, key=rank_of.__getitem__) for options in page)
        members = [
            [tuple(group) for _, group in groupby(options, attribute_of.__getitem__)]
            for options in in_order
        ]
        groups = list(set(chain.from_iterable(members)))
        condition_of = dict(zip(groups, conditions(groups), strict=True))
        yield [Hypothesis(logic, tuple(map(condition_of.__getitem__, each))) for each in members]


def _from_masks(
    logic: Logic, page: Sequence[Any], singles: NDArray[np.object_], order: Rows
) -> list[Hypothesis]:
    """Where each attribute has one option, each bit of a mask is one of the conditions `singles`.

    An entry of the page is two masks. It stands for the first with any one bit of the second, or
    for the first alone if the second is empty. `order` sorts the bits by their attributes.
    """
    count = len(order)
    flags = flags_of(list(chain.from_iterable(page)), count)
    chosen, last = flags[::2], flags[1::2]
    is_whole = ~last.any(axis=1, keepdims=True)
    entries, bits = np.divmod(np.flatnonzero(np.hstack([last, is_whole])), count + 1)
    members = np.hstack([chosen, is_whole])[entries]
    members[np.arange(len(entries)), bits] = True
    members = members[:, order]
    conditions = tuple(singles[order][np.flatnonzero(members) % count].tolist())
    ends = np.cumsum(members.sum(axis=1)).tolist()
    parts = map(conditions.__getitem__, map(slice, [0, *ends], ends))
    return list(map(Hypothesis, repeat(logic), parts))
