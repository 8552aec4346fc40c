"""Hypothesis languages and the files that state them."""

from versionspace.language.language import Language
from versionspace.language.model import Attribute, Bundle, Derived, Field

__all__ = ["Attribute", "Bundle", "Derived", "Field", "Language"]
