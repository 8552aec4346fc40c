"""Relational languages: a target, its relations with their modes, and limits on a clause."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from versionspace.language.model import Attribute, Bundle, Core
from versionspace.language.words import Phrase, Word, quote, suggest
from versionspace.terms import Term

LIMITS = ("literals", "variables", "repeats", "clauses")
"""What `limit NAME N` may name. Each reaches Prolog as `Name(N)`."""

DEFAULT_LITERALS = 3
_MODES = {"+": "in", "-": "out", "#": "const"}


def relational_core(statements: Sequence[Phrase], limits: Mapping[str, int]) -> Core:
    """One attribute, whose kind is stated as prolog/versionspace/clauses/setting.pl describes."""
    targets, modes, limits_of = (
        [node for node in statements if node.data == name]
        for name in ("target", "relation", "limit_of")
    )
    target, marks = _target(targets, statements[0].children[0])
    if not modes:
        name = targets[0].children[0]
        raise name.mistake(
            "the target has no relations to build clauses from",
            "Add some, as in relation has_car(+train, -car).",
        )
    relations = _relations(modes)
    limits = {"literals": DEFAULT_LITERALS, **limits}
    stated = [Term(name, limits[name]) for name in LIMITS if name in limits]
    bias = (*stated, *_limits_of(limits_of, target, relations), *marks)
    kind = Term("clause", target, relations, bias, ())
    return Core((Attribute(target.args[0], kind, Bundle(())),), positive="pos")


def is_recursive(core: Core) -> bool:
    """Whether the target is also a relation, so that a body may call it."""
    kind = core.attributes[0].kind
    if not (isinstance(kind, Term) and core.relational):
        return False
    (name, types), relations = kind.args[0].args, kind.args[1]
    return any((r.args[0], len(r.args[1])) == (name, len(types)) for r in relations)


def limit_of(core: Core, name: str) -> int | None:
    kind = core.attributes[0].kind
    assert isinstance(kind, Term)
    stated = (*kind.args[2], *core.bias)
    return next((s.args[0] for s in stated if (s.name, len(s.args)) == (name, 1)), None)


def with_background(attribute: Attribute, facts: Sequence[tuple[str, str]]) -> Attribute:
    """A relational language's attribute, with these names and texts of files for its background."""
    assert isinstance(attribute.kind, Term)
    sources = tuple(Term("source", name, text) for name, text in facts)
    kind = Term("clause", *attribute.kind.args[:-1], sources)
    return replace(attribute, kind=kind)


def _target(targets: Sequence[Phrase], first: Word) -> tuple[Term, list[Term]]:
    """The target, and `output(N)` or `optional(N)` for each argument marked - or ?."""
    if not targets:
        raise first.mistake(
            "the relations have no target", "Say what is learned, as in target eastbound(train)."
        )
    name, *arguments = targets[0].children
    if len(targets) > 1:
        second = targets[1].children[0]
        raise second.mistake(
            "a language has one target", f"Remove one of the two. The first is in {name.place}."
        )
    types, marks = [], []
    for position, argument in enumerate(arguments, 1):
        sign, word, optional = argument.children
        # A bare name may hold hyphens, so the scanner reads -list as one word.
        has_hyphen = sign is None and word.spelling.startswith("-")
        types.append(word.text[has_hyphen:])
        if has_hyphen or (sign and sign.text == "-"):
            marks.append(Term("output", position))
        if optional:
            marks.append(Term("optional", position))
    return Term("target", predicate_name(name), tuple(types)), marks


def _relations(nodes: Sequence[Phrase]) -> tuple[Term, ...]:
    found: dict[Term, Word] = {}
    for node in nodes:
        name, *marked = node.children
        modes = tuple(Term(_MODES[m.children[0].text], m.children[1].text) for m in marked)
        relation = Term("relation", predicate_name(name), modes)
        if found.setdefault(relation, name) is not name:
            raise name.mistake(
                f"the relation {name} is declared twice with the same modes",
                f"Remove one of the two. The first is in {found[relation].place}.",
            )
    return tuple(found)


def _limits_of(nodes: Sequence[Phrase], target: Term, relations: Sequence[Term]) -> Iterator[Term]:
    """`limit variables 1 of train` is `variables(train, 1)`, and likewise for `literals`."""
    types = [*target.args[1], *(mode.args[0] for r in relations for mode in r.args[1])]
    known = {"variables": ("type", types), "literals": ("relation", [r.args[0] for r in relations])}
    seen: dict[tuple[str, str], Word] = {}
    for limit, number, subject in (node.children for node in nodes):
        if limit.text not in known:
            raise limit.mistake(
                f"there is no limit {limit} of something",
                "Write limit variables N of TYPE, or limit literals N of RELATION.",
            )
        sort, names = known[limit.text]
        if subject.text not in names:
            remedy = suggest(subject, names, f"Name a {sort} of this language.")
            raise subject.mistake(f"there is no {sort} {subject}", remedy)
        if (first := seen.setdefault((limit.text, subject.text), limit)) is not limit:
            raise limit.mistake(
                "this limit is stated twice", f"Remove one. The first is in {first.place}."
            )
        least = target.args[1].count(subject.text) if sort == "type" else 0
        if number.integer() < max(least, 1):
            raise number.mistake("this limit is too low", f"Write {max(least, 1)} or more.")
        yield Term(limit.text, subject.text, number.integer())


def predicate_name(word: Word) -> str:
    """The name of a relation, which if bare must also be bare in Prolog."""
    name = word.text
    if word.quoted or (name.isidentifier() and name[0] != "_" and not name[0].isupper()):
        return name
    mended = name.replace("-", "_").replace(".", "_").lstrip("_")
    mended = mended[:1].lower() + mended[1:]
    raise word.mistake(
        f"Prolog does not read {word} as the name of a relation",
        f"Write {mended if mended.isidentifier() else 'a name like has_car'} here and in the "
        f"facts. To keep the name, write {quote(name)} here and '{name}' in the facts.",
    )
