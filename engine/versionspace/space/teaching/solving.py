"""Finding a question with a constraint solver, or proving that none is left."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeVar

from versionspace.accelerators import pays, thresholds
from versionspace.errors import Undecided
from versionspace.language.model import Derived, fields_of
from versionspace.limits import SOLVER_MEMBERS, SOLVER_STEPS
from versionspace.phrases import quote
from versionspace.reading import Examples
from versionspace.space.answers.census import domain_size
from versionspace.space.state.evidence import Evidence
from versionspace.space.teaching.choices import Choices, column_choices
from versionspace.space.teaching.disputes import Dispute, disputes

if TYPE_CHECKING:
    from versionspace.space.teaching.solver import Solver

Found = TypeVar("Found")

_MOST_REJECTED = 20

_idle: "list[Solver]" = []
"""The last solver of a large dispute. The next question's is nearly the same."""


def solved(
    evidence: Evidence,
    examples: Callable[[], Examples],
    skipped: Sequence[Any],
    question_about: Callable[[dict[str, Any]], Found | None],
) -> Found | None:
    """What `question_about` makes of a solution, or None if it is proved that there is none."""
    logic = evidence.logic
    is_finite = all(domain_size(field) < math.inf for field in logic.language.fields)
    seen = [word for reader in logic.reader.fields for word in reader.words.values]
    reason = "S or G is endless or too long to list"
    for dispute in disputes(evidence, math.inf if is_finite else SOLVER_MEMBERS):
        listed, texts, lacking = _listed(dispute, evidence, examples)
        rejected = 0
        with _solver(dispute, listed, texts, 0 if is_finite else SOLVER_STEPS) as solver:
            fresh = (instance for instance in solver.instances(seen) if instance not in skipped)
            for instance in islice(fresh, _MOST_REJECTED):
                if (question := question_about(instance)) is not None:
                    return question
                rejected += 1
        if solver.has_given_up:
            reason = "the solver could not tell whether the formulas allow one"
        elif rejected == _MOST_REJECTED:
            reason = "the solver's instances all had a verdict once their numbers were rounded"
        elif dispute.is_whole:
            if not lacking:
                return None
            reason = f"only some values of {quote(lacking[0])} could be tried"
            break
    raise Undecided(
        f"No question was found, but one may be left: {reason}. Give a pool of instances to "
        "choose from, or an example of your own."
    )


@contextmanager
def _solver(
    dispute: Dispute, listed: dict[str, Choices], texts: dict[int, list[str]], steps: int
) -> "Iterator[Solver]":
    # Z3 is imported only by a question that needs it.
    from versionspace.space.teaching.solver import Solver

    size = len(dispute.conditions)
    is_kept = not (listed or texts) and pays(size, thresholds.CONDITIONS_WORTH_A_KEPT_SOLVER)
    solver = None
    with suppress(IndexError):
        # It is taken out while in use, so that no two threads share it.
        solver = _idle.pop() if is_kept else None
    if solver is None or solver.logic.handle is not dispute.logic.handle:
        solver = Solver(dispute.logic, listed, texts, steps)
    solver.take(dispute)
    yield solver
    if is_kept:
        _idle[:] = [solver]


def _listed(
    dispute: Dispute, evidence: Evidence, examples: Callable[[], Examples]
) -> tuple[dict[str, Choices], dict[int, list[str]], list[str]]:
    """The columns that the solver cannot reason about, with the cells that it may choose from.

    Those are texts that a kind looks into, and columns that are read in two ways. Also gives the
    texts by attribute, and the names of those for which a solution might need other cells.
    """
    language = evidence.logic.language
    readings = Counter(field.column for field in language.fields)
    names = {f.column for f in language.fields if f.verbatim or readings[f.column] > 1}
    found = column_choices(evidence, examples(), dispute, names) if names else []
    listed = {choices.name: choices for choices in found}
    lacking = [name for name, choices in listed.items() if not choices.complete]
    texts: dict[int, list[str]] = {}
    for index in dict.fromkeys(index for index, _ in dispute.conditions):
        attribute = language.attributes[index]
        if isinstance(attribute.source, Derived):
            if attribute.source.result.verbatim:
                texts[index] = list(dispute.proposals(index)[0])
                lacking.append(attribute.name)
        elif fields := [field for field in fields_of(attribute.source) if field.verbatim]:
            texts[index] = [str(v) for f in fields for v in listed[f.column].values[f].cells()]
    return listed, texts, lacking
