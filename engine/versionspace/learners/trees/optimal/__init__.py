"""The tree with the fewest errors and then the fewest tests, after DL8.5 and MurTree.

search             the driver: starts from ID3's tree, and spends the budget
partitions         tests as partitions of the rows, each part a bit mask
branch_and_bound   the search over subproblems, with cached bounds
shallow            depth two at once, from frequency counts
"""
