"""The parts that several pages share."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from versionspace.language import Language
from versionspace.pages.markup import Content, Html, tag
from versionspace.pictures import Picture
from versionspace.views.boundaries import BOUNDARY_NAMES
from versionspace.views.trace import Entry
from versionspace.views.walkthrough_text import BoundaryText, Paragraph
from versionspace.views.words import counted

PHONE_WIDTH = 350
_MEMBERS_UNFOLDED, _LINES_UNFOLDED = 10, 40
_JOINT = re.compile(r"( and | or (?!missing\b)| then | :- |(?<=\)), )")
_GRAMMAR_NAME = re.compile(r"(?<!\\)(<[\w-]+>)")
_SPOKEN = {"came": "new", "went": "removed", "passed_over": "candidate"}
_MOVES = {"first": "First", "previous": "← Back", "next": "Next →", "last": "Last"}


def button(text: Content, **attributes: object) -> Html:
    return tag("button", text, type="button", **attributes)


def controls(count: int) -> Html:
    """For stepping through `count` slides, each an `article` with an `id` and a `data-step`."""
    buttons = [button(text, id=name) for name, text in _MOVES.items()]
    slider = tag("input", type="range", id="slider", max=count - 1, value=0, aria_label="Step")
    position = tag("output", id="position", aria_live="polite")
    return tag("nav", tag("div", buttons), slider, position, aria_label="Steps")


def figure(
    picture: Picture,
    whole: Callable[[], Picture] | None = None,
    narrow: Callable[[], Picture] | None = None,
    class_: str | None = None,
) -> Html:
    """A picture that fits its column, and can be enlarged and saved.

    `whole` makes it with nothing folded, to be shown when enlarged. `narrow` makes it for a phone.
    """
    versions = {"usual": picture}
    if whole and (unfolded := whole()) != picture:
        versions["whole"] = unfolded
    if narrow and picture.width > 1.15 * PHONE_WIDTH:
        versions["narrow"] = narrow()
    drawn = [
        tag("div", Html(version.svg()), class_=name, style=_size(version))
        for name, version in versions.items()
    ]
    enlarge = "Show all" if "whole" in versions else "Enlarge"
    buttons = tag("menu", button(enlarge, class_="enlarge"), button("Save", class_="save"))
    return tag("figure", drawn, buttons, class_=class_)


def _size(picture: Picture) -> str:
    return f"--width:{picture.width:.0f}px;--height:{picture.height:.0f}px"


def folded(items: Sequence[Content], most: int, noun: str, holder: str) -> list[Html]:
    """The first items in a `holder` such as `ul`, and the others in one that opens on a click."""
    if len(items) <= most + 2:
        return [tag(holder, items)]
    summary = tag("summary", counted(len(items) - most, f"more {noun}"))
    return [tag(holder, items[:most]), tag("details", summary, tag(holder, items[most:]))]


def hypothesis_code(text: str) -> Html:
    """A hypothesis or rule as it prints, marked up so that lines break between its conditions."""
    parts = _JOINT.split(text)
    return tag(
        "code", [_joint(part) if n % 2 else _condition(part) for n, part in enumerate(parts)]
    )


def _joint(word: str) -> Content:
    """Each further rule of a set starts a line."""
    return (
        [
            " ",
            tag("strong", "or "),
        ]
        if word == " or "
        else word
    )


def _condition(text: str) -> Html:
    """In a form such as `part: A<letter>-<number>`, the grammar's names stand out from the text."""
    name, colon, form = text.partition(": ")
    if not _GRAMMAR_NAME.search(form):
        return tag("span", text)
    parts = [tag("var", p) if n % 2 else p for n, p in enumerate(_GRAMMAR_NAME.split(form))]
    return tag("span", name, colon, tag("samp", parts))


def boundary(
    listed: BoundaryText,
    heading: str = "h3",
    names: Mapping[str, Content] = {},
    keys: Mapping[str, str] = {},
) -> Html:
    """By a member's text, `names` has what stands before it, and `keys` what a row marks it by."""

    def item(entry: Entry) -> Html:
        mark = entry.what and tag(
            "b", entry.mark.replace("-", "−"), role="img", aria_label=_SPOKEN[entry.what]
        )
        reason = entry.reason and tag("small", entry.reason)
        content = mark, names.get(entry.text), hypothesis_code(entry.text), reason
        return tag("li", content, class_=entry.what, data_key=keys.get(entry.text))

    lists = []
    for noun, has_changed in ("member", False), ("change", True):
        if items := [item(entry) for entry in listed.entries if bool(entry.what) == has_changed]:
            lists += folded(items, _MEMBERS_UNFOLDED, noun, "ul")
    remark = listed.remark and tag("p", listed.remark, class_="remark")
    title = tag(heading, f"{listed.name}, the {BOUNDARY_NAMES[listed.name]}")
    return tag("div", title, lists, remark, class_=f"boundary {listed.name}")


def paragraphs(given: Sequence[Paragraph]) -> Iterator[Html]:
    for paragraph in given:
        yield tag("p", paragraph.text)
        if paragraph.items:
            yield tag("ul", [tag("li", tag("code", item)) for item in paragraph.items])


def language_source(language: Language) -> list[Html]:
    lines = language.text.replace("\t", "    ").strip().splitlines()
    return folded([f"{line}\n" for line in lines], _LINES_UNFOLDED, "line", "pre")
