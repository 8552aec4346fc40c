"""Hypotheses, and Prolog's answers about them applied to whole columns."""
