"""Counts that are too large to enumerate, budgets, estimates, and uniform samples."""

import math
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from random import Random

import numpy as np
import polars as pl
import pytest

import versionspace
from tests.questions.test_brute_force import FINITE, problem
from versionspace.space.answers.census import language_census


def around_one_positive(count, negatives, tolerate=(0, 0), preamble=""):
    """Each negative is the set of attributes in which it differs from the positive."""
    names = [f"a{number}" for number in range(count)]
    text = "".join(f"attribute {name}: boolean\n" for name in names) + preamble
    rows = [
        {**{name: number not in differing for number, name in enumerate(names)}, "class": sign}
        for differing, sign in [((), "yes"), *((negative, "no") for negative in negatives)]
    ]
    return versionspace.learn(rows, versionspace.Language.parse(text), tolerate=tolerate)


def random_negatives(seed, count, negatives, width):
    rng = Random(seed)
    return [set(rng.sample(range(count), rng.randint(*width))) for _ in range(negatives)]


def test_two_hundred_attributes_in_pairs():
    space = around_one_positive(200, [(2 * pair, 2 * pair + 1) for pair in range(100)])
    assert (space.size, space.G_size) == (3**100, 2**100)
    assert space.simplest().size == 100
    flipped = {f"a{number}": number > 0 for number in range(200)}
    assert space.classify(flipped).votes_for == 3**99


def test_a_chain_has_a_fibonacci_number_of_hypotheses():
    space = around_one_positive(90, [(number, number + 1) for number in range(89)])
    before, count = 1, 2
    for _ in range(89):
        before, count = count, before + count
    assert space.size == count
    assert around_one_positive(60, [(n, n + 1) for n in range(59)]).simplest().size == 30


def test_a_wide_table_with_few_negatives():
    negatives = random_negatives(0, 1200, 6, (400, 400))
    chosen = (some for size in range(7) for some in combinations(negatives, size))
    by_exclusion = sum((-1) ** len(s) * 2 ** (1200 - len(set().union(*s))) for s in chosen)
    assert around_one_positive(1200, negatives).size == by_exclusion


def test_a_cap_on_many_attributes():
    space = around_one_positive(60, [(0, 1)], preamble="limit constraints 5")
    assert space.size == sum(math.comb(60, k) - math.comb(58, k) for k in range(6))


@pytest.mark.parametrize("seed", range(12))
def test_random_problems_against_a_truth_table(seed):
    negatives, slack = random_negatives(seed, 16, 10 + 6 * seed, (2, 6)), seed % 3
    chosen = np.arange(1 << 16)
    covered = sum((chosen & sum(1 << a for a in negative)) == 0 for negative in negatives)
    fits = covered <= slack
    is_maximal = fits.copy()
    for bit in (1 << attribute for attribute in range(16)):
        is_maximal &= ((chosen & bit) == 0) | ~fits[chosen & ~bit]
    space = around_one_positive(16, negatives, (0, slack))
    count = space.count(math.inf)
    assert (count.size, count.G_size) == (fits.sum(), is_maximal.sum())
    assert space.simplest().size == min(int(number).bit_count() for number in chosen[fits])


@pytest.mark.parametrize("seed", range(3))
def test_past_the_budget_an_estimate_brackets_the_size(seed):
    space = around_one_positive(32, random_negatives(seed, 32, 150, (5, 9)))
    short = space.count(300_000)
    assert short.size is None and short.G_size is None
    exact = space.count(math.inf)
    assert exact.estimate is None
    assert short.estimate.low <= exact.size <= short.estimate.high < 3 * short.estimate.low
    assert space.count(300_000).estimate == short.estimate


def test_a_budget_may_end_at_any_step():
    """SWI-Prolog's limit on inferences can corrupt a findall that it interrupts."""
    space = around_one_positive(32, random_negatives(0, 32, 150, (5, 9)))
    assert all(space.count(budget).estimate for budget in range(100_000, 100_100, 2))


def test_no_budget_gives_no_numbers(cases):
    space = versionspace.learn(cases / "enjoysport.csv", cases / "enjoysport.vsl")
    assert (space.count(0).size, space.count(0).estimate) == (None, None)
    result = space.classify(space.examples.cells(0), budget=0)
    assert (result.verdict, result.votes_for, result.votes_against) == ("positive", None, None)
    with pytest.raises(versionspace.InputError, match="number of steps"):
        space.count(-1)
    with pytest.raises(versionspace.InputError, match="larger budget"):
        space.simplest(budget=0)


def test_a_table_shares_its_budget_and_certain_rows_are_free():
    space = around_one_positive(12, [(0, 1), (2, 3, 4)])
    rows = [{f"a{n}": bool(bits >> n & 1) for n in range(12)} for bits in range(1 << 12)]
    table = space.classify_all(rows, budget=6_000)
    pairs = list(zip(table.verdicts, table.votes_for, strict=True))
    unknown = [votes for verdict, votes in pairs if verdict == "unknown"]
    assert unknown[0] is not None and unknown[-1] is None
    assert {votes for verdict, votes in pairs if verdict != "unknown"} == {0, space.size}


def chi_square_is_plausible(counts, cells):
    """Whether it is within 4 standard deviations, by Wilson and Hilferty's approximation."""
    expected, freedom = sum(counts) / cells, cells - 1
    squares = sum(count**2 for count in counts) / expected - sum(counts)
    variance = 2 / (9 * freedom)
    return abs((squares / freedom) ** (1 / 3) - 1 + variance) < 4 * math.sqrt(variance)


def test_the_chi_square_test_notices_a_bias():
    assert chi_square_is_plausible([90, 110, 105, 95], 4)
    assert not chi_square_is_plausible([60, 140, 105, 95], 4)


@pytest.mark.parametrize("seed", range(42))
def test_samples_are_uniform(seed):
    _, space, truth = problem(seed, FINITE)
    if 8 <= truth.size <= 200:
        drawn = Counter(space.sample(12 * truth.size, seed=seed))
        assert chi_square_is_plausible(list(drawn.values()), truth.size)


def test_samples_are_uniform_where_ends_may_cross():
    language = versionspace.Language.parse("attribute x: integer 1..5\nattribute y: subset {a, b}")
    space = versionspace.VersionSpace(language)
    space.add({"x": 2, "y": "a"}, False)
    drawn = Counter(space.sample(3000, seed=1))
    assert set(drawn) == set(space)
    assert chi_square_is_plausible(list(drawn.values()), space.size)


def test_a_space_that_cannot_be_counted_is_still_sampled():
    space = around_one_positive(40, random_negatives(0, 40, 300, (8, 12)))
    assert space.count(200_000).size is None
    drawn = space.sample(30, seed=5, budget=200_000)
    assert all(hypothesis in space for hypothesis in drawn) and len(set(drawn)) == 30
    assert drawn == space.sample(30, seed=5, budget=200_000) != space.sample(30, 6, 200_000)


@pytest.mark.parametrize("seed", range(48))
def test_votes_count_unbounded_ends_at_the_values(seed, set_mode):
    set_mode("forced" if seed < 24 else "off")
    rng, kind = Random(seed), ["real", "integer"][seed % 2]
    spare, slack = tolerate = [(0, 0), (0, 0), (1, 1)][seed % 3]
    points = [(rng.randrange(0, 18, 2), rng.randrange(0, 18, 2)) for _ in range(7)]
    signs = [seed % 8 > 0 and 4 <= x <= 14 and 2 <= y <= 14 for x, y in points]
    language = versionspace.Language.parse(f"attribute x: {kind}\nattribute y: {kind}")
    space = versionspace.VersionSpace(language, tolerate)
    for (x, y), sign in zip(points, signs, strict=True):
        space.add({"x": x, "y": y}, sign)
    queries = [(rng.randint(-1, 18), rng.randint(-1, 18)) for _ in range(6)]
    table = space.classify_all([{"x": x, "y": y} for x, y in queries])
    for query, result in zip(queries, table, strict=True):
        ends = [sorted({point[axis] for point in [*points, query]}) for axis in (0, 1)]
        runs = [[*combinations(values, 2), *zip(values, values, strict=True)] for values in ends]
        votes = Counter({False: sum(signs) <= spare})
        for (left, right), (low, high) in product(*runs):
            *inside, vote = [left <= x <= right and low <= y <= high for x, y in [*points, query]]
            errors = Counter(zip(signs, inside, strict=True))
            votes[vote] += errors[True, False] <= spare and errors[False, True] <= slack
        assert (result.votes_for, result.votes_against) == (votes[True], votes[False])


def test_lazy_votes_are_those_of_the_space_as_it_was():
    space = versionspace.VersionSpace(versionspace.Language.parse("attribute x: real"))
    space.add({"x": 5}, True)
    space.add({"x": 1}, False)
    earlier = space.classify({"x": 7})
    space.add({"x": 3}, False)
    space.add({"x": 9}, False)
    assert (earlier.votes_for, earlier.votes_against) == (1, 1)


def test_wide_ranges_are_counted_without_listing_them():
    language = versionspace.Language.parse("attribute x: integer 1..1000000000")
    assert language_census(language).hypotheses == math.comb(10**9 + 1, 2) + 1
    space = versionspace.VersionSpace(language)
    space.add({"x": 1000}, True)
    space.add({"x": 10}, False)
    assert space.size == 990 * (10**9 - 999)
    assert all(hypothesis in space for hypothesis in space.sample(5, seed=0))
    assert next(iter(space)) in space


def test_a_census_is_honest_about_open_and_unbounded_columns():
    language = versionspace.Language.parse("attribute town: nominal\nattribute wet: boolean")
    census = language_census(language)
    assert (census.instances, census.hypotheses) == (math.inf, math.inf)
    assert (census.open_columns, census.pac_examples()) == (("town",), None)
    census = language_census(language, [{"town": town, "wet": True} for town in "abc"])
    assert (census.instances, census.hypotheses) == (6, 13)
    census = language_census(versionspace.Language.parse("attribute x: real"))
    assert (census.instances, census.hypotheses) == (math.inf, math.inf)


def test_the_members_of_a_group_have_no_order():
    text = "attribute pair: group of nominal { a, b, c } from { first, second }"
    assert language_census(versionspace.Language.parse(text)).instances == 6


def test_splice_says_what_it_could_not_count(data):
    examples = versionspace.read_examples(data / "uci" / "splice.csv", positive="EI")
    keep = ~examples.positive
    keep[examples.positive.argmax()] = True
    count = versionspace.VersionSpace.of(examples.take(keep)).count()
    assert (count.size, count.G_size) == (None, None)
    assert 2**59 < count.estimate.low <= count.estimate.high <= 2**60


@pytest.mark.parametrize(
    ("written", "message"),
    [
        ({"skye": "Sunny"}, "Did you mean"),
        ({"sky": "Snowy"}, "not a constraint"),
        ({"sky": {"above": 1}}, "is no constraint"),
        ({"sky": {"ge": "Sunny"}}, "not a constraint"),
        (["Sunny"], "maps attributes"),
    ],
)
def test_a_miswritten_hypothesis_is_refused(cases, written, message):
    language = versionspace.Language.from_file(cases / "enjoysport.vsl")
    with pytest.raises(versionspace.InputError, match=message):
        versionspace.Hypothesis.from_json(language, written)


def test_a_few_wrong_labels_in_a_long_table():
    chance = np.random.default_rng(0)
    cells = chance.integers(0, 2, (20_000, 12))
    signs = cells[:, :3].all(axis=1)
    signs[[*np.flatnonzero(signs)[:2], *np.flatnonzero(~signs)[:3]]] ^= True
    table = pl.DataFrame({f"a{n}": cells[:, n] == 1 for n in range(12)} | {"class": signs})
    space = versionspace.learn(table, tolerate=(3, 2))
    assert [set(hypothesis.to_json()) for hypothesis in space] == [{"a0", "a1", "a2"}]
    assert len(space.evidence.negatives) + len(space.evidence.doubted) < 1000
    for budgets in [(2, 2), (3, 1)]:
        assert versionspace.learn(table, tolerate=budgets).status == "collapsed"


@pytest.mark.parametrize("spare", [150, 250])
def test_a_range_may_miss_many_positives(spare):
    rows = [{"x": number, "class": "yes"} for number in range(400)]
    ranges = [member.to_json()["x"] for member in versionspace.learn(rows, tolerate=(spare, 0)).S]
    expected = [(low, low + 399 - spare) for low in range(spare + 1)]
    assert sorted((x["ge"], x["le"]) for x in ranges) == expected


def test_too_many_ways_to_miss_positives_are_refused():
    rows = [{"x": number, "class": "yes"} for number in range(400)]
    language = versionspace.Language.parse("attribute x: real\nlimit constraints 1")
    with pytest.raises(versionspace.InputError, match="Tolerate fewer"):
        list(versionspace.learn(rows, language, tolerate=(150, 0)).S)


def test_clauses_answer_every_question():
    family = Path(__file__).parents[2] / "examples" / "family"
    table, language = family / "grandmother.pl", family / "grandmother.vsl"
    space = versionspace.learn(table, language, facts=[family / "facts.pl"], tolerate=(1, 1))
    clauses, question = list(space), space.ask(table)
    assert len(clauses) == space.size > 1
    assert all(space.hypothesis(clause.to_json()) == clause in space for clause in clauses)
    assert question.votes_for == sum(clause.covers(question.instance) for clause in clauses)
    assert space.simplest().size == min(clause.size for clause in clauses)
    with pytest.raises(versionspace.InputError, match="Give a pool"):
        space.ask()


def test_a_query_counts_ends_at_all_the_examples():
    rng = Random(1)
    rows = [{"x": 5, "y": 5, "c": "yes"}, {"x": 6, "y": 6, "c": "yes"}]
    for _ in range(300):
        x, y = rng.choice([1, 2, 3, 8, 9]) + rng.random(), rng.randint(0, 10) + 0.5
        rows.append({"x": x, "y": y, "c": "no"})
    space = versionspace.learn(rows)
    found = space.classify({"x": 7, "y": 8})
    assert list(space.query("votes([x=7, y=8], F, A)")) == [
        {"F": found.votes_for, "A": found.votes_against}
    ]


@pytest.mark.parametrize("seed", range(8))
def test_a_diagram_and_prolog_count_ranges_alike(seed, set_mode):
    rng = Random(seed)
    text = "attribute day: date\nattribute n: integer 0..500\nattribute x: real\n"
    language = versionspace.Language.parse(text + "limit constraints 2" * (seed % 4 == 3))

    def row(missing):
        cells = {"day": f"2024-03-{rng.randint(1, 30):02}", "n": rng.randint(0, 500)}
        cells["x"] = rng.randint(0, 99) / 10
        return {name: None if rng.random() < missing else cell for name, cell in cells.items()}

    rows = [row(0) for _ in range(40)]
    rows = [r | {"c": "2024-03-08" < r["day"] < "2024-03-24" and r["x"] < 6} for r in rows]
    space = versionspace.learn(rows, language, tolerate=(seed % 2, seed % 2))
    asked = [cells for _ in range(24) if any((cells := row(0.1)).values())]
    together = space.classify_all(asked)
    counted = list(zip(together.votes_for, together.votes_against, strict=True))
    set_mode("off")
    singly = [space.classify(cells) for cells in asked]
    assert counted == [(each.votes_for, each.votes_against) for each in singly]
    assert "unknown" in together.verdicts and None not in together.votes_for


def banded(seed, count):
    rng = Random(seed)
    starts = (start for start in range(count - 3) for _ in range(rng.randint(1, 2)))
    return [
        {start + 3, *rng.sample(range(start, start + 3), rng.randint(1, 2))} for start in starts
    ]


@pytest.mark.parametrize("seed", range(6))
def test_a_band_of_negatives_against_its_last_choices(seed):
    negatives, counts = banded(seed, 60), Counter({frozenset(): 1})
    for last in range(60):
        due, before, counts = [n for n in negatives if max(n) == last], counts, Counter()
        for chosen, count in before.items():
            for wider in (chosen, chosen | {last}):
                if all(negative & wider for negative in due):
                    counts[wider - {last - 3}] += count
    assert around_one_positive(60, negatives).size == counts.total()


def test_samples_along_a_chain_are_uniform():
    space = around_one_positive(30, [(number, number + 1) for number in range(29)])
    drawn = space.sample(1500, seed=0)
    assert all(hypothesis in space for hypothesis in drawn[:50])
    for name in ("a0", "a1", "a14", "a29"):
        others = {f"a{number}": f"a{number}" != name for number in range(30)}
        chance = space.classify(others).votes_against / space.size
        found = sum(name in hypothesis.to_json() for hypothesis in drawn)
        assert abs(found - 1500 * chance) < 4 * math.sqrt(1500 * chance * (1 - chance))


@pytest.mark.parametrize("seed", range(3))
def test_more_attributes_than_a_truth_table_has(seed):
    negatives, chosen = random_negatives(seed, 22, 70, (3, 7)), np.arange(1 << 22, dtype=np.int32)
    for negative in negatives:
        chosen = chosen[chosen & sum(1 << attribute for attribute in negative) > 0]
    assert around_one_positive(22, negatives).size == len(chosen)


def test_a_tolerant_g_with_a_long_range_beside_a_long_set():
    """Each town is an axis of its own, and their combinations are too many to walk through."""
    rng, towns = Random(0), [f"t{number}" for number in range(40)]
    text = f"attribute x: real\nattribute town: subset {{ {', '.join(towns)} }}"
    rows = [{"x": x, "town": town, "c": True} for x, town in enumerate(towns[:4])]
    rows += [{"x": -1, "town": rng.choice(towns), "c": False} for _ in range(150)]
    rows += [{"x": x, "town": town, "c": False} for x, town in enumerate(towns[-10:], 4)]
    space = versionspace.learn(rows, versionspace.Language.parse(text), tolerate=(1, 1))
    listing = space.G.first(None)
    assert listing.complete
    assert len(set(listing.members)) == space.G_size
    assert all(member in space for member in listing.members[::20])


def test_a_tolerant_g_begins_while_every_positive_may_be_missed():
    rng = Random(1)
    rows = [
        {
            "flag": rng.random() < 0.5,
            "town": f"t{rng.randrange(40)}",
            "x": rng.randrange(300),
            "y": rng.randrange(300) / 4,
            "c": number == 0,
        }
        for number in range(900)
    ]
    kinds = ["flag: boolean", "town: subset", "x: integer 0..299", "y: real"]
    language = versionspace.Language.parse("\n".join(f"attribute {kind}" for kind in kinds))
    members = versionspace.learn(rows, language, tolerate=(1, 1)).G.first(5).members
    assert len(set(members)) == 5
    assert all(sum(map(member.covers, rows[1:])) <= 1 for member in members)
