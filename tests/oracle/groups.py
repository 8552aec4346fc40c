"""Pairs in which one member, or one field, may be missing, spelled out as in `kinds`.

A value is a text such as "a|?", for a pair whose second member is missing.
"""

from functools import cache
from itertools import combinations_with_replacement, product

from tests.oracle.kinds import NEVER, Choice, Kind
from tests.oracle.richer import matches

_GAP = "?"


def _pair(declaration, fields, constraints, never=(), endless=False):
    """A member has a value for each of `fields`, which maps a column's suffix to its values.

    `constraints` takes the values seen in a field, and gives the JSON and the values of each
    constraint on it. `never` has the values that only hypotheses may name.
    """
    items = list(product(*([*values, _GAP] for values in fields.values())))
    pairs = {"|".join(map("".join, pair)): pair for pair in product(items, repeat=2)}
    blank = next(text for text in pairs if set(text) == {_GAP, "|"})
    del pairs[blank]

    def meets(part, item, missing):
        return all(
            asked is None or (missing if value == _GAP else value in asked[1])
            for asked, value in zip(part, item, strict=True)
        )

    def looser(part, other):
        return all(a is None or (b and a[1] >= b[1]) for a, b in zip(part, other, strict=True))

    def to_json(part):
        asked = {name[1:]: each[0] for name, each in zip(fields, part, strict=True) if each}
        return asked.get("", asked) or "?"

    @cache
    def choices_over(seen):
        parts = list(product(*([None, *constraints(name, seen)] for name in fields)))
        groups = list(combinations_with_replacement(parts, 2))[1:]

        def values(group, missing):
            related = lambda part, item: meets(part, item, missing)  # noqa: E731
            return frozenset(text for text in pairs if matches(related, group, pairs[text]))

        return [
            Choice(
                list(map(to_json, group)),
                values(group, False)
                | {n for n, other in enumerate(groups) if matches(looser, group, other)},
                endless and any(end and end[2] for part in group for end in part),
                values(group, True),
            )
            for group in groups
        ]

    def choices(seen):
        shown = {v for text in seen for item in pairs.get(text, [[text]]) for v in item}
        return choices_over(frozenset(shown - {_GAP} if never else ()))

    def cells(value):
        pair = pairs.get(value, [[_GAP] * len(fields)] * 2)
        return {
            f"@{n}{name}": None if cell == _GAP else cell
            for n, item in enumerate(pair)
            for name, cell in zip(fields, item, strict=True)
        }

    whole = [text for text in pairs if _GAP not in text]
    partial = tuple(text for text in pairs if _GAP in text)
    declaration = f"group of {declaration} from {{ @0, @1 }}"
    return Kind(declaration, whole, choices, (), endless, (), cells, never, partial)


def _named(values):
    return [(value, {value}) for value in sorted(values)]


_DECLARED = _pair("nominal { a, b, c }", {"": "abc"}, lambda *_: _named("abc"))
_OPEN = _pair("nominal", {"": "abc"}, lambda _, seen: _named(seen), never=(NEVER,))
_FIELDS = {".x": "ab", ".y": "cd"}
_RECORDS = _pair(
    "record { x: nominal { a, b }, y: nominal { c, d } }",
    _FIELDS,
    lambda name, _: _named(_FIELDS[name]),
)


def _ranges(*_):
    """Those whose ends lie from 0 to 3. The numbers -1 and 4 stand for all beyond."""
    for low, high in combinations_with_replacement(range(-1, 5), 2):
        ends = ({"ge": low} if low >= 0 else {}) | ({"le": high} if high <= 3 else {})
        if low <= 3 and high >= 0:
            yield ends or {"known": True}, set(map(str, range(low, high + 1))), len(ends) < 2


_INTEGERS = _pair("integer", {"": "12"}, _ranges, endless=True)


def pair_with_gaps(rng):
    return _DECLARED


def pair_of_open_values(rng):
    return _OPEN


def pair_of_records_with_gaps(rng):
    return _RECORDS


def pair_of_integers(rng):
    return _INTEGERS


PAIRS = [pair_with_gaps, pair_of_open_values, pair_of_records_with_gaps, pair_of_integers]
