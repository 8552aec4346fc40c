"""Files as people really have them: amounts, times, gaps, ids, sheets and other tools' formats."""

import datetime
import random
import shlex
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pytest
from scipy import sparse

import versionspace
from tests.tables.views import one_column, rows, signed
from versionspace import InputError, Sheet, learn, learn_rules, learn_tree, read_examples
from versionspace.estimators import RuleSetClassifier, TreeClassifier

CASES = Path(__file__).with_name("cases")


def specific(space):
    return [member.to_json() for member in space.S]


def column_of(read, cells, separator=","):
    return [value for (value,) in rows(read(one_column(cells, separator)))]


@pytest.mark.parametrize(
    ("cells", "numbers", "shown"),
    [
        (["$2,550.00", "-$3", "$-4", "($5.50)", "0"], [2550, -3, -4, -5.5, 0], "$7"),
        (["$2,550", "$900"], [2550, 900], "$7"),
        (["1.234,50 €", "12 €", "3€"], [1234.5, 12, 3], "7 €"),
        (["R$ 1.250.000", "R$ 12.500"], [1250000, 12500], "R$ 7"),
        (["CHF 1'000", "CHF 20"], [1000, 20], "CHF 7"),
        (["₹1,23,456", "₹500"], [123456, 500], "₹7"),
        (["12%", "7.5%", "0", "N/A"], [12, 7.5, 0, "?"], "7%"),
        (["1 year", "2 years", "10 Years", "3 years"], [1, 2, 10, 3], "7 years"),
        (["5kg", "7.5kg", "3 KG"], [5, 7.5, 3], "7kg"),
        (["-3°C", "21.5°C"], [-3, 21.5], "7°C"),
        (["$ 1,200.00", "$ -", "$ (35.00)", "$ 4.00"], [1200, 0, -35, 4], "$ 7"),
        (["€1,200", "€950"], [1200, 950], "€7"),
        (["1.200 €", "950 €"], [1200, 950], "7 €"),
        (["1,200.5 sq ft", "950 sq ft"], [1200.5, 950], "7 sq ft"),
        (["$5/kg", "$7.50/kg"], [5, 7.5], "$7/kg"),
        (["1200円", "80円"], [1200, 80], "7円"),
    ],
)
@pytest.mark.parametrize("repeats", [1, 40])
def test_amounts_in_one_unit_are_numbers(read, cells, numbers, shown, repeats):
    examples = read(one_column(cells * repeats))
    assert examples.columns[0].cells() == numbers * repeats
    assert examples.reader.fields[0].style.with_unit("7") == shown


@pytest.mark.parametrize(
    "cells",
    [["5 kg", "300 g"], ["$5", "€5"], ["5%", "0.07"], ["1st", "2nd"], ["3A", "4A"], ["2k", "900"]],
)
def test_other_cells_with_digits_are_text(read, cells):
    assert column_of(read, cells) == cells


@pytest.mark.parametrize("form", ["${:,.2f}", "{:,.1f} km²", "{:.3f}%", "{:.2e} kg", " {:,.0f}"])
@pytest.mark.parametrize("marks", [",.", ".,"])
def test_long_columns_of_amounts(read, every_mode, form, marks):
    rng = random.Random(1)
    numbers = [1e7, *(rng.uniform(-1, 1) * 10 ** rng.randint(0, 8) for _ in range(300))]
    texts = [form.format(number) for number in numbers]
    meant = [float(text.strip(" $%kgm²").replace(",", "")) for text in texts]
    cells = [text.translate(str.maketrans(",.", marks)) for text in texts]
    assert column_of(read, [*cells, "n/a"]) == [*meant, "?"]


def test_a_tree_splits_amounts_once():
    tree = learn_tree(CASES / "money.csv")
    assert tree.tests == 1
    assert list(tree.predict([{"income": x} for x in ("$5,700.00", 6150, "6150")])) == [
        "no",
        "yes",
        "yes",
    ]
    with pytest.raises(InputError, match=r"'€5' is in '€', .* the unit '\$'"):
        tree.predict([{"income": "€5"}])


@pytest.mark.parametrize(
    "cell",
    [
        "2021-03-15T21:05",
        "2021-03-15 21:05:00.000",
        "2021-03-15T23:05:00+02:00",
        "2021-03-15 16:05:00 -0500",
        "2021-03-15 21:05:00 UTC",
        "3/15/2021 9:05 PM",
        "15.03.2021, 21:05",
        "March 15, 2021 at 9:05pm",
        "Mon, 15 Mar 2021 21:05:00 GMT",
        "Mon Mar 15 21:05:00 +0000 2021",
        "15/Mar/2021:21:05:00 +0000",
        "20210315T210500Z",
        "Mon Mar 15 14:05:00 PDT 2021",
        "2021年3月15日 21:05",
    ],
)
def test_timestamps_keep_their_time_of_day(read, cell):
    assert column_of(read, [cell, "2021-03-15 00:00:00.25"]) == [
        "2021-03-15 21:05:00",
        "2021-03-15 00:00:00.250000",
    ]


@pytest.mark.parametrize("cell", ["2024-03", "2024/03", "03/2024", "Mar 2024", "März-2024"])
def test_a_month_is_its_first_day(read, cell):
    assert column_of(read, [cell, "2023-11", "N/A"]) == ["2024-03-01", "2023-11-01", "?"]


def test_seasons_are_no_months(read):
    seasons = [f"{year}-{year % 100 + 1:02}" for year in range(2000, 2014)]
    assert column_of(read, seasons) == seasons


def test_months_may_name_columns_of_numbers(read):
    examples = read("2024-01,2024-02,grew\n5.5,3,yes\n4.5,2,no\n")
    assert examples.language.names == ("2024-01", "2024-02")


def test_clock_times_are_times_of_day(save, tmp_path):
    path = save("at,open\n9:00,yes\n2:30 PM,yes\n08:00,no\n12:15,yes\n17:45,no\nN/A,no\n")
    learn(path).save(tmp_path / "model.json")
    space = versionspace.load(tmp_path / "model.json")
    assert (space.language.kinds, specific(space)) == (("time",), [{"at": "09:00-14:30"}])
    assert space.classify({"at": datetime.time(13, 5)}).verdict == "positive"
    space.add({"at": "noon"}, False)
    assert space.language.kinds == ("nominal",)


def test_times_that_differ_in_their_seconds_stay_apart(save, every_mode):
    space = learn(save("at,ok\n09:30:05,yes\n09:30:50,no\n11:00:00,no\n"))
    assert specific(space) == [{"at": "09:30:05"}]
    space = learn(save("at,ok\n09:30,yes\n11:00,no\n"))
    space.add({"at": "09:30:50"}, False)
    assert specific(space) == [{"at": "09:30"}]


@pytest.mark.parametrize("cells", [["00:00:15", "00:00:42"], ["3:45", "41:10"], ["4:3", "16:9"]])
def test_durations_and_ratios_are_no_times_of_day(read, cells):
    assert read(one_column(cells)).language.kinds == ("nominal",)


@pytest.mark.parametrize(
    "form", ["%Y-%m-%d %H:%M:%S.%f", "%m/%d/%y %I:%M %p", "%d.%m.%Y %H:%M", "%a %b %d %X %z %Y"]
)
def test_long_columns_of_timestamps(read, refusal, every_mode, form):
    rng, zone = random.Random(1), datetime.timezone(datetime.timedelta(hours=2))
    start = datetime.datetime(1969, 1, 1, tzinfo=zone)
    cells = [f"{start + datetime.timedelta(rng.uniform(0, 30_000)):{form}}" for _ in range(600)]
    meant = [datetime.datetime.strptime(cell, form) for cell in cells]
    meant = [m.astimezone(datetime.UTC).replace(tzinfo=None) if m.tzinfo else m for m in meant]
    assert column_of(read, cells) == list(map(str, meant))
    assert "line 602" in refusal(one_column([*cells, "2024-01-05 23:59:60.000000"]))


def test_timestamps_are_ordered():
    tree = learn_tree(CASES / "times-of-day.csv")
    moments = ["3/15/2021 11:48", datetime.datetime(2021, 3, 16, 20, 27)]
    assert (tree.tests, [tree.classify({"posted": m}).label for m in moments]) == (1, ["no", "yes"])
    space = learn(CASES / "times-of-day.csv")
    assert space.classify(space.ask().instance).verdict == "unknown"


@pytest.mark.parametrize(
    "gap", ["N/A", "n/a", "#N/A", "NULL", "None", "-", "—", ".", "\\N", "<NA>"]
)
def test_not_available_is_missing_among_numbers_and_dates_only(read, gap):
    assert column_of(read, ["2", gap, "3"]) == [2, "?", 3]
    assert column_of(read, ["2024-01-31", gap]) == ["2024-01-31", "?"]
    assert column_of(read, ["sun", gap]) == ["sun", gap]


def test_gaps_among_numbers_leave_one_split():
    examples = read_examples(CASES / "n-a-among-numbers.csv")
    assert "Read 'N/A' and 'n/a' as missing among numbers and dates." in examples.notes
    tree = learn_tree(examples)
    assert (len(examples), tree.tests) == (14, 1)
    assert list(tree.predict([{"rain": 600}, {"rain": 700}])) == ["no", "yes"]


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("PlantId", "1 2 3 4"),
        ("plant_id", "907 13 55 48"),
        ("Loan ID", "LP0012 LP0007 LP0113 LP0020"),
        ("id", "7129300520123456789 6414100192123456789 5631500400123456789 2487200875123456789"),
        ("UUID", "9f1c-aa 03be-1f c2d4-77 5e5e-90"),
        ("id_client", "8 3 5 4"),
        ("RowNumber", "1 2 3 4"),
        ("passengerid", "892 893 894 895"),
        ("Customer No.", "1001 1002 1003 1004"),
    ],
)
@pytest.mark.parametrize("place", [0, 1])
def test_an_id_is_left_out(read, name, cells, place):
    lines = [["leaf", "grows"], *(line.split() for line in ["round yes", "long no"] * 2)]
    for line, cell in zip(lines, [name, *cells.split()], strict=True):
        line.insert(place, cell)
    examples = read("\n".join(map(",".join, lines)))
    assert examples.language.names == ("leaf",)
    assert examples.notes[0] == f"Left out the index column {name}."


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("store_id", "7 8 7 8"),
        ("ID", "2.5 3.1 4.2 1.7"),
        ("paid", "30 12 55 8"),
        ("number", "2 8 5 3"),
    ],
)
def test_what_is_only_named_like_an_id_is_kept(read, name, cells):
    lines = [f"{cell},round,yes" for cell in cells.split()]
    assert read("\n".join([f"{name},leaf,grows", *lines])).language.names == (name, "leaf")


@pytest.mark.parametrize("name", ["named-id-column", "codes-among-numbers"])
def test_ids_and_codes_leave_the_one_test(name):
    tree = learn_tree(CASES / f"{name}.csv")
    assert [node.attribute for node in tree.nodes if node.branches] == ["leaf"]
    assert set(tree.language.kinds) == {"nominal"}


@pytest.mark.parametrize(
    "codes", ["PC 17599", "85123A", "12-345,77-120", "ref-12,ref-77", "ab1,c2"]
)
def test_codes_among_whole_numbers_make_them_text(read, refusal, codes):
    numbers = [str(number) for number in range(20_000, 20_012)]
    assert column_of(read, cells := [*numbers, *codes.split(",")]) == cells
    assert "is not a number" in refusal(one_column([*numbers, "about 120", "12x"]))


def test_one_message_names_every_column_that_needs_a_decision(save, run):
    lines = [
        f"{n},{'many' if n == 11 else n * n},0{n % 9 + 1}/02/2024,{n % 2},{n % 3 % 2}"
        for n in range(12)
    ]
    path = save("\n".join(["step,count,sold on,fine,ok", *lines]), "my table.csv")
    for options in ([], ["--stream"]):
        error = run("learn", path, *options).err
        assert "3 columns need a decision" in error
        assert "line 13, column 'count': 'many'" in error
        command = shlex.split(error.splitlines()[-1])
        assert command[-6:] == ["--ignore", "step", "--ignore", "count", "--ignore", "sold on"]
        assert "fine is nominal" in run(*command[1:]).out


@pytest.mark.parametrize("command", ["rules", "tree"])
def test_a_last_column_of_prices_or_names_is_no_label(run, command):
    assert "'price', holds 40 different numbers" in run(command, CASES / "prices.csv").err
    error = run(command, CASES / "names.csv").err
    assert error.splitlines()[-1].endswith("names.csv --label approved")
    assert run(command, CASES / "names.csv", "--label", "customer").code == 0


def passengers(count):
    """A table in the manner of Kaggle's, in which the women of the upper classes survive."""
    rng = random.Random(count)
    for number in range(1, count + 1):
        sex, grade = rng.choice(["male", "female"]), rng.randint(1, 3)
        yield {
            "PassengerId": number,
            "Survived": int(sex == "female" and grade < 3),
            "Pclass": grade,
            "Name": f'{rng.choice(["José", "Jose", "Ann"])}{number // 3}, Mx. "{sex[0]}"',
            "Sex": sex,
            "Age": rng.choice([None, rng.randint(1, 160) / 2]),
            "Ticket": rng.choice(["", "", "", "PC ", "A/5 "]) + str(rng.randrange(999, 399999)),
            "Fare": round(rng.uniform(5, 500), 4),
            "Cabin": rng.choice([None, None, None, f"C{rng.randrange(99)}", "B57 B59", "T"]),
            "Embarked": rng.choice([*"SSSCQ", None]),
        }


@pytest.mark.parametrize("command", ["rules", "tree", "learn"])
def test_a_table_from_kaggle_needs_only_its_label(run, tmp_path, command):
    frame, model = pl.DataFrame(passengers(400)), tmp_path / "model.json"
    frame[:300].write_csv(tmp_path / "train.csv")
    frame[300:].drop("Survived").write_csv(tmp_path / "test.csv")
    outcome = run(command, tmp_path / "train.csv", "--label", "Survived", "--save", model)
    assert "Left out the index column PassengerId" in outcome.out
    answers = run("classify", model, tmp_path / "test.csv", "--json").json
    pairs = zip(answers, frame["Survived"][300:], strict=True)
    if command == "learn":
        assert all(a["verdict"] != ("positive", "negative")[survived] for a, survived in pairs)
    else:
        assert all(answer["label"] == str(survived) for answer, survived in pairs)


def workbook(path, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line.split(","))
    book.save(path)
    return path


def test_a_sheet_of_notes_is_not_the_data(tmp_path):
    tree = learn_tree(CASES / "plots.xlsx")
    assert list(tree.predict([{"rain": rain, "soil": None} for rain in (600, 700)])) == [
        "no",
        "yes",
    ]
    data = ["sky,ok", "sun,yes", "rain,no", "sun,yes"]
    for name, notes in [
        ("Sheet1", ["Author,Ann", "Source,a survey", "Year,2024", "Rows,3", "Licence,none"]),
        ("Data_dictionary", ["column,type", "sky,text", "ok,text"]),
        ("Sheet1", []),
    ]:
        examples = read_examples(workbook(tmp_path / "t.xlsx", **{name: notes, "Sheet2": data}))
        assert (len(examples), examples.place(0)) == (3, "t.xlsx, sheet 'Sheet2', row 2")


def test_a_sheet_can_be_chosen(tmp_path, run):
    sheets = {"May": ["sky,ok", "sun,yes", "sun,yes"], "June": ["wind,fine", "weak,yes", "gale,no"]}
    path = workbook(tmp_path / "t.xlsx", **sheets, New=["wind,x", "gale,1"])
    assert specific(learn(path)) == [{"sky": "sun"}]
    for options in ({"sheet": "june"}, {"sheet": 2}, {"label": "fine"}):
        assert specific(learn(path, **options)) == [{"wind": "weak"}]
    assert list(learn_rules(path, sheet="June", exact=True).predict(Sheet(path, "New"))) == ["no"]
    run("tree", path, "--sheet", "June", "--save", model := tmp_path / "model.json")
    assert len(run("classify", model, path, "--sheet", "New", "--json").json) == 1
    assert "It has 'May', 'June' and 'New'" in run("learn", path, "--sheet", "July").err
    assert "choose from 'June' and 'New'" in run("learn", path, "--label", "rain").err
    assert "no workbook" in run("learn", CASES / "money.csv", "--sheet", "1").err


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("date_compact", {"d": {"ge": "2020-01-15", "le": "2020-01-15"}}),
        ("date_dmy", {"d": {"ge": "2020-02-01", "le": "2020-02-01"}}),
        ("date_spec", {"d": {"ge": "2001-04-03 12:12:12", "le": "2001-04-03 12:12:12"}}),
        ("date_ymd2", {"d": {"ge": "2020-01-15", "le": "2021-03-04"}}),
        ("integer_frac", {"n": {"ge": 2.5, "le": 2.5}}),
        ("quoted_qmark", {"a": "\\?"}),
        ("space_nominals", {"a": "x"}),
        ("tab_separated", {"a": "x", "n": {"ge": 1, "le": 1}}),
        ("weights_dense", {"a": "x", "n": {"ge": 1, "le": 1}}),
    ],
)
def test_arff_is_read_as_weka_reads_it(name, expected):
    assert specific(learn(CASES / f"{name}.arff")) == [expected]


def test_an_arff_date_format_holds_for_later_tables(tmp_path, refusal):
    learn(CASES / "date_ymd2.arff").save(tmp_path / "model.json")
    space = versionspace.load(tmp_path / "model.json")
    assert list(space.verdicts([{"d": "20/06/15"}, {"d": "2020-06-15"}])) == ["positive"] * 2
    text = (CASES / "date_ymd2.arff").read_text() + "15 June 2020,no\n"
    assert "line 8, column 'd': '15 June 2020' is not a date in the format" in refusal(text)


def test_arff_weights(read):
    assert read_examples(CASES / "weights_dense.arff").weights.tolist() == [2, 0.5]
    header = "@relation r\n@attribute n numeric\n@attribute c {no,yes}\n@data\n"
    examples = read(header + "{0 3, 1 yes}, {4}\n{0 5}\n7 yes {2}\n")
    assert signed(examples) == [((3,), True), ((5,), False), ((7,), True)]
    assert examples.weights.tolist() == [4, 1, 2]


def test_keel(read):
    tree = learn_tree(CASES / "keel.dat")
    assert list(tree.predict([{"Rain": rain, "Soil": None} for rain in (300, 700)])) == [
        "no",
        "yes",
    ]
    header = "@relation r\n@attribute c {yes, no}\n@attribute n integer[1,9]\n@attribute x real\n"
    examples = read(header + "@inputs n\n@output c\n@data\nyes, <null>, 2\nno, 3, 4\n")
    assert signed(examples) == [(("?",), True), ((3,), False)]


def test_orange(read):
    words, numbers = read_examples(CASES / "words.tab"), read_examples(CASES / "numbers.tab")
    assert (len(words), words.labels.values, len(numbers)) == (6, ["yes", "no"], 12)
    assert numbers.language.kinds == ("real",)
    header = "ok\tname\tlegs\tw\nno yes\tstring\tdiscrete\tc\nclass\tmeta\t\tweight\n"
    examples = read(header + "yes\tant\t6\t2\nno\tbat\t2\t1\n")
    assert signed(examples) == [(("6",), True), (("2",), False)]
    assert (examples.weights.tolist(), examples.place(0)) == ([2, 1], "t.csv, line 4")
    assert signed(read("w\tok\noak elm\tno yes\n\tclass\noak\tyes\n")) == [(("oak",), True)]
    assert signed(read("cD#ok,D#legs,mS#name\nyes,6,ant\n")) == [(("6",), True)]
    assert len(read("x,y,ok\nc,d,c\nm,c,c\nc,d,m\n", classes=True, label="ok")) == 3


@pytest.mark.parametrize(
    ("content", "sky"),
    [
        ("sky\t\tmass\tok\nsunny  \t1.5 \t yes\nrain\t2.5\t\tno\n", "sunny"),
        ("sky   mass\tok\nsunny  1.5\tyes\nrain   2.5\tno\n", "sunny"),
        ("sky mass\tok\nsunny\t1.5\tyes\nrain 2.5 no\n", "sunny"),
        ("sky\t\tmass\tok\nnot cloudy\t1.5\tyes\nrain\t\t2.5\tno\n", "not cloudy"),
        ("sky         mass  ok\nnot cloudy  1.5   yes\nrain        2.5   no\n", "not cloudy"),
    ],
)
def test_columns_aligned_with_tabs_and_spaces(read, content, sky):
    assert signed(read(content)) == [((sky, 1.5), True), (("rain", 2.5), False)]


def test_a_model_learned_without_a_header_takes_a_table_with_one(save):
    tree = learn_tree(save("sun,1.5,yes\nrain,2.5,no\nsun,4,yes\nrain,3,no\n"), prune=False)
    for table in (
        save("sky,mass\nrain,2\nsun,3\n"),
        save("sky,mass,ok\nrain,2,no\nsun,3,no\n", "u"),
    ):
        assert list(tree.predict(table)) == ["no", "yes"]
    with pytest.raises(InputError, match="learned from a table without a header"):
        tree.predict(save("a,b,c,d,e\nsun,1,2,3,4\n"))


@pytest.mark.parametrize(
    ("content", "lines"),
    [
        ((CASES / "header-of-two-lines.csv").read_text(), "lines 1 to 2"),
        ((CASES / "header-of-three-lines.csv").read_text(), "lines 1 to 3"),
        ("mass,height,ok\n(kg),(cm),\n2,30,yes\n3,40,no\n4,35,no\n", "lines 1 to 2"),
        ("mass,height,ok\n-,$,\n2,30,yes\n3,40,no\n4,35,no\n", "lines 1 to 2"),
        ("mass,height,ok\nkg,cm,y/n\n2,30,yes\n3,40,no\n4,35,no\n", "lines 1 to 2"),
        ("Leaf,Soil,Grows\nshape,type,well\n" + "round,dry,yes\nlong,wet,no\n" * 2, "lines 1 to 2"),
    ],
)
def test_a_header_over_several_lines(refusal, content, lines):
    assert f"{lines} look like a header that runs over several lines" in refusal(content)


def test_a_python_list_is_named(refusal):
    assert "is a Python list" in refusal((CASES / "python-list.csv").read_text())


def test_one_column_of_text_is_not_split(save):
    space = learn(CASES / "one-column-of-text.csv", CASES / "one-column-of-text.vsl")
    assert list(space.verdicts(CASES / "one-column.csv")) == ["positive", "negative", "positive"]
    assert len(space.verdicts(save("line\nERROR a, b timeout\nINFO c, d\n"))) == 2


FRAME = pd.DataFrame({"sky": ["sun", "sun", "rain"], "mass": [2, 3, 4], "ok": ["yes", "yes", "no"]})


@pytest.mark.parametrize("learner", [learn, learn_rules, learn_tree])
def test_a_frame_is_never_one_instance(learner):
    model, head = learner(FRAME), FRAME.head(1)
    for table in (head, pl.DataFrame(head), head.to_dict("list"), head.to_dict("records")):
        with pytest.raises(InputError, match=r"This is a table.*predict\(table\)"):
            model.classify(table)
    assert model.classify(FRAME.iloc[0]).label == "yes"


@pytest.mark.parametrize("stream", [False, True])
def test_parquet_is_read_as_its_frame_is(tmp_path, stream):
    size = pd.Categorical(["M", "L", "S"], ["S", "M", "L", "XL"], ordered=True)
    frame = FRAME.assign(mass=size, member=[1, 1, 0], site=list("aab")).set_index(
        ["member", "site"]
    )
    frame.to_parquet(tmp_path / "t.parquet")
    expected = [{"sky": "sun", "mass": {"ge": "M", "le": "L"}}]
    assert (
        specific(learn(tmp_path / "t.parquet", stream=stream)) == specific(learn(frame)) == expected
    )


def test_categories_are_nominal_whatever_they_hold(tmp_path):
    cells = pd.Categorical([*map(str, range(12)), "some"])
    frame = pd.DataFrame({"x": cells, "ok": cells == "some"})
    frame.to_parquet(tmp_path / "t.parquet")
    for table in (frame, tmp_path / "t.parquet"):
        learn(table).save(tmp_path / "model.json")
        space = versionspace.load(tmp_path / "model.json")
        space.update([{"x": 77, "ok": False}])
        assert (space.language.kinds, specific(space)) == (("nominal",), [{"x": "some"}])


def test_ordered_categories_stay_ordinal(tmp_path):
    frame = pl.DataFrame(
        {"g": pl.Series(list("DBF"), dtype=pl.Enum(list("FDCBA"))), "ok": [1, 1, 0]}
    )
    learn(frame).save(tmp_path / "model.json")
    space = versionspace.load(tmp_path / "model.json")
    space.update([{"g": "A", "ok": 0}])
    assert (space.status, specific(space)) == ("converged", [{"g": {"ge": "D", "le": "B"}}])


@pytest.mark.parametrize(
    "table",
    [
        pd.DataFrame,
        pl.DataFrame,
        lambda cells: pd.DataFrame(cells).astype({"v": "Float32"}),
        lambda cells: [{"v": v, "ok": ok} for v, ok in zip(*cells.values(), strict=True)],
    ],
)
def test_float32_reads_as_it_prints(table):
    space = learn(table({"v": np.array([0.1, 0.2, 0.3], "f4"), "ok": ["yes", "yes", "no"]}))
    assert specific(space) == [{"v": {"ge": 0.1, "le": 0.2}}]
    assert {space.classify({"v": v}).verdict for v in (0.2, np.float32(0.2))} == {"positive"}


@pytest.mark.parametrize("zone", [None, "Europe/Paris"])
def test_estimators_order_times_and_categories(zone):
    times = pd.DataFrame({"t": pd.date_range("2024-01-01", periods=200, freq="7h", tz=zone)})
    grades = pd.DataFrame({"g": pd.Categorical(list("ABCDEFGH") * 40, ordered=True)})
    assert RuleSetClassifier().fit(times, times.t > times.t[100]).n_conditions_ == 1
    assert RuleSetClassifier().fit(grades, grades.g >= "E").n_conditions_ == 1


def test_estimators_take_subclasses_of_frames_and_sparse_matrices():
    class Mine(pd.DataFrame):
        pass

    X, y = pd.DataFrame({"a": [0, 2.5, 8.5, 9.5] * 5, "b": [9.5, 8.5, 0, 0] * 5}), [0, 0, 1, 1] * 5
    model = TreeClassifier().fit(X, y)
    assert model.score(Mine(X), y) == 1
    with pytest.raises(ValueError, match="feature names"):
        model.score(Mine(X[["b", "a"]]), y)
    for form in (sparse.csr_matrix, sparse.coo_array):
        assert TreeClassifier().fit(form(X.to_numpy()), y).score(form(X.to_numpy()), y) == 1
