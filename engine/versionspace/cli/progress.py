"""A progress bar on standard error, for work that turns out to be long."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_QUIET_SECONDS = 0.5

_Callback = Callable[[int, int], None]


@contextmanager
def progress_bar(description: str) -> Iterator[_Callback | None]:
    """Gives a callback `(done, total)`, or None off a terminal. The bar is erased at the end."""
    if not sys.stderr.isatty():
        yield None
        return
    due = time.monotonic() + _QUIET_SECONDS
    draw: _Callback | None = None

    def report(done: int, total: int) -> None:
        nonlocal draw
        if time.monotonic() >= due:
            draw = draw or stack.enter_context(_bar(description))
            draw(done, total)

    with ExitStack() as stack:
        yield report


@contextmanager
def _bar(description: str) -> Iterator[_Callback]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        console.show_cursor(True)  # Ctrl-C would leave it hidden.
        task = bar.add_task(description, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
