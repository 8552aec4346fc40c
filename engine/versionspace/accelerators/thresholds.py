"""Every size at which an accelerator starts to pay, and every size of a sample or a batch.

No answer depends on these numbers, only speed. Limits that users can meet are in `limits.py`.
"""

# Reading tables


# Learning a space


# Listing G


# Verdicts, counts and votes


# Questions and traces


# Best fits, rules and trees


# Programs
