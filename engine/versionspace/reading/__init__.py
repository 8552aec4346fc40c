"""A table read in a language: examples, labels, and the language inferred when there is none."""
