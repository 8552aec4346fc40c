"""What the searches for one program share, and the form of their result."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import numpy as np

from versionspace import interrupts
from versionspace.budgets import Budget, BudgetSpent
from versionspace.clauses.bindings import Bindings, Variable
from versionspace.clauses.enumeration import Clause, Clauses
from versionspace.clauses.features import Features
from versionspace.clauses.relations import Relations
from versionspace.clauses.spelling import Speller
from versionspace.columns import Rows
from versionspace.learners.programs.recursion import RecursiveProgram
from versionspace.logic import Hypothesis, Logic
from versionspace.reading import Examples
from versionspace.row_sets import Bits, rows_of
from versionspace.terms import Constraint, Term

DEFAULT_CLAUSES = 2
"""The most clauses of a recursive program, unless the language says."""


@dataclass
class Program:
    """Clauses for the positives, and what is known of them."""

    examples: Examples
    """In the language with which the clauses run."""
    clauses: list[Hypothesis]
    first_clauses: Rows | None
    """For each example the first clause that covers it, or the number of clauses. None if only
    a run of the program can tell."""
    size: int
    constants: int
    """The literals with constants."""
    errors: int
    optimal: bool | None = None
    """Whether it is proved the smallest that fits. None if no exact fit was asked for."""
    equally_small: tuple[int, bool] | None = None
    """How many programs of this size are known to fit, and whether those are all."""
    notes: list[str] = field(default_factory=list)


class Problem:
    """The searches number the examples with the positives first, as in `order`."""

    def __init__(self, examples: Examples, budget: Budget, most_clauses: float, cuts: int) -> None:
        self.examples, self.budget, self.most_clauses = examples, budget, most_clauses
        self.order = np.argsort(~examples.positive, kind="stable")
        self.positives = int(examples.positive.sum())
        language, values = examples.language, examples.columns[0].take(self.order).cells()
        self.relations = Relations(language, values, budget)
        self._features = Features(self.relations, cuts)
        self.clauses = self.clauses_for(slice(None))
        self.speller = Speller(self.relations)
        self.stopped_by: str | None = None
        self.is_interrupted = False
        clauses = min(language.limit("clauses") or DEFAULT_CLAUSES, most_clauses)
        self.recursive_clauses = int(clauses) if language.recursive and clauses > 1 else 0
        self.largest_recursive = self.recursive_clauses * (1 + self.relations.room.most_literals)

    def clauses_for(self, rows: slice) -> Clauses:
        """A search for the clauses of a program, which use their head's arguments."""
        relations, variables = self.relations, []
        for place, name in enumerate(relations.head_types):
            is_output = Term("output", place + 1) in relations.bias
            must_be_used = is_output or Term("optional", place + 1) not in relations.bias
            variables.append(Variable(name, must_be_used << place, is_output))
        positive = self.examples.positive[self.order[rows]]
        columns = [column[rows] for column in relations.examples]
        examples = Bindings(variables, columns, positive, ~positive, relations.room.for_body)
        return Clauses(self._features, examples)

    @contextmanager
    def stoppable(self) -> Iterator[None]:
        """The end of the budget and Ctrl-C each leave this block, and the best so far stands."""
        self.stopped_by = None
        try:
            with interrupts.catching():
                yield
        except BudgetSpent:
            self.stopped_by = "the limit on memory" if self.budget.left else "its --budget"
        except KeyboardInterrupt:
            self.stopped_by, self.is_interrupted = "Ctrl-C", True

    def is_usable(self, clause: Clause) -> bool:
        return self.speller.constraint(clause) is not None

    def errors(self, rows: Bits) -> int:
        return (rows ^ self.clauses.positive).bit_count()

    def atoms(self, rows: Bits) -> list[str]:
        return list(map(str, self.examples.columns[0].take(self.order[rows_of(rows)]).cells()))

    def of_clauses(self, clauses: Sequence[Clause]) -> Program:
        clauses = sorted(clauses, key=lambda clause: (-clause.rows.bit_count(), clause.size))
        first = np.full(len(self.order), len(clauses))
        for number, clause in reversed(list(enumerate(clauses))):
            first[self.order[rows_of(clause.rows)]] = number
        return Program(
            self.examples,
            _hypotheses(self.examples, [self.speller.constraint(clause) for clause in clauses]),
            first,
            size=sum(clause.size for clause in clauses),
            constants=sum(clause.constants for clause in clauses),
            errors=int(((first < len(clauses)) != self.examples.positive).sum()),
        )

    def of_recursive(self, found: RecursiveProgram) -> Program:
        """A clause covers an example with the help of the others, so all join the background."""
        examples = replace(self.examples, language=self.examples.language.with_program(found.text))
        clauses = _hypotheses(examples, found.clauses)
        return Program(examples, clauses, None, found.size, 0, self.errors(found.rows))


def _hypotheses(examples: Examples, constraints: Sequence[Constraint | None]) -> list[Hypothesis]:
    logic = Logic(examples.reader)
    return [Hypothesis(logic, () if c == "?" else ((0, c),)) for c in constraints if c is not None]
