"""The commands that help to write a language: `infer` and `check`."""

import os
import textwrap

from versionspace.cli.arguments import Arguments
from versionspace.cli.command import subcommand
from versionspace.cli.options import LABELLING
from versionspace.cli.output import print_document, print_json, print_lines


@subcommand("Print the language inferred from a table.", f"TABLE {LABELLING} --json")
def infer(args: Arguments) -> None:
    """Print the language inferred from TABLE, as a .vsl file to edit and give to --language.

    TABLE may also be a problem of Popper or its bias.pl, or Aleph's .b file.
    """
    from versionspace.language import Language
    from versionspace.reading import read_examples

    name = os.path.basename(args.table)
    if name.endswith(".b") or ("bias" in name and name.endswith(".pl")):
        language, notes = Language.from_file(args.table), []
    else:
        examples = read_examples(args.table, classes=True, **args.values(LABELLING))
        language = examples.language
        notes = [] if language.relational else list(examples.notes)
    if args.json:
        print_json({"language": language.text, "notes": notes})
        return
    if not language.relational and examples.positive_label is None:
        notes.append("To learn one concept, end the last line with a colon and the positive label.")
    print_lines(textwrap.fill(n, 100, initial_indent="# ", subsequent_indent="# ") for n in notes)
    print_document(language.text)


@subcommand(
    "Count a language's hypotheses, and test its kinds.",
    "LANGUAGE [TABLE] --budget --json --sheet --facts",
    prolog=["counting/census"],
)
def check(args: Arguments) -> None:
    """Count the instances and hypotheses of LANGUAGE, a .vsl file, and look for mistakes in it.

    Each kind of attribute is tested for the laws that learning relies on, such as that a more
    general constraint covers more. TABLE gives values to test and to count with.
    """
    from versionspace.language import Language
    from versionspace.logic import laws
    from versionspace.reading import Reader
    from versionspace.space.answers.census import Census, language_census
    from versionspace.views.check import check_json, check_lines

    language = Language.from_file(args.language).with_facts(args.facts)
    table = args.instances(args.table, Reader(language))
    found = laws.check(language, table)
    # A kind that breaks a law has no order to count in.
    is_lawful = not any(problem.law for problem in found.problems)
    census = (
        language_census(found.language, table, args.budget) if is_lawful else Census(None, None)
    )
    args.show(check_lines(found, census), lambda: check_json(found, census))
