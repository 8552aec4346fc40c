"""Long columns that are read by the shapes of their cells give what each cell gives alone."""

import datetime
from random import Random

import pytest

from versionspace import InputError, Language, read_examples

ODD_CELLS = ["N/A", "", "0", "1e5", "0,123", "1.234", "24:00", "25:61", "2024-02-30", "12a4", "x"]


def moment(rng, form):
    start = datetime.datetime(2023, 12, 30)
    return (start + datetime.timedelta(minutes=rng.randrange(0, 99_000, 45))).strftime(form)


def dated(form):
    return lambda rng: moment(rng, form)


MAKERS = {
    "money": lambda rng: f"${rng.randrange(-99, 300_000) / 100:,.2f}",
    "commas": lambda rng: f"{rng.randrange(-999, 9999) / 8}".replace(".", ","),
    "hashes": lambda rng: f"{rng.getrandbits(rng.choice([12, 48, 256])):x}",
    "codes": lambda rng: rng.choice(["", "AB", "A/5 "]) + str(rng.randrange(999)),
    "iso": dated("%Y-%m-%d %H:%M:%S"),
    "zoned": dated("%Y-%m-%dT%H:%M:%S.%f+02:00"),
    "month first": dated("%m/%d/%Y %I:%M %p"),
    "day first": dated("%d.%m.%y"),
    "named": dated("%b %d, %Y"),
    "clock": dated("%H:%M:%S"),
    "durations": dated("00:%M:%S"),
}


@pytest.mark.parametrize("name", MAKERS)
def test_shapes_change_no_value_and_no_message(name, set_mode):
    def outcome(rows, mode):
        set_mode(mode)
        try:
            examples = read_examples(rows)
        except InputError as error:
            return str(error)
        return examples.reader.fields[0].style, examples.columns[0].cells(), examples.notes

    rng = Random(name)
    for odd in [None, *rng.sample(ODD_CELLS, 4)]:
        cells = [MAKERS[name](rng) for _ in range(150)]
        cells[77] = cells[77] if odd is None else odd
        rows = [{"x": cell, "ok": "yes"} for cell in cells]
        assert outcome(rows, "forced") == outcome(rows, "off"), odd


@pytest.mark.parametrize("cell", ["9:30:15", "9:30:15.25", "9:30"])
def test_a_declared_time_of_day_is_read_to_the_minute(cell):
    language = Language.parse("attribute x: time")
    assert read_examples([{"x": cell, "ok": "yes"}], language).row(0) == ("9:30",)
