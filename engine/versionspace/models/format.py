"""Model files: versioned JSON that is only ever read as data. See docs/reference/models.md."""

import json
import os
from dataclasses import dataclass
from typing import Any, Self

import msgspec

from versionspace.errors import InputError
from versionspace.files import StrPath, write_file
from versionspace.text import read_bytes

FORMAT = "versionspace model"
VERSION = 2


@dataclass
class Envelope:
    """What a model file holds. Each type of model checks its own `model` as it opens."""

    type: str
    language: dict[str, Any]
    model: dict[str, Any]
    version: int = VERSION

    def write(self, path: StrPath) -> None:
        """A failure leaves any earlier file whole."""
        whole = {"format": FORMAT, "version": self.version} | vars(self)
        parts = (f'"{key}": {_json(value)}' for key, value in whole.items())
        # Only a file's name can hold bytes that are not UTF-8, and it serves only in messages.
        write_file(path, ("{\n" + ",\n".join(parts) + "\n}\n").encode(errors="replace"))

    @classmethod
    def read(cls, path: StrPath) -> Self:
        name = os.fspath(path)
        data = _parsed(name, read_bytes(path))
        version = data.get("version")
        if type(version) is not int or version < 1:
            raise damaged_file(name, "it states no version of the format")
        if version > VERSION:
            raise InputError(
                f"{name} is in version {version} of the model format, which is newer than the "
                f"version {VERSION} that this release reads. Upgrade versionspace."
            )
        try:
            return msgspec.convert(data, cls)
        except msgspec.ValidationError as error:
            raise damaged_file(name, str(error)) from None


def damaged_file(name: str, how: str) -> InputError:
    return InputError(f"{name} is damaged: {how}. Restore it, or learn and save the model again.")


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))


def _parsed(name: str, content: bytes) -> dict[str, Any]:
    try:
        data = msgspec.json.decode(content.decode(json.detect_encoding(content)))
    except RecursionError:
        raise damaged_file(name, "it is nested too deeply") from None
    except ValueError as error:
        if FORMAT.encode() in content[:200]:
            raise damaged_file(name, f"its JSON is cut short or broken ({error})") from None
        data = None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(
            f"{name} is {'not a saved model' if content.strip() else 'empty'}. "
            "Make a model with: versionspace learn TABLE --save MODEL"
        )
    return data
