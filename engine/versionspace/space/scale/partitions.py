"""A Dask data frame as parts: one excerpt for each partition, merged in a tree by Dask."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

import dask
import numpy as np

from versionspace.columns import Places
from versionspace.reading.formats.frames import from_pandas
from versionspace.reading.table import Table
from versionspace.space.scale.excerpts import Excerpt, Plan

T = TypeVar("T")


class Partitions:
    def __init__(self, frame: Any) -> None:
        self._partitions = frame.to_delayed()

    def __iter__(self) -> Iterator[Table]:
        for number, partition in enumerate(self._partitions, 1):
            yield _table(partition.compute(), number)

    def each(self, work: Callable[[Table], T]) -> Iterator[T]:
        for number, partition in enumerate(self._partitions, 1):
            yield dask.delayed(_worked)(partition, number, work).compute()

    def excerpt(self, plan: Plan) -> Excerpt:
        shared = dask.delayed(plan, traverse=False)
        level = [
            dask.delayed(_excerpt)(partition, number, shared)
            for number, partition in enumerate(self._partitions, 1)
        ]
        while len(level) > 1:
            pairs = zip(level[::2], level[1::2], strict=False)
            odd = level[-1:] if len(level) % 2 else []
            level = [
                *(dask.delayed(Plan.merged)(shared, first, second) for first, second in pairs),
                *odd,
            ]
        whole: Excerpt = level[0].compute()
        return whole


def _worked(partition: Any, number: int, work: Callable[[Table], T]) -> T:
    return work(_table(partition, number))


def _excerpt(partition: Any, number: int, plan: Plan) -> Excerpt:
    return plan.excerpt(_table(partition, number))


def _table(partition: Any, number: int) -> Table:
    places = Places.of(f"partition {number}, row", np.arange(len(partition)) + 1)
    return replace(from_pandas(partition), places=places)
