"""Pictures of languages and models."""

from versionspace.pictures.drawing import draw
from versionspace.pictures.picture import Picture

__all__ = ["Picture", "draw"]
