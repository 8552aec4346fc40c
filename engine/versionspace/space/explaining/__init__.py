"""How a space came to be what it is: traces, collapses and conflicts."""
