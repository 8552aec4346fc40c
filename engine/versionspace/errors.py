"""The errors that callers can act on."""


class VersionSpaceError(Exception):
    """A failure whose message is written for the user: what happened, where, and the remedy."""


class InputError(VersionSpaceError, ValueError):
    """Bad input: a table, language, model, goal or option."""


class UnlistedError(InputError):
    """A kind has too many constraints to list. The space itself can still learn and classify."""


class SetupError(VersionSpaceError, RuntimeError):
    """Something that must be installed is missing or unusable."""
