"""However an untidy table is split and brought in, it is read as the whole file is."""

from random import Random

import pandas as pd
import pytest

import versionspace
from tests.tables.untidy import random_table
from versionspace import InputError, limits
from versionspace.estimators import TreeClassifier

SEEDS = range(18)
# A part on its own may lack the one cell that shows how a column is written.
AMBIGUOUS = "may have three decimals|may be 2024"


def answer(space):
    sides = [sorted(map(str, side)) for side in (space.S, space.G)]
    return space.language.kinds, space.status, sides


def spellings(field):
    """Spaces around a cell may be dropped with the separator, and an empty cell may be null."""
    return {text.strip() for text in [*field.aliases, *field.words.values]} - {""}


@pytest.fixture
def case(seed, mode_by_seed, tmp_path, monkeypatch):
    """A table, its file, and a row at which to split it. Batches hold a few rows."""
    rng = Random(seed)
    table = random_table(rng)
    monkeypatch.setattr(limits, "BATCH_CELLS", len(table) * rng.choice([1, 2]))
    return table, table.write(tmp_path / "whole.csv"), rng.randrange(4, len(table) - 3)


def learned_alone(table, path, rows, **options):
    """The space of some rows, or None if they are refused as ambiguous."""
    try:
        return versionspace.learn(table.write(path, rows), **options)
    except InputError as error:
        assert any(words in str(error) for words in AMBIGUOUS.split("|"))
        return None


@pytest.mark.parametrize("seed", range(60))
def test_the_whole_file_gives_the_values_that_were_meant(case):
    table, path, _ = case
    examples = versionspace.read_examples(path)
    found = {
        name: [value.lower() if isinstance(value, str) else value for value in column.cells()]
        for name, column in zip(examples.language.names, examples.columns, strict=True)
    }
    assert found == table.values


@pytest.mark.parametrize("seed", SEEDS)
def test_batches_and_partitions(case, seed, tmp_path):
    dask = pytest.importorskip("dask")
    dd = pytest.importorskip("dask.dataframe")
    table, path, cut = case
    whole = versionspace.learn(path)
    frame = pd.DataFrame(table.cells)
    # The mode goes by the seed modulo 3, so each source meets each mode three times.
    if seed % 2:
        frame.to_parquet(source := tmp_path / "t.parquet")
    else:
        source = dd.from_pandas(frame, chunksize=max(cut, len(table) // 4))
    with dask.config.set(scheduler="synchronous"):
        spaces = [versionspace.learn(each, stream=True) for each in (path, source)]
    for space in spaces:
        assert answer(space) == answer(whole)
        assert space.collapsed_at == whole.collapsed_at
        assert space.examples.positive_label == whole.examples.positive_label
        for ours, theirs in zip(
            space.examples.reader.fields, whole.examples.reader.fields, strict=True
        ):
            assert (ours.style, spellings(ours)) == (theirs.style, spellings(theirs))


@pytest.mark.parametrize("seed", SEEDS)
def test_resuming_merging_and_adding(case, tmp_path):
    table, path, cut = case
    expected, rows = answer(versionspace.learn(path)), range(len(table))
    halves = [rows[:cut], rows[cut:]]
    spaces = [learned_alone(table, tmp_path / f"{n}.csv", half) for n, half in enumerate(halves)]
    for number, space in enumerate(spaces):
        if space is None:
            continue
        space.save(tmp_path / "model.json")
        resumed, added = (versionspace.load(tmp_path / "model.json") for _ in range(2))
        resumed.update(tmp_path / f"{1 - number}.csv")
        assert answer(resumed) == expected
        # One row at a time may be ambiguous, until a later one shows how the column is written.
        waiting = table.records(halves[1 - number])
        for _ in range(3):
            waiting = [row for row in waiting if not is_added(added, row)]
        assert not waiting
        assert (added.language.kinds, added.status) == expected[:2]
        assert len(added.examples) == len(table)
        assert answer(added) == expected
    if None not in spaces:
        assert answer(spaces[0] & spaces[1]) == expected


def is_added(space, row):
    try:
        space.add(row, row["ok"] != "no")
    except InputError as error:
        assert any(words in str(error) for words in AMBIGUOUS.split("|"))
        return False
    return True


@pytest.mark.parametrize("seed", SEEDS)
def test_a_streamed_model_goes_on_as_the_whole_would_or_refuses(case, tmp_path):
    table, path, cut = case
    whole, rows = versionspace.learn(path), range(len(table))
    if not (space := learned_alone(table, tmp_path / "first.csv", rows[:cut], stream=True)):
        return
    space.save(tmp_path / "model.json")
    space, before = versionspace.load(tmp_path / "model.json"), answer(space)
    try:
        space.update(table.write(tmp_path / "rest.csv", rows[cut:]), stream=True)
    except InputError as error:
        assert "--no-stream" in str(error)
        assert space.examples.reader.settings != whole.examples.reader.settings
        assert answer(space) == before
    else:
        assert answer(space) == answer(whole)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_model_labels_any_part_of_its_table_as_it_labels_the_whole(case, seed, tmp_path, run):
    table, path, _ = case
    rng, saved = Random(seed), tmp_path / "model.json"
    tree = versionspace.learn_tree(path, prune=False)
    models = [tree, versionspace.learn_rules(path)]
    models += [space] if (space := versionspace.learn(path)).status != "collapsed" else []
    for model in models:
        whole = list(model.predict(path))
        model.save(saved)
        loaded = versionspace.load(saved)
        for size in (1, 3):
            rows = rng.sample(range(len(table)), size)
            expected, part = [whole[row] for row in rows], table.write(tmp_path / "part.csv", rows)
            assert list(loaded.predict(part)) == expected
            assert list(loaded.predict(table.records(rows))) == expected
            assert [loaded.classify(row).label for row in table.records(rows)] == expected
    tree.save(saved)
    streamed = run("classify", saved, path, "--stream", "--json").json
    assert [row["label"] for row in streamed] == list(tree.predict(path))


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_an_estimator_learns_what_the_file_teaches(case):
    table, path, _ = case
    frame = pd.DataFrame(table.cells)
    y = frame.pop("ok").str.lower()
    model = TreeClassifier(prune=False).fit(frame, y)
    tree = versionspace.learn_tree(path, prune=False)
    assert model.tree_.language.fields == tree.language.fields
    expected = [label.lower() for label in tree.predict(path)]
    assert model.predict(frame).tolist() == expected
    assert model.predict(frame[3:5]).tolist() == expected[3:5]


@pytest.mark.parametrize("command", ["classify", "ask", "teach", "report", "check"])
def test_every_command_says_what_it_assumed_of_a_table(command, run, tmp_path):
    space = versionspace.learn([{"sky": "sun", "wind": "weak", "ok": "yes"}])
    space.save(model := tmp_path / "m.json")
    (language := tmp_path / "l.vsl").write_text(space.language.text)
    (table := tmp_path / "t.csv").write_text("Days in May\n\nsky,wind\nsun,strong\nfog,weak\n")
    done = run(command, language if command == "check" else model, table, stdin="q\n")
    assert (done.code, done.err.count("Skipped the title 'Days in May'")) == (0, 1)


def test_check_reads_standard_input_once(run, tmp_path):
    (language := tmp_path / "l.vsl").write_text("attribute sky: nominal")
    assert run("check", language, "-", "--json", stdin="sky\nsun\nfog\n").json["instances"] == 2
