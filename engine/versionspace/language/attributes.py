"""The attributes and columns of a language, with the choices and templates around them."""

from collections.abc import Iterator, Sequence

from versionspace.language.expressions import Namespace
from versionspace.language.includes import walk
from versionspace.language.kind_syntax import Kinds
from versionspace.language.model import Attribute, Field, Scalar, Size, fields_of
from versionspace.language.templates import Bindings, Templates, substituted
from versionspace.language.words import Phrase, Word, claim, first_word
from versionspace.limits import MAX_ATTRIBUTES, MAX_DECLARED_VALUES, MAX_EXPANDED_CHARACTERS
from versionspace.terms import Term

_DECLARATIONS = ("attribute", "column")


class Attributes:
    """The attributes `found` in some statements. `words` has the word that declares each name."""

    def __init__(self, statements: Sequence[Phrase], kinds: Kinds) -> None:
        self.found: list[Attribute] = []
        self.choices: list[Term] = []
        self.columns: dict[str, None] = {}
        self.words: dict[str, Word] = {}
        self._kinds = kinds
        self._templates = Templates()
        names = [node.children[0] for node in walk(statements) if node.data in _DECLARATIONS]
        self._namespace = Namespace({name.text: name for name in reversed(names)})
        self._names: dict[str, Word] = {}
        self._size = Size(0)
        self._read(statements, {})

    def _read(self, statements: Sequence[Phrase], bindings: Bindings) -> None:
        for node in statements:
            if node.data == "either":
                self._either(node, bindings)
            elif node.data == "template":
                self._template(node, bindings)
            elif node.data in _DECLARATIONS:
                self._declaration(substituted(node, bindings))

    def _declaration(self, node: Phrase) -> None:
        name = node.children[0]
        claim(self._names, name.text, name, "name")
        for attribute in self._declared(node):
            claim(self.words, attribute.name, name, "name")
            self.columns |= dict.fromkeys(field.column for field in fields_of(attribute.source))
            if node.data == "attribute":
                self.found.append(attribute)

    def _declared(self, node: Phrase) -> Iterator[Attribute]:
        """One attribute, or for a record one for each field."""
        name, *rest = node.children
        kind, origin = rest if len(rest) == 2 else (None, *rest)
        kind_name = kind and kind.children[0].text
        if origin is not None and origin.data == "formula":
            stated = self._kinds.read(kind) if kind else None
            scalar, source = self._namespace.derive(name, stated, origin.children[0])
            self._count(name, scalar.size)
            if node.data == "column":
                self._templates.add_column(name.text, kind_name or scalar.name)
            yield Attribute(name.text, scalar.term, source)
            return
        assert kind is not None
        use = self._kinds.use(name, kind, origin)
        self._count(name, use.size)
        for attribute, own in use.attributes():
            if isinstance(own, Scalar) and isinstance(attribute.source, Field):
                self._namespace.add(attribute.name, own, attribute.source, name)
                is_field = own is not use.kind
                self._templates.add_column(attribute.name, own.name if is_field else kind_name)
            yield attribute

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

    def _either(self, either: Phrase, bindings: Bindings) -> None:
        word, *blocks = either.children
        alternatives = []
        for number, block in enumerate(blocks, 1):
            for node in block.children:
                if node.data == "limit":
                    raise node.children[0].mistake(
                        "a limit holds for the whole language", "Move it out of the either."
                    )
            start = len(self.found)
            self._read(block.children, bindings)
            if len(self.found) == start:
                raise word.mistake(
                    f"alternative {number} has no attributes", "Declare one in it, or remove it."
                )
            alternatives.append(tuple(attribute.name for attribute in self.found[start:]))
        self.choices.append(Term("either", tuple(alternatives)))

    def _template(self, template: Phrase, bindings: Bindings) -> None:
        word, *loops, body = template.children
        if not body.children:
            raise word.mistake("this template repeats nothing", "Declare something in its braces.")
        for node in walk(body.children):
            if node.data not in (*_DECLARATIONS, "either", "template"):
                raise first_word(node).mistake(
                    "a template repeats only attributes, columns, choices and templates",
                    "Move this statement out of the braces.",
                )
        # All are found first, so that `columns` does not mean those which the body declares.
        for repetition in list(self._templates.repetitions(loops, bindings)):
            self._read(body.children, repetition)
