"""Verdicts, votes, sizes and chosen members of a space."""
