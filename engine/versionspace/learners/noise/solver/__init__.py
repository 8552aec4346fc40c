"""The conjunctions that misclassify the least weight, proved so within a budget.

The problem is NP-hard, and is known as *maximum monomial agreement*, or for numbers as the *maximum
box problem*. Every module here uses the same words for it:

    candidate    a constraint on one attribute; see `learners.search`
    conjunction  some candidates, which covers the rows that all of them cover
    lost         the positive weight that a conjunction does not cover
    wrong        the negative weight that it covers
    cost         lost + wrong
    size         its number of conditions, which decides between equal costs
    incumbents   the best conjunctions found so far, which any other has to beat

Adding a candidate never lowers `lost` or the size. All pruning rests on that.

    solve.py         the order of the steps, and the sharing of the budget
    problem.py       the weighted rows and the candidates
    incumbents.py    the best so far
    local_search.py  good incumbents, quickly
    descent.py       candidates for the kinds that cannot list theirs
    bitsets.py       the rows of each candidate, as bits
    branching.py     the proof, by branch and bound; with intervals.py and pruning.py
"""

from versionspace.learners.noise.solver.problem import Weights
from versionspace.learners.noise.solver.solve import Found, Optimum, optimum

__all__ = ["Found", "Optimum", "Weights", "optimum"]
