"""What a column's cells show of how it is written. The summaries of its parts add up to its own.

Each spelling has some *traits*: `1,5` is a NUMBER and shows a decimal COMMA. A summary counts the
rows of each trait and keeps a few of its spellings, so it stays small however long the column is.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import time
from typing import TYPE_CHECKING, Final, NamedTuple

from versionspace.reading.dates import CLOCK_TIME, NONZERO_SECONDS, parse_moment
from versionspace.reading.numbers import COMMA, POINT, Unit, number_format, parse_number
from versionspace.spelling import BLANKS, NOT_AVAILABLE, fold, trim

if TYPE_CHECKING:
    from versionspace.reading.cells import Cells

MANY: Final = 10
"""The spellings kept for each trait. Beside so many distinct numbers, a word is a mistake."""
HASHES: Final = 256

# The other traits are POINT and COMMA for a decimal mark that a cell leaves no doubt about,
# DAY_FIRST and MONTH_FIRST likewise, and the prefixed ones below.
ABSENT: Final = "absent"  # N/A
NUMBER: Final = "number"  # 7, with no unit
NONZERO: Final = "nonzero"
WHOLE: Final = "whole"  # 7 or $7, with no mark
AMBIGUOUS: Final = {POINT: "ambiguous point", COMMA: "ambiguous comma"}  # 1.234 and 1,234
DATE: Final = "date"
MONTH: Final = "month"  # a date without a day, such as 2024-03
CLOCK: Final = "clock"  # 14:30, with no date
SECONDS: Final = "seconds"  # a clock time that is no whole minute, such as 14:30:15
TIME: Final = "time"  # a date that is not at midnight
AMBIGUOUS_DATE: Final = "ambiguous date"  # 01/02/2024
WORD: Final = "word"
CODE: Final = "code"  # a word such as PC 17599
UNIT: Final = "unit:"  # followed by the unit, with # for the number
NUMBER_FORMAT: Final = "number format:"
DATE_FORMAT: Final = "date format:"

_DIGIT: Final = re.compile(r"\d|[$€£] *-")  # To an accountant, `$ -` is zero.
_CODE: Final = re.compile(
    r"(?=.*[^\W\d_]|(?:\D*\d){5})(?!.*[a-z]{2}\.? |.* [a-z]{2})[\w ./#-]{2,40}"
)


class Tally(NamedTuple):
    """The rows that have a trait, and its first `MANY` spellings. Only numbers' rows are exact."""

    rows: int = 0
    spellings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Summary:
    """What is known of a column, or of a run of its rows."""

    rows: int = 0
    traits: dict[str, Tally] = field(default_factory=dict)
    counts: dict[str, int] = field(default_factory=dict)
    """The rows of each spelling of a text column, if its cells will not all be kept."""
    counter: tuple[str, int] | None = None
    """("D", 1) if the cells are D1, D2, D3 and so on."""
    hashes: dict[int, int] = field(default_factory=dict)
    """A fair sample of a possible id's values: the rows of each of the least `HASHES` hashes."""

    def __add__(self, later: Summary) -> Summary:
        if not (self.rows and later.rows):
            return self if self.rows else later
        tallies = {}
        for trait in {**self.traits, **later.traits}:
            first, second = self[trait], later[trait]
            spellings = tuple(dict.fromkeys(first.spellings + second.spellings))
            tallies[trait] = Tally(first.rows + second.rows, spellings[:MANY])
        counts = Counter(self.counts)
        counts.update(later.counts)
        goes_on = self.counter and later.counter == (self.counter[0], self.counter[1] + self.rows)
        hashes = sorted((Counter(self.hashes) + Counter(later.hashes)).items())[:HASHES]
        counter = self.counter if goes_on else None
        return Summary(self.rows + later.rows, tallies, dict(counts), counter, dict(hashes))

    def __getitem__(self, trait: str) -> Tally:
        return self.traits.get(trait, Tally())

    def __contains__(self, trait: str) -> bool:
        return trait in self.traits

    def prefixed(self, prefix: str) -> dict[str, Tally]:
        """The traits that begin so, by what follows."""
        return {t[len(prefix) :]: tally for t, tally in self.traits.items() if t.startswith(prefix)}

    @property
    def is_ambiguous(self) -> bool:
        """Whether some cell, taken alone, could be read in two ways."""
        return any(trait in self for trait in (*AMBIGUOUS.values(), AMBIGUOUS_DATE))

    @property
    def units(self) -> dict[Unit, Tally]:
        return {
            Unit(*text.partition("#")[::2]): tally for text, tally in self.prefixed(UNIT).items()
        }


Summaries = Mapping[str, Summary]


def added(first: Summaries, later: Summaries) -> dict[str, Summary]:
    """The summaries of two tables' columns, as those of one table."""
    none = Summary()
    return {name: first.get(name, none) + later.get(name, none) for name in {**first, **later}}


def summarize(cells: Cells) -> Summary:
    if not cells.is_text:
        return _of_numbers(cells)
    if cells.is_varied and _DIGIT.search("".join(cells.sample())):
        from versionspace.accelerators.shapes import condensed

        counts = condensed(cells, MANY)
    elif _DIGIT.search("".join(cells.spellings())):
        counts = cells.counts()
    else:
        # Words need no counting. Among so many spellings, MANY are words whatever the others are.
        counts = dict.fromkeys(cells.spellings()[: MANY * len(NOT_AVAILABLE)], 0)
    rows: dict[str, int] = {}
    found: dict[str, list[str]] = {}
    for spelling, count in counts.items():
        for trait in traits(spelling):
            rows[trait] = rows.get(trait, 0) + count
            if len(spellings := found.setdefault(trait, [])) < MANY:
                spellings.append(spelling)
    return Summary(len(cells), {t: Tally(rows[t], tuple(found[t])) for t in found})


def _of_numbers(cells: Cells) -> Summary:
    rows, spellings = len(cells) - cells.series.null_count(), tuple(cells.first_spellings(MANY))
    found = {NUMBER: Tally(rows, spellings)} if rows else {}
    return Summary(len(cells), found | ({NONZERO: Tally()} if set(spellings) - {"0"} else {}))


def traits(spelling: str) -> Iterator[str]:
    if not _DIGIT.search(spelling):
        if (key := fold(spelling)) not in BLANKS:
            yield ABSENT if key in NOT_AVAILABLE else WORD
    elif moment := parse_moment(spelling):
        yield from (DATE, DATE_FORMAT + moment.format)
        if moment.time.replace(tzinfo=None) != time():
            yield TIME
        if "%d" not in moment.format and "{0}" not in moment.format:
            yield MONTH
        if len(moment.days) == 1:
            yield from moment.days
        elif moment.is_ambiguous:
            yield AMBIGUOUS_DATE
    elif CLOCK_TIME.fullmatch(spelling.strip()):
        yield from (CLOCK, SECONDS) if NONZERO_SECONDS.search(spelling) else (CLOCK,)
    elif number := parse_number(spelling):
        yield UNIT + "#".join(number.unit) if number.unit else NUMBER
        if not number.unit and any(number.readings.values()):
            yield NONZERO
        if format := number_format(spelling):
            yield NUMBER_FORMAT + format
        if number.is_ambiguous:
            yield AMBIGUOUS[COMMA if COMMA in spelling else POINT]
        elif number.mark:
            yield number.mark
        elif POINT not in spelling and COMMA not in spelling:
            yield WHOLE
    else:
        yield from (WORD, CODE) if _CODE.fullmatch(trim(spelling)) else (WORD,)
