"""The files that a language is made of, from the disk or from a saved copy."""

import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import resources

from versionspace.errors import InputError
from versionspace.language.words import (
    File,
    Word,
    check_size,
    cite,
    language_file,
    listed,
    size_of,
    suggest,
    unix_text,
)
from versionspace.limits import MAX_LANGUAGE_BYTES, MAX_LANGUAGE_FILES
from versionspace.text import read_bytes, to_utf8

SHIPPED = {
    "arithmetic": ("expression",),
    "identifiers": ("identifier", "code"),
    "logs": ("log_line",),
    "paths": ("path",),
}
"""The files in `grammar/library` that `include` finds by name, and the kinds that each declares."""


@dataclass
class Files:
    """Opens the files that a language names, and keeps their texts by path.

    Paths start from the main file's `folder`. With `saved` texts, the disk is never touched.
    """

    folder: str = ""
    saved: Mapping[str, str] | None = None
    texts: dict[str, str] = field(default_factory=dict)
    size: int = 0

    def main(self, text: str, path: str = "") -> File:
        self._count(text, "The language")
        return language_file(File(self._name(path), path, text))

    def open(self, word: Word) -> File:
        """The file that a word names, from the folder of the file that holds the word."""
        path = _path(word)
        if path not in self.texts:
            try:
                self.texts[path] = self._fetch(path)
            except InputError as error:
                raise word.mistake(f"{cite(_written(word))} cannot be read", str(error)) from None
        return File(self._name(path), path, self.texts[path])

    def included(self, word: Word) -> File:
        """As `open`, but a name that is no file of the user's may be that of a shipped one."""
        if self._exists(_path(word)) or not word.text.isidentifier():
            return self.open(word)
        if word.text not in SHIPPED:
            remedy = f"Name a file, or one of the libraries {listed(SHIPPED)}."
            raise word.mistake(
                f"there is no file or library {word}", suggest(word, SHIPPED, remedy)
            )
        # A model keeps this text too, so that it means the same in a later version.
        path = f"<{word.text}>"
        shipped = resources.files("versionspace._grammar") / "library" / f"{word.text}.vsl"
        text = (self.saved or {}).get(path) or shipped.read_text(encoding="utf-8")
        return File(path, path, self.texts.setdefault(path, self._count(text, path)))

    def _exists(self, path: str) -> bool:
        return os.path.isfile(self._name(path)) if self.saved is None else path in self.saved

    def _name(self, path: str) -> str:
        return os.path.join(self.folder, path)

    def _fetch(self, path: str) -> str:
        name = self._name(path)
        if len(self.texts) + 1 >= MAX_LANGUAGE_FILES:
            raise InputError(f"A language has at most {MAX_LANGUAGE_FILES} files. Join some.")
        if self.saved is not None:
            if path not in self.saved:
                raise InputError("The saved language lacks this file. Save it again.")
            return self._count(self.saved[path], name)
        # Reading a pipe or a device might never end.
        if not os.path.isfile(name):
            raise InputError(
                f"There is no file {cite(name)}. A path starts from the language file's folder."
            )
        return self._count(read_text(name, MAX_LANGUAGE_BYTES), name)

    def _count(self, text: str, name: str) -> str:
        self.size += size_of(text, name)
        check_size(self.size)
        return text


def _written(word: Word) -> str:
    """A path as it stands in the file, where a backslash parts folders and escapes nothing."""
    return word.spelling.strip('"').replace("\\", "/")


def _path(word: Word) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(word.file.path), _written(word)))


def read_text(path: str | os.PathLike[str], limit: int) -> str:
    return decoded(read_bytes(path, limit), os.fspath(path))


def decoded(data: bytes, name: str) -> str:
    return unix_text(to_utf8(data, name).decode())
