"""Small random languages and noisy tables, with every hypothesis spelled out in plain Python."""

import itertools
from dataclasses import dataclass

from versionspace.language import Language
from versionspace.reading import read_examples


def _runs(values, bounded):
    """Each run of values with its number of ends. Only an endless scale has a run of them all."""
    last = len(values) - 1
    runs = [
        (set(values[low : high + 1]), (low > 0) + (high < last))
        for low, high in itertools.combinations_with_replacement(range(len(values)), 2)
    ]
    return [(run, ends or 1) for run, ends in runs if ends or not bounded]


def _sets(values, sizes):
    return [(set(some), 1) for size in sizes for some in itertools.combinations(values, size)]


_DAYS = ["2024-02-27", "2024-02-29", "2024-03-04"]
_REALS = ["-1.5", "0.1", "0.2", "7"]
KINDS = {
    "nominal { a, b, c }": ("abc", _sets("abc", [1])),
    "nominal": ("abc", _sets("abc", [1])),
    "boolean": (["true", "false"], _sets(["true", "false"], [1])),
    "ordinal { d, c, b, a }": ("dcba", _runs("dcba", bounded=True)),
    "integer 1..4": ("1234", _runs("1234", bounded=True)),
    "integer 0..9": ("0158", _runs("0158", bounded=False)),
    "integer": ("0158", _runs("0158", bounded=False)),
    "real": (_REALS, _runs(_REALS, bounded=False)),
    "date": (_DAYS, _runs(_DAYS, bounded=False)),
    "subset { a, b, c, d }": ("abcd", _sets("abcd", [1, 2, 3])),
    "subset": ("abc", _sets("abc", [1, 2, 3])),
    "taxonomy { p { a, b }, q { c, r { d, e } } }": (
        "abcde",
        [(set(group), 1) for group in [*"abcde", "ab", "de", "cde"]],
    ),
    "taxonomy { p { a, b, c }, q { b, c, d } }": (
        "abcd",
        [(set(group), 1) for group in [*"abcd", "abc", "bcd"]],
    ),
}


@dataclass
class World:
    kinds: list[str]
    rows: list[dict]
    cap: int | None
    rivals: bool

    @classmethod
    def random(cls, rng, attributes=3, rows=14):
        kinds = rng.choices(list(KINDS), k=rng.randint(1, attributes))
        gaps, share = rng.choice([0, 0, 0.15]), rng.choice([0.3, 0.5, 0.7])
        table = [
            {
                f"x{i}": "?" if rng.random() < gaps else rng.choice(KINDS[kind][0])
                for i, kind in enumerate(kinds)
            }
            | {"label": "yes" if rng.random() < share else "no"}
            for _ in range(rng.randint(1, rows))
        ]
        cap = rng.choice([None, None, None, 1, 2])
        return cls(kinds, table, cap, len(kinds) > 1 and rng.random() < 0.2)

    @property
    def language(self):
        lines = [f"attribute x{i}: {kind}" for i, kind in enumerate(self.kinds)]
        if self.rivals:
            lines[:2] = [f"either {{ {lines[0]} }} or {{ {lines[1]} }}"]
        if self.cap:
            lines.append(f"limit constraints {self.cap}")
        return Language.parse("\n".join([*lines, "label label: yes"]))

    @property
    def examples(self):
        return read_examples(self.rows, self.language)

    def extensions(self):
        """Each set of rows that a hypothesis covers, with the fewest conditions that it takes."""
        everything = frozenset(range(len(self.rows)))
        choices = [
            [(everything, 0)]
            + [
                (frozenset(n for n in everything if self.rows[n][f"x{i}"] in values), size)
                for values, size in KINDS[kind][1]
            ]
            for i, kind in enumerate(self.kinds)
        ]
        found = {frozenset(): 0}
        for hypothesis in itertools.product(*map(set, choices)):
            sizes = [size for _, size in hypothesis]
            if sum(map(bool, sizes)) > (self.cap or len(sizes)) or (self.rivals and all(sizes[:2])):
                continue
            covered = everything.intersection(*(rows for rows, _ in hypothesis))
            found[covered] = min(sum(sizes), found.get(covered, sum(sizes)))
        return found
