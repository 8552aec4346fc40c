"""Which column of a table is which column of a language."""

from collections.abc import Sequence
from dataclasses import replace

from versionspace.errors import InputError
from versionspace.reading.inference import is_index
from versionspace.tables.spelling import listing, nearest, quote
from versionspace.tables.table import Table, match_names


def bind(
    table: Table,
    needed: Sequence[str],
    label: str | None,
    label_position: int | None,
    earlier: Sequence[str],
) -> Table:
    """The table with its columns named as the language names them.

    One without a header takes the order of the `earlier` table, or else that of the language.
    """
    if not table.has_header:
        table = _name_by_position(table, needed, label, label_position, earlier)
    found = match_names([*needed, *filter(None, [label])], table.columns)
    if absent := [name for name in needed if name not in found]:
        near = nearest(absent[0], table.columns.keys() - found.values())
        raise InputError(
            f"{table.name} has no column {listing(map(quote, absent))}, which the language needs. "
            + (
                f"Is it {quote(near)}? Rename one of the two."
                if near
                else f"Its columns are {listing(map(quote, table.columns), 12)}."
            )
        )
    renamed = {name: wanted for wanted, name in found.items()}
    return replace(table, columns={renamed.get(n, n): cells for n, cells in table.columns.items()})


def _name_by_position(
    table: Table,
    needed: Sequence[str],
    label: str | None,
    label_position: int | None,
    earlier: Sequence[str],
) -> Table:
    own = list(table.columns)
    labelled = list(needed)
    at = len(needed) if label_position is None else label_position - 1
    labelled.insert(at, label or f"column {at + 1}")
    orders = [earlier, [name for name in earlier if name != label], labelled, needed]
    if label_position is not None and label not in earlier[at : at + 1]:
        orders = [labelled]
    if not earlier and set(needed) <= set(own):
        return table
    fitting = [order for order in orders if len(order) == len(own)]
    if not fitting and len(table) and is_index(table, own[0]):
        shifted = [*labelled] if label_position is None else []
        fitting = [[own[0], *order] for order in (shifted, needed) if len(order) == len(own) - 1]
    if not fitting:
        if set(needed) <= set(own):
            return table
        raise InputError(
            f"{table.name} has no header, and its {len(own)} columns cannot be matched to the "
            f"{len(needed)} that the language needs ({listing(needed)}). Add a header."
        )
    if list(fitting[0]) == own:
        return table
    columns = dict(zip(fitting[0], table.columns.values(), strict=True))
    note = f"Took its columns to be {listing(columns)}, in that order."
    return replace(table, columns=columns, unnamed=frozenset()).noting(note)
