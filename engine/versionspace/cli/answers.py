"""The commands that put questions to a saved model: `classify`, `ask`, `query` and `prolog`."""

import os
import re
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from itertools import chain, islice
from pathlib import Path

import click

from versionspace.cli.arguments import Arguments
from versionspace.cli.command import SPACE_MODULES, subcommand
from versionspace.cli.options import limit
from versionspace.cli.output import print_document, print_json, print_lines, print_note
from versionspace.cli.progress import status_line
from versionspace.errors import Undecided
from versionspace.phrases import counted, harmless

_BYTES_IN_MEMORY = 1 << 22
_USES_THE_TERMINAL = re.compile(r"\b(write|print|portray|format|listing|read|shell)")
_TOPLEVEL_SETTINGS = (
    "set_prolog_flag(answer_write_options, [quoted(true), max_depth(250)])",
    "set_prolog_flag(debug_on_error, false)",
    # End quietly when nobody reads the answers.
    "catch(on_signal(pipe, _, default), _, true)",
    # The toplevel raises this if the input ends while it asks whether to find another solution.
    "Ended = error(type_error(character_code, -1), _)",
    "forall(member(Message, [Ended, unhandled_exception(Ended)]),"
    " assertz((user:message_hook(Message, _, _) :- nl, halt)))",
)


@subcommand(
    "Give each row of a table a model's verdict or label.",
    "MODEL TABLE --limit --budget --json --sheet --facts --stream",
    own=[limit("rows to show with their values and reasons", 100)],
    prolog=SPACE_MODULES,
)
def classify(args: Arguments) -> None:
    """Give each row of TABLE the verdict or label of MODEL.

    A space says positive or negative where all its hypotheses agree, and otherwise unknown, with
    their votes for and against. Rules and trees give a label, and the reason for it.
    """
    from versionspace.loading import load
    from versionspace.views.answers import answers_json, answers_text
    from versionspace.views.classified import answers

    model, table = load(args.model, facts=args.facts), args.in_sheet(args.table)
    if args.budget is not None and model.type_name != "space":
        raise click.UsageError(f"--budget is for the votes of a space, and this is {model.noun}.")
    written = answers_json if args.json else partial(answers_text, detailed=args.limit)
    # Nothing is printed until every row has been read, so a bad one leaves no half answer.
    with tempfile.SpooledTemporaryFile(_BYTES_IN_MEMORY, "w+", encoding="utf-8") as held:
        with status_line.task("Classifying") as progress:
            batches = answers(model, table, args.budget, args.limit, args.stream, progress)
            for piece in written(batches, print_note):
                held.write(harmless(piece))
        held.seek(0)
        while text := held.read(_BYTES_IN_MEMORY):
            print_document(text)


@subcommand(
    "Find the instance whose label would teach a space most.",
    "MODEL [POOL] --budget --json --sheet --facts",
    prolog=SPACE_MODULES,
)
def ask(args: Arguments) -> None:
    """Find the instance to label next: the one that splits the space in MODEL most evenly.

    It is a row of the table POOL, or without one any instance of the language.
    """
    from versionspace.loading import load
    from versionspace.views.questions import question_json, question_lines
    from versionspace.views.words import paragraph

    space = load(args.model, "space", args.facts)
    pool = args.instances(args.pool, space.evidence.logic.reader)
    try:
        question = space.ask(pool, args.budget)
    except Undecided as error:
        args.show([paragraph(str(error))], lambda: {"instance": None, "exact": False})
    else:
        lines = question_lines(space, question, args.pool is not None)
        args.show(lines, lambda: question_json(question))


@subcommand(
    "Solve a Prolog goal about a model.",
    "MODEL GOAL --limit --json",
    own=[limit("solutions to give", 10_000)],
    prolog=["library/query", "../versionspace"],
)
def query(args: Arguments) -> None:
    """Solve a Prolog GOAL about MODEL, such as 'g(H), member(sky=V, H)'.

    A space knows s(H), g(H), hypothesis(H), more_general(H1, H2) and covers(H, Instance). Other
    models know decision(N, H, Label), and all know classify(Instance, Answer). A hypothesis or an
    instance is a list of Attribute=Value.
    """
    from versionspace.loading import load

    most = None if args.limit is None else args.limit + 1
    found = load(args.model).query(args.goal, most, "data" if args.json else "text")
    wanted = islice(found, args.limit)
    # What the goal itself prints does not pass through Python, and would meet the status line.
    with status_line.hidden() if _USES_THE_TERMINAL.search(args.goal) else nullcontext():
        if args.json:
            with _output_diverted():
                solutions, further = list(wanted), list(found)
            print_json(solutions)
        else:
            lines = (", ".join(map(" = ".join, each.items())) or "true" for each in wanted)
            first = list(islice(lines, 1))
            print_lines(chain(first, lines))
            further = list(found)
            print_lines([] if first or further else ["false"])
    if further:
        print_note(f"Cut off after {counted(args.limit, 'solution')}: --limit N or all gives more.")


@contextmanager
def _output_diverted() -> Iterator[None]:
    """Send to standard error even what the programs that a goal starts print."""
    saved = os.dup(1)
    try:
        os.dup2(2, 1)
        yield
    finally:
        os.dup2(saved, 1)
        os.close(saved)


@subcommand("Open a Prolog toplevel that knows a model.", "MODEL", prolog=SPACE_MODULES[:1])
def prolog(args: Arguments) -> None:
    """Open SWI-Prolog's interactive toplevel, with the predicates that `query` has for MODEL."""
    from versionspace.bridge.booting import swipl_environment
    from versionspace.bridge.runtime import library_folder
    from versionspace.exports import export
    from versionspace.loading import load

    model = load(args.model)
    source = export(model, "prolog", short=True)
    words = ["swipl", "-q", "-p", f"library={library_folder()}", "-g", ",".join(_TOPLEVEL_SETTINGS)]
    first = "s(H). g(H). hypothesis(H)." if model.type_name == "space" else "decision(N, H, Label)."
    print_note(f"Loaded {model.noun}. Try {first} classify(Instance, V). Leave with halt.")
    with tempfile.TemporaryDirectory() as folder, status_line.hidden():
        path = Path(folder, "model.pl")
        path.write_text(source, encoding="utf-8")
        # Ctrl-C belongs to the toplevel.
        previous = signal.signal(signal.SIGINT, lambda *_: None)
        try:
            status = subprocess.call([*words, path], env=swipl_environment())
        finally:
            signal.signal(signal.SIGINT, previous)
    # As a shell reports a process that a signal ended.
    raise click.exceptions.Exit(status if status >= 0 else 128 - status)
