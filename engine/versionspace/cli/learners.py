"""The commands for tables with any number of classes: `rules`, `tree` and `evaluate`."""

from versionspace.cli.arguments import Arguments
from versionspace.cli.command import LEARNER_MODULES, subcommand
from versionspace.cli.options import READING, WEIGHTS, limit, option
from versionspace.cli.progress import status_line

_READING = {"Reading the table": f"{READING} {WEIGHTS}"}
_RULE_SEARCH = "--exact --max-rules --max-conditions --max-size --budget"
_TREE_LIMITS = "--max-depth --max-leaves --budget"


@subcommand(
    "Learn a list of rules from a table.",
    "TABLE --save --spaces --limit --json",
    {"Learning": f"{_RULE_SEARCH} --incremental", **_READING},
    own=[limit("members of each S and G to list with --spaces", 5)],
    needs={"--limit": "--spaces"},
    excludes={"--incremental": f"{_RULE_SEARCH} {WEIGHTS}"},
    prolog=LEARNER_MODULES,
)
def rules(args: Arguments) -> None:
    """Learn rules for the classes in TABLE. The first rule that matches gives the label.

    For relational examples, or a folder with a problem of Popper, the rules are a Prolog program.
    With --exact it is the smallest that fits; --budget and Ctrl-C give the best so far.
    """
    from versionspace.learners.rules import learn_rules
    from versionspace.reading import read_examples
    from versionspace.views.rules import rules_json, rules_lines

    reading = args.reading()
    args.check_output(args.save, reading["language"])
    if args.incremental:
        from versionspace.learners.rules.dynamic import DynamicSpace

        found = DynamicSpace.of(read_examples(args.table, **reading)).rule_set()
    else:
        search = args.values(f"{_RULE_SEARCH} {WEIGHTS}")
        with status_line.task("Searching") as progress:
            found = learn_rules(args.table, **reading, **search, progress=progress)
    shown = args.values("--spaces --limit")
    lines = rules_lines(found, **shown, is_tolerant=not (args.incremental or args.exact))
    args.show(lines, lambda: rules_json(found, **shown), found)


@subcommand(
    "Grow a decision tree from a table.",
    "TABLE --save --trace --rules --json",
    {"Learning": f"--no-prune --exact {_TREE_LIMITS}", **_READING},
    own=[option("--trace", "Show each node's examples, entropy, gains and ties.")],
    needs={"--budget": "--exact"},
    excludes={"--no-prune": "--exact"},
    prolog=LEARNER_MODULES,
)
def tree(args: Arguments) -> None:
    """Grow a decision tree for the examples in TABLE. By default it is pruned.

    With --exact, search for the tree with the fewest errors, and then the fewest tests.
    """
    from versionspace.learners.classes import read_classes
    from versionspace.learners.trees import learn_tree
    from versionspace.views.tree import tree_json, tree_lines

    reading = args.reading()
    args.check_output(args.save, reading["language"])
    examples = read_classes(args.table, **reading, **args.values(WEIGHTS))
    search = args.values(_TREE_LIMITS)
    search.update(prune=not args.no_prune, smallest=args.exact)
    with status_line.task("Searching") as progress:
        found = learn_tree(examples, **search, progress=progress)
    shown = args.values("--trace --rules")
    lines = tree_lines(found, examples, **shown)
    args.show(lines, lambda: tree_json(found, examples, **shown), found)


@subcommand(
    "Compare the learners by cross-validation.",
    "TABLE --learner --folds --seed --json",
    _READING,
    prolog=LEARNER_MODULES,
)
def evaluate(args: Arguments) -> None:
    """Compare the learners on TABLE by cross-validation: accuracy, AUC, size and time."""
    from versionspace.learners.classes import read_classes
    from versionspace.learners.evaluation import LEARNERS, cross_validate
    from versionspace.views.evaluation import evaluation_json, evaluation_lines

    examples = read_classes(args.table, sample_weight=args.sample_weight, **args.reading())
    chosen, seed = list(dict.fromkeys(args.learner or LEARNERS)), args.seed
    with status_line.task("Cross-validating") as progress:
        found = [*cross_validate(examples, chosen, args.folds, seed, progress, args.class_weight)]
    lines = evaluation_lines(found, examples, seed)
    args.show(lines, lambda: evaluation_json(found, examples, seed))
