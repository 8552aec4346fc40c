"""What examples leave of a space, and the loop that keeps it up to date."""
