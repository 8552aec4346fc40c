"""A version space as text and JSON."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from versionspace.logic.forms import spelled
from versionspace.phrases import counted, listing
from versionspace.space import VersionSpace
from versionspace.space.answers.counts import Count
from versionspace.space.boundary import Listing
from versionspace.views.boundaries import boundary_lines, listing_json, member_text
from versionspace.views.collapse import collapse_lines, unexplained_notes
from versionspace.views.counts import (
    general_size_sentence,
    hypotheses_text,
    rounded_text,
    seen_json,
    size_json,
)
from versionspace.views.trace import steps_json, trace_lines
from versionspace.views.words import example_name, fitted_text, paragraph, reading_lines


def space_json(
    space: VersionSpace, limit: int | None, *, trace: bool = False, budget: float | None = None
) -> dict[str, Any]:
    general, collapse = space.G.first(limit), space.collapse(budget)
    result = {
        "status": space.status,
        **listing_json("S", space.S.first(limit)),
        **listing_json("G", general),
        **_count_json(space.count(budget), general),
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
    yield from ending_lines(space, budget)
    if space.status == "open":
        count = space.count(budget)
        yield from _uncounted_lines(count)
        yield ""
        yield from boundary_lines("S", space.S, limit)
        yield from boundary_lines("G", space.G, limit, _general_size_lines(count))


def ending_lines(space: VersionSpace, budget: float | None = None) -> Iterator[str]:
    """The status, with the one hypothesis that is left or the reason for a collapse."""
    yield paragraph(_status_sentence(space, budget))
    if collapse := space.collapse(budget):
        yield from collapse_lines(collapse)
    elif space.status == "converged":
        yield f"  {member_text(next(iter(space.S)))}"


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


def _status_sentence(space: VersionSpace, budget: float | None) -> str:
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


def _count_json(count: Count, general: Listing) -> dict[str, Any]:
    general_size = len(general.members) if general.complete else count.G_size
    result: dict[str, Any] = {"size": size_json(count.size), "G_size": size_json(general_size)}
    result |= seen_json(count.over_values_seen)
    if count.estimate is not None:
        result["size_estimate"] = {**asdict(count.estimate), "confidence": 0.95}
    return result


def _uncounted_lines(count: Count) -> Iterator[str]:
    """Why there is no size, if so."""
    if count.size is not None or count.evidence.obstacle:
        return
    if count.obstacle:
        yield paragraph(f"Their number was not counted. {count.obstacle}")
        return
    text = f"Their number was not counted within {counted(count.budget, 'step')} (see --budget)."
    if (estimate := count.estimate) is not None:
        size, low, high = map(rounded_text, (estimate.size, estimate.low, estimate.high))
        text += (
            f" An estimate from {estimate.trials:,} random trials is {size}, "
            f"with a 95% interval from {low} to {high}."
        )
    yield paragraph(text)


def _general_size_lines(count: Count) -> Iterator[str]:
    if isinstance(count.G_size, int):
        yield general_size_sentence(count.G_size, count.evidence.G.is_endless)
    else:
        yield f"G was not counted within {counted(count.budget, 'step')} (see --budget)."
