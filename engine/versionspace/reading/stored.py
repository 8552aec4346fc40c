"""Examples and readers as plain data, for model files. What is read back is not trusted."""

from base64 import b64decode, b64encode
from collections.abc import Sized
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from versionspace.errors import InputError, damaged
from versionspace.language import Language
from versionspace.reading.examples import Examples
from versionspace.reading.extract import Extract
from versionspace.reading.fields import BITS
from versionspace.reading.labels import Labelling
from versionspace.reading.origin import Origin
from versionspace.reading.reader import Reader
from versionspace.tables import dates, numbers
from versionspace.tables.cells import Cells
from versionspace.tables.columns import Coded, Codes
from versionspace.tables.places import Places
from versionspace.tables.table import Table

_STYLES = (None, BITS, numbers.POINT, numbers.COMMA, dates.DAY_FIRST, dates.MONTH_FIRST)
_LAST_LINE = 1 << 48
_LISTED_ROWS = 1000
_CODE_TYPES = ("<i1", "<i2", "<i4")
_NUMBER_TYPE = "<f8"


def reader_to_data(reader: Reader) -> dict[str, Any]:
    known = reader.labelling
    return {
        "fields": [
            {"style": field.style, "values": list(field.words.values) if field.is_open else []}
            for field in reader.fields
        ],
        "order": list(reader.order),
        "label": known.column,
        "positive": known.positive_label,
        "negative": list(known.negative),
        "classes": known.classes,
        "labels": list(known.seen),
    }


def reader_from_data(data: object, language: Language) -> Reader:
    reader = Reader(language)
    match data:
        case {
            "fields": list(fields),
            "order": order,
            "label": str() | None as label,
            "positive": str() | None as positive,
            "negative": negative,
            "classes": bool(classes),
            "labels": seen,
        } if len(fields) == len(reader.fields):
            _texts([label or "", positive or ""])
            reader.order = _texts(order)
            reader.labelling = Labelling(label, positive, _texts(negative), classes, _texts(seen))
        case _:
            raise damaged("spellings")
    for field, saved in zip(reader.fields, fields, strict=True):
        if not isinstance(saved, dict) or saved.get("style") not in _STYLES:
            raise damaged("spellings")
        values = _texts(saved.get("values"))
        field.style = saved.get("style")
        field.remember(values if field.field.cell == "text" else [values])
    return reader


def examples_to_data(examples: Examples) -> dict[str, Any]:
    if examples.language.relational:
        reader, columns = examples.reader, {"atoms": examples.columns[0].cells()}
    elif examples.origin is None:
        raise InputError("These examples come from no table, so they cannot be saved as one.")
    else:
        reader, columns = examples.origin.reader, _table_to_data(examples.origin)
    return {
        "columns": columns,
        "positive": (examples.positive.astype(np.uint8) + ord("0")).tobytes().decode(),
        "labels": _coded_to_data(list(examples.labels.values), examples.labels.codes),
        "places": [list(run) for run in examples.places.runs()],
        "notes": list(examples.notes),
        "reader": reader_to_data(reader),
        "extract": examples.extract and _extract_to_data(examples.extract),
    }


def _extract_to_data(extract: Extract) -> dict[str, Any]:
    return {**vars(extract), "rows": extract.rows.tolist()}


def _extract_from_data(data: object, count: int) -> Extract | None:
    match data:
        case None:
            return None
        case {"rows": saved, "total": int(total), "positives": int(yes), "set_aside": int(aside)}:
            rows = _unpacked(saved, "<i8", count)
            are_totals = 0 <= yes <= yes + aside <= total < _LAST_LINE
            if are_totals and (np.diff(rows, prepend=-1, append=total) > 0).all():
                return Extract(rows, total, yes, aside)
    raise damaged("examples")


def _table_to_data(origin: Origin) -> dict[str, Any]:
    table = origin.settled_table()
    return {name: _column_to_data(table.columns[name]) for name in origin.reader.columns}


def _column_to_data(cells: Cells) -> dict[str, Any]:
    series = cells.series
    if series.dtype == pl.Float64 and not series.is_infinite().any():
        is_long = len(series) > _LISTED_ROWS
        return {
            "numbers": _packed(series.to_numpy(), _NUMBER_TYPE) if is_long else series.to_list()
        }
    return _coded_to_data(cells.spellings(), cells.indices())


def _coded_to_data(values: list[Any], codes: Codes) -> dict[str, Any]:
    is_long = len(codes) > _LISTED_ROWS
    return {
        "cells": values,
        "rows": _packed(codes, _code_type(values)) if is_long else codes.tolist(),
    }


def _code_type(values: Sized) -> str:
    return next(name for name in _CODE_TYPES if len(values) <= np.iinfo(name).max)


def _packed(array: NDArray[Any], item_type: str) -> str:
    """A long column as one text, since JSON takes far longer over a number than a learner does."""
    return b64encode(array.astype(item_type).tobytes()).decode()


def _unpacked(data: object, item_type: str, count: int) -> NDArray[Any]:
    """A column that was saved as a list or packed."""
    allowed = {int, float, type(None)} if item_type == _NUMBER_TYPE else {int}
    array = None
    with suppress(ValueError, OverflowError):
        if isinstance(data, str):
            array = np.frombuffer(b64decode(data, validate=True), item_type)
        elif isinstance(data, list) and set(map(type, data)) <= allowed:
            array = np.array(data, item_type)
    if array is None or len(array) != count:
        raise damaged("examples")
    return array


def examples_from_data(data: object, language: Language) -> Examples:
    match data:
        case {
            "columns": dict(columns),
            "positive": str(signs),
            "labels": labels,
            "places": list(runs),
            "notes": notes,
            "reader": saved_reader,
            **optional,
        } if not signs.strip("01"):
            reader = reader_from_data(saved_reader, language)
        case _:
            raise damaged("examples")
    count = len(signs)
    read = _atoms_from_data if language.relational else _table_from_data
    examples = read(reader, columns, _places(runs, count))
    values, codes = _coded(labels, count, 0)
    return replace(
        examples,
        positive=np.frombuffer(signs.encode(), np.uint8) == ord("1"),
        notes=_texts(notes),
        spelled_labels=Coded(list(values), codes, count),
        extract=_extract_from_data(optional.get("extract"), count),
    )


def _atoms_from_data(reader: Reader, columns: dict[str, object], places: Places) -> Examples:
    atoms = _texts(columns.get("atoms"))
    if len(atoms) != len(places):
        raise damaged("examples")
    return replace(reader.from_rows(atoms, [False] * len(atoms)), places=places)


def _table_from_data(reader: Reader, columns: dict[str, object], places: Places) -> Examples:
    cells = {name: _column_from_data(columns.get(name), len(places)) for name in reader.columns}
    # Decimal commas and day-month orders were settled before saving; they are for later tables.
    styles = [field.style for field in reader.fields]
    for field in reader.fields:
        field.style = BITS if field.style == BITS else None
    examples = reader.read(Table("The model", cells, places))
    for field, style in zip(reader.fields, styles, strict=True):
        field.style = style
    return examples


def _column_from_data(data: object, count: int) -> Cells:
    if isinstance(data, dict) and "numbers" in data:
        return Cells.from_floats(_unpacked(data["numbers"], _NUMBER_TYPE, count))
    values, codes = _coded(data, count, -1)
    return Cells.from_codes(pl.Series(values, dtype=pl.String), codes)


def _coded(data: object, count: int, lowest: int) -> tuple[tuple[str, ...], Codes]:
    match data:
        case {"cells": cells, "rows": rows}:
            values = _texts(cells)
            codes = _unpacked(rows, _code_type(values), count).astype(np.int32)
            are_codes = not count or lowest <= codes.min() <= codes.max() < len(values)
            if are_codes and len(set(values)) == len(values):
                return values, codes
    raise damaged("examples")


def _places(runs: list[object], count: int) -> Places:
    checked = []
    for run in runs:
        match run:
            case [str(prefix), int(first), int(length)] if 0 <= first < _LAST_LINE and length > 0:
                checked.append((_texts([prefix])[0], first, length))
            case _:
                raise damaged("examples")
    if sum(length for _, _, length in checked) != count:
        raise damaged("examples")
    return Places.from_runs(checked)


def _texts(data: object) -> tuple[str, ...]:
    if isinstance(data, list) and set(map(type, data)) <= {str}:
        joined = "".join(data)
        if joined.isascii() or joined.encode(errors="ignore").decode() == joined:
            return tuple(data)
    raise damaged("examples")
