"""What the classifiers share: reading X and y as examples, and giving labels back as they came."""

from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import validate_data

from versionspace.columns import Coded, Rows
from versionspace.errors import InputError
from versionspace.estimators import inputs
from versionspace.language import Language
from versionspace.learners.weights import ClassWeight
from versionspace.reading import Examples, Reader
from versionspace.reading.binding import bind
from versionspace.reading.labels import Labelling
from versionspace.reading.table import Table
from versionspace.reading.training import inferred_examples
from versionspace.spelling import spell

GivenLanguage: TypeAlias = Language | str | PathLike[str] | None


class TableClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A model names each class by its text; `classes_` has the labels themselves."""

    language: GivenLanguage
    class_weight: ClassWeight
    classes_: NDArray[Any]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags

    def _weighted(self, table: Table, sample_weight: Any) -> Table:
        if sample_weight is None:
            return table
        weights = np.array(sample_weight, np.float64)
        if weights.shape not in ((), (len(table),)):
            raise InputError(
                f"X has {len(table):,} rows, and sample_weight has the shape {weights.shape}."
            )
        return replace(table, weights=weights * np.ones(len(table)))

    def _table(self, X: Any, *, reset: bool) -> Table:
        """X under the names that its columns have in the model."""
        is_records = inputs.is_records(X)
        if not is_records:
            X = X if inputs.is_frame(X) else inputs.checked_array(X, self)
            validate_data(self, X, reset=reset, skip_check_array=True)
        table = inputs.table_of(X)
        is_named = is_records or (inputs.is_frame(X) and isinstance(next(iter(X.columns), 0), str))
        if reset:
            self._start(table, is_named)
        if reset and is_records:
            self.n_features_in_ = len(table.columns)
            self.__dict__.pop("feature_names_in_", None)
        if is_records or (is_named and self._is_named):
            return table
        renamed = table.renamed(dict(zip(table.columns, self._names, strict=True)))
        return replace(renamed, unnamed=frozenset(), headers={})

    def _start(self, table: Table, is_named: bool) -> None:
        if not len(table) or not table.columns:
            raise InputError("X is empty. It needs at least one row and one column.")
        self._language = _language(self.language)
        self._names, self._is_named = list(table.columns), is_named
        if self._language is not None and not is_named:
            self._names = Reader(self._language).columns
            if len(self._names) != len(table.columns):
                raise InputError(
                    f"The language reads {len(self._names)} columns, and X has "
                    f"{len(table.columns)}. Give X as a frame, so that they are matched by name."
                )

    def _examples(self, table: Table, codes: Rows, positive: str | None = None) -> Examples:
        names = self._class_names
        labelling = Labelling(positive=positive, classes=True, seen=tuple(names))
        labels = Coded(names, codes, len(codes))
        if self._language is None:
            examples = inferred_examples(table, list(table.columns), labelling, labels, None, None)
        else:
            reader = Reader(self._language)
            reader.labelling = labelling
            table = bind(table, reader)
            examples = reader.settled(table, reader.summaries(table)).read(table, labels)
        return examples

    @property
    def _class_weight(self) -> ClassWeight:
        """By the names of the classes. A fold may lack a class, if the others all have weights."""
        if not isinstance(self.class_weight, Mapping):
            return self.class_weight
        name_of = dict(zip(self.classes_.tolist(), self._class_names, strict=True))
        is_complete = all(label in self.class_weight for label in name_of)
        given = (
            pair for pair in self.class_weight.items() if pair[0] in name_of or not is_complete
        )
        return {name_of.get(label, label): weight for label, weight in given}

    @property
    def _class_names(self) -> list[str]:
        names = [str(spell(label)) for label in self.classes_]
        return names if len(set(names)) == len(names) else list(map(repr, self.classes_))

    def _places(self, names: list[str] | tuple[str, ...]) -> Rows:
        """Where the classes of a model stand in `classes_`."""
        return inputs.positions(names, self._class_names)


def _language(given: GivenLanguage) -> Language | None:
    language = Language.from_file(given) if isinstance(given, str | PathLike) else given
    if language is not None and not isinstance(language, Language):
        raise InputError(f"language must be a Language or a path, not {given!r}.")
    if language is not None and language.relational:
        raise InputError(
            "A relational language reads atoms, not the columns of X. "
            "Use versionspace.learn, learn_rules or learn_tree."
        )
    return language
