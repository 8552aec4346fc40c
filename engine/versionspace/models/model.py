"""The protocol that version spaces, best fits, rule sets and trees share."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from versionspace.display import Displayed
from versionspace.errors import InputError
from versionspace.files import StrPath
from versionspace.language import Language
from versionspace.models.format import Envelope
from versionspace.models.in_prolog import InProlog, Solution, ValueStyle
from versionspace.reading.reader import Instance


class Answer(Protocol):
    """What a model says of one instance. Each type of model adds its reason, such as a path."""

    @property
    def label(self) -> str | None:
        """None where the hypotheses of a space disagree."""


class Model(Displayed, ABC):
    """Something learned. Every model but a space also has `decisions`, a `DecisionList`."""

    type_name: ClassVar[str]
    """The type in a model file, such as `rules`."""
    noun: ClassVar[str]
    """The type in a message, such as `a rule set`."""

    @property
    @abstractmethod
    def language(self) -> Language: ...

    @abstractmethod
    def classify(self, instance: Instance) -> Answer:
        """The label of one instance, with the reason for it."""

    @abstractmethod
    def predict(self, table: object) -> NDArray[np.object_]:
        """The label of each row of a table."""

    @abstractmethod
    def in_prolog(self) -> InProlog:
        """The model as queries and Prolog exports see it."""

    @abstractmethod
    def to_data(self) -> dict[str, Any]:
        """All but the language, as plain data for JSON."""

    @classmethod
    @abstractmethod
    def from_data(cls, data: object, language: Language) -> Self:
        """The model that `to_data` gave. The data are not trusted."""

    def query(
        self, goal: str, limit: int | None = None, style: ValueStyle = "data"
    ) -> Iterator[Solution]:
        """The solutions of a Prolog goal such as `g(H)`, found as they are read.

        Each maps variables to plain data, as in JSON, or with the style `text` to Prolog text.
        """
        return self.in_prolog().solutions(goal, limit, style)

    def save(self, path: StrPath) -> None:
        """Write the model, with its language, for `versionspace.load`."""
        # A space may infer its language again as it gathers its examples, so they come first.
        data = self.to_data()
        Envelope(self.type_name, self.language.to_data(), data).write(path)


def checked_model(given: object) -> Model:
    """A fitted estimator stands for its `model_`."""
    given = getattr(given, "model_", given)
    if not isinstance(given, Model):
        raise InputError(
            f"An object of type {type(given).__name__} is not a model. Give a version space, best "
            "fit, rule set, tree or fitted estimator; versionspace.load(path) opens a saved one."
        )
    return given


def query(
    model: Model, goal: str, limit: int | None = None, style: ValueStyle = "data"
) -> Iterator[Solution]:
    """The same as `model.query(goal, limit, style)`."""
    return checked_model(model).query(goal, limit, style)
