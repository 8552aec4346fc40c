"""Hypothesis languages and the files that state them."""
