"""Choosing the next instance to ask about, and the dialogue with a teacher."""
