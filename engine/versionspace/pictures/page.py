"""One HTML page about a model, which needs no other file and no network."""

from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from typing import Any

from versionspace.language import Language
from versionspace.logic.forms import spelled
from versionspace.models import checked_model
from versionspace.pictures.drawing import draw
from versionspace.pictures.markup import Html, joined, table, tag
from versionspace.pictures.sections import figure, language_source
from versionspace.pictures.space_report import space_sections
from versionspace.pictures.taxonomies import taxonomies_of
from versionspace.views.words import counted

_RULES_LISTED = 500


def report(model: Any, title: str | None = None) -> str:
    """The page for a version space, best fit, rule set or tree."""
    model = checked_model(model)
    noun = model.noun.removeprefix("a ").capitalize()
    title = f"{noun}: {title}" if title else noun
    sections = joined([*_SECTIONS[model.type_name](model), *_language(model.language)])
    style, script = (_asset(f"report.{ending}") for ending in ("css", "js"))
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", title),
        tag("style", style),
    ]
    body = tag("body", tag("main", tag("h1", title), sections), tag("script", script))
    return f"<!DOCTYPE html>\n{tag('html', tag('head', head), body, lang='en')}\n"


def _asset(name: str) -> Html:
    return Html(files("versionspace.pictures").joinpath(name).read_text(encoding="utf-8"))


def _best_fit(model: Any) -> Iterator[Html]:
    decisions = model.decisions
    yield tag("p", "This hypothesis was the best fit that the search found:")
    yield tag("p", tag("code", str(model.hypothesis)), class_="cells")
    labels = [f"An instance that meets it is {spelled(rule.label)}." for rule in decisions.rules]
    others = f"{'Any other' if labels else 'Every'} instance is {spelled(decisions.default)}."
    yield tag("p", " ".join([*labels, others]))
    yield tag("p", "The model does not keep its examples, so there are no steps to replay.")


def _rules(rules: Any) -> Iterator[Html]:
    from versionspace.pictures.coverage import shares_of

    sizes = f"{counted(len(rules), 'rule')} with {counted(rules.conditions, 'condition')}"
    errors = f"{counted(rules.errors, 'error')} on {counted(int(rules.counts.sum()), 'example')}"
    yield tag("p", f"{sizes}, and {errors}. The first rule that an instance meets gives its label.")
    yield tag("h2", "Coverage")
    yield figure(lambda: draw(rules))
    yield tag("h2", "Rules")
    rows = [
        [share.number, tag("code", share.text), f"{share.right:,}", f"{share.wrong:,}"]
        for share in shares_of(rules, _RULES_LISTED)
    ]
    yield table(["No.", "Rule", "Right", "Wrong"], rows, numeric=2)


def _tree(tree: Any) -> Iterator[Html]:
    from versionspace.pictures.tree_report import tree_sections

    return tree_sections(tree)


def _language(language: Language) -> Iterator[Html]:
    yield tag("h2", "Language")
    if language.inferred:
        yield tag("p", "It was inferred from the table.")
    yield language_source(language)
    if taxonomies_of(language):
        yield figure(lambda: draw(language))


_SECTIONS = {"space": space_sections, "best_fit": _best_fit, "rules": _rules, "tree": _tree}
