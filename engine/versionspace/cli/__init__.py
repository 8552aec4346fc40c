"""The command line.

The commands import the engine only when they run, so that `--help` starts neither Prolog nor
polars. `options.py` defines every option, and `arguments.py` is what a running command is given.
"""
