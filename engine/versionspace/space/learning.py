"""The version space of a table."""

from os import PathLike
from typing import Unpack

from versionspace.language import Language
from versionspace.reading import ReadingOptions
from versionspace.space.scale.streaming import examples_for_space
from versionspace.space.space import VersionSpace, checked_tolerance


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
    if any(checked_tolerance(tolerate)) and stream is None:
        stream = False
    examples = examples_for_space(
        table, stream, language=language, label=label, positive=positive, **reading
    )
    return VersionSpace.of(examples, tolerate)
