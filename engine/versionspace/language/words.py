"""The words of a language file: how they are spelled, and how a mistake points at one."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from versionspace.errors import InputError
from versionspace.limits import MAX_COMBINING_MARKS, MAX_LANGUAGE_BYTES, MAX_LANGUAGE_NESTING
from versionspace.phrases import printable
from versionspace.spelling import nearest

BRACKETS = {"{": 1, "(": 1, "}": -1, ")": -1}
"""How each bracket changes the depth."""

INTEGER_END = 10**15
"""Whole numbers in a language stay below this, so that a float holds them exactly."""

LIKENESS = 0.6
"""How alike a name must be to a misspelled word to be suggested."""

_PLAINLY_BARE = re.compile(r"[\w-]+(?:\.[\w-]+)*")
_ESCAPE = re.compile(
    r'\\(["\\]|u(?![dD][89a-fA-F])[0-9a-fA-F]{4}|U00(?:0[1-9a-fA-F]|10)[0-9a-fA-F]{4})'
)
_INTEGER = re.compile(r"-?[0-9]{1,15}")
_CONTEXT = 60


@dataclass(frozen=True, eq=False)
class File:
    """A text, with its name in messages and its path from the folder of the main language file."""

    name: str
    path: str
    text: str


@dataclass(slots=True, eq=False)
class Word:
    """A token, which knows its place. Lark's parser asks no more of one than its `type`."""

    type: str
    spelling: str
    file: File
    offset: int

    @property
    def quoted(self) -> bool:
        return self.type == "NAME" and self.spelling.startswith('"')

    @property
    def text(self) -> str:
        """The name or value that the word spells."""
        is_quoted = self.spelling[:1] == '"' and len(self.spelling) > 1
        return _ESCAPE.sub(_unescape, self.spelling[1:-1]) if is_quoted else self.spelling

    @property
    def line(self) -> int:
        return self.file.text.count("\n", 0, self.offset) + 1

    @property
    def place(self) -> str:
        return f"{self.file.name}, line {self.line}" if self.file.name else f"line {self.line}"

    def integer(self) -> int:
        if not _INTEGER.fullmatch(self.text):
            raise self.mistake(
                f"{self} is not a whole number", "Write one of at most 15 digits, such as 10."
            )
        return int(self.text)

    def mistake(self, problem: str, remedy: str) -> InputError:
        """The error that shows this word's line, with a caret below the word."""
        text = self.file.text
        before = text[text.rfind("\n", 0, self.offset) + 1 : self.offset]
        after = text[self.offset : self.offset + _CONTEXT + 1].partition("\n")[0]
        left = _visible(before if len(before) <= _CONTEXT else "…" + before[-_CONTEXT:])
        right = _visible(after if len(after) <= _CONTEXT else after[:_CONTEXT] + "…")
        return InputError(
            f"{self.place}, column {len(before) + 1}: {problem}.\n"
            f"    {(left + right).rstrip()}\n"
            f"    {' ' * sum(map(_width, left))}^\n"
            f"{remedy}"
        )

    def too_deep(self, what: str) -> InputError:
        problem = f"{what} are nested more than {MAX_LANGUAGE_NESTING} deep"
        return self.mistake(problem, "Use fewer levels.")

    def __str__(self) -> str:
        return cite(self.text)


@dataclass(slots=True, eq=False)
class Phrase:
    """A rule of the grammar, with its words and phrases in order and None for an absent part."""

    data: str
    children: list[Any]


def first_word(syntax: Phrase | Word) -> Word:
    """The word at which a mistake in this piece of syntax is shown."""
    while not isinstance(syntax, Word):
        syntax = next(child for child in syntax.children if child is not None)
    return syntax


def spell(text: str) -> str:
    """A name or value as a language file writes it."""
    return text if _PLAINLY_BARE.fullmatch(text) and _is_plain(text) else quote(text)


def quote(text: str) -> str:
    escaped = text.replace("\\", "\\\\").replace('"', '\\"')
    # A file is read in Unicode's composed form, so only escapes can keep another.
    is_composed = _is_plain(printable(escaped))
    return f'"{printable(escaped) if is_composed else "".join(map(_escape, escaped))}"'


def cite(text: str) -> str:
    """A name or value as a message mentions it."""
    return f'"{_visible(text if len(text) <= _CONTEXT else text[:_CONTEXT] + "…")}"'


def suggest(word: Word, choices: Iterable[str], otherwise: str) -> str:
    """A remedy that names the choice nearest to a misspelled word."""
    choice = nearest(word.text, choices, LIKENESS)
    return otherwise if choice is None else f"Did you mean {cite(choice)}?"


def listed(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def without_cycle(
    edges: Mapping[str, Mapping[str, Word]], problem: str, link: str, remedy: str
) -> list[str]:
    """The names, each after those that it has edges to. Each edge has the word that states it.

    A cycle is a mistake, which is shown at its last edge with its names joined by `link`.
    """
    try:
        return list(TopologicalSorter(edges).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        last = max((edges[a][b] for a, b in pairwise(cycle)), key=lambda word: word.offset)
        names = f" {link} ".join(map(cite, cycle[:10]))
        raise last.mistake(f"{last} {problem}: {names}", remedy) from None


def distinct(words: Iterable[Word], what: str) -> dict[str, Word]:
    """The words by their texts, none of which may be doubled."""
    found: dict[str, Word] = {}
    for word in words:
        claim(found, word.text, word, what)
    return found


def claim(taken: dict[str, Word], name: str, word: Word, what: str) -> None:
    """Record that `word` declares `name`, which must be new."""
    if name in taken:
        raise word.mistake(
            f"the {what} {cite(name)} is declared twice",
            f"Remove or rename one of the two. The first is in {taken[name].place}.",
        )
    taken[name] = word


def _is_plain(text: str) -> bool:
    if text.isascii() and text.isprintable():
        return True
    return text == printable(text) and unicodedata.is_normalized("NFC", text)


def _escape(character: str) -> str:
    if " " <= character <= "~":
        return character
    code = ord(character)
    return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"


def _unescape(match: re.Match[str]) -> str:
    code = match[1][1:]
    return chr(int(code, 16)) if code else match[1]


def _visible(text: str) -> str:
    """The text without control characters, which a terminal would obey."""
    return "".join(c if c == printable(c) else " " if c.isspace() else "\ufffd" for c in text)


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def language_file(file: File) -> File:
    """The file with one spelling for each line end and each accented letter."""
    file = replace(file, text=unix_text(file.text))
    # Normalizing takes time that is quadratic in the marks on one letter.
    for run in re.finditer(rf"[^\0-\x7f]{{{MAX_COMBINING_MARKS},}}", file.text):
        marks = bytes(unicodedata.category(character)[0] == "M" for character in run[0])
        if (start := marks.find(b"\1" * (MAX_COMBINING_MARKS + 1))) >= 0:
            raise Word("NAME", "", file, run.start() + start).mistake(
                f"a letter has more than {MAX_COMBINING_MARKS} accents", "Remove them."
            )
    return replace(file, text=unicodedata.normalize("NFC", file.text))


def check_size(size: int) -> None:
    """Refuse a language whose files hold this many bytes together, if that is too many."""
    if size > MAX_LANGUAGE_BYTES:
        raise InputError(
            f"A language's files hold at most {MAX_LANGUAGE_BYTES:,} bytes together. "
            "A kind without braces takes its values from the table, and needs no list."
        )


def size_of(text: str, name: str) -> int:
    try:
        return len(text.encode())
    except UnicodeEncodeError as error:
        line = text.count("\n", 0, error.start) + 1
        raise InputError(f"{name} is not valid Unicode in line {line}. Save it as UTF-8.") from None


def unix_text(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
