"""Programs: sets of definite clauses that define a relational target. From the top down:

learning       `learn_program`
problem        what the searches share, and their result
exact          the smallest program that fits, and what is proved of it
smallest       the smallest without recursion
covers         the set cover that picks its clauses
noisy          the program with the fewest literals and errors together
recursion      recursive programs, which Prolog searches for (programs/recursion.pl)
spelling       found clauses as hypotheses
clauses        all clauses of one size, as conjunctions of features
features       the tests that a body can make of some variables
bindings       the values that those variables take
conjunctions   the search for conjunctions, for both of those
thresholds     the tests of a number
relations      the literals and the answers of relations, as Prolog gives them
room           the limits on one clause
"""
