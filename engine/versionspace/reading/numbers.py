"""Numbers as people write them: with a decimal point or comma, grouped thousands, and a unit."""

import re
import unicodedata
from typing import Final, NamedTuple

from versionspace.spelling import TYPED, trim

POINT: Final = "."
COMMA: Final = ","
BETWEEN: Final = {POINT: ", '’", COMMA: ". '’"}
"""What may stand between thousands, under each decimal mark."""

_CURRENCY: Final = (
    r"[A-Z]{0,2}[$¢-¥֏৳฿₠-⃀]|Rs\.?|Rp|kr\.?|"
    r"USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|NZD|BRL|MXN|SEK|NOK|DKK|PLN|CZK|RUB|ZAR|AED"
)
# Any word after a space is a unit. Without the space only these are, since `3A` and `1st` are not.
_JOINED_UNIT: Final = (
    r"%|‰|°[CF]?|[kKM]|[kcm]?m[²³]?|[kmµ]?g|[mc]?[lL]|m?s|h|min|[kM]?Wh?|[kMG]?Hz|V|mAh|km/h|"
    r"(?i:kg|lbs?|oz|ft|mph|cc|hp|px|[kmgt]b|sqft|yrs?)|[^\W\d\x00-\x7f]{1,3}|zł|Kč"
)
_SPACED_UNIT: Final = r" (?:sq\.? |per )?[^\W\d_][^\s\d]{0,11}(?:(?<=/)100 ?\w{1,2})?"
# Accountants put a negative amount of money in brackets, and write a dash for none.
_BRACKETED: Final = re.compile(r"([^\d(]*)\((.+)\)")
_NO_MONEY: Final = re.compile(r"[$€£] *-")
_AMOUNT: Final = re.compile(
    rf"(?P<sign>[+-]?)(?P<before>(?:{_CURRENCY}) *|)"
    r"(?P<number>[+-]?[.,]?\d(?:[\d.,'’ ]*[\d.,])?(?:[eE][+-]?\d+)?)"
    rf"(?P<after>| ?(?:{_CURRENCY}|{_JOINED_UNIT})|{_SPACED_UNIT}|/[^\W\d_]{{1,5}})"
)
_PLAIN: Final = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?", re.ASCII)
_UNDOUBTED: Final = re.compile(r"-?\d+(?:\.(?!\d{3}$)\d+)?", re.ASCII)
"""Most numbers: no unit, and no point that could stand between thousands."""
_DIGITS: Final = re.compile(r"[0-9]+")


def _notation(mark: str) -> re.Pattern[str]:
    in_lakhs = r"[1-9]\d?(?:,\d\d)+,\d{3}|" if mark == POINT else ""
    whole = rf"[1-9]\d{{0,2}}(?:[{BETWEEN[mark]}]\d{{3}})+|{in_lakhs}\d+"
    return re.compile(rf"[+-]?(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?")


_NOTATIONS: Final = {mark: _notation(mark) for mark in BETWEEN}
_TO_PLAIN: Final = {mark: str.maketrans(mark, POINT, marks) for mark, marks in BETWEEN.items()}


class Unit(NamedTuple):
    """What stands on each side of a number, with any space: ("$", "") or ("", " kg")."""

    before: str = ""
    after: str = ""

    def __bool__(self) -> bool:
        return bool(self.before or self.after)

    @property
    def name(self) -> str:
        return self.before.strip() + self.after.strip()

    @property
    def key(self) -> str:
        """What `1 Year` and `2 years` have in common. `MW` and `mW` differ."""
        name = self.name.removesuffix(".")
        name = name.removesuffix("s") if len(name) > 2 else name
        return name if name.startswith("M") and len(name) <= 3 else name.lower()

    @property
    def is_money(self) -> bool:
        return bool(re.fullmatch(_CURRENCY, self.name))


class WrittenNumber(NamedTuple):
    """A cell's value under each decimal mark that fits it, and its unit."""

    readings: dict[str, float]
    unit: Unit = Unit()

    @property
    def mark(self) -> str | None:
        """The decimal mark that the cell leaves no doubt about, as `1,5` and `1.250.000` do."""
        return next(iter(self.readings)) if len(self.readings) == 1 else None

    @property
    def is_ambiguous(self) -> bool:
        """Whether its one mark may stand before decimals or between thousands, as in `1,234`."""
        return len(set(self.readings.values())) > 1


def parse_number(spelling: str) -> WrittenNumber | None:
    if _UNDOUBTED.fullmatch(spelling):
        return WrittenNumber(
            dict.fromkeys(POINT if POINT in spelling else BETWEEN, float(spelling))
        )
    text = trim(spelling)
    if spelling.endswith(TYPED) and _PLAIN.fullmatch(text):
        return WrittenNumber(dict.fromkeys(BETWEEN, float(text)))
    if not text.isascii():
        text = "".join(map(_plain_character, text))
    if _NO_MONEY.fullmatch(text):
        text = text[:-1].rstrip() + "0"
    if bracketed := text.endswith(")") and _BRACKETED.fullmatch(text):
        text = f"-{bracketed[1]}{bracketed[2]}"
    if not (parts := _AMOUNT.fullmatch(text)):
        return None
    digits, unit = parts["sign"] + parts["number"], Unit(parts["before"], parts["after"])
    readings = {
        mark: float(digits.translate(_TO_PLAIN[mark]))
        for mark, notation in _NOTATIONS.items()
        if notation.fullmatch(digits)
    }
    return WrittenNumber(readings, unit) if readings and (not bracketed or unit.is_money) else None


def _plain_character(character: str) -> str:
    if character in "−–":
        return "-"
    is_wide = unicodedata.east_asian_width(character) == "F"
    return unicodedata.normalize("NFKC", character) if is_wide else character


def number_format(spelling: str) -> str | None:
    """`$9,9.9` for `$2,550.00`. A number as programs write it, such as `-1.5e3`, has None."""
    text = spelling.removesuffix(TYPED).strip(" ")
    return None if _PLAIN.fullmatch(text) else _DIGITS.sub("9", text)
