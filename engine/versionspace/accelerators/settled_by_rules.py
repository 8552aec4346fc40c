"""As `settled_rows.py`, where a hypothesis is a set of rules.

Prolog takes milliseconds for one row, so the table first meets some members of S, and the spaces of
single rules above their rules. The two members that show a row to be unknown settle others too.
"""

from collections.abc import Callable, Sequence

import numpy as np

from versionspace.accelerators import pays, thresholds
from versionspace.accelerators.settled_rows import Ask, first_alike
from versionspace.columns import Column, Flags
from versionspace.logic import Hypothesis
from versionspace.logic.hypothesis import meetings
from versionspace.space.state.disjunctions import DisjunctiveEvidence
from versionspace.space.state.evidence import Evidence


def settled_by_rules(
    evidence: DisjunctiveEvidence,
    columns: Sequence[Column],
    ask: Ask,
    fitted_rows: Callable[[Evidence], Flags],
) -> tuple[Flags, Flags]:
    """The negative rows, and the positive ones.

    `fitted_rows` gives the rows that are not negative in a space of single rules.
    """
    count, by_index = len(columns[0]), dict(enumerate(columns))
    is_negative, is_positive, may_cover, may_exclude = np.zeros((4, count), np.bool_)
    if pays(count, thresholds.ROWS_WORTH_BOUNDARIES):
        specific = evidence.S.first(min(count, thresholds.BOUNDARY_MEMBERS_APPLIED))
        for covered in meetings(specific.members, columns):
            may_exclude |= ~covered
        # With a rule to spare, any rule that covers no negative is in some hypothesis.
        fewer = evidence.logic.language.most_rules - 1
        has_spare = evidence.fewest_rules(fewer, fewer) is not None
        lowest = {rule for member in specific.members for rule in member.rules}
        for rule in [None] if has_spare else lowest:
            may_cover |= fitted_rows(evidence.rules_above(rule))
        is_negative |= ~may_cover & (has_spare or specific.complete)
        is_positive |= ~may_exclude & specific.complete
    rows = np.flatnonzero(~(is_negative | is_positive | may_cover & may_exclude))
    alike = first_alike(by_index, dict.fromkeys(by_index, np.ones(count, np.bool_)), rows)
    for row in rows[alike == rows].tolist():
        if may_cover[row] and may_exclude[row]:
            continue
        ((verdict, *terms),) = ask(by_index, np.array([row]))
        is_negative[row], is_positive[row] = verdict == "negative", verdict == "positive"
        if terms:
            fitting, excluding = (Hypothesis.from_term(evidence.logic, term) for term in terms)
            may_cover |= fitting.meets(columns, fitting=True)
            may_exclude |= ~excluding.meets(columns)
    is_negative[rows], is_positive[rows] = is_negative[alike], is_positive[alike]
    return is_negative, is_positive
