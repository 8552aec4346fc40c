"""A model or a language as Prolog source.

A *short* export states the model's facts, and loads the library from the installed pack. The other
kind carries the modules of the library that answer for the model.
"""

import hashlib
import posixpath
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from importlib.resources import files

from versionspace.bridge import call
from versionspace.language import Language
from versionspace.models import Model
from versionspace.models.spellings import check_prolog_export
from versionspace.models.statements import language_statements
from versionspace.terms import Term

_SOURCES = files("versionspace._prolog")
_LIBRARY = "versionspace"
_HEADER = re.compile(r"^:- module\((\w+),\s*(\[.*?\])\)\.$", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(
    r"^:- (?:use_module|autoload|reexport)\((?!library\()'?([\w./]+)'?(?:,\s*(\[.*?\]))?\s*\)\.$",
    re.MULTILINE | re.DOTALL,
)

_ONLY_FOR = {
    "clause": ["clauses/"],
    "rules": ["disjunctions", "library/rule_sets", "hypotheses/disjunction_steps"],
}
"""Large parts of the library that are loaded on demand, for a language that has this word."""

_LANGUAGE = """\
% A language, exported by versionspace. load_language/2 of library(versionspace) reads this file.

:- encoding(utf8).

{facts}"""

_SHORT = """\
% {noun}, exported by versionspace. It needs the versionspace pack for SWI-Prolog.
% An instance is a list of Attribute=Value, in any order; what is left out is missing.

:- encoding(utf8).
:- module({prefix}export, []).
:- use_module(library(versionspace/model)).
{library}:- model_predicates({goals}).

{facts}"""

_WHOLE = """\
% {noun}, exported by versionspace. It needs only SWI-Prolog 9.0.4 or later.
% An instance is a list of Attribute=Value, in any order; what is left out is missing.

:- encoding(utf8).
:- module({prefix}export, []).

{facts}
% The rest is the part of the versionspace library that answers for this model. Its modules
% are renamed, so that they can be loaded beside the library itself and other exports.

imported(Into, From, Predicates) :-
    forall(lists:member(Predicate, Predicates), Into:import(From:Predicate)).

imported(Into, From) :-
    module_property(From, exports(Predicates)),
    imported(Into, From, Predicates).

declared(Module, Predicates) :-
    set_module(Module:base(system)),
    exported(Module, Predicates).

exported(Module, Predicates) :-
    forall(lists:member(Predicate, Predicates), Module:export(Predicate)).

reexported(Into, From) :-
    module_property(From, exports(Predicates)),
    reexported(Into, From, Predicates).

reexported(Into, From, Predicates) :-
    imported(Into, From, Predicates),
    exported(Into, Predicates).

:- use_module(library(lists), []).
{library}

:- {prefix}model:model_predicates({prefix}export:{goals}).
"""

_OFFER = """
% A program may go on learning with add_example/3 and the library's other predicates. They are
% inherited rather than imported, so they give way if the program loads library(versionspace).
:- set_module(vs_inherited:base(system)),
   imported(vs_inherited, vs_library),
   add_import_module(user, vs_inherited, end)."""


@dataclass(frozen=True)
class _Module:
    path: str
    name: str
    exports: str
    body: str

    @classmethod
    def read(cls, path: str) -> "_Module":
        text = (_SOURCES / f"{path}.pl").read_text(encoding="utf-8")
        header = _HEADER.search(text)
        assert header is not None
        name = "vs_library" if path == _LIBRARY else header[1]
        return cls(path, name, header[2], text[header.end() :])

    def beside(self, relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), relative))


def language_to_prolog(language: Language) -> str:
    return _LANGUAGE.format(facts=_source([Term("language", language_statements(language))]))


def to_prolog(model: Model, *, short: bool = False) -> str:
    """Source that `swipl` loads, with the predicates that `query` offers."""
    stated = model.in_prolog()
    check_prolog_export(stated.logic.reader)
    facts = stated.facts()
    source = _source(facts)
    prefix = f"vs{hashlib.sha256(source.encode()).hexdigest()[:8]}_"
    if short:
        library = ":- reexport(library(versionspace)).\n" * (stated.goals == "space")
    else:
        library = re.sub(r"\bvs_", prefix, _carried_library(stated.goals, facts[0]))
    return (_SHORT if short else _WHOLE).format(
        noun=model.noun.capitalize(),
        prefix=prefix,
        goals=stated.goals,
        facts=source,
        library=library,
    )


def _source(facts: list[Term]) -> str:
    return str(call("library/writing", "facts_text", facts))


def _carried_library(goals: str, language: Term) -> str:
    words = set(_words(language))
    folder = _SOURCES / "versionspace" / "kinds"
    names = sorted(file.name.removesuffix(".pl") for file in folder.iterdir())
    roots = ["model", f"library/{goals}_goals", *(f"kinds/{n}" for n in names if n in words)]
    unused = tuple(path for word, paths in _ONLY_FOR.items() if word not in words for path in paths)
    modules = _closure((f"versionspace/{root}" for root in roots), unused)
    return "\n".join([*_joined(modules), *[_OFFER] * (_LIBRARY in modules)])


def _words(value: object) -> Iterator[str]:
    """The atoms and functors within a value, among them the name of each of its kinds."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Term):
        yield from _words([value.name, *value.args])
    elif isinstance(value, list | tuple):
        for part in value:
            yield from _words(part)


def _closure(roots: Iterable[str], unused: tuple[str, ...]) -> dict[str, _Module]:
    modules: dict[str, _Module] = {}
    waiting = list(roots)
    for path in waiting:
        if path not in modules and not path.removeprefix("versionspace/").startswith(unused):
            module = modules[path] = _Module.read(path)
            waiting += [module.beside(found[1]) for found in _IMPORT.finditer(module.body)]
    return modules


def _joined(modules: Mapping[str, _Module]) -> Iterator[str]:
    """Exports and imports come first, so that the order of the modules does not matter."""
    links: dict[str, list[str]] = {"reexported": [], "imported": []}
    for module in modules.values():
        yield f":- declared({module.name},\n          {module.exports})."
    for module in modules.values():
        for found in _IMPORT.finditer(module.body):
            if module.beside(found[1]) not in modules:
                continue
            name = "reexported" if found[0].startswith(":- reexport") else "imported"
            arguments = [module.name, modules[module.beside(found[1])].name, found[2]]
            links[name].append(f":- {name}({', '.join(filter(None, arguments))}).")
    yield from [*links["reexported"], *links["imported"]]
    for module in modules.values():
        yield f"\n:- '$set_source_module'({module.name})."
        # A file has one documented module, so the others' headers become plain comments.
        body = _IMPORT.sub("", module.body).replace("/** <module>", "/*")
        yield re.sub(r"\n{3,}", "\n\n", body).strip()
    yield ":- '$set_source_module'(vs_export)."
