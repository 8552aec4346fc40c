"""The candidates of one attribute.

A menu sorts the rows into *bins*, of which bin 0 holds the missing values, and describes each
candidate by two stretches of a sequence: the bins in their own order, then those of `order`. The
candidate covers the bins of the first stretch that are not in the second, its *hole*. A running sum
along the sequence therefore scores every candidate in constant time.
"""

from typing import TypeAlias

import numpy as np

from versionspace.learners.search.cuts import Cuts
from versionspace.learners.search.listing import Listing
from versionspace.logic import Logic
from versionspace.reading import Examples
from versionspace.tables.columns import Coded, Codes, Numbers, Rows

Menu: TypeAlias = Listing | Cuts

_GLANCE = 4096
"""So many rows of a long column usually show all its values."""


def menus_of(
    examples: Examples, logic: Logic, runs: Codes | None, most_cuts: int | None
) -> dict[int, Menu]:
    """By attribute, for all whose candidates can be listed.

    One call asks Prolog about each listed value, and about the extremes of numbers that have gaps.
    Columns of the same kind and values share an answer.
    """
    menus: dict[int, Menu] = {}
    alike: dict[object, list[tuple[int, Coded, Rows]]] = {}
    for index, column in enumerate(examples.columns):
        if isinstance(column, Numbers):
            menus[index] = Cuts(column, runs, most_cuts)
            continue
        attribute = examples.language.attributes[index]
        sent = _worth_listing(column, declared=bool(attribute.form and attribute.form.domain))
        key = attribute.kind, len(column.values), *[column.values[code] for code in sent]
        alike.setdefault(key, []).append((index, column, np.array(sent, np.intp)))
    firsts = [twins[0] for twins in alike.values()]
    questions = [(i, [column.values[code] for code in sent.tolist()]) for i, column, sent in firsts]
    gapped = {
        i: m for i, m in menus.items() if isinstance(m, Cuts) and m.has_missing and m.bins > 1
    }
    questions += [(index, cuts.extremes) for index, cuts in gapped.items()]
    answers = logic.ask("hypotheses/candidates", "listings", questions) if questions else ()
    for ((index, column, codes), *twins), answer in zip(alike.values(), answers, strict=False):
        if answer != "unlisted":
            menus[index] = listing = Listing(column, codes, answer)
            menus |= {other: listing.twin(twin, own) for other, twin, own in twins}
    for cuts, answer in zip(gapped.values(), answers[len(alike) :], strict=True):
        cuts.span_with(answer)
    return dict(sorted(menus.items()))


def _worth_listing(column: Coded, *, declared: bool) -> list[int]:
    """The codes of a declared domain, or else of the values that some row has."""
    values = column.values
    codes = list(range(len(values)))
    if not declared:
        occurs = np.zeros(len(values) + 1, np.bool_)
        occurs[column.codes[:_GLANCE].astype(np.intp)] = True
        if np.count_nonzero(occurs[:-1]) < len(values):
            occurs[column.codes] = True
            codes = occurs[:-1].nonzero()[0].tolist()
    # Any one order makes columns with the same values look alike.
    return sorted(codes, key=lambda code: hash(values[code]))
