"""The best test of each attribute, for a batch of nodes.

A *test* is an attribute and a *choice*, a number that says which of the attribute's tests it is.
It sends each row to a *slot*, the number of a branch. `dispatch` hands each attribute to the
splitter that suits the shape of its constraints:

    nominal   a branch for each value, or one value and the rest
    numeric   two sides of a threshold
    grouped   the children of a node in a hierarchy, or one listed constraint and the rest
    sets      a set of values and the rest, where there are many values
    refined   one step down from the constraint met so far, where there are too many to list

`splitter` has what they share, and `batch` the nodes that they score.
"""
