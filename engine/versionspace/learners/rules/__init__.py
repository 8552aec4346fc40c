"""Sets of rules."""
