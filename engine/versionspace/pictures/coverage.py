"""How a list of rules takes up the examples: each bar starts where the one before ends."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from versionspace.learners.rules.ruleset import RuleSet
from versionspace.phrases import amount, counted
from versionspace.pictures.colours import BLUE, GREY, MIST, PAPER, RED
from versionspace.pictures.lettering import SMALL, shortened, text_width, wrapped
from versionspace.pictures.picture import MARGIN, Picture
from versionspace.pictures.shapes import Box, Pen, Shape, Text
from versionspace.views.rules import is_program

MOST_RULES = 20
_PITCH, _BAR, _GAP = 18, 16, 12
_INDENT = 26
_LINES = 4
_RIGHT = Box(fill=BLUE)
_WRONG = Box(fill=PAPER, pen=Pen(RED, 1.5))


class Share(NamedTuple):
    """The training examples that a rule takes. The default has no number."""

    number: str
    text: str
    right: float
    wrong: float


def shares_of(rules: RuleSet, most: int) -> list[Share]:
    """Each rule's share and then the default's. Rules past the first `most` count as one."""
    labels = [*(rule.label for rule in rules), rules.default]
    rows = zip(rules.counts.tolist(), map(rules.classes.index, labels), strict=True)
    figures = [(counts[own], sum(counts) - counts[own]) for counts, own in rows]
    shown = rules.rules[: most + (len(rules) == most + 1)]
    texts = [str(rule.hypothesis) for rule in shown] if is_program(rules) else map(str, shown)
    shares = [Share(str(n + 1), text, *figures[n]) for n, text in enumerate(texts)]
    if rest := figures[len(shown) : -1]:
        right, wrong = map(sum, zip(*rest, strict=True))
        shares.append(Share("…", counted(len(rest), "further rule"), right, wrong))
    return [*shares, Share("", f"otherwise {rules.conclusion(len(rules))}", *figures[-1])]


def coverage(rules: RuleSet, most: int = MOST_RULES, width: float = 520) -> Picture:
    total, left = round(rules.counts.sum()), MARGIN + _INDENT
    track = width - left - MARGIN
    shapes: list[Shape] = []
    top, taken = float(MARGIN), 0.0
    for share in shares_of(rules, most):
        shapes.append(Text(left - 8, top + _PITCH / 2, share.number, "end", colour=GREY, bold=True))
        for line in _lines(share.text, track):
            shapes.append(Text(left, top + _PITCH / 2, line))
            top += _PITCH
        shapes.append(Box(left, top + 2, track, _BAR, MIST))
        unit = track / max(total, 1)
        shapes += _bar(share, left + taken * unit, top + 2, unit, left + track / 2)
        top, taken = top + _BAR + _GAP, taken + share.right + share.wrong

    description = f"How {counted(len(rules), 'rule')} and a default share {total:,} examples."
    note = f"Of the {total:,} training examples, each rule takes those that no earlier rule does."
    key = [([_RIGHT], "right"), ([_WRONG], "wrong")]
    return Picture(width, top, shapes, description).with_key(key).noted([note])


def _lines(text: str, width: float) -> list[str]:
    """A long rule loses its middle, since its label comes last."""
    lines = list(islice(wrapped(text, width), _LINES + 1))
    if len(lines) > _LINES:
        ending = shortened(text[::-1], width)[::-1]
        lines[_LINES - 1 :] = [ending]
    return lines


def _bar(share: Share, start: float, top: float, unit: float, middle: float) -> Iterator[Shape]:
    right, wrong = (max(count * unit, 1.5) * bool(count) for count in (share.right, share.wrong))
    if right:
        yield Box(start, top, right, _BAR, _RIGHT.fill)
    if wrong:
        yield Box(start + right, top + 0.75, wrong, _BAR - 1.5, _WRONG.fill, _WRONG.pen)
    text = f"{amount(share.right)} right" + f", {amount(share.wrong)} wrong" * bool(share.wrong)
    y, end = top + _BAR / 2, start + right + wrong
    if right > text_width(text, SMALL) + 12:
        yield Text(start + 6, y, text, size=SMALL, colour=PAPER)
    elif start + end > 2 * middle:
        yield Text(start - 6, y, text, "end", SMALL)
    else:
        yield Text(end + 6, y, text, size=SMALL)
