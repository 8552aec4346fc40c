"""Every size at which an accelerator starts to pay, and every size of a sample or a batch.

No answer depends on these numbers, only speed. Limits that users can meet are in `limits.py`.
"""

# Reading tables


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
