"""Calling Prolog predicates with Python values.

``module`` always names a file below ``prolog/versionspace/``, without ``.pl``. It is loaded on
first use. Where a predicate gives a result, that is its last argument, which callers leave out.

``error(versionspace(Message), _)`` is raised as an `InputError`. Any other Prolog exception but a
stack overflow is a fault of this library, and is raised as a `PrologError`.
"""

import itertools
from collections.abc import Generator, Iterator, Sequence
from typing import Any

from versionspace import limits
from versionspace.bridge import owner
from versionspace.bridge.owner import Job, Owner
from versionspace.bridge.runtime import PrologError, source_file
from versionspace.bridge.wire import Encoder, Kept, atom, decode
from versionspace.errors import InputError, SetupError, UnlistedError

_LARGEST_PAGE = 4096
_READ_AHEAD_FROM = 512
_REFUSALS = {"unlisted": UnlistedError, "too_many_constraints": UnlistedError, "setup": SetupError}


def start(*modules: str) -> None:
    """Begin to boot Prolog and load the modules, without waiting.

    This is for the command, which has the process to itself: Prolog's main thread is then the
    bridge's own. Whatever goes wrong is raised by the first call that needs the modules.
    """
    for module in modules or ("bridge",):
        Job(f"holds({source_file(module)},true)").submit()


def call(module: str, predicate: str, *args: Any) -> Any:
    """Return the first result of a predicate that must succeed."""
    encoder = Encoder()
    return _run(Job(f"call({_goal(encoder, module, predicate, args)})", encoder.steps))


def holds(module: str, predicate: str, *args: Any) -> bool:
    """Whether a predicate succeeds on just these arguments."""
    encoder = Encoder()
    goal = f"{atom(predicate)}({encoder.terms(args)})" if args else atom(predicate)
    return bool(_run(Job(f"holds({source_file(module)},{goal})", encoder.steps)))


def pages(
    module: str, predicate: str, *args: Any, ints: bool = False, largest: int = _LARGEST_PAGE
) -> Generator[Sequence[Any], None, None]:
    """Yield all results lazily, in pages that grow from one result to the ``largest``.

    The goal runs in a Prolog engine, which copies it once and has global variables of its own.
    With ``ints``, results must be integers or nested lists of them, and come as plain lists.
    """
    encoder, key = Encoder(), owner.current.new_key()
    goal = _goal(encoder, module, predicate, args)
    route = "ints" if ints else "terms"
    job = Job(f"open({goal},{key},{route},{largest})", encoder.steps, key)
    try:
        page, size = _run(job), 1
        while len(page) == size:
            job = Job(f"next({key})", cursor=key)
            if size >= _READ_AHEAD_FROM:
                job.submit()
            yield page
            page, size = _run(job), min(2 * size, largest)
        if page:
            yield page
    finally:
        job.cancel()
        owner.current.dropped.append(key)


def solutions(module: str, predicate: str, *args: Any, ints: bool = False) -> Iterator[Any]:
    """Yield all results lazily, one by one. See `pages`."""
    return itertools.chain.from_iterable(pages(module, predicate, *args, ints=ints))


class Handle(Kept):
    """The result of a call, kept inside Prolog. In any argument it stands for that term.

    The call is made on first use, and again after a fork or unpickling. A handle therefore keeps
    its arguments alive, other handles included, so avoid long chains of them.
    """

    __slots__ = ("__weakref__", "_holder", "_key", "_ready", "_recipe")

    def __init__(self, module: str, predicate: str, *args: Any) -> None:
        self._recipe = (module, predicate, args)
        self._key = owner.current.new_key()
        self._holder: Owner | None = None
        self._ready: Owner | None = None

    def key(self) -> str:
        """Make sure that Prolog has the term, and return the name of its global variable."""
        if self._ready is not owner.current:
            encoder = Encoder()
            goal = _goal(encoder, *self._recipe)
            self._holder = owner.current  # Even an interrupted call may have stored the term.
            _run(Job(f"keep({goal},{self._key})", encoder.steps))
            self._ready = owner.current
        return self._key

    def __del__(self) -> None:
        if self._holder is not None:
            self._holder.dropped.append(self._key)

    def __reduce__(self) -> tuple[type["Handle"], tuple[Any, ...]]:
        module, predicate, args = self._recipe
        return Handle, (module, predicate, *args)

    def __repr__(self) -> str:
        return f"<Handle {self._recipe[0]}:{self._recipe[1]}>"


def _goal(encoder: Encoder, module: str, predicate: str, args: Sequence[Any]) -> str:
    """The three arguments that most actions begin with: file, goal and result."""
    inputs = f"{encoder.terms(args)}," if args else ""
    return f"{source_file(module)},{atom(predicate)}({inputs}Out),Out"


def _run(job: Job) -> Any:
    status, result = decode(job.reply())
    if status == "ok":
        return result
    if status == "input":
        reason, message = result
        raise _REFUSALS.get(reason, InputError)(message)
    if status == "memory":
        raise UnlistedError(
            f"This needs more than the {limits.PROLOG_STACK_BYTES >> 20} MB of memory that Prolog "
            "may use. Try fewer attributes, values or examples."
        )
    raise PrologError(result)
