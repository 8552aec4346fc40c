"""Saved examples and readers of format 1, rewritten in place as format 2 has them.

Format 1 kept one word for a field's style. It saved numbers with a decimal comma, and dates with
the day or month first, as they were read and no longer as they were spelled.
"""

import re
from base64 import b64decode
from typing import Any

import numpy as np

from versionspace.language.model import Field
from versionspace.reading.dates import DAY_FIRST, MONTH_FIRST
from versionspace.reading.numbers import COMMA, POINT, parse_number
from versionspace.spelling import TYPED, trim

_STYLES: dict[str | None, dict[str, Any]] = {
    None: {},
    "bits": {"bits": ["0", "1"]},
    POINT: {"decimal": POINT},
    COMMA: {"decimal": COMMA},
    DAY_FIRST: {"order": DAY_FIRST},
    MONTH_FIRST: {"order": MONTH_FIRST},
}
_DATES = {DAY_FIRST: r"\3/\2/\1", MONTH_FIRST: r"\2/\3/\1"}


def migrate_reader(reader: dict[str, Any]) -> None:
    for field in reader["fields"]:
        field.update(style=_STYLES[field["style"]], aliases={})
    names = {"label": "column", "labels": "seen"}
    keys = ("label", "positive", "negative", "classes", "labels")
    reader["labelling"] = {names.get(key, key): reader.pop(key) for key in keys}


def migrate_examples(examples: dict[str, Any], fields: tuple[Field, ...]) -> None:
    columns = examples["columns"]
    if isinstance(atoms := columns.get("atoms"), list):
        index = {atom: code for code, atom in enumerate(dict.fromkeys(atoms))}
        columns["atoms"] = {"cells": list(index), "rows": [index[atom] for atom in atoms]}
    else:
        for field, saved in zip(fields, examples["reader"]["fields"], strict=False):
            columns[field.column] = _respelled(columns[field.column], field, saved["style"])
    migrate_reader(examples["reader"])
    examples["separator"] = None
    if examples.setdefault("extract", None):
        examples["extract"]["summaries"] = {}
        # Amounts and times were text. Most rows are gone, so text must stay what it was.
        for field, saved in zip(fields, examples["reader"]["fields"], strict=False):
            if field.cell == "text" and not saved["style"]:
                saved["style"] = {"is_declared": True}


def _respelled(column: dict[str, Any], field: Field, style: str | None) -> dict[str, Any]:
    """Cells that give the values they gave, and still show the style to further examples."""
    if style in _DATES and "cells" in column:
        dates = (re.sub(r"^(\d{4})-(\d\d)-(\d\d)$", _DATES[style], c) for c in column["cells"])
        return column | {"cells": list(dates)}
    if style == COMMA and "numbers" in column:
        saved = column["numbers"]
        numbers = np.frombuffer(b64decode(saved), "<f8") if isinstance(saved, str) else saved
        distinct, rows = np.unique(np.array(numbers, np.float64), return_inverse=True)
        return {"cells": list(map(_with_comma, distinct.tolist())), "rows": rows.tolist()}
    if field.is_numeric and style is None and "cells" in column:
        # Beside 1.250.000, a 12.500 was taken for 12.5.
        numbers = [parse_number(cell) for cell in column["cells"]]
        if any(number and number.mark == COMMA for number in numbers):
            pairs = zip(column["cells"], numbers, strict=True)
            cells = [trim(cell) + TYPED if n and POINT in n.readings else cell for cell, n in pairs]
            return column | {"cells": cells}
    return column


def _with_comma(number: float) -> str:
    """A fourth decimal keeps 1,234 from being ambiguous."""
    text = repr(number).replace(POINT, COMMA)
    return "?" if number != number else text + "0" * bool(re.search(r",\d{3}$", text))
