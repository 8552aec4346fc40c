"""A minimal set of examples that no hypothesis fits. `library/conflict.pl` finds it."""

import numpy as np

from versionspace.accelerators import pays, portion, thresholds
from versionspace.columns import Rows
from versionspace.reading import Examples
from versionspace.space.explaining.prefixes import fresh_starts, with_rows
from versionspace.space.scale.essential import essential_rows
from versionspace.space.state.evidence import Evidence
from versionspace.terms import Term


def conflict_rows(empty: Evidence, examples: Examples, count: int) -> list[int]:
    """The indices of a conflict among the first `count` examples, which leave no hypothesis."""
    rows = np.arange(count)
    if pays(count, thresholds.ROWS_FOR_A_CONFLICT):
        rows = _enough_rows(empty, examples.take(rows))
    values = zip(*(column.take(rows).cells() for column in examples.columns), strict=True)
    signs = np.where(examples.positive[rows], "pos", "neg").tolist()
    stated = [Term("example", *each) for each in zip(rows.tolist(), signs, values, strict=True)]
    tolerance = Term("tolerance", *empty.tolerate)
    return list(empty.logic.ask("library/conflict", "last_conflict", tolerance, stated))


def _enough_rows(empty: Evidence, examples: Examples) -> Rows:
    """Few rows that leave no hypothesis: those most like the last, and the essential ones."""
    last = len(examples) - 1
    keys = (column.keys for column in examples.columns)
    nearest = np.argsort(sum(each != each[last] for each in keys), kind="stable")
    kept = np.append(fresh_starts(examples), last)
    if not any(empty.tolerate) and examples.language.most_rules == 1:
        floors = empty.with_positives(examples.columns, np.flatnonzero(examples.positive)).floors
        kept = np.append(kept, essential_rows(empty.logic, examples, floors))
    count = portion(thresholds.ROWS_FOR_A_CONFLICT)
    while True:
        rows = np.union1d(kept, nearest[:count])
        if count > last or with_rows(empty, examples, rows).is_collapsed:
            return rows
        count *= 4
