"""Learners for concepts that no single hypothesis fits exactly."""
