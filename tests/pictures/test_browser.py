"""The report in headless Chromium, with the network off."""

import os
import re
import shutil
import subprocess
from random import Random

import pytest
from playwright.sync_api import expect, sync_playwright

import versionspace
from tests.pictures.subjects import EXAMPLES, awkward_space, example, pairs

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
FAMILY = EXAMPLES / "family"
DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 340, "height": 640}


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="module")
def tab(browser):
    """The tests share one tab, since each new one starts a process."""
    return browser.new_page(offline=True)


@pytest.fixture
def opened(tab, tmp_path):
    """Opens a model's report, and at the end checks that the page made no complaint or request."""
    events, own = [], []
    listeners = dict.fromkeys(
        ("pageerror", "console", "dialog"), lambda event: events.append(event)
    )
    listeners["request"] = lambda request: request.url in own or events.append(request.url)
    for name, listener in listeners.items():
        tab.on(name, listener)

    def open_report(model, table=None, viewport=DESKTOP, page=tab):
        path = tmp_path / f"{len(own)}.html"
        path.write_text(versionspace.report(model, table=table), encoding="utf-8")
        own.append(path.as_uri())
        page.set_viewport_size(viewport)
        page.goto(path.as_uri())
        return page

    yield open_report
    for name, listener in listeners.items():
        tab.remove_listener(name, listener)
    assert events == []


def slide(page):
    """The one slide that is on screen."""
    return page.locator("article:not(.away)")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    return page.evaluate("location.hash.slice(1)")


def go_to(page, name):
    page.evaluate("name => { location.hash = name }", name)
    page.locator(f"#{name}:not(.away)").wait_for(state="attached")


def printed(page, folder):
    """The text of the page as printed on A4, and how many sheets it takes."""
    if not shutil.which("pdftotext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs pdftotext on PATH")
    page.pdf(path=folder / "page.pdf", format="A4")
    text = subprocess.check_output(["pdftotext", "-raw", folder / "page.pdf", "-"], text=True)
    return " ".join(text.split()), text.count("\f")


def bushy_tree():
    rng = Random(0)
    rows = [{name: rng.choice("pqr") for name in "abcdef"} for _ in range(150)]
    rows = [row | {"class": rng.choice(["up", "down"])} for row in rows]
    return versionspace.learn_tree(rows, prune=False), rows


def program():
    files = (FAMILY / f"grandmother.{ending}" for ending in ("pl", "vsl"))
    return versionspace.learn_rules(*files, facts=FAMILY / "facts.pl", exact=True)


def rows_of_text(locator):
    """The text of an element as the browser breaks it into lines, with the left edge of each."""
    script = """element => {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), rows = [];
        for (let node, bottom = -Infinity; (node = walker.nextNode()); )
            for (const {0: word, index} of node.data.matchAll(/\\S+/g)) {
                const range = new Range();
                range.setStart(node, index);
                range.setEnd(node, index + 1);
                const box = range.getBoundingClientRect();
                if (box.top + box.height / 2 > bottom) rows.push([box.left, []]);
                rows.at(-1)[1].push(word);
                bottom = box.bottom;
            }
        return rows.map(([left, words]) => [left, words.join(" ")]);
    }"""
    return locator.evaluate(script)


def test_a_clicker_shows_each_example_then_its_effect_and_last_the_result(opened):
    page = opened(example("sports"))
    assert press(page, *["PageDown"] * 7) == "example-4"
    shown = page.locator("main").inner_text()
    assert "14 hypotheses" in shown and "6 hypotheses" not in shown and "open" not in shown
    assert slide(page).locator(".went").count() == 0
    expect(page.locator("#examples tr.current")).to_contain_text("handball")
    expect(page.locator("#examples tr.current")).to_be_in_viewport()
    assert press(page, "PageDown") == "after-4"
    gone = slide(page).locator(".G .went").inner_text()
    assert gone.split("\n") == ["−", "lieu = extérieur", "does not cover this positive"]
    removed = slide(page).locator(".usual rect[stroke-dasharray] title")
    assert removed.count() == 14 - 6 and "lieu = extérieur" in removed.all_text_contents()
    page.reload()
    slide(page).locator("svg:visible").click()
    assert press(page, "ArrowLeft", "PageUp") == "after-3"
    page.get_by_role("button", name="Last").click()
    assert "The space is open: 6 hypotheses" in slide(page).inner_text()


def test_the_keyboard_alone_is_enough(opened):
    page = opened(example("playtennis"))
    assert press(page, "ArrowLeft", "ArrowRight", "ArrowRight") == "after-1"
    position = page.locator("#position").text_content()
    assert position == "Step 1 of 4, the effect: Example 1 is negative"
    assert press(page, "Tab", "Enter") == "start"
    assert press(page, "Tab", "Tab", "Space") == "example-1"
    assert press(page, "Tab", "Tab", "ArrowRight") == "after-1"
    assert press(page, "End") == "result"
    rows = slide(page).locator(".conflict li").all_inner_texts()
    assert [row[:9] for row in rows[:3]] == ["example 1", "example 3", "example 4"]


def test_changes_differ_by_more_than_colour(opened):
    page = opened(example("sports"))
    go_to(page, "after-1")
    style = "e => [getComputedStyle(e).textDecorationLine, getComputedStyle(e).fontWeight]"
    assert slide(page).locator(".went code span").evaluate(style) == ["line-through", "400"]
    assert slide(page).locator(".came code").evaluate(style) == ["none", "700"]
    assert slide(page).get_by_role("img", name="removed").count() == 1


def test_a_lattice_can_be_read_at_any_width(opened):
    page = opened(example("sports"))
    go_to(page, "after-2")
    for width in 360, 768, 1024, 1280, 1920:
        page.set_viewport_size({"width": width, "height": 800})
        press(page, "PageUp", "PageDown")
        picture = slide(page).locator("svg:visible")
        box = picture.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= width
        assert picture.evaluate("svg => 14 * svg.getScreenCTM().a") >= 12


def test_a_laptop_shows_the_members_of_a_wide_lattice(opened):
    page = opened(pairs(6), viewport={"width": 1024, "height": 768})
    go_to(page, "after-7")
    assert slide(page).locator(".narrow").count() == 1
    expect(slide(page).locator(".usual svg")).to_be_visible()


def test_a_member_keeps_its_name_in_the_list(opened):
    page, names = opened(example("rectangles")), {}
    both = "all => all.map(li => ['.name', 'code'].map(part => li.querySelector(part).textContent))"
    for name, member in page.locator(".G li:has(.name)").evaluate_all(both):
        assert names.setdefault(member, name) == name
    assert len(set(names.values())) == len(names) > 6


@pytest.mark.parametrize(
    "model",
    [
        lambda: example("rectangles"),
        lambda: pairs(4),
        awkward_space,
        lambda: example("gallery/lex"),
        program,
        lambda: versionspace.learn_tree(EXAMPLES / "restaurant.csv", prune=False),
        lambda: versionspace.learn_rules(EXAMPLES / "restaurant.csv", exact=True),
    ],
    ids=["rectangles", "wide", "awkward", "grammar", "program", "tree", "rules"],
)
def test_nothing_sticks_out_of_a_phone_or_a_picture(opened, model):
    page = opened(model(), viewport=PHONE)
    on_each_slide = """() => [...document.querySelectorAll("article"), "the last"].map(() => {
        const overflowing = [...document.querySelectorAll("svg text")].filter(text => {
            const [own, svg] = [text, text.ownerSVGElement].map(e => e.getBoundingClientRect());
            return own.left < svg.left || own.right > svg.right || own.bottom > svg.bottom;
        });
        const width = document.documentElement.scrollWidth;
        document.getElementById("next")?.click();
        return [width, overflowing.map(text => text.textContent)];
    })"""
    for width, overflowing in page.evaluate(on_each_slide):
        assert width <= PHONE["width"] and overflowing == []
    assert all(b.bounding_box()["height"] >= 44 for b in page.locator("nav button").all())


def test_a_grammars_names_stand_out_from_its_text(opened):
    space = example("gallery/lex")
    page, (member,) = opened(space), space.S
    go_to(page, "result")
    form = slide(page).locator(".S code")
    assert form.inner_text() == str(member)
    assert form.locator("var").all_inner_texts() == re.findall(r"<\w+>", str(member)) != []
    style = "e => [getComputedStyle(e).fontStyle, getComputedStyle(e).color]"
    name, text = (form.locator(part).first.evaluate(style) for part in ("var", "samp"))
    assert (name[0], text[0]) == ("italic", "normal") and name[1] != text[1]
    drawn = slide(page).locator(".usual rect title").all_text_contents()
    assert sorted(drawn) == sorted(map(str, space))


def test_each_rule_of_a_set_starts_a_line(opened):
    language = versionspace.Language.parse("attribute a: nominal\nlimit rules 2\nlabel c: yes")
    rows = [("this or that", "yes"), ("q", "yes"), ("r", "no")]
    space = versionspace.learn([{"a": a, "c": c} for a, c in rows], language)
    page = opened(space)
    first, second = map(str, space.S[0].rules)
    for width in 1280, PHONE["width"]:
        page.set_viewport_size({"width": width, "height": 800})
        go_to(page, "result")
        lines = rows_of_text(slide(page).locator(".S code"))
        assert [text for _, text in lines] == [first, f"or {second}"]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    go_to(page, "after-2")
    assert slide(page).locator(".usual text", has_text="— or —").count() >= 1


def test_a_program_is_set_as_prolog_and_marks_the_clause_that_proves_a_row(opened):
    rules = program()
    page = opened(rules, FAMILY / "grandmother.pl")
    (left, head), *body = rows_of_text(page.locator("code.program"))
    assert " ".join([head, *(text for _, text in body)]) == str(rules.rules[0].hypothesis)
    assert head.endswith(":-") and len(body) == 3 and all(edge > left for edge, _ in body)
    assert "then" not in page.locator("figure .usual").text_content()
    for label, marked in ("pos", head), ("neg", "otherwise neg"):
        page.locator("tr[data-marks]", has_text=label).first.click()
        expect(page.locator("tr.marked")).to_contain_text(marked)


def test_a_range_on_an_arabic_column_reads_from_left_to_right(opened):
    rows = [(3, "yes"), (5, "yes"), (9, "no")]
    page = opened(versionspace.learn([{"وزن": x, "size": '12" pipe', "c": c} for x, c in rows]))
    go_to(page, "after-2")
    seen = """element => {
        const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), found = [];
        for (let node; (node = walker.nextNode()); )
            for (const {index} of node.data.matchAll(/[35≤و]/g)) {
                const range = new Range();
                range.setStart(node, index);
                range.setEnd(node, index + 1);
                found.push([range.getBoundingClientRect().x, node.data[index]]);
            }
        return found.sort((a, b) => a[0] - b[0]).map(pair => pair[1]).join("");
    }"""
    member = slide(page).locator(".S .came code")
    assert '12" pipe' in member.inner_text()
    assert member.evaluate(seen) == "3≤و≤5"
    assert slide(page).locator("text", has_text="≤ 5").first.evaluate(seen) == "3≤و≤5"


def test_a_picture_is_enlarged_panned_and_saved(opened):
    tree, _ = bushy_tree()
    page = opened(tree)
    page.get_by_role("button", name="Show all").click()
    canvas = page.locator("#canvas")
    assert canvas.locator("rect[rx='16']").count() == tree.leaves
    width = canvas.locator("svg").bounding_box()["width"]
    page.get_by_role("button", name="Larger").click()
    assert canvas.locator("svg").bounding_box()["width"] > 1.3 * width
    top = canvas.evaluate("e => e.scrollTop")
    page.mouse.move(400, 400)
    page.mouse.down()
    page.mouse.move(400, 300)
    page.mouse.up()
    assert canvas.evaluate("e => e.scrollTop") == pytest.approx(top + 100, abs=1)
    for name, start in ("Save SVG", b"<svg"), ("Save PNG", b"\x89PNG"):
        with page.expect_download() as download:
            page.get_by_role("button", name=name).click()
        assert download.value.path().read_bytes().startswith(start)


def test_a_folded_node_opens_and_a_tree_grows(opened):
    tree, _ = bushy_tree()
    page = opened(tree)
    leaves = page.locator("#outline b:visible")
    page.get_by_role("button", name="Close all").click()
    folded = page.locator(".usual g", has_text="folded").first
    folded.click()
    expect(
        page.locator(f"#outline [data-key={folded.get_attribute('data-key')}]")
    ).to_be_in_viewport()
    page.get_by_role("button", name="Open all").click()
    assert leaves.count() == tree.leaves
    page.get_by_role("button", name="First").click()
    lines = page.locator("#outline [data-key]:visible")
    assert lines.count() == 1
    assert press(page, "PageDown") == "test-1"
    assert lines.count() == 1 + len(tree.root.branches)
    assert f"{tree.root.gains[tree.root.attribute]:.3f}" in slide(page).inner_text()


def test_a_test_that_is_still_to_come_shows_only_its_examples(opened):
    files = (FAMILY / f"grandmother.{ending}" for ending in ("pl", "vsl"))
    tree = versionspace.learn_tree(*files, facts=FAMILY / "facts.pl", prune=False)
    page = opened(tree)
    go_to(page, "start")
    assert page.locator(".usual text:visible").all_text_contents() == ["neg: 4, pos: 4"]
    go_to(page, "test-1")
    assert tree.steps[1] in slide(page).inner_text()
    assert page.locator(".usual text:visible", has_text=":-").count() == 1


def test_a_picked_row_marks_its_path_rule_or_hypotheses(opened):
    table, row = EXAMPLES / "playtennis.csv", 5

    def marked(model, selector, table=table):
        page = opened(model, table)
        if page.locator("#last").count():
            page.locator("#slider").press("End")
        page.locator("tr[data-marks]").nth(row).get_by_role("radio").check()
        return page.locator("#answer").inner_text(), page.locator(selector).all_inner_texts()

    tree = versionspace.learn_tree(table)
    label, path = tree.explain(table)[row]
    answer, steps = marked(tree, "#outline .marked > summary > code, #outline .marked > code")
    assert steps == path and f"{label}, since {' and '.join(path)}" in answer
    rules = versionspace.learn_rules(table, exact=True)
    assert marked(rules, "tr.marked code")[1] == [str(rules.rules[rules.fired(table)[row]])]
    space = example("sports")
    mixed = {
        "sport": "hockey",
        "type": "équipe",
        "lieu": None,
        "niveau": "mondial",
        "jour": "samedi",
    }
    answer, members = marked(space, "li.marked code", [mixed] * 6)
    assert "unknown, 2 for and 4 against" in answer and members == ["type = équipe"]


def test_print_gives_a_short_handout_and_the_whole_tree(opened, tmp_path):
    text, sheets = printed(opened(example("sports")), tmp_path)
    assert [text.count(f"Example {n} is") for n in range(1, 6)] == [1] * 5
    assert "6 hypotheses fit every example" in text and "Next" not in text and sheets <= 3
    tree, rows = bushy_tree()
    page = opened(tree, rows)
    page.get_by_role("button", name="Close all").click()
    page.get_by_role("button", name="First").click()
    text, _ = printed(page, tmp_path)
    assert len(re.findall("→ (?:up|down)", text)) == tree.leaves


def test_without_scripts_every_step_shows(browser, opened):
    page = opened(example("sports"), page=browser.new_page(offline=True, java_script_enabled=False))
    assert page.locator("article:visible").count() == 7 and not page.locator("nav").is_visible()
