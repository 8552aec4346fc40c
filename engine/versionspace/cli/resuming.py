"""The examples for `learn`: those of a table, after those of a saved space."""

from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    from versionspace.language import Language
    from versionspace.reading import Examples


def resumed(
    resume: str, table: str | None, reading: dict[str, Any], stream: bool | None
) -> "tuple[Examples, tuple[int, int]]":
    """All the examples, and the errors that the saved space tolerates."""
    from versionspace.loading import load
    from versionspace.space.revising import check_language, pooled
    from versionspace.space.sources import further_examples

    saved = load(resume, "space", click.get_current_context().params["facts"])
    examples, options = saved.examples, dict(reading)
    if (language := options.pop("language")) is not None:
        check_language(
            _without_facts(saved.language), _without_facts(language), resume, "--language"
        )
    if table is None:
        return examples, saved.tolerate
    more = further_examples(examples, table, False if any(saved.tolerate) else stream, **options)
    return pooled([examples, more], [resume, table]), saved.tolerate


def _without_facts(language: "Language") -> "Language":
    """Further examples may bring further facts, so those are no difference."""
    if not language.relational:
        return language
    return language.from_data(language.to_data() | {"facts": []})
