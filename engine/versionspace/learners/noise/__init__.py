"""Learning from examples of which some are wrong."""
