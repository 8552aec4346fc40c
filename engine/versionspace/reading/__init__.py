"""A table read in a language."""

from versionspace.reading.atoms import AtomReader
from versionspace.reading.reader import Examples, Reader
from versionspace.reading.training import ReadingOptions, read_examples

Reader.for_atoms = AtomReader

__all__ = ["Examples", "Reader", "ReadingOptions", "read_examples"]
