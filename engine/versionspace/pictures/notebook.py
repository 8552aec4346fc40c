"""How things display themselves in Jupyter. Where a picture needs the extra, text stands in."""

from typing import Any

from versionspace.language import Language
from versionspace.logic import Hypothesis
from versionspace.logic.forms import form_text, spelled
from versionspace.pictures.drawing import draw, is_planar
from versionspace.pictures.lattice import lattice
from versionspace.pictures.markup import Content, Html, tag
from versionspace.pictures.sections import boundary, figure, language_source, paragraphs
from versionspace.pictures.taxonomies import taxonomies_of
from versionspace.space import VersionSpace
from versionspace.space.explaining.story import Moment
from versionspace.space.explaining.trace import start_of
from versionspace.views.story import boundary_texts, outcome, size_sentence

_MEMBERS, _RULES, _TREE_LINES, _CONDITIONS = 8, 20, 60, 50


def notebook_html(thing: Any) -> Html:
    if isinstance(thing, Language):
        return language_html(thing)
    if isinstance(thing, Hypothesis):
        return hypothesis_html(thing)
    match thing.type_name:
        case "space":
            return space_html(thing)
        case "best_fit":
            return hypothesis_html(thing.hypothesis)
        case "rules":
            return rules_html(thing)
    return tree_html(thing)


def language_html(language: Language) -> Html:
    picture = figure(lambda: draw(language)) if taxonomies_of(language) else None
    return _shown(language_source(language), picture)


def hypothesis_html(hypothesis: Hypothesis) -> Html:
    forms = {} if hypothesis.language.relational else hypothesis.forms()
    texts = [form_text(spelled(name), form) for name, form in forms.items()] or [str(hypothesis)]
    parts = [[" and " * bool(n), tag("code", text)] for n, text in enumerate(texts[:_CONDITIONS])]
    hidden = len(texts) - len(parts)
    return _shown("⟨", parts, f" and {hidden:,} more" * bool(hidden), "⟩")


def space_html(space: VersionSpace) -> Html:
    """Counting gets a small budget, so that a huge space displays at once."""
    if space.status != "open":
        return _shown(paragraphs(outcome(space)))
    moment = Moment("leap", start_of(space.evidence, _MEMBERS))
    picture = figure(lambda: draw(space) if is_planar(space) else lattice(moment))
    lists = [boundary(listed, "strong") for listed in boundary_texts(moment.step)]
    text = lists if _is_absent(picture) else tag("details", tag("summary", "S and G"), lists)
    return _shown(tag("p", size_sentence(moment)), picture, text)


def rules_html(rules: Any) -> Html:
    return _shown(figure(lambda: draw(rules, limit=_RULES)))


def tree_html(tree: Any) -> Html:
    from versionspace.pictures.tree_report import tree_sentence

    picture, text = figure(lambda: draw(tree)), None
    if _is_absent(picture):
        lines = str(tree).split("\n")
        text = tag("pre", "\n".join([*lines[:_TREE_LINES], *["..."] * (len(lines) > _TREE_LINES)]))
    return _shown(tag("p", tree_sentence(tree)), text, picture)


def _shown(*content: Content) -> Html:
    """Jupyter would otherwise set the text between two `$` as a formula."""
    return tag("div", content, class_="tex2jax_ignore mathjax_ignore")


def _is_absent(picture: Html) -> bool:
    return not picture.startswith("<figure")
