"""Input past a limit is refused within a cap on memory and processor time."""

import json
import re
import sys
import zipfile

import openpyxl
import polars as pl
import pytest

from tests.faults.processes import EXAMPLES, ROOT, outcomes, process
from tests.tables.workbooks import ods_cell, ods_row, write_ods, write_xlsb
from versionspace import learn, limits
from versionspace.reading.formats.sources import open_table

SPORT = EXAMPLES / "enjoysport.csv"
DEEP = 100_000
WIDE = range(limits.MAX_TABLE_COLUMNS + 1)
KIND = 'kind k from "{}.pl"\nattribute sky: k\n'
LOWEST = "most_specific(V, V).\n"
KINDS = {
    "loop": "most_specific(V, C) :- most_specific(V, C).\nparent(a, b).",
    "hoard": "most_specific(V, V) :- numlist(1, 1000000000, L), L = [_|_].\nparent(a, b).",
    "power": "most_specific(_, C) :- C is 9**9**9.\nparent(a, b).",
    "growth": LOWEST + "parent(C, P) :- atom_concat(C, C, P).",
    "nest": LOWEST + f"parent(a, {'f(' * DEEP}a{')' * DEEP}).",
}
FILES = {
    "nested.vsl": "attribute x: taxonomy " + "{ a " * DEEP + "}" * DEEP,
    "doubling.vsl": "kind k0: real\nattribute x: k45\n"
    + "".join(f"kind k{n + 1}: record {{ a: k{n}, b: k{n} }}\n" for n in range(45)),
    "itself.vsl": 'include "itself.vsl"',
    "family.vsl": "target t(p)\nrelation r(+p)\n",
    "examples.pl": "pos(t(a)).\nneg(t(b)).\n",
    "deep.pl": f"r({'f(' * DEEP}a{')' * DEEP}).",
    "endless.pl": "r(X) :- r(s(X)).",
    "wide.csv": ",".join(f"c{n}" for n in WIDE) + "\n" + ",".join("1" for _ in WIDE) + "\n",
    "padded.csv": "".join(",".join(f"{c}{n}" for n in range(20_000)) + "\n" for c in "cv")
    + "\n" * 100_000
    + "end",
    "wide.json": json.dumps([{f"c{n}": 1 for n in WIDE}]),
    "cell.csv": f"a,y\n{'x' * (limits.MAX_CELL_CHARACTERS + 1)},yes\nb,no\n",
    "deep.json": f'{{"a": {"[" * 60}"x"{"]" * 60}, "y": "yes"}}',
    "deeper.json": f'{{"a": {"[" * DEEP}{"]" * DEEP}, "y": "yes"}}',
    "sparse.json": "\n".join(f'{{"k{n}": 1, "y": "yes"}}' for n in range(20_000)),
    "sparse.arff": "@relation r\n"
    + "".join(f"@attribute a{n} real\n" for n in range(10_000))
    + "@data\n"
    + "{}\n" * 20_000,
    "classes.csv": "a,y\n" + "".join(f"x,c{n}\n" for n in range(limits.MAX_CLASSES + 1)),
    "deep.model": '{"format": "versionspace model", "model": ' + "[" * DEEP + "]" * DEEP + "}",
    "number.model": f'{{"format": "versionspace model", "version": {"9" * 1_000_000}}}',
}
FILES |= {f"{name}.pl": text for name, text in KINDS.items()}
FILES |= {f"{name}.vsl": KIND.format(name) for name in KINDS}
RELATIONAL = ["learn", "examples.pl", "--language", "family.vsl", "--facts"]

# A case's words, and a pattern for its message.
REFUSED = {
    "long language": (["check", "huge"], "bytes"),
    "nested language": (["check", "nested.vsl"], "nested"),
    "doubling language": (["check", "doubling.vsl"], "attributes"),
    "circular include": (["check", "itself.vsl"], "itself"),
    **{f"kind: {k}": (["learn", SPORT, "--language", f"{k}.vsl"], f"{k}.pl") for k in KINDS},
    "long facts": ([*RELATIONAL, "huge"], "bytes"),
    "deep facts": ([*RELATIONAL, "deep.pl"], "deep.pl"),
    "endless facts": ([*RELATIONAL, "endless.pl"], "endless.pl"),
    "long table": (["tree", "huge"], "bytes"),
    "wide table": (["learn", "wide.csv"], "100,001 columns"),
    "wide streamed table": (["learn", "wide.csv", "--stream"], "100,001 columns"),
    "wide JSON": (["learn", "wide.json"], "100,001 columns"),
    "long cell": (["learn", "cell.csv"], "1,000,000 characters"),
    "deep JSON": (["learn", "deep.json"], "50 levels"),
    "deeper JSON": (["learn", "deeper.json"], "50 levels"),
    "sparse JSON": (["learn", "sparse.json"], "cells"),
    "sparse ARFF": (["learn", "sparse.arff"], "cells"),
    "stray cell": (["learn", "stray.xlsx"], f"{1_048_576 * 16_384} cells.*stray"),
    "stray cell in xlsb": (["learn", "stray.xlsb"], f"{1_048_576 * 16_384} cells.*stray"),
    "repeated rows in ods": (["learn", "rows.ods"], "100,000,000 cells"),
    "sheet within the limit of cells": (["learn", "far.xlsb"], "1,0[0-9,]{10} bytes.*stray"),
    "repeated text in ods": (["learn", "text.ods"], "1,0[0-9,]{10} bytes"),
    "blank lines below a wide header": (["learn", "padded.csv"], "line 100003 has 1 cell"),
    "endless language": (["check", "/dev/zero"], "8,000,000 bytes"),
    "packed workbook": (["learn", "packed.xlsx"], "unpacked"),
    "packed Parquet": (["tree", "packed.parquet"], "cells"),
    "classes": (["rules", "classes.csv", "--label", "y"], "1,000"),
    "long model": (["ask", "huge"], "bytes"),
    "deep model": (["ask", "deep.model"], "nested"),
    "long number in a model": (["ask", "number.model"], "out of range"),
    "deep goal": (["query", "sport.json", f"X = {'f(' * DEEP}a{')' * DEEP}"], "deep|nest"),
    "deep answer": (
        [
            "query",
            "sport.json",
            "numlist(1, 9999, _L), foldl([_, A, [A]]>>true, _L, a, X)",
            "--json",
        ],
        "deep|nest",
    ),
    "greedy goal": (["query", "sport.json", "length(L, 1000000000)"], "memory"),
    "tolerance": (["learn", SPORT, "--tolerate", "1000001,0"], "1,000,000"),
    "limit": (["learn", SPORT, "--limit", "9" * 5000], "whole number"),
    "budget": (["learn", SPORT, "--budget", "9" * 5000], "whole number"),
    "top": (["learn", SPORT, "--top", limits.MAX_TOP + 1], "1,000"),
    "drawn": (["draw", "sport.json", "--limit", limits.MAX_DRAWN + 1], "1,000"),
}
LARGEST = {
    "tolerate": ["--tolerate", "1000000,1000000"],
    "limit": ["--limit", "9" * 18],
    "budget": ["--budget", "9" * 18],
    "top": ["--top", limits.MAX_TOP],
}


def write_workbooks(folder):
    book = openpyxl.Workbook()
    for row in [["a", "y"], ["x", "yes"], ["z", "no"]]:
        book.active.append(row)
    book.active["XFD1048576"].number_format = "0.0"
    book.save(folder / "formatted.xlsx")
    book.active["XFD1048576"] = "oops"
    book.save(folder / "stray.xlsx")
    write_xlsb(folder / "stray.xlsb", {(0, 0): "a", (1_048_575, 16_383): "oops"})
    write_xlsb(folder / "far.xlsb", {(0, 0): "a", (999_999, 98): "oops"})
    write_ods(folder / "rows.ods", ods_row(ods_cell("a", 16_000), repeats=1_000_000))
    write_ods(folder / "text.ods", ods_row(ods_cell("a" * 1_000_000, 100), repeats=1_000))
    with zipfile.ZipFile(folder / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", "<worksheet/>")
        # Packing so many bytes would take long: only the archive's directory states them.
        archive.infolist()[0].file_size = limits.MAX_FILE_BYTES + 1


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    for name, text in FILES.items():
        (folder / name).write_text(text)
    with (folder / "huge").open("wb") as holes:
        holes.truncate(limits.MAX_FILE_BYTES + 1)
    write_workbooks(folder)
    nothing = pl.Series([None], dtype=pl.Boolean).new_from_index(0, 10_000_001)
    pl.DataFrame({f"c{n}": nothing for n in range(100)}).write_parquet(
        folder / "packed.parquet", row_group_size=1 << 24, statistics=False
    )
    learn(SPORT).save(folder / "sport.json")
    return folder


@pytest.fixture(scope="module")
def results(folder):
    cases = {name: words for name, (words, _) in REFUSED.items()}
    cases |= {f"most {k}": ["learn", SPORT, "--json", *words] for k, words in LARGEST.items()}
    return outcomes(cases, folder)


@pytest.mark.parametrize("case", REFUSED)
def test_too_much_is_refused(results, case):
    status, out, err = results[case]
    assert (status, out) == (2, ""), err[-500:]
    assert re.search(REFUSED[case][1], err), err[-500:]
    assert len(err) < 1000


@pytest.mark.parametrize("option", LARGEST)
def test_the_largest_value_of_an_option_is_served(results, option):
    status, out, err = results[f"most {option}"]
    assert status == 0, err
    found = json.loads(out)
    if option == "tolerate":
        assert (found["S"], found["G"]) == ([None], [{}])
    else:
        assert found["errors"] == 0 if option == "top" else found["size"] == 6


def test_an_empty_cell_with_a_format_does_not_widen_a_sheet(folder):
    assert len(open_table(folder / "formatted.xlsx")) == 2


def test_lists_within_lists_do_not_swell(tmp_path):
    (tmp_path / "t.json").write_text(f'{{"a": {"[" * 45}"x"{"]" * 45}, "y": "yes"}}')
    status, out, err = outcomes({"learn": ["learn", "t.json", "--json"]}, tmp_path)["learn"]
    assert status == 0, err
    assert len(json.loads(out)["S"][0]["a"]) < 200


def test_deep_text_through_python_is_refused():
    script = f"""
import pytest, versionspace
deep = "f(" * {DEEP} + "a" + ")" * {DEEP}
chords = versionspace.learn("gallery/chords.csv", "gallery/chords.vsl")
kin = versionspace.learn("family/grandmother.pl", "family/grandmother.vsl", facts="family/facts.pl")
for attempt in (
    lambda: chords.hypothesis({{chords.language.names[0]: deep}}),
    lambda: kin.add(f"grandmother({{deep}}, a)", True),
    lambda: kin.hypothesis(f"grandmother(A, B) :- {{deep}}"),
):
    pytest.raises(versionspace.InputError, attempt).match("1,000 deep")
"""
    done = process([sys.executable, "-c", script], cwd=EXAMPLES)
    assert (done.returncode, done.stderr) == (0, "")


def documented(pattern):
    """The figure in each row of the page whose last cell matches, by the name in that cell."""
    page = (ROOT / "docs" / "limits.md").read_text()
    rows = re.findall(rf"\| ([\d,]+)[^|]* \| `{pattern}` \|", page)
    return {name: int(figure.replace(",", "")) for figure, name in rows}


def test_the_page_states_every_limit():
    stated = {name: value for name, value in vars(limits).items() if name.isupper()}
    assert documented("([A-Z_]+)") == stated


def test_the_page_states_the_limits_in_prolog():
    stated = documented(r"(vs_\w+:[^`]+)")
    assert stated
    goals = [goal.replace("N", str(figure)) for goal, figure in stated.items()]
    files = ["vetted/budget", "clauses/setting", "space/general", "space/options"]
    files += ["kinds/grammar", "disjunctions"]
    loads = [f"use_module('{ROOT}/prolog/versionspace/{file}')" for file in files]
    tables = ["vs_vetted_budget:limit(_, _)", "vs_setting:reach(_, _, _)"]
    complete = [f"G = {table}, forall(G, memberchk(G, [{','.join(goals)}]))" for table in tables]
    steps = [word for goal in [*loads, *goals, *complete] for word in ("-g", goal)]
    done = process(["swipl", "-q", "-f", "none", *steps, "-t", "halt"])
    assert (done.returncode, done.stderr) == (0, "")
