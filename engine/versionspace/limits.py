"""Limits of size and nesting. Input past them is refused quickly."""

from typing import Final

PROLOG_STACK_BYTES = 1 << 30
"""The memory that Prolog's stacks may take."""

MAX_LANGUAGE_BYTES: Final = 8_000_000
"""The size of a language file, together with the files it includes and its kinds in Prolog."""

MAX_LANGUAGE_FILES: Final = 100
"""The files that one language is made of."""

MAX_LANGUAGE_NESTING: Final = 50
"""The levels of brackets, of includes, of kinds within kinds and of operations in an expression."""

MAX_ATTRIBUTES: Final = 100_000
"""The attributes of a language, each field of a record and member of a group counted as one."""

MAX_DECLARED_VALUES: Final = 2_000_000
"""The declared values of a language, counted again for each attribute that shares them."""

MAX_EXPANDED_CHARACTERS: Final = 50_000_000
"""The text of a language's names, values and Prolog kinds, counted again for each use."""

MAX_EXPRESSION_TERMS: Final = 200_000
"""The terms in a language's expressions, once each derived name is replaced by its definition."""

MAX_COMBINING_MARKS: Final = 100
"""The accents on one letter of a language file."""

MAX_GROUP_MEMBERS: Final = 6
"""The members of an unordered group, which can be matched in factorially many ways."""

MAX_FACTS_BYTES: Final = 64_000_000
"""The size of a relational language's background knowledge."""

TABLE_COLUMNS = 100_000
"""The columns of one table."""

CELL_CHARACTERS = 1_000_000
"""The characters in one cell of delimited text."""

MAX_TERM_NESTING: Final = 200
"""The levels of a Prolog term in a saved model or in the answer to a query."""

MAX_MODEL_DIGITS: Final = 4_000
"""The digits of a whole number in a saved model."""

SEARCH_STEPS: Final = 2_000_000
"""The default budget of the search for a best fit: about two seconds' work."""

SEARCH_BITS: Final = 1 << 31
"""The rows times the constraints that the proof of a best fit may hold in memory."""

WHOLE_TABLE_CELLS = 25_000_000
"""The cells of a CSV or Parquet file past which `learn` and `classify` read it in batches."""

WHOLE_TABLE_BYTES = 400_000_000
"""The size of a file past which they do so too."""

BATCH_CELLS = 4_000_000
"""The cells in one batch, roughly."""

BATCH_BYTES = 32_000_000
"""The bytes of a file in one batch."""

MAX_TOP: Final = 1000
"""The hypotheses that a best fit may rank."""

COUNT_STEPS: Final = 2_000_000
"""The default budget for the size of a space, and again for that of G: a fraction of a second."""

TRACE_STEPS: Final = 8_000_000
"""The default budget that the sizes of a trace share."""

VOTE_STEPS: Final = 20_000_000
"""The default budget that the votes of a table, or of a question's candidates, share."""

CHOICE_STEPS: Final = 100_000_000
"""The default budget for a sample or the simplest hypothesis, which have no answer past it."""

MAX_STEPS: Final = 10**18
"""The budget that stands for no limit."""

MAX_SAMPLE: Final = 1_000_000
"""The hypotheses of one sample."""

MAX_TOLERANCE: Final = 1_000_000
"""The positives, or the negatives, that a tolerant space may get wrong."""

MAX_DRAWN: Final = 1_000
"""The hypotheses, nodes, rules or steps that one picture may be asked to show."""

TEACH_STEPS: Final = 5_000_000
"""The default budget for one question of a dialogue, in which someone is waiting."""

MAX_CLASSES: Final = 1_000
"""The labels of a rule set. A column with more is likelier to hold measures or identifiers."""

MAX_EXPLAINED_ERRORS: Final = 60
"""The errors that a space may tolerate and still look for a conflict, which is longer than that."""
