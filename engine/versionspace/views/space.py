"""A version space as text and JSON."""

from collections.abc import Iterator
from typing import Any

from versionspace.logic.forms import spelled
from versionspace.phrases import listing
from versionspace.space import VersionSpace
from versionspace.views.boundaries import boundary_lines, listing_json
from versionspace.views.collapse import collapse_lines, unexplained_notes
from versionspace.views.counts import (
    count_json,
    fitted_text,
    general_size_lines,
    hypotheses_text,
    uncounted_lines,
)
from versionspace.views.trace import steps_json, trace_lines
from versionspace.views.words import counted, example_name, paragraph, reading_lines


def space_json(
    space: VersionSpace, limit: int | None, *, trace: bool = False, budget: float | None = None
) -> dict[str, Any]:
    general, collapse = space.G.first(limit), space.collapse(budget)
    result = {
        "status": space.status,
        **listing_json("S", space.S.first(limit)),
        **listing_json("G", general),
        **count_json(space.count(budget), general),
        "collapsed_at": collapse and collapse.at,
        "conflict": collapse and collapse.conflict,
        "notes": [*space.examples.notes, *space_notes(space), *unexplained_notes(collapse)],
    }
    if collapse:
        result["rules_needed"] = collapse.rules_needed
    if any(space.tolerate):
        result["tolerate"] = list(space.tolerate)
    if space.language.relational:
        result["diagnosis"] = list(collapse.diagnosis if collapse else ())
    if trace:
        result["steps"] = list(steps_json(space.trace(limit, budget)))
    return result


def space_lines(
    space: VersionSpace, limit: int | None, *, trace: bool = False, budget: float | None = None
) -> Iterator[str]:
    yield from reading_lines(space.examples)
    yield from outcome_lines(space, limit, trace=trace, budget=budget)


def outcome_lines(
    space: VersionSpace, limit: int | None, *, trace: bool = False, budget: float | None = None
) -> Iterator[str]:
    yield from map(paragraph, space_notes(space))
    if trace:
        yield from trace_lines(space, limit, budget)
    yield ""
    count = space.count(budget)
    yield paragraph(status_sentence(space, budget))
    if collapse := space.collapse(budget):
        yield from collapse_lines(collapse)
    if space.status == "converged":
        yield f"  {next(iter(space.S))}"
    elif space.status == "open":
        yield from uncounted_lines(count)
        yield ""
        yield from boundary_lines("S", space.S, limit)
        yield from boundary_lines("G", space.G, limit, general_size_lines(count))


def space_notes(space: VersionSpace) -> Iterator[str]:
    evidence = space.evidence
    if extract := space.examples.extract:
        yield (
            f"Read the table in batches, and kept the {counted(len(extract.rows), 'example')} that "
            "settle the space and its language. It cannot be traced or retracted from, learned "
            "again with errors allowed, or vote on unbounded ranges; --no-stream keeps them all."
        )
    pairs = enumerate(zip(evidence.floors, evidence.reported_floors, strict=True))
    unseen = [spelled(space.language.names[index]) for index in evidence.left_out]
    unseen += [f"part of {spelled(space.language.names[i])}" for i, (a, b) in pairs if a != b]
    if unseen:
        names = listing(unseen)
        caveat = " A later positive with a value may reopen the space." * evidence.is_collapsed
        yield f"No positive has a value for {names} yet, which is therefore taken as ?.{caveat}"


def status_sentence(space: VersionSpace, budget: float | None = None) -> str:
    fitted, count = fitted_text(space.tolerate), space.count(budget)
    if space.status == "open":
        if count.size is None:
            return f"The space is open: more than one hypothesis fits {fitted}."
        if count.over_values_seen and not count.size:
            return f"The space is open: only hypotheses with new values fit {fitted}."
        if count.over_values_seen:
            return (
                f"The space is open: {hypotheses_text(count.size, True)} "
                f"fit{'s' * (count.size == 1)} {fitted}, and so do others with new values."
            )
        return f"The space is open: {hypotheses_text(count.size)} fit {fitted}."
    if collapse := space.collapse(budget):
        # For clauses, finding the example may take a while, and the status does not wait for it.
        number = None if space.language.relational else collapse.at
        where = "" if number is None else f" at {example_name(space.examples, number)}"
        return f"The space collapsed{where}: no hypothesis of this language fits {fitted}."
    number = space.converged_at
    where = "" if number is None else f" at {example_name(space.examples, number)}"
    return f"The space converged{where}. One hypothesis fits {fitted}, so S = G:"
