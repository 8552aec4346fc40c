"""How the cells of one column become values: one at a time, or all together."""

from __future__ import annotations

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any, Final, cast

import numpy as np
from numpy.typing import NDArray

from versionspace.accelerators import pays, thresholds
from versionspace.columns import LARGEST_EXACT, Coded, Column, Numbers
from versionspace.language.model import Field
from versionspace.reading.dates import to_the_minute
from versionspace.reading.problems import BadCell
from versionspace.reading.styles import DIGIT_BITS, Style
from versionspace.reading.tags import tag_sets
from versionspace.reading.vocabulary import (
    CODE_LENGTH,
    Counts,
    Domain,
    Vocabulary,
    merged_spellings,
)
from versionspace.spelling import BLANKS, TRUTHS, TYPED, fold, is_absent, plain_whole, spell
from versionspace.terms import MISSING, Value

if TYPE_CHECKING:
    from versionspace.reading.cells import Cells

BOOLEANS: Final = TRUTHS | {"+": True, "-": False, "on": True, "off": False}

_CACHED_CELLS: Final = 10_000
_SURROGATE: Final = re.compile(r"[\ud800-\udfff]")
_INITIALS: Final = [case for word in TRUTHS if len(word) == 1 for case in (word, word.upper())]
_BITS: Final = {"0": 0, "false": 0, "1": 1, "true": 1}


class _Cache(dict[object, Value]):
    """Values by their spellings. Other cells are spelled first, since True and 1 are one key."""

    def __missing__(self, cell: object) -> Value:
        if isinstance(cell, str):
            raise KeyError(cell)
        text = spell(cell)
        return MISSING if text is None else self[text]


class FieldReader:
    """One column's part of a schema: its field, its style, and the values and spellings seen.

    `aliases` maps each spelling that was learned from to its value, where the two differ.
    """

    def __init__(self, field: Field, style: Style | None = None) -> None:
        self.field = field
        self.style = style or Style()
        self.is_numeric = field.is_numeric
        self.is_open = field.cell in ("text", "tags") and not (field.domain or field.verbatim)
        self.words = Domain(field.domain, field.groups) if field.domain else Vocabulary()
        self.aliases: dict[str, str] = {}
        self.cache = _Cache()
        self._codes: set[str] = set()
        """The remembered spellings that are so short that their case may matter."""

    def copy(self) -> FieldReader:
        other = copy(self)
        other.words = self.words.copy() if isinstance(self.words, Vocabulary) else self.words
        other.aliases, other.cache, other._codes = dict(self.aliases), _Cache(), set(self._codes)
        return other

    @property
    def is_unsettled(self) -> bool:
        """Whether no cell has yet shown the decimal mark of numbers, or the order in dates."""
        is_measure = self.is_numeric or self.field.is_dated
        return is_measure and self.style.decimal is None and self.style.order is None

    def value(self, cell: object) -> Value:
        """The value of one cell. Nothing is remembered."""
        if self.is_numeric:
            return self.number(cell)
        text = spell(cell)
        if text is None:
            return MISSING
        if text in self.cache:
            return self.cache[text]
        if not text.isascii() and _SURROGATE.search(text):
            raise BadCell(text, "is not valid Unicode", "Correct it.")
        value = self._values([text], Counter)[0]
        is_new = bool(self._new_words([value]) or self._new_codes([text]))
        # `add` takes a cached spelling unchecked. So none is cached that could change the
        # schema or the vocabulary: a new word, a time of day, or a date that shows its order.
        if self.field.is_dated:
            is_new = ":" in text or (self.is_unsettled and text != value)
        elif self._has_aliases:
            is_new = is_new or not (text in (value, *BLANKS) or text in self.aliases)
        if not is_new and len(self.cache) < _CACHED_CELLS:
            self.cache[text] = value
        return value

    def check_case(self, cell: object) -> None:
        """Refuse a cell whose case would be refused in one table with those remembered."""
        for code in self._new_codes([spell(cell) or ""]):
            alike = {code.lower(), code.upper(), code.title(), code.title().swapcase(), *_INITIALS}
            self._values([*sorted(self._codes & alike), code], Counter)

    def knows(self, spellings: Sequence[str]) -> bool:
        """Whether the spellings are all valid, and some are no new values."""
        try:
            values = [self.value(spelling) for spelling in spellings]
        except BadCell:
            return False
        return any(not self._new_words([value]) for value in values)

    def remember(self, values: Sequence[Value], spellings: Sequence[str] = ()) -> None:
        """Keep new values in this spelling, and note which spellings gave which."""
        if self.is_open:
            cast(Vocabulary, self.words).remember(self._words(values))
        self._codes.update(self._new_codes(spellings))
        if self._has_aliases and spellings != values:
            typed = (text.removesuffix(TYPED) for text in spellings)
            self.aliases.update((s, str(v)) for s, v in zip(typed, values, strict=False) if s != v)

    def column(
        self, cells: Cells, counts: Counts, *, remember: bool
    ) -> tuple[Column, list[tuple[str, str]]]:
        """A whole column, and the spellings of text that were merged, each with its value."""
        if self.is_numeric:
            return Numbers(self._numbers(cells), whole=self.field.cell == "integer"), []
        if self.field.is_dated:
            return cells.coded(self._moments(cells)), []
        spellings = cells.spellings()
        values = self._values(spellings, counts)
        if remember:
            self.remember(values, spellings)
        is_plain = self.field.cell == "text" and not (self.style.bits or self.field.verbatim)
        return cells.coded(values), merged_spellings(spellings, values) if is_plain else []

    def punctuated(self, column: Coded) -> list[str]:
        """The column's values that are another one, there or remembered, with a full stop added."""
        stopped = [value for value in cast(list[str], column.values) if value.endswith(".")]
        present = {*column.values, *self.words.values} if stopped else set()
        return [value for value in stopped if value[:-1] in present]

    @property
    def _has_aliases(self) -> bool:
        return self.field.cell in ("text", "boolean")

    def _words(self, values: Iterable[Value]) -> list[str]:
        if self.field.cell == "text":
            return cast(list[str], list(values))
        return [str(tag) for tags in values if isinstance(tags, tuple) for tag in tags]

    def _new_codes(self, spellings: Iterable[str]) -> set[str]:
        if self.field.cell != "text":
            return set()
        codes = {text for text in map(str.strip, spellings) if len(text) <= CODE_LENGTH}
        return codes - self._codes

    def _new_words(self, values: Iterable[Value]) -> list[str]:
        if not self.is_open:
            return []
        known = cast(Vocabulary, self.words)
        return [word for word in self._words(values) if word != MISSING and word not in known]

    def _values(self, spellings: Sequence[str], counts: Counts) -> Sequence[Value]:
        if self.field.cell == "boolean":
            return [_boolean(spelling) for spelling in spellings]
        if self.field.is_dated:
            is_day = self.field.cell == "date"
            return [self.style.moment(text, is_day, spellings) for text in spellings]
        if self.field.cell == "tags":
            return tag_sets(self.words, spellings, counts)
        if self.field.is_clock:
            return [MISSING if is_absent(text) else to_the_minute(text) for text in spellings]
        if self.field.verbatim and not self.field.domain:
            texts = (text.removesuffix(TYPED).strip() for text in spellings)
            return [unicodedata.normalize("NFC", text) or MISSING for text in texts]
        if self.style.bits:
            spellings = [_bit(spelling, self.style.bits) for spelling in spellings]
        return self.words.match(spellings, counts)

    def _moments(self, cells: Cells) -> list[Value]:
        spellings, is_day = cells.spellings(), self.field.cell == "date"
        found: Sequence[str | None] = [None] * len(spellings)
        is_long = cells.is_varied and pays(len(spellings), thresholds.SPELLINGS_WORTH_SHAPES)
        if is_long and not self.style.date_format:
            from versionspace.accelerators.shapes import moments

            found = moments(spellings, self.style.order, is_day)
        pairs = zip(found, spellings, strict=True)
        return [iso or self.style.moment(text, is_day, spellings) for iso, text in pairs]

    def typed_number(self, cell: Any) -> Value:
        """`number` for a Python number, which no style affects. Any other cell is a TypeError."""
        if type(cell) in (float, int) and self.field.cell == "real" and abs(cell) < LARGEST_EXACT:
            return float(cell) + 0.0
        if not (cell is None or isinstance(cell, Real)):
            raise TypeError
        return self.number(cell)

    def number(self, cell: object) -> Value:
        if (text := spell(cell)) is None:
            return MISSING
        is_typed = isinstance(cell, Real | Decimal) and not isinstance(cell, bool)
        number = float(text) if is_typed else self.style.number(text)
        if number != number:
            return MISSING
        is_float = isinstance(cell, float | np.floating) or text.endswith(TYPED)
        _check_number(self.field, text, number, is_float)
        return int(number) if self.field.cell == "integer" else number + 0.0

    def _numbers(self, cells: Cells) -> NDArray[np.float64]:
        """NumPy only picks out the suspects. They are judged by `number`, as single cells are."""
        if cells.is_varied:
            from versionspace.accelerators import shapes

            numbers = shapes.numbers(cells, self.style.decimal, self.style.number)
        else:
            numbers = cells.mapped(self.style.number) if cells.is_text else cells.floats()
        low, high = self.field.bounds or (1 - LARGEST_EXACT, LARGEST_EXACT - 1)
        is_suspect = (numbers < low) | (numbers > high)
        if self.field.cell == "integer":
            is_suspect |= np.floor(numbers) < numbers
        for row in np.flatnonzero(is_suspect).tolist():
            self.number(cells.series[row])
        return numbers


def _check_number(field: Field, text: str, number: float, is_float: bool) -> None:
    whole = field.cell == "integer"
    if math.isinf(number):
        raise BadCell(text, "is not a finite number", "Correct it, or write ?.")
    if abs(number) >= LARGEST_EXACT and (whole or not (is_float or "e" in text.lower())):
        raise BadCell(
            text,
            "is too large to be compared exactly (2^53 or more)",
            "If the column holds codes, declare it nominal, or leave it out.",
        )
    if whole and number % 1:
        raise BadCell(text, "is not a whole number", "Correct it, or declare it real.")
    if field.bounds and not field.bounds[0] <= number <= field.bounds[1]:
        low, high = field.bounds
        raise BadCell(
            text,
            f"is outside {low}..{high}; the nearest value is {low if number < low else high}",
            "Correct it, or widen the range in the language.",
        )


def _bit(spelling: str, bits: tuple[str, str]) -> str:
    """`1.0` is 1, and either of 1 and true may stand for the other."""
    key = fold(plain_whole(spelling))
    if key in _BITS:
        return spelling if key in bits and key.isalpha() else bits[_BITS[key]]
    return MISSING if bits == DIGIT_BITS and is_absent(spelling) else spelling


def _boolean(spelling: str) -> str:
    key = fold(plain_whole(spelling))
    if key in BOOLEANS:
        return "true" if BOOLEANS[key] else "false"
    if is_absent(key):
        return MISSING
    raise BadCell(spelling, "is neither true nor false", "Write yes or no, or ? if it is unknown.")
