"""The search among the clauses of a relational language, by the examples that they cover.

Clauses that cover the same examples are searched as one. So this search finds or rules out a
clause in languages that are far too large to list, as `clauses/skeletons.pl` does for S and G.
Prolog says which literals the modes allow, and what each relation answers. From the top down:

spelling       found clauses as constraints
enumeration    all clauses of one size, as conjunctions of features
features       the tests that a body can make of some variables
conjunctions   the search for conjunctions, for both of those
bindings       the values that some variables take
cuts           the thresholds on a number
relations      the literals and the answers of relations, as Prolog gives them
room           the limits on one clause
"""
