"""Tables of instances, and the one from which a reader picks a row to see it classified."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from versionspace.columns import Flags, Rows
from versionspace.limits import VOTE_STEPS
from versionspace.pages.markup import Content, Html, tag
from versionspace.phrases import counted, in_order
from versionspace.reading import Examples
from versionspace.views.answers import answer_text, counts_values_seen, outcome_of
from versionspace.views.classified import answers, logic_of
from versionspace.views.words import cell_texts

_MOST_ROWS, _MOST_COLUMNS, _MOST_CELLS = 1000, 100, 30_000
_HINT = "To pick a row and see it traced through the model, give the report a table: "

Marking = Callable[[Examples], Iterable[tuple[str, Flags | Rows]]]
"""Gives the `data-key` of each part of a model, with the rows for which that part is marked."""


def picker(model: Any, table: object, marking: Marking, marked: str) -> Html:
    """The first rows of a table, each with what `classify` says of it. Or how to get them.

    `marked` says what a click on a row marks in the model, such as `its path`.
    """
    if table is None:
        command = tag("code", "versionspace report MODEL TABLE --output FILE.html")
        return tag("p", _HINT, command, class_="remark hint")
    everything = logic_of(model).instances(table)
    columns = min(len(everything.columns), _MOST_COLUMNS)
    shown = np.arange(min(len(everything), _MOST_ROWS, _MOST_CELLS // columns))
    rows = everything.take(shown)
    keys: list[list[str]] = [[] for _ in shown]
    for key, chosen in marking(rows):
        for row in shown[chosen].tolist():
            keys[row].append(key)
    batches = answers(model, rows, VOTE_STEPS // 10, explained=0)
    lines = []
    for row, answer in enumerate(each.distinct[n] for each in batches for n in each.chosen):
        if "label" in answer:  # A best fit has a verdict too, but its page speaks of labels.
            answer = answer | {"verdict": None}
        number = f"{everything.number(row):,}"
        seen = " over the values seen" * counts_values_seen(answer)
        text = f"Row {number} ({rows.place(row)}): {answer_text(answer)}{seen}."
        lead = [tag("label", tag("input", type="radio", name="row"), number), outcome_of(answer)]
        marks = {"data_answer": in_order(text), "data_marks": " ".join(keys[row])}
        lines.append(table_row(rows, row, lead, **marks))
    cut = f"These are the first {len(rows):,} of {counted(len(everything), 'row')}."
    return tag(
        "div",
        tag("h3", f"Pick a row to mark {marked}"),
        instance_table(rows, ["Row", "Model says"], lines),
        tag("p", cut, class_="remark") if len(rows) < len(everything) else None,
        tag("p", id="answer", aria_live="polite"),
        class_="picker",
    )


def instance_table(rows: Examples, lead: Sequence[str], lines: Sequence[Html]) -> Html:
    """`lead` are the headings of the columns that come before the instances' own."""
    names = rows.cells(0, _MOST_COLUMNS) if len(rows) else ()
    head = tag("thead", tag("tr", [tag("th", name) for name in [*lead, *names]]))
    return tag("div", tag("table", head, tag("tbody", lines)), class_="rows", tabindex=0)


def table_row(rows: Examples, row: int, lead: Sequence[Content], **attributes: object) -> Html:
    # A table's lines set its cells apart, so text needs no quotes.
    cells = map(_cell, cell_texts(rows, row, _MOST_COLUMNS, is_quoted=False).values())
    return tag("tr", [tag("th", cell) for cell in lead], Html("".join(cells)), **attributes)


@lru_cache(maxsize=1024)
def _cell(text: str) -> Html:
    return tag("td", text)
