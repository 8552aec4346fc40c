"""Options that several commands share, so that each has one name and one meaning."""

import functools
from collections.abc import Callable
from typing import Any

import click

_Command = Callable[..., None]


class _Limit(click.ParamType[int | None]):
    name = "N|all"

    def convert(self, value: Any, param: Any, ctx: click.Context | None) -> int | None:
        text = str(value).lower()
        if text != "all" and not (text.isdecimal() and len(text) < 19):
            self.fail(f"{value!r} is neither a whole number nor 'all'.", param, ctx)
        return None if text == "all" else int(text)


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")

limit_option = click.option(
    "--limit",
    type=_Limit(),
    metavar="N|all",
    default=100,
    show_default=True,
    help="The most members of S and of G to list.",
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

        if facts and language is None:
            raise click.UsageError("--facts needs a relational language: name it with --language.")
        stated = None if language is None else Language.from_file(language)
        reading = {name: given.pop(name) for name in ("label", "positive", "negative", "ignore")}
        reading["language"] = stated.with_facts(facts) if stated and facts else stated
        command(reading=reading, **given)

    decorated: _Command = with_reading
    for option in reversed(_TABLE_OPTIONS):
        decorated = option(decorated)
    return decorated
