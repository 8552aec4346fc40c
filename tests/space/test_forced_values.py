"""Spaces in which negatives force many values out of a set."""

from random import Random

import pytest

import versionspace
from tests.oracle import kinds
from tests.oracle import space as oracle
from tests.oracle.space import Space
from versionspace import limits

SETS = [kinds.subset, kinds.open_subset]


def members(hypotheses):
    return oracle.as_set(hypothesis.to_json() for hypothesis in hypotheses)


def outcome(classification):
    return classification.verdict, classification.votes_for, classification.votes_against


def problem(rng):
    """One positive, two negatives that differ from it only in `p`, and a few other examples."""
    makers = {"p": SETS, "q": [*SETS, kinds.nominal, kinds.ordinal], "r": [kinds.boolean]}
    made = {name: rng.choice(each)(rng) for name, each in makers.items()}
    language = oracle.Language(made, rng.choice([None, None, 2]))
    first = oracle.random_instance(rng, language)
    examples = [({**first, "p": value}, value == first["p"]) for value in made["p"].values]
    if rng.random() < 0.3:
        examples += [({**first, "q": v}, False) for v in made["q"].values if v != first["q"]]
    others = [oracle.random_instance(rng, language, 0.2) for _ in range(rng.randint(0, 4))]
    return language, [*examples, *((other, rng.random() < 0.1) for other in others)]


@pytest.mark.parametrize("seed", range(60))
def test_every_answer_against_enumeration(seed, set_mode):
    set_mode("forced")
    rng = Random(seed)
    language, examples = problem(rng)
    truth = Space(language, examples, (0, 0))
    space = versionspace.learn(
        oracle.as_table(examples), versionspace.Language.parse(language.text)
    )
    if sum(positive for _, positive in examples) == 1 and len(space.evidence.negatives) > 2:
        assert space.evidence.simplified.stand_ins
    assert (space.status, space.size, space.G_size) == (truth.status, truth.size, len(truth.G))
    assert members(space.S) == truth.json_set(truth.S)
    assert members(space.G) == truth.json_set(truth.G)
    assert members(space) == truth.json_set(truth.members)
    if not truth.members:
        return
    assert set(members(space.sample(10, seed=seed))) <= set(members(space))
    instances = [oracle.random_instance(rng, language, 0.1, probes=True) for _ in range(12)]
    instances = [instance for instance in instances if set(instance.values()) != {None}]
    expected = [(truth.verdict(instance), *truth.votes(instance)) for instance in instances]
    assert list(map(outcome, space.classify_all(instances))) == expected
    for instance, verdict_and_votes in zip(instances[:4], expected, strict=False):
        single = space.classify(instance)
        assert outcome(single) == verdict_and_votes
        if single.verdict == "unknown" and None not in instance.values():
            assert single.covering in space and single.covering.covers(instance)
            assert single.excluding in space and not single.excluding.covers(instance)


TOWNS = [f"town{number}" for number in range(3000)]


def towns(monkeypatch, kind, shown):
    """Of the first towns, the even ones are positive."""
    monkeypatch.setattr(limits, "MASK_BITS", 100_000)
    rows = [{"town": town, "label": "no" if at % 2 else "yes"} for at, town in enumerate(TOWNS)]
    space = versionspace.learn(rows[:shown], versionspace.Language.parse(f"attribute town: {kind}"))
    assert not space.evidence.negatives.fits
    return space


@pytest.mark.parametrize(("unseen", "status"), [(0, "converged"), (3, "open")])
def test_a_long_declared_set(monkeypatch, unseen, status):
    shown = len(TOWNS) - unseen
    space = towns(monkeypatch, f"subset {{ {', '.join(TOWNS)} }}", shown)
    assert (space.status, space.size) == (status, 2**unseen)
    assert [member.to_json() for member in space.S] == [{"town": TOWNS[:shown:2]}]
    assert [member.to_json() for member in space.G] == [{"town": TOWNS[:shown:2] + TOWNS[shown:]}]
    assert all(member in space for member in space)
    assert [answer["X"] for answer in space.query("status(X) ; size(X)")] == [status, 2**unseen]


def test_a_long_set_is_cut_in_text_only(monkeypatch):
    space = towns(monkeypatch, "subset", len(TOWNS))
    (least,) = space.S
    assert str(least).endswith(", ... and 1,490 more}")
    assert least.to_json() == {"town": sorted(TOWNS[::2])}
    assert "<svg" in space._repr_html_()


def test_long_witnesses_are_given_for_fewer_rows(monkeypatch, run, tmp_path):
    towns(monkeypatch, "subset", len(TOWNS)).save(model := tmp_path / "towns.json")
    table = "town\n" + "".join(f"new{number}\n" for number in range(20))

    def explained(limit):
        found = run("classify", model, "-", "--json", f"--limit={limit}", stdin=table).json
        assert {(row["verdict"], row["for"], row["against"]) for row in found} == {
            ("unknown", 1, 1)
        }
        return sum("covering" in row for row in found)

    assert 2 * len(repr(TOWNS[::2])) > limits.WITNESS_CHARACTERS
    assert 0 < explained(10) < 10
    assert explained("all") == 20
