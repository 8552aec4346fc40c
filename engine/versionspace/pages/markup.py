"""HTML in which all text is escaped, unless `tag` made it."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import TypeAlias

from versionspace.phrases import RIGHT_TO_LEFT, harmless, printable


class Html(str):
    """Finished markup."""


Content: TypeAlias = "str | Iterable[Content] | None"


def tag(name: str, /, *content: Content, **attributes: object) -> Html:
    """An element. In the names of attributes `_` is `-`, and a last one is dropped."""
    given = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(printable(str(value)))}"'
        for key, value in attributes.items()
        if value is not None
    )
    # The end of a cell is implied, and would be a tenth of a page with a large table.
    end = "" if name in ("br", "meta", "input", "td") else f"</{name}>"
    return Html(f"<{name}{given}>{joined(content)}{end}")


def joined(content: Content) -> Html:
    if isinstance(content, Html):
        return content
    if isinstance(content, str):
        # A name in Arabic or Hebrew would otherwise pull the signs around it into its own order.
        return Html(RIGHT_TO_LEFT.sub(r"<bdi>\g<0></bdi>", plain(content)))
    return Html("".join(map(joined, content or ())))


def parted(items: Iterable[Content], separator: Content) -> Html:
    return Html(joined(separator).join(map(joined, items)))


def plain(text: str) -> Html:
    """Text for an element that can hold no other, such as `title`."""
    return Html(escape(harmless(text), quote=False))


def table(
    headings: Sequence[str],
    rows: Iterable[Sequence[Content]],
    numeric: int = 0,
    keys: Sequence[str] = (),
) -> Html:
    """The last `numeric` columns hold numbers. A picked instance marks rows by their `keys`."""
    classes = [None] * (len(headings) - numeric) + ["number"] * numeric

    def line(name: str, cells: Sequence[Content], key: str | None = None) -> Html:
        pairs = zip(cells, classes, strict=True)
        return tag("tr", [tag(name, cell, class_=class_) for cell, class_ in pairs], data_key=key)

    body = [line("td", row, keys[number] if keys else None) for number, row in enumerate(rows)]
    return tag("table", tag("thead", line("th", headings)), tag("tbody", body))
