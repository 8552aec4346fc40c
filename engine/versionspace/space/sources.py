"""Where a space gets its examples: from a table, whole or in parts, or one at a time."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from versionspace.budgets import Progress
from versionspace.errors import InputError
from versionspace.reading import Examples, Reader, read_examples
from versionspace.reading.combining import concatenate
from versionspace.reading.reader import Instance
from versionspace.reading.training import TrainingOptions, any_given, in_sheet
from versionspace.space.scale.streaming import Batches, streamed


def examples_for_space(
    source: Any,
    stream: bool | None = None,
    progress: Progress | None = None,
    *,
    sheet: str | int | None = None,
    **options: Any,
) -> Examples:
    """`read_examples`, but of a Dask frame or a large file only the examples that matter.

    `stream` decides for a Dask frame, or a CSV or Parquet file of any size.
    """
    if isinstance(source, Examples):
        is_plain = not any_given(sheet, *options.values())
        return source if is_plain else read_examples(source, sheet=sheet, **options)
    task, source = TrainingOptions.of(source, **options), in_sheet(source, sheet)
    if task.reader is not None and task.reader.language.relational:
        return task.read(source)
    from versionspace.reading.formats.batches import READ_WHOLE, LongFile
    from versionspace.reading.formats.sources import may_be_long

    if task.reader is not None and task.reader.language.most_rules > 1:
        if stream:
            raise InputError(
                "A space with `limit rules` cannot be learned in batches: any rule may cover a "
                "positive, so no example is known to be redundant. Leave out --stream."
            )
        stream = False

    if _is_dask(source) and stream is not False:
        from versionspace.space.scale.partitions import Partitions

        return streamed(Partitions(source), task)
    if (stream or may_be_long(source)) and (file := LongFile.at(source, stream)):
        return streamed(Batches(partial(file.batches, task.expected(), progress)), task)
    examples = task.read(source.compute() if _is_dask(source) else source)
    return replace(examples, notes=(*examples.notes, READ_WHOLE)) if stream else examples


def further_examples(
    known: Examples, source: object, stream: bool | None = None, **options: Any
) -> Examples:
    """Examples to join with `known`, read by the schema that they have together."""
    if isinstance(source, Examples):
        return examples_for_space(source, **options)
    return examples_for_space(source, stream, earlier=known, **options)


def _is_dask(source: object) -> bool:
    frames = sys.modules.get("dask.dataframe")
    return frames is not None and isinstance(source, frames.DataFrame)


class Additions:
    """The examples that were added one at a time, after the `earlier` ones. The lists only grow."""

    def __init__(self, reader: Reader, earlier: Examples | None) -> None:
        self.earlier = earlier
        self.instances: list[Instance] = []
        self.signs: list[bool] = []
        self._reader = reader

    @property
    def total(self) -> int:
        """The number of all the examples."""
        return self._earlier_total + len(self.signs)

    def parts(self, count: int) -> list[Examples]:
        """The earlier examples, and the first `count` of those added."""
        added = self._read(self.instances[:count], self.signs[:count])
        return [self.earlier, added] if self.earlier else [added]

    def all(self) -> Examples:
        """All the examples, as one table gives them."""
        return concatenate(self.parts(len(self.signs)))

    def _read(self, instances: Sequence[Instance], signs: Sequence[bool]) -> Examples:
        return self._reader.from_rows(instances, signs, self._earlier_total + 1)

    @property
    def _earlier_total(self) -> int:
        return self.earlier.whole.total if self.earlier else 0
