"""The version space as users hold it."""

from collections.abc import Iterator, Sequence
from functools import partial
from os import PathLike
from threading import RLock
from typing import Any, Self, Unpack

import numpy as np

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.limits import MAX_TOLERANCE
from versionspace.logic import Logic
from versionspace.models import Model
from versionspace.models.in_prolog import InProlog
from versionspace.phrases import counted
from versionspace.reading import Examples, Reader, ReadingOptions
from versionspace.reading.combining import concatenate, with_instance
from versionspace.reading.reader import Instance
from versionspace.reading.stored import examples_from_data, examples_to_data
from versionspace.space.answers.counts import Count
from versionspace.space.answers.votes import History
from versionspace.space.boundary import Boundary
from versionspace.space.explaining.collapse import Collapse
from versionspace.space.explaining.prefixes import evidence_after, holds_from
from versionspace.space.explaining.trace import Step, steps
from versionspace.space.in_prolog import SpaceInProlog
from versionspace.space.questions import Questions
from versionspace.space.revising import pooled, without
from versionspace.space.sources import Additions, examples_for_space, further_examples
from versionspace.space.state.clauses import ClauseEvidence, ProgramEvidence
from versionspace.space.state.disjunctions import DisjunctiveEvidence, require_supported
from versionspace.space.state.evidence import Evidence, Status
from versionspace.space.state.queue import ExampleQueue


class VersionSpace(Questions, Model):
    """All the hypotheses of a language that cover every positive example and no negative one.

    With `tolerate=(P, N)`, a hypothesis may miss P positives and cover N negatives.
    A call that raises leaves the space as it was. Threads may share a space.
    """

    type_name, noun = "space", "a version space"

    _collapse: Collapse | None = None

    def __init__(self, language: Language, tolerate: tuple[int, int] = (0, 0)) -> None:
        if not isinstance(language, Language):
            raise InputError(
                "VersionSpace takes a Language: use Language.from_file(path) or "
                "Language.parse(text), or versionspace.learn(table) to infer one."
            )
        self._lock = RLock()
        self._tolerate = _checked_tolerance(tolerate)
        evidence_type = _evidence_type(language, self.tolerate)
        self._queue = ExampleQueue(evidence_type.empty(Logic(Reader(language)), self.tolerate))
        self._added = Additions(self._queue.logic.reader, None)

    @classmethod
    def of(cls, examples: Examples, tolerate: tuple[int, int] = (0, 0)) -> Self:
        """The space of examples that have been read already."""
        space = cls.__new__(cls)
        space._lock, space._tolerate = RLock(), _checked_tolerance(tolerate)
        space._learn_afresh(examples)
        return space

    def add(self, instance: Instance, positive: bool) -> None:
        """Learn from one example: a mapping from column to value, or the text of an atom."""
        if positive is not True and positive is not False:
            positive = checked_sign(positive)
        with self._lock:
            reader, added = self._queue.logic.reader, self._added
            if (values := reader.added_row(instance)) is None:
                self._learn_afresh(with_instance(added.all(), instance, positive))
                return
            self._queue.add(values, positive)
            added.instances.append(reader.snapshot(instance))
            added.signs.append(positive)

    def update(self, table: object, **options: Any) -> None:
        """Learn from a further table. `options` say where its labels are, as for `learn`."""
        if any(self.tolerate):
            options.setdefault("stream", False)
        with self._lock:
            more = further_examples(self.examples, table, **options)
            self._learn_afresh(concatenate([self.examples, more]))

    def retract(self, example: int | Instance, positive: bool | None = None) -> None:
        """Forget an example, named by its number from 1 or as an instance. Later ones move up.

        Of several examples with the instance, the last goes; `positive` chooses by label.
        """
        with self._lock:
            self._learn_afresh(without(self.examples.require_all("Retracting"), example, positive))

    def merge(self, *others: "VersionSpace", names: Sequence[str] = ()) -> Self:
        """A new space, of the hypotheses that all share. `names` stand for them in messages."""
        if not all(isinstance(other, VersionSpace) for other in others):
            raise InputError("A space merges only with spaces. For a table, use update(table).")
        spaces: list[VersionSpace] = [self, *others]
        names = names or [f"space {number}" for number in range(1, len(spaces) + 1)]
        if len({space.tolerate for space in spaces}) > 1:
            each = (f"{n} tolerates {s.tolerate}" for n, s in zip(names, spaces, strict=True))
            raise InputError(
                f"Only spaces that tolerate the same errors merge, but {', and '.join(each)}. "
                "Learn them again with one --tolerate; --resume MODEL takes a new one."
            )
        return type(self).of(pooled([space.examples for space in spaces], names), self.tolerate)

    def __and__(self, other: "VersionSpace") -> Self:
        return self.merge(other)

    @property
    def language(self) -> Language:
        return self._queue.logic.language

    @property
    def tolerate(self) -> tuple[int, int]:
        """How many positives a hypothesis may miss, and how many negatives it may cover."""
        return self._tolerate

    @property
    def evidence(self) -> Evidence:
        """The space as it stands, as an immutable value."""
        with self._lock:
            return self._queue.evidence

    @property
    def examples(self) -> Examples:
        """Every example so far, in order."""
        with self._lock:
            added = self._added
            if added.earlier and added.signs:
                # Together they may settle other spellings.
                self._learn_afresh(added.all())
            elif added.earlier is None or added.signs:
                self._added = Additions(self._queue.logic.reader, added.all())
            assert self._added.earlier is not None
            return self._added.earlier

    @property
    def S(self) -> Boundary:
        """The most specific hypotheses."""
        return self.evidence.S

    @property
    def G(self) -> Boundary:
        """The most general hypotheses."""
        evidence = self.evidence
        return evidence.G.counted_by(lambda: Count(evidence).G_size)

    @property
    def status(self) -> Status:
        """`collapsed` with no hypothesis, `converged` with one, and `open` with more."""
        if status := self._queue.known_status:
            return status
        with self._lock:
            return self._queue.status

    def collapse(self, budget: float | None = None) -> Collapse | None:
        """Where and why the space collapsed, if it has. `budget` bounds this for clauses."""
        with self._lock:
            if self.status != "collapsed":
                return None
            examples, known = self.examples, self._collapse
            fresh = Collapse(self.evidence, examples, budget)
            if known and known.evidence is fresh.evidence and known.budget == fresh.budget:
                return known
            self._collapse = fresh
            return fresh

    @property
    def collapsed_at(self) -> int | None:
        """The example, counted from 1, from which the space has been empty. See `collapse`."""
        return collapse.at if (collapse := self.collapse()) else None

    @property
    def conflict(self) -> list[int] | None:
        """Examples, counted from 1, that no hypothesis fits together. None can be left out.

        None is sought where so many errors are tolerated that it would be too long to read.
        """
        return collapse.conflict if (collapse := self.collapse()) else None

    @property
    def converged_at(self) -> int | None:
        """The example, counted from 1, from which the space has held one hypothesis.

        It is not known for a table that was read in batches.
        """
        if self.status != "converged" or self.examples.extract:
            return None
        examples = self.examples
        return holds_from(self._empty(), examples, lambda evidence: evidence.status == "converged")

    @property
    def diagnosis(self) -> tuple[str, ...]:
        """Why no clause fits, and what would help, once a relational space has collapsed."""
        return collapse.diagnosis if (collapse := self.collapse()) else ()

    def trace(self, limit: int | None = 100, budget: float | None = None) -> Iterator[Step]:
        """Replay the examples, with up to `limit` members of S and G and the size after each."""
        examples = self.examples.require_all("A trace")
        return steps(self._empty().before(examples), examples, limit, budget)

    def evidence_after(self, count: int) -> Evidence:
        """The space after the first `count` of its examples, as a trace shows it."""
        examples = self.examples
        return evidence_after(self._empty().before(examples), examples, count)

    def in_prolog(self) -> InProlog:
        with self._lock:
            examples = self.examples  # Gathering them may renew the evidence.
            return SpaceInProlog(self.evidence, examples, self.voters).model

    def to_data(self) -> dict[str, Any]:
        return {"examples": examples_to_data(self.examples), "tolerate": list(self.tolerate)}

    @classmethod
    def from_data(cls, data: object, language: Language) -> Self:
        saved = data if isinstance(data, dict) else {}
        examples = examples_from_data(saved.get("examples"), language)
        return cls.of(examples, saved.get("tolerate", (0, 0)))

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return type(self).of, (self.examples, self.tolerate)

    def __repr__(self) -> str:
        return f"<VersionSpace: {self.status} after {counted(self._added.total, 'example')}>"

    def _learn_afresh(self, examples: Examples) -> None:
        if any(self.tolerate):
            examples.require_all("Tolerating errors")
        if examples.language.most_rules > 1:
            examples.require_all("A space of several rules")
        evidence = _evidence_type(examples.language, self.tolerate).of(examples, self.tolerate)
        self._queue, self._added = (
            ExampleQueue(evidence),
            Additions(evidence.logic.reader, examples),
        )

    def _history(self) -> History:
        with self._lock:
            return partial(self._added.parts, len(self._added.signs))

    def _empty(self) -> Evidence:
        return self.evidence.empty(self._queue.logic, self.tolerate)

    def _standing(self) -> Evidence:
        """The evidence, for a question that an empty space cannot answer."""
        if self.evidence.is_collapsed:
            where = f" at example {number}" if (number := self.collapsed_at) else ""
            raise InputError(
                f"The space collapsed{where}, so it has no hypothesis to "
                "answer with. Correct the examples, or learn with a richer language."
            )
        return self.evidence


def learn(
    table: object,
    language: Language | str | PathLike[str] | None = None,
    label: str | int | None = None,
    positive: object = None,
    *,
    stream: bool | None = None,
    tolerate: tuple[int, int] = (0, 0),
    **reading: Unpack[ReadingOptions],
) -> VersionSpace:
    """The version space of a table: a path, a pandas or polars frame, or a list of dicts.

    Without a language, one is inferred. `label` names the label column, by default the last, and
    `positive` the label of the positive examples. A relational language takes a Prolog file or a
    list of atoms in the table's place, and its background knowledge from the files `facts`.

    A large CSV or Parquet file is read in batches, unless `stream` says otherwise, and a Dask frame
    by partition. The space then keeps only the examples that bound it.

    With `tolerate=(P, N)`, a hypothesis may miss P positives and cover N negatives.
    """
    if any(_checked_tolerance(tolerate)) and stream is None:
        stream = False
    examples = examples_for_space(
        table, stream, language=language, label=label, positive=positive, **reading
    )
    return VersionSpace.of(examples, tolerate)


def _evidence_type(language: Language, tolerate: tuple[int, int]) -> type[Evidence]:
    if language.most_rules > 1:
        require_supported(language, tolerate)
        return ProgramEvidence if language.relational else DisjunctiveEvidence
    return ClauseEvidence if language.relational and not any(tolerate) else Evidence


def _checked_tolerance(tolerate: object) -> tuple[int, int]:
    pair = tolerate if isinstance(tolerate, tuple | list) and len(tolerate) == 2 else (None, None)
    numbers = [int(n) for n in pair if isinstance(n, int | np.integer) and not isinstance(n, bool)]
    if len(numbers) == 2 and all(0 <= number <= MAX_TOLERANCE for number in numbers):
        return numbers[0], numbers[1]
    raise InputError(
        f"tolerate takes two whole numbers from 0 to {MAX_TOLERANCE:,}, as in (1, 2): the "
        "positives that a hypothesis may miss and the negatives that it may cover. "
        f"It got {tolerate!r:.60}."
    )


def checked_sign(positive: object) -> bool:
    if isinstance(positive, str) or positive not in (0, 1):
        raise InputError(f"positive must be True or False, not {positive!r}.")
    return bool(positive)
