"""The tree with the fewest errors and then the fewest tests, after DL8.5 and MurTree.

search             starts from ID3's tree, lists the tests, and spends the budget
branch_and_bound   the search over subproblems, with cached bounds
shallow            depth two at once, from frequency counts
"""
