"""The errors that callers can act on."""

from typing import TypeVar

_T = TypeVar("_T")


class VersionSpaceError(Exception):
    """A failure whose message is written for the user: what happened, where, and the remedy."""


class InputError(VersionSpaceError, ValueError):
    """Bad input: a table, language, model, goal or option."""


class UnlistedError(InputError):
    """There is too much to list. The space itself can still learn and classify."""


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
