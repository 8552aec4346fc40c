"""Pictures of languages and models, and the report that steps through them."""

from versionspace.pictures.drawing import draw
from versionspace.pictures.page import report
from versionspace.pictures.picture import Picture

__all__ = ["Picture", "draw", "report"]
