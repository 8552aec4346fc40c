"""The clauses that a search has found, as constraints that Prolog has checked."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice

from versionspace.bridge import call, holds
from versionspace.clauses.conjunctions import Condition, Conditions
from versionspace.clauses.cuts import Threshold
from versionspace.clauses.enumeration import Clause, Head
from versionspace.clauses.relations import Literal, Relations
from versionspace.terms import Constraint

_MOST_SPELLINGS = 200
_MOST_RUNS = 8


class Speller:
    def __init__(self, relations: Relations) -> None:
        self._relations = relations
        self._chosen: dict[Clause, Constraint | None] = {}
        self._counts: dict[Clause, tuple[int, bool]] = {}

    def constraint(self, clause: Clause) -> Constraint | None:
        """A spelling that plain Prolog runs as the search did, if there is one.

        The search takes an error in a rule of the background as failure, and Prolog does not.
        """
        if clause not in self._chosen:
            problem, has_rules = self._relations.problem, self._relations.has_rules
            self._chosen[clause] = next(
                (
                    constraint
                    for _, constraint in self._spelled(islice(clause.spellings(), _MOST_RUNS))
                    if not has_rules
                    or holds("programs/spelling", "runs_as_found", problem, constraint, clause.rows)
                ),
                None,
            )
        return self._chosen[clause]

    def count(self, clause: Clause) -> tuple[int, bool]:
        """How many clauses this one stands for, and whether that is all of them."""
        if clause not in self._counts:
            spellings = list(islice(clause.spellings(), _MOST_SPELLINGS))
            is_all = len(spellings) < _MOST_SPELLINGS and len(clause.forms) < Clause.MOST_FORMS
            is_all &= all(_is_whole(conjunction) for _, conjunction in clause.forms)
            self._counts[clause] = len({key for key, _ in self._spelled(spellings)}), is_all
        return self._counts[clause]

    def _spelled(
        self, spellings: Iterable[tuple[Head, list[Literal]]]
    ) -> Sequence[tuple[Constraint, Constraint]]:
        found = [(head, [_sent(literal) for literal in body]) for head, body in spellings]
        spelled: Sequence[tuple[Constraint, Constraint]] = call(
            "programs/spelling", "found_clauses", self._relations.problem, found
        )
        return spelled


def reduced(relations: Relations, clause: Clause) -> Constraint:
    """One spelling of the clause, as a space would state it."""
    head, body = next(clause.spellings())
    found = head, list(map(_sent, body))
    constraint: Constraint = call("programs/spelling", "reduced_clause", relations.problem, found)
    return constraint


def _sent(literal: Literal) -> tuple[object, ...]:
    if isinstance(literal, Threshold):
        return literal.name, literal.arguments[0], literal.constants[0]
    return literal.name, literal.arguments, literal.constants


def _is_whole(conjunction: Sequence[Condition]) -> bool:
    """Whether no spelling of these conditions was dropped. A threshold has endless ones."""
    features = [feature for condition in conjunction for feature, _ in condition.spellings]
    return all(
        len(each.spellings) < Conditions.MOST_SPELLINGS for each in (*conjunction, *features)
    ) and all(
        not isinstance(literal, Threshold) and _is_whole(inner)
        for feature in features
        for literal, inner in feature.spellings
    )
