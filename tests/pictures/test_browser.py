"""The report in headless Chromium, with the network off."""

import os
import shutil

import pytest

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
PHONE = {"width": 340, "height": 640}


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs chromium on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a model's report, and at the end checks that the page made no complaint or request."""
    events = []

    def open_report(model, **settings):
        path = tmp_path / "report.html"
        path.write_text(versionspace.report(model), encoding="utf-8")
        page = browser.new_page(offline=True, **settings)
        for name in ("pageerror", "console", "dialog"):
            page.on(name, lambda event: events.append(event))
        page.on("request", lambda r: r.url == path.as_uri() or events.append(r.url))
        page.goto(path.as_uri())
        return page

    yield open_report
    for context in browser.contexts:
        context.close()
    assert events == []


def step(page):
    """The one step that is visible."""
    return page.locator("article:visible")


def test_buttons_step_through_the_examples(opened):
    page = opened(example("sports"))
    assert "Before any example" in step(page).inner_text()
    pictures = set()
    for _ in range(4):
        page.get_by_role("button", name="Next").click()
        pictures.add(step(page).locator("svg").inner_html())
    assert len(pictures) == 4
    gone = step(page).locator(".G .went")
    assert gone.inner_text().split("\n") == [
        "−",
        "lieu = extérieur",
        "does not cover this positive",
    ]
    page.get_by_role("button", name="Back").click()
    assert "Example 3 is negative" in step(page).inner_text()
    page.get_by_role("button", name="Last").click()
    assert "G excludes it already" in step(page).inner_text()


def test_the_keyboard_alone_is_enough(opened):
    page = opened(example("playtennis"))

    def after(*keys):
        for key in keys:
            page.keyboard.press(key)
        return page.locator("#position").text_content()

    assert after("ArrowLeft", "ArrowRight", "ArrowRight") == "Step 2 of 4: Example 2 is negative"
    assert after("Tab", "Enter").startswith("Step 0")
    assert after("Tab", "Tab", "Space").startswith("Step 1")
    assert after("Tab", "Tab", "ArrowRight").startswith("Step 2")
    assert after("End").startswith("Step 4")
    rows = step(page).locator(".conflict li").all_inner_texts()
    assert [row[:9] for row in rows[:3]] == ["example 1", "example 3", "example 4"]


def test_changes_differ_by_more_than_colour(opened):
    page = opened(example("sports"))
    page.keyboard.press("ArrowRight")
    style = "e => [getComputedStyle(e).textDecorationLine, getComputedStyle(e).fontWeight]"
    assert step(page).locator(".went code").evaluate(style) == ["line-through", "400"]
    assert step(page).locator(".came code").evaluate(style) == ["none", "700"]
    assert step(page).get_by_role("img", name="removed").count() == 1


@pytest.mark.parametrize(
    "model",
    [
        lambda: example("rectangles"),
        lambda: pairs(6),
        awkward_space,
        lambda: versionspace.learn_tree(EXAMPLES / "restaurant.csv", prune=False),
        lambda: versionspace.learn_rules(EXAMPLES / "restaurant.csv", exact=True),
    ],
    ids=["rectangles", "wide", "awkward", "tree", "rules"],
)
def test_nothing_sticks_out_of_a_phone_or_a_picture(opened, model):
    page = opened(model(), viewport=PHONE)
    overflowing = """() => [...document.querySelectorAll("svg text")].filter(text => {
        const [inner, outer] = [text, text.ownerSVGElement].map(e => e.getBoundingClientRect());
        return inner.left < outer.left || inner.right > outer.right || inner.bottom > outer.bottom;
    }).map(text => text.textContent)"""
    for _ in range(page.locator("article").count() or 1):
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert page.evaluate(overflowing) == []
        page.keyboard.press("ArrowRight")
    assert all(button.bounding_box()["height"] >= 44 for button in page.get_by_role("button").all())


def test_without_scripts_every_step_shows(opened):
    page = opened(example("sports"), java_script_enabled=False)
    assert step(page).count() == 6 and not page.locator("nav").is_visible()
