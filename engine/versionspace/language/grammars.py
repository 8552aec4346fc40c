"""Reading and checking a grammar. Prolog parses texts with it: see `kinds/grammar.pl`."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeAlias

from versionspace.language.model import Field, Scalar, Size
from versionspace.language.words import (
    Phrase,
    Word,
    distinct,
    first_word,
    quote,
    suggest,
    without_cycle,
)
from versionspace.limits import MAX_GRAMMAR_RULES, MAX_GRAMMAR_SYMBOLS
from versionspace.terms import Term

_Symbol: TypeAlias = Word | Phrase
"""A rule's name, a quoted text, or a range of characters."""

_Rules: TypeAlias = Mapping[str, Sequence[Sequence[_Symbol]]]


def grammar(items: Sequence[Phrase | Word]) -> Scalar:
    """The kind that the items in the braces of `grammar { ... }` state."""
    nodes = [_checked_rule(item) for item in items]
    names = distinct((node.children[0] for node in nodes), "rule")
    rules = {
        name: [alternative.children for alternative in node.children[1:]]
        for name, node in zip(names, nodes, strict=True)
    }
    size = _checked_size(names, rules)
    stated = tuple(
        Term("-", name, tuple(tuple(_term(symbol, names) for symbol in each) for each in choices))
        for name, choices in rules.items()
    )
    _refuse_cycle(rules)
    start = next(iter(names.values()))
    if start.text not in _deriving(rules, lambda text: True):
        raise start.mistake(
            f"{start} derives no text, since its rules never end",
            "Give it an alternative that does, as in number -> digit | digit number.",
        )
    return Scalar(Term("grammar", stated), Field("", verbatim=True), Size(characters=size))


def _checked_rule(item: Phrase | Word) -> Phrase:
    if isinstance(item, Word) or item.data != "rule":
        raise first_word(item).mistake(
            f"{first_word(item)} starts no rule",
            'Write NAME -> ALTERNATIVE | ALTERNATIVE, as in sign -> "+" | "-".',
        )
    if (name := item.children[0]).quoted:
        raise name.mistake("quoted text cannot name a rule", "Write a bare word, such as digit.")
    return item


def _checked_size(names: Mapping[str, Word], rules: _Rules) -> int:
    symbols = 0
    for count, (name, alternatives) in enumerate(rules.items(), 1):
        symbols += sum(_length(symbol) for each in alternatives for symbol in each)
        if count > MAX_GRAMMAR_RULES or symbols > MAX_GRAMMAR_SYMBOLS:
            raise names[name].mistake(
                f"with {names[name]}, the grammar is too large",
                f"A grammar has at most {MAX_GRAMMAR_RULES:,} rules, with {MAX_GRAMMAR_SYMBOLS:,} "
                "names, ranges and characters in their alternatives. A taxonomy may be longer.",
            )
    return symbols


def _length(symbol: _Symbol) -> int:
    return len(symbol.text) or 1 if isinstance(symbol, Word) and symbol.quoted else 1


def _name(symbol: _Symbol) -> str | None:
    return symbol.text if isinstance(symbol, Word) and not symbol.quoted else None


def _term(symbol: _Symbol, names: Mapping[str, Word]) -> Term | str:
    if isinstance(symbol, Phrase):
        return _range(*symbol.children)
    if symbol.quoted:
        return Term("text", symbol.text)
    if symbol.text not in names:
        remedy = f"Add a rule for it, or write {quote(symbol.text)} for the text itself."
        raise symbol.mistake(f"there is no rule {symbol}", suggest(symbol, names, remedy))
    return symbol.text


def _range(first: Word, last: Word) -> Term:
    for end in (first, last):
        if not end.quoted or len(end.text) != 1:
            raise end.mistake(
                "each end of this range must be one character in quotes",
                'Write it like "a".."z" or "0".."9".',
            )
    if first.text > last.text:
        raise first.mistake(
            "the range is reversed", f"Write {last.spelling}..{first.spelling} instead."
        )
    return Term("range", first.text, last.text)


def _refuse_cycle(rules: _Rules) -> None:
    """Refuse a name that derives just itself, as `a` does by `a -> b c`, `b -> a` and `c -> ""`."""
    vanishing = _deriving(rules, _is_empty)
    alone: dict[str, dict[str, Word]] = {name: {} for name in rules}
    for name, alternatives in rules.items():
        for symbols in alternatives:
            lasting = [s for s in symbols if not (_is_empty(s) or _name(s) in vanishing)]
            for symbol in symbols if not lasting else lasting if len(lasting) == 1 else ():
                if isinstance(symbol, Word) and not symbol.quoted:
                    alone[name].setdefault(symbol.text, symbol)
    remedy = "Remove this alternative, or add some text to it."
    without_cycle(alone, "can derive just itself", "->", remedy)


def _is_empty(symbol: _Symbol) -> bool:
    return isinstance(symbol, Word) and symbol.spelling == '""'


def _deriving(rules: _Rules, is_allowed: Callable[[_Symbol], bool]) -> set[str]:
    """The names that derive some text by using only the allowed texts and ranges."""
    needs = [
        (name, set(filter(None, map(_name, symbols))))
        for name, alternatives in rules.items()
        for symbols in alternatives
        if all(_name(symbol) or is_allowed(symbol) for symbol in symbols)
    ]
    found: set[str] = set()
    while further := {name for name, needed in needs if name not in found and needed <= found}:
        found |= further
    return found
