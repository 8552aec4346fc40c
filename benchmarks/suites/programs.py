"""Whole programs, beside Popper: its example problems, as whole commands.

The environment variable POPPER names a command that runs Popper.
"""

import json
import os
import re
import statistics
from collections.abc import Iterable
from pathlib import Path

from benchmarks.harness import VERSIONSPACE, Options, Row, Skip, Timing, time_command

_QUICK = (
    "iggp-attrition-next-score iggp-buttons-next iggp-coins-next-cell iggp-rps-next-score imdb3 "
    "kinship-ancestor robots-linear synthesis-dropk synthesis-length synthesis-reverse trains1 "
    "trains3 zendo1"
)
_SLOW = "iggp-eight-puzzle-legal-move iggp-horseshoe-next-cell synthesis-sorted zendo2"
_NOISY = "noisy-alzheimer_amine noisy-zendo2-10"


def run(options: Options) -> Iterable[Row]:
    """The problems are those that Popper finishes within a minute."""
    folder = options.dataset("programs")
    if not (popper := os.environ.get("POPPER")):
        raise Skip("needs the command that runs Popper in the environment variable POPPER")
    ratios = []
    for name in _QUICK.split() + ([] if options.quick else _SLOW.split()):
        ours, theirs, sizes = _both(popper, folder / name, is_noisy=False)
        ratios.append(theirs.seconds / ours.seconds)
        within = max(1.0, 1.5 / theirs.seconds)
        yield Row(name, ours, "Popper", theirs, within=round(within, 1), note=sizes)
    mean = statistics.geometric_mean(ratios)
    yield Row("Geometric mean, as a ratio", 1.0, "Popper", mean, faster=2)
    for name in [] if options.quick else _NOISY.split():
        ours, theirs, sizes = _both(popper, folder / name, is_noisy=True)
        yield Row(name, ours, "Popper --noisy", theirs, faster=5, note=sizes)


def _both(popper: str, problem: Path, *, is_noisy: bool) -> tuple[Timing, Timing, str]:
    """Each gets six literals in a body, unless the problem sets a limit."""
    our_options, their_options = ([], ["--noisy"]) if is_noisy else (["--exact"], [])
    if not re.search(r"^max_body", (problem / "bias.pl").read_text(), re.MULTILINE):
        our_options += ["--max-conditions", "6"]
        their_options += ["--max-body", "6"]
    ours = time_command(VERSIONSPACE, "rules", problem, "--json", *our_options, repeats=1)
    # Popper answers on standard error.
    theirs = time_command("sh", "-c", '"$@" 2>&1', "sh", popper, problem, *their_options, repeats=1)
    their_size = re.findall(r"Size:(\d+)", theirs.result)[-1]
    return ours, theirs, f"size {json.loads(ours.result)['size']} against {their_size}"
