"""Recognizing that a batch of `partial_fit` is routine, from its own rows alone.

A batch is routine if it reads as the earlier ones did and collapses no space. Then nothing that the
caller must hear of depends on it, and learning from all the rows can wait until the model is used.
"""

from typing import Any

from versionspace.columns import Rows
from versionspace.errors import InputError
from versionspace.learners.concepts import Concepts
from versionspace.logic import Logic
from versionspace.reading import Reader
from versionspace.reading.binding import bind
from versionspace.reading.summary import Summaries, added
from versionspace.reading.table import Table
from versionspace.space.state.evidence import Evidence


class BatchWatch:
    """Follows the batches since a model was learned from `table`. `names` are of the classes."""

    def __init__(self, table: Table, reader: Reader, names: list[str]) -> None:
        self._first = table
        self._summaries: Summaries | None = None
        self._reader, self._names = reader, names
        self._spaces: dict[int, Evidence] | None = None
        self._is_current = True

    def __getstate__(self) -> dict[str, Any]:
        """Evidence lives in Prolog. A copy that lacks it leaves the next batch to a full fit."""
        return vars(self) | {"_spaces": None, "_is_current": self._is_current and not self._spaces}

    def passes(self, table: Table, codes: Rows, model: Concepts) -> bool:
        """Take in the batch if it is routine."""
        if not self._is_current:
            return False
        reader = self._reader.copy()
        try:
            table = bind(table, reader)
            earlier = self._summaries or reader.summaries(bind(self._first, reader))
            summaries = added(earlier, reader.summaries(table))
            if reader.settled(self._first, summaries).settings != reader.settings:
                return False
            examples = reader.read(table)
            Logic(examples.reader).accept_all(examples)
        except InputError:
            return False
        if examples.notes:
            return False
        spaces = {
            label: evidence.extended(examples.columns, codes == label)
            for label, evidence in self._open_spaces(model).items()
        }
        if any(evidence.is_collapsed for evidence in spaces.values()):
            return False
        self._spaces, self._reader, self._summaries = spaces, examples.reader, summaries
        return True

    def _open_spaces(self, model: Concepts) -> dict[int, Evidence]:
        """By class, the spaces to watch: none once a collapse has been announced."""
        if self._spaces is not None:
            return self._spaces
        if any(concept.is_collapsed for concept in model.concepts):
            return {}
        return {
            self._names.index(model.classes[concept.label]): concept.space.evidence
            for concept in model.concepts
        }
