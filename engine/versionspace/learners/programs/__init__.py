"""Programs: sets of definite clauses that define a relational target. From the top down:

learning       `learn_program`
problem        what the searches share, and their result
exact          the smallest program that fits, and what is proved of it
smallest       the smallest without recursion
covers         the set cover that picks its clauses
noisy          the program with the fewest literals and errors together
recursion      recursive programs, which Prolog searches for (programs/recursion.pl)

The clauses without recursion come from `versionspace.clauses`.
"""
