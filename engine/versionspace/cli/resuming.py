"""The examples for `learn`: those of a table, after those of a saved space."""

from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from versionspace.language import Language
    from versionspace.reading import Examples
    from versionspace.space import VersionSpace

resume_option = click.option(
    "--resume", metavar="MODEL", help="Go on from a saved space; TABLE may then be left out."
)


def resumed(
    resume: str, table: str | None, reading: dict[str, Any], stream: bool | None = False
) -> "tuple[Examples, VersionSpace]":
    """All the examples, and the space as it was saved."""
    from versionspace.models import load
    from versionspace.space.revising import check_language, pooled
    from versionspace.space.scale.streaming import further_examples

    saved = load(resume, "space", click.get_current_context().params["facts"])
    examples, options = saved.examples, dict(reading)
    if (language := options.pop("language")) is not None:
        check_language(
            _without_facts(saved.language), _without_facts(language), resume, "--language"
        )
    if table is None:
        return examples, saved
    more = further_examples(examples, table, False if any(saved.tolerate) else stream, **options)
    return pooled([examples, more], [resume, table]), saved


def _without_facts(language: "Language") -> "Language":
    """Further examples may bring further facts, so those are no difference."""
    if not language.relational:
        return language
    return language.from_data(language.to_data() | {"facts": []})
