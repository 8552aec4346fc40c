"""The dialogue of `versionspace teach`, at the terminal."""

import sys

import click

from versionspace.cli.output import print_lines
from versionspace.cli.progress import status_line
from versionspace.errors import InputError, Undecided
from versionspace.phrases import harmless
from versionspace.space.teaching.asking import Question
from versionspace.space.teaching.lesson import Lesson
from versionspace.spelling import TRUTHS
from versionspace.views.questions import ending_text, instance_lines, split_text, standing_lines
from versionspace.views.words import paragraph

_HELP = {
    "yes": "it is a positive example",
    "no": "it is a negative example",
    "skip": "ask about something else",
    "undo": "take back the last answer",
    "example": "type a positive example of your own",
    "quit": "stop; every answer is saved already",
}


class Dialogue:
    """Asks until the teacher quits, and saves the space at `path` after each answer."""

    def __init__(self, lesson: Lesson, path: str, budget: int | None, has_pool: bool) -> None:
        self._lesson, self._path, self._budget, self._has_pool = lesson, path, budget, has_pool
        self._previous: Question | None = None
        self.has_saved = False

    def run(self) -> None:
        lesson = self._lesson
        while True:
            print_lines([*standing_lines(lesson.space, self._budget), ""])
            try:
                question = lesson.question()
                word = self._ask(question) if question else self._ask_at_end()
            except Undecided as error:
                print_lines([paragraph(str(error))])
                words = ["example", *["undo"] * bool(lesson.turns), "quit"]
                question, word = None, _choice("Go on?", words, "quit")
            if word == "quit":
                return
            self._act(word, question)
            print_lines([""])

    def _ask(self, question: Question) -> str:
        lesson = self._lesson
        row = "" if question.row is None else f", row {question.row} of the pool"
        with status_line.hidden():
            click.secho(f"Question {lesson.turns + 1}{row}", bold=True)
        print_lines(instance_lines(lesson.space, question, self._previous))
        print_lines([split_text(question)])
        self._previous = question
        words = [word for word in _HELP if word != "undo" or lesson.turns]
        return _choice("Is it positive?", words)

    def _ask_at_end(self) -> str:
        """A slip in the last answer can still be taken back."""
        lesson = self._lesson
        print_lines([ending_text(lesson.space, self._has_pool, bool(lesson.skipped))])
        return _choice("Done?", ["undo", "quit"], "quit") if lesson.turns else "quit"

    def _act(self, word: str, question: Question | None) -> None:
        lesson = self._lesson
        if word == "undo":
            lesson.undo()
        elif word == "example":
            if not self._take_example():
                return
        elif question is not None and word == "skip":
            lesson.skip(question)
            return
        elif question is not None:
            lesson.answer(question, word == "yes")
        lesson.space.save(self._path)
        self.has_saved = True

    def _take_example(self) -> bool:
        language = self._lesson.space.language
        domains = {field.column: field.domain or () for field in language.fields}
        cells = {}
        for name, domain in ({"atom": ()} if language.relational else domains).items():
            hint = f" ({', '.join(domain)})" if 0 < len(domain) <= 8 else ""
            if (cell := _line(f"  {name}{hint}: ")) is None:
                return False
            cells[name] = cell
        try:
            self._lesson.show(cells["atom"] if language.relational else cells)
        except InputError as error:
            print_lines([f"Not taken: {error}"])
            return False
        return True


def _choice(question: str, words: list[str], default: str | None = None) -> str:
    """One of the words, of which the start is enough. The end of the input is `quit`."""
    menu = " ".join(f"[{word[0]}]{word[1:]}" for word in words)
    while (line := _line(f"{question} {menu} > ")) is not None:
        typed = line.lower() or default or "?"
        if typed in TRUTHS:
            typed = "yes" if TRUTHS[typed] else "no"
        if found := [word for word in words if word.startswith(typed)]:
            return found[0]
        print_lines(f"  {word:8} {_HELP[word]}" for word in words)
    return "quit"


def _line(prompt: str) -> str | None:
    """What was typed, or None at the end of the input. Piped answers are echoed."""
    try:
        with status_line.hidden():
            line = input(harmless(prompt)).strip()
    except EOFError:
        print_lines([""])
        return None
    if not sys.stdin.isatty():
        print_lines([line])
    return line
