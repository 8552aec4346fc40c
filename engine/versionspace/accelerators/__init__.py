"""Shortcuts that make large inputs fast, and the one switch that governs them.

An accelerator may only drop rows or skip calls, so every answer is the same without it. You can
read the rest of the engine without opening this folder. The environment variable
`VERSIONSPACE_ACCELERATORS` is the switch, for Prolog as well as for Python:

- `on`, the default, uses an accelerator where the input is as large as `thresholds.py` says;
- `off` uses none;
- `forced` uses all of them on any input, which lets tests check them against brute force.
"""

import os

from versionspace.errors import InputError

SWITCH = "VERSIONSPACE_ACCELERATORS"
MODES = ("off", "on", "forced")

_FORCED_PORTION = 2


def mode() -> str:
    """How the switch is set."""
    setting = os.environ.get(SWITCH) or "on"
    if setting not in MODES:
        raise InputError(f"{SWITCH} is {setting!r}. Set it to off, on or forced.")
    return setting


def pays(size: float = 0, threshold: float = 0) -> bool:
    """Whether to use an accelerator on an input of this size. `pays()` holds unless it is off."""
    setting = mode()
    return size >= threshold if setting == "on" else setting == "forced"


def portion(size: int) -> int:
    """The size of a sample or a batch: tiny when forced, so that small inputs take several."""
    return min(size, _FORCED_PORTION) if mode() == "forced" else size
