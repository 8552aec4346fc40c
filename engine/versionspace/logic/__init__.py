"""Hypotheses, and Prolog's answers about them applied to whole columns."""

from versionspace.logic.hypothesis import Hypothesis
from versionspace.logic.logic import UNCONSTRAINED, Condition, Floor, Logic

__all__ = ["UNCONSTRAINED", "Condition", "Floor", "Hypothesis", "Logic"]
