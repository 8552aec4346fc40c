"""The constants of expressions. What a word means depends on what it is compared with."""

import math
import re
from collections.abc import Iterable
from datetime import date

from versionspace.errors import InputError
from versionspace.language.model import Constant, Scalar
from versionspace.language.typed import NUMBERS, Typed
from versionspace.language.words import LIKENESS, Word, cite, quote, spell
from versionspace.spelling import TRUTHS, nearest
from versionspace.terms import MISSING

_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE]-?[0-9]+)?")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def is_literal(word: Word) -> bool:
    """Whether the word is a number or a date, even if an attribute has it for a name."""
    return bool(_NUMBER.fullmatch(word.spelling) or _DATE.fullmatch(word.spelling))


def spell_name(name: str) -> str:
    """An attribute as an expression names it. Bare, `2024` would be a number and `not` a sign."""
    is_taken = name == "not" or _NUMBER.fullmatch(name) or _DATE.fullmatch(name)
    return quote(name) if is_taken else spell(name)


def literal(word: Word) -> Typed:
    if _DATE.fullmatch(word.text):
        return Typed(Constant(_date(word)), "date", word)
    number = _number(word)
    if isinstance(number, int):
        return Typed(Constant(number), "integer", word, bounds=(number, number))
    return Typed(Constant(number), "real", word)


def value_for(other: Typed, word: Word) -> str | int | float:
    """What a word means as a value that `other` may have."""
    if other.type in NUMBERS:
        return _number(word)
    if other.type == "date":
        return _date(word)
    if other.type == "condition":
        if word.text.lower() not in TRUTHS:
            raise word.mistake(f"{word} is no value of a condition", "Write true or false.")
        return int(TRUTHS[word.text.lower()])
    if word.text in (MISSING, ""):
        raise word.mistake(
            f"{word} stands for a missing value",
            "A comparison with a missing value has no value itself. Remove it.",
        )
    if other.kind and other.kind.values and word.text not in other.kind.values:
        raise word.mistake(f"{word} is no value of {other.word}", _nearest_value(word, other.kind))
    return word.text


def may_be_value(word: Word, other: Typed) -> bool:
    """Whether a word that is compared with `other` is safely taken for a value, and no typo."""
    if is_literal(word):
        return True
    if other.type == "condition":
        return word.text.lower() in TRUTHS
    if other.type == "text":
        return word.quoted or (other.kind is not None and word.text in other.kind.values)
    return word.text[:1].isdigit()


def neither_name_nor_value(word: Word, other: Typed, names: Iterable[str]) -> InputError:
    """The error for a bare word that is compared with text."""
    name = nearest(word.text, names, LIKENESS)
    guess = f"Did you mean the attribute {cite(name)}? " if name else ""
    if other.kind and other.kind.values:
        problem, remedy = f"no value of {other.word}", _nearest_value(word, other.kind)
    else:
        problem = f"{other.word} declares no values"
        remedy = f"If it is a value, put it in quotes: {quote(word.text)}."
    return word.mistake(f"{word} is no attribute, and {problem}", guess + remedy)


def _nearest_value(word: Word, kind: Scalar) -> str:
    return f"The nearest value is {cite(nearest(word.text, kind.form.domain or ()) or '')}."


def _number(word: Word) -> int | float:
    if not _NUMBER.fullmatch(word.text) or not math.isfinite(float(word.text)):
        raise word.mistake(f"{word} is not a number", "Write one like 12, -0.5 or 1e6.")
    return word.integer() if word.text.lstrip("-").isdigit() else float(word.text)


def _date(word: Word) -> str:
    try:
        if _DATE.fullmatch(word.text):
            return date.fromisoformat(word.text).isoformat()
    except ValueError:
        pass
    raise word.mistake(f"{word} is not a date", "Write the year, month and day: 2024-01-31.")
