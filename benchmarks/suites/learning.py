"""Candidate elimination on large tables, one example at a time, and from a cold start."""

import sys
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import polars as pl

import versionspace
from benchmarks.harness import VERSIONSPACE, Options, Row, Timing, best_of, time_command, time_peer
from benchmarks.suites._tables import WORDS, differing, pairs, planted_box, planted_text

EXAMPLES = Path(__file__).parents[2] / "examples"
_PEER_ROWS = 100_000


def run(options: Options) -> Iterable[Row]:
    rows = 20_000 if options.quick else 1_000_000
    yield from _frames(rows, options)
    yield from _files(rows, options)
    yield from _verdicts(rows)
    yield from _one_at_a_time(2_000 if options.quick else 50_000)
    yield from _small_commands(options)


def _frames(rows: int, options: Options) -> Iterable[Row]:
    """The peer learns from the first rows only, and its time is scaled to all of them."""
    for name, table in _text_tables(rows, options):
        whole = table()
        # The peer starts from G, which a negative before the first positive would blow up.
        head = pl.concat([whole.filter(pl.col("class") == "yes").head(50), whole[:_PEER_ROWS]])
        timing = time_peer(_conceptlearning, head.rows(), timeout=120, repeats=2)
        scaled = Timing(timing.seconds * rows / len(head), finished=timing.finished)
        target = 80 if name == "20 text columns" else None
        yield Row(
            f"`learn`, frame of {rows:,} rows, {name}",
            _learn(whole),
            "conceptlearning",
            scaled,
            target,
        )
    for name, table in _other_tables(rows, options):
        yield Row(f"`learn`, frame of {rows:,} rows, {name}", _learn(table()))


def _other_tables(rows: int, options: Options) -> list[tuple[str, Callable[[], pl.DataFrame]]]:
    """The peer takes no numbers, and would have to store the G of an open space."""
    tables = [
        ("20 real columns", lambda: planted_box(rows)),
        ("the space stays open", lambda: planted_text(rows, conditions=9)),
    ]
    return tables[:1] if options.quick else tables


def _text_tables(rows: int, options: Options) -> list[tuple[str, Callable[[], pl.DataFrame]]]:
    table = planted_text(rows)
    early = table.filter(pl.col("class") == "no").head(1000)
    tables = [
        ("20 text columns", lambda: table),
        ("sorted", lambda: table.sort(table.columns)),
        ("1,000 negatives first", lambda: pl.concat([early, table[1000:]], rechunk=True)),
        ("60 text columns", lambda: planted_text(rows, 60)),
    ]
    return tables[:1] if options.quick else tables


def _learn(table: pl.DataFrame) -> Timing:
    def work() -> None:
        space = versionspace.learn(table)
        space.status, space.S.first(100), space.G.first(100)

    return best_of(work, 5)


def _files(rows: int, options: Options) -> Iterable[Row]:
    tables = [*_text_tables(rows, options), *_other_tables(rows, options)]
    path = options.scratch / "planted.csv"
    reader = "import sys, polars; polars.read_csv(sys.argv[1])"
    for name, table in tables:
        table().write_csv(path)
        ours = time_command(VERSIONSPACE, "learn", path)
        theirs = time_command(sys.executable, "-c", reader, path)
        within = 2 if name == "20 text columns" else None
        yield Row(
            f"command, CSV of {rows:,} rows, {name}", ours, "polars.read_csv", theirs, within=within
        )


def _one_at_a_time(rows: int) -> Iterable[Row]:
    text = planted_text(rows)
    led = pl.concat([text.filter(pl.col("class") == "yes").head(50), text[50:]])
    early = pl.concat([text.filter(pl.col("class") == "no").head(1000), text[1000:]])
    theirs = time_peer(_conceptlearning, led.rows(), timeout=120, repeats=3)
    declared = f"nominal {{ {', '.join(WORDS)} }}"
    for name, table, kind, target in [
        ("open domains", led, "nominal", 2),
        ("declared domains", led, declared, 2),
        ("1,000 negatives first", early, declared, None),
    ]:
        work = f"`add` and `status`, {rows:,} times, {name}"
        yield Row(work, _adding(table, kind), "conceptlearning", theirs, target)
    yield Row(f"`add` and `status`, {rows:,} times, real", _adding(planted_box(rows), "real"))


def _adding(table: pl.DataFrame, kind: str) -> Timing:
    examples = [(row, row.pop("class") == "yes") for row in table.to_dicts()]
    text = "\n".join(f"attribute {name}: {kind}" for name in table.columns[:-1])
    language = versionspace.Language.parse(text)

    def work() -> None:
        space = versionspace.VersionSpace(language)
        for instance, positive in examples:
            space.add(instance, positive=positive)
            space.status  # noqa: B018

    return best_of(work)


def _verdicts(rows: int) -> Iterable[Row]:
    for name, conditions in [("converged", 3), ("open", 9 if rows > _PEER_ROWS else 6)]:
        table = planted_text(rows, conditions=conditions)
        ours = best_of(partial(versionspace.learn(table).verdicts, table))
        yield Row(f"`verdicts`, {rows:,} rows, {name} space", ours, "`learn`", _learn(table))


def _small_commands(options: Options) -> Iterable[Row]:
    language = EXAMPLES / "enjoysport.vsl"
    table = EXAMPLES / "enjoysport.csv"
    repeats = 1 if options.quick else 7
    textbook = time_command(VERSIONSPACE, "learn", table, "--language", language, repeats=repeats)
    imports = time_command(sys.executable, "-c", "import polars, lark, pyswip", repeats=repeats)
    yield Row("command, EnjoySport", textbook, "importing polars, lark, pyswip", imports, within=2)

    wide, model = options.scratch / "pairs.csv", options.scratch / "model.json"
    differing(200, pairs(100)).write_csv(wide)

    def learn_and_classify(path: Path, *words: str | Path) -> float:
        learning = time_command(
            VERSIONSPACE, "learn", path, *words, "--save", model, repeats=repeats
        )
        return (
            learning.seconds
            + time_command(VERSIONSPACE, "classify", model, path, repeats=repeats).seconds
        )

    yield Row(
        "commands, 2^100 members in G: learn, print 100, classify",
        learn_and_classify(wide),
        "the same on EnjoySport",
        learn_and_classify(table, "--language", language),
        within=2,
    )


def _conceptlearning(rows: list[tuple[str, ...]]) -> Timing:
    from conceptlearning import CandidateEliminationAlgorithm as peer

    peer.print = lambda *_: None  # It prints both boundaries after every row.
    start = time.perf_counter()
    peer.CandidateElimination(rows).candidate_elimination()
    return Timing(time.perf_counter() - start)
