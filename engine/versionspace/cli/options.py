"""Options that several commands share, so that each has one name and one meaning."""

import functools
import os
import re
from collections.abc import Callable
from typing import Any

import click

from versionspace.limits import MAX_STEPS

_Command = Callable[..., None]


class Limit(click.ParamType[int | None]):
    name = "N|all"

    def convert(self, value: Any, param: Any, ctx: click.Context | None) -> int | None:
        text = str(value).lower()
        if text != "all" and not (text.isdecimal() and len(text) < 19):
            self.fail(
                f"{text[:30]!r} is neither 'all' nor a whole number of at most 18 digits.",
                param,
                ctx,
            )
        return None if text == "all" else int(text)


class _Budget(Limit):
    name = "STEPS|all"

    def convert(self, value: Any, param: Any, ctx: click.Context | None) -> int | None:
        steps = super().convert(re.sub(r"(?<=\d)[_,](?=\d{3})", "", str(value)), param, ctx)
        return MAX_STEPS if steps is None else steps


class _Tolerance(click.ParamType[tuple[int, int]]):
    name = "P,N"

    def convert(self, value: Any, param: Any, ctx: click.Context | None) -> tuple[int, int]:
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", str(value))
        if found is None:
            self.fail(
                f"{value!r} is not two whole numbers, as in 1,2: the positives that a hypothesis "
                "may miss, and the negatives that it may cover.",
                param,
                ctx,
            )
        return int(found[1]), int(found[2])


budget_option = click.option(
    "--budget",
    type=_Budget(),
    metavar="STEPS|all",
    help="The most steps to spend on counting or searching. The default keeps it quick.",
)

tolerate_option = click.option(
    "--tolerate",
    type=_Tolerance(),
    metavar="P,N",
    help="Let a hypothesis miss P positives and cover N negatives.",
)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")

stream_option = click.option(
    "--stream/--no-stream",
    default=None,
    help="Read a CSV or Parquet file in batches; by default, if it is large.",
)


def limit_option_for(what: str, default: int) -> Callable[[_Command], _Command]:
    return click.option(
        "--limit",
        type=Limit(),
        metavar="N|all",
        default=default,
        show_default=True,
        help=f"The most {what}.",
    )


limit_option = limit_option_for("members of S and of G to list", 100)

output_option = click.option(
    "--output", metavar="FILE", help="Write to this file, not to standard output."
)

facts_option = click.option(
    "--facts", metavar="FILE", multiple=True, help="Background knowledge for a relational language."
)

_TABLE_OPTIONS = [
    click.option("--language", metavar="FILE", help="A language file; otherwise one is inferred."),
    click.option("--label", metavar="COLUMN", help="The label column; by default the last."),
    click.option("--positive", metavar="VALUE", help="The label of the positive examples."),
    click.option("--negative", metavar="VALUE", multiple=True, help="A further negative label."),
    click.option("--ignore", metavar="COLUMN", multiple=True, help="A column to leave out."),
    facts_option,
]


def table_options(command: _Command) -> _Command:
    """Add the options that say how to read examples.

    The command gets them as `reading`, the keyword arguments of `read_examples`.
    """

    @functools.wraps(command)
    def with_reading(language: str | None, facts: tuple[str, ...], **given: Any) -> None:
        from versionspace.language import Language

        if facts and language is None and not given.get("resume"):
            raise click.UsageError("--facts needs a relational language: name it with --language.")
        stated = None if language is None else Language.from_file(language)
        reading = {name: given.pop(name) for name in ("label", "positive", "negative", "ignore")}
        reading["language"] = stated.with_facts(facts) if stated and facts else stated
        command(reading=reading, **given)

    decorated: _Command = with_reading
    for option in reversed(_TABLE_OPTIONS):
        decorated = option(decorated)
    return decorated


def save_option(command: _Command) -> _Command:
    """Add `--save`, and refuse before any work a path that is unwritable or one of the inputs.

    It goes below `table_options`. The command gets `save`, a path or None.
    """

    @functools.wraps(command)
    def with_check(**given: Any) -> None:
        if given["save"] is not None:
            check_against_inputs(given["save"], given.get("reading", {}).get("language"))
        command(**given)

    help_text = "Write the model to this file."
    decorated: _Command = click.option("--save", metavar="MODEL", help=help_text)(with_check)
    return decorated


def check_against_inputs(output: str, language: Any = None, *others: str) -> None:
    """Refuse to write over a table or language that the running command was given.

    `language` was read from `--language`, or else from the first of the `others`.
    """
    from versionspace.files import check_output

    given = click.get_current_context().params
    inputs = [given.get(name) for name in ("table", "pool", "language")]
    inputs += [*given.get("facts", ()), *others]
    if given.get("rough"):
        inputs.append(given["resume"])
    if language is not None and (path := given.get("language") or next(iter(others), None)):
        folder = os.path.dirname(path)
        inputs += [os.path.join(folder, file["name"]) for file in language.to_data()["files"]]
    check_output(output, filter(None, inputs))
