"""Sets of rows, in three forms.

    Flags   a Boolean for each row of the table
    Rows    the indices of the members, in ascending order
    Bits    an integer with a bit for each row, the first row lowest

`Bits` are for searches: they can be hashed, `&` intersects them, and Prolog takes them as they are.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from versionspace.columns import Flags, Rows

Bits: TypeAlias = int


def mask_of(flags: Flags) -> Bits:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def mask_of_rows(rows: Rows) -> Bits:
    return mask_of(np.bincount(rows) > 0)


def flags_of(sets: Sequence[Bits], count: int) -> Flags:
    """For each set and each of `count` rows, whether the row is in the set."""
    width = count // 8 + 1
    packed = np.frombuffer(b"".join([bits.to_bytes(width, "little") for bits in sets]), np.uint8)
    return np.unpackbits(packed.reshape(len(sets), width), 1, count, "little").view(np.bool_)


def rows_of(bits: Bits) -> Rows:
    packed = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(np.bool_).nonzero()[0]


def rows_of_each(sets: Sequence[Bits]) -> tuple[Rows, Rows]:
    """The members of each set in turn, after the number of each member's set."""
    members = list(map(rows_of, sets))
    return np.arange(len(sets)).repeat(list(map(len, members))), np.concatenate(members)


def weigher(weights: NDArray[np.float64] | None) -> Callable[[Bits], float]:
    """A function that gives the weight of a set. Without `weights`, every row weighs 1."""
    if weights is None:
        return int.bit_count
    return lambda bits: float(weights.take(rows_of(bits)).sum()) if bits else 0.0


def sample_of(bits: Bits, count: int, most: int) -> Bits:
    """At most `most` of a set of some of `count` rows. Sets that overlap share their samples."""
    sample, halvings = bits, 0
    while sample.bit_count() > most:
        halvings += 1
        sample = bits & _random_rows(count, 0.5**halvings)
    return sample


@lru_cache(maxsize=32)
def _random_rows(count: int, share: float) -> Bits:
    return mask_of(np.random.RandomState(0).random_sample(count) < share)
