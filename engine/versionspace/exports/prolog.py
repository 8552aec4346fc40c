"""A model as one Prolog file, which carries the library modules that answer for it."""

import hashlib
import posixpath
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files

from versionspace.bridge import Handle, call
from versionspace.models import Model
from versionspace.models.spellings import check_prolog_export
from versionspace.terms import Term

_SOURCES = files("versionspace._prolog") / "versionspace"
_ATOMIC = (str, int, float)
_HEADER = re.compile(r"^:- module\((\w+),\s*(\[.*?\])\)\.$", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(
    r"^:- (?:use_module|autoload|reexport)\((?!library\()'?([\w./]+)'?(?:,\s*(\[.*?\]))?\s*\)\.$",
    re.MULTILINE | re.DOTALL,
)

_FILE = """\
% {noun}, exported by versionspace. It needs only SWI-Prolog 9.0.4 or later.
%
% An instance is a list of Attribute=Value, in any order; what is left out is missing.

:- encoding(utf8).
:- module({prefix}model,
          {exports}).

:- multifile {prefix}world:exported_world/1.

{prefix}world:exported_world(World) :-
{goals}.

% The rest is the part of the versionspace library that answers for this model. Its modules
% are renamed, so that they can be loaded beside the library itself and other exports.

imported(Into, From, Predicates) :-
    forall(lists:member(Predicate, Predicates), Into:import(From:Predicate)).

imported(Into, From) :-
    module_property(From, exports(Predicates)),
    imported(Into, From, Predicates).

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
"""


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
        return cls(path, header[1], header[2], text[header.end() :])

    def beside(self, relative: str) -> str:
        return posixpath.normpath(posixpath.join(posixpath.dirname(self.path), relative))


def to_prolog(model: Model) -> str:
    """Source that plain `swipl` loads, with the predicates that `query` offers."""
    logic, goals, world = model.in_prolog()
    check_prolog_export(logic.reader)
    handles = list(dict.fromkeys(_in_order(world)))
    names = {word for handle in handles for word in _words(handle.recipe[2])}
    known = (file.name.removesuffix(".pl") for file in (_SOURCES / "kinds").iterdir())
    kinds = [f"kinds/{name}" for name in known if name in names]
    roots = [f"asking/{goals}", *(handle.recipe[0] for handle in handles), *sorted(kinds)]
    modules = _closure(roots)
    variables = {handle: f"Part{number}" for number, handle in enumerate(handles, 1)}
    variables[world] = "World"
    calls = [(modules[handle.recipe[0]].name, _call(handle, variables)) for handle in handles]
    prefix = f"vs{hashlib.sha256(repr(calls).encode()).hexdigest()[:8]}_"

    def renamed(source: str) -> str:
        return re.sub(r"\bvs_", prefix, source)

    return _FILE.format(
        noun=model.noun.capitalize(),
        prefix=prefix,
        exports=modules[roots[0]].exports,
        goals=",\n".join(f"    {renamed(module)}:{goal}" for module, goal in calls),
        library=renamed("\n".join(_library(modules, modules[roots[0]]))),
    )


def _parts(value: object) -> Iterable[object]:
    if isinstance(value, Term):
        return value.args
    return value if isinstance(value, (list, tuple)) else ()


def _in_order(value: object) -> Iterator[Handle]:
    """The handles within a value, each after those that it needs."""
    if isinstance(value, Handle):
        yield from _in_order(value.recipe[2])
        yield value
    for part in _parts(value):
        if type(part) not in _ATOMIC:
            yield from _in_order(part)


def _words(value: object) -> Iterator[str]:
    """The atoms and functors within a value, among them the name of each of its kinds."""
    if isinstance(value, Term):
        yield value.name
    for part in _parts(value):
        if type(part) is str:
            yield part
        elif type(part) not in _ATOMIC:
            yield from _words(part)


def _call(handle: Handle, variables: dict[Handle, str]) -> str:
    _, predicate, arguments = handle.recipe
    texts = [*(_source(argument, variables) for argument in arguments), variables[handle]]
    return f"{predicate}(\n      " + ",\n      ".join(texts) + ")"


def _source(value: object, variables: dict[Handle, str]) -> str:
    if isinstance(value, Handle):
        return variables[value]
    if not any(_in_order(value)):
        return str(call("asking/writing", "source_text", value, 6))
    parts = ", ".join(_source(part, variables) for part in _parts(value))
    return f"'{value.name}'({parts})" if isinstance(value, Term) else f"[{parts}]"


def _closure(roots: Iterable[str]) -> dict[str, _Module]:
    modules: dict[str, _Module] = {}
    waiting = list(roots)
    for path in waiting:
        if path not in modules:
            module = modules[path] = _Module.read(path)
            waiting += [module.beside(found[1]) for found in _IMPORT.finditer(module.body)]
    return modules


def _library(modules: dict[str, _Module], goals: _Module) -> Iterator[str]:
    """Exports and imports come first, so that the order of the modules does not matter."""
    links: dict[str, list[str]] = {"reexported": [], "imported": []}
    for module in modules.values():
        yield f":- exported({module.name},\n          {module.exports})."
    for module in modules.values():
        for found in _IMPORT.finditer(module.body):
            name = "reexported" if found[0].startswith(":- reexport") else "imported"
            arguments = [module.name, modules[module.beside(found[1])].name, found[2]]
            links[name].append(f":- {name}({', '.join(filter(None, arguments))}).")
    yield from [*links["reexported"], *links["imported"], f":- imported(vs_model, {goals.name})."]
    for module in modules.values():
        yield f"\n:- '$set_source_module'({module.name})."
        # A file has one documented module, so the others' headers become plain comments.
        body = _IMPORT.sub("", module.body).replace("/** <module>", "/*")
        yield re.sub(r"\n{3,}", "\n\n", body).strip()
    yield ":- '$set_source_module'(vs_model)."
