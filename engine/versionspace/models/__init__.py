"""What every learned model can do: be saved, opened, applied, queried and exported."""

from versionspace.models.format import load, save
from versionspace.models.registry import Labeller, Model, type_of

__all__ = ["Labeller", "Model", "load", "save", "type_of"]
