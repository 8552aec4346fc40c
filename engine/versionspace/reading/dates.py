"""Dates and timestamps in their usual spellings.

A pattern finds the parts of a cell, and `fromisoformat` judges them.
"""

import datetime
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from typing import Final, NamedTuple

from versionspace.spelling import fold, trim, unaccented

DAY_FIRST: Final = "day first"
MONTH_FIRST: Final = "month first"

_MONTHS: Final = (
    "january february march april may june july august september october november december",
    "janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre",
    "januar februar marz april mai juni juli august september oktober november dezember",
    "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre",
)
MONTH_NUMBERS: Final = {
    name[:length]: number
    for names in _MONTHS
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, len(name))
    if name[:length] != "jui"
}
_WEEKDAYS: Final = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "lundi mardi mercredi jeudi vendredi samedi dimanche "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag "
    "lunes martes miercoles jueves viernes sabado domingo"
)
_WEEKDAY_NAMES: Final = {name[:length] for name in _WEEKDAYS.split() for length in (3, 10)}
_DAY: Final = r"(?P<d>\d\d?)(?:st|nd|rd|th|er)?"
_NAME: Final = r"(?P<b>[a-z]{3,10})"
_YEAR: Final = r"(?:(?P<Y>\d{4})|(?P<y>\d\d))"
# Groups are named after the directives of strptime. `first` and `second` are a day and a month.
_FORMS: Final = (
    r"(?P<Y>\d{4})([-/.])(?P<m>\d\d?)\3(?P<d>\d\d?)",
    r"(?P<Y>\d{4})(?P<m>\d\d)(?P<d>\d\d)",  # Only before a time: 20240131T093000.
    r"(?P<Y>\d{4})[年년] ?(?P<m>\d\d?)[月월](?: ?(?P<d>\d\d?)[日일])?",
    r"(?P<first>\d\d?)([-/]|\. ?)(?P<second>\d\d?)\3(?P<Y>\d{4})",
    r"(?P<first>\d\d?)/(?P<second>\d\d?)/(?P<y>\d\d)",
    # With a short year, only two-digit fields tell a date from a version such as 1.2.10.
    r"(?P<first>\d\d)([-.])(?P<second>\d\d)\3(?P<y>\d\d)",
    rf"{_DAY}(?: de |[-/. ]*){_NAME}(?: de |[-/., ]*){_YEAR}",
    rf"{_NAME}[-/. ]+{_DAY}[-/., ]+{_YEAR}",
    rf"(?P<Y>\d{{4}})[-/. ]{_NAME}[-/. ]{_DAY}",
    # A month stands for its first day.
    r"(?P<Y>[12]\d{3})[-/](?P<m>0[1-9]|1[0-2])",
    r"(?P<m>0[1-9]|1[0-2])/(?P<Y>[12]\d{3})",
    rf"{_NAME}[-., ]+(?P<Y>[12]\d{{3}})",
)
_HOURS_AHEAD: Final = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "jst": 9} | {
    "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
}  # fmt: skip
_TIME: Final = re.compile(
    r"(?:T|,? (?:at |- )?|(?<=/\d{4}):)(?P<H>\d\d?)(?=:\d| ?[ap]\.?m\b|\d{4}z?$)"
    r"(?::?(?P<M>\d\d)(?::?(?P<S>\d\d)(?:[.,](?P<f>\d+))?)?)?(?: ?(?P<p>[ap]\.?m\.?))?"
    rf"(?: ?(?:(?:utc|gmt)?([+-]\d\d(?::?\d\d)?)|({'|'.join(_HOURS_AHEAD)})))?",
    re.ASCII | re.IGNORECASE,
)
_MINUTES: Final = r"[:h][0-5][0-9](?::[0-5][0-9](?:\.[0-9]+)?)?"
CLOCK_TIME: Final = re.compile(
    rf"(?:[01]?[0-9]|2[0-3]){_MINUTES}|24:00|(?:0?[1-9]|1[0-2]){_MINUTES} ?(?i:[ap]m|[ap]\.m\.)"
)
"""A time of day without a date, as the kind `time` takes it."""
NONZERO_SECONDS: Final = re.compile(r"[:h]\d\d:[0.]*[1-9]")
_SECONDS: Final = re.compile(r"(?<=[:h]\d\d):[\d.]+")

# These turn most numbers and words away at once.
_ONE_NUMBER: Final = re.compile(r"\W*\d+[.,]\d+\W*")
_MAY_BE_DATE: Final = re.compile(r"\d\D+\d|[^\W\d][-., ]+\d{4}")
_LONGEST: Final = 60


class Moment(NamedTuple):
    """A cell's day under each order of day and month that fits, and its time of day.

    `2024-02-30` has no day. `format` is for strptime, with {0} and {1} for a day and a month.
    """

    days: Mapping[str, datetime.date]
    format: str
    time: datetime.time = datetime.time()

    @property
    def is_ambiguous(self) -> bool:
        return len(set(self.days.values())) > 1

    @property
    def offset(self) -> datetime.timedelta:
        """How far its zone is ahead of UTC."""
        return self.time.utcoffset() or datetime.timedelta()


def parse_moment(spelling: str) -> Moment | None:
    """None unless the text is written as a date, with or without a time."""
    if len(spelling) > _LONGEST or _ONE_NUMBER.fullmatch(spelling):
        return None
    if not _MAY_BE_DATE.search(spelling):
        return None
    text = trim(spelling)
    if not (clock := _TIME.search(text)):
        return None if text.isdecimal() else _day(text)
    # C and Twitter put the year after the time: Wed Oct 10 20:19:24 2018.
    year = text[clock.end() :]
    if not (day := _day(text[: clock.start()] + year)):
        return None
    hour, format = int(clock["H"]), _format(clock)
    if clock["p"] and hour <= 12:
        hour, format = hour % 12 + 12 * (clock["p"][0] in "pP"), format.replace("%H", "%I")
    offset, zone_name = clock.groups("")[-2:]
    zone = f"{_HOURS_AHEAD[zone_name.lower()]:+03}" if zone_name else offset
    iso = f"{hour:02}:{clock['M'] or '00'}:{clock['S'] or '00'}.{clock['f'] or 0:0<6}{zone}"
    format = f"{day.format.removesuffix(' %Y')}{format} %Y" if year else day.format + format
    with suppress(ValueError):
        return Moment(day.days, format, datetime.time.fromisoformat(iso))
    return None


def to_the_minute(spelling: str) -> str:
    """`9:30 pm` for `9:30:15 pm`. The kind `time` ignores seconds, so Prolog need not see them."""
    text = spelling.strip()
    return _SECONDS.sub("", text) if CLOCK_TIME.fullmatch(text) else text


def parse_formatted(spelling: str, format: str) -> str | None:
    """A cell in ISO notation, if it is written in that already or in this format of strptime."""
    if re.match(r"\d{4}-\d\d-\d\d", spelling):
        return spelling
    with suppress(ValueError, re.error):
        return str(datetime.datetime.strptime(trim(spelling), format))
    return None


def in_order(format: str, order: str | None) -> str:
    """A `Moment.format` with directives for its day and its month."""
    first, second = ("%m", "%d") if order == MONTH_FIRST else ("%d", "%m")
    return format.replace("{0}", first).replace("{1}", second)


@cache
def _forms() -> list[re.Pattern[str]]:
    return [re.compile(rf"(?:(?P<a>[a-z]{{3,10}})\.?,? )?{form}", re.ASCII) for form in _FORMS]


@lru_cache(maxsize=10_000)
def _day(text: str) -> Moment | None:
    text = fold(text) if "월" in text else unaccented(fold(text))
    if not (match := next(filter(None, (form.fullmatch(text) for form in _forms())), None)):
        return None
    parts = {name: part for name, part in match.groupdict().items() if part}
    if parts.get("a", "mon") not in _WEEKDAY_NAMES or parts.get("b", "jan") not in MONTH_NUMBERS:
        return None
    year = parts.get("Y") or ("20" if parts["y"] < "69" else "19") + parts["y"]
    month, day = parts.get("m") or MONTH_NUMBERS.get(parts.get("b", "")), parts.get("d", "1")
    readings = {
        DAY_FIRST: (parts.get("second", month), parts.get("first", day)),
        MONTH_FIRST: (parts.get("first", month), parts.get("second", day)),
    }
    days = {}
    for order, reading in readings.items():
        with suppress(ValueError):
            days[order] = datetime.date.fromisoformat("{}-{:0>2}-{:0>2}".format(year, *reading))
    return Moment(days, _format(match)) if days or "Y" in parts else None


def _format(match: re.Match[str]) -> str:
    """The matched text, with a directive in place of each of its named parts."""
    text = match.string[: match.end()]
    for name in sorted(filter(match.group, match.groupdict()), key=match.start, reverse=True):
        is_in_full = name in ("a", "b") and len(match[name]) > 3
        directive = {"first": "{0}", "second": "{1}"}.get(name) or f"%{name}"
        directive = directive.upper() if is_in_full else directive
        text = text[: match.start(name)] + directive + text[match.end(name) :]
    return text[match.start() :]
