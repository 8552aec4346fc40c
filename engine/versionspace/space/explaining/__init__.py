"""How a space came to be what it is: traces, turning points and conflicts."""
