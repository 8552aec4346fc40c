"""Rows as Markdown, and a description of the machine."""

import os
import platform
import re
import subprocess
from collections.abc import Iterable
from importlib import metadata

from benchmarks.harness import Row, Timing

_COLUMNS = ("Work", "Ours", "Peer", "Peer's time", "Ratio", "Target", "Result", "Note")


def _line(cells: Iterable[str]) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


HEADER = _line(_COLUMNS) + "\n" + "|---" * len(_COLUMNS) + "|"


def table_line(row: Row) -> str:
    """One line of a suite's table."""
    ours = _timing(row.ours)
    theirs = None if row.theirs is None else _timing(row.theirs)
    compared = ("", "") if theirs is None else (_duration(theirs), _ratio(ours, theirs))
    judged = (_target(row), _verdict(row, ours, theirs))
    return _line((row.work, _duration(ours), row.peer, *compared, *judged, row.note))


def _timing(time: Timing | float) -> Timing:
    return time if isinstance(time, Timing) else Timing(time)


def _figure(number: float) -> str:
    return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"


def _duration(timing: Timing) -> str:
    seconds = timing.seconds
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{'' if timing.finished else 'over '}{_figure(seconds * scale)} {unit}"


def _ratio(ours: Timing, theirs: Timing) -> str:
    ahead = theirs.seconds >= ours.seconds
    quick, slow = (ours, theirs) if ahead else (theirs, ours)
    if not quick.finished:
        return "unknown"
    bound = "" if slow.finished else "over "
    return f"{bound}{_figure(slow.seconds / quick.seconds)}× as {'fast' if ahead else 'long'}"


def _target(row: Row) -> str:
    parts = (
        row.faster and f"{row.faster:g}× as fast",
        row.within and f"at most {row.within:g}× as long",
        row.target,
    )
    return "; ".join(part for part in parts if part)


def _verdict(row: Row, ours: Timing, theirs: Timing | None) -> str:
    needed = row.faster or (row.within and 1 / row.within)
    if row.met is False or (needed and not ours.finished):
        return "**missed**"
    if not needed:
        return "met" if row.met else ""
    if theirs is not None and theirs.seconds >= needed * ours.seconds:
        return "met"
    return "**missed**" if theirs is not None and theirs.finished else "not shown"


def machine() -> str:
    """The hardware, and the versions of our libraries and of the peers."""
    prolog = subprocess.check_output(["swipl", "--version"], text=True).split(" for ")[0]
    names = {
        re.split(r"[^\w.-]", requirement)[0]
        for requirement in metadata.requires("versionspace") or ()
        if "extra" not in requirement or "benchmarks" in requirement
    }
    versions = [
        f"{name} {found.version}"
        for name in sorted(names)
        for found in list(metadata.distributions(name=name))[:1]
    ]
    return (
        f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores; "
        f"Python {platform.python_version()}; {prolog}; {', '.join(versions)}."
    )
