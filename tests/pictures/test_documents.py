"""The report, the worked solution and the notebook displays, as text."""

import re
import shutil
import subprocess
import sys
from html.parser import HTMLParser
from random import Random

import pytest
from markdown_it import MarkdownIt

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
    texts,
)
from versionspace import Language, VersionSpace, export, report

TENNIS = EXAMPLES / "playtennis.csv"
FAMILY = EXAMPLES / "family"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attrs)

    def handle_data(self, data):
        self.text += data


def reported(run, tmp_path, *learning):
    model, page = tmp_path / "m.json", tmp_path / "report.html"
    assert run(*learning, "--save", model).code == 0
    done = run("report", model, "--output", page)
    assert (done.code, done.shown) == (0, "")
    return Page(page.read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("learning", "expected"),
    [
        (["learn", TENNIS], "These 3 examples conflict"),
        (["learn", TENNIS, "--tolerate", "4,1"], "Example 14 is negative"),
        (
            ["learn", TENNIS, "--tolerate", "0,1"],
            "must fit all the examples but at most 1 negative",
        ),
        (["tree", TENNIS, "--class-weight", "balanced"], "errors on 14 examples"),
        (["learn", TENNIS, "--best-fit"], "An instance that meets it is yes"),
        (["learn", TENNIS, "--stream"], "replay only the examples that were kept"),
        (["rules", TENNIS, "--exact"], "0 errors on 14 examples"),
        (["tree", TENNIS], "outlook (chosen)0.247"),
        (["tree", TENNIS, "--smallest"], "Where outlook = "),
        *(
            (
                [
                    *(command, FAMILY / "grandmother.pl", "--facts", FAMILY / "facts.pl"),
                    *("--language", FAMILY / "grandmother.vsl"),
                ],
                "grandmother(",
            )
            for command in ("learn", "rules", "tree")
        ),
    ],
)
def test_every_model_has_a_report(run, tmp_path, learning, expected):
    page = reported(run, tmp_path, *learning)
    assert expected in page.text
    assert not {"src", "href"} & page.attributes


@pytest.mark.parametrize(
    "table", sorted(EXAMPLES.glob("gallery/*.csv")), ids=lambda path: path.stem
)
def test_every_language_of_the_gallery_has_a_report(table):
    examples = versionspace.read_examples(table, table.with_suffix(".vsl"))
    space = VersionSpace.of(examples.take(range(4)))
    text = Page(report(space)).text
    assert "Example 4 is" in text and all(str(member) in text for member in space.S[:3])


@pytest.mark.parametrize("seed", range(14))
def test_a_report_has_each_steps_boundaries_in_any_language(seed):
    rng = Random(seed)
    language = oracle.random_language(rng, most=400, biased=seed % 4 == 3)
    examples = oracle.random_examples(rng, language, 6, rng.choice([0, 0.2]), 0.05)[: seed % 7]
    space = VersionSpace(Language.parse(language.text))
    for instance, positive in examples:
        space.add(instance, positive)
    articles = re.findall('<article [^>]*"effect".*?</article>', report(space), re.DOTALL)
    assert len(articles) == 1 + (space.collapsed_at or len(examples))
    for article, step in zip(articles[1:], space.trace(10), strict=False):
        if step.S.complete and step.G.complete:
            assert all(str(h) in Page(article).text for h in [*step.S.members, *step.G.members])
    assert "<svg" in space._repr_html_() or space.status != "open"


def test_a_report_on_many_rows_is_small_and_says_what_it_leaves_out():
    html = report(versionspace.learn(points(200_000)))
    assert len(html) < 2_500_000 and html.count("<article") < 100
    assert "Others change S or G too" in html and "After example 200,000" in html


def test_a_report_is_not_written_over_its_model(run, tmp_path):
    example("sports").save(model := tmp_path / "m.json")
    assert run("report", model, "--output", model).code == 2
    assert versionspace.load(model).size == 6


def test_a_plain_install_has_every_picture(run, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    for command in "learn", "tree", "rules":
        assert "svg" in reported(run, tmp_path, command, TENNIS).tags


@pytest.mark.parametrize(
    "words", [["report"], ["export", "--to", "latex"]], ids=lambda words: words[0]
)
def test_a_name_that_promises_another_format_is_refused(run, tmp_path, words):
    example("sports").save(model := tmp_path / "m.json")
    done = run(*words, model, "--output", tmp_path / "x.PDF")
    assert (done.code, "would not be PDF" in done.err) == (2, True)
    assert list(tmp_path.iterdir()) == [model]


def test_a_collapse_is_explained_once_with_commands_that_work(run, monkeypatch):
    monkeypatch.chdir(EXAMPLES)
    html = report(versionspace.learn("playtennis.csv"))
    assert html.count("These 3 examples conflict") == 1
    commands = re.findall("<code>versionspace (.*?)</code>", html)
    assert [run(*command.split()).code for command in commands] == [0] * 5
    advice = run("learn", "playtennis.csv").out.split("What to try next:")[1].splitlines()
    assert all(line.strip() in html for line in advice if "versionspace" not in line)


def test_a_long_table_has_its_first_positive_only_changes_and_all_of_G():
    rng = Random(0)
    positive = {f"a{n}": "p" for n in range(36)} | {"c": "yes"}
    misses = [positive | {f"a{n}": "q", f"a{n + 1}": "q", "c": "no"} for n in range(0, 14, 2)]
    rows = [*[misses[0]] * 10, positive, *rng.choices(misses, k=60)]
    space = versionspace.learn(rows)
    html = report(space)
    later = Page(html[html.index('id="example-11"') :]).text
    assert "Example 11 is positive" in later and "No change" not in later
    assert "a35 = " in Page(re.search('id="example-11".*?</header>', html)[0]).text
    result = Page(html[html.index('<article id="result"') :]).text
    assert len(space.G) > 100 and all(str(member) in result for member in space.G)


def test_a_tree_shows_the_measure_that_chose_each_test(tmp_path):
    rng = Random(0)
    rows = [{"a": rng.choice("pq"), "town": f"t{rng.randrange(40)}"} for _ in range(300)]
    rows = [row | {"c": row["a"] if rng.random() < 0.8 else rng.choice("pq")} for row in rows]
    versionspace.learn_tree(rows).save(tmp_path / "m.json")
    tree = versionspace.load(tmp_path / "m.json")
    net, gain = tree.root.net_gains["a"], tree.root.gains["a"]
    assert 0 < net < gain and net == max(tree.root.net_gains.values())
    assert f"a (chosen){gain:.3f}{net:.3f}" in Page(report(tree)).text
    old = versionspace.load(EXAMPLES.parent / "tests/models/fixtures/tree-1.json")
    assert ("Gain ratio" in report(old)) == bool(old.root.ratios)


def test_pages_show_a_grammars_forms_and_a_program():
    rules = 'code -> letter "-" digit\nletter -> "A".."C"\ndigit -> "0".."2"'
    language = Language.parse(f"kind code: grammar {{\n{rules}\n}}\nattribute part: code")
    rows = [{"part": part, "c": c} for part, c in [("A-1", "yes"), ("A-2", "yes"), ("B-1", "no")]]
    assert "<samp>A-<var>&lt;digit&gt;</var></samp>" in report(versionspace.learn(rows, language))
    program = versionspace.learn_rules(
        FAMILY / "grandmother.pl", FAMILY / "grandmother.vsl", facts=FAMILY / "facts.pl", exact=True
    )
    text = Page(report(program, table=FAMILY / "grandmother.pl")).text
    assert "its size is 4" in text and re.search(r":-\n    \w+\(", text)


def test_a_set_of_rules_is_shown_rule_by_rule():
    space = example("gallery/policy")
    (member,) = space.S
    assert f"{member.rules[0]} <br><strong>or </strong>" in re.sub("</?span>", "", report(space))
    lines = texts(versionspace.draw(space))
    first, second = (rule.texts() for rule in member.rules)
    assert "|".join([*first, "— or —", *second]) in "|".join(lines)
    assert space.hypothesis(str(member)) == member and ">or <" in member._repr_html_()


def test_the_terminal_gives_each_rule_of_a_set_a_line(run):
    first, second = example("gallery/policy").S[0].rules
    table, language = (EXAMPLES / f"gallery/policy.{ending}" for ending in ("csv", "vsl"))
    assert f"\n  {first}\n    or {second}\n" in run("learn", table, "--language", language).out


def test_a_worked_solution_gives_each_rule_of_a_set_a_line():
    space = VersionSpace.of(example("gallery/policy").examples.take(range(2)))
    first, second = space.S[0].rules
    html = MarkdownIt().render(export(space, "markdown"))
    assert f"<code>{first}</code><br />\n<code>or {second}</code>" in html
    assert "}\\newline\n  \\textsf{or " in export(space, "latex")


def test_a_wide_table_shows_the_value_that_S_failed_on():
    first = {f"a{n}": "p" for n in range(300)} | {"c": "yes"}
    space = versionspace.learn([first, first | {"a299": "q"}], positive="yes")
    step, result = report(space).split('id="after-2"')[1].split('id="result"')
    assert "<mark>a299 = q</mark>" in step and "200 further values not shown" in step
    assert "generalizes it, giving up a299 = p" in step and "and 149 more" in Page(step).text
    assert str(space.S[0]) in Page(result).text


def test_a_converged_result_gives_its_hypothesis_once():
    space = example("gallery/screening")
    result = report(space).split('id="result"')[1].split("<figure")[0]
    assert Page(result).text.count(str(space.S[0])) == 1


def test_a_path_keeps_a_missing_value_with_its_own_test():
    rows = [("p", "x", "yes"), (None, "x", "yes"), ("p", "y", "no"), (None, "y", "no")]
    rows += [("q", "x", "no"), ("q", "y", "no")]
    rows = [dict(zip("abc", row, strict=True)) for row in rows * 20]
    html = report(versionspace.learn_tree(rows), table=rows[:1])
    assert "(a = p or missing)" in re.search('data-answer="(.*?)"', html)[1]


def test_questions_mark_what_counts_only_the_values_seen(run, tmp_path):
    rows = [{"a": a, "b": b, "c": "no"} for a, b in ["pq", "rs"]]
    versionspace.learn(rows, positive="yes").save(model := tmp_path / "m.json")
    assert run("ask", model, "--json").json["over_values_seen"] is True
    assert "2 against, over the values seen." in run("ask", model).out
    assert "Left: 3 hypotheses over the values seen." in run("teach", model, stdin="q").out
    # Only ∅ is left of the hypotheses over the values seen, but the space has not converged.
    versionspace.learn(rows[:1], positive="yes").save(model)
    assert "S = G" not in run("teach", model, stdin="q").out


@pytest.mark.parametrize("before", [[], [TENNIS]], ids=["alone", "after the table"])
def test_a_language_in_the_place_of_a_table_is_pointed_out(run, before):
    done = run("learn", *before, language := TENNIS.with_suffix(".vsl"))
    assert done.code == 2 and f"TABLE --language {language}" in done.err


def test_the_size_of_an_endless_G_is_marked(run, tmp_path):
    (table := tmp_path / "t.csv").write_text("a,b,c\np,q,no\nr,s,no\nt,u,no\n")
    text = run("learn", table, "--positive", "yes", "--limit", 1).out
    assert "G has 6 members over the values seen, and endlessly many others." in text


def test_a_table_of_rules_lines_up_and_is_exact_under_weights(run, tmp_path):
    rows = ["a,w,c", "p,0.1,はい", "p,0.2,はい", "q,0.007,no", "r,0.57,no", "r,1.1,no"]
    (table := tmp_path / "t.csv").write_text("\n".join(rows), encoding="utf-8")
    text = run("rules", table, "--exact", "--sample-weight", "w").out
    lines = [line.replace("はい", "XXXX") for line in text.splitlines() if "%" in line]
    assert len(lines) == 2 and len({line.index("100.0%") for line in lines}) == 1


def test_sizes_over_the_values_seen_are_marked():
    rows = [{"a": a, "b": b, "c": "no"} for a, b in ["pq", "rs"]]
    space = versionspace.learn(rows, positive="yes")
    marked = f"The space holds {space.size} hypotheses over the values seen."
    assert space.count().over_values_seen
    assert all(marked in text for text in (report(space), export(space, "markdown")))
    for name in "lattice", "sizes":
        assert "over the values seen" in versionspace.draw(space, name).description
    assert "against over the values seen" in report(space, table=[{"a": "p", "b": "s"}])
    assert "values seen" not in report(example("sports"))


def test_a_very_deep_tree_has_all_its_leaves_in_the_outline():
    tree = versionspace.learn_tree([{"x": n, "c": "ab"[n % 2]} for n in range(90)], prune=False)
    outline = report(tree).split('id="outline"')[1]
    assert max(tree.depths) > 30
    assert outline.count("<b>") == tree.leaves


def test_awkward_values_stay_text_in_pages():
    space = awkward_space()
    models = [
        space,
        versionspace.learn_tree(awkward_rows(), prune=False),
        versionspace.learn_rules(awkward_rows(), exact=True),
    ]
    displays = [thing._repr_html_() for thing in [*models, space.language, *space.S]]
    for html in [*(report(model, AWKWARD[1]) for model in models), *displays]:
        page = Page(html)
        assert page.tags.count("script") == html.startswith("<!DOCTYPE") and "img" not in page.tags
        assert "alert(1)" in page.text and "onerror" not in page.attributes


def test_a_huge_space_displays_briefly():
    html = pairs(40)._repr_html_()
    assert len(html) < 40_000 and f"{3**40:,} hypotheses" in html


def test_markdown_gives_the_steps_and_their_reasons(run, tmp_path):
    example("sports").save(model := tmp_path / "m.json")
    text = Page(MarkdownIt().render(run("export", model, "--to", "markdown").out)).text
    fourth = text[text.index("Example 4 is positive") : text.index("Example 5 is negative")]
    assert "- lieu = extérieur (does not cover this positive)" in fourth
    assert "+ type = équipe and niveau = national and jour = samedi (generalizes it)" in fourth
    assert "The space holds 6 hypotheses." in fourth


def test_awkward_values_stay_text_in_markdown():
    space = awkward_space()
    page = Page(MarkdownIt().enable("table").render(export(space, "markdown")))
    assert set(page.tags) == {"h1", "h2", "p", "ul", "li", "code", "strong"}
    assert all(str(member) in page.text for member in [*space.S, *space.G])
    assert f'"{AWKWARD[0]}")' in page.text


def test_awkward_values_stay_text_in_latex():
    body = export(awkward_space(), "latex").split(r"\begin{document}")[1]
    assert r"50\% \& \#1\_a\textasciicircum{}b\textasciitilde{}\{c\}" in body
    assert r"\frac" not in body and not re.search(r"(?<!\\)[%&#_^~]", body)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(tmp_path):
    space = awkward_space()
    space.add({AWKWARD[0]: "日本語 ≤ λ œ ÿ þ ¬ 😀", AWKWARD[1]: "]\n\n[x"}, False)
    (tmp_path / "t.tex").write_text(export(space, "latex"), encoding="utf-8")
    command = [
        "pdflatex",
        "-no-shell-escape",
        "-halt-on-error",
        "-interaction=nonstopmode",
        "t.tex",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=60)
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-1000:]


def test_only_a_space_has_a_worked_solution():
    with pytest.raises(versionspace.InputError, match="this is a decision tree"):
        export(versionspace.learn_tree(TENNIS), "latex")
