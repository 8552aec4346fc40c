"""Limits of size and nesting. Input past them is refused quickly."""

PROLOG_STACK_BYTES = 1 << 30
"""The memory that Prolog's stacks may take."""
