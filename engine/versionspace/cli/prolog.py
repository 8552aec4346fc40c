"""`versionspace prolog`: SWI-Prolog's toplevel, with a model loaded."""

import signal
import subprocess
import tempfile
from pathlib import Path

import click

from versionspace.cli.command import Command
from versionspace.cli.output import print_note

_SETTINGS = (
    "set_prolog_flag(answer_write_options, [quoted(true), max_depth(250)])",
    # End quietly when nobody reads the answers.
    "catch(on_signal(pipe, _, default), _, true)",
    # The toplevel raises this if the input ends while it asks whether to find another solution.
    "assertz((user:message_hook(error(type_error(character_code, -1), _), _, _) :- nl, halt))",
)


@click.command(
    "prolog",
    cls=Command,
    short_help="Open a Prolog toplevel that knows a model.",
    prolog=["hypotheses/columns"],
)
@click.argument("model")
@click.pass_context
def command(context: click.Context, model: str) -> None:
    """Open SWI-Prolog's interactive toplevel, with the predicates that `query` has for MODEL."""
    from versionspace.bridge.booting import swipl_environment
    from versionspace.bridge.runtime import library_folder
    from versionspace.exports import export
    from versionspace.loading import load

    loaded = load(model)
    source = export(loaded, "prolog", short=True)
    library = library_folder()
    is_space = loaded.type_name == "space"
    first = "s(H). g(H). hypothesis(H)." if is_space else "decision(N, H, Label)."
    print_note(f"Loaded {loaded.noun}. Try {first} classify(Instance, V). Leave with halt.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.pl")
        path.write_text(source, encoding="utf-8")
        # Ctrl-C belongs to the toplevel.
        previous = signal.signal(signal.SIGINT, lambda *_: None)
        try:
            status = subprocess.call(
                ["swipl", "-q", "-p", f"library={library}", "-g", ",".join(_SETTINGS), path],
                env=swipl_environment(),
            )
        finally:
            signal.signal(signal.SIGINT, previous)
    # As a shell reports a process that a signal ended.
    context.exit(status if status >= 0 else 128 - status)
