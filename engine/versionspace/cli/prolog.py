"""`versionspace prolog`: SWI-Prolog's toplevel, with a model loaded."""

import signal
import subprocess
import tempfile
from pathlib import Path

import click

# Whole answers, and a quiet end when nobody reads them.
_SETTINGS = (
    "set_prolog_flag(answer_write_options, [quoted(true), max_depth(250)]),"
    "catch(on_signal(pipe, _, default), _, true)"
)


@click.command("prolog")
@click.argument("model")
@click.pass_context
def command(context: click.Context, model: str) -> None:
    """Open a Prolog toplevel that knows MODEL."""
    from versionspace.bridge.runtime import swipl_environment
    from versionspace.models import export, load, type_of

    loaded = load(model)
    kind = type_of(loaded)
    source = export(loaded, "prolog")
    first = "s(H). g(H). hypothesis(H)." if kind.name == "space" else "decision(N, H, Label)."
    click.echo(f"Loaded {kind.noun}. Try {first} classify(Instance, V). Leave with halt.", err=True)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.pl")
        path.write_text(source, encoding="utf-8")
        # Ctrl-C belongs to the toplevel.
        previous = signal.signal(signal.SIGINT, lambda *_: None)
        try:
            status = subprocess.call(
                ["swipl", "-q", "-g", _SETTINGS, path], env=swipl_environment()
            )
        finally:
            signal.signal(signal.SIGINT, previous)
    context.exit(status)
