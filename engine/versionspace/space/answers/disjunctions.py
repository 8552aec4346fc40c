"""Verdicts where a hypothesis is a set of rules.

For one row, Prolog searches for a hypothesis that covers it, and for one that does not. A search
takes milliseconds, so a table first meets some members of S and G, which settle most of its rows.
"""

from collections.abc import Callable, Sequence
from itertools import islice

import numpy as np

from versionspace.accelerators import pays, thresholds
from versionspace.bridge import solutions
from versionspace.columns import Column, Flags
from versionspace.groups import distinct_rows
from versionspace.logic import Hypothesis
from versionspace.space.state.disjunctions import DisjunctiveEvidence
from versionspace.space.state.evidence import Evidence


def disjunctive_sides(
    evidence: DisjunctiveEvidence,
    columns: Sequence[Column],
    one_rule_may_cover: Callable[[Evidence, Sequence[Column]], Flags],
) -> tuple[Flags, Flags]:
    """For each row, whether some hypothesis may cover it, and whether some may exclude it."""
    count = len(columns[0])
    may_cover, may_exclude = np.zeros((2, count), np.bool_)
    is_settled = has_all_rules = False
    if pays(count, thresholds.ROWS_WORTH_BOUNDARIES):
        specific = evidence.S.first(min(count, thresholds.BOUNDARY_MEMBERS_APPLIED))
        for member in specific.members:
            may_cover |= member.meets(columns, fitting=True)
            may_exclude |= ~member.meets(columns)
        # With a rule to spare, any rule that covers no negative is in some hypothesis.
        fewer = evidence.logic.language.most_rules - 1
        has_spare = evidence.fewest_rules(fewer, fewer) is not None
        lowest = {rule for member in specific.members for rule in member.rules}
        for rule in [None] if has_spare else lowest:
            may_cover |= one_rule_may_cover(evidence.rules_above(rule), columns)
        is_settled, has_all_rules = specific.complete, has_spare or specific.complete
    if not has_all_rules:
        may_cover = _searched(evidence, columns, may_cover, positive=True)
    if not is_settled:
        may_exclude = _searched(evidence, columns, may_exclude, positive=False)
    return may_cover, may_exclude


def _searched(
    evidence: Evidence, columns: Sequence[Column], known: Flags, *, positive: bool
) -> Flags:
    """The rows that some hypothesis fits as examples of this sign. Those `known` take no search."""
    keys = [np.unique(column.keys, return_inverse=True)[1] for column in columns]
    firsts, groups = distinct_rows(keys, len(known))
    found, predicate = known.copy(), "fitting_member" if positive else "excluding_member"
    for row in firsts.tolist():
        if found[row]:
            continue
        values = [column.at(row) for column in columns]

        def witnesses(part: Evidence, values: object = values) -> list[Hypothesis]:
            terms = islice(solutions("disjunctions", predicate, part.space, values), 1)
            return [Hypothesis.from_term(evidence.logic, term) for term in terms]

        for member in witnesses(evidence.relaxation(witnesses)):
            found[row] = True
            if pays():
                found |= member.meets(columns, fitting=True) if positive else ~member.meets(columns)
    return found[firsts[groups]]
