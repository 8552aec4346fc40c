"""The `infer` command, and the messy files through `learn`."""

import pytest

from tests.tables.test_messy import ANSWERED, EXPECTED, MESSY
from tests.tables.views import signed
from versionspace.language import Language
from versionspace.reading import read_examples

TABLE = "id,air temp,when,bit,ok\n1,2.5,2024-01-31,0,yes\n2,4,2024-02-01,1,no\n"


def test_infer_prints_a_language_file(run):
    lines = run("infer", "-", stdin=TABLE).out.splitlines()
    assert lines[0] == "# Left out the index column id."
    assert [line for line in lines if not line.startswith("#")] == [
        'attribute "air temp": real',
        "attribute when: date",
        "attribute bit: nominal",
        "label ok: yes",
    ]
    assert run("infer", "-", "--json", stdin=TABLE).json["language"].endswith("label ok: yes\n")


@pytest.mark.parametrize("name", [*ANSWERED, "no-header.csv", "unusual-labels.csv"])
def test_the_printed_language_reads_its_table_alike(run, name):
    language = Language.parse(run("infer", MESSY / name).out)
    assert signed(read_examples(MESSY / name, language, classes=True)) == signed(
        read_examples(MESSY / name, classes=True)
    )


@pytest.mark.parametrize("name", ANSWERED)
def test_learn_gives_the_answer(run, name):
    found = run("learn", MESSY / name, "--json").json
    assert found["S"] == EXPECTED["answer"]["S"]
    assert sorted(found["G"], key=str) == EXPECTED["answer"]["G"]


def test_a_refusal_has_exit_status_two(run):
    outcome = run("infer", MESSY / "ragged.csv")
    assert (outcome.code, outcome.out) == (2, "")
    assert "line 4" in outcome.err
