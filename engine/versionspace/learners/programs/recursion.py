"""Recursive programs, which Prolog finds by running them: see programs/recursion.pl."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from versionspace.bridge import pages
from versionspace.clauses.relations import INFERENCES_PER_STEP, Relations
from versionspace.row_sets import Bits
from versionspace.terms import Constraint


class RecursiveProgram(NamedTuple):
    clauses: tuple[Constraint, ...]
    """The bases first."""
    text: str
    key: frozenset[Constraint]
    """The same for every spelling of the program."""
    size: int
    rows: Bits
    answers: int
    """How many answers it gives to a few positives, when their outputs are left open."""


def recursive_programs(
    relations: Relations,
    positives: int,
    most_clauses: int,
    size: int,
    beyond: Sequence[Bits] | None,
) -> Iterator[RecursiveProgram]:
    """The programs of this size that fit exactly, or without `beyond`, that do well on a sample.

    `beyond[n - 1]` holds positives that no clause of size n or less covers without recursion.
    """
    fit, reported = "noisy" if beyond is None else "exact", 0
    request = relations.problem, positives, most_clauses, fit, beyond or (), size
    relations.budget.spend(1_000)
    with closing(pages("programs/recursion", "recursive_program", *request, largest=1)) as results:
        for ((inferences, *found),) in results:
            if found:
                clauses, rows, answers = found
                keys, constraints, texts = zip(*clauses, strict=True)
                yield RecursiveProgram(
                    constraints, "\n".join(texts), frozenset(keys), size, rows, answers
                )
            relations.budget.spend((inferences - reported) // INFERENCES_PER_STEP)
            reported = inferences
