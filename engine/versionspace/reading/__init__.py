"""A table read in a language."""

from versionspace.reading.examples import Examples
from versionspace.reading.reader import Reader
from versionspace.reading.training import ReadingOptions, read_examples

__all__ = ["Examples", "Reader", "ReadingOptions", "read_examples"]
