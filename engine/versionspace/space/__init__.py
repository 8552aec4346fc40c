"""Version spaces: the incremental loop, and what can be asked of a space."""
