"""Every option of every command, defined once so that each has one name and one meaning."""

import re
from collections.abc import Mapping
from typing import Any

import click

from versionspace.limits import MAX_STEPS

LABELLING = "--label --positive --negative --ignore --sheet"
READING = f"--language {LABELLING} --facts"
WEIGHTS = "--sample-weight --class-weight"


class Whole(click.ParamType[int | None]):
    """A whole number, which may group its thousands, or one of some `words` for a value."""

    name = "N"

    def __init__(self, least: int = 0, most: int = MAX_STEPS, **words: int | None) -> None:
        self.least, self.most, self.words = least, most, words

    def convert(self, value: Any, param: Any, ctx: click.Context | None) -> int | None:
        text = re.sub(r"(?<=\d)[_,](?=\d{3})", "", str(value).strip().lower())
        if text in self.words:
            return self.words[text]
        if not (text.isdecimal() and self.least <= float(text) <= self.most):
            end = f"to {self.most:,}" if self.most < MAX_STEPS else "up, of at most 18 digits"
            others = "".join(f", nor {word!r}" for word in self.words)
            wanted = f"a whole number from {self.least} {end}{others}"
            self.fail(f"{str(value)[:30]!r} is not {wanted}.", param, ctx)
        return int(text)


def _tolerance(_: object, __: object, given: str | None) -> tuple[int, int] | None:
    if given is None:
        return None
    if found := re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*", given):
        return int(found[1]), int(found[2])
    raise click.BadParameter(
        f"{given!r} is not two whole numbers, as in 1,2: the positives that a hypothesis "
        "may miss, and the negatives that it may cover."
    )


def _class_weights(_: object, __: object, given: tuple[str, ...]) -> str | dict[str, float] | None:
    if given == ("balanced",):
        return "balanced"
    pairs = [text.rsplit("=", 1) for text in given]
    try:
        return {label: float(weight) for label, weight in pairs} or None
    except ValueError:
        raise click.BadParameter("give balanced, or LABEL=NUMBER for each class.") from None


class _OneOf(click.Choice[str]):
    def __init__(self, words: str) -> None:
        super().__init__(words.split(), case_sensitive=False)

    def get_missing_message(self, param: click.Parameter, ctx: click.Context | None) -> str:
        return f"Choose from {', '.join(self.choices)}."


def option(usage: str, help: str, **settings: Any) -> click.Option:
    """`usage` is as in the help: `--json`, `--label COLUMN`, or `--ignore COLUMN...` to repeat."""
    names, _, value = usage.replace(", ", ",").partition(" ")
    if value.endswith("..."):
        help, settings["multiple"] = f"{help} Repeatable.", True
    form = {"metavar": value.removesuffix("...")} if value else {"is_flag": True}
    return click.Option(names.split(","), help=help, show_default=bool(value), **form | settings)


def limit(what: str, default: int) -> click.Option:
    return option("--limit N|all", f"The most {what}.", type=Whole(all=None), default=default)


_ALL = [
    # Reading a table
    option(
        "--language FILE",
        "The hypothesis language: a .vsl file, Popper's bias.pl or Aleph's .b file. "
        "By default it is inferred from the table.",
    ),
    option("--label COLUMN", "The label column; by default the last."),
    option("--positive VALUE", "The positive examples' label. Pairs such as yes/no need none."),
    option("--negative VALUE...", "A third label beside such a pair, to count as negative."),
    option("--ignore COLUMN...", "A column to leave out."),
    option("--sheet NAME", "A workbook's sheet; by default the first that holds examples."),
    option("--facts FILE...", "Prolog background knowledge for a relational language."),
    option(
        "--stream/--no-stream",
        "Read a CSV or Parquet file in batches; by default, if it is large.",
        default=None,
    ),
    option("--sample-weight COLUMN", "Weigh each row by this column. A 2 counts as two rows."),
    option(
        "--class-weight LABEL=W...",
        "Weigh the rows of one class. Or write balanced, to make all classes weigh the same.",
        callback=_class_weights,
    ),
    # The result
    option("--save MODEL", "Save the result as a JSON file, for the other commands."),
    option("--output FILE", "Write to this file, not to standard output."),
    option("--json", "Print the result as JSON."),
    limit("members of S and of G to list", 100),
    option(
        "--budget STEPS|all",
        "The most steps to spend on counting or searching. The default is some millions. "
        "An answer that was cut short says so.",
        type=Whole(all=MAX_STEPS),
    ),
    # Spaces and best fits
    option("--resume MODEL", "Go on from a saved space. TABLE may then be left out."),
    option("--trace", "Show S and G after each example, and why they change."),
    option(
        "--tolerate P,N",
        "Let a hypothesis miss P positives and cover N negatives.",
        callback=_tolerance,
    ),
    option(
        "--rough",
        "Where equal instances have both labels, find two spaces: the certain one takes them as "
        "negative, and the possible one as positive.",
    ),
    option("--best-fit", "Find the one hypothesis with the fewest errors."),
    option("--top N", "List the best N hypotheses.", type=Whole(1)),
    option("--remaining", "Drop the examples that it gets wrong, and find the space of the rest."),
    option("--certainty COLUMN", "Weigh each example by this column, from 1 (positive) to -1."),
    option(
        "--balance F",
        "From 0, where only excluding negatives counts, to 1, where only covering positives "
        "does.  [default: 0.5]",
        type=float,
    ),
    # Rules and trees
    option(
        "--exact, --smallest",
        "Fit every example that can be fitted, with the smallest model that a search finds. "
        "By default, rare cases count as noise.",
    ),
    option("--max-rules N", "The most rules in the list.", type=Whole()),
    option("--max-conditions N", "The most conditions in one rule.", type=Whole(1)),
    option("--max-size N", "The most conditions in all the rules together.", type=Whole()),
    option(
        "--incremental",
        "Learn example by example: keep groups of positives that each have a version space, "
        "and give one rule for each.",
    ),
    option("--spaces", "For each rule, show S and G of the hypotheses that could take its place."),
    option("--no-prune", "Grow the textbook's ID3 tree: by plain information gain, and unpruned."),
    option("--max-depth N", "The most tests from the root to a leaf.", type=Whole()),
    option("--max-leaves N", "The most leaves.", type=Whole(1)),
    option("--rules", "Print the tree as a list of rules."),
    option(
        "--learner NAME...",
        "majority (always the commonest label), space, rules or tree; by default all.",
        type=_OneOf("majority space rules tree"),
    ),
    option("--folds N", "The number of folds.", type=Whole(2), default=10),
    option("--seed N", "Decides which rows share a fold.", type=Whole(0, 2**32 - 1), default=0),
    # Pictures and documents
    option(
        "--picture NAME",
        "For a space: lattice, rectangles or sizes. For other models: tree, coverage (rules) or "
        "hypothesis (a best fit). For any: taxonomies. By default, the one that suits the model.",
        type=_OneOf("lattice rectangles sizes tree coverage hypothesis taxonomies"),
    ),
    option("--attribute NAME...", "An axis of the rectangles (give two), or a taxonomy to draw."),
    option("--after N", "Draw the space after its first N examples.", type=Whole()),
    option("--title TEXT", "For the heading; by default the name of MODEL."),
    option(
        "--to FORMAT",
        "prolog: a file for plain swipl. language: the language as a Prolog term. sql: a query "
        "that classifies a table's rows. clauses: the definition of a relational target. "
        "markdown, latex: the steps of a space as a worked solution.",
        type=_OneOf("prolog language clauses sql markdown latex"),
        required=True,
    ),
    option("--table NAME", "With --to sql: the table to query.", default="data"),
    option("--short", "With --to prolog: write only the model's facts, for the installed pack."),
]
OPTIONS: Mapping[str, click.Option] = {each.opts[0]: each for each in _ALL}
