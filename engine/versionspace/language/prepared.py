"""A language as Prolog holds it."""

from functools import lru_cache

from versionspace.bridge import Handle
from versionspace.language.language import Language


def prepared(language: Language) -> Handle:
    # Equal languages may come from other Prolog files, which their messages must name.
    return _prepared(language, language.term if language.has_files else None)


@lru_cache(maxsize=16)
def _prepared(language: Language, _: object) -> Handle:
    return Handle("hypotheses/language", "prepared_language", language.term)
