"""Every entry point on tables of awkward shapes, to find work that is out of proportion.

`python -m benchmarks.suites.sweep SHAPES [ENTRIES]` prints each case. Both are regular expressions.
Commands run inside the worker, so their times leave out the start of Python.
"""

import contextlib
import multiprocessing
import os
import re
import resource
import subprocess
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, NamedTuple

import versionspace as vs
from benchmarks.harness import Options, Row
from benchmarks.suites._shapes import SHAPES
from versionspace.cli.main import command

_TIME_OUT = 20
_QUICK_ROWS = 30
_SINGLE_ROWS = 500
_LIBRARY = Path(__file__).parents[2] / "prolog" / "versionspace.pl"


class Subject:
    """One table as a frame and a file, with its space and the file of that."""

    def __init__(self, name: str, quick: bool, folder: Path) -> None:
        shape = SHAPES[name]
        self.frame = shape.make(_QUICK_ROWS if quick else shape.rows)
        self.table, self.model, self.output = (folder / n for n in ("t.csv", "m.json", "out.html"))
        self.frame.write_csv(self.table)
        self.asked, self.pool = self.frame[: shape.asked], folder / "pool.csv"
        self.asked.write_csv(self.pool)
        self.reading: dict[str, Any] = {"positive": "yes"}
        if shape.language:
            self.reading["language"] = folder / "l.vsl"
            self.reading["language"].write_text(shape.language)
        self.words = [self.table, *(f"--{key}={value}" for key, value in self.reading.items())]
        self.tolerate = shape.tolerate
        self.tolerating = ["--tolerate", "{},{}".format(*shape.tolerate)] * any(shape.tolerate)
        self.rows = self.frame.head(min(_SINGLE_ROWS, 50_000 // self.frame.width)).to_dicts()
        self.space = self.learn()
        self.space.save(self.model)

    def learn(self) -> vs.VersionSpace:
        return vs.learn(self.frame, tolerate=self.tolerate, **self.reading)

    def add_each(self) -> None:
        space = vs.VersionSpace(self.space.language, self.tolerate)
        for row in self.rows:
            space.add(row, positive=row["class"] == "yes")
            space.status  # noqa: B018

    def estimate(self, name: str) -> None:
        from versionspace import estimators

        inputs, labels = self.frame.drop("class"), self.frame["class"]
        estimator = getattr(estimators, name)(language=self.reading.get("language"))
        estimator.fit(inputs, labels).predict(self.asked.drop("class"))

    def ask_library(self) -> None:
        """The library holds rows as terms, so it gets as many as `add` does."""
        from versionspace.bridge.wire import Encoder

        examples, write = self.space.examples, Encoder().terms
        columns = [column.take(range(len(self.rows))).cells() for column in examples.columns]
        names = [write([name]) for name in examples.language.names]
        kinds = [write([_stated(attribute.kind)]) for attribute in examples.language.attributes]
        with self.output.open("w") as terms:
            print(f"[{','.join(map('{}={}'.format, names, kinds))}].", file=terms)
            for positive, *cells in zip(examples.positive, *columns, strict=False):
                pairs = ",".join(map("{}=({})".format, names, (write([c]) for c in cells)))
                print(f"{'pos' if positive else 'neg'}([{pairs}]).", file=terms)
        goal = (
            f"read_file_to_terms('{self.output}', [L|Es], []), version_space(L, Es, S),"
            "space_status(S, Status), space_size(S, _), space_g_size(S, _),"
            "forall(limit(100, space_s(S, _)), true), forall(limit(100, space_g(S, _)), true),"
            "forall((Status \\== collapsed, limit(20, member(E, Es)), arg(1, E, I)),"
            "       space_classify(S, I, _))"
        )
        subprocess.run(["swipl", "-g", goal, "-t", "halt", _LIBRARY], timeout=_TIME_OUT, check=True)


def _stated(kind: object) -> object:
    """The library takes a custom kind by the path of its file."""
    from versionspace.terms import Term

    match kind:
        case Term("custom", (_, Term("source", (path, _)))):
            return Term("custom", path)
    return kind


def _command(*words: object) -> None:
    with open(os.devnull, "w") as sink, contextlib.redirect_stdout(sink):
        command.main(list(map(str, words)), standalone_mode=False)


ENTRIES: dict[str, Callable[[Subject], object]] = {
    "learn()": lambda s: s.learn().status,
    "S and G": lambda s: (s.space.S.first(100), s.space.G.first(100)),
    "size": lambda s: (s.space.size, s.space.G_size),
    "turning": lambda s: (s.space.converged_at, s.space.collapsed_at, s.space.conflict),
    "verdicts()": lambda s: s.space.verdicts(s.asked),
    "classify()": lambda s: [s.space.classify(row).verdict for row in s.rows[:20]],
    "ask()": lambda s: s.space.ask(),
    "sample()": lambda s: s.space.sample(10, seed=0),
    "simplest()": lambda s: s.space.simplest(),
    "iterate": lambda s: list(islice(s.space, 100)),
    "trace()": lambda s: list(islice(s.space.trace(), 10)),
    "add()": Subject.add_each,
    "retract()": lambda s: s.learn().retract(1),
    "learn": lambda s: _command("learn", *s.words, *s.tolerating),
    "learn --best-fit": lambda s: _command("learn", *s.words, "--best-fit"),
    "learn --rough": lambda s: _command("learn", *s.words, "--rough"),
    "rules": lambda s: _command("rules", *s.words),
    "tree": lambda s: _command("tree", *s.words),
    "infer": lambda s: _command("infer", s.table, "--positive=yes"),
    "classify": lambda s: _command("classify", s.model, s.pool),
    "ask": lambda s: _command("ask", s.model, s.pool),
    "merge": lambda s: _command("merge", s.model, s.model),
    "query": lambda s: _command("query", s.model, "s(H) ; g(H)", "--limit=100"),
    "export": lambda s: _command("export", s.model, "--to=prolog"),
    "export sql": lambda s: _command("export", s.model, "--to=sql"),
    "draw": lambda s: _command("draw", s.model, "--output", s.output.with_suffix(".svg")),
    "report": lambda s: _command("report", s.model, "--output", s.output),
    "check": lambda s: "language" in s.reading and _command("check", s.reading["language"]),
    "VersionSpaceClassifier": lambda s: s.estimate("VersionSpaceClassifier"),
    "RuleSetClassifier": lambda s: s.estimate("RuleSetClassifier"),
    "TreeClassifier": lambda s: s.estimate("TreeClassifier"),
    "Prolog library": Subject.ask_library,
}


class Case(NamedTuple):
    """Processor time, and the worker's peak memory so far. `outcome` is empty for an answer."""

    entry: str
    seconds: float
    megabytes: int
    outcome: str


def run(options: Options) -> Iterable[Row]:
    for shape in ["tiny"] if options.quick else SHAPES:
        found = list(cases(shape, list(ENTRIES), options.quick, options.scratch))
        slowest = max(found, key=lambda case: case.seconds)
        failed = [f"{c.entry} {c.outcome}" for c in found if c.outcome not in ("", "refused")]
        yield Row(
            f"{len(found)} entry points, {shape}",
            sum(case.seconds for case in found),
            target=f"each under {_TIME_OUT} s",
            met=not failed,
            note=f"slowest: `{slowest.entry}`, {slowest.seconds:.2g} s; "
            + "; ".join([f"peak {max(case.megabytes for case in found):,} MB", *failed]),
        )


def cases(shape: str, entries: Sequence[str], quick: bool, folder: Path) -> Iterator[Case]:
    """Run entries in a worker process. One that times out is stopped, and a new worker goes on."""
    context, left = multiprocessing.get_context("spawn"), list(entries)
    while left:
        answers, workers_end = context.Pipe(duplex=False)
        worker = context.Process(target=_work, args=(workers_end, shape, left, quick, folder))
        worker.start()
        workers_end.close()
        try:
            answers.recv()
            while left and answers.poll(_TIME_OUT):
                yield Case(left.pop(0), *answers.recv())
            if left:
                yield Case(left.pop(0), _TIME_OUT, 0, "timed out")
        finally:
            worker.kill()
            worker.join()


def _work(answers: Connection, shape: str, entries: list[str], quick: bool, folder: Path) -> None:
    import versionspace.estimators  # noqa: F401  scikit-learn's import is not ours to time.

    warnings.simplefilter("ignore")
    subject = Subject(shape, quick, folder)
    answers.send("ready")
    for entry in entries:
        start, outcome = sum(os.times()[:4]), ""
        try:
            with open(os.devnull, "w") as sink, contextlib.redirect_stderr(sink):
                ENTRIES[entry](subject)
        except (vs.InputError, SystemExit):
            outcome = "refused"
        except Exception as error:
            outcome = f"raised {error!r:.200}"
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        answers.send((sum(os.times()[:4]) - start, peak, outcome))


def _print_cases(shapes: str = "", entries: str = "") -> None:
    chosen = [entry for entry in ENTRIES if re.search(entries, entry)]
    with tempfile.TemporaryDirectory() as folder:
        for shape in filter(re.compile(shapes).search, SHAPES):
            for entry, seconds, megabytes, outcome in cases(shape, chosen, False, Path(folder)):
                print(f"{shape:20}{entry:24}{seconds:6.2f} s{megabytes:6} MB {outcome}", flush=True)


if __name__ == "__main__":
    _print_cases(*sys.argv[1:])
