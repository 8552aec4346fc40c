"""`include`: the statements of another file, put in its place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from versionspace.language.files import Files
from versionspace.language.parser import parse
from versionspace.language.words import File, Phrase, Word, language_file
from versionspace.limits import MAX_LANGUAGE_NESTING


def statements_of(main: File, files: Files) -> list[Phrase]:
    """The statements of a file. Each included file stands where it is first included."""
    return _Includes(files).expand(parse(main), (main.path,), None)


def walk(statements: Sequence[Phrase]) -> Iterator[Phrase]:
    """The statements, each followed by those in its blocks."""
    for node in statements:
        yield node
        for child in node.children:
            if isinstance(child, Phrase) and child.data == "block":
                yield from walk(child.children)


@dataclass
class _Inclusion:
    word: Word
    block: Phrase | None
    has_attributes: bool


class _Includes:
    def __init__(self, files: Files) -> None:
        self._files = files
        self._included: dict[str, _Inclusion] = {}
        self._depth = 0

    def expand(
        self, nodes: list[Phrase], chain: tuple[str, ...], block: Phrase | None
    ) -> list[Phrase]:
        """`chain` has the paths of the files that are being read, and `block` holds the nodes."""
        expanded = []
        for node in nodes:
            if node.data not in ("include", "either"):
                expanded.append(node)
                continue
            word, *blocks = node.children
            self._depth += 1
            if self._depth > MAX_LANGUAGE_NESTING:
                raise word.too_deep("includes and choices")
            for inner in blocks:
                inner.children = self.expand(inner.children, chain, inner)
            expanded += [node] if blocks else self._include(word, chain, block)
            self._depth -= 1
        return expanded

    def _include(self, word: Word, chain: tuple[str, ...], block: Phrase | None) -> list[Phrase]:
        file = self._files.included(word)
        if file.path in chain:
            circle = " includes ".join([*chain[chain.index(file.path) :], file.path])
            raise word.mistake(
                f"the includes form a cycle: {circle}",
                "Move what the files share into a file that includes none of them.",
            )
        if earlier := self._included.get(file.path):
            if earlier.has_attributes and earlier.block is not block:
                raise word.mistake(
                    f"the attributes of {word} are already included, in {earlier.word.place}",
                    "Attributes that alternatives share go outside the either.",
                )
            return []
        nodes = self.expand(parse(language_file(file)), (*chain, file.path), block)
        has_attributes = any(node.data == "attribute" for node in walk(nodes))
        self._included[file.path] = _Inclusion(word, block, has_attributes)
        return nodes
