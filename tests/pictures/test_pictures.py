"""What the pictures show, read back from their shapes and checked against brute force."""

import itertools
import re
import sys
from random import Random

import pytest

import versionspace
from tests.oracle import space as oracle
from tests.pictures.subjects import (
    AWKWARD,
    EXAMPLES,
    awkward_rows,
    awkward_space,
    example,
    pairs,
    points,
    shapes,
    texts,
)
from versionspace import InputError, Language, draw
from versionspace.pictures.colours import BLUE, GREEN, PALE_AMBER, PALE_BLUE, RED
from versionspace.pictures.graphs import EDGE
from versionspace.pictures.shapes import Box, Line, Marks


def hasse(picture):
    """The hypotheses' boxes by their text, and the pairs that a line joins, upper first."""
    boxes = {box.tip: box for box in shapes(picture, Box) if box.tip}

    def at(x, y):
        return next(
            tip
            for tip, box in boxes.items()
            if abs(x - box.x - box.width / 2) < box.width / 2 + 3
            and abs(y - box.y - box.height / 2) < box.height / 2 + 3
        )

    lines = shapes(picture, Line, pen=EDGE)
    assert all(line.points[0][1] < line.points[-1][1] for line in lines)
    return boxes, {(at(*line.points[0]), at(*line.points[-1])) for line in lines}


@pytest.mark.parametrize("seed", range(40))
def test_the_lattice_is_the_hasse_diagram(seed):
    rng = Random(seed)
    while True:
        language = oracle.random_language(rng, most=400, biased=seed % 4 == 3)
        examples = oracle.random_examples(rng, language, rng.randint(1, 5))
        truth = oracle.Space(language, examples)
        space = versionspace.learn(oracle.as_table(examples), Language.parse(language.text))
        if isinstance(space.size, int) and 1 < space.size <= 30:
            break
    by_json = {next(iter(oracle.as_set([member.to_json()]))): str(member) for member in space}
    name = {h: by_json[next(iter(truth.json_set([h])))] for h in truth.members}
    order = {(a, b) for a, b in itertools.permutations(name, 2) if oracle.above(a, b)}
    covering = {
        (name[a], name[b])
        for a, b in order
        if not any((a, c) in order and (c, b) in order for c in name)
    }
    boxes, edges = hasse(draw(space, "lattice"))
    assert set(boxes) == set(name.values()) and edges == covering
    marked = {tip for tip, box in boxes.items() if box.pen.width > 1}
    assert marked == {by_json[key] for key in truth.json_set([*truth.S, *truth.G])}
    for one, other in itertools.combinations(boxes.values(), 2):
        assert not one.holds((other.x, other.y)) and not other.holds((one.x, one.y))


def test_a_wide_level_is_narrowed_without_breaking_words():
    picture = draw(example("gallery/lex"), after=2)
    words = {word for box in shapes(picture, Box) for word in box.tip.split()}
    drawn = [text.text for text in shapes(picture, anchor="middle", bold=False)]
    assert picture.width <= 800 and set(" ".join(drawn).split()) <= words


def test_a_comparison_is_never_cut_down_to_one_side():
    names = [f"{side}_hand_side_{n}" for n in "abcd" for side in ("left", "right")]
    lines = [f"column {name}: nominal" for name in names]
    lines += [f"attribute {n} = compare(left_hand_side_{n}, right_hand_side_{n})" for n in "abcd"]
    language = Language.parse("\n".join([*lines, "label c: yes"]))
    picture = draw(versionspace.learn([dict.fromkeys([*names, "c"], "yes")], language))
    shown = " ".join(texts(picture))
    assert shown.count("left_hand") == shown.count("right_hand") > 0


def test_a_phone_never_stacks_hypotheses_that_are_not_ordered():
    rows = [{f"a rather long name, number {n}": "yes" for n in range(3)} | {"c": "yes"}]
    html = versionspace.report(versionspace.learn(rows, label="c", positive="yes"))
    narrow = re.search('id="after-1".*?class="narrow".*?</svg>', html, re.DOTALL)[0]
    assert "6 hypotheses in between" in narrow


def test_a_large_space_shows_its_boundaries_and_a_count():
    assert "3 hypotheses in between" in texts(draw(example("sports"), limit=5))
    picture = draw(pairs(12))
    shown = sum(1 for box in shapes(picture, Box) if box.tip) - 1
    assert {f"and {2**12 - shown:,} more", "531,441 hypotheses in all"} <= set(texts(picture))
    assert "infinitely many hypotheses" in draw(example("rectangles-real"), "lattice").description


def test_a_collapsed_space_is_drawn_as_it_last_stood():
    space = example("playtennis")
    assert "just before example 4" in draw(space).description
    assert hasse(draw(space))[1] == hasse(draw(space, after=3))[1]


def two_rectangles():
    text = (EXAMPLES / "rectangles.vsl").read_text(encoding="utf-8") + "\nlimit rules 2"
    rows = [(1, 1, "yes"), (3, 2, "yes"), (7, 7, "yes"), (9, 8, "yes"), (5, 5, "no"), (2, 8, "no")]
    rows += [(8, 1, "no"), (0, 4, "no")]
    return versionspace.learn(
        [dict(zip(("x", "y", "label"), r, strict=True)) for r in rows], Language.parse(text)
    )


def with_a_gap():
    """G is `x is known`, which covers the whole plane."""
    rows = [{"x": 4, "y": 4, "label": "yes"}, {"x": None, "y": 4, "label": "no"}]
    rows += [{"x": n, "y": n, "label": "no"} for n in (0, 10)]
    return versionspace.learn(rows)


@pytest.mark.parametrize(
    ("make", "after"),
    [
        *((lambda: example("rectangles"), after) for after in range(1, 9)),
        *((two_rectangles, after) for after in (3, 5, 8)),
        (with_a_gap, 2),
    ],
)
def test_the_regions_are_the_verdicts(make, after):
    space = make()
    picture = draw(space, after=after)
    space = versionspace.VersionSpace.of(space.examples.take(range(after)))
    across = {t.text: t.x for t in shapes(picture, anchor="middle")}
    up = {t.text: t.y for t in shapes(picture, anchor="end")}
    # The samples in the key are lower than the frame.
    certain, possible = (
        [box for box in shapes(picture, Box, fill=fill) if box.y < up["0"]]
        for fill in (PALE_BLUE, PALE_AMBER)
    )
    for x, y in itertools.product(range(11), repeat=2):
        place = (
            across["0"] + (across["10"] - across["0"]) * x / 10,
            up["0"] + (up["10"] - up["0"]) * y / 10,
        )
        near = [(place[0] + dx, place[1] + dy) for dx in (-1, 1) for dy in (-1, 1)]
        is_in = [any(box.holds(p) for box in boxes for p in near) for boxes in (certain, possible)]
        drawn = "positive" if is_in[0] else "unknown" if is_in[1] else "negative"
        assert drawn == space.classify({"x": x, "y": y}).verdict


def test_positives_are_green_crosses_and_negatives_red_circles():
    picture = draw(example("rectangles"))
    marks = {(m.symbol, m.pen.colour, len(m.points)) for m in shapes(picture, Marks)}
    assert {("cross", GREEN, 3), ("circle", RED, 5)} <= marks
    assert "some hypotheses between" in texts(picture)
    assert any(re.fullmatch(r"G\d+: 2 ≤ x ≤ 8 and 2 ≤ y ≤ 5", text) for text in texts(picture))


def test_a_member_of_G_keeps_its_name_and_line():
    space, seen = example("rectangles"), {}
    for after in range(1, 9):
        picture = draw(space, after=after)
        for line, text in itertools.pairwise(picture.shapes):
            if named := re.fullmatch(r"(G\d+): (.*)", getattr(text, "text", "")):
                assert seen.setdefault(named[2], (named[1], line.pen)) == (named[1], line.pen)
    assert len({name for name, _ in seen.values()}) == len(seen) > 6


def test_many_points_are_sampled_and_it_is_said():
    picture = draw(versionspace.learn(points(50_000)))
    assert "of the 50,000 examples are marked" in picture.description
    assert len(picture.svg()) < 40_000


@pytest.mark.parametrize(
    "numbers",
    [[0, 0, 0], [1e308, -1e308, 5], [1e-320, 2e-320, 0], [1e15, 1e15 + 1, 1e15], [None, None, 3]],
)
def test_odd_numbers_stay_inside_the_picture(numbers):
    labels = ["yes", "yes", "no"]
    rows = [{"x": x, "y": y, "c": c} for x, y, c in zip(numbers, [1, 2, 4], labels, strict=True)]
    picture = draw(versionspace.learn(rows, Language.parse("attribute x: real\nattribute y: real")))
    places = [point for marks in shapes(picture, Marks) for point in marks.points]
    places += [(text.x, text.y) for text in shapes(picture)]
    assert all(0 < x < picture.width and 0 < y < picture.height for x, y in places)


def test_two_of_many_attributes_can_be_chosen():
    space = versionspace.learn(points(40).select(z=points(40, 1)["x"]).hstack(points(40)))
    assert "plane of x and y" in draw(space, "rectangles").description
    assert "plane of y and z" in draw(space, attribute=["y", "z"]).description
    with pytest.raises(InputError, match="two of the numeric attributes z, x and y, not x and w"):
        draw(space, attribute=["x", "w"])


def test_the_size_falls_with_each_example():
    picture = draw(example("sports"), "sizes")
    heights = [y for _, y in shapes(picture, Marks, symbol="dot")[0].points]
    level = {text.text: text.y for text in shapes(picture, anchor="end")}
    decade = level["1"] - level["10"]
    assert [round(10 ** ((level["1"] - y) / decade)) for y in heights] == [487, 32, 16, 14, 6, 6]


def test_taxonomies_keep_their_order_and_fold_when_large():
    picture = draw(example("cards").language, attribute=["suit"])
    names = [text.text for text in sorted(shapes(picture), key=lambda text: text.y)]
    assert " ".join(name for name in names if name[-1] == "s") == "clubs spades hearts diamonds"
    groups = (f"g{g} {{ {', '.join(f'v{g}_{n}' for n in range(100))} }}" for g in range(10))
    lines = texts(draw(Language.parse(f"attribute a: taxonomy {{ {', '.join(groups)} }}")))
    hidden = sum(int(line.split()[0]) for line in lines if line.endswith((" more", " below")))
    assert len(lines) < 100 and sum(line[0] == "v" for line in lines) + hidden == 1000


def test_a_tree_shows_quinlans_gains():
    tree = versionspace.learn_tree(EXAMPLES / "playtennis.csv")
    assert {"outlook?", "gain 0.247", "overcast", "4 of 4"} <= set(texts(draw(tree)))
    assert "1 of the 3 tests are opened." in texts(draw(tree, limit=4))


def test_a_root_with_more_branches_than_the_limit_shows_its_largest():
    rows = [{"town": f"t{n}", "c": f"c{n % 3}"} for n in [*range(100), 70, 70]]
    picture = draw(versionspace.learn_tree(rows, prune=False), limit=10)
    assert {"t70", "95 more branches"} <= set(texts(picture))


def test_a_best_fit_is_its_hypothesis():
    fit = versionspace.best_fit(EXAMPLES / "playtennis.csv")
    assert " and ".join(texts(draw(fit))) == str(fit.hypothesis)


def test_the_bars_of_rules_share_out_the_examples():
    rules = versionspace.learn_rules(EXAMPLES / "playtennis.csv", exact=True)
    *bars, _ = shapes(draw(rules), Box, fill=BLUE)
    total = sum(bar.width for bar in bars)
    assert [round(14 * bar.width / total) for bar in bars[:-1]] == [r.support for r in rules]
    assert all(a.x + a.width == pytest.approx(b.x) for a, b in itertools.pairwise(bars))


def test_awkward_values_stay_text(tmp_path):
    name, other, _, first, *_ = AWKWARD
    numeric = points(10).rename({"x": AWKWARD[2], "y": "a\x01b"})
    quoted = ", ".join(f'"{value}"' for value in AWKWARD[3:])
    cases = [
        (awkward_space(), "<script>alert(1)</script>"),
        (versionspace.learn(numeric), AWKWARD[2]),
        (versionspace.learn_tree(awkward_rows(), prune=False), other),
        (versionspace.learn_rules(awkward_rows(), exact=True), name),
        (Language.parse(f"attribute a: taxonomy {{ {quoted} }}"), first),
    ]
    for subject, expected in cases:
        picture = draw(subject)
        assert expected in " ".join(texts(picture))
        picture.save(tmp_path / "picture.pdf")


@pytest.mark.parametrize(
    ("ending", "start"), [("svg", b"<svg"), ("PNG", b"\x89PNG"), ("pdf", b"%PDF")]
)
def test_the_command_writes_each_format(run, tmp_path, ending, start):
    example("sports").save(model := tmp_path / "m.json")
    done = run("draw", model, "--output", output := tmp_path / f"picture.{ending}")
    assert (done.code, done.shown) == (0, "")
    assert output.read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--output", "{model}"], "is an input of this command"),
        (["--output", "{model}.gif"], "end the name in .svg, .png or .pdf"),
        (["--picture", "tree"], "The pictures of a version space are lattice, rectangles"),
        (["--picture", "rectangles"], "two numeric attributes, and this language has none"),
        (["--picture", "taxonomies"], "no taxonomy"),
        (["--picture", "sizes", "--after", "2"], "takes no `after`"),
        (["--after", "6"], "from 0 to 5"),
        (["--limit", "0"], "from 1 to"),
    ],
)
def test_bad_requests_are_explained(run, tmp_path, arguments, message):
    example("sports").save(model := tmp_path / "m.svg")
    saved = model.read_bytes()
    done = run("draw", model, *(argument.format(model=model) for argument in arguments))
    assert done.code == 2 and message in done.err
    assert model.read_bytes() == saved and len(list(tmp_path.iterdir())) == 1


def test_a_missing_extra_is_named(run, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    example("rectangles").save(model := tmp_path / "m.json")
    assert run("draw", model).out.startswith("<svg")
    assert run("draw", model, "--picture", "lattice").out.startswith("<svg")
    done = run("draw", model, "--output", tmp_path / "p.png")
    assert done.code == 2 and "versionspace[draw]" in done.err


def test_the_picture_in_the_readme_is_current():
    saved = (EXAMPLES.parent / "docs/images/lattice.svg").read_text(encoding="utf-8")
    assert saved == draw(example("sports")).svg()
