"""Files as bytes, and bytes as text."""

import os
import sys
from codecs import BOM_UTF8
from dataclasses import dataclass
from typing import BinaryIO

from versionspace import limits
from versionspace.errors import InputError

_CHUNK_BYTES = 1 << 20


@dataclass(frozen=True)
class Sheet:
    """One sheet of a workbook, by name or by position from 1. It serves wherever a table does."""

    path: str | os.PathLike[str]
    name: str | int


def read_bytes(path: str | os.PathLike[str], most: int | None = None) -> bytes:
    """A file of at most so many bytes, by default as many as a table may have."""
    name = os.fspath(path)
    try:
        with open(name, "rb") as file:
            return _read_all(file, name, most, os.fstat(file.fileno()).st_size)
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {name[:300]}: {reason}. Check the path.") from None


def read_input(path: str | os.PathLike[str], most: int | None = None) -> tuple[str, bytes]:
    """The name and content of a file of examples, for which `-` is standard input."""
    if path == "-":
        name = "standard input"
        return name, _read_all(sys.stdin.buffer, name, most, 0)
    return os.path.basename(path), read_bytes(path, most)


def _read_all(file: BinaryIO, name: str, most: int | None, size: int) -> bytes:
    """A pipe states no `size`, and is refused as soon as it has given too much."""
    check_bytes(name, size, most)
    chunks = [file.read(size)]
    while chunk := file.read(_CHUNK_BYTES):
        chunks.append(chunk)
        size += len(chunk)
        check_bytes(name, size, most)
    return b"".join(chunks)


def check_bytes(name: str, size: int, most: int | None = None) -> None:
    """Refuse more than `most` bytes, which by default is the limit of a table or model."""
    if most is not None and size > most:
        raise InputError(f"{name} is past the limit of {most:,} bytes. Is it the right file?")
    if size > limits.MAX_FILE_BYTES:
        raise InputError(
            f"{name} is past the limit of {limits.MAX_FILE_BYTES:,} bytes that are read at once. "
            "`learn` and `classify` read larger CSV and Parquet files in batches."
        )


def to_utf8(data: bytes, name: str) -> bytes:
    """Text in UTF-8, UTF-16 or Windows-1252, as UTF-8 without a byte-order mark."""
    if data.isascii():
        return data
    from charset_normalizer import from_bytes

    # With no chunk to judge, the library takes the first encoding that fits all the bytes. Its
    # judgement is made for prose, and would garble a table of symbols such as € and ✓.
    found = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=0,
        preemptive_behaviour=False,
    ).best()
    if found is None:
        raise InputError(
            f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8."
        )
    return str(found).encode().removeprefix(BOM_UTF8)
