"""Cells that hold a set of tags: `a; b`, `a|b`, `a, b` or a list."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import Final

from versionspace.reading.problems import BadCell
from versionspace.reading.vocabulary import Counts, Domain, Vocabulary
from versionspace.spelling import BLANKS, spell, trim
from versionspace.terms import MISSING, Value

_NO_TAGS: Final = frozenset({"-", "∅", "set()"})


def tag_sets(words: Vocabulary | Domain, spellings: Sequence[str], counts: Counts) -> list[Value]:
    """For each spelling of a cell, its tags in order, each as `words` spells it."""
    split = {text: _split(text) for text in spellings if trim(text) not in BLANKS}
    distinct = list(dict.fromkeys(tag for tags in split.values() for tag in tags))

    def tag_counts() -> Counter[str]:
        totals: Counter[str] = Counter()
        for text, count in counts().items():
            totals.update(dict.fromkeys(split.get(text, ()), count))
        return totals

    try:
        value_of = dict(zip(distinct, words.match(distinct, tag_counts), strict=True))
    except BadCell as fault:
        cell_of = {tag: text for text, tags in reversed(split.items()) for tag in tags}
        raise fault.within(cell_of) from None
    return [
        tuple(sorted({value_of[tag] for tag in split[text]})) if text in split else MISSING
        for text in spellings
    ]


def _split(spelling: str) -> list[str]:
    text = trim(spelling)
    if text in _NO_TAGS:
        return []
    if text[0] + text[-1] in ("[]", "{}", "()"):
        try:
            items = json.loads(text)
        except (ValueError, RecursionError):
            items = None
        if isinstance(items, list):
            return [tag for item in items if trim(tag := spell(item) or "") not in BLANKS]
        text = text[1:-1]
    return [tag for tag in re.split(r"[;,|\n]", text) if trim(tag) not in BLANKS]
