"""`learn` on 5,000 texts of 40 characters, against the same command on the textbook's four rows."""

import string
from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random

from benchmarks.harness import VERSIONSPACE, Options, Row, time_command

_EXAMPLES = Path(__file__).parents[2] / "examples"
_CODE = """attribute text: grammar {
  code   -> word "-" number
  word   -> letter | letter word
  number -> digit | digit number
  letter -> "A".."Z"
  digit  -> "0".."9"
}"""


def _code(rng: Random) -> tuple[str, bool]:
    length = rng.randint(13, 23)
    word = rng.choice(["AB", "AC", "XB"]) + "".join(rng.choices(string.ascii_uppercase, k=length))
    return f"{word}-{''.join(rng.choices(string.digits, k=37 - length))}", word[:2] == "AB"


def _log_line(rng: Random) -> tuple[str, bool]:
    event = f"{rng.choice(['ERROR', 'INFO', 'WARN'])} {rng.choice(['disk', 'net', 'auth'])}"
    day, hour, minute = (rng.randint(10, 23) for _ in range(3))
    user = "".join(rng.choices(string.ascii_lowercase, k=7))
    return f"2024-03-{day} {hour}:{minute} {event} user={user}", event == "ERROR disk"


def _expression(rng: Random) -> tuple[str, bool]:
    text, function = "x", rng.choice(["sin", "cos"])
    while len(text) < 33:
        text += rng.choice("+-*/") + rng.choice(["x", "y", "12", "sin(x)", "(x+1)", "z^2"])
    return f"{function}({text})", function == "sin"


_CASES: dict[str, tuple[str, Callable[[Random], tuple[str, bool]]]] = {
    "part numbers": (_CODE, _code),
    "log lines": ("include logs\nattribute text: log_line", _log_line),
    "expressions, left-recursive": ("include arithmetic\nattribute text: expression", _expression),
}


def run(options: Options) -> Iterable[Row]:
    count, rng = 500 if options.quick else 5000, Random(0)
    table, language = options.scratch / "texts.csv", options.scratch / "texts.vsl"
    textbook = _EXAMPLES / "enjoysport.csv", "--language", _EXAMPLES / "enjoysport.vsl"
    for name, (text, example) in _CASES.items():
        rows = (example(rng) for _ in range(count))
        table.write_text("text,label\n" + "".join(f"{cell},{sign}\n" for cell, sign in rows))
        language.write_text(text)
        ours = time_command(VERSIONSPACE, "learn", table, "--language", language)
        small = time_command(VERSIONSPACE, "learn", *textbook)
        yield Row(f"`learn`, {count:,} {name}", ours, "`learn` of 4 rows", small, within=10)
