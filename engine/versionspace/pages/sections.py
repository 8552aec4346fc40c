"""The parts that several pages share."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from versionspace.language import Language
from versionspace.logic import Hypothesis
from versionspace.pages.markup import Content, Html, parted, tag
from versionspace.phrases import counted
from versionspace.pictures import Picture
from versionspace.pictures.hypotheses import clause_lines
from versionspace.pictures.rectangles import Name, sample_of
from versionspace.space.explaining.trace import Step
from versionspace.views.boundaries import BOUNDARY_NAMES, first_conditions
from versionspace.views.trace import MARKS, Member, boundary_texts
from versionspace.views.walkthrough_text import Paragraph

_PHONE_WIDTH = 350
_MEMBERS_UNFOLDED, _LINES_UNFOLDED = 10, 40
_CONDITIONS_IN_A_STEP, _CONDITIONS_REMOVED = 150, 12
_GRAMMAR_NAME = re.compile(r"(?<!\\)(<[\w-]+>)")
_SPOKEN = {"came": "new", "went": "removed", "passed_over": "candidate"}
_MOVES = {"first": "First", "previous": "← Back", "next": "Next →", "last": "Last"}


def button(text: Content, **attributes: object) -> Html:
    return tag("button", text, type="button", **attributes)


def controls(count: int) -> Html:
    """For stepping through `count` slides."""
    buttons = [button(text, id=name) for name, text in _MOVES.items()]
    slider = tag("input", type="range", id="slider", max=count - 1, value=0, aria_label="Step")
    position = tag("output", id="position", aria_live="polite")
    return tag("nav", tag("div", buttons), slider, position, aria_label="Steps")


def slide(name: str, step: int, label: str, content: Content, class_: str | None = None) -> Html:
    """The page's address ends in the `name`, and the `label` stands beside the slider."""
    return tag("article", content, id=name, class_=class_, data_step=step, data_label=label)


def figure(
    picture: Picture | Callable[..., Picture],
    whole: Picture | None = None,
    class_: str | None = None,
) -> Html:
    """A picture that fits its column, and can be enlarged and saved.

    A function that makes the picture must take a `width`, and also makes a version for a phone.
    `whole` has nothing folded, and is shown when the picture is enlarged.
    """
    versions = {"usual": (usual := picture() if callable(picture) else picture)}
    if whole and whole != usual:
        versions["whole"] = whole
    if callable(picture) and usual.width > 1.15 * _PHONE_WIDTH:
        versions["narrow"] = picture(width=_PHONE_WIDTH)
    drawn = []
    for name, version in versions.items():
        size = f"--width:{version.width:.0f}px;--height:{version.height:.0f}px"
        drawn.append(tag("div", Html(version.svg()), class_=name, style=size))
    enlarge = "Show all" if "whole" in versions else "Enlarge"
    buttons = tag("menu", button(enlarge, class_="enlarge"), button("Save", class_="save"))
    return tag("figure", drawn, buttons, class_=class_)


def folded(items: Sequence[Content], most: int, noun: str, holder: str) -> list[Html]:
    """The first items in a `holder` such as `ul`, and the others in one that opens on a click."""
    if len(items) <= most + 2:
        return [tag(holder, items)]
    summary = tag("summary", counted(len(items) - most, f"more {noun}"))
    return [tag(holder, items[:most]), tag("details", summary, tag(holder, items[most:]))]


def conditions(hypothesis: Hypothesis, most: int | None = None) -> Content:
    """A hypothesis as it prints, with up to `most` conditions of each rule.

    Lines break between conditions, and before each rule.
    """
    if len(hypothesis.rules) > 1:
        rules = (conditions(rule, most) for rule in hypothesis.rules)
        return parted(rules, [" ", tag("br"), tag("strong", "or ")])
    if hypothesis.language.relational or not hypothesis.conditions:
        return parted((tag("span", line) for line in clause_lines(str(hypothesis))), " ")
    return parted(map(_condition, first_conditions(hypothesis.rules[0], most)), " and ")


def _condition(text: str) -> Html:
    """In a form such as `part: A<letter>-<number>`, the grammar's names stand out from the text."""
    name, colon, form = text.partition(": ")
    if not _GRAMMAR_NAME.search(form):
        return tag("span", text)
    parts = [tag("var", p) if n % 2 else p for n, p in enumerate(_GRAMMAR_NAME.split(form))]
    return tag("span", name, colon, tag("samp", parts))


def boundaries(
    step: Step,
    names: Mapping[Hypothesis, Name] = {},
    keys: Mapping[Hypothesis, str] = {},
    with_changes: bool = True,
    most: int | None = _CONDITIONS_IN_A_STEP,
) -> Iterator[Html]:
    """S and G. Members of G may have `names` in a picture, and a row marks members by `keys`.

    Each member shows up to `most` conditions.
    """

    def item(member: Member, names: Mapping[Hypothesis, Name]) -> Html:
        hypothesis, what, reason = member
        mark = what and tag(
            "b", MARKS[what].replace("-", "−"), role="img", aria_label=_SPOKEN[what]
        )
        name = names.get(hypothesis)
        lead = name and tag("span", Html(sample_of(name).svg()), name.text, class_="name")
        text = tag("code", conditions(hypothesis, _CONDITIONS_REMOVED if what == "went" else most))
        content = mark, lead, text, reason and tag("small", reason)
        return tag("li", content, class_=what, data_key=keys.get(hypothesis))

    for side, members, remark in boundary_texts(step, with_changes=with_changes):
        parts = [tag("h3", f"{side}, the {BOUNDARY_NAMES[side]}")]
        for noun, has_changed in ("member", False), ("change", True):
            chosen = [member for member in members if bool(member.what) == has_changed]
            items = [item(member, names if side == "G" else {}) for member in chosen]
            parts += folded(items, _MEMBERS_UNFOLDED, noun, "ul") if items else []
        ending = remark and tag("p", remark, class_="remark")
        yield tag("div", parts, ending, class_=f"boundary {side}")


def paragraphs(given: Iterable[Paragraph]) -> Iterator[Html]:
    for text, items in given:
        parts = re.split("`([^`]+)`", text)
        yield tag("p", [tag("samp", part) if n % 2 else part for n, part in enumerate(parts)])
        if items:
            yield tag("ul", [tag("li", tag("code", item)) for item in items], class_="items")


def language_source(language: Language) -> list[Html]:
    lines = language.text.replace("\t", "    ").strip().splitlines()
    return folded([f"{line}\n" for line in lines], _LINES_UNFOLDED, "line", "pre")
