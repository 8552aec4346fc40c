"""Constraint acquisition by questions, beside PyConA's QuAcq on three of its problems.

Each learner asks until it has proved that no question is left. Ours asks about complete
instances, starts with one solution, and is stopped after a minute. QuAcq starts with none, and may
ask about parts of an instance. Times are processor times, without the teacher's set-up.
"""

import contextlib
import io
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from typing import Any

from benchmarks.harness import Options, Row, Skip, Timing, time_peer
from versionspace import Language, VersionSpace
from versionspace.language import build as b

Cells = Sequence[int]
_MOST_SECONDS = 60


def _with_pairs(count: int, high: int) -> tuple[list[Any], list[Any]]:
    cells = [b.column(f"x{n}", b.integer(1, high)) for n in range(count)]
    pairs = combinations(cells, 2)
    return cells, [b.attribute(f"{x.name}_{y.name}", b.compare(x, y)) for x, y in pairs]


def _sudoku() -> tuple[Language, Callable[[Cells], bool], Cells]:
    places = list(product(range(4), repeat=2))
    peers = [
        (i, j)
        for (i, p), (j, q) in combinations(enumerate(places), 2)
        if p[0] == q[0] or p[1] == q[1] or (p[0] // 2, p[1] // 2) == (q[0] // 2, q[1] // 2)
    ]
    solution = [int(digit) for digit in "1234341221434321"]
    return Language.of(_with_pairs(16, 4)), lambda x: all(x[i] != x[j] for i, j in peers), solution


def _queens() -> tuple[Language, Callable[[Cells], bool], Cells]:
    cells, attributes = _with_pairs(5, 5)
    pairs = list(combinations(range(5), 2))
    for (i, j), sign in product(pairs, (1, -1)):
        apart = cells[i] + sign * i != cells[j] + sign * j
        attributes.append(b.attribute(f"diagonal{i}{j}{sign}", apart))

    def is_solution(x: Cells) -> bool:
        return all(abs(x[i] - x[j]) not in (0, j - i) for i, j in pairs)

    return Language.of(attributes), is_solution, [1, 3, 5, 2, 4]


def _roster() -> tuple[Language, Callable[[Cells], bool], Cells]:
    """No nurse has two shifts of one day, or the last of one day and the first of the next."""
    apart = [pair for day in range(3) for pair in combinations(range(3 * day, 3 * day + 3), 2)]
    apart += [(2, 3), (5, 6)]
    language = Language.of(_with_pairs(9, 4))
    return language, lambda x: all(x[i] != x[j] for i, j in apart), [1, 2, 3] * 3


_PROBLEMS = {
    "5 queens": (_queens, "construct_nqueens_problem", (5,)),
    "Roster of 4 nurses, 3 days of 3 shifts": (_roster, "construct_nurse_rostering", (3, 3, 4, 1)),
    "4 by 4 Sudoku": (_sudoku, "construct_sudoku", (2, 2, 4)),
}


def ours(name: str) -> Timing:
    language, is_solution, solution = _PROBLEMS[name][0]()
    names = [f"x{n}" for n in range(len(solution))]
    start, space, questions = time.process_time(), VersionSpace(language), 0
    space.add(dict(zip(names, solution, strict=True)), True)
    # A budget of no steps leaves out the votes, which PyConA does not report either.
    while question := space.ask(budget=0):
        space.add(question.instance, is_solution([question.instance[name] for name in names]))
        questions += 1
        if time.process_time() - start > _MOST_SECONDS:
            return Timing(_MOST_SECONDS, questions, finished=False)
    return Timing(time.process_time() - start, questions)


def theirs(name: str) -> Timing:
    import pycona
    import pycona.benchmarks

    _, constructor, arguments = _PROBLEMS[name]
    with contextlib.redirect_stdout(io.StringIO()):
        instance, oracle = getattr(pycona.benchmarks, constructor)(*arguments)
    learner, start = pycona.QuAcq(), time.process_time()
    learner.learn(instance, oracle)
    return Timing(time.process_time() - start, learner.env.metrics.membership_queries_count)


def run(options: Options) -> Iterable[Row]:
    try:
        import pycona  # noqa: F401
    except ImportError:
        raise Skip("needs pycona") from None
    for name in list(_PROBLEMS)[: 1 if options.quick else None]:
        own, other = (time_peer(work, name, timeout=10 * _MOST_SECONDS) for work in (ours, theirs))
        note = f"{own.result or 0:,} questions against {other.result or 0:,}"
        yield Row(name, own, "PyConA (QuAcq)", other, faster=2, note=note)
