"""The built-in kinds, spelled out: every constraint, and the set of points that it covers.

Nothing here uses the engine. One constraint is more general than another when its points are a
superset, so a kind whose order is finer than its coverage adds points that no instance has.
"""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

NEW = "unheard-of"
NEVER = "never-shown"


@dataclass(frozen=True, eq=False)
class Choice:
    """A constraint other than `?`. An `endless` one stands for infinitely many.

    `may_cover` has the values with a missing part that it covers for some choice of that part.
    """

    json: object
    points: frozenset
    endless: bool = False
    may_cover: frozenset = frozenset()


KNOWN = Choice({"known": True}, frozenset(n / 2 for n in range(-20, 20)), endless=True)


@dataclass(frozen=True)
class Kind:
    """`choices` takes the values seen. `probes` are further values to classify.

    An open domain has a value that is `never` in an example or an instance. `partial` lists values
    of which only a part is missing.

    `preamble` holds statements that the declaration needs, and `cells` gives the columns that a
    value fills besides the attribute's own. In all of them, `@` stands for the attribute's name.
    """

    declaration: str
    values: list
    choices: Callable[[set], list[Choice]]
    probes: tuple = ()
    endless: bool = False
    preamble: tuple[str, ...] = ()
    cells: Callable[[object], dict] = lambda value: {}
    never: tuple = ()
    partial: tuple = ()


def nominal(rng):
    values = ["a", "b", "c"][: rng.randint(2, 3)]
    choices = [Choice(value, frozenset([value])) for value in values]
    return Kind(f"nominal {{ {', '.join(values)} }}", values, lambda seen: choices)


def open_nominal(rng):
    return Kind(
        "nominal",
        ["a", "b", "c"][: rng.randint(1, 3)],
        lambda seen: [Choice(value, frozenset([value])) for value in sorted(seen)],
        probes=(NEW,),
        never=(NEVER,),
    )


def boolean(rng):
    choices = [Choice(truth, frozenset([truth])) for truth in (True, False)]
    return Kind("boolean", [True, False], lambda seen: choices)


def taxonomy(rng):
    """Groups that overlap at random, and at times one above some of them."""
    leaves = ["a", "b", "c", "d"]
    groups = {f"g{n}": rng.sample(leaves, rng.randint(1, 3)) for n in range(rng.randint(1, 3))}
    points = {leaf: {leaf} for leaf in leaves} | {g: {g, *below} for g, below in groups.items()}
    items = {g: f"{g} {{ {', '.join(below)} }}" for g, below in groups.items()}
    if rng.random() < 0.4:
        below = rng.sample(sorted(groups), min(2, len(groups)))
        points["top"] = {"top"}.union(*(points[g] for g in below))
        items["top"] = f"top {{ {', '.join(items.pop(g) for g in below)} }}"
    loose = [leaf for leaf in leaves if not any(leaf in below for below in groups.values())]
    choices = [Choice(node, frozenset(covered)) for node, covered in points.items()]
    return Kind(f"taxonomy {{ {', '.join([*items.values(), *loose])} }}", leaves, lambda _: choices)


def ordinal(rng):
    values = ["low", "mid", "high", "top"][: rng.randint(2, 4)]
    return Kind(f"ordinal {{ {', '.join(values)} }}", values, lambda seen: _runs(values))


def bounded_integer(rng):
    values = list(range(-1, rng.randint(2, 3)))
    return Kind(f"integer -1..{values[-1]}", values, lambda seen: _runs(values))


def integer(rng):
    choices = _runs(list(range(-1, 6)), endless=True)
    return Kind("integer", [1, 2, 3], lambda seen: choices, (0, 4), endless=True)


def real(rng):
    values, points = [1.0, 2.0, 3.0], [n / 2 for n in range(1, 8)]
    lows = [{}, *({end: value} for value in values for end in ("ge", "gt"))]
    highs = [{}, *({end: value} for value in values for end in ("le", "lt"))]
    ranges = [low | high for low in lows for high in highs if low or high]
    choices = [
        Choice(ends, covered, endless=True)
        for ends in ranges
        if (covered := frozenset(point for point in points if _within(point, ends)))
    ]
    return Kind("real", values, lambda seen: choices, (0.5, 3.5), endless=True)


def subset(rng):
    values = ["z", "a", "m"]
    choices = [Choice(list(kept), frozenset(kept)) for kept in _subsets(values)[:-1]]
    return Kind(f"subset {{ {', '.join(values)} }}", values, lambda seen: choices)


def open_subset(rng):
    values = ["a", "b", "c"]

    def choices(seen):
        others = {*values, NEW, "the rest"} - seen
        closed = [Choice(list(kept), frozenset(kept)) for kept in _subsets(sorted(seen))]
        opened = [
            Choice({"not": list(out)}, frozenset(seen - set(out) | others))
            for out in _subsets(sorted(seen))
        ]
        return closed + opened

    return Kind("subset", values, choices, probes=(NEW,), never=(NEVER,))


BUILT_IN = [
    nominal,
    open_nominal,
    boolean,
    taxonomy,
    ordinal,
    bounded_integer,
    integer,
    real,
    subset,
    open_subset,
]


def _runs(values, endless=False):
    last = len(values) - 1
    return [
        Choice(
            ({"ge": values[low]} if low else {}) | ({"le": values[high]} if high < last else {}),
            frozenset(values[low : high + 1]),
            endless and (low == 0 or high == last),
        )
        for low in range(len(values))
        for high in range(low, len(values))
        if (low, high) != (0, last)
    ]


def _within(point, ends):
    return (
        point >= ends.get("ge", point)
        and point > ends.get("gt", point - 1)
        and point <= ends.get("le", point)
        and point < ends.get("lt", point + 1)
    )


def _subsets(values):
    return [kept for size in range(1, len(values) + 1) for kept in combinations(values, size)]
