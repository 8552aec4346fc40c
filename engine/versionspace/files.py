"""Writing a file so that a failure leaves the old one whole, and never over an input."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from versionspace import interrupts
from versionspace.errors import InputError

StrPath: TypeAlias = str | os.PathLike[str]


def check_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Refuse a path that cannot be written, or that is one of the inputs under any name."""
    name = os.fspath(path)
    try:
        target = Path(os.path.realpath(name))
        if not name or name.endswith(os.sep) or target.is_dir():
            raise InputError(f"Cannot write {name or 'a file without a name'}: give a file's name.")
        if _is_stream(name):
            return
        if not target.parent.is_dir():
            raise InputError(f"Cannot write {name}: there is no folder {target.parent}. Create it.")
        exists = target.exists()
    except InputError:
        raise
    except (OSError, ValueError) as error:
        raise _unwritable(name, error) from None
    if not os.access(target.parent, os.W_OK) or (exists and not os.access(target, os.W_OK)):
        raise InputError(f"Cannot write {name}: it or its folder is read-only. Choose another.")
    if exists and any(_is_same(target, source) for source in inputs):
        raise InputError(
            f"{name} is an input of this command, and writing there would destroy it. "
            "Choose another name."
        )


def write_file(path: StrPath, content: str | bytes) -> None:
    """Replace a file in one step, through any symbolic link, and keep its permissions."""
    check_output(path)
    data = content.encode() if isinstance(content, str) else content
    try:
        if _is_stream(path):
            Path(path).write_bytes(data)
        else:
            with interrupts.catching():
                _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise _unwritable(os.fspath(path), error) from None


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    old = target.stat() if target.exists() else None
    mode = 0o666 if old is None else 0o600
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if old is not None:
            if sys.platform != "win32":
                with suppress(PermissionError):
                    os.chown(draft, old.st_uid, old.st_gid)
            draft.chmod(stat.S_IMODE(old.st_mode))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _is_stream(path: StrPath) -> bool:
    """Whether the path is a pipe or a device, which is written to and never replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def _is_same(target: Path, source: StrPath) -> bool:
    try:
        return os.path.samestat(target.stat(), os.fstat(0) if source == "-" else os.stat(source))
    except (OSError, ValueError):
        return False


def _unwritable(name: str, error: Exception) -> InputError:
    reason = getattr(error, "strerror", None) or error
    return InputError(f"Cannot write {name}: {reason}. Any earlier file of that name is unchanged.")
