"""The candidate constraints that best fits, rules and trees choose from, and their counts of rows.

Prolog says which constraints an attribute has and what each covers. This package lays those answers
out in arrays, so that a search can score all the candidates at once.

    candidates.py   finding the candidates of each attribute
    catalog.py      the listed ones in one numbering, counted together
    bodies.py       conjunctions of candidates: their rows, sizes and hypotheses
    layouts.py      the arrays that hold the candidates of one attribute
    cuts.py         the candidates of a numeric column
    bins.py         counting weighted rows
    refinements.py  candidates made on demand, where there are too many to list
    value_sets.py   whole sets, where there are too many values to leave out one by one
"""

from versionspace.learners.search.bodies import Bodies, Body
from versionspace.learners.search.candidates import Candidates
from versionspace.learners.search.cuts import Cuts
from versionspace.learners.search.refinements import Refinement, refinements

__all__ = ["Bodies", "Body", "Candidates", "Cuts", "Refinement", "refinements"]
