"""How a column is read is settled in training, saved, and overruled by no later table."""

from pathlib import Path

import pytest

import versionspace
from tests.tables.views import one_column
from versionspace import InputError, learn, learn_tree, limits

PRICES = ["price;c;buy", "12.500;a;yes", "15.000;a;yes", "90.000;a;no", "1.250.000;a;no"]
RANGE = [{"price": {"ge": 12500, "le": 15000}, "c": "a"}]


def specific(space):
    return [member.to_json() for member in space.S]


def saved_and_loaded(model, tmp_path):
    model.save(tmp_path / "model.json")
    return versionspace.load(tmp_path / "model.json")


@pytest.mark.parametrize("separator", ";,")
def test_the_style_of_numbers_is_not_forgotten(save, tmp_path, separator):
    def table(*lines):
        return save("\n".join(PRICES[line].replace(";", separator) for line in (0, *lines)))

    tree = saved_and_loaded(learn_tree(table(1, 2, 3, 4), prune=False), tmp_path)
    assert list(tree.predict(table(1, 2, 3))) == ["yes", "yes", "no"]
    for first, rest in [((1, 4), (2, 3)), ((2, 3), (1, 4))]:
        space = saved_and_loaded(learn(table(*first)), tmp_path)
        space.update(table(*rest))
        assert specific(space) == RANGE


def test_another_column_does_not_overrule_the_model(save):
    tree = learn_tree(save("w;h;y\n1,250;1;yes\n1,5;2;yes\n9,5;1;no\n8,5;2;no\n"), prune=False)
    assert [tree.predict(save(f"w;h\n1,250;{h}\n"))[0] for h in (2, 2.5)] == ["yes", "yes"]


@pytest.mark.parametrize(
    ("cells", "fine", "contrary", "message"),
    [
        (["1,5", "2,5"], "1.250", "2.5", "decimal point, but the model"),
        (["1.5", "2.5"], "1,250", "2,5", "decimal comma, but the model"),
        (["31/01/2024", "01/02/2024"], "2024-12-25", "12/25/2024", "has its month first"),
        (["5 kg", "7 kg"], "6", "6 lb", "the unit 'kg'"),
        (["5", "7"], "6,5", "6%", "no unit"),
    ],
)
def test_a_cell_that_contradicts_the_schema_is_refused(save, cells, fine, contrary, message):
    tree = learn_tree(save(one_column(cells)))
    assert len(tree.predict(save(one_column([fine])))) == 1
    with pytest.raises(InputError, match=f"line 3, column 'x'.*{message}"):
        tree.predict(save(one_column([fine, contrary])))
    with pytest.raises(InputError, match=message):
        tree.classify({"x": contrary})


def test_what_training_left_open_is_settled_by_the_whole_table(save, run, tmp_path, monkeypatch):
    learn_tree(save("x,ok\n20,no\n90,no\n800,yes\n900,yes\n"), prune=False).save(tmp_path / "m")
    monkeypatch.setattr(limits, "BATCH_CELLS", 20)
    path = save("x;c\n" + "12.500;a\n" * 60 + "1.250.000;a\n")
    for option in ("--stream", "--no-stream"):
        answers = run("classify", tmp_path / "m", path, option, "--json").json
        assert [answer["label"] for answer in answers] == ["yes"] * 61


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(
    ("lines", "bounds"),
    [
        (
            [*(f"{p}.500;{'yes' if p <= 30 else 'no'}" for p in range(1, 101)), "1.250.000;no"],
            (1500, 30500),
        ),
        ([f"{n % 24};{'yes' if n % 24 < 10 else 'no'}" for n in range(48)], (0, 9)),
        (
            [f"{d:02}/{m:02}/2024;{m == 1}" for m in range(1, 6) for d in range(1, 13)]
            + ["25/12/2024;False"],
            ("2024-01-01", "2024-01-12"),
        ),
    ],
)
def test_the_last_batch_may_settle_a_column(save, monkeypatch, stream, lines, bounds):
    monkeypatch.setattr(limits, "BATCH_CELLS", 40)
    path = save("\n".join(["x;c;ok", *(line.replace(";", ";a;") for line in lines)]))
    assert specific(learn(path, stream=stream)) == [
        {"x": dict(zip(["ge", "le"], bounds, strict=True)), "c": "a"}
    ]


def test_a_streamed_model_refuses_examples_that_call_for_another_schema(save, tmp_path):
    space = saved_and_loaded(learn(save("\n".join(PRICES[:4])), stream=True), tmp_path)
    with pytest.raises(InputError, match=r"in another way.*--no-stream"):
        space.update(save("\n".join([PRICES[0], PRICES[4]])))
    with pytest.raises(InputError, match=r"in another way.*--no-stream"):
        space.add({"price": "1.250.000", "c": "a"}, False)
    assert space.examples.whole.total == 3


def test_a_long_saved_column_of_digits_may_still_turn_out_to_be_codes(save, tmp_path):
    lines = [f"{number:04},{number / 8},yes" for number in range(2000, 0, -1)]
    space = saved_and_loaded(learn(save("\n".join(["part,mass,ok", *lines]))), tmp_path)
    space.update(save("part,mass,ok\nPC 17,900,no\n"))
    assert space.examples.row(1993) == ("0007", 0.875)


def test_added_examples_settle_a_declared_language():
    space = versionspace.VersionSpace(versionspace.Language.parse("attribute price: real"))
    for price, positive in [("12.500", True), (15000.5, True), ("1.250.000", False)]:
        space.add({"price": price}, positive)
    assert specific(space) == [{"price": {"ge": 12500, "le": 15000.5}}]


@pytest.mark.parametrize("stream", [False, True])
def test_a_table_of_positives_alone(save, tmp_path, stream):
    space = learn(save("sky,mass\nsun,2\nsun,4\n"), label=False, stream=stream)
    space = saved_and_loaded(space, tmp_path)
    space.update(save("sky,mass\nsun,7\n"), stream=stream)
    assert specific(space) == [{"sky": "sun", "mass": {"ge": 2, "le": 7}}]


def test_the_header_is_kept_as_it_was_typed(save, tmp_path):
    language = versionspace.Language.parse("attribute air_temp: real")
    space = saved_and_loaded(learn(save("Air Temp,ok\n20°C,yes\n"), language), tmp_path)
    space.update(save("AIR_TEMP,ok\n5°C,no\n"))
    assert space.examples.reader.fields[0].style.header == "Air Temp"
    assert not versionspace.check(language, save("Air Temp\n20°C\n5°C\n")).problems


FORMAT_ONE = Path(__file__).with_name("format-1")


@pytest.mark.parametrize("model", ["space", "streamed", "tree", "rules"])
def test_a_model_of_format_one_gives_the_answers_it_gave(run, model):
    """`answers.txt` is what release 0.1.0 printed for `new.csv`, with each model of `old.csv`."""
    lines = dict(line.split(": ") for line in (FORMAT_ONE / "answers.txt").read_text().splitlines())
    answers = run("classify", FORMAT_ONE / f"{model}.json", FORMAT_ONE / "new.csv", "--json").json
    assert [a.get("verdict") or a["label"] for a in answers] == lines[model].split()


def test_a_space_of_format_one_goes_on_in_its_style(save):
    space = versionspace.load(FORMAT_ONE / "space.json")
    space.update(save("price;sold;mass;flag;sky;fee;ok\n1.000;02/01/2024;1,250;1;SUN;$5;yes\n"))
    (found,) = specific(space)
    assert (found["price"]["ge"], found["sold"]["ge"]) == (1000, "2024-01-02")
    assert (found["mass"]["ge"], found["fee"]) == (1.125, {"ge": 5, "le": 5})


def test_a_space_of_format_one_keeps_the_numbers_it_misread():
    space = versionspace.load(FORMAT_ONE / "misread.json")
    assert specific(space) == [{"price": {"ge": 12.5, "le": 15}, "c": "a"}]
