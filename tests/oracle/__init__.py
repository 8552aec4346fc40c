"""Brute force over small random languages, independent of the engine."""
