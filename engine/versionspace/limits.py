"""Limits of size and nesting, and default budgets. docs/limits.md lists them for users.

Input past a `MAX_` limit is refused quickly. Work past a `_STEPS` budget gives a marked answer.
Users' Prolog clauses have their limits in prolog/versionspace/vetted/budget.pl.
"""

from typing import Final

# Languages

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

MAX_GRAMMAR_RULES: Final = 1_000
"""The rules of one grammar. The limits on a text are in prolog/versionspace/grammars/chart.pl."""

MAX_GRAMMAR_SYMBOLS: Final = 20_000
"""The names, ranges and characters in the alternatives of one grammar."""

MAX_FACTS_BYTES: Final = 64_000_000
"""The size of a relational language's background knowledge, and of its file of examples."""

# Tables

MAX_TABLE_COLUMNS: Final = 100_000
"""The columns of one table."""

MAX_CELL_CHARACTERS: Final = 1_000_000
"""The characters in one cell of delimited text."""

MAX_FILE_BYTES: Final = 4_000_000_000
"""The size of a table or model that is read whole. Workbooks and Parquet count once unpacked."""

WORKBOOK_MEMORY: Final = 1_000_000_000
"""The bytes of memory that reading any workbook may take."""

MAX_WORKBOOK_EXPANSION: Final = 200
"""The further bytes of memory for each byte of its file. A usual sheet takes some 30."""

MAX_PARQUET_CELLS: Final = 1_000_000_000
"""The cells of a Parquet file that is read whole."""

MAX_SPARSE_CELLS: Final = 100_000_000
"""The cells, empty ones included, of a format that may leave some out: sheet, JSON or ARFF.

It also bounds the items of lists that are read from a Parquet file at once.
"""

MAX_JSON_NESTING: Final = 50
"""The levels of lists and objects in a table in JSON."""

MAX_CLASSES: Final = 1_000
"""The labels of a rule set. A column with more is likelier to hold measures or identifiers."""

MAX_TOTAL_WEIGHT: Final = 10**10
"""The sum of whole weights, which count as repeated rows."""

# Models and goals

MAX_TERM_NESTING: Final = 200
"""The levels of a Prolog term in a saved model."""

"""The digits of a whole number in a saved model."""

# Options

MAX_TOLERANCE: Final = 1_000_000
"""The positives, or the negatives, that a tolerant space may get wrong."""

MAX_TOP: Final = 1_000
"""The hypotheses that a best fit may rank."""

MAX_SAMPLE: Final = 1_000_000
"""The hypotheses of one sample."""

MAX_DRAWN: Final = 1_000
"""The hypotheses, nodes, rules or steps that one picture may be asked to show."""

MAX_SQL_HYPOTHESES: Final = 2_000
"""The members of S, or of G, that a space may have for an export as SQL."""

MAX_STEPS: Final = 10**18
"""The budget that stands for no limit."""

# Default budgets

COUNT_STEPS: Final = 2_000_000
"""For the size of a space, and again for that of G: a fraction of a second."""

TRACE_STEPS: Final = 8_000_000
"""What the sizes of a trace share."""

VOTE_STEPS: Final = 20_000_000
"""What the votes of a table, or of a question's candidates, share."""

QUESTION_STEPS: Final = 3 * COUNT_STEPS
"""For the votes on an instance from the solver. A third of any votes' budget is for their total."""

TEACH_STEPS: Final = 5_000_000
"""For one question of a dialogue, in which someone is waiting."""

SOLVER_STEPS: Final = 20_000_000
"""For one call of the solver behind a question, in Z3's units, unless every column is finite."""

SOLVER_MEMBERS: Final = 10_000
"""The members of S and of G that the solver is given, unless every column is finite."""

PROOF_STEPS: Final = 4_000_000
"""To find how many rules would end a collapse, or to prove that exact rules are smallest."""

MORE_RULES_TRIED: Final = 5
"""After a collapse, beyond those that the language allows."""

CLAUSE_SEARCH_STEPS: Final = 5_000_000
"""For one answer about a relational space that is searched for, and not listed: a few seconds."""

CHOICE_STEPS: Final = 100_000_000
"""For a sample or the simplest hypothesis, which have no answer past it."""

EXACT_RULE_STEPS: Final = 600_000_000
"""For shortening exact rules on a table: a few seconds. A step here is reading one cell."""

SEARCH_STEPS: Final = 2_000_000
"""For the search for a best fit or a smallest tree: about two seconds' work."""

EXACT_PROGRAM_STEPS: Final = 30_000_000
"""For the search for the smallest program: half a minute's work, or somewhat more."""

NOISY_PROGRAM_STEPS: Final = 2_000_000
"""For the search for a program in noisy examples."""

MAX_EXPLAINED_ERRORS: Final = 60
"""The errors that a space may tolerate and still look for a conflict, which is longer than that."""

# Memory

PROLOG_STACK_BYTES: Final = 1 << 30
"""The memory that Prolog's stacks may take."""

PROGRAM_SEARCH_BYTES: Final = 500_000_000
"""What the search for a program may hold. It ends there, with the best program so far."""

SEARCH_BITS: Final = 1 << 31
"""The rows times the constraints that the proof of a best fit may hold in memory."""

EXPORTED_EXAMPLES: Final = 10_000
"""Of more examples, the Prolog export of an exact space holds only those that bound it."""

MASK_BITS: Final = 1 << 28
"""The negatives that bound a space times their values, up to which Prolog is given all of them."""

WITNESS_CHARACTERS: Final = 25_000
"""The length of the witnesses that `classify` gives, for each row that it is asked to explain."""

SHOWN_VALUES: Final = 1_000
"""The values of a set past which text shows only its first few. JSON has them all."""

JOINED_CHARACTERS: Final = 1 << 28
"""The length of a floor times the values that would each widen it, in one table to classify."""

WHOLE_TABLE_CELLS: Final = 25_000_000
"""The cells of a CSV or Parquet file past which `learn` and `classify` read it in batches."""

WHOLE_TABLE_BYTES: Final = 400_000_000
"""The size of a file past which they do so too."""

BATCH_CELLS: Final = 4_000_000
"""The cells in one batch, roughly."""

BATCH_BYTES: Final = 32_000_000
"""The bytes of a file in one batch."""
