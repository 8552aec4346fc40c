"""A model or a language as Prolog source.

A *short* export states the model's facts, and loads the library from the installed pack. The other
kind carries the modules of the library that answer for the model.
"""

import hashlib
import posixpath
import re
from collections.abc import Iterator, Mapping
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
    r"^:- (use_module|autoload|reexport)\((?!library\()'?([\w./]+)'?(,\s*\[.*?\])?\s*\)\.$",
    re.MULTILINE | re.DOTALL,
)
_COMMENT = re.compile(r"^[ \t]*(?:/\*.*?\*/|%.*?)$", re.MULTILINE | re.DOTALL)

_ONLY_FOR = {
    "clause": ("clauses/",),
    "rules": ("disjunctions", "library/rule_sets", "hypotheses/disjunction_steps"),
    "derived": ("library/formulas",),
    "measure": ("library/measures",),
    "space": ("library/spaces", "hypotheses/narrowing"),
    "decision": ("library/decisions",),
}
"""Parts of the library that are loaded on demand, for a language or a model with this word."""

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
% The rest is the part of the versionspace library that answers for this model, without comments.
% Its modules are renamed, so that they can be loaded beside the library itself and other exports.

declared(Module, Exports) :-
    set_module(Module:base(system)),
    forall(lists:member(Predicate, Exports), Module:export(Predicate)).

linked(Into, Links) :-
    forall(( lists:member(Link, Links), link_predicate(Link, How, From, Predicate) ),
           ( Into:import(From:Predicate), ( How == reexport -> Into:export(Predicate) ; true ) )).

link_predicate(Link, How, From, Predicate) :-
    Link =.. [How, From|Chosen],
    ( Chosen = [Predicates] -> true ; module_property(From, exports(Predicates)) ),
    lists:member(Predicate, Predicates).

:- use_module(library(lists), []).
{library}

:- {prefix}model:model_predicates({prefix}export:{goals}).
"""

_OFFER = """
% A program may go on learning with add_example/3 and the library's other predicates. They are
% inherited rather than imported, so they give way if the program loads library(versionspace).
:- set_module(vs_inherited:base(system)),
   linked(vs_inherited, [use_module(vs_library)]),
   add_import_module(user, vs_inherited, end)."""


@dataclass(frozen=True)
class _Module:
    """A file of the library. `imports` has each directive's name, path, and further argument."""

    name: str
    exports: str
    imports: list[tuple[str, str, str]]
    clauses: str

    @classmethod
    def read(cls, path: str) -> "_Module":
        text = _COMMENT.sub("", (_SOURCES / f"{path}.pl").read_text(encoding="utf-8"))
        header = _HEADER.search(text)
        assert header is not None
        folder, body = posixpath.dirname(path), text[header.end() :]
        return cls(
            "vs_library" if path == _LIBRARY else header[1],
            " ".join(re.sub("%.*", "", header[2]).split()),
            [
                (how, posixpath.normpath(posixpath.join(folder, relative)), chosen)
                for how, relative, chosen in _IMPORT.findall(body)
            ],
            re.sub(r"\n\n+", "\n", _IMPORT.sub("", body)).strip(),
        )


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
    """The modules that `model.pl` and the language's kinds import, but for those of no use."""
    words = {*_words(language)} - {"space", "decision"} | {goals}
    unused = [path for word, paths in _ONLY_FOR.items() if word not in words for path in paths]
    starts = tuple(f"{_LIBRARY}/{path}" for path in unused)
    kinds = {file.name.removesuffix(".pl") for file in (_SOURCES / _LIBRARY / "kinds").iterdir()}
    waiting = [f"{_LIBRARY}/model", *(f"{_LIBRARY}/kinds/{kind}" for kind in sorted(kinds & words))]
    modules: dict[str, _Module] = {}
    for path in waiting:
        is_unused = path.startswith(starts) or (path == _LIBRARY and goals != "space")
        if path not in modules and not is_unused:
            modules[path] = _Module.read(path)
            waiting += [imported for _, imported, _ in modules[path].imports]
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


def _joined(modules: Mapping[str, _Module]) -> Iterator[str]:
    """Exports, reexports and imports come first, so the order of the modules does not matter."""
    for module in modules.values():
        yield f":- declared({module.name}, {module.exports})."
    for wanted in (["reexport"], ["use_module", "autoload"]):
        for module in modules.values():
            if links := [
                f"{how}({modules[path].name}{' '.join(chosen.split())})"
                for how, path, chosen in module.imports
                if how in wanted and path in modules
            ]:
                yield f":- linked({module.name}, [{', '.join(links)}])."
    for module in modules.values():
        yield f"\n:- '$set_source_module'({module.name}).\n{module.clauses}"
    yield ":- '$set_source_module'(vs_export)."
