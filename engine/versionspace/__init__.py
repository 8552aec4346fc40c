"""Concept learning by candidate elimination."""
