"""The steps of a walkthrough in words, which the report and the worked solution mark up."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from versionspace.logic.forms import spelled
from versionspace.phrases import counted
from versionspace.reading import Examples
from versionspace.space import VersionSpace
from versionspace.views.counts import general_size_sentence, hypotheses_text
from versionspace.views.space import ending_lines, space_notes
from versionspace.views.trace import step_remarks
from versionspace.views.walkthrough import Stage
from versionspace.views.words import cell_texts, example_cells, fitted_text, reading_lines, sign


class Paragraph(NamedTuple):
    """A sentence, and the hypotheses, examples or commands that it introduces.

    An item has a line for each rule of a set.
    """

    text: str
    items: list[str]


def paragraphs_of(lines: Iterable[str]) -> list[Paragraph]:
    """From lines for the terminal, where an indented one belongs to the sentence above it."""
    found: list[Paragraph] = []
    for line in lines:
        parts = map(str.strip, line.split("\n"))
        if line.startswith(" "):
            found[-1].items.append("\n".join(parts))
        else:
            found.append(Paragraph(" ".join(parts), []))
    return found


def introduction(space: VersionSpace, stages: Sequence[Stage]) -> list[str]:
    """What was read, and which of it the steps show."""
    sentences = [text for text, _ in paragraphs_of(reading_lines(space.examples))]
    if any(space.tolerate):
        sentences.append(f"A hypothesis must fit {fitted_text(space.tolerate)}.")
    sentences += space_notes(space)
    if space.examples.extract:
        sentences.append(
            "In place of a trace, the steps replay only the examples that were kept. "
            "They end in the same space, but may pass through larger ones."
        )
    shown = sum(stage.role == "example" for stage in stages)
    if any(stage.role == "leap" for stage in stages):
        sentences.append(
            f"The steps explain {counted(shown, 'example')} one by one. Others change S or G too: "
            "for those, the space is shown only now and then."
        )
    elif shown < stages[-1].step.example:
        others = f"The others up to the last step do not change {_listed(stages)}."
        sentences.append(f"The steps show {counted(shown, 'example')}. {others}")
    return sentences


def outcome(space: VersionSpace) -> list[Paragraph]:
    """How it ends, with the conflict if the space collapsed."""
    return paragraphs_of(ending_lines(space))


def heading(stage: Stage, examples: Examples) -> str:
    if stage.role == "start":
        return "Before any example"
    number = examples.number(stage.step.example - 1)
    if stage.role == "example":
        return f"Example {number:,} is {sign(stage.step.positive)}"
    return f"After example {number:,}"


def remarks(stage: Stage, examples: Examples) -> list[str]:
    """On the examples since the stage before that get no step, and on a step without changes."""
    is_example = stage.role == "example"
    own = step_remarks(stage.step) if is_example else []
    end = stage.step.example - is_example
    if stage.before is None or stage.before.step.example >= end:
        return own
    first, last = examples.number(stage.before.step.example), examples.number(end - 1)
    kept = " that were kept" if examples.extract else ""
    which = f"example {last:,}" if first == last else f"examples {first:,} to {last:,}{kept}"
    if stage.role == "leap":
        return [f"This step takes in {which} without listing the changes."]
    return [f"{which.capitalize()} did not change {_listed([stage.before])}.", *own]


def size_sentence(stage: Stage) -> str:
    size, over_values_seen = stage.count.size, stage.count.over_values_seen
    if size is None:
        text = "The space was too hard to count."
    elif size or over_values_seen:
        text = f"The space holds {hypotheses_text(size, over_values_seen)}."
    else:
        text = "The space holds nothing."
    if stage.step.G.further and isinstance(stage.G_size, int):
        text += f" {general_size_sentence(stage.G_size, stage.step.evidence.G.is_endless)}"
    return text


def named_cells(examples: Examples, row: int) -> dict[str, str]:
    """By column, such as `sky = Sunny`. A relational example is one atom."""
    if examples.language.relational:
        return {"": example_cells(examples, examples.number(row))}
    cells = cell_texts(examples, row).items()
    return {name: f"{spelled(name)} = {cell}" for name, cell in cells}


def _listed(stages: Sequence[Stage]) -> str:
    return "S or G" if all(stage.lists_all for stage in stages) else "the members listed"
