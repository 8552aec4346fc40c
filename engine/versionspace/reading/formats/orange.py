"""Orange's tables: a line of names, one of types and one of roles, then the examples.

The header may also be one line, with role and type before each name: `cD#grows`.
"""

import re
from dataclasses import replace
from itertools import islice, zip_longest

import numpy as np

from versionspace.reading.formats.delimited import Dialect, grid_table, lines_of, read_rows
from versionspace.reading.formats.layout import TableLayout
from versionspace.reading.table import Declaration, Roles, Table
from versionspace.spelling import trim

_TYPE = rb"(?:[cdst]|continuous|discrete|string|text|time|[^\t,\r\n ]++(?: [^\t,\r\n ]++)++|)"
_TYPE += rb"(?=[\t,\r\n])"
_ROLE = rb"(?:(?:class|meta|ignore|weight|[cmiw]|\w+=[^\s,]*) ?)*+"
_END = rb"(?:\r\n?|\n)"
_FLAGGED = r"([cmi]?)([CDST]?)#(.+)"
# Examples too may be single letters, so the roles must have a gap or a whole word.
_THREE_LINES = (
    rb"[^\r\n]++%b(?=[^\r\n]*(?:\b(?:[cd]|continuous|discrete)\b|%b[^\r\n]*class))%b(?:[\t,]%b)++%b"
    rb"(?=[\t,]|[^\r\n]*(?:class|meta|[\t,][\t,\r\n]))%b(?:[\t,]%b)*+%b"
    % (_END, _END, _TYPE, _TYPE, _END, _ROLE, _ROLE, _END)
)
ORANGE_HEADER = re.compile(_THREE_LINES + rb"|(?:[^\r\n]*[\t,])?c[CD]#\w")


def read_orange(name: str, data: bytes) -> Table:
    dialect = Dialect("\t" if "\t" in next(lines_of(data)) else ",", f"{name}, line")
    lines = [row.cells for row in islice(dialect.rows(data), 3)]
    if re.match(_THREE_LINES, data):
        (names, types, flags), first_line = lines, 4
    else:
        parts = [re.fullmatch(_FLAGGED, name) for name in lines[0]]
        flags, types = ([part[n].lower() if part else "" for part in parts] for n in (1, 2))
        names, first_line = [p[3] if p else n for p, n in zip(parts, lines[0], strict=True)], 2
    layout = TableLayout(dialect.prefix, tuple(map(trim, names)), first_line)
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
