"""The steps of a trace as text and JSON. Reports and worked solutions share its wording."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, takewhile
from typing import Any, NamedTuple

from versionspace.logic import Hypothesis
from versionspace.phrases import listing
from versionspace.reading import Examples
from versionspace.space import VersionSpace
from versionspace.space.boundary import Listing
from versionspace.space.explaining.changes import Change
from versionspace.space.explaining.trace import Step
from versionspace.views.boundaries import fetch_forms, listing_json, member_text
from versionspace.views.counts import hypotheses_text, seen_json, size_json
from versionspace.views.words import example_cells, example_name, sign

MARKS = {None: "", "went": "-", "came": "+", "passed_over": "×"}
_REASONS = {"misses": "does not cover this positive", "covers": "covers this negative"}
_UNCHANGED_SHOWN = 5
_LONGEST_QUOTED = 80
"""The most characters of a hypothesis that a reason repeats."""
_CONDITIONS_AT_A_GLANCE = 7


class Member(NamedTuple):
    """A line under S or G. `what` is as in `Change`, or None for a member that stayed."""

    hypothesis: Hypothesis
    what: str | None = None
    reason: str = ""


class BoundaryText(NamedTuple):
    """S or G after a step. `remark` says if it is empty or goes on."""

    name: str
    members: Sequence[Member]
    remark: str | None


def boundary_texts(step: Step, *, with_changes: bool = True) -> Iterator[BoundaryText]:
    """For S and for G, the members that stayed, and then the changes."""
    for name, listed, all_changes in ("S", step.S, step.S_changes), ("G", step.G, step.G_changes):
        changes = all_changes if with_changes else ()
        changed = {change.hypothesis for change in changes}
        fetch_forms([*listed.members, *changed])
        gone = [change.hypothesis for change in changes if change.what == "went"]
        members = [Member(h) for h in listed.members if h not in changed]
        members += [Member(c.hypothesis, c.what, _reason(name, c, gone)) for c in changes]
        yield BoundaryText(name, members, _listing_remark(listed))


def step_remarks(step: Step) -> list[str]:
    """Why a step lists no change, if so."""
    if step.S_changes or step.G_changes or _is_empty(step):
        return []
    if not (step.S.complete and step.G.complete):
        return ["No change among the members listed."]
    if any(step.evidence.tolerate) and not step.is_idle:
        return ["No change to S or G: any member that gets it wrong has an error to spare."]
    return [f"No change: {'S covers' if step.positive else 'G excludes'} it already."]


def trace_lines(space: VersionSpace, limit: int | None, budget: float | None) -> Iterator[str]:
    """The steps up to a final collapse. A long run that lists no change ends in one line."""
    pairs = _after_each_other(space.trace(limit, budget))
    until_collapse = takewhile(lambda pair: pair[0] is None or not _is_empty(pair[0]), pairs)
    for is_unchanged, run in groupby(until_collapse, lambda pair: _shows_nothing_new(*pair)):
        steps = (step for _, step in run)
        for step in islice(steps, _UNCHANGED_SHOWN if is_unchanged else None):
            yield ""
            yield from _step_lines(space.examples, step)
        if hidden := [(step.example, step.is_idle) for step in steps]:
            first, last = hidden[0][0], hidden[-1][0]
            they = f"Examples {first} to {last} change" if hidden[1:] else f"Example {last} changes"
            what = "nothing" if all(idle for _, idle in hidden) else "none of the members listed"
            yield f"\n{they} {what} either."


def steps_json(steps: Iterable[Step]) -> Iterator[dict[str, Any]]:
    """A run of steps with the same members shares their JSON."""
    members = {}
    for before, step in _after_each_other(steps):
        if not _lists_the_same(before, step):
            members = listing_json("S", step.S) | listing_json("G", step.G)
        changes = [_change_json("S", change) for change in step.S_changes]
        changes += [_change_json("G", change) for change in step.G_changes]
        yield {
            "example": step.example,
            "positive": step.positive,
            **members,
            "size": size_json(step.size),
            **seen_json(step.over_values_seen),
            "changes": changes,
        }


def _after_each_other(steps: Iterable[Step]) -> Iterator[tuple[Step | None, Step]]:
    before = None
    for step in steps:
        yield before, step
        before = step


def _is_empty(step: Step) -> bool:
    return step.S.complete and not step.S.members


def _lists_the_same(before: Step | None, step: Step) -> bool:
    return before is not None and all(
        (new.members, new.complete, new.obstacle) == (old.members, old.complete, old.obstacle)
        for new, old in ((step.S, before.S), (step.G, before.G))
    )


def _shows_nothing_new(before: Step | None, step: Step) -> bool:
    """Whether the example is idle, or changes only members that are past the limit."""
    is_told = step.S_changes or step.G_changes or (step.S.complete and step.G.complete)
    return step.is_idle or (not is_told and _lists_the_same(before, step))


def _reason(name: str, change: Change, gone: Sequence[Hypothesis]) -> str:
    """Why a member of the boundary `name` came or went, or a candidate was passed over."""
    if change.reason is not None:
        return _REASONS[change.reason]
    if change.rival is not None:
        return f"passed over, since {_quoted(change.rival, 'another member')} is more general"
    origin, new = change.origin, change.hypothesis
    assert origin is not None
    if origin.is_nothing and name == "S":
        return "the most specific way to cover this positive"
    place = f"removed member {gone.index(origin) + 1}" if origin in gone else "a removed member"
    source = "it" if len(gone) == 1 else _quoted(origin, place)
    if not origin < new:
        return f"specializes {source}"
    if len(origin.rules) == 1 == len(new.rules) and len(origin.texts()) > _CONDITIONS_AT_A_GLANCE:
        kept = set(new.texts())
        lost = listing(text for text in origin.texts() if text not in kept)
        return f"generalizes {source}, giving up {lost}"
    return f"generalizes {source}"


def _quoted(hypothesis: Hypothesis, if_long: str) -> str:
    text = str(hypothesis)
    return f"<{text}>" if len(text) <= _LONGEST_QUOTED else if_long


def _listing_remark(listed: Listing) -> str | None:
    if listed.obstacle:
        return f"cannot be listed{' in full' * bool(listed.members)}. {listed.obstacle}"
    if listed.is_endless:
        return "... and endlessly many with values that no example shows"
    if not listed.complete:
        return "... and more"
    return None if listed.members else "(empty)"


def _step_lines(examples: Examples, step: Step) -> Iterator[str]:
    name = example_name(examples, step.example)
    yield f"E{name[1:]} is {sign(step.positive)}: {example_cells(examples, step.example)}"
    yield from (f"  {remark}" for remark in step_remarks(step))
    # The first members of a long G would be the same hundred lines again.
    is_repeat = step.G.further is not None and not (step.S_changes or step.G_changes)
    for name, members, remark in () if is_repeat else boundary_texts(step):
        lines = [
            f"{MARKS[what]:1} {member_text(hypothesis, 6)}" + f"   ({reason})" * bool(reason)
            for hypothesis, what, reason in members
        ]
        for position, line in enumerate(lines + [f"  {remark}"] * bool(remark)):
            yield f"  {name if position == 0 else ' '} {line}"
    if not step.is_idle and (step.size != 0 or step.over_values_seen):
        left = hypotheses_text(step.size or 0, step.over_values_seen)
        yield f"  Left: {'not counted' if step.size is None else left}"


def _change_json(name: str, change: Change) -> dict[str, Any]:
    result = {"boundary": name, "change": change.what, "hypothesis": change.hypothesis.to_json()}
    if change.reason is not None:
        result["reason"] = change.reason
    others = {"origin": change.origin, "rival": change.rival}
    return result | {key: other.to_json() for key, other in others.items() if other is not None}
