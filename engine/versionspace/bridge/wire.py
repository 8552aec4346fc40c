"""Python values as Prolog text, and Prolog's replies as Python values.

    str         an atom; Prolog's strings come back as str too
    int, float  a number of any size, infinities and NaN included; NumPy's may go in
    tuple       a list; a Python list may go in
    Term        a compound
    bool        true or false, going in only
    None        a variable, coming back only

The other end of both formats is ``prolog/versionspace/bridge.pl``.
"""

import json
import math
from collections.abc import Iterable
from itertools import accumulate, pairwise
from typing import Any

from versionspace.errors import InputError
from versionspace.terms import Term

_ESCAPES = {code: f"\\x{code:x}\\" for code in (*range(32), ord("'"), ord("\\"), 127)}
_LIMB_BITS = 512
_LIMB_DIGITS = _LIMB_BITS // 4
_LIMB = 1 << _LIMB_BITS
_SMALLEST = -_LIMB


class Kept:
    """Something that stands for a term kept inside Prolog."""

    __slots__ = ()

    def key(self) -> str:
        """Make sure that Prolog has the term, and return the name of its global variable."""
        raise NotImplementedError


def atom(text: str) -> str:
    """Quote any text as one atom."""
    if text.isprintable() and "'" not in text and "\\" not in text:
        return f"'{text}'"
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError(f"{text[:60]!a} is not valid Unicode. Give the text in UTF-8.") from None
    # Most long texts need only these three escapes, and replace is far quicker than translate.
    quick = text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n")
    return f"'{quick if quick.isprintable() else text.translate(_ESCAPES)}'"


def _float(number: float) -> str:
    if math.isfinite(number):
        return f"{number:.16e}"
    if math.isnan(number):
        return "1.5NaN"
    return "1.0Inf" if number > 0 else "-1.0Inf"


class Encoder:
    """Writes the terms of one request.

    Kept terms and big integers become variables, which `steps` bind before the request runs.
    """

    __slots__ = ("steps",)

    def __init__(self) -> None:
        self.steps: list[str] = []

    def terms(self, values: Iterable[Any]) -> str:
        """Write the values with commas between them."""
        # The commonest types are told apart in line, since a call for each would double the time.
        texts = []
        for value in values:
            kind = type(value)
            if kind is str:
                texts.append(atom(value))
            elif kind is tuple or kind is list:
                texts.append(f"[{self.terms(value)}]" if value else "[]")
            elif kind is int and _SMALLEST < value < _LIMB:
                texts.append(str(value))
            elif kind is Term:
                texts.append(f"{atom(value.name)}({self.terms(value.args)})")
            else:
                texts.append(self._other(value))
        return ",".join(texts)

    def _other(self, value: Any) -> str:
        if isinstance(value, float):
            return _float(value)
        if isinstance(value, (tuple, list)):
            return f"[{self.terms(value)}]"
        if isinstance(value, Kept):
            return self._bound(f"kept({value.key()}")
        if isinstance(value, bool):
            return "true" if value else "false"
        if isinstance(value, int):
            return self._integer(int(value))
        if isinstance(value, str):
            return atom(str.__str__(value))
        if type(value).__module__ == "numpy" and type(plain := value.tolist()) is not type(value):
            return self.terms([plain])
        raise TypeError(f"A value of type {type(value).__name__} has no Prolog term.")

    def _integer(self, number: int) -> str:
        if _SMALLEST < number < _LIMB:
            return str(number)
        digits = f"{abs(number):x}"
        ends = range(len(digits), 0, -_LIMB_DIGITS)
        limbs = ",0x".join([digits[max(0, end - _LIMB_DIGITS) : end] for end in ends])
        return self._bound(f"limbs({1 if number > 0 else -1},{_LIMB_BITS},[0x{limbs}]")

    def _bound(self, step: str) -> str:
        variable = f"V{len(self.steps)}"
        self.steps.append(f"{step},{variable})")
        return variable


def _long_integer(digits: str) -> int:
    """Read a numeral that is too long for ``int``."""
    from decimal import Decimal

    return int(Decimal(digits))


_parse = json.JSONDecoder().raw_decode
_parse_long = json.JSONDecoder(parse_int=_long_integer).raw_decode


def decode(reply: str) -> Any:
    """Rebuild the term that ``reply/3`` wrote.

    In its shape, ``null`` is the next text, a string is an integer in hexadecimal,
    ``[true, name, ...]`` is a compound, and ``[false, value]`` is a value to take as it is.
    """
    try:
        (shape, lengths), end = _parse(reply)
    except ValueError:
        (shape, lengths), end = _parse_long(reply)
    bounds = pairwise(accumulate(lengths, initial=end + 1))
    return _build(shape, iter([reply[start:stop] for start, stop in bounds]).__next__)


def _build(shape: list[Any], next_text: Any) -> Any:
    if not shape:
        return ()
    if shape[0] is False:
        return shape[1]
    parts: list[Any] = []
    for part in shape:
        if part is None:
            parts.append(next_text())
        elif type(part) is list:
            parts.append(_build(part, next_text))
        else:
            parts.append(int(part, 16) if type(part) is str else part)
    return Term(*parts[1:]) if shape[0] is True else tuple(parts)
