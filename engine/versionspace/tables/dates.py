"""Dates in their usual spellings."""

import datetime
import re
from collections.abc import Iterable
from functools import cache
from typing import Final

from versionspace.tables.spelling import fold, unaccented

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
_DAY: Final = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_NAME: Final = r"(?P<month>[a-z]{3,10})"
_YEAR: Final = r"(?P<year>\d{4}|\d\d)"
_FORMS: Final = (
    r"(?P<year>\d{4})(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
    r"(?P<first>\d\d?)(?P<mark>[-/]|\. ?)(?P<second>\d\d?)(?P=mark)(?P<year>\d{4})",
    r"(?P<first>\d\d?)/(?P<second>\d\d?)/(?P<year>\d\d)",
    # With a short year, only two-digit fields tell a date from a version such as 1.2.10.
    r"(?P<first>\d\d)(?P<mark>[-.])(?P<second>\d\d)(?P=mark)(?P<year>\d\d)",
    rf"{_DAY}(?: de |[-/. ]*){_NAME}(?: de |[-/., ]*){_YEAR}",
    rf"{_NAME}[-/. ]+{_DAY}[-/., ]+{_YEAR}",
)
_TIME: Final = (
    r"(?:(?:t|,? )(?P<time>\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?)(?:z|[+-][\d:]+)?)?"
)
_TWO_NUMBERS: Final = re.compile(r"\d\D+\d")


@cache
def _forms() -> list[re.Pattern[str]]:
    names = "|".join(f"{name}|{name[:3]}" for name in _WEEKDAYS.split())
    return [re.compile(rf"(?:(?:{names})\.?,? )?{form}{_TIME}", re.ASCII) for form in _FORMS]


@cache
def _month_numbers() -> dict[str, int]:
    return {
        name[:length]: number
        for names in _MONTHS
        for number, name in enumerate(names.split(), 1)
        for length in (3, 4, len(name))
        if name[:length] != "jui"
    }


def _parts(text: str) -> dict[str, str] | None:
    if len(text) > 60 or not _TWO_NUMBERS.search(text):
        return None
    text = unaccented(fold(text))
    for form in _forms():
        if match := form.fullmatch(text):
            parts = match.groupdict("")
            month = parts.get("month", "1")
            return parts if month.isdigit() or month in _month_numbers() else None
    return None


def is_date(text: str) -> bool:
    """Whether the text is written as a day with no time, even one that no calendar has."""
    parts = _parts(text)
    if parts is None or not re.fullmatch(r"[0:.]*|12:[0:]+ ?am", parts["time"]):
        return False
    return len(parts["year"]) == 4 or bool(readings(text))


def readings(text: str) -> dict[str, str]:
    """The ISO date that the text is under each order of day and month that fits it."""
    parts = _parts(text)
    if parts is None:
        return {}
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 2000 if year < 69 else 1900
    if "first" in parts:
        first, second = int(parts["first"]), int(parts["second"])
        days = {DAY_FIRST: _iso(year, second, first), MONTH_FIRST: _iso(year, first, second)}
    else:
        month = _month_numbers().get(parts["month"]) or int(parts["month"])
        days = dict.fromkeys((DAY_FIRST, MONTH_FIRST), _iso(year, month, int(parts["day"])))
    return {order: day for order, day in days.items() if day}


def _iso(year: int, month: int, day: int) -> str:
    try:
        return datetime.date(year, month, day).isoformat()
    except ValueError:
        return ""


def orders_shown(texts: Iterable[str]) -> dict[str, str]:
    """The orders that some of the texts leave no doubt about, each with the first such text."""
    shown: dict[str, str] = {}
    for text in texts:
        if len(found := readings(text)) == 1:
            shown.setdefault(next(iter(found)), text)
    return shown
