"""What every model can do: classify, predict, answer Prolog goals, and be saved."""

from versionspace.models.model import Model, checked_model

__all__ = ["Model", "checked_model"]
