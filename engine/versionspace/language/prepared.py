"""Moved to `language.py`."""

from versionspace.language.language import prepared

__all__ = ["prepared"]
