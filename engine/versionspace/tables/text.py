"""Files as bytes, and bytes as text."""

import os
import re
from codecs import BOM_UTF8
from pathlib import Path

from versionspace.errors import InputError
from versionspace.tables.bounds import check_bytes

_UTF8_LETTER = re.compile(rb"\xc3[\xa0-\xbf]")


def read_bytes(path: "str | os.PathLike[str]") -> bytes:
    try:
        check_bytes(os.fspath(path), os.path.getsize(path))
        return Path(path).read_bytes()
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"Cannot read {os.fspath(path)[:300]}: {reason}.") from None


def to_utf8(data: bytes, name: str) -> bytes:
    """Text in UTF-8, UTF-16 or Windows-1252, as UTF-8 without a byte-order mark."""
    if not _is_utf8(data):
        from charset_normalizer import from_bytes

        # By default, a short table of symbols such as € and ° would be rejected as noise.
        best = from_bytes(
            data, cp_isolation=["utf_8", "utf_16", "utf_16_le", "cp1252"], threshold=1
        ).best()
        if best is None:
            raise InputError(
                f"{name} is not text in UTF-8, UTF-16 or Windows-1252. Save it again as UTF-8."
            )
        if best.encoding == "cp1252" and (letter := _UTF8_LETTER.search(data)):
            line = data.count(b"\n", 0, letter.start()) + 1
            raise InputError(
                f"{name}, line {line} is in UTF-8, and other lines are not. Save all as UTF-8."
            )
        data = str(best).encode()
    return data.removeprefix(BOM_UTF8)


def _is_utf8(data: bytes) -> bool:
    # UTF-16 without a byte-order mark can be valid UTF-8, but has a NUL among its first bytes.
    if b"\0" in data[:4]:
        return False
    return data.isascii() or data.decode(errors="ignore").encode() == data
