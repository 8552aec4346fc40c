"""Listing G through Python, beside two enumerators of minimal hitting sets.

Each member becomes a Python object. A peer lists the first members only, and its time is scaled
to the whole of G; both slow down as they go, so this favours them. Our time includes learning.
"""

import time
from collections.abc import Iterable
from itertools import islice
from random import Random

import versionspace
from benchmarks.harness import Options, Row, Timing, best_of, time_peer
from benchmarks.suites._tables import differing, pairs

_PEER_MEMBERS = 25_000


def run(options: Options) -> Iterable[Row]:
    problems = [("30 attributes, 60 random negatives", 30, random_negatives(30, 60))]
    if not options.quick:
        problems += [
            ("35 attributes, 120 random negatives", 35, random_negatives(35, 120)),
            ("40 attributes, 200 random negatives", 40, random_negatives(40, 200)),
            ("36 attributes in disjoint pairs", 36, pairs(18)),
        ]
    for name, attributes, negatives in problems:
        table = differing(attributes, negatives)
        ours = best_of(lambda table=table: _listed(table, None))
        wanted = min(ours.result, 1000 if options.quick else _PEER_MEMBERS)
        for peer, work, target in [("Hitman (lbx)", _hitman, 30), ("clingo", _clingo, 10)]:
            timing = time_peer(work, negatives, wanted, timeout=120)
            scaled = Timing(timing.seconds * ours.result / wanted, finished=timing.finished)
            yield Row(name, ours, peer, scaled, faster=target, note=f"{ours.result:,} members")
            if ours.result > 1_000_000:
                first = best_of(lambda table=table: _listed(table, _PEER_MEMBERS))
                note = f"the first {first.result:,} members"
                yield Row(name, first, peer, timing, faster=target, note=note)


def _listed(table: object, most: int | None) -> int:
    return sum(1 for _ in islice(versionspace.learn(table).G, most))


def random_negatives(attributes: int, count: int) -> list[list[int]]:
    rng = Random(attributes)
    return [[index for index in range(attributes) if rng.random() < 0.5] for _ in range(count)]


def _hitman(negatives: list[list[int]], wanted: int) -> Timing:
    from pysat.examples.hitman import Hitman

    start = time.perf_counter()
    with Hitman(bootstrap_with=negatives, htype="lbx") as solver:
        found = sum(1 for _ in islice(solver.enumerate(), wanted))
    assert found == wanted
    return Timing(time.perf_counter() - start)


def _clingo(negatives: list[list[int]], wanted: int) -> Timing:
    import clingo

    start = time.perf_counter()
    control = clingo.Control([str(wanted), "--heuristic=Domain", "--enum-mode=domRec"])
    rules = ["1 {" + ";".join(f"a({index})" for index in edge) + "}." for edge in negatives]
    control.add("\n".join([*rules, "#heuristic a(X). [1, false]"]))
    control.ground([("base", [])])
    with control.solve(yield_=True) as models:
        found = sum(
            1 for model in models if [a.arguments[0].number for a in model.symbols(shown=True)]
        )
    assert found == wanted
    return Timing(time.perf_counter() - start)
