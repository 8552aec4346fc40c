"""Learning from examples that no hypothesis fits."""

from versionspace.learners.noise.fit import BestFit, Fit, best_fit
from versionspace.learners.noise.rough import RoughSpaces, rough_spaces

__all__ = ["BestFit", "Fit", "RoughSpaces", "best_fit", "rough_spaces"]
