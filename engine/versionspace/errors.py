"""The errors that callers can act on."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

_T = TypeVar("_T")


class VersionSpaceError(Exception):
    """A failure whose message is written for the user: what happened, where, and the remedy."""


class InputError(VersionSpaceError, ValueError):
    """Bad input: a table, language, model, goal or option."""


class ColumnsError(InputError):
    """Columns of a table that need a correction or a decision, all in one message.

    `faults` has the sentences on each column, and `rows` the indices of the rows that they cite.
    `options`, if any, would let the same command go on.
    """

    faults: Mapping[str, str] = {}
    rows: Sequence[int] = ()
    options: Sequence[str] = ()

    @classmethod
    def of(
        cls,
        faults: Mapping[str, str],
        advice: str = "",
        options: Sequence[str] = (),
        rows: Sequence[int] = (),
    ) -> "ColumnsError":
        lines = list(faults.values())
        if len(lines) > 1:
            more = [f"... and {len(lines) - 20:,} more."] * (len(lines) > 20)
            lines = [
                f"{len(lines):,} columns need a decision.",
                *(f"  {n}" for n in lines[:20] + more),
            ]
        error = cls((" " if len(lines) == 1 else "\n").join(filter(None, [*lines, advice])))
        error.faults, error.options, error.rows = faults, options, rows
        return error


class UnlistedError(InputError):
    """There is too much to list. The space itself can still learn and classify."""


class Undecided(VersionSpaceError):
    """`ask` could neither find a question nor prove that none is left."""


class SetupError(VersionSpaceError, RuntimeError):
    """Something that must be installed is missing or unusable."""


def damaged(what: str) -> InputError:
    """The error for parts of a model file, named in the plural, that are not as they were saved."""
    return InputError(f"The saved {what} are damaged. Learn and save the model again.")


def checked(data: object, shape: type[_T], what: str) -> _T:
    """Saved data as a `shape`, such as a dataclass or `list[str]`. `what` is as for `damaged`."""
    import msgspec

    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError:
        raise damaged(what) from None
