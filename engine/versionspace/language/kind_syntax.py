"""Reading and checking the kinds that a file states."""

from collections.abc import Container, Iterator, Mapping, Sequence

from versionspace.errors import InputError
from versionspace.language.files import SHIPPED, Files
from versionspace.language.grammars import grammar
from versionspace.language.kinds import GroupKind, Kind, RecordKind, Use
from versionspace.language.model import PLAIN, Field, Scalar, Size, bounded, enumerated
from versionspace.language.words import (
    Phrase,
    Word,
    distinct,
    first_word,
    listed,
    suggest,
    without_cycle,
)
from versionspace.limits import MAX_GROUP_MEMBERS, MAX_LANGUAGE_NESTING
from versionspace.terms import ANY, MISSING, Term

_EXAMPLES = {
    "nominal": "nominal { red, blue }",
    "taxonomy": "taxonomy { ball { football, hockey }, judo }",
    "ordinal": "ordinal { small, medium, large }",
    "integer": "integer 0..10",
    "subset": "subset { red, blue }",
    "tags": "tags { urgent, work }",
    "record": "record { x: real, y: real }",
    "group": "group of KIND",
    "grammar": 'grammar { number -> digit | digit number, digit -> "0".."9" }',
}
_BUILT_IN = [*dict.fromkeys([*PLAIN, *_EXAMPLES])]
_KNOWN_ELSEWHERE = {
    **dict.fromkeys(("float", "double", "number", "numeric", "continuous"), "real"),
    **dict.fromkeys(("string", "str", "text", "enum", "category", "categorical"), "nominal"),
    **dict.fromkeys(("ip", "cidr", "subnet"), "ipv4"),
    "int": "integer",
    "bool": "boolean",
    "set": "subset",
    "tree": "taxonomy",
}


class Kinds:
    """The built-in kinds and those that a language names. A named kind hides a built-in one."""

    def __init__(self, declarations: Sequence[Phrase], files: Files) -> None:
        self._declared = distinct((node.children[0] for node in declarations), "kind")
        self._named_kinds: dict[str, Kind] = {}
        for name, body in (node.children for node in declarations):
            if isinstance(body, Word):
                file = files.open(body)
                term = Term("custom", name.text, Term("source", file.name, file.text))
                size = Size(characters=len(file.text))
                self._named_kinds[name.text] = Scalar(term, Field("", verbatim=True), size)
            else:
                self._named_kinds[name.text] = self.read(body)

    def use(self, name: Word, node: Phrase, origin: Phrase | None, depth: int = 0) -> Use:
        kind = self.read(node, depth)
        return Use(name, kind, _columns(name, kind, origin))

    def read(self, node: Phrase, depth: int = 0) -> Kind:
        word, argument = node.children
        kind = self._read(word, argument, depth) if depth <= MAX_LANGUAGE_NESTING else None
        if kind is None or kind.size.depth > MAX_LANGUAGE_NESTING:
            raise word.too_deep("kinds")
        return kind

    def _read(self, word: Word, argument: Phrase | None, depth: int) -> Kind:
        if word.text in self._declared:
            return self._named(word, argument)
        if word.text not in _BUILT_IN:
            raise self._unknown(word)
        match word.text, argument and argument.data, argument and argument.children:
            case name, None, _ if name in PLAIN:
                return PLAIN[name]
            case "nominal" | "ordinal" | "subset" | "tags" as name, "items", [_, *_] as items:
                return enumerated(name, _values(word, items))
            case "taxonomy", "items", [_, *_] as items:
                return _taxonomy(items)
            case "grammar", "items", [_, *_] as items:
                return grammar(items)
            case "integer", "range", [low, high]:
                return _range(low, high)
            case "record", "items", [_, *_] as items:
                return self._record(items, depth)
            case "group", "members", [member]:
                return self._group(member, depth)
        forms = [word.text] if word.text in PLAIN else []
        forms += [_EXAMPLES[word.text]] if word.text in _EXAMPLES else []
        problem = "cannot be empty" if argument is None or not argument.children else None
        raise word.mistake(
            f"the kind {word} {problem or 'does not take what follows it'}",
            f"Write it as {' or as '.join(forms)}.",
        )

    def _named(self, word: Word, argument: Phrase | None) -> Kind:
        place = self._declared[word.text].place
        if word.text not in self._named_kinds:
            raise word.mistake(
                f"the kind {word} is used in a kind that comes no later than its own",
                f"A kind is built from the kinds above it. This one is declared in {place}.",
            )
        if argument is not None:
            raise word.mistake(
                f"the kind {word} does not take what follows it",
                f"Write its name alone. It is declared in {place}.",
            )
        return self._named_kinds[word.text]

    def _unknown(self, word: Word) -> InputError:
        problem = f"there is no kind {word}"
        if ours := _KNOWN_ELSEWHERE.get(word.text.lower()):
            return word.mistake(problem, f'Did you mean "{ours}"?')
        for file, kinds in SHIPPED.items():
            if word.text in kinds:
                return word.mistake(problem, f"Add this line above it: include {file}")
        remedy = f"Use {listed(_BUILT_IN)}, or declare it with a kind statement."
        return word.mistake(problem, suggest(word, [*_BUILT_IN, *self._declared], remedy))

    def _record(self, items: list[Phrase | Word], depth: int) -> RecordKind:
        fields = []
        for item in items:
            if isinstance(item, Word) or item.data != "field":
                raise first_word(item).mistake(
                    f"the field {first_word(item)} has no kind", f"Write {_EXAMPLES['record']}."
                )
            name, kind, origin = item.children
            fields.append(self.use(name, kind, origin, depth + 1))
        distinct((field.name for field in fields), "field")
        return RecordKind(tuple(fields), sum((field.size for field in fields), Size(0)).deeper())

    def _group(self, node: Phrase, depth: int) -> GroupKind:
        member = self.read(node, depth + 1)
        if isinstance(member, GroupKind):
            raise node.children[0].mistake(
                "these inner groups have no columns of their own",
                "Put them in a record: group of record { dice: group of die from { a, b } }.",
            )
        return GroupKind(member, member.size.deeper())


def _columns(name: Word, kind: Kind, origin: Phrase | None) -> tuple[str, ...]:
    given = origin.children[0] if origin else None
    words: list[Word] = [] if not given else [given] if isinstance(given, Word) else given.children
    if isinstance(kind, GroupKind) and not 2 <= len(words) <= MAX_GROUP_MEMBERS:
        raise name.mistake(
            f"the group {name} needs the columns of 2 to {MAX_GROUP_MEMBERS} members",
            "End the line with from { first, second }.",
        )
    if not isinstance(kind, GroupKind) and len(words) > 1:
        raise words[1].mistake(
            f"{name} reads one column", "To read several in any order, write group of KIND."
        )
    return tuple(distinct(words or [name], "member"))


def _checked(items: list[Phrase | Word]) -> dict[str, Word]:
    """The values within one pair of braces."""
    words = distinct(map(first_word, items), "value")
    for missing in (MISSING, ""):
        if missing in words:
            raise words[missing].mistake(
                f"{words[missing]} stands for a missing value",
                "Leave it out: any attribute may lack a value.",
            )
    return words


def _values(kind: Word, items: list[Phrase | Word]) -> tuple[str, ...]:
    for item in items:
        if not isinstance(item, Word):
            raise first_word(item).mistake(
                f"{kind} takes plain values",
                "Only a taxonomy has nested braces. A value with a colon goes in double quotes.",
            )
    return tuple(_checked(items))


def _range(low: Word, high: Word) -> Scalar:
    if low.integer() > high.integer():
        raise low.mistake(
            "the range is reversed", f"Write the lower end first: {high.text}..{low.text}."
        )
    return bounded(low.integer(), high.integer())


def _taxonomy(items: list[Phrase | Word]) -> Scalar:
    edges: dict[tuple[str, str], Word] = {}
    for word, parent in _edges(items, ANY):
        edges.setdefault((word.text, parent), word)
    inner = {parent for _, parent in edges}
    _check_hierarchy(edges, inner)
    leaves = tuple(dict.fromkeys(child for child, _ in edges if child not in inner))
    term = Term("taxonomy", tuple(Term("-", *edge) for edge in edges))
    size = Size(1, len(edges), sum(len(child) + len(parent) for child, parent in edges))
    return Scalar(term, Field("", domain=leaves, groups=tuple(sorted(inner - {ANY}))), size)


def _check_hierarchy(edges: Mapping[tuple[str, str], Word], inner: Container[str]) -> None:
    """Refuse a cycle, or too many levels. The leaves, which are most of the names, are in none."""
    parents: dict[str, dict[str, Word]] = {ANY: {}}
    for (child, parent), word in edges.items():
        if child in inner:
            parents.setdefault(child, {})[parent] = word
    remedy = "Remove it here, or give the two different names."
    depths: dict[str, int] = {}
    for name in without_cycle(parents, "stands under itself", "in", remedy):
        depths[name] = max((depths[parent] + 1 for parent in parents[name]), default=0)
        if depths[name] == MAX_LANGUAGE_NESTING:
            raise next(w for (_, parent), w in edges.items() if parent == name).too_deep("values")


def _edges(items: list[Phrase | Word], parent: str) -> Iterator[tuple[Word, str]]:
    _checked(items)
    for item in items:
        name = first_word(item)
        yield name, parent
        if isinstance(item, Word):
            continue
        if item.data != "branch" or not item.children[1].children:
            raise name.mistake(
                f"{name} has no values in braces after it", f"Write {_EXAMPLES['taxonomy']}."
            )
        yield from _edges(item.children[1].children, name.text)
