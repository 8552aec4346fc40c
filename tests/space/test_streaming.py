"""Tables that come in parts give the space of the whole table."""

import pickle
from random import Random

import polars as pl
import pytest

import versionspace
from tests.oracle import space as oracle
from versionspace import InputError, limits
from versionspace.accelerators import thresholds
from versionspace.reading.formats import batches
from versionspace.space.sources import examples_for_space


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(limits, "BATCH_CELLS", 400)
    monkeypatch.setattr(thresholds, "NEGATIVES_WORTH_DROPPING", 1)


def answer(space):
    sets = [oracle.as_set(member.to_json() for member in side) for side in (space.S, space.G)]
    return space.language.kinds, space.status, sets, space.collapsed_at


def streamed_like_whole(path, **options):
    streamed = versionspace.learn(path, stream=True, **options)
    whole = versionspace.learn(path, **options)
    assert answer(streamed) == answer(whole)
    assert streamed.examples.extract.total == len(whole.examples)
    assert streamed.examples.extract.positives == whole.examples.positive.sum()
    return streamed, whole


def planted(count, seed=0):
    rng = Random(seed)
    rows = [
        {
            "hue": rng.choice(["red", "tan"]),
            "kind": rng.choice("abc"),
            "mass": rng.randrange(999) / 8,
        }
        for _ in range(count)
    ]
    return [
        {**row, "class": ["no", "yes"][row["hue"] == "red" and row["mass"] < 70]} for row in rows
    ]


def saved(rows, path):
    frame = pl.DataFrame(rows, infer_schema_length=None)
    frame.write_parquet(path) if path.suffix == ".parquet" else frame.write_csv(path)
    return path


@pytest.mark.parametrize("seed", range(24))
def test_random_languages(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(thresholds, "POSITIVES_TO_THIN_NEGATIVES", seed % 2 * 64)
    rng = Random(seed)
    language = oracle.random_language(rng, most=800, biased=seed % 5 == 0)
    missing, noise = rng.choice([(0, 0), (0.1, 0), (0, 0.01)])
    examples = oracle.random_examples(rng, language, 300, missing, noise)
    if seed % 3 == 0:
        examples.sort(key=lambda example: example[1])
    path = saved(oracle.as_table(examples), tmp_path / ["t.csv", "t.parquet"][seed % 4 == 0])
    space, _ = streamed_like_whole(path, language=versionspace.Language.parse(language.text))
    truth = oracle.Space(language, examples)
    assert oracle.as_set(member.to_json() for member in space.G) == truth.json_set(truth.G)
    if space.conflict:
        assert not oracle.Space(language, [examples[n - 1] for n in space.conflict]).members


@pytest.mark.parametrize("seed", range(3))
def test_the_first_collapse_when_the_positives_come_last(seed, tmp_path):
    rng = Random(seed)
    points = [{"x": rng.random(), "y": rng.random()} for _ in range(900)]
    near = sorted(points[800:], key=lambda point: abs(point["x"] - 0.5) + abs(point["y"] - 0.5))
    rows = [p | {"class": "no"} for p in points[:800]] + [p | {"class": "yes"} for p in near]
    space, _ = streamed_like_whole(saved(rows, tmp_path / "t.csv"))
    assert space.status == "collapsed"


def test_a_collapse_that_a_first_value_does_not_undo(tmp_path):
    cells = ["a x no", "a y no", "b y no", "? y yes", "b y yes", "a x yes"]
    rows = [dict(zip(["p", "q", "class"], row.split(), strict=True)) for row in cells]
    language = versionspace.Language.parse("attribute p: nominal\nattribute q: nominal")
    space, _ = streamed_like_whole(
        saved(rows, tmp_path / "t.csv"), language=language, positive="yes"
    )
    assert space.collapsed_at == 4


@pytest.mark.parametrize("first", [(None, None), ("a", None)])
def test_a_collapse_that_the_first_values_of_a_group_undo(first, tmp_path):
    cells = [(*first, "yes"), ("a", "b", "no"), *[("b", "b", "no")] * 300]
    cells += [("a", "a", "yes"), ("b", "b", "no"), ("b", "b", "yes")]
    rows = [dict(zip(["p", "q", "class"], row, strict=True), k="k") for row in cells]
    text = "attribute g: group of nominal { a, b } from { p, q }\nlabel class: yes"
    language = versionspace.Language.parse(text)
    space, _ = streamed_like_whole(saved(rows, tmp_path / "t.csv"), language=language)
    assert space.collapsed_at == len(rows)


def test_few_examples_are_kept(tmp_path):
    space, _ = streamed_like_whole(saved(planted(3000), tmp_path / "t.csv"))
    assert len(space.examples) < 150


def test_a_late_cell_settles_the_language(tmp_path):
    rows = [{"flag": str(n % 2), "doors": str(n % 3), **row} for n, row in enumerate(planted(900))]
    rows[850]["flag"], rows[860]["doors"] = "7", "more"
    space, _ = streamed_like_whole(saved(rows, tmp_path / "t.csv"))
    assert space.language.kinds[:2] == ("real", "nominal")


def test_the_positive_label_may_come_last(tmp_path):
    rows = [{**r, "class": "zinc" if r["class"] == "yes" else r["kind"] * 3} for r in planted(900)]
    path = saved(sorted(rows, key=lambda row: row["class"]), tmp_path / "t.csv")
    space, _ = streamed_like_whole(path, positive="zinc")
    assert len(space.examples) < 150
    with pytest.raises(InputError, match="never occurs"):
        versionspace.learn(path, positive="lead", stream=True)


def test_an_untidy_file(tmp_path):
    lines = ["A title", "", "id;hue;kind;mass;class"]
    for number, row in enumerate(planted(600), 1):
        kind = f'"{row["kind"]};\r\n""é"""'
        lines += [f"{number};{row['hue']};{kind};{row['mass']};{row['class']}".replace(".", ",")]
        lines += [";;;;"] * (number % 97 == 0)
    lines[500] = lines[500].replace("yes", "?").replace("no", "yes").replace("?", "no")
    (path := tmp_path / "t.csv").write_bytes("\r\n".join(lines).encode())
    space, whole = streamed_like_whole(path)
    assert space.language.names == ("hue", "kind", "mass")
    places = [s.examples.place(s.examples.row_of(s.collapsed_at)) for s in (space, whole)]
    assert places[0] == places[1]


def test_a_late_fault_has_its_line(tmp_path):
    rows = [{**row, "mass": str(row["mass"])} for row in planted(900)]
    rows[798]["mass"] = "heavy"
    with pytest.raises(InputError, match=r"line 800.*heavy"):
        versionspace.learn(saved(rows, tmp_path / "t.csv"), stream=True)


def test_a_streamed_model_goes_on_and_says_what_it_cannot_do(tmp_path, run):
    rows, model = planted(2000), tmp_path / "model.json"
    first, second = saved(rows[:1000], tmp_path / "a.csv"), saved(rows[1000:], tmp_path / "b.csv")
    assert "Read 1,000 examples" in run("learn", first, "--stream", "--save", model).out
    resumed = run("learn", second, "--stream", "--resume", model, "--json").json
    whole = run("learn", saved(rows, tmp_path / "all.csv"), "--json").json
    assert (resumed["S"], resumed["G"]) == (whole["S"], whole["G"])
    space = pickle.loads(pickle.dumps(versionspace.load(model)))
    space.add({"hue": "red", "kind": "a", "mass": 30}, positive=False)
    assert space.collapsed_at == 1001
    for refused in (space.trace, lambda: space.retract(1)):
        with pytest.raises(InputError, match="--no-stream"):
            refused()
    assert "--no-stream" in run("learn", "--resume", model, "--best-fit").err


def test_a_large_file_is_streamed_by_default(tmp_path, monkeypatch, run):
    monkeypatch.setattr(limits, "WHOLE_TABLE_CELLS", 1000)
    path = saved(planted(900), tmp_path / "t.csv")
    assert "in batches" in run("learn", path).out
    assert "in batches" not in run("learn", path, "--no-stream").out
    assert len(run("learn", path, "--trace", "--json").json["steps"]) == 900


@pytest.mark.parametrize("stream", [False, True])
def test_a_further_table_is_read_as_the_first_was(stream, tmp_path):
    path = tmp_path / "days.csv"
    path.write_text("sky,note,play\nsunny,dry,yes\nrainy,wet,no\nfoggy,damp,maybe\n")
    space = versionspace.learn(path, negative="maybe", ignore="note")
    space.update(path, stream=stream)
    assert [member.to_json() for member in space.G] == [{"sky": "sunny"}]
    assert space.examples.whole.total == 6


@pytest.mark.parametrize("name", ["t.csv", "t.parquet"])
def test_a_value_takes_its_commonest_spelling_in_the_whole_table(name, tmp_path):
    rows = planted(900)
    for row in rows[:200]:
        row["hue"] = row["hue"].upper()
    space, whole = streamed_like_whole(saved(rows, tmp_path / name))
    assert next(iter(space.S)).to_json()["hue"] == "red"
    assert set(whole.examples.notes) <= set(space.examples.notes)
    for row in rows[700:]:
        row["hue"] = row["hue"].title()
    for row in rows[200:400]:
        row["hue"] = row["hue"].upper()
    space, _ = streamed_like_whole(saved(rows, tmp_path / name))
    assert next(iter(space.S)).to_json()["hue"] == "RED"


@pytest.mark.parametrize(("early", "late"), [("Xy", "xy"), ("café", "cafe")])
def test_ambiguous_spellings_are_refused_though_batches_part_them(early, late, tmp_path):
    rows = [{"town": f"town{n % 50}", **row} for n, row in enumerate(planted(900))]
    rows[300]["town"], rows[800]["town"] = early, late
    with pytest.raises(InputError, match=r"line 802.*differs only by.*line 302"):
        versionspace.learn(saved(rows, tmp_path / "t.csv"), stream=True)


def test_a_source_that_cannot_be_streamed_says_so(tmp_path, run):
    (path := tmp_path / "t.csv").write_text("sky,play\nsunny,yes\nrainy,no\n", "utf-16")
    assert "Read the table whole" in run("learn", path, "--stream").out
    assert "Read the table whole" not in run("learn", path).out
    assert batches.READ_WHOLE in versionspace.learn(planted(9), stream=True).examples.notes


def test_progress_counts_the_batches(tmp_path):
    calls = []
    path = saved(planted(900), tmp_path / "t.csv")
    examples_for_space(path, True, lambda done, total: calls.append((done, total)))
    assert calls[-1][0] == calls[-1][1] > 1
