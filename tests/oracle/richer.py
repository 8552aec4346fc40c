"""Tags, text patterns, groups, derived attributes and users' kinds, spelled out as in `kinds`.

A value of a group or a formula is a text such as "a|b", which `cells` spreads over its columns.
"""

from itertools import combinations, combinations_with_replacement, permutations, product
from pathlib import Path

from tests.oracle.kinds import BUILT_IN, Choice, Kind

_HERE = Path(__file__).parent
_WORDS = ["a", "ab", "abc", "bc", "cab", "abab", "?a"]
_NUMBERS = ["2", "3", "4", "6", "9", "12", "18"]


def _choices(constraints, values, covers, above, to_json):
    """Each constraint's points are its values and, so as to give the order, all below it."""
    return {
        c: Choice(
            to_json(c),
            frozenset(v for v in values if covers(c, v))
            | {("below", d) for d in constraints if above(c, d)},
        )
        for c in constraints
    }


def _over_seen(choices, covers):
    """The constraints of an open kind are those that cover some value seen."""
    return lambda seen: [choices[c] for c in choices if any(covers(c, value) for value in seen)]


def _tag_choices(tags):
    sets = [kept for size in range(len(tags) + 1) for kept in combinations(tags, size)]
    spelled = {", ".join(kept) or "-": set(kept) for kept in sets}
    choices = _choices(
        sets[1:],
        spelled,
        lambda c, v: set(c) <= spelled[v],
        lambda c, d: set(c) <= set(d),
        lambda c: {"all": list(c)},
    )
    return spelled, choices


def tags(rng):
    spelled, choices = _tag_choices(["z", "a", "m"])
    return Kind("tags { z, a, m }", list(spelled), lambda seen: list(choices.values()))


def open_tags(rng):
    spelled, choices = _tag_choices(["a", "b", "c", "never", "new"])

    def possible(seen):
        known = set().union(*map(spelled.get, seen))
        return [choice for kept, choice in choices.items() if set(kept) <= known]

    values = [text for text in spelled if "ne" not in text]
    return Kind("tags", values, possible, ("new",), never=("never",))


def _pattern(rng, where, covers):
    values = rng.sample(_WORDS, 4)
    texts = [*values, "y", "z"]
    parts = {t[i:j] for t in texts for i, j in combinations(range(len(t) + 1), 2)}
    choices = _choices(sorted(parts), texts, covers, covers, lambda c: {where: c})
    return Kind(where, values, _over_seen(choices, covers), ("z",), never=("y",))


def prefix(rng):
    return _pattern(rng, "prefix", lambda part, text: text.startswith(part))


def suffix(rng):
    return _pattern(rng, "suffix", lambda part, text: text.endswith(part))


def contains(rng):
    return _pattern(rng, "contains", lambda part, text: part in text)


def _custom(name, values, probe, never, constraints, covers, above, to_json):
    choices = _choices(constraints, [*values, probe, never], covers, above, to_json)
    preamble = (f'kind {name} from "{_HERE / name}.pl"',)
    return Kind(
        name, values, _over_seen(choices, covers), (probe,), preamble=preamble, never=(never,)
    )


def _multiples(rng, name):
    def divides(n, number):
        return int(number) % n == 0

    numbers = range(2, 19)
    return _custom(
        name, rng.sample(_NUMBERS, 4), "7", "11", numbers, divides, divides, "by({})".format
    )


def custom_by_parents(rng):
    return _multiples(rng, "multiple")


def custom_in_full(rng):
    return _multiples(rng, "divisor")


def custom_with_several_floors(rng):
    def covers(c, word):
        return bool(set(word) & set("ae" if c == "vowel" else c))

    return _custom(
        "letter",
        rng.sample(["ab", "be", "bc", "c", "ace", "e"], 4),
        "z",
        "y",
        [*"abceyz", "vowel"],
        covers,
        lambda c, d: c == d or (c == "vowel" and d in "ae"),
        str,
    )


def matches(related, firsts, seconds):
    """Whether the two can be paired off so that each pair is related."""
    return any(all(map(related, firsts, order)) for order in permutations(seconds))


def _group(declaration, count, members, columns):
    """`members` maps each constraint on a member, in Prolog's order, to its JSON and its values."""
    domain = sorted(members["?"][1])
    tuples = {"|".join(map(str, items)): items for items in product(domain, repeat=count)}
    constraints = [c for c in combinations_with_replacement(members, count) if set(c) != {"?"}]
    choices = _choices(
        constraints,
        tuples,
        lambda c, v: matches(lambda part, item: item in members[part][1], c, tuples[v]),
        lambda c, d: matches(lambda a, b: members[a][1] >= members[b][1], c, d),
        lambda c: [members[part][0] for part in sorted(c, key=lambda part: part == "?")],
    )
    sources = ", ".join(f"@{n}" for n in range(count))

    def cells(value):
        items = tuples.get(value, [None] * count)
        return {f"@{n}{k}": v for n, item in enumerate(items) for k, v in columns(item).items()}

    declaration = f"group of {declaration} from {{ {sources} }}"
    return Kind(declaration, list(tuples), lambda seen: list(choices.values()), cells=cells)


def group_of_taxonomy(rng):
    members = {node: (node, set(node)) for node in ["a", "ab", "b", "bc", "c"]}
    members["?"] = ("?", set("abcd"))
    members["d"] = ("d", {"d"})
    return _group("taxonomy { ab { a, b }, bc { b, c }, d }", 2, members, lambda item: {"": item})


def group_of_three(rng):
    members = {"?": ("?", {"a", "b"}), "a": ("a", {"a"}), "b": ("b", {"b"})}
    return _group("nominal { a, b }", 3, members, lambda item: {"": item})


def group_of_ranges(rng):
    ends = [{"le": 1}, {"le": 2}, {"ge": 2}, {"ge": 2, "le": 2}, {"ge": 3}]
    members = {str(e): (e, set(range(e.get("ge", 1), e.get("le", 3) + 1))) for e in ends}
    members["?"] = ("?", {1, 2, 3})
    return _group("integer 1..3", 2, members, lambda item: {"": item})


def group_of_records(rng):
    things = {"ac", "ad", "bc", "bd"}
    members = {"?": ("?", things)}
    for asked in ["a", "ac", "ad", "b", "bc", "bd", "c", "d"]:
        fields = {"x" if letter in "ab" else "y": letter for letter in asked}
        members[asked] = (fields, {thing for thing in things if asked in thing})
    record = "record { x: nominal { a, b }, y: nominal { c, d } }"
    return _group(record, 2, members, lambda item: {".x": item and item[0], ".y": item and item[1]})


def derived(rng):
    """How many of two flags are set."""
    flags = {f"{a}|{b}": (a, b) for a, b in product([0, 1], repeat=2)}
    choices = [
        Choice(
            ({"ge": low} if low else {}) | ({"le": high} if high < 2 else {}),
            frozenset(text for text, pair in flags.items() if low <= sum(pair) <= high),
        )
        for low, high in [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)]
    ]
    return Kind(
        "integer 0..2 = count(@0, @1)",
        list(flags),
        lambda seen: choices,
        preamble=("column @0: boolean", "column @1: boolean"),
        cells=lambda value: dict(zip(["@0", "@1"], flags.get(value, [None] * 2), strict=True)),
    )


RICHER = [
    tags,
    open_tags,
    prefix,
    suffix,
    contains,
    custom_by_parents,
    custom_in_full,
    custom_with_several_floors,
    group_of_taxonomy,
    group_of_three,
    group_of_ranges,
    group_of_records,
    derived,
]
EVERY_KIND = [*BUILT_IN, *RICHER]
