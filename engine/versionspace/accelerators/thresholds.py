"""Every size at which an accelerator starts to pay, and every size of a sample or a batch.

No answer depends on these numbers, only speed. Limits that users can meet are in `limits.py`.
"""

# Reading tables

BYTES_WORTH_POLARS = 16_000
"""The delimited text that polars splits, in place of Python's csv module."""

ROWS_WORTH_MASKS = 512
"""The rows of a column that is compared with each of its few values, and not hashed."""

MOST_COMPARED_VALUES = 5
"""The values that count as few."""

ROWS_WORTH_CASTING, SPELLINGS_WORTH_SHAPES = 25, 500
"""The rows of text whose plain numbers polars parses, and the spellings that it groups by shape."""

POSITIVES_TO_THIN_NEGATIVES = 64
"""With fewer in the first batch, the positives are gathered in a pass of their own."""

ROWS_WORTH_THREADS = 50_000
"""The rows of a table whose columns share the cores."""


# Learning a space

POSITIVES_WORTH_DROPPING = 16
"""From here, Prolog sees only those positives of a batch that can widen a floor."""

POSITIVES_WORTH_SAMPLING, SAMPLED_POSITIVES = 128, 64
"""From so many positives in a batch, a sample of so many goes first."""

NEGATIVES_WORTH_DROPPING = 65
"""With fewer negatives, Prolog handles them all faster than Python could drop some."""

MOST_DOMINATORS = 1_000
"""If more negatives may be covered, it would take too many rounds to show that one is redundant."""

PATIENCE, SHORT_PATIENCE = 16, 2
"""The rounds that may drop too few negatives before the rest are kept as they are."""

WORTHWHILE_SHARE = 1 / 256
"""A round pays if its pivot dominates more than this share of the negatives."""

PIVOT_CELLS_AT_ONCE = 32
"""The values of a pivot that Prolog is asked about together."""

MOST_MASKS = 64
"""A value goes to Prolog with a mask if at least one row in so many has it, else with a list."""

LONG_VALUES, LONG_VALUES_A_COLUMN = 1_000, 16
"""If the negatives have more values than both, Prolog answers from a working set of them."""

FIRST_WORKING_NEGATIVES = 32
"""The size of a working set at the start."""

WORKING_SET_STEPS = 8
"""While members are listed, a refuted one adds the working set's size over this many negatives."""

LONG_DISJUNCTIVE_ROWS, FIRST_WORKING_EXAMPLES = 30_000, 256
"""A space of several rules has a working set of both signs: from so many rows, and of this size."""

ROWS_WORTH_BOUNDARIES, BOUNDARY_MEMBERS_APPLIED = 8, 200
"""So many rows to classify by sets of rules first meet up to so many members of S and of G."""

STEPS_TO_READ_A_VALUE = 40
"""What it costs Prolog to read one value of the negatives, in the steps of a budget."""

TESTS_KEPT = 512
"""The conditions for which certificates remember Prolog's answers."""

CELLS_WORTH_OPTIONS = 32
"""From so many negatives times attributes, G may be long, and leaves Prolog as sets of options."""

OPTIONS_WORTH_MASKS, MOST_OPTIONS_IN_A_MASK = 10, 4096
"""Between these numbers of options, the members of G leave Prolog as masks, and not as lists."""

REFUTING_VALUES = 32
"""The first positives and negatives, by which a long floor is kept short from the start."""


# Verdicts, counts and votes

ROWS_WORTH_SETTLING = 2
"""From here, the floors and the negatives settle what verdicts they can before Prolog is asked."""

ROWS_WORTH_LISTING = 65
"""Below this, asking Prolog about each open row is cheaper than listing members of S and G."""

MEMBERS_IN_PLACE_OF_JOINS = 1000
"""The members of S and G that are listed where the floors alone settle little."""

MEMBERS_BEFORE_SLOW_JOINS = 100
"""The members that are listed where joins are slow to find. Mostly that is all of S and G."""

MEMBERS_JOINED = 16
"""The members of a long S that rows are joined with."""

ERRORS_THAT_SLOW_LISTING = 16
"""If more errors are tolerated, S and G are long and slow to list."""

FIRST_ROWS_ASKED, WITNESSES_APPLIED = 4, 64
"""Prolog's first batch of verdicts, and the witnesses of a batch that are tried on other rows."""

VALUES_WORTH_SPANS = 33
"""With fewer values outside a floor, Prolog is asked for the join with each."""

VALUES_THAT_SLOW_A_JOIN = 10_000
"""Among this many values, or with a floor of so many characters, a join takes twice as long."""

FIRST_NEGATIVES_JOINED, JOINED_PAIRS_AT_ONCE = 256, 1 << 22
"""The nearest negatives, which all rows meet first, and the joins times values in one call."""

NEGATIVES_JOINED_AT_ONCE = 1 << 15
"""The later negatives are met in runs of this many."""

NEGATIVES_IN_A_MASK, MASKED_ROWS_AT_ONCE = 1024, 4096
"""The masks of this many negatives and rows stay in the processor's cache."""

ROWS_WORTH_SORTED_MASKS = 17
"""Fewer rows are compared with each negative directly."""

ROWS_WORTH_A_DIAGRAM, DIAGRAM_STEPS_A_ROW = 17, 2000
"""From this many rows, votes are counted on a diagram if it costs no more than Prolog would."""


# Questions and traces

ROWS_FOR_A_CONFLICT = 500
"""Of more rows, Prolog looks for a conflict among the essential ones and this many more."""

TRACED_AT_ONCE = 1 << 16
"""The coming rows of a trace whose verdicts are found together."""

CONDITIONS_WORTH_A_KEPT_SOLVER = 10
"""From here, the solver of one question is kept for the next, with all that it has learned."""


# Best fits, rules and trees

PAIRS_WORTH_ASKING_LATE = 100_000
"""The constraints of a model on one attribute times the values of its column. From here, each
constraint is applied only to the values that reach it."""

CELLS_WORTH_REMEMBERING = 10_000
"""From so many rows times attributes, a rule learner remembers what it counted in a set of rows."""

TREE_CELLS_AT_ONCE = 1 << 19
"""The rows times the attributes that a tree scores in one NumPy call."""

NEGATIVES_TRIED_ON_A_BLOCK = 1000
"""A dynamic space tests so many negatives in Python, before it asks Prolog about them all."""

INTERVALS_AT_ONCE = 1 << 15
"""The intervals of candidates that the proof of a best fit scores in one batch."""


# Programs
