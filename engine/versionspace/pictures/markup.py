"""HTML in which all text is escaped, unless `tag` made it."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TypeAlias

from versionspace.phrases import printable


class Html(str):
    """Finished markup."""


Content: TypeAlias = "str | Iterable[Content] | None"


def tag(name: str, /, *content: Content, **attributes: object) -> Html:
    """An element. In the names of attributes `_` is `-`, and a last one is dropped."""
    given = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None
    )
    end = "" if name in ("meta", "input") else f"</{name}>"
    return Html(f"<{name}{given}>{joined(content)}{end}")


def joined(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        return Html("\n".join(escape(printable(line), False) for line in content.split("\n")))
    return Html("".join(map(joined, content or ())))


def table(headings: Sequence[str], rows: Iterable[Sequence[Content]], numeric: int = 0) -> Html:
    """The last `numeric` columns hold numbers."""
    sides = ["left"] * (len(headings) - numeric) + ["right"] * numeric

    def line(name: str, cells: Sequence[Content]) -> Html:
        pairs = zip(cells, sides, strict=True)
        return tag("tr", [tag(name, cell, style=f"text-align:{side}") for cell, side in pairs])

    body = [line("td", row) for row in rows]
    return tag("table", tag("thead", line("th", headings)), tag("tbody", body))
