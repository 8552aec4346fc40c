"""Slips that a newcomer makes, and what is said about them."""

import pytest

from versionspace import InputError, Language, VersionSpace, learn


def test_broken_unicode_is_refused_before_it_enters_the_space():
    space = VersionSpace(Language.parse("attribute a: nominal"))
    with pytest.raises(InputError, match="not valid Unicode"):
        space.add({"a": "\ud800"}, True)
    space.add({"a": "sun"}, True)
    assert [h.to_json() for h in space.S] == [{"a": "sun"}]


@pytest.mark.parametrize(
    ("name", "text", "advice"),
    [("t.csv", "a,b\n1,2\n", "looks like a table"), ("k.pl", "parent(a, b).", "goes with --facts")],
)
def test_another_file_in_the_place_of_a_language(run, tmp_path, name, text, advice):
    (tmp_path / name).write_text(text)
    assert advice in run("check", tmp_path / name).err


def test_ignoring_every_column():
    with pytest.raises(InputError, match="Ignore fewer"):
        learn([{"a": "sun", "class": "yes"}], ignore=["a"])


@pytest.mark.parametrize(
    ("name", "first", "is_noted"),
    [
        ("Date", 45123, True),
        ("startDate", 45123.5, True),
        ("date", 20240131, False),
        ("updates", 45123, False),
    ],
)
def test_serial_numbers_under_a_name_for_dates(name, first, is_noted):
    space = learn([{name: first, "class": "yes"}, {name: first + 40, "class": "no"}])
    assert any("serial numbers" in note for note in space.examples.notes) == is_noted


@pytest.mark.parametrize(
    "spelling",
    [
        "Wednesday, March 13, 2024",
        "Wed 13/03/2024",
        "mercredi 13 mars 2024",
        "Mittwoch, 13. März 2024",
        "miércoles, 13 de marzo de 2024",
        "Mar 13, 2024",
    ],
)
def test_the_long_dates_of_spreadsheets(spelling):
    [specific] = learn([{"day": spelling, "class": "yes"}]).S
    assert specific.to_json() == {"day": {"ge": "2024-03-13", "le": "2024-03-13"}}


def test_a_code_guarded_against_spreadsheets_is_the_code():
    rows = [{"zip": text, "class": "yes"} for text in ['="01"', "01"]]
    [specific] = learn(rows, Language.parse("attribute zip: nominal")).S
    assert specific.to_json() == {"zip": "01"}
