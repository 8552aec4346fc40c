"""IP prefixes against Python's ipaddress, and times of day against brute force."""

from ipaddress import IPv4Address, IPv6Address, ip_network
from random import Random

import pytest

from versionspace import (
    Hypothesis,
    InputError,
    Language,
    VersionSpace,
    check,
    learn,
    learn_rules,
    learn_tree,
)

TIME = Language.parse("attribute p: time")


def texts(hypotheses):
    return sorted(hypothesis.to_json().get("p", "?") for hypothesis in hypotheses)


@pytest.mark.parametrize("seed", range(10))
def test_prefixes_agree_with_ipaddress(seed):
    rng = Random(seed)
    kind, address, width = [("ipv4", IPv4Address, 32), ("ipv6", IPv6Address, 128)][seed % 2]
    first = rng.getrandbits(width) & rng.getrandbits(width) & ~(0xFFFFFFFF << rng.randint(24, 99))
    others = [address(first ^ rng.getrandbits(rng.randint(1, width))) for _ in range(8)]
    networks = [ip_network((address(first), bits), strict=False) for bits in range(1, width + 1)]
    target = rng.choice(networks)
    shown = [address(first), *others[:5]]
    members = [net for net in networks if all((a in net) == (a in target) for a in shown)]
    rows = [{"p": a.exploded.upper(), "label": a in target} for a in shown]
    space = learn(rows, Language.parse(f"attribute p: {kind}"))
    is_unbounded = all(row["label"] for row in rows)
    assert texts(space) == sorted([*map(str, members), *["?"] * is_unbounded])
    assert texts(space.S) == [str(members[-1])]
    for other in others:
        votes = sum(other in net for net in members) + is_unbounded
        assert space.classify({"p": str(other)}).votes_for == votes
    assert Hypothesis.parse(space.language, str(space.S[0])) == space.S[0]


def test_one_negative_leaves_the_prefixes_beside_it():
    space = VersionSpace(Language.parse("attribute p: ipv4"))
    space.add({"p": "10.1.4.7"}, False)
    beside = ip_network("0.0.0.0/0").address_exclude(ip_network("10.1.4.7/32"))
    assert texts(space.G) == sorted(map(str, beside))
    assert space.G.first(None).complete


def clock(minute):
    return f"{minute % 1440 // 60:02}:{minute % 60:02}"


def span(gap):
    """The span that leaves out a run of minutes."""
    return "?" if not gap else f"{clock(gap[-1] + 1)}-{clock(gap[0] - 1)}"


@pytest.mark.parametrize("seed", range(8))
def test_times_agree_with_brute_force(seed):
    """A second attribute excludes some negatives, so that the time need not."""
    rng = Random(seed)
    positives = list(range(rng.randint(5, 14), 1440, 15))
    near = [m % 1440 for m in range(-20, 20) if m % 1440 not in positives]
    negatives = [(m, rng.random() < 0.7) for m in rng.sample(near, 4)]
    negatives += [(None, True)] * (seed % 4 == 3)
    gaps = [range(0)]
    gaps += [
        range(a, b + 1) for p in positives for a in range(p + 1, p + 15) for b in range(a, p + 15)
    ]

    def covers(gap, is_asked, minute, is_other):
        is_left_out = len(gap) and (minute is None or minute in gap or minute + 1440 in gap)
        return not is_left_out and not (is_asked and is_other)

    def fits(gap, is_asked):
        return not any(covers(gap, is_asked, *negative) for negative in negatives)

    members = [(gap, asked) for gap in gaps for asked in (False, True) if fits(gap, asked)]
    general = [
        (gap, asked)
        for gap, asked in members
        if not (asked and fits(gap, False))
        and not (gap and (fits(gap[1:], asked) or fits(gap[:-1], asked)))
    ]
    rows = [{"p": clock(m), "q": "a", "label": True} for m in positives]
    rows += [
        {"p": m if m is None else clock(m), "q": "ab"[b], "label": False} for m, b in negatives
    ]
    space = learn(rows, Language.parse("attribute p: time\nattribute q: nominal { a, b }"))
    assert space.size == len(members)
    assert texts(space.G) == sorted(span(gap) for gap, _ in general)
    assert texts(space.S) == sorted(span(gap) for gap, asked in members if len(gap) == 14 and asked)
    if members:
        assert set(texts(space.sample(30, seed))) <= {span(gap) for gap, _ in members}
        votes = [
            found.votes_for
            for found in space.classify_all([{"p": clock(m), "q": "a"} for m in near])
        ]
        assert votes == [sum(covers(*member, m, False) for member in members) for m in near]


def test_a_span_may_cross_midnight_and_a_time_is_read_as_people_write_it():
    night = ["11:30 PM", "2024-01-31 00:15:59", "2024-02-01T05:10:00.5Z", "1h05", "24:00"]
    space = learn([*({"p": t, "ok": 1} for t in night), {"p": "12:00", "ok": 0}], TIME)
    assert (texts(space.S), texts(space.G)) == (["23:30-05:10"], ["12:01-11:59"])
    assert Hypothesis.parse(TIME, "p: 23:30-05:10") == space.S[0]
    negative = VersionSpace(TIME)
    for time in ("08:00", "20:00"):
        negative.add({"p": time}, False)
    assert texts(negative.G) == ["08:01-19:59", "20:01-07:59"]


def test_a_rule_finds_the_night():
    rows = [{"p": clock(m), "label": m >= 1320 or m < 360} for m in range(0, 1440, 7)]
    rules = learn_rules(rows, TIME)
    assert len(rules.rules) == 1
    assert [label == "true" for label in rules.predict(rows)] == [row["label"] for row in rows]


@pytest.mark.parametrize(
    ("kind", "cell"),
    [
        *(("ipv4", cell) for cell in ["1.2.3", "1.2.3.256", "1.2.3.04", "1.2.3.0x4", "::1", "a"]),
        *(("ipv6", cell) for cell in ["1::2::3", "1:2:3", "12345::", "1:2:3:4::5:6:7:8", "g::"]),
        *(("time", cell) for cell in ["25:00", "9:60", "13:00 pm", "930", "9:30+02:00"]),
        *(("time", cell) for cell in ["09:30:99", "2024-junk 09:30"]),
        ("ipv6", "1.2.3.4::"),
    ],
)
def test_a_bad_cell_is_refused_with_its_place(kind, cell):
    with pytest.raises(InputError, match=r"row 1.* is not a"):
        learn([{"p": cell, "ok": "yes"}], Language.parse(f"attribute p: {kind}"))


@pytest.mark.parametrize("kind", ["time", "ipv6"])
@pytest.mark.parametrize("formula", ["x = y", "compare(x, y)", 'x = "09:30"', 'x in { "::1" }'])
def test_values_with_several_spellings_are_not_compared_as_text(kind, formula):
    with pytest.raises(InputError, match=f"its kind is {kind}"):
        Language.parse(f"column x: {kind}\ncolumn y: {kind}\nattribute same = {formula}")


def test_the_laws_hold():
    found = check(Language.parse("attribute a: ipv4\nattribute b: ipv6\nattribute c: time"))
    assert not found.problems
    assert all(found.tried.values())


@pytest.mark.parametrize(
    ("kind", "value", "narrower"),
    [
        (
            "timestamp",
            "2024-07-01 05:34:56",
            ["p < 2024-07-01 05:34:56", "p > 2024-07-01 05:34:56"],
        ),
        ("date", "2024-03-01", ["p ≤ 2024-02-29", "p ≥ 2024-03-02"]),
        ("real", 0, ["p < 0", "p > 0"]),
        ("integer 0..9", 9, ["p ≤ 8"]),
        ("ordinal { a, b, c }", "b", ["p ≤ a", "p ≥ c"]),
        ("time", "09:30", ["p: 09:31-09:29"]),
    ],
)
def test_anything_is_specialized_to_either_side_of_a_value(kind, value, narrower):
    anything = Hypothesis.from_json(Language.parse(f"attribute p: {kind}"), {})
    assert sorted(map(str, anything.specialize({"p": value}))) == narrower


@pytest.mark.parametrize("learner", [learn_rules, learn_tree])
def test_a_learner_cuts_timestamps(learner):
    moments = [f"2024-07-01 05:34:{s:02}{part}" for s in range(30) for part in ("", ".500000")]
    rows = [{"p": moment, "label": 20 <= at < 41} for at, moment in enumerate(moments)]
    rows += [{"p": None, "label": False}] * 5
    model = learner(Random(0).sample(rows, len(rows)), Language.parse("attribute p: timestamp"))
    assert [label == "true" for label in model.predict(rows)] == [row["label"] for row in rows]
