"""One HTML page about a model, which needs no other file and no network."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from importlib.resources import files
from typing import Any

from versionspace.language import Language
from versionspace.limits import MAX_DRAWN
from versionspace.models import Model, checked_model
from versionspace.pages.markup import Html, plain, tag
from versionspace.pages.rules import best_fit_sections, rules_sections
from versionspace.pages.sections import button, figure, language_source
from versionspace.pages.spaces import space_sections
from versionspace.pages.trees import tree_sections
from versionspace.pictures import draw
from versionspace.pictures.taxonomies import taxonomies_of

_SECTIONS: Mapping[str, Callable[[Any, object], Iterator[Html]]] = {
    "space": space_sections,
    "best_fit": best_fit_sections,
    "rules": rules_sections,
    "tree": tree_sections,
}
_VIEWER_BUTTONS = {
    "smaller": "− Smaller",
    "larger": "+ Larger",
    "fit": "Fit",
    "svg": "Save SVG",
    "png": "Save PNG",
    "close": "Close",
}


def report(model: Model, title: str | None = None, table: object = None) -> str:
    """The page for a version space, best fit, rule set or tree.

    With a `table`, the reader can pick one of its rows and see what the model makes of it.
    """
    noun = checked_model(model).noun.removeprefix("a ").capitalize()
    title = f"{noun}: {title}" if title else noun
    sections = [*_SECTIONS[model.type_name](model, table), _language(model.language)]
    style, script = (_asset(f"page.{ending}") for ending in ("css", "js"))
    checksum = b64encode(sha256(script.encode()).digest()).decode()
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
    policy += f"script-src 'sha256-{checksum}'"
    head = [
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", plain(title)),
        tag("style", style),
    ]
    body = tag("body", tag("main", tag("h1", title), sections), _viewer(), tag("script", script))
    return f"<!DOCTYPE html>\n{tag('html', tag('head', head), body, lang='en')}\n"


def _asset(name: str) -> Html:
    return Html(files("versionspace.pages").joinpath(name).read_text(encoding="utf-8"))


def _language(language: Language) -> Html:
    origin = tag("p", "It was inferred from the table.") if language.inferred else None
    content = [tag("h2", "Language"), origin, *language_source(language)]
    if taxonomies_of(language):
        content.append(figure(draw(language), whole=draw(language, limit=MAX_DRAWN)))
    return tag("section", content, id="language", class_=origin and "inferred")


def _viewer() -> Html:
    """Where a picture is enlarged, panned and saved."""
    buttons = [button(text, id=f"viewer-{name}") for name, text in _VIEWER_BUTTONS.items()]
    canvas = tag("div", id="canvas", tabindex=0)
    return tag("dialog", tag("menu", buttons), canvas, id="viewer", aria_label="Enlarged picture")
