"""One table in every form that an entry point takes: frame, file, model and Prolog terms."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import versionspace as vs
from benchmarks.suites.sweep.shapes import Shape
from versionspace.bridge.wire import Encoder
from versionspace.terms import Term

T = TypeVar("T")

_CELLS_ONE_BY_ONE = 50_000
_CELLS_AS_TERMS = 200_000


class Subject:
    """Models are made on demand, and the time for that is kept in `seconds_preparing`."""

    def __init__(self, shape: Shape, folder: Path, clock: Callable[[], float]) -> None:
        self.folder, self._clock, self.seconds_preparing = folder, clock, 0.0
        self.frame, self.unseen = shape.make(shape.rows, 1), shape.make(shape.rows, 2)
        self.table, self.pool = folder / "table.csv", folder / "pool.csv"
        self.frame.write_csv(self.table)
        self.unseen.write_csv(self.pool)
        self.rows = self.frame.head(_CELLS_ONE_BY_ONE // self.frame.width).to_dicts()
        self.reading: dict[str, Any] = {"positive": "yes"}
        if shape.language:
            self.reading["language"] = folder / "language.vsl"
            self.reading["language"].write_text(shape.language)
        self.words = [self.table, *(f"--{key}={value}" for key, value in self.reading.items())]
        self.tolerate = shape.tolerate
        self.tolerating = ["--tolerate={},{}".format(*shape.tolerate)] * any(shape.tolerate)
        self.status = self.space.status

    def learn(self) -> vs.VersionSpace:
        return vs.learn(self.frame, tolerate=self.tolerate, **self.reading)

    @property
    def space(self) -> vs.VersionSpace:
        """Learned afresh, so that no entry gains from what another has cached."""
        return self.prepared(self.learn)

    @cached_property
    def rules(self) -> vs.RuleSet:
        return self.prepared(lambda: vs.learn_rules(self.frame, **self.reading))

    @cached_property
    def tree(self) -> vs.Tree:
        return self.prepared(lambda: vs.learn_tree(self.frame, **self.reading))

    def saved(self, model: str = "space") -> Path:
        """The file of the `space`, `rules` or `tree`."""
        path = self.folder / f"{model}.json"
        self.prepared(lambda: getattr(self, model).save(path))
        return path

    @cached_property
    def terms(self) -> Path:
        """A file of the language and the first examples, as the Prolog library takes them."""
        return self.prepared(self._write_terms)

    def prepared(self, make: Callable[[], T]) -> T:
        before, start = self.seconds_preparing, self._clock()
        made = make()
        self.seconds_preparing = before + self._clock() - start
        return made

    def _write_terms(self) -> Path:
        examples, write, path = self.space.examples, Encoder().terms, self.folder / "terms.pl"
        rows = range(min(len(self.frame), _CELLS_AS_TERMS // self.frame.width))
        columns = [column.take(rows).cells() for column in examples.columns]
        names = [write([name]) for name in examples.language.names]
        kinds = [write([_stated(attribute.kind)]) for attribute in examples.language.attributes]
        with path.open("w") as terms:
            print(f"[{','.join(map('{}={}'.format, names, kinds))}].", file=terms)
            for positive, *cells in zip(examples.positive, *columns, strict=False):
                pairs = ",".join(map("{}=({})".format, names, (write([c]) for c in cells)))
                print(f"{'pos' if positive else 'neg'}([{pairs}]).", file=terms)
        return path


def _stated(kind: object) -> object:
    """The library takes a custom kind by the path of its file."""
    match kind:
        case Term("custom", (_, Term("source", (path, _)))):
            return Term("custom", path)
    return kind
