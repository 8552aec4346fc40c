"""Model files: what earlier releases wrote, damage of every sort, and safe writing."""

import copy
import json
import os
import shutil
import stat
from pathlib import Path
from random import Random

import pytest

import versionspace
from versionspace import InputError, learn
from versionspace.files import write_file

FIXTURES = Path(__file__).parent / "fixtures"
EXAMPLES = Path(__file__).parents[2] / "examples"
JUNK = [None, True, -1, 10**30, 0.5, "", "?", "x", [], [[]], {}, {"halt": [1]}, ["x", 1]]


@pytest.mark.parametrize("name", ["rules", "tree"])
def test_version_1_labels_its_own_examples(name, run, cases):
    table = cases / "playtennis.csv"
    found = run("classify", FIXTURES / f"{name}-1.json", table, "--json").json
    labels = [line.split(",")[-1] for line in table.read_text().splitlines()[1:]]
    assert [row["label"] for row in found] == labels


def test_version_1_of_the_other_types():
    assert versionspace.load(FIXTURES / "space-1.json").size == 6
    (least,) = versionspace.load(FIXTURES / "space-packed-1.json").S
    assert least.to_json() == {"x": {"ge": 0.25, "le": 124.75}, "parity": "odd"}
    fit = versionspace.load(FIXTURES / "best_fit-1.json")
    assert fit.hypothesis.to_json() == {"humidity": "normal"}


def test_a_streamed_space_of_version_1_goes_on_with_amounts_as_text():
    space = versionspace.load(FIXTURES / "space-streamed-1.json")
    space.update([{"price": "$5", "member": "true", "ok": "no"}])
    assert [h.to_json() for h in space.G] == [{"price": "$1", "member": "true"}]


@pytest.mark.parametrize("name", ["space", "best_fit", "rules", "tree"])
def test_any_damage_is_harmless_or_bad_input(name, run, cases, tmp_path):
    whole = json.loads((FIXTURES / f"{name}-1.json").read_text())
    table = cases / ("enjoysport.csv" if name == "space" else "playtennis.csv")
    rng, path, codes = Random(0), tmp_path / "m.json", set()
    for _ in range(150):
        damaged = copy.deepcopy(whole)
        holder, key = damaged, rng.choice([*damaged, *["model"] * 30])
        while isinstance(inner := holder[key], dict | list) and inner and rng.random() < 0.9:
            holder, key = (
                inner,
                rng.choice([*inner] if isinstance(inner, dict) else range(len(inner))),
            )
        holder[key] = rng.choice(JUNK)
        path.write_text(json.dumps(damaged))
        codes.add(run("classify", path, table).code)
    assert codes == {0, 2}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[: len(text) // 2], "damaged: its JSON is cut short"),
        (lambda text: "", "is empty"),
        (lambda text: "sky,wind\nSunny,Weak\n", "not a saved model"),
        (lambda text: "[1, 2]", "not a saved model"),
        (lambda text: text.replace('"version": 1', '"version": 3'), "newer"),
        (lambda text: text.replace('"type": "space"', '"type": "net"'), "does not know"),
        (lambda text: text.replace('"notes":[]', '"notes":' + "[" * 10**5), "nested too deeply"),
        (lambda text: text.replace('"notes":[]', '"notes":["\\ud800"]'), "damaged: its JSON"),
        (lambda text: text.replace('"Rainy"', '"Foggy"'), "Foggy"),
    ],
)
def test_a_bad_file_says_what_is_wrong(change, message, tmp_path):
    (tmp_path / "m.json").write_text(change((FIXTURES / "space-1.json").read_text()))
    with pytest.raises(InputError, match=message):
        versionspace.load(tmp_path / "m.json")


def test_the_wrong_type_is_named(run):
    outcome = run("merge", FIXTURES / "space-1.json", FIXTURES / "tree-1.json")
    assert (outcome.code, "this needs a version space" in outcome.err) == (2, True)


def test_a_saved_constraint_is_checked(tmp_path):
    text = (FIXTURES / "best_fit-1.json").read_text()
    (tmp_path / "m.json").write_text(
        text.replace('["humidity","normal"]', '["humidity",{"halt":[1]}]')
    )
    with pytest.raises(InputError, match=r"halt\(1\) is a term, not a constraint"):
        versionspace.load(tmp_path / "m.json")


def test_a_custom_kind_travels_with_the_model_and_is_vetted_again(tmp_path):
    source = shutil.copytree(EXAMPLES / "gallery", tmp_path / "gallery")
    space, model = learn(source / "chords.csv", source / "chords.vsl"), tmp_path / "m.json"
    space.save(model)
    shutil.rmtree(source)
    assert list(map(str, (versionspace.load(model) & space).G)) == list(map(str, space.G))
    data, trace = json.loads(model.read_text()), tmp_path / "trace"
    data["language"]["files"][0]["text"] += f"\nmost_specific(_, _) :- open('{trace}', write, _).\n"
    model.write_text(json.dumps(data))
    with pytest.raises(InputError, match="open"):
        versionspace.load(model)
    assert not trace.exists()


def test_a_long_table_comes_back_as_it_was(tmp_path):
    rng = Random(0)
    rows = [
        {"id": f"k{n % 700}", "x": rng.choice([None, rng.random()]), "c": rng.choice(["yes", "no"])}
        for n in range(3000)
    ]
    space = learn(rows)
    space.save(tmp_path / "m.json")
    before, after = space.examples, versionspace.load(tmp_path / "m.json").examples
    assert [column.cells() for column in after.columns] == [c.cells() for c in before.columns]
    assert after.positive.tolist() == before.positive.tolist()


@pytest.mark.parametrize("name", ["chords.csv", "chords.vsl", "chord.pl", "link", "no/m.json", "."])
def test_saving_spares_the_inputs(name, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = shutil.copytree(EXAMPLES / "gallery", Path("in"))
    (folder / "link").symlink_to("chords.csv")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    outcome = run("learn", "in/chords.csv", "--language", "in/chords.vsl", "--save", folder / name)
    assert (outcome.code, outcome.out) == (2, "")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_writing_keeps_links_and_permissions(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    write_file(link, "new")
    assert (link.is_symlink(), target.read_text()) == (True, "new")
    assert stat.S_IMODE(target.stat().st_mode) == 0o640


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "m").write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_file(tmp_path / "m", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
