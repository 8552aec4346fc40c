"""Settings that suit a short-lived process of our own, and that no library should impose."""

import atexit
import gc
import os

_OBJECTS_BETWEEN_COLLECTIONS = 300_000
"""More than the imports create. Collecting meanwhile finds nothing, and takes a tenth as long."""


def start_lean() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # The last collections would visit every object, just before the system frees them all.
    atexit.register(gc.freeze)
    # NumPy would start a busy thread for each core, for linear algebra that is too small to share.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
