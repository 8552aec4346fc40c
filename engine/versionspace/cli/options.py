"""Options that several commands share, so that each has one name and one meaning."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

import click

from versionspace.cli.values import Tolerance, Whole
from versionspace.limits import MAX_STEPS

Callback: TypeAlias = Callable[..., None]
Decorator: TypeAlias = Callable[[Callback], Callback]


def combined(options: Sequence[Decorator]) -> Decorator:
    """One decorator that adds the options in this order."""
    return lambda callback: functools.reduce(lambda f, add: add(f), reversed(options), callback)


def limit_option_for(what: str, default: int) -> Decorator:
    return click.option(
        "--limit",
        type=Whole(words={"all": None}),
        metavar="N|all",
        default=default,
        show_default=True,
        help=f"The most {what}.",
    )


limit_option = limit_option_for("members of S and of G to list", 100)

budget_option = click.option(
    "--budget",
    type=Whole(words={"all": MAX_STEPS}),
    metavar="STEPS|all",
    help="The most steps to spend on counting or searching. The default is some millions, "
    "and an answer that it cuts short says so.",
)

tolerate_option = click.option(
    "--tolerate",
    type=Tolerance(),
    metavar="P,N",
    help="Let a hypothesis miss P positives and cover N negatives.",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")

stream_option = click.option(
    "--stream/--no-stream",
    default=None,
    help="Read a CSV or Parquet file in batches; by default, if it is large.",
)

save_option = click.option(
    "--save", metavar="MODEL", help="Save the result as a JSON file, for the other commands."
)

output_option = click.option(
    "--output", metavar="FILE", help="Write to this file, not to standard output."
)

facts_option = click.option(
    "--facts",
    metavar="FILE",
    multiple=True,
    help="Prolog background knowledge for a relational language. Repeatable.",
)

sheet_option = click.option(
    "--sheet", metavar="NAME", help="A workbook's sheet; by default the first that holds examples."
)

_language_option = click.option(
    "--language",
    metavar="FILE",
    help="The hypothesis language: a .vsl file, Popper's bias.pl or Aleph's .b file. "
    "By default it is inferred from the table.",
)

_LABELLING = {
    "label": click.option(
        "--label", metavar="COLUMN", help="The label column; by default the last."
    ),
    "positive": click.option(
        "--positive",
        metavar="VALUE",
        help="The label of the positive examples. Pairs such as yes/no or 1/0 need none.",
    ),
    "negative": click.option(
        "--negative",
        metavar="VALUE",
        multiple=True,
        help="A third label beside such a pair, to count as negative. Repeatable.",
    ),
    "ignore": click.option(
        "--ignore", metavar="COLUMN", multiple=True, help="A column to leave out. Repeatable."
    ),
    "sheet": sheet_option,
}

label_options = combined(list(_LABELLING.values()))
LABEL_OPTIONS = [f"--{name}" for name in _LABELLING]
READING_OPTIONS = ["--language", *LABEL_OPTIONS, "--facts"]
READING_SECTION = {"Reading the table": READING_OPTIONS}


def reading_options(callback: Callback) -> Callback:
    """Add the options that say how to read examples.

    The command gets them as `reading`, the keyword arguments of `read_examples`.
    """

    @functools.wraps(callback)
    def with_reading(language: str | None, facts: tuple[str, ...], **given: Any) -> None:
        from versionspace.language import Language
        from versionspace.reading.relational_files import problem_language

        stated = None if language is None else Language.from_file(language)
        if stated is None and not given.get("resume"):
            stated = problem_language(given.get("table"), None)
            if facts and stated is None:
                raise click.UsageError(
                    "--facts needs a relational language: name it with --language."
                )
        reading = {name: given.pop(name) for name in _LABELLING}
        stated = stated and stated.with_facts(facts)
        callback(reading=reading | {"language": stated}, **given)

    return combined([_language_option, label_options, facts_option])(with_reading)
