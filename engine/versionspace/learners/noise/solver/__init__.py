"""The conjunctions that misclassify the least weight, proved so within a budget.

The problem is NP-hard, and is known as *maximum monomial agreement*, or for numbers as the *maximum
box problem*. Every module here uses the same words for it:

    body         a conjunction of candidates; see `learners.search`
    lost         the positive weight that a body does not cover
    wrong        the negative weight that it covers
    cost         lost + wrong
    size         its number of conditions, which decides between equal costs
    incumbents   the best bodies found so far, which any other has to beat

Adding a candidate never lowers `lost` or the size. All pruning rests on that.

    solve.py         the order of the steps, and the sharing of the budget
    incumbents.py    the weighted rows, and the best bodies so far
    local_search.py  good incumbents, quickly
    descent.py       candidates for the kinds that cannot list theirs
    branching.py     the proof, by branch and bound; with intervals.py and bitsets.py
"""

from versionspace.learners.noise.solver.incumbents import WholeWeights
from versionspace.learners.noise.solver.solve import FitSearch, Found

__all__ = ["FitSearch", "Found", "WholeWeights"]
