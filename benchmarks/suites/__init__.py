"""One module for each suite, with ``run(options: Options) -> Iterable[Row]``."""
