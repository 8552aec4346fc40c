"""Version spaces: the incremental loop, and what can be asked of a space."""

from versionspace.space.space import VersionSpace, learn

__all__ = ["VersionSpace", "learn"]
