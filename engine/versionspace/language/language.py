"""The public face of a hypothesis language."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from versionspace.bridge import Handle
from versionspace.display import Displayed
from versionspace.errors import InputError
from versionspace.language.aleph import aleph_language
from versionspace.language.files import Files, read_text
from versionspace.language.model import Attribute, Core, Field, fields_of
from versionspace.language.popper import popper_language
from versionspace.language.relational import is_recursive, limit_of, with_background
from versionspace.language.words import size_of
from versionspace.language.writing import plain_fields, plain_language
from versionspace.limits import MAX_FACTS_BYTES, MAX_LANGUAGE_BYTES
from versionspace.terms import Term

if TYPE_CHECKING:
    from versionspace.language.build import Statements

_Texts = tuple[tuple[str, str], ...]
_PROGRAM = "the learned program"
"""The name of a recursive program among the files of its model's background."""

_StrPath = str | os.PathLike[str]
Paths = _StrPath | Iterable[_StrPath]


@dataclass(frozen=True, eq=False, repr=False)
class Language(Displayed):
    """Which hypotheses there are, and how a table's rows become their instances.

    Two languages are equal when they mean the same, whatever their comments and files.
    """

    _core: Core
    text: str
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
    def from_file(cls, path: _StrPath) -> "Language":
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
        return cls(*plain_language(list(fields), label, positive), inferred)

    @classmethod
    def from_data(cls, data: object) -> "Language":
        """The language that `to_data` gave. The data are not trusted, and no file is opened."""
        match data:
            case {
                "text": str(text),
                "inferred": bool(inferred),
                "files": list(files),
                "facts": list(facts),
            }:
                saved = Files(saved=dict(_texts(files)))
                language = cls._plain(text) or cls._read(text, "", saved)
                return replace(language, inferred=inferred)._knowing(_texts(facts))
        raise _damaged()

    @classmethod
    def _plain(cls, text: str) -> "Language | None":
        """The language without parsing, if `from_fields` would write this very text."""
        with suppress(InputError):
            if (found := plain_fields(text)) and (language := cls.from_fields(*found)).text == text:
                return language
        return None

    @classmethod
    def _read(cls, text: str, path: str, files: Files) -> "Language":
        # Lark is imported only when there is something to parse.
        from versionspace.language.statements import rewrite

        main = files.main(text, path)
        core = rewrite(main, files)
        return cls(core, main.text, _files=tuple(files.texts.items()))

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

    def _knowing(self, added: Iterable[tuple[str, str]]) -> "Language":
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
        facts = tuple((name, text) for text, name in names.items())
        return (
            replace(self, _core=with_background(self._core, facts), _facts=facts) if facts else self
        )

    def with_program(self, text: str) -> "Language":
        """This relational language, with the clauses learned for its target in its background."""
        return self.without_program()._knowing([(_PROGRAM, text)])

    def without_program(self) -> "Language":
        return self._with_only(tuple(file for file in self._facts if file[0] != _PROGRAM))

    def without_facts(self) -> "Language":
        return self._with_only(())

    def _with_only(self, facts: _Texts) -> "Language":
        if facts == self._facts:
            return self
        return replace(self, _core=with_background(self._core, facts), _facts=facts)

    def limit(self, name: str) -> int | None:
        """In a relational language, the number that `limit NAME` states."""
        return limit_of(self._core, name)

    def with_limit(self, name: str, most: int) -> "Language":
        """This relational language, with `limit NAME MOST` in place of what it states."""
        stated = re.compile(rf"^\s*limit\s+{name}\s+\S+ *(#.*)?$", re.MULTILINE)
        text = f"{stated.sub('', self.text).rstrip()}\nlimit {name} {most}\n"
        files = {path: stated.sub("", included) for path, included in self._files}
        language = Language._read(text, "", Files(saved=files))
        return language._knowing(self._facts)

    @property
    def attributes(self) -> tuple[Attribute, ...]:
        return self._core.attributes

    @property
    def label(self) -> str | None:
        return self._core.label

    @property
    def positive(self) -> str | None:
        return self._core.positive

    @property
    def all_positive(self) -> bool:
        """Whether tables have no label column, since every row is a positive example."""
        return self._core.all_positive

    @property
    def bias(self) -> tuple[Term, ...]:
        """The statements that limit the rules of a hypothesis, and the attributes of a rule."""
        return self._core.bias

    @property
    def most_rules(self) -> int:
        """The K of `limit rules K`. Without that statement, a hypothesis is one rule."""
        return next((int(limit.args[0]) for limit in self.bias if limit.name == "rules"), 1)

    @property
    def relational(self) -> bool:
        return self._core.is_relational

    @property
    def recursive(self) -> bool:
        """Whether the language is relational, and a body may call the target."""
        return is_recursive(self._core)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(attribute.name for attribute in self.attributes)

    @cached_property
    def kinds(self) -> tuple[Any, ...]:
        """Each attribute's kind, to be compared: the names of Prolog files are left out."""
        return tuple(attribute.kind for attribute in self._meaning.attributes)

    @cached_property
    def fields(self) -> tuple[Field, ...]:
        """The distinct readings of table columns that the attributes need."""
        return tuple(dict.fromkeys(f for a in self.attributes for f in fields_of(a.source)))

    @cached_property
    def term(self) -> Term:
        """The language as Prolog takes it: `language(Attributes, Bias)`."""
        attributes = tuple(Term("=", a.name, a.kind) for a in self.attributes)
        return Term("language", attributes, self._core.bias)

    @property
    def has_files(self) -> bool:
        """Whether the language draws on files besides its own text."""
        return bool(self._files or self._facts)

    @cached_property
    def _meaning(self) -> Core:
        if not self.has_files:
            return self._core
        attributes = tuple(replace(a, kind=_anonymous(a.kind)) for a in self.attributes)
        return replace(self._core, attributes=attributes)

    @cached_property
    def _hash(self) -> int:
        return hash(self._meaning)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, Language) and self._meaning == other._meaning)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type["Language"], tuple[Core, str, bool, _Texts, _Texts]]:
        # What is cached stays behind: a hash holds only in the process that computed it.
        return Language, (self._core, self.text, self.inferred, self._files, self._facts)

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


def _texts(entries: Iterable[object]) -> list[tuple[str, str]]:
    texts = []
    for entry in entries:
        match entry:
            case {"name": str(name), "text": str(text)}:
                texts.append((name, text))
            case _:
                raise _damaged()
    return texts


def _damaged() -> InputError:
    return InputError("The saved language is damaged. Learn and save the model again.")


def prepared(language: Language) -> Handle:
    """The language as Prolog holds it."""
    # Equal languages may come from other Prolog files, which their messages must name.
    return _prepared(language, language.term if language.has_files else None)


@lru_cache(maxsize=16)
def _prepared(language: Language, _: object) -> Handle:
    return Handle("hypotheses/language", "prepared_language", language.term)
