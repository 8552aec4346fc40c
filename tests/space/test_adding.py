"""One example at a time: the status is right after each, and is seldom worked out again."""

from random import Random

import pytest

import versionspace
from versionspace.accelerators import certificate
from versionspace.space.state.evidence import Evidence


@pytest.fixture
def batches(monkeypatch):
    """Collects a mark for each batch of examples that reaches the evidence."""
    marks, extended = [], Evidence.extended
    monkeypatch.setattr(Evidence, "extended", lambda *given: marks.append(1) or extended(*given))
    return marks


def space_of(text, **options):
    return versionspace.VersionSpace(versionspace.Language.parse(text), **options)


@pytest.mark.parametrize("kind", ["real", "integer", "integer 0..5000"])
def test_sorted_positives_that_run_into_a_negative(kind):
    space = space_of(f"attribute x: {kind}")
    for x, positive in [(5, False), (90, False), *((x, True) for x in range(10, 90))]:
        space.add({"x": x}, positive=positive)
        assert space.status == "open"
    for x in range(9, 5, -1):
        space.add({"x": x}, positive=True)
        assert space.status == ("converged" if x == 6 and kind != "real" else "open")
    space.add({"x": 90}, positive=True)
    assert space.status == "collapsed"


@pytest.mark.parametrize("last", [("town7", False), ("town8", True)])
def test_a_set_takes_new_values_on_either_side(last, batches):
    space = space_of("attribute town: subset")
    for number in range(300):
        space.add({"town": f"town{number}"}, positive=number % 2 == 1)
        assert space.status == "open"
    assert len(batches) < 10
    space.add({"town": last[0]}, positive=last[1])
    assert space.status == "collapsed"


def test_the_status_between_examples_is_seldom_worked_out_again(batches):
    space, rng = space_of("attribute a: nominal\nattribute b: nominal"), Random(0)
    for _ in range(300):
        instance = {"a": rng.choice("xyz"), "b": rng.choice("xyz")}
        space.add(instance, positive=instance["a"] == "x")
        status = space.status
    assert (status, [member.to_json() for member in space.G]) == ("converged", [{"a": "x"}])
    assert len(batches) < 20


@pytest.mark.parametrize("seed", range(10))
def test_a_tolerant_space_counts_each_repeated_negative(seed):
    text, rng = "attribute a: nominal {x, y}\nattribute b: integer 0..3", Random(seed)
    space, rows = space_of(text, tolerate=(1, 2)), []
    for _ in range(25):
        row = {"a": rng.choice("xy"), "b": rng.randrange(4)}
        rows.append({**row, "class": (row["a"] == "x" and row["b"] < 3) != (rng.random() < 0.1)})
        space.add(row, positive=rows[-1]["class"])
        whole = space_of(text, tolerate=(1, 2))
        for known in rows:
            whole.add(known, positive=known["class"])
        assert (set(space.S), set(space.G)) == (set(whole.S), set(whole.G))
        assert space.status == whole.status


def test_an_added_number_infers_the_language_again():
    rows = [{"doors": 0, "class": "no"}, {"doors": 1, "class": "yes"}, {"doors": 2, "class": "yes"}]
    space = versionspace.learn(rows[:2])
    space.add(rows[2], positive=True)
    assert space.status == "open"
    assert [member.to_json() for member in space.G] == [{"doors": {"gt": 0}}]


def test_a_word_beside_zeros_and_ones_makes_na_a_value_for_good(tmp_path):
    rows = [{"code": 0, "class": "no"}, {"code": "NA", "class": "yes"}]
    more = [{"code": "EU", "class": "no"}]
    added = versionspace.learn(rows)
    added.add(more[0], positive=False)
    for space in (added, versionspace.learn(rows) & versionspace.learn(more)):
        space.save(tmp_path / "model.json")
        for model in (space, versionspace.load(tmp_path / "model.json")):
            assert [member.to_json() for member in model.S] == [{"code": "NA"}]
            assert model.classify({"code": "NA"}).verdict == "positive"


def test_a_number_too_many_beside_a_word_is_refused_and_changes_nothing():
    space = versionspace.learn([{"doors": "more", "class": "yes"}, {"doors": 1, "class": "no"}])
    for doors in range(2, 10):
        space.add({"doors": doors}, positive=False)
    with pytest.raises(versionspace.InputError, match="not a number"):
        space.add({"doors": 10}, positive=False)
    assert len(space.examples) == 10


def test_a_declared_set_converges_with_its_last_value(batches):
    towns = [f"town{number}" for number in range(300)]
    space = space_of(f"attribute town: subset {{ {', '.join(towns)} }}")
    for number, town in enumerate(towns):
        space.add({"town": town}, positive=number % 2 == 0)
        assert space.status == ("converged" if town == towns[-1] else "open")
    assert len(batches) < 30


@pytest.mark.parametrize("seed", range(10))
def test_new_dates_are_compared_without_prolog(seed, monkeypatch):
    monkeypatch.setattr(certificate, "holds", None)
    days = [f"{year}-12-{day}" for year in ("0999", "2024", "9999") for day in (29, 30, 31)]
    rng, space, rows = Random(seed), space_of("attribute day: date"), []
    low, high = sorted(rng.sample(days, 2))
    for day in [days[-1], *rng.choices(days, k=20)]:
        rows.append((day, (low <= day <= high) != (rng.random() < 0.05)))
        space.add({"day": day}, positive=rows[-1][1])
        inside = [day for day, positive in rows if positive]
        clashes = [not sign and min(inside) <= day <= max(inside) for day, sign in rows if inside]
        assert (space.status == "collapsed") == any(clashes)
        assert len(list(space.G)) == len(list(space.evidence_after(len(rows)).G))


@pytest.mark.parametrize("limit", ["", "limit constraints 2"])
@pytest.mark.parametrize("kind", ["real", "integer", "integer 0..5000"])
def test_sorted_positives_seldom_reach_prolog(kind, limit, batches):
    space = space_of(f"attribute x: {kind}\nattribute y: {kind}\n{limit}")
    space.add({"x": 1, "y": 1}, positive=False)
    for x in range(3, 1000):
        space.add({"x": x, "y": 2000 - x}, positive=True)
        assert space.status == "open"
    assert len(batches) < 10


@pytest.mark.parametrize("seed", range(60))
def test_sorted_examples_give_the_status_of_learning_afresh(seed):
    rng = Random(seed)
    kinds = ["integer", "integer 0..5", "integer 0..5", "real", "subset {0, 1, 2, 3, 4, 5}"]
    names = "pqr"[: rng.randint(1, 3)]
    text = "".join(f"attribute {name}: {rng.choice(kinds)}\n" for name in names)
    text += rng.choice(["", "limit constraints 1", "limit constraints 2"])
    ends = {name: sorted(rng.choices(range(-1, 7), k=2)) for name in names[:2]}
    rows = [{name: rng.randrange(6) for name in names} for _ in range(40)]
    watched, plain = space_of(text), space_of(text)
    for row in sorted(rows, key=lambda row: row[names[-1]], reverse=seed % 2):
        positive = all(low <= row[name] <= high for name, (low, high) in ends.items())
        row = {name: None if rng.random() < 0.03 else value for name, value in row.items()}
        watched.add(row, positive)
        plain.add(row, positive)
        assert watched.status == plain.evidence.status


def test_an_end_past_the_last_date_covers_no_date():
    space = space_of("attribute day: date")
    space.add({"day": "9999-12-31"}, positive=False)
    days = versionspace.read_examples([{"day": "2024-01-01", "class": "yes"}], space.language)
    for member in space.G:
        assert member.covered(days).tolist() == [member.covers({"day": "2024-01-01"})]


def test_sorted_negatives_that_run_into_a_positive(batches):
    space = space_of("attribute x: real")
    space.add({"x": 1000}, positive=True)
    for x in range(1001):
        space.add({"x": x}, positive=False)
        assert space.status == ("open" if x < 1000 else "collapsed")
    assert len(batches) < 80


@pytest.mark.parametrize("seed", range(40))
def test_growing_sets_give_the_status_of_learning_afresh(seed):
    rng, values = Random(seed), list("abcdefgh")
    kinds = ["subset", f"subset {{ {', '.join(values)} }}", "nominal"]
    text = "".join(f"attribute {name}: {rng.choice(kinds[: 2 + (name > 'p')])}\n" for name in "pqr")
    inside = {name: rng.sample(values, rng.choice([1, 4, 7])) for name in "pqr"}
    watched, plain = space_of(text), space_of(text)
    for _ in range(30):
        pools = inside if rng.random() < 0.4 else dict.fromkeys("pqr", values)
        row = {name: rng.choice(pools[name]) for name in "pqr"}
        positive = all(row[name] in inside[name] for name in row) != (rng.random() < 0.02)
        row = {name: None if rng.random() < 0.05 else value for name, value in row.items()}
        watched.add(row, positive)
        plain.add(row, positive)
        assert watched.status == plain.evidence.status


def test_positives_that_split_a_floor_seldom_reach_prolog(batches):
    """Each new time of day cuts one of the gaps between the earlier ones in two."""
    space, rng = space_of("attribute at: time\nattribute door: nominal"), Random(0)
    space.add({"at": "12:00", "door": "back"}, positive=False)
    for minute in rng.sample(range(1440), 150):
        space.add({"at": f"{minute // 60}:{minute % 60:02}", "door": "front"}, positive=True)
        assert space.status == "open"
    assert len(batches) < 40
