import pytest

from versionspace.errors import InputError
from versionspace.language import Language
from versionspace.reading import read_examples


@pytest.fixture
def save(tmp_path):
    def write(content, name="t.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def read(save):
    """Read a file with this content, in the language with this text."""

    def read_content(content, language=None, **options):
        return read_examples(save(content), language and Language.parse(language), **options)

    return read_content


@pytest.fixture
def refusal(read):
    def message(*arguments, **options):
        with pytest.raises(InputError) as caught:
            read(*arguments, **options)
        return str(caught.value)

    return message
