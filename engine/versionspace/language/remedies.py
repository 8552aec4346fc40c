"""What to tell the author of a file that does not parse."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from versionspace.errors import InputError
from versionspace.language.relational import predicate_name
from versionspace.language.words import BRACKETS, Word, listed, suggest

_FORMS = {
    "attribute": "attribute NAME: KIND, or attribute NAME = EXPRESSION",
    "column": "column NAME: KIND, or column NAME = EXPRESSION",
    "either": "either { ATTRIBUTES } or { ATTRIBUTES }",
    "for": "for a in SET { STATEMENTS }, or for a, b in pairs of SET { STATEMENTS }, where SET is "
    "columns, { a, b, c } or 1..9",
    "include": 'include "FILE"',
    "kind": 'kind NAME: KIND, or kind NAME from "FILE"',
    "label": "label COLUMN: VALUE",
    "limit": "limit constraints NUMBER, or limit literals NUMBER",
    "all": "all positive",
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
_BY_ENDING = {
    **dict.fromkeys(["csv", "tsv"], "This looks like a table, where a language file belongs."),
    "pl": 'This looks like Prolog. Name it in a language file: kind NAME from "FILE".',
}
_BRACES = "Values go in braces after the kind, as in nominal { a, b }. A range reads integer 0..10."
_RULES = (
    'A rule reads like number -> digit | digit number, or digit -> "0".."9". Text goes in double '
    'quotes, and "" is the empty alternative. Write a repetition or an option as a rule of its own.'
)
_ENDS = ("_NEWLINE", "$END")
_MARKED = re.compile(r"\((?:[^#\n]*,)? *#\w")


def syntax_mistake(read: Sequence[Word], expected: Collection[str]) -> InputError:
    """The error for the last word read, where the parser expected one of other terminals."""
    word, statement = read[-1], _statement(read)
    if not statement:
        remedy = f"A statement starts with {listed(_FORMS)}, and a comment with #."
        misplaced = _BY_ENDING.get(word.file.name.rpartition(".")[2].lower())
        remedy = misplaced or suggest(word, _FORMS, remedy)
        return word.mistake(f"{word} starts no statement", remedy)
    if opening := _unclosed(statement, word):
        if statement[0].type == "TARGET" and _MARKED.match(word.file.text, opening.offset):
            return opening.mistake(
                "a target's arguments take no #, which here starts a comment",
                "Write the type alone. A relation with #TYPE can test it against a constant.",
            )
        return never_closed(opening)
    if statement[0].type in ("TARGET", "RELATION") and len(statement) > 2:
        # A name that Prolog cannot read is the earlier mistake, and the harder to see.
        predicate_name(statement[1])
    if word.type in _ENDS:
        problem = "the line ends too early"
    elif word.spelling == '"':
        problem = "these quotes are never closed"
    else:
        problem = f"{word} is out of place"
    if _is_in_grammar(statement) and word.spelling not in "\"“”'‘’":
        return word.mistake(problem, _RULES)
    remedy = _BY_CHARACTER.get(word.spelling) or _remedy(word, statement, expected)
    return word.mistake(problem, remedy)


def never_closed(bracket: Word) -> InputError:
    closing = "}" if bracket.spelling == "{" else ")"
    return bracket.mistake("this bracket is never closed", f"Add the missing {closing}.")


def _remedy(word: Word, statement: Sequence[Word], expected: Collection[str]) -> str:
    keyword, previous = statement[0].spelling, statement[-1]
    form = f"Write {_FORMS[keyword]}."
    if "HASH" in expected:
        return "Mark each argument: +TYPE is an input, -TYPE an output and #TYPE a constant."
    # After a kind and one more name, the parser waits for the rest of a range.
    awaits_range = len(expected) == 1 and [w.type for w in statement[-2:]] == ["NAME", "NAME"]
    if (word.spelling in _FORMS and "_NEWLINE" in expected) or (
        awaits_range and previous.spelling in _FORMS
    ):
        return "Start each statement on a line of its own."
    if keyword in ("target", "relation", "limit", "either", "for", "all"):
        return form
    if keyword in ("attribute", "column") and any(w.type == "EQUALS" for w in statement):
        if word.type in ("COMPARISON", "EQUALS") and "NAME" not in expected:
            return "Join two comparisons with and, as in 1 < x and x < 5."
        return f"An expression reads like x + 1 < y and color = red. {_QUOTING}"
    if awaits_range or (word.spelling in ("(", "{") and keyword != "label"):
        return _BRACES
    if _open_brackets(statement):
        return f"Commas or line breaks separate the values. {_QUOTING}"
    return form if word.type in _ENDS else f"{form} {_QUOTING}"


def _statement(read: Sequence[Word]) -> list[Word]:
    """The words before the last in its innermost statement, less those of finished blocks."""
    statements: list[list[Word]] = [[]]
    depth = 0
    for word in read[:-1]:
        current = statements[-1]
        if word.spelling == "{" and _opens_block(current):
            statements.append([])
        elif depth == 0 and word.spelling == "}":
            statements.pop()
        elif depth == 0 and word.type == "_NEWLINE":
            current.clear()
        else:
            current.append(word)
            depth += BRACKETS.get(word.spelling, 0)
    return statements[-1]


def _opens_block(statement: Sequence[Word]) -> bool:
    """Whether a brace after these words holds statements, and not values."""
    is_body = statement[0].type == "FOR" and statement[-1].type not in ("IN", "OF")
    return is_body or statement[0].type == "EITHER"


def _is_in_grammar(statement: Sequence[Word]) -> bool:
    opened = _open_brackets(statement)
    return any(a.spelling == "grammar" and b in opened for a, b in pairwise(statement))


def _open_brackets(words: Sequence[Word]) -> list[Word]:
    opened: list[Word] = []
    for word in words:
        if BRACKETS.get(word.spelling) == 1:
            opened.append(word)
        elif word.spelling in BRACKETS:
            opened.pop()
    return opened


def _unclosed(statement: Sequence[Word], word: Word) -> Word | None:
    """The open bracket, if the line of the mistake looks like a new statement."""
    if opened := _open_brackets(statement):
        for suspect in (statement[-1], word):
            between = word.file.text[opened[-1].offset : suspect.offset]
            if suspect.spelling in _FORMS and between.rstrip(" \t").endswith("\n"):
                return opened[-1]
    return None
