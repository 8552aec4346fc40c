"""The public face of a hypothesis language."""

import dataclasses
import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, TypedDict

from versionspace.bridge import Handle
from versionspace.display import Displayed
from versionspace.errors import InputError, checked
from versionspace.files import StrPath
from versionspace.language.aleph import aleph_language
from versionspace.language.files import Files, read_text
from versionspace.language.model import Core, Field, fields_of
from versionspace.language.popper import popper_language
from versionspace.language.relational import is_recursive, limit_of, with_background
from versionspace.language.words import size_of
from versionspace.language.writing import plain_language
from versionspace.limits import MAX_FACTS_BYTES, MAX_LANGUAGE_BYTES
from versionspace.terms import Term

if TYPE_CHECKING:
    from versionspace.language.build import Statements

Paths = StrPath | Iterable[StrPath]

_Texts = tuple[tuple[str, str], ...]
"""The name and the text of each of some files."""

_PROGRAM = "the learned program"
"""The name of a recursive program among the files of its model's background."""


class _SavedFile(TypedDict):
    name: str
    text: str


class _SavedLanguage(TypedDict):
    text: str
    inferred: bool
    files: list[_SavedFile]
    facts: list[_SavedFile]


@dataclass(frozen=True, eq=False, repr=False)
class Language(Core, Displayed):
    """Which hypotheses there are, and how a table's rows become their instances.

    Two languages are equal when they mean the same, whatever their comments and files.
    """

    text: str = ""
    inferred: bool = False
    _files: _Texts = ()
    _facts: _Texts = ()

    @classmethod
    def parse(cls, text: str) -> "Language":
        """The language that a text states. The files it names start from the current folder."""
        if not isinstance(text, str):
            raise InputError("Language.parse takes text. For a path, use Language.from_file.")
        return cls._read(text, "", Files())

    @classmethod
    def from_file(cls, path: StrPath) -> "Language":
        """The language in a `.vsl` file, in Popper's `bias.pl` or in Aleph's `.b` file."""
        path = os.fspath(path)
        folder, name = os.path.split(path)
        if name.endswith(".b"):
            text, facts = aleph_language(path)
            return cls._read(text, f"{name} as a language", Files(folder))._knowing(facts)
        text = read_text(path, MAX_LANGUAGE_BYTES)
        if name.endswith(".pl"):
            text, name = popper_language(text, path), f"{name} as a language"
        return cls._read(text, name, Files(folder))

    @classmethod
    def of(cls, *statements: "Statements") -> "Language":
        """The language of some statements from `language.build`, or of lists of them."""
        from versionspace.language.build import text_of

        return cls.parse(text_of(statements))

    @classmethod
    def from_fields(
        cls,
        fields: Iterable[Field],
        label: str | None = None,
        positive: str | None = None,
        inferred: bool = False,
    ) -> "Language":
        """The language with one attribute for each column, of the plainest kind that reads it."""
        attributes, text = plain_language(list(fields), label, positive)
        return cls(attributes, label=label, positive=positive, text=text, inferred=inferred)

    @classmethod
    def from_data(cls, data: object) -> "Language":
        """The language that `to_data` gave. The data are not trusted, and no file is opened."""
        saved = checked(data, _SavedLanguage, "parts of the language")
        files = Files(saved={file["name"]: file["text"] for file in saved["files"]})
        language = replace(cls._read(saved["text"], "", files), inferred=saved["inferred"])
        return language._knowing((file["name"], file["text"]) for file in saved["facts"])

    @classmethod
    def _read(cls, text: str, path: str, files: Files) -> "Language":
        # Lark is imported only when there is something to parse.
        from versionspace.language.statements import rewrite

        main = files.main(text, path)
        return cls(**vars(rewrite(main, files)), text=main.text, _files=tuple(files.texts.items()))

    def to_data(self) -> dict[str, Any]:
        """The language and every file that it needs, as plain data for JSON."""
        return {
            "text": self.text,
            "inferred": self.inferred,
            "files": [{"name": name, "text": text} for name, text in self._files],
            "facts": [{"name": os.path.basename(name), "text": text} for name, text in self._facts],
        }

    def with_facts(self, paths: Paths) -> "Language":
        """This relational language, with Prolog files added to its background knowledge."""
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        return self._knowing((os.fspath(p), read_text(p, MAX_FACTS_BYTES)) for p in listed)

    def without_facts(self) -> "Language":
        return self._knowing_only(())

    def with_program(self, text: str) -> "Language":
        """This relational language, with the clauses learned for its target in its background."""
        return self.without_program()._knowing([(_PROGRAM, text)])

    def without_program(self) -> "Language":
        return self._knowing_only(tuple(file for file in self._facts if file[0] != _PROGRAM))

    def _knowing(self, added: Iterable[tuple[str, str]]) -> "Language":
        """With further files of facts. A text that it has already is not added again."""
        names = {text: name for name, text in self._facts}
        size = sum(size_of(text, name) for name, text in self._facts)
        for name, text in added:
            if not self.relational:
                raise InputError(
                    f"{name}: facts need a relational language, with a target and relations. "
                    "For a table, state background knowledge as derived attributes."
                )
            size += 0 if text in names else size_of(text, name)
            if size > MAX_FACTS_BYTES:
                raise InputError(f"{name}: the facts exceed {MAX_FACTS_BYTES:,} bytes. Use fewer.")
            names.setdefault(text, name)
        return self._knowing_only(tuple((name, text) for text, name in names.items()))

    def _knowing_only(self, facts: _Texts) -> "Language":
        if facts == self._facts:
            return self
        return replace(self, attributes=(with_background(self.attributes[0], facts),), _facts=facts)

    def limit(self, name: str) -> int | None:
        """In a relational language, the number that `limit NAME` states."""
        return limit_of(self, name)

    def with_limit(self, name: str, most: int) -> "Language":
        """This relational language, with `limit NAME MOST` in place of what it states."""
        stated = re.compile(rf"^\s*limit\s+{name}\s+\S+ *(#.*)?$", re.MULTILINE)
        text = f"{stated.sub('', self.text).rstrip()}\nlimit {name} {most}\n"
        files = {path: stated.sub("", included) for path, included in self._files}
        return Language._read(text, "", Files(saved=files))._knowing(self._facts)

    @property
    def most_rules(self) -> int:
        """The K of `limit rules K`. Without that statement, a hypothesis is one rule."""
        return next((int(limit.args[0]) for limit in self.bias if limit.name == "rules"), 1)

    @property
    def recursive(self) -> bool:
        """Whether the language is relational, and a body may call the target."""
        return is_recursive(self)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(attribute.name for attribute in self.attributes)

    @cached_property
    def kinds(self) -> tuple[Any, ...]:
        """Each attribute's kind, to be compared: the names of Prolog files are left out."""
        kinds = tuple(attribute.kind for attribute in self.attributes)
        return tuple(map(_anonymous, kinds)) if self._files or self._facts else kinds

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        """The distinct readings of table columns that the attributes need."""
        return tuple(dict.fromkeys(f for a in self.attributes for f in fields_of(a.source)))

    @cached_property
    def term(self) -> Term:
        """The language as Prolog takes it: `language(Attributes, Bias)`."""
        attributes = tuple(Term("=", a.name, a.kind) for a in self.attributes)
        return Term("language", attributes, self.bias)

    @cached_property
    def _meaning(self) -> tuple[object, ...]:
        sources = tuple(attribute.source for attribute in self.attributes)
        labelling = self.label, self.positive, self.all_positive
        return self.names, self.kinds, sources, self.bias, labelling

    @cached_property
    def _hash(self) -> int:
        return hash(self._meaning)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Language) and self._meaning == other._meaning)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Language"], tuple[object, ...]]:
        # What is cached stays behind: a hash holds only in the process that computed it.
        return Language, tuple(getattr(self, field.name) for field in dataclasses.fields(self))

    def __repr__(self) -> str:
        names = [*self.names[:8], "..."] if len(self.names) > 8 else self.names
        return f"<Language: {', '.join(names)}>"


def _anonymous(term: Any) -> Any:
    """A kind without the names of its Prolog files."""
    match term:
        case Term("source", (_, text)):
            return text
        case Term(name, arguments):
            return Term(name, *map(_anonymous, arguments))
        case tuple():
            return tuple(map(_anonymous, term))
    return term


def prepared(language: Language) -> Handle:
    """The language as Prolog holds it."""
    # Equal languages may come from other Prolog files, which their messages must name.
    return _prepared(language, language.term if language._files or language._facts else None)


@lru_cache(maxsize=16)
def _prepared(language: Language, _: object) -> Handle:
    return Handle("hypotheses/language", "prepared_language", language.term)
