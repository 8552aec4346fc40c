"""Tables of instances, and the one from which a reader picks a row to see it classified."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np

from versionspace.logic import Logic
from versionspace.pages.markup import Content, Html, tag
from versionspace.phrases import in_order, printable
from versionspace.reading import Examples
from versionspace.views.words import cell_texts, counted

_MOST_ROWS, _MOST_COLUMNS, _MOST_CELLS = 1000, 100, 30_000


class Outcome(NamedTuple):
    """A row's `label` or verdict, the `reason` in words, and the `keys` of the elements to mark."""

    label: str
    reason: str
    keys: Iterable[str]


def picker(logic: Logic, table: object, outcomes: Callable[[Examples], Iterable[Outcome]]) -> Html:
    """The first rows of a table, each with what the model says of it. Or how to get them."""
    if table is None:
        return tag(
            "p",
            "To pick a row and see it traced through the model, give the report a table: ",
            tag("code", "versionspace report MODEL TABLE --output FILE.html"),
            class_="remark hint",
        )
    everything = logic.instances(table)
    columns = min(len(everything.columns), _MOST_COLUMNS)
    rows = everything.take(np.arange(min(len(everything), _MOST_ROWS, _MOST_CELLS // columns)))
    lines = []
    for row, outcome in enumerate(outcomes(rows)):
        number = everything.number(row)
        choice = tag("label", tag("input", type="radio", name="row"), f"{number:,}")
        answer = f"Row {number:,} ({rows.place(row)}): {outcome.label}, {outcome.reason}."
        keys = " ".join(outcome.keys)
        lead = [choice, outcome.label]
        lines.append(table_row(rows, row, lead, data_answer=in_order(answer), data_marks=keys))
    cut = f" These are the first {len(rows):,} of {counted(len(everything), 'row')}."
    return tag(
        "div",
        tag("h3", "Pick a row"),
        instance_table(rows, ["Row", "Model says"], lines),
        tag(
            "p",
            f"The model will show why.{cut * (len(rows) < len(everything))}",
            id="answer",
            aria_live="polite",
        ),
        class_="picker",
    )


def instance_table(rows: Examples, lead: Sequence[str], lines: Sequence[Html]) -> Html:
    """`lead` are the headings of the columns that come before the instances' own."""
    names = rows.cells(0, _MOST_COLUMNS) if len(rows) else ()
    head = tag("thead", tag("tr", [tag("th", name) for name in [*lead, *names]]))
    return tag("div", tag("table", head, tag("tbody", lines)), class_="rows", tabindex=0)


def table_row(rows: Examples, row: int, lead: Sequence[Content], **attributes: object) -> Html:
    values, texts = rows.cells(row, _MOST_COLUMNS), cell_texts(rows, row, _MOST_COLUMNS)
    # A table's lines set its cells apart, so text needs no quotes.
    cells = [printable(v) if isinstance(v, str) else texts[name] for name, v in values.items()]
    return tag(
        "tr", [tag("th", cell) for cell in lead], [tag("td", c) for c in cells], **attributes
    )
