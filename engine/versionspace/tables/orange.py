"""Orange's tables: a line of names, one of types and one of roles, then the examples."""

import re
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np

from versionspace.tables.delimited import Dialect, grid_table, lines_of, read_rows
from versionspace.tables.layout import Layout
from versionspace.tables.spelling import trim
from versionspace.tables.table import Declaration, Roles, Table

_TYPE = rb"(?:[cdst]|continuous|discrete|string|text|time|[^\t,\r\n ]++(?: [^\t,\r\n ]++)++|)"
_TYPE += rb"(?=[\t,\r\n])"
_ROLE = rb"(?:(?:class|meta|ignore|weight|[cmiw]|\w+=[^\s,]*) ?)*+"
_END = rb"(?:\r\n?|\n)"
# Examples too may be single letters, so the roles must have a gap or a whole word.
ORANGE_HEADER = re.compile(
    rb"[^\r\n]++%b(?=[^\r\n]*\b(?:[cd]|continuous|discrete)\b)%b(?:[\t,]%b)++%b"
    rb"(?=[\t,\r\n]|[^\r\n]*(?:class|meta|[\t,][\t,\r\n]))%b(?:[\t,]%b)*+%b"
    % (_END, _TYPE, _TYPE, _END, _ROLE, _ROLE, _END)
)


def read_orange(name: str, data: bytes) -> Table:
    dialect = Dialect("\t" if "\t" in next(lines_of(data)) else ",", f"{name}, line")
    names, types, flags = (r.cells for r in islice(dialect.records(lines_of(data)), 3))
    layout = Layout(dialect.prefix, tuple(map(trim, names)), 4)
    table = grid_table(name, layout, *read_rows(data, dialect, layout))
    declarations, roles = {}, {}
    for column, type, flag in zip_longest(layout.names, types, flags, fillvalue=""):
        # A time may be a date, a timestamp or a number of seconds, which its cells show.
        if type not in ("", "t", "time"):
            declarations[column] = Declaration("real" if type in ("c", "continuous") else "text")
        role = next((word[0] for word in flag.split() if "=" not in word), "")
        roles[column] = role or ("m" if type in ("s", "string", "text") else "")
    labels, weights = ([c for c in table.columns if roles.get(c) == role] for role in "cw")
    unused = [column for column in table.columns if roles.get(column) and [column] != labels[:1]]
    return replace(
        table,
        declarations=declarations,
        roles=Roles(labels[0] if labels else None, tuple(unused)),
        weights=np.nan_to_num(table.columns[weights[0]].floats(), nan=1) if weights else None,
    )
