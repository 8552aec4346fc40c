"""What to tell the author of a file that does not parse."""

from collections.abc import Collection, Sequence

from versionspace.errors import InputError
from versionspace.language.words import Word, listed, suggest

_FORMS = {
    "attribute": "attribute NAME: KIND, or attribute NAME = EXPRESSION",
    "column": "column NAME: KIND, or column NAME = EXPRESSION",
    "either": "either { ATTRIBUTES } or { ATTRIBUTES }",
    "include": 'include "FILE"',
    "kind": 'kind NAME: KIND, or kind NAME from "FILE"',
    "label": "label COLUMN: VALUE",
    "limit": "limit constraints NUMBER, or limit literals NUMBER",
    "relation": "relation NAME(+TYPE, -TYPE, #TYPE)",
    "target": "target NAME(TYPE, TYPE)",
}
_QUOTING = 'A name or value that holds spaces or signs goes in double quotes, as in "very hot".'
_STRAIGHT = 'Use straight double quotes ("), which a word processor may have replaced.'
_BY_CHARACTER = {
    **dict.fromkeys("“”„‟«»", _STRAIGHT),
    **dict.fromkeys("'‘’‚`", 'Put the whole name or value in straight double quotes (").'),
    **dict.fromkeys("[]", "A list of values goes in braces: { a, b }."),
    **dict.fromkeys("，、", "Use a plain comma (,)."),
    **dict.fromkeys(";；", "Commas or line breaks separate values, and line breaks statements."),
    **dict.fromkeys("&|!", f"Conditions are joined by the words and, or and not. {_QUOTING}"),
    "%": f"A comment starts with #, and a remainder is written with mod. {_QUOTING}",
    "：": "Use a plain colon (:).",
    "…": "A range has two full stops between its ends: integer 0..10.",
    "?": "? stands for a missing value, and is never declared. " + _QUOTING,
    '"': 'Close the quotes on the same line. Within them, write \\" for a quote.',
}


def syntax_mistake(read: Sequence[Word], expected: Collection[str]) -> InputError:
    """The error for the last word read, where the parser expected one of other terminals."""
    word = read[-1]
    if "ATTRIBUTE" in expected and word.type == "NAME":
        remedy = f"A statement starts with {listed(_FORMS)}."
        return word.mistake(f"{word} starts no statement", suggest(word, _FORMS, remedy))
    if opening := _unclosed(read):
        return opening.mistake(
            "this bracket is never closed", "Close it before the next statement."
        )
    if word.type in ("_NEWLINE", "$END"):
        return word.mistake("the line ends too early", _remedy(read, expected))
    problem = f"{word.spelling[:40]!r} is out of place"
    if word.spelling == '"':
        problem = "these quotes are never closed"
    return word.mistake(problem, _BY_CHARACTER.get(word.spelling) or _remedy(read, expected))


def _remedy(read: Sequence[Word], expected: Collection[str]) -> str:
    word = read[-1]
    keywords = (w.spelling for w in reversed(read[:-1]) if w.type.lower() in _FORMS)
    keyword = next(keywords, None)
    if "ATTRIBUTE" in expected or keyword is None:
        return f"A statement starts with {listed(_FORMS)}, and a comment with #."
    if "HASH" in expected:
        return "Mark each argument: +TYPE is an input, -TYPE an output and #TYPE a constant."
    if word.type.lower() in _FORMS or (word.spelling in _FORMS and "_NEWLINE" in expected):
        return "Start each statement on a line of its own."
    if len(expected) == 1 and read[-3:][0].type == "NAME" and read[-2].type == "NAME":
        if keyword != "limit":
            return "Values go in braces, as in nominal { a, b }, and a range reads integer 0..10."
    if "MINUS" in expected:
        if word.type in ("COMPARISON", "EQUALS") and "NAME" not in expected:
            return "Join two comparisons with and, as in 1 < x and x < 5."
        return f"An expression reads like x + 1 < y and color = red. {_QUOTING}"
    if _is_among_values(read):
        return f"Commas or line breaks separate the values. {_QUOTING}"
    if word.spelling == "(" and keyword not in ("target", "relation"):
        return "Values go in braces, as in nominal { a, b }, and a range reads integer 0..10."
    form = f"Write {_FORMS[keyword]}."
    return form if word.type in ("_NEWLINE", "$END") else f"{form} {_QUOTING}"


def _open_brackets(read: Sequence[Word]) -> list[int]:
    """Where the brackets stand that are open before the last word."""
    opened: list[int] = []
    for index, word in enumerate(read[:-1]):
        if word.spelling in ("{", "("):
            opened.append(index)
        elif word.spelling in ("}", ")"):
            opened.pop()
    return opened


def _is_among_values(read: Sequence[Word]) -> bool:
    opened = _open_brackets(read)
    return bool(opened) and read[opened[-1] - 1].type not in ("EITHER", "OR")


def _unclosed(read: Sequence[Word]) -> Word | None:
    """The open bracket, if the line of the mistake looks like a new statement."""
    if not _is_among_values(read):
        return None
    opening = read[_open_brackets(read)[-1]]
    for word in read[-2:]:
        text = word.file.text
        start = text.rfind("\n", 0, word.offset) + 1
        starts_line = start > opening.offset and not text[start : word.offset].strip()
        if word.spelling in _FORMS and starts_line:
            return opening
    return None
