"""Hypotheses as cards of text."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from versionspace.logic import Hypothesis
from versionspace.logic.forms import spelled
from versionspace.pictures.graphs import Card
from versionspace.pictures.layout import SPACING
from versionspace.pictures.lettering import text_width
from versionspace.spelling import TRUTHS, fold
from versionspace.views.boundaries import first_conditions

_ONE_TO_A_LINE = 7
_AROUND_A_LINE = 20
_NARROWEST_LINE, _WIDEST_LINE, _WIDEST_PACKED = 105, 340, 560
_MOST_CONDITIONS, _LONGEST_TIP = 60, 1000
_OR = "— or —"


def hypothesis_card(
    hypothesis: Hypothesis, room: float = math.inf, bare: Mapping[str, str] = {}
) -> Card:
    """A box with the conditions, rule below rule. `bare` has shorter texts for some."""
    whole = str(hypothesis)
    width, lines = min(room - 30, _WIDEST_PACKED), list[str]()
    is_long = any(len(rule.conditions or ()) > _ONE_TO_A_LINE for rule in hypothesis.rules)
    for rule in hypothesis.rules:
        own = [bare.get(text, text) for text in first_conditions(rule, _MOST_CONDITIONS)]
        if hypothesis.language.relational or not own:
            own = clause_lines(str(rule))
        lines += [_OR] * bool(lines) + (list(_packed(own, width)) if is_long else own)
    tip = whole if len(whole) <= _LONGEST_TIP else f"{whole[:_LONGEST_TIP]}…"
    return Card(lines or [whole], tip=tip, widest=width if is_long else min(width, _WIDEST_LINE))


def clause_lines(clause: str) -> list[str]:
    """The head and each literal."""
    return re.split(r"(?<=:-|\),) ", clause)


def fitted_cards(drawn: Sequence[Hypothesis], depths: Sequence[int], room: float) -> list[Card]:
    """Cards that are made narrower where a level is too wide.

    First `sky = Sunny` becomes `Sunny` wherever that is clear by itself, and then lines are broken.
    """
    cards = [hypothesis_card(member, room) for member in drawn]
    if drawn[0].language.relational or not _too_wide(cards, depths, room):
        return cards
    bare = _clear_values(drawn)
    cards = [hypothesis_card(member, room, bare) for member in drawn]
    for depth in _too_wide(cards, depths, room):
        level = [number for number, own in enumerate(depths) if own == depth]
        share = room / len(level) - _AROUND_A_LINE
        words = (word for number in level for line in cards[number].lines for word in line.split())
        if share >= max(_NARROWEST_LINE, *map(text_width, words)):
            for number in level:
                cards[number] = replace(cards[number], widest=share)
    return cards


def _clear_values(drawn: Sequence[Hypothesis]) -> dict[str, str]:
    """For conditions such as `sky = Sunny`, the value, if that is understood without the name."""
    values = {
        text: text[len(prefix) :]
        for rule in {rule for member in drawn for rule in member.rules}
        for name, text in zip(rule.forms(), rule.texts(), strict=True)
        for prefix in (f"{spelled(name)} = ", f"{spelled(name)}: ")
        if text.startswith(prefix)
    }
    if len(drawn[0].language.names) == 1:
        return values
    uses = Counter(values.values())
    words = {
        value for value in uses if re.match(r"[^\W\d_]{2}", value) and fold(value) not in TRUTHS
    }
    return {text: value for text, value in values.items() if value in words and uses[value] == 1}


def _too_wide(cards: Sequence[Card], depths: Sequence[int], room: float) -> list[int]:
    """The depths whose cards do not fit on one line."""
    widths = dict.fromkeys(depths, -float(SPACING))
    for card, depth in zip(cards, depths, strict=True):
        widths[depth] += card.size[0] + SPACING
    return [depth for depth, width in widths.items() if width > room]


def _packed(conditions: Sequence[str], width: float) -> Iterator[str]:
    """Short conditions share a line."""
    line = conditions[0]
    for condition in conditions[1:]:
        if text_width(longer := f"{line}, {condition}") < width:
            line = longer
        else:
            yield line
            line = condition
    yield line
