"""Tables in JSON: one object on each line, or one list of objects."""

import json
from typing import Any

from versionspace import limits
from versionspace.columns import Places
from versionspace.errors import InputError
from versionspace.reading.formats.frames import from_dicts
from versionspace.reading.table import Table

_FENCE_OR_COMMENT = ("```", "#", "//")


def read_json(name: str, data: bytes) -> Table:
    lines = {
        number: line
        for number, line in enumerate(map(bytes.decode, data.splitlines()), 1)
        if line.strip() and not line.lstrip().startswith(_FENCE_OR_COMMENT)
    }
    first = next(iter(lines.values())).strip()
    # An object that is spread over lines has only its brace on the first.
    if first.startswith("[") or first == "{":
        text = "\n".join(lines.get(number, "") for number in range(1, max(lines) + 1))
        whole = _parse(name, text, 1)
        rows = whole if isinstance(whole, list) else [whole]
        places = Places.of(f"{name}, item", range(1, len(rows) + 1))
    else:
        rows = [_parse(name, line, number) for number, line in lines.items()]
        places = Places.of(f"{name}, line", list(lines))
    if len(rows) == 1 and isinstance(rows[0], dict) and _holds_a_table(list(rows[0].values())):
        raise InputError(
            f"{name} is one JSON object with a table inside it. Write a list with one object for "
            "each row, as pandas does with to_json(orient='records')."
        )
    return from_dicts(rows, name, places)


def _holds_a_table(values: list[Any]) -> bool:
    """Whether an object's values are columns, or one of them is a list of rows."""
    are_columns = len(values) > 1 and all(isinstance(value, list | dict) for value in values)
    firsts = (value[0] for value in values if value and isinstance(value, list))
    return are_columns or any(isinstance(first, dict) for first in firsts)


def _parse(name: str, text: str, line: int) -> Any:
    try:
        value = json.loads(text)
        # A table's own brackets are one for each row, and perhaps one around them.
        rows = len(value) if isinstance(value, list) else 1
        if text.count("[") + text.count("{") <= rows + 1 or not _is_too_deep(value):
            return value
        raise RecursionError
    except json.JSONDecodeError as error:
        problem, line = error.msg, line + error.lineno - 1
    except RecursionError:
        problem = f"too deep: at most {limits.MAX_JSON_NESTING} levels are read"
    except ValueError:
        problem = "too long a number"
    raise InputError(
        f"{name}, line {line} is not valid JSON ({problem}). "
        "A table is one object on each line, or one list of objects."
    )


def _is_too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.MAX_JSON_NESTING + 1):
        if not (nested := [item for item in level if isinstance(item, list | dict)]):
            return False
        level = [part for n in nested for part in (n.values() if isinstance(n, dict) else n)]
    return True
