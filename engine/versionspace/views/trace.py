"""The steps of a trace as text and JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from versionspace.reading import Examples
from versionspace.space import VersionSpace
from versionspace.space.boundary import Listing
from versionspace.space.explaining.trace import Change, Step
from versionspace.views.boundaries import listing_json, members_text
from versionspace.views.counts import hypotheses_text, seen_json, size_json
from versionspace.views.words import example_cells, example_name, sign

_MARKS = {"went": "-", "came": "+", "passed_over": "×"}
_REASONS = {
    "misses": "does not cover this positive",
    "covers": "covers this negative",
}
_UNCHANGED_SHOWN = 5


class Entry(NamedTuple):
    """A line under S or G. `what` is as in `Change`, or None for a member that stayed."""

    text: str
    what: str | None = None
    reason: str = ""

    @property
    def mark(self) -> str:
        return _MARKS[self.what] if self.what else ""


def steps_json(steps: Iterable[Step]) -> Iterator[dict[str, Any]]:
    """A run of steps with the same members shares their JSON."""
    before, members = None, {}
    for step in steps:
        if not _lists_the_same(step, before):
            members = listing_json("S", step.S) | listing_json("G", step.G)
        yield _step_json(step, members)
        before = step


def _lists_the_same(step: Step, before: Step | None) -> bool:
    return before is not None and all(
        (new.members, new.complete, new.obstacle) == (old.members, old.complete, old.obstacle)
        for new, old in ((step.S, before.S), (step.G, before.G))
    )


def _step_json(step: Step, members: dict[str, Any]) -> dict[str, Any]:
    return {
        "example": step.example,
        "positive": step.positive,
        **members,
        "size": size_json(step.size),
        **seen_json(step.over_values_seen),
        "changes": [
            {"boundary": name, **_change_json(change)}
            for name, changes in (("S", step.S_changes), ("G", step.G_changes))
            for change in changes
        ],
    }


def change_reason(name: str, change: Change, among: Sequence[Change] = ()) -> str:
    """Why a member of the boundary `name` came or went, or a candidate was passed over.

    If just one member went `among` the changes shown with it, that one is not named again.
    """
    if change.reason is not None:
        return _REASONS[change.reason]
    if change.rival is not None:
        return f"passed over, since <{change.rival}> is more general"
    assert change.origin is not None
    if change.origin.is_nothing and name == "S":
        return "the most specific way to cover this positive"
    verb = "generalizes" if change.origin < change.hypothesis else "specializes"
    is_plain = sum(other.what == "went" for other in among) == 1
    return f"{verb} it" if is_plain else f"{verb} <{change.origin}>"


def boundary_entries(name: str, listing: Listing, changes: Sequence[Change]) -> list[Entry]:
    """The members that stayed, and then the changes."""
    changed = {change.hypothesis for change in changes}
    entries = [*map(Entry, members_text([h for h in listing.members if h not in changed]))]
    texts = members_text([change.hypothesis for change in changes])
    for change, text in zip(changes, texts, strict=True):
        entries.append(Entry(text, change.what, change_reason(name, change, changes)))
    return entries


def listing_remark(listing: Listing) -> str | None:
    if listing.obstacle:
        return f"cannot be listed{' in full' * bool(listing.members)}. {listing.obstacle}"
    if listing.is_endless:
        return "... and endlessly many with values that no example shows"
    if not listing.complete:
        return "... and more"
    return None if listing.members else "(empty)"


def step_remark(step: Step) -> str | None:
    """Why a step lists no change."""
    if step.S_changes or step.G_changes or (step.S.complete and not step.S.members):
        return None
    if not (step.S.complete and step.G.complete):
        return "No change among the members listed."
    if any(step.evidence.tolerate) and not step.is_idle:
        return "No change to S or G: any member that gets it wrong has an error to spare."
    if step.positive:
        return "No change: S covers it already."
    return "No change: G excludes it already."


def trace_lines(
    space: VersionSpace, limit: int | None, budget: float | None = None
) -> Iterator[str]:
    """The steps up to a final collapse. A long run that lists no change ends in one line."""
    examples = space.examples
    before, unchanged = None, 0
    hidden: list[tuple[int, bool]] = []
    for step in space.trace(limit, budget):
        if before is not None and before.S.complete and not before.S.members:
            break
        unchanged = unchanged + 1 if _shows_nothing_new(step, before) else 0
        before = step
        if unchanged > _UNCHANGED_SHOWN:
            hidden.append((step.example, step.is_idle))
        else:
            yield from _hidden_lines(hidden)
            hidden = []
            yield ""
            yield from _step_lines(examples, step)
    yield from _hidden_lines(hidden)


def _shows_nothing_new(step: Step, before: Step | None) -> bool:
    """Whether the example is idle, or changes only members that are past the limit."""
    is_told = step.S_changes or step.G_changes or (step.S.complete and step.G.complete)
    return step.is_idle or (not is_told and _lists_the_same(step, before))


def _hidden_lines(steps: Sequence[tuple[int, bool]]) -> Iterator[str]:
    """Of each step there is only its number and whether it was idle, to spare memory."""
    if steps:
        first, last = steps[0][0], steps[-1][0]
        they = f"Example {last} changes" if first == last else f"Examples {first} to {last} change"
        is_idle = all(idle for _, idle in steps)
        yield ""
        yield f"{they} {'nothing' if is_idle else 'none of the members listed'} either."


def _step_lines(examples: Examples, step: Step) -> Iterator[str]:
    name = example_name(examples, step.example)
    yield f"E{name[1:]} is {sign(step.positive)}: {example_cells(examples, step.example)}"
    if remark := step_remark(step):
        yield f"  {remark}"
    yield from _boundary_lines("S", step.S, step.S_changes)
    yield from _boundary_lines("G", step.G, step.G_changes)
    if not step.is_idle and (step.size != 0 or step.over_values_seen):
        left = hypotheses_text(step.size or 0, step.over_values_seen)
        yield f"  Left: {'not counted' if step.size is None else left}"


def _boundary_lines(name: str, listing: Listing, changes: Sequence[Change]) -> Iterator[str]:
    lines = [
        f"{entry.mark or ' '} {entry.text}" + (f"   ({entry.reason})" if entry.reason else "")
        for entry in boundary_entries(name, listing, changes)
    ]
    if remark := listing_remark(listing):
        lines.append(f"  {remark}")
    for position, line in enumerate(lines):
        yield f"  {name if position == 0 else ' '} {line}"


def _change_json(change: Change) -> dict[str, Any]:
    result = {"change": change.what, "hypothesis": change.hypothesis.to_json()}
    if change.reason is not None:
        result["reason"] = change.reason
    for key, other in (("origin", change.origin), ("rival", change.rival)):
        if other is not None:
            result[key] = other.to_json()
    return result
