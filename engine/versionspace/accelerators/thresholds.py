"""Every size at which an accelerator starts to pay, and every size of a sample or a batch.

No answer depends on these numbers, only speed. Limits that users can meet are in `limits.py`.
"""

# Reading tables

BYTES_WORTH_POLARS = 16_000
"""The delimited text that polars splits, in place of Python's csv module."""

ROWS_WORTH_MASKS = 512
"""The rows of a column that is compared with each of its few values, and not hashed."""

MOST_MASKS = 5
"""The values that count as few."""

ROWS_WORTH_SHAPES = 50
"""The rows of a column of numbers in text that polars parses."""

POSITIVES_TO_THIN_NEGATIVES = 64
"""With fewer in the first batch, the positives are gathered in a pass of their own."""

ROWS_WORTH_THREADS = 50_000
"""The rows of a table whose columns share the cores."""


# Learning a space


# Listing G


# Verdicts, counts and votes


# Questions and traces


# Best fits, rules and trees

BITS_AT_ONCE = 1 << 20
"""The rows times the candidates that a best fit turns into bit sets in one NumPy call."""

ROWS_WORTH_SORTING_BY_WEIGHT = 512
"""From here, a best fit sorts rows of many different weights, so that each takes fewer bits."""

INTERVALS_AT_ONCE = 1 << 15
"""The intervals of candidates that the proof of a best fit scores in one batch."""


# Programs
