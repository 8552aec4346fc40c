"""Groups whose members lack values, or hold ranges without ends."""

from itertools import combinations_with_replacement, permutations, product
from math import inf
from random import Random

import pytest

from tests.oracle.richer import matches
from tests.oracle.space import as_set
from versionspace import Language, VersionSpace, learn
from versionspace.errors import UnlistedError

PAIRS = "attribute p: group of record {{ x: {}, y: nominal {{ c, d }} }} from {{ a, b }}"
ENDS = [None, 0, 1, 2]
RANGES = [(a, b) for a, b in product(ENDS, ENDS) if None in (a, b) or a <= b]
KNOWN = (-inf, inf)


def instance(members):
    (ax, ay), (bx, by) = members
    return {"a.x": ax, "a.y": ay, "b.x": bx, "b.y": by}


def meets(part, member, missing):
    ((low, high), letter), (x, y) = part, member
    if x is None:
        is_within = missing or (low, high) == (None, None)
    else:
        is_within = (low is None or low <= x) and (high is None or x <= high)
    return is_within and (letter in (None, y) or (missing and y is None))


def covers(hypothesis, members, missing=False):
    return matches(lambda part, member: meets(part, member, missing), hypothesis, members)


def looser(a, b):
    ((low, high), letter), ((inner_low, inner_high), inner_letter) = a, b
    if (low, high) == KNOWN:
        return (inner_low, inner_high) != (None, None) and letter in (None, inner_letter)
    return (
        (low is None or (inner_low is not None and low <= inner_low))
        and (high is None or (inner_high is not None and high >= inner_high))
        and letter in (None, inner_letter)
    )


def to_json(hypothesis):
    parts = []
    for (low, high), letter in hypothesis:
        ends = {end: at for end, at in (("ge", low), ("le", high)) if at is not None}
        ends = {"known": True} if (low, high) == KNOWN else ends
        parts.append(({"x": ends} if ends else {}) | ({"y": letter} if letter else {}) or "?")
    return as_set(parts)


def found(boundary):
    return sorted(as_set(h.to_json().get("p", ["?", "?"])) for h in boundary)


def extremes(members, beats):
    return sorted(to_json(h) for h in members if not any(o != h and beats(o, h) for o in members))


@pytest.mark.parametrize("kind", ["integer", "integer 0..2"])
@pytest.mark.parametrize("seed", range(12))
def test_missing_parts_against_brute_force(kind, seed):
    rng, is_endless = Random(seed), kind == "integer"
    ranges = [r for r in RANGES if is_endless or (r[0] != 0 and r[1] != 2)]
    parts = list(product(ranges + [KNOWN] * is_endless, [None, "c", "d"]))

    def draw(gaps):
        cells = [[rng.randint(0, 2), rng.choice("cd")] for _ in range(2)]
        return [tuple(None if rng.random() < gaps else cell for cell in pair) for pair in cells]

    positives, negatives = [draw(0), draw(0.4)], [draw(0.15) for _ in range(3)]
    members = [
        h
        for h in combinations_with_replacement(parts, 2)
        if all(covers(h, p, missing=True) for p in positives)
        and not any(covers(h, n) for n in negatives)
    ]
    examples = [(p, True) for p in positives] + [(n, False) for n in negatives]
    space = VersionSpace(Language.parse(PAIRS.format(kind)))
    for pair, positive in rng.sample(examples, len(examples)):
        space.add(instance(pair), positive)
        assert space.status
    assert found(space.S) == extremes(members, lambda a, b: matches(looser, b, a))
    assert found(space.G) == extremes(members, lambda a, b: matches(looser, a, b))
    for probe in [draw(0.2) for _ in range(6 * bool(members))]:
        fits = any(covers(h, probe, missing=True) for h in members)
        is_sure = all(covers(h, probe) for h in members)
        verdict = "positive" if is_sure else "unknown" if fits else "negative"
        assert space.classify(instance(probe)).verdict == verdict
        assert list(space.verdicts([instance(probe)])) == [verdict]


def table(*rows):
    return [{**instance(members), "class": label} for *members, label in rows]


def test_a_field_that_no_positive_has_reads_as_anything_until_one_does():
    language = Language.parse(PAIRS.format("nominal"))
    rows = table([(None, "c"), (None, "d"), "yes"], [("u", "c"), ("u", "d"), "no"])
    assert learn(rows[:1], language).verdicts(rows[1:])[0] == "positive"
    assert learn(rows, language).collapsed_at == 2
    rows += table([("w", "d"), (None, "c"), "yes"])
    specific = learn(rows, language).S.first(None)
    assert specific.is_endless
    assert [h.to_json() for h in specific.members] == [
        {"p": [{"x": "u", "y": "c"}, {"x": "w", "y": "d"}]},
        {"p": [{"x": "w", "y": "c"}, {"x": "w", "y": "d"}]},
    ]
    rows += table([("w", "d"), ("u", "c"), "yes"], [("w", "d"), ("u", "c"), "no"])
    assert learn(rows, language).collapsed_at == 5


def test_the_output_says_that_a_field_is_left_out(run, tmp_path):
    (tmp_path / "l.vsl").write_text(PAIRS.format("nominal"))
    (tmp_path / "t.csv").write_text("a.x,a.y,b.x,b.y,class\n,c,,d,yes\n")
    outcome = run("learn", tmp_path / "t.csv", "--language", tmp_path / "l.vsl")
    assert "No positive has a value for part of p yet" in outcome.out
    assert "p = {(y = c), (y = d)}" in outcome.out


def test_a_missing_member_may_be_any():
    language = Language.parse("attribute p: group of nominal { red, tan, blue } from { a, b }")
    rows = [{"a": "red", "b": None, "class": "yes"}, {"a": "red", "b": "tan", "class": "no"}]
    assert set(map(str, learn(rows, language).S)) == {"p = {red, red}", "p = {blue, red}"}


def test_a_pair_of_reals():
    language = Language.parse("attribute p: group of real from { a, b }")
    rows = [(1, 5, "yes"), (6, 2, "yes"), (3, 3, "no")]
    space = learn([dict(zip(["a", "b", "class"], row, strict=True)) for row in rows], language)
    assert space.status == "open"
    assert [str(h) for h in space.S] == ["p = {1 ≤ _ ≤ 2, 5 ≤ _ ≤ 6}"]
    assert sorted(map(str, space.G)) == ["p = {_ < 3, ?}", "p = {_ > 3, ?}"]


def test_learning_goes_on_where_g_cannot_be_listed(run, tmp_path):
    text = "attribute p: group of real from { a, b }"
    (tmp_path / "l.vsl").write_text(text)
    (tmp_path / "t.csv").write_text("a,b,class\n1,2,no\n")
    command = ["learn", tmp_path / "t.csv", "--language", tmp_path / "l.vsl"]
    answer = run(*command, "--json", "--trace").json
    assert (answer["status"], answer["G"], answer["G_complete"]) == ("open", [], False)
    assert "until a positive example" in answer["G_unlisted"]
    assert "G cannot be listed" in run(*command).out

    space = VersionSpace(Language.parse(text))
    space.add({"a": 1, "b": 2}, False)
    with pytest.raises(UnlistedError):
        list(space.G)
    space.add({"a": 3, "b": 3}, True)
    assert sorted(map(str, space.G)) == ["p = {_ > 1, _ > 1}", "p = {_ > 2, ?}"]


def grouped(kind, count):
    members = ", ".join(f"c{place}" for place in range(count))
    return f"attribute p: group of {kind} from {{ {members} }}"


def positives(rows):
    return [{**{f"c{n}": cell for n, cell in enumerate(row)}, "class": "yes"} for row in rows]


def spans(hypothesis):
    return tuple(sorted((part["ge"], part["le"]) for part in hypothesis.to_json()["p"]))


@pytest.mark.parametrize("seed", range(4))
def test_s_of_four_reals_against_every_pairing(seed):
    rng = Random(seed)
    first, *others = rows = [[rng.randrange(12) for _ in range(4)] for _ in range(3)]
    hulls = {
        tuple(sorted((min(cells), max(cells)) for cells in zip(first, *orders, strict=True)))
        for orders in product(*map(permutations, others))
    }

    def holds(outer, inner):
        return outer[0] <= inner[0] and inner[1] <= outer[1]

    least = {h for h in hulls if not any(o != h and matches(holds, h, o) for o in hulls)}
    assert set(map(spans, learn(positives(rows), Language.parse(grouped("real", 4))).S)) == least


def test_five_reals_are_learned_in_any_order():
    rng, language = Random(0), Language.parse(grouped("real", 5))
    rows = positives([rng.randrange(1000) for _ in range(5)] for _ in range(7))
    assert set(learn(rows, language).S) == set(learn(rows[::-1], language).S) != set()


@pytest.mark.parametrize(
    ("kind", "cell"), [("real", "{}.5"), ("integer", "{}"), ("date", "2024-03-1{}")]
)
def test_every_command_takes_a_group_without_ends(run, tmp_path, kind, cell):
    language, data, model = (tmp_path / name for name in ("l.vsl", "t.csv", "m.json"))
    language.write_text(grouped(kind, 2))
    rows = [(2, 5, "yes"), (6, 3, "yes"), (4, 4, "no"), (0, 9, "no")]
    lines = (f"{cell.format(a)},{cell.format(b)},{label}\n" for a, b, label in rows)
    data.write_text("c0,c1,class\n" + "".join(lines))

    def answer(*words):
        outcome = run(*words, "--json")
        assert outcome.code == 0, outcome.err
        return outcome.json

    table = (data, "--language", language)
    learned = answer("learn", *table, "--trace", "--save", model)
    ends = [[str(part[end]) for end in ("ge", "le")] for part in learned["S"][0]["p"]]
    assert ends == [[cell.format(n) for n in pair] for pair in [(2, 3), (5, 6)]]
    assert learned["steps"][-1]["S"] == learned["S"] == answer("merge", model, model)["S"]
    assert len(answer("query", model, "g(H)")) == learned["G_size"]
    verdicts = [row["verdict"] for row in answer("classify", model, data)]
    assert verdicts == ["positive", "positive", "negative", "negative"]
    assert answer("ask", model, data) is None
    assert answer("learn", *table, "--best-fit")["errors"] == 0
    assert answer("rules", *table)["errors"] == answer("tree", *table, "--no-prune")["errors"] == 0
    assert answer("check", language)["hypotheses"] == "infinite"
    assert run("report", model, "--output", tmp_path / "report.html").code == 0


def test_a_group_with_one_unbounded_field_has_infinitely_many_constraints():
    space = VersionSpace(Language.parse(PAIRS.format("integer")))
    assert space.size == inf
    space.add(instance([(1, "c"), (2, "d")]), False)
    assert space.size == inf


def test_a_group_is_counted_or_given_up_on():
    small, large = (Language.parse(grouped(f"integer 1..{top}", 3)) for top in (3, 40))
    ranges = list(combinations_with_replacement(range(3), 2))
    assert VersionSpace(small).size == len(list(combinations_with_replacement(ranges, 3))) + 1
    assert VersionSpace(large).size is None
