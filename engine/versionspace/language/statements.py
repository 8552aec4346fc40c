"""Checking a language's statements, and rewriting them to the core."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from versionspace.language.attributes import Attributes
from versionspace.language.files import Files
from versionspace.language.includes import statements_of, walk
from versionspace.language.kind_syntax import Kinds
from versionspace.language.model import Core, fields_of
from versionspace.language.relational import LIMITS, relational_core
from versionspace.language.words import File, Phrase, Word, cite, distinct, listed, suggest
from versionspace.terms import MISSING, Term

_RELATIONAL = ("target", "relation", "limit_of")
_LABELLING = ("label", "all_positive")
_TABULAR = ("attribute", "column", "either", "template", *_LABELLING)


def rewrite(main: File, files: Files) -> Core:
    statements = statements_of(main, files)
    everything = list(walk(statements))
    relational = [node for node in everything if node.data in _RELATIONAL]
    if relational:
        _refuse_mixture(everything, relational[0])
        limits = _limits(everything, [*LIMITS, "rules"])
        return _with_rules(relational_core(relational, limits), limits)
    kinds = Kinds([node for node in everything if node.data == "named_kind"], files)
    attributes = Attributes(statements, kinds)
    if not attributes.found:
        raise Word("$END", "", main, len(main.text.rstrip())).mistake(
            "the language has no attributes",
            "Declare one, as in attribute sky: nominal { Sunny, Rainy }.",
        )
    limits = _limits(everything, ["constraints", "rules"])
    at_most = [Term("at_most", limits["constraints"])] if "constraints" in limits else []
    label, positive = _label(everything, attributes)
    bias = (*at_most, *attributes.choices)
    core = Core(tuple(attributes.found), bias, label, positive, _is_all_positive(everything))
    return _with_rules(replace(core, columns=tuple(attributes.columns)), limits)


def _with_rules(core: Core, limits: Mapping[str, int]) -> Core:
    """`limit rules 1` says what every language means without it."""
    most = limits.get("rules", 1)
    return core if most == 1 else replace(core, bias=(*core.bias, Term("rules", most)))


def _limits(everything: Sequence[Phrase], known: Sequence[str]) -> dict[str, int]:
    pairs = [node.children for node in everything if node.data == "limit"]
    distinct((name for name, _ in pairs), "limit")
    for name, number in pairs:
        if name.text not in known:
            remedy = f"A language like this one can limit its {listed(known)}."
            raise name.mistake(f"there is no limit {name} here", suggest(name, known, remedy))
        if number.integer() < 1:
            raise number.mistake("this limit leaves nothing to learn", "Write 1 or more.")
    return {name.text: number.integer() for name, number in pairs}


def _label(everything: Sequence[Phrase], declared: Attributes) -> tuple[str | None, str | None]:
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
    for attribute in declared.found:
        if any(field.column == label for field in fields_of(attribute.source)):
            place = declared.words[attribute.name].place
            raise column.mistake(
                f"the label {column} is also read by the attribute {cite(attribute.name)}",
                f"A hypothesis must not see the answer: remove that attribute, in {place}.",
            )
    return label, positive


def _is_all_positive(everything: Sequence[Phrase]) -> bool:
    words = {node.data: node.children[0] for node in everything if node.data in _LABELLING}
    if len(words) > 1:
        raise words["all_positive"].mistake(
            "a language with a label has negative examples too",
            f"Remove this, or the label in {words['label'].place}.",
        )
    return "all_positive" in words


def _texts(*words: Word | None) -> list[str | None]:
    return [word.text if word else None for word in words]


def _refuse_mixture(everything: Sequence[Phrase], relational: Phrase) -> None:
    for node in everything:
        if node.data in _TABULAR:
            raise node.children[0].mistake(
                f"a relational language has no {node.data.replace('_', ' ')} statements",
                f"Remove this, or the {relational.data} in {relational.children[0].place}. "
                "A relational language reads facts, not columns, and its labels are pos and neg.",
            )
