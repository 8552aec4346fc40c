"""Small jobs on users' text that tables and language files share."""

from collections.abc import Iterable

from versionspace.errors import InputError


def decode(data: bytes, name: str) -> str:
    """The text of the file `name`, saved as UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if best is None:
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")
    return str(best)


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that is spelled most like `word`, if any is at least `cutoff` alike."""
    from difflib import get_close_matches

    spellings = {choice.casefold()[:100]: choice for choice in choices}
    matches = get_close_matches(word.casefold()[:100], spellings, 1, cutoff)
    return spellings[matches[0]] if matches else None
