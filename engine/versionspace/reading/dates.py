"""Dates and timestamps in their usual spellings.

A cell is cut into its day and its time, which are parsed apart. A column of a million timestamps
has few distinct days and times, so nearly all of them are found in a cache.
"""

import datetime
import re
from collections.abc import Mapping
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
_WEEKDAYS: Final = (
    "monday tuesday wednesday thursday friday saturday sunday "
    "lundi mardi mercredi jeudi vendredi samedi dimanche "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag "
    "lunes martes miercoles jueves viernes sabado domingo"
)
_DAY: Final = r"(?P<d>\d\d?)(?:st|nd|rd|th|er)?"
_NAME: Final = r"(?P<b>[a-z]{3,10})"
_YEAR: Final = r"(?:(?P<Y>\d{4})|(?P<y>\d\d))"
# Groups are named after the directives of strptime. `first` and `second` are a day and a month.
_FORMS: Final = (
    r"(?P<Y>\d{4})([-/.])(?P<m>\d\d?)\3(?P<d>\d\d?)",
    r"(?P<Y>\d{4})(?P<m>\d\d)(?P<d>\d\d)",  # Only before a time: 20240131T093000.
    r"(?P<Y>\d{4})[年년] ?(?P<m>\d\d?)[月월] ?(?P<d>\d\d?)[日일]",
    r"(?P<first>\d\d?)([-/]|\. ?)(?P<second>\d\d?)\3(?P<Y>\d{4})",
    r"(?P<first>\d\d?)/(?P<second>\d\d?)/(?P<y>\d\d)",
    # With a short year, only two-digit fields tell a date from a version such as 1.2.10.
    r"(?P<first>\d\d)([-.])(?P<second>\d\d)\3(?P<y>\d\d)",
    rf"{_DAY}(?: de |[-/. ]*){_NAME}(?: de |[-/., ]*){_YEAR}",
    rf"{_NAME}[-/. ]+{_DAY}[-/., ]+{_YEAR}",
    rf"(?P<Y>\d{{4}})[-/. ]{_NAME}[-/. ]{_DAY}",
)
_ZONES: Final = {"z": 0, "utc": 0, "gmt": 0, "bst": 1, "cet": 1, "cest": 2, "jst": 9} | {
    "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7,
}  # fmt: skip
"""The hours by which each is ahead of UTC."""
_TIME: Final = re.compile(
    r"(?:T|,? (?:at |- )?|(?<=/\d{4}):)(?P<H>\d\d?)(?=:\d| ?[ap]\.?m\b|\d{4}z?$)"
    r"(?::?(?P<M>\d\d)(?::?(?P<S>\d\d)(?:[.,](?P<f>\d+))?)?)?(?: ?(?P<p>[ap]\.?m\.?))?"
    rf"(?: ?(?P<z>(?:utc|gmt)?[+-]\d\d(?::?\d\d)?|{'|'.join(_ZONES)}))?",
    re.ASCII | re.IGNORECASE,
)
_TWO_NUMBERS: Final = re.compile(r"\d\D+\d")
_NINES: Final = str.maketrans("012345678", "9" * 9)
_LONGEST: Final = 60
_REMEMBERED: Final = 100_000


class Day(NamedTuple):
    """The ISO day under each order of day and month that fits. `2024-02-30` has none."""

    readings: Mapping[str, str]
    format: str


class Time(NamedTuple):
    """A time of day as `HH:MM:SS[.ffffff]`, and the minutes that its zone is ahead of UTC."""

    clock: str = "00:00:00"
    offset: int = 0
    format: str = ""


MIDNIGHT: Final = Time()


class Moment(NamedTuple):
    """A day and its time. `format` is for strptime, with {0} and {1} for a day and a month."""

    readings: Mapping[str, str]
    time: Time
    format: str

    def stamp(self, day: str) -> str:
        """The timestamp in UTC, given the reading of the day."""
        local = f"{day} {self.time.clock}"
        if not self.time.offset:
            return local
        shift = datetime.timedelta(minutes=self.time.offset)
        return str(datetime.datetime.fromisoformat(local) - shift)


def parse_moment(spelling: str) -> Moment | None:
    """None unless the text is written as a date, with or without a time."""
    if len(spelling) > _LONGEST or not _TWO_NUMBERS.search(spelling):
        return None
    text = trim(spelling)
    if not (found := _TIME.search(text)):
        day = None if text.isdecimal() else _day(text)
        return day and Moment(day.readings, MIDNIGHT, day.format)
    # C and Twitter put the year after the time: Wed Oct 10 20:19:24 2018.
    year = text[found.end() :]
    day, time = _day(text[: found.start()] + year), _time(found[0])
    if day is None or time is None:
        return None
    format = day.format.removesuffix(" %Y") + time.format + " %Y" if year else None
    return Moment(day.readings, time, format or day.format + time.format)


def parse_formatted(spelling: str, format: str) -> str | None:
    """A cell in ISO notation, if it is written in that already or in this format of strptime."""
    try:
        if re.match(r"\d{4}-\d\d-\d\d", spelling):
            return spelling
        return str(datetime.datetime.strptime(trim(spelling), format))
    except (ValueError, re.error):
        return None


@cache
def _forms() -> list[re.Pattern[str]]:
    names = "|".join(f"{name}|{name[:3]}" for name in _WEEKDAYS.split())
    return [re.compile(rf"(?:(?P<a>{names})\.?,? )?{form}", re.ASCII) for form in _FORMS]


@cache
def month_numbers() -> dict[str, int]:
    """By each name and abbreviation, in lower case and without accents."""
    return {
        name[:length]: number
        for names in _MONTHS
        for number, name in enumerate(names.split(), 1)
        for length in (3, 4, len(name))
        if name[:length] != "jui"
    }


@lru_cache(maxsize=_REMEMBERED)
def _day(text: str) -> Day | None:
    text = fold(text) if "일" in text else unaccented(fold(text))
    if not (match := next(filter(None, (form.fullmatch(text) for form in _forms())), None)):
        return None
    parts = {name: part for name, part in match.groupdict().items() if part}
    if "b" in parts and parts["b"] not in month_numbers():
        return None
    year = int(parts.get("Y") or parts["y"])
    if "y" in parts:
        year += 2000 if year < 69 else 1900
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        days = {DAY_FIRST: _iso(year, second, first), MONTH_FIRST: _iso(year, first, second)}
    else:
        month = month_numbers()[parts["b"]] if "b" in parts else int(parts["m"])
        days = dict.fromkeys((DAY_FIRST, MONTH_FIRST), _iso(year, month, int(parts["d"])))
    readings = {order: day for order, day in days.items() if day}
    return Day(readings, _format(match)) if readings or "Y" in parts else None


def _iso(year: int, month: int, day: int) -> str:
    try:
        return datetime.date(year, month, day).isoformat()
    except ValueError:
        return ""


@lru_cache(maxsize=_REMEMBERED)
def _time(text: str) -> Time | None:
    match = _time_parts(text)
    hour, format = int(match["H"]), _time_format(text.translate(_NINES))
    if match["p"] and hour <= 12:
        hour, format = hour % 12 + 12 * (match["p"][0] in "pP"), format.replace("%H", "%I")
    fraction = int((match["f"] or "").ljust(6, "0")[:6])
    try:
        clock = datetime.time(hour, int(match["M"] or 0), int(match["S"] or 0), fraction)
    except ValueError:
        return None
    if not match["z"]:
        return Time(str(clock), 0, format)
    if (name := match["z"].lower()) in _ZONES:
        return Time(
            str(clock), 60 * _ZONES[name], format.replace("%z", "%Z") if _ZONES[name] else format
        )
    zone = re.sub(r"[^-\d]", "", match["z"])
    hours, minutes = divmod(int(zone.lstrip("-").ljust(4, "0")), 100)
    return Time(str(clock), (60 * hours + minutes) * (-1 if "-" in zone else 1), format)


def _time_parts(text: str) -> re.Match[str]:
    """The first character parts the time from its day. It may be a colon, as in a server's log."""
    match = _TIME.fullmatch(text) or _TIME.fullmatch(f" {text[1:]}")
    assert match is not None
    return match


@lru_cache(maxsize=256)
def _time_format(nines: str) -> str:
    return nines[0] + _format(_time_parts(nines))[1:]


def _format(match: re.Match[str]) -> str:
    """The matched text, with a directive in place of each of its parts."""
    text = match.string
    for name in sorted(filter(match.group, match.groupdict()), key=match.start, reverse=True):
        is_in_full = name in ("a", "b") and len(match[name]) > 3
        directive = {"first": "{0}", "second": "{1}"}.get(name) or f"%{name}"
        directive = directive.upper() if is_in_full else directive
        text = text[: match.start(name)] + directive + text[match.end(name) :]
    return text
