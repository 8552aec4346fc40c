"""Examples and readers as plain data, for model files. What is read back is not trusted."""

from __future__ import annotations

from base64 import b64decode, b64encode
from collections.abc import Sized
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Coded, Codes, Places
from versionspace.errors import InputError, checked, damaged
from versionspace.language import Language
from versionspace.reading.dates import DAY_FIRST, MONTH_FIRST
from versionspace.reading.labels import Labelling
from versionspace.reading.numbers import COMMA, POINT
from versionspace.reading.reader import Examples, Extract, Origin, Reader
from versionspace.reading.styles import EITHER, Style
from versionspace.reading.summary import Summary, summarize

if TYPE_CHECKING:
    from versionspace.reading.cells import Cells

_LAST_LINE = 1 << 48
_LISTED_ROWS = 1000
_CODE_TYPES = ("<i1", "<i2", "<i4")
_NUMBER_TYPE = "<f8"


@dataclass
class _SavedField:
    style: Style
    values: list[str]
    aliases: dict[str, str]


@dataclass
class _SavedReader:
    fields: list[_SavedField]
    order: tuple[str, ...]
    labelling: Labelling


@dataclass
class _SavedCells:
    """The distinct spellings with an index for each row, or else the numbers."""

    cells: list[str] | None = None
    rows: str | list[int] | None = None
    numbers: str | list[float | None] | None = None


@dataclass
class _SavedExtract:
    rows: list[int]
    total: int
    positives: int
    summaries: dict[str, Summary]


@dataclass
class _SavedExamples:
    columns: dict[str, _SavedCells]
    separator: str | None
    positive: str
    labels: _SavedCells
    places: list[tuple[str, int, int]]
    notes: tuple[str, ...]
    reader: _SavedReader
    extract: _SavedExtract | None


def reader_to_data(reader: Reader) -> dict[str, Any]:
    plain, labelling = vars(Style()), reader.labelling
    fields = [
        {
            "style": {key: item for key, item in vars(each.style).items() if item != plain[key]},
            "values": list(each.words.values) if each.is_open else [],
            "aliases": each.aliases,
        }
        for each in reader.fields
    ]
    known = vars(replace(labelling, positive=labelling.positive_label))
    return {"fields": fields, "order": list(reader.order), "labelling": known}


def reader_from_data(data: object, language: Language) -> Reader:
    return _reader(checked(data, _SavedReader, "spellings"), language)


def _reader(saved: _SavedReader, language: Language) -> Reader:
    reader = Reader(language)
    if len(saved.fields) != len(reader.fields):
        raise damaged("spellings")
    reader.order, reader.labelling = saved.order, saved.labelling
    for each, field in zip(reader.fields, saved.fields, strict=True):
        style = each.style = field.style
        is_mark = style.decimal in (None, POINT, COMMA, EITHER)
        if not is_mark or style.order not in (None, DAY_FIRST, MONTH_FIRST):
            raise damaged("spellings")
        each.remember(field.values if each.field.cell == "text" else [tuple(field.values)])
        each.aliases = field.aliases
    return reader


def examples_to_data(examples: Examples) -> dict[str, Any]:
    """Plain data for JSON, column by column. Columns that are not used are left out."""
    origin, extract = examples.origin, examples.extract
    if examples.language.relational:
        atoms = Coded.of(examples.columns[0].cells())
        columns = {"atoms": _coded_to_data(list(atoms.values), atoms.codes)}
    elif origin is None:
        raise InputError("These examples come from no table, so they cannot be saved as one.")
    else:
        columns = _table_to_data(origin.compact())
    return {
        "columns": columns,
        "separator": origin and origin.table.separator,
        "positive": (examples.positive.astype(np.uint8) + ord("0")).tobytes().decode(),
        "labels": _coded_to_data(list(examples.labels.values), examples.labels.codes),
        "places": [list(run) for run in examples.places.runs()],
        "notes": list(examples.notes),
        "reader": reader_to_data(origin.reader if origin else examples.reader),
        "extract": extract and _extract_to_data(extract),
    }


def _extract_to_data(extract: Extract) -> dict[str, Any]:
    summaries = {
        name: {"rows": each.rows, "traits": each.traits, "counts": each.counts}
        for name, each in extract.summaries.items()
    }
    return {**vars(extract), "rows": extract.rows.tolist(), "summaries": summaries}


def _table_to_data(origin: Origin) -> dict[str, Any]:
    """The cells as they were spelled, since further examples may call for another reading."""
    fields = origin.reader.fields
    as_text = {e.field.column for e in fields if not e.is_numeric or e.style.formats}
    columns: dict[str, Any] = {}
    for name in origin.reader.columns:
        cells = origin.table.columns[name]
        is_long = len(cells) > _LISTED_ROWS
        # A million distinct spellings would be slow, and plain fractions have but one reading.
        is_plain = is_long and name not in as_text and POINT in summarize(cells)
        if is_plain or (cells.series.dtype.is_float() and not np.isinf(cells.floats()).any()):
            numbers = cells.floats()
            saved = _packed(numbers, _NUMBER_TYPE) if is_long else cells.series.to_list()
            columns[name] = {"numbers": saved}
        else:
            columns[name] = _coded_to_data(cells.spellings(), cells.indices())
    return columns


def _coded_to_data(values: list[Any], codes: Codes) -> dict[str, Any]:
    is_long = len(codes) > _LISTED_ROWS
    rows = _packed(codes, _code_type(values)) if is_long else codes.tolist()
    return {"cells": values, "rows": rows}


def _code_type(values: Sized) -> str:
    return next(name for name in _CODE_TYPES if len(values) <= np.iinfo(name).max)


def _packed(array: NDArray[Any], item_type: str) -> str:
    """A long column as one text, since JSON takes far longer over a number than a learner does."""
    return b64encode(array.astype(item_type).tobytes()).decode()


def _unpacked(data: str | list[Any] | None, item_type: str, count: int) -> NDArray[Any]:
    """A column that was saved as a list or packed."""
    with suppress(ValueError, OverflowError):
        if isinstance(data, str):
            array = np.frombuffer(b64decode(data, validate=True), item_type)
        else:
            array = np.array(data or [], item_type)
        if len(array) == count:
            return array
    raise damaged("examples")


def examples_from_data(data: object, language: Language) -> Examples:
    saved = checked(data, _SavedExamples, "examples")
    reader, count = _reader(saved.reader, language), len(saved.positive)
    are_runs = all(0 <= first < _LAST_LINE and length > 0 for _, first, length in saved.places)
    if saved.positive.strip("01") or not are_runs or sum(run[2] for run in saved.places) != count:
        raise damaged("examples")
    places, absent = Places.from_runs(saved.places), _SavedCells()
    if language.relational:
        atoms = _coded(saved.columns.get("atoms", absent), count, 0).cells()
        examples = replace(reader.from_rows(list(map(str, atoms)), [False] * count), places=places)
    else:
        from versionspace.reading.table import Table

        cells = {name: _cells(saved.columns.get(name, absent), count) for name in reader.columns}
        examples = reader.read(Table("The model", cells, places, separator=saved.separator))
    return replace(
        examples,
        positive=np.frombuffer(saved.positive.encode(), np.uint8) == ord("1"),
        notes=saved.notes,
        spelled_labels=_coded(saved.labels, count, 0),
        extract=_extract(saved.extract, reader, count) if saved.extract else None,
    )


def _extract(saved: _SavedExtract, reader: Reader, count: int) -> Extract:
    rows, yes, total = _unpacked(saved.rows, "<i8", count), saved.positives, saved.total
    are_totals = 0 <= yes <= total < _LAST_LINE
    are_summaries = not saved.summaries or saved.summaries.keys() >= set(reader.columns)
    if not (are_totals and are_summaries and (np.diff(rows, prepend=-1, append=total) > 0).all()):
        raise damaged("examples")
    return Extract(rows, total, yes, saved.summaries)


def _cells(saved: _SavedCells, count: int) -> Cells:
    from versionspace.reading.cells import Cells

    if saved.numbers is not None:
        return Cells.from_floats(_unpacked(saved.numbers, _NUMBER_TYPE, count))
    column = _coded(saved, count, -1)
    return Cells.from_codes(saved.cells or [], column.codes)


def _coded(saved: _SavedCells, count: int, lowest: int) -> Coded:
    values = saved.cells or []
    codes = _unpacked(saved.rows, _code_type(values), count).astype(np.int32)
    are_codes = not count or lowest <= codes.min() <= codes.max() < len(values)
    if not are_codes or len(set(values)) < len(values):
        raise damaged("examples")
    return Coded(values, codes, count)
