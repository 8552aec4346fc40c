"""From a hypothesis as it prints to its JSON: the reverse of `form_text`.

This knows the notations, such as `1 ≤ x < 5` and `x ∈ {a, b}`, which all kinds print in. Whatever
follows `name:` goes to the attribute's kind as it stands, so a new kind needs no syntax here.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.logic.forms import PATTERNS, QUOTES
from versionspace.logic.written import Kind, name_of, record_fields
from versionspace.phrases import quote, unescaped
from versionspace.reading.numbers import COMMA, POINT, Unit, parse_number
from versionspace.terms import ANY, Term

_BOUNDS = {"≥": "ge", ">=": "ge", ">": "gt", "≤": "le", "<=": "le", "<": "lt"}
_MIRRORED = {"ge": "le", "gt": "lt", "le": "ge", "lt": "gt"}
_PATTERN_KEYS = {words: key for key, words in PATTERNS.items()}
_WORDS = "|".join([*_PATTERN_KEYS, "has all of", "has", "is known", "is missing"])
_OPERATOR = re.compile(rf"\s*([<>!]=|[≥>≤<=≠∈∉]|:(?=\s)|(?<=\s)(?:{_WORDS})\b)\s*")
_JOINT = re.compile(r"\s+(?:and|or)\s|,\s|\s*[)}]|\s*$")
_SIGN = re.compile(r"[=≥≤≠]|\s[<>]\s")
_CUT_SHORT = re.compile(r", \.\.\. and [\d,]+ more\}")


def json_of(language: Language, text: str, units: Mapping[str, Unit] | None) -> Any:
    """`units` are those of the attributes. A language alone knows none, and then any is taken."""
    text = text.strip()
    if text[:1] + text[-1:] == "<>":
        text = text[1:-1]
    if text in ("∅", "anything"):
        return {} if text == "anything" else None
    if language.relational:
        return re.split(r"\s+or\s+(?=\w+\()", text)
    if _CUT_SHORT.search(text):
        raise InputError("This hypothesis was printed in part. Use to_json and from_json for it.")
    parser = _Parser(text, units)
    kinds = {attribute.name: attribute.kind for attribute in language.attributes}
    rules = [parser.conjunction(kinds)]
    while parser.takes(r"\s+or\s+"):
        rules.append(parser.conjunction(kinds))
    parser.expects("$", "`and`")
    return rules if len(rules) > 1 else rules[0]


class _Parser:
    def __init__(self, text: str, units: Mapping[str, Unit] | None) -> None:
        self._text, self._at, self._units = text, 0, units

    def takes(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self._text, self._at):
            self._at = found.end()
        return found

    def expects(self, pattern: str | re.Pattern[str], what: str) -> re.Match[str]:
        if found := self.takes(pattern):
            return found
        raise self._mistake(f"{what} is expected")

    def conjunction(self, kinds: Mapping[str, Kind]) -> dict[str, Any]:
        """Conditions on the attributes or fields that have these kinds."""
        stated: dict[str, Any] = {}
        while not stated or self.takes(r"\s+and\s+"):
            path, constraint = self._condition(kinds)
            holder = stated
            for name in path[:-1]:
                holder = holder.setdefault(name, {})
            earlier = holder.get(path[-1], {})
            if earlier and not _are_two_ends(earlier, constraint):
                raise self._mistake(f"{quote(path[-1])} has a second condition")
            holder[path[-1]] = earlier | constraint if earlier else constraint
        return stated

    def _condition(self, kinds: Mapping[str, Kind]) -> tuple[list[str], Any]:
        if relation := self._relation(kinds):
            return relation
        name, operator = self._name(), self._operator()
        if operator not in _BOUNDS:
            path, kind = _resolved(name, kinds)
            return path, self._constraint(operator, path[0], kind)
        other = self._name()
        if not _OPERATOR.match(self._text, self._at):
            path, kind = _resolved(name, kinds)
            return path, {_BOUNDS[operator]: self._typed(other, path[0], kind)}
        path, kind = _resolved(other, kinds)
        first = {_MIRRORED[_BOUNDS[operator]]: self._typed(name, path[0], kind)}
        second = _BOUNDS.get(self._operator())
        if second is None or second in first:
            raise self._mistake("a range such as 1 ≤ x < 5 is expected")
        return path, first | {second: self._typed(self._word(), path[0], kind)}

    def _relation(self, kinds: Mapping[str, Kind]) -> tuple[list[str], str] | None:
        """A condition such as `a ≤ b`, which does not show the name of its attribute."""
        for name, kind in kinds.items():
            match kind:
                case Term("comparison", (left, right, _)) if self._text.startswith(left, self._at):
                    sides = rf"{re.escape(left)}\s*([<>!]=|[<=>≤≥≠])\s*{re.escape(right)}"
                    if found := self.takes(rf"{sides}(?={_JOINT.pattern})"):
                        return [name], found[1]
        return None

    def _constraint(self, operator: str, name: str, kind: Kind) -> Any:
        match operator, kind:
            case "=", Term("group", (_, member)):
                return self._set(lambda: self._member(member))
            case "=", _ if name_of(kind) == "subset":
                return [self._value()]
            case "=", _:
                return self._typed(self._value(), name, kind)
            case ":", _:
                return self._typed(self._word(), name, kind)
            case "∈", _:
                return self._set(self._word)
            case "≠" | "!=", _:
                return {"not": [self._value()]}
            case "∉", _:
                return {"not": self._set(self._word)}
            case "has", _:
                return {"all": [self._value()]}
            case "has all of", _:
                return {"all": self._set(self._word)}
            case "is known" | "is missing", _:
                self._at = len(self._text[: self._at].rstrip())
                return {"known": operator == "is known"}
        return {_PATTERN_KEYS[operator]: self._value()}

    def _member(self, kind: Kind) -> Any:
        """A member of a group: `?`, fields in brackets, a condition on `_`, or a bare value."""
        if self.takes(r"\?(?=[,}])"):
            return ANY
        if record_fields(kind) and self.takes(r"\("):
            fields = self.conjunction(record_fields(kind))
            self.expects(r"\)", "`)`")
            return fields
        start = self._at
        first = self._name()
        names_it = bool(self.takes(_OPERATOR)) and "_" in (first, self._name())
        self._at = start
        if names_it:
            return self._condition({"_": kind})[1]
        # A bare member may be in its kind's own notation, which is free to have signs in it.
        return self._constraint("=" if name_of(kind) in ("group", "subset") else ":", "_", kind)

    def _set(self, item: Callable[[], Any]) -> list[Any]:
        self.expects(r"\{\s*", "`{`")
        items = [item()]
        while self.takes(r",\s*"):
            items.append(item())
        self.expects(r"\s*\}", "`}`")
        return items

    def _operator(self) -> str:
        return self.expects(_OPERATOR, "a sign such as = or ≤")[1]

    def _name(self) -> str:
        """A word that an operator may follow. The names of nested fields are joined by dots."""
        name = self._word(_OPERATOR)
        while self._text[self._at : self._at + 1] in (".", *QUOTES):
            name += "." * bool(self.takes(r"\.")) + self._word(_OPERATOR)
        return name

    def _value(self) -> str:
        """A word that has not swallowed a further condition, as in `sky = Sunny && wind = 3`."""
        start, word = self._at, self._word()
        if self._text[start : start + 1] not in QUOTES and (sign := _SIGN.search(word)):
            self._at = start + sign.start()
            raise self._mistake("a value has a sign in it, so quotes or an `and` are missing")
        return word

    def _typed(self, word: str, name: str, kind: Kind) -> str | float:
        """A number, without its unit, where the kind has numbers. It has a decimal point."""
        found = parse_number(word) if name_of(kind) in ("integer", "real") else None
        if found is None or POINT not in found.readings or COMMA in word:
            return word
        if self._units is not None and found.unit:
            unit = self._units.get(name, Unit())
            if found.unit.key != unit.key:
                own = f"is in {quote(unit.name)}" if unit else "has no unit"
                raise InputError(f"{quote(word)} does not suit {quote(name)}, which {own}.")
        number = found.readings[POINT]
        return int(number) if name_of(kind) == "integer" and number.is_integer() else number

    def _word(self, end: re.Pattern[str] = _JOINT) -> str:
        """Quoted text, or all up to the next joint that is outside brackets."""
        text, start, depth = self._text, self._at, 0
        if closing := QUOTES.get(text[start : start + 1]):
            self._at += 1
            return unescaped(self.expects(f"([^{closing}]*){closing}", f"a closing {closing}")[1])
        while self._at < len(text):
            is_before_quote = end is _OPERATOR and text[self._at] in QUOTES and self._at > start
            is_end = _JOINT.match(text, self._at) or end.match(text, self._at) or is_before_quote
            if is_end and not depth:
                break
            depth += (text[self._at] in "({") - (text[self._at] in ")}")
            self._at += 1
        return text[start : self._at]

    def _mistake(self, what: str) -> InputError:
        return InputError(
            f"In {quote(self._text)}, {what} at character {self._at + 1}. Write a hypothesis as "
            "it prints, as in: sky = Sunny and 1 ≤ wind < 5"
        )


def _resolved(name: str, kinds: Mapping[str, Kind]) -> tuple[list[str], Kind]:
    """The path to an attribute or nested field, and its kind. Unknown names are refused later."""
    outer, _, inner = name.partition(".")
    if name not in kinds and (fields := record_fields(kinds.get(outer, ""))):
        path, kind = _resolved(inner, fields)
        return [outer, *path], kind
    return [name], kinds.get(name, "")


def _are_two_ends(one: object, other: object) -> bool:
    """Whether they are as `x ≥ 1` and `x < 5`, which make one range."""
    if not (isinstance(one, dict) and isinstance(other, dict)):
        return False
    return sorted(key[0] for key in [*one, *other] if key in _MIRRORED) == ["g", "l"]
