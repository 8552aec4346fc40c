"""Asking about G without listing it."""

from random import Random

import pytest

from versionspace import InputError, Language, VersionSpace

KINDS = {
    "nominal { a, b, c }": ["a", "b", "c"],
    "boolean": [True, False],
    "integer 0..4": range(5),
    "integer": range(4),
    "subset { p, q, r, s }": "pqrs",
    "taxonomy { u { k, l }, v { m, n } }": "klmn",
}


def paired_space(pairs):
    """G has a member for each way to take one of each pair, and every member has `key`."""
    names = ["key", *(f"a{i}" for i in range(2 * pairs))]
    space = VersionSpace(Language.parse("".join(f"attribute {n}: boolean\n" for n in names)))
    base = dict.fromkeys(names, True)
    space.add(base, True)
    for i in range(pairs):
        space.add(base | {f"a{2 * i}": False, f"a{2 * i + 1}": False}, False)
    space.add(base | {"key": False}, False)
    return space, base


def random_space(rng):
    kinds = rng.choices(list(KINDS), k=4)
    text = "".join(f"attribute x{i}: {kind}\n" for i, kind in enumerate(kinds))
    text += rng.choice(["", "", "limit constraints 2\n"])
    space = VersionSpace(Language.parse(text), tolerate=rng.choice([(0, 0), (0, 0), (1, 1)]))
    for sign in [True] * rng.randint(0, 2) + [False] * rng.randint(2, 6):
        row = {f"x{i}": rng.choice(KINDS[kind]) for i, kind in enumerate(kinds)}
        space.add({name: None if rng.random() < 0.05 else v for name, v in row.items()}, sign)
    return space


@pytest.mark.parametrize("seed", range(40))
def test_a_filter_gives_what_filtering_the_list_does(seed, mode_by_seed):
    rng = Random(seed)
    space = random_space(rng)
    members = [h.to_json() for h in space.G if not h.is_nothing]
    for _ in range(6):
        model = rng.choice([*members, {}])
        wanted = {
            name: rng.choice([..., "?", model.get(name, "?")])
            for name in rng.sample(space.language.names, rng.randint(1, 3))
        }
        expected = [
            h
            for h in members
            if all(n in h if c is ... else h.get(n, "?") == c for n, c in wanted.items())
        ]
        found = [h.to_json() for h in space.G.where(wanted)]
        assert sorted(found, key=repr) == sorted(expected, key=repr), wanted
    general = list(space.G)
    for h in [*general[:5], *space.S.first(3).members]:
        assert (h in space.G) == (h in general)
    if members:
        shared = [name for name in space.language.names if all(name in h for h in members)]
        assert space.G.always_constrained() == shared


def test_two_to_the_hundred_members():
    space, _ = paired_space(100)
    assert space.G_size == 2**100
    assert space.G.where(a199=..., a3="?")[0]["a2"] is True
    assert space.G.where(a0=True).where(a3=...)
    odd = {"key": True} | {f"a{i}": True for i in range(1, 200, 2)}
    assert space.hypothesis(odd) in space.G and space.S[0] not in space.G
    assert not space.G.where(a198=..., a199=...)
    assert not space.G.where(a198="?", a199="?")
    assert not space.G.where(a5=False)
    assert not space.G.where(key="?")
    assert space.G.always_constrained() == ["key"]


def test_a_required_attribute_that_others_make_needless():
    """Without y and z, both p and q are needed, and they exclude all that x does."""
    _, base = paired_space(60)
    names = [*base, *"xpqyz"]
    wider = VersionSpace(Language.parse("".join(f"attribute {n}: boolean\n" for n in names)))
    wider.add(dict.fromkeys(names, True), True)
    groups = [[f"a{2 * i}", f"a{2 * i + 1}"] for i in range(60)]
    for differing in [*groups, "xp", "xq", "pyz", "qyz"]:
        wider.add({name: name not in list(differing) for name in names}, False)
    assert wider.G.where(x=..., y="?")
    assert not wider.G.where(x=..., y="?", z="?")


def test_s_is_filtered_too():
    language = Language.parse("attribute a: nominal\nattribute b: nominal\nlimit constraints 1")
    space = VersionSpace(language)
    space.add({"a": "x", "b": "y"}, True)
    assert [h.to_json() for h in space.S.where(a="?")] == [{"b": "y"}]


@pytest.mark.parametrize(
    ("pattern", "message"),
    [({"kee": ...}, "Did you mean"), ({"key": "maybe"}, "not a constraint"), ("key", "takes")],
)
def test_mistakes(pattern, message):
    with pytest.raises(InputError, match=message):
        paired_space(1)[0].G.where(pattern)
