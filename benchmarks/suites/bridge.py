"""The bridge against pyswip's own high-level calls."""

from collections.abc import Iterable

from benchmarks.harness import Options, Row, Timing, best_of, time_peer
from versionspace import bridge


def _pyswip(goal: str, calls: int) -> Timing:
    from pyswip import Prolog

    return best_of(lambda: sum(len(list(Prolog.query(goal))) for _ in range(calls)))


def run(options: Options) -> Iterable[Row]:
    count = 2_000 if options.quick else 50_000
    numbers = list(range(count))
    works = [
        (
            f"{count:,} small calls",
            lambda: sum(bridge.call("bridge", "succ", 0) for _ in range(count)),
            ("succ(0, X)", count),
        ),
        (
            f"{count:,} solutions",
            lambda: sum(1 for _ in bridge.solutions("bridge", "between", 1, count)),
            (f"between(1, {count}, X)", 1),
        ),
        (
            f"A list of {count:,} integers, in and out",
            lambda: len(bridge.call("bridge", "msort", numbers)),
            (f"msort({numbers}, X)", 1),
        ),
    ]
    for name, work, query in works:
        yield Row(name, best_of(work), "Prolog.query", time_peer(_pyswip, *query, timeout=60))
