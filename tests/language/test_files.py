"""Languages made of files, and languages as values."""

import json
import pickle
import random
import shutil
import subprocess
import sys

import pytest

from versionspace.errors import InputError
from versionspace.language import Field, Language
from versionspace.terms import Term

FRENCH = "# Qui aime le sport ?\nattribute type: nominal { équipe, décathlon }\nlabel aimé: oui\n"
CLAUSES = "most_specific(Value, Value).\n"
RELATIONAL = "target t(p)\nrelation r(+p)"


def load(folder, files):
    """The language of the first of the files."""
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return Language.from_file(folder / next(iter(files)))


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_files_saved_on_any_system(tmp_path, encoding, line_end):
    path = tmp_path / "sport.vsl"
    path.write_bytes(FRENCH.replace("\n", line_end).encode(encoding))
    assert Language.from_file(path).text == FRENCH


@pytest.mark.parametrize(
    "text",
    [
        'attribute p: ordinal { "$", "$$", "$$$", "$$$$", "<=", ">=", "+/-", "***" }',
        'attribute s: nominal { "♠", "♥", "♦", "♣" }',
        "attribute é: nominal { à, é, è, ê, ù, É }",
        "attribute 天: nominal { 晴, α, б, ا, ก }",
        "# " + "=*" * 40 + "\nattribute é: real",
        "# encoding: cp1252\nattribute é: real",
    ],
)
def test_utf_8_is_read_however_odd_it_looks(tmp_path, text):
    assert load(tmp_path, {"odd.vsl": text}).text == text


def test_a_file_that_cannot_be_read(tmp_path):
    with pytest.raises(InputError, match=r"absent\.vsl: No such file"):
        Language.from_file(tmp_path / "absent.vsl")
    with pytest.raises(InputError, match="Cannot read"):
        Language.from_file(tmp_path)
    (tmp_path / "noise.vsl").write_bytes(random.Random(0).randbytes(4001))
    with pytest.raises(InputError, match=r"noise\.vsl"):
        Language.from_file(tmp_path / "noise.vsl")


def test_paths_start_from_the_file_that_names_them(tmp_path):
    files = {
        "main.vsl": 'attribute code: prefix\ninclude "lib\\kinds.vsl"\ninclude "./more.vsl"',
        "more.vsl": 'include "lib/kinds.vsl"\nattribute size: size',
        "lib/kinds.vsl": 'kind prefix from "prefix.pl"\nkind size: real',
        "lib/prefix.pl": CLAUSES,
    }
    code, size = load(tmp_path, files).attributes
    source = Term("source", str(tmp_path / "lib/prefix.pl"), CLAUSES)
    assert (code.kind, code.source) == (
        Term("custom", "prefix", source),
        Field("code", verbatim=True),
    )
    assert size.kind == "real"


def test_a_mistake_names_the_included_file(tmp_path):
    with pytest.raises(InputError, match=r"part\.vsl, line 2, column 14: there is no kind"):
        load(tmp_path, {"main.vsl": "include part.vsl", "part.vsl": "\nattribute x: rael"})


def test_a_choice_between_files(tmp_path):
    files = {
        "main.vsl": "either { include a.vsl } or { include b.vsl }",
        "a.vsl": "include k.vsl\nattribute a: k\nlabel y: 1",
        "b.vsl": "include k.vsl\nattribute b: k\nlabel y: 1",
        "k.vsl": "kind k: real",
    }
    assert load(tmp_path, files).term.args[1] == (Term("either", (("a",), ("b",))),)
    files["k.vsl"] += "\nattribute shared: real"
    with pytest.raises(InputError, match="go outside the either"):
        load(tmp_path, files)


def test_cyclic_includes_are_refused(tmp_path):
    with pytest.raises(InputError, match=r"a\.vsl includes b\.vsl includes a\.vsl"):
        load(tmp_path, {"a.vsl": "include b.vsl", "b.vsl": 'include "./a.vsl"'})


def test_equality_is_by_meaning(tmp_path):
    def with_kind(folder, text, clauses):
        main = f'kind k from "{folder}.pl"\n{text}'
        return load(tmp_path / folder, {"main.vsl": main, f"{folder}.pl": clauses})

    first = with_kind("one", "attribute x: k", CLAUSES)
    second = with_kind("two", "# A comment\nkind alias: k\nattribute x : alias", CLAUSES)
    assert first == second
    assert hash(first) == hash(second)
    assert first != with_kind("three", "attribute x: k", CLAUSES + "parent(_, top).")
    different = [
        "attribute x: real",
        "attribute x: real from y",
        "attribute x: real\nlabel z: 1",
        "attribute x: real\nlabel z: 0",
        "attribute x: real\nlimit constraints 1",
        "column y: real\nattribute x = y + 1",
        "column y: real\nattribute x = y + 2",
    ]
    assert len({Language.parse(text) for text in different * 2}) == len(different)


def test_saved_data_need_no_files(tmp_path):
    files = {
        "main.vsl": 'include "../lib/k.vsl"\nattribute g: group of k from { a, b }',
        "../lib/k.vsl": 'kind k from "k.pl"',
        "../lib/k.pl": CLAUSES,
    }
    (tmp_path / "all/own").mkdir(parents=True)
    language = load(tmp_path / "all/own", files)
    saved = json.dumps(language.to_data())
    shutil.rmtree(tmp_path / "all")
    reopened = Language.from_data(json.loads(saved))
    assert reopened == language == pickle.loads(pickle.dumps(language))
    assert json.dumps(reopened.to_data()) == saved
    assert str(tmp_path) not in saved


def test_saved_data_cannot_reach_the_disk(tmp_path):
    (tmp_path / "there.vsl").write_text("attribute x: real")
    data = {"text": f'include "{tmp_path}/there.vsl"', "inferred": False, "files": [], "facts": []}
    with pytest.raises(InputError, match="saved language lacks this file"):
        Language.from_data(data)


@pytest.mark.parametrize(
    "change",
    [
        {"text": None},
        {"text": "attribute \ud800: real"},
        {"inferred": "yes"},
        {"files": {}},
        {"files": [{"name": "a", "text": 1}]},
        {"facts": [None]},
        {"facts": [{"name": "a.pl", "text": "a."}]},
    ],
)
def test_damaged_data_are_refused(change):
    with pytest.raises(InputError):
        Language.from_data(Language.parse("attribute x: real").to_data() | change)


def test_facts_join_a_relational_language(tmp_path):
    first, second = tmp_path / "a.pl", tmp_path / "b.pl"
    first.write_bytes(b"\xef\xbb\xbfr(1).\r\n")
    second.write_text("r(2).\n")
    bare = Language.parse(RELATIONAL)
    language = bare.with_facts([first]).with_facts([second, first])
    assert language.attributes[0].kind.args[3] == (
        Term("source", str(first), "r(1).\n"),
        Term("source", str(second), "r(2).\n"),
    )
    assert bare.with_facts([]) == bare != language
    assert Language.from_data(language.to_data()) == language
    assert str(tmp_path) not in json.dumps(language.to_data())
    with pytest.raises(InputError, match="need a relational language"):
        Language.parse("attribute x: real").with_facts([first])


@pytest.mark.parametrize("seed", range(40))
def test_the_text_of_an_inferred_language_parses_back(seed):
    generator = random.Random(seed)
    pieces = [
        *'a1-._ #"\\{},:?\n\r\t\0é\u0301\u0338=“…\ufeff\u00a0\u2028\U0001f600',
        "or",
        "\\u0041",
    ]

    def names(count):
        texts = (
            "".join(generator.choices(pieces, k=generator.randint(1, 4))) for _ in range(count)
        )
        return [text for text in dict.fromkeys(texts) if text != "?"]

    label, *columns = [*names(12), ""]
    forms = [{}, {"domain": tuple(names(30))}, {"cell": "integer", "bounds": (-2, 5)}]
    forms += [{"cell": cell} for cell in ("boolean", "integer", "real", "date", "tags")]
    fields = tuple(Field(column, **generator.choice(forms)) for column in columns)
    label, positive = (generator.choice([text, None]) for text in (label, names(5)[0]))
    language = Language.from_fields(fields, label, positive, inferred=True)
    assert language.fields == fields
    assert Language.parse(language.text) == language
    assert Language.from_data(language.to_data()).inferred


@pytest.mark.parametrize(
    "fields",
    [
        [],
        [Field("x"), Field("x", "real")],
        [Field("label")],
        [Field("x", domain=("a", "a"))],
        [Field("x", domain=("?",))],
        [Field("x", "integer", bounds=(1, 0))],
        [Field("x", "integer", bounds=(0, 10**18))],
    ],
)
def test_fields_that_no_file_could_state_are_refused(fields):
    with pytest.raises(InputError):
        Language.from_fields(fields, "label", "yes")


def test_an_inferred_language_needs_no_parser_and_keeps_its_hash_across_processes():
    language = Language.parse("attribute x: nominal")
    hash(language)
    script = """if True:
        import pickle, sys
        from versionspace.language import Field, Language
        assert pickle.load(sys.stdin.buffer) in {Language.from_fields([Field("x")])}
        assert "lark" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", script], input=pickle.dumps(language), check=True)


@pytest.mark.parametrize(
    "name", ["sky", "a b", 'a "b": real', "é\u0301", "a\nb", "label", "a\\", "1."]
)
def test_an_inferred_language_is_opened_as_it_is_parsed(name):
    fields = [Field(name), Field("x", "real"), Field("d", "date")]
    language = Language.from_fields(fields, f"{name}?", name, inferred=True)
    parsed = Language.parse(language.text)
    opened = Language.from_data(language.to_data())
    assert (opened, parsed, opened.inferred) == (language, language, True)
