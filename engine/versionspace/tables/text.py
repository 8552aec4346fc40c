"""Files as bytes, and bytes as text."""

import os
from codecs import BOM_UTF8
from pathlib import Path

from versionspace.errors import InputError


def read_bytes(path: "str | os.PathLike[str]") -> bytes:
    try:
        return Path(path).read_bytes()
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {os.fspath(path)[:300]}: {reason}.") from None


def to_utf8(data: bytes, name: str) -> bytes:
    """Text in UTF-8, UTF-16 or Windows-1252, as UTF-8 without a byte-order mark."""
    if not _is_utf8(data):
        from charset_normalizer import from_bytes

        best = from_bytes(data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"]).best()
        if best is None:
            raise InputError(
                f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8."
            )
        data = str(best).encode()
    return data.removeprefix(BOM_UTF8)


def _is_utf8(data: bytes) -> bool:
    # UTF-16 without a byte-order mark can be valid UTF-8, but has a NUL among its first bytes.
    if b"\0" in data[:4]:
        return False
    return data.isascii() or data.decode(errors="ignore").encode() == data
