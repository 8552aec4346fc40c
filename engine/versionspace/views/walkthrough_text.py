"""The steps of a walkthrough in words, which the report and the worked solution mark up."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from versionspace.logic.forms import spelled
from versionspace.reading import Examples
from versionspace.space import VersionSpace
from versionspace.space.boundary import Listing
from versionspace.space.explaining.trace import Change, Step
from versionspace.views.collapse import collapse_lines
from versionspace.views.counts import hypotheses_text, number_text
from versionspace.views.space import space_notes, status_sentence
from versionspace.views.trace import Entry, boundary_entries, listing_remark, step_remark
from versionspace.views.walkthrough import Stage
from versionspace.views.words import (
    cell_texts,
    counted,
    example_cells,
    first_cells,
    reading_lines,
    sign,
)

_CELLS_SHOWN = 60


@dataclass(frozen=True)
class BoundaryText:
    """A boundary after a step. `remark` says if it is empty or goes on."""

    name: str
    entries: Sequence[Entry]
    remark: str | None


@dataclass(frozen=True)
class StepText:
    """One stage. `cells` are the values of its example, if it has one, and `place` is its line."""

    heading: str
    remarks: Sequence[str]
    boundaries: Sequence[BoundaryText]
    size: str
    cells: str = ""
    place: str = ""


@dataclass(frozen=True)
class Paragraph:
    """A sentence, and what it introduces."""

    text: str
    items: list[str]


def step_text(stage: Stage, examples: Examples) -> StepText:
    step = stage.step
    boundaries = [
        _boundary_text("S", step.S, step.S_changes),
        _boundary_text("G", step.G, step.G_changes),
    ]
    size = size_sentence(stage)
    if stage.role == "start":
        return StepText("Before any example", [], boundaries, size)
    row = step.example - 1
    number = examples.number(row)
    if stage.role != "example":
        run = _skipped(examples, stage.since, step.example, is_quiet=stage.role == "quiet")
        return StepText(f"After example {number:,}", run, boundaries, size)
    remarks = _skipped(examples, stage.since, row, is_quiet=True)
    remarks += filter(None, [step_remark(step)])
    heading, named = f"Example {number:,} is {sign(step.positive)}", named_cells(examples, row)
    cells = first_cells(named.values(), len(named), _CELLS_SHOWN)
    return StepText(heading, remarks, boundaries, size, cells, examples.place(row))


def boundary_texts(step: Step) -> list[BoundaryText]:
    """S and G, without their changes."""
    return [_boundary_text("S", step.S), _boundary_text("G", step.G)]


def introduction(space: VersionSpace, stages: Sequence[Stage]) -> list[str]:
    """What was read, and which of it the steps show."""
    examples = space.examples
    sentences = [*map(_unwrapped, reading_lines(examples)), *space_notes(space)]
    if examples.extract:
        sentences.append(
            "In place of a trace, the steps replay only the examples that were kept. "
            "They end in the same space, but may pass through larger ones."
        )
    shown = counted(sum(stage.role == "example" for stage in stages), "example")
    if any(stage.role == "leap" for stage in stages):
        sentences.append(
            f"The steps explain {shown} one by one. Others change S or G too: "
            "for those, the space is shown only now and then."
        )
    elif len(stages) - 1 < stages[-1].step.example or stages[-1].role == "quiet":
        sentences.append(f"The steps show {shown}. The others up to the last step change nothing.")
    return sentences


def outcome(space: VersionSpace) -> list[Paragraph]:
    """How it ends, with the conflict if the space collapsed."""
    lines = [status_sentence(space)]
    if space.status == "converged":
        lines.append(f"  {next(iter(space.S))}")
    elif collapse := space.collapse():
        lines += collapse_lines(collapse)
    return paragraphs_of(lines)


def size_sentence(stage: Stage) -> str:
    if stage.size is None:
        text = "The space was too hard to count."
    else:
        text = f"The space holds {hypotheses_text(stage.size) if stage.size else 'nothing'}."
    if not stage.step.G.complete and isinstance(stage.G_size, int):
        text += f" G has {number_text(stage.G_size)} members."
    return text


def named_cells(examples: Examples, row: int, most: int | None = None) -> dict[str, str]:
    """By column, such as `sky = Sunny`. A relational example is one atom."""
    if examples.language.relational:
        return {"": example_cells(examples, examples.number(row))}
    cells = cell_texts(examples, row, most).items()
    return {name: f"{spelled(name)} = {cell}" for name, cell in cells}


def _boundary_text(name: str, listing: Listing, changes: Sequence[Change] = ()) -> BoundaryText:
    return BoundaryText(name, boundary_entries(name, listing, changes), listing_remark(listing))


def paragraphs_of(lines: Sequence[str]) -> list[Paragraph]:
    """Lines as the terminal gets them: an indented one belongs to the sentence above it."""
    starts = [number for number, line in enumerate(lines) if not line.startswith(" ")]
    return [
        Paragraph(_unwrapped(lines[start]), [line.strip() for line in lines[start + 1 : end]])
        for start, end in pairwise([*starts, len(lines)])
    ]


def _skipped(examples: Examples, start: int, end: int, *, is_quiet: bool) -> list[str]:
    """What to say of the rows from `start` up to `end`, which get no step of their own."""
    if start >= end:
        return []
    first, last = examples.number(start), examples.number(end - 1)
    kept = " that were kept" if examples.extract else ""
    which = f"example {last:,}" if first == last else f"examples {first:,} to {last:,}{kept}"
    if is_quiet:
        return [f"{which.capitalize()} changed nothing."]
    return [f"This step takes in {which} without listing the changes."]


def _unwrapped(text: str) -> str:
    return text.replace("\n", " ")
