"""How things display themselves in Jupyter."""

from typing import Any

from versionspace.language import Language
from versionspace.logic import Hypothesis
from versionspace.pages.markup import Content, Html, tag
from versionspace.pages.sections import boundaries, conditions, language_source, paragraphs
from versionspace.pages.trees import tree_sentence
from versionspace.pictures import Picture, draw
from versionspace.pictures.drawing import is_planar
from versionspace.pictures.lattice import lattice
from versionspace.pictures.taxonomies import taxonomies_of
from versionspace.space import VersionSpace
from versionspace.space.explaining.trace import start_of
from versionspace.views.walkthrough import Stage
from versionspace.views.walkthrough_text import outcome, size_sentence

_MEMBERS, _CONDITIONS = 8, 50
_LEGIBLE_SHARE = 0.8


def notebook_html(thing: Any) -> Html:
    """Of a language, a hypothesis or a model."""
    # Jupyter would otherwise set the text between two `$` as a formula.
    return tag("div", _content(thing), class_="tex2jax_ignore mathjax_ignore")


def _content(thing: Any) -> Content:
    if isinstance(thing, Language):
        return language_source(thing), _figure(draw(thing)) if taxonomies_of(thing) else None
    if isinstance(thing, Hypothesis):
        return _hypothesis(thing)
    match thing.type_name:
        case "space":
            return _space(thing)
        case "best_fit":
            return _hypothesis(thing.hypothesis)
        case "tree":
            return tag("p", tree_sentence(thing)), _figure(draw(thing))
    return _figure(draw(thing))


def _hypothesis(hypothesis: Hypothesis) -> Html:
    return tag("code", "⟨", conditions(hypothesis, _CONDITIONS), "⟩")


def _space(space: VersionSpace) -> Content:
    """Counting gets a small budget, so that a huge space displays at once."""
    if space.status != "open":
        return paragraphs(outcome(space))
    stage = Stage("leap", start_of(space.evidence, _MEMBERS))
    picture = draw(space) if is_planar(space) else lattice(stage)
    text = tag("details", tag("summary", "S and G"), boundaries(stage.step))
    return tag("p", size_sentence(stage)), _figure(picture), text


def _figure(picture: Picture) -> Html:
    """A picture that shrinks as far as it stays legible, and then scrolls."""
    sizes = f"max-width:{picture.width:.0f}px;min-width:{picture.width * _LEGIBLE_SHARE:.0f}px"
    svg = picture.svg().replace("<svg ", f'<svg style="width:100%;height:auto;{sizes}" ', 1)
    return tag("figure", Html(svg), style="overflow-x:auto;margin:0")
