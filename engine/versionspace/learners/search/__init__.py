"""Candidate constraints, and the search that scores them."""
