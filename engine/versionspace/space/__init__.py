"""Version spaces. Read `mitchell.py` first, then `space.py` and `state/evidence.py`."""

from versionspace.space.space import VersionSpace, learn

__all__ = ["VersionSpace", "learn"]
