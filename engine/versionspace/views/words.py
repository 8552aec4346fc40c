"""Phrases that several views share."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from unicodedata import east_asian_width

import numpy as np

from versionspace.logic.forms import measured, spelled
from versionspace.phrases import counted, listing, printable
from versionspace.reading import Examples
from versionspace.reading.fields import FieldReader

WIDTH = 96
_CELLS_SHOWN = 12


def paragraph(text: str) -> str:
    unbroken = text.replace("S = G", "S\xa0=\xa0G")
    lines = textwrap.fill(unbroken, WIDTH, break_long_words=False, break_on_hyphens=False)
    return lines.replace("S\xa0=\xa0G", "S = G")


def aligned(rows: Sequence[Sequence[str]], sides: str) -> Iterator[str]:
    """A table whose columns stand to the left for a `<` in `sides`, and to the right for a `>`."""
    widths = [max(map(_columns, column)) for column in zip(*rows, strict=True)]
    for *cells, last in rows:
        padded = (
            f"{cell:{side}{width + len(cell) - _columns(cell)}}"
            for cell, side, width in zip(cells, sides, widths, strict=False)
        )
        yield "  ".join([*padded, last])


def _columns(text: str) -> int:
    """A terminal gives a Chinese or Japanese character two columns."""
    return len(text) + sum(east_asian_width(character) in "WF" for character in text)


def path_text(steps: Sequence[str]) -> str:
    """The branches on a path through a tree, as one condition."""
    if len(steps) > 1:
        steps = [f"({step})" if step.endswith(" or missing") else step for step in steps]
    return " and ".join(steps)


def sign(positive: bool) -> str:
    return "positive" if positive else "negative"


def fitted_text(tolerate: tuple[int, int]) -> str:
    """What the hypotheses of a space fit."""
    errors = zip(tolerate, ("positive", "negative"), strict=True)
    excepted = " and ".join(counted(count, noun) for count, noun in errors if count)
    return f"all the examples but at most {excepted}" if excepted else "every example"


def example_name(examples: Examples, number: int) -> str:
    """An example by its number, counted from 1, and its place in the file."""
    return f"example {number} ({examples.place(examples.row_of(number))})"


def example_cells(examples: Examples, number: int) -> str:
    """The values of an example, counted from 1, cut short if there are many."""
    if examples.language.relational:
        return str(examples.row(examples.row_of(number))[0])
    values = cell_texts(examples, examples.row_of(number), _CELLS_SHOWN + 1).values()
    count = len(examples.origin.reader.columns if examples.origin else examples.columns)
    return first_cells(values, count, _CELLS_SHOWN)


def example_lines(examples: Examples, numbers: Sequence[int], most: int) -> Iterator[str]:
    """A line for each of the first `most` of these examples, with its label and values."""
    for number in numbers[:most]:
        label = sign(examples.positive[examples.row_of(number)])
        yield f"  {example_name(examples, number)}, {label}: {example_cells(examples, number)}"
    yield from more_line(len(numbers) - most)


def more_line(count: int) -> list[str]:
    return [f"  ... and {count:,} more. --json lists them all."] if count > 0 else []


def cell_texts(
    examples: Examples, row: int, most: int | None = None, *, is_quoted: bool = True
) -> dict[str, str]:
    """A row's cells by column, or its first `most`, with their units and any quotes they need."""
    columns = {f.field.column: f for f in examples.origin.reader.fields} if examples.origin else {}
    return {
        name: printable(cell)
        if isinstance(cell, str) and not is_quoted
        else cell_text(cell, columns.get(name))
        for name, cell in examples.cells(row, most).items()
    }


def cell_text(value: object, column: FieldReader | None = None) -> str:
    return "?" if value is None else measured(value, column)


def first_cells(texts: Iterable[str], count: int, most: int) -> str:
    """All `count` texts with commas between them, or the first `most` and how many are left."""
    if count <= most + 1:
        return ", ".join(texts)
    return f"{', '.join(islice(texts, most))} and {count - most:,} more"


def class_lines(examples: Examples) -> Iterator[str]:
    """As `reading_lines`, for a learner to which each label is a class."""
    labels = examples.labels
    sizes = zip(map(str, labels.values), np.bincount(labels.codes).tolist(), strict=False)
    # A count straight before a label such as 0 would read as one number.
    gap = " labelled " if any(str(label)[:1].isdigit() for label in labels.values) else " "
    texts = (f"{size:,}{gap}{spelled(label)}" for label, size in sorted(sizes) if size)
    classes = listing(texts, 12)
    yield paragraph(f"Read {counted(len(examples), 'example')}: {classes}.")
    yield from map(paragraph, examples.notes)


def reading_lines(examples: Examples) -> Iterator[str]:
    """What was read, and what was assumed in reading it."""
    total, positives = examples.whole.total, examples.whole.positives
    label = ""
    if examples.label is not None and examples.positive_label is not None:
        label = f" ({spelled(examples.label)} = {spelled(examples.positive_label)})"
    yield (
        f"Read {counted(total, 'example')}: {positives:,} positive{label}, "
        f"{total - positives:,} negative."
    )
    yield from map(paragraph, examples.notes)
