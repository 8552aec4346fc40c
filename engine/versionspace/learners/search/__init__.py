"""The candidate constraints that every search chooses from, and the one way to score them."""

from versionspace.learners.search.candidates import Candidates
from versionspace.learners.search.cuts import Cuts
from versionspace.learners.search.listing import Listing, Shape
from versionspace.learners.search.menus import Menu
from versionspace.learners.search.refinements import Refinement, refinements

__all__ = ["Candidates", "Cuts", "Listing", "Menu", "Refinement", "Shape", "refinements"]
