"""From the text of a language file to its syntax tree."""

import re
from collections.abc import Callable, Container, Iterator
from functools import cache
from typing import Any

from lark import Lark, UnexpectedToken

from versionspace.language.remedies import never_closed, syntax_mistake
from versionspace.language.words import BRACKETS, File, Phrase, Word
from versionspace.limits import MAX_LANGUAGE_NESTING

_OPERATORS = {"+", "-", "*", "/", "=", "and", "or", "->", "|"}


def parse(file: File) -> list[Phrase]:
    """The statements of a file. The leaves of their trees are words."""
    parser: Any = _lark().parse_interactive()
    read: list[Word] = []
    for word in _Tokenizer(file, parser.choices).words():
        read.append(word)
        try:
            tree = parser.feed_token(word)
        except UnexpectedToken as error:
            raise syntax_mistake(read, error.expected) from None
    return list(tree.children)


@cache
def _lark() -> Lark:
    return Lark.open_from_package(
        "versionspace._grammar", "language.lark", parser="lalr", lexer="basic", tree_class=Phrase
    )


@cache
def _terminals() -> tuple[re.Pattern[str], dict[str, str]]:
    """A pattern for spaces and the next token, and the types of tokens with a fixed spelling."""
    patterns = {terminal.name: terminal.pattern for terminal in _lark().terminals}
    fixed = {pattern.value: name for name, pattern in patterns.items() if pattern.type == "str"}
    space = patterns.pop("SPACE").value
    choices = [f"(?P<{name}>{p.value})" for name, p in patterns.items() if p.type == "re"]
    return re.compile(rf"(?:{space})*+(?:{'|'.join(choices)}|(?P<SIGN>\.\.|->|.))"), fixed


class _Tokenizer:
    """Cuts a text into the grammar's terminals, by what the parser can take next.

    Lark's contextual lexer compiles a pattern for each state of the parser, which slows every
    start, and it would split `labelled` into `label` and `led`.
    """

    def __init__(self, file: File, expected: Callable[[], Container[str]]) -> None:
        self.file = file
        self.expected = expected
        self.brackets: list[Word] = []

    def words(self) -> Iterator[Word]:
        """The tokens, with one line break wherever line breaks separate two of them."""
        line_break = None
        may_break = False
        for word in self._tokens():
            if word.type == "_NEWLINE":
                line_break = line_break or word
                continue
            if line_break and may_break and not self._continues(word):
                yield line_break
            line_break = None
            self._classify(word)
            yield word
            may_break = self._may_break_after(word)
        if self.brackets:
            raise never_closed(self.brackets[-1])
        yield Word("$END", "", self.file, len(self.file.text.rstrip()))

    def _tokens(self) -> Iterator[Word]:
        text, pattern, offset = self.file.text, _terminals()[0], 0
        while match := pattern.match(text, offset):
            terminal = match.lastgroup or ""
            spelling, offset = match[terminal], match.start(terminal)
            if spelling[0] in "#-" and self._starts_with_sign(spelling, terminal):
                terminal, spelling = "SIGN", spelling[0]
            if terminal != "COMMENT":
                yield Word(terminal, spelling, self.file, offset)
            offset += len(spelling)

    def _starts_with_sign(self, spelling: str, terminal: str) -> bool:
        """Whether this is a mode (`#shape`, `-car`) or a subtraction, and no comment or name."""
        expected = self.expected()
        if terminal == "COMMENT":
            return "HASH" in expected and spelling[1:2].strip() != ""
        return "MINUS" in expected and "NAME" not in expected

    def _classify(self, word: Word) -> None:
        fixed = _terminals()[1].get(word.spelling)
        if fixed and (word.type != "NAME" or fixed in self.expected()):
            word.type = fixed
        step = BRACKETS.get(word.spelling)
        if step == 1:
            self.brackets.append(word)
            if len(self.brackets) > MAX_LANGUAGE_NESTING:
                raise word.too_deep("brackets")
        elif step and self.brackets:
            self.brackets.pop()

    def _may_break_after(self, word: Word) -> bool:
        in_parentheses = bool(self.brackets) and self.brackets[-1].spelling == "("
        is_operator = word.type != "NAME" and word.spelling in _OPERATORS
        return not (in_parentheses or is_operator or word.spelling in ("{", ","))

    def _continues(self, word: Word) -> bool:
        """Whether a word that starts a line carries on from the line above."""
        if word.spelling in ("and", "or"):
            return word.spelling.upper() in self.expected()
        return word.spelling in ("{", "}", ",", "|")
