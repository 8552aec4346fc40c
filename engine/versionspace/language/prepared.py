"""A language as Prolog holds it."""

from functools import lru_cache

from versionspace.bridge import Handle
from versionspace.language.language import Language


@lru_cache(maxsize=16)
def prepared(language: Language) -> Handle:
    return Handle("language", "prepared_language", language.term)
