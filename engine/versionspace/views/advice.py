"""What to try after a collapse, as commands to paste."""

import shlex
from collections.abc import Iterator, Sequence

from versionspace.space import VersionSpace


def advice_for_a_table(
    space: VersionSpace, source: Sequence[str], language_file: str | None
) -> Iterator[str]:
    """`source` are the words of a command that name the table and say how to read it."""
    yield from advice_for_wrong_labels(space, source)
    if space.language.most_rules > 1:
        yield "  If some labels may be wrong, or the concept takes more rules:"
    else:
        yield "  If the concept is no single conjunction, learn rules or a tree:"
    yield command_line("rules", *source)
    if not space.language.relational:
        yield command_line("tree", *source)
    if space.language.relational:
        helps = "".join(text for text in space.diagnosis if text.startswith("A higher limit helps"))
        limits = [name for name in ("literals", "variables") if f"limit {name}" in helps]
        yield (
            f"  Or add relations to {language_file or 'the language'}, "
            f"or raise its limit on {' and '.join(limits) or 'literals'}."
        )
    elif language_file is None:
        yield "  For a richer language, save this one as a file, edit it and pass it as --language:"
        yield command_line("infer", *source)
    else:
        yield f"  Or enrich {language_file}: subsets, taxonomies, ranges or derived attributes."


def advice_for_wrong_labels(space: VersionSpace, source: Sequence[str]) -> Iterator[str]:
    missed, covered = space.tolerate
    if space.language.most_rules > 1:
        return
    yield "  If some labels may be wrong, find the fewest errors, or allow some:"
    yield command_line("learn", *source, "--best-fit")
    yield command_line("learn", *source, "--tolerate", f"{missed + 1},{covered + 1}")


def advice_for_a_page(space: VersionSpace) -> Iterator[str]:
    """A model does not record the command that made it, so that is pieced together."""
    examples, language = space.examples, space.language
    files = {prefix.rpartition(", ")[0] for prefix in examples.places.prefixes}
    source = [next(iter(files)) or "TABLE" if len(files) == 1 else "TABLE"]
    language_file = None if language.inferred else "LANGUAGE.vsl"
    source += ["--language", language_file] if language_file else []
    if language.relational:
        source += [word for f in language.to_data()["facts"] for word in ("--facts", f["name"])]
    elif examples.label and examples.positive_label:
        source += ["--label", examples.label, "--positive", examples.positive_label]
        reader = examples.reader
        unused = [name for name in reader.order if name not in (examples.label, *reader.columns)]
        source += [word for name in unused if language.inferred for word in ("--ignore", name)]
    return advice_for_a_table(space, source, language_file)


def command_line(*words: str) -> str:
    return f"    {shlex.join(['versionspace', *words])}"
