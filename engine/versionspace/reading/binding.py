"""Which column of a table is which column of a language."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from versionspace.errors import InputError
from versionspace.phrases import listing, quote
from versionspace.reading.formats.layout import Expected
from versionspace.reading.inference import id_summary, is_id
from versionspace.reading.labels import Label, label_position
from versionspace.reading.schema import Schema
from versionspace.spelling import fold, match_names, nearest

if TYPE_CHECKING:
    from versionspace.reading.cells import Cells
    from versionspace.reading.table import Table


def expected_of(schema: Schema, label: Label = None) -> Expected:
    """The names and values by which a table's header is told from an example."""

    def values() -> set[str]:
        words = [word for field in schema.fields for word in field.words.values]
        return set(map(fold, [*words, *schema.labelling.seen]))

    position = label_position(label)
    named = str(label) if label and position is None else schema.labelling.column
    return Expected([*schema.columns, *filter(None, [named])], values, position)


def bind(table: Table, schema: Schema, label: Label = None) -> Table:
    """The table with its columns named as the language names them."""
    needed = schema.columns
    if not table.columns and not len(table):
        return table.of_lists(dict.fromkeys(needed, ()), table.places)
    wanted = [*needed, *filter(None, [schema.labelling.column])]
    found = match_names(wanted, table.columns)
    if not table.has_header or (_had_no_header(schema) and not found):
        table = _name_by_position(table, schema, label_position(label))
        found = match_names(wanted, table.columns)
    if absent := [name for name in needed if name not in found]:
        near = nearest(absent[0], table.columns.keys() - found.values(), 0.4)
        raise InputError(
            f"{table.name} has no column {listing(map(quote, absent))}, which the language needs. "
            + (f"Is it {quote(near)}? Rename one of the two." if near else table.offer(""))
        )
    return table.renamed({name: wanted for wanted, name in found.items()})


def _had_no_header(schema: Schema) -> bool:
    return schema.order == tuple(f"column{n + 1}" for n in range(len(schema.order) or 1))


def _name_by_position(table: Table, schema: Schema, position: int | None) -> Table:
    own, needed = list(table.columns), schema.columns
    are_generated = set(needed) <= set(own)
    orders = [] if are_generated and not schema.order else _orders(table, schema, position)
    named = [dict(zip(order, table.columns.values(), strict=True)) for order in orders]
    fits = [_fit(schema, columns) for columns in named] if len(named) > 1 else [0] * len(named)
    best = [columns for columns, fit in zip(named, fits, strict=True) if fit == max(fits)]
    if len({tuple(id(columns[name]) for name in needed) for columns in best}) == 1:
        if list(best[0]) == own:
            return table
        note = f"Took its columns to be {listing(best[0])}, in that order."
        renamed = table.renamed(dict(zip(own, best[0], strict=True)))
        return replace(renamed, unnamed=frozenset()).noting(note)
    if are_generated and not best:
        return table
    if table.has_header:
        raise InputError(
            f"The model was learned from a table without a header, so it takes columns by their "
            f"positions. That table had {len(schema.order)}, and {table.name} has {len(own)}. "
            "Give the same columns in the same order, with or without the label."
        )
    raise InputError(
        f"{table.name} has no header, and its {len(own)} columns cannot be matched to the "
        f"{len(needed)} that the language needs ({listing(needed)}). Add a header."
    )


def _fit(schema: Schema, columns: Mapping[str, Cells]) -> int:
    """How many fields find familiar cells in the column of their name."""
    return sum(field.knows(columns[field.field.column].sample()) for field in schema.fields)


def _orders(table: Table, schema: Schema, position: int | None) -> list[Sequence[str]]:
    """The columns of an earlier table or of the language, with or without label and index."""
    needed, label, earlier = schema.columns, schema.labelling.column, schema.order
    used = {*needed, label}
    at = len(needed) if position is None else position - 1
    labelled = [*needed[:at], label or "(label)", *needed[at:]]
    orders = [earlier, [name for name in earlier if name in used]] if earlier else [labelled]
    orders += [[name for name in order if name != (label or "(label)")] for order in orders]
    if position is not None:
        orders = [order for order in orders if label in order[at : at + 1]] or [labelled]
    first, width = next(iter(table.columns)), len(table.columns)
    if len(table) > 2 and not earlier and is_id(table, first, id_summary(table, first)):
        orders += [["(index)", *order] for order in orders]
    return [order for order in orders if len(order) == width]
