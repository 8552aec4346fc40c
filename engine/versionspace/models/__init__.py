"""Saved and exported models."""
