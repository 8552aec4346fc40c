"""The best test of each attribute, for a batch of nodes.

A *test* is an attribute and a *choice*, a number that says which of the attribute's tests it is.
It sends each row to a *slot*, the number of a branch. `dispatch` hands each attribute to the
splitter that suits its constraints:

    columns     a branch for each value, one value and the rest, or the two sides of a threshold
    grouped     the children of a node in a hierarchy, or one listed constraint and the rest
    on_demand   a set of values or a refinement, where there are too many constraints to list
"""
