"""Checking a language's statements, and rewriting them to the core."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from versionspace.errors import InputError
from versionspace.language.expressions import Scope
from versionspace.language.files import Files, language_file
from versionspace.language.kind_syntax import Kinds
from versionspace.language.kinds import Scalar, Size, custom
from versionspace.language.layout import lay_out
from versionspace.language.model import Attribute, Core, Field, fields_of
from versionspace.language.parser import parse
from versionspace.language.relational import LIMITS, relational_core
from versionspace.language.words import File, Node, Word, cite, claim, distinct, listed, suggest
from versionspace.limits import (
    MAX_ATTRIBUTES,
    MAX_DECLARED_VALUES,
    MAX_EXPANDED_CHARACTERS,
    MAX_LANGUAGE_NESTING,
)
from versionspace.terms import MISSING, Term

_RELATIONAL = ("target", "relation", "limit_of")
_TABULAR = ("attribute", "column", "either", "label")


def rewrite(main: File, files: Files) -> Core:
    statements = _Includes(files).expand(parse(main), (main.path,), None)
    everything = list(_walk(statements))
    relational = [node for node in everything if node.data in _RELATIONAL]
    if relational:
        _refuse_mixture(everything, relational[0])
        return relational_core(relational, _limits(everything, LIMITS))
    declarations = _Declarations(_kinds(everything, files), everything)
    declarations.read(statements)
    if not declarations.attributes:
        raise Word("$END", "", main, len(main.text.rstrip())).mistake(
            "the language has no attributes",
            "Declare one, as in attribute sky: nominal { Sunny, Rainy }.",
        )
    at_most = [Term("at_most", n) for n in _limits(everything, ["constraints"]).values()]
    label, positive = _label(everything, declarations)
    return Core(tuple(declarations.attributes), (*at_most, *declarations.choices), label, positive)


@dataclass
class _Inclusion:
    word: Word
    alternative: Node | None
    has_attributes: bool


class _Includes:
    """Puts each included file's statements in the place where it is first included."""

    def __init__(self, files: Files) -> None:
        self.files = files
        self.included: dict[str, _Inclusion] = {}
        self.depth = 0

    def expand(self, nodes: list[Node], chain: tuple[str, ...], block: Node | None) -> list[Node]:
        expanded = []
        for node in nodes:
            if node.data not in ("include", "either"):
                expanded.append(node)
                continue
            word, *blocks = node.children
            self.depth += 1
            if self.depth > MAX_LANGUAGE_NESTING:
                raise word.too_deep("includes and choices")
            for inner in blocks:
                inner.children = self.expand(inner.children, chain, inner)
            expanded += [node] if blocks else self._include(word, chain, block)
            self.depth -= 1
        return expanded

    def _include(self, word: Word, chain: tuple[str, ...], block: Node | None) -> list[Node]:
        file = self.files.open(word)
        if file.path in chain:
            circle = " includes ".join([*chain[chain.index(file.path) :], file.path])
            raise word.mistake(
                f"the includes form a cycle: {circle}",
                "Move what the files share into a file that includes none of them.",
            )
        if earlier := self.included.get(file.path):
            if earlier.has_attributes and earlier.alternative is not block:
                raise word.mistake(
                    f"the attributes of {word} are already included, in {earlier.word.place}",
                    "Attributes that alternatives share go outside the either.",
                )
            return []
        nodes = self.expand(parse(language_file(file)), (*chain, file.path), block)
        has_attributes = any(node.data == "attribute" for node in _walk(nodes))
        self.included[file.path] = _Inclusion(word, block, has_attributes)
        return nodes


class _Declarations:
    """Gathers attributes, columns and choices, from the top of the file down."""

    def __init__(self, kinds: Kinds, everything: Sequence[Node]) -> None:
        self.kinds = kinds
        self.attributes: list[Attribute] = []
        self.choices: list[Term] = []
        self.words: dict[str, Word] = {}
        names = (n.children[0] for n in everything if n.data in ("attribute", "column"))
        self.scope = Scope(distinct(names, "name"))
        self._size = Size(0)

    def read(self, statements: Sequence[Node]) -> None:
        for node in statements:
            if node.data == "either":
                self._either(*node.children)
            elif node.data in ("attribute", "column"):
                for attribute in self._declare(*node.children):
                    claim(self.words, attribute.name, node.children[0], "name")
                    if node.data == "attribute":
                        self.attributes.append(attribute)

    def _declare(self, name: Word, *rest: Node | None) -> Iterator[Attribute]:
        node, origin = rest if len(rest) == 2 else (None, *rest)
        if origin is not None and origin.data == "formula":
            stated = self.kinds.read(node) if node else None
            kind, source = self.scope.derive(name, stated, origin.children[0])
            self._count(name, kind.size)
            yield Attribute(name.text, kind.term, source)
            return
        assert node is not None
        use = self.kinds.use(name, node, origin)
        self._count(name, use.size)
        for placed in lay_out(use):
            if isinstance(placed.kind, Scalar) and isinstance(placed.source, Field):
                self.scope.add(placed.name, placed.kind, placed.source, name)
            yield Attribute(placed.name, placed.term, placed.source)

    def _count(self, name: Word, size: Size) -> None:
        self._size += size
        for count, limit, what in [
            (self._size.attributes, MAX_ATTRIBUTES, "attributes"),
            (self._size.values, MAX_DECLARED_VALUES, "declared values"),
            (self._size.characters, MAX_EXPANDED_CHARACTERS, "characters"),
        ]:
            if count > limit:
                raise name.mistake(
                    f"with {name}, the language expands to more than {limit:,} {what}",
                    "Make it smaller. A named kind counts again each time it is used.",
                )

    def _either(self, word: Word, *blocks: Node) -> None:
        alternatives = []
        for number, block in enumerate(blocks, 1):
            for node in block.children:
                if node.data == "limit":
                    raise node.children[0].mistake(
                        "a limit holds for the whole language", "Move it out of the either."
                    )
            start = len(self.attributes)
            self.read(block.children)
            if len(self.attributes) == start:
                raise word.mistake(
                    f"alternative {number} has no attributes", "Declare one in it, or remove it."
                )
            alternatives.append(tuple(attribute.name for attribute in self.attributes[start:]))
        self.choices.append(Term("either", tuple(alternatives)))


def _walk(statements: Sequence[Node]) -> Iterator[Node]:
    for node in statements:
        yield node
        if node.data == "either":
            for block in node.children[1:]:
                yield from _walk(block.children)


def _kinds(everything: Sequence[Node], files: Files) -> Kinds:
    nodes = [node for node in everything if node.data in ("named_kind", "prolog_kind")]
    kinds = Kinds(distinct((node.children[0] for node in nodes), "kind"))
    for node in nodes:
        name, body = node.children
        is_prolog = node.data == "prolog_kind"
        kind = custom(name.text, files.open(body)) if is_prolog else kinds.read(body)
        kinds.named[name.text] = kind
    return kinds


def _limits(everything: Sequence[Node], known: Sequence[str]) -> dict[str, int]:
    pairs = [node.children for node in everything if node.data == "limit"]
    distinct((name for name, _ in pairs), "limit")
    for name, number in pairs:
        if name.text not in known:
            remedy = f"A language like this one can limit its {listed(known)}."
            raise name.mistake(f"there is no limit {name} here", suggest(name, known, remedy))
        if number.integer() < 1:
            raise number.mistake("this limit leaves nothing to learn", "Write 1 or more.")
    return {name.text: number.integer() for name, number in pairs}


def _label(everything: Sequence[Node], declared: _Declarations) -> tuple[str | None, str | None]:
    statements = [node.children for node in everything if node.data == "label"]
    if not statements:
        return None, None
    first, column, value = statements[0]
    label, positive = _texts(column, value)
    for word, *other in statements[1:]:
        if _texts(*other) != [label, positive]:
            raise word.mistake(
                "a language has one label", f"Remove one of the two. The first is in {first.place}."
            )
    if (column is None and value is None) or positive in (MISSING, ""):
        raise first.mistake("the label is incomplete", "Write label COLUMN: POSITIVE_VALUE.")
    for attribute in declared.attributes:
        if any(field.column == label for field in fields_of(attribute.source)):
            raise _label_is_read(column, attribute, declared.words[attribute.name])
    return label, positive


def _texts(*words: Word | None) -> list[str | None]:
    return [word.text if word else None for word in words]


def _label_is_read(column: Word, attribute: Attribute, declaration: Word) -> InputError:
    return column.mistake(
        f"the label {column} is also read by the attribute {cite(attribute.name)}",
        f"A hypothesis must not see the answer: remove that attribute, in {declaration.place}.",
    )


def _refuse_mixture(everything: Sequence[Node], relational: Node) -> None:
    for node in everything:
        if node.data in _TABULAR:
            raise node.children[0].mistake(
                f"a relational language has no {node.data} statements",
                f"Remove this, or the {relational.data} in {relational.children[0].place}. "
                "A relational language reads facts, not columns, and its labels are pos and neg.",
            )
