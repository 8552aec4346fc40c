"""Random tables as people write them, each with the values that were meant."""

import csv
import datetime
import io
import unicodedata
from dataclasses import dataclass

GAPS = ["", "?", "N/A", "NA", "null", "-"]
UNITS = [("", ""), ("", ""), ("$", ""), ("", " €"), ("", "%"), ("", " kg")]
DAYS = ["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y"]
WORDS = ["sunny", "light rain", "été", "New York", "fog"]


@dataclass
class Untidy:
    """`cells` and `values` have a list for each column. The label, `ok`, is the last."""

    separator: str
    cells: dict
    values: dict

    def __len__(self):
        return len(self.cells["ok"])

    def records(self, rows=None):
        rows = range(len(self)) if rows is None else rows
        return [{name: cells[row] for name, cells in self.cells.items()} for row in rows]

    def write(self, path, rows=None):
        text = io.StringIO()
        writer = csv.DictWriter(text, list(self.cells), delimiter=self.separator)
        writer.writeheader()
        writer.writerows(self.records(rows))
        path.write_text(text.getvalue(), "utf-8", newline="")
        return path


def random_table(rng, count=None):
    """Each column has at least one cell that shows how it is written, perhaps only one."""
    count, mark = count or rng.choice([12, 30, 90]), rng.choice(".,")
    cells, values = {}, {}
    if rng.random() < 0.4:
        cells["PlotId"] = [str(number) for number in rng.sample(range(1000, 9999), count)]
    for maker in rng.sample([_amounts, _thousands, _days, _moments, _words, _bits, _codes], 3):
        name = maker.__name__.strip("_")
        cells[name], values[name] = map(list, zip(*maker(rng, count, mark), strict=True))
    first = next(iter(values.values()))
    known = sorted(value for value in first if value != "?")
    is_text = next(iter(values)) in ("words", "bits", "codes")
    middle, noise = known[len(known) // 2], rng.choice([0, 0, 0.1])
    signs = [v != "?" and (v == middle if is_text else v <= middle) for v in first]
    signs = [sign != (rng.random() < noise) for sign in signs]
    cells["ok"] = [rng.choice(["yes", "yes", "yes", "Yes"]) if sign else "no" for sign in signs]
    return Untidy(rng.choice(",;\t"), cells, values)


def _with_gaps(rng, pairs, sure, gaps=GAPS):
    """The (cell, value) pairs with some missing, and with the pair `sure` somewhere."""
    share = rng.choice([0, 0, 0.1])
    pairs = [(rng.choice(gaps), "?") if rng.random() < share else pair for pair in pairs]
    pairs[rng.randrange(len(pairs))] = sure
    return pairs


def _local(text, mark):
    return text if mark == "." else text.translate(str.maketrans(",.", ".,"))


def _amounts(rng, count, mark):
    (before, after), form = rng.choice(UNITS), rng.choice([",.2f", ".1f", ".3f"])

    def pair(number):
        text = format(abs(number), form)
        value = float(text.replace(",", "")) * (-1 if number < 0 else 1)
        return "-" * (number < 0) + before + _local(text, mark) + after, value

    return _with_gaps(rng, [pair(rng.uniform(-99, 999)) for _ in range(count)], pair(1234.5))


def _thousands(rng, count, mark):
    """Only the one number above a million shows that the others are thousands."""
    numbers = [rng.randrange(1, 99) * 500 + 1000 for _ in range(count)]
    pairs = [(_local(f"{number:,}", mark), float(number)) for number in [*numbers, 1_250_000]]
    return _with_gaps(rng, pairs[:-1], pairs[-1])


def _days(rng, count, mark):
    form = rng.choice(DAYS)
    days = [datetime.date(2024, rng.randint(1, 12), rng.randint(1, 12)) for _ in range(count)]
    pairs = [(day.strftime(form), str(day)) for day in [*days, datetime.date(2024, 3, 25)]]
    return _with_gaps(rng, pairs[:-1], pairs[-1])


def _moments(rng, count, mark):
    form, start = rng.choice(DAYS) + " %H:%M", datetime.datetime(2024, 2, 1)
    moments = [start + datetime.timedelta(hours=6 * rng.randrange(40)) for _ in range(count)]
    pairs = [(m.strftime(form), str(m)) for m in [*moments, datetime.datetime(2024, 2, 20, 9, 30)]]
    return _with_gaps(rng, pairs[:-1], pairs[-1])


def _words(rng, count, mark):
    """The values are in lower case, since the spelling that is shown depends on the counts."""
    ways = [str, str, str, str.upper, " {} ".format, lambda word: word.replace(" ", "\xa0")]
    ways.append(lambda word: unicodedata.normalize("NFD", word))
    words = rng.choices(WORDS, k=count)
    pairs = [(rng.choice(ways)(word), word.lower()) for word in words]
    return _with_gaps(rng, pairs, ("fog", "fog"), GAPS[:2])


def _bits(rng, count, mark):
    form = rng.choice(["{}", "{}" + mark + "0"])
    pairs = [(form.format(bit), bit) for bit in rng.choices("01", k=count)]
    return _with_gaps(rng, pairs, ("1", "1"))


def _codes(rng, count, mark):
    """Numbers but for one cell, which makes `007` and `7` two values."""
    codes = rng.choices(["007", "7", "113", "2040", "58"], k=count)
    return _with_gaps(rng, [(code, code) for code in codes], ("PC 17", "pc 17"), GAPS[:2])
